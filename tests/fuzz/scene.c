/* A scene's JSON; then a.json, b.json and c.json for it to name, each after a form feed; then --set
   assignments, each after a zero byte. */
#include <brazier/scene.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OVERRIDES = 8, FILES = 4 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Any other path is within the scene's folder, which does not exist. */
static bool may_hold_absolute_path(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (data[i] == '/' && (i == 0 || !isalnum(data[i - 1])))
            return true;
    return memmem(data, size, "u002", 4);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const paths[FILES] = {"nowhere/scene.json", "nowhere/a.json",
                                             "nowhere/b.json", "nowhere/c.json"};
    if (may_hold_absolute_path(data, size))
        return 0;
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    const char *overrides[MOST_OVERRIDES];
    brz_memory_file files[FILES];
    brz_load_desc desc = {.path = paths[0], .overrides = overrides, .files = files};
    for (char *end = strchr(text, '\0'); end < text + size && desc.override_count < MOST_OVERRIDES;
         end = strchr(end + 1, '\0'))
        overrides[desc.override_count++] = end + 1;
    for (char *rest = text; rest && desc.file_count < FILES; desc.file_count++) {
        const char *contents = strsep(&rest, "\f");
        files[desc.file_count] =
            (brz_memory_file){paths[desc.file_count], contents, strlen(contents)};
    }
    brz_error error;
    brz_scene_free(brz_scene_load(&desc, &error));
    free(text);
    return 0;
}

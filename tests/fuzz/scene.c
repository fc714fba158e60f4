/* A scene's JSON, then any number of --set assignments, each after a zero byte. */
#include <brazier/scene.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_OVERRIDES = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* With no slash, plain or escaped, no path leaves the folder, which does not exist. */
    if (memchr(data, '/', size) || memmem(data, size, "u002", 4))
        return 0;
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    const char *overrides[MOST_OVERRIDES];
    brz_load_desc desc = {.path = "nowhere/scene.json", .text = text, .overrides = overrides};
    for (char *end = strchr(text, '\0'); end < text + size && desc.override_count < MOST_OVERRIDES;
         end = strchr(end + 1, '\0'))
        overrides[desc.override_count++] = end + 1;
    brz_error error;
    brz_scene_free(brz_scene_load(&desc, &error));
    free(text);
    return 0;
}

#include "golden/store.h"

#include "base/file.h"
#include "golden/paths.h"
#include "output/stamp.h"

#include <string.h>
#include <unistd.h>

static int compare_files(const void *pa, const void *pb)
{
    const brz_golden_file *a = pa, *b = pb;
    int order = strcmp(a->key, b->key);
    return order ? order : a->frame - b->frame;
}

static void add_if_ours(brz_store *store, brz_arena *arena, const char *name)
{
    const char *number = strrchr(name, '_'), *path = brz_path_join(arena, store->folder, name);
    if (!number)
        return;
    long frame = strtol(number + 1, NULL, 10);
    brz_golden_file file = {brz_arena_printf(arena, "%.*s", (int)(number - name), name),
                            (int)BRZ_CLAMP(frame, 0, BRZ_MAX_FRAMES)};
    brz_stamp stamp;
    if (strcmp(path, brz_golden_path(store, arena, file.key, file.frame)) == 0 &&
        brz_stamp_read(path, &stamp) && stamp.golden)
        *BRZ_PUSH(&store->files) = file;
}

bool brz_store_open(brz_store *store, brz_arena *arena, const char *folder, brz_error *error)
{
    *store = (brz_store){.folder = folder};
    if (access(folder, F_OK) != 0)
        return true;
    if (!brz_is_folder(folder))
        return brz_fail(error, BRZ_BAD_INPUT, "%s: not a folder; name another with --golden",
                        folder);
    brz_names names = {0};
    bool listed = brz_list_files(arena, folder, &names, error);
    for (size_t i = 0; listed && i < names.count; i++)
        add_if_ours(store, arena, names.items[i]);
    free(names.items);
    if (store->files.count)
        qsort(store->files.items, store->files.count, sizeof *store->files.items, compare_files);
    return listed;
}

/* `path`, as seen from the deepest folder that also holds the store. */
static const char *from_common_folder(const brz_store *store, brz_arena *arena, const char *path)
{
    char *common = brz_path_absolute(arena, store->folder);
    while (!brz_path_within(common, path))
        *strrchr(common, '/') = '\0';
    return brz_path_within(common, path);
}

/* Paths count from the working directory, so a store can be moved. If that is a folder that the
   store already mirrors, or the input is not in it, they count from where the two branch off. */
const char *brz_store_mirror(const brz_store *store, brz_arena *arena, const char *path)
{
    const char *here = brz_path_absolute(arena, "."), *input = brz_path_absolute(arena, path);
    const char *mirror_of_here = from_common_folder(store, arena, here);
    bool in_subfolder =
        *mirror_of_here && brz_is_folder(brz_path_join(arena, store->folder, mirror_of_here));
    const char *relative = brz_path_within(here, input);
    return relative && !in_subfolder ? relative : from_common_folder(store, arena, input);
}

const char *brz_store_key(brz_arena *arena, const char *mirrored)
{
    size_t dropped = brz_path_has_extension(mirrored, ".json") ? strlen(".json") : 0;
    return brz_arena_printf(arena, "%.*s", (int)(strlen(mirrored) - dropped), mirrored);
}

static bool holds_input(const brz_store *store, brz_arena *arena, const char *folder,
                        const char *key)
{
    const char *path = brz_arena_printf(arena, "%s/%s.json", folder, key);
    if (!brz_is_file(path))
        path = brz_arena_printf(arena, "%s/%s", folder, key);
    return brz_is_file(path) &&
           strcmp(brz_store_key(arena, brz_store_mirror(store, arena, path)), key) == 0;
}

bool brz_store_has_input(const brz_store *store, brz_arena *arena, const char *key)
{
    bool found = holds_input(store, arena, ".", key);
    char *folder = brz_path_absolute(arena, store->folder);
    for (char *slash; !found && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        found = holds_input(store, arena, folder, key);
    }
    return found;
}

size_t brz_store_find(const brz_store *store, const char *key, size_t *count)
{
    const brz_golden_file *files = store->files.items;
    size_t first = 0;
    for (size_t end = store->files.count; first < end;) {
        size_t middle = (first + end) / 2;
        if (strcmp(files[middle].key, key) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    *count = 0;
    while (first + *count < store->files.count && strcmp(files[first + *count].key, key) == 0)
        ++*count;
    return first;
}

const char *brz_golden_path(const brz_store *store, brz_arena *arena, const char *key, int frame)
{
    return brz_path_join(arena, store->folder, brz_arena_printf(arena, "%s_%04d.png", key, frame));
}

const char *brz_staging_path(const brz_store *store, brz_arena *arena, const char *key)
{
    return brz_path_join(arena, store->folder, brz_arena_printf(arena, "%s" BRZ_STAGING_END, key));
}

void brz_store_drop_empty_folders(const brz_store *store, brz_arena *arena)
{
    for (size_t i = 0; i < store->files.count; i++) {
        char *inside = brz_arena_printf(arena, "%s", store->files.items[i].key);
        for (char *slash; (slash = strrchr(inside, '/'));) {
            *slash = '\0';
            rmdir(brz_path_join(arena, store->folder, inside));
        }
    }
}

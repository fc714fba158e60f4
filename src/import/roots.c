#include "import/roots.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

typedef struct brz_root {
    char *path;           /* of the zip as given, or the real one of an assets folder */
    brz_archive *archive; /* NULL for a folder */
    brz_entries entries;  /* a folder's are listed on demand */
    bool listed;
} brz_root;

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const brz_entry *)a)->name, ((const brz_entry *)b)->name);
}

static void finish_listing(brz_root *root)
{
    if (root->entries.count)
        qsort(root->entries.items, root->entries.count, sizeof(brz_entry), compare_entries);
    root->listed = true;
}

static bool add_archive(brz_roots *roots, const char *path, FILE *file, brz_error *error)
{
    if (!file)
        return brz_fail(error, BRZ_BAD_INPUT, "%s: cannot read: %s", path, strerror(errno));
    brz_root *root = BRZ_PUSH(&roots->list);
    *root = (brz_root){.path = brz_arena_printf(&roots->arena, "%s", path)};
    root->archive = brz_archive_open(file, &roots->arena, &root->entries, error);
    finish_listing(root);
    return root->archive || brz_fail_within(error, "%s", path);
}

static bool add_folder(brz_roots *roots, const char *path)
{
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0 || !S_ISDIR(status.st_mode))
        return false;
    *BRZ_PUSH(&roots->list) = (brz_root){.path = brz_arena_printf(&roots->arena, "%s/", real)};
    return true;
}

/* A folder named "assets" beside the file, and the nearest one above it. */
static void add_tree_around(brz_roots *roots, const char *file)
{
    add_folder(roots, brz_path_beside(&roots->arena, file, "assets"));
    char folder[PATH_MAX];
    if (!realpath(brz_path_beside(&roots->arena, file, "."), folder))
        return;
    for (char *slash; (slash = strrchr(folder, '/')); *slash = '\0')
        if (strcmp(slash, "/assets") == 0 && add_folder(roots, folder))
            return;
}

bool brz_roots_open(brz_roots *roots, brz_sources *sources, const char *input, brz_error *error)
{
    *roots = (brz_roots){.sources = sources};
    for (int i = 0; i < sources->desc->asset_root_count; i++) {
        const char *path = sources->desc->asset_roots[i];
        if (add_folder(roots, brz_arena_printf(&roots->arena, "%s/assets", path)) ||
            add_folder(roots, path))
            continue;
        if (!add_archive(roots, path, fopen(path, "rbe"), error))
            return brz_fail_within(error, "--assets");
        brz_sources_note(sources, path, "", 0);
    }
    if (input)
        add_tree_around(roots, input);
    return true;
}

bool brz_roots_add_zip(brz_roots *roots, const char *path, const brz_bytes *zip, brz_error *error)
{
    return add_archive(roots, path, fmemopen(zip->data, zip->size, "rb"), error);
}

void brz_roots_close(brz_roots *roots)
{
    for (size_t i = 0; i < roots->list.count; i++) {
        brz_archive_close(roots->list.items[i].archive);
        free(roots->list.items[i].entries.items);
    }
    free(roots->list.items);
    brz_arena_free(&roots->arena);
}

static bool read_from_folder(brz_roots *roots, const brz_root *root, const char *name, bool text,
                             brz_bytes *bytes, brz_error *error)
{
    char real[PATH_MAX];
    struct stat status;
    bool inside = realpath(brz_arena_printf(&roots->arena, "%s%s", root->path, name), real) &&
                  strncmp(real, root->path, strlen(root->path)) == 0;
    if (!inside || stat(real, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    return (text ? brz_sources_read_text : brz_sources_read)(roots->sources, real, bytes, error);
}

static bool read_from_archive(brz_roots *roots, const brz_root *root, const char *name, bool text,
                              brz_bytes *bytes, brz_error *error)
{
    const brz_entry *entry = root->entries.count
                                 ? bsearch(&(brz_entry){.name = name}, root->entries.items,
                                           root->entries.count, sizeof *entry, compare_entries)
                                 : NULL;
    if (!entry)
        return true;
    if (!brz_archive_read(root->archive, entry, text, bytes, error))
        return brz_fail_within(error, "%s", root->path);
    brz_sources_note(roots->sources, NULL, bytes->data, bytes->size);
    return true;
}

static bool read_asset(brz_roots *roots, const char *name, bool text, brz_bytes *bytes,
                       brz_error *error)
{
    *bytes = (brz_bytes){0};
    /* Callers build paths from the names of what they find. */
    if (strstr(brz_arena_printf(&roots->arena, "/%s/", name), "/../"))
        return true;
    for (size_t i = 0; i < roots->list.count && !bytes->data; i++) {
        const brz_root *root = &roots->list.items[i];
        if (!(root->archive ? read_from_archive : read_from_folder)(roots, root, name, text, bytes,
                                                                    error))
            return false;
    }
    return true;
}

bool brz_roots_read(brz_roots *roots, const char *name, brz_bytes *bytes, brz_error *error)
{
    return read_asset(roots, name, false, bytes, error);
}

bool brz_roots_read_text(brz_roots *roots, const char *name, brz_bytes *bytes, brz_error *error)
{
    return read_asset(roots, name, true, bytes, error);
}

const brz_entries *brz_roots_entries(brz_roots *roots, size_t index)
{
    brz_root *root = &roots->list.items[index];
    FTS *tree = root->listed
                    ? NULL
                    : fts_open((char *[]){root->path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return &root->entries;
    for (FTSENT *file; (file = fts_read(tree));)
        if (file->fts_info == FTS_F)
            *BRZ_PUSH(&root->entries) = (brz_entry){
                .name = brz_arena_printf(&roots->arena, "%s", file->fts_path + strlen(root->path))};
    fts_close(tree);
    finish_listing(root);
    return &root->entries;
}

/* How many of the last steps of two paths are the same. */
static int shared_steps(const char *a, const char *b)
{
    size_t i = strlen(a), j = strlen(b);
    int steps = 0;
    for (; i && j && a[i - 1] == b[j - 1]; i--, j--)
        steps += a[i - 1] == '/';
    return steps + ((!i || a[i - 1] == '/') && (!j || b[j - 1] == '/'));
}

const char *brz_roots_find_moved(brz_roots *roots, const char *path)
{
    const char *best = NULL;
    int most = 0;
    for (size_t i = 0; i < roots->list.count; i++) {
        const brz_entries *entries = brz_roots_entries(roots, i);
        for (size_t j = 0; j < entries->count; j++) {
            int steps = shared_steps(entries->items[j].name, path);
            if (steps > most) {
                most = steps;
                best = entries->items[j].name;
            }
        }
    }
    return best;
}

char *brz_asset_name(brz_arena *arena, const char *id, const char *folder, const char *extension)
{
    const char *colon = strchr(id, ':');
    if (!colon)
        return brz_arena_printf(arena, "minecraft/%s%s%s", folder, id, extension);
    return brz_arena_printf(arena, "%.*s/%s%s%s", (int)(colon - id), id, folder, colon + 1,
                            extension);
}

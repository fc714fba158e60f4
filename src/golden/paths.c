#include "golden/paths.h"

#include <errno.h>
#include <fts.h>
#include <string.h>
#include <unistd.h>

bool brz_list_files(brz_arena *arena, const char *folder, brz_names *names, brz_error *error)
{
    char *root = brz_path_join(arena, folder, ".");
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_LOGICAL, NULL);
    if (!walk)
        brz_out_of_memory();
    bool listed = true;
    for (FTSENT *entry; listed && (entry = fts_read(walk));) {
        int kind = entry->fts_info;
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            listed = brz_fail(error, BRZ_BAD_INPUT, "%s%s: cannot read: %s", folder,
                              entry->fts_path + strlen(root), strerror(entry->fts_errno));
        else if (kind == FTS_F || kind == FTS_SLNONE)
            *BRZ_PUSH(names) = brz_arena_printf(arena, "%s", entry->fts_path + strlen(root) + 1);
    }
    fts_close(walk);
    brz_names_sort(names);
    return listed;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void brz_names_sort(brz_names *names)
{
    if (names->count)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
}

bool brz_names_have(const brz_names *sorted, const char *name)
{
    return sorted->count &&
           bsearch(&name, sorted->items, sorted->count, sizeof name, compare_names);
}

char *brz_path_join(brz_arena *arena, const char *folder, const char *name)
{
    bool apart = *folder && *name && folder[strlen(folder) - 1] != '/';
    return brz_arena_printf(arena, "%s%s%s", folder, apart ? "/" : "", name);
}

char *brz_path_absolute(brz_arena *arena, const char *path)
{
    char *here = *path == '/' ? NULL : getcwd(NULL, 0);
    char *parts = brz_arena_printf(arena, "%s/%s", here ? here : "", path);
    char *result = brz_arena_alloc(arena, strlen(parts) + 1, 1), *end = result;
    free(here);
    for (const char *part; (part = strsep(&parts, "/"));) {
        if (strcmp(part, "..") == 0 && end > result)
            *(end = strrchr(result, '/')) = '\0';
        else if (*part && strcmp(part, ".") != 0 && strcmp(part, "..") != 0)
            end = stpcpy(stpcpy(end, "/"), part);
    }
    return result;
}

const char *brz_path_within(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    if (strncmp(folder, path, length) != 0 || (length && path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

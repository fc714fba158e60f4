#include "import/archive.h"

#include <limits.h>
#include <string.h>
#include <unzip.h>

/* minizip opens files by name, through a hook. Ours is handed the open file instead. */
static void *adopt_file(void *file, const void *name, int mode)
{
    (void)name;
    (void)mode;
    return file;
}

/* People often zip the pack's folder rather than its contents, and Windows writes backslashes. */
static const char *below_assets(char *name)
{
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const char *top = strncmp(name, "assets/", 7) == 0 ? name : strchrnul(name, '/');
    top += *top == '/';
    return strncmp(top, "assets/", 7) == 0 && name[strlen(name) - 1] != '/' ? top + 7 : NULL;
}

static bool list_entries(unzFile zip, brz_arena *arena, brz_entries *entries, brz_error *error)
{
    int status = unzGoToFirstFile(zip);
    for (int seen = 0; status == UNZ_OK; status = unzGoToNextFile(zip)) {
        if (++seen > BRZ_MAX_ASSET_FILES)
            return brz_fail(error, BRZ_BAD_INPUT, "more than the limit of %d files in a zip",
                            BRZ_MAX_ASSET_FILES);
        char path[PATH_MAX] = "";
        unzGetCurrentFileInfo64(zip, NULL, path, sizeof path - 1, NULL, 0, NULL, 0);
        const char *name = below_assets(path);
        if (name)
            *BRZ_PUSH(entries) =
                (brz_entry){brz_arena_printf(arena, "%s", name), unzGetOffset64(zip)};
    }
    return status == UNZ_END_OF_LIST_OF_FILE ||
           brz_fail(error, BRZ_BAD_INPUT, "the zip's directory is damaged");
}

brz_archive *brz_archive_open(FILE *file, brz_arena *arena, brz_entries *entries, brz_error *error)
{
    zlib_filefunc64_def hooks;
    fill_fopen64_filefunc(&hooks);
    hooks.zopen64_file = adopt_file;
    hooks.opaque = file;
    unzFile zip = unzOpen2_64("", &hooks);
    if (!zip) {
        brz_error_set(error, BRZ_BAD_INPUT, "not a zip file, or one that has been cut short");
    } else if (!list_entries(zip, arena, entries, error)) {
        unzClose(zip);
        return NULL;
    }
    return zip;
}

void brz_archive_close(brz_archive *archive)
{
    if (archive)
        unzClose(archive);
}

bool brz_archive_read(brz_archive *archive, const brz_entry *entry, brz_bytes *bytes,
                      brz_error *error)
{
    *bytes = (brz_bytes){0};
    unz_file_info64 info;
    if (unzSetOffset64(archive, entry->directory) != UNZ_OK ||
        unzGetCurrentFileInfo64(archive, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        unzOpenCurrentFile(archive) != UNZ_OK)
        return brz_fail(error, BRZ_BAD_INPUT, "%s is damaged, or not packed with deflate",
                        entry->name);
    if (info.uncompressed_size > (uint64_t)BRZ_MAX_FILE_MB << 20)
        return brz_fail(error, BRZ_BAD_INPUT, "%s is larger than the limit of %d MB for a file",
                        entry->name, BRZ_MAX_FILE_MB);
    int size = (int)info.uncompressed_size;
    char *data = brz_alloc((size_t)size + 1, 1);
    /* Closing compares the checksum. */
    if (unzReadCurrentFile(archive, data, size) != size || unzCloseCurrentFile(archive) != UNZ_OK) {
        free(data);
        return brz_fail(error, BRZ_BAD_INPUT, "%s is damaged or encrypted", entry->name);
    }
    *bytes = (brz_bytes){data, size};
    return true;
}

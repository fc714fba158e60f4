#include "import/archive.h"

#include "base/text.h"

#include <limits.h>
#include <string.h>
#include <unzip.h>

#define ASSETS "assets/"

/* minizip opens files by name, through a hook. Ours is handed the open file instead. */
static void *adopt_file(void *file, const void *name, int mode)
{
    (void)name;
    (void)mode;
    return file;
}

static bool is_in_assets(const char *path)
{
    return strncmp(path, ASSETS, strlen(ASSETS)) == 0;
}

/* People often zip the pack's folder rather than its contents, Windows writes backslashes, and
   macOS adds a "._" twin of each file. */
static const char *below_assets(char *path)
{
    brz_turn_backslashes(path);
    const char *top = is_in_assets(path) ? path : strchrnul(path, '/');
    top += *top == '/';
    bool wanted = is_in_assets(top) && path[strlen(path) - 1] != '/' && !strstr(path, "/._");
    return wanted ? top + strlen(ASSETS) : NULL;
}

static bool list_entries(unzFile zip, brz_arena *arena, brz_entries *entries, brz_error *error)
{
    unz_global_info64 info;
    unzGetGlobalInfo64(zip, &info);
    if (info.number_entry > BRZ_MAX_ZIP_FILES)
        return brz_fail(error, BRZ_BAD_INPUT, "more than the limit of %d files in a zip",
                        BRZ_MAX_ZIP_FILES);
    bool has_own_assets = false;
    int status = unzGoToFirstFile(zip);
    for (; status == UNZ_OK; status = unzGoToNextFile(zip)) {
        char path[PATH_MAX] = "";
        unzGetCurrentFileInfo64(zip, NULL, path, sizeof path - 1, NULL, 0, NULL, 0);
        const char *name = below_assets(path);
        /* Beside an assets/ at the top, one in a folder is an overlay for some other version. */
        if (name && is_in_assets(path) && !has_own_assets) {
            has_own_assets = true;
            entries->count = 0;
        }
        if (name && is_in_assets(path) == has_own_assets)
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

bool brz_archive_read(brz_archive *archive, const brz_entry *entry, bool text, brz_bytes *bytes,
                      brz_error *error)
{
    *bytes = (brz_bytes){0};
    unz_file_info64 info;
    if (unzSetOffset64(archive, entry->directory) != UNZ_OK ||
        unzGetCurrentFileInfo64(archive, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK ||
        unzOpenCurrentFile(archive) != UNZ_OK)
        return brz_fail(error, BRZ_BAD_INPUT, "%s is damaged, or not packed with deflate",
                        entry->name);
    int limit_mb = text ? BRZ_MAX_TEXT_MB : BRZ_MAX_FILE_MB;
    if (info.uncompressed_size > (uint64_t)limit_mb << 20)
        return brz_fail(error, BRZ_BAD_INPUT, "%s is larger than the limit of %d MB for a %s",
                        entry->name, limit_mb, text ? "text file" : "file");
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

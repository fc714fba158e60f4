#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool read_stream(FILE *file, bool text, brz_bytes *bytes, brz_error *error)
{
    const int limit_mb = text ? BRZ_MAX_TEXT_MB : BRZ_MAX_FILE_MB;
    const size_t limit = (size_t)limit_mb << 20;
    struct stat status;
    size_t expected = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    /* A pipe does not know its size, so go on until a read comes up short. */
    for (size_t room = expected + 4096; expected <= limit; expected = bytes->size, room *= 2) {
        room = BRZ_MIN(room, limit + 1);
        bytes->data = brz_realloc(bytes->data, room + 1, 1);
        bytes->size += fread(bytes->data + bytes->size, 1, room - bytes->size, file);
        bytes->data[bytes->size] = '\0';
        if (ferror(file))
            return brz_fail(error, BRZ_BAD_INPUT, "cannot read: %s", strerror(errno));
        if (bytes->size < room)
            return true;
    }
    return brz_fail(error, BRZ_BAD_INPUT, "larger than the limit of %d MB for a %s", limit_mb,
                    text ? "text file" : "file");
}

static bool read_file(const char *path, bool text, brz_bytes *bytes, brz_error *error)
{
    *bytes = (brz_bytes){0};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return brz_fail(error, BRZ_BAD_INPUT, "%s: cannot read: %s%s", path, strerror(errno),
                        strchr(path, '\\') ? "; write / between folders" : "");
    bool read = read_stream(file, text, bytes, error);
    fclose(file);
    if (read)
        return true;
    free(bytes->data);
    *bytes = (brz_bytes){0};
    return brz_fail_within(error, "%s", path);
}

bool brz_file_read(const char *path, brz_bytes *bytes, brz_error *error)
{
    return read_file(path, false, bytes, error);
}

bool brz_file_read_text(const char *path, brz_bytes *bytes, brz_error *error)
{
    return read_file(path, true, bytes, error);
}

char *brz_path_beside(brz_arena *arena, const char *file, const char *path)
{
    const char *slash = strrchr(file, '/');
    int folder_length = slash && path[0] != '/' ? (int)(slash - file) + 1 : 0;
    return brz_arena_printf(arena, "%.*s%s", folder_length, file, path);
}

bool brz_path_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), wanted = strlen(extension);
    return length >= wanted && strcasecmp(path + length - wanted, extension) == 0;
}

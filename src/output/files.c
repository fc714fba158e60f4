#include "output/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool brz_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool brz_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool brz_holds_data(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

size_t brz_peek(const char *path, bool at_end, char bytes[BRZ_PEEK_SIZE + 1])
{
    FILE *file = brz_is_file(path) ? fopen(path, "rbe") : NULL;
    size_t count = 0;
    if (file) {
        if (at_end)
            fseek(file, -BRZ_PEEK_SIZE, SEEK_END); /* a shorter file stays at its start */
        count = fread(bytes, 1, BRZ_PEEK_SIZE, file);
        fclose(file);
    }
    bytes[count] = '\0';
    return count;
}

bool brz_may_replace(const char *path, const char *mark)
{
    char head[BRZ_PEEK_SIZE + 1];
    return !brz_holds_data(path) || memmem(head, brz_peek(path, false, head), mark, strlen(mark));
}

bool brz_delete_file(const char *path, brz_error *error)
{
    return unlink(path) == 0 || errno == ENOENT ||
           brz_fail(error, BRZ_CANNOT_WRITE, "%s: cannot delete: %s", path, strerror(errno));
}

#include "output/atomic.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_END ".part"
enum { TAG_LENGTH = 9 }; /* a dot and eight hexadecimal digits */

static bool cannot_write(const char *path, brz_error *error)
{
    return brz_fail(error, BRZ_CANNOT_WRITE, "%s: cannot write: %s",
                    strcmp(path, "-") == 0 ? "standard output" : path, strerror(errno));
}

static char *required(char *text)
{
    if (!text)
        brz_out_of_memory();
    return text;
}

/* Other processes may be making the same folders. */
static bool make_folders(char *path)
{
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); slash && made; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = access(path, F_OK) == 0 || mkdir(path, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    return made;
}

/* The tag is random, since machines that share a folder also share process ids. */
static FILE *open_temporary(brz_atomic *file)
{
    const char *name = basename(file->path);
    uint32_t tag;
    if (getentropy(&tag, sizeof tag) != 0)
        return NULL;
    char *temporary;
    if (asprintf(&temporary, "%.*s.%.230s.%08" PRIx32 TEMPORARY_END, (int)(name - file->path),
                 file->path, name, tag) < 0)
        brz_out_of_memory();
    file->temporary = temporary;
    FILE *stream = fopen(file->temporary, "wxe");
    if (!stream && errno == ENOENT && make_folders(file->temporary))
        stream = fopen(file->temporary, "wxe");
    return stream;
}

bool brz_atomic_open(brz_atomic *file, const char *path, brz_error *error)
{
    *file = (brz_atomic){0};
    struct stat status;
    if (strcmp(path, "-") == 0) {
        file->path = required(strdup(path));
        file->stream = stdout;
    } else if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        file->path = required(strdup(path));
        file->stream = fopen(path, "we");
    } else {
        if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
            file->path = realpath(path, NULL);
        file->path = required(file->path ? file->path : strdup(path));
        file->stream = open_temporary(file);
    }
    if (file->stream)
        return true;
    cannot_write(path, error);
    brz_atomic_discard(file);
    return false;
}

bool brz_atomic_append(brz_atomic *file, const void *bytes, size_t size, brz_error *error)
{
    return size == 0 || fwrite(bytes, 1, size, file->stream) == size ||
           cannot_write(file->path, error);
}

bool brz_atomic_flush(brz_atomic *file, brz_error *error)
{
    return fflush(file->stream) == 0 || cannot_write(file->path, error);
}

/* A full disk may show only now. */
static bool close_stream(brz_atomic *file)
{
    FILE *stream = file->stream;
    file->stream = NULL;
    bool sound = !ferror(stream);
    return (stream == stdout ? fflush(stream) : fclose(stream)) == 0 && sound;
}

bool brz_atomic_commit(brz_atomic *file, brz_error *error)
{
    bool done =
        (close_stream(file) && (!file->temporary || rename(file->temporary, file->path) == 0)) ||
        cannot_write(file->path, error);
    if (file->temporary && !done)
        unlink(file->temporary);
    brz_atomic_discard(file);
    return done;
}

void brz_atomic_discard(brz_atomic *file)
{
    if (file->stream) {
        close_stream(file);
        if (file->temporary)
            unlink(file->temporary);
    }
    free(file->temporary);
    free(file->path);
    *file = (brz_atomic){0};
}

bool brz_write_file(const char *path, const void *bytes, size_t size, brz_error *error)
{
    brz_atomic file;
    bool written = brz_atomic_open(&file, path, error) &&
                   brz_atomic_append(&file, bytes, size, error) && brz_atomic_commit(&file, error);
    brz_atomic_discard(&file);
    return written;
}

/* An empty file claims the name, since not every file system has links or an exclusive rename. */
bool brz_write_new_file(const char *path, const void *bytes, size_t size, brz_error *error)
{
    char *folders = required(strdup(path));
    FILE *claim = make_folders(folders) ? fopen(path, "wxe") : NULL;
    free(folders);
    if (!claim)
        return errno == EEXIST
                   ? brz_fail(error, BRZ_BAD_INPUT, "%s: exists already; choose another name", path)
                   : cannot_write(path, error);
    fclose(claim);
    if (brz_write_file(path, bytes, size, error))
        return true;
    unlink(path);
    return false;
}

char *brz_temporary_target(brz_arena *arena, const char *name)
{
    int length = (int)strlen(name) - 1 - TAG_LENGTH - (int)strlen(TEMPORARY_END);
    if (length < 1 || name[0] != '.' || strcmp(name + 1 + length + TAG_LENGTH, TEMPORARY_END) != 0)
        return NULL;
    return brz_arena_printf(arena, "%.*s", length, name + 1);
}

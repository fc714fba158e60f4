/* Writes files under a temporary name and renames them, so a final name never holds half a file.
   Missing folders are made. Errors name the file and have the status BRZ_CANNOT_WRITE. */
#ifndef BRZ_OUTPUT_ATOMIC_H
#define BRZ_OUTPUT_ATOMIC_H

#include "base/memory.h"

#include <stdio.h>

typedef struct brz_atomic {
    FILE *stream; /* errors on it are reported by brz_atomic_commit */
    char *path;
    char *temporary; /* NULL for a device or a pipe, which is written in place */
} brz_atomic;

/* The path "-" is standard output. A symbolic link is followed. */
bool brz_atomic_open(brz_atomic *file, const char *path, brz_error *error);
bool brz_atomic_append(brz_atomic *file, const void *bytes, size_t size, brz_error *error);
bool brz_atomic_flush(brz_atomic *file, brz_error *error);

/* Each of these closes the file. Discarding a closed or zeroed one does nothing. */
bool brz_atomic_commit(brz_atomic *file, brz_error *error);
void brz_atomic_discard(brz_atomic *file);

bool brz_write_file(const char *path, const void *bytes, size_t size, brz_error *error);

/* As brz_write_file, but fails with BRZ_BAD_INPUT if the name is taken. */
bool brz_write_new_file(const char *path, const void *bytes, size_t size, brz_error *error);

/* The final name, if `name` is one of our temporary files; otherwise NULL. */
char *brz_temporary_target(brz_arena *arena, const char *name);

#endif

/* Reading input files. */
#ifndef BRZ_BASE_FILE_H
#define BRZ_BASE_FILE_H

#include "base/memory.h"

/* Text is held whole while it is counted against other limits, so its own is lower. */
enum { BRZ_MAX_FILE_MB = 256, BRZ_MAX_TEXT_MB = 128 };

typedef struct brz_bytes {
    char *data; /* followed by a zero byte; release with free() */
    size_t size;
} brz_bytes;

/* The message names the file. */
bool brz_file_read(const char *path, brz_bytes *bytes, brz_error *error);
bool brz_file_read_text(const char *path, brz_bytes *bytes, brz_error *error);

/* `path` as seen from the folder that holds `file`. */
char *brz_path_beside(brz_arena *arena, const char *file, const char *path);

/* Whether `path` ends in `extension` (".png"), in either case. */
bool brz_path_has_extension(const char *path, const char *extension);

#endif

/* Everything that a scene is made from passes through here, so that there is one hash of it all,
   one list of the files opened, and one place for what had to be left out. */
#ifndef BRZ_BASE_SOURCES_H
#define BRZ_BASE_SOURCES_H

#include "base/file.h"

#include <brazier/scene.h>
#include <stdint.h>

/* Start from {desc}. */
typedef struct brz_sources {
    const brz_load_desc *desc;
    uint64_t hash; /* of the contents, in the order read; paths play no part */
    BRZ_ARRAY(brz_memory_file) provided;
    brz_arena arena; /* lasts as long as the loading does */
} brz_sources;

void brz_sources_free(brz_sources *sources);

/* As brz_file_read, but a file held in memory comes first. */
bool brz_sources_read(brz_sources *sources, const char *path, brz_bytes *bytes, brz_error *error);
bool brz_sources_read_text(brz_sources *sources, const char *path, brz_bytes *bytes,
                           brz_error *error);

/* Makes a copy of `data` the contents of `path`, such as a file that an importer has unpacked. */
void brz_sources_provide(brz_sources *sources, const char *path, const void *data, size_t size);

/* Counts what was read in some other way: from the archive `path`, or with NULL, from no file. */
void brz_sources_note(brz_sources *sources, const char *path, const void *data, size_t size);

/* Tells of something replaced or left out. This is a warning, unless loading is strict: then it
   sets the error and gives false. */
bool brz_sources_warn(const brz_sources *sources, brz_error *error, const char *format, ...)
    BRZ_PRINTF(3);

#endif

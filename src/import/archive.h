/* The assets/ tree of a zip file: a resource pack, a jar or an .fxpack. */
#ifndef BRZ_IMPORT_ARCHIVE_H
#define BRZ_IMPORT_ARCHIVE_H

#include "base/file.h"

#include <stdint.h>
#include <stdio.h>

enum { BRZ_MAX_ZIP_FILES = 1000000 };

typedef struct brz_entry {
    const char *name;   /* below assets/, with forward slashes */
    uint64_t directory; /* where the zip's directory describes it */
} brz_entry;

typedef BRZ_ARRAY(brz_entry) brz_entries;

typedef struct brz_archive brz_archive;

/* Takes over `file`, even if it fails, and fills the empty `entries`, with names from `arena`. */
brz_archive *brz_archive_open(FILE *file, brz_arena *arena, brz_entries *entries, brz_error *error);
void brz_archive_close(brz_archive *archive);

/* An entry has the limit of a file on the disk, which is lower for `text`. */
bool brz_archive_read(brz_archive *archive, const brz_entry *entry, bool text, brz_bytes *bytes,
                      brz_error *error);

#endif

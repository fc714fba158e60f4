/* Looking at, and deleting, what is on disk already. Links are followed. */
#ifndef BRZ_OUTPUT_FILES_H
#define BRZ_OUTPUT_FILES_H

#include "base/memory.h"

bool brz_is_folder(const char *path);
bool brz_is_file(const char *path); /* and not a pipe or a device, which could keep us waiting */

/* Whether writing there would lose anything: it is a file, and is not empty. */
bool brz_holds_data(const char *path);

enum { BRZ_PEEK_SIZE = 1024 };

/* Copies a file's first bytes, or its last, ends them with a zero, and returns how many there are:
   none if it cannot be read. */
size_t brz_peek(const char *path, bool at_end, char bytes[BRZ_PEEK_SIZE + 1]);

/* Whether the path holds no data, or has `mark` near its start to show that we wrote it. */
bool brz_may_replace(const char *path, const char *mark);

/* A file that is gone already is no error. */
bool brz_delete_file(const char *path, brz_error *error);

#endif

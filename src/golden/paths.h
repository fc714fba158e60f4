/* Finding files, and working with their names. */
#ifndef BRZ_GOLDEN_PATHS_H
#define BRZ_GOLDEN_PATHS_H

#include "output/files.h"

typedef BRZ_ARRAY(const char *) brz_names;

/* Adds the files at any depth in `folder`, relative to it, and sorts the list. It follows links,
   and passes over names that start with a dot. */
bool brz_list_files(brz_arena *arena, const char *folder, brz_names *names, brz_error *error);

void brz_names_sort(brz_names *names);
bool brz_names_have(const brz_names *sorted, const char *name);

/* Either part may be empty. */
char *brz_path_join(brz_arena *arena, const char *folder, const char *name);

/* Without "." or "..", and with links left as they are. The root is "". */
char *brz_path_absolute(brz_arena *arena, const char *path);

/* What follows `folder` in `path` ("" if they are equal), or NULL if it is not inside. */
const char *brz_path_within(const char *folder, const char *path);

#endif

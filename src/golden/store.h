/* The golden folder. It mirrors the inputs' paths: frame 12 of scenes/fire.json is
   scenes/fire_0012.png in it. "scenes/fire" is that input's key. Only ".json" is dropped, so
   fire.fx, which is often beside the scene imported from it, has a key of its own. */
#ifndef BRZ_GOLDEN_STORE_H
#define BRZ_GOLDEN_STORE_H

#include "base/memory.h"

#define BRZ_STAGING_END ".staging.json"

typedef struct brz_golden_file {
    const char *key;
    int frame;
} brz_golden_file;

typedef struct brz_store {
    const char *folder;
    BRZ_ARRAY(brz_golden_file) files; /* those that `brazier test` made, by key; free `items` */
} brz_store;

/* The folder need not exist. */
bool brz_store_open(brz_store *store, brz_arena *arena, const char *folder, brz_error *error);

/* The place in the store that mirrors an input file or folder. */
const char *brz_store_mirror(const brz_store *store, brz_arena *arena, const char *path);

/* The key of the file at a mirrored path. */
const char *brz_store_key(brz_arena *arena, const char *mirrored);

/* Whether some file has this key: in the working directory, or in a folder that holds the store. */
bool brz_store_has_input(const brz_store *store, brz_arena *arena, const char *key);

/* The index of the first file with this key, and how many have it. */
size_t brz_store_find(const brz_store *store, const char *key, size_t *count);

const char *brz_golden_path(const brz_store *store, brz_arena *arena, const char *key, int frame);
const char *brz_staging_path(const brz_store *store, brz_arena *arena, const char *key);

/* Removes the folders that held goldens when the store was opened, and now hold nothing. */
void brz_store_drop_empty_folders(const brz_store *store, brz_arena *arena);

#endif

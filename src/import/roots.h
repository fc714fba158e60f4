/* Where Minecraft-style assets are looked for: the folders, resource packs and jars given with
   --assets, in that order, and then the assets/ tree around the input. An asset's name is its path
   below assets/, such as "minecraft/textures/block/stone.png". No name, and no symbolic link,
   reaches outside a root. */
#ifndef BRZ_IMPORT_ROOTS_H
#define BRZ_IMPORT_ROOTS_H

#include "base/sources.h"
#include "import/archive.h"

/* Each asset that a world's blocks use stays with the sources, under this prefix and its name. */
#define BRZ_ASSET_COPY "assets://"

typedef struct brz_roots {
    brz_sources *sources;
    BRZ_ARRAY(struct brz_root) list;
    brz_arena arena;
} brz_roots;

/* `input` may be NULL, for the roots of --assets alone. Close them even after a failure. */
bool brz_roots_open(brz_roots *roots, brz_sources *sources, const char *input, brz_error *error);
void brz_roots_close(brz_roots *roots);

/* Adds a zip held in memory, which must outlast the roots, as the last root. */
bool brz_roots_add_zip(brz_roots *roots, const char *path, const brz_bytes *zip, brz_error *error);

/* An absent asset is no failure: it leaves `bytes->data` NULL. */
bool brz_roots_read(brz_roots *roots, const char *name, brz_bytes *bytes, brz_error *error);
bool brz_roots_read_text(brz_roots *roots, const char *name, brz_bytes *bytes, brz_error *error);

/* What root number `index` holds, sorted by name. */
const brz_entries *brz_roots_entries(brz_roots *roots, size_t index);

/* Of the assets with the same file name as `path`, the one that shares most folders with it.
   NULL if there is none. */
const char *brz_roots_find_moved(brz_roots *roots, const char *path);

/* The name of the asset that the id "namespace:path" stands for:
   NAMESPACE/`folder`PATH`extension`. The namespace is "minecraft" if the id has none. */
char *brz_asset_name(brz_arena *arena, const char *id, const char *folder, const char *extension);

#endif

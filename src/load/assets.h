/* Textures and meshes, each loaded once however many keys name it. */
#ifndef BRZ_LOAD_ASSETS_H
#define BRZ_LOAD_ASSETS_H

#include "base/index.h"
#include "base/sources.h"
#include "scene/scene.h"

typedef struct brz_loaded {
    brz_bytes file; /* a texture's, from when it is read until it is decoded */
    const void *data;
} brz_loaded;

/* Start from {scene, sources}. What is loaded lives in the scene's arena. */
typedef struct brz_assets {
    brz_scene *scene;
    brz_sources *sources;
    brz_index names; /* numbers `loaded` */
    BRZ_ARRAY(brz_loaded) loaded;
    size_t texels, triangles; /* of all that is loaded */
} brz_assets;

void brz_assets_free(brz_assets *assets);

/* Fills in the data of all the scene's assets, but for those of the kind BRZ_OTHER_FILE. */
bool brz_load_assets(brz_assets *assets, brz_error *error);

/* A colour texture that a mesh or a shader names. `assets` is a brz_assets. */
const brz_texture *brz_load_texture(void *assets, const char *path, brz_error *error);

/* Fails past the limits on textures. Frees the image's pixels either way. */
const brz_texture *brz_assets_texture(brz_assets *assets, brz_asset_kind kind, brz_image image,
                                      brz_error *error);

#endif

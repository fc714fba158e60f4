/* Wavefront OBJ meshes, with the colours and textures of their MTL files. */
#ifndef BRZ_IMPORT_OBJ_H
#define BRZ_IMPORT_OBJ_H

#include "base/sources.h"
#include "geometry/mesh.h"

typedef struct brz_obj_context {
    brz_sources *sources;
    brz_arena *arena; /* for the mesh */
    const brz_texture *(*load_texture)(void *loader, const char *path, brz_error *error);
    void *loader;
} brz_obj_context;

/* A missing MTL file or a bad texture is a warning: the shape is still there to be drawn. */
const brz_mesh *brz_obj_read(const brz_obj_context *context, const char *path, brz_error *error);

#endif

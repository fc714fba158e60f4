/* A frame's lamps, after budgets, listed by rows of tiles, and what can shadow them. */
#ifndef BRZ_LIGHT_LIGHTING_H
#define BRZ_LIGHT_LIGHTING_H

#include "geometry/shell.h"
#include "light/lamp.h"

#include <string.h>

/* Slices of depth grow by a constant ratio, four to each doubling, from a depth of 1. */
enum { BRZ_SLICES = 32 };
static inline int brz_slice(float depth)
{
    int32_t bits;
    depth = brz_clamp(depth, 1, 255);
    memcpy(&bits, &depth, sizeof bits);
    return (bits - (127 << 23)) >> 21;
}

/* A lamp in the list of a row of tiles, with all that building clusters needs of it. */
typedef struct brz_listed_lamp {
    float sphere[4]; /* x, y, z and range² */
    const brz_lamp *lamp;
    uint16_t left, columns;
    uint8_t first_slice, last_slice;
} brz_listed_lamp;

enum { BRZ_WORLD_OCCLUDERS, BRZ_MESH_OCCLUDERS };

/* Start from {0}; the memory is reused from frame to frame. */
typedef struct brz_lighting {
    brz_viewport view;
    const brz_snapshot *snapshot;
    brz_lamps lamps;       /* those in view, nearest first */
    const int *row_starts; /* where each row of tiles starts in `row_lamps`, then their end */
    const brz_listed_lamp *row_lamps;
    const brz_shell *occluders[2];
    bool screen_shadows;
    const float *screen_depth; /* the whole picture's, for those; set by the renderer */
    int screen_stride;
    float scattering;
    float tolerance; /* an error in light that moves a stored pixel by about a quarter of a level */
    bool has_air;    /* fog, or a volumetric light */
    int dropped_lights, dropped_shadows;
    brz_arena arena;
} brz_lighting;

/* `everywhere` also keeps lights that are out of view, unless a budget drops them. */
void brz_lighting_prepare(brz_lighting *lighting, const brz_scene *scene,
                          const brz_snapshot *snapshot, const brz_shell *mesh_occluders,
                          bool everywhere);
void brz_lighting_free(brz_lighting *lighting);

/* `cell` is in half blocks of render space. */
static inline bool brz_cell_occludes(const brz_scene *scene, const int cell[3])
{
    const brz_world *world = &scene->world;
    int number = brz_voxels_cell(&world->voxels, cell[0] + 2 * scene->origin[0],
                                 cell[1] + 2 * scene->origin[1], cell[2] + 2 * scene->origin[2]);
    return number && world->palette.items[number - 1].occludes;
}

#endif

/* A frame's lights, after budgets, in the form that the kernels read, and what can shadow them. */
#ifndef BRZ_LIGHT_LIGHTING_H
#define BRZ_LIGHT_LIGHTING_H

#include "geometry/shell.h"
#include "light/viewport.h"

#include <string.h>

enum { BRZ_CURVE_STEPS = 256 };

typedef enum brz_cone {
    BRZ_CONE_NONE,
    BRZ_CONE_SMOOTHSTEP,
    BRZ_CONE_SQUARED,
    BRZ_CONE_COSINE
} brz_cone;

/* A light, or one cell of an area light. */
typedef struct brz_lamp {
    vec3s position; /* for a sun, the unit vector towards it */
    float inverse_range_squared;
    vec3s power; /* colour · intensity */
    bool plain;  /* a point light with Photon's falloff: the commonest, and the cheapest */
    bool sun, shadowed;
    bool in_open; /* no block is within shadow_near of it; only worked out if there is air */
    brz_falloff_kind falloff;
    brz_cone cone;
    vec3s direction;
    float cos_outer, sin_outer, cone_scale; /* 1/(cos inner − cos outer) */
    float range, source_radius, shadow_near;
    float peak;         /* the greatest channel of `power` */
    const float *curve; /* BRZ_CURVE_STEPS + 2 samples over distance/range, for such a falloff */
    const brz_light *light;
    float depth;
    brz_rect tiles; /* that its sphere may touch */
} brz_lamp;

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

/* Start from {0}; the memory is reused from frame to frame. */
typedef struct brz_lighting {
    brz_viewport view;
    const brz_snapshot *snapshot;
    BRZ_ARRAY(brz_lamp) lamps; /* those in view, nearest first */
    const int
        *row_starts; /* tile row r has the lamps row_lamps[row_starts[r]..row_starts[r + 1]) */
    const brz_listed_lamp *row_lamps;
    const brz_shell *occluders[2]; /* the world's and the meshes' */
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

/* Exact light at each of some points. For kernels. */
#ifndef BRZ_LIGHT_POINTS_H
#define BRZ_LIGHT_POINTS_H

#include "light/clusters.h"

typedef struct brz_points {
    brz_receivers at;
    const float *shared_normal; /* one for all, in place of at.normal; or NULL */
    bool opaque;                /* a surface: it gets soft shadows, and those from the screen */
    float *sum[3];              /* gains Σ E·weight */
    const float *shininess;     /* for each point; NULL for no highlights */
    float *highlights[3];       /* gains Σ E·max(n·h, 0)^shininess */
} brz_points;

/* A run of brz_tile_lights.reaches. */
typedef struct brz_reach_list {
    int first, count;
} brz_reach_list;

/* Pushes the lamps of the tile's clusters that touch the hull. Their shadows are still unknown. */
#define brz_find_lamps BRZ_KERNEL(brz_find_lamps)
brz_reach_list brz_find_lamps(brz_tile_lights *lights, const brz_hull *hull, bool opaque);

/* Adds the listed lamps, whose shadows have been narrowed to a hull that holds the points. */
#define brz_add_lamps BRZ_KERNEL(brz_add_lamps)
void brz_add_lamps(brz_tile_lights *lights, brz_reach_list list, const brz_hull *hull,
                   const brz_points *points);

/* Both steps, from sums of zero. Points that are masked out get something finite. */
#define brz_light_points BRZ_KERNEL(brz_light_points)
void brz_light_points(brz_tile_lights *lights, const brz_points *points);

/* Past this many polygons it is quicker to trace a group's points one by one. */
static inline int brz_most_casters(brz_shadow shadow)
{
    return shadow.radius > 0 ? 200 : 48;
}

#endif

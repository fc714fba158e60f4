/* One tile's lights, by slices of depth. Each worker builds them for the tile it is drawing. */
#ifndef BRZ_LIGHT_CLUSTERS_H
#define BRZ_LIGHT_CLUSTERS_H

#include "light/receive.h"
#include "light/shadow.h"

/* A lamp that reaches a group of points. */
typedef struct brz_reach {
    const brz_lamp *lamp;
    brz_shadow shadow;
} brz_reach;

/* Start from {0}. */
struct brz_tile_lights {
    const brz_lighting *lighting;
    BRZ_ARRAY(const brz_listed_lamp *) lamps; /* nearest first */
    BRZ_ARRAY(float) spheres; /* x, y, z and range², BRZ_MAX_LANES lamps at a time */
    struct {
        int first, last;
    } clusters[BRZ_SLICES]; /* the run of `lamps` that holds all those that touch each slice */
    bool ignore_shadows;    /* for the debug view */

    /* Stacks for the functions that use them. */
    BRZ_ARRAY(brz_reach) reaches;
    brz_casters casters;
    brz_arena air; /* lasts for one tile */
};

void brz_tile_lights_build(brz_tile_lights *lights, const brz_lighting *lighting, int column,
                           int row);
void brz_tile_lights_free(brz_tile_lights *lights);

/* The lamps whose spheres touch the slice at `depth`. */
int brz_cluster_size(const brz_tile_lights *lights, float depth);

/* How far each stack was filled, for releasing what a function pushed. */
typedef struct brz_marks {
    size_t reaches, casters, cuts;
} brz_marks;

static inline brz_marks brz_mark(const brz_tile_lights *lights)
{
    return (brz_marks){lights->reaches.count, lights->casters.casters.count,
                       lights->casters.cuts.count};
}

static inline void brz_release(brz_tile_lights *lights, brz_marks marks)
{
    lights->reaches.count = marks.reaches;
    lights->casters.casters.count = marks.casters;
    lights->casters.cuts.count = marks.cuts;
}

#endif

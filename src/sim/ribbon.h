/* Makes the strips and tubes of trails and beams. */
#ifndef BRZ_SIM_RIBBON_H
#define BRZ_SIM_RIBBON_H

#include "sim/looks.h"

#define BRZ_RIBBON_WIDTH 0.2f

/* A point on a ribbon's middle line, in render space. */
typedef struct brz_knot {
    vec3s position, normal; /* the normal is its object's Z axis */
    float life, age;
    float distance; /* that the head had come when it was here */
} brz_knot;

typedef BRZ_ARRAY(brz_knot) brz_knots;

brz_knot brz_knot_between(const brz_knot *from, const brz_knot *to, float share);

/* What a ribbon takes from its object or its particle. */
typedef struct brz_ribbon_owner {
    const brz_ribbon_keys *keys;
    const brz_style *styles;
    int slots, smoothness;
    brz_moment moment;
    float lifetime, default_width, width_scale, tint[4];
    double lap; /* how far the head goes in a seamless loop; 0 for no loop */
    const brz_paint_lanes *paint;
    int paint_index;
} brz_ribbon_owner;

/* 0 for a flat ribbon. */
static inline int brz_tube_sides(const brz_ribbon_keys *keys)
{
    return keys->section.count ? keys->section.count : keys->sides;
}

static inline int brz_faces_around(const brz_ribbon_keys *keys)
{
    return BRZ_MAX(brz_tube_sides(keys), 1);
}

/* `knots` run from head to tail, and are changed. */
void brz_show_ribbon(const brz_ribbon_owner *owner, brz_knots *knots, brz_snapshot *snapshot);

/* ---- styles.c ---- */

static inline int brz_slot_count(const brz_paint_keys *keys)
{
    return BRZ_MAX(keys->materials.count, 1);
}

/* One for each slot, in the snapshot's memory. */
const brz_style *brz_styles(brz_scene_node *node, const brz_paint_keys *keys, vec3s velocity,
                            brz_snapshot *snapshot);

/* brz_paint_at for a single thing. */
void brz_paint_one(const brz_scene *scene, const brz_paint_keys *keys, const brz_moment *moment,
                   double time, brz_paint_lanes *paint);

/* For a trail or beam object. `paint` is filled in, and must last as long as the result. */
brz_ribbon_owner brz_object_as_owner(brz_scene_node *node, const brz_ribbon_keys *keys,
                                     brz_paint_lanes *paint, brz_snapshot *snapshot);

#endif

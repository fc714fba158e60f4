/* The keys of trails and beams. */
#ifndef BRZ_SCENE_RIBBON_H
#define BRZ_SCENE_RIBBON_H

#include "scene/paint.h"

enum { BRZ_MAX_SIDES = 64, BRZ_MAX_SMOOTHNESS = 8 };

typedef enum brz_ribbon_facing {
    BRZ_RIBBON_EYE,
    BRZ_RIBBON_LOCAL,
    BRZ_RIBBON_FLAT
} brz_ribbon_facing;
typedef enum brz_texture_mode {
    BRZ_STRETCH,
    BRZ_TILE_FROM_HEAD,
    BRZ_TILE_IN_PLACE
} brz_texture_mode;

typedef struct brz_section_corner {
    float x, y;
} brz_section_corner;

typedef struct brz_ribbon_keys {
    brz_paint_keys paint;
    brz_value width, color, texture_offset;
    brz_ribbon_facing facing;
    int sides;
    BRZ_ITEMS(brz_section_corner) section;
    brz_texture_mode texture_mode;
    float texture_scale[2], scroll;
} brz_ribbon_keys;

typedef struct brz_trail_physics {
    float gravity[3], velocity[3], drag, inertia;
} brz_trail_physics;

typedef struct brz_trail_keys {
    brz_ribbon_keys ribbon;
    brz_value lifetime;
    float min_distance, interval;
    int smoothness;
    const brz_trail_physics *physics;
    brz_space space; /* for an object */
    /* For a particle's trail. */
    brz_value life_share, color_over_life;
    float ratio;
    bool die_with_particle, size_affects_width, size_affects_lifetime, use_particle_color;
} brz_trail_keys;

typedef struct brz_beam_keys {
    brz_ribbon_keys ribbon;
    brz_value end, offset;
    brz_reference target;
    int segments;
    bool stop_at_blocks, children_at_end;
} brz_beam_keys;

extern const brz_table brz_trail_table, brz_particle_trail_table, brz_beam_table;

#endif

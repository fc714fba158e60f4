/* Staging: the floor, camera, duration and motion that make a scene of an effect or a world.
   A staging is JSON with a scene's "render", "camera", "world" and "golden", and perhaps a
   "carrier": nested groups, in the innermost of which the effect rides. */
#ifndef BRZ_API_STAGE_H
#define BRZ_API_STAGE_H

#include "base/linear.h"
#include "import/photon.h"

/* The whole scene, as new JSON. */
cJSON *brz_staging_apply(const cJSON *staging, const cJSON *input);

/* Loads enough of the staged scene to simulate it and to know the picture's size. */
brz_scene *brz_staging_rehearse(const brz_sources *sources, const char *file, const cJSON *staging,
                                const cJSON *input, brz_error *error);

/* Each of these gives a staging. */
cJSON *brz_staging_for_effect(const brz_sources *sources, const char *file, const cJSON *effect,
                              const brz_effect_traits *traits, brz_error *error);
cJSON *brz_staging_for_world(const brz_sources *sources, const char *file, const int size[3],
                             brz_error *error);

/* A ball that should be in the picture. */
typedef struct brz_ball {
    vec3s position;
    float radius, weight;
} brz_ball;

typedef BRZ_ARRAY(brz_ball) brz_balls;

/* How far the balls reach along the unit vector `way`, but for the share `spare` of their
   weight. */
float brz_staging_reach(const brz_balls *balls, vec3s way, float spare);

typedef struct brz_framing {
    vec3s target;
    float distance;
} brz_framing;

/* Sets the staging's camera, `pitch` degrees above the level, to see all but `spare` of them. */
brz_framing brz_staging_camera(cJSON *staging, const brz_balls *balls, float spare, float pitch,
                               const int picture_size[2]);

#endif

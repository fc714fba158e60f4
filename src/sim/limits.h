/* The limits on what a simulation holds, and what can be told of them without stepping. */
#ifndef BRZ_SIM_LIMITS_H
#define BRZ_SIM_LIMITS_H

#include "sim/hierarchy.h"

enum {
    BRZ_MAX_SOURCES = 1000000,       /* running at once, of one sub-emitter */
    BRZ_MAX_RIBBON_FACES = 16000000, /* of all trails or all beams, drawn or not */
    BRZ_MAX_TIME_SCALE = 1000,       /* times those of an object's parents */
};

/* Each fills in the error and gives false. */
bool brz_too_many_particles(const brz_scene_node *node, double time, brz_error *error);
bool brz_too_many_sources(const brz_scene_node *node, double time, brz_error *error);
bool brz_too_many_faces(const brz_scene_node *node, double time, brz_error *error);

struct brz_emitter;

/* If the scene is sure to pass a limit, fills in the error and gives the time by which it has;
   otherwise 0. Stepping finds the rest, but only after it has filled the memory up to the limit. */
double brz_foresee_limits(const brz_scene *scene, const brz_scene_node *nodes,
                          const struct brz_emitter *emitters, brz_error *error);

#endif

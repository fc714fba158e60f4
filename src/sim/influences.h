/* What may act on an emitter's particles: force fields, colliders and its own noise. */
#ifndef BRZ_SIM_INFLUENCES_H
#define BRZ_SIM_INFLUENCES_H

#include "sim/hierarchy.h"

enum { BRZ_OCTAVE_WAVES = 8 };

/* Curl noise is a sum of sine waves. Each pushes at right angles to the way that it runs, so the
   sum has no divergence. */
typedef struct brz_wave {
    vec3s turns_per_block, push;
    double frequency, phase; /* in turns */
} brz_wave;

typedef BRZ_ARRAY(brz_scene_node *) brz_node_list;

typedef struct brz_influences {
    brz_node_list fields, colliders;
    BRZ_ARRAY(brz_wave) waves;
} brz_influences;

/* `actors` are all of the scene's force fields and colliders. */
void brz_influences_find(brz_influences *influences, brz_scene_node *emitter,
                         const brz_node_list *actors);
void brz_influences_free(brz_influences *influences);

#endif

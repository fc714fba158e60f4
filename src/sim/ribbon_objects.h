/* Trail and beam objects. */
#ifndef BRZ_SIM_RIBBON_OBJECTS_H
#define BRZ_SIM_RIBBON_OBJECTS_H

#include "sim/emitter.h"

/* Start from {node}. */
typedef struct brz_trail {
    brz_scene_node *node;
    brz_strand strand; /* timed by the node's clock */
    uint32_t round;
    float lap;
} brz_trail;

void brz_trail_rewind(brz_trail *trail);

/* Gives the faces that it has. */
double brz_trail_step(brz_trail *trail, const brz_time_step *step);

void brz_show_trail(const brz_trail *trail, const brz_time_step *step, brz_snapshot *snapshot);
void brz_show_beam(brz_scene_node *node, brz_snapshot *snapshot);

#endif

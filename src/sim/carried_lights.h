/* The lights and geometry lights that particles carry. */
#ifndef BRZ_SIM_CARRIED_LIGHTS_H
#define BRZ_SIM_CARRIED_LIGHTS_H

#include "sim/looks.h"

typedef enum brz_carried_kind {
    BRZ_CARRIED_LIGHT,
    BRZ_CARRIED_TINT,
    BRZ_CARRIED_KINDS
} brz_carried_kind;

typedef struct brz_carried {
    brz_carried_kind kind;
    const brz_carrier_keys *keys; /* NULL if none can shine now */
    const brz_value *intensity, *range;
    const float *draws; /* for each living particle, from brz_draw_for_lights */
} brz_carried;

brz_carried brz_carried_now(const brz_emitter *emitter, brz_carried_kind kind);

/* Picks among the `count` living, which are at `places` in the pool, and gives how many shine.
   Marks them in `shines`, unless that is NULL. */
int brz_show_carried(const brz_emitter *emitter, const brz_carried *carried, const int *places,
                     int count, bool *shines, brz_snapshot *snapshot);

#endif

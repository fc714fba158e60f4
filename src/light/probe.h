/* The lighting at one point, as numbers. */
#ifndef BRZ_LIGHT_PROBE_H
#define BRZ_LIGHT_PROBE_H

#include "base/isa.h"
#include "light/lighting.h"

/* What one light does at one point. For an area light the three factors are means over it. */
typedef struct brz_probe {
    const brz_light *light; /* `shadowed` is as the budgets left it */
    float falloff, cone, visibility;
    vec3s arriving; /* colour · intensity · falloff · cone · visibility, and any cookie */
} brz_probe;

/* Fills `probes` with one entry for each light that the budgets keep, in the snapshot's order,
   and returns how many. `point` is in render space. The probes live in `arena`. */
int brz_probe_lights(const brz_scene *scene, const brz_snapshot *snapshot, vec3s point,
                     brz_arena *arena, brz_probe **probes);

BRZ_KERNEL_DECLARE(brz_probe, brz_probe_lamp,
                   (const brz_lighting *lighting, const brz_lamp *lamp, vec3s point));

#endif

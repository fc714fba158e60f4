/* Steps a scene through time. Its only product is a snapshot. */
#ifndef BRZ_SIM_SIMULATION_H
#define BRZ_SIM_SIMULATION_H

#include "sim/snapshot.h"

typedef struct brz_simulation brz_simulation;

brz_simulation *brz_simulation_create(const brz_scene *scene);
void brz_simulation_free(brz_simulation *simulation);

/* Fails if the scene is plainly past a limit, or is a seamless loop that reaches a cap. Only a
   loop with caps is stepped, so a run may still meet a limit later. */
bool brz_simulation_check(const brz_scene *scene, brz_error *error);

/* Fails at once if the scene is plainly past a limit by `time`. Ask before a long run of seeks,
   which would otherwise fill the memory on their way there. */
bool brz_simulation_may_reach(const brz_simulation *simulation, double time, brz_error *error);

/* Steps up to `time`, from 0. A caller can show progress towards a late frame by calling this in
   stages. Going back starts again from the beginning. Fails only at a stated limit. */
bool brz_simulation_seek(brz_simulation *simulation, double time, brz_error *error);

/* Seeks, then looks at `time` by a partial step that changes nothing, so no snapshot depends on
   those taken before. It shares no memory with the simulation. */
bool brz_simulation_snapshot(brz_simulation *simulation, double time, brz_snapshot *snapshot,
                             brz_error *error);

#endif

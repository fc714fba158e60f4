/* A batch of particles on its way from one age to another. Vectors are in render space. */
#ifndef BRZ_SIM_FLIGHT_H
#define BRZ_SIM_FLIGHT_H

#include "sim/emitter.h"

typedef struct brz_flight {
    const brz_emitter *emitter;
    const brz_instant *instant;
    const brz_particle_batch *batch;
    bool for_good; /* it is the step itself, and not a look inside it: deaths and hits are noted */
    brz_moments moments; /* half way */
    brz_lanes start_age, time, age, life, speed;
    float *position[3], *velocity[3], *motion[3]; /* at the start */
    brz_lanes acceleration[3], drag, wind[3], pace;
    brz_lanes move[3], end_velocity[3], end_motion[3], hits;
} brz_flight;

/* Moves the batch's state on to `ages`, and writes the columns that it has into `state`. */
#define brz_advance BRZ_KERNEL(brz_advance)
void brz_advance(const brz_emitter *emitter, const brz_instant *instant,
                 const brz_particle_batch *batch, const float *ages, bool for_good,
                 float *const state[BRZ_STATE]);

/* These add to `acceleration`, `drag` and `wind`. */
#define brz_feel_fields BRZ_KERNEL(brz_feel_fields)
#define brz_feel_noise BRZ_KERNEL(brz_feel_noise)
void brz_feel_fields(brz_flight *flight);
void brz_feel_noise(brz_flight *flight);

/* Changes `move`, the end velocities and `hits` of those that meet something. */
#define brz_collide BRZ_KERNEL(brz_collide)
void brz_collide(brz_flight *flight);

/* Each particle's age at `now`, held within its life. */
#define brz_ages_at BRZ_KERNEL(brz_ages_at)
void brz_ages_at(const brz_particle_batch *batch, float now, float *ages);

/* Fills in `life`, and gives moments that point to it. `hits` may be NULL. */
#define brz_moments_at BRZ_KERNEL(brz_moments_at)
brz_moments brz_moments_at(const brz_emitter *emitter, const brz_particle_batch *batch,
                           double key_time, const float *ages, const float *hits,
                           const float *speeds, float *life);

/* The first `width` of each particle's three sizes, in blocks. */
#define brz_sizes BRZ_KERNEL(brz_sizes)
void brz_sizes(const brz_emitter *emitter, const brz_instant *instant,
               const brz_particle_batch *batch, const brz_moments *moments, int width,
               brz_lanes *sizes);

#endif

/* An emitter's particles, in birth order, as one array for each thing that is known of them. */
#ifndef BRZ_SIM_POOL_H
#define BRZ_SIM_POOL_H

#include "base/isa.h"

#include <stdint.h>

/* Kernels work on this many particles at a time, so that what they work out stays in cache. */
enum { BRZ_BATCH = 256 };
typedef float brz_lanes[BRZ_BATCH] __attribute__((aligned(64)));

/* A thread takes this many at a time. */
enum { BRZ_POOL_JOB = 16 * BRZ_BATCH };

/* An emitter has only the columns that it needs. Vectors are in its simulation's space. Sizes and
   colours are not here: they follow from a particle's key and age. */
typedef enum brz_column {
    /* The state: at birth if a closed form gives the rest, or else at the start of the step. */
    BRZ_POSITION = 0,
    BRZ_VELOCITY = BRZ_POSITION + 3,
    BRZ_MOTION = BRZ_VELOCITY + 3, /* with all that does not build up, such as wind */
    BRZ_TURNED = BRZ_MOTION + 3,   /* degrees, from a spin that varies */
    BRZ_HITS = BRZ_TURNED + 3,
    BRZ_STATE,
    BRZ_NEXT = BRZ_STATE, /* the same again, at the end of the step */

    BRZ_BIRTH = BRZ_NEXT + BRZ_STATE, /* on the emitter's `now` */
    BRZ_LIFETIME,
    BRZ_END,   /* the age at which it dies, which a collision may bring forward */
    BRZ_DRAWS, /* uint32_t: its key for brz_random */
    BRZ_ID,    /* uint32_t */
    BRZ_BIRTH_CYCLE,
    BRZ_OWN_SIZE,  /* placed; negative for none */
    BRZ_OWN_COLOR, /* likewise */
    BRZ_PARENT_SIZE = BRZ_OWN_COLOR + 4,
    BRZ_PARENT_COLOR,
    BRZ_PARENT_ANGLE = BRZ_PARENT_COLOR + 4,
    BRZ_HOME_AXES = BRZ_PARENT_ANGLE + 3, /* the emitter's at its birth, axis by axis */
    BRZ_HOME_POSITION = BRZ_HOME_AXES + 9,
    BRZ_WATCHED = BRZ_HOME_POSITION + 3, /* the age up to which sub-emitters have been started */
    BRZ_HIT_AGE,                         /* of the first impact in the step */
    BRZ_HIT_POSITION,                    /* in render space */
    BRZ_HIT_NORMAL = BRZ_HIT_POSITION + 3,
    BRZ_COLUMNS = BRZ_HIT_NORMAL + 3
} brz_column;

/* Columns may be read and written up to BRZ_PADDED(count). Those not in use are NULL. */
typedef struct brz_particle_batch {
    int count;
    float *columns[BRZ_COLUMNS];
} brz_particle_batch;

/* Start from {0}. The dead stay until they are swept out. */
typedef struct brz_pool {
    brz_particle_batch all;
    int capacity;
} brz_pool;

/* Adds `count` columns from `first` on, while the pool is still empty. */
void brz_pool_use(brz_pool *pool, brz_column first, int count);
void brz_pool_free(brz_pool *pool);

/* Makes room for `count` more at the end. */
void brz_pool_extend(brz_pool *pool, int count);

/* Keeps only the particles at these places, which are in order. The next state is lost. */
void brz_pool_keep(brz_pool *pool, const int *places, int count);

/* Makes the next state the present one. */
void brz_pool_turn_over(brz_pool *pool);

/* Up to BRZ_BATCH particles from `first` on, where they are. */
brz_particle_batch brz_pool_batch(const brz_pool *pool, int first);

/* Copies of up to BRZ_BATCH particles, in `storage`. */
brz_particle_batch brz_pool_gather(const brz_pool *pool, const int *places, int count,
                                   brz_lanes storage[BRZ_COLUMNS]);

/* to[i] = from[places[i]], for floats and integers alike. */
void brz_pick_words(void *to, const void *from, const int *places, int count);

#endif

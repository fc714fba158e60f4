/* Works out a value for a whole batch of particles. */
#ifndef BRZ_SIM_VALUES_H
#define BRZ_SIM_VALUES_H

#include "scene/value.h"
#include "sim/pool.h"

/* A brz_moment for each particle. Where a column is NULL, `shared` has the number for all. */
typedef struct brz_moments {
    int count;
    brz_moment shared;
    const uint32_t *key;
    const float *age, *life, *cycle, *speed;
    const float *time; /* added to the shared time */
} brz_moments;

static inline brz_moment brz_moment_of(const brz_moments *moments, int index)
{
    brz_moment moment = moments->shared;
    moment.key = moments->key ? moments->key[index] : moment.key;
    moment.age = moments->age ? moments->age[index] : moment.age;
    moment.life = moments->life ? moments->life[index] : moment.life;
    moment.cycle = moments->cycle ? moments->cycle[index] : moment.cycle;
    moment.speed = moments->speed ? moments->speed[index] : moment.speed;
    moment.time += moments->time ? moments->time[index] : 0;
    return moment;
}

/* Gives the first `width` components. */
#define brz_values BRZ_KERNEL(brz_values)
void brz_values(const brz_value *value, const brz_moments *moments, int width, brz_lanes *result);

/* Multiplies `result` by them. */
#define brz_scale_by_values BRZ_KERNEL(brz_scale_by_values)
void brz_scale_by_values(const brz_value *value, const brz_moments *moments, int width,
                         brz_lanes *result);

#endif

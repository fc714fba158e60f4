#include "light/disc.h"

#include "base/isa.h"
#include "base/maths.h"
#include "base/sort.h"

#include <pthread.h>

static BRZ_ALIGNED brz_disc_tables tables;

/* The samples lie on a sunflower's spiral, which gives each the same area. */
static void make_tables(void)
{
    for (int i = 0; i < BRZ_DISC_POINTS; i++) {
        float radius = sqrtf((i + 0.5f) / BRZ_DISC_POINTS);
        tables.points.x[i] = radius * brz_cos_turns(i * BRZ_GOLDEN_TURN);
        tables.points.y[i] = radius * brz_sin_turns(i * BRZ_GOLDEN_TURN);
    }
    for (int angle = 0; angle < BRZ_DISC_ANGLES; angle++) {
        brz_keyed order[2 * BRZ_DISC_SAMPLES];
        for (int i = 0; i < BRZ_DISC_SAMPLES; i++) {
            float along = brz_cos_turns(i * BRZ_GOLDEN_TURN - (double)angle / BRZ_DISC_ANGLES);
            order[i] = (brz_keyed){~brz_float_order(along * sqrtf(i + 0.5f)), i};
        }
        brz_sort(order, order + BRZ_DISC_SAMPLES, BRZ_DISC_SAMPLES);
        for (int k = 0; k < BRZ_DISC_SAMPLES; k++)
            tables.masks[angle][k + 1] = tables.masks[angle][k] | 1 << order[k].index;
    }
}

const brz_disc_tables *brz_disc(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    return &tables;
}

/* Samples of a light's disc. */
#ifndef BRZ_LIGHT_DISC_H
#define BRZ_LIGHT_DISC_H

#include <stdint.h>

enum { BRZ_DISC_SAMPLES = 31, BRZ_DISC_ANGLES = 64, BRZ_DISC_POINTS = 128 };

/* [a][k] has the k samples that lie furthest in the direction a/BRZ_DISC_ANGLES of a turn. */
typedef int32_t brz_disc_masks[BRZ_DISC_ANGLES][BRZ_DISC_SAMPLES + 1];

typedef struct brz_disc_points {
    float x[BRZ_DISC_POINTS], y[BRZ_DISC_POINTS];
} brz_disc_points;

/* A bit for each of those points. */
typedef unsigned __int128 brz_disc_bits;

static inline int brz_disc_count(brz_disc_bits bits)
{
    return __builtin_popcountll((uint64_t)bits) + __builtin_popcountll((uint64_t)(bits >> 64));
}

typedef struct brz_disc_tables {
    brz_disc_masks masks;
    brz_disc_points points;
} brz_disc_tables;

const brz_disc_tables *brz_disc(void);

#endif

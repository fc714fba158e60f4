/* Samples of a light's disc, as bit masks. */
#ifndef BRZ_LIGHT_DISC_H
#define BRZ_LIGHT_DISC_H

#include <stdint.h>

enum { BRZ_DISC_SAMPLES = 31, BRZ_DISC_ANGLES = 64 };

/* [a][k] has the k samples that lie furthest in the direction a/BRZ_DISC_ANGLES of a turn. */
typedef int32_t brz_disc_masks[BRZ_DISC_ANGLES][BRZ_DISC_SAMPLES + 1];

const brz_disc_masks *brz_disc(void);

#endif

/* `brazier compare`: two images, or the images of the same name in two folders. */
#ifndef BRZ_GOLDEN_PAIRS_H
#define BRZ_GOLDEN_PAIRS_H

#include "golden/results.h"

typedef struct brz_pairs_desc {
    const char *expected, *actual;
    const char *heat_map; /* a file, or for folders a folder; may be NULL */
    brz_tolerance tolerance;
} brz_pairs_desc;

/* Adds a case for each pair. Fails only if there is nothing to compare. */
bool brz_compare_pairs(const brz_pairs_desc *desc, brz_results *results, brz_error *error);

#endif

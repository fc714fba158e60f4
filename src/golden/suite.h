/* `brazier test`: renders inputs and holds them to their golden images. */
#ifndef BRZ_GOLDEN_SUITE_H
#define BRZ_GOLDEN_SUITE_H

#include "golden/results.h"

typedef struct brz_suite_desc {
    char *const *operands; /* inputs and folders */
    int operand_count;
    const char *golden;
    bool update, prune;
    const char *frames;             /* in place of each scene's, or NULL */
    const brz_tolerance *tolerance; /* likewise */
    brz_load_desc load;             /* but for the path and the staging */
} brz_suite_desc;

/* Adds a case for each input. Fails only if the golden folder cannot be read. */
bool brz_suite_run(const brz_suite_desc *desc, brz_results *results, brz_error *error);

#endif

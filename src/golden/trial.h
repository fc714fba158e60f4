/* One input against its goldens. */
#ifndef BRZ_GOLDEN_TRIAL_H
#define BRZ_GOLDEN_TRIAL_H

#include "golden/search.h"
#include "golden/suite.h"
#include "output/frames.h"

typedef struct brz_trial {
    const brz_suite_desc *suite;
    const brz_store *store;
    const brz_subject *subject;
    brz_results *results;
    brz_case *item;
    brz_frames frames; /* those tested; free `items` */
} brz_trial;

/* Adds a check for each frame. False if it could not test them all, and has added one that says
   why. */
bool brz_trial_run(brz_trial *trial);

#endif

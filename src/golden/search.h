/* Finds what `brazier test` has to look at. */
#ifndef BRZ_GOLDEN_SEARCH_H
#define BRZ_GOLDEN_SEARCH_H

#include "golden/store.h"

typedef struct brz_subject {
    const char *path;    /* NULL if only its goldens are left */
    const char *key;     /* in the store */
    const char *problem; /* why it cannot be tested, or NULL */
} brz_subject;

typedef struct brz_subjects {
    BRZ_ARRAY(brz_subject) list; /* by key, each file once; free `items` */
    int other_json;              /* files passed over because they are not scenes */
} brz_subjects;

/* Each operand is an input, or a folder to search for scenes, effects and whatever else has
   goldens. There is at least one subject for each. */
brz_subjects brz_search(const brz_store *store, brz_arena *arena, char *const *operands, int count);

#endif

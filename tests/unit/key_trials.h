/* Tries the scene's keys, as the tables list them, on one small scene in which most of them show.
 */
#ifndef TESTS_KEY_TRIALS_H
#define TESTS_KEY_TRIALS_H

#include "scene/reader.h"

#include <brazier/brazier.h>

enum { MOST_SETTINGS = 96 };

/* "PATH=VALUE", as for --set. */
typedef struct settings {
    const char *items[MOST_SETTINGS];
    int count;
} settings;

typedef struct key_trial {
    const char *name; /* "TABLE.KEY", or "TABLE:TYPE.KEY" in a table with types */
    const char *path;
    const brz_field *field;
    settings context; /* what must be set for the key to be there and to matter */
} key_trial;

typedef BRZ_ARRAY(key_trial) key_trials;

/* Every key that holds a value, once for each type that has it. */
key_trials list_key_trials(brz_arena *arena);

/* The nth value worth giving to the key, which may still refuse it; NULL after the last. */
const char *trial_value(brz_arena *arena, const key_trial *trial, int n);

brz_scene *load_trial(const settings *changes, brz_error *error);

#endif

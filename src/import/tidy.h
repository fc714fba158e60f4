/* Fits an importer's JSON to the tables of fields, so that it need not know their limits. */
#ifndef BRZ_IMPORT_TIDY_H
#define BRZ_IMPORT_TIDY_H

#include "scene/fields.h"

/* `owner` is the name of the object or material. */
typedef void brz_tidy_listener(void *context, const char *owner, const char *message);

/* Leaves out defaults. Numbers out of range, lists that are too long and forms that a key does not
   take are cut down, and `changed` is told. */
void brz_tidy(cJSON *json, const brz_table *table, brz_tidy_listener *changed, void *context);

/* Calls `visit` for each of a value's numbers that is not a time or an option. */
void brz_visit_levels(cJSON *value, void (*visit)(cJSON *level, void *context), void *context);

#endif

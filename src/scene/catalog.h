/* Every table that a scene can hold, for the schema and the reference to go through. */
#ifndef BRZ_SCENE_CATALOG_H
#define BRZ_SCENE_CATALOG_H

#include "scene/reader.h"

typedef struct brz_catalog_entry {
    const brz_table *table;
    const char *name;  /* unique, which the table's own may not be */
    const char *place; /* the first where it is met, such as "objects[].shape" */
} brz_catalog_entry;

/* In the order of a walk from the top. Embedded tables count as part of the one that holds them. */
typedef struct brz_catalog {
    BRZ_ARRAY(brz_catalog_entry) entries;
    brz_arena arena;
} brz_catalog;

brz_catalog brz_catalog_make(void);
void brz_catalog_free(brz_catalog *catalog);

/* NULL if the table is not listed. */
const char *brz_catalog_name(const brz_catalog *catalog, const brz_table *table);

#endif

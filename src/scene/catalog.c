#include "scene/catalog.h"

#include "scene/scene.h"

#include <string.h>

static void add_table(brz_catalog *catalog, const brz_table *table, const char *place);

static void add_rows(brz_catalog *catalog, const brz_table *table, const char *place)
{
    for (const brz_field *field = table->fields; brz_is_row(field); field++) {
        if (!field->key)
            add_rows(catalog, field->table, place);
        else if (field->table)
            add_table(catalog, field->table,
                      brz_arena_printf(&catalog->arena, "%s%s%s%s", place, *place ? "." : "",
                                       field->key,
                                       field->type == BRZ_LIST  ? "[]"
                                       : field->type == BRZ_MAP ? ".NAME"
                                                                : ""));
    }
}

static void add_table(brz_catalog *catalog, const brz_table *table, const char *place)
{
    int namesakes = 0;
    if (brz_catalog_name(catalog, table))
        return;
    for (size_t i = 0; i < catalog->entries.count; i++)
        namesakes += strcmp(catalog->entries.items[i].table->name, table->name) == 0;
    const char *name = namesakes
                           ? brz_arena_printf(&catalog->arena, "%s_%d", table->name, namesakes + 1)
                           : table->name;
    *BRZ_PUSH(&catalog->entries) = (brz_catalog_entry){table, name, place};
    add_rows(catalog, table, place);
}

brz_catalog brz_catalog_make(void)
{
    brz_catalog catalog = {0};
    add_table(&catalog, &brz_scene_table, "");
    return catalog;
}

void brz_catalog_free(brz_catalog *catalog)
{
    free(catalog->entries.items);
    brz_arena_free(&catalog->arena);
}

const char *brz_catalog_name(const brz_catalog *catalog, const brz_table *table)
{
    for (size_t i = 0; i < catalog->entries.count; i++)
        if (catalog->entries.items[i].table == table)
            return catalog->entries.items[i].name;
    return NULL;
}

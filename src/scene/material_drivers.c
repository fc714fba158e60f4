/* Follows a driver's key, such as "layers[0].strength", to the number that it names. */
#include "scene/material_modules.h"
#include "scene/reader.h"

#include <string.h>

/* The row for the first `length` characters of `key`. Moves `item` on to its member. */
static const brz_field *find_member(const brz_table *table, const char *key, size_t length,
                                    const char **item)
{
    for (const brz_field *field = table->fields; brz_is_row(field); field++) {
        const char *member = *item + field->offset;
        const brz_field *found = field;
        if (!field->key)
            found = find_member(field->table, key, length, &member);
        else if (strlen(field->key) != length || strncmp(field->key, key, length) != 0)
            found = NULL;
        if (found) {
            *item = member;
            return found;
        }
    }
    return NULL;
}

static bool find_target(const brz_table *table, const char *item, const char *key,
                        brz_driver *driver)
{
    size_t length = strcspn(key, ".[");
    const brz_field *field = item ? find_member(table, key, length, &item) : NULL;
    key += length;
    if (!field)
        return false;
    if (field->type == BRZ_MODULE && *key == '.')
        return find_target(field->table, *(const char *const *)item, key + 1, driver);
    if (field->type == BRZ_LIST && *key == '[') {
        BRZ_ITEMS(const char) list;
        memcpy(&list, item, sizeof list);
        char *end;
        unsigned long index = strtoul(key + 1, &end, 10);
        return index < (unsigned long)list.count && strncmp(end, "].", 2) == 0 &&
               find_target(field->table, list.items + index * field->table->size, end + 2, driver);
    }
    driver->target = (const brz_value *)item;
    driver->min = (float)field->min;
    driver->max = (float)field->max;
    return !*key && field->type == BRZ_NUMBER && field->forms == BRZ_ANY_FORM;
}

bool brz_resolve_drivers(brz_reader *reader, const brz_path *path, brz_modules *modules)
{
    for (int i = 0; i < modules->drivers.count; i++) {
        brz_driver *driver = &modules->drivers.items[i];
        const brz_path *step = BRZ_STEP(BRZ_INDEX_STEP(BRZ_STEP(path, "drivers"), i), "key");
        if (!find_target(&brz_modules_table, (const char *)modules, driver->key, driver))
            return brz_reject(reader, step,
                              "\"%s\" is not a single number of a module that is on; name one such "
                              "as \"intensity\", \"dissolve.amount\" or \"layers[0].strength\"",
                              driver->key);
        for (int before = 0; before < i; before++)
            if (modules->drivers.items[before].target == driver->target)
                return brz_reject(reader, step, "\"%s\" has two drivers; remove one", driver->key);
    }
    return true;
}

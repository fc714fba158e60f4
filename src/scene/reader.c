#include "scene/reader.h"

#include "base/index.h"
#include "scene/material.h"

enum { MOST_SCENE_MB = 1024 };

bool brz_check_unique(brz_reader *reader, const cJSON *object, const cJSON *member,
                      const brz_path *path)
{
    return brz_json_get(object, member->string) == member ||
           brz_reject(reader, BRZ_STEP(path, member->string),
                      "duplicate key; remove one of the two");
}

bool brz_check_count(brz_reader *reader, const brz_field *field, const brz_path *path, int count)
{
    return !field->max || count <= field->max ||
           brz_reject(reader, path, "%d entries is past the limit of %.0f", count, field->max);
}

bool brz_check_key_bytes(brz_reader *reader, const brz_path *path, size_t bytes)
{
    return bytes <= (size_t)MOST_SCENE_MB << 20 ||
           brz_reject(reader, path, "here the scene's keys pass the limit of %d MB in memory",
                      MOST_SCENE_MB);
}

bool brz_check_memory(brz_reader *reader, const brz_path *path, size_t more)
{
    return brz_check_key_bytes(reader, path, reader->arena->held + more);
}

const brz_field *brz_table_field(const brz_table *table, unsigned kinds, const char *key)
{
    for (const brz_field *field = table->fields; brz_is_row(field); field++) {
        if (!brz_field_applies(field, kinds))
            continue;
        const brz_field *found = !field->key ? brz_table_field(field->table, kinds, key)
                                 : strcmp(field->key, key) == 0 ? field
                                                                : NULL;
        if (found)
            return found;
    }
    return NULL;
}

static int list_keys(const brz_table *table, unsigned kinds, const char **keys, int count)
{
    for (const brz_field *field = table->fields; brz_is_row(field); field++) {
        if (brz_field_applies(field, kinds) && !field->key)
            count = list_keys(field->table, kinds, keys, count);
        else if (brz_field_applies(field, kinds) && count < BRZ_MOST_KEYS)
            keys[count++] = field->key;
    }
    return count;
}

int brz_table_keys(const brz_table *table, unsigned kinds, const char **keys)
{
    return list_keys(table, kinds, keys, 0);
}

unsigned brz_table_kind(const brz_table *table, const cJSON *json)
{
    const brz_field *type = table->fields;
    const char *name = table->typed ? cJSON_GetStringValue(brz_json_get(json, type->key)) : NULL;
    for (int i = 0; name && type->choices[i]; i++)
        if (strcmp(type->choices[i], name) == 0)
            return BRZ_KIND(i);
    return 0;
}

static bool reject_key(brz_reader *reader, const brz_table *table, unsigned kinds,
                       const brz_path *path)
{
    if (brz_table_field(table, kinds, "material") &&
        brz_table_field(&brz_material_table, BRZ_KIND(BRZ_MATERIAL_TEXTURE), path->key))
        return brz_reject(reader, path,
                          "this key belongs to a material; put it in one under \"materials\", and "
                          "name that in \"material\"");
    if (kinds && brz_table_field(table, 0, path->key)) {
        const char *const *types = table->fields[0].choices, *owners = "";
        for (int type = 0; types[type]; type++)
            if (brz_table_field(table, BRZ_KIND(type), path->key))
                owners = brz_arena_printf(reader->arena, "%s%s\"%s\"", owners, *owners ? ", " : "",
                                          types[type]);
        return brz_reject(reader, path, "the %s \"%s\" does not have this key; it is only for %s",
                          table->fields[0].key, types[__builtin_ctz(kinds)], owners);
    }
    const char *keys[BRZ_MOST_KEYS];
    int count = brz_table_keys(table, kinds, keys);
    return brz_reject(reader, path, "unknown key; %s",
                      brz_suggest(reader->arena, path->key, keys, count));
}

static bool check_keys(brz_reader *reader, const brz_table *table, unsigned kinds,
                       const cJSON *json, const brz_path *path)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, json) {
        if (brz_is_comment(member))
            continue;
        if (!brz_table_field(table, kinds, member->string))
            return reject_key(reader, table, kinds, BRZ_STEP(path, member->string));
        if (!brz_check_unique(reader, json, member, path))
            return false;
    }
    return true;
}

static const char *fallback(const brz_reader *reader, const brz_table *table,
                            const brz_field *field)
{
    for (const brz_default *row = reader->defaults; row && row->table; row++)
        if (strcmp(row->key, field->key) == 0 && strcmp(row->table, table->name) == 0)
            return row->fallback;
    return field->fallback;
}

static bool read_row(brz_reader *reader, const brz_table *table, const brz_field *field,
                     const cJSON *object, const brz_path *path, char *item)
{
    const cJSON *json = brz_json_get(object, field->key);
    const brz_path *step = BRZ_STEP(path, field->key);
    void *member = item + field->offset;
    if (field->given)
        *(bool *)(item + field->given - 1) = json != NULL;
    if (json && field->rival && brz_json_get(object, field->rival))
        return brz_reject(reader, path, "give \"%s\" or \"%s\", not both", field->rival,
                          field->key);
    if (json || field->type == BRZ_GROUP)
        return brz_read_field(reader, field, json, step, member);
    if (field->required)
        return brz_reject(reader, path, "needs \"%s\"", field->key);
    if (field->type == BRZ_REFERENCE)
        ((brz_reference *)member)->index = -1;
    if (field->type == BRZ_LIST || field->type == BRZ_MAP)
        *(void **)member = item; /* no items, but not NULL, to which even 0 may not be added */
    const char *text = fallback(reader, table, field);
    if (!text)
        return true;
    cJSON *parsed = cJSON_Parse(text);
    bool read = brz_read_field(reader, field, parsed, step, member);
    cJSON_Delete(parsed);
    return read;
}

static bool read_rows(brz_reader *reader, const brz_table *table, const brz_field *field,
                      unsigned kinds, const cJSON *json, const brz_path *path, char *item)
{
    for (; brz_is_row(field); field++) {
        if (!brz_field_applies(field, kinds))
            continue;
        if (field->key ? !read_row(reader, table, field, json, path, item)
                       : !read_rows(reader, field->table, field->table->fields, kinds, json, path,
                                    item + field->offset))
            return false;
    }
    return !table->finish || table->finish(reader, json, path, item);
}

static const char *example_of(brz_arena *arena, const brz_table *table)
{
    const char *keys[BRZ_MOST_KEYS];
    int count = brz_table_keys(table, 0, keys);
    return count > 1
               ? brz_arena_printf(arena, "an object, {\"%s\": ..., \"%s\": ...}", keys[0], keys[1])
               : "an object, {...}";
}

bool brz_read_table(brz_reader *reader, const brz_table *table, const cJSON *json,
                    const brz_path *path, void *item)
{
    if (json && !cJSON_IsObject(json))
        return brz_reject_type(reader, path, example_of(reader->arena, table), json);
    const brz_field *first = table->fields;
    unsigned kinds = 0;
    if (table->typed) {
        /* A misspelt "type" is better reported as that than as missing. */
        if (!brz_json_get(json, first->key) && !check_keys(reader, table, 0, json, path))
            return false;
        if (!read_row(reader, table, first, json, path, item))
            return false;
        kinds = BRZ_KIND(*(int *)((char *)item + first++->offset));
    }
    return check_keys(reader, table, kinds, json, path) &&
           read_rows(reader, table, first, kinds, json, path, item);
}

static bool read_numbers(brz_reader *reader, const brz_field *field, const cJSON *json,
                         const brz_path *path, void *member)
{
    if (field->forms)
        return brz_read_value(reader, field, json, path, member);
    brz_value value;
    if (!brz_read_value(reader, field, json, path, &value))
        return false;
    if (field->type == BRZ_BOOL)
        *(bool *)member = value.constant[0] != 0;
    else if (field->type == BRZ_INT || field->type == BRZ_INT_PAIR)
        for (int c = 0; c < value.width; c++)
            ((int *)member)[c] = (int)value.constant[c];
    else if (field->type == BRZ_DOUBLE || field->type == BRZ_POINT)
        memcpy(member, value.constant, value.width * sizeof(double));
    else
        brz_floats_at(&value, NULL, member, value.width);
    return true;
}

static bool read_choice(brz_reader *reader, const brz_field *field, const char *text,
                        const brz_path *path, int *member)
{
    int count = 0;
    for (; field->choices[count]; count++) {
        if (strcmp(field->choices[count], text) == 0) {
            *member = count;
            return true;
        }
    }
    return brz_reject(reader, path, "unknown value \"%s\"; %s", text,
                      brz_suggest(reader->arena, text, field->choices, count));
}

static bool read_text(brz_reader *reader, const brz_field *field, const cJSON *json,
                      const brz_path *path, void *member)
{
    if (!cJSON_IsString(json))
        return brz_reject_type(reader, path, "text in quotes", json);
    if (field->type == BRZ_CHOICE)
        return read_choice(reader, field, json->valuestring, path, member);
    const char *text = brz_arena_printf(reader->arena, "%s", json->valuestring);
    if (field->type == BRZ_ASSET) {
        *(brz_asset *)member = (brz_asset){
            text,           reader->file, brz_where(reader, path), field->refers_to, NULL,
            reader->assets, json};
        reader->assets = member;
    } else if (field->type == BRZ_REFERENCE) {
        *(brz_reference *)member = (brz_reference){text, brz_where(reader, path), field->refers_to,
                                                   -1, reader->references};
        reader->references = member;
    } else {
        *(const char **)member = text;
    }
    return true;
}

static bool read_module(brz_reader *reader, const brz_table *table, const cJSON *json,
                        const brz_path *path, void **member)
{
    if (cJSON_IsFalse(json))
        return true;
    *member = brz_arena_alloc(reader->arena, 1, table->size);
    return brz_read_table(reader, table, cJSON_IsTrue(json) ? NULL : json, path, *member);
}

/* In a map, an object called "comment" is an entry like any other. */
static bool is_entry(const cJSON *member)
{
    return cJSON_IsObject(member) || !brz_is_comment(member);
}

/* As brz_check_unique for each entry, which would take too long. */
static bool check_names(brz_reader *reader, const cJSON *json, const brz_path *path)
{
    brz_index names = {0};
    const cJSON *entry = json->child;
    for (int count = 0; entry; entry = entry->next)
        if (is_entry(entry) && brz_index_add_text(&names, entry->string) != count++)
            break;
    brz_index_free(&names);
    return !entry || brz_check_unique(reader, json, entry, path);
}

static bool read_items(brz_reader *reader, const brz_field *field, const cJSON *json,
                       const brz_path *path, void *member)
{
    bool named = field->type == BRZ_MAP;
    if (named ? !cJSON_IsObject(json) : !cJSON_IsArray(json))
        return brz_reject_type(reader, path, named ? "an object, {...}" : "a list, [...]", json);
    int length = cJSON_GetArraySize(json);
    if (!brz_check_count(reader, field, path, length) ||
        (named && !check_names(reader, json, path)) ||
        !brz_check_memory(reader, path, length * field->table->size))
        return false;
    BRZ_ITEMS(char) list = {brz_arena_alloc(reader->arena, length, field->table->size), 0};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json) {
        char *item = list.items + list.count * field->table->size;
        if (named && !is_entry(entry))
            continue;
        if (named)
            *(const char **)item = brz_arena_printf(reader->arena, "%s", entry->string);
        brz_path step = {path, named ? entry->string : NULL, list.count++};
        if (!brz_read_table(reader, field->table, entry, &step, item))
            return false;
    }
    memcpy(member, &list, sizeof list);
    return true;
}

bool brz_read_field(brz_reader *reader, const brz_field *field, const cJSON *json,
                    const brz_path *path, void *member)
{
    if (!brz_check_memory(reader, path, 0))
        return false;
    switch (field->type) {
    case BRZ_TEXT:
    case BRZ_CHOICE:
    case BRZ_ASSET:
    case BRZ_REFERENCE:
        return read_text(reader, field, json, path, member);
    case BRZ_GROUP:
        return brz_read_table(reader, field->table, json, path, member);
    case BRZ_MODULE:
        return read_module(reader, field->table, json, path, member);
    case BRZ_LIST:
    case BRZ_MAP:
        return read_items(reader, field, json, path, member);
    case BRZ_CUSTOM:
        return field->read(reader, field, json, path, member);
    default:
        return read_numbers(reader, field, json, path, member);
    }
}

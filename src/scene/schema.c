/* Writes the tables as a JSON Schema (draft 7), for editors. The reader has the last word: it also
   checks names, files, and one key against another. */
#include "scene/catalog.h"
#include "scene/scene.h"
#include "scene/value_forms.h"

#include <brazier/scene.h>
#include <string.h>

typedef struct writer {
    brz_catalog catalog;
    cJSON *definitions;
} writer;

/* Pieces of the schema are written as text, with ' for ". */
#define TEXT(...) brz_arena_printf(&out->catalog.arena, __VA_ARGS__)
#define REFERENCE "{'$ref': '#/definitions/%s'}"
#define COMMENT "'comment': {}"

static cJSON *parse(writer *out, const char *text)
{
    char *json = TEXT("%s", text);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    return cJSON_Parse(json);
}

static const char *define_forms(writer *out, brz_field_type type, unsigned forms);

static const char *list_of(writer *out, const char *item, int least, int most)
{
    return TEXT("{'type': 'array', 'items': %s, 'minItems': %d%s}", item, least,
                most ? TEXT(", 'maxItems': %d", most) : "");
}

static const char *value_of(writer *out, const brz_field *field)
{
    const char *range = field->min == field->max ? ""
                        : field->max == BRZ_HUGE
                            ? TEXT(", 'minimum': %.12g", field->min)
                            : TEXT(", 'minimum': %.12g, 'maximum': %.12g", field->min, field->max);
    bool whole = field->type == BRZ_INT || field->type == BRZ_INT_PAIR;
    const char *number = TEXT("{'type': '%s'%s}", whole ? "integer" : "number", range);
    const char *part = number, *constant = number;
    if (field->forms && field->type >= BRZ_VEC2)
        part = TEXT("{'anyOf': [%s, %s]}", number, define_forms(out, BRZ_NUMBER, field->forms));
    switch (field->type) {
    case BRZ_BOOL:
        constant = "{'type': 'boolean'}";
        break;
    case BRZ_STRENGTH:
        constant = TEXT("%s, {'type': 'boolean'}", number);
        break;
    case BRZ_VEC2:
    case BRZ_INT_PAIR:
        constant = list_of(out, part, 2, 2);
        break;
    case BRZ_VEC3:
    case BRZ_POINT:
        constant = list_of(out, part, 3, 3);
        break;
    case BRZ_VEC4:
        constant = list_of(out, part, 4, 4);
        break;
    case BRZ_SCALE:
        constant = TEXT("%s, %s", number, list_of(out, part, 2, 3));
        break;
    case BRZ_ROTATION:
        constant = TEXT("%s, %s", number, list_of(out, part, 3, 4));
        break;
    case BRZ_RGB:
    case BRZ_RGBA:
        constant =
            TEXT("%s, {'type': 'string', 'pattern': '^#[0-9a-fA-F]{6}(%s)?$'}",
                 list_of(out, part, 3, 4), field->type == BRZ_RGB ? "[fF]{2}" : "[0-9a-fA-F]{2}");
        break;
    default:
        break;
    }
    return TEXT("{'anyOf': [%s%s%s]}", constant, field->forms ? ", " : "",
                field->forms ? define_forms(out, field->type, field->forms) : "");
}

static const char *form_of(writer *out, const brz_form_row *row, const char *value,
                           const char *constant)
{
    const char *body = list_of(out, value, 1, 0), *options = "";
    if (row->form & BRZ_SEGMENTED)
        body = list_of(out, list_of(out, TEXT("[{'type': 'number'}, %s]", constant), 2, 3), 1, 0);
    else if (row->form & (BRZ_RANDOM | BRZ_WOBBLE))
        body = list_of(out, value, 2, 2);
    else if (row->form == BRZ_EXPRESSION)
        body = "{'type': 'string'}";
    for (const char *const *option = row->options; *option; option++)
        options = TEXT("%s'%s': {}, ", options, *option);
    return TEXT("{'type': 'object', 'required': ['%s'], 'additionalProperties': false, "
                "'properties': {'%s': %s, %s" COMMENT "}}",
                row->name, row->name, body, options);
}

/* The ways in which a value of this type may vary, as a reference. */
static const char *define_forms(writer *out, brz_field_type type, unsigned forms)
{
    const char *name = TEXT("forms_%d_%u", type, forms);
    if (!brz_json_get(out->definitions, name)) {
        cJSON *definition = cJSON_AddObjectToObject(out->definitions, name);
        cJSON *choices = cJSON_AddArrayToObject(definition, "anyOf");
        const char *value = value_of(out, &(brz_field){.type = type, .forms = forms});
        const char *constant = value_of(out, &(brz_field){.type = type});
        for (const brz_form_row *row = brz_forms; row->name; row++)
            if (row->needs & forms)
                cJSON_AddItemToArray(choices, parse(out, form_of(out, row, value, constant)));
    }
    return TEXT(REFERENCE, name);
}

static cJSON *choices_of(const brz_field *field)
{
    cJSON *schema = cJSON_CreateObject(), *choices = cJSON_AddArrayToObject(schema, "enum");
    for (const char *const *choice = field->choices; *choice; choice++)
        cJSON_AddItemToArray(choices, cJSON_CreateString(*choice));
    return schema;
}

static cJSON *type_of(writer *out, const brz_field *field)
{
    const char *table =
        field->table ? TEXT(REFERENCE, brz_catalog_name(&out->catalog, field->table)) : "";
    switch (field->type) {
    case BRZ_TEXT:
    case BRZ_ASSET:
    case BRZ_REFERENCE:
        return parse(out, "{'type': 'string'}");
    case BRZ_CHOICE:
        return choices_of(field);
    case BRZ_GROUP:
        return parse(out, TEXT("{'allOf': [%s]}", table));
    case BRZ_MODULE:
        return parse(out, TEXT("{'anyOf': [%s, {'type': 'boolean'}]}", table));
    case BRZ_LIST:
        return parse(out, list_of(out, table, 0, (int)field->max));
    case BRZ_MAP:
        return parse(out, TEXT("{'type': 'object', 'properties': {" COMMENT "}, "
                               "'additionalProperties': %s}",
                               table));
    case BRZ_CUSTOM:
        return cJSON_Parse(field->schema);
    default:
        return parse(out, value_of(out, field));
    }
}

static cJSON *property_of(writer *out, const brz_field *field)
{
    cJSON *property = type_of(out, field), *choices = brz_json_get(property, "anyOf");
    if (cJSON_GetArraySize(choices) == 1) {
        cJSON *only = cJSON_DetachItemFromArray(choices, 0);
        cJSON_Delete(property);
        property = only;
    }
    cJSON_AddStringToObject(property, "description", field->doc);
    if (field->fallback)
        cJSON_AddItemToObject(property, "default", cJSON_Parse(field->fallback));
    return property;
}

static cJSON *list_in(cJSON *schema, const char *key)
{
    cJSON *list = brz_json_get(schema, key);
    return list ? list : cJSON_AddArrayToObject(schema, key);
}

static void add_rows(writer *out, const brz_table *table, unsigned kinds, cJSON *schema)
{
    for (const brz_field *field = table->fields; brz_is_row(field); field++) {
        if (!brz_field_applies(field, kinds))
            continue;
        if (!field->key) {
            add_rows(out, field->table, kinds, schema);
            continue;
        }
        cJSON_AddItemToObject(brz_json_get(schema, "properties"), field->key,
                              property_of(out, field));
        if (field->required)
            cJSON_AddItemToArray(list_in(schema, "required"), cJSON_CreateString(field->key));
        if (field->rival)
            cJSON_AddItemToArray(
                list_in(schema, "allOf"),
                parse(out, TEXT("{'not': {'required': ['%s', '%s']}}", field->key, field->rival)));
    }
}

static cJSON *keys_of(writer *out, const brz_table *table, unsigned kinds)
{
    cJSON *schema = parse(out, "{'type': 'object', 'additionalProperties': false, "
                               "'properties': {" COMMENT "}}");
    add_rows(out, table, kinds, schema);
    return schema;
}

/* One set of keys for each "type". */
static cJSON *types_of(writer *out, const brz_table *table)
{
    const brz_field *type = table->fields;
    const char *required = TEXT(", 'required': ['%s']", type->key);
    cJSON *schema = parse(out, TEXT("{'type': 'object'%s}", type->required ? required : ""));
    cJSON_AddItemToObject(cJSON_AddObjectToObject(schema, "properties"), type->key,
                          property_of(out, type));
    for (int kind = 0; type->choices[kind]; kind++) {
        const char *name = TEXT("\"%s\"", type->choices[kind]);
        bool usual = type->fallback && strcmp(type->fallback, name) == 0;
        cJSON *rule = parse(out, TEXT("{'if': {'properties': {'%s': {'const': %s}}%s}}", type->key,
                                      name, usual ? "" : required));
        cJSON_AddItemToObject(rule, "then", keys_of(out, table, BRZ_KIND(kind)));
        cJSON_AddItemToArray(list_in(schema, "allOf"), rule);
    }
    return schema;
}

char *brz_scene_schema(void)
{
    writer *out = &(writer){brz_catalog_make(), NULL};
    cJSON *schema = parse(out, TEXT("{'$schema': 'http://json-schema.org/draft-07/schema#', "
                                    "'title': 'brazier scene', 'allOf': [" REFERENCE "]}",
                                    brz_scene_table.name));
    out->definitions = cJSON_AddObjectToObject(schema, "definitions");
    for (size_t i = 0; i < out->catalog.entries.count; i++) {
        const brz_table *table = out->catalog.entries.items[i].table;
        cJSON *definition = table->typed ? types_of(out, table) : keys_of(out, table, 0);
        cJSON_AddStringToObject(definition, "description", table->doc);
        cJSON_AddItemToObject(out->definitions, out->catalog.entries.items[i].name, definition);
    }
    char *text = cJSON_Print(schema);
    cJSON_Delete(schema);
    brz_catalog_free(&out->catalog);
    if (!text)
        brz_out_of_memory();
    return text;
}

/* Writes the tables as the reference page, in Markdown. */
#include "scene/catalog.h"
#include "scene/value_forms.h"

#include <brazier/scene.h>
#include <stdio.h>
#include <string.h>

typedef struct page {
    FILE *file;
    brz_catalog catalog;
    const brz_field *type; /* the row that chooses the "type" of the section's table */
} page;

static const char introduction[] =
    "# Scene reference\n\n"
    "Every key of a scene file. `make reference` writes this page from the tables that the reader "
    "uses.\n[Scene files](scenes.md) explains values, time and names.\n\n"
    "A *module* is off unless its key is there: `true` or `{}` switches it on with its defaults. "
    "*Varies by* lists the\n[forms](scenes.md#values) that a key takes besides a constant.\n\n";

static const char *const type_names[] = {
    [BRZ_BOOL] = "true or false",
    [BRZ_INT] = "whole number",
    [BRZ_NUMBER] = "number",
    [BRZ_STRENGTH] = "number or true",
    [BRZ_VEC2] = "[x, y]",
    [BRZ_VEC3] = "[x, y, z]",
    [BRZ_VEC4] = "[x, y, z, w]",
    [BRZ_SCALE] = "number or [x, y, z]",
    [BRZ_RGB] = "colour",
    [BRZ_RGBA] = "colour with alpha",
    [BRZ_ROTATION] = "rotation",
    [BRZ_DOUBLE] = "number",
    [BRZ_POINT] = "[x, y, z]",
    [BRZ_INT_PAIR] = "two whole numbers",
    [BRZ_TEXT] = "text",
    [BRZ_CHOICE] = "",
    [BRZ_ASSET] = "file",
    [BRZ_REFERENCE] = "name",
    [BRZ_GROUP] = "",
    [BRZ_MODULE] = "module",
    [BRZ_LIST] = "list of",
    [BRZ_MAP] = "by name,",
};

static void write_choices(page *out, const char *const *choices, unsigned chosen)
{
    for (int i = 0, written = 0; choices[i]; i++)
        if (chosen >> i % 32 & 1)
            fprintf(out->file, "%s`%s`", written++ ? ", " : "", choices[i]);
}

static void write_type(page *out, const brz_field *field)
{
    fputs(field->type == BRZ_CUSTOM ? field->called : type_names[field->type], out->file);
    if (field->type == BRZ_CHOICE)
        write_choices(out, field->choices, ~0u);
    if (field->table) {
        const char *name = brz_catalog_name(&out->catalog, field->table);
        fprintf(out->file, "%s[%s](#%s)", *type_names[field->type] ? " " : "", name, name);
    }
    if (field->min == field->max)
        return;
    if (field->table || field->type == BRZ_CUSTOM)
        fprintf(out->file, ", at most %.12g", field->max);
    else if (field->max == BRZ_HUGE)
        fprintf(out->file, ", from %.12g", field->min);
    else
        fprintf(out->file, ", %.12g to %.12g", field->min, field->max);
}

/* Only the first form for each thing that a value can vary with: the others follow from those. */
static void write_forms(page *out, unsigned forms)
{
    int written = 0;
    for (const brz_form_row *row = brz_forms; row->name; row++)
        if (row->needs == row->form && row->needs & forms)
            fprintf(out->file, "%s%s", written++ ? ", " : "", row->name);
}

static void write_row(page *out, const brz_field *field, unsigned kinds)
{
    fprintf(out->file, "| `%s` | ", field->key);
    write_type(out, field);
    if (field->fallback)
        fprintf(out->file, " | `%s` | ", field->fallback);
    else
        fprintf(out->file, " | %s | ", field->required ? "required" : "");
    write_forms(out, field->forms);
    fputs(" | ", out->file);
    for (const char *c = field->doc; c && *c; c++)
        fprintf(out->file, "%s%c", *c == '|' ? "\\" : "", *c);
    if (field->kinds && (field->kinds & kinds) != kinds) {
        fputs(" Only for ", out->file);
        write_choices(out, out->type->choices, field->kinds & kinds);
        fputs(".", out->file);
    }
    fputs(" |\n", out->file);
}

/* An embedded table that only some types have gets a heading of its own. */
static bool stands_apart(const brz_field *field, unsigned kinds)
{
    return !field->key && field->kinds && (field->kinds & kinds) != kinds;
}

static void write_rows(page *out, const brz_table *table, unsigned kinds)
{
    for (const brz_field *field = table->fields; brz_is_row(field); field++) {
        if (!brz_field_applies(field, kinds) || stands_apart(field, kinds))
            continue;
        if (field->key)
            write_row(out, field, kinds);
        else
            write_rows(out, field->table, kinds);
    }
}

static void write_table(page *out, const brz_table *table, unsigned kinds);

static void write_types(page *out, const brz_table *table, unsigned kinds)
{
    for (const brz_field *field = table->fields; brz_is_row(field); field++) {
        if (field->key || !brz_field_applies(field, kinds))
            continue;
        if (!stands_apart(field, kinds)) {
            write_types(out, field->table, kinds);
            continue;
        }
        fprintf(out->file, "### With the %s ", out->type->key);
        write_choices(out, out->type->choices, field->kinds & kinds);
        fprintf(out->file, "\n\n%s%s", field->table->doc ? field->table->doc : "",
                field->table->doc ? "\n\n" : "");
        write_table(out, field->table, field->kinds & kinds);
    }
}

static void write_table(page *out, const brz_table *table, unsigned kinds)
{
    fputs("| Key | Value | Default | Varies by | Meaning |\n|---|---|---|---|---|\n", out->file);
    write_rows(out, table, kinds);
    fputs("\n", out->file);
    write_types(out, table, kinds);
}

static void write_section(page *out, const brz_catalog_entry *entry)
{
    const brz_table *table = entry->table;
    fprintf(out->file, "## %s\n\n%s", entry->name, table->doc ? table->doc : "");
    if (*entry->place && strcmp(entry->place, entry->name) != 0)
        fprintf(out->file, " As in `%s`.", entry->place);
    fputs("\n\n", out->file);
    unsigned kinds = 0;
    out->type = table->fields;
    for (int kind = 0; table->typed && out->type->choices[kind]; kind++)
        kinds |= BRZ_KIND(kind);
    write_table(out, table, kinds);
}

char *brz_scene_reference(void)
{
    char *text;
    size_t size;
    page out = {open_memstream(&text, &size), brz_catalog_make(), NULL};
    if (!out.file)
        brz_out_of_memory();
    fputs(introduction, out.file);
    for (size_t i = 0; i < out.catalog.entries.count; i++)
        write_section(&out, &out.catalog.entries.items[i]);
    brz_catalog_free(&out.catalog);
    if (fclose(out.file) != 0)
        brz_out_of_memory();
    text[size - 2] = '\0'; /* like the schema, it ends with no line break */
    return text;
}

#include "import/tidy.h"

#include "import/compose.h"
#include "scene/reader.h"
#include "scene/value_forms.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

#define UNNOTICED 1e-3 /* a change this small only undoes an editor's rounding */

typedef struct tidier {
    brz_tidy_listener *changed;
    void *context;
    const char *owner;
} tidier;

static const brz_form_row *form_of(const cJSON *value)
{
    for (const brz_form_row *row = brz_forms; row->name; row++)
        if (brz_json_get(value, row->name))
            return row;
    return NULL;
}

void brz_visit_levels(cJSON *value, void (*visit)(cJSON *level, void *context), void *context)
{
    if (cJSON_IsNumber(value))
        visit(value, context);
    const brz_form_row *form = form_of(value);
    cJSON *list = form ? brz_json_get(value, form->name) : value;
    for (cJSON *part = cJSON_IsArray(list) ? list->child : NULL; part; part = part->next) {
        bool point = form && (form->form & BRZ_SEGMENTED);
        brz_visit_levels(point ? cJSON_GetArrayItem(part, 1) : part, visit, context);
        if (point)
            brz_visit_levels(brz_json_get(cJSON_GetArrayItem(part, 2), "bezier"), visit, context);
    }
}

BRZ_PRINTF(2) static void tell(const tidier *tidy, const char *format, ...)
{
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    tidy->changed(tidy->context, tidy->owner, message);
}

static void hold_number(const tidier *tidy, const brz_field *field, cJSON *number, bool ranged)
{
    ranged &= field->min != field->max;
    double given = field->type == BRZ_INT ? round(number->valuedouble) : number->valuedouble;
    double held = BRZ_CLAMP(given, ranged ? field->min : -BRZ_HUGE, ranged ? field->max : BRZ_HUGE);
    if (fabs(held - given) > UNNOTICED)
        tell(tidy, "\"%s\" is out of range, and is held at %.7g", field->key, held);
    cJSON_SetNumberValue(number, held);
}

static void hold_share(const tidier *tidy, const brz_field *field, cJSON *share)
{
    double held = BRZ_CLAMP(share->valuedouble, 0, 1);
    if (fabs(held - share->valuedouble) > UNNOTICED)
        tell(tidy, "a point of the curve of \"%s\" is moved from %g to %g, where curves end",
             field->key, share->valuedouble, held);
    cJSON_SetNumberValue(share, held);
}

/* Terms, factors and handles are not `ranged`: only their result is. */
static void fit_value(const tidier *tidy, const brz_field *field, cJSON *parent, cJSON *value,
                      bool ranged)
{
    if (cJSON_IsNumber(value))
        hold_number(tidy, field, value, ranged);
    const brz_form_row *form = form_of(value);
    cJSON *list = form ? brz_json_get(value, form->name) : value;
    bool points = form && (form->form & BRZ_SEGMENTED);
    if (form && !(form->needs & field->forms) && list->child) {
        tell(tidy, "\"%s\" cannot vary in this way, and keeps its first value", field->key);
        cJSON *first = cJSON_Duplicate(points ? list->child->child->next : list->child, true);
        if (value->string)
            brz_put(parent, field->key, first);
        else
            cJSON_ReplaceItemViaPointer(parent, value, first);
        fit_value(tidy, field, parent, first, ranged);
        return;
    }
    ranged &= !form || !(form->form & (BRZ_ADD | BRZ_MULTIPLY));
    for (cJSON *part = cJSON_IsArray(list) ? list->child : NULL, *next; part; part = next) {
        next = part->next;
        cJSON *handles = points ? brz_json_get(cJSON_GetArrayItem(part, 2), "bezier") : NULL;
        if (points && (form->form & BRZ_OVER_A_SHARE))
            hold_share(tidy, field, part->child);
        if (handles)
            fit_value(tidy, field, NULL, handles, false);
        fit_value(tidy, field, points ? part : list, points ? part->child->next : part, ranged);
    }
}

static bool is_default(const brz_field *field, const cJSON *value)
{
    /* An emitter's rate is 0 beside bursts, unless it is given. */
    if (!field->fallback || field->given || strcmp(field->key, "rate") == 0)
        return field->type == BRZ_GROUP && !value->child;
    if (field->type == BRZ_MODULE)
        return strcmp(field->fallback, "true") == 0 && cJSON_IsObject(value) && !value->child;
    cJSON *fallback = cJSON_Parse(field->fallback);
    bool same = cJSON_Compare(fallback, value, true);
    if (field->type == BRZ_SCALE && cJSON_IsArray(value) && cJSON_IsNumber(fallback)) {
        same = true;
        for (const cJSON *part = value->child; part; part = part->next)
            same &= cJSON_Compare(fallback, part, true);
    }
    cJSON_Delete(fallback);
    return same;
}

static unsigned kinds_of(const brz_table *table, const cJSON *json)
{
    const char *type = cJSON_GetStringValue(brz_json_get(json, table->fields->key));
    for (int i = 0; table->typed && type && table->fields->choices[i]; i++)
        if (strcmp(type, table->fields->choices[i]) == 0)
            return BRZ_KIND(i);
    return 0;
}

static void tidy_table(tidier tidy, const brz_table *table, cJSON *json);

static void tidy_items(tidier tidy, const brz_field *field, cJSON *items)
{
    int count = cJSON_GetArraySize(items), most = field->max ? (int)field->max : count;
    if (count > most)
        tell(&tidy, "\"%s\" has too many entries, and keeps the first %d", field->key, most);
    for (; count > most; count--)
        cJSON_Delete(cJSON_DetachItemViaPointer(items, items->child->prev));
    for (cJSON *item = items->child; item; item = item->next) {
        tidy.owner = item->string ? item->string : tidy.owner;
        tidy_table(tidy, field->table, item);
    }
}

static void tidy_table(tidier tidy, const brz_table *table, cJSON *json)
{
    const char *name = cJSON_GetStringValue(brz_json_get(json, "name"));
    tidy.owner = name ? name : tidy.owner;
    unsigned kinds = table->typed ? kinds_of(table, json) : 0;
    for (cJSON *member = cJSON_IsObject(json) ? json->child : NULL, *next; member; member = next) {
        next = member->next;
        const brz_field *field = brz_table_field(table, kinds, member->string);
        if (!field)
            continue;
        if (field->type <= BRZ_POINT)
            fit_value(&tidy, field, json, member, true);
        else if (field->type == BRZ_LIST || field->type == BRZ_MAP)
            tidy_items(tidy, field, member);
        else if (field->table)
            tidy_table(tidy, field->table, member);
        if (is_default(field, brz_json_get(json, field->key)))
            cJSON_DeleteItemFromObjectCaseSensitive(json, field->key);
    }
}

void brz_tidy(cJSON *json, const brz_table *table, brz_tidy_listener *changed, void *context)
{
    tidy_table((tidier){changed, context, ""}, table, json);
}

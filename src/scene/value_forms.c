#include "scene/value_forms.h"

#include "base/random.h"

const brz_form_row brz_forms[] = {
    {"random", BRZ_RANDOM, BRZ_RANDOM, {"draw"}},
    {"pick", BRZ_PICK, BRZ_RANDOM, {"draw"}},
    {"curve", BRZ_CURVE, BRZ_CURVE, {"ease", "repeat"}},
    {"cycle", BRZ_CYCLE, BRZ_CYCLE, {"ease", "repeat"}},
    {"keys", BRZ_KEYS, BRZ_KEYS, {"ease", "repeat"}},
    {"by_speed", BRZ_SPEED_CURVE, BRZ_SPEED_CURVE, {"ease", "repeat"}},
    {"along", BRZ_ALONG, BRZ_ALONG, {"ease", "repeat"}},
    {"wobble", BRZ_WOBBLE, BRZ_KEYS, {"frequency", "over"}},
    {"expression", BRZ_EXPRESSION, ~0u},
    {"multiply", BRZ_MULTIPLY, ~0u},
    {"add", BRZ_ADD, ~0u},
    {0},
};

const brz_form_row *brz_form_in(const cJSON *json)
{
    for (const brz_form_row *row = brz_forms; row->name; row++)
        if (brz_json_get(json, row->name))
            return row;
    return NULL;
}

static const char *suggest_form(brz_arena *arena, unsigned forms, const char *wrong)
{
    const char *allowed[BRZ_COUNT(brz_forms)];
    int count = 0;
    for (const brz_form_row *row = brz_forms; row->name; row++)
        if (row->needs & forms)
            allowed[count++] = row->name;
    return brz_suggest(arena, wrong, allowed, count);
}

/* `row` is the form that `json` names, or NULL. */
static bool check_form(brz_reader *reader, unsigned forms, const char *constant,
                       const brz_form_row *row, const cJSON *json, const brz_path *path)
{
    if (!row) {
        const cJSON *first = json->child;
        while (first && brz_is_comment(first))
            first = first->next;
        const char *wrong = brz_json_get(json, "min") ? "random" : first ? first->string : "";
        return brz_reject(reader, first ? BRZ_STEP(path, first->string) : path,
                          "%sgive %s, or a form: %s", first ? "unknown key; " : "", constant,
                          suggest_form(reader->arena, forms, wrong));
    }
    for (const brz_form_row *other = row + 1; other->name; other++)
        if (brz_json_get(json, other->name))
            return brz_reject(reader, path, "give one form; combine several with \"multiply\"");
    return (row->needs & forms) ||
           brz_reject(reader, BRZ_STEP(path, row->name), "this form means nothing here; %s",
                      suggest_form(reader->arena, forms, ""));
}

static bool read_option(brz_reader *reader, unsigned forms, const cJSON *json, const brz_path *path,
                        brz_value *value)
{
    const brz_field repeat = {.type = BRZ_CHOICE, BRZ_CHOICES("hold", "loop", "ping_pong")};
    const brz_field over = {.type = BRZ_CHOICE, BRZ_CHOICES("age", "life", "time")};
    const brz_field frequency = {.type = BRZ_NUMBER, BRZ_RANGE(0, 1e6)};
    const char *draw = "";
    int choice = 0;
    bool read = true;
    if (strcmp(json->string, "repeat") == 0) {
        read = brz_read_field(reader, &repeat, json, path, &choice);
        value->repeat = (uint8_t)choice;
    } else if (strcmp(json->string, "over") == 0) {
        read = brz_read_field(reader, &over, json, path, &choice) &&
               (choice == BRZ_OVER_TIME || (forms & BRZ_CURVE) ||
                brz_reject(reader, path, "this key has no age or life; only \"time\" will do"));
        value->clock = (uint8_t)choice;
    } else if (strcmp(json->string, "frequency") == 0) {
        read = brz_read_field(reader, &frequency, json, path, &value->frequency);
    } else if (strcmp(json->string, "draw") == 0) {
        read = brz_read_field(reader, &(brz_field){.type = BRZ_TEXT}, json, path, &draw);
        value->channel = brz_hash_text(0, draw);
    }
    return read;
}

static bool read_options(brz_reader *reader, unsigned forms, const brz_form_row *row,
                         const cJSON *json, const brz_path *path, brz_value *value)
{
    const cJSON *member;
    cJSON_ArrayForEach (member, json) {
        const brz_path *step = BRZ_STEP(path, member->string);
        int count = 0;
        bool known = strcmp(member->string, row->name) == 0;
        for (; row->options[count]; count++)
            known |= strcmp(member->string, row->options[count]) == 0;
        if (brz_is_comment(member))
            continue;
        if (!known)
            return brz_reject(reader, step, "unknown option of \"%s\"; %s", row->name,
                              brz_suggest(reader->arena, member->string, row->options, count));
        if (!brz_check_unique(reader, json, member, path) ||
            !read_option(reader, forms, member, step, value))
            return false;
    }
    return true;
}

/* The same for a setting wherever its object stands in the file. */
static uint32_t channel_of(const brz_path *path)
{
    if (!path)
        return 0;
    if (path->key)
        return brz_hash_text(channel_of(path->parent), path->key);
    const char *list = path->parent->key;
    bool is_object = list && (strcmp(list, "objects") == 0 || strcmp(list, "children") == 0);
    return is_object ? 0 : brz_hash(channel_of(path->parent), path->index + 1);
}

const cJSON *brz_read_form(brz_reader *reader, unsigned forms, const char *constant,
                           const cJSON *json, const brz_path *path, brz_value *value)
{
    const brz_form_row *row = brz_form_in(json);
    if (!check_form(reader, forms, constant, row, json, path))
        return NULL;
    value->form = row->form;
    value->channel = channel_of(path);
    value->frequency = 1;
    value->clock = forms & BRZ_CURVE ? BRZ_OVER_AGE : BRZ_OVER_TIME;
    if (!read_options(reader, forms, row, json, path, value))
        return NULL;
    if (row->form == BRZ_WOBBLE)
        value->uses = (forms & BRZ_RANDOM) | (value->clock == BRZ_OVER_TIME ? BRZ_KEYS : BRZ_CURVE);
    else if (row->needs != ~0u)
        value->uses = (uint8_t)row->needs;
    return brz_json_get(json, row->name);
}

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

static bool reject_form(brz_reader *reader, unsigned forms, const brz_path *path, const char *wrong,
                        const char *problem)
{
    const char *allowed[BRZ_COUNT(brz_forms)];
    int count = 0;
    for (const brz_form_row *row = brz_forms; row->name; row++)
        if (row->needs & forms)
            allowed[count++] = row->name;
    return brz_reject(reader, path, "%s; %s", problem,
                      brz_suggest(reader->arena, wrong, allowed, count));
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
        if (strcmp(member->string, "comment") == 0)
            continue;
        if (!known)
            return brz_reject(reader, step, "unknown option of \"%s\"; %s", row->name,
                              brz_suggest(reader->arena, member->string, row->options, count));
        if (brz_json_get(json, member->string) != member)
            return brz_reject(reader, step, "duplicate key; remove one of the two");
        if (!read_option(reader, forms, member, step, value))
            return false;
    }
    return true;
}

bool brz_read_form(brz_reader *reader, unsigned forms, const cJSON *json, const brz_path *path,
                   uint32_t channel, brz_value *value, const cJSON **body)
{
    const brz_form_row *found = NULL;
    for (const brz_form_row *row = brz_forms; row->name; row++) {
        if (found && brz_json_get(json, row->name))
            return brz_reject(reader, path, "give one form; combine several with \"multiply\"");
        found = brz_json_get(json, row->name) ? row : found;
    }
    if (!found && json->child)
        return reject_form(reader, forms, BRZ_STEP(path, json->child->string), json->child->string,
                           "unknown key");
    if (!found)
        return reject_form(reader, forms, path, "", "needs a form");
    if (!(found->needs & forms))
        return reject_form(reader, forms, BRZ_STEP(path, found->name), "",
                           "this form means nothing here");
    *body = brz_json_get(json, found->name);
    value->form = found->form;
    value->channel = channel;
    value->frequency = 1;
    value->clock = forms & BRZ_CURVE ? BRZ_OVER_AGE : BRZ_OVER_TIME;
    if (!read_options(reader, forms, found, json, path, value))
        return false;
    value->uses =
        value->form == BRZ_WOBBLE
            ? (forms & BRZ_RANDOM) | (value->clock == BRZ_OVER_TIME ? BRZ_KEYS : BRZ_CURVE)
        : found->needs == ~0u ? 0
                              : (uint8_t)found->needs;
    return true;
}

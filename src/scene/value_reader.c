/* Reads numbers, vectors and colours, and the forms that make them vary. */
#include "base/maths.h"
#include "base/random.h"
#include "scene/reader.h"

#include <string.h>

typedef struct value_reader {
    brz_reader *reader;
    const brz_field *field;
    const brz_path *start; /* of the whole value */
} value_reader;

static const struct {
    const char *wanted;
    int width;
} types[] = {
    [BRZ_BOOL] = {"true or false", 1},
    [BRZ_INT] = {"a whole number", 1},
    [BRZ_NUMBER] = {"a number", 1},
    [BRZ_STRENGTH] = {"a number, true or false", 1},
    [BRZ_VEC2] = {"two numbers, [x, y]", 2},
    [BRZ_VEC3] = {"three numbers, [x, y, z]", 3},
    [BRZ_VEC4] = {"four numbers, [x, y, z, w]", 4},
    [BRZ_SCALE] = {"a number or [x, y, z]", 3},
    [BRZ_RGB] = {"a colour, [r, g, b] or \"#rrggbb\"", 3},
    [BRZ_RGBA] = {"a colour, [r, g, b], [r, g, b, a], \"#rrggbb\" or \"#rrggbbaa\"", 4},
    [BRZ_ROTATION] = {"degrees, [x, y, z] in degrees or a quaternion [x, y, z, w]", 3},
    [BRZ_DOUBLE] = {"a number", 1},
    [BRZ_POINT] = {"three numbers, [x, y, z]", 3},
};

static const char *const form_names[] = {"random", "curve", "cycle", "keys", "multiply"};

static bool read_any(value_reader *in, brz_field_type type, const cJSON *json, const brz_path *path,
                     brz_value *value);

static bool read_number(value_reader *in, const cJSON *json, const brz_path *path, double *number)
{
    const brz_field *field = in->field;
    bool ranged = field->min != field->max;
    double min = ranged ? field->min : -BRZ_HUGE, max = ranged ? field->max : BRZ_HUGE;
    if (!cJSON_IsNumber(json))
        return brz_reject_type(in->reader, path, "a number", json);
    *number = json->valuedouble;
    if (*number < min)
        return brz_reject(in->reader, path, "%.10g is too small; the least is %.10g", *number, min);
    if (*number > max)
        return brz_reject(in->reader, path, "%.10g is too large; the limit is %.10g", *number, max);
    if (field->type == BRZ_INT && *number != floor(*number))
        return brz_reject_type(in->reader, path, types[BRZ_INT].wanted, json);
    return true;
}

static bool read_hex_color(const char *text, bool linear, double rgba[4])
{
    size_t length = strlen(text);
    if (text[0] != '#' || (length != 7 && length != 9) ||
        strspn(text + 1, "0123456789abcdefABCDEF") != length - 1)
        return false;
    unsigned long bytes = strtoul(text + 1, NULL, 16);
    bytes = length == 7 ? bytes << 8 | 0xff : bytes;
    for (int c = 0; c < 4; c++) {
        rgba[c] = (double)(bytes >> (24 - 8 * c) & 0xff) / 255;
        if (linear && c < 3)
            rgba[c] = brz_srgb_to_linear((float)rgba[c]);
    }
    return true;
}

static bool accepts_length(brz_field_type type, int length)
{
    bool color = type == BRZ_RGB || type == BRZ_RGBA;
    return (length > 1 && length == types[type].width) || (type == BRZ_SCALE && length == 2) ||
           ((color || type == BRZ_ROTATION) && (length == 3 || length == 4));
}

static void add_parts(value_reader *in, brz_form form, int count, brz_value *value)
{
    value->form = form;
    value->count = count;
    value->parts = brz_arena_alloc(in->reader->arena, count, sizeof(brz_value));
}

/* A list whose items are numbers, or themselves vary. */
static bool read_components(value_reader *in, brz_field_type type, const cJSON *json,
                            const brz_path *path, brz_value *value)
{
    brz_value parts[4] = {[3] = {.width = 1, .constant = {type == BRZ_RGBA}}};
    int count = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, json) {
        if (!read_any(in, BRZ_NUMBER, item, BRZ_INDEX_STEP(path, count), &parts[count]))
            return false;
        value->uses |= parts[count++].uses;
    }
    if (type == BRZ_SCALE && count == 2)
        parts[2] = parts[0];
    if (type == BRZ_ROTATION)
        value->width = (uint8_t)count;
    if (type == BRZ_RGB && count == 4 && (parts[3].form || parts[3].constant[0] != 1))
        return brz_reject(in->reader, path, "this colour has no alpha; give [r, g, b]");
    bool constant = true;
    for (int c = 0; c < value->width; c++)
        constant &= parts[c].form == BRZ_CONSTANT;
    for (int c = 0; constant && c < value->width; c++)
        value->constant[c] = parts[c].constant[0];
    if (!constant) {
        add_parts(in, BRZ_AXES, value->width, value);
        memcpy(value->parts, parts, value->width * sizeof *parts);
    }
    return true;
}

static bool read_constant(value_reader *in, brz_field_type type, const cJSON *json,
                          const brz_path *path, brz_value *value)
{
    double *numbers = value->constant;
    if (cJSON_IsBool(json) && (type == BRZ_BOOL || type == BRZ_STRENGTH)) {
        numbers[0] = cJSON_IsTrue(json);
        return true;
    }
    if (cJSON_IsNumber(json) && type == BRZ_ROTATION)
        return read_number(in, json, path, &numbers[2]);
    if (cJSON_IsNumber(json) && type != BRZ_BOOL && (value->width == 1 || type == BRZ_SCALE)) {
        bool read = read_number(in, json, path, numbers);
        for (int c = 1; c < value->width; c++)
            numbers[c] = numbers[0];
        return read;
    }
    if (cJSON_IsArray(json) && accepts_length(type, cJSON_GetArraySize(json)))
        return read_components(in, type, json, path, value);
    if (cJSON_IsString(json) && (type == BRZ_RGB || type == BRZ_RGBA) &&
        read_hex_color(json->valuestring, in->reader->linear, numbers)) {
        if (type == BRZ_RGB && numbers[3] != 1)
            return brz_reject(in->reader, path, "this colour has no alpha; give \"#rrggbb\"");
        numbers[3] *= type == BRZ_RGBA;
        return true;
    }
    return brz_reject_type(in->reader, path, types[type].wanted, json);
}

static bool take_width(value_reader *in, const brz_path *path, int index, const brz_value *part,
                       brz_value *whole)
{
    if (index > 0 && part->width != whole->width)
        return brz_reject(in->reader, path, "give angles or quaternions throughout, not both");
    whole->width = part->width;
    return true;
}

/* The same for a setting wherever its object stands in the file. */
static uint32_t channel_of(const brz_path *path)
{
    if (!path ||
        (!path->key && (strcmp(path->parent->key ? path->parent->key : "", "objects") == 0 ||
                        strcmp(path->parent->key ? path->parent->key : "", "children") == 0)))
        return 0;
    uint32_t before = channel_of(path->parent);
    return path->key ? brz_hash_text(before, path->key) : brz_hash(before, path->index + 1);
}

static bool read_parts(value_reader *in, brz_field_type type, brz_form form, const cJSON *json,
                       const brz_path *path, brz_value *value)
{
    int count = cJSON_IsArray(json) ? cJSON_GetArraySize(json) : 0, index = 0;
    if (form == BRZ_RANDOM ? count != 2 : count < 1)
        return brz_reject_type(
            in->reader, path, form == BRZ_RANDOM ? "two values, [a, b]" : "a list of values", json);
    add_parts(in, form, count, value);
    value->channel = channel_of(path);
    const cJSON *item;
    cJSON_ArrayForEach (item, json) {
        const brz_path *step = BRZ_INDEX_STEP(path, index);
        if (!read_any(in, type, item, step, &value->parts[index]) ||
            !take_width(in, step, index, &value->parts[index], value))
            return false;
        value->uses |= value->parts[index++].uses;
    }
    return true;
}

static bool read_points(value_reader *in, brz_field_type type, brz_form form, const cJSON *json,
                        const brz_path *path, brz_value *value)
{
    if (!cJSON_IsArray(json) || !json->child)
        return brz_reject_type(in->reader, path, "a list of points, [[0, a], [1, b]]", json);
    value->form = form;
    value->segments =
        brz_arena_alloc(in->reader->arena, cJSON_GetArraySize(json), sizeof(brz_segment));
    const cJSON *point;
    cJSON_ArrayForEach (point, json) {
        const brz_path *step = BRZ_INDEX_STEP(path, value->count);
        brz_segment *segment = &value->segments[value->count];
        brz_value level;
        if (!cJSON_IsArray(point) || cJSON_GetArraySize(point) != 2 ||
            !cJSON_IsNumber(point->child))
            return brz_reject_type(in->reader, step, "a point, [time, value]", point);
        if (!read_any(in, type, point->child->next, BRZ_INDEX_STEP(step, 1), &level) ||
            !take_width(in, step, value->count, &level, value))
            return false;
        if (level.form != BRZ_CONSTANT)
            return brz_reject(in->reader, step, "a point's value must be a constant");
        segment->start = point->child->valuedouble;
        memcpy(segment->terms[0], level.constant, sizeof level.constant);
        if (value->count++ == 0)
            continue;
        brz_segment *before = segment - 1;
        if (segment->start < before->start)
            return brz_reject(in->reader, step, "points must be in order of time");
        before->rate = segment->start > before->start ? 1 / (segment->start - before->start) : 0;
        for (int c = 0; c < 4 && type != BRZ_BOOL; c++)
            before->terms[1][c] = segment->terms[0][c] - before->terms[0][c];
    }
    return true;
}

static bool read_form(value_reader *in, brz_field_type type, const cJSON *json,
                      const brz_path *path, brz_value *value)
{
    const char *allowed[BRZ_COUNT(form_names)];
    int allowed_count = 0;
    for (int i = 0; i < BRZ_COUNT(form_names); i++)
        if ((in->field->forms | BRZ_MULTIPLY) >> i & 1)
            allowed[allowed_count++] = form_names[i];
    const cJSON *member, *body = NULL;
    cJSON_ArrayForEach (member, json) {
        if (strcmp(member->string, "comment") == 0)
            continue;
        if (body)
            return brz_reject(in->reader, path, "give one form; combine several with \"multiply\"");
        body = member;
    }
    if (!body)
        return brz_reject_type(in->reader, path, types[type].wanted, json);
    const brz_path *step = BRZ_STEP(path, body->string);
    for (int i = 0; i < BRZ_COUNT(form_names); i++) {
        brz_form form = 1 << i;
        if (strcmp(body->string, form_names[i]) != 0)
            continue;
        if (!((in->field->forms | BRZ_MULTIPLY) & form))
            return brz_reject(in->reader, step, "this form means nothing here; %s",
                              brz_suggest(in->reader->arena, "", allowed, allowed_count));
        value->uses = form & BRZ_ANY_FORM;
        return form & (BRZ_RANDOM | BRZ_MULTIPLY) ? read_parts(in, type, form, body, step, value)
                                                  : read_points(in, type, form, body, step, value);
    }
    return brz_reject(in->reader, step, "unknown key; %s",
                      brz_suggest(in->reader->arena, body->string, allowed, allowed_count));
}

static bool read_any(value_reader *in, brz_field_type type, const cJSON *json, const brz_path *path,
                     brz_value *value)
{
    *value = (brz_value){.width = (uint8_t)types[type].width};
    return cJSON_IsObject(json) && in->field->forms ? read_form(in, type, json, path, value)
                                                    : read_constant(in, type, json, path, value);
}

bool brz_read_value(brz_reader *reader, const brz_field *field, const cJSON *json,
                    const brz_path *path, brz_value *value)
{
    return read_any(&(value_reader){reader, field, path}, field->type, json, path, value);
}

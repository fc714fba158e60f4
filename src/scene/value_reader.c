/* Reads numbers, vectors and colours, and the forms that make them vary. */
#include "base/maths.h"
#include "scene/easing.h"
#include "scene/expression.h"
#include "scene/value_forms.h"

#include <string.h>

enum { DEEPEST = 16 };

typedef struct value_reader {
    brz_reader *reader;
    const brz_field *field;
    double min, max;
    int depth; /* of forms within forms */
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
    [BRZ_INT_PAIR] = {"two whole numbers, [across, down]", 2},
};

static bool read_any(value_reader *in, brz_field_type type, const cJSON *json, const brz_path *path,
                     brz_value *value);

static bool read_number(value_reader *in, const cJSON *json, const brz_path *path, double *number)
{
    double min = in->min, max = in->max;
    if (!cJSON_IsNumber(json))
        return brz_reject_type(in->reader, path, "a number", json);
    *number = json->valuedouble;
    if (*number < min)
        return brz_reject(in->reader, path, "%.10g is too small; the least is %.10g", *number, min);
    if (*number > max)
        return brz_reject(in->reader, path, "%.10g is too large; the limit is %.10g", *number, max);
    bool whole = in->field->type == BRZ_INT || in->field->type == BRZ_INT_PAIR;
    if (whole && *number != floor(*number))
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
    if (value->width == 1 && (in->field->forms & BRZ_RANDOM) && cJSON_GetArraySize(json) == 2 &&
        cJSON_IsArray(json) && cJSON_IsNumber(json->child) && cJSON_IsNumber(json->child->next))
        return brz_reject(in->reader, path,
                          "expected one number; for a range, write {\"random\": [%.10g, %.10g]}",
                          json->child->valuedouble, json->child->next->valuedouble);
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

/* For terms, factors and handles, which may lie outside the range of their result. */
static value_reader unranged(const value_reader *in)
{
    return (value_reader){in->reader, in->field, -BRZ_HUGE, BRZ_HUGE, in->depth};
}

static bool read_parts(value_reader *in, brz_field_type type, const cJSON *json,
                       const brz_path *path, brz_value *value)
{
    bool pair = value->form & (BRZ_RANDOM | BRZ_WOBBLE);
    int count = cJSON_IsArray(json) ? cJSON_GetArraySize(json) : 0, index = 0;
    if (pair ? count != 2 : count < 1)
        return brz_reject_type(in->reader, path, pair ? "two values, [a, b]" : "a list of values",
                               json);
    add_parts(in, value->form, count, value);
    value_reader inner = value->form & (BRZ_ADD | BRZ_MULTIPLY) ? unranged(in) : *in;
    value->together =
        type != BRZ_VEC2 && type != BRZ_VEC3 && type != BRZ_VEC4 && type != BRZ_ROTATION;
    if (++inner.depth > DEEPEST)
        return brz_reject(in->reader, path, "is past the limit of %d forms within forms", DEEPEST);
    const cJSON *item;
    cJSON_ArrayForEach (item, json) {
        const brz_path *step = BRZ_INDEX_STEP(path, index);
        if (!read_any(&inner, type, item, step, &value->parts[index]) ||
            !take_width(in, step, index, &value->parts[index], value))
            return false;
        value->uses |= value->parts[index++].uses;
    }
    return true;
}

static bool read_level(value_reader *in, brz_field_type type, const cJSON *json,
                       const brz_path *path, int index, brz_value *whole, double level[4])
{
    brz_value value;
    if (!read_any(in, type, json, path, &value) || !take_width(in, path, index, &value, whole))
        return false;
    if (value.form != BRZ_CONSTANT)
        return brz_reject(in->reader, path, "a point's value must be a constant");
    memcpy(level, value.constant, sizeof value.constant);
    return true;
}

static bool read_ease(value_reader *in, brz_field_type type, const cJSON *json,
                      const brz_path *path, brz_value *whole, brz_point *point)
{
    const brz_field named = {.type = BRZ_CHOICE, BRZ_CHOICES(BRZ_EASE_NAMES)};
    const cJSON *handles = brz_json_get(json, "bezier");
    value_reader inner = unranged(in);
    if (type == BRZ_BOOL)
        return brz_reject(in->reader, path, "true and false cannot be eased");
    if (cJSON_IsString(json))
        return brz_read_field(in->reader, &named, json, path, &point->ease);
    if (cJSON_IsArray(json) && cJSON_GetArraySize(json) == 4) {
        const double *timing = point->handles[0];
        point->ease = BRZ_EASE_TIMING;
        if (!read_level(&inner, BRZ_VEC4, json, path, 0, &(brz_value){0}, point->handles[0]))
            return false;
        return (fabs(timing[0] - 0.5) <= 0.5 && fabs(timing[2] - 0.5) <= 0.5) ||
               brz_reject(in->reader, path, "x1 and x2 must be from 0 to 1");
    }
    if (cJSON_GetArraySize(json) != (brz_json_get(json, "comment") ? 2 : 1) ||
        !cJSON_IsArray(handles) || cJSON_GetArraySize(handles) != 2)
        return brz_reject_type(in->reader, path,
                               "an easing's name, [x1, y1, x2, y2] or {\"bezier\": [a, b]}", json);
    point->ease = BRZ_EASE_HANDLES;
    return read_level(&inner, type, handles->child, path, 1, whole, point->handles[0]) &&
           read_level(&inner, type, handles->child->next, path, 1, whole, point->handles[1]);
}

static bool read_point(value_reader *in, brz_field_type type, const cJSON *json,
                       const brz_path *path, brz_value *whole, brz_point *point)
{
    int length = cJSON_IsArray(json) ? cJSON_GetArraySize(json) : 0;
    if (length < 2 || length > 3 || !cJSON_IsNumber(json->child) ||
        fabs(json->child->valuedouble) > BRZ_HUGE)
        return brz_reject_type(in->reader, path, "a point, [time, value] or [time, value, ease]",
                               json);
    const cJSON *level = json->child->next;
    point->at = json->child->valuedouble;
    if ((whole->form & BRZ_OVER_A_SHARE) && !whole->repeat && (point->at < 0 || point->at > 1))
        return brz_reject(in->reader, path,
                          "%.10g is not from 0 to 1: \"%s\" runs over a share of the whole, not "
                          "over seconds or blocks",
                          point->at, path->parent->key);
    if (path->index > 0 && point->at < point[-1].at)
        return brz_reject(in->reader, path, "points must be in order of time");
    return read_level(in, type, level, BRZ_INDEX_STEP(path, 1), path->index, whole, point->level) &&
           (!level->next ||
            read_ease(in, type, level->next, BRZ_INDEX_STEP(path, 2), whole, point));
}

/* Of a rotation's two quaternions, the one nearer the point before turns the shorter way. */
static void take_shortest_turns(brz_point *points, int count)
{
    for (int i = 1; i < count; i++) {
        double agreement = 0;
        for (int c = 0; c < 4; c++)
            agreement += points[i].level[c] * points[i - 1].level[c];
        for (int c = 0; c < 4 && agreement < 0; c++)
            points[i].level[c] *= -1;
    }
}

static bool join_points(brz_reader *reader, const brz_point *points, int count,
                        const brz_path *path, brz_value *value)
{
    value->count = brz_ease_points(points, count, NULL);
    if (!brz_check_memory(reader, path, value->count * sizeof(brz_segment)))
        return false;
    value->segments = brz_arena_alloc(reader->arena, value->count, sizeof(brz_segment));
    brz_ease_points(points, count, value->segments);
    return true;
}

static bool read_points(value_reader *in, brz_field_type type, const cJSON *form, const cJSON *json,
                        const brz_path *path, brz_value *value)
{
    if (!cJSON_IsArray(json) || !json->child)
        return brz_reject_type(in->reader, path, "a list of points, [[0, a], [1, b]]", json);
    const cJSON *ease = brz_json_get(form, "ease");
    brz_point usual = {.ease = type == BRZ_BOOL ? BRZ_EASE_STEP : BRZ_EASE_LINEAR};
    if (ease && !read_ease(in, type, ease, BRZ_STEP(path->parent, "ease"), value, &usual))
        return false;
    brz_point *points = brz_alloc(cJSON_GetArraySize(json), sizeof *points);
    int count = 0;
    bool read = true;
    for (const cJSON *item = json->child; item && read; item = item->next, count++) {
        points[count] = usual;
        read = read_point(in, type, item, BRZ_INDEX_STEP(path, count), value, &points[count]);
    }
    if (read && type == BRZ_ROTATION && value->width == 4)
        take_shortest_turns(points, count);
    read = read && join_points(in->reader, points, count, path, value);
    free(points);
    return read;
}

static bool read_formula(value_reader *in, brz_field_type type, const cJSON *json,
                         const brz_path *path, brz_value *value)
{
    if (!cJSON_IsString(json))
        return brz_reject_type(in->reader, path, "a formula in quotes", json);
    if (value->width > 1 && type != BRZ_SCALE && type != BRZ_ROTATION)
        return brz_reject(in->reader, path, "a formula gives one number; give a list of them");
    if (!brz_read_expression(in->reader, json->valuestring, in->field->forms, path, value))
        return false;
    if (type == BRZ_ROTATION) {
        brz_value about_z = *value;
        add_parts(in, BRZ_AXES, 3, value);
        value->parts[2] = about_z;
    }
    return true;
}

static bool read_form(value_reader *in, brz_field_type type, const cJSON *json,
                      const brz_path *path, brz_value *value)
{
    const cJSON *body =
        brz_read_form(in->reader, in->field->forms, types[type].wanted, json, path, value);
    if (!body || !brz_check_memory(in->reader, path, 0))
        return false;
    const brz_path *step = BRZ_STEP(path, body->string);
    if (value->form & BRZ_SEGMENTED)
        return read_points(in, type, json, body, step, value);
    return value->form == BRZ_EXPRESSION ? read_formula(in, type, body, step, value)
                                         : read_parts(in, type, body, step, value);
}

static bool read_any(value_reader *in, brz_field_type type, const cJSON *json, const brz_path *path,
                     brz_value *value)
{
    *value = (brz_value){
        .width = (uint8_t)types[type].width, .min = (float)in->min, .max = (float)in->max};
    return cJSON_IsObject(json) && in->field->forms ? read_form(in, type, json, path, value)
                                                    : read_constant(in, type, json, path, value);
}

bool brz_read_value(brz_reader *reader, const brz_field *field, const cJSON *json,
                    const brz_path *path, brz_value *value)
{
    bool ranged = field->min != field->max;
    value_reader in = {reader, field, ranged ? field->min : -BRZ_HUGE,
                       ranged ? field->max : BRZ_HUGE};
    return read_any(&in, field->type, json, path, value);
}

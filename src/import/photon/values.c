#include "import/photon/values.h"

#include "import/tidy.h"

#include <math.h>

typedef struct segment {
    double from, to;  /* along the input */
    double levels[4]; /* Bézier control points */
    bool flat;
} segment;

static segment read_segment(const brz_nbt *tag, double low, double rise, fx_input input)
{
    double x[4];
    segment result;
    bool reversed = input.span < 0;
    for (int i = 0; i < 4; i++) {
        x[i] = brz_nbt_number_at(tag, 2 * i, 0);
        result.levels[reversed ? 3 - i : i] = low + rise * brz_nbt_number_at(tag, 2 * i + 1, 0);
    }
    result.from = input.origin + input.span * x[reversed ? 3 : 0];
    result.to = input.origin + input.span * x[reversed ? 0 : 3];
    /* An upright handle makes a step. */
    result.flat = x[1] == x[0] || x[2] == x[3];
    if (result.flat && reversed)
        result.levels[0] = result.levels[3];
    return result;
}

static cJSON *ease_of(const segment *piece)
{
    const double *y = piece->levels, third = (y[3] - y[0]) / 3, slack = 1e-5 * fabs(third);
    if (piece->flat)
        return cJSON_CreateString("step");
    if (fabs(y[1] - y[0] - third) <= slack && fabs(y[3] - y[2] - third) <= slack)
        return NULL;
    if (y[1] == y[0] && y[2] == y[3])
        return cJSON_CreateString("smooth");
    return brz_wrap("bezier", brz_numbers(y + 1, 2));
}

cJSON *brz_fx_curve(fx_node segments, double low, double rise, fx_input input)
{
    brz_fx_ignore(segments, "");
    int count = brz_nbt_child_count(segments.tag);
    cJSON *points = cJSON_CreateArray();
    double at = -BRZ_HUGE, level = low + rise / 2;
    bool constant = true;
    for (int i = 0; i < count; i++) {
        segment piece = read_segment(&segments.tag->children[input.span < 0 ? count - 1 - i : i],
                                     low, rise, input);
        piece.from = BRZ_CLAMP(piece.from, at, BRZ_HUGE);
        if (i > 0 && (piece.from != at || piece.levels[0] != level))
            brz_append(brz_append(points, BRZ_NUMBERS(at, level)), cJSON_CreateString("step"));
        level = i ? level : piece.levels[0];
        for (int j = 0; j < 4; j++)
            constant &= piece.levels[j] == level;
        brz_append(brz_append(points, BRZ_NUMBERS(piece.from, piece.levels[0])), ease_of(&piece));
        at = BRZ_CLAMP(piece.to, piece.from, BRZ_HUGE);
        level = piece.levels[3];
    }
    brz_append(points, BRZ_NUMBERS(at, level));
    if (!constant)
        return brz_wrap(input.form, points);
    cJSON_Delete(points);
    return brz_number(level);
}

cJSON *brz_fx_between(cJSON *a, cJSON *b)
{
    if (!cJSON_Compare(a, b, true))
        return brz_wrap("random", brz_pair(a, b));
    cJSON_Delete(b);
    return a;
}

static cJSON *function(fx_node setting, double otherwise, double scale, fx_input input)
{
    brz_fx_ignore(setting, "");
    const char *type = brz_fx_text(setting, "type", NULL);
    if (!type)
        return brz_number(scale * brz_fx_number(setting, "", otherwise));
    fx_node data = brz_fx_at(setting, "data");
    double low = scale * brz_fx_number(data, "lower", 0);
    double rise = scale * brz_fx_number(data, "upper", 1) - low;
    double a = brz_fx_number(data, "a", 0), b = brz_fx_number(data, "b", 0);
    if (fx_same(type, "constant"))
        return brz_number(scale * brz_fx_number(data, "number", otherwise));
    if (fx_same(type, "random_constant"))
        return brz_fx_between(brz_number(scale * BRZ_MIN(a, b)), brz_number(scale * BRZ_MAX(a, b)));
    if (fx_same(type, "curve"))
        return brz_fx_curve(brz_fx_at(data, "curves"), low, rise, input);
    if (fx_same(type, "random_curve"))
        return brz_fx_between(brz_fx_curve(brz_fx_at(data, "curves0"), low, rise, input),
                              brz_fx_curve(brz_fx_at(data, "curves1"), low, rise, input));
    brz_fx_lose(setting, "%s is a function of type %s, which has no equivalent; %g stands in",
                setting.path, type, otherwise);
    return brz_number(scale * otherwise);
}

cJSON *brz_fx_value(fx_node node, const char *key, double otherwise, double scale, fx_input input)
{
    fx_node setting = brz_fx_at(node, key), cue = brz_fx_cue(setting);
    brz_fx_ignore(setting, "");
    return cue.tag ? brz_fx_keys(cue, 0, scale) : function(setting, otherwise, scale, input);
}

cJSON *brz_fx_triple(fx_node node, const char *key, double otherwise, double scale, fx_input input)
{
    fx_node setting = brz_fx_at(node, key), cue = brz_fx_cue(setting);
    brz_fx_ignore(setting, "");
    cJSON *triple = cJSON_CreateArray(), *part;
    int draws = 0;
    for (int i = 0; i < 3; i++) {
        part = cue.tag ? brz_fx_keys(cue, i, scale)
                       : function(brz_fx_item(setting, i),
                                  brz_nbt_number_at(setting.tag, i, otherwise), scale, input);
        draws += brz_json_get(brz_append(triple, part), "random") != NULL;
    }
    cJSON_ArrayForEach (part, triple)
        if (draws > 1 && brz_json_get(part, "random"))
            brz_put_text(part, "draw", setting.path);
    return triple;
}

cJSON *brz_fx_vector(fx_node node, const char *key, int count, double otherwise)
{
    const brz_nbt *tag = brz_fx_at(node, key).tag;
    cJSON *vector = cJSON_CreateArray();
    for (int i = 0; i < count; i++)
        brz_append(vector, brz_number(brz_nbt_number_at(tag, i, otherwise)));
    return vector;
}

bool brz_fx_is(const cJSON *value, double number)
{
    if (!cJSON_IsArray(value))
        return cJSON_IsNumber(value) && value->valuedouble == number;
    const cJSON *part;
    cJSON_ArrayForEach (part, value)
        if (!brz_fx_is(part, number))
            return false;
    return true;
}

static cJSON *combine(const char *form, double neutral, cJSON *a, cJSON *b)
{
    if (!a || !b)
        return a ? a : b;
    if (brz_fx_is(b, neutral) || brz_fx_is(a, neutral)) {
        bool keeps_a = brz_fx_is(b, neutral);
        cJSON_Delete(keeps_a ? b : a);
        return keeps_a ? a : b;
    }
    if (cJSON_IsNumber(a) && cJSON_IsNumber(b)) {
        double result = neutral ? a->valuedouble * b->valuedouble : a->valuedouble + b->valuedouble;
        cJSON_Delete(a);
        cJSON_Delete(b);
        return brz_number(result);
    }
    if (!brz_json_get(a, form))
        return brz_wrap(form, brz_pair(a, b));
    brz_append(a->child, b);
    return a;
}

cJSON *brz_fx_product(cJSON *a, cJSON *b)
{
    return combine("multiply", 1, a, b);
}

cJSON *brz_fx_sum(cJSON *a, cJSON *b)
{
    return combine("add", 0, a, b);
}

cJSON *brz_fx_xyz(cJSON *x, cJSON *y, cJSON *z)
{
    cJSON *triple = brz_pair(x, y);
    brz_append(triple, z);
    return triple;
}

static void convert_level(cJSON *level, void *convert)
{
    cJSON_SetNumberHelper(level, brz_rounded((*(double (**)(double))convert)(level->valuedouble)));
}

cJSON *brz_fx_convert(cJSON *value, double (*convert)(double))
{
    brz_visit_levels(value, convert_level, &convert);
    return value;
}

static void keep_greatest(cJSON *level, void *greatest)
{
    *(double *)greatest = BRZ_MAX(*(double *)greatest, level->valuedouble);
}

double brz_fx_greatest(cJSON *value)
{
    double greatest = -INFINITY;
    brz_visit_levels(value, keep_greatest, &greatest);
    return greatest;
}

#include "import/photon/values.h"

#include "scene/fields.h"

#include <math.h>

/* White is written as the default is, so that it can be left out. */
static cJSON *color_json(const double rgba[4], int channels)
{
    channels -= channels == 4 && rgba[3] == 1;
    bool in_range = true, white = true;
    char text[sizeof "#rrggbbaa"] = "#";
    for (int c = 0; c < channels && (in_range = rgba[c] >= 0 && rgba[c] <= 1); c++) {
        white &= rgba[c] == 1;
        snprintf(text + 1 + 2 * c, 3, "%02x", (uint8_t)lround(rgba[c] * 255));
    }
    return in_range && !white ? cJSON_CreateString(text) : brz_numbers(rgba, channels);
}

static void unpack_argb(fx_node number, double rgba[4])
{
    uint32_t argb = (uint32_t)(int64_t)BRZ_CLAMP(brz_fx_number(number, "", -1), -1e10, 1e10);
    for (int c = 0; c < 4; c++)
        rgba[c] = (argb >> (c < 3 ? 16 - 8 * c : 24) & 0xff) / 255.0;
}

/* Saved as [r, g, b, intensity], and later as {color: [r, g, b, a], intensity}. */
void brz_fx_hdr_color(fx_node color, double rgba[4])
{
    brz_fx_ignore(color, "");
    const brz_nbt *inner = brz_nbt_get(color.tag, "color"), *numbers = inner ? inner : color.tag;
    if (brz_nbt_number_count(numbers) < 3)
        return;
    double fourth = brz_nbt_number_at(numbers, 3, 1);
    double intensity = inner ? brz_nbt_number(color.tag, "intensity", 1) : fourth;
    for (int c = 0; c < 3; c++)
        rgba[c] = brz_nbt_number_at(numbers, c, 0) * intensity;
    rgba[3] = inner ? fourth : 1;
}

/* An ARGB number or an HDR colour. */
static cJSON *one_color(fx_node color, double otherwise, int channels)
{
    double rgba[4] = {otherwise, otherwise, otherwise, 1};
    if (brz_nbt_number_count(color.tag) == 1)
        unpack_argb(color, rgba);
    else
        brz_fx_hdr_color(color, rgba);
    return color_json(rgba, channels);
}

/* A flat list of stops, each a place and then `width` levels. */
typedef struct stops {
    const brz_nbt *tag;
    int width, next;
} stops;

static double stop_number(const stops *list, int index, int part, double otherwise)
{
    return brz_nbt_number_at(list->tag, index * (list->width + 1) + part, otherwise);
}

/* The levels at `place`, which lies between the last stop passed and the next. */
static void levels_at(const stops *list, double place, double *levels)
{
    int before = BRZ_MAX(list->next - 1, 0);
    double from = stop_number(list, before, 0, 0), to = stop_number(list, list->next, 0, from);
    double share = to > from ? BRZ_CLAMP((place - from) / (to - from), 0, 1) : 0;
    for (int c = 0; c < list->width; c++) {
        double level = stop_number(list, before, 1 + c, 1);
        levels[c] = level + (stop_number(list, list->next, 1 + c, level) - level) * share;
    }
}

/* Colour and alpha have stops of their own; ours is a curve with a point at each of either. */
cJSON *brz_fx_gradient(fx_node gradient, int channels, fx_input input)
{
    stops lists[2] = {{brz_fx_at(gradient, "rgb").tag, 3, 0}, {brz_fx_at(gradient, "a").tag, 1, 0}};
    cJSON *points = cJSON_CreateArray(), *first = NULL;
    bool constant = true;
    for (double place = -BRZ_HUGE;;) {
        double rgb_place = stop_number(&lists[0], lists[0].next, 0, INFINITY);
        double alpha_place = stop_number(&lists[1], lists[1].next, 0, INFINITY);
        double next = BRZ_MIN(rgb_place, alpha_place), rgba[4];
        if (isinf(next))
            break;
        place = BRZ_CLAMP(next, place, BRZ_HUGE);
        lists[0].next += rgb_place == next;
        lists[1].next += alpha_place == next;
        levels_at(&lists[0], place, rgba);
        levels_at(&lists[1], place, rgba + 3);
        cJSON *color = color_json(rgba, channels);
        first = first ? first : color;
        constant &= cJSON_Compare(first, color, true);
        cJSON *point = brz_pair(brz_number(input.origin + input.span * place), color);
        if (input.span < 0)
            cJSON_InsertItemInArray(points, 0, point);
        else
            brz_append(points, point);
    }
    if (!constant)
        return brz_wrap(input.form, points);
    cJSON *color = first ? cJSON_Duplicate(first, true) : BRZ_NUMBERS(1, 1, 1);
    cJSON_Delete(points);
    return color;
}

static cJSON *color_keys(fx_node cue, int channels)
{
    fx_node list = brz_fx_at(cue, "stops");
    cJSON *points = cJSON_CreateArray();
    double time = -BRZ_HUGE;
    for (int i = 0; i < brz_fx_count(list); i++) {
        fx_node stop = brz_fx_item(list, i);
        double rgba[4];
        unpack_argb(brz_fx_at(stop, "argb"), rgba);
        for (int c = 0; c < 3; c++)
            rgba[c] *= brz_fx_number(stop, "intensity", 1);
        time = BRZ_CLAMP(brz_fx_number(stop, "tick", 0) / FX_TICKS, time, BRZ_HUGE);
        brz_append(points, brz_pair(brz_number(time), color_json(rgba, channels)));
    }
    brz_fx_ignore(cue, "hdr");
    return brz_wrap("keys", points);
}

cJSON *brz_fx_color(fx_node node, const char *key, double otherwise, int channels, fx_input input)
{
    fx_node setting = brz_fx_at(node, key), data = brz_fx_at(setting, "data");
    fx_node cue = brz_fx_cue(setting);
    brz_fx_ignore(setting, "");
    if (brz_fx_count(brz_fx_at(cue, "stops")))
        return color_keys(cue, channels);
    const char *type = brz_fx_text(setting, "type", NULL);
    if (!type)
        return one_color(setting, otherwise, channels);
    bool hdr = strncmp(type, "hdr_", 4) == 0;
    type += hdr ? 4 : 0;
    if (fx_same(type, "color"))
        return one_color(brz_fx_at(data, hdr ? "color" : "number"), otherwise, channels);
    if (fx_same(type, "random_color"))
        return brz_fx_between(
            one_color(brz_fx_at(data, hdr ? "colorA" : "a"), otherwise, channels),
            one_color(brz_fx_at(data, hdr ? "colorB" : "b"), otherwise, channels));
    if (fx_same(type, "gradient"))
        return brz_fx_gradient(brz_fx_at(data, "gradientColor"), channels, input);
    if (fx_same(type, "random_gradient"))
        return brz_fx_between(brz_fx_gradient(brz_fx_at(data, "gradientColor0"), channels, input),
                              brz_fx_gradient(brz_fx_at(data, "gradientColor1"), channels, input));
    brz_fx_lose(setting, "%s is a colour of type %s, which has no equivalent", setting.path, type);
    return BRZ_NUMBERS(otherwise, otherwise, otherwise);
}

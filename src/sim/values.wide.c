#include "sim/values.h"

#include "base/wide_maths.h"

/* Past this, a search for each particle beats trying every segment on all of them. */
enum { MOST_SEGMENTS = 64 };

static bool is_shared(const brz_value *value, const brz_moments *moments)
{
    unsigned apart = (moments->key ? BRZ_RANDOM : 0) | (moments->life ? BRZ_CURVE : 0) |
                     (moments->cycle ? BRZ_CYCLE : 0) | (moments->time ? BRZ_KEYS : 0) |
                     (moments->speed ? BRZ_SPEED_CURVE : 0);
    return !(value->uses & apart);
}

static void fill(const brz_value *value, const brz_moments *moments, int width, brz_lanes *result)
{
    double numbers[4];
    brz_value_at(value, &moments->shared, numbers);
    for (int c = 0; c < width; c++) {
        wfloat number = w_splat((float)numbers[c]);
        BRZ_EACH_WIDE (i, moments->count)
            w_store(result[c] + i, number);
    }
}

static void one_by_one(const brz_value *value, const brz_moments *moments, int width,
                       brz_lanes *result)
{
    for (int i = 0; i < BRZ_PADDED(moments->count); i++) {
        double numbers[4] = {0};
        if (i < moments->count) {
            brz_moment moment = brz_moment_of(moments, i);
            brz_value_at(value, &moment, numbers);
        }
        for (int c = 0; c < width; c++)
            result[c][i] = (float)numbers[c];
    }
}

/* Each segment overwrites the particles that have reached it. */
static void segments(const brz_value *value, const brz_moments *moments, int width,
                     brz_lanes *result)
{
    const float *places = value->form == BRZ_CURVE   ? moments->life
                          : value->form == BRZ_CYCLE ? moments->cycle
                          : value->form == BRZ_KEYS  ? moments->time
                                                     : moments->speed;
    double origin = value->form == BRZ_KEYS ? moments->shared.time : 0;
    for (int index = 0; index < value->count; index++) {
        const brz_segment *segment = &value->segments[index];
        float start = (float)(segment->start - origin), rate = (float)segment->rate;
        for (int c = 0; c < width; c++) {
            float terms[4];
            for (int power = 0; power < 4; power++)
                terms[power] = (float)segment->terms[power][c];
            BRZ_EACH_WIDE (i, moments->count) {
                wfloat x = w_load(places + i), s = w_saturate((x - start) * rate);
                wfloat y = terms[0] + s * (terms[1] + s * (terms[2] + s * terms[3]));
                if (index > 0)
                    y = w_select(w_at_most(w_splat(start), x), y, w_load(result[c] + i));
                w_store(result[c] + i, y);
            }
        }
    }
}

static void combine(const brz_value *value, const brz_moments *moments, int width,
                    brz_lanes *result)
{
    brz_values(value->parts, moments, width, result);
    for (int index = 1; index < value->count; index++) {
        if (value->form == BRZ_MULTIPLY) {
            brz_scale_by_values(&value->parts[index], moments, width, result);
            continue;
        }
        brz_lanes part[4];
        brz_values(&value->parts[index], moments, width, part);
        BRZ_EACH_WIDE (i, moments->count) {
            wfloat share = w_splat(0);
            if (value->form == BRZ_RANDOM)
                share = moments->key ? w_random((wuint)wi_load(moments->key + i), value->channel)
                                     : w_splat(brz_random(moments->shared.key, value->channel));
            for (int c = 0; c < width; c++) {
                wfloat first = w_load(result[c] + i), second = w_load(part[c] + i);
                w_store(result[c] + i,
                        value->form == BRZ_RANDOM ? w_lerp(first, second, share) : first + second);
            }
        }
    }
}

void brz_values(const brz_value *value, const brz_moments *moments, int width, brz_lanes *result)
{
    if (is_shared(value, moments)) {
        fill(value, moments, width, result);
        return;
    }
    if (value->form == BRZ_AXES)
        for (int c = 0; c < width; c++)
            brz_values(&value->parts[c], moments, 1, &result[c]);
    else if (value->form & (BRZ_RANDOM | BRZ_MULTIPLY | BRZ_ADD))
        combine(value, moments, width, result);
    else if ((value->form & BRZ_SEGMENTED) && !value->repeat && value->count <= MOST_SEGMENTS)
        segments(value, moments, width, result);
    else
        one_by_one(value, moments, width, result);
    float min = value->min, max = value->max;
    for (int c = 0; c < width; c++)
        BRZ_EACH_WIDE (i, moments->count)
            w_store(result[c] + i, w_clamp(w_load(result[c] + i), min, max));
}

void brz_scale_by_values(const brz_value *value, const brz_moments *moments, int width,
                         brz_lanes *result)
{
    if (value->form == BRZ_CONSTANT && value->constant[0] == 1 && brz_value_alike(value))
        return;
    brz_lanes factors[4];
    brz_values(value, moments, width, factors);
    for (int c = 0; c < width; c++)
        BRZ_EACH_WIDE (i, moments->count)
            w_store(result[c] + i, w_load(result[c] + i) * w_load(factors[c] + i));
}

#include "scene/value.h"

#include "base/memory.h"
#include "base/random.h"
#include "scene/expression.h"

#include <math.h>

static double repeated(const brz_value *value, double x)
{
    double first = value->segments[0].start;
    double span = value->segments[value->count - 1].start - first;
    if (value->repeat == BRZ_HOLD || span <= 0)
        return x;
    double rounds = floor((x - first) / span), within = x - first - rounds * span;
    bool back = value->repeat == BRZ_PING_PONG && fmod(rounds, 2) != 0;
    return first + (back ? span - within : within);
}

static void segments_at(const brz_value *value, const brz_moment *moment, double result[4])
{
    double x = repeated(value, value->form == BRZ_CURVE         ? moment->life
                               : value->form == BRZ_CYCLE       ? moment->cycle
                               : value->form == BRZ_KEYS        ? moment->time
                               : value->form == BRZ_SPEED_CURVE ? moment->speed
                                                                : moment->along);
    const brz_segment *segment = value->segments;
    for (int left = value->count; left > 1;) {
        int half = left / 2;
        segment += segment[half].start <= x ? half : 0;
        left -= half;
    }
    double s = x > segment->start ? (x - segment->start) * segment->rate : 0;
    const double(*terms)[4] = segment->terms;
    for (int c = 0; c < 4; c++)
        result[c] = terms[0][c] + s * (terms[1][c] + s * (terms[2][c] + s * terms[3][c]));
}

double brz_fit_frequency(double frequency, double period)
{
    if (period <= 0 || frequency == 0)
        return frequency;
    return copysign(fmax(floor(fabs(frequency) * period + 0.5), 1), frequency) / period;
}

/* From 0 to 1: a cubic spline, drawn towards a random level at each whole step. */
static double wobble_share(const brz_value *value, const brz_moment *moment, int component)
{
    double period =
        value->clock == BRZ_OVER_TIME || (value->clock == BRZ_OVER_AGE && !moment->mortal)
            ? moment->period
            : 0;
    bool fitted = period > 0 && value->frequency > 0;
    /* A loop of one level would stand still. */
    double steps = fitted ? fmax(floor(value->frequency * period + 0.5), 2) : 0x1p31;
    double frequency = fitted ? steps / period : value->frequency;
    double clock = value->clock == BRZ_OVER_AGE    ? moment->age
                   : value->clock == BRZ_OVER_LIFE ? moment->life
                                                   : moment->time;
    uint32_t key = brz_hash(brz_hash(moment->key, value->channel), value->together ? 0 : component);
    double x = clock * frequency + brz_random(key, UINT32_MAX), step = floor(x), s = x - step;
    double level[4];
    for (int i = 0; i < 4; i++)
        level[i] =
            brz_random(key, (uint32_t)(int64_t)(step + i - floor((step + i) / steps) * steps));
    double r = 1 - s;
    return (r * r * r * level[0] + (4 + s * s * (3 * s - 6)) * level[1] +
            (4 + r * r * (3 * r - 6)) * level[2] + s * s * s * level[3]) /
           6;
}

static void parts_at(const brz_value *value, const brz_moment *moment, double result[4])
{
    brz_value_at(value->parts, moment, result);
    for (int i = 1; i < value->count; i++) {
        double part[4];
        brz_value_at(&value->parts[i], moment, part);
        for (int c = 0; c < value->width; c++) {
            if (value->form == BRZ_RANDOM)
                result[c] += (part[c] - result[c]) * brz_random(moment->key, value->channel);
            else if (value->form == BRZ_WOBBLE)
                result[c] += (part[c] - result[c]) * wobble_share(value, moment, c);
            else if (value->form == BRZ_MULTIPLY)
                result[c] *= part[c];
            else if (value->form == BRZ_ADD)
                result[c] += part[c];
            else if (c == i)
                result[c] = part[0];
        }
    }
}

void brz_value_at(const brz_value *value, const brz_moment *moment, double result[4])
{
    if (value->form == BRZ_CONSTANT) {
        memcpy(result, value->constant, sizeof value->constant);
        return;
    }
    if (value->form & BRZ_SEGMENTED) {
        segments_at(value, moment, result);
    } else if (value->form == BRZ_PICK) {
        int picked = (int)((double)brz_random(moment->key, value->channel) * value->count);
        brz_value_at(&value->parts[picked], moment, result);
    } else if (value->form == BRZ_EXPRESSION) {
        double number = brz_expression_at(value->expression, moment);
        for (int c = 0; c < 4; c++)
            result[c] = c < value->width && !isnan(number) ? number : 0;
    } else {
        parts_at(value, moment, result);
    }
    for (int c = 0; c < value->width; c++)
        result[c] = BRZ_CLAMP(result[c], value->min, value->max);
}

void brz_floats_at(const brz_value *value, const brz_moment *moment, float *result, int count)
{
    double exact[4];
    brz_value_at(value, moment, exact);
    for (int c = 0; c < count; c++)
        result[c] = (float)exact[c];
}

float brz_number_at(const brz_value *value, const brz_moment *moment)
{
    float number;
    brz_floats_at(value, moment, &number, 1);
    return number;
}

static void widen(double bounds[2], double number)
{
    bounds[0] = BRZ_MIN(bounds[0], number);
    bounds[1] = BRZ_MAX(bounds[1], number);
}

/* A cubic stays within its Bézier control points. */
static void widen_by_segment(double bounds[2], const brz_segment *segment, int c)
{
    const double(*terms)[4] = segment->terms;
    widen(bounds, terms[0][c]);
    widen(bounds, terms[0][c] + terms[1][c] / 3);
    widen(bounds, terms[0][c] + (2 * terms[1][c] + terms[2][c]) / 3);
    widen(bounds, terms[0][c] + terms[1][c] + terms[2][c] + terms[3][c]);
}

static void combine_bounds(const brz_value *value, int index, int component, double bounds[2])
{
    double part[2], before[2] = {bounds[0], bounds[1]};
    brz_value_bounds(&value->parts[index], component, part);
    if (index > 0 && value->form == BRZ_ADD) {
        bounds[0] += part[0];
        bounds[1] += part[1];
    } else if (index > 0 && value->form == BRZ_MULTIPLY) {
        bounds[0] = bounds[1] = before[0] * part[0];
        for (int corner = 1; corner < 4; corner++)
            widen(bounds, before[corner / 2] * part[corner % 2]);
    } else {
        widen(bounds, part[0]);
        widen(bounds, part[1]);
    }
}

void brz_value_bounds(const brz_value *value, int component, double bounds[2])
{
    if (value->form == BRZ_CONSTANT) {
        bounds[0] = bounds[1] = value->constant[component];
        return;
    }
    bool unknown = value->form == BRZ_EXPRESSION;
    bounds[0] = unknown ? -INFINITY : INFINITY;
    bounds[1] = -bounds[0];
    for (int i = 0; i < value->count; i++) {
        if (value->form & BRZ_SEGMENTED)
            widen_by_segment(bounds, &value->segments[i], component);
        else if (value->form != BRZ_AXES)
            combine_bounds(value, i, component, bounds);
        else if (i == component)
            brz_value_bounds(&value->parts[i], 0, bounds);
    }
    for (int end = 0; end < 2; end++)
        bounds[end] = BRZ_CLAMP(bounds[end], value->min, value->max);
}

double brz_value_most(const brz_value *value)
{
    double bounds[2];
    brz_value_bounds(value, 0, bounds);
    return bounds[1];
}

bool brz_value_is(const brz_value *value, double number)
{
    bool same = true;
    for (int c = 0; c < BRZ_MAX(value->width, 1); c++) {
        double bounds[2];
        brz_value_bounds(value, c, bounds);
        same &= bounds[0] == number && bounds[1] == number;
    }
    return same;
}

static bool numbers_alike(const double *numbers, int count)
{
    return count < 2 || (numbers[0] == numbers[1] && numbers_alike(numbers + 1, count - 1));
}

bool brz_value_alike(const brz_value *value)
{
    if (value->form == BRZ_CONSTANT)
        return numbers_alike(value->constant, value->width);
    bool alike = value->form != BRZ_AXES && (value->form != BRZ_WOBBLE || value->together);
    for (int i = 0; alike && i < value->count; i++) {
        if (value->form & BRZ_SEGMENTED)
            for (int power = 0; power < 4; power++)
                alike &= numbers_alike(value->segments[i].terms[power], value->width);
        else
            alike = brz_value_alike(&value->parts[i]);
    }
    return alike;
}

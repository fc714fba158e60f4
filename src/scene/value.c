#include "scene/value.h"

#include "base/random.h"

static void segments_at(const brz_value *value, double x, double result[4])
{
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

static void parts_at(const brz_value *value, const brz_moment *moment, double result[4])
{
    brz_value_at(value->parts, moment, result);
    for (int i = 1; i < value->count; i++) {
        double part[4];
        brz_value_at(&value->parts[i], moment, part);
        for (int c = 0; c < value->width; c++) {
            if (value->form == BRZ_RANDOM)
                result[c] += (part[c] - result[c]) * brz_random(moment->key, value->channel);
            else if (value->form == BRZ_MULTIPLY)
                result[c] *= part[c];
            else if (c == i)
                result[c] = part[0];
        }
    }
}

void brz_value_at(const brz_value *value, const brz_moment *moment, double result[4])
{
    if (value->form == BRZ_CONSTANT)
        memcpy(result, value->constant, sizeof value->constant);
    else if (value->form == BRZ_CURVE)
        segments_at(value, moment->life, result);
    else if (value->form == BRZ_CYCLE)
        segments_at(value, moment->cycle, result);
    else if (value->form == BRZ_KEYS)
        segments_at(value, moment->time, result);
    else
        parts_at(value, moment, result);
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

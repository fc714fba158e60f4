#include "scene/easing.h"

#include "base/maths.h"

#include <string.h>

typedef enum family { QUADRATIC, CUBIC, SINE, EXPO, BACK, ELASTIC, BOUNCE } family;
enum { IN, OUT, IN_OUT, WAYS };

/* A bounce's corners are at elevenths, so they fall between pieces. */
enum { PIECES = 22 };

static double bounce_in(double s)
{
    static const double arcs[][2] = {{0.5, 0.5}, {2, 1}, {5, 2}, {11, 4}}; /* middle, half width */
    double x = 11 * s;
    int arc = (x > 1) + (x > 3) + (x > 7);
    return (arcs[arc][1] * arcs[arc][1] - (x - arcs[arc][0]) * (x - arcs[arc][0])) / 16;
}

static double ease_in(family kind, double s)
{
    const double overshoot = 1.70158; /* by a tenth */
    double growth = (brz_pow(2, (float)(10 * s)) - 1) / 1023.0;
    switch (kind) {
    case QUADRATIC:
        return s * s;
    case CUBIC:
        return s * s * s;
    case SINE:
        return 1 - brz_cos_turns(s / 4);
    case EXPO:
        return growth;
    case BACK:
        return s * s * ((overshoot + 1) * s - overshoot);
    case ELASTIC:
        return growth * brz_cos_turns((1 - s) / 0.3);
    default:
        return bounce_in(s);
    }
}

static double bezier(double from, double first, double second, double to, double s)
{
    double r = 1 - s;
    return r * r * (r * from + 3 * s * first) + s * s * (3 * r * second + s * to);
}

static double timing(const double handles[4], double s)
{
    double low = 0, width = 1;
    for (int halving = 0; halving < 50; halving++) {
        width /= 2;
        low += bezier(0, handles[0], handles[2], 1, low + width) <= s ? width : 0;
    }
    return bezier(0, handles[1], handles[3], 1, low);
}

static double progress(const brz_point *point, double s)
{
    if (point->ease == BRZ_EASE_TIMING)
        return timing(point->handles[0], s);
    if (point->ease == BRZ_EASE_SMOOTH)
        return bezier(0, 0, 1, 1, s);
    family kind = (point->ease - BRZ_EASE_FAMILIES) / WAYS;
    int way = (point->ease - BRZ_EASE_FAMILIES) % WAYS;
    if (way == IN_OUT)
        return s < 0.5 ? ease_in(kind, 2 * s) / 2 : 1 - ease_in(kind, 2 - 2 * s) / 2;
    return way == IN ? ease_in(kind, s) : 1 - ease_in(kind, 1 - s);
}

int brz_ease_pieces(brz_ease ease)
{
    if (ease < BRZ_EASE_FAMILIES)
        return ease == BRZ_EASE_TIMING ? PIECES : 1;
    family kind = (ease - BRZ_EASE_FAMILIES) / WAYS;
    int halves = (ease - BRZ_EASE_FAMILIES) % WAYS == IN_OUT ? 2 : 1;
    return halves * (kind == QUADRATIC || kind == CUBIC || kind == BACK ? 1 : PIECES);
}

/* Catmull and Rom's slope at a point. A path that ends where it began is smooth there too. */
static double slope(const brz_point *points, int count, int index, int c)
{
    const brz_point *before = &points[index - (index > 0)];
    const brz_point *after = &points[index + (index < count - 1)], *last = &points[count - 1];
    bool closed = count > 2;
    for (int component = 0; component < 4; component++)
        closed &= points[0].level[component] == last->level[component];
    double span = after->at - before->at;
    if (closed && (index == 0 || index == count - 1)) {
        before = last - 1;
        after = points + 1;
        span = (last->at - before->at) + (after->at - points[0].at);
    }
    return span > 0 ? (after->level[c] - before->level[c]) / span : 0;
}

static double level_at(const brz_point *points, int count, int index, int c, double s)
{
    const brz_point *from = &points[index], *to = from + 1;
    double a = from->level[c], b = to->level[c], third = (to->at - from->at) / 3;
    if (from->ease == BRZ_EASE_HANDLES)
        return bezier(a, from->handles[0][c], from->handles[1][c], b, s);
    if (from->ease == BRZ_EASE_SPLINE)
        return bezier(a, a + third * slope(points, count, index, c),
                      b - third * slope(points, count, index + 1, c), b, s);
    return s == 0 ? a : a + (b - a) * progress(from, s);
}

/* The cubic through four evenly spaced samples. */
static void fit_cubic(const double y[4], brz_segment *segment, int c)
{
    double first = y[1] - y[0], second = y[2] - y[0], third = y[3] - y[0];
    segment->terms[0][c] = y[0];
    segment->terms[1][c] = 9 * first - 4.5 * second + third;
    segment->terms[2][c] = -22.5 * first + 18 * second - 4.5 * third;
    segment->terms[3][c] = 13.5 * (first - second) + 4.5 * third;
}

static void fill_piece(const brz_point *points, int count, int index, int piece, int pieces,
                       brz_segment *segment)
{
    const brz_point *from = &points[index];
    double span = index + 1 < count ? from[1].at - from->at : 0;
    *segment = (brz_segment){.start = from->at + span * piece / pieces};
    memcpy(segment->terms[0], from->level, sizeof from->level);
    if (span < 1e-12 || from->ease == BRZ_EASE_STEP)
        return;
    segment->rate = pieces / span;
    for (int c = 0; c < 4; c++) {
        double samples[4];
        if (from->ease == BRZ_EASE_LINEAR) {
            segment->terms[1][c] = from[1].level[c] - from->level[c];
            continue;
        }
        for (int i = 0; i < 4; i++)
            samples[i] = level_at(points, count, index, c, (piece + i / 3.0) / pieces);
        fit_cubic(samples, segment, c);
    }
}

int brz_ease_points(const brz_point *points, int count, brz_segment *segments)
{
    int total = 0;
    for (int index = 0; index < count; index++) {
        int pieces = index + 1 < count ? brz_ease_pieces(points[index].ease) : 1;
        for (int piece = 0; segments && piece < pieces; piece++)
            fill_piece(points, count, index, piece, pieces, &segments[total + piece]);
        total += pieces;
    }
    return total;
}

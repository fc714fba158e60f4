/* The ways from one point of a curve to the next, as cubic segments. */
#ifndef BRZ_SCENE_EASING_H
#define BRZ_SCENE_EASING_H

#include "scene/value.h"

#define BRZ_EASE_NAMES                                                                             \
    "linear", "step", "smooth", "spline", "in", "out", "in_out", "cubic_in", "cubic_out",          \
        "cubic_in_out", "sine_in", "sine_out", "sine_in_out", "expo_in", "expo_out",               \
        "expo_in_out", "back_in", "back_out", "back_in_out", "elastic_in", "elastic_out",          \
        "elastic_in_out", "bounce_in", "bounce_out", "bounce_in_out"

typedef enum brz_ease {
    BRZ_EASE_HANDLES = -2, /* a Bézier curve through values */
    BRZ_EASE_TIMING = -1,  /* a Bézier curve through time and progress, as in CSS */
    BRZ_EASE_LINEAR,
    BRZ_EASE_STEP,
    BRZ_EASE_SMOOTH,
    BRZ_EASE_SPLINE,
    BRZ_EASE_FAMILIES, /* from here on, each family's in, out and in_out */
} brz_ease;

typedef struct brz_point {
    double at, level[4];
    brz_ease ease;        /* towards the next point */
    double handles[2][4]; /* for BRZ_EASE_TIMING, the first is x1, y1, x2, y2 */
} brz_point;

/* The segments from a point with this ease to the next. */
int brz_ease_pieces(brz_ease ease);

/* Returns the number of segments, and writes them unless `segments` is NULL. */
int brz_ease_points(const brz_point *points, int count, brz_segment *segments);

#endif

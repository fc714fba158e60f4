/* A setting that may vary: at random, over a life, over an emitter's cycle or over scene time. */
#ifndef BRZ_SCENE_VALUE_H
#define BRZ_SCENE_VALUE_H

#include <stdbool.h>
#include <stdint.h>

/* The first four are also bits, for sets of forms. */
typedef enum brz_form {
    BRZ_CONSTANT = 0,
    BRZ_RANDOM = 1,    /* between parts[0] and parts[1] */
    BRZ_CURVE = 2,     /* segments over a life */
    BRZ_CYCLE = 4,     /* segments over the emitter's cycle */
    BRZ_KEYS = 8,      /* segments over scene time */
    BRZ_MULTIPLY = 16, /* the product of the parts */
    BRZ_AXES = 32,     /* one part for each component */
} brz_form;

enum { BRZ_ANY_FORM = BRZ_RANDOM | BRZ_CURVE | BRZ_CYCLE | BRZ_KEYS };

/* A cubic in s = (x − start)·rate, which holds from `start` until the next segment's. Before the
   first segment s is 0, and the last one is flat. */
typedef struct brz_segment {
    double start, rate;
    double terms[4][4]; /* [power of s][component] */
} brz_segment;

typedef struct brz_value {
    brz_form form;
    uint8_t uses;     /* every form in this value or its parts, of BRZ_ANY_FORM */
    uint8_t width;    /* components; 0 if the key was absent and has no default */
    int count;        /* of parts or segments */
    uint32_t channel; /* for brz_random: a hash of the key, so each setting draws on its own */
    union {
        double constant[4];
        struct brz_value *parts;
        brz_segment *segments;
    };
} brz_value;

typedef struct brz_moment {
    double time, life, cycle;
    uint32_t key; /* of the particle or object, for brz_random */
} brz_moment;

/* Components past the value's width are 0. */
void brz_value_at(const brz_value *value, const brz_moment *moment, double result[4]);

float brz_number_at(const brz_value *value, const brz_moment *moment);
void brz_floats_at(const brz_value *value, const brz_moment *moment, float *result, int count);

#endif

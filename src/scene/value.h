/* A setting that may vary: at random, over a life, over an emitter's cycle or over scene time. */
#ifndef BRZ_SCENE_VALUE_H
#define BRZ_SCENE_VALUE_H

#include <stdbool.h>
#include <stdint.h>

/* Each is also a bit, for sets of forms. */
typedef enum brz_form {
    BRZ_CONSTANT = 0,
    BRZ_RANDOM = 1,        /* between parts[0] and parts[1] */
    BRZ_CURVE = 2,         /* segments over a life */
    BRZ_CYCLE = 4,         /* segments over the emitter's cycle */
    BRZ_KEYS = 8,          /* segments over scene time */
    BRZ_MULTIPLY = 16,     /* the product of the parts */
    BRZ_AXES = 32,         /* one part for each component */
    BRZ_SPEED_CURVE = 64,  /* segments over speed */
    BRZ_ALONG = 128,       /* segments from a trail's head to its tail */
    BRZ_ADD = 256,         /* the sum of the parts */
    BRZ_PICK = 512,        /* one of the parts, at random */
    BRZ_WOBBLE = 1024,     /* smooth noise between parts[0] and parts[1] */
    BRZ_EXPRESSION = 2048, /* a formula */
} brz_form;

enum {
    BRZ_ANY_FORM = BRZ_RANDOM | BRZ_CURVE | BRZ_CYCLE | BRZ_KEYS,
    BRZ_SEGMENTED = BRZ_CURVE | BRZ_CYCLE | BRZ_KEYS | BRZ_SPEED_CURVE | BRZ_ALONG,
};

/* A cubic in s = (x − start)·rate, which holds from `start` until the next segment's. Before the
   first segment s is 0, and the last one is flat. */
typedef struct brz_segment {
    double start, rate;
    double terms[4][4]; /* [power of s][component] */
} brz_segment;

typedef enum brz_repeat { BRZ_HOLD, BRZ_WRAP, BRZ_PING_PONG } brz_repeat;
typedef enum brz_wobble_clock { BRZ_OVER_AGE, BRZ_OVER_LIFE, BRZ_OVER_TIME } brz_wobble_clock;

typedef struct brz_value {
    brz_form form;
    uint8_t uses;     /* what it or its parts vary with: BRZ_RANDOM and BRZ_SEGMENTED bits */
    uint8_t width;    /* components; 0 if the key was absent and has no default */
    uint8_t repeat;   /* a brz_repeat, past the last segment */
    uint8_t clock;    /* a wobble's brz_wobble_clock */
    bool together;    /* a wobble's components rise and fall as one */
    int count;        /* of parts or segments */
    uint32_t channel; /* for brz_random: a hash of the key, so each setting draws on its own */
    float frequency;  /* of a wobble */
    float min, max;   /* results are held between these */
    union {
        double constant[4];
        struct brz_value *parts;
        brz_segment *segments;
        const struct brz_expression *expression;
    };
} brz_value;

typedef struct brz_moment {
    double time, life, cycle;
    uint32_t key; /* of the particle or object, for brz_random */
    double age, speed, along;
    double period; /* of a seamless loop that a wobble must fit, or 0 */
    bool mortal;   /* it is a particle, whose age repeats with a loop anyway */
} brz_moment;

/* Components past the value's width are 0. */
void brz_value_at(const brz_value *value, const brz_moment *moment, double result[4]);

float brz_number_at(const brz_value *value, const brz_moment *moment);
void brz_floats_at(const brz_value *value, const brz_moment *moment, float *result, int count);

/* The component is never below bounds[0] or above bounds[1]. */
void brz_value_bounds(const brz_value *value, int component, double bounds[2]);

/* The upper bound of the first component. */
double brz_value_most(const brz_value *value);

/* Whether all components are sure to equal the first. */
bool brz_value_alike(const brz_value *value);

/* Whether every component is always `number`. An absent value is always 0. */
bool brz_value_is(const brz_value *value, double number);

/* The nearest frequency that goes a whole number of times into `period`, and is 0 only if
   `frequency` is. A period of 0 changes nothing. */
double brz_fit_frequency(double frequency, double period);

#endif

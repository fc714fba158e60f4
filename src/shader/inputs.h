/* The numbers that the renderer hands to programs. */
#ifndef BRZ_SHADER_INPUTS_H
#define BRZ_SHADER_INPUTS_H

/* Floats that a vertex stage may pass on. */
enum { BRZ_MAX_VARYINGS = 64 };

/* A vector takes as many places as it has components. Points are in render space. */
typedef enum brz_input {
    /* The same for a whole frame */
    BRZ_IN_TIME,
    BRZ_IN_HALF_HEIGHT,
    BRZ_IN_NEAR,
    BRZ_IN_FAR,
    BRZ_IN_EYE,
    BRZ_IN_RIGHT = BRZ_IN_EYE + 3,
    BRZ_IN_UP = BRZ_IN_RIGHT + 3,
    BRZ_IN_FORWARD = BRZ_IN_UP + 3,
    BRZ_IN_SIZE = BRZ_IN_FORWARD + 3,

    /* For an emitter, or one piece of it */
    BRZ_IN_FLIPBOOK = BRZ_IN_SIZE + 2,
    BRZ_IN_EMITTER_LIFE = BRZ_IN_FLIPBOOK + 2,
    BRZ_IN_EMITTER_AGE,
    BRZ_IN_EMITTER_POSITION,
    BRZ_IN_EMITTER_VELOCITY = BRZ_IN_EMITTER_POSITION + 3,
    BRZ_IN_FRONT_FACING = BRZ_IN_EMITTER_VELOCITY + 3,
    BRZ_IN_TANGENTS,                     /* along u, then against v */
    BRZ_IN_SLOPES = BRZ_IN_TANGENTS + 6, /* of u, then v: for a pixel across, then one down */

    /* For a particle: the same for a batch of fragments, but not for one of vertices */
    BRZ_IN_FIXED_LIGHT = BRZ_IN_SLOPES + 4,
    BRZ_IN_CENTRE = BRZ_IN_FIXED_LIGHT + 3,
    BRZ_IN_VELOCITY = BRZ_IN_CENTRE + 3,
    BRZ_IN_FRAME = BRZ_IN_VELOCITY + 3,
    BRZ_IN_AGE,
    BRZ_IN_LIFE,
    BRZ_IN_LIFETIME,
    BRZ_IN_RANDOM,
    BRZ_IN_CUSTOM,

    /* For each vertex or fragment */
    BRZ_IN_POSITION = BRZ_IN_CUSTOM + 16,
    BRZ_IN_NORMAL = BRZ_IN_POSITION + 3,
    BRZ_IN_UV = BRZ_IN_NORMAL + 3,
    BRZ_IN_COLOR = BRZ_IN_UV + 2, /* in a post pass, the picture's */

    /* For each fragment */
    BRZ_IN_COVERAGE = BRZ_IN_COLOR + 4,
    BRZ_IN_DEPTH,
    BRZ_IN_SCENE_DEPTH,
    BRZ_IN_WEIGHTS,
    BRZ_IN_TRAIL = BRZ_IN_WEIGHTS + 2,
    BRZ_IN_OFFSET = BRZ_IN_TRAIL + 2, /* in pixels, from the batch's first */

    /* For a batch of fragments: its first pixel, and the outputs of its triangle's vertices */
    BRZ_IN_CORNER = BRZ_IN_OFFSET + 2,
    BRZ_IN_VARYINGS = BRZ_IN_CORNER + 2,
    BRZ_INPUT_COUNT = BRZ_IN_VARYINGS + 3 * BRZ_MAX_VARYINGS,
} brz_input;

#endif

/* Texture coordinates, shapes and noise. */
#include "shader/graph/nodes.h"

#include <string.h>

#define IN(input, component) call->in[input].at[component]

enum { MOST_OCTAVES = 8 };

static bool tile(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    for (int i = 0; i < call->out.width; i++)
        call->out.at[i] = IR(ADD, IR(MUL, IN(0, i), IN(1, i)), IN(2, i));
    return true;
}

/* In a seamless loop, a constant speed is fitted to a whole number of repeats. */
static bool scroll(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    const brz_settings *render = &call->stage->job->scene->render;
    for (int i = 0; i < 2; i++) {
        brz_id speed = IN(1, i);
        if (render->loop && brz_ir_is_constant(ir, speed)) {
            float constant;
            memcpy(&constant, &brz_ir_node(ir, speed)->immediate, sizeof constant);
            speed = IR_NUMBER((float)brz_fit_frequency(constant, render->frames / render->fps));
        }
        call->out.at[i] =
            IR(ADD, IN(0, i), IR(MUL, speed, brz_stage_input(call->stage, BRZ_IN_TIME)));
    }
    return true;
}

/* The first input less the second, and the length of that. */
static brz_id from_centre(brz_node_call *call, brz_id offset[2])
{
    brz_ir *ir = call->ir;
    for (int i = 0; i < 2; i++)
        offset[i] = IR(SUB, IN(0, i), IN(1, i));
    return IR(SQRT, brz_ir_dot(ir, offset, offset, 2));
}

/* The variant twirls: its angle grows with the distance from the centre. */
static bool rotate(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id offset[2], reach = from_centre(call, offset);
    brz_id angle = brz_ir_scalar(ir, GLSLstd450Radians, IN(2, 0), 0, 0);
    angle = call->variant ? IR(MUL, angle, reach) : angle;
    brz_id rows[2][2] = {{IR(COS, angle), IR_NEGATE(IR(SIN, angle))},
                         {IR(SIN, angle), IR(COS, angle)}};
    for (int i = 0; i < 2; i++)
        call->out.at[i] = IR(ADD, brz_ir_dot(ir, rows[i], offset, 2), IN(1, i));
    return true;
}

static bool polar(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id offset[2], reach = from_centre(call, offset);
    call->out.at[0] = IR(ADD, reach, reach);
    call->out.at[1] =
        IR(FRACT, IR(MUL, IR(ATAN2, IR_NEGATE(offset[1]), offset[0]), IR_NUMBER(0.5f / BRZ_PI)));
    return true;
}

static bool pixelate(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    for (int i = 0; i < 2; i++)
        call->out.at[i] =
            IR(DIV, IR(ADD, IR(FLOOR, IR(MUL, IN(0, i), IN(1, i))), IR_NUMBER(0.5f)), IN(1, i));
    return true;
}

static bool flipbook(brz_node_call *call)
{
    brz_stage_flipbook(call->stage, call->in[0].at, call->in[1].at, IN(2, 0), call->out.at);
    return true;
}

static bool checker(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id sum = BRZ_ZERO;
    for (int i = 0; i < call->out.width; i++)
        sum = IR(ADD, sum, IR(FLOOR, IR(MUL, IN(0, i), IN(1, i))));
    call->out = (brz_wire){1, {brz_ir_mod(ir, sum, IR_NUMBER(2))}};
    return true;
}

/* 1 inside, falling to 0 at the outline over `softness`. The variant is a rectangle. */
static bool shape(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id offset[2], reach = from_centre(call, offset), inside = IR(SUB, IN(2, 0), reach);
    for (int i = 0; call->variant && i < 2; i++) {
        brz_id margin = IR(SUB, IR(MUL, IN(2, i), IR_NUMBER(0.5f)), IR_ABS(offset[i]));
        inside = i ? IR(MIN, inside, margin) : margin;
    }
    brz_id softness = IR(MAX, IN(3, 0), IR_NUMBER(1e-6f));
    call->out =
        (brz_wire){1, {brz_ir_scalar(ir, GLSLstd450SmoothStep, BRZ_ZERO, softness, inside)}};
    return true;
}

/* A point of a lattice of up to four dimensions: its cell, and where it is in that. */
typedef struct lattice {
    int axes;
    brz_id keys[4][3]; /* what each axis adds to a hash: for the cell before, this, and the next */
    brz_id within[4];
} lattice;

static lattice locate(brz_ir *ir, const brz_wire *position, brz_id scale, brz_id seed)
{
    static const uint32_t steps[] = {0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu};
    lattice point = {.axes = position->width};
    for (int axis = 0; axis < point.axes; axis++) {
        brz_id scaled = IR(MUL, position->at[axis], scale), cell = IR(FLOOR, scaled);
        brz_id key =
            IR(IADD, IR(IMUL, IR(TO_INT, cell), IR_BITS(steps[axis])), axis ? BRZ_ZERO : seed);
        point.within[axis] = IR(SUB, scaled, cell);
        for (int k = 0; k < 3; k++)
            point.keys[axis][k] = IR(IADD, key, IR_BITS((k - 1u) * steps[axis]));
    }
    return point;
}

static brz_id scramble(brz_ir *ir, brz_id key)
{
    key = IR(IMUL, IR(XOR, key, IR(SHR, key, IR_BITS(16))), IR_BITS(0x85ebca6bu));
    return IR(IMUL, IR(XOR, key, IR(SHR, key, IR_BITS(13))), IR_BITS(0xc2b2ae35u));
}

/* From −1 to 1: one of a hash's four bytes, with those below it as finer detail. */
static brz_id signed_share(brz_ir *ir, brz_id hash, int byte)
{
    return IR(MUL, IR(FROM_INT, IR(SHL, hash, IR_BITS(8 * byte))), IR_NUMBER(0x1p-31f));
}

static brz_id seed_key(brz_ir *ir, brz_id seed, int octave)
{
    return scramble(ir, IR(IADD, IR(TO_INT, IR(MUL, seed, IR_NUMBER(65536))), IR_BITS(octave + 1)));
}

/* From −1 to 1. Each corner has a random slope, or else a random value. */
static brz_id one_octave(brz_ir *ir, const lattice *point, bool slopes)
{
    brz_id corners[16] = {0};
    for (int corner = 0; corner < 1 << point->axes; corner++) {
        brz_id key = BRZ_ZERO, slope[4], offset[4];
        for (int axis = 0; axis < point->axes; axis++)
            key = IR(IADD, key, point->keys[axis][1 + (corner >> axis & 1)]);
        brz_id hash = scramble(ir, key);
        for (int axis = 0; axis < point->axes; axis++) {
            slope[axis] = signed_share(ir, hash, axis);
            offset[axis] = IR(SUB, point->within[axis], IR_NUMBER(corner >> axis & 1));
        }
        corners[corner] =
            slopes ? brz_ir_dot(ir, slope, offset, point->axes) : signed_share(ir, hash, 0);
    }
    for (int axis = point->axes; axis-- > 0;)
        for (int corner = 0; corner < 1 << axis; corner++)
            corners[corner] = brz_ir_mix(ir, corners[corner], corners[corner + (1 << axis)],
                                         IR(HERMITE, point->within[axis]));
    return corners[0];
}

/* The variant is gradient noise, which spreads less widely than value noise and is scaled up. */
static bool noise(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    int octaves = 1;
    if (!brz_node_setting(
            call, &(brz_field){"octaves", .type = BRZ_INT, BRZ_RANGE(1, MOST_OCTAVES)}, &octaves))
        return false;
    brz_id sum = BRZ_ZERO, total = BRZ_ZERO, weight = IR_NUMBER(1);
    for (int octave = 0; octave < octaves; octave++) {
        brz_id scale = IR(MUL, IN(1, 0), IR_NUMBER(1 << octave));
        lattice point = locate(ir, &call->in[0], scale, seed_key(ir, IN(2, 0), octave));
        sum = IR(ADD, sum, IR(MUL, one_octave(ir, &point, call->variant), weight));
        total = IR(ADD, total, weight);
        weight = IR(MUL, weight, IN(3, 0));
    }
    brz_id gain = IR(DIV, IR_NUMBER(call->variant ? 0.9f : 0.5f), total);
    call->out = (brz_wire){1, {IR_SATURATE(IR(ADD, IR(MUL, sum, gain), IR_NUMBER(0.5f)))}};
    return true;
}

/* The distances to the nearest point and the next, and a random number for the nearest's cell. */
static bool voronoi(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    lattice point = locate(ir, &call->in[0], IN(1, 0), seed_key(ir, IN(2, 0), 0));
    brz_id nearest = IR_NUMBER(64), second = nearest, cell = BRZ_ZERO, half = IR_NUMBER(0.5f);
    brz_id spread = IR(MUL, IR_SATURATE(IN(3, 0)), half);
    static const int neighbours[] = {1, 3, 9, 27, 81};
    for (int neighbour = 0; neighbour < neighbours[point.axes]; neighbour++) {
        brz_id key = BRZ_ZERO, offset[4];
        for (int axis = 0; axis < point.axes; axis++)
            key = IR(IADD, key, point.keys[axis][neighbour / neighbours[axis] % 3]);
        brz_id hash = scramble(ir, key);
        for (int axis = 0; axis < point.axes; axis++) {
            int step = neighbour / neighbours[axis] % 3;
            brz_id centre = IR(SUB, IR_NUMBER(step - 0.5f), point.within[axis]);
            offset[axis] = IR(ADD, IR(MUL, signed_share(ir, hash, axis), spread), centre);
        }
        brz_id squared = brz_ir_dot(ir, offset, offset, point.axes);
        cell = IR(SELECT, IR(LESS, squared, nearest), hash, cell);
        second = IR(MIN, IR(MAX, squared, nearest), second);
        nearest = IR(MIN, squared, nearest);
    }
    brz_id random = IR(ADD, IR(MUL, signed_share(ir, scramble(ir, cell), 0), half), half);
    call->out = (brz_wire){3, {IR(SQRT, nearest), IR(SQRT, second), random}};
    return true;
}

// clang-format off
#define UV {"uv", 2, "\"uv\""}
#define CENTRE {"centre", 2, "0.5"}
#define POSITION(width) {"position", width, "\"uv\""}
#define LATTICE POSITION(BRZ_ANY_WIDTH), {"scale", 1, "4"}, {"seed", 1, "0"}
#define OCTAVES {"roughness", 1, "0.5"}, {"octaves", BRZ_NO_WIRE, "1"}

const brz_node_type brz_pattern_nodes[] = {
    {"tile", tile, 0, {UV, {"scale", 2, "1"}, {"offset", 2, "0"}}},
    {"scroll", scroll, 0, {UV, {"speed", 2}}},
    {"rotate", rotate, false, {UV, CENTRE, {"angle", 1}}},
    {"twirl", rotate, true, {UV, CENTRE, {"angle", 1, "360"}}},
    {"polar", polar, 0, {UV, CENTRE}},
    {"pixelate", pixelate, 0, {UV, {"cells", 2, "16"}}},
    {"flipbook", flipbook, 0, {UV, {"tiles", 2}, {"frame", 1}}},

    {"checker", checker, 0, {POSITION(BRZ_SAME_WIDTH), {"scale", BRZ_SAME_WIDTH, "4"}}},
    {"circle", shape, false, {UV, CENTRE, {"radius", 1, "0.5"}, {"softness", 1, "0.02"}}},
    {"rectangle", shape, true, {UV, CENTRE, {"size", 2, "1"}, {"softness", 1, "0.02"}}},
    {"noise", noise, true, {LATTICE, OCTAVES}},
    {"value_noise", noise, false, {LATTICE, OCTAVES}},
    {"voronoi", voronoi, 0, {LATTICE, {"jitter", 1, "1"}}},
    {0},
};
// clang-format on

/* Arithmetic, ranges, logic and vectors. Truth is 1, and falsehood 0. */
#include "shader/graph/nodes.h"

typedef enum formula {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    MODULO,
    NEGATE,
    ONE_MINUS,
    RECIPROCAL,
    SATURATE,
    REMAP,
    POSTERIZE,
    LESS,
    GREATER,
    EQUAL,
    AND,
    OR,
    NOT,
    BRANCH,
    DDX, /* the derivatives come last */
    DDY,
    FWIDTH,
} formula;

static brz_id apply(brz_ir *ir, formula which, const brz_id *x)
{
    brz_id one = IR_NUMBER(1);
    // clang-format off
    switch (which) {
    case ADD: return IR(ADD, x[0], x[1]);
    case SUBTRACT: return IR(SUB, x[0], x[1]);
    case MULTIPLY: return IR(MUL, x[0], x[1]);
    case DIVIDE: return IR(DIV, x[0], x[1]);
    case MODULO: return brz_ir_mod(ir, x[0], x[1]);
    case NEGATE: return IR_NEGATE(x[0]);
    case ONE_MINUS: return IR(SUB, one, x[0]);
    case RECIPROCAL: return IR(DIV, one, x[0]);
    case SATURATE: return IR_SATURATE(x[0]);
    case REMAP:
        return brz_ir_mix(ir, x[3], x[4], IR(DIV, IR(SUB, x[0], x[1]), IR(SUB, x[2], x[1])));
    case POSTERIZE: return IR(DIV, IR(FLOOR, IR(MUL, x[0], x[1])), x[1]);
    case LESS: return IR(AND, IR(LESS, x[0], x[1]), one);
    case GREATER: return IR(AND, IR(LESS, x[1], x[0]), one);
    case EQUAL: return IR(AND, IR(AT_MOST, IR_ABS(IR(SUB, x[0], x[1])), x[2]), one);
    case AND: return IR(AND, IR(LESS, BRZ_ZERO, IR(MIN, x[0], x[1])), one);
    case OR: return IR(AND, IR(LESS, BRZ_ZERO, IR(MAX, x[0], x[1])), one);
    case NOT: return IR(AND, IR(AT_MOST, x[0], BRZ_ZERO), one);
    case BRANCH: return IR(SELECT, IR(LESS, BRZ_ZERO, x[0]), x[1], x[2]);
    case DDX: return IR(DDX, x[0]);
    case DDY: return IR(DDY, x[0]);
    default: return brz_ir_fwidth(ir, x[0]);
    }
    // clang-format on
}

static bool each_component(brz_node_call *call)
{
    if (call->variant >= DDX && call->stage->kind == BRZ_VERTEX_STAGE)
        return brz_reject(call->reader, call->path, "the vertex stage has no derivatives");
    for (int c = 0; c < call->out.width; c++) {
        brz_id operands[BRZ_MAX_NODE_INPUTS];
        for (int i = 0; i < BRZ_MAX_NODE_INPUTS; i++)
            operands[i] = call->in[i].at[c];
        call->out.at[c] = apply(call->ir, call->variant, operands);
    }
    return true;
}

static bool glsl_function(brz_node_call *call)
{
    const brz_id *arguments[] = {call->in[0].at, call->in[1].at, call->in[2].at};
    call->out.width =
        brz_ir_function(call->ir, call->variant, arguments, call->out.width, call->out.at);
    return true;
}

static bool dot(brz_node_call *call)
{
    call->out =
        (brz_wire){1, {brz_ir_dot(call->ir, call->in[0].at, call->in[1].at, call->out.width)}};
    return true;
}

/* The vector times the matrix that has these columns, plus an offset. */
static bool matrix(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    for (int row = 0; row < 3; row++) {
        brz_id entries[3] = {call->in[1].at[row], call->in[2].at[row], call->in[3].at[row]};
        call->out.at[row] =
            IR(ADD, brz_ir_dot(ir, entries, call->in[0].at, 3), call->in[4].at[row]);
    }
    return true;
}

/* Rodrigues' formula. */
static bool rotate_about(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    const brz_id *v = call->in[0].at;
    brz_id axis[4], across[4],
        angle = brz_ir_scalar(ir, GLSLstd450Radians, call->in[2].at[0], 0, 0);
    brz_ir_function(ir, GLSLstd450Normalize, (const brz_id *[3]){call->in[1].at}, 3, axis);
    brz_ir_function(ir, GLSLstd450Cross, (const brz_id *[3]){axis, v}, 3, across);
    brz_id along = brz_ir_dot(ir, axis, v, 3);
    for (int i = 0; i < 3; i++) {
        brz_id flat = brz_ir_mix(ir, IR(MUL, axis[i], along), v[i], IR(COS, angle));
        call->out.at[i] = IR(ADD, flat, IR(MUL, across[i], IR(SIN, angle)));
    }
    return true;
}

// clang-format off
#define OWN(name, formula, ...) {name, each_component, formula, {__VA_ARGS__}}
#define GLSL(name, function, ...) {name, glsl_function, GLSLstd450##function, {__VA_ARGS__}}
#define OR_ELSE(name, fallback) {name, BRZ_SAME_WIDTH, fallback}

const brz_node_type brz_maths_nodes[] = {
    OWN("add", ADD, {"a"}, {"b"}),
    OWN("subtract", SUBTRACT, {"a"}, {"b"}),
    OWN("multiply", MULTIPLY, {"a"}, {"b"}),
    OWN("divide", DIVIDE, {"a"}, {"b"}),
    OWN("modulo", MODULO, {"a"}, {"b"}),
    GLSL("power", Pow, {"a"}, {"b"}),
    GLSL("minimum", FMin, {"a"}, {"b"}),
    GLSL("maximum", FMax, {"a"}, {"b"}),
    OWN("negate", NEGATE, {"x"}),
    OWN("one_minus", ONE_MINUS, {"x"}),
    OWN("reciprocal", RECIPROCAL, {"x"}),
    GLSL("absolute", FAbs, {"x"}),
    GLSL("sign", FSign, {"x"}),
    GLSL("floor", Floor, {"x"}),
    GLSL("ceiling", Ceil, {"x"}),
    GLSL("round", Round, {"x"}),
    GLSL("truncate", Trunc, {"x"}),
    GLSL("fraction", Fract, {"x"}),
    GLSL("sqrt", Sqrt, {"x"}),
    GLSL("exp", Exp, {"x"}),
    GLSL("log", Log, {"x"}),
    GLSL("sin", Sin, {"x"}),
    GLSL("cos", Cos, {"x"}),
    GLSL("tan", Tan, {"x"}),
    GLSL("asin", Asin, {"x"}),
    GLSL("acos", Acos, {"x"}),
    GLSL("atan", Atan2, {"y"}, OR_ELSE("x", "1")),
    GLSL("radians", Radians, {"x"}),
    GLSL("degrees", Degrees, {"x"}),

    OWN("saturate", SATURATE, {"x"}),
    GLSL("clamp", FClamp, {"x"}, OR_ELSE("min", "0"), OR_ELSE("max", "1")),
    GLSL("mix", FMix, {"a"}, {"b"}, {"t"}),
    GLSL("step", Step, {"edge"}, {"x"}),
    GLSL("smoothstep", SmoothStep, OR_ELSE("from", "0"), OR_ELSE("to", "1"), {"x"}),
    OWN("remap", REMAP, {"x"}, OR_ELSE("from_min", "0"), OR_ELSE("from_max", "1"),
        OR_ELSE("to_min", "0"), OR_ELSE("to_max", "1")),
    OWN("posterize", POSTERIZE, {"x"}, OR_ELSE("steps", "4")),

    OWN("less", LESS, {"a"}, {"b"}),
    OWN("greater", GREATER, {"a"}, {"b"}),
    OWN("equal", EQUAL, {"a"}, {"b"}, OR_ELSE("within", "0")),
    OWN("and", AND, {"a"}, {"b"}),
    OWN("or", OR, {"a"}, {"b"}),
    OWN("not", NOT, {"x"}),
    OWN("branch", BRANCH, {"if"}, {"then"}, {"else"}),

    {"dot", dot, 0, {{"a"}, {"b"}}},
    GLSL("cross", Cross, {"a", 3}, {"b", 3}),
    GLSL("length", Length, {"x"}),
    GLSL("distance", Distance, {"a"}, {"b"}),
    GLSL("normalize", Normalize, {"x"}),
    GLSL("reflect", Reflect, {"x"}, {"normal"}),
    GLSL("refract", Refract, {"x"}, {"normal"}, {"ratio", 1}),
    {"rotate_about", rotate_about, 0, {{"x", 3}, {"axis", 3, "[0, 1, 0]"}, {"angle", 1}}},
    {"matrix", matrix, 0, {{"x", 3}, {"x_axis", 3, "[1, 0, 0]"}, {"y_axis", 3, "[0, 1, 0]"},
                           {"z_axis", 3, "[0, 0, 1]"}, {"offset", 3, "0"}}},

    OWN("ddx", DDX, {"x"}),
    OWN("ddy", DDY, {"x"}),
    OWN("fwidth", FWIDTH, {"x"}),
    {0},
};
// clang-format on

#include "shader/functions.h"

#include "base/maths.h"

#define NOT_SCALAR UINT32_MAX
#define SCALAR(function, x) brz_ir_scalar(ir, GLSLstd450##function, x, 0, 0)
#define ONE IR_NUMBER(1)
#define HALF IR_NUMBER(0.5f)

brz_id brz_ir_dot(brz_ir *ir, const brz_id *a, const brz_id *b, int width)
{
    brz_id sum = BRZ_ZERO;
    for (int i = 0; i < width; i++)
        sum = IR(ADD, sum, IR(MUL, a[i], b[i]));
    return sum;
}

brz_id brz_ir_mix(brz_ir *ir, brz_id from, brz_id to, brz_id share)
{
    return IR(ADD, from, IR(MUL, IR(SUB, to, from), share));
}

brz_id brz_ir_mod(brz_ir *ir, brz_id x, brz_id y)
{
    return IR(SUB, x, IR(MUL, y, IR(FLOOR, IR(DIV, x, y))));
}

brz_id brz_ir_fwidth(brz_ir *ir, brz_id x)
{
    brz_id across = IR_ABS(IR(DDX, x));
    return IR(ADD, across, IR_ABS(IR(DDY, x)));
}

static brz_id with_sign_of(brz_ir *ir, brz_id size, brz_id x)
{
    return IR(XOR, size, IR(AND, x, IR_BITS(0x80000000u)));
}

/* Ties go to the even number, by the rounding of the addition itself. */
static brz_id round_even(brz_ir *ir, brz_id x)
{
    brz_id size = IR_ABS(x), big = IR_NUMBER(0x1p23f), rounded = IR(SUB, IR(ADD, size, big), big);
    return with_sign_of(ir, IR(SELECT, IR(LESS, size, big), rounded, size), x);
}

/* √(1 − x²), and 0 beyond ±1. */
static brz_id other_leg(brz_ir *ir, brz_id x)
{
    brz_id below = IR(SUB, ONE, x);
    return IR(SQRT, IR(MAX, IR(MUL, below, IR(ADD, x, ONE)), BRZ_ZERO));
}

/* √(1 + x²) */
static brz_id hypotenuse(brz_ir *ir, brz_id x)
{
    return IR(SQRT, IR(ADD, IR(MUL, x, x), ONE));
}

static brz_id hyperbolic(brz_ir *ir, brz_function function, brz_id x)
{
    brz_id rising = SCALAR(Exp, x), falling = IR(DIV, ONE, rising);
    brz_id odd = IR(SUB, rising, falling), even = IR(ADD, rising, falling);
    if (function == GLSLstd450Tanh)
        return IR(DIV, odd, even);
    return IR(MUL, function == GLSLstd450Sinh ? odd : even, HALF);
}

static brz_id smoothstep(brz_ir *ir, brz_id from, brz_id to, brz_id x)
{
    brz_id span = IR(SUB, to, from), offset = IR(SUB, x, from);
    if (brz_ir_node(ir, span)->rate == BRZ_PER_ITEM)
        return IR(HERMITE, IR(DIV, offset, span));
    return IR(HERMITE, IR(MUL, offset, IR(DIV, ONE, span)));
}

static brz_id integer_scalar(brz_ir *ir, brz_function function, brz_id x, brz_id y, brz_id z)
{
    switch (function) {
    case GLSLstd450SAbs:
        return IR(SELECT, IR(ILESS, x, BRZ_ZERO), IR(ISUB, BRZ_ZERO, x), x);
    case GLSLstd450SSign:
        return IR(ISUB, IR(ILESS, x, BRZ_ZERO), IR(ILESS, BRZ_ZERO, x));
    case GLSLstd450SMin:
        return IR(SELECT, IR(ILESS, x, y), x, y);
    case GLSLstd450SMax:
        return IR(SELECT, IR(ILESS, x, y), y, x);
    case GLSLstd450UMin:
        return IR(SELECT, IR(ULESS, x, y), x, y);
    case GLSLstd450UMax:
        return IR(SELECT, IR(ULESS, x, y), y, x);
    case GLSLstd450SClamp:
        return integer_scalar(ir, GLSLstd450SMin, integer_scalar(ir, GLSLstd450SMax, x, y, 0), z,
                              0);
    case GLSLstd450UClamp:
        return integer_scalar(ir, GLSLstd450UMin, integer_scalar(ir, GLSLstd450UMax, x, y, 0), z,
                              0);
    default:
        return NOT_SCALAR;
    }
}

brz_id brz_ir_scalar(brz_ir *ir, brz_function function, brz_id x, brz_id y, brz_id z)
{
    // clang-format off
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: return round_even(ir, x);
    case GLSLstd450Trunc: return with_sign_of(ir, IR(FLOOR, IR_ABS(x)), x);
    case GLSLstd450FAbs: return IR_ABS(x);
    case GLSLstd450FSign:
        return IR(FROM_INT, IR(ISUB, IR(LESS, x, BRZ_ZERO), IR(LESS, BRZ_ZERO, x)));
    case GLSLstd450Floor: return IR(FLOOR, x);
    case GLSLstd450Ceil: return IR_NEGATE(IR(FLOOR, IR_NEGATE(x)));
    case GLSLstd450Fract: return IR(FRACT, x);
    case GLSLstd450Radians: return IR(MUL, x, IR_NUMBER(BRZ_PI / 180));
    case GLSLstd450Degrees: return IR(MUL, x, IR_NUMBER(180 / BRZ_PI));
    case GLSLstd450Sin: return IR(SIN, x);
    case GLSLstd450Cos: return IR(COS, x);
    case GLSLstd450Tan: return IR(DIV, IR(SIN, x), IR(COS, x));
    case GLSLstd450Asin: return IR(ATAN2, x, other_leg(ir, x));
    case GLSLstd450Acos: return IR(ATAN2, other_leg(ir, x), x);
    case GLSLstd450Atan: return IR(ATAN2, x, ONE);
    case GLSLstd450Atan2: return IR(ATAN2, x, y);
    case GLSLstd450Sinh:
    case GLSLstd450Cosh:
    case GLSLstd450Tanh: return hyperbolic(ir, function, x);
    case GLSLstd450Asinh:
        return with_sign_of(ir, SCALAR(Log, IR(ADD, IR_ABS(x), hypotenuse(ir, x))), x);
    case GLSLstd450Acosh: return SCALAR(Log, IR(ADD, x, IR(SQRT, IR(SUB, IR(MUL, x, x), ONE))));
    case GLSLstd450Atanh:
        return IR(MUL, SCALAR(Log, IR(DIV, IR(ADD, x, ONE), IR(SUB, ONE, x))), HALF);
    case GLSLstd450Pow: return IR(POW, x, y);
    case GLSLstd450Exp: return IR(EXP2, IR(MUL, x, IR_NUMBER(1.44269504f)));
    case GLSLstd450Log: return IR(MUL, IR(LOG2, x), IR_NUMBER(0.69314718f));
    case GLSLstd450Exp2: return IR(EXP2, x);
    case GLSLstd450Log2: return IR(LOG2, x);
    case GLSLstd450Sqrt: return IR(SQRT, x);
    case GLSLstd450InverseSqrt: return IR(DIV, ONE, IR(SQRT, x));
    case GLSLstd450FMin: return IR(MIN, x, y);
    case GLSLstd450FMax: return IR(MAX, x, y);
    case GLSLstd450FClamp: return IR(MIN, IR(MAX, x, y), z);
    case GLSLstd450FMix: return brz_ir_mix(ir, x, y, z);
    case GLSLstd450Step: return IR(SELECT, IR(LESS, y, x), BRZ_ZERO, ONE);
    case GLSLstd450SmoothStep: return smoothstep(ir, x, y, z);
    case GLSLstd450Fma: return IR(ADD, IR(MUL, x, y), z);
    case GLSLstd450Ldexp: return IR(MUL, x, IR(EXP2, IR(FROM_INT, y)));
    default: return integer_scalar(ir, function, x, y, z);
    }
    // clang-format on
}

static brz_id length(brz_ir *ir, const brz_id *v, int width)
{
    return width == 1 ? IR_ABS(v[0]) : IR(SQRT, brz_ir_dot(ir, v, v, width));
}

static void refract(brz_ir *ir, const brz_id *ray, const brz_id *normal, brz_id ratio, int width,
                    brz_id *result)
{
    brz_id cosine = brz_ir_dot(ir, normal, ray, width);
    brz_id sine2 = IR(SUB, ONE, IR(MUL, cosine, cosine));
    brz_id k = IR(SUB, ONE, IR(MUL, IR(MUL, ratio, ratio), sine2));
    brz_id root = IR(SQRT, k), bend = IR(ADD, IR(MUL, ratio, cosine), root);
    for (int i = 0; i < width; i++) {
        brz_id through = IR(SUB, IR(MUL, ratio, ray[i]), IR(MUL, bend, normal[i]));
        result[i] = IR(SELECT, IR(LESS, k, BRZ_ZERO), BRZ_ZERO, through);
    }
}

int brz_ir_function(brz_ir *ir, brz_function function, const brz_id *const arguments[3], int width,
                    brz_id result[4])
{
    const brz_id *a = arguments[0], *b = arguments[1], *c = arguments[2];
    brz_id factor;
    switch (function) {
    case GLSLstd450Length:
    case GLSLstd450Distance:
        for (int i = 0; i < width; i++)
            result[i] = function == GLSLstd450Length ? a[i] : IR(SUB, a[i], b[i]);
        result[0] = length(ir, result, width);
        return 1;
    case GLSLstd450Cross:
        for (int i = 0; i < 3; i++)
            result[i] = IR(SUB, IR(MUL, a[(i + 1) % 3], b[(i + 2) % 3]),
                           IR(MUL, a[(i + 2) % 3], b[(i + 1) % 3]));
        return 3;
    case GLSLstd450Normalize: /* zero stays zero */
        factor = IR(DIV, ONE, IR(MAX, length(ir, a, width), IR_NUMBER(1e-30f)));
        for (int i = 0; i < width; i++)
            result[i] = IR(MUL, a[i], factor);
        return width;
    case GLSLstd450FaceForward:
        factor = IR(LESS, brz_ir_dot(ir, c, b, width), BRZ_ZERO);
        for (int i = 0; i < width; i++)
            result[i] = IR(SELECT, factor, a[i], IR_NEGATE(a[i]));
        return width;
    case GLSLstd450Reflect:
        factor = IR(MUL, brz_ir_dot(ir, b, a, width), IR_NUMBER(2));
        for (int i = 0; i < width; i++)
            result[i] = IR(SUB, a[i], IR(MUL, factor, b[i]));
        return width;
    case GLSLstd450Refract:
        refract(ir, a, b, c[0], width, result);
        return width;
    default:
        for (int i = 0; i < width; i++)
            result[i] = brz_ir_scalar(ir, function, a[i], b[i], c[i]);
        return result[0] == NOT_SCALAR ? 0 : width;
    }
}

void brz_ir_multiply(brz_ir *ir, const brz_id *a, const brz_id *b, int rows, int inner, int columns,
                     brz_id *product)
{
    for (int at = 0; at < rows * columns; at++) {
        brz_id row[4] = {0};
        for (int k = 0; k < inner; k++)
            row[k] = a[k * rows + at % rows];
        product[at] = brz_ir_dot(ir, row, b + at / rows * inner, inner);
    }
}

static brz_id cofactor(brz_ir *ir, const brz_id *matrix, int size, int column, int row)
{
    brz_id minor[9] = {0};
    int count = 0;
    for (int at = 0; at < size * size; at++)
        if (at / size != column && at % size != row)
            minor[count++] = matrix[at];
    brz_id determinant = count ? brz_ir_determinant(ir, minor, size - 1) : ONE;
    return (column + row) % 2 ? IR(SUB, BRZ_ZERO, determinant) : determinant;
}

brz_id brz_ir_determinant(brz_ir *ir, const brz_id *matrix, int size)
{
    brz_id cofactors[4] = {0};
    for (int row = 0; row < size; row++)
        cofactors[row] = cofactor(ir, matrix, size, 0, row);
    return brz_ir_dot(ir, matrix, cofactors, size);
}

void brz_ir_invert(brz_ir *ir, const brz_id *matrix, int size, brz_id *inverse)
{
    brz_id scale = IR(DIV, ONE, brz_ir_determinant(ir, matrix, size));
    for (int at = 0; at < size * size; at++)
        inverse[at] = IR(MUL, cofactor(ir, matrix, size, at % size, at / size), scale);
}

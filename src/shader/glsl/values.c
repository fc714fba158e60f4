/* Instructions that compute values. Every value is a flat list of scalars. */
#include "shader/glsl/lowering.h"

#define NOT_COMPONENTWISE UINT32_MAX
#define VALUE(word) (l->ids[words[word]].value)
#define SIZE(word) brz_spirv_size(l, words[word])

static brz_id componentwise(brz_ir *ir, SpvOp op, brz_id a, brz_id b, brz_id c)
{
    // clang-format off
    switch (op) {
    case SpvOpFNegate: return IR_NEGATE(a);
    case SpvOpFAdd: return IR(ADD, a, b);
    case SpvOpFSub: return IR(SUB, a, b);
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar: return IR(MUL, a, b);
    case SpvOpFDiv: return IR(DIV, a, b);
    case SpvOpFMod: return brz_ir_mod(ir, a, b);
    case SpvOpSNegate: return IR(ISUB, BRZ_ZERO, a);
    case SpvOpIAdd: return IR(IADD, a, b);
    case SpvOpISub: return IR(ISUB, a, b);
    case SpvOpIMul: return IR(IMUL, a, b);
    case SpvOpUDiv: return IR(UDIV, a, b);
    case SpvOpSDiv: return IR(IDIV, a, b);
    case SpvOpUMod: return IR(ISUB, a, IR(IMUL, IR(UDIV, a, b), b));
    case SpvOpSMod: return IR(ISUB, a, IR(IMUL, IR(IDIV, a, b), b));
    case SpvOpShiftLeftLogical: return IR(SHL, a, b);
    case SpvOpShiftRightLogical: return IR(SHR, a, b);
    case SpvOpShiftRightArithmetic: return IR(SAR, a, b);
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd: return IR(AND, a, b);
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr: return IR(OR, a, b);
    case SpvOpBitwiseXor:
    case SpvOpLogicalNotEqual: return IR(XOR, a, b);
    case SpvOpNot:
    case SpvOpLogicalNot: return IR_NOT(a);
    case SpvOpIEqual:
    case SpvOpLogicalEqual: return IR(IEQUAL, a, b);
    case SpvOpINotEqual: return IR_NOT(IR(IEQUAL, a, b));
    case SpvOpSLessThan: return IR(ILESS, a, b);
    case SpvOpSGreaterThan: return IR(ILESS, b, a);
    case SpvOpSLessThanEqual: return IR_NOT(IR(ILESS, b, a));
    case SpvOpSGreaterThanEqual: return IR_NOT(IR(ILESS, a, b));
    case SpvOpULessThan: return IR(ULESS, a, b);
    case SpvOpUGreaterThan: return IR(ULESS, b, a);
    case SpvOpULessThanEqual: return IR_NOT(IR(ULESS, b, a));
    case SpvOpUGreaterThanEqual: return IR_NOT(IR(ULESS, a, b));
    case SpvOpFOrdEqual: return IR(EQUAL, a, b);
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordNotEqual: return IR_NOT(IR(EQUAL, a, b));
    case SpvOpFOrdLessThan: return IR(LESS, a, b);
    case SpvOpFOrdGreaterThan: return IR(LESS, b, a);
    case SpvOpFOrdLessThanEqual: return IR(AT_MOST, a, b);
    case SpvOpFOrdGreaterThanEqual: return IR(AT_MOST, b, a);
    case SpvOpIsNan: return IR_NOT(IR(EQUAL, a, a));
    case SpvOpIsInf: return IR(EQUAL, IR_ABS(a), IR_NUMBER(INFINITY));
    case SpvOpSelect: return IR(SELECT, a, b, c);
    case SpvOpConvertFToS: return IR(TO_INT, a);
    case SpvOpConvertFToU: return IR(TO_UINT, a);
    case SpvOpConvertSToF: return IR(FROM_INT, a);
    case SpvOpConvertUToF: return IR(FROM_UINT, a);
    case SpvOpDPdx:
    case SpvOpDPdxFine:
    case SpvOpDPdxCoarse: return IR(DDX, a);
    case SpvOpDPdy:
    case SpvOpDPdyFine:
    case SpvOpDPdyCoarse: return IR(DDY, a);
    case SpvOpFwidth:
    case SpvOpFwidthFine:
    case SpvOpFwidthCoarse: return brz_ir_fwidth(ir, a);
    default: return NOT_COMPONENTWISE;
    }
    // clang-format on
}

static const char *feature_name(SpvOp op)
{
    if (op == SpvOpImageGather || op == SpvOpImageDrefGather)
        return "textureGather";
    if (op >= SpvOpSampledImage && op <= SpvOpImageQuerySamples)
        return "shadow samplers, image variables, and texture queries other than textureSize";
    if (op >= SpvOpBitFieldInsert && op <= SpvOpBitCount)
        return "bitfieldInsert, bitfieldExtract, bitfieldReverse and bitCount";
    if (op >= SpvOpIAddCarry && op <= SpvOpSMulExtended)
        return "uaddCarry, usubBorrow, umulExtended and imulExtended";
    if (op >= SpvOpSpecConstantTrue && op <= SpvOpSpecConstantOp)
        return "specialization constants";
    return "atomics, barriers, and the functions of GLSL's extensions";
}

/* Component `i` of the operand at `word`. A scalar stands for every component. */
static brz_id component(const brz_lowering *l, const uint32_t *words, int word, int i)
{
    return word < brz_spirv_length(words) ? VALUE(word)[SIZE(word) > 1 ? i : 0] : BRZ_ZERO;
}

static bool each_component(brz_lowering *l, const uint32_t *words)
{
    SpvOp op = brz_spirv_op(words);
    if (componentwise(l->ir, op, BRZ_ZERO, BRZ_ZERO, BRZ_ZERO) == NOT_COMPONENTWISE)
        return brz_unsupported(l, feature_name(op));
    brz_id *result = brz_spirv_result(l, words[2]);
    for (int i = 0; i < SIZE(2); i++)
        result[i] = componentwise(l->ir, op, component(l, words, 3, i), component(l, words, 4, i),
                                  component(l, words, 5, i));
    return true;
}

static const char *function_name(brz_function function)
{
    if (function >= GLSLstd450PackSnorm4x8 && function <= GLSLstd450UnpackDouble2x32)
        return "the pack and unpack functions";
    if (function >= GLSLstd450FindILsb && function <= GLSLstd450FindUMsb)
        return "findLSB and findMSB";
    return function == GLSLstd450Frexp || function == GLSLstd450FrexpStruct
               ? "frexp"
               : "the interpolateAt functions";
}

static bool call_builtin(brz_lowering *l, const uint32_t *words, brz_id *result)
{
    brz_ir *ir = l->ir;
    brz_function function = words[4];
    int width = SIZE(5), side = width == 4 ? 2 : width == 9 ? 3 : 4;
    if (strcmp((const char *)(l->ids[words[3]].words + 2), "GLSL.std.450") != 0)
        return brz_unsupported(l, feature_name(SpvOpExtInst));
    if (function == GLSLstd450Determinant) {
        *result = brz_ir_determinant(ir, VALUE(5), side);
        return true;
    }
    if (function == GLSLstd450MatrixInverse) {
        brz_ir_invert(ir, VALUE(5), side, result);
        return true;
    }
    if (function == GLSLstd450Modf || function == GLSLstd450ModfStruct) {
        brz_id whole[4] = {0};
        for (int i = 0; i < width; i++) {
            whole[i] = brz_ir_scalar(ir, GLSLstd450Trunc, VALUE(5)[i], 0, 0);
            result[i] = IR(SUB, VALUE(5)[i], whole[i]);
        }
        if (function == GLSLstd450Modf)
            return brz_spirv_store(l, words[6], whole);
        memcpy(result + width, whole, width * sizeof *whole);
        return true;
    }
    brz_id arguments[3][4] = {0};
    for (int k = 0; k < 3 && 5 + k < brz_spirv_length(words); k++)
        for (int i = 0; VALUE(5 + k) && i < width; i++)
            arguments[k][i] = component(l, words, 5 + k, i);
    return brz_ir_function(ir, function,
                           (const brz_id *[]){arguments[0], arguments[1], arguments[2]}, width,
                           result) ||
           brz_unsupported(l, function_name(function));
}

/* The first cell of the part that the indices from `word` on lead to. */
static int find_part(const brz_lowering *l, const uint32_t *words, uint32_t composite, int word)
{
    int first = 0;
    for (uint32_t type = l->ids[composite].type; word < brz_spirv_length(words); word++)
        first += brz_spirv_part(l, &type, (int)words[word]);
    return first;
}

static bool is_float(const brz_lowering *l, uint32_t id)
{
    const uint32_t *type = l->ids[l->ids[id].type].words;
    return brz_spirv_op(brz_spirv_op(type) == SpvOpTypeVector ? l->ids[type[2]].words : type) ==
           SpvOpTypeFloat;
}

static bool rearrange(brz_lowering *l, const uint32_t *words, brz_id *result)
{
    brz_ir *ir = l->ir;
    int size = SIZE(2);
    switch (brz_spirv_op(words)) {
    case SpvOpConstantComposite:
    case SpvOpCompositeConstruct:
    case SpvOpCopyObject:
    case SpvOpImage:
        for (int word = 3; word < brz_spirv_length(words); result += SIZE(word), word++)
            memcpy(result, VALUE(word), SIZE(word) * sizeof *result);
        return true;
    case SpvOpBitcast: /* Processors make different NaNs, so all have the same bits here. */
        for (int i = 0; i < size; i++) {
            brz_id x = VALUE(3)[i];
            result[i] =
                is_float(l, words[3]) ? IR(SELECT, IR(EQUAL, x, x), x, IR_BITS(0x7fc00000)) : x;
        }
        return true;
    case SpvOpCompositeExtract:
        memcpy(result, VALUE(3) + find_part(l, words, words[3], 4), size * sizeof *result);
        return true;
    case SpvOpCompositeInsert:
        memcpy(result, VALUE(4), size * sizeof *result);
        memcpy(result + find_part(l, words, words[4], 5), VALUE(3), SIZE(3) * sizeof *result);
        return true;
    case SpvOpVectorShuffle:
        for (int i = 0; i < size; i++) {
            int from = (int)words[5 + i];
            result[i] = from < SIZE(3) ? VALUE(3)[BRZ_MAX(from, 0)] : VALUE(4)[from - SIZE(3)];
        }
        return true;
    case SpvOpVectorExtractDynamic:
        *result = brz_ir_scalar(ir, GLSLstd450SMin, *VALUE(4), IR_BITS(SIZE(3) - 1), 0);
        *result = brz_ir_pick(ir, VALUE(3), *result, SIZE(3));
        return true;
    case SpvOpVectorInsertDynamic:
        for (int i = 0; i < size; i++)
            result[i] = IR(SELECT, IR(IEQUAL, *VALUE(5), IR_BITS(i)), *VALUE(4), VALUE(3)[i]);
        return true;
    case SpvOpTranspose:
        for (int i = 0, rows = brz_spirv_part_count(l, l->ids[words[3]].type); i < size; i++)
            result[i] = VALUE(3)[i % rows * (size / rows) + i / rows];
        return true;
    default:
        return each_component(l, words);
    }
}

/* Products are all of matrices, in which a vector is one row or one column. */
static void multiply(brz_lowering *l, const uint32_t *words, brz_id *result)
{
    SpvOp op = brz_spirv_op(words);
    int inner = op == SpvOpOuterProduct ? 1 : brz_spirv_part_count(l, l->ids[words[3]].type);
    brz_ir_multiply(l->ir, VALUE(3), VALUE(4), SIZE(3) / inner, inner, SIZE(4) / inner, result);
}

bool brz_spirv_compute(brz_lowering *l, const uint32_t *words)
{
    brz_ir *ir = l->ir;
    SpvOp op = brz_spirv_op(words);
    if (op == SpvOpStore)
        return brz_spirv_store(l, words[1], VALUE(2));
    if (brz_spirv_length(words) < 3 || l->ids[words[2]].words != words)
        return brz_unsupported(l, feature_name(op));
    brz_id *result = brz_spirv_result(l, words[2]);
    l->work += SIZE(2);
    switch (op) {
    case SpvOpUndef:
    case SpvOpConstantNull:
    case SpvOpConstantFalse:
        return true;
    case SpvOpConstantTrue:
    case SpvOpConstant:
        *result = op == SpvOpConstant ? IR_BITS(words[3]) : BRZ_TRUE;
        return true;
    case SpvOpVariable:
        return brz_spirv_variable(l, words);
    case SpvOpAccessChain:
        return brz_spirv_access(l, words);
    case SpvOpLoad:
        return brz_spirv_load(l, words[3], result);
    case SpvOpExtInst:
        return call_builtin(l, words, result);
    case SpvOpAny:
    case SpvOpAll:
        *result = *VALUE(3);
        for (int i = 1; i < SIZE(3); i++)
            *result = op == SpvOpAny ? IR(OR, *result, VALUE(3)[i]) : IR(AND, *result, VALUE(3)[i]);
        return true;
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
    case SpvOpOuterProduct:
    case SpvOpDot:
        multiply(l, words, result);
        return true;
    case SpvOpImageSampleImplicitLod:
    case SpvOpImageSampleExplicitLod:
    case SpvOpImageSampleProjImplicitLod:
    case SpvOpImageSampleProjExplicitLod:
    case SpvOpImageFetch:
    case SpvOpImageQuerySizeLod:
        return brz_spirv_image(l, words);
    default:
        return rearrange(l, words, result);
    }
}

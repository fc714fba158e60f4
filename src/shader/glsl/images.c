/* GLSL's texture functions. A sampler's value is its index among the stage's. */
#include "shader/glsl/lowering.h"

static bool find_sampler(brz_lowering *l, uint32_t id, int *sampler)
{
    const uint32_t *type = l->ids[l->ids[id].type].words;
    if (brz_spirv_op(type) == SpvOpTypeSampledImage)
        type = l->ids[type[2]].words;
    /* After the dimension come flags for depth, arrays and multisampling. */
    if (brz_spirv_op(l->ids[type[2]].words) != SpvOpTypeFloat || type[3] != SpvDim2D || type[4] ||
        type[5] || type[6])
        return brz_unsupported(l, "samplers other than sampler2D");
    const brz_ir_entry *index = brz_ir_node(l->ir, *l->ids[id].value);
    *sampler = (int)index->immediate;
    if (index->op != BRZ_OP_CONSTANT || index->immediate >= l->stage->samplers.count)
        return brz_unsupported(l, "choosing a sampler by a number that varies");
    return true;
}

/* Fills in what the instruction's optional operands say. */
static bool read_options(brz_lowering *l, const uint32_t *words, brz_lookup *lookup,
                         const brz_id **offset)
{
    uint32_t options = brz_spirv_length(words) > 5 ? words[5] : 0;
    const uint32_t *operand = words + 6;
    if (options & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask))
        lookup->level = *l->ids[*operand++].value;
    if (options & SpvImageOperandsLodMask)
        lookup->rule = BRZ_LEVEL_GIVEN;
    for (int side = 0; options & SpvImageOperandsGradMask && side < 2; side++) {
        lookup->rule = BRZ_LEVEL_BY_GRADIENTS;
        memcpy(lookup->gradients[side], l->ids[*operand++].value, sizeof lookup->gradients[side]);
    }
    if (options & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask))
        *offset = l->ids[*operand].value;
    return options < SpvImageOperandsConstOffsetsMask ||
           brz_unsupported(l, "this texture function");
}

static brz_id side_at_level(brz_ir *ir, brz_id side, brz_id level)
{
    return brz_ir_scalar(ir, GLSLstd450SMax, IR(SHR, IR(TO_INT, side), level), IR_BITS(1), 0);
}

bool brz_spirv_image(brz_lowering *l, const uint32_t *words)
{
    brz_ir *ir = l->ir;
    SpvOp op = brz_spirv_op(words);
    int sampler;
    if (!find_sampler(l, words[3], &sampler))
        return false;
    const brz_id *place = l->ids[words[4]].value, *offset = (brz_id[2]){BRZ_ZERO, BRZ_ZERO};
    brz_id size[2], *result = brz_spirv_result(l, words[2]);
    brz_stage_sampler_size(l->stage, sampler, size);
    if (op == SpvOpImageQuerySizeLod) {
        for (int i = 0; i < 2; i++)
            result[i] = side_at_level(ir, size[i], *place);
        return true;
    }
    brz_lookup lookup = {0};
    if (!read_options(l, words, &lookup, &offset))
        return false;
    for (int i = 0; op == SpvOpImageFetch && i < 2; i++)
        size[i] = IR(FROM_INT, side_at_level(ir, size[i], lookup.level));
    for (int i = 0; i < 2; i++) {
        lookup.uv[i] = place[i];
        if (op == SpvOpImageFetch)
            lookup.uv[i] = IR(DIV, IR(ADD, IR(FROM_INT, place[i]), IR_NUMBER(0.5f)), size[i]);
        if (op == SpvOpImageSampleProjImplicitLod || op == SpvOpImageSampleProjExplicitLod)
            lookup.uv[i] = IR(DIV, place[i], place[2]);
        if (offset[i])
            lookup.uv[i] = IR(ADD, lookup.uv[i], IR(DIV, IR(FROM_INT, offset[i]), size[i]));
    }
    if (op == SpvOpImageFetch)
        lookup.rule = BRZ_LEVEL_GIVEN_NEAREST;
    return brz_stage_sample(l->stage, sampler, &lookup, result);
}

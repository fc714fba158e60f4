/* Reads a module's names, types, constants and global variables. It is glslang's, and so valid. */
#define SPV_ENABLE_UTILITY_CODE
#include <stdbool.h>

#include "shader/glsl/lowering.h"

enum { HEADER_WORDS = 5, ID_COUNT_WORD = 3 };

/* spirv.h defines this inline, and one file has to hold it. */
// NOLINTNEXTLINE(readability-redundant-declaration)
extern void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

brz_id *brz_spirv_result(brz_lowering *l, uint32_t id)
{
    if (!l->ids[id].value)
        l->ids[id].value =
            brz_arena_alloc(&l->ir->arena, BRZ_MAX(brz_spirv_size(l, id), 4), sizeof(brz_id));
    return l->ids[id].value;
}

int brz_spirv_part_count(const brz_lowering *l, uint32_t type)
{
    const uint32_t *words = l->ids[type].words;
    if (brz_spirv_op(words) == SpvOpTypeStruct)
        return brz_spirv_length(words) - 2;
    return (int)(brz_spirv_op(words) == SpvOpTypeArray ? l->ids[words[3]].words[3] : words[3]);
}

int brz_spirv_part(const brz_lowering *l, uint32_t *type, int index)
{
    const uint32_t *words = l->ids[*type].words;
    if (brz_spirv_op(words) != SpvOpTypeStruct) {
        *type = words[2];
        return index * l->ids[*type].size;
    }
    int first = 0;
    for (int member = 0; member < index; member++)
        first += l->ids[words[2 + member]].size;
    *type = words[2 + index];
    return first;
}

/* Notes each id's instruction and type, and links each function's blocks. */
static void index_ids(brz_lowering *l, const uint32_t *words, const uint32_t *end)
{
    for (uint32_t last = 0; words < end; words += brz_spirv_length(words)) {
        bool has_result, has_type;
        SpvHasResultAndType(brz_spirv_op(words), &has_result, &has_type);
        if (!has_result)
            continue;
        uint32_t id = words[1 + has_type];
        l->ids[id].words = words;
        l->ids[id].type = has_type ? words[1] : 0;
        if (brz_spirv_op(words) == SpvOpLabel)
            l->ids[last].next_label = id;
        if (brz_spirv_op(words) == SpvOpLabel || brz_spirv_op(words) == SpvOpFunction)
            last = id;
    }
}

static bool declare_type(brz_lowering *l, const uint32_t *words)
{
    SpvOp op = brz_spirv_op(words);
    int64_t size = 1;
    if ((op == SpvOpTypeFloat || op == SpvOpTypeInt) && words[2] != 32)
        return brz_unsupported(l, "numbers of other than 32 bits, such as double");
    if (op == SpvOpTypeRuntimeArray)
        return brz_unsupported(l, "storage buffers");
    if (op == SpvOpTypeArray && brz_spirv_op(l->ids[words[3]].words) != SpvOpConstant)
        return brz_unsupported(l, "specialization constants");
    if (op == SpvOpTypeVector || op == SpvOpTypeMatrix || op == SpvOpTypeArray)
        size = (int64_t)l->ids[words[2]].size * brz_spirv_part_count(l, words[1]);
    if (op == SpvOpTypeStruct) {
        size = 0;
        for (int member = 2; member < brz_spirv_length(words); member++)
            size += l->ids[words[member]].size;
    }
    if (size > BRZ_MAX_CELLS || size < 1)
        return brz_stage_fail(l->stage, "an array or struct must have from 1 to %d numbers",
                              BRZ_MAX_CELLS);
    l->ids[words[1]].size = (int)size;
    return true;
}

/* The one that an OpMemberName or OpMemberDecorate is about. */
static brz_spirv_member *member_of(brz_lowering *l, const uint32_t *words)
{
    brz_spirv_id *type = &l->ids[words[1]];
    if (!type->members)
        type->members =
            brz_arena_alloc(&l->ir->arena, brz_spirv_length(type->words), sizeof *type->members);
    return &type->members[words[2]];
}

static void decorate(brz_spirv_id *id, SpvDecoration decoration, const uint32_t *operands)
{
    id->is_block |= decoration == SpvDecorationBlock;
    id->is_flat |= decoration == SpvDecorationFlat;
    if (decoration == SpvDecorationLocation)
        id->location = *operands;
}

static bool declare(brz_lowering *l, const uint32_t *words, uint32_t *entry)
{
    SpvOp op = brz_spirv_op(words);
    if (op >= SpvOpTypeVoid && op <= SpvOpTypeFunction)
        return declare_type(l, words);
    if (op >= SpvOpConstantTrue && op <= SpvOpSpecConstantOp)
        return brz_spirv_compute(l, words);
    if (op == SpvOpVariable)
        return brz_spirv_variable(l, words) && brz_spirv_bind(l, words[2]);
    if (op == SpvOpEntryPoint)
        *entry = words[2];
    else if (op == SpvOpName)
        l->ids[words[1]].name = (const char *)(words + 2);
    else if (op == SpvOpMemberName)
        member_of(l, words)->name = (const char *)(words + 3);
    else if ((op == SpvOpDecorate && words[2] == SpvDecorationNoPerspective) ||
             (op == SpvOpMemberDecorate && words[3] == SpvDecorationNoPerspective))
        return brz_unsupported(l, "noperspective");
    else if (op == SpvOpDecorate && words[2] == SpvDecorationBufferBlock)
        return brz_unsupported(l, "storage buffers");
    else if (op == SpvOpMemberDecorate)
        member_of(l, words)->is_flat |= words[3] == SpvDecorationFlat;
    else if (op == SpvOpDecorate)
        decorate(&l->ids[words[1]], words[2], words + 3);
    else if (op == SpvOpExecutionMode && words[2] == SpvExecutionModeDepthReplacing)
        return brz_unsupported(l, "writing gl_FragDepth");
    else if (op == SpvOpExecutionMode && (words[2] == SpvExecutionModeOriginUpperLeft ||
                                          words[2] == SpvExecutionModePixelCenterInteger))
        return brz_unsupported(l, "layout qualifiers on gl_FragCoord");
    return true;
}

bool brz_lower_spirv(brz_stage *stage, const uint32_t *words, size_t count, const char *file)
{
    uint32_t id_count = words[ID_COUNT_WORD], entry = 0;
    brz_lowering l = {.stage = stage, .ir = &stage->ir, .mask = BRZ_TRUE, .file = file};
    l.ids = brz_arena_alloc(&l.ir->arena, id_count, sizeof *l.ids);
    index_ids(&l, words + HEADER_WORDS, words + count);
    bool lowered = true;
    for (words += HEADER_WORDS; lowered && brz_spirv_op(words) != SpvOpFunction;
         words += brz_spirv_length(words))
        lowered = declare(&l, words, &entry);
    brz_id discarded;
    lowered = lowered && brz_spirv_run(&l, entry, &discarded);
    if (lowered)
        l.file = file, l.line = 0;
    lowered = lowered && brz_spirv_finish(&l, id_count, discarded);
    free(l.cells.items);
    if (!lowered && l.line)
        return brz_fail_within(stage->job->error, "%s:%d", l.file, l.line);
    return lowered || brz_fail_within(stage->job->error, "%s", l.file);
}

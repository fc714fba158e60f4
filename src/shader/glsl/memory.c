/* Variables and pointers. An index is clamped to its array, so no access can leave it. */
#include "shader/glsl/lowering.h"

static uint32_t pointee(const brz_lowering *l, uint32_t pointer)
{
    return l->ids[l->ids[pointer].type].words[3];
}

bool brz_spirv_allocate(brz_lowering *l, int count, int *first)
{
    if (l->cells.count + count > BRZ_MAX_CELLS)
        return brz_stage_fail(l->stage, "the variables are past the limit of %d numbers",
                              BRZ_MAX_CELLS);
    *first = (int)l->cells.count;
    for (int i = 0; i < count; i++)
        *BRZ_PUSH(&l->cells) = BRZ_ZERO;
    l->work += count;
    return true;
}

bool brz_spirv_variable(brz_lowering *l, const uint32_t *words)
{
    int size = l->ids[pointee(l, words[2])].size, *first = &l->ids[words[2]].pointer.cell;
    if (!brz_spirv_allocate(l, size, first))
        return false;
    if (brz_spirv_length(words) > 4)
        memcpy(l->cells.items + *first, l->ids[words[4]].value, size * sizeof(brz_id));
    return true;
}

static void add_index(brz_lowering *l, brz_pointer *pointer, brz_id index, int count, int stride)
{
    brz_ir *ir = l->ir;
    int old_count = BRZ_MAX(pointer->choice_count, 1);
    int *choices = brz_arena_alloc(&ir->arena, (size_t)old_count * count, sizeof *choices);
    for (int i = 0; i < old_count * count; i++)
        choices[i] = (pointer->choices ? pointer->choices[i / count] : 0) + i % count * stride;
    pointer->choice = IR(IADD, IR(IMUL, pointer->choice, IR_BITS(count)), index);
    pointer->choices = choices;
    pointer->choice_count = old_count * count;
    l->work += pointer->choice_count;
}

static bool is_usable(brz_lowering *l, uint32_t pointer)
{
    return !l->ids[pointer].problem || brz_stage_fail(l->stage, "%s", l->ids[pointer].problem);
}

bool brz_spirv_access(brz_lowering *l, const uint32_t *words)
{
    brz_ir *ir = l->ir;
    brz_pointer pointer = l->ids[words[3]].pointer;
    uint32_t type = pointee(l, words[3]);
    for (int at = 4; at < brz_spirv_length(words); at++) {
        int count = brz_spirv_part_count(l, type);
        brz_id index = brz_ir_scalar(ir, GLSLstd450SClamp, *l->ids[words[at]].value, BRZ_ZERO,
                                     IR_BITS(count - 1));
        if (brz_ir_is_constant(ir, index))
            pointer.cell += brz_spirv_part(l, &type, (int)brz_ir_node(ir, index)->immediate);
        else
            add_index(l, &pointer, index, count, brz_spirv_part(l, &type, 1));
    }
    l->ids[words[2]].pointer = pointer;
    return is_usable(l, words[3]);
}

bool brz_spirv_load(brz_lowering *l, uint32_t pointer, brz_id *value)
{
    const brz_pointer *from = &l->ids[pointer].pointer;
    int size = l->ids[pointee(l, pointer)].size, count = from->choice_count;
    brz_id *entries = count ? brz_alloc(count, sizeof *entries) : NULL;
    for (int i = 0; i < size; i++) {
        const brz_id *cells = l->cells.items + from->cell + i;
        for (int k = 0; k < count; k++)
            entries[k] = brz_read_under(l->ir, l->mask, cells[from->choices[k]]);
        value[i] = count ? brz_ir_pick(l->ir, entries, from->choice, count)
                         : brz_read_under(l->ir, l->mask, *cells);
    }
    free(entries);
    l->work += (size_t)size * (count + 1);
    return is_usable(l, pointer);
}

bool brz_spirv_store(brz_lowering *l, uint32_t pointer, const brz_id *value)
{
    brz_ir *ir = l->ir;
    const brz_pointer *to = &l->ids[pointer].pointer;
    int size = l->ids[pointee(l, pointer)].size;
    for (int k = 0; k < BRZ_MAX(to->choice_count, 1); k++) {
        brz_id *cells = l->cells.items + to->cell + (to->choices ? to->choices[k] : 0);
        brz_id chosen = to->choices ? IR(IEQUAL, to->choice, IR_BITS(k)) : BRZ_TRUE;
        for (int i = 0; i < size; i++) {
            brz_id stored = IR(SELECT, chosen, value[i], brz_read_under(ir, l->mask, cells[i]));
            cells[i] = brz_assign_under(ir, l->mask, stored, cells[i]);
        }
        l->work += size;
    }
    return is_usable(l, pointer);
}

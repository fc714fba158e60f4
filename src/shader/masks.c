#include "shader/masks.h"

enum { BRIEF_BRANCH = 8 }; /* nodes */

static int depth_of(const brz_ir *ir, brz_id mask)
{
    return brz_ir_node(ir, mask)->mask_depth;
}

static brz_id leap_of(const brz_ir *ir, brz_id mask)
{
    return brz_ir_node(ir, mask)->leap;
}

brz_id brz_mask_ancestor(const brz_ir *ir, brz_id mask, int depth)
{
    while (depth_of(ir, mask) > depth)
        mask =
            depth_of(ir, leap_of(ir, mask)) > depth ? leap_of(ir, mask) : brz_mask_parent(ir, mask);
    return mask;
}

bool brz_mask_within(const brz_ir *ir, brz_id part, brz_id whole)
{
    return brz_mask_ancestor(ir, part, depth_of(ir, whole)) == whole;
}

brz_id brz_mask_common(const brz_ir *ir, brz_id a, brz_id b)
{
    a = brz_mask_ancestor(ir, a, depth_of(ir, b));
    b = brz_mask_ancestor(ir, b, depth_of(ir, a));
    while (a != b && depth_of(ir, a)) {
        if (leap_of(ir, a) != leap_of(ir, b))
            a = leap_of(ir, a), b = leap_of(ir, b);
        else
            a = brz_mask_parent(ir, a), b = brz_mask_parent(ir, b);
    }
    return a;
}

/* The two sides of one branch. */
static bool are_opposite(const brz_ir *ir, brz_id a, brz_id b)
{
    const brz_ir_entry *one = brz_ir_node(ir, a), *other = brz_ir_node(ir, b);
    return ((one->op == BRZ_OP_WHERE && other->op == BRZ_OP_UNLESS) ||
            (one->op == BRZ_OP_UNLESS && other->op == BRZ_OP_WHERE)) &&
           one->in[0] == other->in[0] && one->in[1] == other->in[1];
}

static bool are_apart(const brz_ir *ir, brz_id a, brz_id b)
{
    int fork = depth_of(ir, brz_mask_common(ir, a, b)) + 1;
    return are_opposite(ir, brz_mask_ancestor(ir, a, fork), brz_mask_ancestor(ir, b, fork));
}

brz_id brz_mask_join(brz_ir *ir, brz_id a, brz_id b)
{
    if (a == BRZ_FALSE || b == BRZ_FALSE)
        return a == BRZ_FALSE ? b : a;
    brz_id common = brz_mask_common(ir, a, b);
    if (common == a || common == b || are_opposite(ir, a, b))
        return common;
    return IR(WHERE, common, IR(OR, a, b));
}

static bool is_assignment(const brz_ir *ir, const brz_ir_entry *node)
{
    return node->op == BRZ_OP_SELECT && depth_of(ir, node->in[0]);
}

brz_id brz_read_under(const brz_ir *ir, brz_id mask, brz_id value)
{
    for (const brz_ir_entry *node; is_assignment(ir, node = brz_ir_node(ir, value));) {
        if (brz_mask_within(ir, mask, node->in[0]))
            value = node->in[1];
        else if (are_apart(ir, mask, node->in[0]))
            value = node->in[2];
        else
            break;
    }
    return value;
}

brz_id brz_assign_under(brz_ir *ir, brz_id mask, brz_id value, brz_id old)
{
    while (is_assignment(ir, brz_ir_node(ir, old)) &&
           brz_mask_within(ir, brz_ir_node(ir, old)->in[0], mask))
        old = brz_ir_node(ir, old)->in[2];
    brz_ir_entry earlier = *brz_ir_node(ir, old);
    /* When both sides of a branch assign, it is one assignment under the mask before it. If the
       first side took much work, it keeps a SELECT of its own, by which a batch can skip it. */
    if (is_assignment(ir, &earlier) && are_opposite(ir, mask, earlier.in[0])) {
        bool brief = earlier.in[1] < earlier.in[0] + BRIEF_BRANCH;
        brz_id first = brief ? earlier.in[1] : IR(SELECT, earlier.in[0], earlier.in[1], BRZ_ZERO);
        return brz_assign_under(ir, brz_mask_parent(ir, mask), IR(SELECT, mask, value, first),
                                earlier.in[2]);
    }
    return IR(SELECT, mask, value, old);
}

brz_id brz_loop_begin(brz_ir *ir, brz_id *values, int count)
{
    brz_ir_entry node = {
        .op = BRZ_OP_LOOP, .immediate = count, .rate = BRZ_PER_ITEM, .loop = ir->loop};
    ir->loop = brz_ir_append(ir, node);
    for (int i = 0; i < count; i++) {
        brz_ir_entry carry = {
            .op = BRZ_OP_CARRY, .in = {values[i]}, .rate = BRZ_PER_ITEM, .loop = ir->loop};
        carry.mask_depth = i == 0 ? depth_of(ir, values[0]) + 1 : 0;
        values[i] = brz_ir_append(ir, carry);
    }
    return ir->loop;
}

void brz_loop_end(brz_ir *ir, brz_id loop, brz_id *values, const char *place)
{
    if (ir->full)
        return;
    int count = (int)brz_ir_node(ir, loop)->immediate;
    for (int i = 0; i < count; i++) {
        /* If nothing reads it after the loop, items that have left need not keep their value. */
        brz_id next[2] = {values[i], brz_read_under(ir, values[0], values[i])};
        for (int k = 0; k < 2; k++) {
            /* Carries are updated one by one, so none may be read in place. */
            if (brz_ir_node(ir, next[k])->op == BRZ_OP_CARRY && next[k] != loop + 1 + i)
                next[k] = IR(COPY, next[k]);
            ir->nodes.items[loop + 1 + i].in[1 + k] = next[k];
        }
    }
    ir->loop = brz_ir_node(ir, loop)->loop;
    brz_ir_entry node = {.op = BRZ_OP_REPEAT,
                         .immediate = (uint32_t)ir->loop_places.count,
                         .in = {loop + 1},
                         .rate = BRZ_PER_ITEM,
                         .loop = ir->loop};
    *BRZ_PUSH(&ir->loop_places) = place;
    brz_id repeat = brz_ir_append(ir, node);
    for (int i = 0; i < count; i++) {
        node = (brz_ir_entry){.op = BRZ_OP_RESULT,
                              .in = {loop + 1 + i, repeat},
                              .rate = BRZ_PER_ITEM,
                              .loop = ir->loop};
        values[i] = brz_ir_append(ir, node);
    }
}

/* Branches and loops in the IR. BRZ_TRUE is the mask of every item, and BRZ_FALSE of none. */
#ifndef BRZ_SHADER_MASKS_H
#define BRZ_SHADER_MASKS_H

#include "shader/ir.h"

static inline brz_id brz_mask_parent(const brz_ir *ir, brz_id mask)
{
    return brz_ir_node(ir, mask)->in[0];
}

/* The ancestor at this depth, or the mask itself if it is no deeper. */
brz_id brz_mask_ancestor(const brz_ir *ir, brz_id mask, int depth);

/* Whether `part` is `whole` or descends from it. */
bool brz_mask_within(const brz_ir *ir, brz_id part, brz_id whole);

/* The nearest ancestor of both. */
brz_id brz_mask_common(const brz_ir *ir, brz_id a, brz_id b);

/* The items of either. */
brz_id brz_mask_join(brz_ir *ir, brz_id a, brz_id b);

/* The plainest node that equals `value` in the mask's items. */
brz_id brz_read_under(const brz_ir *ir, brz_id mask, brz_id value);

/* What a variable holds after the mask's items have assigned to it. */
brz_id brz_assign_under(brz_ir *ir, brz_id mask, brz_id value, brz_id old);

/* Opens a loop, and turns each of the `count` values into a node that changes with each round. The
   first is the mask of the items still looping. */
brz_id brz_loop_begin(brz_ir *ir, brz_id *values, int count);

/* `values` are what the next round starts with. They become what the last one ends with. */
void brz_loop_end(brz_ir *ir, brz_id loop, brz_id *values, const char *place);

#endif

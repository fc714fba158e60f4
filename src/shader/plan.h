/* The way from IR to a program: schedule.c orders what is needed, peephole.c shortens it, and
   assemble.c gives it registers. */
#ifndef BRZ_SHADER_PLAN_H
#define BRZ_SHADER_PLAN_H

#include "shader/ir.h"

/* An instruction that still names nodes. A SKIP's or REPEAT's `immediate` is a step. */
typedef struct brz_step {
    brz_op op;
    uint32_t immediate;
    brz_id out, in[BRZ_MAX_OPERANDS];
    bool dropped;
} brz_step;

typedef struct brz_plan {
    brz_ir *ir;
    bool *live;                /* for each node */
    BRZ_ARRAY(brz_step) steps; /* of what changes with each item */
} brz_plan;

/* Once it has been scheduled, a mask is a truth value like any other. */
static inline brz_op brz_plain_op(brz_op op)
{
    return op == BRZ_OP_WHERE ? BRZ_OP_AND : op == BRZ_OP_UNLESS ? BRZ_OP_AND_NOT : op;
}

/* Start from {ir}, and free the steps. */
void brz_schedule(brz_plan *plan, const brz_id *outputs, int output_count);

void brz_shorten(brz_plan *plan);

/* The program lives in `arena`. It is NULL, with an error, if it is past a limit. */
const brz_program *brz_assemble(brz_ir *ir, const brz_id *outputs, int output_count,
                                brz_arena *arena, brz_error *error);

#endif

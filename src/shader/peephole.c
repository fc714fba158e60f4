/* Fewer passes over memory: a step that feeds just one other is merged into it, and a step whose
   result is only copied writes straight to the copy's place. */
#include "shader/plan.h"

/* The merged operation takes the inner one's operands, then the outer one's others. */
static const struct merger {
    brz_op outer;
    unsigned operands; /* a bit for each that the inner one may be */
    brz_op inner, merged;
} mergers[] = {
    {BRZ_OP_ADD, 3, BRZ_OP_SUB_MUL, BRZ_OP_SUB_MUL_ADD},
    {BRZ_OP_ADD, 3, BRZ_OP_MUL, BRZ_OP_MUL_ADD},
    {BRZ_OP_MUL_ADD, 4, BRZ_OP_MUL, BRZ_OP_DOT2},
    {BRZ_OP_ADD, 3, BRZ_OP_ADD, BRZ_OP_ADD_ADD},
    {BRZ_OP_SUB, 1, BRZ_OP_MUL, BRZ_OP_MUL_SUB},
    {BRZ_OP_SUB, 2, BRZ_OP_MUL, BRZ_OP_SUB_PRODUCT},
    {BRZ_OP_MUL, 3, BRZ_OP_SUB, BRZ_OP_SUB_MUL},
    {BRZ_OP_MUL, 3, BRZ_OP_MUL, BRZ_OP_MUL_MUL},
    {BRZ_OP_MUL, 3, BRZ_OP_ADD, BRZ_OP_ADD_MUL},
    {BRZ_OP_MIN, 1, BRZ_OP_MAX, BRZ_OP_MAX_MIN},
    {BRZ_OP_IADD, 3, BRZ_OP_IMUL, BRZ_OP_IMUL_IADD},
    {BRZ_OP_XOR, 3, BRZ_OP_SHR, BRZ_OP_SHR_XOR},
    {BRZ_OP_XOR, 3, BRZ_OP_IMUL, BRZ_OP_IMUL_XOR},
    {BRZ_OP_IMUL, 3, BRZ_OP_SHR_XOR, BRZ_OP_SHR_XOR_IMUL},
    {BRZ_OP_IMUL, 3, BRZ_OP_XOR, BRZ_OP_XOR_IMUL},
    {BRZ_OP_IMUL, 3, BRZ_OP_IADD, BRZ_OP_IADD_IMUL},
    {BRZ_OP_AND, 3, BRZ_OP_LESS, BRZ_OP_LESS_AND},
    {BRZ_OP_AND, 3, BRZ_OP_IEQUAL, BRZ_OP_IEQUAL_AND},
    {BRZ_OP_SELECT, 1, BRZ_OP_LESS, BRZ_OP_LESS_SELECT},
};

typedef struct rewriter {
    brz_plan *plan;
    brz_step **makers; /* for each node, the step that alone writes it, or NULL */
    int *uses;
    const brz_step **last_readers; /* of each node, among the steps passed so far */
    brz_id *moved;                 /* where a node is written instead, or 0 */
} rewriter;

static void merge(rewriter *r, brz_step *outer, const struct merger *merger)
{
    const brz_ir *ir = r->plan->ir;
    for (int i = 0; outer->op == merger->outer && i < brz_ops[outer->op].operands; i++) {
        brz_step *inner = r->makers[outer->in[i]];
        if (!(merger->operands >> i & 1) || !inner || inner->op != merger->inner ||
            r->uses[inner->out] != 1 ||
            brz_ir_node(ir, inner->out)->loop != brz_ir_node(ir, outer->out)->loop)
            continue;
        brz_step merged = *inner;
        int count = brz_ops[inner->op].operands;
        for (int other = 0; other < brz_ops[outer->op].operands; other++)
            if (other != i)
                merged.in[count++] = outer->in[other];
        merged.op = merger->merged, merged.out = outer->out;
        *outer = merged;
        inner->dropped = true;
    }
}

/* For a copy to an output, or to a CARRY for its next round. */
static void avoid_copy(rewriter *r, brz_step *copy)
{
    const brz_ir *ir = r->plan->ir;
    brz_id from = copy->in[0], to = copy->out;
    brz_step *maker = r->makers[from];
    brz_id loop = to < ir->nodes.count ? brz_ir_node(ir, to)->loop : 0;
    if (!maker || r->moved[from] || !brz_op_is_itemwise(maker->op) ||
        brz_ir_node(ir, from)->loop != loop || (r->last_readers[to] && r->last_readers[to] > maker))
        return;
    r->moved[from] = maker->out = to;
    copy->dropped = true;
}

static void avoid_copies(rewriter *r, brz_step *steps, const brz_step *end)
{
    for (brz_step *step = steps; step < end; step++) {
        if (step->op == BRZ_OP_COPY && !r->makers[step->out])
            avoid_copy(r, step);
        for (int i = 0; !step->dropped && i < brz_ops[step->op].operands; i++)
            r->last_readers[step->in[i]] = step;
    }
    for (brz_step *step = steps; step < end; step++)
        for (int i = 0; i < brz_ops[step->op].operands; i++)
            step->in[i] = r->moved[step->in[i]] ? r->moved[step->in[i]] : step->in[i];
}

void brz_shorten(brz_plan *plan)
{
    brz_ir *ir = plan->ir;
    size_t count = ir->nodes.count, places = count + BRZ_MAX_OUTPUTS;
    rewriter r = {plan, brz_arena_alloc(&ir->arena, places, sizeof(brz_step *)),
                  brz_arena_alloc(&ir->arena, count, sizeof(int)),
                  brz_arena_alloc(&ir->arena, places, sizeof(brz_step *)),
                  brz_arena_alloc(&ir->arena, count, sizeof(brz_id))};
    brz_step *steps = plan->steps.items, *end = steps + plan->steps.count;
    for (brz_step *step = steps; step < end; step++) {
        for (int i = 0; i < brz_ops[step->op].operands; i++)
            r.uses[step->in[i]]++;
        if (step->out && step->out < count && brz_ir_node(ir, step->out)->op != BRZ_OP_CARRY)
            r.makers[step->out] = step;
    }
    for (brz_step *step = steps; step < end; step++)
        for (int i = 0; i < BRZ_COUNT(mergers); i++)
            merge(&r, step, &mergers[i]);
    avoid_copies(&r, steps, end);
}

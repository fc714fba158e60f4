/* Drops dead nodes, moves the rest out of as many loops as it can, and puts a SKIP before each run
   that only one mask needs. What is skipped is never selected, so skipping changes no result. */
#include "shader/masks.h"
#include "shader/plan.h"

#include <string.h>

/* The cost of a run that is worth a test. */
enum { WORTH_SKIPPING = 6 };

typedef struct scheduler {
    brz_plan *plan;
    brz_ir *ir;
    bool *kept;    /* a CARRY is read after its loop */
    brz_id *needs; /* a node matters only if this mask has items; BRZ_FALSE until it is used */
} scheduler;

static void find_live(scheduler *s, const brz_id *outputs, int output_count)
{
    BRZ_ARRAY(brz_id) pending = {0};
    for (int i = 0; i < output_count; i++)
        *BRZ_PUSH(&pending) = outputs[i];
    while (pending.count) {
        brz_id id = pending.items[--pending.count];
        if (s->plan->live[id])
            continue;
        s->plan->live[id] = true;
        const brz_ir_entry *node = brz_ir_node(s->ir, id);
        for (int i = 0; i < brz_ops[node->op].operands; i++)
            *BRZ_PUSH(&pending) = node->in[node->op == BRZ_OP_CARRY && i ? 2 : i];
        if (node->op == BRZ_OP_RESULT) {
            s->kept[node->in[0]] = true;
            *BRZ_PUSH(&pending) = brz_ir_node(s->ir, node->in[0])->in[1];
        }
        for (int i = 0; node->op == BRZ_OP_TABLE && i < s->ir->tables.items[node->immediate].count;
             i++)
            *BRZ_PUSH(&pending) = s->ir->tables.items[node->immediate].entries[i];
    }
    free(pending.items);
}

static brz_id next_value(const scheduler *s, brz_id carry)
{
    return brz_ir_node(s->ir, carry)->in[s->kept[carry] ? 1 : 2];
}

/* The mask of all that runs in a loop. */
static brz_id whole_mask(brz_id loop)
{
    return loop ? loop + 1 : BRZ_TRUE;
}

static void need(scheduler *s, brz_id id, brz_id mask)
{
    const brz_ir_entry *node = brz_ir_node(s->ir, id);
    if (node->rate != BRZ_PER_ITEM)
        return;
    /* Masks are always computed, so that any of them can be tested. */
    if (node->mask_depth)
        mask = whole_mask(node->loop);
    while (mask != BRZ_TRUE && (mask > id || brz_ir_node(s->ir, mask)->loop > node->loop))
        mask = brz_mask_parent(s->ir, mask);
    s->needs[id] = s->needs[id] ? brz_mask_common(s->ir, s->needs[id], mask) : mask;
}

static void need_next_values(scheduler *s, brz_id loop)
{
    brz_id whole = whole_mask(loop), going_on = next_value(s, whole);
    for (brz_id carry = whole; carry <= loop + brz_ir_node(s->ir, loop)->immediate; carry++)
        if (s->plan->live[carry])
            need(s, next_value(s, carry), s->kept[carry] || !going_on ? whole : going_on);
}

static void find_needs(scheduler *s)
{
    for (brz_id id = (brz_id)s->ir->nodes.count; id-- > 0;) {
        const brz_ir_entry *node = brz_ir_node(s->ir, id);
        if (!s->plan->live[id] || node->rate != BRZ_PER_ITEM || node->op == BRZ_OP_RESULT)
            continue;
        if (node->op == BRZ_OP_REPEAT) {
            s->needs[id] = brz_mask_parent(s->ir, node->in[0]);
            need_next_values(s, node->in[0] - 1);
        } else if (node->op == BRZ_OP_CARRY) {
            need(s, node->in[0], brz_mask_parent(s->ir, whole_mask(node->loop)));
        } else if (s->needs[id]) {
            for (int i = 0; i < brz_ops[node->op].operands; i++) {
                bool chosen = i == 1 && (node->op == BRZ_OP_SELECT || node->mask_depth) &&
                              brz_mask_within(s->ir, node->in[0], s->needs[id]);
                need(s, node->in[i], chosen ? node->in[0] : s->needs[id]);
            }
        }
    }
}

/* The node whose register holds this one's value. */
static brz_id holder(const brz_ir *ir, brz_id id)
{
    const brz_ir_entry *node = brz_ir_node(ir, id);
    if (node->op == BRZ_OP_WHERE && node->in[0] == BRZ_TRUE && node->rate == BRZ_PER_ITEM)
        return holder(ir, node->in[1]);
    return node->op == BRZ_OP_RESULT ? node->in[0] : id;
}

static size_t add_step(scheduler *s, brz_step step)
{
    step.op = brz_plain_op(step.op);
    for (int i = 0; i < brz_ops[step.op].operands; i++)
        step.in[i] = holder(s->ir, step.in[i]);
    *BRZ_PUSH(&s->plan->steps) = step;
    return s->plan->steps.count - 1;
}

static void add_copy(scheduler *s, brz_id to, brz_id from)
{
    brz_op op = brz_ir_node(s->ir, from)->rate == BRZ_PER_ITEM ? BRZ_OP_COPY : BRZ_OP_SPREAD;
    if (to != from)
        add_step(s, (brz_step){.op = op, .out = to, .in = {from}});
}

static void order_body(scheduler *s, brz_id loop, brz_id end);

static void order_loop(scheduler *s, brz_id repeat)
{
    brz_id first = brz_ir_node(s->ir, repeat)->in[0], loop = first - 1;
    brz_id last = loop + brz_ir_node(s->ir, loop)->immediate;
    for (brz_id carry = first; carry <= last; carry++)
        if (s->plan->live[carry])
            add_copy(s, carry, brz_ir_node(s->ir, carry)->in[0]);
    uint32_t top = (uint32_t)s->plan->steps.count;
    order_body(s, loop, repeat);
    for (brz_id carry = first; carry <= last; carry++)
        if (s->plan->live[carry])
            add_copy(s, carry, next_value(s, carry));
    add_step(s, (brz_step){.op = BRZ_OP_REPEAT,
                           .immediate = top,
                           .in = {first, brz_ir_node(s->ir, repeat)->immediate}});
}

static void order_node(scheduler *s, brz_id id)
{
    const brz_ir_entry *node = brz_ir_node(s->ir, id);
    brz_step step = {.op = node->op, .immediate = node->immediate, .out = id};
    memcpy(step.in, node->in, sizeof step.in);
    if (node->op == BRZ_OP_REPEAT)
        order_loop(s, id);
    else
        add_step(s, step);
}

/* Orders nodes that are reached only when `tested` has items. */
static void order_run(scheduler *s, const brz_id *ids, int count, brz_id tested)
{
    int depth = brz_ir_node(s->ir, tested)->mask_depth;
    for (int from = 0, to; from < count; from = to) {
        brz_id shared = s->needs[ids[from]], branch = brz_mask_ancestor(s->ir, shared, depth + 1);
        int cost = brz_ops[brz_ir_node(s->ir, ids[from])->op].cost;
        for (to = from + 1;
             shared != tested && to < count && brz_mask_within(s->ir, s->needs[ids[to]], branch);
             to++) {
            shared = brz_mask_common(s->ir, shared, s->needs[ids[to]]);
            cost += brz_ops[brz_ir_node(s->ir, ids[to])->op].cost;
        }
        if (shared == tested || cost < WORTH_SKIPPING) {
            for (int i = from; i < to; i++)
                order_node(s, ids[i]);
            continue;
        }
        size_t skip = add_step(s, (brz_step){.op = BRZ_OP_SKIP, .in = {shared}});
        order_run(s, ids + from, to - from, shared);
        s->plan->steps.items[skip].immediate = (uint32_t)s->plan->steps.count;
    }
}

static void order_body(scheduler *s, brz_id loop, brz_id end)
{
    brz_id *ids = brz_alloc(end - loop, sizeof *ids);
    int count = 0;
    for (brz_id id = loop; id < end; id++) {
        const brz_ir_entry *node = brz_ir_node(s->ir, id);
        if (s->needs[id] && node->loop == loop && node->op < BRZ_OP_CONSTANT &&
            holder(s->ir, id) == id)
            ids[count++] = id;
    }
    order_run(s, ids, count, whole_mask(loop));
    free(ids);
}

void brz_schedule(brz_plan *plan, const brz_id *outputs, int output_count)
{
    brz_ir *ir = plan->ir;
    size_t count = ir->nodes.count;
    plan->live = brz_arena_alloc(&ir->arena, count, sizeof(bool));
    scheduler s = {plan, ir, brz_arena_alloc(&ir->arena, count, sizeof(bool)),
                   brz_arena_alloc(&ir->arena, count, sizeof(brz_id))};
    find_live(&s, outputs, output_count);
    for (int i = 0; i < output_count; i++)
        need(&s, outputs[i], BRZ_TRUE);
    find_needs(&s);
    order_body(&s, 0, (brz_id)count);
    /* The outputs are numbered on from the nodes. */
    for (int i = 0; i < output_count; i++)
        add_copy(&s, (brz_id)count + i, outputs[i]);
}

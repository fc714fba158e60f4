/* Branches, loops and calls. A branch hands a mask to each block it can reach, and blocks are run
   in glslang's order, which puts each after those that lead to it. */
#include "shader/glsl/lowering.h"

enum {
    MOST_WORK = 20000000,
    MOST_CALL_DEPTH = 64,
    UNROLLING_WORK = 60000, /* after this much, the rest of a loop stays a loop */
};

/* One call of a function. The ints are cells. */
typedef struct call {
    brz_lowering *l;
    int depth;
    int discarded, returned, result;
    int exits;     /* how many returns and discards have been met */
    int discards;  /* likewise */
    uint32_t back; /* a block that was reached out of order, as a switch's default can be */
} call;

static bool run_function(call *caller, uint32_t function, brz_id *result);

static bool is_before(const brz_lowering *l, uint32_t label, uint32_t other)
{
    return l->ids[label].words < l->ids[other].words;
}

static const uint32_t *next_instruction(const uint32_t *words)
{
    return words + brz_spirv_length(words);
}

/* The block's OpLoopMerge, if it heads a loop. */
static const uint32_t *loop_merge(const brz_lowering *l, uint32_t label)
{
    const uint32_t *words = next_instruction(l->ids[label].words);
    while (brz_spirv_op(words) == SpvOpLine)
        words = next_instruction(words);
    return brz_spirv_op(words) == SpvOpLoopMerge ? words : NULL;
}

static void branch(call *c, uint32_t from, uint32_t to, brz_id mask)
{
    brz_lowering *l = c->l;
    brz_ir *ir = l->ir;
    if (mask == BRZ_FALSE)
        return;
    for (const uint32_t *words = next_instruction(l->ids[to].words);
         brz_spirv_op(words) == SpvOpPhi || brz_spirv_op(words) == SpvOpLine;
         words = next_instruction(words)) {
        for (int at = 3; brz_spirv_op(words) == SpvOpPhi && at < brz_spirv_length(words); at += 2) {
            brz_id *result = brz_spirv_result(l, words[2]);
            for (int i = 0; words[at + 1] == from && i < brz_spirv_size(l, words[2]); i++)
                result[i] = IR(SELECT, l->ids[to].arriving ? mask : BRZ_TRUE,
                               l->ids[words[at]].value[i], result[i]);
        }
    }
    l->ids[to].arriving = brz_mask_join(ir, l->ids[to].arriving, mask);
    if (is_before(l, to, from) && !loop_merge(l, to))
        c->back = to;
}

static void set_cell(brz_lowering *l, int cell, brz_id value)
{
    l->cells.items[cell] = brz_assign_under(l->ir, l->mask, value, l->cells.items[cell]);
}

/* Takes out of the mask the items for which a cell is true. */
static brz_id without(brz_lowering *l, brz_id mask, int cell)
{
    brz_ir *ir = l->ir;
    return IR(UNLESS, mask, brz_read_under(ir, mask, l->cells.items[cell]));
}

static bool is_in_stock_include(const brz_lowering *l)
{
    return *l->file == '<';
}

static bool run_call(call *c, const uint32_t *words)
{
    brz_lowering *l = c->l;
    const brz_spirv_id *function = &l->ids[words[3]];
    /* In photon:lit_particle.glsl, this stands for the Dynamic Light node. */
    if (is_in_stock_include(l) && strcmp(function->name, "brazier_light(vf3;vf3;f1;") == 0)
        return brz_spirv_light(l, words);
    const uint32_t *parameter = function->words;
    for (int at = 4; at < brz_spirv_length(words); at++) {
        do
            parameter = next_instruction(parameter);
        while (brz_spirv_op(parameter) != SpvOpFunctionParameter);
        brz_spirv_id *own = &l->ids[parameter[2]];
        const brz_spirv_id *given = &l->ids[words[at]];
        own->value = given->value, own->pointer = given->pointer, own->problem = given->problem;
    }
    return run_function(c, words[3], brz_spirv_result(l, words[2]));
}

static void run_switch(call *c, uint32_t label, const uint32_t *words)
{
    brz_ir *ir = c->l->ir;
    brz_id rest = c->l->mask, selector = *c->l->ids[words[1]].value;
    for (int at = 3; at < brz_spirv_length(words); at += 2) {
        brz_id chosen = IR(IEQUAL, selector, IR_BITS(words[at]));
        branch(c, label, words[at + 1], IR(WHERE, rest, chosen));
        rest = IR(UNLESS, rest, chosen);
    }
    branch(c, label, words[2], rest);
}

/* Returns false for an instruction that does not end its block. */
static bool end_block(call *c, uint32_t label, const uint32_t *words)
{
    brz_lowering *l = c->l;
    brz_ir *ir = l->ir;
    SpvOp op = brz_spirv_op(words);
    if (op == SpvOpBranch) {
        branch(c, label, words[1], l->mask);
    } else if (op == SpvOpBranchConditional) {
        brz_id test = *l->ids[words[1]].value;
        branch(c, label, words[2], IR(WHERE, l->mask, test));
        branch(c, label, words[3], IR(UNLESS, l->mask, test));
    } else if (op == SpvOpSwitch) {
        run_switch(c, label, words);
    } else if (op == SpvOpKill || op == SpvOpReturn || op == SpvOpReturnValue) {
        for (int i = 0; op == SpvOpReturnValue && i < brz_spirv_size(l, words[1]); i++)
            set_cell(l, c->result + i, l->ids[words[1]].value[i]);
        set_cell(l, op == SpvOpKill ? c->discarded : c->returned, BRZ_TRUE);
        c->exits++;
        c->discards += op == SpvOpKill;
    }
    return op >= SpvOpBranch && op <= SpvOpUnreachable;
}

static bool run_block(call *c, uint32_t label, brz_id mask)
{
    brz_lowering *l = c->l;
    l->mask = mask;
    for (const uint32_t *words = next_instruction(l->ids[label].words);
         l->mask != BRZ_FALSE && !end_block(c, label, words); words = next_instruction(words)) {
        SpvOp op = brz_spirv_op(words);
        if (++l->work > MOST_WORK || l->ir->full)
            return brz_ir_too_large(l->stage->job->error);
        if (op == SpvOpLine) {
            l->file = (const char *)(l->ids[words[1]].words + 2);
            l->line = (int)words[2];
        } else if (op == SpvOpFunctionCall) {
            if (!run_call(c, words))
                return false;
        } else if (op != SpvOpPhi && op != SpvOpLoopMerge && op != SpvOpSelectionMerge &&
                   op != SpvOpNoLine && !brz_spirv_compute(l, words)) {
            return false;
        }
    }
    return true;
}

static bool run_loop(call *c, uint32_t header, brz_id mask);

/* From `label` up to `end`, which is 0 for the function's end. */
static bool run_blocks(call *c, uint32_t label, uint32_t end)
{
    brz_lowering *l = c->l;
    while (label != end && label) {
        brz_id mask = l->ids[label].arriving;
        l->ids[label].arriving = BRZ_FALSE;
        c->back = 0;
        if (mask != BRZ_FALSE && !(loop_merge(l, label) ? run_loop : run_block)(c, label, mask))
            return false;
        label = c->back ? c->back : l->ids[label].next_label;
        l->work++;
    }
    c->back = 0;
    return true;
}

/* One round. `mask` becomes the items that go round again. */
static bool run_round(call *c, uint32_t header, brz_id *mask)
{
    brz_spirv_id *ids = c->l->ids;
    uint32_t merge = loop_merge(c->l, header)[1];
    if (!run_block(c, header, *mask) || !run_blocks(c, ids[header].next_label, merge))
        return false;
    *mask = ids[header].arriving;
    ids[header].arriving = ids[merge].arriving = BRZ_FALSE;
    return true;
}

/* Builds the body with the cells known to change, and again for as long as more turn out to. */
static bool keep_as_loop(call *c, uint32_t header, brz_id mask, const char *place)
{
    brz_lowering *l = c->l;
    brz_ir *ir = l->ir;
    size_t count = l->cells.count, first_node = ir->nodes.count;
    brz_id *before =
        memcpy(brz_alloc(count, sizeof *before), l->cells.items, count * sizeof *before);
    brz_id *values = brz_alloc(count + 1, sizeof *values), outer = ir->loop, loop;
    bool *changes = brz_alloc(count, sizeof *changes), ran, more;
    do {
        brz_ir_rewind(ir, first_node);
        ir->loop = outer;
        int carried = 0;
        values[carried++] = mask;
        for (size_t i = 0; i < count; i++)
            if (changes[i])
                values[carried++] = brz_read_under(ir, mask, before[i]);
        loop = brz_loop_begin(ir, values, carried);
        for (size_t i = 0, k = 1; i < count; i++)
            l->cells.items[i] = changes[i] ? values[k++] : before[i];
        ran = run_round(c, header, values);
        more = false;
        for (size_t i = 0, k = 1; ran && i < count; i++) {
            more |= !changes[i] && l->cells.items[i] != before[i];
            changes[i] |= l->cells.items[i] != before[i];
            if (changes[i])
                values[k++] = l->cells.items[i];
        }
        l->work += count;
    } while (more);
    if (ran)
        brz_loop_end(ir, loop, values, place);
    for (size_t i = 0, k = 1; ran && i < count; i++)
        if (changes[i])
            l->cells.items[i] = brz_assign_under(ir, mask, values[k++], before[i]);
    free(before), free(values), free(changes);
    return ran;
}

/* Rounds that all items take together are written out, which makes counters constants. */
static bool run_loop(call *c, uint32_t header, brz_id mask)
{
    brz_lowering *l = c->l;
    const uint32_t *line = next_instruction(l->ids[header].words);
    bool has_line = brz_spirv_op(line) == SpvOpLine;
    const char *file = has_line ? (const char *)(l->ids[line[1]].words + 2) : l->file;
    int line_number = has_line ? (int)line[2] : l->line, exits = c->exits;
    size_t work = l->work;
    brz_id looping = mask;
    do {
        if (!run_round(c, header, &looping))
            return false;
    } while (looping == mask && l->work - work < UNROLLING_WORK);
    if (looping != BRZ_FALSE &&
        !keep_as_loop(c, header, looping,
                      brz_arena_printf(&l->ir->arena, "%s:%d", file, line_number)))
        return false;
    if (c->exits != exits)
        mask = without(l, without(l, mask, c->returned), c->discarded);
    l->ids[loop_merge(l, header)[1]].arriving = mask;
    return true;
}

static bool run_function(call *caller, uint32_t function, brz_id *result)
{
    brz_lowering *l = caller->l;
    call own = {.l = l, .depth = caller->depth + 1, .discarded = caller->discarded};
    if (own.depth > MOST_CALL_DEPTH)
        return brz_stage_fail(l->stage, "calls go more than %d deep", MOST_CALL_DEPTH);
    int size = brz_spirv_size(l, function), line = l->line;
    const char *file = l->file;
    brz_id mask = l->mask;
    uint32_t first = l->ids[function].next_label;
    l->ids[first].arriving = mask;
    if (!brz_spirv_allocate(l, 1, &own.returned) || !brz_spirv_allocate(l, size, &own.result) ||
        !run_blocks(&own, first, 0)) {
        /* A fault inside one of our own includes is better shown where it was called. */
        if (is_in_stock_include(l))
            l->file = file, l->line = line;
        return false;
    }
    for (int i = 0; i < size; i++)
        result[i] = brz_read_under(l->ir, mask, l->cells.items[own.result + i]);
    l->cells.count = own.returned;
    l->mask = own.discards ? without(l, mask, own.discarded) : mask;
    l->file = file, l->line = line;
    caller->exits += own.discards;
    caller->discards += own.discards;
    return true;
}

bool brz_spirv_run(brz_lowering *l, uint32_t entry, brz_id *discarded)
{
    call outside = {.l = l};
    brz_id nothing[1];
    if (!brz_spirv_allocate(l, 1, &outside.discarded) || !run_function(&outside, entry, nothing))
        return false;
    *discarded = l->cells.items[outside.discarded];
    return true;
}

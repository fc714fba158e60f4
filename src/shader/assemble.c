/* Gives each value a register. Planes are reused as soon as they are free, newest first, so that a
   batch works in as little of the cache as it can. */
#include "shader/plan.h"

#include <string.h>

enum { MOST_PLANES = 8192, UNASSIGNED = -1 };

typedef struct assembler {
    brz_plan plan;
    brz_ir *ir;
    brz_program *program;
    int *registers;       /* for each node, then each output */
    int *table_registers; /* of the first entry */
    int *last_use;        /* a step, for each node */
    BRZ_ARRAY(uint32_t) scalars;
    BRZ_ARRAY(brz_instruction) code;
    BRZ_ARRAY(brz_program_input) inputs;
    BRZ_ARRAY(int) free_planes;
} assembler;

static int new_scalar(assembler *a, brz_id id)
{
    *BRZ_PUSH(&a->scalars) = brz_ir_is_constant(a->ir, id) ? brz_ir_node(a->ir, id)->immediate : 0;
    return a->program->output_count + (int)a->scalars.count - 1;
}

/* An operation that makes several results is followed by their PART nodes. */
static brz_id result_of(const brz_step *step, int result)
{
    return brz_ops[step->op].results > 1 ? step->out + 1 + result : step->out;
}

static void assign_scalars(assembler *a)
{
    for (brz_id id = 0; id < a->ir->nodes.count; id++) {
        const brz_ir_entry *node = brz_ir_node(a->ir, id);
        bool written = a->plan.live[node->op == BRZ_OP_PART ? node->in[0] : id];
        if (written && node->rate != BRZ_PER_ITEM)
            a->registers[id] = new_scalar(a, id);
        if (written && node->op == BRZ_OP_TABLE && !a->table_registers[node->immediate]) {
            const brz_ir_table *table = &a->ir->tables.items[node->immediate];
            for (int i = 0; i < table->count; i++)
                a->table_registers[node->immediate] = new_scalar(a, table->entries[i]) - i;
        }
    }
    a->program->scalar_count = (int)a->scalars.count;
}

static void emit(assembler *a, const brz_step *step)
{
    brz_op op = brz_plain_op(step->op);
    brz_instruction instruction = {.op = op, .immediate = step->immediate};
    for (int i = 0; i < brz_ops[op].operands; i++) {
        instruction.in[i] = a->registers[step->in[i]];
        bool wide = step->in[i] >= a->ir->nodes.count ||
                    brz_ir_node(a->ir, step->in[i])->rate == BRZ_PER_ITEM;
        instruction.wide |= wide << i;
    }
    for (int i = 0; i < brz_ops[op].results; i++)
        instruction.out[i] = a->registers[result_of(step, i)];
    if (op == BRZ_OP_REPEAT)
        instruction.in[1] = step->in[1];
    if (op == BRZ_OP_TABLE) {
        instruction.in[1] = a->table_registers[step->immediate];
        instruction.immediate = a->ir->tables.items[step->immediate].count;
    }
    instruction.code = BRZ_CODE(op, brz_op_is_itemwise(op) ? instruction.wide : 0);
    a->program->samples_picture |= op == BRZ_OP_PICTURE;
    a->program->samples_depth |= op == BRZ_OP_DEPTH;
    *BRZ_PUSH(&a->code) = instruction;
}

static void fill_table(assembler *a, int index, brz_rate rate)
{
    const brz_ir_table *table = &a->ir->tables.items[index];
    for (int i = 0; i < table->count; i++)
        if (brz_ir_node(a->ir, table->entries[i])->rate == rate)
            *BRZ_PUSH(&a->code) = (brz_instruction){.code = BRZ_CODE(BRZ_OP_COPY, 0),
                                                    .out = {a->table_registers[index] + i},
                                                    .in = {a->registers[table->entries[i]]}};
}

static void emit_steady(assembler *a, brz_rate rate)
{
    bool *filled = brz_arena_alloc(&a->ir->arena, a->ir->tables.count, sizeof *filled);
    for (brz_id id = 0; id < a->ir->nodes.count; id++) {
        const brz_ir_entry *node = brz_ir_node(a->ir, id);
        if (a->plan.live[id] && node->op == BRZ_OP_TABLE && !filled[node->immediate]) {
            fill_table(a, (int)node->immediate, rate);
            filled[node->immediate] = true;
        }
        brz_step step = {.op = node->op, .immediate = node->immediate, .out = id};
        memcpy(step.in, node->in, sizeof step.in);
        if (a->plan.live[id] && node->rate == rate && node->op < BRZ_OP_CONSTANT)
            emit(a, &step);
    }
}

/* What comes from before a loop and is used in it must last to the loop's end. */
static void find_last_uses(assembler *a)
{
    const brz_step *steps = a->plan.steps.items;
    int count = (int)a->plan.steps.count;
    int *first_write =
        brz_arena_alloc(&a->ir->arena, a->ir->nodes.count + BRZ_MAX_OUTPUTS, sizeof(int));
    for (int at = count; at-- > 0;)
        for (int i = 0; !steps[at].dropped && i < brz_ops[steps[at].op].results; i++)
            first_write[result_of(&steps[at], i)] = at;

    BRZ_ARRAY(int) open = {0}; /* the REPEATs of the loops around a step, outermost first */
    for (int at = count; at-- > 0;) {
        while (open.count && (int)steps[open.items[open.count - 1]].immediate > at)
            open.count--;
        if (steps[at].op == BRZ_OP_REPEAT)
            *BRZ_PUSH(&open) = at;
        int operands = brz_ops[steps[at].op].operands;
        for (int i = 0; !steps[at].dropped && i < operands + brz_ops[steps[at].op].results; i++) {
            brz_id id = i < operands ? steps[at].in[i] : result_of(&steps[at], i - operands);
            int until = at;
            for (size_t loop = open.count;
                 loop-- > 0 && (int)steps[open.items[loop]].immediate > first_write[id];)
                until = open.items[loop];
            a->last_use[id] = BRZ_MAX(a->last_use[id], until);
        }
    }
    free(open.items);
}

static void assign_planes(assembler *a)
{
    size_t node_count = a->ir->nodes.count, count = a->plan.steps.count;
    /* Lists of the nodes that each step is the last to use. */
    brz_id *ending = brz_arena_alloc(&a->ir->arena, count, sizeof *ending);
    brz_id *next_ending = brz_arena_alloc(&a->ir->arena, node_count, sizeof *ending);
    int first_plane = a->program->output_count + a->program->scalar_count;
    for (size_t at = 0; at < count; at++) {
        const brz_step *step = &a->plan.steps.items[at];
        /* An itemwise step may write over its own operands. */
        for (int turn = 0; turn < 2; turn++) {
            for (; (turn || brz_op_is_itemwise(step->op)) && ending[at];
                 ending[at] = next_ending[ending[at]])
                *BRZ_PUSH(&a->free_planes) = a->registers[ending[at]];
            for (int i = 0; !turn && !step->dropped && i < brz_ops[step->op].results; i++) {
                brz_id id = result_of(step, i);
                if (a->registers[id] != UNASSIGNED)
                    continue;
                a->registers[id] = a->free_planes.count
                                       ? a->free_planes.items[--a->free_planes.count]
                                       : first_plane + a->program->plane_count++;
                next_ending[id] = ending[a->last_use[id]];
                ending[a->last_use[id]] = id;
            }
        }
    }
    a->program->register_count = first_plane + a->program->plane_count;
}

static void list_inputs(assembler *a, brz_rate rate)
{
    for (brz_id id = 0; id < a->ir->nodes.count; id++) {
        const brz_ir_entry *node = brz_ir_node(a->ir, id);
        if (!a->plan.live[id] || node->op != BRZ_OP_INPUT || node->rate != rate)
            continue;
        if (rate == BRZ_PER_ITEM)
            a->registers[id] = a->program->register_count++;
        *BRZ_PUSH(&a->inputs) = (brz_program_input){node->immediate, a->registers[id]};
        if (node->immediate < BRZ_IN_VARYINGS)
            a->program->reads[node->immediate / 64] |= 1ull << node->immediate % 64;
    }
}

static void emit_steps(assembler *a)
{
    size_t first = a->code.count, count = a->plan.steps.count;
    uint32_t *places = brz_arena_alloc(&a->ir->arena, count + 1, sizeof *places);
    for (size_t at = 0; at <= count; at++) {
        places[at] = (uint32_t)a->code.count;
        if (at < count && !a->plan.steps.items[at].dropped)
            emit(a, &a->plan.steps.items[at]);
    }
    for (size_t at = first; at < a->code.count; at++)
        if (a->code.items[at].op == BRZ_OP_SKIP || a->code.items[at].op == BRZ_OP_REPEAT)
            a->code.items[at].immediate = places[a->code.items[at].immediate];
}

static void *keep(brz_arena *arena, const void *items, size_t size)
{
    return size ? memcpy(brz_arena_alloc(arena, size, 1), items, size)
                : brz_arena_alloc(arena, 1, 1);
}

#define KEEP(array) keep(arena, (array).items, (array).count * sizeof *(array).items)

static void build(assembler *a, const brz_id *outputs, brz_arena *arena)
{
    brz_ir *ir = a->ir;
    brz_program *program = a->program;
    size_t count = ir->nodes.count + BRZ_MAX_OUTPUTS;
    a->registers = brz_arena_alloc(&ir->arena, count, sizeof(int));
    a->last_use = brz_arena_alloc(&ir->arena, count, sizeof(int));
    a->table_registers = brz_arena_alloc(&ir->arena, ir->tables.count, sizeof(int));
    for (size_t id = 0; id < count; id++)
        a->registers[id] = id < ir->nodes.count ? UNASSIGNED : (int)(id - ir->nodes.count);

    brz_schedule(&a->plan, outputs, program->output_count);
    brz_shorten(&a->plan);
    assign_scalars(a);
    find_last_uses(a);
    assign_planes(a);
    for (brz_rate rate = BRZ_PER_FRAME; rate <= BRZ_PER_ITEM; rate++) {
        list_inputs(a, rate);
        if (rate == BRZ_PER_ITEM)
            emit_steps(a);
        else
            emit_steady(a, rate);
        program->code_start[rate + 1] = (int)a->code.count;
        program->input_start[rate + 1] = (int)a->inputs.count;
    }
    program->scalars = KEEP(a->scalars);
    program->code = KEEP(a->code);
    program->inputs = KEEP(a->inputs);
    program->samplers = KEEP(ir->samplers);
    program->settings = KEEP(ir->settings);
    const char **places = KEEP(ir->loop_places);
    for (size_t i = 0; i < ir->loop_places.count; i++)
        places[i] = brz_arena_printf(arena, "%s", places[i]);
    program->loop_places = places;
}

const brz_program *brz_assemble(brz_ir *ir, const brz_id *outputs, int output_count,
                                brz_arena *arena, brz_error *error)
{
    brz_program *program = brz_arena_alloc(arena, 1, sizeof *program);
    program->output_count = output_count;
    assembler a = {.plan = {.ir = ir}, .ir = ir, .program = program};
    if (!ir->full)
        build(&a, outputs, arena);
    free(a.plan.steps.items);
    free(a.scalars.items);
    free(a.code.items);
    free(a.inputs.items);
    free(a.free_planes.items);
    if (!ir->full && program->plane_count <= MOST_PLANES && program->register_count <= UINT16_MAX &&
        ir->loop_places.count <= UINT16_MAX)
        return program;
    if (ir->full)
        brz_ir_too_large(error);
    else
        brz_error_set(error, BRZ_BAD_INPUT,
                      "too large: a program may work on %d numbers for each pixel at once, and "
                      "have %d constants",
                      MOST_PLANES, UINT16_MAX - MOST_PLANES);
    return NULL;
}

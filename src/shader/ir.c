#include "shader/ir.h"

#include "base/random.h"
#include "shader/machine.h"

enum { BUCKETS = 1 << 14, LONGEST_CHAIN_OF_SELECTS = 4 };

const brz_op_facts brz_ops[] = {
#define X(name, operands, results, cost) {operands, results, cost},
    BRZ_OPS(X)
#undef X
};

static brz_id *bucket(const brz_ir *ir, const brz_ir_entry *node)
{
    uint32_t hash = brz_hash(node->op, node->immediate);
    for (int i = 0; i < BRZ_MAX_OPERANDS; i++)
        hash = hash * 0x9e3779b1u + node->in[i];
    return &ir->buckets[brz_hash(hash, 0) % BUCKETS];
}

/* Two leaps of one length, and the step to them, make the next length: 1, 3, 7, 15... */
static brz_id leap_through(const brz_ir *ir, brz_id parent)
{
    const brz_ir_entry *first = brz_ir_node(ir, parent), *second = brz_ir_node(ir, first->leap);
    int length = first->mask_depth - second->mask_depth;
    return length == second->mask_depth - brz_ir_node(ir, second->leap)->mask_depth ? second->leap
                                                                                    : parent;
}

brz_id brz_ir_append(brz_ir *ir, brz_ir_entry node)
{
    ir->full |= ir->nodes.count >= BRZ_MAX_NODES || node.mask_depth > BRZ_MAX_MASK_DEPTH;
    if (ir->full)
        return BRZ_ZERO;
    if (node.mask_depth)
        node.leap = leap_through(ir, node.in[0]);
    *BRZ_PUSH(&ir->nodes) = node;
    return (brz_id)ir->nodes.count - 1;
}

bool brz_ir_too_large(brz_error *error)
{
    return brz_fail(error, BRZ_BAD_INPUT,
                    "too large: with its functions written out, a program may have %d operations, "
                    "and %d conditions on any one",
                    BRZ_MAX_NODES, BRZ_MAX_MASK_DEPTH);
}

/* Finds the node, or adds it. It changes as often as its most restless operand. */
static brz_id intern(brz_ir *ir, brz_ir_entry node)
{
    brz_id *first = bucket(ir, &node);
    for (brz_id id = *first; id; id = brz_ir_node(ir, id)->next_in_bucket) {
        const brz_ir_entry *old = brz_ir_node(ir, id);
        if (old->op == node.op && old->immediate == node.immediate &&
            memcmp(old->in, node.in, sizeof node.in) == 0)
            return id;
    }
    for (int i = 0; i < brz_ops[node.op].operands; i++) {
        node.rate = BRZ_MAX(node.rate, brz_ir_node(ir, node.in[i])->rate);
        node.loop = BRZ_MAX(node.loop, brz_ir_node(ir, node.in[i])->loop);
    }
    if (node.op == BRZ_OP_WHERE || node.op == BRZ_OP_UNLESS)
        node.mask_depth = brz_ir_node(ir, node.in[0])->mask_depth + 1;
    node.next_in_bucket = *first;
    brz_id id = brz_ir_append(ir, node);
    if (id)
        *first = id;
    return id;
}

void brz_ir_rewind(brz_ir *ir, size_t count)
{
    while (ir->nodes.count > count) {
        const brz_ir_entry *node = &ir->nodes.items[--ir->nodes.count];
        brz_id *first = bucket(ir, node);
        if (*first == ir->nodes.count)
            *first = node->next_in_bucket;
    }
}

void brz_ir_init(brz_ir *ir)
{
    *ir = (brz_ir){.buckets = brz_alloc(BUCKETS, sizeof(brz_id))};
    brz_ir_append(ir, (brz_ir_entry){.op = BRZ_OP_CONSTANT});
    brz_ir_bits(ir, UINT32_MAX);
}

void brz_ir_free(brz_ir *ir)
{
    free(ir->nodes.items);
    free(ir->tables.items);
    brz_index_free(&ir->table_numbers);
    free(ir->samplers.items);
    free(ir->settings.items);
    free(ir->loop_places.items);
    free(ir->buckets);
    brz_arena_free(&ir->arena);
}

brz_id brz_ir_bits(brz_ir *ir, uint32_t bits)
{
    return bits ? intern(ir, (brz_ir_entry){.op = BRZ_OP_CONSTANT, .immediate = bits}) : BRZ_ZERO;
}

brz_id brz_ir_number(brz_ir *ir, float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return brz_ir_bits(ir, bits);
}

brz_id brz_ir_input(brz_ir *ir, brz_input input, brz_rate rate)
{
    return intern(ir, (brz_ir_entry){.op = BRZ_OP_INPUT, .immediate = input, .rate = rate});
}

static bool commutes(brz_op op)
{
    return op == BRZ_OP_ADD || op == BRZ_OP_MUL || op == BRZ_OP_IADD || op == BRZ_OP_IMUL ||
           op == BRZ_OP_AND || op == BRZ_OP_OR || op == BRZ_OP_XOR || op == BRZ_OP_EQUAL ||
           op == BRZ_OP_IEQUAL;
}

#define NOT_SIMPLER UINT32_MAX

static brz_id small_power(brz_ir *ir, brz_id x, float exponent)
{
    if (exponent == 0.5f)
        return IR(SQRT, IR(MAX, x, BRZ_ZERO));
    if (exponent == 1 || exponent == 2 || exponent == 3 || exponent == 4)
        return exponent == 1 ? x : IR(MUL, small_power(ir, x, exponent - 1), x);
    return NOT_SIMPLER;
}

/* Identities that hold for finite numbers, as GLSL allows. */
static brz_id with_constant(brz_ir *ir, brz_op op, brz_id x, uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    switch (op) {
    case BRZ_OP_MUL:
        return number == 1 ? x : number == 0 ? BRZ_ZERO : NOT_SIMPLER;
    case BRZ_OP_DIV: /* by a power of two, whose reciprocal is exact */
        return !(bits & 0x7fffff) && number != 0 ? IR(MUL, x, IR_NUMBER(1 / number)) : NOT_SIMPLER;
    case BRZ_OP_POW:
        return small_power(ir, x, number);
    case BRZ_OP_IMUL:
        return bits == 1 ? x : bits == 0 ? BRZ_ZERO : NOT_SIMPLER;
    case BRZ_OP_UDIV:
        return __builtin_popcount(bits) == 1 ? IR(SHR, x, IR_BITS(__builtin_ctz(bits)))
                                             : NOT_SIMPLER;
    case BRZ_OP_AND:
    case BRZ_OP_WHERE:
        return bits == UINT32_MAX ? x : bits == 0 ? BRZ_ZERO : NOT_SIMPLER;
    case BRZ_OP_AND_NOT:
    case BRZ_OP_UNLESS:
        return bits == UINT32_MAX ? BRZ_ZERO : bits == 0 ? x : NOT_SIMPLER;
    case BRZ_OP_OR:
        return bits == UINT32_MAX ? BRZ_TRUE : bits == 0 ? x : NOT_SIMPLER;
    case BRZ_OP_ADD:
    case BRZ_OP_SUB:
    case BRZ_OP_IADD:
    case BRZ_OP_ISUB:
    case BRZ_OP_XOR:
    case BRZ_OP_SHL:
    case BRZ_OP_SHR:
    case BRZ_OP_SAR:
        return bits == 0 ? x : NOT_SIMPLER;
    default:
        return NOT_SIMPLER;
    }
}

static bool is_negation(const brz_ir_entry *node)
{
    return node->op == BRZ_OP_XOR && node->in[1] == BRZ_TRUE;
}

/* True of a hash's top or bottom bits, as shaders take them to make a random number. */
static bool is_below_sign_bit(const brz_ir *ir, const brz_ir_entry *node)
{
    uint32_t bits = brz_ir_node(ir, node->in[1])->immediate;
    return brz_ir_is_constant(ir, node->in[1]) &&
           ((node->op == BRZ_OP_SHR && bits & 31) || (node->op == BRZ_OP_AND && bits <= INT32_MAX));
}

static brz_id simplify_select(brz_ir *ir, brz_id test, brz_id yes, brz_id no)
{
    const brz_ir_entry *node = brz_ir_node(ir, test);
    if (test == BRZ_TRUE || test == BRZ_FALSE || yes == no)
        return test == BRZ_TRUE ? yes : no;
    if (is_negation(node))
        return IR(SELECT, node->in[0], no, yes);
    if (!node->mask_depth && no == BRZ_ZERO)
        return IR(AND, test, yes);
    return !node->mask_depth && yes == BRZ_TRUE ? IR(OR, test, no) : NOT_SIMPLER;
}

static brz_id simplify(brz_ir *ir, brz_op op, const brz_id *in)
{
    if (op == BRZ_OP_SELECT)
        return simplify_select(ir, in[0], in[1], in[2]);
    if (op == BRZ_OP_DEPTH) /* never constant */
        return intern(ir, (brz_ir_entry){.op = op, .in = {in[0], in[1]}, .rate = BRZ_PER_FRAME});
    if (op == BRZ_OP_DDX || op == BRZ_OP_DDY)
        return brz_ir_node(ir, in[0])->rate == BRZ_PER_ITEM ? NOT_SIMPLER : BRZ_ZERO;
    if ((op == BRZ_OP_WHERE || op == BRZ_OP_UNLESS) && in[0] == BRZ_FALSE)
        return BRZ_FALSE;
    const brz_ir_entry *last = brz_ir_node(ir, in[BRZ_MAX(brz_ops[op].operands - 1, 0)]);
    if (op == BRZ_OP_WHERE && is_negation(last))
        return IR(UNLESS, in[0], last->in[0]);
    if (op == BRZ_OP_UNLESS && is_negation(last))
        return IR(WHERE, in[0], last->in[0]);
    if (op == BRZ_OP_FROM_UINT && is_below_sign_bit(ir, last))
        return IR(FROM_INT, in[0]);
    if (brz_ops[op].operands == 2 && brz_ir_is_constant(ir, in[1]))
        return with_constant(ir, op, in[0], brz_ir_node(ir, in[1])->immediate);
    return NOT_SIMPLER;
}

brz_id brz_ir_op(brz_ir *ir, brz_op op, const brz_id in[BRZ_MAX_OPERANDS])
{
    brz_ir_entry node = {.op = op};
    memcpy(node.in, in, sizeof node.in);
    /* The steadier operand goes last, so that a constant is always there. */
    brz_rate first = brz_ir_node(ir, in[0])->rate, second = brz_ir_node(ir, in[1])->rate;
    if (commutes(op) && (first < second || (first == second && in[0] < in[1])))
        node.in[0] = in[1], node.in[1] = in[0];
    brz_id simpler = simplify(ir, op, node.in);
    if (simpler != NOT_SIMPLER)
        return simpler;

    uint32_t constants[4] = {0};
    for (int i = 0; i < brz_ops[op].operands; i++) {
        if (!brz_ir_is_constant(ir, node.in[i]))
            return intern(ir, node);
        constants[i] = brz_ir_node(ir, node.in[i])->immediate;
    }
    return brz_ir_bits(ir, BRZ_DISPATCH(brz_fold)(op, constants));
}

void brz_ir_call(brz_ir *ir, brz_op op, uint32_t immediate, const brz_id in[BRZ_MAX_OPERANDS],
                 brz_id *results)
{
    brz_ir_entry node = {.op = op, .immediate = immediate, .rate = BRZ_PER_FRAME};
    memcpy(node.in, in, sizeof node.in);
    brz_id call = intern(ir, node);
    for (uint32_t part = 0; part < brz_ops[op].results; part++)
        results[part] =
            intern(ir, (brz_ir_entry){.op = BRZ_OP_PART, .immediate = part, .in = {call}});
}

/* Entries that are the same for a whole batch can be gathered from a table. */
static brz_id look_up(brz_ir *ir, const brz_id *entries, brz_id index, int count)
{
    brz_rate rate = BRZ_PER_FRAME;
    for (int i = 0; i < count; i++)
        rate = BRZ_MAX(rate, brz_ir_node(ir, entries[i])->rate);
    if (rate == BRZ_PER_ITEM)
        return NOT_SIMPLER;
    size_t size = count * sizeof *entries;
    uint32_t table = brz_index_add(&ir->table_numbers, entries, size);
    if (table == ir->tables.count)
        *BRZ_PUSH(&ir->tables) =
            (brz_ir_table){memcpy(brz_arena_alloc(&ir->arena, size, 1), entries, size), count};
    return intern(
        ir, (brz_ir_entry){.op = BRZ_OP_TABLE, .immediate = table, .in = {index}, .rate = rate});
}

brz_id brz_ir_pick(brz_ir *ir, const brz_id *entries, brz_id index, int count)
{
    brz_id picked =
        count > LONGEST_CHAIN_OF_SELECTS ? look_up(ir, entries, index, count) : NOT_SIMPLER;
    if (picked != NOT_SIMPLER)
        return picked;
    picked = entries[0];
    for (int i = 1; i < count; i++)
        picked = IR(SELECT, IR(IEQUAL, index, IR_BITS(i)), entries[i], picked);
    return picked;
}

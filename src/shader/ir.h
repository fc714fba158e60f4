/* The form that GLSL and graphs share: a graph of scalar operations, simplified as it is built.

   There are no branches. Code in a branch runs under a mask, and an assignment there is a SELECT
   between the new value and the old. Masks form a tree, each a part of its parent, and from that
   schedule.c works out what a batch can skip. */
#ifndef BRZ_SHADER_IR_H
#define BRZ_SHADER_IR_H

#include "base/index.h"
#include "shader/program.h"

enum { BRZ_MAX_NODES = 200000, BRZ_MAX_MASK_DEPTH = 2000 };

/* A node's index. Operands come before their users, but for a CARRY's next value. */
typedef uint32_t brz_id;
enum { BRZ_FALSE, BRZ_TRUE, BRZ_ZERO = BRZ_FALSE };

typedef struct brz_ir_entry {
    brz_op op;
    uint32_t immediate;
    brz_id in[BRZ_MAX_OPERANDS];

    brz_rate rate;
    brz_id loop;    /* the innermost LOOP that it changes in, or 0 */
    int mask_depth; /* in the tree of masks; 0 for its root and for other nodes */
    brz_id leap;    /* a mask's far ancestor, by which any other is reached in a few steps */
    brz_id next_in_bucket;
} brz_ir_entry;

typedef struct brz_ir_table {
    const brz_id *entries;
    int count;
} brz_ir_table;

typedef struct brz_ir {
    BRZ_ARRAY(brz_ir_entry) nodes;
    BRZ_ARRAY(brz_ir_table) tables;
    brz_index table_numbers; /* by their entries */
    BRZ_ARRAY(brz_program_sampler) samplers;
    BRZ_ARRAY(const brz_value *) settings;
    BRZ_ARRAY(const char *) loop_places;
    brz_id *buckets;
    brz_id loop;     /* the one being built */
    bool full;       /* past a limit, so new nodes are all zero */
    brz_arena arena; /* for whatever is needed only while compiling */
} brz_ir;

void brz_ir_init(brz_ir *ir);
void brz_ir_free(brz_ir *ir);

static inline const brz_ir_entry *brz_ir_node(const brz_ir *ir, brz_id id)
{
    return &ir->nodes.items[id];
}

static inline bool brz_ir_is_constant(const brz_ir *ir, brz_id id)
{
    return brz_ir_node(ir, id)->op == BRZ_OP_CONSTANT;
}

brz_id brz_ir_bits(brz_ir *ir, uint32_t bits);
brz_id brz_ir_number(brz_ir *ir, float number);
brz_id brz_ir_input(brz_ir *ir, brz_input input, brz_rate rate);

/* An operation of one result. Constants are folded, and equal nodes are one node. */
brz_id brz_ir_op(brz_ir *ir, brz_op op, const brz_id in[BRZ_MAX_OPERANDS]);

/* An operation of several. */
void brz_ir_call(brz_ir *ir, brz_op op, uint32_t immediate, const brz_id in[BRZ_MAX_OPERANDS],
                 brz_id *results);

/* entries[index], or the first if there is none such. */
brz_id brz_ir_pick(brz_ir *ir, const brz_id *entries, brz_id index, int count);

/* A new node, as it is. */
brz_id brz_ir_append(brz_ir *ir, brz_ir_entry node);

/* Says that the program is past a limit, and gives false. */
bool brz_ir_too_large(brz_error *error);

/* Forgets the nodes from `count` on. */
void brz_ir_rewind(brz_ir *ir, size_t count);

/* Formulas read better with these. They use the variable `ir`. */
#define IR(op, ...) brz_ir_op(ir, BRZ_OP_##op, (brz_id[BRZ_MAX_OPERANDS]){__VA_ARGS__})
#define IR_NUMBER(number) brz_ir_number(ir, number)
#define IR_BITS(bits) brz_ir_bits(ir, bits)
#define IR_NOT(truth) IR(XOR, truth, BRZ_TRUE)
#define IR_NEGATE(x) IR(XOR, x, IR_BITS(0x80000000u))
#define IR_ABS(x) IR(AND, x, IR_BITS(0x7fffffffu))
#define IR_SATURATE(x) IR(MIN, IR(MAX, x, BRZ_ZERO), IR_NUMBER(1))

#endif

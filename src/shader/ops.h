/* The operations that programs are made of. Each value is 32 bits for each item of a batch: a
   float, an integer, or a truth value with all its bits alike. */
#ifndef BRZ_SHADER_OPS_H
#define BRZ_SHADER_OPS_H

#include <stdbool.h>
#include <stdint.h>

enum { BRZ_MAX_OPERANDS = 8, BRZ_MAX_RESULTS = 4 };

/* X(name, operands, results, cost in simple operations) */
// clang-format off
#define BRZ_OPS(X)                                                                                 \
    /* Each item on its own. run.wide.c says what they compute. */                                 \
    X(COPY, 1, 1, 1) X(FINITE, 1, 1, 1) X(SQRT, 1, 1, 5) X(FLOOR, 1, 1, 1) X(FRACT, 1, 1, 1)       \
    X(HERMITE, 1, 1, 1) X(SIN, 1, 1, 6) X(COS, 1, 1, 6) X(EXP2, 1, 1, 5) X(LOG2, 1, 1, 6)          \
    X(TO_INT, 1, 1, 2) X(FROM_INT, 1, 1, 1) X(TO_UINT, 1, 1, 2) X(FROM_UINT, 1, 1, 2)              \
    X(ADD, 2, 1, 1) X(SUB, 2, 1, 1) X(MUL, 2, 1, 1) X(DIV, 2, 1, 3) X(MIN, 2, 1, 1)                \
    X(MAX, 2, 1, 1) X(POW, 2, 1, 12) X(ATAN2, 2, 1, 10)                                            \
    X(LESS, 2, 1, 1) X(AT_MOST, 2, 1, 1) X(EQUAL, 2, 1, 1)                                         \
    X(IADD, 2, 1, 1) X(ISUB, 2, 1, 1) X(IMUL, 2, 1, 1) X(IDIV, 2, 1, 12) X(UDIV, 2, 1, 12)         \
    X(ILESS, 2, 1, 1) X(ULESS, 2, 1, 1) X(IEQUAL, 2, 1, 1)                                         \
    X(SHL, 2, 1, 1) X(SHR, 2, 1, 1) X(SAR, 2, 1, 1)                                                \
    X(AND, 2, 1, 1) X(AND_NOT, 2, 1, 1) X(OR, 2, 1, 1) X(XOR, 2, 1, 1) X(SELECT, 3, 1, 1)          \
    /* The masks of branches: the items of a mask for which a condition holds, or does not. */     \
    X(WHERE, 2, 1, 1) X(UNLESS, 2, 1, 1)                                                           \
    /* Several of the above in one pass over memory, each rounded as it would be alone. */         \
    X(MUL_ADD, 3, 1, 1) X(MUL_SUB, 3, 1, 1) X(SUB_PRODUCT, 3, 1, 1) X(MUL_MUL, 3, 1, 1)            \
    X(ADD_MUL, 3, 1, 1) X(SUB_MUL, 3, 1, 1) X(ADD_ADD, 3, 1, 1) X(MAX_MIN, 3, 1, 1)                \
    X(IMUL_IADD, 3, 1, 1) X(IMUL_XOR, 3, 1, 1) X(XOR_IMUL, 3, 1, 1) X(SHR_XOR, 3, 1, 1)            \
    X(IADD_IMUL, 3, 1, 1) X(LESS_AND, 3, 1, 1) X(IEQUAL_AND, 3, 1, 1)                              \
    X(DOT2, 4, 1, 2) X(SUB_MUL_ADD, 4, 1, 2) X(SHR_XOR_IMUL, 4, 1, 2) X(LESS_SELECT, 4, 1, 2)      \
    /* Whole batches. `immediate` picks the sampler, table or setting. */                          \
    X(DDX, 1, 1, 1) X(DDY, 1, 1, 1)         /* to the right, and upwards */                        \
    X(TEXTURE, 3, 4, 20)                    /* u, v, texels to a pixel */                          \
    X(PICTURE, 2, 4, 30)                    /* u, v, in a post pass's picture */                   \
    X(DEPTH, 2, 1, 10)                      /* likewise, in its depth */                           \
    X(SPREAD, 1, 1, 1)                      /* one number, for every item */                       \
    X(LIGHT, 8, 3, 50)                      /* mask, position, normal, wrap */                     \
    X(TABLE, 1, 1, 8)                       /* index */                                            \
    X(SETTING, 4, 4, 50)                    /* life, emitter's cycle, random, age */               \
    /* Control. In a program, `immediate` is where to jump to. */                                  \
    X(SKIP, 1, 0, 1)                        /* jumps if the mask is empty */                       \
    X(REPEAT, 1, 0, 1000)                   /* jumps unless it is */                               \
    /* Only in the IR. */                                                                          \
    X(CONSTANT, 0, 1, 0) X(INPUT, 0, 1, 0)  /* `immediate` is the bits, or a brz_input */          \
    X(PART, 1, 1, 0)                        /* result number `immediate` of its operand */         \
    X(LOOP, 0, 0, 0)                        /* followed by `immediate` CARRY nodes */              \
    X(CARRY, 2, 1, 0)                       /* its first value, and its next */                    \
    X(RESULT, 2, 1, 0)                      /* a CARRY's last value, after this REPEAT */
// clang-format on

typedef enum brz_op {
#define X(name, operands, results, cost) BRZ_OP_##name,
    BRZ_OPS(X)
#undef X
} brz_op;

typedef struct brz_op_facts {
    uint16_t operands, results, cost;
} brz_op_facts;

extern const brz_op_facts brz_ops[];

static inline bool brz_op_is_itemwise(brz_op op)
{
    return op < BRZ_OP_DDX;
}

/* How often a value changes, and so how often it is computed. */
typedef enum brz_rate { BRZ_NEVER, BRZ_PER_FRAME, BRZ_PER_PIECE, BRZ_PER_ITEM } brz_rate;

#endif

/* The interpreter. Each instruction sweeps a whole batch, so choosing it costs little; and each has
   a loop for every mix of single and whole-batch operands, so single ones stay in registers. */
#include "base/wide_maths.h"
#include "shader/machine.h"

/* After this many instructions, items that are only neighbours no longer keep a loop going. */
enum { PATIENCE_WITH_NEIGHBOURS = 1 << 16 };

BRZ_INLINE wint truth(wmask mask)
{
    return wi_select(mask, wi_splat(-1), wi_splat(0));
}

BRZ_INLINE wint choose(wfloat test, wfloat yes, wfloat no)
{
    return ((wint)test & (wint)yes) | (~(wint)test & (wint)no);
}

/* NaN gives 0, and the rest is held to what a half float can store. */
BRZ_INLINE wfloat finite_or_zero(wfloat x)
{
    return w_keep(w_equal(x, x), w_clamp(x, -65504, 65504));
}

BRZ_INLINE wint to_int(wfloat x)
{
    return w_to_int(w_keep(w_equal(x, x), w_clamp(x, -0x1p31f, 0x1.fffffep30f)));
}

/* A negative number wraps round, as it does in llvmpipe. */
BRZ_INLINE wint to_uint(wfloat x)
{
    return to_int(w_select(w_less(x, w_splat(0x1p31f)), x, w_min(x - 0x1p32f, w_splat(-1))));
}

BRZ_INLINE wfloat from_uint(wuint x)
{
    return w_from_int((wint)(x >> 16)) * 65536.0f + w_from_int((wint)(x & 0xffff));
}

/* Exact in double precision. Division by zero gives all ones. */
BRZ_INLINE wuint divide(wuint x, wuint y)
{
    typedef double wdouble __attribute__((vector_size(8 * BRZ_LANES)));
    wuint by_zero = (wuint)truth(wi_equal((wint)y, wi_splat(0)));
    wdouble quotient =
        __builtin_convertvector(x, wdouble) / __builtin_convertvector(y | by_zero, wdouble);
    return __builtin_convertvector(quotient, wuint) | by_zero;
}

BRZ_INLINE wuint divide_signed(wint x, wint y)
{
    wuint x_sign = (wuint)(x >> 31), y_sign = (wuint)(y >> 31), sign = x_sign ^ y_sign;
    return (divide(((wuint)x ^ x_sign) - x_sign, ((wuint)y ^ y_sign) - y_sign) ^ sign) - sign;
}

/* Through integers, which keep every bit. */
BRZ_INLINE wfloat spread(const float *from)
{
    int32_t bits;
    memcpy(&bits, from, sizeof bits);
    return (wfloat)wi_splat(bits);
}

static bool any_item(const float *mask, bool wide, int count, const float *coverage)
{
    if (!wide)
        return ((wint)spread(mask))[0];
    BRZ_EACH_WIDE (at, count) {
        wmask set = wi_less(wi_load(mask + at), wi_splat(0));
        if (w_any(coverage ? set & w_positive(w_load(coverage + at)) : set))
            return true;
    }
    return false;
}

// clang-format off
#define U(x) ((wuint)(x))
#define FORMULAS                                                                                   \
    UNARY(COPY, a)                                                                                 \
    UNARY(FINITE, finite_or_zero(a))                                                               \
    UNARY(SQRT, w_sqrt(a))                                                                         \
    UNARY(FLOOR, w_floor(a))                                                                       \
    UNARY(FRACT, w_fract(a))                                                                       \
    UNARY(HERMITE, w_smooth(a))                                                                    \
    UNARY(SIN, w_sin(a))                                                                           \
    UNARY(COS, w_cos(a))                                                                           \
    UNARY(EXP2, w_exp2(a))                                                                         \
    UNARY(LOG2, w_log2(a))                                                                         \
    UNARY(TO_INT, to_int(a))                                                                       \
    UNARY(FROM_INT, w_from_int((wint)a))                                                           \
    UNARY(TO_UINT, to_uint(a))                                                                     \
    UNARY(FROM_UINT, from_uint(U(a)))                                                              \
    BINARY(ADD, a + b)                                                                             \
    BINARY(SUB, a - b)                                                                             \
    BINARY(MUL, a * b)                                                                             \
    BINARY(DIV, a / b)                                                                             \
    BINARY(MIN, w_min(a, b))                                                                       \
    BINARY(MAX, w_max(a, b))                                                                       \
    BINARY(POW, w_pow(a, b))                                                                       \
    BINARY(ATAN2, w_atan2(a, b))                                                                   \
    BINARY(LESS, truth(w_less(a, b)))                                                              \
    BINARY(AT_MOST, truth(w_at_most(a, b)))                                                        \
    BINARY(EQUAL, truth(w_equal(a, b)))                                                            \
    BINARY(IADD, U(a) + U(b))                                                                      \
    BINARY(ISUB, U(a) - U(b))                                                                      \
    BINARY(IMUL, U(a) * U(b))                                                                      \
    BINARY(IDIV, divide_signed((wint)a, (wint)b))                                                  \
    BINARY(UDIV, divide(U(a), U(b)))                                                               \
    BINARY(ILESS, truth(wi_less((wint)a, (wint)b)))                                                \
    BINARY(ULESS, truth(wi_less((wint)a ^ INT32_MIN, (wint)b ^ INT32_MIN)))                        \
    BINARY(IEQUAL, truth(wi_equal((wint)a, (wint)b)))                                              \
    BINARY(SHL, U(a) << (U(b) & 31))                                                               \
    BINARY(SHR, U(a) >> (U(b) & 31))                                                               \
    BINARY(SAR, (wint)a >> ((wint)b & 31))                                                         \
    BINARY(AND, U(a) & U(b))                                                                       \
    BINARY(AND_NOT, U(a) & ~U(b))                                                                  \
    BINARY(OR, U(a) | U(b))                                                                        \
    BINARY(XOR, U(a) ^ U(b))                                                                       \
    TERNARY(SELECT, choose(a, b, c))                                                               \
    MERGED3(MUL_ADD, a * b + c)                                                                    \
    MERGED3(MUL_SUB, a * b - c)                                                                    \
    MERGED3(SUB_PRODUCT, c - a * b)                                                                \
    MERGED3(MUL_MUL, a * b * c)                                                                    \
    MERGED3(ADD_MUL, (a + b) * c)                                                                  \
    MERGED3(SUB_MUL, (a - b) * c)                                                                  \
    MERGED3(ADD_ADD, a + b + c)                                                                    \
    MERGED3(MAX_MIN, w_min(w_max(a, b), c))                                                        \
    MERGED3(IMUL_IADD, U(a) * U(b) + U(c))                                                         \
    MERGED3(IMUL_XOR, U(a) * U(b) ^ U(c))                                                          \
    MERGED3(XOR_IMUL, (U(a) ^ U(b)) * U(c))                                                        \
    MERGED3(SHR_XOR, U(a) >> (U(b) & 31) ^ U(c))                                                   \
    MERGED3(IADD_IMUL, (U(a) + U(b)) * U(c))                                                       \
    MERGED3(LESS_AND, w_keep(w_less(a, b), c))                                                     \
    MERGED3(IEQUAL_AND, w_keep(wi_equal((wint)a, (wint)b), c))                                     \
    MERGED4(DOT2, a * b + c * d)                                                                   \
    MERGED4(SUB_MUL_ADD, (a - b) * c + d)                                                          \
    MERGED4(SHR_XOR_IMUL, (U(a) >> (U(b) & 31) ^ U(c)) * U(d))                                     \
    MERGED4(LESS_SELECT, w_select(w_less(a, b), c, d))

/* Each formula has a variant for each value of an instruction's `wide`. Only wide operations are
   merged, so their first two operands are never both single. */
#define V(...) VARIANT(__VA_ARGS__)
#define UNARY(op, f) V(op, 1, 0, f) V(op, 1, 1, f)
#define BINARY(op, f) V(op, 2, 0, f) V(op, 2, 1, f) V(op, 2, 2, f) V(op, 2, 3, f)
#define UP_TO_7(op, n, f)                                                                          \
    V(op, n, 1, f) V(op, n, 2, f) V(op, n, 3, f) V(op, n, 5, f) V(op, n, 6, f) V(op, n, 7, f)
#define TERNARY(op, f) V(op, 3, 0, f) V(op, 3, 4, f) UP_TO_7(op, 3, f)
#define MERGED3(op, f) UP_TO_7(op, 3, f)
#define MERGED4(op, f)                                                                             \
    UP_TO_7(op, 4, f)                                                                              \
    V(op, 4, 9, f) V(op, 4, 10, f) V(op, 4, 11, f) V(op, 4, 13, f) V(op, 4, 14, f) V(op, 4, 15, f)
// clang-format on

#define OPERAND(name, n, arity, wide)                                                              \
    const float *name##_from = (n) < (arity) ? registers[now->in[n]] : NULL;                       \
    wfloat name = (n) < (arity) && !((wide) >> (n)&1) ? spread(name##_from) : w_splat(0)

#define FETCH(name, n, wide) name = (wide) >> (n)&1 ? w_load(name##_from + at) : name

#define STEP(wide, formula)                                                                        \
    FETCH(a, 0, wide), FETCH(b, 1, wide), FETCH(c, 2, wide), FETCH(d, 3, wide);                    \
    w_store(out + at, (wfloat)(formula));                                                          \
    at += BRZ_LANES

typedef void sweep(const brz_instruction *now, float *const *registers, ptrdiff_t count);

/* Two vectors a round may run past `count`, but never past a plane. */
#define VARIANT(op, arity, wide, formula)                                                          \
    static void op##_##wide(const brz_instruction *now, float *const *registers, ptrdiff_t count)  \
    {                                                                                              \
        float *out = registers[now->out[0]];                                                       \
        OPERAND(a, 0, arity, wide);                                                                \
        OPERAND(b, 1, arity, wide);                                                                \
        OPERAND(c, 2, arity, wide);                                                                \
        OPERAND(d, 3, arity, wide);                                                                \
        if (!(wide)) {                                                                             \
            *out = ((wfloat)(formula))[0];                                                         \
            return;                                                                                \
        }                                                                                          \
        ptrdiff_t at = 0;                                                                          \
        do {                                                                                       \
            STEP(wide, formula);                                                                   \
            STEP(wide, formula);                                                                   \
        } while (at < count);                                                                      \
    }
FORMULAS
#undef VARIANT

#define VARIANT(op, arity, wide, formula) [BRZ_CODE(BRZ_OP_##op, wide)] = op##_##wide,
static sweep *const sweeps[] = {FORMULAS};

static const char *run_rate(const brz_machine *machine, brz_rate rate,
                            const brz_program_batch *batch)
{
    const brz_program *program = machine->program;
    const brz_instruction *next = program->code + program->code_start[rate];
    const brz_instruction *end = program->code + program->code_start[rate + 1];
    ptrdiff_t steps = 0;
    while (next < end) {
        const brz_instruction *now = next++;
        if (brz_op_is_itemwise(now->op)) {
            sweeps[now->code](now, machine->registers, batch->count);
            continue;
        }
        if (now->op != BRZ_OP_SKIP && now->op != BRZ_OP_REPEAT) {
            brz_run_batchwise(machine, now, batch);
            continue;
        }
        bool repeats = now->op == BRZ_OP_REPEAT, weary = steps > PATIENCE_WITH_NEIGHBOURS;
        const float *coverage = repeats && weary ? batch->planes[BRZ_IN_COVERAGE] : NULL;
        if (any_item(machine->registers[now->in[0]], now->wide, batch->count, coverage) != repeats)
            continue;
        next = program->code + now->immediate;
        if (repeats && (steps += now + 1 - next) > BRZ_MAX_STEPS)
            return program->loop_places[now->in[1]];
    }
    return NULL;
}

/* Returns whether any changed. */
static bool set_values(const brz_machine *machine, brz_rate rate, const brz_program_batch *batch)
{
    const brz_program *program = machine->program;
    uint32_t changed = 0;
    for (int i = program->input_start[rate]; i < program->input_start[rate + 1]; i++) {
        uint32_t before, after;
        memcpy(&before, machine->registers[program->inputs[i].reg], sizeof before);
        memcpy(&after, &batch->values[program->inputs[i].input], sizeof after);
        memcpy(machine->registers[program->inputs[i].reg], &after, sizeof after);
        changed |= before ^ after;
    }
    return changed;
}

const char *BRZ_KERNEL(brz_machine_run)(brz_machine *machine, const brz_program_batch *batch)
{
    const brz_program *program = machine->program;
    if (!machine->started) {
        set_values(machine, BRZ_PER_FRAME, batch);
        run_rate(machine, BRZ_PER_FRAME, batch);
    }
    if (set_values(machine, BRZ_PER_PIECE, batch) || !machine->started)
        run_rate(machine, BRZ_PER_PIECE, batch);
    machine->started = true;

    for (int i = program->input_start[BRZ_PER_ITEM]; i < program->input_start[BRZ_PER_ITEM + 1];
         i++)
        machine->registers[program->inputs[i].reg] =
            (float *)batch->planes[program->inputs[i].input];
    for (int i = 0; i < program->output_count; i++)
        machine->registers[i] = batch->outputs[i];
    return run_rate(machine, BRZ_PER_ITEM, batch);
}

uint32_t BRZ_KERNEL(brz_fold)(brz_op op, const uint32_t operands[4])
{
    float values[5] = {0};
    memcpy(values, operands, 4 * sizeof *operands);
    float *registers[] = {values, values + 1, values + 2, values + 3, values + 4};
    brz_instruction instruction = {.code = BRZ_CODE(op, 0), .out = {4}, .in = {0, 1, 2, 3}};
    sweeps[instruction.code](&instruction, registers, 0);
    uint32_t bits;
    memcpy(&bits, values + 4, sizeof bits);
    return bits;
}

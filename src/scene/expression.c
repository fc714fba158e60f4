#include "scene/expression.h"

#include "base/maths.h"
#include "base/random.h"

#include <ctype.h>

enum { MOST_ARGUMENTS = 3, RANDOM_CHANNEL = 0x45787072 };

/* A whole exponent goes by squaring, so that floor(10^2) is 100. */
static double power(double base, double exponent)
{
    if (exponent != floor(exponent) || fabs(exponent) > BRZ_HUGE)
        return base < 0 ? NAN : brz_pow((float)base, (float)exponent);
    double result = 1;
    for (int left = (int)fabs(exponent); left; left /= 2, base *= base)
        result *= left % 2 ? base : 1;
    return exponent < 0 ? 1 / result : result;
}

static double smooth(double x)
{
    double share = BRZ_CLAMP(x, 0, 1);
    return share * share * (3 - 2 * share);
}

static double draw(const brz_moment *moment, double number)
{
    return brz_random(moment->key, RANDOM_CHANNEL + (uint32_t)BRZ_CLAMP(number, 0, BRZ_HUGE));
}

/* Id, name, arguments, the form it needs, and its result from the arguments a, b and c. */
#define OPERATIONS(X)                                                                              \
    X(LESS, "<", 2, 0, a < b)                                                                      \
    X(GREATER, ">", 2, 0, a > b)                                                                   \
    X(PLUS, "+", 2, 0, a + b)                                                                      \
    X(MINUS, "-", 2, 0, a - b)                                                                     \
    X(TIMES, "*", 2, 0, (a) * (b))                                                                 \
    X(OVER, "/", 2, 0, a / b)                                                                      \
    X(MODULO, "%", 2, 0, a - floor(a / b) * b)                                                     \
    X(POWER, "^", 2, 0, power(a, b))                                                               \
    X(PI, "pi", 0, 0, M_PI)                                                                        \
    X(TIME, "time", 0, BRZ_KEYS, moment->time)                                                     \
    X(AGE, "age", 0, BRZ_CURVE, moment->age)                                                       \
    X(LIFE, "life", 0, BRZ_CURVE, moment->life)                                                    \
    X(CYCLE, "cycle", 0, BRZ_CYCLE, moment->cycle)                                                 \
    X(SPEED, "speed", 0, BRZ_SPEED_CURVE, moment->speed)                                           \
    X(ALONG, "along", 0, BRZ_ALONG, moment->along)                                                 \
    X(RANDOM, "random", 1, BRZ_RANDOM, draw(moment, a))                                            \
    X(SIN, "sin", 1, 0, brz_sin_turns(a / (2 * M_PI)))                                             \
    X(COS, "cos", 1, 0, brz_cos_turns(a / (2 * M_PI)))                                             \
    X(TAN, "tan", 1, 0, brz_tan((float)a))                                                         \
    X(ASIN, "asin", 1, 0, brz_asin((float)a))                                                      \
    X(ACOS, "acos", 1, 0, brz_acos((float)a))                                                      \
    X(ATAN, "atan", 1, 0, brz_atan2((float)a, 1))                                                  \
    X(ATAN2, "atan2", 2, 0, brz_atan2((float)a, (float)b))                                         \
    X(EXP, "exp", 1, 0, brz_exp((float)a))                                                         \
    X(LOG, "log", 1, 0, brz_log2((float)a) * M_LN2)                                                \
    X(POW, "pow", 2, 0, power(a, b))                                                               \
    X(SQRT, "sqrt", 1, 0, sqrt(a))                                                                 \
    X(ABS, "abs", 1, 0, fabs(a))                                                                   \
    X(SIGN, "sign", 1, 0, (a > 0) - (a < 0))                                                       \
    X(FLOOR, "floor", 1, 0, floor(a))                                                              \
    X(CEIL, "ceil", 1, 0, ceil(a))                                                                 \
    X(ROUND, "round", 1, 0, floor(a + 0.5))                                                        \
    X(FRACT, "fract", 1, 0, a - floor(a))                                                          \
    X(MIN, "min", 2, 0, BRZ_MIN(a, b))                                                             \
    X(MAX, "max", 2, 0, BRZ_MAX(a, b))                                                             \
    X(CLAMP, "clamp", 3, 0, a > b ? BRZ_MIN(a, c) : b)                                             \
    X(MIX, "mix", 3, 0, a + (b - a) * c)                                                           \
    X(SMOOTHSTEP, "smoothstep", 3, 0, smooth((c - a) / (b - a)))                                   \
    X(IF, "if", 3, 0, a != 0 ? b : c)

#define ID(id, name, arguments, needs, result) id,
#define ROW(id, name, arguments, needs, result) {name, arguments, needs},
#define CASE(id, name, arguments, needs, result)                                                   \
    case id:                                                                                       \
        return result;

typedef enum operation { OPERATIONS(ID) NUMBER } operation;

static const struct {
    const char *name;
    int arguments;
    unsigned needs;
} operations[] = {OPERATIONS(ROW)};

struct brz_expression {
    operation operation;
    double number;
    const brz_expression *arguments[MOST_ARGUMENTS];
};

double brz_expression_at(const brz_expression *expression, const brz_moment *moment)
{
    double arguments[MOST_ARGUMENTS] = {0};
    for (int i = 0; i < MOST_ARGUMENTS && expression->arguments[i]; i++)
        arguments[i] = brz_expression_at(expression->arguments[i], moment);
    double a = arguments[0], b = arguments[1], c = arguments[2];
    switch (expression->operation) {
        OPERATIONS(CASE)
    default:
        return expression->number;
    }
}

typedef struct parser {
    brz_reader *reader;
    const brz_path *path;
    const char *text, *at;
    unsigned allowed, uses;
} parser;

static brz_expression *parse(parser *in, int level);

static brz_expression *node(parser *in, brz_expression content)
{
    brz_expression *made = brz_arena_alloc(in->reader->arena, 1, sizeof *made);
    *made = content;
    return made;
}

static bool take(parser *in, char wanted)
{
    in->at += strspn(in->at, " \t\r\n");
    bool found = *in->at == wanted;
    in->at += found;
    return found;
}

static brz_expression *expected(parser *in, const char *what)
{
    brz_reader_error(in->reader, in->path, "expected %s at character %d", what,
                     (int)(in->at - in->text) + 1);
    return NULL;
}

static brz_expression *parse_arguments(parser *in, operation called)
{
    brz_expression *call = node(in, (brz_expression){called});
    int count = operations[called].arguments;
    in->uses |= operations[called].needs;
    for (int i = 0; i < count; i++) {
        if (!take(in, i ? ',' : '('))
            return expected(in, i ? "a comma and another argument" : "\"(\"");
        call->arguments[i] = parse(in, 0);
        if (!call->arguments[i])
            return NULL;
    }
    return count == 0 || take(in, ')') ? call : expected(in, "\")\"");
}

static brz_expression *parse_name(parser *in)
{
    int length = 0, count = 0;
    while (isalnum((uint8_t)in->at[length]) || in->at[length] == '_')
        length++;
    const char *name = brz_arena_printf(in->reader->arena, "%.*s", length, in->at), *known[NUMBER];
    in->at += length;
    for (operation candidate = PI; candidate < NUMBER; candidate++) {
        if (operations[candidate].needs & ~in->allowed)
            continue;
        if (strcmp(name, operations[candidate].name) == 0)
            return parse_arguments(in, candidate);
        known[count++] = operations[candidate].name;
    }
    brz_reader_error(in->reader, in->path, "\"%s\" means nothing here; %s", name,
                     brz_suggest(in->reader->arena, name, known, count));
    return NULL;
}

static brz_expression *parse_operand(parser *in)
{
    if (take(in, '(')) {
        brz_expression *inner = parse(in, 0);
        return !inner || take(in, ')') ? inner : expected(in, "\")\"");
    }
    if (isalpha((uint8_t)*in->at))
        return parse_name(in);
    if (!isdigit((uint8_t)in->at[*in->at == '.']))
        return expected(in, "a number, a name or \"(\"");
    char *end;
    double number = strtod(in->at, &end); /* src/load has set the plain locale */
    in->at = end;
    return node(in, (brz_expression){NUMBER, number});
}

/* Levels bind ever more tightly: comparisons, sums, products, then signs and powers. */
static brz_expression *parse(parser *in, int level)
{
    static const operation first_at[] = {LESS, PLUS, TIMES, POWER, PI};
    bool tightest = first_at[level] == POWER;
    if (tightest && take(in, '-')) {
        const brz_expression *zero = node(in, (brz_expression){NUMBER}), *right = parse(in, level);
        return right ? node(in, (brz_expression){MINUS, 0, {zero, right}}) : NULL;
    }
    brz_expression *left = tightest ? parse_operand(in) : parse(in, level + 1);
    for (operation sign = first_at[level]; left && sign < first_at[level + 1];) {
        if (!take(in, operations[sign].name[0])) {
            sign++;
            continue;
        }
        const brz_expression *right = parse(in, level + !tightest);
        left = right ? node(in, (brz_expression){sign, 0, {left, right}}) : NULL;
        sign = first_at[level];
    }
    return left;
}

size_t brz_expression_bytes(const char *text)
{
    size_t nodes = 1; /* an operator brings an operand with it */
    for (const char *at = text; *at && at < text + BRZ_MAX_EXPRESSION; at++)
        nodes +=
            strchr("<>+-*/%^", *at) ? 2 : *at == ',' || (isalnum((uint8_t)*at) && at[1] == '(');
    return nodes * brz_arena_cost(sizeof(brz_expression));
}

bool brz_read_expression(brz_reader *reader, const char *text, unsigned forms, const brz_path *path,
                         brz_value *value)
{
    if (strlen(text) > BRZ_MAX_EXPRESSION)
        return brz_reject(reader, path, "is past the limit of %d characters", BRZ_MAX_EXPRESSION);
    parser in = {reader, path, text, text, forms};
    value->expression = parse(&in, 0);
    value->uses = (uint8_t)in.uses;
    return value->expression && (take(&in, '\0') || expected(&in, "an operator or the end"));
}

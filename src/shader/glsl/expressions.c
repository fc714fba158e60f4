/* glslang walks an expression by recursion, so a long enough one would overflow the stack. */
#include "shader/glsl/bounds.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

enum { MOST_OPERATORS = 2000 };

/* Its parser has a bound of its own on signs that come before their operand, as in !!!x. */
static bool is_operator(char c, char before)
{
    if (c == '.') /* not a decimal point */
        return isalpha((unsigned char)before) || strchr("_)]", before);
    return strchr("+-*/%&|^<>=?[", c) && !strchr("+-*/%&|^<>=?:([{,;", before);
}

/* The most operators on any path through the text from `*at` to the bracket that closes it, which
   is passed. Commas count, unless they only separate the entries of an array. */
static int measure(const char **at, bool is_array, int nesting)
{
    int longest = 0, entry = 0, commas = 0, own = 0, inner = 0;
    char c = ';', before = c;
    while (nesting <= MOST_OPERATORS && (c = **at) && !strchr(")]}", *(*at)++)) {
        if (c == '#') /* a #line may hold any path */
            *at = strchrnul(*at, '\n');
        if (c == '#' || isspace((unsigned char)c))
            continue;
        own += is_operator(c, before);
        if (strchr("([{", c)) {
            int within = measure(at, c == '(' && before == ']', nesting + 1);
            inner = BRZ_MAX(inner, within);
            c = c == '(' ? ')' : c == '[' ? ']' : '}';
        }
        entry = BRZ_MAX(entry, own + inner);
        commas += c == ',' && !is_array;
        if (c == ';')
            longest = BRZ_MAX(longest, entry + commas), entry = commas = 0;
        if (strchr(",;}", c))
            own = inner = 0;
        before = c;
    }
    entry += c == '}' ? 0 : commas;
    return nesting > MOST_OPERATORS ? nesting : BRZ_MAX(longest, entry);
}

bool brz_check_expressions(const char *code, brz_error *error)
{
    while (*code)
        if (measure(&code, false, 0) > MOST_OPERATORS)
            return brz_fail(error, BRZ_BAD_INPUT,
                            "an expression is past the limit of %d operators or nested brackets; "
                            "split it",
                            MOST_OPERATORS);
    return true;
}

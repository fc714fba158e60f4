/* glslang's memory grows with the tokens of a shader. Its time grows with the square of the
   different numbers and calls, and with the members of a struct written out. */
#include "shader/glsl/bounds.h"

#include "base/index.h"

#include <ctype.h>

enum { MOST_TOKENS = 250000, MOST_NUMBERS = 20000, MOST_CALLS = 4000, MOST_MEMBERS = 65536 };

typedef struct name {
    bool is_function;
    int members; /* if it names a struct */
} name;

typedef struct tally {
    brz_index numbers, calls, spellings;
    BRZ_ARRAY(name) names;
    int tokens, braces, function;
    int structure, member; /* the struct being declared, or -1; what its member's type counts for */
    int most_members;
} tally;

/* A directive counts as one token. */
static size_t token_length(const char *at)
{
    if (*at == '#')
        return strcspn(at, "\n");
    bool is_number = isdigit((unsigned char)*at);
    size_t length = 0;
    while (brz_in_glsl_word(at[length]) || (is_number && at[length] == '.'))
        length++;
    return BRZ_MAX(length, 1);
}

/* A function is declared outside braces, between a type and a bracket. */
static void count_name(tally *t, const char *at, size_t length, const char *before)
{
    int id = brz_index_add(&t->spellings, at, length);
    if ((size_t)id == t->names.count)
        *BRZ_PUSH(&t->names) = (name){0};
    name *known = &t->names.items[id];
    bool has_bracket = at[length + strspn(at + length, " \n")] == '(';
    if (has_bracket && !t->braces && (brz_in_glsl_word(*before) || *before == ']')) {
        known->is_function = true;
        t->function = t->tokens;
    } else if (has_bracket && known->is_function) {
        brz_index_add(&t->calls, (int[]){t->function, id}, sizeof(int[2]));
    }
    t->member = BRZ_MAX(t->member, known->members);
    if (token_length(before) == strlen("struct") &&
        strncmp(before, "struct", strlen("struct")) == 0)
        t->structure = id, known->members = 0;
}

static void count_sign(tally *t, char sign)
{
    t->braces += (sign == '{') - (sign == '}');
    if (t->structure >= 0 && strchr(",;", sign)) {
        int members = t->names.items[t->structure].members += t->member;
        t->most_members = BRZ_MAX(t->most_members, members);
    }
    if (strchr("{;", sign))
        t->member = 1;
    if (sign == '}')
        t->structure = -1;
}

static bool within_limits(const tally *t, brz_error *error)
{
    const struct {
        size_t count, most;
        const char *what;
    } limits[] = {
        {t->tokens, MOST_TOKENS, "tokens, with its imports and macros written out"},
        {t->numbers.keys.count, MOST_NUMBERS, "different numbers; keep large tables in a texture"},
        {t->calls.keys.count, MOST_CALLS, "pairs of functions of which one calls the other"},
        {t->most_members, MOST_MEMBERS, "members in a struct, counting those of its members"},
    };
    for (int i = 0; i < BRZ_COUNT(limits); i++)
        if (limits[i].count > limits[i].most)
            return brz_fail(error, BRZ_BAD_INPUT, "past the limit of %zu %s", limits[i].most,
                            limits[i].what);
    return true;
}

bool brz_check_size(const char *code, brz_error *error)
{
    tally t = {.structure = -1};
    bool within = true;
    for (const char *before = ";"; within && *(code += strspn(code, " \n"));) {
        size_t length = token_length(code);
        if (isdigit((unsigned char)*code))
            brz_index_add(&t.numbers, code, length);
        else if (brz_in_glsl_word(*code))
            count_name(&t, code, length, before);
        else
            count_sign(&t, *code);
        before = *code == '#' ? before : code;
        code += length;
        t.tokens++;
        within = within_limits(&t, error);
    }
    brz_index_free(&t.numbers);
    brz_index_free(&t.calls);
    brz_index_free(&t.spellings);
    free(t.names.items);
    return within;
}

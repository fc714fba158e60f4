/* glslang puts no bound on what macros expand to, so they are first expanded here on a budget.
   No #if is worked out: a name stands for all of its definitions, one after another. */
#include "shader/glsl/bounds.h"

#include "base/index.h"

enum {
    MOST_MB = 2,
    DEEPEST = 256,
    LONGEST_DIRECTIVE = 20000, /* in tokens: glslang works out an #if by recursion */
};

/* A token is the number of its spelling, and these come first. A negative one is the complement
   of a parameter's place in a body, and on the stack that of a macro whose expansion ends there. */
enum { OPEN, CLOSE, COMMA, PASTE, HASH, DEFINE };

typedef BRZ_ARRAY(int) tokens;

typedef struct definition {
    struct definition *older;
    size_t count;
    int body[];
} definition;

typedef struct symbol {
    definition *newest;
    int length, parameter; /* `parameter` is what stands for it in the body being read, or 0 */
    bool takes_arguments, stands_alone, expanding;
} symbol;

typedef struct expander {
    brz_arena arena;
    brz_index spellings;
    BRZ_ARRAY(symbol) symbols;
    int64_t room; /* in characters; the work stops once it is negative */
    int depth;
} expander;

typedef struct argument {
    tokens written, expanded;
} argument;

typedef BRZ_ARRAY(argument) arguments;

static void expand(expander *e, const tokens *text, tokens *out);

static int token_of(expander *e, const char *spelling, size_t length)
{
    int token = brz_index_add(&e->spellings, spelling, length);
    if ((size_t)token == e->symbols.count)
        *BRZ_PUSH(&e->symbols) = (symbol){.length = (int)length};
    return token;
}

/* A space right after a macro's name is kept, since it means that there are no parameters. */
static const char *read_line(expander *e, const char *at, tokens *line)
{
    line->count = 0;
    for (size_t length; *at && *at != '\n'; at += length) {
        length = at[0] == '#' && at[1] == '#' ? 2 : 1;
        while (brz_in_glsl_word(*at) && brz_in_glsl_word(at[length]))
            length++;
        bool after_name = line->count == 3 && line->items[0] == HASH && line->items[1] == DEFINE;
        if (after_name || *at != ' ')
            *BRZ_PUSH(line) = token_of(e, at, length);
    }
    return *at ? at + 1 : at;
}

static void define(expander *e, int name, const int *rest, const int *end)
{
    symbol *symbols = e->symbols.items;
    const int *body = rest;
    if (body < end && *body++ == OPEN) {
        symbols[name].takes_arguments = true;
        for (int place = 0; body < end && *body++ != CLOSE;)
            if (body[-1] != COMMA)
                symbols[body[-1]].parameter = ~place++;
    } else {
        symbols[name].stands_alone = true;
    }
    definition *made = brz_arena_alloc(&e->arena, 1, sizeof *made + (end - body) * sizeof(int));
    made->older = symbols[name].newest;
    symbols[name].newest = made;
    for (const int *at = body; at < end; at++)
        made->body[made->count++] = symbols[*at].parameter ? symbols[*at].parameter : *at;
    for (; rest < body; rest++)
        symbols[*rest].parameter = 0;
}

static void spend_on(expander *e, tokens *list, int token)
{
    e->room -= e->symbols.items[token].length + 1;
    *BRZ_PUSH(list) = token;
}

/* The next token, which stays on the stack; -1 if there is none. */
static int peek(expander *e, tokens *stack)
{
    for (; stack->count && stack->items[stack->count - 1] < 0; e->depth--)
        e->symbols.items[~stack->items[--stack->count]].expanding = false;
    return stack->count ? stack->items[stack->count - 1] : -1;
}

static void take_arguments(expander *e, tokens *stack, arguments *given)
{
    tokens written = {0};
    stack->count--;
    for (int open = 1, token; open && e->room >= 0 && (token = peek(e, stack)) >= 0;) {
        stack->count--;
        open += (token == OPEN) - (token == CLOSE);
        if (open > 1 || (open && token != COMMA)) {
            spend_on(e, &written, token);
            continue;
        }
        tokens expanded = {0};
        expand(e, &written, &expanded);
        *BRZ_PUSH(given) = (argument){written, expanded};
        written = (tokens){0};
    }
    free(written.items);
}

static void add_or_paste(expander *e, tokens *made, int token)
{
    if (made->count >= 2 && made->items[made->count - 1] == PASTE) {
        made->count -= 2;
        int left = made->items[made->count];
        const char *joined =
            brz_arena_printf(&e->arena, "%.*s%.*s", e->symbols.items[left].length,
                             brz_index_key_at(&e->spellings, left), e->symbols.items[token].length,
                             brz_index_key_at(&e->spellings, token));
        token = token_of(e, joined, strlen(joined));
    }
    spend_on(e, made, token);
}

static void substitute(expander *e, const definition *macro, const arguments *given, tokens *made)
{
    for (size_t i = 0; i < macro->count && e->room >= 0; i++) {
        int token = macro->body[i];
        if (token >= 0) {
            add_or_paste(e, made, token);
            continue;
        }
        e->room--;
        size_t place = ~token;
        if (place >= given->count)
            continue;
        bool pasted = (i > 0 && macro->body[i - 1] == PASTE) ||
                      (i + 1 < macro->count && macro->body[i + 1] == PASTE);
        const argument *passed = &given->items[place];
        const tokens *text = pasted ? &passed->written : &passed->expanded;
        for (size_t j = 0; j < text->count && e->room >= 0; j++)
            add_or_paste(e, made, text->items[j]);
    }
}

static void put_back(tokens *stack, const tokens *text)
{
    for (size_t i = text->count; i > 0; i--)
        *BRZ_PUSH(stack) = text->items[i - 1];
}

static void replace(expander *e, int name, tokens *stack)
{
    arguments given = {0};
    tokens made = {0};
    if (++e->depth > DEEPEST)
        e->room = -1;
    if (e->symbols.items[name].takes_arguments && peek(e, stack) == OPEN)
        take_arguments(e, stack, &given);
    for (const definition *macro = e->symbols.items[name].newest; macro; macro = macro->older) {
        e->room--;
        substitute(e, macro, &given, &made);
    }
    e->symbols.items[name].expanding = true;
    *BRZ_PUSH(stack) = ~name;
    put_back(stack, &made);
    for (size_t i = 0; i < given.count; i++)
        free(given.items[i].written.items), free(given.items[i].expanded.items);
    free(given.items);
    free(made.items);
}

static void expand(expander *e, const tokens *text, tokens *out)
{
    tokens stack = {0};
    put_back(&stack, text);
    for (int token; e->room >= 0 && (token = peek(e, &stack)) >= 0;) {
        stack.count--;
        symbol known = e->symbols.items[token];
        if (known.newest && !known.expanding && (known.stands_alone || peek(e, &stack) == OPEN))
            replace(e, token, &stack);
        else
            *BRZ_PUSH(out) = token;
    }
    free(stack.items);
}

bool brz_check_macros(const char *source, brz_error *error)
{
    expander e = {.room = MOST_MB << 20};
    tokens line = {0}, code = {0}, expanded = {0};
    read_line(&e, "( ) , ## # define", &line);
    bool too_long = false;
    while (*source) {
        source = read_line(&e, source, &line);
        if (line.count > 2 && line.items[0] == HASH && line.items[1] == DEFINE) {
            define(&e, line.items[2], line.items + 3, line.items + line.count);
        } else if (line.count && line.items[0] == HASH) {
            expand(&e, &line, &expanded);
            too_long |= expanded.count > LONGEST_DIRECTIVE;
            expanded.count = 0;
        } else {
            for (size_t i = 0; i < line.count; i++)
                *BRZ_PUSH(&code) = line.items[i];
        }
    }
    expand(&e, &code, &expanded);
    free(line.items);
    free(code.items);
    free(expanded.items);
    free(e.symbols.items);
    brz_index_free(&e.spellings);
    brz_arena_free(&e.arena);
    if (e.room < 0)
        return brz_fail(error, BRZ_BAD_INPUT,
                        "its macros expand past the limit of %d MB, or %d deep", MOST_MB, DEEPEST);
    return !too_long || brz_fail(error, BRZ_BAD_INPUT, "a directive is past the limit of %d tokens",
                                 LONGEST_DIRECTIVE);
}

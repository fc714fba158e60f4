/* Reads any bytes as a program full of branches, loops, calls and arrays. One walk over them
   either prints it as GLSL, or works out one pixel's answer in plain C, one step at a time. */
#ifndef BRZ_TESTS_SHADER_MODEL_H
#define BRZ_TESTS_SHADER_MODEL_H

#include "shader_pass.h"

#include <stdarg.h>
#include <stdio.h>

enum { VARIABLES = 4, CELLS = 6, FUNCTIONS = 3, NESTING = 3, MOST_BYTES = 750 };

typedef enum model_state { RUNNING, IDLE, BROKE, CONTINUED, RETURNED, DISCARDED } model_state;

typedef struct model {
    const uint8_t *bytes;
    size_t size, at;
    FILE *glsl; /* while printing; then nothing runs */
    model_state state;
    int function;
    /* Each function's statements, counted about as often as the compiler will write them out. */
    double weights[FUNCTIONS], repeats;
    uint32_t x, y, variables[VARIABLES], cells[CELLS], result;
} model;

static const uint32_t model_table[] = {5, 1, 8, 2, 7, 3, 9};

static unsigned choose(model *m, unsigned count)
{
    /* The functions take bytes in turn, and then zeros, so a short input is a short program. */
    size_t at = m->at++ * FUNCTIONS + m->function;
    return at < m->size ? m->bytes[at] % count : 0;
}

BRZ_PRINTF(2) static void print(const model *m, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (m->glsl)
        vfprintf(m->glsl, format, arguments);
    va_end(arguments);
}

static uint32_t model_leaf(model *m)
{
    static const char *const inputs[] = {"x", "y", "(x / 16u)", "uint(SceneTime)"};
    unsigned kind = choose(m, 4), pick = choose(m, 8);
    if (kind == 0)
        return print(m, "%uu", pick), pick;
    if (kind == 1)
        return print(m, "%s", inputs[pick % 4]),
               (uint32_t[]){m->x, m->y, m->x / 16, PASS_TIME}[pick % 4];
    return print(m, "v%u", pick % VARIABLES), m->variables[pick % VARIABLES];
}

static uint32_t model_value(model *m, int depth)
{
    static const char *const signs[] = {"+", "-", "*", "^", "&", ">> (7u &", "/ (1u |", "% (3u |"};
    unsigned kind = depth ? choose(m, 16) : 0;
    if (kind < 6)
        return model_leaf(m);
    if (kind < 8) {
        print(m, kind == 6 ? "cells[int(" : "table[int(");
        uint32_t index = model_value(m, depth - 1);
        print(m, " %% %uu)]", kind == 6 ? CELLS : BRZ_COUNT(model_table));
        return kind == 6 ? m->cells[index % CELLS] : model_table[index % BRZ_COUNT(model_table)];
    }
    print(m, "(");
    uint32_t a = model_value(m, depth - 1);
    print(m, " %s ", signs[kind - 8]);
    uint32_t b = model_value(m, depth - 1);
    print(m, kind < 13 ? ")" : "))");
    return (uint32_t[]){
        a + b, a - b, a * b, a ^ b, a & b, a >> (7 & b), a / (1 | b), a % (3 | b)}[kind - 8];
}

static void model_block(model *m, int depth, bool in_loop, bool in_switch);

/* Walks past some code without running it, unless `wanted`. */
static bool pause_unless(model *m, bool wanted)
{
    bool pausing = m->state == RUNNING && !wanted;
    m->state = pausing ? IDLE : m->state;
    return pausing;
}

static void resume(model *m, bool paused)
{
    m->state = paused ? RUNNING : m->state;
}

static void model_function(model *m)
{
    m->at = 0;
    model_block(m, NESTING, false, false);
    print(m, "cells[0] ^= v1 + v3;\nreturn v2;\n");
    if (m->state == RUNNING)
        m->cells[0] ^= m->variables[1] + m->variables[3], m->result = m->variables[2];
}

static uint32_t model_call(model *m)
{
    if (m->function == 0)
        return model_leaf(m);
    unsigned function = choose(m, m->function), shared = choose(m, VARIABLES);
    print(m, "f%u(v%u, ", function, shared);
    uint32_t argument = model_value(m, 1);
    print(m, ")");
    m->weights[m->function] += m->repeats * m->weights[function];
    if (m->state != RUNNING)
        return 0;
    model callee = *m;
    callee.function = (int)function;
    memcpy(callee.variables, (uint32_t[]){m->variables[shared], argument, 0, 1},
           sizeof m->variables);
    model_function(&callee);
    memcpy(m->cells, callee.cells, sizeof m->cells);
    m->variables[shared] = callee.variables[0];
    m->state = callee.state == DISCARDED ? DISCARDED : RUNNING;
    return callee.result;
}

static bool model_test(model *m)
{
    unsigned kind = choose(m, 6), limit = 1 + choose(m, 7);
    print(m, "(");
    bool holds = (model_value(m, 2) & 7) < limit;
    print(m, " & 7u) < %uu", limit);
    if (kind < 4)
        return holds;
    print(m, kind == 4 ? " && (" : " || (");
    bool decided = holds == (kind == 5), paused = pause_unless(m, !decided);
    bool odd = model_call(m) & 1;
    resume(m, paused);
    print(m, " & 1u) == 1u");
    return decided ? holds : odd;
}

static void model_branch(model *m, int depth, bool in_loop, bool in_switch)
{
    bool has_else = choose(m, 2);
    print(m, "if (");
    bool holds = model_test(m);
    for (int side = 0; side <= has_else; side++) {
        print(m, side ? "else {\n" : ") {\n");
        bool paused = pause_unless(m, holds != side);
        model_block(m, depth - 1, in_loop, in_switch);
        resume(m, paused);
        print(m, "}\n");
    }
}

static void model_loop(model *m, int depth)
{
    bool tests_last = choose(m, 4) == 0, entered = m->state == RUNNING;
    print(m, "{ uint i%d = 0u, n%d = ", depth, depth);
    /* Rounds multiply through calls, and a run under the sanitizers must take only seconds. */
    unsigned bound = m->function == FUNCTIONS - 1 ? 5 : 3;
    uint32_t rounds = model_value(m, 1) % bound, round = 0;
    print(m, " %% %uu;\n", bound);
    print(m, tests_last ? "do { v3 += i%d;\n" : "for (; i%1$d < n%1$d; i%1$d++) { v3 += i%1$d;\n",
          depth);
    size_t body = m->at;
    m->repeats *= bound;
    do {
        bool paused = pause_unless(m, round < rounds || tests_last);
        m->variables[3] += m->state == RUNNING ? round : 0;
        m->at = body;
        model_block(m, depth - 1, true, false);
        resume(m, paused || (entered && m->state == CONTINUED));
    } while (m->state == RUNNING && ++round < rounds);
    m->repeats /= bound;
    resume(m, entered && m->state == BROKE);
    print(m, tests_last ? "} while (++i%1$d < n%1$d); }\n" : "} }\n", depth);
}

static void model_switch(model *m, int depth, bool in_loop)
{
    unsigned fallback = choose(m, 4);
    bool entered = m->state == RUNNING, matched = false;
    print(m, "switch (int(");
    uint32_t selector = model_value(m, 2) & 3;
    print(m, " & 3u)) {\n");
    for (unsigned label = 0; label < 3; label++) {
        print(m, label == fallback ? "default: {\n" : "case %u: {\n", label);
        matched |= label == selector || (label == fallback && selector == 3);
        bool paused = pause_unless(m, matched), breaks = choose(m, 3);
        model_block(m, depth - 1, in_loop, true);
        m->state = breaks && m->state == RUNNING ? BROKE : m->state;
        resume(m, paused);
        print(m, breaks ? "} break;\n" : "}\n");
    }
    resume(m, entered && m->state == BROKE);
    print(m, "}\n");
}

static void model_exit(model *m, bool in_loop, bool in_switch)
{
    unsigned kind = choose(m, 8);
    model_state state = kind < 3 && (in_loop || in_switch) ? BROKE
                        : kind < 5 && in_loop              ? CONTINUED
                        : kind < 7                         ? RETURNED
                                                           : DISCARDED;
    /* Returns and discards are rare, or little of a program would run. */
    bool rare = state >= RETURNED;
    print(m, rare ? "if ((x ^ y) %% 8u == 0u && (" : "if ((");
    bool paused = pause_unless(m, !rare || (m->x ^ m->y) % 8 == 0),
         holds = model_test(m) && !paused;
    resume(m, paused);
    print(m, ")) %s;\n",
          (const char *[]){"break", "continue", "return v1", "discard"}[state - BROKE]);
    if (holds && m->state == RUNNING)
        m->state = state, m->result = m->variables[1];
}

static void model_assignment(model *m)
{
    unsigned kind = choose(m, 6), target = choose(m, VARIABLES);
    uint32_t *place = &m->variables[target], old = *place;
    print(m, "{ uint old = v%u; ", target);
    if (kind == 0) {
        print(m, "cells[int(");
        place = &m->cells[model_value(m, 1) % CELLS];
        print(m, " %% %uu)] = ", CELLS);
    } else {
        print(m, "v%u = ", target);
    }
    uint32_t value = kind == 1 ? model_call(m) : model_value(m, 3);
    /* Reading the old value afterwards shows whether it was overwritten too soon. */
    print(m, kind >= 4 ? "; cells[1] = cells[1] * 3u + old; }\n" : "; }\n");
    if (m->state != RUNNING)
        return;
    *place = value;
    m->cells[1] = kind >= 4 ? m->cells[1] * 3 + old : m->cells[1];
}

static void model_block(model *m, int depth, bool in_loop, bool in_switch)
{
    for (unsigned count = depth == NESTING ? 3 : 1 + choose(m, 3); count > 0; count--) {
        unsigned kind = choose(m, depth ? 10 : 5);
        m->weights[m->function] += m->repeats;
        if (kind < 4)
            model_assignment(m);
        else if (kind == 4)
            model_exit(m, in_loop, in_switch);
        else if (kind < 7)
            model_branch(m, depth, in_loop, in_switch);
        else if (kind < 9)
            model_loop(m, depth);
        else
            model_switch(m, depth, in_loop);
    }
}

/* Release it with free(). */
static char *print_model(model *m)
{
    char *text;
    size_t size;
    m->glsl = open_memstream(&text, &size);
    m->state = IDLE;
    print(m,
          "#version 150\nuniform float SceneTime; out vec4 color; uint x, y, cells[%d];\n"
          "const uint table[7] = uint[](5u, 1u, 8u, 2u, 7u, 3u, 9u);\n",
          CELLS);
    for (m->function = 0; m->function < FUNCTIONS; m->function++) {
        print(m, "uint f%d(inout uint v0, uint v1) {\nuint v2 = 0u, v3 = 1u;\n", m->function);
        model_function(m);
        print(m, "}\n");
    }
    print(m,
          "void main() {\nx = uint(gl_FragCoord.x); y = uint(gl_FragCoord.y);\n"
          "uint sum = x, result = f%d(sum, y);\n"
          "for (int i = 0; i < %d; i++) sum = sum * 31u + cells[i];\n"
          "color = vec4(uvec3(sum, sum >> 15, result) & 0x7fffu, 1.0);\n}\n",
          FUNCTIONS - 1, CELLS);
    fclose(m->glsl);
    m->glsl = NULL;
    return text;
}

static bool pixel_agrees(model m, const pass_picture *picture, int column, int row)
{
    m.x = m.variables[0] = column, m.y = m.variables[1] = PASS_HEIGHT - 1 - row;
    m.variables[2] = 0, m.variables[3] = 1;
    m.function = FUNCTIONS - 1, m.state = RUNNING;
    model_function(&m);
    uint32_t sum = m.variables[0];
    for (int i = 0; i < CELLS; i++)
        sum = sum * 31 + m.cells[i];
    uint32_t expected[3] = {sum, sum >> 15, m.result};
    bool same = true;
    for (int c = 0; c < 3; c++)
        same &= picture->color[c][row][column] ==
                (m.state == DISCARDED ? UNTOUCHED : (float)(expected[c] & 0x7fff));
    return same;
}

typedef enum verdict { AGREES, DIFFERS, TOO_LARGE } verdict;

/* Prints the program if brazier gets it wrong. Only its size may make brazier refuse it. */
static verdict compare_with_model(const uint8_t *bytes, size_t size, double most_weight)
{
    model m = {.bytes = bytes, .size = BRZ_MIN(size, MOST_BYTES), .repeats = 1};
    char *source = print_model(&m);
    brz_error error = {.message = "wrong pixels"};
    pass_picture picture;
    trial t;
    begin_trial(&t);
    bool wanted = m.weights[FUNCTIONS - 1] <= most_weight;
    bool compiled = wanted && compile_trial(&t, NULL, false, source, strlen(source), &error);
    bool agrees = compiled ? run_everywhere(&t.scene, &picture, &error)
                           : !wanted || strstr(error.message, "too large");
    for (int i = 0; compiled && agrees && i < PASS_WIDTH * PASS_HEIGHT; i++)
        agrees = pixel_agrees(m, &picture, i % PASS_WIDTH, i / PASS_WIDTH);
    if (!agrees)
        fprintf(stderr, "%s\n%s\n", source, error.message);
    brz_arena_free(&t.scene.arena);
    free(source);
    return !agrees ? DIFFERS : compiled ? AGREES : TOO_LARGE;
}

#endif

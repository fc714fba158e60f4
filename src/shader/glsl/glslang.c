/* GLSL to SPIR-V, by OpenGL's rules. SPIRV-Tools' optimiser stays off: it would regroup sums. */
#include "shader/glsl/glsl.h"
#include "shader/glsl/lowering.h"
#include "shader/glsl/macros.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <pthread.h>

enum { MOST_OPERATORS = 2000 };

/* Its tables of built-ins take tens of milliseconds to make, so they stay for the process's life.
 */
static void start_glslang(void)
{
    glslang_initialize_process();
}

typedef void new_handler(void);
new_handler *brz_set_new_handler(new_handler *handler) __asm__("_ZSt15set_new_handlerPFvvE");

/* C cannot catch glslang's std::bad_alloc, so std::set_new_handler forestalls it. The handler is
   the whole process's, and is given back when no thread is compiling. */
static void count_compilers(int change)
{
    static int compilers;
    static new_handler *before;
#pragma omp critical(brz_new_handler)
    {
        if (compilers == 0)
            before = brz_set_new_handler(brz_out_of_memory);
        compilers += change;
        if (compilers == 0)
            brz_set_new_handler(before);
    }
}

/* The first error, since the rest mostly follow from it. */
static bool report(brz_stage *stage, const char *log, const char *file)
{
    const char *tag = "ERROR: ", *first = strstr(log, tag);
    first = first ? first + strlen(tag) : log;
    int length = (int)strcspn(first, "\n");
    while (length && first[length - 1] == ' ')
        length--;
    const char *colon = memchr(first, ':', length);
    bool placed = colon && strncmp(first, "Linking", strlen("Linking")) != 0 && *first != '#' &&
                  strncmp(first, "0:", 2) != 0;
    return brz_stage_fail(stage, "%s%s%.*s", placed ? "" : file, placed ? "" : ": ", length, first);
}

/* glslang walks an expression by recursion, so a long enough one would overflow the stack. */
static bool has_short_expressions(brz_stage *stage, const char *code, const char *file)
{
    for (int operators = 0; *code; code++) {
        operators =
            strchr(";,{}", *code) ? 0 : operators + (strchr("+-*/%&|^<>=?.[", *code) != NULL);
        if (operators > MOST_OPERATORS)
            return brz_stage_fail(stage,
                                  "%s: an expression is past the limit of %d operators; split it",
                                  file, MOST_OPERATORS);
    }
    return true;
}

static bool parse(brz_stage *stage, glslang_shader_t *shader, const glslang_input_t *input,
                  const char *file)
{
    bool expanded = glslang_shader_preprocess(shader, input);
    if (expanded &&
        !has_short_expressions(stage, glslang_shader_get_preprocessed_code(shader), file))
        return false;
    return (expanded && glslang_shader_parse(shader, input)) ||
           report(stage, glslang_shader_get_info_log(shader), file);
}

static bool link_and_lower(brz_stage *stage, glslang_shader_t *shader, const glslang_input_t *input,
                           const char *file)
{
    glslang_program_t *program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    bool compiled = glslang_program_link(program, input->messages) ||
                    report(stage, glslang_program_get_info_log(program), file);
    if (compiled) {
        glslang_spv_options_t options = {.generate_debug_info = true, .disable_optimizer = true};
        glslang_program_set_source_file(program, input->stage, file);
        glslang_program_SPIRV_generate_with_options(program, input->stage, &options);
        compiled = brz_lower_spirv(stage, glslang_program_SPIRV_get_ptr(program),
                                   glslang_program_SPIRV_get_size(program), file);
    }
    glslang_program_delete(program);
    return compiled;
}

bool brz_compile_glsl_stage(brz_stage *stage, const char *source, const char *file)
{
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    if (!brz_check_macros(stage, source, file))
        return false;
    count_compilers(1);
    pthread_once(&started, start_glslang);
    glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = stage->kind == BRZ_VERTEX_STAGE ? GLSLANG_STAGE_VERTEX : GLSLANG_STAGE_FRAGMENT,
        .client = GLSLANG_CLIENT_OPENGL,
        .client_version = GLSLANG_TARGET_OPENGL_450,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = GLSLANG_TARGET_SPV_1_0,
        .code = source,
        .default_version = 330,
        .default_profile = GLSLANG_CORE_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_SUPPRESS_WARNINGS_BIT,
        .resource = glslang_default_resource(),
    };
    glslang_shader_t *shader = glslang_shader_create(&input);
    glslang_shader_set_options(shader, GLSLANG_SHADER_AUTO_MAP_BINDINGS |
                                           GLSLANG_SHADER_AUTO_MAP_LOCATIONS);
    bool compiled =
        parse(stage, shader, &input, file) && link_and_lower(stage, shader, &input, file);
    glslang_shader_delete(shader);
    count_compilers(-1);
    return compiled;
}

/* GLSL to SPIR-V, by OpenGL's rules. SPIRV-Tools' optimiser stays off: it would regroup sums. */
#include "shader/glsl/bounds.h"
#include "shader/glsl/glsl.h"
#include "shader/glsl/lowering.h"
#include "shader/glsl/source.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <pthread.h>

/* Its tables of built-ins take tens of milliseconds to make, so they are never freed. */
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

/* Where glslang's words do not name the cause. The first that fits is used. */
static const struct {
    const char *theirs, *ours;
} rewordings[] = {
    {"'#error' : " BRZ_STRAY_MARK,
     "only plain ASCII may stand outside comments; retype the character in column"},
    {"'' :  memory exhausted",
     "statements nest too deeply, as in a very long chain of \"else if\""},
    {"'' :  ", ""},
    {"'' : ", ""},
    {"Missing entry point: Each stage requires one entry point", "it has no main()"},
};

/* The first error, since the rest mostly follow from it. */
static bool report(brz_stage *stage, const char *log, const char *file)
{
    const char *tag = "ERROR: ", *first = strstr(log, tag);
    first = first ? first + strlen(tag) : log;
    int length = (int)strcspn(first, "\n");
    while (length && first[length - 1] == ' ')
        length--;
    const char *message = brz_arena_printf(&stage->ir.arena, "%.*s", length, first), *found = NULL;
    for (int i = 0; !found && i < BRZ_COUNT(rewordings); i++)
        if ((found = strstr(message, rewordings[i].theirs)))
            message =
                brz_arena_printf(&stage->ir.arena, "%.*s%s%s", (int)(found - message), message,
                                 rewordings[i].ours, found + strlen(rewordings[i].theirs));
    bool placed = memchr(first, ':', length) && strncmp(first, "Linking", strlen("Linking")) != 0 &&
                  *first != '#' && strncmp(first, "0:", 2) != 0;
    return brz_stage_fail(stage, "%s%s%s", placed ? "" : file, placed ? "" : ": ", message);
}

static bool parse(brz_stage *stage, glslang_shader_t *shader, const glslang_input_t *input,
                  const char *file)
{
    brz_error *error = stage->job->error;
    bool expanded = glslang_shader_preprocess(shader, input);
    const char *code = glslang_shader_get_preprocessed_code(shader);
    if (expanded && !(brz_check_expressions(code, error) && brz_check_size(code, error)))
        return brz_fail_within(error, "%s", file);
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
    if (!brz_check_macros(source, stage->job->error))
        return brz_fail_within(stage->job->error, "%s", file);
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

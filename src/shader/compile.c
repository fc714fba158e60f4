#include "shader/compile.h"

#include "shader/glsl/glsl.h"
#include "shader/graph/graph.h"

bool brz_compile_programs(const brz_compiler *compiler, const brz_material *material,
                          brz_shader_material *keys, brz_error *error)
{
    brz_compilation job = {.compiler = compiler,
                           .scene = compiler->scene,
                           .material = material,
                           .keys = keys,
                           .error = error};
    bool graph = keys->graph.text || keys->graph.file.name;
    bool compiled =
        (graph ? brz_compile_graph(&job) : brz_compile_glsl(&job)) && brz_check_declared(&job);
    free(job.declared.items);
    free(job.defines.items);
    free(job.default_samplers.items);
    brz_arena_free(&job.arena);
    return compiled || brz_fail_within(error, "%s", keys->where);
}

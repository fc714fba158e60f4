/* One program being built, and the world as it sees it: what its names stand for, and what becomes
   of its outputs. GLSL and graphs both build on this. */
#ifndef BRZ_SHADER_STAGE_H
#define BRZ_SHADER_STAGE_H

#include "base/index.h"
#include "shader/compile.h"
#include "shader/ir.h"

typedef enum brz_stage_kind { BRZ_VERTEX_STAGE, BRZ_FRAGMENT_STAGE, BRZ_POST_STAGE } brz_stage_kind;

typedef struct brz_varying {
    const char *name;
    int first, count;
} brz_varying;

typedef struct brz_named_texture {
    const char *name;
    const brz_texture *texture;
} brz_named_texture;

/* What the stages of one material or pass share. */
typedef struct brz_compilation {
    const brz_compiler *compiler;
    brz_scene *scene;
    const brz_material *material; /* NULL for a post pass */
    brz_shader_material *keys;
    brz_error *error;
    brz_arena arena;

    /* What a Minecraft shader JSON supplies, if there is one. */
    const cJSON *defaults;           /* its "uniforms" */
    BRZ_ARRAY(const char *) defines; /* as directives */
    BRZ_ARRAY(brz_named_texture) default_samplers;
    bool unlit;

    BRZ_ARRAY(const char *) declared; /* uniforms and samplers */
    brz_varying varyings[BRZ_MAX_VARYINGS];
    int varying_count, varying_floats;
} brz_compilation;

typedef struct brz_stage {
    brz_compilation *job;
    brz_stage_kind kind;
    brz_ir ir;
    brz_index sampler_names;
    BRZ_ARRAY(struct brz_bound_sampler) samplers;
} brz_stage;

void brz_stage_init(brz_stage *stage, brz_compilation *job, brz_stage_kind kind);
void brz_stage_free(brz_stage *stage);

#define brz_stage_fail(stage, ...) brz_fail((stage)->job->error, BRZ_BAD_INPUT, __VA_ARGS__)

/* ---- builtins.c ---- */

typedef struct brz_builtin {
    const char *graph_name, *glsl_name; /* either may be NULL */
    int count;
    unsigned stages; /* a bit for each brz_stage_kind that has it */
    void (*make)(brz_stage *stage, int argument, brz_id *value);
    int argument;
    bool is_input; /* GLSL declares it with `in`, and not as a uniform */
} brz_builtin;

extern const brz_builtin brz_builtins[]; /* ends with {0} */

/* By either name. NULL if there is none. */
const brz_builtin *brz_find_builtin(const char *name, bool in_graph);

/* Fails if this kind of stage does not have it. `value` has room for 16. */
bool brz_builtin_value(brz_stage *stage, const brz_builtin *builtin, const char *name,
                       brz_id *value);

/* By a name of brz_builtins that this stage is known to have. */
void brz_stage_get(brz_stage *stage, const char *name, brz_id *value);

brz_id brz_stage_input(brz_stage *stage, brz_input input);
void brz_stage_inputs(brz_stage *stage, brz_input first, int count, brz_id *value);

/* From view space, which looks along −Z, to the world's axes. */
void brz_stage_from_view(brz_stage *stage, const brz_id view[3], brz_id direction[3]);

/* From the eye to the point that is `depth` in front of it, at a place on the screen. */
void brz_stage_from_screen(brz_stage *stage, const brz_id uv[2], brz_id depth, brz_id offset[3]);

/* Frames count row by row from the top left, and wrap. */
void brz_stage_flipbook(brz_stage *stage, const brz_id uv[2], const brz_id tiles[2], brz_id frame,
                        brz_id in_cell[2]);

/* From blocks in front of the eye to what OpenGL's depth buffer holds. */
brz_id brz_stage_window_depth(brz_stage *stage, brz_id depth);

/* ---- uniforms.c ---- */

/* `types` has a letter for each number: f, i (int or uint) or b. `width` is that of its vectors.
   `value` comes with its initialiser, or zeros. */
bool brz_stage_uniform(brz_stage *stage, const char *name, const char *types, int width,
                       brz_id *value);

const brz_uniform *brz_find_uniform(const brz_shader_material *keys, const char *name);

/* Has room for 4. */
void brz_stage_setting(brz_stage *stage, const brz_value *setting, brz_id *value);

/* Fails if the keys set a uniform or sampler that no stage has declared. */
bool brz_check_declared(brz_compilation *job);

/* ---- samplers.c ---- */

typedef enum brz_sampler_kind {
    BRZ_SAMPLES_TEXTURE,
    BRZ_SAMPLES_LIGHTMAP,
    BRZ_SAMPLES_PICTURE,
    BRZ_SAMPLES_DEPTH,
    BRZ_SAMPLES_NOTHING,
} brz_sampler_kind;

typedef struct brz_bound_sampler {
    const char *name;
    brz_sampler_kind kind;
    brz_program_sampler texture;
} brz_bound_sampler;

typedef enum brz_level_rule {
    BRZ_LEVEL_BY_NEIGHBOURS, /* `level` is a bias */
    BRZ_LEVEL_BY_GRADIENTS,
    BRZ_LEVEL_GIVEN,
    BRZ_LEVEL_GIVEN_NEAREST, /* for texelFetch; `level` is an integer */
} brz_level_rule;

typedef struct brz_lookup {
    brz_id uv[2];
    brz_level_rule rule;
    brz_id level, gradients[2][2];
} brz_lookup;

/* Its index. Only sampling it fails if nothing supplies it. */
int brz_stage_sampler(brz_stage *stage, const char *name);
void brz_stage_sampler_size(brz_stage *stage, int sampler, brz_id size[2]);
bool brz_stage_sample(brz_stage *stage, int sampler, const brz_lookup *lookup, brz_id rgba[4]);

/* In blocks, at a place on the screen, which is (0, 0) at the bottom left. */
bool brz_stage_scene_depth(brz_stage *stage, const brz_id uv[2], brz_id *depth);

/* ---- stage.c ---- */

/* The Dynamic Light node, for the mask's items. `position` is in render space. */
bool brz_stage_light(brz_stage *stage, brz_id mask, const brz_id position[3],
                     const brz_id normal[3], brz_id wrap, brz_id light[3]);

/* An input of the fragment stage: the vertex stage's output of that name, or else a built-in. */
bool brz_stage_read_varying(brz_stage *stage, const char *name, int count, bool flat,
                            brz_id *value);

/* Adds an output to `outputs`, after the position. */
bool brz_stage_write_varying(brz_stage *stage, const char *name, int count, const brz_id *value,
                             brz_id outputs[BRZ_MAX_OUTPUTS]);

/* These store the program in the keys. `outputs` starts with a position in render space. */
bool brz_stage_finish_vertex(brz_stage *stage, const brz_id outputs[BRZ_MAX_OUTPUTS]);
bool brz_stage_finish_color(brz_stage *stage, const brz_id rgba[4], brz_id discarded);

#endif

/* Runs a shader or graph as a post pass over a small picture, with no rasteriser. */
#ifndef BRZ_TESTS_SHADER_PASS_H
#define BRZ_TESTS_SHADER_PASS_H

#include "base/isa.h"
#include "render/post.h"
#include "shader/compile.h"

#include <brazier/scene.h>
#include <string.h>

enum { PASS_WIDTH = 32, PASS_HEIGHT = 4, PASS_TIME = 3, UNTOUCHED = -1 };

typedef struct pass_picture {
    BRZ_ALIGNED float color[3][PASS_HEIGHT][PASS_WIDTH];
} pass_picture;

/* A scene with one material and one pass. Release it by freeing the scene's arena. */
typedef struct trial {
    brz_scene scene;
    brz_pass pass;
    brz_material material;
} trial;

/* The scene is loaded only once, since that takes far longer than compiling. */
static inline void begin_trial(trial *t)
{
    static brz_scene *loaded;
    brz_error error;
    const char *json = "{\"materials\": {\"m\": {\"texture\": \"builtin:square\"}},"
                       "\"render\": {\"post\": [{\"graph\": {\"output\": {\"color\": 0}}}]}}";
    if (!loaded && !(loaded = brz_scene_load(&(brz_load_desc){.text = json}, &error)))
        abort();
    *t = (trial){*loaded, *loaded->render.post.passes.items, *loaded->materials.items};
    t->scene.arena = (brz_arena){0};
    t->scene.render.post.passes.items = &t->pass;
}

/* Gives `text` to the material, or with NULL to the pass. Its folder does not exist. */
static inline bool compile_trial(trial *t, brz_material *material, bool is_graph, const void *text,
                                 size_t size, brz_error *error)
{
    brz_memory_file file = {"nowhere/program", text, size};
    brz_shader_material *keys = material ? &material->shader : &t->pass.shader;
    *keys = (brz_shader_material){.where = "trial"};
    *(is_graph ? &keys->graph.file : &keys->fragment) = (brz_asset){.name = file.path, .file = ""};
    brz_sources sources = {&(brz_load_desc){.files = &file, .file_count = 1}};
    bool compiled =
        brz_compile_programs(&(brz_compiler){&t->scene, &sources}, material, keys, error);
    brz_sources_free(&sources);
    return compiled;
}

static inline bool run_passes(const brz_scene *scene, pass_picture *picture, brz_error *error)
{
    BRZ_ALIGNED float depth[PASS_HEIGHT * PASS_WIDTH];
    for (int i = 0; i < PASS_HEIGHT * PASS_WIDTH; i++) {
        depth[i] = (float)(1 + i % 7);
        for (int c = 0; c < 3; c++)
            picture->color[c][i / PASS_WIDTH][i % PASS_WIDTH] = UNTOUCHED;
    }
    brz_canvas canvas = {
        PASS_WIDTH,
        PASS_HEIGHT,
        PASS_WIDTH,
        {(float *)picture->color[0], (float *)picture->color[1], (float *)picture->color[2]},
        NULL,
        depth};
    brz_snapshot snapshot = {.time = PASS_TIME};
    brz_camera camera = {
        .right.x = 1, .up.y = 1, .forward.z = -1, .half_height = 1, .near = 0.1f, .far = 100};
    brz_frame frame = {.scene = scene,
                       .snapshot = &snapshot,
                       .view = brz_viewport_make(&camera, PASS_WIDTH, PASS_HEIGHT)};
    brz_arena scratch = {0};
    bool ran = brz_post_apply(&frame, &canvas, &scratch, error);
    brz_arena_free(&scratch);
    return ran;
}

/* Whether every instruction set runs the passes, and gives the same picture with no NaN. */
static inline bool run_everywhere(const brz_scene *scene, pass_picture *picture, brz_error *error)
{
    brz_isa best = brz_active_isa;
    pass_picture other;
    bool same = run_passes(scene, picture, error);
    for (brz_active_isa = BRZ_ISA_BASELINE; same && brz_active_isa < best; brz_active_isa++) {
        same = run_passes(scene, &other, error);
        for (size_t i = 0; i < sizeof other / sizeof(float); i++)
            same &= ((float *)picture)[i] == ((float *)&other)[i];
    }
    brz_active_isa = best;
    return same;
}

#endif

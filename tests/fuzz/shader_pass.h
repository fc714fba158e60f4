/* Runs a shader or graph as a post pass over a small picture, with no rasteriser. */
#ifndef BRZ_TESTS_SHADER_PASS_H
#define BRZ_TESTS_SHADER_PASS_H

#include "base/isa.h"
#include "render/post.h"

#include <brazier/scene.h>
#include <string.h>

enum { PASS_WIDTH = 32, PASS_HEIGHT = 16, PASS_TIME = 3, UNTOUCHED = -1 };

typedef struct pass_picture {
    BRZ_ALIGNED float color[3][PASS_HEIGHT][PASS_WIDTH];
} pass_picture;

/* `json` is a scene, which may name `text` as the file "program". */
static inline brz_scene *load_with_program(const char *json, const void *text, size_t size,
                                           brz_error *error)
{
    brz_memory_file file = {"program", text, size};
    return brz_scene_load(&(brz_load_desc){.text = json, .files = &file, .file_count = 1}, error);
}

static inline brz_scene *load_glsl_pass(const char *source, size_t size, brz_error *error)
{
    return load_with_program("{\"render\": {\"post\": [{\"fragment\": \"program\"}]}}", source,
                             size, error);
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

/* Whether every instruction set gives the same finite picture, or the same failure. */
static inline bool is_repeatable(const brz_scene *scene)
{
    brz_isa best = brz_active_isa;
    pass_picture first, other;
    brz_error error;
    bool ran = run_passes(scene, &first, &error), same = true;
    for (brz_active_isa = BRZ_ISA_BASELINE; ran && brz_active_isa < best; brz_active_isa++) {
        same &= run_passes(scene, &other, &error);
        for (size_t i = 0; i < sizeof first / sizeof(float); i++)
            same &= ((float *)&first)[i] == ((float *)&other)[i];
    }
    brz_active_isa = best;
    return same;
}

#endif

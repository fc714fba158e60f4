#include "api/shot.h"
#include "base/isa.h"

struct brz_renderer {
    const brz_scene *scene;
    brz_simulation *simulation;
    brz_shot shot;
};

const char *brz_kernels(void)
{
    return brz_isa_names[brz_active_isa];
}

brz_scene_info brz_scene_describe(const brz_scene *scene)
{
    const brz_settings *settings = &scene->render;
    return (brz_scene_info){.width = settings->size[0],
                            .height = settings->size[1],
                            .frames = settings->frames,
                            .fps = settings->fps,
                            .loop = settings->loop,
                            .transparent = settings->background.transparent};
}

brz_renderer *brz_renderer_create(const brz_scene *scene)
{
    brz_renderer *renderer = brz_alloc(1, sizeof *renderer);
    renderer->scene = scene;
    renderer->simulation = brz_simulation_create(scene);
    return renderer;
}

void brz_renderer_free(brz_renderer *renderer)
{
    if (!renderer)
        return;
    brz_shot_free(&renderer->shot);
    brz_simulation_free(renderer->simulation);
    free(renderer);
}

const brz_image *brz_render(brz_renderer *renderer, int frame, brz_pixel_format format,
                            brz_error *error)
{
    const brz_scene *scene = renderer->scene;
    if (format != BRZ_RGBA8 && format != BRZ_RGBA16 && format != BRZ_RGBA32F) {
        brz_error_set(error, BRZ_BAD_INPUT,
                      "%d is no pixel format; give BRZ_RGBA8, BRZ_RGBA16 or BRZ_RGBA32F",
                      (int)format);
        return NULL;
    }
    if (!brz_check_frame(scene, frame, error))
        return NULL;
    brz_shot_desc desc = {
        .scene = scene, .simulation = renderer->simulation, .frame = frame, .format = format};
    return brz_shot_take(&renderer->shot, &desc, error) ? &renderer->shot.image : NULL;
}

brz_dropped brz_renderer_dropped(const brz_renderer *renderer)
{
    return renderer->shot.dropped;
}

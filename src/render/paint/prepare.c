#include "render/paint.h"
#include "render/paint_shader.h"

static unsigned modular_reads(const brz_modules *modules)
{
    unsigned reads = BRZ_FRAGMENT_DETAILS;
    if (modules->shading || modules->fresnel)
        reads |= BRZ_FRAGMENT_POSITION | BRZ_FRAGMENT_NORMAL | BRZ_FRAGMENT_AXES;
    if (modules->camera_fade)
        reads |= BRZ_FRAGMENT_POSITION;
    if (modules->contact)
        reads |= BRZ_FRAGMENT_SCENE_DEPTH;
    if (modules->drivers.count)
        reads |= BRZ_FRAGMENT_TRAIL;
    return reads;
}

brz_material_paint brz_paint_make(const brz_frame *frame, const brz_material *material)
{
    brz_moment now = {.time = frame->snapshot->time, .period = brz_loop_period(frame->scene)};
    brz_material_paint paint = {
        frame,
        material,
        now,
        .lit = frame->lighting->lamps.count ? brz_number_at(&material->lit, &now) : 0,
        .alpha_clip = brz_number_at(&material->alpha_clip, &now),
        .soft = brz_number_at(&material->soft, &now),
        .fog = material->fog ? frame->scene->world.distance_fog : NULL,
    };
    brz_floats_at(&material->color, &now, paint.color, 4);
    brz_floats_at(&material->emission, &now, paint.emission, 3);
    paint.reads = brz_runs_program(material) ? brz_shader_reads(material)
                                             : BRZ_FRAGMENT_UV | BRZ_FRAGMENT_COLOR;
    if (material->type == BRZ_MATERIAL_MODULAR)
        paint.reads |= modular_reads(&material->modules);
    if (material->sprite.frame.form != BRZ_CONSTANT)
        paint.reads |= BRZ_FRAGMENT_DETAILS;
    if (material->face_shade)
        paint.reads |= BRZ_FRAGMENT_NORMAL;
    if (paint.lit > 0 || paint.fog)
        paint.reads |= BRZ_FRAGMENT_POSITION;
    return paint;
}

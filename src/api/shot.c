#include "api/shot.h"

#include "base/maths.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "render/develop.h"
#include "render/post.h"

enum { BAND_ROWS = 32, FINAL_BLUR_FACTOR = 4 };

static int blur_samples(const brz_settings *settings)
{
    const brz_output_settings *output = &settings->output;
    if (!output->motion_blur || output->motion_blur->shutter == 0 ||
        output->quality == BRZ_QUALITY_DRAFT || settings->view != BRZ_VIEW_PICTURE)
        return 1;
    return output->motion_blur->samples *
           (output->quality == BRZ_QUALITY_FINAL ? FINAL_BLUR_FACTOR : 1);
}

static double sample_time(const brz_settings *settings, int frame, int sample)
{
    int samples = blur_samples(settings);
    double at = frame;
    if (samples > 1)
        at += ((sample + 0.5) / samples - 0.5) * settings->output.motion_blur->shutter;
    if (at < 0)
        at = settings->loop ? at + settings->frames : 0;
    return at / settings->fps;
}

bool brz_check_frame(const brz_scene *scene, int frame, brz_error *error)
{
    return (frame >= 0 && frame < scene->render.frames) ||
           brz_fail(error, BRZ_BAD_INPUT, "%s: there is no frame %d; the frames are 0 to %d",
                    scene->file, frame, scene->render.frames - 1);
}

double brz_shutter_opens(const brz_scene *scene, int frame)
{
    return sample_time(&scene->render, frame, 0);
}

size_t brz_shot_weight(const brz_scene *scene, brz_pixel_format format)
{
    const brz_settings *settings = &scene->render;
    size_t canvases = (size_t)brz_post_wanted(scene) + (blur_samples(settings) > 1);
    return (size_t)settings->size[0] * settings->size[1] *
           (brz_pixel_size(format) + canvases * 4 * sizeof(float));
}

void brz_dropped_merge(brz_dropped *most, brz_dropped more)
{
    most->lights = BRZ_MAX(most->lights, more.lights);
    most->shadows = BRZ_MAX(most->shadows, more.shadows);
    most->emitter_lights = BRZ_MAX(most->emitter_lights, more.emitter_lights);
    most->particles = BRZ_MAX(most->particles, more.particles);
}

static brz_developer developer_for(const brz_shot_desc *desc, const brz_image *image)
{
    const brz_settings *settings = &desc->scene->render;
    const brz_output_settings *output = &settings->output;
    brz_developer developer = {.image = image,
                               .gain = 1,
                               .straight = output->alpha == BRZ_STRAIGHT_ALPHA,
                               .over_black = desc->over_black};
    if (settings->view == BRZ_VIEW_PICTURE) {
        developer.gain = brz_pow(2, output->exposure);
        developer.tone_map = output->tone_map;
        developer.srgb = settings->color_space == BRZ_LINEAR;
        developer.dither = output->dither;
    }
    return developer;
}

static bool draw_sample(brz_shot *shot, const brz_shot_desc *desc, int sample, brz_sink *sink,
                        void *context, brz_error *error)
{
    const brz_settings *settings = &desc->scene->render;
    brz_time_stage(BRZ_TIME_SIMULATE);
    if (!brz_simulation_snapshot(desc->simulation, sample_time(settings, desc->frame, sample),
                                 &shot->snapshot, error))
        return false;
    if (desc->simulated && sample == blur_samples(settings) - 1)
        desc->simulated(desc->context);
    brz_draw_report report = {0};
    if (!brz_draw(shot->drawer, desc->scene, &shot->snapshot, sink, context, &report, error))
        return false;
    brz_dropped_merge(&shot->dropped,
                      (brz_dropped){report.dropped_lights, report.dropped_shadows,
                                    shot->snapshot.capped_lights, shot->snapshot.capped_particles});
    return true;
}

typedef struct blurred {
    brz_film film;
    brz_developer developer;
} blurred;

static void develop_band(void *context, int index, int worker)
{
    (void)worker;
    blurred *picture = context;
    brz_canvas band = picture->film.sum;
    size_t skipped = (size_t)index * BAND_ROWS * band.stride;
    band.height = BRZ_MIN(BAND_ROWS, band.height - index * BAND_ROWS);
    for (int c = 0; c < 3; c++)
        band.color[c] += skipped;
    if (band.transmittance)
        band.transmittance += skipped;
    BRZ_DISPATCH(brz_develop)(&picture->developer, &band, 0, index * BAND_ROWS);
}

static bool take_blurred(brz_shot *shot, const brz_shot_desc *desc, int samples, brz_error *error)
{
    blurred picture = {.film.weight = 1.0f / (float)samples,
                       .developer = developer_for(desc, &shot->image)};
    brz_canvas *sum = &picture.film.sum;
    *sum = (brz_canvas){.width = shot->image.width,
                        .height = shot->image.height,
                        .stride = BRZ_PADDED(shot->image.width)};
    size_t count = (size_t)sum->stride * sum->height;
    brz_arena_reset(&shot->film);
    for (int c = 0; c < 3; c++)
        sum->color[c] = brz_arena_aligned(&shot->film, count, sizeof(float));
    if (desc->scene->render.background.transparent)
        sum->transmittance = brz_arena_aligned(&shot->film, count, sizeof(float));
    for (int sample = 0; sample < samples; sample++) {
        picture.film.started = sample > 0;
        if (!draw_sample(shot, desc, sample, BRZ_DISPATCH(brz_accumulate), &picture.film, error))
            return false;
    }
    brz_time_stage(BRZ_TIME_POST);
    brz_parallel_for((sum->height + BAND_ROWS - 1) / BAND_ROWS, develop_band, &picture);
    return true;
}

bool brz_shot_take(brz_shot *shot, const brz_shot_desc *desc, brz_error *error)
{
    const brz_settings *settings = &desc->scene->render;
    shot->image =
        (brz_image){settings->size[0], settings->size[1], desc->format, shot->image.pixels};
    if (brz_image_size(&shot->image) > shot->image_room) {
        free(shot->image.pixels);
        shot->image_room = brz_image_size(&shot->image);
        shot->image.pixels = brz_alloc_aligned(shot->image_room, 1);
    }
    if (!shot->drawer)
        shot->drawer = brz_drawer_create();
    shot->dropped = (brz_dropped){0};
    if (blur_samples(settings) > 1)
        return take_blurred(shot, desc, blur_samples(settings), error);
    brz_developer developer = developer_for(desc, &shot->image);
    return draw_sample(shot, desc, 0, BRZ_DISPATCH(brz_develop), &developer, error);
}

void brz_shot_free(brz_shot *shot)
{
    brz_drawer_free(shot->drawer);
    brz_snapshot_free(&shot->snapshot);
    brz_arena_free(&shot->film);
    free(shot->image.pixels);
    *shot = (brz_shot){0};
}

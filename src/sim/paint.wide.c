/* Flipbook frames, Fixed Light and custom data. */
#include "base/wide_maths.h"
#include "sim/looks.h"
#include "sim/pose.h"

enum { MATERIAL_DRAW = 0x4d617465, ROW_DRAW };

BRZ_INLINE wfloat draw(const brz_moments *moments, int at, uint32_t channel)
{
    return w_random((wuint)wi_load(moments->key + at), channel);
}

static void find_frames(const brz_flipbook *keys, const brz_moments *moments, float *frames)
{
    float columns = (float)keys->tiles[0], rows = (float)keys->tiles[1];
    float count = keys->random_row ? columns : columns * rows;
    /* Played once and blended, it ends on the last frame and does not fade back to the first. */
    float in_a_life = keys->cycles * count -
                      (keys->blend && keys->cycles == 1 ? 1.0f : 1e-3f * (keys->cycles > 0));
    double period = moments->shared.mortal ? 0 : moments->shared.period;
    float fps = (float)brz_fit_frequency(keys->fps, period / count);
    brz_lanes given, start;
    brz_values(&keys->frame, moments, 1, &given);
    brz_values(&keys->start_frame, moments, 1, &start);
    BRZ_EACH_WIDE (i, moments->count) {
        wfloat frame = keys->frame.width ? w_load(given + i)
                       : keys->fps > 0   ? (w_load(moments->age + i) + 2 * BRZ_AGE_ROUNDING) * fps
                                         : w_load(moments->life + i) * in_a_life;
        frame += w_load(start + i);
        frame = w_clamp(frame - w_floor(frame / count) * count, 0,
                        keys->random_row && keys->blend ? count - 1 : count * 0.9999f);
        if (keys->random_row)
            frame += w_floor(draw(moments, i, ROW_DRAW) * rows) * columns;
        w_store(frames + i, frame);
    }
}

/* Minecraft's lightmap at its default brightness. Its brightest, 252/255, counts as white. */
BRZ_INLINE wfloat lightmap_channel(wfloat light)
{
    wfloat dimmed = w_saturate(0.96f * light + 0.03f), dark = 1.0f - dimmed;
    wfloat lifted = 0.5f * (dimmed + 1.0f - dark * dark * dark * dark);
    return w_floor(w_saturate(0.96f * lifted + 0.03f) * 255.0f) / 252.0f;
}

static void find_lightmap(const brz_fixed_light *keys, const brz_moments *moments, float daylight,
                          brz_lanes color[3])
{
    brz_lanes levels[2];
    brz_values(&keys->sky, moments, 1, &levels[0]);
    brz_values(&keys->block, moments, 1, &levels[1]);
    BRZ_EACH_WIDE (i, moments->count) {
        wfloat sky = w_load(levels[0] + i), torch = w_load(levels[1] + i);
        sky = sky / (60.0f - 3.0f * sky) * (0.95f * daylight + 0.05f);
        torch = torch / (60.0f - 3.0f * torch) * 1.5f;
        wfloat warm_sky = sky * (0.65f * daylight + 0.35f);
        w_store(color[0] + i, lightmap_channel(torch + warm_sky));
        w_store(color[1] + i, lightmap_channel(torch * (0.36f * torch + 0.64f) + warm_sky));
        w_store(color[2] + i, lightmap_channel(torch * (0.6f * torch * torch + 0.4f) + sky));
    }
}

static void find_fixed_light(const brz_scene *scene, const brz_fixed_light *keys,
                             const brz_moments *moments, double time, brz_lanes color[3])
{
    brz_moments world = {moments->count, {time, .period = brz_loop_period(scene)}};
    if (!keys)
        brz_values(&scene->world.ambient, &world, 3, color);
    else if (keys->color.width)
        brz_values(&keys->color, moments, 3, color);
    else
        find_lightmap(keys, moments, brz_number_at(&scene->world.daylight, &world.shared), color);
}

void BRZ_KERNEL(brz_paint_at)(const brz_scene *scene, const brz_paint_keys *keys,
                              const brz_moments *moments, double time, bool with_fixed_light,
                              brz_paint_lanes *paint)
{
    BRZ_EACH_WIDE (i, moments->count)
        w_store(paint->random + i, draw(moments, i, MATERIAL_DRAW));
    if (keys->flipbook)
        find_frames(keys->flipbook, moments, paint->frame);
    if (with_fixed_light)
        find_fixed_light(scene, keys->fixed_light, moments, time, paint->fixed_light);
    for (int index = 0; index < keys->custom_data.count; index++) {
        const brz_custom_stream *stream = &keys->custom_data.items[index];
        brz_lanes *numbers = &paint->custom[4 * index];
        if (stream->color.width)
            brz_values(&stream->color, moments, 4, numbers);
        for (int c = 0; !stream->color.width && c < 4; c++)
            brz_values(&stream->components[c], moments, 1, &numbers[c]);
    }
}

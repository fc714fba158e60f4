/* The modular material: each module that is on makes one pass over the batch. */
#include "render/paint/modular.h"

brz_driven_number brz_modular_number(const brz_modular *batch, const brz_value *value)
{
    const brz_fragments *fragments = batch->fragments;
    float base = brz_number_at(value, &batch->moment);
    for (int i = 0; i < batch->keys->drivers.count; i++) {
        const brz_driver *driver = &batch->keys->drivers.items[i];
        if (driver->target != value)
            continue;
        if (driver->by <= BRZ_BY_ALPHA)
            return (brz_driven_number){base, driver, fragments->color[driver->by]};
        if (driver->by <= BRZ_BY_TRAIL_POSITION)
            return (brz_driven_number){base, driver,
                                       fragments->trail[driver->by - BRZ_BY_TRAIL_LIFE]};
        const float sources[] = {[BRZ_BY_LIFE] = fragments->life,
                                 [BRZ_BY_AGE] = fragments->age,
                                 [BRZ_BY_SPEED] = (float)batch->moment.speed,
                                 [BRZ_BY_RANDOM] = fragments->random,
                                 [BRZ_BY_CUSTOM] = fragments->custom[driver->index]};
        base = brz_clamp(base + sources[driver->by] * driver->scale, driver->min, driver->max);
    }
    return (brz_driven_number){.base = base};
}

/* How far a texture has scrolled, less whole repeats, which floats could not hold for long. */
static float scrolled(const brz_modular *batch, double speed, bool repeats)
{
    double distance = brz_fit_frequency(speed, batch->moment.period) * batch->moment.time;
    return (float)(repeats ? distance - floor(distance) : distance);
}

static brz_coordinates place(const brz_modular *batch, const brz_placement *placement, bool repeats,
                             float from[2][BRZ_BATCH], float to[2][BRZ_BATCH])
{
    vec4s tiling = brz_modular_vector(batch, &placement->tiling);
    vec4s offset = brz_modular_vector(batch, &placement->offset);
    brz_coordinates at = {to[0], to[1], {tiling.x, tiling.y}, {repeats, repeats}};
    for (int axis = 0; axis < 2; axis++) {
        at.repeats[axis] |= batch->fragments->repeats[axis];
        float shift = offset.raw[axis] + scrolled(batch, placement->scroll[axis], at.repeats[axis]);
        BRZ_EACH_WIDE (item, batch->fragments->count)
            w_store(to[axis] + item, w_load(from[axis] + item) * tiling.raw[axis] + shift);
    }
    return at;
}

static void read_placed(const brz_modular *batch, const brz_asset *texture,
                        const brz_placement *placement, bool repeats, float uv[2][BRZ_BATCH],
                        brz_painted *texels)
{
    BRZ_ALIGNED float placed[2][BRZ_BATCH];
    brz_coordinates at = place(batch, placement, repeats, uv, placed);
    brz_read_texture(texture->data, batch->paint->material->filter, batch->fragments, &at, texels);
}

BRZ_INLINE wfloat channel_of(const brz_modular *batch, const brz_painted *texels,
                             brz_channel channel, int item)
{
    if (channel == BRZ_CHANNEL_LUMA)
        return w_luma(w3_load(texels->rgba, item));
    return w_load(channel <= BRZ_CHANNEL_ALPHA
                      ? texels->rgba[channel] + item
                      : batch->fragments->uv[channel - BRZ_CHANNEL_U] + item);
}

static void read_stencil(const brz_modular *batch, const brz_stencil *stencil,
                         float uv[2][BRZ_BATCH], float *levels)
{
    brz_painted texels;
    read_placed(batch, &stencil->texture, &stencil->placement, stencil->repeat, uv, &texels);
    BRZ_EACH_COVERED (item, batch->fragments) {
        wfloat level = channel_of(batch, &texels, stencil->channel, item);
        w_store(levels + item, stencil->invert ? 1.0f - level : level);
    }
}

BRZ_INLINE void scale_alpha(brz_modular *batch, int item, wfloat factor)
{
    float *alpha = batch->painted->rgba[3] + item;
    w_store(alpha, w_load(alpha) * factor);
}

static void bend(brz_modular *batch)
{
    brz_fragments *fragments = batch->fragments;
    brz_driven_number twirl = brz_modular_number(batch, &batch->keys->twirl);
    BRZ_EACH_WIDE (item, fragments->count) {
        wfloat u = w_load(fragments->uv[0] + item), v = w_load(fragments->uv[1] + item);
        if (!brz_driven_number_is(twirl, 0)) {
            wfloat x = u - 0.5f, y = v - 0.5f;
            wfloat turns = w_sqrt(x * x + y * y) * w_number(twirl, item) * (2 / 360.0f);
            wfloat cosine = w_cos_turns(turns), sine = w_sin_turns(turns);
            u = 0.5f + x * cosine - y * sine;
            v = 0.5f + x * sine + y * cosine;
        }
        w_store(batch->bent_uv[0] + item, u);
        w_store(batch->bent_uv[1] + item, v);
    }
    const brz_distortion *distortion = batch->keys->distortion;
    if (!distortion)
        return;
    brz_painted pushes;
    read_placed(batch, &distortion->texture, &distortion->placement, true, batch->bent_uv, &pushes);
    brz_driven_number strength = brz_modular_number(batch, &distortion->strength);
    for (int axis = 0; axis < 2; axis++) {
        BRZ_EACH_COVERED (item, fragments) {
            wfloat push =
                (2.0f * w_load(pushes.rgba[axis] + item) - 1.0f) * w_number(strength, item);
            w_store(batch->bent_uv[axis] + item, w_load(batch->bent_uv[axis] + item) + push);
        }
    }
}

static void read_main(brz_modular *batch)
{
    const brz_modules *keys = batch->keys;
    batch->main = place(batch, &keys->placement, keys->repeat, batch->bent_uv, batch->main_uv);
    bool six_way = keys->shading && keys->shading->six_way.data;
    brz_read_frame(batch->paint, batch->paint->material->texture.data, batch->fragments,
                   &batch->main, six_way ? &batch->towards : batch->painted);
    if (six_way) {
        BRZ_EACH_COVERED (item, batch->fragments)
            w_store_color(batch->painted, item,
                          (wcolor){w_splat(1), w_splat(1), w_splat(1),
                                   w_load(batch->towards.rgba[3] + item)});
    }
}

static void add_layer(brz_modular *batch, const brz_layer *layer)
{
    brz_painted texels;
    read_placed(batch, &layer->texture, &layer->placement, layer->repeat, batch->bent_uv, &texels);
    vec4s color = brz_modular_vector(batch, &layer->color);
    brz_driven_number strength = brz_modular_number(batch, &layer->strength);
    BRZ_EACH_COVERED (item, batch->fragments) {
        wfloat share = w_number(strength, item), alpha = w_load(texels.rgba[3] + item) * color.w;
        if (layer->mode == BRZ_LAYER_MULTIPLY)
            scale_alpha(batch, item, w_lerp(w_splat(1), alpha, share));
        else
            share *= alpha;
        for (int c = 0; c < 3; c++) {
            wfloat under = w_load(batch->painted->rgba[c] + item);
            wfloat over = w_load(texels.rgba[c] + item) * color.raw[c];
            wfloat joined = layer->mode == BRZ_LAYER_MULTIPLY ? under * over
                            : layer->mode == BRZ_LAYER_ADD    ? under + over
                            : layer->mode == BRZ_LAYER_MIX
                                ? over
                                : under + over * w_saturate(1.0f - under);
            w_store(batch->painted->rgba[c] + item, w_lerp(under, joined, share));
        }
    }
}

static void apply_ramp(brz_modular *batch, const brz_ramp *ramp)
{
    brz_driven_number shift = brz_modular_number(batch, &ramp->shift);
    BRZ_EACH_COVERED (item, batch->fragments) {
        wfloat along = channel_of(batch, batch->painted, ramp->by, item) + w_number(shift, item);
        wfloat steps = w_saturate(along) * (float)BRZ_RAMP_STEPS, share = w_fract(steps);
        uint32_t offsets[BRZ_LANES];
        wi_store(offsets, w_to_int(steps) * (int)sizeof *ramp->table);
        wint before[4], after[4];
        wi_gather4(ramp->table, offsets, before);
        wi_gather4(ramp->table + 1, offsets, after);
        for (int c = 0; c < 3; c++)
            w_store(batch->painted->rgba[c] + item,
                    w_lerp((wfloat)before[c], (wfloat)after[c], share));
        scale_alpha(batch, item, w_lerp((wfloat)before[3], (wfloat)after[3], share));
    }
}

static void apply_mask(brz_modular *batch, const brz_mask *mask)
{
    BRZ_ALIGNED float levels[BRZ_BATCH];
    read_stencil(batch, &mask->pattern, batch->fragments->uv, levels);
    brz_driven_number strength = brz_modular_number(batch, &mask->strength);
    BRZ_EACH_COVERED (item, batch->fragments)
        scale_alpha(batch, item,
                    w_lerp(w_splat(1), w_load(levels + item), w_number(strength, item)));
}

/* The front starts far enough below 0 that an amount of 0 shows neither hole nor edge. */
static void apply_dissolve(brz_modular *batch, const brz_dissolve *dissolve)
{
    brz_fragments *fragments = batch->fragments;
    BRZ_ALIGNED float levels[BRZ_BATCH];
    read_stencil(batch, &dissolve->pattern, batch->bent_uv, levels);
    brz_driven_number amount = brz_modular_number(batch, &dissolve->amount);
    brz_driven_number softness = brz_modular_number(batch, &dissolve->softness);
    brz_driven_number edge_width = brz_modular_number(batch, &dissolve->edge_width);
    vec4s color = brz_modular_vector(batch, &dissolve->edge_color);
    BRZ_EACH_COVERED (item, fragments) {
        wfloat soft = w_at_least(w_number(softness, item), 1e-5f),
               edge = w_number(edge_width, item);
        wfloat front = w_lerp(-w_max(soft, edge), w_splat(1), w_number(amount, item));
        wfloat above = w_load(levels + item) - front;
        wfloat burnt = w_keep(w_positive(edge), w_smooth(1.0f - above / w_at_least(edge, 1e-5f)));
        w_add_glow(batch, item, color, burnt);
        w_store(batch->burnt + item, burnt);
        /* As coverage, so that the holes are there under every blend. */
        w_store(fragments->coverage + item,
                w_load(fragments->coverage + item) * w_saturate(above / soft));
    }
}

BRZ_INLINE wvec3 to_eye(const brz_modular *batch, int item)
{
    return w3_sub(w3_splat(batch->paint->frame->view.camera.eye.raw),
                  w3_load(batch->fragments->position, item));
}

static void apply_fresnel(brz_modular *batch, const brz_fresnel *fresnel)
{
    const brz_camera *camera = &batch->paint->frame->view.camera;
    brz_driven_number power = brz_modular_number(batch, &fresnel->power);
    brz_driven_number fade = brz_modular_number(batch, &fresnel->fade);
    vec4s color = brz_modular_vector(batch, &fresnel->color);
    BRZ_EACH_COVERED (item, batch->fragments) {
        wvec3 sight =
            camera->parallel ? w3_splat(camera->forward.raw) : w3_unit(to_eye(batch, item));
        wfloat facing = w_abs(w3_dot(sight, w3_load(batch->fragments->normal, item)));
        wfloat rim = w_pow(1.0f - facing, w_number(power, item)), share = w_number(fade, item);
        w_add_glow(batch, item, color, rim);
        scale_alpha(batch, item,
                    w_lerp(w_splat(1), w_select(w_positive(share), rim, 1.0f - rim), w_abs(share)));
    }
}

static void apply_contact(brz_modular *batch, const brz_contact *contact)
{
    const brz_fragments *fragments = batch->fragments;
    brz_driven_number distance = brz_modular_number(batch, &contact->distance);
    vec4s color = brz_modular_vector(batch, &contact->color);
    BRZ_EACH_COVERED (item, fragments) {
        wfloat gap = w_abs(w_load(fragments->scene_depth + item) - w_load(fragments->depth + item));
        wfloat nearness = w_saturate(1.0f - gap / w_number(distance, item));
        w_add_glow(batch, item, color, nearness * nearness);
        /* It shows even where a fresnel fade has left nothing. */
        float *alpha = batch->painted->rgba[3] + item;
        w_store(alpha, w_lerp(w_load(alpha), w_load(batch->unfaded + item), nearness * nearness));
    }
}

static void apply_camera_fade(brz_modular *batch, const brz_camera_fade *fade)
{
    brz_driven_number start = brz_modular_number(batch, &fade->start);
    brz_driven_number length = brz_modular_number(batch, &fade->length);
    BRZ_EACH_COVERED (item, batch->fragments) {
        wvec3 sight = to_eye(batch, item);
        wfloat past = w3_length(sight) - w_number(start, item);
        float *coverage = batch->fragments->coverage + item;
        w_store(coverage, w_load(coverage) * w_saturate(past / w_number(length, item)));
    }
}

static void finish_alpha(brz_modular *batch)
{
    brz_fragments *fragments = batch->fragments;
    brz_driven_number power = brz_modular_number(batch, &batch->keys->alpha_power);
    brz_driven_number opacity = brz_modular_number(batch, &batch->keys->opacity);
    BRZ_EACH_COVERED (item, fragments) {
        wfloat alpha = w_load(batch->painted->rgba[3] + item);
        if (!brz_driven_number_is(power, 1))
            alpha = w_pow(alpha, w_number(power, item));
        alpha *=
            w_load(fragments->color[3] + item) * batch->paint->color[3] * w_number(opacity, item);
        w_finish_alpha(batch->paint, fragments, batch->painted, item, alpha);
    }
}

static void finish_color(brz_modular *batch, struct brz_tile_lights *lights)
{
    BRZ_ALIGNED float light[3][BRZ_BATCH];
    brz_modular_light(batch, lights, light);
    brz_driven_number intensity = brz_modular_number(batch, &batch->keys->intensity);
    BRZ_EACH_COVERED (item, batch->fragments) {
        wvec3 color = w3_mul(w3_load(batch->painted->rgba, item),
                             w_tint(batch->paint, batch->fragments, item));
        color = w3_scale(w3_mul(color, w3_load(light, item)),
                         w_number(intensity, item) * (1.0f - w_load(batch->burnt + item)));
        w3_store(batch->painted->rgba, item, w3_add(color, w3_load(batch->glow, item)));
    }
}

void brz_paint_modular(const brz_material_paint *paint, brz_fragments *fragments,
                       struct brz_tile_lights *lights, brz_painted *painted)
{
    const brz_modules *keys = &paint->material->modules;
    brz_modular batch;
    batch.paint = paint;
    batch.keys = keys;
    batch.fragments = fragments;
    batch.painted = painted;
    batch.moment = brz_fragments_moment(paint, fragments);
    BRZ_EACH_WIDE (item, fragments->count) {
        w3_store(batch.glow, item, w3_splat(paint->emission));
        w_store(batch.burnt + item, w_splat(0));
    }
    if (paint->material->pixelate)
        brz_pixelate(fragments, paint->material->pixelate);
    bend(&batch);
    if (keys->dissolve)
        apply_dissolve(&batch, keys->dissolve);
    if (keys->camera_fade)
        apply_camera_fade(&batch, keys->camera_fade);
    read_main(&batch);
    for (int i = 0; i < keys->layers.count; i++)
        add_layer(&batch, &keys->layers.items[i]);
    if (keys->ramp)
        apply_ramp(&batch, keys->ramp);
    for (int i = 0; i < keys->masks.count; i++)
        apply_mask(&batch, &keys->masks.items[i]);
    if (keys->shading || keys->fresnel)
        brz_modular_normals(&batch);
    if (keys->contact)
        memcpy(batch.unfaded, painted->rgba[3], fragments->count * sizeof(float));
    if (keys->fresnel)
        apply_fresnel(&batch, keys->fresnel);
    if (keys->contact)
        apply_contact(&batch, keys->contact);
    finish_alpha(&batch);
    finish_color(&batch, lights);
}

/* The modular material's normals and light. */
#include "render/paint/modular.h"

/* In blocks, for a height map's red of 1 and a bump of 1. */
#define FULL_HEIGHT 0.1f

BRZ_INLINE wvec3 combine(wvec3 a, wfloat x, wvec3 b, wfloat y, wvec3 c, wfloat z)
{
    return w3_along(w3_along(w3_scale(a, x), b, y), c, z);
}

static void round_as_sphere(brz_modular *batch)
{
    brz_fragments *fragments = batch->fragments;
    brz_driven_number bulge = brz_modular_number(batch, &batch->keys->shading->bulge);
    wvec3 right = w3_splat(fragments->right.raw), up = w3_splat(fragments->up.raw);
    BRZ_EACH_COVERED (item, fragments) {
        /* A ribbon whose texture tiles is round across its width only. */
        wfloat x =
            fragments->repeats[0] ? w_splat(0) : 2.0f * w_load(fragments->uv[0] + item) - 1.0f;
        wfloat y = 1.0f - 2.0f * w_load(fragments->uv[1] + item);
        wvec3 flat = w3_load(fragments->normal, item);
        wvec3 ball =
            w3_unit(combine(right, x, up, y, flat, w_sqrt(w_at_least(1.0f - x * x - y * y, 0))));
        w3_store(fragments->normal, item,
                 w3_unit(w3_along(flat, w3_sub(ball, flat), w_number(bulge, item))));
    }
}

/* Tilts by x towards the texture's right and y towards its top, with z of the normal itself. */
BRZ_INLINE void tilt(brz_fragments *fragments, int item, wfloat x, wfloat y, wfloat z)
{
    wvec3 normal = w3_load(fragments->normal, item), axes[2];
    for (int i = 0; i < 2; i++) {
        wvec3 axis = w3_splat(i ? fragments->up.raw : fragments->right.raw);
        axes[i] = w3_unit(w3_sub(axis, w3_scale(normal, w3_dot(axis, normal))));
    }
    w3_store(fragments->normal, item, w3_unit(combine(axes[0], x, axes[1], y, normal, z)));
}

static void apply_normal_map(brz_modular *batch, brz_driven_number bump)
{
    const brz_shading *shading = batch->keys->shading;
    brz_painted map;
    brz_read_frame(batch->paint, shading->normal_map.data, batch->fragments, &batch->main, &map);
    BRZ_EACH_COVERED (item, batch->fragments) {
        wcolor texel = w_load_color(&map, item);
        wfloat strength = w_number(bump, item);
        tilt(batch->fragments, item, (2.0f * texel.r - 1.0f) * strength,
             (2.0f * texel.g - 1.0f) * (shading->flip_green ? -strength : strength),
             w_at_least(2.0f * texel.b - 1.0f, 1e-3f));
    }
}

/* The slope is measured between texels, or between pixels if those are farther apart. */
static void apply_height_map(brz_modular *batch, brz_driven_number bump)
{
    brz_fragments *fragments = batch->fragments;
    const brz_texture *texture = batch->keys->shading->height_map.data;
    const int texels[2] = {texture->levels[0].width, texture->levels[0].height};
    BRZ_ALIGNED float slopes[2][BRZ_BATCH], shifted[BRZ_BATCH];
    for (int axis = 0; axis < 2; axis++) {
        float tiling = batch->main.tiling[axis];
        float pixel =
            (fabsf(fragments->slope[axis][0]) + fabsf(fragments->slope[axis][1])) * tiling;
        float step =
            0.5f * BRZ_MAX(fabsf(pixel), (float)fragments->style->flipbook[axis] / texels[axis]);
        brz_coordinates beside = batch->main;
        *(axis ? &beside.v : &beside.u) = shifted;
        brz_painted heights[2];
        for (int side = 0; side < 2; side++) {
            BRZ_EACH_WIDE (item, fragments->count)
                w_store(shifted + item,
                        w_load(batch->main_uv[axis] + item) + (side ? step : -step));
            brz_read_frame(batch->paint, texture, fragments, &beside, &heights[side]);
        }
        float scale =
            FULL_HEIGHT * tiling / (2 * step * BRZ_MAX(fragments->uv_length[axis], 1e-6f));
        BRZ_EACH_COVERED (item, fragments)
            w_store(slopes[axis] + item,
                    (w_load(heights[1].rgba[0] + item) - w_load(heights[0].rgba[0] + item)) *
                        scale * w_number(bump, item));
    }
    BRZ_EACH_COVERED (item, fragments)
        tilt(fragments, item, -w_load(slopes[0] + item), w_load(slopes[1] + item), w_splat(1));
}

void brz_modular_normals(brz_modular *batch)
{
    brz_fragments *fragments = batch->fragments;
    const brz_shading *shading = batch->keys->shading;
    if (!fragments->front_facing) {
        BRZ_EACH_WIDE (item, fragments->count)
            w3_store(fragments->normal, item,
                     w3_scale(w3_load(fragments->normal, item), w_splat(-1)));
    }
    if (!shading || (shading->six_way.data && !batch->keys->fresnel))
        return;
    if (shading->normals == BRZ_SHADE_AS_SPHERE ||
        (shading->normals == BRZ_SHADE_AS_FITS && !fragments->solid))
        round_as_sphere(batch);
    if (shading->normal_map.data)
        apply_normal_map(batch, brz_modular_number(batch, &shading->bump));
    if (shading->height_map.data)
        apply_height_map(batch, brz_modular_number(batch, &shading->bump));
}

typedef struct key_light {
    vec3s direction;
    vec4s color;
    brz_driven_number ambient;
} key_light;

static void shade_by_normal(const brz_modular *batch, const key_light *key, float *wraps,
                            brz_receivers *points, float shade[3][BRZ_BATCH])
{
    const brz_fragments *fragments = batch->fragments;
    brz_driven_number wrap = brz_modular_number(batch, &batch->keys->shading->wrap);
    BRZ_EACH_WIDE (item, fragments->count) {
        wfloat around = w_number(wrap, item);
        wfloat facing = w3_dot(w3_load(fragments->normal, item), w3_splat(key->direction.raw));
        wfloat level = w_lerp(w_number(key->ambient, item), w_splat(1),
                              w_saturate((facing + around) / (1.0f + around)));
        w3_store(shade, item, w3_scale(w3_splat(key->color.raw), level));
        w_store(wraps + item, around);
    }
    points->wrap = wraps;
    for (int axis = 0; axis < 3; axis++)
        points->normal[axis] = fragments->normal[axis];
}

static void shade_six_ways(const brz_modular *batch, const key_light *key, brz_painted *away,
                           brz_receivers *points, float shade[3][BRZ_BATCH])
{
    const brz_fragments *fragments = batch->fragments;
    brz_read_frame(batch->paint, batch->keys->shading->six_way.data, fragments, &batch->main, away);
    const brz_camera *camera = &batch->paint->frame->view.camera;
    vec3s back = brz_unit(glms_vec3_cross(fragments->up, fragments->right), camera->forward);
    vec3s sight = camera->parallel
                      ? camera->forward
                      : glms_vec3_sub(brz_vec3(fragments->position[0][0], fragments->position[1][0],
                                               fragments->position[2][0]),
                                      camera->eye);
    const vec3s axes[3] = {fragments->right, fragments->up,
                           glms_vec3_dot(back, sight) < 0 ? glms_vec3_negate(back) : back};
    const float *keyed[3];
    float weights[3];
    for (int i = 0; i < 3; i++) {
        float along = glms_vec3_dot(key->direction, axes[i]);
        keyed[i] = along > 0 ? batch->towards.rgba[i] : away->rgba[i];
        weights[i] = fabsf(along);
        points->towards[i] = batch->towards.rgba[i];
        points->away[i] = away->rgba[i];
        memcpy(points->axes[i], axes[i].raw, sizeof points->axes[i]);
    }
    BRZ_EACH_COVERED (item, fragments) {
        wvec3 both = w3_add(w3_load(batch->towards.rgba, item), w3_load(away->rgba, item));
        wfloat ambient = (both.x + both.y + both.z) / 6.0f * w_number(key->ambient, item);
        wvec3 lit =
            w3_scale(w3_splat(key->color.raw), w3_dot(w3_load(keyed, item), w3_splat(weights)));
        w3_store(shade, item, w3_add(lit, (wvec3){ambient, ambient, ambient}));
    }
}

void brz_modular_light(const brz_modular *batch, struct brz_tile_lights *lights,
                       float light[3][BRZ_BATCH])
{
    const brz_fragments *fragments = batch->fragments;
    const brz_shading *shading = batch->keys->shading;
    brz_receivers points = brz_fragment_receivers(fragments);
    brz_painted away;
    BRZ_ALIGNED float wraps[BRZ_BATCH], dynamic[3][BRZ_BATCH];
    if (shading) {
        vec3s direction = glms_vec3(brz_modular_vector(batch, &shading->key_direction));
        key_light key = {brz_unit(direction, brz_vec3(0, 1, 0)),
                         brz_modular_vector(batch, &shading->key_color),
                         brz_modular_number(batch, &shading->ambient)};
        if (shading->six_way.data)
            shade_six_ways(batch, &key, &away, &points, light);
        else
            shade_by_normal(batch, &key, wraps, &points, light);
    }
    float lit = batch->paint->lit;
    if (lit > 0)
        brz_receive_light(lights, &points, (float *[]){dynamic[0], dynamic[1], dynamic[2]});
    BRZ_EACH_COVERED (item, fragments) {
        wvec3 sum = w3_splat(fragments->fixed_light.raw);
        if (shading)
            sum = w3_mul(sum, w3_load(light, item));
        if (lit > 0)
            sum = w3_along(sum, w3_load(dynamic, item), w_splat(lit));
        w3_store(light, item, sum);
    }
}

#include "light/lamp.h"

static const float *curve_of(const brz_lamps *lamps, const brz_light *light, brz_arena *arena)
{
    /* An emitter's lights come together, and share their curve. */
    const brz_lamp *last = lamps->count ? &lamps->items[lamps->count - 1] : NULL;
    if (last && last->curve && last->light->falloff.curve == light->falloff.curve)
        return last->curve;
    float *samples = brz_arena_alloc(arena, BRZ_CURVE_STEPS + 2, sizeof *samples);
    for (int i = 0; i <= BRZ_CURVE_STEPS; i++)
        samples[i] =
            brz_number_at(light->falloff.curve, &(brz_moment){.life = (double)i / BRZ_CURVE_STEPS});
    return samples;
}

static brz_lamp make_lamp(const brz_light *light, bool shadowed)
{
    brz_falloff_kind falloff = light->falloff.kind;
    brz_lamp lamp = {
        .position = light->position,
        .power = glms_vec3_scale(light->color, light->intensity),
        .plain = light->kind == BRZ_POINT_SOURCE && falloff == BRZ_FALLOFF_PHOTON,
        .sun = light->kind == BRZ_SUN,
        .shadowed = shadowed,
        .falloff = falloff,
        .direction = light->direction,
        .range = light->kind == BRZ_SUN ? 1e18f : BRZ_MAX(light->range, 1e-9f),
        .source_radius = light->source_radius,
        .shadow_near = light->kind == BRZ_SUN ? 0 : light->shadow_near,
        .light = light,
    };
    lamp.inverse_range_squared = 1 / (lamp.range * lamp.range);
    if (lamp.sun)
        lamp.position = glms_vec3_negate(light->direction);
    if (light->kind == BRZ_SPOT_SOURCE) {
        bool smoothstep = falloff == BRZ_FALLOFF_PHOTON || falloff == BRZ_FALLOFF_UNITY_BUILTIN;
        lamp.cone = smoothstep ? BRZ_CONE_SMOOTHSTEP : BRZ_CONE_SQUARED;
        lamp.cos_outer = light->cos_outer;
        lamp.cone_scale =
            1 / BRZ_MAX(light->cos_inner - light->cos_outer, smoothstep ? 1e-6f : 1e-3f);
    } else if (light->kind == BRZ_PANEL) {
        lamp.cone = BRZ_CONE_COSINE;
        lamp.cone_scale = 1;
    }
    lamp.sin_outer = sqrtf(brz_clamp(1 - lamp.cos_outer * lamp.cos_outer, 0, 1));
    return lamp;
}

static void add_lamp(brz_lamps *lamps, brz_lamp lamp, const brz_camera *camera)
{
    /* Too small to see, and its square could not be divided by. */
    lamp.source_radius = lamp.source_radius < 1e-9f ? 0 : lamp.source_radius;
    lamp.peak = glms_vec3_max(lamp.power);
    lamp.depth = lamp.sun ? 0 : brz_view_point(camera, lamp.position).z;
    *BRZ_PUSH(lamps) = lamp;
}

/* An area light is a grid of small soft lights. A strip needs more along its length, as they are
   too small to blur one another's shadows. */
static int cells_along(float length, float breadth)
{
    const float widest = 0.5f, cell = brz_clamp(2 * breadth, widest / 8, widest);
    return (int)brz_clamp(ceilf(length / cell), 1, breadth < widest / 2 ? 32 : 8);
}

static void add_panel(brz_lamps *lamps, brz_lamp lamp, const brz_camera *camera)
{
    const brz_light *panel = lamp.light;
    int columns = cells_along(panel->width, panel->height);
    int rows = cells_along(panel->height, panel->width);
    vec3s up = glms_vec3_cross(panel->direction, panel->right);
    lamp.power = glms_vec3_scale(lamp.power, 1.0f / (columns * rows));
    lamp.source_radius = sqrtf(panel->width / columns * panel->height / rows / BRZ_PI);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            vec3s at = brz_along(panel->position, up, ((row + 0.5f) / rows - 0.5f) * panel->height);
            lamp.position =
                brz_along(at, panel->right, ((column + 0.5f) / columns - 0.5f) * panel->width);
            add_lamp(lamps, lamp, camera);
        }
    }
}

void brz_lamps_add(brz_lamps *lamps, const brz_light *light, bool shadowed,
                   const brz_camera *camera, brz_arena *arena)
{
    brz_lamp lamp = make_lamp(light, shadowed);
    if (lamp.falloff == BRZ_FALLOFF_CURVE && !lamp.sun)
        lamp.curve = curve_of(lamps, light, arena);
    if (light->kind == BRZ_PANEL)
        add_panel(lamps, lamp, camera);
    else
        add_lamp(lamps, lamp, camera);
}

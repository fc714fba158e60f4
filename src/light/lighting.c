#include "light/lighting.h"

#include "base/sort.h"

static bool in_view(const brz_viewport *view, const brz_light *light)
{
    float reach =
        light->range + (light->kind == BRZ_PANEL ? (light->width + light->height) / 2 : 0);
    return light->kind == BRZ_SUN ||
           brz_rect_sees(view, (brz_rect){0, 0, view->width, view->height}, light->position, reach);
}

static float importance(const brz_camera *camera, const brz_light *light)
{
    if (light->kind == BRZ_SUN)
        return INFINITY;
    return brz_luma(light->color.raw) * light->intensity * light->range * light->range /
           BRZ_MAX(glms_vec3_distance2(light->position, camera->eye), 1);
}

static void apply_budgets(brz_lighting *lighting, const brz_settings *settings, bool everywhere)
{
    const brz_camera *camera = &lighting->view.camera;
    const brz_light *lights = lighting->snapshot->lights.items;
    int total = (int)lighting->snapshot->lights.count, count = 0, shadows = 0;
    bool budgeted = settings->max_lights < BRZ_MAX_LIGHTS ||
                    settings->shadowed_lights < BRZ_MAX_LIGHTS || total > BRZ_MAX_LIGHTS;
    brz_keyed *ranked = brz_arena_aligned(&lighting->arena, 2 * (size_t)total, sizeof *ranked);
    for (int i = 0; i < total; i++)
        if ((everywhere && !budgeted) || in_view(&lighting->view, &lights[i]))
            ranked[count++] =
                (brz_keyed){budgeted ? ~brz_float_order(importance(camera, &lights[i])) : 0, i};
    brz_sort(ranked, ranked + total, count);
    lighting->dropped_lights = BRZ_MAX(count - settings->max_lights, 0);
    for (int i = 0; i < count - lighting->dropped_lights; i++) {
        const brz_light *light = &lights[ranked[i].index];
        bool asks = light->shadowed && settings->shadows != BRZ_SHADOWS_OFF;
        brz_lamps_add(&lighting->lamps, light, asks && shadows < settings->shadowed_lights, camera,
                      &lighting->arena);
        shadows += asks;
        lighting->has_air |= light->volumetric > 0;
    }
    lighting->dropped_shadows = BRZ_MAX(shadows - settings->shadowed_lights, 0);
}

static bool in_open(const brz_scene *scene, const brz_lamp *lamp)
{
    int low[3], high[3], cell[3];
    for (int axis = 0; axis < 3; axis++) {
        float centre = brz_clamp(lamp->position.raw[axis], -1e8f, 1e8f);
        low[axis] = (int)floorf(2 * (centre - lamp->shadow_near - 0.01f));
        high[axis] = (int)floorf(2 * (centre + lamp->shadow_near + 0.01f));
    }
    for (cell[2] = low[2]; cell[2] <= high[2]; cell[2]++)
        for (cell[1] = low[1]; cell[1] <= high[1]; cell[1]++)
            for (cell[0] = low[0]; cell[0] <= high[0]; cell[0]++)
                if (brz_cell_occludes(scene, cell))
                    return false;
    return true;
}

static void sort_by_depth(brz_lighting *lighting)
{
    int count = (int)lighting->lamps.count;
    brz_keyed *order = brz_arena_aligned(&lighting->arena, 2 * (size_t)count, sizeof *order);
    brz_lamp *unsorted = brz_arena_aligned(&lighting->arena, count, sizeof *unsorted);
    for (int i = 0; i < count; i++) {
        unsorted[i] = lighting->lamps.items[i];
        order[i] = (brz_keyed){brz_float_order(unsorted[i].depth), i};
    }
    brz_sort(order, order + count, count);
    for (int i = 0; i < count; i++)
        lighting->lamps.items[i] = unsorted[order[i].index];
}

/* The tiles, along one axis of the screen, between a sphere's two tangents from the eye. */
static void tile_span(const brz_viewport *view, int axis, float aside, float depth, float radius,
                      int *first, int *last)
{
    float low = aside - radius, high = aside + radius;
    if (!view->camera.parallel) {
        float tangent = sqrtf(BRZ_MAX(aside * aside + depth * depth - radius * radius, 0));
        float low_depth = depth * tangent + aside * radius,
              high_depth = depth * tangent - aside * radius;
        low = tangent > 0 && low_depth > 0 ? (aside * tangent - depth * radius) / low_depth
                                           : -INFINITY;
        high = tangent > 0 && high_depth > 0 ? (aside * tangent + depth * radius) / high_depth
                                             : INFINITY;
    }
    float count = axis ? view->tiles_down : view->tiles_across;
    *first = (int)brz_clamp((view->centre[axis] + low * view->focal - 1) / BRZ_TILE, 0, count);
    *last = (int)brz_clamp((view->centre[axis] + high * view->focal + 1) / BRZ_TILE + 1, 0, count);
}

/* Those that the lamp's sphere may touch. */
static brz_rect tiles_of(const brz_viewport *view, const brz_lamp *lamp)
{
    brz_rect tiles = {0, 0, view->tiles_across, view->tiles_down};
    if (!lamp->sun) {
        vec3s centre = brz_view_point(&view->camera, lamp->position);
        tile_span(view, 0, centre.x, centre.z, lamp->range, &tiles.left, &tiles.right);
        tile_span(view, 1, -centre.y, centre.z, lamp->range, &tiles.top, &tiles.bottom);
    }
    return tiles;
}

/* A counting sort. Each row is counted two places on, so that filling leaves the starts in place.
 */
static void list_by_row(brz_lighting *lighting)
{
    const brz_lamp *lamps = lighting->lamps.items;
    int rows = lighting->view.tiles_down, count = (int)lighting->lamps.count;
    int *starts = brz_arena_alloc(&lighting->arena, rows + 2, sizeof *starts);
    brz_rect *tiles = brz_arena_aligned(&lighting->arena, count, sizeof *tiles);
    for (int i = 0; i < count; i++) {
        tiles[i] = tiles_of(&lighting->view, &lamps[i]);
        for (int row = tiles[i].top; row < tiles[i].bottom; row++)
            starts[row + 2]++;
    }
    for (int row = 0; row < rows; row++)
        starts[row + 2] += starts[row + 1];
    brz_listed_lamp *listed = brz_arena_aligned(&lighting->arena, starts[rows + 1], sizeof *listed);
    for (int i = 0; i < count; i++) {
        const brz_lamp *lamp = &lamps[i];
        vec3s at = lamp->position;
        brz_listed_lamp entry = {{at.x, at.y, at.z, lamp->range * lamp->range},
                                 lamp,
                                 tiles[i].left,
                                 BRZ_MAX(tiles[i].right - tiles[i].left, 0),
                                 brz_slice(lamp->depth - lamp->range),
                                 brz_slice(lamp->depth + lamp->range)};
        for (int row = tiles[i].top; row < tiles[i].bottom; row++)
            listed[starts[row + 1]++] = entry;
    }
    lighting->row_starts = starts;
    lighting->row_lamps = listed;
}

static float tolerance(const brz_settings *settings)
{
    static const float by_quality[] = {4, 1, 0.25f}; /* draft, normal, final */
    /* sRGB encoding stretches the darks, and with them any error. */
    float quarter_level = settings->color_space == BRZ_LINEAR ? 2e-4f : 1e-3f;
    return quarter_level / brz_pow(2, BRZ_MAX(settings->output.exposure, 0)) *
           by_quality[settings->output.quality];
}

void brz_lighting_prepare(brz_lighting *lighting, const brz_scene *scene,
                          const brz_snapshot *snapshot, const brz_shell *mesh_occluders,
                          bool everywhere)
{
    const brz_settings *settings = &scene->render;
    brz_arena_reset(&lighting->arena);
    lighting->view = brz_viewport_make(&snapshot->camera, settings->size[0], settings->size[1]);
    lighting->snapshot = snapshot;
    lighting->lamps.count = 0;
    lighting->occluders[BRZ_WORLD_OCCLUDERS] = &scene->world.occluders;
    lighting->occluders[BRZ_MESH_OCCLUDERS] = mesh_occluders;
    lighting->screen_shadows = settings->shadows == BRZ_SHADOWS_SCREEN;
    lighting->screen_depth = NULL;
    lighting->scattering = settings->forward_scattering;
    lighting->tolerance = tolerance(settings);
    lighting->has_air = snapshot->fogs.count > 0;
    apply_budgets(lighting, settings, everywhere);
    for (size_t i = 0; lighting->has_air && i < lighting->lamps.count; i++) {
        brz_lamp *lamp = &lighting->lamps.items[i];
        lamp->in_open =
            lamp->sun || (lamp->shadowed && lamp->shadow_near < 2 && in_open(scene, lamp));
    }
    sort_by_depth(lighting);
    list_by_row(lighting);
}

void brz_lighting_free(brz_lighting *lighting)
{
    free(lighting->lamps.items);
    brz_arena_free(&lighting->arena);
}

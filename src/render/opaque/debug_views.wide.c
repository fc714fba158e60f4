/* What render.view shows in place of the picture. */
#include "render/opaque/spots.h"

#include "light/shine.h"

void brz_heat_colors(const float *counts, int count, float *const color[3])
{
    BRZ_EACH_WIDE (i, count) {
        wfloat number = w_load(counts + i), heat = w_clamp(w_log2(number) * 0.5f, 0, 4);
        wvec3 hue = {w_saturate(heat - 2.0f), w_saturate(w_min(heat, 4.0f - heat)),
                     w_saturate(2.0f - heat)};
        w3_store(color, i, w3_select(w_positive(number), hue, (wvec3){0}));
    }
}

static void show_shadows(brz_tile_lights *lights, brz_spots *spots, const brz_points *points)
{
    BRZ_ALIGNED float unshadowed[BRZ_BLOCK_PIXELS];
    lights->ignore_shadows = true;
    brz_light_points(lights, points);
    lights->ignore_shadows = false;
    BRZ_EACH_WIDE (i, spots->count)
        w_store(unshadowed + i,
                w3_dot(w3_load(points->sum, i), w3_splat((const float[]){1, 1, 1})));
    brz_light_points(lights, points);
    BRZ_EACH_WIDE (i, spots->count) {
        wfloat all = w_load(unshadowed + i),
               arriving = w3_dot(w3_load(points->sum, i), w3_splat((const float[]){1, 1, 1}));
        wfloat share =
            w_select(w_positive(all), arriving / w_at_least(all, 1e-30f), w_splat(0.25f));
        w3_store(spots->color, i, ((wvec3){share, share, share}));
    }
}

void brz_debug_colors(const brz_tile_surroundings *around, brz_spots *spots,
                      const brz_points *points)
{
    brz_view view = around->frame->scene->render.view;
    memset(spots->color, 0, sizeof spots->color);
    memset(spots->transmittance, 0, sizeof spots->transmittance);
    if (view == BRZ_VIEW_SHADOWS)
        show_shadows(around->lights, spots, points);
    if (view == BRZ_VIEW_LIGHT)
        brz_light_points(around->lights, points);
    if (view == BRZ_VIEW_CLUSTERS) {
        BRZ_ALIGNED float sizes[BRZ_BLOCK_PIXELS] = {0};
        for (int i = 0; i < spots->count; i++)
            sizes[i] = i && brz_slice(spots->depth[i]) == brz_slice(spots->depth[i - 1])
                           ? sizes[i - 1]
                           : (float)brz_cluster_size(around->lights, spots->depth[i]);
        brz_heat_colors(sizes, spots->count,
                        (float *[]){spots->color[0], spots->color[1], spots->color[2]});
    }
    for (int c = 0; c < 3; c++) {
        BRZ_EACH_WIDE (i, spots->count) {
            if (view == BRZ_VIEW_LIGHT)
                w_store(spots->color[c] + i, w_soft_add(w_splat(0), w_load(points->sum[c] + i)));
            else if (view == BRZ_VIEW_NORMALS)
                w_store(spots->color[c] + i, w_load(spots->normal[c] + i) * 0.5f + 0.5f);
            else if (view == BRZ_VIEW_DEPTH)
                w_store(spots->color[c] + i, 10.0f / (10.0f + w_load(spots->depth + i)));
        }
    }
}

/* What render.view shows in place of the picture. */
#include "render/opaque/spots.h"

#include "light/shine.h"
#include "render/heat.h"

BRZ_INLINE wvec3 grey(wfloat level)
{
    return (wvec3){level, level, level};
}

BRZ_INLINE wfloat total_light(const brz_points *points, int i)
{
    wvec3 sum = w3_load(points->sum, i);
    return sum.x + sum.y + sum.z;
}

static void show_shadows(brz_tile_lights *lights, brz_spots *spots, const brz_points *points)
{
    BRZ_ALIGNED float unshadowed[BRZ_BLOCK_PIXELS];
    lights->ignore_shadows = true;
    brz_light_points(lights, points);
    lights->ignore_shadows = false;
    BRZ_EACH_WIDE (i, spots->count)
        w_store(unshadowed + i, total_light(points, i));
    brz_light_points(lights, points);
    BRZ_EACH_WIDE (i, spots->count) {
        wfloat all = w_load(unshadowed + i),
               share = total_light(points, i) / w_at_least(all, 1e-30f);
        w3_store(spots->color, i, grey(w_select(w_positive(all), share, w_splat(0.25f))));
    }
}

static void show_light(brz_tile_lights *lights, brz_spots *spots, const brz_points *points)
{
    brz_light_points(lights, points);
    for (int c = 0; c < 3; c++)
        BRZ_EACH_WIDE (i, spots->count)
            w_store(spots->color[c] + i, w_soft_add(w_splat(0), w_load(points->sum[c] + i)));
}

static void show_clusters(brz_tile_lights *lights, brz_spots *spots)
{
    BRZ_ALIGNED float sizes[BRZ_BLOCK_PIXELS] = {0};
    for (int i = 0; i < spots->count; i++)
        sizes[i] = i && brz_slice(spots->depth[i]) == brz_slice(spots->depth[i - 1])
                       ? sizes[i - 1]
                       : (float)brz_cluster_size(lights, spots->depth[i]);
    BRZ_EACH_WIDE (i, spots->count)
        w3_store(spots->color, i, w_heat_color(w_load(sizes + i)));
}

void brz_debug_colors(const brz_tile_surroundings *around, brz_spots *spots,
                      const brz_points *points)
{
    memset(spots->transmittance, 0, sizeof spots->transmittance);
    switch (around->frame->scene->render.view) {
    case BRZ_VIEW_SHADOWS:
        show_shadows(around->lights, spots, points);
        break;
    case BRZ_VIEW_LIGHT:
        show_light(around->lights, spots, points);
        break;
    case BRZ_VIEW_CLUSTERS:
        show_clusters(around->lights, spots);
        break;
    case BRZ_VIEW_NORMALS:
        for (int c = 0; c < 3; c++)
            BRZ_EACH_WIDE (i, spots->count)
                w_store(spots->color[c] + i, w_load(spots->normal[c] + i) * 0.5f + 0.5f);
        break;
    case BRZ_VIEW_DEPTH:
        BRZ_EACH_WIDE (i, spots->count)
            w3_store(spots->color, i, grey(10.0f / (10.0f + w_load(spots->depth + i))));
        break;
    default: /* overdraw is counted when the tile blends */
        memset(spots->color, 0, sizeof spots->color);
    }
}

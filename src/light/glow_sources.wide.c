/* Finds what may shadow a lamp along the rays of a rectangle of pixels. */
#include "geometry/wide_polygon.h"
#include "light/scatter.h"

/* The rays between two depths: a hull of the corner rays' ends, and the fan through those rays. */
static void bound_rays(const brz_viewport *view, const brz_lamp *lamp, brz_rect rect, float from,
                       float to, brz_hull *hull, brz_fan *fan)
{
    BRZ_EACH_WIDE (i, BRZ_HULL_POINTS) {
        wint corner = wi_lanes() + i;
        wray ray = w_ray(
            view, w_from_int((corner & 1) * (rect.right - rect.left) + rect.left) - view->centre[0],
            w_from_int((corner >> 1 & 1) * (rect.bottom - rect.top) + rect.top) - view->centre[1]);
        w3_store(hull->points, i,
                 w_ray_point(
                     ray, w_select(wi_equal(corner & 4, wi_splat(0)), w_splat(from), w_splat(to))));
        for (int k = 0; i == 0 && k < 4; k++) {
            vec3s origin = brz_vec3(ray.origin.x[k], ray.origin.y[k], ray.origin.z[k]);
            fan->origins[k] = origin;
            fan->normals[k] = glms_vec3_cross(brz_vec3(ray.step.x[k], ray.step.y[k], ray.step.z[k]),
                                              brz_towards(lamp, origin));
        }
    }
}

brz_glow_source brz_glow_source_find(brz_tile_lights *lights, const brz_lamp *lamp, brz_rect rect,
                                     float from, float to)
{
    const brz_lighting *lighting = lights->lighting;
    brz_marks marks = brz_mark(lights);
    if (lamp->shadowed && !lighting->screen_shadows) {
        brz_hull hull;
        brz_fan fan;
        bound_rays(&lighting->view, lamp, rect, from, to, &hull, &fan);
        brz_box box = w_bounds((const float *[]){hull.points[0], hull.points[1], hull.points[2]},
                               NULL, BRZ_HULL_POINTS);
        brz_casters_in_fan(&lights->casters, lighting, lamp, &box, &fan);
    }
    int count = (int)(lights->casters.casters.count - marks.casters);
    brz_caster *kept = brz_arena_aligned(&lights->air, count, sizeof *kept);
    brz_glow_source source = {lamp, brz_arena_aligned(&lights->air, count, sizeof(brz_caster *)),
                              count,
                              brz_arena_aligned(&lights->air, 2 * count + 1, sizeof(winterval))};
    for (int i = 0; i < count; i++) {
        kept[i] = lights->casters.casters.items[marks.casters + i];
        source.casters[i] = &kept[i];
    }
    brz_release(lights, marks);
    return source;
}

static bool crosses_fan(const brz_polygon *polygon, const brz_fan *fan)
{
    wvec3 corners = w_corners(polygon, 0);
    wmask above = w_first(0), below = w_first(0);
    BRZ_UNROLL
    for (int i = 0; i < 4; i++) {
        wfloat side =
            w3_dot(w3_splat(fan->normals[i].raw), w3_sub(corners, w3_splat(fan->origins[i].raw)));
        above |= w_at_most(w_splat(0), side), below |= w_at_most(side, w_splat(0));
    }
    return (w_bits(above) & 15) && (w_bits(below) & 15);
}

/* False if one of the planes of the caster's shadow has the whole hull outside it. */
static bool reaches_hull(const brz_caster *caster, const brz_hull *hull)
{
    unsigned inside = 0, edges = 4 - caster->polygon->triangle;
    BRZ_EACH_WIDE (i, BRZ_HULL_POINTS / 2) {
        wvec3 point = w3_load(hull->points, i);
        inside |= w_any(w_positive(w_height(caster, point)));
        for (unsigned edge = 0; edge < edges; edge++)
            inside |= (unsigned)w_any(w_at_most(
                          w_splat(0), caster->side[edge] *
                                          w_edge_place(caster, (int)edge, point, 0, w_splat(0))))
                      << (edge + 1);
    }
    return inside == (2u << edges) - 1;
}

void brz_glow_source_narrow(brz_glow_source *source, brz_arena *arena, const brz_viewport *view,
                            brz_rect rect, float from, float to)
{
    brz_hull hull;
    brz_fan fan;
    bound_rays(view, source->lamp, rect, from, to, &hull, &fan);
    const brz_caster **kept = brz_arena_aligned(arena, source->caster_count, sizeof *kept);
    int count = 0;
    for (int i = 0; i < source->caster_count; i++)
        if (crosses_fan(source->casters[i]->polygon, &fan) &&
            reaches_hull(source->casters[i], &hull))
            kept[count++] = source->casters[i];
    source->casters = kept;
    source->caster_count = count;
}

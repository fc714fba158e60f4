#include "light/points.h"
#include "light/shine.h"

typedef enum facing { ALL_SIDES, ONE_SIDE, GLOSSY, WRAPPED, SIX_WAY } facing;

/* One vector of points, and what they have gathered. */
typedef struct wpoints {
    wvec3 position, normal, eye, sum, highlights;
    wfloat wrap, shininess;
    int at;
} wpoints;

BRZ_INLINE wfloat six_way_weight(const brz_receivers *points, int at, wvec3 unit)
{
    wfloat weight = {0};
    for (int k = 0; k < 3; k++) {
        wfloat along = w3_dot(unit, w3_splat(points->axes[k]));
        weight += w_load(points->towards[k] + at) * w_at_least(along, 0) +
                  w_load(points->away[k] + at) * w_at_least(-along, 0);
    }
    return weight;
}

BRZ_INLINE wfloat weight(facing mode, const brz_receivers *points, const wpoints *lit, wvec3 unit)
{
    if (mode == ALL_SIDES)
        return w_splat(1);
    if (mode == SIX_WAY)
        return six_way_weight(points, lit->at, unit);
    wfloat cosine = w3_dot(lit->normal, unit);
    if (mode != WRAPPED)
        return w_at_least(cosine, 0);
    wmask sided = w_positive(w3_dot(lit->normal, lit->normal));
    return w_select(sided, w_at_least((cosine + lit->wrap) / (1.0f + lit->wrap), 0), w_splat(1));
}

BRZ_INLINE void shine(facing mode, const brz_receivers *points, const brz_lamp *lamp,
                      const float *visibility, wpoints *lit)
{
    wvec3 power = w3_splat(lamp->power.raw);
    bool quick = lamp->plain && mode <= ONE_SIDE;
    wvec3 towards = quick ? w3_sub(w3_splat(lamp->position.raw), lit->position)
                          : w_towards(lamp, lit->position);
    wfloat squared = w_at_least(w3_dot(towards, towards), 1e-12f), amount;
    if (quick) { /* needs no unit vector, so one division does for all */
        wfraction falloff = w_photon_falloff(lamp, squared);
        amount = mode == ALL_SIDES ? falloff.over / falloff.under
                                   : falloff.over * weight(mode, points, lit, towards) /
                                         (falloff.under * w_sqrt(squared));
        amount = visibility ? amount * w_load(visibility + lit->at) : amount;
    } else {
        wvec3 unit = w3_scale(towards, 1.0f / w_sqrt(squared));
        wfraction falloff = w_falloff(lamp, squared);
        wfloat arriving = falloff.over / falloff.under * w_cone(lamp, unit, &power);
        arriving = visibility ? arriving * w_load(visibility + lit->at) : arriving;
        wfloat share = weight(mode, points, lit, unit);
        amount = arriving * share;
        if (mode == GLOSSY) {
            wfloat gloss =
                w_pow(w_min(w3_dot(lit->normal, w3_unit(w3_add(unit, lit->eye))), w_splat(1)),
                      lit->shininess);
            gloss = w_keep(w_positive(share) & w_less(w_splat(1e-12f), gloss), gloss);
            lit->highlights = w3_along(lit->highlights, power, arriving * gloss);
        }
    }
    lit->sum = w3_along(lit->sum, power, amount);
}

/* Adds the lamps in the clear, or with `visibility` just the one. */
BRZ_INLINE void sum_facing(facing mode, const brz_camera *camera, const brz_points *points,
                           const brz_reach *reaches, int count, const float *visibility)
{
    const brz_receivers *at = &points->at;
    BRZ_EACH_WIDE (i, at->count) {
        if (at->mask && !w_any(w_positive(w_load(at->mask + i))))
            continue;
        wpoints lit = {
            .position = w3_load(at->position, i), .sum = w3_load(points->sum, i), .at = i};
        if (mode != ALL_SIDES && mode != SIX_WAY)
            lit.normal =
                points->shared_normal ? w3_splat(points->shared_normal) : w3_load(at->normal, i);
        if (mode == WRAPPED && at->wrap)
            lit.wrap = w_load(at->wrap + i);
        if (mode == GLOSSY) {
            lit.eye = camera->parallel ? w3_splat(glms_vec3_negate(camera->forward).raw)
                                       : w3_unit(w3_sub(w3_splat(camera->eye.raw), lit.position));
            lit.shininess = w_load(points->shininess + i);
            lit.highlights = w3_load(points->highlights, i);
        }
        for (int k = 0; k < count; k++)
            if (visibility || reaches[k].shadow.state == BRZ_SHADOW_CLEAR)
                shine(mode, at, reaches[k].lamp, visibility, &lit);
        w3_store(points->sum, i, lit.sum);
        if (mode == GLOSSY)
            w3_store(points->highlights, i, lit.highlights);
    }
}

static void sum(const brz_camera *camera, const brz_points *points, const brz_reach *reaches,
                int count, const float *visibility)
{
    if (points->shininess)
        sum_facing(GLOSSY, camera, points, reaches, count, visibility);
    else if (points->opaque)
        sum_facing(ONE_SIDE, camera, points, reaches, count, visibility);
    else if (points->at.towards[0])
        sum_facing(SIX_WAY, camera, points, reaches, count, visibility);
    else if (points->at.normal[0])
        sum_facing(WRAPPED, camera, points, reaches, count, visibility);
    else
        sum_facing(ALL_SIDES, camera, points, reaches, count, visibility);
}

static void fill(float *values, int count, float value)
{
    BRZ_EACH_WIDE (i, count)
        w_store(values + i, w_splat(value));
}

/* Positive for a surface's points that are turned towards the lamp. */
BRZ_INLINE wfloat turned_towards(const brz_points *points, const brz_lamp *lamp, int i)
{
    wvec3 normal =
        points->shared_normal ? w3_splat(points->shared_normal) : w3_load(points->at.normal, i);
    return w3_dot(normal, w_towards(lamp, w3_load(points->at.position, i)));
}

/* For shadows that cost much for each point: skips those that the lamp would not light anyway. */
static void visibility_by_point(brz_tile_lights *lights, const brz_reach *reach,
                                const brz_points *points, float *visibility)
{
    const brz_lighting *lighting = lights->lighting;
    const brz_receivers *at = &points->at;
    const brz_lamp *lamp = reach->lamp;
    BRZ_ALIGNED float wanted[BRZ_MAX_RECEIVERS];
    BRZ_EACH_WIDE (i, at->count) {
        wvec3 towards = w_towards(lamp, w3_load(at->position, i));
        wfloat mask = points->opaque ? turned_towards(points, lamp, i)
                      : at->mask     ? w_load(at->mask + i)
                                     : w_splat(1);
        w_store(wanted + i,
                w_keep(w_less(w3_dot(towards, towards) * lamp->inverse_range_squared, w_splat(1)),
                       mask));
    }
    if (lighting->screen_shadows)
        brz_screen_visibility(lighting, lamp, at->position, wanted, at->count, visibility);
    else
        brz_traced_visibility(&lights->casters, lighting, lamp, reach->shadow.radius, at->position,
                              wanted, at->count, visibility);
}

void brz_add_lamps(brz_tile_lights *lights, brz_reach_list list, const brz_hull *hull,
                   const brz_points *points)
{
    const brz_lighting *lighting = lights->lighting;
    const brz_receivers *at = &points->at;
    const brz_reach *reaches = lights->reaches.items + list.first;
    BRZ_ALIGNED float visibility[BRZ_MAX_RECEIVERS];
    int clear = 0;
    for (const brz_reach *reach = reaches; reach < reaches + list.count; reach++) {
        clear += reach->shadow.state == BRZ_SHADOW_CLEAR;
        if (reach->shadow.state == BRZ_SHADOW_CLEAR || reach->shadow.state == BRZ_SHADOW_FULL)
            continue;
        if (reach->shadow.state == BRZ_SHADOW_PARTIAL &&
            !brz_shadow_is_crowded(&lights->casters, reach->lamp, reach->shadow, hull))
            brz_shadow_visibility(&lights->casters, reach->lamp, reach->shadow, hull, at->position,
                                  at->count, visibility);
        else
            visibility_by_point(lights, reach, points, visibility);
        sum(&lighting->view.camera, points, reach, 1, visibility);
    }
    if (clear)
        sum(&lighting->view.camera, points, reaches, list.count, NULL);
}

brz_reach_list brz_find_lamps(brz_tile_lights *lights, const brz_hull *hull, bool opaque)
{
    const brz_lighting *lighting = lights->lighting;
    float depth = brz_view_point(&lighting->view.camera, hull->centre).z;
    int first =
        lights->clusters[brz_slice(depth - hull->radius)].first / BRZ_MAX_LANES * BRZ_MAX_LANES;
    int last = lights->clusters[brz_slice(depth + hull->radius)].last;
    bool shadows = !lights->ignore_shadows &&
                   (!lighting->screen_shadows || (opaque && lighting->screen_depth));
    brz_reach_list list = {(int)lights->reaches.count, 0};
    BRZ_RESERVE(&lights->reaches, list.first + lights->lamps.count + 1);
    for (int i = first; i < BRZ_PADDED(last); i += BRZ_LANES) {
        const float *sphere =
            lights->spheres.items + i / BRZ_MAX_LANES * 4 * BRZ_MAX_LANES + i % BRZ_MAX_LANES;
        wvec3 centre = {w_load(sphere), w_load(sphere + BRZ_MAX_LANES),
                        w_load(sphere + 2 * BRZ_MAX_LANES)};
        wmask touches =
            w_less(w_box_distance_squared(&hull->box, centre), w_load(sphere + 3 * BRZ_MAX_LANES));
        BRZ_EACH_BIT (lane, w_bits(touches)) {
            const brz_lamp *lamp = lights->lamps.items[i + lane]->lamp;
            brz_shadow shadow = {.state = shadows && lamp->shadowed ? BRZ_SHADOW_UNKNOWN
                                                                    : BRZ_SHADOW_CLEAR,
                                 .radius = opaque ? lamp->source_radius : 0,
                                 .sweep = INFINITY};
            lights->reaches.items[list.first + list.count] = (brz_reach){lamp, shadow};
            list.count += !brz_cone_misses(lamp, hull);
        }
    }
    lights->reaches.count += list.count;
    return list;
}

static bool faces_lamp(const brz_points *points, const brz_lamp *lamp)
{
    BRZ_EACH_WIDE (i, points->at.count)
        if (w_any(w_positive(turned_towards(points, lamp, i))))
            return true;
    return false;
}

void brz_light_points(brz_tile_lights *lights, const brz_points *points)
{
    const brz_receivers *at = &points->at;
    for (int c = 0; c < 3; c++) {
        fill(points->sum[c], at->count, 0);
        if (points->shininess)
            fill(points->highlights[c], at->count, 0);
    }
    if (!lights || !lights->lamps.count)
        return;
    brz_hull hull;
    w_hull_of_box(&hull, w_bounds(at->position, at->mask, at->count));
    if (!(hull.radius < INFINITY))
        return;
    brz_marks marks = brz_mark(lights);
    brz_reach_list list = brz_find_lamps(lights, &hull, points->opaque);
    for (int i = 0; i < list.count; i++) {
        brz_reach *reach = &lights->reaches.items[list.first + i];
        if (reach->shadow.state != BRZ_SHADOW_UNKNOWN)
            continue;
        if (points->opaque && !faces_lamp(points, reach->lamp))
            reach->shadow.state = BRZ_SHADOW_FULL;
        else if (!lights->lighting->screen_shadows)
            reach->shadow =
                brz_shadow_narrow(&lights->casters, lights->lighting, reach->lamp, reach->shadow,
                                  &hull, brz_most_casters(reach->shadow));
    }
    brz_add_lamps(lights, list, &hull, points);
    brz_release(lights, marks);
}

void brz_receive_light(brz_tile_lights *lights, const brz_receivers *points, float *const dyn[3])
{
    brz_light_points(lights, &(brz_points){.at = *points, .sum = {dyn[0], dyn[1], dyn[2]}});
    BRZ_EACH_WIDE (i, points->count) {
        wvec3 light = w_saturate_light(w3_load(dyn, i));
        if (points->mask)
            light = w3_select(w_positive(w_load(points->mask + i)), light, (wvec3){0});
        w3_store(dyn, i, light);
    }
}

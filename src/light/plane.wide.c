#include "light/plane.h"
#include "light/lattice.h"
#include "light/points.h"
#include "light/shine.h"
#include "light/smoothness.h"

typedef struct walk {
    brz_tile_lights *lights;
    const brz_viewport *view;
    const brz_plane *plane;
    float tolerance;
    brz_rect whole;
    unsigned wanted;
} walk;

/* A square of blocks, cut to the whole patch, and the light found so far on its lattice. */
typedef struct patch {
    BRZ_ALIGNED float lattice[3][BRZ_LATTICE];
    bool lit;
    brz_rect rect;
    int size; /* in pixels, before cutting */
} patch;

BRZ_INLINE wvec3 point_on_plane(const walk *job, wfloat x, wfloat y)
{
    const brz_plane *plane = job->plane;
    wvec3 point = w_ray_point(w_ray(job->view, x, y),
                              w_nearness(&job->view->camera, w_slope(plane->nearness, x, y)));
    if (!plane->opaque)
        return point;
    /* Measured from the plane itself, as depth far from the camera is not precise enough. */
    wvec3 normal = w3_splat(plane->normal.raw);
    return w3_along(point, normal, plane->offset + BRZ_SURFACE_LIFT - w3_dot(normal, point));
}

static unsigned blocks_in(const walk *job, brz_rect rect)
{
    int left = (rect.left - job->whole.left) / BRZ_BLOCK,
        top = (rect.top - job->whole.top) / BRZ_BLOCK;
    int columns = (rect.right - rect.left + BRZ_BLOCK - 1) / BRZ_BLOCK;
    int rows = (rect.bottom - rect.top + BRZ_BLOCK - 1) / BRZ_BLOCK;
    return ((((1u << columns) - 1) * 0x1111) & ((1u << 4 * rows) - 1)) << (left + 4 * top);
}

static brz_points points_on(const walk *job, int count, float *position, float *sums, int stride)
{
    const brz_plane *plane = job->plane;
    return (brz_points){
        .at = {.count = count, .position = {position, position + stride, position + 2 * stride}},
        .shared_normal = plane->opaque ? plane->normal.raw : NULL,
        .opaque = plane->opaque,
        .sum = {sums, sums + stride, sums + 2 * stride},
    };
}

static void saturate(const brz_plane *plane, float *sums, int count, int stride)
{
    float *const planes[3] = {sums, sums + stride, sums + 2 * stride};
    const vec3s scale = plane->scale, bias = plane->bias;
    BRZ_EACH_WIDE (i, count) {
        wvec3 light = w_saturate_light(w3_load(planes, i));
        w3_store(planes, i, w3_add(w3_splat(bias.raw), w3_mul(w3_splat(scale.raw), light)));
    }
}

static void add_exactly(const walk *job, brz_rect block, brz_reach_list list, const brz_hull *hull,
                        brz_block_light *light)
{
    BRZ_ALIGNED float position[3][BRZ_BLOCK_PIXELS], shininess[BRZ_BLOCK_PIXELS];
    int count = (block.bottom - block.top) * BRZ_BLOCK;
    brz_points points = points_on(job, count, position[0], light->sum[0], BRZ_BLOCK_PIXELS);
    BRZ_ALIGNED float shifts[2][BRZ_BLOCK_PIXELS];
    bool shifted = job->plane->shift && job->plane->shift(job->plane->context, block, shifts);
    BRZ_EACH_WIDE (i, count) {
        wfloat x, y;
        w_block_pixels(job->view, block, i, &x, &y);
        if (shifted)
            x += w_load(shifts[0] + i), y += w_load(shifts[1] + i);
        x = w_min(x, w_splat(block.right - job->view->centre[0]));
        w3_store(position, i, point_on_plane(job, x, y));
    }
    if (job->plane->shininess > 0) {
        points.shininess = shininess;
        for (int c = 0; c < 3; c++)
            points.highlights[c] = memset(light->highlights[c], 0, sizeof light->highlights[c]);
        BRZ_EACH_WIDE (i, count)
            w_store(shininess + i, w_splat(job->plane->shininess));
    }
    brz_add_lamps(job->lights, list, hull, &points);
    if (!job->plane->opaque)
        saturate(job->plane, light->sum[0], count, BRZ_BLOCK_PIXELS);
}

/* Hands over the patch's blocks. Only a single block may still have lamps to add. */
static void finish(const walk *job, patch *part, brz_reach_list rest, const brz_hull *hull)
{
    brz_block_light light;
    if (!job->plane->opaque && !rest.count && part->lit)
        saturate(job->plane, part->lattice[0], BRZ_LATTICE, BRZ_LATTICE);
    BRZ_EACH_BIT (bit, job->wanted & blocks_in(job, part->rect)) {
        int left = job->whole.left + bit % 4 * BRZ_BLOCK,
            top = job->whole.top + bit / 4 * BRZ_BLOCK;
        brz_rect block = {left, top, BRZ_MIN(left + BRZ_BLOCK, job->whole.right),
                          BRZ_MIN(top + BRZ_BLOCK, job->whole.bottom)};
        brz_rect rows = block;
        rows.bottom += (block.bottom - block.top) % 2;
        if (part->lit)
            w_lattice_expand(3, part->lattice, part->rect, rows, light.sum);
        else if (rest.count)
            memset(light.sum, 0, sizeof light.sum);
        if (rest.count)
            add_exactly(job, rows, rest, hull, &light);
        job->plane->lit(job->plane->context, block, part->lit || rest.count ? &light : NULL);
    }
}

/* Adds the lamps that vary slowly to the lattice, and returns the others that reach the patch. */
static brz_reach_list sift(const walk *job, patch *part, const brz_hull *hull, brz_reach_list lamps)
{
    brz_tile_lights *lights = job->lights;
    const brz_plane *plane = job->plane;
    const float(*p)[BRZ_HULL_POINTS] = hull->points;
    float width = 0, height = 0;
    for (int axis = 0; axis < 3; axis++) {
        width += (p[axis][7] - p[axis][4]) * (p[axis][7] - p[axis][4]);
        height += (p[axis][13] - p[axis][1]) * (p[axis][13] - p[axis][1]);
    }
    /* Strong perspective bends even a straight slope of light. */
    bool flat = brz_plane_fits(job->view, plane->nearness, part->rect, 1.25f);
    const brz_lattice_extent extent = {hull, flat ? sqrtf(BRZ_MAX(width, height)) : 1e9f,
                                       job->tolerance, plane->opaque};

    brz_reach_list slow = {(int)lights->reaches.count, 0}, rest = {slow.first + lamps.count, 0};
    BRZ_RESERVE(&lights->reaches, rest.first + lamps.count + 1);
    brz_reach *reaches = lights->reaches.items;
    for (int i = 0; i < lamps.count; i++) {
        brz_reach reach = reaches[lamps.first + i];
        const brz_lamp *lamp = reach.lamp;
        vec3s nearest =
            glms_vec3_minv(glms_vec3_maxv(lamp->position, hull->box.low), hull->box.high);
        float nearest_squared = glms_vec3_distance2(lamp->position, nearest);
        if (nearest_squared * lamp->inverse_range_squared >= 1 || brz_cone_misses(lamp, hull) ||
            (plane->opaque &&
             glms_vec3_dot(plane->normal, lamp->position) <= (lamp->sun ? 0 : plane->offset)))
            continue;
        if (reach.shadow.state != BRZ_SHADOW_CLEAR && !lights->lighting->screen_shadows)
            reach.shadow = brz_shadow_narrow(&lights->casters, lights->lighting, lamp, reach.shadow,
                                             hull, brz_most_casters(reach.shadow));
        if (reach.shadow.state == BRZ_SHADOW_FULL)
            continue;
        if (plane->shininess == 0 && brz_varies_slowly(&reach, &extent, nearest_squared))
            reaches[slow.first + slow.count++] = reach;
        else
            reaches[rest.first + rest.count++] = reach;
    }
    lights->reaches.count = rest.first + rest.count;
    if (slow.count) {
        brz_points points =
            points_on(job, BRZ_LATTICE, (float *)hull->points[0], part->lattice[0], BRZ_LATTICE);
        brz_add_lamps(lights, slow, hull, &points);
        part->lit = true;
    }
    return rest;
}

static void light_patch(const walk *job, patch *part, const brz_reach_list *lamps);

static void light_quarters(const walk *job, const patch *part, const brz_reach_list *lamps)
{
    int half = part->size / 2;
    for (int top = part->rect.top; top < part->rect.bottom; top += half) {
        for (int left = part->rect.left; left < part->rect.right; left += half) {
            patch quarter = {.lit = part->lit, .size = half};
            quarter.rect = (brz_rect){left, top, BRZ_MIN(left + half, part->rect.right),
                                      BRZ_MIN(top + half, part->rect.bottom)};
            if (!(job->wanted & blocks_in(job, quarter.rect)))
                continue;
            if (part->lit)
                w_lattice_part(3, part->lattice, part->rect, quarter.rect, quarter.lattice);
            light_patch(job, &quarter, lamps);
        }
    }
}

/* `lamps` is NULL until some patch has been small enough to look for them. */
static void light_patch(const walk *job, patch *part, const brz_reach_list *lamps)
{
    bool single = part->size == BRZ_BLOCK;
    if (!lamps && !single &&
        !brz_plane_fits(job->view, job->plane->nearness, part->rect, BRZ_STEEPEST_BLOCK)) {
        light_quarters(job, part, NULL);
        return;
    }
    brz_hull hull;
    BRZ_EACH_WIDE (i, BRZ_LATTICE) {
        wfloat x, y;
        w_lattice_pixels(job->view, part->rect, i, &x, &y);
        w3_store(hull.points, i, point_on_plane(job, x, y));
    }
    for (int axis = 0; axis < 3; axis++) {
        const float *p = hull.points[axis];
        hull.box.low.raw[axis] = BRZ_MIN(BRZ_MIN(p[0], p[3]), BRZ_MIN(p[12], p[15]));
        hull.box.high.raw[axis] = BRZ_MAX(BRZ_MAX(p[0], p[3]), BRZ_MAX(p[12], p[15]));
    }
    w_hull_measure(&hull, hull.box);
    brz_marks marks = brz_mark(job->lights);
    brz_reach_list rest = sift(
        job, part, &hull, lamps ? *lamps : brz_find_lamps(job->lights, &hull, job->plane->opaque));
    if (single || !rest.count)
        finish(job, part, rest, &hull);
    else
        light_quarters(job, part, &rest);
    brz_release(job->lights, marks);
}

void brz_light_plane(brz_tile_lights *lights, const brz_plane *plane, brz_rect rect,
                     unsigned wanted)
{
    walk job = {lights, &lights->lighting->view,
                plane,  lights->lighting->tolerance / BRZ_MAX(plane->gain, 1e-3f),
                rect,   wanted};
    patch part = {.rect = rect, .size = BRZ_BLOCK};
    while (part.size < rect.right - rect.left || part.size < rect.bottom - rect.top)
        part.size *= 2;
    if (lights->lamps.count)
        light_patch(&job, &part, NULL);
    else
        finish(&job, &part, (brz_reach_list){0}, NULL);
}

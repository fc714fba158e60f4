#include "light/outline.h"
#include "geometry/wide_polygon.h"
#include "light/shaft.h"

/* How many more edges than triangles a search may have found, before it gives up. */
enum { HEAD_START = 128 };

/* `other` is NULL at a border. */
static void add_edge(brz_outline *outline, const brz_polygon *own, int edge,
                     const brz_polygon *other)
{
    int lane = outline->edge_count++ % BRZ_MAX_LANES;
    if (lane == 0)
        *BRZ_PUSH(&outline->edges) = (brz_edge_batch){0};
    brz_edge_batch *batch = &outline->edges.items[outline->edges.count - 1];
    for (int axis = 0; axis < 3; axis++) {
        batch->from[axis][lane] = own->corners[edge].raw[axis];
        batch->to[axis][lane] = own->corners[edge + 1].raw[axis];
        batch->normals[0][axis][lane] = own->normal.raw[axis];
        batch->normals[1][axis][lane] = other ? other->normal.raw[axis] : 0;
    }
    batch->from_behind[0][lane] = own->two_sided ? -1 : 0;
    batch->from_behind[1][lane] = other && other->two_sided ? -1 : 0;
}

/* Two bits if the whole lamp is in front of the triangle or behind it, and two for the points. */
BRZ_INLINE unsigned sides_of(const brz_polygon *triangle, const brz_lamp *lamp,
                             const brz_hull *points)
{
    float lamp_height = brz_lamp_height(lamp, triangle), radius = lamp->source_radius;
    float height = brz_height_above(triangle, points->centre);
    float spread = glms_vec3_dot(glms_vec3_abs(triangle->normal),
                                 glms_vec3_sub(points->box.high, points->centre)) +
                   BRZ_SHAFT_MARGIN;
    return (lamp_height > radius) | (lamp_height < -radius) << 1 | (height > spread) << 2 |
           (height < -spread) << 3;
}

/* An edge is on no outline if its two triangles both turn the same side to every ray. */
static void add_edges(brz_outline *outline, const brz_polygon *own, const brz_lamp *lamp,
                      const brz_hull *points)
{
    const brz_polygon *triangles = outline->shell->polygons.items;
    const int32_t *across = outline->shell->neighbours.items[own - triangles].across;
    unsigned sides = sides_of(own, lamp, points);
    for (int edge = 0; edge < 3; edge++) {
        const brz_polygon *other = across[edge] < 0 ? NULL : &triangles[across[edge]];
        if (!other || (own < other && (!(sides & sides_of(other, lamp, points)) ||
                                       own->two_sided != other->two_sided)))
            add_edge(outline, own, edge, other);
    }
}

/* Rays end on a disc, whose centre is shadow_near from the lamp and whose rim a little further. */
static bool may_be_at_end(const brz_lamp *lamp, const brz_polygon *triangle)
{
    float least = lamp->shadow_near * lamp->shadow_near;
    float most = sqrtf(least + lamp->source_radius * lamp->source_radius) + BRZ_SHAFT_MARGIN;
    if (lamp->sun || fabsf(brz_lamp_height(lamp, triangle)) > most ||
        brz_box_gap(brz_polygon_box(triangle), (brz_box){lamp->position, lamp->position}) > most)
        return false;
    for (int i = 0; i < 3; i++)
        if (glms_vec3_distance2(triangle->corners[i], lamp->position) >= 0.99f * least)
            return true;
    return false;
}

static void add_at_end(brz_outline *outline, const brz_polygon *triangle)
{
    int lane = outline->at_end_count++ % BRZ_MAX_LANES;
    if (lane == 0)
        *BRZ_PUSH(&outline->at_end) = (brz_triangle_batch){0};
    brz_triangle_batch *batch = &outline->at_end.items[outline->at_end.count - 1];
    batch->triangles[lane] = triangle;
    for (int i = 0; i < 3; i++)
        for (int axis = 0; axis < 3; axis++)
            batch->corners[i][axis][lane] = triangle->corners[i].raw[axis];
}

bool brz_outline_find(brz_outline *outline, const brz_shell *shell, const brz_lamp *lamp,
                      brz_box points)
{
    outline->shell = shell;
    outline->edges.count = outline->at_end.count = 0;
    outline->edge_count = outline->at_end_count = 0;
    outline->uniform = true;
    brz_hull hull;
    w_hull_measure(&hull, points);
    const brz_shaft shaft = brz_shaft_make(lamp, points, lamp->source_radius);
    int triangles = 0;
    brz_shaft_search found;
    w_search_begin(&found, &shaft, shell);
    for (const brz_polygon *triangle; (triangle = w_search_next(&found)); triangles++) {
        if (outline->edge_count > triangles + HEAD_START)
            return false;
        add_edges(outline, triangle, lamp, &hull);
        if (may_be_at_end(lamp, triangle))
            add_at_end(outline, triangle);
        outline->uniform = outline->uniform && !outline->edge_count && !outline->at_end_count &&
                           brz_box_gap(brz_polygon_box(triangle), points) > 0;
    }
    return true;
}

/* Axes in which the ray to the disc's first sample is (0, 0, 1), and that to any other is
   (x, y, 1) for its offset (x, y) from the first. The traced ray and the edges must agree on which
   side of an edge that ray is, so both work from the very same coordinates. */
typedef struct frame {
    const brz_disc_points *disc;
    vec3s origin, first_ray, axes[3];
    float reach;
} frame;

BRZ_INLINE wvec3 in_frame(const frame *view, wvec3 point)
{
    point = w3_sub(point, w3_splat(view->origin.raw));
    return (wvec3){w3_dot(point, w3_splat(view->axes[0].raw)),
                   w3_dot(point, w3_splat(view->axes[1].raw)),
                   w3_dot(point, w3_splat(view->axes[2].raw))};
}

static frame make_frame(const brz_disc_rays *rays)
{
    const brz_disc_points *disc = &brz_disc()->points;
    vec3s z = glms_vec3_scale(rays->towards, 1 / glms_vec3_norm2(rays->towards));
    float scale = 1 / glms_vec3_norm2(rays->u), x = disc->x[0], y = disc->y[0];
    return (frame){.disc = disc,
                   .origin = rays->point,
                   .first_ray = brz_along(brz_along(rays->towards, rays->u, x), rays->v, y),
                   .axes = {brz_along(glms_vec3_scale(rays->u, scale), z, -x),
                            brz_along(glms_vec3_scale(rays->v, scale), z, -y), z},
                   .reach = rays->reach};
}

/* Its sign is the first ray's side of the plane with this normal. A ray in the plane, as in a
   symmetric scene, moves a hair along x and then y, so that it meets one of an edge's triangles. */
BRZ_INLINE wfloat side_of_first_ray(wvec3 normal)
{
    return w_select(w_equal(normal.z, w_splat(0)),
                    w_select(w_equal(normal.x, w_splat(0)), normal.y, normal.x), normal.z);
}

static int count_on_first_ray(const brz_shell *shell, const frame *view)
{
    const brz_shaft shaft = brz_shaft_of_ray(view->origin, view->first_ray, view->reach);
    brz_shaft_search found;
    w_search_begin(&found, &shaft, shell);
    int count = 0;
    for (const brz_polygon *triangle; (triangle = w_search_next(&found));) {
        float height = brz_height_above(triangle, view->origin), side = height > 0 ? -1 : 1;
        float approach = side * glms_vec3_dot(triangle->normal, view->first_ray);
        if ((height <= 0 && !triangle->two_sided) || !(fabsf(height) < approach * view->reach))
            continue;
        wvec3 from = in_frame(view, w_corners(triangle, 0)),
              to = in_frame(view, w_corners(triangle, 1));
        count += (w_bits(w_positive(side_of_first_ray(w3_cross(from, to)) * side)) & 7) == 7;
    }
    return count;
}

/* Adds `weight` to the samples that are across the edge from the first, if that takes them to its
   triangle's side, and otherwise subtracts it. The edge counts as far as `reach`. */
BRZ_INLINE void cross_edge(const brz_disc_points *disc, vec3s from, vec3s to, float reach,
                           float weight, float *counts)
{
    vec3s normal = glms_vec3_cross(from, to);
    float side = side_of_first_ray(w3_splat(normal.raw))[0] > 0 ? 1 : -1;
    bool whole = BRZ_MIN(from.z, to.z) > 0 && BRZ_MAX(from.z, to.z) < reach;
    BRZ_EACH_WIDE (i, BRZ_DISC_POINTS) {
        wfloat x = w_load(disc->x + i) - disc->x[0], y = w_load(disc->y + i) - disc->y[0];
        wfloat a = from.x * y - from.y * x, b = to.x * y - to.y * x;
        wmask crosses = (w_positive(a) ^ w_positive(b)) &
                        w_less((normal.x * x + normal.y * y + normal.z) * side, w_splat(0));
        if (!whole) {
            wfloat along = (a * to.z - b * from.z) / (a - b);
            crosses &= w_positive(along) & w_less(along, w_splat(reach));
        }
        w_store(counts + i, w_load(counts + i) + w_keep(crosses, w_splat(weight * side)));
    }
}

BRZ_INLINE vec3s in_lane(wvec3 v, unsigned lane)
{
    return brz_vec3(v.x[lane], v.y[lane], v.z[lane]);
}

/* How a triangle counts for rays from the origin: 1 from its front, and −1 or 0 from behind. */
BRZ_INLINE wfloat facing(const brz_edge_batch *batch, int which, int at, wvec3 offset)
{
    return w_select(w_less(w3_dot(w3_load(batch->normals[which], at), offset), w_splat(0)),
                    w_splat(1), w_load(batch->from_behind[which] + at));
}

/* Bit 0 if a point is left of the pyramid that holds the rays; the next for right, down and up. */
BRZ_INLINE wint sides_passed(wvec3 point)
{
    wfloat limit = 1.1f * point.z; /* the first sample is within 0.1 of the disc's centre */
    const wint none = {0};
    return wi_select(w_less(limit, -point.x), none + 1, none) |
           wi_select(w_less(limit, point.x), none + 2, none) |
           wi_select(w_less(limit, -point.y), none + 4, none) |
           wi_select(w_less(limit, point.y), none + 8, none);
}

static void cross_edges(const brz_outline *outline, const frame *view, float *counts)
{
    BRZ_EACH_WIDE (i, outline->edge_count) {
        const brz_edge_batch *batch = &outline->edges.items[i / BRZ_MAX_LANES];
        int at = i % BRZ_MAX_LANES;
        wvec3 offset = w3_sub(w3_load(batch->from, at), w3_splat(view->origin.raw));
        wfloat weight = facing(batch, 0, at, offset) - facing(batch, 1, at, offset);
        wvec3 from = in_frame(view, w3_load(batch->from, at)),
              to = in_frame(view, w3_load(batch->to, at));
        wmask among_rays = wi_equal(sides_passed(from) & sides_passed(to), wi_splat(0));
        BRZ_EACH_BIT (lane, w_bits(among_rays & ~w_equal(weight, w_splat(0))))
            cross_edge(view->disc, in_lane(from, lane), in_lane(to, lane), view->reach,
                       weight[lane], counts);
    }
}

/* The new edge of what is left of a triangle before the rays' end. */
static void cross_cut(const frame *view, const brz_polygon *triangle, const vec3s corners[3],
                      float *counts)
{
    vec3s ends[2] = {0};
    for (int i = 0; i < 3; i++) {
        vec3s from = corners[i], to = corners[(i + 1) % 3];
        bool returns = to.z < view->reach;
        if ((from.z < view->reach) == returns)
            continue;
        /* Always from the nearer corner, so that the neighbour gets the same point. */
        vec3s near = returns ? to : from, far = returns ? from : to;
        ends[returns] =
            brz_along(near, glms_vec3_sub(far, near), (view->reach - near.z) / (far.z - near.z));
    }
    float weight = brz_height_above(triangle, view->origin) > 0 ? 1 : triangle->two_sided ? -1 : 0;
    cross_edge(view->disc, ends[0], ends[1], INFINITY, weight, counts);
}

static void cross_cuts(const brz_outline *outline, const frame *view, float *counts)
{
    BRZ_EACH_WIDE (i, outline->at_end_count) {
        const brz_triangle_batch *batch = &outline->at_end.items[i / BRZ_MAX_LANES];
        int at = i % BRZ_MAX_LANES;
        wvec3 a = in_frame(view, w3_load(batch->corners[0], at)),
              b = in_frame(view, w3_load(batch->corners[1], at)),
              c = in_frame(view, w3_load(batch->corners[2], at));
        wfloat reach = w_splat(view->reach);
        wmask cut = w_less(w_min(w_min(a.z, b.z), c.z), reach) &
                    w_at_most(reach, w_max(w_max(a.z, b.z), c.z));
        if (!w_any(cut))
            continue;
        wmask among_rays =
            wi_equal(sides_passed(a) & sides_passed(b) & sides_passed(c), wi_splat(0));
        BRZ_EACH_BIT (lane, w_bits(cut & among_rays))
            cross_cut(view, batch->triangles[at + lane],
                      (vec3s[]){in_lane(a, lane), in_lane(b, lane), in_lane(c, lane)}, counts);
    }
}

brz_disc_bits brz_outline_hides(const brz_outline *outline, const brz_disc_rays *rays)
{
    const frame view = make_frame(rays);
    BRZ_ALIGNED float counts[BRZ_DISC_POINTS] = {0};
    cross_edges(outline, &view, counts);
    cross_cuts(outline, &view, counts);
    float first = (float)count_on_first_ray(outline->shell, &view);
    brz_disc_bits hidden = 0;
    BRZ_EACH_WIDE (i, BRZ_DISC_POINTS)
        hidden |= (brz_disc_bits)w_bits(w_positive(w_load(counts + i) + first)) << i;
    return hidden;
}

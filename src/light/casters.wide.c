/* Finds the polygons that shadow a group of points. */
#include "geometry/wide_polygon.h"
#include "light/shaft.h"
#include "light/shine.h"

typedef struct search {
    brz_casters *store;
    const brz_lamp *lamp;
    const brz_hull *hull; /* NULL to keep every caster untested */
    brz_shaft shaft;
    int most;
    brz_shadow shadow;
    BRZ_ALIGNED float inverse_distance_squared[BRZ_HULL_POINTS];
} search;

BRZ_INLINE void store_edges(float to[3][4], wvec3 vector)
{
    memcpy(to[0], &vector.x, sizeof to[0]);
    memcpy(to[1], &vector.y, sizeof to[1]);
    memcpy(to[2], &vector.z, sizeof to[2]);
}

/* The first four lanes hold the edges. */
static void set_edges(brz_caster *caster, const brz_lamp *lamp, float side)
{
    wvec3 from = w_corners(caster->polygon, 0), to = w_corners(caster->polygon, 1);
    /* Whichever polygon it belongs to, an edge runs towards its greater end. */
    wmask reversed = w_less(to.x, from.x) |
                     (w_equal(to.x, from.x) &
                      (w_less(to.y, from.y) | (w_equal(to.y, from.y) & w_less(to.z, from.z))));
    wvec3 corner = w3_select(reversed, to, from),
          along = w3_sub(w3_select(reversed, from, to), corner);
    wfloat length = w_sqrt(w_at_least(w3_dot(along, along), 1e-30f));
    along = (wvec3){along.x / length, along.y / length, along.z / length};
    wvec3 across = w3_cross(w_towards(lamp, corner), along);
    wfloat distance = w3_length(across);
    /* A lamp on the line is in every plane through it: take one that any polygon would. */
    wvec3 any = w3_cross(w3_splat((const float[]){0.267f, 0.535f, 0.802f}), along);
    across = w3_unit(w3_select(w_less(distance, w_splat(1e-7f)), any, across));
    store_edges(caster->corner, corner);
    store_edges(caster->across, across);
    store_edges(caster->beyond, w3_cross(along, across));
    wfloat sides = w_select(reversed, w_splat(-side), w_splat(side));
    memcpy(caster->distance, &distance, sizeof caster->distance);
    memcpy(caster->side, &sides, sizeof caster->side);
}

typedef struct extent {
    float least, greatest;
} extent;

BRZ_INLINE extent hull_heights(const brz_caster *caster, const brz_hull *hull)
{
    wfloat least = w_splat(INFINITY), greatest = -least;
    BRZ_EACH_WIDE (i, BRZ_HULL_POINTS) {
        wfloat height = w_height(caster, w3_load(hull->points, i));
        least = w_min(height, least), greatest = w_max(height, greatest);
    }
    return (extent){w_least(least), w_greatest(greatest)};
}

/* The most that any part of a polygon moves over the light's disc within the hull, in radii. */
static float parallax(const brz_lamp *lamp, float radius, const brz_hull *hull,
                      const brz_polygon *polygon)
{
    float gap = brz_box_gap(brz_polygon_box(polygon), hull->box);
    float beyond =
        lamp->sun
            ? 1
            : BRZ_MAX(glms_vec3_distance(lamp->position, hull->centre) + hull->radius - gap, 0);
    return 1.5f * hull->radius * beyond / BRZ_MAX(gap * radius, 1e-20f);
}

/* Whether the hull is behind just this edge, and an earlier caster hides its other side. */
static bool closes_seam(const search *job, const brz_caster *caster, unsigned tests)
{
    for (int i = 0; brz_is_one_edge(tests) && i < BRZ_MIN(job->shadow.count, 8); i++) {
        brz_cut cut = job->store->cuts.items[job->shadow.first + i];
        if (!brz_is_one_edge(cut.tests))
            continue;
        const brz_caster *other = &job->store->casters.items[cut.caster];
        int own = __builtin_ctz(tests), its = __builtin_ctz(cut.tests);
        bool parallel = caster->side[own] == -other->side[its];
        float across = 0, beyond = 0;
        for (int axis = 0; axis < 3; axis++) {
            float apart = caster->corner[axis][own] - other->corner[axis][its];
            parallel &= caster->across[axis][own] == other->across[axis][its] &&
                        caster->beyond[axis][own] == other->beyond[axis][its];
            across += apart * caster->across[axis][own];
            beyond += apart * caster->beyond[axis][own];
        }
        if (parallel && across == 0 && beyond == 0)
            return true;
    }
    return false;
}

/* If the caster may shadow the hull, keeps it with those of `tests` that are still in doubt. */
static void judge(search *job, int index, unsigned tests)
{
    const brz_caster *caster = &job->store->casters.items[index];
    float radius = job->shadow.radius, rim = radius > 0 ? 1 : 0;
    wfloat least[4], greatest[4];
    BRZ_EACH_BIT (edge, tests & BRZ_TEST_EDGES) {
        least[edge] = w_splat(INFINITY), greatest[edge] = w_splat(-INFINITY);
        BRZ_EACH_WIDE (i, BRZ_HULL_POINTS) {
            wfloat place = caster->side[edge] *
                           w_edge_place(caster, (int)edge, w3_load(job->hull->points, i), radius,
                                        w_load(job->inverse_distance_squared + i));
            least[edge] = w_min(place, least[edge]), greatest[edge] = w_max(place, greatest[edge]);
        }
        if (w_all(w_less(greatest[edge], w_splat(-rim))))
            return;
        if (w_all(w_at_most(w_splat(rim), least[edge])))
            tests ^= 1u << edge;
    }
    if (tests & BRZ_TEST_SIDE) {
        extent heights = hull_heights(caster, job->hull);
        if (heights.greatest <= 0)
            return;
        tests ^= heights.least > 0 ? BRZ_TEST_SIDE : 0;
    }
    if (!tests || closes_seam(job, caster, tests)) {
        job->shadow.state = BRZ_SHADOW_FULL;
        return;
    }
    if (job->shadow.sweep < INFINITY) {
        float sweep = tests > BRZ_TEST_EDGES ? INFINITY : 0;
        BRZ_EACH_BIT (edge, sweep == 0 ? tests : 0)
            sweep = BRZ_MAX(sweep, w_greatest(greatest[edge]) - w_least(least[edge]));
        if (sweep > job->shadow.sweep)
            job->shadow.sweep =
                BRZ_MAX(job->shadow.sweep,
                        BRZ_MIN(sweep, parallax(job->lamp, radius, job->hull, caster->polygon)));
    }
    *BRZ_PUSH(&job->store->cuts) = (brz_cut){index, tests};
    job->shadow.state = ++job->shadow.count > job->most ? BRZ_SHADOW_UNKNOWN : BRZ_SHADOW_PARTIAL;
}

static bool settled(const search *job)
{
    return job->shadow.state == BRZ_SHADOW_FULL || job->shadow.state == BRZ_SHADOW_UNKNOWN;
}

static void try_side(search *job, const brz_polygon *polygon, float side, float lamp_height)
{
    const brz_lamp *lamp = job->lamp;
    float radius = job->shadow.radius;
    if (lamp_height >= radius || settled(job))
        return;
    brz_caster *caster = BRZ_PUSH(&job->store->casters);
    caster->polygon = polygon;
    caster->normal = glms_vec3_scale(polygon->normal, side);
    caster->lamp_height = lamp_height;
    int index = (int)job->store->casters.count - 1, before = job->shadow.count;
    if (!job->hull) {
        set_edges(caster, lamp, side);
        return;
    }
    if (hull_heights(caster, job->hull).greatest > 0) {
        set_edges(caster, lamp, side);
        bool close = lamp_height + radius + lamp->shadow_near > 0;
        judge(job, index,
              BRZ_TEST_EDGES >> polygon->triangle | BRZ_TEST_SIDE | (close ? BRZ_TEST_REACH : 0));
    }
    job->store->casters.count -= job->shadow.count == before;
}

static void try_polygon(search *job, const brz_polygon *polygon)
{
    const brz_lamp *lamp = job->lamp;
    float lamp_height = brz_lamp_height(lamp, polygon);
    /* Air's lattice has rays that pass through blocks, so their insides must be dark: it takes
       the faces that the light enters by, which otherwise hide just the same. */
    bool lit_faces = job->shaft.fan && lamp->in_open && !polygon->triangle;
    if (!lit_faces)
        try_side(job, polygon, 1, lamp_height);
    if (lit_faces || polygon->two_sided)
        try_side(job, polygon, -1, -lamp_height);
}

static void search_shells(search *job, const brz_lighting *lighting)
{
    for (int i = 0; i < BRZ_COUNT(lighting->occluders) && !settled(job); i++) {
        brz_shaft_search found;
        w_search_begin(&found, &job->shaft, lighting->occluders[i]);
        for (const brz_polygon *polygon; !settled(job) && (polygon = w_search_next(&found));)
            try_polygon(job, polygon);
    }
}

/* For polygons too many to judge: the further along the shaft the first is, the less any moves. */
static float bound_sweep(search *job, const brz_lighting *lighting)
{
    float bound = INFINITY;
    for (int tries = 0; tries < 9; tries++) {
        float sweep = tries ? 0.7f * bound : 1.4f;
        float ratio = 1.5f * job->hull->radius / (sweep * job->shadow.radius);
        job->shaft.end = job->lamp->sun ? ratio : ratio / (1 + ratio);
        for (int i = 0; i < BRZ_COUNT(lighting->occluders); i++)
            if (w_may_cast(&job->shaft, lighting->occluders[i], job->lamp, job->shadow.radius))
                return bound;
        bound = sweep;
    }
    return bound;
}

brz_shadow brz_shadow_narrow(brz_casters *store, const brz_lighting *lighting, const brz_lamp *lamp,
                             brz_shadow wider, const brz_hull *hull, int most)
{
    search job; /* not zeroed: this runs for every lamp of every patch */
    job.store = store, job.lamp = lamp, job.hull = hull, job.most = most;
    job.shadow = (brz_shadow){BRZ_SHADOW_CLEAR, (int)store->cuts.count, 0, wider.radius,
                              wider.radius > 0 ? 0 : INFINITY};
    BRZ_EACH_WIDE (i, wider.radius > 0 ? BRZ_HULL_POINTS : 0)
        w_store(job.inverse_distance_squared + i,
                w_inverse_distance_squared(lamp, w3_load(hull->points, i)));
    if (wider.state == BRZ_SHADOW_UNKNOWN) {
        job.shaft = brz_shaft_make(lamp, hull->box, wider.radius);
        search_shells(&job, lighting);
        if (job.shadow.state == BRZ_SHADOW_UNKNOWN && wider.radius > 0)
            job.shadow.sweep = bound_sweep(&job, lighting);
        return job.shadow;
    }
    for (int i = 0; i < wider.count && !settled(&job); i++)
        judge(&job, store->cuts.items[wider.first + i].caster,
              store->cuts.items[wider.first + i].tests);
    return job.shadow;
}

bool brz_shadow_is_crowded(const brz_casters *store, const brz_lamp *lamp, brz_shadow shadow,
                           const brz_hull *hull)
{
    enum { CROWD = 24 };
    if (shadow.radius == 0 || shadow.count <= CROWD)
        return false;
    float on_disc = 0;
    for (int i = 0; i < shadow.count && on_disc <= CROWD; i++) {
        const brz_polygon *polygon =
            store->casters.items[store->cuts.items[shadow.first + i].caster].polygon;
        /* One that moves far is on the disc for only some of the points. */
        if (polygon->triangle)
            on_disc += 1 / (1 + parallax(lamp, shadow.radius, hull, polygon));
    }
    return on_disc > CROWD;
}

void brz_casters_in_fan(brz_casters *store, const brz_lighting *lighting, const brz_lamp *lamp,
                        const brz_box *box, const brz_fan *fan)
{
    search job = {.store = store, .lamp = lamp, .shaft = brz_shaft_make(lamp, *box, 0)};
    job.shaft.fan = fan;
    search_shells(&job, lighting);
}

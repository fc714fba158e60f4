/* Shadows one point at a time, for points among very many polygons. The lanes hold samples of the
   light's disc. */
#include "light/disc.h"
#include "light/outline.h"
#include "light/shaft.h"

typedef struct tracer {
    const brz_lamp *lamp;
    float radius;
    const brz_disc_points *disc;
    int samples;
    brz_disc_bits all;          /* a bit for each sample */
    const brz_shell *shells[2]; /* to be searched polygon by polygon, or NULL */
    const brz_outline *outline; /* NULL if `outlined` holds for all the points */
    const brz_polygon *last;    /* to hide a point: it is likely to hide the next */

    brz_disc_rays rays;
    brz_disc_bits outlined, hidden;
} tracer;

/* normal·ray, for the samples from `first` on. */
BRZ_INLINE wfloat along_rays(const tracer *job, vec3s normal, int first)
{
    wfloat centre = w_splat(glms_vec3_dot(normal, job->rays.towards));
    if (job->samples == 1)
        return centre;
    return centre + glms_vec3_dot(normal, job->rays.u) * w_load(job->disc->x + first) +
           glms_vec3_dot(normal, job->rays.v) * w_load(job->disc->y + first);
}

static void hit_polygon(tracer *job, const brz_polygon *polygon)
{
    vec3s corners[4], edges[4];
    float depth = -brz_height_above(polygon, job->rays.point);
    if (depth >= 0 && !polygon->two_sided)
        return;
    float side = depth < 0 ? -1 : 1;
    int count = 4 - polygon->triangle;
    for (int i = 0; i < count; i++)
        corners[i] = glms_vec3_sub(polygon->corners[i], job->rays.point);
    for (int i = 0; i < count; i++) {
        /* Exactly the opposite for a polygon that shares the edge, so nothing leaks between. */
        edges[i] =
            glms_vec3_scale(glms_vec3_cross(corners[i], corners[i + 1 < count ? i + 1 : 0]), side);
        float most = glms_vec3_dot(edges[i], job->rays.towards);
        if (job->samples > 1)
            most += fabsf(glms_vec3_dot(edges[i], job->rays.u)) +
                    fabsf(glms_vec3_dot(edges[i], job->rays.v));
        if (most < 0)
            return;
    }
    BRZ_EACH_WIDE (first, job->samples) {
        wmask hit = w_less(w_splat(depth * side),
                           along_rays(job, polygon->normal, first) * (side * job->rays.reach));
        for (int i = 0; i < count; i++)
            hit &= w_at_most(w_splat(0), along_rays(job, edges[i], first));
        job->hidden |= (brz_disc_bits)w_bits(hit) << first & job->all;
    }
    job->last = job->hidden == job->all ? polygon : job->last;
}

/* False for a point so near the lamp that nothing can shadow it. */
static bool aim(tracer *job, vec3s point)
{
    const brz_lamp *lamp = job->lamp;
    brz_disc_rays *rays = &job->rays;
    rays->point = point;
    rays->towards = brz_towards(lamp, point);
    float distance = glms_vec3_norm(rays->towards);
    if (!(distance > lamp->shadow_near))
        return false;
    rays->reach = lamp->sun ? 1e9f : 1 - lamp->shadow_near / distance;
    if (job->radius > 0) {
        vec3s sight = glms_vec3_scale(rays->towards, 1 / distance);
        rays->u = glms_vec3_scale(brz_perpendicular(sight), job->radius);
        rays->v = glms_vec3_cross(sight, rays->u);
    }
    return true;
}

static void trace_shell(tracer *job, const brz_shell *shell)
{
    const brz_shaft shaft =
        brz_shaft_make(job->lamp, (brz_box){job->rays.point, job->rays.point}, job->radius);
    brz_shaft_search found;
    w_search_begin(&found, &shaft, shell);
    for (const brz_polygon *polygon; job->hidden != job->all && (polygon = w_search_next(&found));)
        hit_polygon(job, polygon);
}

/* Decides how each shell is to be searched, for all the points in a box. */
static void plan(tracer *job, const brz_lighting *lighting, brz_outline *outline, brz_box points)
{
    const brz_shaft shaft = brz_shaft_make(job->lamp, points, job->radius);
    for (int i = 0; i < BRZ_COUNT(job->shells); i++) {
        const brz_shell *shell = lighting->occluders[i];
        if (!w_may_cast(&shaft, shell, job->lamp, job->radius))
            continue;
        if (i == BRZ_MESH_OCCLUDERS && job->radius > 0 &&
            brz_outline_find(outline, shell, job->lamp, points))
            job->outline = outline;
        else
            job->shells[i] = shell;
    }
}

static float trace_point(tracer *job, vec3s point)
{
    if (!aim(job, point))
        return 1;
    if (job->outline) {
        job->outlined = brz_outline_hides(job->outline, &job->rays);
        if (job->outline->uniform)
            job->outline = NULL;
    }
    job->hidden = job->outlined;
    if (job->last)
        hit_polygon(job, job->last);
    for (int i = 0; i < BRZ_COUNT(job->shells); i++)
        if (job->shells[i] && job->hidden != job->all)
            trace_shell(job, job->shells[i]);
    return 1 - (float)brz_disc_count(job->hidden) / job->samples;
}

void brz_traced_visibility(brz_casters *store, const brz_lighting *lighting, const brz_lamp *lamp,
                           float radius, const float *const position[3], const float *mask,
                           int count, float *visibility)
{
    tracer job = {.lamp = lamp,
                  .radius = radius,
                  .samples = radius > 0 ? BRZ_DISC_POINTS : 1,
                  .all = radius > 0 ? ~(brz_disc_bits)0 : 1,
                  .disc = radius > 0 ? &brz_disc()->points : NULL};
    const brz_box points = w_bounds(position, mask, count);
    if (points.low.x <= points.high.x)
        plan(&job, lighting, &store->outline, points);
    for (int i = 0; i < count; i++)
        visibility[i] =
            mask[i] > 0
                ? trace_point(&job, brz_vec3(position[0][i], position[1][i], position[2][i]))
                : 0;
}

/* Shadows one point at a time, for points among very many polygons. The lanes hold samples of the
   light's disc. */
#include "light/disc.h"
#include "light/shaft.h"

typedef struct tracer {
    const brz_lamp *lamp;
    const brz_disc_points *disc;
    vec3s point, towards, u, v; /* a sample's ray is towards + x·u + y·v */
    float reach;                /* the share of that ray on which polygons count */
    int samples;
    uint64_t hidden, all;
    brz_shaft shaft;
    const brz_polygon *last; /* to hide a point: it is likely to hide the next */
} tracer;

/* normal·ray, for the samples from `first` on. */
BRZ_INLINE wfloat along_rays(const tracer *job, vec3s normal, int first)
{
    wfloat centre = w_splat(glms_vec3_dot(normal, job->towards));
    if (job->samples == 1)
        return centre;
    return centre + glms_vec3_dot(normal, job->u) * w_load(job->disc->x + first) +
           glms_vec3_dot(normal, job->v) * w_load(job->disc->y + first);
}

static void hit_polygon(tracer *job, const brz_polygon *polygon)
{
    vec3s corners[4], edges[4];
    float depth = glms_vec3_dot(polygon->normal, glms_vec3_sub(polygon->corners[0], job->point));
    if (depth >= 0 && !polygon->two_sided)
        return;
    float side = depth < 0 ? -1 : 1;
    int count = 4 - polygon->triangle;
    for (int i = 0; i < count; i++)
        corners[i] = glms_vec3_sub(polygon->corners[i], job->point);
    for (int i = 0; i < count; i++) {
        /* Exactly the opposite for a polygon that shares the edge, so nothing leaks between. */
        edges[i] =
            glms_vec3_scale(glms_vec3_cross(corners[i], corners[i + 1 < count ? i + 1 : 0]), side);
        float most = glms_vec3_dot(edges[i], job->towards);
        if (job->samples > 1)
            most += fabsf(glms_vec3_dot(edges[i], job->u)) + fabsf(glms_vec3_dot(edges[i], job->v));
        if (most < 0)
            return;
    }
    BRZ_EACH_WIDE (first, job->samples) {
        wmask hit = w_less(w_splat(depth * side),
                           along_rays(job, polygon->normal, first) * (side * job->reach));
        for (int i = 0; i < count; i++)
            hit &= w_at_most(w_splat(0), along_rays(job, edges[i], first));
        job->hidden |= (uint64_t)w_bits(hit) << first & job->all;
    }
    job->last = job->hidden == job->all ? polygon : job->last;
}

static void trace_node(tracer *job, const brz_shell *shell, const brz_node *node)
{
    BRZ_EACH_BIT (branch, w_branches_in_shaft(&job->shaft, node)) {
        int32_t child = node->children[branch];
        if (child > 0)
            trace_node(job, shell, &shell->nodes.items[child]);
        else if (child < 0)
            hit_polygon(job, &shell->polygons.items[~child]);
        if (job->hidden == job->all)
            return;
    }
}

static float trace_point(tracer *job, const brz_lighting *lighting, float radius)
{
    const brz_lamp *lamp = job->lamp;
    job->towards = brz_towards(lamp, job->point);
    float distance = glms_vec3_norm(job->towards);
    if (!(distance > lamp->shadow_near))
        return 1;
    job->reach = lamp->sun ? 1e9f : 1 - lamp->shadow_near / distance;
    if (radius > 0) {
        vec3s sight = glms_vec3_scale(job->towards, 1 / distance);
        job->u = glms_vec3_scale(brz_perpendicular(sight), radius);
        job->v = glms_vec3_cross(sight, job->u);
    }
    job->hidden = 0;
    if (job->last)
        hit_polygon(job, job->last);
    job->shaft = brz_shaft_make(lamp, (brz_box){job->point, job->point}, radius);
    for (int i = 0; i < BRZ_COUNT(lighting->occluders) && job->hidden != job->all; i++)
        if (lighting->occluders[i]->nodes.count)
            trace_node(job, lighting->occluders[i], lighting->occluders[i]->nodes.items);
    return 1 - (float)__builtin_popcountll(job->hidden) / job->samples;
}

void brz_traced_visibility(const brz_lighting *lighting, const brz_lamp *lamp, float radius,
                           const float *const position[3], const float *mask, int count,
                           float *visibility)
{
    tracer job = {.lamp = lamp, .samples = 1, .all = 1};
    if (radius > 0)
        job = (tracer){.lamp = lamp,
                       .disc = &brz_disc()->points,
                       .samples = BRZ_DISC_POINTS,
                       .all = UINT64_MAX};
    for (int i = 0; i < count; i++) {
        job.point = brz_vec3(position[0][i], position[1][i], position[2][i]);
        visibility[i] = mask[i] > 0 ? trace_point(&job, lighting, radius) : 0;
    }
}

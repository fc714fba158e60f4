#include "sim/pose.h"
#include "sim/ribbon.h"

void brz_strand_free(brz_strand *strand)
{
    free(strand->points.items);
}

static brz_strand_point point_at_head(const brz_strand *strand, const brz_trail_keys *keys,
                                      const brz_trail_head *head)
{
    vec3s velocity = {0};
    if (keys->physics)
        velocity = brz_along(glms_mat3_mulv(head->pose.axes, brz_vec3_of(keys->physics->velocity)),
                             head->velocity, keys->physics->inertia);
    brz_strand_point point = {brz_pose_point(head->inverse, head->pose.position),
                              glms_mat3_mulv(head->inverse->axes, velocity),
                              glms_mat3_mulv(head->inverse->axes, head->pose.axes.col[2]), 0,
                              head->time};
    if (strand->points.count) {
        const brz_strand_point *last = &strand->points.items[strand->points.count - 1];
        float flown = glms_vec3_norm(last->velocity) * (float)(head->time - last->time);
        point.distance =
            last->distance + BRZ_MAX(glms_vec3_distance(last->position, point.position), flown);
    }
    return point;
}

static brz_knot knot_at(const brz_strand *strand, const brz_trail_keys *keys, const brz_pose *frame,
                        const brz_strand_point *point, double now)
{
    float age = (float)(now - point->time);
    vec3s position = brz_pose_point(frame, point->position);
    if (keys->physics) {
        float drag = keys->physics->drag, x = drag * age;
        float fall = x < 0.05f ? age * age * (0.5f - x * (1 / 6.0f - x / 24))
                               : (age - (1 - brz_exp(-x)) / drag) / drag;
        position =
            brz_along(position, glms_mat3_mulv(frame->axes, point->velocity), age - drag * fall);
        position = brz_along(position, brz_vec3_of(keys->physics->gravity), fall);
    }
    return (brz_knot){glms_vec3_clamp(position, -BRZ_FARTHEST, BRZ_FARTHEST),
                      glms_mat3_mulv(frame->axes, point->normal), age / strand->lifetime, age,
                      point->distance};
}

static bool is_due(const brz_strand *strand, const brz_trail_keys *keys, const brz_trail_head *head)
{
    brz_knot last = knot_at(strand, keys, head->frame,
                            &strand->points.items[strand->points.count - 1], head->time);
    /* A head that stands still lays points too, or its trail would not run out evenly. */
    return last.age > 0 && last.age >= keys->interval - 1e-5f &&
           (last.life > 0.25f ||
            glms_vec3_distance(last.position, head->pose.position) >= keys->min_distance);
}

int brz_strand_age(brz_strand *strand, double now)
{
    /* One that has run out stays, as the tail ends part of the way to it. */
    int last = (int)strand->points.count - 1;
    while (strand->tail < last &&
           now - strand->points.items[strand->tail + 1].time > strand->lifetime)
        strand->tail++;
    return BRZ_MAX(last - strand->tail, 0);
}

void brz_strand_lay(brz_strand *strand, const brz_trail_keys *keys, const brz_trail_head *head,
                    bool forced)
{
    if (strand->lifetime <= 0 || (strand->points.count && !forced && !is_due(strand, keys, head)))
        return;
    brz_strand_point point = point_at_head(strand, keys, head), *points = strand->points.items;
    if (strand->points.count && strand->points.count == strand->points.capacity) {
        brz_strand_age(strand, head->time);
        strand->points.count -= strand->tail;
        memmove(points, points + strand->tail, strand->points.count * sizeof *points);
        strand->tail = 0;
    }
    *BRZ_PUSH(&strand->points) = point;
}

void brz_strand_show(const brz_strand *strand, const brz_trail_keys *keys,
                     const brz_trail_head *head, double now, const brz_ribbon_owner *owner,
                     brz_snapshot *snapshot)
{
    if (strand->lifetime <= 0 || now - head->time >= strand->lifetime)
        return;
    brz_knots knots = {0};
    BRZ_RESERVE(&knots, strand->points.count + 1);
    brz_strand_point newest = point_at_head(strand, keys, head);
    knots.items[knots.count++] = knot_at(strand, keys, head->frame, &newest, now);
    for (int i = (int)strand->points.count - 1; i >= strand->tail; i--) {
        if (strand->points.items[i].time >= head->time)
            continue;
        brz_knot knot = knot_at(strand, keys, head->frame, &strand->points.items[i], now);
        const brz_knot *before = &knots.items[knots.count - 1];
        knots.items[knots.count++] =
            knot.life <= 1
                ? knot
                : brz_knot_between(before, &knot, (1 - before->life) / (knot.life - before->life));
        if (knot.life >= 1)
            break;
    }
    brz_show_ribbon(owner, &knots, snapshot);
    free(knots.items);
}

#include "sim/ribbon_objects.h"

#include "base/random.h"
#include "sim/pose.h"
#include "sim/ribbon.h"

void brz_trail_rewind(brz_trail *trail)
{
    trail->strand.points.count = trail->strand.tail = 0;
    trail->lap = 0;
}

/* `frames` gets the trail's space and its inverse. */
static brz_trail_head head_at(brz_scene_node *node, const brz_time_step *step, double time,
                              brz_pose frames[2])
{
    frames[0] = brz_node_pose(brz_space_node(node, &node->object->trail.space, node->parent), time);
    frames[1] = brz_pose_inverse(&frames[0]);
    brz_clock clock = brz_node_clock(node, time);
    brz_interval run = brz_running_part(node, clock.round, (brz_interval){step->begin, step->end});
    double length = brz_round_time(node, clock.round, step->end) -
                    brz_round_time(node, clock.round, step->begin);
    vec3s velocity = brz_node_velocity(node, run.begin, run.end, length);
    return (brz_trail_head){clock.time, brz_node_pose(node, time), velocity, &frames[0],
                            &frames[1]};
}

/* The clock goes back to 0, and the distance with it. */
static void start_lap(brz_trail *trail)
{
    brz_strand *strand = &trail->strand;
    trail->lap = strand->points.items[strand->points.count - 1].distance;
    for (size_t i = 0; i < strand->points.count; i++) {
        strand->points.items[i].time -= trail->node->period;
        strand->points.items[i].distance -= trail->lap;
    }
}

double brz_trail_step(brz_trail *trail, const brz_time_step *step)
{
    brz_scene_node *node = trail->node;
    const brz_trail_keys *keys = &node->object->trail;
    brz_clock clock = brz_node_clock(node, step->begin);
    if (clock.round != trail->round)
        brz_trail_rewind(trail);
    trail->round = clock.round;
    brz_moment moment;
    bool lays = brz_node_moment(node, step->begin, &moment) && step->begin >= 0;
    bool laps = step->starts_loop && trail->strand.points.count;
    trail->strand.lifetime = brz_number_at(&keys->lifetime, &moment);
    brz_pose frames[2];
    brz_trail_head head = head_at(node, step, step->begin, frames);
    head.time += laps ? node->period : 0;
    int segments = brz_strand_age(&trail->strand, head.time);
    if (lays)
        brz_strand_lay(&trail->strand, keys, &head, laps);
    if (laps)
        start_lap(trail);
    return (double)segments * keys->smoothness * brz_faces_around(&keys->ribbon);
}

void brz_show_trail(const brz_trail *trail, const brz_time_step *step, brz_snapshot *snapshot)
{
    brz_scene_node *node = trail->node;
    const brz_strand *strand = &trail->strand;
    brz_clock clock = brz_node_clock(node, snapshot->time);
    if (!strand->points.count || !brz_node_shows(node, snapshot->time) ||
        clock.round != trail->round)
        return;
    brz_paint_lanes paint;
    brz_pose frames[2];
    brz_ribbon_owner owner =
        brz_object_as_owner(node, &node->object->trail.ribbon, &paint, snapshot);
    owner.smoothness = node->object->trail.smoothness;
    owner.lap = trail->lap;
    brz_trail_head head = head_at(node, step, snapshot->time, frames);
    if (!brz_node_moment(node, snapshot->time, &owner.moment)) {
        const brz_strand_point *last = &strand->points.items[strand->points.count - 1];
        head.time = last->time;
        head.pose.position = brz_pose_point(head.frame, last->position);
    }
    brz_strand_show(strand, &node->object->trail, &head, clock.time, &owner, snapshot);
}

void brz_show_beam(brz_scene_node *node, brz_snapshot *snapshot)
{
    const brz_beam_keys *keys = &node->object->beam;
    brz_moment moment;
    if (!brz_node_shows(node, snapshot->time) || !brz_node_moment(node, snapshot->time, &moment))
        return;
    brz_paint_lanes paint;
    brz_ribbon_owner owner = brz_object_as_owner(node, &keys->ribbon, &paint, snapshot);
    brz_pose pose = brz_node_pose(node, snapshot->time);
    vec3s run = glms_vec3_sub(brz_beam_end(node, snapshot->time), pose.position);
    brz_knots knots = {0};
    for (int i = 0; i <= keys->segments; i++) {
        brz_moment own = moment;
        float along = (float)i / (float)keys->segments;
        own.along = along;
        own.key = brz_hash(moment.key, i);
        vec3s bend = glms_mat3_mulv(pose.axes, brz_vec3_at(&keys->offset, &own));
        *BRZ_PUSH(&knots) =
            (brz_knot){brz_along(glms_vec3_add(pose.position, bend), run, along), pose.axes.col[2],
                       (float)moment.life, (float)moment.age, -along * glms_vec3_norm(run)};
    }
    brz_show_ribbon(&owner, &knots, snapshot);
    free(knots.items);
}

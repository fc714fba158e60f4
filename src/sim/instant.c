#include "sim/emitter.h"
#include "sim/pose.h"

/* Before `start`, in a prewarm, fields and colliders are there if they are there at `start`. */
static void add_field(brz_instant *instant, brz_scene_node *node, double start, double time)
{
    const brz_force_field_keys *keys = &node->object->force_field;
    brz_moment moment;
    if (!brz_node_moment(node, BRZ_MAX(time, start), &moment))
        return;
    brz_pose pose = brz_node_pose(node, time);
    *BRZ_PUSH(&instant->fields) = (brz_force_field){
        .keys = keys,
        .pose = pose,
        .inverse = brz_pose_inverse(&pose),
        .acceleration =
            glms_mat3_mulv(brz_axes_upright(pose.axes), brz_vec3_at(&keys->acceleration, &moment)),
        .range = brz_number_at(&keys->range, &moment),
        .inner_range = brz_number_at(&keys->inner_range, &moment),
        .attraction = brz_number_at(&keys->attraction, &moment),
        .vortex = brz_number_at(&keys->vortex, &moment),
        .orbit_speed = brz_number_at(&keys->orbit_speed, &moment),
        .drag = brz_number_at(&keys->drag, &moment),
        .quadratic_drag = brz_number_at(&keys->quadratic_drag, &moment),
    };
}

static void add_collider(brz_instant *instant, brz_scene_node *node, double start, double from,
                         double to, double length)
{
    brz_moment moment;
    if (!brz_node_moment(node, BRZ_MAX(from, start), &moment))
        return;
    vec3s velocity = brz_node_velocity(node, from, to, length);
    brz_pose pose = brz_node_pose(node, to);
    *BRZ_PUSH(&instant->colliders) =
        (brz_collider){node->object->collider.shape, brz_pose_inverse(&pose), pose.position,
                       velocity, 1.5f * brz_axes_scale(pose.axes)};
}

brz_pose brz_emitter_home(const brz_emitter *emitter, double time)
{
    if (emitter->frame == emitter->node)
        return brz_pose_identity();
    return brz_pose_in_frame(emitter->frame, time, brz_node_pose(emitter->node, time));
}

static mat3s space_axes(brz_scene_node *node, const brz_space *space, double time)
{
    return brz_node_pose(brz_space_node(node, space, NULL), time).axes;
}

void brz_instant_update(brz_instant *instant, const brz_emitter *emitter, double time,
                        double length)
{
    brz_scene_node *node = emitter->node;
    const brz_motion_keys *motion = &emitter->keys->motion;
    const brz_light_emission *light = emitter->keys->light_emission;
    const brz_influences *around = &emitter->influences;
    const brz_interval *step = &emitter->during;
    instant->begin = (float)emitter->now;
    instant->end = (float)(emitter->now + length);
    instant->whole_step = (float)emitter->length;
    instant->key_times[0] = brz_key_time(node, step->begin);
    instant->key_times[1] = brz_key_time(node, time);
    instant->emitter_velocity = brz_node_velocity(node, step->begin, step->end, emitter->length);
    instant->emitter_position = brz_node_pose(node, time).position;
    instant->framed = emitter->frame;
    instant->frame = brz_node_pose(emitter->frame, time);
    instant->inverse = instant->framed ? brz_pose_inverse(&instant->frame) : instant->frame;
    instant->home = brz_emitter_home(emitter, time);
    if (motion->velocity)
        instant->velocity_axes = space_axes(node, &motion->velocity->space, time);
    if (motion->force)
        instant->force_axes = space_axes(node, &motion->force->space, time);
    if (light && light->spot)
        instant->spot_axes = space_axes(node, &light->spot->space, time);

    double start = brz_node_start(node);
    instant->fields.count = instant->colliders.count = 0;
    for (size_t i = 0; i < around->fields.count; i++)
        add_field(instant, around->fields.items[i], start, (step->begin + time) / 2);
    for (size_t i = 0; i < around->colliders.count; i++)
        add_collider(instant, around->colliders.items[i], start, step->begin, time, length);
    for (size_t i = 0; i < around->waves.count; i++) {
        const brz_wave *wave = &around->waves.items[i];
        double turns = wave->phase + wave->frequency * (emitter->clock.time + length / 2);
        instant->wave_phases[i] = (float)(turns - floor(turns));
    }
}

void brz_instant_free(brz_instant *instant)
{
    free(instant->fields.items);
    free(instant->colliders.items);
}

#include "sim/emitter.h"

#include "base/random.h"
#include "sim/pose.h"

enum { NOISE_DRAWS = 0x4e6f6973 };

static bool is_listed(const brz_scene_node *node, const brz_references *only)
{
    bool listed = only->count == 0;
    for (int i = 0; i < only->count; i++) {
        const brz_object *named = node->all[only->items[i].index].object;
        listed |= node->object->index >= named->index && node->object->index < named->end;
    }
    return listed;
}

/* Waves run in directions spread evenly over a half sphere, and are jittered in every way so that
   their sum shows no pattern. */
static brz_wave make_wave(const brz_scene_node *node, const brz_noise_keys *keys, int index)
{
    uint32_t key = brz_hash(brz_hash(node->key, NOISE_DRAWS), index);
    int octave = index / BRZ_OCTAVE_WAVES;
    float height = ((float)(index % BRZ_OCTAVE_WAVES) + brz_random(key, 0)) / BRZ_OCTAVE_WAVES;
    float around = 0.381966f * (float)index + 0.2f * brz_random(key, 1);
    float across = sqrtf(1 - height * height), fineness = (float)(1 << octave);
    vec3s way = brz_vec3(across * brz_cos_turns(around), height, across * brz_sin_turns(around));
    brz_wave wave = {
        .turns_per_block =
            glms_vec3_scale(way, fineness * (0.35f + 0.3f * brz_random(key, 2)) / keys->size),
        .push =
            glms_mat3_mulv(brz_turn_about(way, 180 * (0.618034 * index + 0.2 * brz_random(key, 3))),
                           brz_perpendicular(way)),
        .frequency = keys->speed * sqrtf(fineness) * (0.25f + 0.5f * brz_random(key, 4)) *
                     (index % 2 ? 1 : -1),
        .phase = brz_random(key, 5),
    };
    wave.frequency -= glms_vec3_dot(wave.turns_per_block, brz_vec3_of(keys->drift));
    wave.frequency = brz_fit_frequency(wave.frequency, node->period);
    /* So that the field stays where it is, wherever the camera puts the origin. */
    for (int axis = 0; node->object->emitter.motion.space.kind == BRZ_WORLD_SPACE && axis < 3;
         axis++)
        wave.phase += (double)wave.turns_per_block.raw[axis] * node->scene->origin[axis];
    return wave;
}

static void make_waves(brz_influences *influences, const brz_scene_node *node,
                       const brz_noise_keys *keys)
{
    float weights[BRZ_MAX_OCTAVES], mean_square = 0;
    for (int octave = 0; octave < keys->octaves; octave++) {
        weights[octave] = octave ? weights[octave - 1] * keys->roughness : 1;
        mean_square += weights[octave] * weights[octave] * BRZ_OCTAVE_WAVES / 2;
    }
    for (int octave = 0; octave < keys->octaves; octave++) {
        for (int i = 0; i < BRZ_OCTAVE_WAVES; i++) {
            brz_wave wave = make_wave(node, keys, octave * BRZ_OCTAVE_WAVES + i);
            wave.push = glms_vec3_scale(wave.push, weights[octave] / sqrtf(mean_square));
            *BRZ_PUSH(&influences->waves) = wave;
        }
    }
}

void brz_influences_find(brz_influences *influences, brz_scene_node *emitter,
                         const brz_node_list *actors)
{
    const brz_motion_keys *keys = &emitter->object->emitter.motion;
    bool collides = keys->collision && keys->collision->colliders;
    for (size_t i = 0; i < actors->count; i++) {
        brz_scene_node *node = actors->items[i];
        brz_object_type type = node->object->type;
        if (type == BRZ_FORCE_FIELD && keys->force_fields &&
            is_listed(node, &keys->force_fields->only))
            *BRZ_PUSH(&influences->fields) = node;
        if (type == BRZ_COLLIDER && collides && is_listed(node, &keys->collision->only))
            *BRZ_PUSH(&influences->colliders) = node;
    }
    if (keys->noise)
        make_waves(influences, emitter, keys->noise);
}

void brz_influences_free(brz_influences *influences)
{
    free(influences->fields.items);
    free(influences->colliders.items);
    free(influences->waves.items);
}

static void add_field(brz_instant *instant, brz_scene_node *node, double time)
{
    const brz_force_field_keys *keys = &node->object->force_field;
    brz_moment moment;
    if (!brz_node_moment(node, BRZ_MAX(time, 0), &moment))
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

static vec3s mean_velocity(brz_scene_node *node, double from, double to, double length)
{
    vec3s start = brz_node_pose(node, from).position;
    vec3s move = glms_vec3_sub(brz_node_pose(node, to).position, start);
    return glms_vec3_scale(move, length > 1e-9 ? (float)(1 / length) : 0);
}

static void add_collider(brz_instant *instant, brz_scene_node *node, double from, double to,
                         double length)
{
    brz_moment moment;
    if (!brz_node_moment(node, BRZ_MAX(from, 0), &moment))
        return;
    vec3s velocity = mean_velocity(node, from, to, length);
    brz_pose pose = brz_node_pose(node, to);
    *BRZ_PUSH(&instant->colliders) =
        (brz_collider){node->object->collider.shape, brz_pose_inverse(&pose), pose.position,
                       velocity, 1.5f * brz_axes_scale(pose.axes)};
}

brz_pose brz_emitter_home(const brz_emitter *emitter, double time)
{
    if (emitter->frame == emitter->node)
        return brz_pose_identity();
    brz_pose pose = brz_node_pose(emitter->node, time);
    if (!emitter->frame)
        return pose;
    brz_pose frame = brz_node_pose(emitter->frame, time), inverse = brz_pose_inverse(&frame);
    return brz_pose_within(&inverse, &pose);
}

static mat3s space_axes(brz_scene_node *node, const brz_space *space, double time)
{
    return brz_node_pose(brz_space_node(node, space, NULL), time).axes;
}

void brz_instant_update(brz_instant *instant, const brz_emitter *emitter, const brz_time_step *step,
                        double time, double length)
{
    brz_scene_node *node = emitter->node;
    const brz_motion_keys *motion = &emitter->keys->motion;
    const brz_light_emission *light = emitter->keys->light_emission;
    const brz_influences *around = &emitter->influences;
    instant->begin = (float)emitter->now;
    instant->end = (float)(emitter->now + length);
    instant->whole_step = (float)emitter->length;
    instant->key_times[0] = brz_key_time(node, step->begin);
    instant->key_times[1] = brz_key_time(node, time);
    instant->emitter_velocity = mean_velocity(node, step->begin, step->end, emitter->length);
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

    instant->fields.count = instant->colliders.count = 0;
    for (size_t i = 0; i < around->fields.count; i++)
        add_field(instant, around->fields.items[i], (step->begin + time) / 2);
    for (size_t i = 0; i < around->colliders.count; i++)
        add_collider(instant, around->colliders.items[i], step->begin, time, length);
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

#include "sim/influences.h"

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
    /* Nearly BRZ_GOLDEN_TURN, whose other digits would move every particle. */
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

/* Gives new particles their state. */
#include "geometry/sweep.h"
#include "sim/shapes.h"
#include "sim/wide_pose.h"

enum { POSE = 12 }; /* numbers: the axes, then the position, as in the home columns */

/* The births of a batch, and their sources at those times, as columns. */
typedef struct newborns {
    brz_lanes delay, arc_share, time, speed, life_left, inherited;
    brz_lanes pose[POSE], velocity[3];
} newborns;

static void put(const brz_particle_batch *batch, brz_column first, int at, const float *numbers,
                int count)
{
    for (int i = 0; batch->columns[first] && i < count; i++)
        batch->columns[first + i][at] = numbers[i];
}

static void read_birth(const brz_emitter *emitter, const brz_birth *birth,
                       const brz_particle_batch *batch, int at, newborns *born)
{
    const brz_birth_source *source = &emitter->sources.items[birth->source];
    const double *times = emitter->stepping.key_times;
    float share = birth->delay / (float)emitter->length;
    float way = brz_clamp((share - source->begin) / (source->end - source->begin), 0, 1);
    born->delay[at] = birth->delay;
    born->arc_share[at] = birth->arc_share;
    born->time[at] = share * (float)(times[1] - times[0]);
    born->life_left[at] = source->trigger ? source->life_left : 1;
    born->inherited[at] = source->trigger ? source->trigger->rule->inherit_velocity : 0;
    BRZ_UNROLL
    for (int i = 0; i < POSE; i++) {
        float from = i < 9 ? source->from.axes.raw[i / 3][i % 3] : source->from.position.raw[i % 3];
        float to = i < 9 ? source->to.axes.raw[i / 3][i % 3] : source->to.position.raw[i % 3];
        born->pose[i][at] = from + (to - from) * way;
    }
    for (int axis = 0; axis < 3; axis++)
        born->velocity[axis][at] = source->velocity.raw[axis];
    ((uint32_t *)batch->columns[BRZ_DRAWS])[at] = birth->key;
    batch->columns[BRZ_BIRTH_CYCLE][at] = birth->cycle;
    put(batch, BRZ_PARENT_SIZE, at, &source->size, 1);
    put(batch, BRZ_PARENT_COLOR, at, source->color, 4);
    put(batch, BRZ_PARENT_ANGLE, at, source->angle, 3);
}

static void fill(const brz_particle_batch *batch, brz_column first, int count, float number)
{
    for (int column = (int)first; batch->columns[first] && column < (int)first + count; column++)
        BRZ_EACH_WIDE (i, batch->count)
            w_store(batch->columns[column] + i, w_splat(number));
}

static void copy(const brz_particle_batch *batch, brz_column first, int offset, const float *from)
{
    if (batch->columns[first])
        memcpy(batch->columns[first + offset], from, BRZ_PADDED(batch->count) * sizeof(float));
}

static void set_times(const brz_emitter *emitter, const brz_moments *moments, const newborns *born,
                      const brz_particle_batch *batch)
{
    brz_lanes lifetime, wait;
    brz_values(&emitter->keys->lifetime, moments, 1, &lifetime);
    brz_values(&emitter->keys->delay, moments, 1, &wait);
    BRZ_EACH_WIDE (i, batch->count) {
        wfloat life = w_load(lifetime + i) * w_load(born->life_left + i);
        w_store(batch->columns[BRZ_BIRTH] + i,
                emitter->stepping.begin + (w_load(born->delay + i) + w_load(wait + i)));
        w_store(batch->columns[BRZ_LIFETIME] + i, w_at_least(life, 1e-9f));
        w_store(batch->columns[BRZ_END] + i, w_min(life, w_splat(emitter->life_limit)));
    }
}

/* In doubles, for those baked at coordinates far from their emitter. */
static void place(const brz_placed *placed, const newborns *born, const brz_particle_batch *batch,
                  int at)
{
    for (int axis = 0; axis < 3; axis++) {
        double position = born->pose[9 + axis][at];
        float velocity = 0;
        for (int own = 0; own < 3; own++) {
            position += born->pose[3 * own + axis][at] * placed->position[own];
            velocity += born->pose[3 * own + axis][at] * placed->velocity[own];
        }
        batch->columns[BRZ_POSITION + axis][at] = (float)position;
        batch->columns[BRZ_VELOCITY + axis][at] = velocity;
    }
    put(batch, BRZ_OWN_SIZE, at, &placed->size, placed->size_given);
    put(batch, BRZ_OWN_COLOR, at, placed->color, 4 * placed->color_given);
}

static void snap_to_ground(const brz_emitter *emitter, const brz_particle_batch *batch, int at)
{
    const brz_scene *scene = emitter->node->scene;
    vec3s own = brz_vec3_in(batch->columns + BRZ_POSITION, at);
    brz_sweep sweep = {brz_pose_point(&emitter->stepping.frame, own),
                       brz_vec3(0, -emitter->keys->shape.snap_to_ground, 0), 0.01f};
    brz_hit hit = {.share = 2};
    if (brz_sweep_voxels(&scene->world.voxels, scene->origin, &sweep, &hit)) {
        own = brz_pose_point(&emitter->stepping.inverse,
                             brz_along(sweep.from, sweep.move, hit.share));
        put(batch, BRZ_POSITION, at, own.raw, 3);
    }
}

static void launch(const brz_emitter *emitter, const brz_moments *moments, const newborns *born,
                   const brz_particle_batch *batch)
{
    brz_lanes position[3], direction[3], speed;
    brz_sample_shape(emitter, moments, born->arc_share, position, direction);
    brz_values(&emitter->keys->speed, moments, 1, &speed);
    BRZ_EACH_WIDE (i, batch->count) {
        waxes axes = {w3_load(born->pose, i), w3_load(born->pose + 3, i),
                      w3_load(born->pose + 6, i)};
        w3_store(batch->columns + BRZ_POSITION, i,
                 w3_add(w3_load(born->pose + 9, i), w_in_axes(axes, w3_load(position, i))));
        w3_store(batch->columns + BRZ_VELOCITY, i,
                 w3_scale(w_in_axes(axes, w3_load(direction, i)), w_load(speed + i)));
    }
}

static void inherit_velocity(const brz_emitter *emitter, const brz_moments *moments,
                             const newborns *born, const brz_particle_batch *batch)
{
    brz_lanes share;
    brz_values(&emitter->keys->motion.inherit_velocity, moments, 1, &share);
    BRZ_EACH_WIDE (i, batch->count) {
        wvec3 given =
            w_in_axes(w_axes(&emitter->stepping.inverse.axes), w3_load(born->velocity, i));
        wvec3 velocity = w3_along(w3_load(batch->columns + BRZ_VELOCITY, i), given,
                                  w_load(share + i) + w_load(born->inherited + i));
        w3_store(batch->columns + BRZ_VELOCITY, i, velocity);
    }
}

void BRZ_KERNEL(brz_spawn)(const brz_emitter *emitter, const brz_birth *births,
                           const brz_particle_batch *batch)
{
    const brz_emitter_keys *keys = emitter->keys;
    newborns born;
    bool shaped = false;
    for (int i = 0; i < BRZ_PADDED(batch->count); i++) {
        const brz_birth *birth = &births[BRZ_MIN(i, batch->count - 1)];
        read_birth(emitter, birth, batch, i, &born);
        shaped |= birth->placed < 0;
    }
    BRZ_EACH_WIDE (i, batch->count)
        w_store(born.speed + i, w3_length(w3_load(born.velocity, i)));
    brz_moments moments = {batch->count,
                           {emitter->stepping.key_times[0], .period = emitter->node->period},
                           (const uint32_t *)batch->columns[BRZ_DRAWS],
                           .cycle = batch->columns[BRZ_BIRTH_CYCLE],
                           .speed = born.speed,
                           .time = born.time};
    set_times(emitter, &moments, &born, batch);
    fill(batch, BRZ_TURNED, 3, 0);
    fill(batch, BRZ_HITS, 1, 0);
    fill(batch, BRZ_WATCHED, 1, -1);
    fill(batch, BRZ_OWN_SIZE, 1, -1);
    fill(batch, BRZ_OWN_COLOR, 4, -1);
    if (shaped)
        launch(emitter, &moments, &born, batch);
    for (int i = 0; i < batch->count; i++) {
        if (births[i].placed >= 0)
            place(&keys->particles.items[births[i].placed], &born, batch, i);
        else if (keys->shape.snap_to_ground > 0)
            snap_to_ground(emitter, batch, i);
    }
    inherit_velocity(emitter, &moments, &born, batch);
    for (int axis = 0; axis < 3; axis++) {
        copy(batch, BRZ_MOTION, axis, batch->columns[BRZ_VELOCITY + axis]);
        copy(batch, BRZ_HOME_POSITION, axis, born.pose[9 + axis]);
    }
    for (int i = 0; i < 9; i++)
        copy(batch, BRZ_HOME_AXES, i, born.pose[i]);
}

#include "sim/looks.h"

#include "sim/flight.h"
#include "sim/wide_pose.h"

enum { LIGHT_DRAW = 0x4c696768 };

static void scale_by(float *numbers, const float *factors, int count)
{
    BRZ_EACH_WIDE (i, factors ? count : 0)
        w_store(numbers + i, w_load(numbers + i) * w_load(factors + i));
}

/* A placed particle's own number replaces the emitter's. */
static void replace_by(float *numbers, const float *own, int count)
{
    BRZ_EACH_WIDE (i, own ? count : 0) {
        wfloat number = w_load(own + i);
        w_store(numbers + i, w_select(w_less(number, w_splat(0)), w_load(numbers + i), number));
    }
}

void brz_sizes(const brz_emitter *emitter, const brz_instant *instant,
               const brz_particle_batch *batch, const brz_moments *moments, int width,
               brz_lanes *sizes)
{
    int count = batch->count;
    brz_values(&emitter->keys->size, moments, width, sizes);
    for (int c = 0; c < width; c++) {
        replace_by(sizes[c], batch->columns[BRZ_OWN_SIZE], count);
        scale_by(sizes[c], batch->columns[BRZ_PARENT_SIZE], count);
    }
    brz_scale_by_values(&emitter->keys->size_over_life, moments, width, sizes);
    wfloat scale = w_splat(0);
    BRZ_EACH_WIDE (i, count) {
        if (i == 0 || batch->columns[BRZ_HOME_AXES])
            scale = w_axes_scale(w_home_axes(instant, batch, i));
        for (int c = 0; c < width; c++)
            w_store(sizes[c] + i, w_clamp(w_load(sizes[c] + i) * scale, -1e7f, 1e7f));
    }
}

static void find_colors(const brz_emitter *emitter, const brz_particle_batch *batch,
                        brz_looks *looks)
{
    brz_values(&emitter->keys->color, &looks->moments, 4, looks->color);
    for (int c = 0; c < 4; c++) {
        replace_by(looks->color[c], batch->columns[BRZ_OWN_COLOR + c], batch->count);
        scale_by(looks->color[c], batch->columns[BRZ_PARENT_COLOR + c], batch->count);
    }
    brz_scale_by_values(&emitter->keys->color_over_life, &looks->moments, 4, looks->color);
}

/* Scenery that outlives a seamless loop is replaced by its rebirth, so it must be back at its
   first angle by then. This is brz_fit_frequency, in degrees. */
static void fit_to_loop(const brz_particle_batch *batch, float period, float *spins)
{
    BRZ_EACH_WIDE (i, batch->count) {
        wfloat spin = w_load(spins + i);
        wfloat turns = w_at_least(w_floor(w_abs(spin) * (period / 360) + 0.5f), 1);
        wmask replaced = w_less(w_splat(period), w_load(batch->columns[BRZ_LIFETIME] + i));
        w_store(spins + i, w_select(replaced & w_positive(w_abs(spin)),
                                    w_flip_sign(turns * (360 / period), spin), spin));
    }
}

static void find_angles(const brz_emitter *emitter, const brz_particle_batch *batch,
                        brz_lanes turned[3], brz_looks *looks)
{
    bool steady = !batch->columns[BRZ_TURNED];
    brz_values(&emitter->keys->angle, &looks->moments, 3, looks->angle);
    if (steady)
        brz_values(&emitter->keys->spin, &looks->moments, 3, turned);
    for (int axis = 0; emitter->life_limit < INFINITY && axis < 3; axis++)
        fit_to_loop(batch, emitter->life_limit, turned[axis]);
    BRZ_EACH_WIDE (i, batch->count) {
        wvec3 angle = w3_along(w3_load(looks->angle, i), w3_load(turned, i),
                               steady ? w_load(looks->age + i) : w_splat(1));
        if (batch->columns[BRZ_PARENT_ANGLE])
            angle = w3_add(angle, w3_load(batch->columns + BRZ_PARENT_ANGLE, i));
        w3_store(looks->angle, i, angle);
    }
}

static void find_positions(const brz_emitter *emitter, const brz_instant *instant, brz_looks *looks)
{
    const brz_value *shift = &emitter->keys->motion.offset;
    bool shifted = shift->form != BRZ_CONSTANT || !brz_value_is(shift, 0);
    brz_lanes offset[3];
    if (shifted)
        brz_values(shift, &looks->moments, 3, offset);
    BRZ_EACH_WIDE (i, looks->moments.count) {
        wvec3 position = w3_load(looks->position, i);
        position = shifted ? w3_add(position, w3_load(offset, i)) : position;
        position = instant->framed ? w_in_pose(&instant->frame, position) : position;
        w3_store(looks->position, i, w3_held(position, BRZ_FARTHEST));
    }
}

void BRZ_KERNEL(brz_look)(const brz_emitter *emitter, const brz_instant *instant,
                          const brz_particle_batch *batch, const float *ages, brz_wants wants,
                          brz_looks *looks)
{
    if (ages)
        memcpy(looks->age, ages, sizeof looks->age);
    else
        brz_ages_at(batch, instant->end, looks->age);
    brz_lanes stored_velocity[3], turned[3], hits;
    float *state[BRZ_STATE] = {[BRZ_HITS] = hits};
    for (int axis = 0; axis < 3; axis++) {
        state[BRZ_POSITION + axis] = looks->position[axis];
        state[BRZ_VELOCITY + axis] =
            (batch->columns[BRZ_MOTION] ? stored_velocity : looks->velocity)[axis];
        state[BRZ_MOTION + axis] = looks->velocity[axis];
        state[BRZ_TURNED + axis] = turned[axis];
    }
    brz_advance(emitter, instant, batch, looks->age, false, state);
    BRZ_EACH_WIDE (i, batch->count) {
        wvec3 velocity = w3_load(looks->velocity, i);
        if (instant->framed) {
            velocity = w3_held(w_in_axes(w_axes(&instant->frame.axes), velocity), BRZ_FARTHEST);
            w3_store(looks->velocity, i, velocity);
        }
        w_store(looks->speed + i, w3_length(velocity));
    }
    looks->moments =
        brz_moments_at(emitter, batch, instant->key_times[1], looks->age,
                       batch->columns[BRZ_HITS] ? hits : NULL, looks->speed, looks->life);
    find_positions(emitter, instant, looks);
    if (wants & BRZ_WANT_SIZE) {
        brz_sizes(emitter, instant, batch, &looks->moments, emitter->square ? 1 : 3, looks->size);
        for (int c = 1; emitter->square && c < 3; c++)
            memcpy(looks->size[c], looks->size[0], BRZ_PADDED(batch->count) * sizeof(float));
    }
    if (wants & BRZ_WANT_COLOR)
        find_colors(emitter, batch, looks);
    if (wants & BRZ_WANT_ANGLE)
        find_angles(emitter, batch, turned, looks);
}

void BRZ_KERNEL(brz_draw_for_lights)(const brz_carrier_keys *keys, const brz_value *intensity,
                                     const brz_value *range, const brz_looks *looks, float *draws)
{
    brz_lanes strength, reach;
    brz_values(intensity, &looks->moments, 1, &strength);
    brz_values(range, &looks->moments, 1, &reach);
    BRZ_EACH_WIDE (i, looks->moments.count) {
        wfloat draw = w_random((wuint)wi_load(looks->moments.key + i), LIGHT_DRAW);
        wmask shines = w_less(draw, w_splat(keys->ratio)) & w_positive(w_load(strength + i)) &
                       w_positive(w_load(reach + i));
        if (keys->alpha_affects_intensity)
            shines &= w_positive(w_load(looks->color[3] + i));
        if (keys->size_affects_range)
            shines &= w_positive(w3_length(w3_load(looks->size, i)));
        w_store(draws + i, w_select(shines, draw, w_splat(-1)));
    }
}

/* Fields in space: force field objects and curl noise. */
#include "sim/flight.h"
#include "sim/wide_pose.h"

enum { AXIS_DRAW = 0x41786973 };

BRZ_INLINE wvec3 half_way(const brz_flight *flight, int at)
{
    return w3_along(w3_load(flight->position, at), w3_load(flight->motion, at),
                    0.5f * w_load(flight->time + at));
}

BRZ_INLINE wfloat distance_in(brz_field_shape shape, wvec3 p)
{
    switch (shape) {
    case BRZ_FIELD_HEMISPHERE:
        return w_select(w_less(p.y, w_splat(0)), w_splat(1e30f), w3_length(p));
    case BRZ_FIELD_CYLINDER:
        return w_max(w_sqrt(p.x * p.x + p.z * p.z), w_abs(p.y));
    case BRZ_FIELD_BOX:
        return w_max(w_max(w_abs(p.x), w_abs(p.y)), w_abs(p.z));
    default:
        return w3_length(p);
    }
}

static void feel_field(brz_flight *flight, const brz_force_field *field, const float *strength,
                       const float *sizes)
{
    const brz_force_field_keys *keys = field->keys;
    waxes axes = w_axes(&field->pose.axes);
    float fade = 1 / BRZ_MAX(field->range - field->inner_range, 1e-6f);
    float grip = keys->orbit_speed.width ? keys->orbit_grip : 0;
    BRZ_EACH_WIDE (i, flight->moments.count) {
        wvec3 p = w_in_pose(&field->inverse, half_way(flight, i));
        wfloat weight =
            w_saturate((field->range - distance_in(keys->shape, p)) * fade) * w_load(strength + i);
        wvec3 push = w3_splat(field->acceleration.raw);
        if (field->attraction != 0) {
            wfloat inwards =
                w_flip_sign(w_splat(field->attraction), w3_length(p) - keys->focus * field->range);
            push = w3_along(push, w3_unit(w_in_axes(axes, p)), -inwards);
        }
        wvec3 around = w3_of(0, 0, 0);
        if (field->vortex != 0 || grip > 0) {
            wuint key = w_keys(flight->batch, i);
            wfloat x = p.x + (2.0f * w_random(key, AXIS_DRAW) - 1.0f) * keys->axis_scatter[0];
            wfloat z = p.z + (2.0f * w_random(key, AXIS_DRAW + 1) - 1.0f) * keys->axis_scatter[1];
            around = w3_unit(w_in_axes(axes, (wvec3){z, w_splat(0), -x}));
        }
        /* A drag towards a velocity is a plain drag and a push. */
        push = w3_along(push, around, w_splat(field->vortex + grip * field->orbit_speed));
        wfloat drag = field->drag + field->quadratic_drag * w_load(flight->speed + i);
        drag = grip + (keys->size_affects_drag ? drag * w_abs(w_load(sizes + i)) : drag);
        w3_store(flight->acceleration, i, w3_along(w3_load(flight->acceleration, i), push, weight));
        w_store(flight->drag + i, w_load(flight->drag + i) + drag * w_abs(weight));
    }
}

void brz_feel_fields(brz_flight *flight)
{
    const brz_instant *instant = flight->instant;
    brz_lanes strength, sizes;
    brz_values(&flight->emitter->keys->motion.force_fields->strength, &flight->moments, 1,
               &strength);
    for (size_t i = 0; i < instant->fields.count; i++) {
        if (instant->fields.items[i].keys->size_affects_drag)
            brz_sizes(flight->emitter, instant, flight->batch, &flight->moments, 1, &sizes);
        feel_field(flight, &instant->fields.items[i], strength, sizes);
    }
}

/* Within 0.1% of sin(2π·turns), smooth, and a third of the cost. */
BRZ_INLINE wfloat rough_sine(wfloat turns)
{
    wfloat offset = turns - w_floor(turns + 0.5f), arch = offset * (8.0f - 16.0f * w_abs(offset));
    return arch * (0.775f + 0.225f * w_abs(arch));
}

void brz_feel_noise(brz_flight *flight)
{
    const brz_noise_keys *keys = flight->emitter->keys->motion.noise;
    const brz_wave *waves = flight->emitter->influences.waves.items;
    const brz_instant *instant = flight->instant;
    brz_lanes strength[3],
        *result = keys->mode == BRZ_NOISE_CARRIES ? flight->wind : flight->acceleration;
    brz_values(&keys->strength, &flight->moments, 3, strength);
    BRZ_EACH_WIDE (i, flight->moments.count) {
        wvec3 p = w3_sub(half_way(flight, i), w3_splat(instant->frame.position.raw)),
              sum = w3_of(0, 0, 0);
        for (int wave = 0; wave < keys->octaves * BRZ_OCTAVE_WAVES; wave++) {
            wfloat turns =
                w3_dot(p, w3_splat(waves[wave].turns_per_block.raw)) + instant->wave_phases[wave];
            sum = w3_along(sum, w3_splat(waves[wave].push.raw), rough_sine(turns));
        }
        w3_store(result, i, w3_add(w3_load(result, i), w3_mul(sum, w3_load(strength, i))));
    }
}

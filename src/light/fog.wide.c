#include "light/fog.h"

enum { NOISE_PERIOD = 1024 };

/* Nothing behind this much extinction can be seen. */
static const float opaque = 9;

bool brz_passage_init(brz_passage *passage, const brz_fog *fog)
{
    const mat3s *axes = &fog->pose.axes;
    float volume = glms_mat3_det(*axes);
    if (!(fog->density > 0 && fabsf(volume) > 1e-12f))
        return false;
    passage->fog = fog;
    passage->to_own = glms_mat3_scale(brz_cofactors(axes), 1 / volume);
    const brz_fog_noise *noise = fog->keys->noise;
    double period = fog->period;
    double time = period > 0 ? fog->time - period * floor(fog->time / period) : fog->time;
    passage->second_share = period > 0 ? (float)(time / period) : 0;
    for (int i = 0; noise && i < 6; i++)
        passage->drift[i / 3].raw[i % 3] = (float)fmod(
            noise->drift[i % 3] * (i < 3 ? time : time - period) / noise->size, NOISE_PERIOD);
    return true;
}

/* Smooth value noise, from −1 to 1. */
BRZ_INLINE wfloat value_noise(wvec3 point, uint32_t key)
{
    wfloat coordinates[3] = {point.x, point.y, point.z}, shares[3], corners[8];
    wuint terms[3][2];
    static const uint32_t multipliers[3] = {0x8da6b343u, 0xd8163841u, 0xcb1ab31fu};
    BRZ_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        wfloat x = w_clamp(coordinates[axis], -1e9f, 1e9f), whole = w_floor(x);
        wuint cell = (wuint)w_to_int(whole);
        shares[axis] = w_smooth(x - whole);
        terms[axis][0] = (cell & (NOISE_PERIOD - 1)) * multipliers[axis];
        terms[axis][1] = ((cell + 1) & (NOISE_PERIOD - 1)) * multipliers[axis];
    }
    BRZ_UNROLL
    for (int i = 0; i < 8; i++) {
        wuint hash = terms[0][i & 1] + terms[1][i >> 1 & 1] + terms[2][i >> 2] + key;
        corners[i] = w_from_int((wint)((hash ^ hash >> 15) * 0x85ebca6bu));
    }
    BRZ_UNROLL
    for (int axis = 0, count = 4; axis < 3; axis++, count /= 2) {
        BRZ_UNROLL
        for (int i = 0; i < count; i++)
            corners[i] = w_lerp(corners[2 * i], corners[2 * i + 1], shares[axis]);
    }
    return corners[0] * 0x1p-31f;
}

static wfloat wisps(const brz_passage *passage, wvec3 point, int drift)
{
    const brz_fog_noise *noise = passage->fog->keys->noise;
    point = w3_sub(w3_scale(point, w_splat(1 / noise->size)), w3_splat(passage->drift[drift].raw));
    wfloat sum = {0};
    for (int octave = 0; octave < noise->octaves; octave++) {
        float scale = (float)(1 << octave);
        sum += value_noise(w3_scale(point, w_splat(scale)), brz_hash(passage->fog->key, octave)) *
               (1.6f / scale);
    }
    return sum;
}

BRZ_INLINE wvec3 in_own_axes(const brz_passage *passage, wvec3 v)
{
    const vec3s *rows = passage->to_own.col;
    return (wvec3){w3_dot(v, w3_splat(rows[0].raw)), w3_dot(v, w3_splat(rows[1].raw)),
                   w3_dot(v, w3_splat(rows[2].raw))};
}

static void clip(brz_passage *passage, wvec3 origin, wvec3 direction, const wsight *sight)
{
    wfloat enter = sight->start, leave = sight->end;
    if (passage->fog->keys->shape == BRZ_FOG_SPHERE) {
        wfloat inverse = 1.0f / w3_dot(direction, direction),
               nearest = -w3_dot(origin, direction) * inverse;
        wvec3 miss = w3_along(origin, direction, nearest);
        wfloat half = w_sqrt(w_at_least(0.25f - w3_dot(miss, miss), 0) * inverse);
        enter = w_max(nearest - half, enter), leave = w_min(nearest + half, leave);
    } else {
        wfloat from[3] = {origin.x, origin.y, origin.z},
               along[3] = {direction.x, direction.y, direction.z};
        for (int axis = 0; axis < 3; axis++) {
            wfloat inverse = 1.0f / w_at_least(w_abs(along[axis]), 1e-20f),
                   start = w_flip_sign(from[axis], along[axis]);
            enter = w_max((-0.5f - start) * inverse, enter);
            leave = w_min((0.5f - start) * inverse, leave);
        }
    }
    wmask crossed = w_less(enter, leave);
    passage->crossed = w_any(crossed);
    passage->enter = w_keep(crossed, enter);
    passage->leave = w_keep(crossed, leave);
}

/* Fills `extinction`, and leaves each step's own ∫ σ in `scattering`. */
static void march(brz_passage *passage, const wsight *sight, wvec3 origin, wvec3 direction)
{
    const brz_fog *fog = passage->fog;
    const brz_fog_noise *noise = fog->keys->noise;
    wfloat step = (passage->leave - passage->enter) * (1.0f / BRZ_FOG_STEPS);
    passage->steps_per_block = 1.0f / w_at_least(step, 1e-12f);
    passage->extinction[0] = passage->scattering[0] = w_splat(0);
    for (int i = 0; i < BRZ_FOG_STEPS; i++) {
        wfloat distance = passage->enter + step * (i + 0.5f);
        wvec3 own = w3_along(origin, direction, distance);
        wfloat radius = fog->keys->shape == BRZ_FOG_SPHERE
                            ? w3_length(own)
                            : w_max(w_max(w_abs(own.x), w_abs(own.y)), w_abs(own.z));
        wfloat amount = step * (0.1f * fog->density) *
                        w_smooth((1.0f - 2.0f * radius) * (1 / BRZ_MAX(fog->edge_falloff, 1e-6f)));
        if (noise) {
            wvec3 point = w3_along(w3_sub(sight->origin, w3_splat(fog->pose.position.raw)),
                                   sight->direction, distance);
            wfloat wisp = wisps(passage, point, 0);
            if (passage->second_share > 0)
                wisp = w_lerp(wisp, wisps(passage, point, 1), w_splat(passage->second_share));
            amount *= 1.0f + noise->amount * w_clamp(wisp, -1, 1);
        }
        passage->scattering[i + 1] = amount;
        passage->extinction[i + 1] = passage->extinction[i] + amount * fog->absorption;
    }
}

static void store_by_ray(wfloat *by_step, float (*by_ray)[BRZ_FOG_TABLE])
{
    for (int i = BRZ_FOG_STEPS + 1; i < BRZ_FOG_TABLE; i++)
        by_step[i] = by_step[BRZ_FOG_STEPS];
    for (int i = 0; i < BRZ_FOG_TABLE; i += 4)
        wi_scatter4(by_ray[0] + i, sizeof *by_ray,
                    (wint[]){(wint)by_step[i], (wint)by_step[i + 1], (wint)by_step[i + 2],
                             (wint)by_step[i + 3]});
}

static void trace_one(brz_passage *passage, const wsight *sight)
{
    wvec3 origin =
        in_own_axes(passage, w3_sub(sight->origin, w3_splat(passage->fog->pose.position.raw)));
    wvec3 direction = in_own_axes(passage, sight->direction);
    clip(passage, origin, direction, sight);
    if (!passage->crossed)
        return;
    march(passage, sight, origin, direction);
    if (!w_any(w_less(w_splat(opaque), passage->extinction[BRZ_FOG_STEPS])))
        return;
    /* In thick fog, spend the steps again on just the part that shows. */
    wfloat hidden = {0};
    for (int i = 0; i < BRZ_FOG_STEPS; i++) {
        wfloat before = passage->extinction[i], after = passage->extinction[i + 1];
        hidden += w_saturate((after - opaque) / w_at_least(after - before, 1e-9f));
    }
    passage->leave -= (passage->leave - passage->enter) * (hidden * (1.0f / BRZ_FOG_STEPS));
    march(passage, sight, origin, direction);
}

void brz_fog_trace(brz_passage *passages, int count, const wsight *sight, wfloat *transmittance)
{
    wfloat total = {0};
    for (brz_passage *passage = passages; passage < passages + count; passage++) {
        trace_one(passage, sight);
        if (passage->crossed)
            total += passage->extinction[BRZ_FOG_STEPS];
        if (passage->crossed && count > 1)
            store_by_ray(passage->extinction, passage->extinction_by_ray);
    }
    *transmittance = w_decay(total);
    for (brz_passage *passage = passages; passage < passages + count; passage++) {
        wfloat before = {0}, step = (passage->leave - passage->enter) * (1.0f / BRZ_FOG_STEPS);
        for (int i = 0; passage->crossed && i <= BRZ_FOG_STEPS; i++) {
            wfloat after = passage->extinction[i];
            for (const brz_passage *other = passages; other < passages + count; other++)
                if (other != passage && other->crossed)
                    after += w_passage_at(other, other->extinction_by_ray,
                                          passage->enter + step * (float)i);
            /* T's mean over the step is (1 − exp(−x))/x: here a ratio that is exact at both ends.
             */
            wfloat x = w_at_least(after - before, 0),
                   curve = 1.0f + x * (0.5f + x * (1 / 6.0f + x * (1 / 20.0f)));
            if (i > 0)
                passage->scattering[i] = passage->scattering[i - 1] + passage->scattering[i] *
                                                                          w_decay(before) * curve /
                                                                          (1.0f + x * curve);
            before = after;
        }
        if (passage->crossed)
            store_by_ray(passage->scattering, passage->scattering_by_ray);
    }
}

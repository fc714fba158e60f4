/* Moves particles. Forces are read half way through the flight and then held, and the path under a
   held force and drag is exact, however long the flight. */
#include "sim/flight.h"

#include "sim/wide_pose.h"

#define FASTEST 1e9f

void brz_ages_at(const brz_particle_batch *batch, float now, float *ages)
{
    const float *birth = batch->columns[BRZ_BIRTH], *end = batch->columns[BRZ_END];
    BRZ_EACH_WIDE (i, batch->count)
        w_store(ages + i, w_min(w_at_least(now - w_load(birth + i), 0), w_load(end + i)));
}

brz_moments brz_moments_at(const brz_emitter *emitter, const brz_particle_batch *batch,
                           double key_time, const float *ages, const float *hits,
                           const float *speeds, float *life)
{
    const float *lifetime = batch->columns[BRZ_LIFETIME];
    float loss = hits ? emitter->keys->motion.collision->life_loss : 0;
    BRZ_EACH_WIDE (i, batch->count) {
        wfloat share = w_load(ages + i) / w_load(lifetime + i);
        w_store(life + i, w_saturate(hits ? share + w_load(hits + i) * loss : share));
    }
    return (brz_moments){
        batch->count,
        {key_time, .period = emitter->node->period, .mortal = isinf(emitter->life_limit)},
        (const uint32_t *)batch->columns[BRZ_DRAWS],
        ages,
        life,
        batch->columns[BRZ_BIRTH_CYCLE],
        speeds};
}

BRZ_INLINE waxes axes_of(const brz_flight *flight, const brz_space *space, const mat3s *shared,
                         int at)
{
    return space->kind == BRZ_LOCAL_SPACE ? w_home_axes(flight->instant, flight->batch, at)
                                          : w_axes(shared);
}

static void feel_force(brz_flight *flight, const brz_force_keys *keys)
{
    brz_lanes force[3];
    brz_values(&keys->acceleration, &flight->moments, 3, force);
    BRZ_EACH_WIDE (i, flight->moments.count) {
        wvec3 push = w_in_axes(axes_of(flight, &keys->space, &flight->instant->force_axes, i),
                               w3_load(force, i));
        w3_store(flight->acceleration, i, w3_add(w3_load(flight->acceleration, i), push));
    }
}

static void integrate(brz_flight *flight, bool dragged)
{
    BRZ_EACH_WIDE (i, flight->moments.count) {
        wfloat t = w_load(flight->time + i), kept = w_splat(1), reach = t, fall = 0.5f * t * t;
        if (dragged) {
            wfloat k = w_load(flight->drag + i), x = k * t;
            /* With little drag the closed forms lose their digits; their series do not. */
            wfloat series =
                0.5f - x * (1 / 6.0f - x * (1 / 24.0f - x * (1 / 120.0f - x * (1 / 720.0f))));
            wmask slight = w_less(x, w_splat(0.25f));
            fall = t * t * series;
            reach = t - k * fall;
            kept = 1.0f - k * reach;
            if (!w_all(slight)) {
                wfloat decay = w_exp(-x), inverse = 1.0f / k, full_reach = (1.0f - decay) * inverse;
                kept = w_select(slight, kept, w_keep(w_less(x, w_splat(40)), decay));
                reach = w_select(slight, reach, full_reach);
                fall = w_select(slight, fall, (t - full_reach) * inverse);
            }
        }
        wvec3 v = w3_load(flight->velocity, i), a = w3_load(flight->acceleration, i);
        w3_store(flight->move, i, w3_along(w3_scale(v, reach), a, fall));
        w3_store(flight->end_velocity, i, w3_along(w3_scale(v, kept), a, reach));
    }
}

BRZ_INLINE wvec3 limited(wvec3 v, wfloat limit, wfloat excess_kept)
{
    wfloat length = w3_length(v);
    return w3_select(w_less(limit, length),
                     w3_scale(v, w_lerp(limit, length, excess_kept) / length), v);
}

static void limit_speed(brz_flight *flight, const brz_speed_limit *keys)
{
    brz_lanes limits;
    brz_values(&keys->speed, &flight->moments, 1, &limits);
    BRZ_EACH_WIDE (i, flight->moments.count) {
        wfloat t = w_load(flight->time + i), limit = w_load(limits + i), x = keys->drag * t;
        wfloat kept = w_exp(-x),
               mean_kept = w_select(w_less(x, w_splat(0.01f)), 1.0f - 0.5f * x, (1.0f - kept) / x);
        w3_store(flight->end_velocity, i, limited(w3_load(flight->end_velocity, i), limit, kept));
        w3_store(flight->move, i, limited(w3_load(flight->move, i), limit * t, mean_kept));
    }
}

static void ride_wind(brz_flight *flight, const brz_velocity_keys *keys)
{
    brz_lanes linear[3], follow;
    if (keys) {
        brz_values(&keys->linear, &flight->moments, 3, linear);
        brz_values(&keys->follow_emitter, &flight->moments, 1, &follow);
    }
    BRZ_EACH_WIDE (i, flight->moments.count) {
        wvec3 wind = w3_load(flight->wind, i);
        if (keys) {
            waxes axes = axes_of(flight, &keys->space, &flight->instant->velocity_axes, i);
            wind = w3_add(wind, w_in_axes(axes, w3_load(linear, i)));
            wind =
                w3_along(wind, w3_splat(flight->instant->emitter_velocity.raw), w_load(follow + i));
        }
        wfloat pace = w_load(flight->pace + i);
        w3_store(
            flight->move, i,
            w3_scale(w3_along(w3_load(flight->move, i), wind, w_load(flight->time + i)), pace));
        w3_store(flight->end_motion, i,
                 w3_scale(w3_add(w3_load(flight->end_velocity, i), wind), pace));
    }
}

/* Turns by an exact rotation, so that an orbit keeps its radius. */
static void orbit(brz_flight *flight, const brz_velocity_keys *keys)
{
    const brz_instant *instant = flight->instant;
    float *const *homes = flight->batch->columns + BRZ_HOME_POSITION;
    brz_lanes orbital[3], center[3], radial;
    brz_values(&keys->orbital, &flight->moments, 3, orbital);
    brz_values(&keys->center, &flight->moments, 3, center);
    brz_values(&keys->radial, &flight->moments, 1, &radial);
    BRZ_EACH_WIDE (i, flight->moments.count) {
        waxes axes = axes_of(flight, &keys->space, &instant->velocity_axes, i);
        wvec3 home = w_in_pose(&instant->frame,
                               homes[0] ? w3_load(homes, i) : w3_splat(instant->home.position.raw));
        wvec3 arm =
            w3_sub(w3_load(flight->position, i), w3_add(home, w_in_axes(axes, w3_load(center, i))));
        wvec3 axis = w3_unit(w_in_axes(axes, w3_load(orbital, i)));
        wvec3 rim = w3_along(arm, axis, -w3_dot(arm, axis)), ahead = w3_cross(axis, rim);
        wfloat pace = w_load(flight->pace + i), t = w_load(flight->time + i) * pace,
               scale = w_axes_scale(axes);
        wfloat radians = w3_length(w3_load(orbital, i));
        radians *= keys->orbital_unit == BRZ_ORBIT_DEGREES
                       ? w_splat(BRZ_PI / 180)
                       : scale / w_at_least(w3_length(rim), 1e-3f);
        wfloat half_sine = w_sin(0.5f * radians * t), sine = w_sin(radians * t);
        wvec3 swing = w3_along(w3_scale(ahead, sine), rim, -2.0f * half_sine * half_sine);
        wvec3 after = w3_add(arm, swing), out = w3_unit(after);
        wfloat outwards = w_load(radial + i) * scale, gain = w_max(outwards * t, -w3_length(arm));
        wvec3 motion = w3_along(w3_scale(w3_cross(axis, after), radians), out, outwards);
        w3_store(flight->move, i, w3_add(w3_load(flight->move, i), w3_along(swing, out, gain)));
        w3_store(flight->end_motion, i, w3_along(w3_load(flight->end_motion, i), motion, pace));
    }
}

static void fly(brz_flight *flight)
{
    const brz_motion_keys *keys = &flight->emitter->keys->motion;
    const brz_moments *moments = &flight->moments;
    bool carried = flight->batch->columns[BRZ_MOTION], fields = flight->instant->fields.count;
    bool dragged = fields || keys->drag.form != BRZ_CONSTANT || keys->drag.constant[0] > 0;
    brz_values(&keys->gravity, moments, 3, flight->acceleration);
    if (dragged)
        brz_values(&keys->drag, moments, 1, &flight->drag);
    if (carried)
        memset(flight->wind, 0, sizeof flight->wind);
    if (keys->velocity)
        brz_values(&keys->velocity->multiplier, moments, 1, &flight->pace);
    else if (carried || keys->collision)
        brz_values(&(brz_value){.width = 1, .constant = {1}}, moments, 1, &flight->pace);
    if (keys->force)
        feel_force(flight, keys->force);
    if (fields)
        brz_feel_fields(flight);
    if (keys->noise)
        brz_feel_noise(flight);
    integrate(flight, dragged);
    if (keys->speed_limit)
        limit_speed(flight, keys->speed_limit);
    if (carried)
        ride_wind(flight, keys->velocity);
    if (keys->velocity &&
        !(brz_value_is(&keys->velocity->orbital, 0) && brz_value_is(&keys->velocity->radial, 0)))
        orbit(flight, keys->velocity);
    if (keys->collision)
        brz_collide(flight);
}

/* Says whether any time passes at all. */
static bool find_times(brz_flight *flight, const float *ages)
{
    const brz_particle_batch *batch = flight->batch;
    const brz_collision_keys *collision = flight->emitter->keys->motion.collision;
    bool stepped = flight->emitter->stepped, sticky = collision && collision->response == BRZ_STICK;
    wfloat longest = w_splat(0);
    if (stepped)
        brz_ages_at(batch, flight->instant->begin, flight->start_age);
    BRZ_EACH_WIDE (i, batch->count) {
        wfloat from = stepped ? w_load(flight->start_age + i) : w_splat(0);
        wfloat time = w_at_least(w_load(ages + i) - from, 0);
        if (sticky)
            time = w_keep(w_equal(w_load(batch->columns[BRZ_HITS] + i), w_splat(0)), time);
        w_store(flight->time + i, time);
        w_store(flight->age + i, from + 0.5f * time);
        longest = w_max(time, longest);
    }
    return w_any(w_positive(longest));
}

static void start(brz_flight *flight, brz_lanes storage[9])
{
    const brz_instant *instant = flight->instant;
    float *const *columns = flight->batch->columns;
    float *const *motion = columns + (columns[BRZ_MOTION] ? BRZ_MOTION : BRZ_VELOCITY);
    for (int axis = 0; axis < 3; axis++) {
        flight->position[axis] = instant->framed ? storage[axis] : columns[BRZ_POSITION + axis];
        flight->velocity[axis] = instant->framed ? storage[3 + axis] : columns[BRZ_VELOCITY + axis];
        flight->motion[axis] = instant->framed ? storage[6 + axis] : motion[axis];
    }
    BRZ_EACH_WIDE (i, instant->framed ? flight->batch->count : 0) {
        waxes axes = w_axes(&instant->frame.axes);
        w3_store(flight->position, i,
                 w_in_pose(&instant->frame, w3_load(columns + BRZ_POSITION, i)));
        w3_store(flight->velocity, i, w_in_axes(axes, w3_load(columns + BRZ_VELOCITY, i)));
        w3_store(flight->motion, i, w_in_axes(axes, w3_load(motion, i)));
    }
    if (!flight->emitter->stepped) {
        flight->moments =
            (brz_moments){flight->batch->count, .key = (const uint32_t *)columns[BRZ_DRAWS],
                          .cycle = columns[BRZ_BIRTH_CYCLE]};
        return;
    }
    BRZ_EACH_WIDE (i, flight->batch->count)
        w_store(flight->speed + i, w3_length(w3_load(flight->motion, i)));
    flight->moments = brz_moments_at(flight->emitter, flight->batch,
                                     (instant->key_times[0] + instant->key_times[1]) / 2,
                                     flight->age, columns[BRZ_HITS], flight->speed, flight->life);
}

/* Back in the simulation's space. Adding and taking away a little rounds off denormals. */
BRZ_INLINE wvec3 stored(const brz_instant *instant, wvec3 v)
{
    v = w3_held(instant->framed ? w_in_axes(w_axes(&instant->inverse.axes), v) : v, FASTEST);
    return w3_sub(w3_add(v, w3_of(1e-15f, 1e-15f, 1e-15f)), w3_of(1e-15f, 1e-15f, 1e-15f));
}

static void finish(brz_flight *flight, float *const state[BRZ_STATE])
{
    const brz_instant *instant = flight->instant;
    float *const *columns = flight->batch->columns;
    int count = flight->batch->count;
    BRZ_EACH_WIDE (i, count) {
        w3_store(
            state + BRZ_POSITION, i,
            w3_add(w3_load(columns + BRZ_POSITION, i), stored(instant, w3_load(flight->move, i))));
        /* One for which no time passes keeps its very bits, whatever its neighbours do. */
        wmask flew = w_positive(w_load(flight->time + i));
        w3_store(state + BRZ_VELOCITY, i,
                 w3_select(flew, stored(instant, w3_load(flight->end_velocity, i)),
                           w3_load(columns + BRZ_VELOCITY, i)));
        if (columns[BRZ_MOTION])
            w3_store(state + BRZ_MOTION, i,
                     w3_select(flew, stored(instant, w3_load(flight->end_motion, i)),
                               w3_load(columns + BRZ_MOTION, i)));
    }
    if (columns[BRZ_HITS])
        memcpy(state[BRZ_HITS], flight->hits, BRZ_PADDED(count) * sizeof(float));
    if (!columns[BRZ_TURNED])
        return;
    brz_lanes spin[3];
    brz_values(&flight->emitter->keys->spin, &flight->moments, 3, spin);
    BRZ_EACH_WIDE (i, count)
        w3_store(
            state + BRZ_TURNED, i,
            w3_along(w3_load(columns + BRZ_TURNED, i), w3_load(spin, i), w_load(flight->time + i)));
}

void brz_advance(const brz_emitter *emitter, const brz_instant *instant,
                 const brz_particle_batch *batch, const float *ages, bool for_good,
                 float *const state[BRZ_STATE])
{
    brz_flight flight;
    brz_lanes storage[9];
    flight.emitter = emitter;
    flight.instant = instant;
    flight.batch = batch;
    flight.for_good = for_good;
    if (find_times(&flight, ages)) {
        start(&flight, storage);
        fly(&flight);
        finish(&flight, state);
        return;
    }
    for (int column = 0; column < BRZ_STATE; column++)
        if (batch->columns[column])
            memcpy(state[column], batch->columns[column], BRZ_PADDED(batch->count) * sizeof(float));
}

void BRZ_KERNEL(brz_step_batch)(const brz_emitter *emitter, const brz_particle_batch *batch)
{
    brz_lanes ages;
    brz_ages_at(batch, emitter->stepping.end, ages);
    brz_advance(emitter, &emitter->stepping, batch, ages, true, batch->columns + BRZ_NEXT);
}

int BRZ_KERNEL(brz_find_living)(const brz_pool *pool, int first, int last, float now,
                                float youngest, float grace, int *places)
{
    const float *birth = pool->all.columns[BRZ_BIRTH] + first,
                *end = pool->all.columns[BRZ_END] + first;
    int count = 0;
    BRZ_EACH_WIDE (i, last - first) {
        wfloat age = now - w_load(birth + i);
        unsigned living = w_bits(w_first(last - first - i) & w_at_most(w_splat(youngest), age) &
                                 w_less(age, w_load(end + i) + grace));
        if (!places)
            count += __builtin_popcount(living);
        else
            BRZ_EACH_BIT (lane, living)
                places[count++] = i + (int)lane;
    }
    return count;
}

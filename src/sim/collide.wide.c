/* Collisions. A wide test rules most particles out, and the rest are swept one by one. */
#include "geometry/sweep.h"
#include "sim/flight.h"
#include "sim/wide_pose.h"

enum { MOST_BOUNCES_IN_A_STEP = 4, BOUNCE_DRAWS = 0x426f756e };

/* Particles stay this far off surfaces, so that rounding never puts one inside. */
#define SKIN 1e-3f

/* One particle, with what is left of its flight. */
typedef struct body {
    brz_flight *flight;
    int index;
    vec3s position, velocity, acceleration;
    vec3s wind; /* whatever else moves it */
    float pace, radius, time_left;
    bool stopped;
} body;

static void put_vector(brz_lanes lanes[3], int index, vec3s v)
{
    for (int axis = 0; axis < 3; axis++)
        lanes[axis][index] = v.raw[axis];
}

static vec3s without(vec3s v, vec3s normal)
{
    return brz_along(v, normal, -glms_vec3_dot(v, normal));
}

static vec3s remaining_move(const body *b)
{
    vec3s mean = brz_along(b->velocity, b->acceleration, b->time_left / 2);
    return glms_vec3_scale(brz_along(b->wind, mean, b->pace), b->time_left);
}

/* `surface_velocity` gets that of what was hit. */
static bool first_hit(const body *b, vec3s move, brz_hit *hit, vec3s *surface_velocity)
{
    static bool (*const sweeps[])(const brz_pose *, const brz_sweep *,
                                  brz_hit *) = {[BRZ_COLLIDER_PLANE] = brz_sweep_plane,
                                                [BRZ_COLLIDER_BOX] = brz_sweep_box,
                                                [BRZ_COLLIDER_SPHERE] = brz_sweep_sphere};
    const brz_emitter *emitter = b->flight->emitter;
    const brz_scene *scene = emitter->node->scene;
    const brz_instant *instant = b->flight->instant;
    *hit = (brz_hit){.share = 2};
    *surface_velocity = (vec3s){0};
    if (emitter->keys->motion.collision->world)
        brz_sweep_voxels(&scene->world.voxels, scene->origin,
                         &(brz_sweep){b->position, move, b->radius}, hit);
    for (size_t i = 0; i < instant->colliders.count; i++) {
        /* The collider is where it ends up, so the particle's path is shifted to match. */
        const brz_collider *collider = &instant->colliders.items[i];
        vec3s shift = glms_vec3_scale(collider->velocity, b->time_left);
        brz_sweep sweep = {glms_vec3_add(b->position, shift), glms_vec3_sub(move, shift),
                           b->radius};
        if (sweeps[collider->shape](&collider->inverse, &sweep, hit))
            *surface_velocity = collider->velocity;
    }
    return hit->share <= 1;
}

/* The sweep runs along a chord, but the particle gains speed along its arc. */
static float time_to_hit(const body *b, vec3s move, const brz_hit *hit, vec3s surface_velocity)
{
    float gap =
        -glms_vec3_dot(brz_along(move, surface_velocity, -b->time_left), hit->normal) * hit->share;
    float speed = -glms_vec3_dot(
        glms_vec3_sub(brz_along(b->wind, b->velocity, b->pace), surface_velocity), hit->normal);
    float pull = -glms_vec3_dot(b->acceleration, hit->normal) * b->pace;
    float closing = speed + sqrtf(BRZ_MAX(speed * speed + 2 * pull * gap, 0));
    return brz_clamp(closing > 1e-6f ? 2 * gap / closing : 0, 0, b->time_left);
}

/* Close to a normal distribution, with a deviation of 1. */
static float bell(uint32_t key, uint32_t channel)
{
    float sum = 0;
    for (uint32_t i = 0; i < 3; i++)
        sum += brz_random(key, 3 * channel + i);
    return 2 * sum - 3;
}

static void end_life(body *b, float age)
{
    float *end = &b->flight->batch->columns[BRZ_END][b->index];
    if (b->flight->for_good)
        *end = BRZ_MIN(*end, age);
}

static float age_of(const body *b)
{
    return b->flight->start_age[b->index] + (b->flight->time[b->index] - b->time_left);
}

static void note_impact(body *b, vec3s normal)
{
    brz_flight *flight = b->flight;
    float *const *columns = flight->batch->columns;
    int i = b->index;
    if (flight->for_good && columns[BRZ_HIT_AGE] && flight->hits[i] == columns[BRZ_HITS][i]) {
        columns[BRZ_HIT_AGE][i] = age_of(b);
        for (int axis = 0; axis < 3; axis++) {
            columns[BRZ_HIT_POSITION + axis][i] = b->position.raw[axis];
            columns[BRZ_HIT_NORMAL + axis][i] = normal.raw[axis];
        }
    }
    flight->hits[i]++;
    float kept = 1 - flight->hits[i] * flight->emitter->keys->motion.collision->life_loss;
    end_life(b, BRZ_MAX(columns[BRZ_LIFETIME][i] * kept, age_of(b)));
}

/* `along` is its velocity along the surface. Returns its speed away from it. */
static float bounce(body *b, const brz_moment *moment, vec3s normal, float speed_in, vec3s *along)
{
    const brz_collision_keys *keys = b->flight->emitter->keys->motion.collision;
    uint32_t key =
        brz_hash(brz_hash(moment->key, BOUNCE_DRAWS), (uint32_t)b->flight->hits[b->index]);
    *along = glms_vec3_scale(*along, 1 - brz_number_at(&keys->friction, moment));
    if (brz_random(key, 0) >= brz_number_at(&keys->bounce_chance, moment))
        return 0;
    float scatter = brz_number_at(&keys->scatter, moment);
    if (scatter > 0)
        *along = brz_along(
            *along, without(brz_vec3(bell(key, 1), bell(key, 2), bell(key, 3)), normal), scatter);
    return speed_in * brz_number_at(&keys->bounce, moment);
}

static void respond(body *b, vec3s normal, vec3s surface_velocity)
{
    brz_flight *flight = b->flight;
    const brz_collision_keys *keys = flight->emitter->keys->motion.collision;
    brz_moment moment = brz_moment_of(&flight->moments, b->index);
    vec3s relative = glms_vec3_sub(b->velocity, surface_velocity),
          along = without(relative, normal);
    float speed_in = -glms_vec3_dot(relative, normal), speed_out = BRZ_MAX(-speed_in, 0);
    /* Anything slower than what one step's pull gives is at rest on the surface. */
    float resting =
        BRZ_MAX(-glms_vec3_dot(b->acceleration, normal), 0) * flight->instant->whole_step;
    if (flight->hits[b->index] == 0 || speed_in > 1.5f * resting + 0.01f) {
        note_impact(b, normal);
        speed_out += bounce(b, &moment, normal, BRZ_MAX(speed_in, 0), &along);
    }
    if (speed_out <= resting) {
        float drag = keys->sliding_drag.width ? brz_number_at(&keys->sliding_drag, &moment)
                                              : 20 * brz_number_at(&keys->friction, &moment);
        along = glms_vec3_scale(along, drag > 0 ? brz_exp(-drag * b->time_left) : 1);
        b->acceleration = resting > 0 ? without(b->acceleration, normal) : b->acceleration;
        speed_out = 0;
    }
    relative = brz_along(along, normal, speed_out);
    b->velocity = glms_vec3_add(relative, surface_velocity);
    b->wind = glms_vec3_dot(b->wind, normal) < 0 ? without(b->wind, normal) : b->wind;

    float speed = glms_vec3_norm(relative);
    bool dies = keys->response == BRZ_DIE || speed < keys->min_speed || speed > keys->max_speed ||
                flight->hits[b->index] > (float)keys->max_bounces;
    if (dies)
        end_life(b, age_of(b));
    b->stopped = dies || keys->response == BRZ_STICK;
    if (keys->response == BRZ_STICK)
        b->velocity = b->wind = (vec3s){0};
}

static void collide_one(brz_flight *flight, int i, float radius)
{
    vec3s start = brz_vec3_in(flight->position, i), move = brz_vec3_in(flight->move, i),
          surface_velocity;
    body b = {
        flight, i, start, .pace = flight->pace[i], .radius = radius, .time_left = flight->time[i]};
    brz_hit hit;
    if (!first_hit(&b, move, &hit, &surface_velocity))
        return;
    b.velocity = brz_vec3_in(flight->velocity, i);
    b.acceleration = glms_vec3_scale(
        glms_vec3_sub(brz_vec3_in(flight->end_velocity, i), b.velocity), 1 / b.time_left);
    if (flight->batch->columns[BRZ_MOTION])
        b.wind = glms_vec3_scale(glms_vec3_sub(move, remaining_move(&b)), 1 / b.time_left);
    int bounces = 0;
    do {
        float time = time_to_hit(&b, move, &hit, surface_velocity);
        b.position = brz_along(brz_along(b.position, move, hit.share), surface_velocity,
                               time - hit.share * b.time_left);
        b.velocity = brz_along(b.velocity, b.acceleration, time);
        b.time_left -= time;
        respond(&b, hit.normal, surface_velocity);
        if (b.stopped || ++bounces == MOST_BOUNCES_IN_A_STEP)
            b.time_left = 0;
        move = remaining_move(&b);
    } while (b.time_left > 0 && first_hit(&b, move, &hit, &surface_velocity));
    vec3s velocity = brz_along(b.velocity, b.acceleration, b.time_left);
    put_vector(flight->move, i, glms_vec3_add(glms_vec3_sub(b.position, start), move));
    put_vector(flight->end_velocity, i, velocity);
    put_vector(flight->end_motion, i, brz_along(b.wind, velocity, b.pace));
}

/* The lanes whose paths leave their cells within the world's bounds, unless plainly in air. */
BRZ_INLINE unsigned may_meet_blocks(const brz_scene *scene, const wfloat from[3],
                                    const wfloat move[3], wfloat radius)
{
    const brz_voxels *voxels = &scene->world.voxels;
    wmask within = w_first(BRZ_LANES), crosses = w_first(0);
    wint blocks[2][3], apart = wi_splat(0);
    BRZ_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        float bottom = (float)(voxels->low[axis] - scene->origin[axis]);
        wfloat to = from[axis] + move[axis] + w_flip_sign(radius, move[axis]);
        wfloat low = w_min(from[axis], to) - SKIN / 2, high = w_max(from[axis], to) + SKIN / 2;
        within &= w_at_most(w_splat(bottom), high) &
                  w_at_most(low, w_splat(bottom + (float)voxels->size[axis]));
        crosses |= w_at_most(low + low, w_floor(high + high));
        blocks[0][axis] = w_to_int(w_floor(w_clamp(low, -2e8f, 2e8f))) + scene->origin[axis];
        blocks[1][axis] = w_to_int(w_floor(w_clamp(high, -2e8f, 2e8f))) + scene->origin[axis];
        apart += blocks[1][axis] - blocks[0][axis];
    }
    unsigned near = w_bits(within & crosses);
    BRZ_EACH_BIT (lane, near & w_bits(wi_less(apart, wi_splat(2)))) {
        int patterns =
            brz_voxels_block(voxels, blocks[0][0][lane], blocks[0][1][lane], blocks[0][2][lane]) |
            brz_voxels_block(voxels, blocks[1][0][lane], blocks[1][1][lane], blocks[1][2][lane]);
        near ^= (unsigned)(patterns == 0) << lane;
    }
    return near;
}

BRZ_INLINE wmask may_meet(const brz_collider *collider, wvec3 from, wfloat reach, wfloat time)
{
    wvec3 arm = w3_sub(from, w3_splat(collider->position.raw));
    reach += time * (2 * glms_vec3_norm(collider->velocity));
    if (collider->shape != BRZ_COLLIDER_PLANE)
        return w_at_most(w3_length(arm), reach + collider->reach);
    vec3s normal = brz_unit(glms_mat3_transpose(collider->inverse.axes).col[1], brz_vec3(0, 1, 0));
    return w_at_most(w_abs(w3_dot(arm, w3_splat(normal.raw))), reach);
}

void brz_collide(brz_flight *flight)
{
    const brz_collision_keys *keys = flight->emitter->keys->motion.collision;
    const brz_instant *instant = flight->instant;
    int count = flight->batch->count;
    brz_lanes sizes;
    if (keys->size_share > 0)
        brz_sizes(flight->emitter, instant, flight->batch, &flight->moments, 1, &sizes);
    memcpy(flight->hits, flight->batch->columns[BRZ_HITS], BRZ_PADDED(count) * sizeof(float));
    BRZ_EACH_WIDE (i, count) {
        wvec3 from = w3_load(flight->position, i), move = w3_load(flight->move, i);
        wfloat time = w_load(flight->time + i), radius = w_splat(keys->radius + SKIN);
        if (keys->size_share > 0)
            radius += w_min(w_abs(w_load(sizes + i)) * keys->size_share, w_splat(16));
        unsigned near = 0;
        if (keys->world)
            near = may_meet_blocks(flight->emitter->node->scene, (wfloat[]){from.x, from.y, from.z},
                                   (wfloat[]){move.x, move.y, move.z}, radius);
        for (size_t c = 0; c < instant->colliders.count; c++)
            near |= w_bits(may_meet(&instant->colliders.items[c], from,
                                    w3_length(move) + 2.0f * radius, time));
        BRZ_EACH_BIT (lane, near & w_bits(w_positive(time) & w_first(count - i)))
            collide_one(flight, i + (int)lane, radius[lane]);
    }
}

#include "sim/carried_lights.h"

#include "sim/fixtures.h"
#include "sim/pose.h"

enum { BUCKETS = 1024 };

#define STILL_SPEED 0.002f

brz_carried brz_carried_now(const brz_emitter *emitter, brz_carried_kind kind)
{
    const brz_light_emission *light = emitter->keys->light_emission;
    const brz_tint_emission *tint = emitter->keys->geometry_light;
    brz_carried carried = {kind};
    if (kind == BRZ_CARRIED_LIGHT && light)
        carried =
            (brz_carried){kind, &light->carrier, &light->light.intensity, &light->light.range};
    if (kind == BRZ_CARRIED_TINT && tint)
        carried = (brz_carried){kind, &tint->carrier, &tint->tint.radius, &tint->tint.radius};
    brz_moment moment = {emitter->showing->key_times[1] + BRZ_TIME_ROUNDING};
    if (carried.keys && (!emitter->node->scene->render.dynamic_lights ||
                         brz_number_at(&carried.keys->enabled, &moment) < 0.5f))
        carried.keys = NULL;
    return carried;
}

/* Unique, and lower for a lower draw. The bits of positive floats sort as they do. */
static uint64_t rank_of(const float *draws, int index)
{
    uint32_t bits;
    memcpy(&bits, &draws[index], sizeof bits);
    return (uint64_t)bits << 32 | (uint32_t)index;
}

static int compare_ranks(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* The rank of the last to shine. Draws are spread evenly, so only one bucket needs sorting. */
static uint64_t last_rank(const brz_carrier_keys *keys, const float *draws, int count)
{
    int sizes[BUCKETS + 1] = {0}, bucket = 0, left = keys->max_lights;
    for (int i = 0; i < count; i++)
        if (draws[i] >= 0)
            sizes[(int)(draws[i] / keys->ratio * BUCKETS)]++;
    for (; bucket <= BUCKETS && sizes[bucket] < left; bucket++)
        left -= sizes[bucket];
    if (bucket > BUCKETS)
        return UINT64_MAX;
    uint64_t *ranks = brz_alloc(sizes[bucket], sizeof *ranks);
    for (int i = 0, found = 0; i < count; i++)
        if (draws[i] >= 0 && (int)(draws[i] / keys->ratio * BUCKETS) == bucket)
            ranks[found++] = rank_of(draws, i);
    qsort(ranks, sizes[bucket], sizeof *ranks, compare_ranks);
    uint64_t last = ranks[left - 1];
    free(ranks);
    return last;
}

typedef struct lighting {
    const brz_emitter *emitter;
    const brz_carried *carried;
    brz_snapshot *snapshot;
    int shining;
} lighting;

static void aim_spot(const brz_emitter *emitter, const brz_particle_batch *batch,
                     const brz_looks *looks, int i, const brz_moment *moment, brz_light *light)
{
    const brz_spot_keys *spot = emitter->keys->light_emission->spot;
    const brz_instant *instant = emitter->showing;
    brz_set_cone(light, brz_number_at(&spot->inner_angle, moment),
                 brz_number_at(&spot->outer_angle, moment));
    light->cookie = spot->cookie.data;
    if (spot->align_to_velocity && looks->speed[i] > STILL_SPEED)
        brz_aim_light(light, glms_mat3_identity(), brz_vec3_in(looks->velocity, i));
    else
        brz_aim_light(light,
                      spot->space.kind == BRZ_LOCAL_SPACE ? brz_home_axes(instant, batch, i)
                                                          : instant->spot_axes,
                      brz_vec3_at(&spot->direction, moment));
}

static void shine(void *context, const brz_particle_batch *batch, const brz_looks *looks, int first)
{
    (void)first;
    lighting *all = context;
    const brz_emitter_keys *keys = all->emitter->keys;
    const brz_carrier_keys *carrier = all->carried->keys;
    for (int i = 0; i < batch->count; i++) {
        brz_moment moment = brz_moment_of(&looks->moments, i);
        vec3s position = brz_vec3_in(looks->position, i);
        vec3s color = carrier->use_particle_color ? brz_vec3_in(looks->color, i) : glms_vec3_one();
        float fade = carrier->alpha_affects_intensity ? looks->color[3][i] : 1;
        float reach = carrier->size_affects_range ? brz_largest_size(looks, i) : 1;
        if (all->carried->kind == BRZ_CARRIED_TINT) {
            brz_tint tint = brz_tint_at(&keys->geometry_light->tint, &moment,
                                        &(brz_pose){glms_mat3_identity(), position});
            tint.color = glms_vec3_scale(glms_vec3_mul(tint.color, color), fade);
            tint.radius *= reach;
            all->shining += brz_add_tint(all->snapshot, &tint);
            continue;
        }

        brz_light light = brz_light_at(all->emitter->node->scene, &keys->light_emission->light,
                                       &moment, position);
        light.color = glms_vec3_mul(light.color, color);
        light.intensity *= fade;
        light.range *= reach;
        if (keys->light_emission->spot)
            aim_spot(all->emitter, batch, looks, i, &moment, &light);
        all->shining += brz_add_light(all->snapshot, &light);
    }
}

int brz_show_carried(const brz_emitter *emitter, const brz_carried *carried, const int *places,
                     int count, bool *shines, brz_snapshot *snapshot)
{
    const brz_carrier_keys *keys = carried->keys;
    bool by_draw =
        keys->pick == BRZ_PICK_SPREAD && keys->max_lights > 0 && count > keys->max_lights;
    uint64_t last = by_draw ? last_rank(keys, carried->draws, count) : UINT64_MAX;
    brz_selection chosen = {0};
    for (int i = 0; i < count; i++) {
        if (carried->draws[i] < 0)
            continue;
        if (rank_of(carried->draws, i) > last || (int)chosen.places.count == keys->max_lights) {
            snapshot->capped_lights++;
            continue;
        }
        *BRZ_PUSH(&chosen.places) = places[i];
        if (shines)
            shines[i] = true;
    }
    lighting all = {emitter, carried, snapshot, 0};
    brz_visit(emitter, emitter->showing, &chosen, BRZ_WANT_SIZE | BRZ_WANT_COLOR, shine, &all);
    brz_selection_free(&chosen);
    return all.shining;
}

/* The trails behind particles. Their clock is the particle's age. */
#include "base/random.h"
#include "sim/pose.h"
#include "sim/ribbon.h"

enum { TRAIL_DRAW = 0x54726169 };

typedef struct trailing {
    brz_emitter *emitter;
    const brz_instant *instant;
    const int *places;
    brz_snapshot *snapshot;
    brz_ribbon_owner owner;
} trailing;

static brz_trail_head head_of(const trailing *all, const brz_particle_batch *batch,
                              const brz_looks *looks, int i)
{
    const brz_instant *instant = all->instant;
    return (brz_trail_head){looks->age[i],
                            {brz_home_axes(instant, batch, i), brz_vec3_in(looks->position, i)},
                            brz_vec3_in(looks->velocity, i),
                            &instant->frame,
                            &instant->inverse};
}

static float lifetime_of(const brz_emitter *emitter, const brz_particle_batch *batch,
                         const brz_looks *looks, int i)
{
    const brz_trail_keys *keys = emitter->keys->trails;
    brz_moment moment = brz_moment_of(&looks->moments, i);
    if (brz_random(moment.key, TRAIL_DRAW) >= keys->ratio)
        return 0;
    float lifetime = keys->life_share.width ? brz_number_at(&keys->life_share, &moment) *
                                                  batch->columns[BRZ_LIFETIME][i]
                                            : brz_number_at(&keys->lifetime, &moment);
    return keys->size_affects_lifetime ? lifetime * brz_largest_size(looks, i) : lifetime;
}

static void lay_points(void *context, const brz_particle_batch *batch, const brz_looks *looks,
                       int first)
{
    const trailing *all = context;
    for (int i = 0; i < batch->count; i++) {
        brz_strand *strand = &all->emitter->strands.items[all->places[first + i]];
        if (!strand->begun)
            strand->lifetime = lifetime_of(all->emitter, batch, looks, i);
        strand->begun = true;
        brz_trail_head head = head_of(all, batch, looks, i);
        brz_strand_lay(strand, all->emitter->keys->trails, &head, false);
    }
}

void brz_lay_particle_trails(brz_emitter *emitter, brz_time_step *step)
{
    const brz_trail_keys *keys = emitter->keys->trails;
    float *const *columns = emitter->pool.all.columns;
    brz_selection laying = {0};
    int64_t segments = 0;
    for (int i = 0; i < emitter->pool.all.count; i++) {
        brz_strand *strand = &emitter->strands.items[i];
        float age = emitter->stepping.begin - columns[BRZ_BIRTH][i];
        if (age < columns[BRZ_END][i] + emitter->trail_limit)
            segments += step->crowded ? brz_strand_age(strand, age) : (int)strand->points.count;
        if (strand->begun && (strand->lifetime <= 0 || age <= 0 || age >= columns[BRZ_END][i]))
            continue;
        *BRZ_PUSH(&laying.places) = i;
        *BRZ_PUSH(&laying.ages) = BRZ_MAX(age, 0);
    }
    trailing all = {emitter, &emitter->stepping, laying.places.items};
    brz_wants wants = keys->size_affects_lifetime ? BRZ_WANT_SIZE : 0;
    brz_visit(emitter, &emitter->stepping, &laying, wants, lay_points, &all);
    brz_selection_free(&laying);
    step->trail_faces += (double)segments * keys->smoothness * brz_faces_around(&keys->ribbon);
}

static void show_strands(void *context, const brz_particle_batch *batch, const brz_looks *looks,
                         int first)
{
    trailing *all = context;
    const brz_trail_keys *keys = all->emitter->keys->trails;
    brz_paint_lanes paint;
    BRZ_DISPATCH(brz_paint_at)
    (all->emitter->node->scene, &keys->ribbon.paint, &looks->moments, all->snapshot->time, true,
     &paint);
    for (int i = 0; i < batch->count; i++) {
        brz_ribbon_owner owner = all->owner;
        brz_trail_head head = head_of(all, batch, looks, i);
        owner.paint = &paint;
        owner.paint_index = i;
        owner.moment = brz_moment_of(&looks->moments, i);
        owner.lifetime = batch->columns[BRZ_LIFETIME][i];
        owner.width_scale =
            keys->size_affects_width ? brz_largest_size(looks, i) : brz_axes_scale(head.pose.axes);
        brz_floats_at(&keys->color_over_life, &owner.moment, owner.tint, 4);
        for (int c = 0; keys->use_particle_color && c < 4; c++)
            owner.tint[c] = BRZ_MIN(owner.tint[c] * looks->color[c][i], BRZ_HUGE);
        float now = BRZ_MAX(all->instant->end - batch->columns[BRZ_BIRTH][i], looks->age[i]);
        brz_strand_show(&all->emitter->strands.items[all->places[first + i]], keys, &head, now,
                        &owner, all->snapshot);
    }
}

void brz_show_particle_trails(brz_emitter *emitter, brz_snapshot *snapshot)
{
    const brz_trail_keys *keys = emitter->keys->trails;
    float *const *columns = emitter->pool.all.columns;
    brz_selection shown = {0};
    for (int i = 0; i < emitter->pool.all.count; i++) {
        float lifetime = emitter->strands.items[i].lifetime,
              age = emitter->showing->end - columns[BRZ_BIRTH][i];
        if (lifetime > 0 && age > 0 &&
            age < columns[BRZ_END][i] + BRZ_MIN(lifetime, emitter->trail_limit) - BRZ_AGE_ROUNDING)
            *BRZ_PUSH(&shown.places) = i;
    }
    brz_paint_keys paint = keys->ribbon.paint;
    if (!paint.materials.count)
        paint.materials = emitter->keys->paint.materials;
    trailing all = {
        emitter,
        emitter->showing,
        shown.places.items,
        snapshot,
        {&keys->ribbon,
         brz_styles(emitter->node, &paint, emitter->showing->emitter_velocity, snapshot),
         brz_slot_count(&paint), keys->smoothness,
         .default_width = keys->size_affects_width ? 1 : BRZ_RIBBON_WIDTH}};
    brz_visit(emitter, emitter->showing, &shown, BRZ_WANT_SIZE | BRZ_WANT_COLOR, show_strands,
              &all);
    brz_selection_free(&shown);
}

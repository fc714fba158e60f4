#include "sim/emitter.h"

#include "base/parallel.h"

enum { STEPS_TO_A_SWEEP = 8 };

/* Seconds for which the dead are still kept, so that no rounding of an age can miss one. */
#define GRACE 0.01f

/* `now` is set back to 0 after this many seconds, so that floats hold it to a microsecond. */
#define EPOCH 4.0

static void clear(brz_emitter *emitter)
{
    for (size_t i = 0; i < emitter->strands.count; i++)
        brz_strand_free(&emitter->strands.items[i]);
    emitter->strands.count = 0;
    emitter->pool.all.count = 0;
    emitter->now = emitter->length = 0;
}

void brz_emitter_rewind(brz_emitter *emitter)
{
    clear(emitter);
    emitter->sources.count = 0;
    emitter->clock = (brz_clock){.time = NAN};
    emitter->next_id = 0;
    emitter->steps_unswept = 0;
    emitter->capped = 0;
}

void brz_emitter_free(brz_emitter *emitter)
{
    clear(emitter);
    brz_pool_free(&emitter->pool);
    brz_influences_free(&emitter->influences);
    brz_instant_free(&emitter->stepping);
    if (emitter->showing)
        brz_instant_free(emitter->showing);
    free(emitter->showing);
    free(emitter->shape_weights.items);
    free(emitter->triggers.items);
    free(emitter->starters.items);
    free(emitter->strands.items);
    free(emitter->sources.items);
    free(emitter->births.items);
}

static void start_epoch(brz_emitter *emitter)
{
    float *births = emitter->pool.all.columns[BRZ_BIRTH], shift = (float)emitter->now;
    for (int i = 0; i < emitter->pool.all.count; i++)
        births[i] -= shift;
    emitter->now = 0;
}

static void sweep_strands(brz_emitter *emitter, const int *kept, int count)
{
    brz_strand *strands = emitter->strands.items;
    for (int i = 0, next = 0; i < (int)emitter->strands.count; i++) {
        if (next < count && kept[next] == i)
            strands[next++] = strands[i];
        else
            brz_strand_free(&strands[i]);
    }
    emitter->strands.count = emitter->keys->trails ? count : 0;
}

/* No result depends on when this is done, so it waits until enough have died to be worth it. */
static void sweep_out_dead(brz_emitter *emitter)
{
    brz_pool *pool = &emitter->pool;
    int count = pool->all.count;
    float now = (float)emitter->now, grace = emitter->trail_limit + GRACE;
    int living = BRZ_DISPATCH(brz_find_living)(pool, 0, count, now, -INFINITY, grace, NULL);
    emitter->steps_unswept = 0;
    if (count - living <= count / 8)
        return;
    int *kept = brz_alloc_aligned(BRZ_PADDED(count), sizeof *kept);
    BRZ_DISPATCH(brz_find_living)(pool, 0, count, now, -INFINITY, grace, kept);
    sweep_strands(emitter, kept, living);
    brz_pool_keep(pool, kept, living);
    free(kept);
}

/* The sources that its starters have given it in this very step belong to the new round. */
static void restart(brz_emitter *emitter)
{
    clear(emitter);
    size_t kept = 0;
    for (size_t i = 0; i < emitter->sources.count; i++)
        if (!emitter->sources.items[i].started)
            emitter->sources.items[kept++] = emitter->sources.items[i];
    emitter->sources.count = kept;
}

static void begin_step(brz_emitter *emitter, const brz_time_step *step)
{
    if (emitter->length > 0)
        brz_pool_turn_over(&emitter->pool);
    emitter->now += emitter->length;
    brz_clock clock = brz_node_clock(emitter->node, step->begin);
    brz_interval during = {step->begin, step->end};
    if (clock.round != emitter->clock.round && !isnan(emitter->clock.time)) {
        /* It restarted within the last step. This one makes up the time since. */
        restart(emitter);
        clock.time = during.begin = 0;
    }
    emitter->during = brz_running_part(emitter->node, clock.round, during);
    emitter->clock = clock;
    emitter->length = brz_round_time(emitter->node, clock.round, step->end) - clock.time;
    if (emitter->now >= EPOCH || step->starts_loop)
        start_epoch(emitter);
    if (++emitter->steps_unswept >= STEPS_TO_A_SWEEP || step->crowded)
        sweep_out_dead(emitter);
}

static void spawn_batch(void *context, int index, int worker)
{
    (void)worker;
    brz_emitter *emitter = context;
    int first = emitter->pool.all.count - (int)emitter->births.count;
    brz_particle_batch batch = brz_pool_batch(&emitter->pool, first + index * BRZ_BATCH);
    for (int i = 0; i < batch.count; i++)
        ((uint32_t *)batch.columns[BRZ_ID])[i] = emitter->next_id + index * BRZ_BATCH + i;
    BRZ_DISPATCH(brz_spawn)(emitter, emitter->births.items + index * BRZ_BATCH, &batch);
}

int brz_emitter_living(const brz_emitter *emitter, float now)
{
    return BRZ_DISPATCH(brz_find_living)(&emitter->pool, 0, emitter->pool.all.count, now, -INFINITY,
                                         -BRZ_AGE_ROUNDING, NULL);
}

static void apply_cap(brz_emitter *emitter)
{
    if (!emitter->keys->max_particles || !emitter->births.count)
        return;
    int living =
        brz_emitter_living(emitter, emitter->stepping.begin + emitter->births.items[0].delay);
    size_t room = BRZ_MAX(emitter->keys->max_particles - living, 0);
    if (emitter->births.count > room) {
        emitter->capped += (double)(emitter->births.count - room);
        emitter->births.count = room;
    }
}

static void give_birth(brz_emitter *emitter, brz_time_step *step)
{
    int count = (int)emitter->births.count;
    step->room -= count;
    brz_pool_extend(&emitter->pool, count);
    brz_parallel_for((count + BRZ_BATCH - 1) / BRZ_BATCH, spawn_batch, emitter);
    emitter->next_id += count;
    for (int i = 0; emitter->keys->trails && i < count; i++)
        *BRZ_PUSH(&emitter->strands) = (brz_strand){0};
    if (count > BRZ_POOL_JOB) { /* the list of one large burst is not worth keeping */
        free(emitter->births.items);
        memset(&emitter->births, 0, sizeof emitter->births);
    }
}

static void step_job(void *context, int index, int worker)
{
    (void)worker;
    const brz_emitter *emitter = context;
    int last = BRZ_MIN((index + 1) * BRZ_POOL_JOB, emitter->pool.all.count);
    for (int first = index * BRZ_POOL_JOB; first < last; first += BRZ_BATCH) {
        brz_particle_batch batch = brz_pool_batch(&emitter->pool, first);
        BRZ_DISPATCH(brz_step_batch)(emitter, &batch);
    }
}

/* Whether all that is born in this step would be gone, without a trace, before it is shown. */
static bool is_unseen(const brz_emitter *emitter, const brz_time_step *step)
{
    if (step->rehearsal || step->horizon <= step->end)
        return step->rehearsal;
    double wait =
        brz_node_clock(emitter->node, step->horizon).time - emitter->clock.time - emitter->length;
    return wait > emitter->longest + GRACE && !emitter->triggers.count &&
           !emitter->keys->max_particles;
}

bool brz_emitter_step(brz_emitter *emitter, brz_time_step *step, brz_error *error)
{
    begin_step(emitter, step);
    if (emitter->length > 0) {
        brz_instant_update(&emitter->stepping, emitter, emitter->during.end, emitter->length);
        brz_follow_parents(emitter);
    }
    /* A full emitter takes no more room, however many it turns away. */
    int most_listed = emitter->keys->max_particles ? BRZ_MAX_PARTICLES : step->room;
    bool listed = brz_plan_births(emitter, step, is_unseen(emitter, step), most_listed);
    apply_cap(emitter);
    if (!listed || (int)emitter->births.count > step->room)
        return brz_too_many_particles(emitter->node, step->begin, error);
    if (step->loops && emitter->capped > 0)
        return brz_fail(error, BRZ_BAD_INPUT,
                        "%s.max_particles: the cap of %d is reached, and a full emitter does not "
                        "repeat as render.loop needs; raise the cap, or emit fewer",
                        emitter->node->object->where, emitter->keys->max_particles);
    if (emitter->births.count)
        give_birth(emitter, step);
    if (emitter->length <= 0)
        return true;
    if (emitter->keys->trails)
        brz_lay_particle_trails(emitter, step);
    if (step->trail_faces > BRZ_MAX_RIBBON_FACES)
        return brz_too_many_faces(emitter->node, step->begin, error);
    if (emitter->stepped)
        brz_parallel_for((emitter->pool.all.count + BRZ_POOL_JOB - 1) / BRZ_POOL_JOB, step_job,
                         emitter);
    return brz_pull_triggers(emitter) || brz_too_many_sources(emitter->node, step->begin, error);
}

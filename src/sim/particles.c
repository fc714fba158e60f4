/* Copies an emitter's living particles into a snapshot. */
#include "base/parallel.h"
#include "sim/carried_lights.h"
#include "sim/ribbon.h"

enum { MOST_OUTPUTS = 64 };

/* One batch, worked out for the living and the dead alike. */
typedef struct worked {
    brz_looks looks;
    brz_paint_lanes paint;
    brz_lanes own_position[3], axes[9], id, lifetime, draws[BRZ_CARRIED_KINDS];
} worked;

typedef struct output {
    size_t offset; /* in `worked` */
    float *column;
} output;

typedef struct showing {
    brz_emitter *emitter;
    brz_snapshot *snapshot;
    brz_particles particles;
    int *starts; /* in the columns, of each job's particles */
    int *places; /* in the pool, of each living particle; only if it carries lights */
    bool painted;
    brz_carried carried[BRZ_CARRIED_KINDS];
    output outputs[MOST_OUTPUTS];
    int output_count;
} showing;

static int find_living(const brz_emitter *emitter, int first, int length, int *places)
{
    return BRZ_DISPATCH(brz_find_living)(
        &emitter->pool, first, BRZ_MIN(first + length, emitter->pool.all.count),
        emitter->showing->end, -BRZ_AGE_ROUNDING, -BRZ_AGE_ROUNDING, places);
}

static void work_out(const showing *show, const brz_particle_batch *batch, worked *work)
{
    const brz_emitter *emitter = show->emitter;
    brz_looks *looks = &work->looks;
    brz_wants wants = BRZ_WANT_SIZE | BRZ_WANT_COLOR | (emitter->angled ? BRZ_WANT_ANGLE : 0);
    BRZ_DISPATCH(brz_look)(emitter, emitter->showing, batch, NULL, wants, looks);
    for (int kind = 0; kind < BRZ_CARRIED_KINDS; kind++) {
        const brz_carried *carried = &show->carried[kind];
        if (carried->keys)
            BRZ_DISPATCH(brz_draw_for_lights)
        (carried->keys, carried->intensity, carried->range, looks, work->draws[kind]);
    }
    if (show->painted)
        BRZ_DISPATCH(brz_paint_at)
    (emitter->node->scene, &emitter->keys->paint, &looks->moments, show->snapshot->time,
     show->particles.fixed_light[0], &work->paint);
    if (show->particles.id) {
        memcpy(work->id, batch->columns[BRZ_ID], batch->count * sizeof(uint32_t));
        memcpy(work->lifetime, batch->columns[BRZ_LIFETIME], batch->count * sizeof(float));
    }
    if (show->snapshot->details)
        memcpy(work->own_position, looks->position, sizeof work->own_position);
    BRZ_DISPATCH(brz_orient)
    (emitter, batch, &show->snapshot->camera, looks,
     show->particles.form == BRZ_BILLBOARDS ? NULL : work->axes);
}

static void show_job(void *context, int index, int worker)
{
    (void)worker;
    const showing *show = context;
    const brz_pool *pool = &show->emitter->pool;
    int at = show->starts[index], last = BRZ_MIN((index + 1) * BRZ_POOL_JOB, pool->all.count);
    bool all_live = show->starts[index + 1] - at == last - index * BRZ_POOL_JOB && !show->places;
    for (int first = index * BRZ_POOL_JOB; first < last; first += BRZ_BATCH) {
        brz_particle_batch batch = brz_pool_batch(pool, first);
        int living[BRZ_BATCH],
            count = all_live ? batch.count : find_living(show->emitter, first, BRZ_BATCH, living);
        if (count == 0)
            continue;
        worked work;
        work_out(show, &batch, &work);
        for (const output *out = show->outputs; out < show->outputs + show->output_count; out++) {
            if (count == batch.count)
                memcpy(out->column + at, (char *)&work + out->offset, count * sizeof(float));
            else
                brz_pick_words(out->column + at, (char *)&work + out->offset, living, count);
        }
        for (int i = 0; show->places && i < count; i++)
            show->places[at + i] = first + living[i];
        at += count;
    }
}

/* A column for the `index`th lanes from `member` on. */
#define COLUMN(show, member, index)                                                                \
    add_output(show, offsetof(worked, member) + (index) * sizeof(brz_lanes))

static float *add_output(showing *show, size_t offset)
{
    int count = show->particles.count;
    float *column = brz_arena_aligned(&show->snapshot->arena, BRZ_PADDED(count), sizeof(float));
    memset(column + count, 0, (BRZ_PADDED(count) - count) * sizeof(float));
    show->outputs[show->output_count++] = (output){offset, column};
    return column;
}

static void add_details(showing *show)
{
    brz_particles *particles = &show->particles;
    particles->id = (const uint32_t *)COLUMN(show, id, 0);
    particles->age = COLUMN(show, looks.age, 0);
    particles->life = COLUMN(show, looks.life, 0);
    particles->lifetime = COLUMN(show, lifetime, 0);
    particles->random = COLUMN(show, paint.random, 0);
    for (int axis = 0; axis < 3; axis++)
        particles->velocity[axis] = COLUMN(show, looks.velocity, axis);
    for (int i = 0; i < 4 * show->emitter->keys->paint.custom_data.count; i++)
        particles->custom[i] = COLUMN(show, paint.custom, i);
}

static void add_fixed_light(showing *show)
{
    const brz_emitter *emitter = show->emitter;
    const brz_fixed_light *keys = emitter->keys->paint.fixed_light;
    if (keys && ((keys->sky.uses | keys->block.uses | keys->color.uses) & ~BRZ_KEYS)) {
        for (int c = 0; c < 3; c++)
            show->particles.fixed_light[c] = COLUMN(show, paint.fixed_light, c);
        return;
    }
    brz_paint_lanes paint;
    brz_moment moment = {emitter->showing->key_times[1], .period = emitter->node->period};
    brz_paint_one(emitter->node->scene, &emitter->keys->paint, &moment, show->snapshot->time,
                  &paint);
    show->particles.shared_fixed_light = brz_vec3_in(paint.fixed_light, 0);
}

static void add_columns(showing *show, bool detailed)
{
    const brz_emitter *emitter = show->emitter;
    brz_particles *particles = &show->particles;
    for (int axis = 0; axis < 3; axis++)
        particles->position[axis] = COLUMN(show, looks.position, axis);
    for (int c = 0; c < 4; c++)
        particles->color[c] = COLUMN(show, looks.color, c);
    particles->size[0] = COLUMN(show, looks.size, 0);
    particles->size[1] = emitter->square ? particles->size[0] : COLUMN(show, looks.size, 1);
    if (particles->form == BRZ_BILLBOARDS && emitter->angled)
        particles->angle = COLUMN(show, looks.angle, 2);
    for (int i = 0; particles->form != BRZ_BILLBOARDS && i < 9; i++)
        particles->axes[i / 3][i % 3] = COLUMN(show, axes, i);
    if (emitter->keys->paint.flipbook)
        particles->frame = COLUMN(show, paint.frame, 0);
    add_fixed_light(show);
    if (detailed)
        add_details(show);
    show->painted = detailed || particles->frame || particles->fixed_light[0];
}

static void show_particles(showing *show, const brz_style *styles, brz_emitter_report *report)
{
    brz_emitter *emitter = show->emitter;
    brz_snapshot *snapshot = show->snapshot;
    int jobs = (emitter->pool.all.count + BRZ_POOL_JOB - 1) / BRZ_POOL_JOB,
        slots = brz_slot_count(&emitter->keys->paint);
    show->starts = brz_arena_alloc(&snapshot->arena, jobs + 1, sizeof(int));
    for (int job = 0; job < jobs; job++)
        show->starts[job + 1] =
            show->starts[job] + find_living(emitter, job * BRZ_POOL_JOB, BRZ_POOL_JOB, NULL);
    int count = show->particles.count = show->starts[jobs];
    if (count == 0)
        return;

    bool detailed = snapshot->details;
    for (int slot = 0; slot < slots; slot++)
        detailed |= styles[slot].material->type != BRZ_MATERIAL_TEXTURE;
    add_columns(show, detailed);
    report->particles = show->particles;
    /* A report has the particles' own positions, and not the middles of their quads. */
    for (int axis = 0; snapshot->details && axis < 3; axis++)
        report->particles.position[axis] = COLUMN(show, own_position, axis);
    for (int kind = 0; kind < BRZ_CARRIED_KINDS; kind++) {
        show->carried[kind] = brz_carried_now(emitter, kind);
        if (show->carried[kind].keys)
            show->carried[kind].draws = COLUMN(show, draws, kind);
        if (show->carried[kind].keys && !show->places)
            show->places = brz_arena_aligned(&snapshot->arena, count, sizeof(int));
    }
    brz_parallel_for(jobs, show_job, show);

    bool *shines =
        snapshot->details ? brz_arena_alloc(&snapshot->arena, count, sizeof(bool)) : NULL;
    report->shines = shines;
    for (int kind = 0; kind < BRZ_CARRIED_KINDS; kind++)
        if (show->carried[kind].keys)
            report->lights += brz_show_carried(emitter, &show->carried[kind], show->places, count,
                                               shines, snapshot);
    for (int slot = 0; emitter->keys->facing != BRZ_FACE_NONE && slot < slots; slot++) {
        show->particles.style = styles[slot];
        *BRZ_PUSH(&snapshot->particles) = show->particles;
    }
}

void brz_show_emitter(brz_emitter *emitter, brz_snapshot *snapshot)
{
    const brz_emitter_keys *keys = emitter->keys;
    brz_scene_node *node = emitter->node;
    brz_emitter_report *report = BRZ_PUSH(&snapshot->emitters);
    *report = (brz_emitter_report){node->object->full_name};
    snapshot->capped_particles = (int)fmin(snapshot->capped_particles + emitter->capped, INT32_MAX);
    brz_clock clock = brz_node_clock(node, snapshot->time);
    if (!emitter->pool.all.count || !brz_node_shows(node, snapshot->time) ||
        clock.round != emitter->clock.round)
        return;
    double length = clock.time - emitter->clock.time;
    if (!emitter->showing)
        emitter->showing = brz_alloc(1, sizeof *emitter->showing);
    brz_instant_update(emitter->showing, emitter, snapshot->time,
                       length > BRZ_TIME_ROUNDING ? length : 0);

    bool billboards =
        (keys->facing == BRZ_FACE_SCREEN && emitter->flat) || keys->facing == BRZ_FACE_NONE;
    showing show = {emitter,
                    snapshot,
                    {.form = keys->mesh.data ? BRZ_MESHES
                             : billboards    ? BRZ_BILLBOARDS
                                             : BRZ_QUADS,
                     .mesh = keys->mesh.data}};
    show_particles(&show,
                   brz_styles(node, &keys->paint, emitter->showing->emitter_velocity, snapshot),
                   report);
    if (keys->trails)
        brz_show_particle_trails(emitter, snapshot);
}

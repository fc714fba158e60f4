/* Runs a planned batch. Each thread takes a whole frame, from snapshot to file, so threads seldom
   meet; a job's simulation passes to the next frame as soon as a snapshot has been taken. Nothing
   ever waits: a thread with no step to take goes back to the team's barrier, where it joins in
   the loops that other frames offer through brz_parallel_for. */
#include "api/shot.h"
#include "base/stopwatch.h"
#include "output/writer.h"

#include <omp.h>

enum { FRAMES_IN_FLIGHT_MB = 128, HUGE_FRAME_MB = 1024 };

/* Seconds of the scene between reports on the way to a late frame. */
static const double seek_stage = 1;

/* A job while it runs. */
typedef struct run {
    brz_render_job *job;
    brz_simulation *simulation;
    double time; /* that the simulation has reached */
    brz_writer writer;
    size_t started, appended; /* frames */
    int in_flight;
    bool simulating, closed;
} run;

typedef enum slot_state { FREE, BUSY, READY_TO_APPEND } slot_state;

/* The memory of one frame. */
typedef struct slot {
    slot_state state;
    struct pipeline *line;
    run *run;
    size_t index;
    bool holds_simulation;
    brz_shot shot;
    brz_encoder encoder;
} slot;

typedef struct step {
    enum { RENDER, APPEND, CLOSE } kind;
    run *run;
    slot *slot;
} step;

/* All that changes is guarded by the critical section, but for the contents of a busy slot and the
   simulation and writer that its step holds. */
typedef struct pipeline {
    const brz_batch *batch;
    const brz_writer_type *writer;
    run *runs, *first_open, *end;
    slot *slots;
    int slot_count, idle_threads;
    bool stopped;
} pipeline;

static void work(pipeline *line, step next);

/* ---- Choosing steps, inside the critical section ---- */

static bool given_up(const pipeline *line, const run *active)
{
    return line->stopped || brz_job_failed(active->job);
}

static void vacate(slot *place)
{
    place->state = FREE;
    place->run->in_flight--;
}

static bool claim_append(pipeline *line, step *next)
{
    for (slot *place = line->slots; place < line->slots + line->slot_count; place++) {
        if (place->state != READY_TO_APPEND)
            continue;
        if (given_up(line, place->run)) {
            vacate(place);
        } else if (place->index == place->run->appended) {
            place->state = BUSY;
            *next = (step){APPEND, place->run, place};
            return true;
        }
    }
    return false;
}

/* The slot that a thread used last is still in its cache, and the first ones are paged in. */
static slot *free_slot(pipeline *line, slot *preferred)
{
    if (preferred && preferred->state == FREE)
        return preferred;
    for (slot *place = line->slots; place < line->slots + line->slot_count; place++)
        if (place->state == FREE)
            return place;
    return NULL;
}

/* `next` comes in as the step that the thread took last. */
static bool claim(pipeline *line, step *next)
{
    line->stopped = line->stopped || line->batch->listener.stopped();
    if (claim_append(line, next))
        return true;
    while (line->first_open < line->end && line->first_open->closed)
        line->first_open++;
    slot *place = free_slot(line, next->slot);
    for (run *active = line->first_open; active < line->end; active++) {
        bool exhausted = active->started == active->job->frames.count || given_up(line, active);
        if (exhausted && !active->closed && active->in_flight == 0) {
            active->closed = true;
            *next = (step){CLOSE, active, next->slot};
            return true;
        }
        if (exhausted || active->simulating || !place)
            continue;
        active->simulating = place->holds_simulation = true;
        active->in_flight++;
        place->state = BUSY;
        place->run = active;
        place->index = active->started++;
        *next = (step){RENDER, active, place};
        return true;
    }
    return false;
}

static void release_simulation(slot *place)
{
    if (place->holds_simulation)
        place->run->simulating = place->holds_simulation = false;
}

static void record(pipeline *line, const step *done, bool succeeded, const brz_error *error)
{
    brz_render_job *job = done->run->job;
    slot *place = done->slot;
    /* Ctrl-C also reaches ffmpeg, whose end is then no news. */
    line->stopped = line->stopped || line->batch->listener.stopped();
    if (!succeeded && !given_up(line, done->run))
        brz_job_fail(job, error);
    if (done->kind == CLOSE)
        return;
    release_simulation(place);
    if (succeeded && done->kind == RENDER && line->writer->append) {
        place->state = READY_TO_APPEND;
        return;
    }
    vacate(place);
    if (succeeded) {
        done->run->appended++;
        job->rendered++;
        brz_dropped_merge(&job->dropped, place->shot.dropped);
        line->batch->listener.rendered(job, job->frames.items[place->index]);
    }
}

/* ---- Taking them ---- */

/* Gives each idle thread a step, if there is one. */
static void recruit(pipeline *line)
{
    for (bool claimed = true; claimed;) {
        step next = {0};
#pragma omp critical(pipeline)
        {
            claimed = line->idle_threads > 0 && claim(line, &next);
            line->idle_threads -= claimed;
        }
        if (claimed) {
#pragma omp task firstprivate(next)
            work(line, next);
        }
    }
}

static void pass_simulation_on(void *context)
{
    slot *place = context;
#pragma omp critical(pipeline)
    release_simulation(place);
    recruit(place->line);
}

static bool open_run(const pipeline *line, run *active, brz_error *error)
{
    const brz_writer_type *type = line->writer;
    brz_writer *writer = &active->writer;
    brz_time_stage(BRZ_TIME_LOAD);
    if (!brz_job_reload(active->job, error))
        return false;
    active->simulation = brz_simulation_create(active->job->scene);
    const brz_frames *frames = &active->job->frames;
    if (!brz_simulation_may_reach(active->simulation,
                                  frames->items[frames->count - 1] / active->job->info.fps, error))
        return false;
    *writer = (brz_writer){.job = active->job, .state = brz_alloc(1, type->state_size)};
    return (!type->append || brz_atomic_open(&writer->file, active->job->path.before, error)) &&
           (!type->open || type->open(writer, error));
}

/* Goes most of the way in stages, so that the wait can be shown and interrupted. */
static bool approach(const pipeline *line, run *active, double goal, brz_error *error)
{
    const brz_batch_listener *listener = &line->batch->listener;
    brz_time_stage(BRZ_TIME_SIMULATE);
    while (active->time + 2 * seek_stage < goal) {
        bool stopped;
#pragma omp critical(pipeline)
        {
            stopped = listener->stopped();
            listener->simulating(active->job, active->time, goal);
        }
        if (stopped)
            return brz_fail(error, BRZ_CANNOT_WRITE, "stopped");
        active->time += seek_stage;
        if (!brz_simulation_seek(active->simulation, active->time, error))
            return false;
    }
    active->time = goal;
    return true;
}

static bool render(const pipeline *line, slot *place, brz_error *error)
{
    run *active = place->run;
    const brz_render_job *job = active->job;
    if (place->index == 0 && !open_run(line, active, error))
        return false;
    const brz_shot_desc desc = {.scene = job->scene,
                                .simulation = active->simulation,
                                .frame = job->frames.items[place->index],
                                .format = line->batch->target.format->pixels,
                                .over_black = brz_job_is_opaque(job),
                                .simulated = pass_simulation_on,
                                .context = place};
    const brz_finished_frame frame = {place->index, &place->shot.image, &place->encoder};
    if (!approach(line, active, brz_shutter_opens(job->scene, desc.frame), error) ||
        !brz_shot_take(&place->shot, &desc, error))
        return false;
    brz_time_stage(BRZ_TIME_ENCODE);
    return !line->writer->encode || line->writer->encode(&active->writer, &frame, error);
}

static bool close_run(const pipeline *line, run *active, brz_error *error)
{
    const brz_writer_type *type = line->writer;
    brz_writer *writer = &active->writer;
    bool closed = true;
    if (writer->job && active->appended == active->job->frames.count)
        closed = (!type->finish || type->finish(writer, error)) &&
                 (!type->append || brz_atomic_commit(&writer->file, error));
    if (writer->job && type->release)
        type->release(writer);
    brz_atomic_discard(&writer->file);
    brz_time_stage(BRZ_UNTIMED);
    free(writer->state);
    if (active->simulation)
        brz_simulation_free(active->simulation);
    brz_job_unload(active->job);
    return closed;
}

static bool take(const pipeline *line, const step *next, brz_error *error)
{
    slot *place = next->slot;
    if (next->kind == CLOSE)
        return close_run(line, next->run, error);
    if (next->kind == RENDER)
        return render(line, place, error);
    const brz_finished_frame frame = {place->index, &place->shot.image, &place->encoder};
    return line->writer->append(&next->run->writer, &frame, error);
}

static void work(pipeline *line, step next)
{
    for (bool claimed = true; claimed;) {
        recruit(line);
        brz_error error;
        /* A step is writing until it says otherwise. It may run inside another one's wait. */
        const brz_account interrupted = brz_time_stage(BRZ_TIME_WRITE);
        bool succeeded = take(line, &next, &error);
        brz_charge(interrupted);
#pragma omp critical(pipeline)
        {
            record(line, &next, succeeded, &error);
            claimed = claim(line, &next);
            line->idle_threads += !claimed;
        }
    }
}

/* One more than the threads, so that none is idle behind a frame that waits its turn. */
int brz_batch_frames_at_once(const brz_batch *batch, int threads)
{
    size_t weight = 1;
    for (size_t i = 0; i < batch->jobs.count; i++)
        weight = BRZ_MAX(weight, batch->jobs.items[i].shot_weight);
    if (weight > (size_t)HUGE_FRAME_MB << 20)
        return 1;
    return (int)BRZ_CLAMP(((size_t)FRAMES_IN_FLIGHT_MB << 20) / weight, 2, (size_t)threads + 1);
}

void brz_batch_run(brz_batch *batch)
{
    pipeline line = {.batch = batch,
                     .writer = batch->target.writer,
                     .runs = brz_alloc(batch->jobs.count, sizeof(run)),
                     .slot_count = brz_batch_frames_at_once(batch, omp_get_max_threads())};
    line.first_open = line.runs;
    line.end = line.runs + batch->jobs.count;
    for (size_t i = 0; i < batch->jobs.count; i++)
        line.runs[i].job = &batch->jobs.items[i];
    line.slots = brz_alloc(line.slot_count, sizeof *line.slots);
    for (int i = 0; i < line.slot_count; i++)
        line.slots[i].line = &line;

#pragma omp parallel
#pragma omp master
    {
        step first = {0};
        line.idle_threads = omp_get_num_threads() - 1;
        if (claim(&line, &first))
            work(&line, first);
    }

    for (int i = 0; i < line.slot_count; i++) {
        brz_shot_free(&line.slots[i].shot);
        brz_encoder_free(&line.slots[i].encoder);
    }
    free(line.slots);
    free(line.runs);
}

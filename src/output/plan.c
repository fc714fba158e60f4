#include "base/parallel.h"
#include "output/guard.h"
#include "output/sheet.h"
#include "output/target.h"
#include "output/writer.h"

#include <sys/resource.h>

/* Once the process is this large, scenes are let go after planning and loaded again to be run. */
enum { KEPT_SCENES_MB = 96 };

static bool short_of_room(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss > KEPT_SCENES_MB * 1024;
}

static void load_job(void *context, int index, int worker)
{
    (void)worker;
    brz_batch *batch = context;
    brz_render_job *job = &batch->jobs.items[index];
    if (batch->listener.stopped())
        return;
    brz_error error;
    if (!brz_job_load(job, &error))
        job->error = error;
    /* A pipe cannot be read twice. */
    bool from_file = job->inputs.count && S_ISREG(job->inputs.items[0].status.st_mode);
    if (index > 0 && from_file && short_of_room())
        brz_job_unload(job);
}

static bool is_current(const brz_render_job *job, int frame)
{
    brz_arena arena = {0};
    brz_stamp stamp = brz_job_stamp(job, frame);
    bool current = brz_file_is_current(brz_pattern_path(&arena, &job->path, frame),
                                       job->batch->target.format, &stamp);
    brz_arena_free(&arena);
    return current;
}

static void strike_if_current(void *context, int index, int worker)
{
    (void)worker;
    brz_render_job *job = context;
    if (is_current(job, job->frames.items[index]))
        job->frames.items[index] = -1;
}

static void skip_current_frames(brz_render_job *job)
{
    brz_frames *frames = &job->frames;
    size_t left = 0;
    if (job->batch->target.writer == &brz_frame_files) {
        brz_parallel_for((int)frames->count, strike_if_current, job);
        for (size_t i = 0; i < frames->count; i++)
            if (frames->items[i] >= 0)
                frames->items[left++] = frames->items[i];
    } else if (job->batch->target.in_place || !is_current(job, frames->items[0]) ||
               (job->atlas && !brz_atlas_is_current(job))) {
        left = frames->count;
    }
    job->skipped = (int)(frames->count - left);
    frames->count = left;
}

static bool prepare_outputs(brz_render_job *job, const brz_input_set *inputs, brz_error *error)
{
    const brz_request *request = &job->batch->request;
    if (!request->check &&
        !(brz_guard_outputs(job, inputs, error) && brz_sweep_leftovers(job, inputs, error)))
        return false;
    if (request->resume || request->check)
        skip_current_frames(job);
    return true;
}

bool brz_batch_plan(brz_batch *batch, brz_error *error)
{
    if (!brz_target_resolve(batch, error))
        return false;
    brz_parallel_for((int)batch->jobs.count, load_job, batch);
    brz_input_set inputs = brz_inputs_gather(batch);
    for (size_t i = 0; i < batch->jobs.count && !batch->listener.stopped(); i++) {
        brz_render_job *job = &batch->jobs.items[i];
        brz_error problem = job->error;
        if (brz_job_failed(job) || !prepare_outputs(job, &inputs, &problem)) {
            job->frames.count = 0;
            brz_job_fail(job, &problem);
        }
    }
    free(inputs.items);
    return true;
}

void brz_batch_free(brz_batch *batch)
{
    for (size_t i = 0; i < batch->jobs.count; i++) {
        brz_render_job *job = &batch->jobs.items[i];
        brz_job_unload(job);
        free(job->inputs.items);
        free(job->listed.items);
        free(job->frames.items);
        brz_arena_free(&job->arena);
    }
    free(batch->jobs.items);
    brz_arena_free(&batch->arena);
    *batch = (brz_batch){0};
}

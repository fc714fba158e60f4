#include "output/job.h"

#include "api/shot.h"
#include "output/sheet.h"
#include "output/writer.h"

#include <stdarg.h>
#include <string.h>
#include <xxhash.h>

/* Above 90, colour keeps its full resolution, which sparks need. */
enum { DEFAULT_JPEG_QUALITY = 92 };

static void note_input(void *context, const char *path)
{
    brz_render_job *job = context;
    brz_input_file *input = BRZ_PUSH(&job->inputs);
    input->path = brz_arena_printf(&job->arena, "%s", path);
    if (stat(path, &input->status) != 0)
        input->status = (struct stat){0};
}

/* Dealing frames out in turn gives each shard its share of the costly ones. Each job starts with
   the next shard, so that jobs of few frames are spread too. */
static void choose_shard(brz_render_job *job)
{
    const int *shard = job->batch->request.shard;
    size_t turn = (size_t)(job - job->batch->jobs.items);
    for (size_t i = 0; i < job->listed.count; i++)
        if (!shard[1] || (int)((turn + i) % shard[1]) == shard[0] - 1)
            *BRZ_PUSH(&job->frames) = job->listed.items[i];
}

static bool choose_frames(brz_render_job *job, brz_error *error)
{
    const brz_request *request = &job->batch->request;
    const brz_target *target = &job->batch->target;
    if (!brz_frames_parse(request->frames, job->info.frames, &job->listed, error) ||
        (request->sheet.grid[0] && !brz_sheet_plan(job, error)))
        return false;
    if (target->writer == &brz_frame_files && !job->path.digits && job->listed.count > 1)
        return brz_fail(error, BRZ_BAD_INPUT,
                        "%zu frames cannot go into the one file %s; put #### in its name, choose a "
                        "frame with --frames, or make a sheet with --sheet",
                        job->listed.count, job->path.before);
    choose_shard(job);
    return true;
}

/* Plain PNG frames carry the scene's own hash, as golden images do. */
static uint64_t hash_with_options(const brz_render_job *job)
{
    const brz_request *request = &job->batch->request;
    const brz_target *target = &job->batch->target;
    const brz_sheet_options *sheet = &request->sheet;
    uint64_t hash = brz_scene_hash(job->scene);
    if (target->writer != &brz_frame_files && target->writer != &brz_frame_stream)
        hash = XXH3_64bits_withSeed(job->listed.items, job->listed.count * sizeof(int), hash);
    else if (target->format == brz_format_named("png") && !request->smallest)
        return hash;
    const int options[] = {request->smallest, request->jpeg_quality, sheet->grid[0],
                           sheet->grid[1],    sheet->contact,        sheet->trim,
                           sheet->padding,    sheet->power_of_two};
    hash = XXH3_64bits_withSeed(options, sizeof options, hash);
    return XXH3_64bits_withSeed(target->format->name, strlen(target->format->name), hash);
}

bool brz_job_load(brz_render_job *job, brz_error *error)
{
    brz_load_desc desc = job->load;
    desc.opened = note_input;
    desc.opened_context = job;
    job->scene = brz_scene_load(&desc, error);
    if (!job->scene)
        return false;
    job->info = brz_scene_describe(job->scene);
    job->shot_weight = brz_shot_weight(job->scene, job->batch->target.format->pixels);
    if (!choose_frames(job, error))
        return brz_fail_within(error, "%s", job->load.path);
    job->stamp = brz_stamp_frame(job->scene, 0);
    job->stamp.inputs = hash_with_options(job);
    return true;
}

bool brz_job_reload(brz_render_job *job, brz_error *error)
{
    if (job->scene)
        return true;
    brz_load_desc desc = job->load;
    desc.warn = NULL;
    job->scene = brz_scene_load(&desc, error);
    return job->scene && (hash_with_options(job) == job->stamp.inputs ||
                          brz_fail(error, BRZ_BAD_INPUT, "%s: changed while the batch was running",
                                   job->load.path));
}

void brz_job_unload(brz_render_job *job)
{
    brz_scene_free(job->scene);
    job->scene = NULL;
}

void brz_job_fail(brz_render_job *job, const brz_error *error)
{
    job->error = *error;
    job->batch->listener.failed(job);
}

void brz_job_warn(const brz_render_job *job, const char *format, ...)
{
    char message[sizeof job->error.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    job->batch->listener.warn(NULL, message);
}

brz_stamp brz_job_stamp(const brz_render_job *job, int frame)
{
    brz_stamp stamp = job->stamp;
    stamp.frame = frame;
    return stamp;
}

bool brz_job_is_opaque(const brz_render_job *job)
{
    return !job->info.transparent || !job->batch->target.format->alpha ||
           job->batch->request.sheet.contact;
}

brz_encode_desc brz_job_encoding(const brz_render_job *job)
{
    int quality = job->batch->request.jpeg_quality;
    return (brz_encode_desc){.opaque = brz_job_is_opaque(job),
                             .smallest = job->batch->request.smallest,
                             .repetitive = job->batch->request.sheet.grid[0] > 0,
                             .quality = quality ? quality : DEFAULT_JPEG_QUALITY};
}

double brz_job_play_rate(const brz_render_job *job)
{
    const int *frames = job->listed.items;
    int step = job->listed.count > 1 ? frames[1] - frames[0] : 1;
    for (size_t i = 2; i < job->listed.count; i++)
        if (frames[i] - frames[i - 1] != step)
            return job->info.fps;
    return job->info.fps / step;
}

#include "cli/summary.h"

#include "api/shot.h"
#include "cli/command.h"
#include "output/job.h"
#include "output/target.h"

typedef struct totals {
    long rendered, skipped, failed;
    brz_dropped dropped;
} totals;

static totals add_up(const brz_batch *batch)
{
    totals sum = {0};
    for (size_t i = 0; i < batch->jobs.count; i++) {
        const brz_render_job *job = &batch->jobs.items[i];
        sum.rendered += job->rendered;
        sum.skipped += job->skipped;
        sum.failed += brz_job_failed(job);
        brz_dropped_merge(&sum.dropped, job->dropped);
    }
    return sum;
}

static const char *plural(long count)
{
    return count == 1 ? "" : "s";
}

static void print_dropped(const brz_render_job *job)
{
    const struct {
        int count;
        const char *what, *cause;
    } kinds[] = {
        {job->dropped.lights, "light", "in a frame, over the budget render.max_lights"},
        {job->dropped.shadows, "shadow", "in a frame, over the budget render.shadowed_lights"},
        {job->dropped.emitter_lights, "light",
         "in a frame, over the cap light_emission.max_lights"},
        {job->dropped.particles, "particle", "in all, over an emitter's cap max_particles"},
    };
    for (int i = 0; i < BRZ_COUNT(kinds); i++)
        if (kinds[i].count)
            fprintf(stderr, "  %s: dropped up to %d %s%s %s\n", job->label, kinds[i].count,
                    kinds[i].what, plural(kinds[i].count), kinds[i].cause);
}

void cli_print_summary(const brz_batch *batch, double seconds, bool stopped)
{
    const totals sum = add_up(batch);
    const long jobs = (long)batch->jobs.count;
    if (jobs == 1 && sum.failed)
        return; /* its error has said it all */
    brz_arena arena = {0};
    fprintf(
        stderr, "%s %ld frame%s %s in %.2f s%s%s\n", stopped ? "Stopped after" : "Rendered",
        sum.rendered, plural(sum.rendered),
        jobs > 1
            ? brz_arena_printf(&arena, "of %ld job%s", jobs - sum.failed, plural(jobs - sum.failed))
        : stopped
            ? brz_arena_printf(&arena, "of %s", batch->jobs.items->label)
            : brz_arena_printf(&arena, "to %s", brz_target_describe(&arena, batch->jobs.items)),
        seconds,
        sum.skipped ? brz_arena_printf(&arena, "; skipped %ld current already", sum.skipped) : "",
        sum.failed ? brz_arena_printf(&arena, "; %ld job%s failed", sum.failed, plural(sum.failed))
                   : "");
    brz_arena_free(&arena);
    for (const brz_render_job *job = batch->jobs.items; job < batch->jobs.items + jobs; job++) {
        print_dropped(job);
        if (brz_job_failed(job))
            fprintf(stderr, "  %s: failed\n", job->label);
    }
}

static void add_dropped(cJSON *json, brz_dropped dropped)
{
    cJSON *counts = cJSON_AddObjectToObject(json, "dropped");
    cJSON_AddNumberToObject(counts, "lights", dropped.lights);
    cJSON_AddNumberToObject(counts, "shadows", dropped.shadows);
    cJSON_AddNumberToObject(counts, "emitter_lights", dropped.emitter_lights);
    cJSON_AddNumberToObject(counts, "particles", dropped.particles);
}

void cli_send_summary(const brz_batch *batch, double seconds, bool stopped)
{
    const totals sum = add_up(batch);
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "event", "summary");
    cJSON_AddNumberToObject(event, "rendered", (double)sum.rendered);
    cJSON_AddNumberToObject(event, "skipped", (double)sum.skipped);
    cJSON *failed = cJSON_AddArrayToObject(event, "failed");
    for (size_t i = 0; i < batch->jobs.count; i++)
        if (brz_job_failed(&batch->jobs.items[i]))
            cJSON_AddItemToArray(failed, cJSON_CreateString(batch->jobs.items[i].label));
    add_dropped(event, sum.dropped);
    cJSON_AddBoolToObject(event, "stopped", stopped);
    cJSON_AddNumberToObject(event, "seconds", (double)(long)(seconds * 1000) / 1000);
    cli_send_event(event);
}

#include "cli/progress.h"

#include "cli/command.h"
#include "cli/summary.h"
#include "output/job.h"

#include <omp.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

/* Seconds between reports. */
static const double intervals[] = {[CLI_BAR] = 0.1, [CLI_LINES] = 2, [CLI_JSON] = 0.2};

static struct {
    cli_progress_style style;
    const brz_batch *batch;
    double started, reported;
    double first_frame; /* when it was done, so that loading and seeking do not skew the estimate */
    long done, total;
} progress;

void cli_progress_reset(cli_progress_style style)
{
    progress.style = style;
    progress.batch = NULL;
    progress.started = progress.reported = omp_get_wtime();
    progress.done = progress.total = 0;
}

static cJSON *new_event(const char *kind, const brz_render_job *job)
{
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "event", kind);
    if (job) {
        cJSON_AddStringToObject(event, "input", job->load.path);
        cJSON_AddStringToObject(event, "name", job->name);
    }
    return event;
}

void cli_progress_begin(const brz_batch *batch)
{
    progress.batch = batch;
    for (size_t i = 0; i < batch->jobs.count; i++)
        progress.total += (long)batch->jobs.items[i].frames.count;
    if (progress.style != CLI_JSON)
        return;
    cJSON *event = new_event("start", NULL);
    cJSON_AddNumberToObject(event, "jobs", (double)batch->jobs.count);
    cJSON_AddNumberToObject(event, "total", (double)progress.total);
    cJSON_AddNumberToObject(event, "threads", omp_get_max_threads());
    cli_send_event(event);
}

void cli_progress_failed(const brz_render_job *job)
{
    if (progress.batch)
        progress.total -= (long)job->frames.count - job->rendered;
    if (progress.style != CLI_JSON) {
        cli_report(&job->error);
        return;
    }
    cJSON *event = new_event("error", job);
    cJSON_AddStringToObject(event, "message", job->error.message);
    cJSON_AddNumberToObject(event, "status", job->error.status);
    cli_send_event(event);
}

static bool report_is_due(void)
{
    double now = omp_get_wtime();
    if (progress.style == CLI_SILENT || now - progress.reported < intervals[progress.style])
        return false;
    progress.reported = now;
    return true;
}

static void show(double share, const char *text)
{
    if (progress.style == CLI_LINES) {
        fprintf(stderr, "%s\n", text);
        return;
    }
    char bar[BAR_WIDTH + 1] = "", line[160];
    memset(bar, '-', BAR_WIDTH);
    memset(bar, '#', (size_t)(BRZ_CLAMP(share, 0, 1) * BAR_WIDTH));
    /* A line that wraps could not be drawn over. */
    struct winsize terminal;
    size_t room = ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col
                      ? BRZ_MIN(terminal.ws_col, sizeof line)
                      : sizeof line;
    snprintf(line, room, "[%s] %s", bar, text);
    cli_show_status(line);
}

void cli_progress_simulating(const brz_render_job *job, double time, double goal)
{
    if (!report_is_due())
        return;
    if (progress.style == CLI_JSON) {
        cJSON *event = new_event("simulate", job);
        cJSON_AddNumberToObject(event, "time", time);
        cJSON_AddNumberToObject(event, "goal", goal);
        cli_send_event(event);
        return;
    }
    char text[128];
    snprintf(text, sizeof text, "simulating %.0f of %.0f s of %s", time, goal, job->name);
    show(time / goal, text);
}

static void send_frame(const brz_render_job *job, int frame)
{
    brz_arena arena = {0};
    cJSON *event = new_event("frame", job);
    cJSON_AddNumberToObject(event, "frame", frame);
    cJSON_AddStringToObject(event, "output", brz_pattern_path(&arena, &job->path, frame));
    cJSON_AddNumberToObject(event, "done", (double)progress.done);
    cJSON_AddNumberToObject(event, "total", (double)progress.total);
    cli_send_event(event);
    brz_arena_free(&arena);
}

void cli_progress_rendered(const brz_render_job *job, int frame)
{
    progress.total += brz_job_failed(job); /* it was in flight, and has been written off */
    if (++progress.done == 1)
        progress.first_frame = omp_get_wtime();
    if (progress.style == CLI_JSON) {
        send_frame(job, frame);
    } else if (progress.done > 1 && progress.done < progress.total && report_is_due()) {
        double each = (progress.reported - progress.first_frame) / (double)(progress.done - 1);
        long left = (long)(each * (double)(progress.total - progress.done)) + 1;
        char text[128];
        snprintf(text, sizeof text, "%ld/%ld frames, %ld:%02ld left", progress.done, progress.total,
                 left / 60, left % 60);
        show((double)progress.done / (double)progress.total, text);
    }
}

void cli_progress_end(const brz_batch *batch, bool stopped)
{
    double seconds = omp_get_wtime() - progress.started;
    cli_show_status("");
    if (progress.style == CLI_JSON)
        cli_send_summary(batch, seconds, stopped);
    else if (progress.style != CLI_SILENT)
        cli_print_summary(batch, seconds, stopped);
}

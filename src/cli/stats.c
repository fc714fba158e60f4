#include "cli/stats.h"

#include "base/stopwatch.h"
#include "cli/command.h"
#include "output/writer.h"

enum { MANY_CORES = 32 };

static const char *const stage_names[BRZ_TIMED_STAGES] = {
    [BRZ_TIME_LOAD] = "load",     [BRZ_TIME_SIMULATE] = "simulate", [BRZ_TIME_LIGHTS] = "lights",
    [BRZ_TIME_BIN] = "bin",       [BRZ_TIME_TILES] = "tiles",       [BRZ_TIME_POST] = "post",
    [BRZ_TIME_ENCODE] = "encode", [BRZ_TIME_WRITE] = "write"};

typedef struct stats {
    long frames;
    double seconds[BRZ_TIMED_STAGES], serial_seconds[BRZ_TIMED_STAGES], total;
    double serial, in_turn; /* shares of the time after loading */
    int frames_at_once;     /* with MANY_CORES */
    double speedup_limit;
} stats;

static double share(double part, double whole)
{
    return whole > 0 ? part / whole : 0;
}

/* Amdahl's law holds for each frame in flight, and again for the steps that go in turn. */
static double speedup_limit(const stats *run)
{
    double one_frame = run->serial + (1 - run->serial) / MANY_CORES;
    double slowest = BRZ_MAX(one_frame / run->frames_at_once, run->in_turn);
    return 1 / BRZ_MAX(slowest, 1.0 / MANY_CORES);
}

static stats gather(const brz_batch *batch)
{
    stats run = {.frames_at_once = brz_batch_frames_at_once(batch, MANY_CORES)};
    for (size_t i = 0; i < batch->jobs.count; i++)
        run.frames += batch->jobs.items[i].rendered;
    double serial = 0;
    for (brz_timed_stage stage = BRZ_TIME_LOAD; stage < BRZ_TIMED_STAGES; stage++) {
        run.serial_seconds[stage] = brz_stopwatch_seconds((brz_account){stage, false});
        run.seconds[stage] =
            run.serial_seconds[stage] + brz_stopwatch_seconds((brz_account){stage, true});
        run.total += run.seconds[stage];
        serial += stage == BRZ_TIME_LOAD ? 0 : run.serial_seconds[stage];
    }
    const double after_loading = run.total - run.seconds[BRZ_TIME_LOAD];
    const double appending = batch->target.writer->append ? run.serial_seconds[BRZ_TIME_WRITE] : 0;
    run.serial = share(serial, after_loading);
    /* The simulation and the stream overlap each other, so the longer one counts. */
    run.in_turn = share(BRZ_MAX(run.serial_seconds[BRZ_TIME_SIMULATE], appending), after_loading);
    run.speedup_limit = speedup_limit(&run);
    return run;
}

void cli_print_stats(const brz_batch *batch)
{
    const stats run = gather(batch);
    fprintf(stderr, "%-9s%10s%12s%8s%8s\n", "stage", "thread s", "ms a frame", "share", "serial");
    for (int stage = BRZ_TIME_LOAD; stage < BRZ_TIMED_STAGES; stage++)
        fprintf(stderr, "%-9s%10.3f%12.2f%7.1f%%%7.1f%%\n", stage_names[stage], run.seconds[stage],
                1000 * share(run.seconds[stage], (double)run.frames),
                100 * share(run.seconds[stage], run.total),
                100 * share(run.serial_seconds[stage], run.total));
    if (!run.frames)
        return;
    fprintf(stderr,
            "After loading, %.1f%% of a frame is serial. Other frames overlap it, but for %.1f%%\n"
            "that goes in turn (the simulation, or writing to one stream).\n"
            "%d cores would hold %d frame%s at once, and be at most %.1f times as fast as one.\n",
            100 * run.serial, 100 * run.in_turn, MANY_CORES, run.frames_at_once,
            run.frames_at_once == 1 ? "" : "s", run.speedup_limit);
}

void cli_send_stats(const brz_batch *batch)
{
    const stats run = gather(batch);
    cJSON *event = cJSON_CreateObject();
    cJSON_AddStringToObject(event, "event", "stats");
    cJSON *stages = cJSON_AddObjectToObject(event, "stages");
    for (int stage = BRZ_TIME_LOAD; stage < BRZ_TIMED_STAGES; stage++) {
        cJSON *times = cJSON_AddObjectToObject(stages, stage_names[stage]);
        cJSON_AddNumberToObject(times, "seconds", run.seconds[stage]);
        cJSON_AddNumberToObject(times, "serial_seconds", run.serial_seconds[stage]);
    }
    if (run.frames) {
        cJSON_AddNumberToObject(event, "serial", run.serial);
        cJSON_AddNumberToObject(event, "in_turn", run.in_turn);
        cJSON_AddNumberToObject(event, "frames_at_once", run.frames_at_once);
        cJSON_AddNumberToObject(event, "speedup_limit", run.speedup_limit);
    }
    cli_send_event(event);
}

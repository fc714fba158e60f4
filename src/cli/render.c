#include "base/stopwatch.h"
#include "cli/progress.h"
#include "cli/stats.h"
#include "cli/sweep.h"
#include "cli/watch.h"
#include "output/job.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { MAX_GRID = 1024, MAX_PADDING = 256, MAX_SHARDS = 1000000 };

static brz_request request;
static struct {
    cli_texts sweeps;
    int contact_grid[2];
    const char *progress;
    bool watch, stats, quiet;
} given;

static const cli_option options[] = {
    {"output", "OUTPUT",
     "A pattern (fire_####.png), a folder, one file (fire.mp4) or - for standard output. {name} "
     "stands for each job's name. The default is out/{name}/.",
     'o', .text = &request.output},
    {"frames", "LIST", "The frames to render, such as 12, 0-59 or 1-3,7,10-50:2.",
     .text = &request.frames},
    {"format", "NAME", "The format, where no extension picks it.", .text = &request.format,
     CLI_CHOICES(BRZ_FORMAT_NAMES)},
    {"smallest", NULL, "Take much longer, for smaller PNG or OpenEXR files.",
     .flag = &request.smallest},
    {"jpeg-quality", "N", "From 1 to 100. The default is 92.", .integer = &request.jpeg_quality,
     .min = 1, .max = 100},
    {"sheet", "COLSxROWS", "Make a sprite sheet and its JSON atlas. --size is then one cell.",
     .pair = request.sheet.grid, .separator = 'x', .min = 1, .max = MAX_GRID},
    {"trim", NULL, "Cut each cell down to what shows, and pack them closely.",
     .flag = &request.sheet.trim},
    {"padding", "PIXELS", "Space between the cells of a sheet.", .integer = &request.sheet.padding,
     .min = 0, .max = MAX_PADDING},
    {"power-of-two", NULL, "Round the sheet's sides up to powers of two.",
     .flag = &request.sheet.power_of_two},
    {"atlas", "FILE", "Where the atlas goes. The default is the sheet's name with .json.",
     .text = &request.sheet.atlas},
    {"contact-sheet", "COLSxROWS", "Make one picture of numbered frames, spread over the scene.",
     .pair = given.contact_grid, .separator = 'x', .min = 1, .max = MAX_GRID},
    {"sweep", "PATH=VALUES",
     "Render once for each value, as in render.seed=1..8 or embers.rate=10,20,40. May be repeated, "
     "for every combination.",
     .texts = &given.sweeps},
    {"shard", "I/N", "Render only the Ith of N shares of the frames, counting from 1.",
     .pair = request.shard, .separator = '/', .min = 1, .max = MAX_SHARDS},
    {"resume", NULL, "Skip files that are whole and come from the same inputs, options and build.",
     .flag = &request.resume},
    {"check", NULL,
     "Render nothing; list the frames that --resume would render, and exit with 1 if there are "
     "any.",
     .flag = &request.check},
    {"clean", NULL, "Delete frames that an earlier run left and this one does not replace.",
     .flag = &request.clean},
    {"watch", NULL, "Render again whenever a scene or one of its files changes.",
     .flag = &given.watch},
    {"progress", "STYLE", "The default is a bar on a terminal, and lines elsewhere.",
     .text = &given.progress, CLI_CHOICES(CLI_PROGRESS_NAMES)},
    {"stats", NULL, "Show the time that each stage took, and how much of it is serial.",
     .flag = &given.stats},
    {"quiet", NULL, "Hide progress and the summary.", 'q', .flag = &given.quiet},
    {0},
};

static atomic_int caught_signal;
static const brz_batch *watched; /* while it runs, under --watch */
static bool outdated;

static void note_signal(int number)
{
    caught_signal = number;
}

/* The first signal lets frames in flight finish; a second ends the process at once. One that is
   ignored, as under nohup, stays so. */
static void catch_signals(void)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESETHAND};
    for (int i = 0; i < BRZ_COUNT(numbers); i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
    }
}

static bool stopped(void)
{
    if (watched && !outdated)
        outdated = cli_inputs_changed_lately(watched);
    return caught_signal || outdated;
}

/* Why the options do not go together, or NULL. */
static const char *conflict(void)
{
    const brz_sheet_options *sheet = &request.sheet;
    if (request.shard[0] > request.shard[1])
        return "--shard I/N counts from 1 to N";
    if (sheet->grid[0] && given.contact_grid[0])
        return "give --sheet or --contact-sheet, not both";
    if (!sheet->grid[0] && (sheet->trim || sheet->power_of_two || sheet->atlas))
        return "--trim, --power-of-two and --atlas need --sheet";
    if (!sheet->grid[0] && !given.contact_grid[0] && sheet->padding)
        return "--padding needs --sheet or --contact-sheet";
    if (request.check && (request.clean || given.watch))
        return "--check changes nothing, so it takes neither --clean nor --watch";
    return NULL;
}

static cli_progress_style progress_style(void)
{
    static const char *const names[] = {CLI_PROGRESS_NAMES};
    if (given.quiet)
        return CLI_SILENT;
    for (int style = 0; given.progress && style < BRZ_COUNT(names); style++)
        if (strcmp(given.progress, names[style]) == 0)
            return (cli_progress_style)style;
    return isatty(STDERR_FILENO) ? CLI_BAR : CLI_LINES;
}

static int list_missing(brz_batch *batch)
{
    long missing = 0, current = 0;
    for (size_t i = 0; i < batch->jobs.count; i++) {
        const brz_render_job *job = &batch->jobs.items[i];
        if (job->frames.count)
            printf("%s: %s\n", job->label, brz_frames_describe(&batch->arena, &job->frames));
        missing += (long)job->frames.count;
        current += job->skipped;
    }
    fflush(stdout);
    if (progress_style() < CLI_JSON)
        fprintf(stderr, "Checked frames: %ld current, %ld missing or out of date\n", current,
                missing);
    return missing ? BRZ_DIFFERENT : BRZ_OK;
}

static int run_planned(brz_batch *batch)
{
    int status = BRZ_OK;
    if (request.check) {
        status = list_missing(batch);
    } else {
        cli_progress_begin(batch);
        watched = given.watch ? batch : NULL;
        brz_batch_run(batch);
        watched = NULL;
        cli_progress_end(batch, stopped());
        outdated = false;
    }
    if (given.stats)
        (progress_style() == CLI_JSON ? cli_send_stats : cli_print_stats)(batch);
    for (size_t i = 0; i < batch->jobs.count; i++)
        status = BRZ_MAX(status, (int)batch->jobs.items[i].error.status);
    return status;
}

static void await_change(const brz_batch *batch)
{
    if (progress_style() < CLI_JSON && !caught_signal)
        fputs("Watching for changes; Ctrl-C stops.\n", stderr);
    while (!caught_signal && !cli_inputs_changed(batch))
        cli_watch_pause();
    cli_watch_pause(); /* for the rest of a save */
}

static int run(int count, char **inputs)
{
    if (progress_style() == CLI_JSON)
        cli_use_json_messages();
    if (conflict())
        return cli_usage_error("%s", conflict());
    request.sheet.contact = given.contact_grid[0] > 0;
    if (request.sheet.contact)
        memcpy(request.sheet.grid, given.contact_grid, sizeof given.contact_grid);
    catch_signals();
    int status;
    bool again;
    do {
        brz_batch batch = {request,
                           {cli_warn, cli_progress_failed, cli_progress_simulating,
                            cli_progress_rendered, stopped}};
        brz_error error;
        cli_progress_reset(progress_style());
        if (given.stats)
            brz_stopwatch_start();
        brz_time_stage(BRZ_TIME_LOAD);
        bool planned = cli_add_jobs(&batch, count, inputs, &given.sweeps, &error) &&
                       brz_batch_plan(&batch, &error);
        brz_time_stage(BRZ_UNTIMED);
        status = planned ? run_planned(&batch) : cli_report(&error);
        again = planned && given.watch;
        if (again)
            await_change(&batch);
        brz_batch_free(&batch);
        request.resume = true; /* what a change did not touch stays */
    } while (again && !caught_signal);
    if (caught_signal)
        raise(caught_signal); /* so that a calling shell stops too */
    return status;
}

const cli_command cli_render_command = {
    "render",
    "INPUT...",
    1,
    CLI_ANY_NUMBER,
    "Render scenes to frames, sprite sheets or video",
    "An INPUT is a scene, or anything that `brazier import` reads. The output's extension picks "
    "the format, and missing folders are made. An input that fails does not stop the others.",
    options,
    .loads_scenes = true,
    .examples =
        (const cli_example[]){
            {"render fire.json", "Every frame, to out/fire/fire_0000.png and so on."},
            {"render fire.json --frames 30 --size 1920x1080 -o still.png", "One picture."},
            {"render fire.json -o fire.mp4", "A video, through ffmpeg."},
            {"render fire.json --frames 0-15 --size 128x128 --sheet 4x4 -o sprites.png",
             "A sprite sheet, and its atlas sprites.json."},
            {"render fire.json --sweep render.seed=1..4 --frames 30 -o {name}.png",
             "Four variations, from fire_seed-1.png on."},
            {"render fire.json --shard 2/8 --resume -o frames/", "One machine's share of a job."},
            {0}},
    .run = run,
};

/* Many scenes to many files. A batch is planned in full, so that whatever can be refused is refused
   before any frame is rendered, and then run. */
#ifndef BRZ_OUTPUT_BATCH_H
#define BRZ_OUTPUT_BATCH_H

#include "output/frames.h"
#include "output/stamp.h"

#include <brazier/brazier.h>
#include <sys/stat.h>

enum { BRZ_MAX_JOBS = 10000 };

typedef struct brz_sheet_options {
    int grid[2];  /* columns and rows; 0 for no sheet */
    bool contact; /* for looking at: numbered, opaque and with no atlas */
    bool trim, power_of_two;
    int padding;
    const char *atlas; /* or NULL, for beside the sheet */
} brz_sheet_options;

/* What is asked of every job. */
typedef struct brz_request {
    const char *output, *format, *frames; /* as on the command line, or NULL */
    brz_sheet_options sheet;
    int shard[2]; /* which, from 1, and of how many; 0 for all frames */
    bool resume, clean, smallest;
    bool check;       /* only find the frames that are not current, and write nothing */
    int jpeg_quality; /* 0 for the default */
} brz_request;

/* Where the request sends frames. Paths may still hold {name}. */
typedef struct brz_target {
    const brz_format *format;
    const struct brz_writer_type *writer;
    brz_file_pattern path;
    bool in_place;  /* standard output, a pipe or a device */
    bool is_folder; /* the output named a folder, and not the files in it */
} brz_target;

typedef struct brz_input_file {
    const char *path;
    struct stat status; /* just before it was read; zeroed if it was missing */
} brz_input_file;

/* One input, with one value of each sweep. */
typedef struct brz_render_job {
    /* From the caller. */
    brz_load_desc load;
    const char *name;  /* in file names */
    const char *label; /* in messages */

    /* From planning. */
    struct brz_batch *batch;
    brz_file_pattern path;
    const char *atlas; /* or NULL */
    BRZ_ARRAY(brz_input_file) inputs;
    brz_scene *scene; /* NULL while a large batch has no room for it */
    brz_scene_info info;
    size_t shot_weight;
    brz_frames listed; /* by the request, for all shards */
    brz_frames frames; /* left to render */
    int skipped;       /* frames that are current already */
    brz_stamp stamp;   /* of its frame 0, options included */

    /* From running. */
    int rendered;
    brz_dropped dropped; /* the most in any frame */
    brz_error error;     /* BRZ_OK unless the job failed */
    brz_arena arena;
} brz_render_job;

/* Any thread may call these. Calls of `warn` may overlap, and while loading so may `stopped`. */
typedef struct brz_batch_listener {
    void (*warn)(void *unused, const char *message);
    void (*failed)(const brz_render_job *job);
    void (*simulating)(const brz_render_job *job, double time, double goal);
    void (*rendered)(const brz_render_job *job, int frame);
    bool (*stopped)(void);
} brz_batch_listener;

/* Fill in the request, the listener and the jobs, and leave the rest zeroed. */
typedef struct brz_batch {
    brz_request request;
    brz_batch_listener listener;
    BRZ_ARRAY(brz_render_job) jobs;
    brz_target target;
    brz_arena arena;
} brz_batch;

/* Fails if the request itself is wrong. A job that cannot be done fails alone. */
bool brz_batch_plan(brz_batch *batch, brz_error *error);
void brz_batch_run(brz_batch *batch);
void brz_batch_free(brz_batch *batch);

/* How many frames a planned batch keeps in flight, which memory limits. */
int brz_batch_frames_at_once(const brz_batch *batch, int threads);

#endif

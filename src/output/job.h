/* What planning, running and writing share about one job. */
#ifndef BRZ_OUTPUT_JOB_H
#define BRZ_OUTPUT_JOB_H

#include "output/batch.h"

/* Loads the scene for the first time, and chooses the frames. */
bool brz_job_load(brz_render_job *job, brz_error *error);

/* Loads the scene again if it was let go. */
bool brz_job_reload(brz_render_job *job, brz_error *error);
void brz_job_unload(brz_render_job *job);

static inline bool brz_job_failed(const brz_render_job *job)
{
    return job->error.status != BRZ_OK;
}

/* Records the error and tells the listener. */
void brz_job_fail(brz_render_job *job, const brz_error *error);
void brz_job_warn(const brz_render_job *job, const char *format, ...) BRZ_PRINTF(2);

brz_stamp brz_job_stamp(const brz_render_job *job, int frame);

/* Whether its files have no alpha, or need none. */
bool brz_job_is_opaque(const brz_render_job *job);
brz_encode_desc brz_job_encoding(const brz_render_job *job);

/* Frames a second in a clip. Evenly spaced frames keep the scene's speed. */
double brz_job_play_rate(const brz_render_job *job);

#endif

/* Writers take one job's frames to its files. */
#ifndef BRZ_OUTPUT_WRITER_H
#define BRZ_OUTPUT_WRITER_H

#include "output/atomic.h"
#include "output/job.h"

typedef struct brz_writer {
    const brz_render_job *job;
    brz_atomic file; /* open throughout, for a type that has `append` */
    void *state;     /* `state_size` bytes, zeroed */
} brz_writer;

typedef struct brz_finished_frame {
    size_t index; /* in the job's frames */
    const brz_image *image;
    brz_encoder *encoder; /* keeps what `encode` makes until `append` is done */
} brz_finished_frame;

/* Any step may be NULL. */
typedef struct brz_writer_type {
    size_t state_size;
    bool (*open)(brz_writer *writer, brz_error *error);
    /* In any order, and on several threads at once. */
    bool (*encode)(const brz_writer *writer, const brz_finished_frame *frame, brz_error *error);
    /* In order, one at a time. */
    bool (*append)(brz_writer *writer, const brz_finished_frame *frame, brz_error *error);
    bool (*finish)(brz_writer *writer, brz_error *error);
    /* Comes last, whether or not the others succeeded. */
    void (*release)(brz_writer *writer);
} brz_writer_type;

extern const brz_writer_type brz_frame_files, brz_frame_stream, brz_apng_writer, brz_video_writer,
    brz_sheet_writer;

#endif

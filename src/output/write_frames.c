#include "base/stopwatch.h"
#include "output/writer.h"

static bool encode_still(const brz_writer *writer, const brz_finished_frame *frame,
                         brz_error *error)
{
    const brz_render_job *job = writer->job;
    const brz_format *format = job->batch->target.format;
    brz_stamp stamp = brz_job_stamp(job, job->frames.items[frame->index]);
    return !format->encode || brz_encode_stamped(frame->encoder, format, frame->image,
                                                 brz_job_encoding(job), &stamp, error);
}

static bool append_still(brz_atomic *file, const brz_render_job *job,
                         const brz_finished_frame *frame, brz_error *error)
{
    if (!job->batch->target.format->encode)
        return brz_atomic_append(file, frame->image->pixels, brz_image_size(frame->image), error);
    return brz_atomic_append(file, frame->encoder->file.items, frame->encoder->file.count, error);
}

static bool write_own_file(const brz_writer *writer, const brz_finished_frame *frame,
                           brz_error *error)
{
    if (!encode_still(writer, frame, error))
        return false;
    brz_time_stage(BRZ_TIME_WRITE);
    const brz_render_job *job = writer->job;
    brz_arena_reset(&frame->encoder->scratch);
    const char *path =
        brz_pattern_path(&frame->encoder->scratch, &job->path, job->frames.items[frame->index]);
    brz_atomic file;
    bool written = brz_atomic_open(&file, path, error) && append_still(&file, job, frame, error) &&
                   brz_atomic_commit(&file, error);
    brz_atomic_discard(&file);
    return written;
}

static bool append_to_stream(brz_writer *writer, const brz_finished_frame *frame, brz_error *error)
{
    return append_still(&writer->file, writer->job, frame, error);
}

const brz_writer_type brz_frame_files = {.encode = write_own_file};
const brz_writer_type brz_frame_stream = {.encode = encode_still, .append = append_to_stream};

#include "image/png_chunks.h"
#include "output/writer.h"

#include <math.h>

typedef struct animation {
    uint32_t delay; /* seconds, as a 16-bit numerator above a 16-bit denominator */
} animation;

static uint32_t nearest_delay(double rate)
{
    uint32_t best = (uint32_t)UINT16_MAX << 16 | 1;
    double least_error = 1;
    for (uint32_t above = 1; above <= UINT16_MAX && least_error > 1e-9; above++) {
        double below = round(above * rate), error = fabs(below / (above * rate) - 1);
        if (below >= 1 && below <= UINT16_MAX && error < least_error) {
            least_error = error;
            best = above << 16 | (uint32_t)below;
        }
    }
    return best;
}

static bool open_animation(brz_writer *writer, brz_error *error)
{
    (void)error;
    *(animation *)writer->state = (animation){nearest_delay(brz_job_play_rate(writer->job))};
    return true;
}

static void put_header(brz_buffer *file, const brz_render_job *job, const brz_image *image)
{
    char note[BRZ_NOTE_SIZE];
    brz_stamp stamp = brz_job_stamp(job, job->frames.items[0]);
    brz_stamp_format(&stamp, note);
    brz_png_begin(file, image, &(brz_encode_desc){.opaque = brz_job_is_opaque(job), .note = note});
    size_t start = brz_png_begin_chunk(file, "acTL");
    brz_png_put32(file, (uint32_t)job->frames.count);
    brz_png_put32(file, 0); /* play for ever */
    brz_png_end_chunk(file, start);
}

/* Every frame is whole and replaces the last, so each is encoded on its own. */
static bool encode_frame(const brz_writer *writer, const brz_finished_frame *frame,
                         brz_error *error)
{
    (void)error;
    const brz_image *image = frame->image;
    const uint32_t index = (uint32_t)frame->index;
    brz_buffer *file = &frame->encoder->file;
    file->count = 0;
    if (index == 0)
        put_header(file, writer->job, image);

    const uint32_t control[] = {index ? 2 * index - 1 : 0,
                                image->width,
                                image->height,
                                0,
                                0,
                                ((const animation *)writer->state)->delay};
    size_t start = brz_png_begin_chunk(file, "fcTL");
    for (int i = 0; i < BRZ_COUNT(control); i++)
        brz_png_put32(file, control[i]);
    brz_buffer_append(file, (uint8_t[2]){0}, 2); /* no disposal, no blending */
    brz_png_end_chunk(file, start);

    start = brz_png_begin_chunk(file, index ? "fdAT" : "IDAT");
    if (index)
        brz_png_put32(file, 2 * index);
    brz_encode_desc desc = brz_job_encoding(writer->job);
    brz_png_compress(frame->encoder, image, &desc);
    brz_png_end_chunk(file, start);
    if (index == writer->job->frames.count - 1)
        brz_png_end(file);
    return true;
}

static bool append_frame(brz_writer *writer, const brz_finished_frame *frame, brz_error *error)
{
    const brz_buffer *chunks = &frame->encoder->file;
    return brz_atomic_append(&writer->file, chunks->items, chunks->count, error);
}

const brz_writer_type brz_apng_writer = {sizeof(animation), .open = open_animation,
                                         .encode = encode_frame, .append = append_frame};

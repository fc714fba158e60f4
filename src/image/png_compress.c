#include "base/parallel.h"
#include "image/png_chunks.h"
#include "image/png_rows.h"

#include <assert.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

/* A strip is filtered and compressed while it is in one core's cache. */
enum { STRIP_BYTES = 192 << 10, DEFLATE_SLACK = 1024 };

typedef struct workspace {
    struct isal_zstream stream;
    uint8_t *rows, *filtered, *level_buffer;
} workspace;

typedef struct strip {
    uint8_t *compressed;
    size_t size, filtered_size;
    uint32_t adler;
} strip;

typedef struct strip_job {
    brz_png_rows rows;
    int strip_rows, count;
    size_t room;
    strip *strips;
    workspace *workspaces;
} strip_job;

/* Strips end on a byte and refer to nothing before them, so they join into one stream. */
static void compress_strip(void *context, int index, int worker)
{
    const strip_job *job = context;
    workspace *space = &job->workspaces[worker];
    strip *part = &job->strips[index];
    int first = index * job->strip_rows;
    int count = BRZ_MIN(job->strip_rows, job->rows.image->height - first);
    BRZ_DISPATCH(brz_png_filter_rows)
    (&job->rows, BRZ_FILTER_PAETH, first, count, space->rows, space->filtered);
    part->filtered_size = count * job->rows.row_size;
    part->adler = isal_adler32(1, space->filtered, part->filtered_size);

    struct isal_zstream *stream = &space->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = space->level_buffer;
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->end_of_stream = index == job->count - 1;
    stream->flush = stream->end_of_stream ? NO_FLUSH : FULL_FLUSH;
    stream->next_in = space->filtered;
    stream->avail_in = (uint32_t)part->filtered_size;
    stream->next_out = part->compressed;
    stream->avail_out = (uint32_t)job->room;
    int status = isal_deflate_stateless(stream);
    assert(status == COMP_OK); /* there is room to store the strip as it is */
    (void)status;
    part->size = stream->total_out;
}

static void compress_fast(brz_encoder *encoder, const brz_png_rows *rows)
{
    brz_arena *arena = &encoder->scratch;
    strip_job job = {.rows = *rows, .strip_rows = (int)BRZ_MAX(STRIP_BYTES / rows->row_size, 1)};
    job.count = (rows->image->height + job.strip_rows - 1) / job.strip_rows;
    job.room = job.strip_rows * rows->row_size + DEFLATE_SLACK;
    job.strips = brz_arena_alloc(arena, job.count, sizeof *job.strips);
    BRZ_RESERVE(&encoder->strips, job.count * job.room);
    for (int i = 0; i < job.count; i++)
        job.strips[i].compressed = encoder->strips.items + i * job.room;
    int workers = BRZ_MIN(brz_worker_count(), job.count == 1 ? 1 : brz_worker_count());
    job.workspaces = brz_arena_aligned(arena, workers, sizeof *job.workspaces);
    for (workspace *space = job.workspaces; space < job.workspaces + workers; space++) {
        space->rows = brz_arena_aligned(arena, brz_png_scratch_size(rows), 1);
        space->filtered = brz_arena_aligned(arena, job.room, 1);
        space->level_buffer = brz_arena_aligned(arena, ISAL_DEF_LVL1_DEFAULT, 1);
    }
    brz_parallel_for(job.count, compress_strip, &job);

    static const uint8_t zlib_header[] = {0x78, 0x01};
    brz_buffer_append(&encoder->file, zlib_header, sizeof zlib_header);
    uLong adler = 1;
    for (const strip *part = job.strips; part < job.strips + job.count; part++) {
        brz_buffer_append(&encoder->file, part->compressed, part->size);
        adler = adler32_combine(adler, part->adler, (z_off_t)part->filtered_size);
    }
    brz_png_put32(&encoder->file, (uint32_t)adler);
}

void brz_png_compress(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc)
{
    brz_png_rows rows = {.image = image, .channels = desc->opaque ? 3 : 4};
    rows.pixel_size = rows.channels * (image->format == BRZ_RGBA16 ? 2 : 1);
    rows.row_size = 1 + (size_t)image->width * rows.pixel_size;
    brz_arena_reset(&encoder->scratch);
    compress_fast(encoder, &rows);
}

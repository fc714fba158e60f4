#include "base/parallel.h"
#include "image/deflate.h"
#include "image/png_chunks.h"
#include "image/png_rows.h"

#include <isa-l/igzip_lib.h>
#include <string.h>
#include <zlib.h>

/* A strip is filtered and compressed while it is in one core's cache. */
enum { STRIP_BYTES = 320 << 10 };
enum { TRIAL_LEVEL = 6 };

static int rows_in_strip(const brz_png_rows *rows)
{
    size_t strips = rows->image->height * rows->row_size / STRIP_BYTES + 1;
    return (int)((rows->image->height + strips - 1) / strips);
}

/* ---- Fast: Paeth's filter and ISA-L ---- */

typedef struct workspace {
    brz_deflater *deflater;
    uint8_t *rows, *filtered;
} workspace;

typedef struct strip {
    uint8_t *compressed;
    size_t size, filtered_size;
    uint32_t adler;
} strip;

typedef struct strip_job {
    brz_png_rows rows;
    int strip_rows, count;
    strip *strips;
    workspace *workspaces;
} strip_job;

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
    part->size =
        brz_deflate(space->deflater, index == job->count - 1 ? BRZ_LAST_BLOCKS : BRZ_MORE_BLOCKS,
                    space->filtered, part->filtered_size, part->compressed);
}

static void compress_fast(brz_encoder *encoder, const brz_png_rows *rows, bool repetitive)
{
    brz_arena *arena = &encoder->scratch;
    strip_job job = {.rows = *rows, .strip_rows = rows_in_strip(rows)};
    job.count = (rows->image->height + job.strip_rows - 1) / job.strip_rows;
    const size_t room = job.strip_rows * rows->row_size + BRZ_DEFLATE_SLACK;
    job.strips = brz_arena_alloc(arena, job.count, sizeof *job.strips);
    BRZ_RESERVE(&encoder->strips, job.count * room);
    for (int i = 0; i < job.count; i++)
        job.strips[i].compressed = encoder->strips.items + i * room;
    int workers = brz_worker_count();
    job.workspaces = brz_arena_aligned(arena, workers, sizeof *job.workspaces);
    for (workspace *space = job.workspaces; space < job.workspaces + workers; space++) {
        space->rows = brz_arena_aligned(arena, brz_png_scratch_size(rows), 1);
        space->filtered = brz_arena_aligned(arena, room, 1);
        space->deflater = brz_deflater_create(arena, !repetitive);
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

/* ---- Smallest: the best filter for each strip, by trial, and zlib at its best ---- */

/* Appends a whole zlib stream. */
static void deflate_into(brz_buffer *to, uint8_t *bytes, size_t size, int level)
{
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    if (deflateInit2(&stream, level, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_FILTERED) != Z_OK)
        brz_out_of_memory();
    stream.avail_out = (uInt)deflateBound(&stream, size);
    BRZ_RESERVE(to, to->count + stream.avail_out);
    stream.next_out = to->items + to->count;
    deflate(&stream, Z_FINISH);
    to->count += stream.total_out;
    deflateEnd(&stream);
}

typedef struct trial_job {
    const brz_png_rows *rows;
    uint8_t *filtered;
} trial_job;

static void filter_by_trial(void *context, int index, int worker)
{
    (void)worker;
    const trial_job *job = context;
    const brz_png_rows *rows = job->rows;
    const int first = index * rows_in_strip(rows);
    const int count = BRZ_MIN(rows_in_strip(rows), rows->image->height - first);
    const size_t size = count * rows->row_size;
    uint8_t *scratch = brz_alloc_aligned(brz_png_scratch_size(rows), 1);
    uint8_t *tried = brz_alloc_aligned(size + BRZ_PNG_MARGIN, 1);
    brz_buffer packed = {0};
    size_t least = SIZE_MAX;
    for (brz_png_filter filter = 0; filter < BRZ_FILTER_COUNT; filter++) {
        BRZ_DISPATCH(brz_png_filter_rows)(rows, filter, first, count, scratch, tried);
        packed.count = 0;
        deflate_into(&packed, tried, size, TRIAL_LEVEL);
        if (packed.count < least) {
            least = packed.count;
            memcpy(job->filtered + first * rows->row_size, tried, size);
        }
    }
    free(packed.items);
    free(tried);
    free(scratch);
}

static void compress_smallest(brz_encoder *encoder, const brz_png_rows *rows)
{
    const int height = rows->image->height, strip_rows = rows_in_strip(rows);
    trial_job job = {rows, brz_arena_aligned(&encoder->scratch, height, rows->row_size)};
    brz_parallel_for((height + strip_rows - 1) / strip_rows, filter_by_trial, &job);
    deflate_into(&encoder->file, job.filtered, height * rows->row_size, Z_BEST_COMPRESSION);
}

void brz_png_compress(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc)
{
    brz_png_rows rows = {.image = image};
    rows.pixel_size = (desc->opaque ? 3 : 4) * (image->format == BRZ_RGBA16 ? 2 : 1);
    rows.row_size = 1 + (size_t)image->width * rows.pixel_size;
    brz_arena_reset(&encoder->scratch);
    if (desc->smallest)
        compress_smallest(encoder, &rows);
    else
        compress_fast(encoder, &rows, desc->repetitive);
}

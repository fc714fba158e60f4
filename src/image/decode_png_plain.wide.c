/* The PNGs that renderers and screenshots make, decoded several times as fast as by libpng: ISA-L
   inflates them, and each lane unfilters a row of its own. */
#include "image/decode_formats.h"
#include "image/png_paeth.h"
#include "image/png_rows.h"
#include "image/png_walk.h"

#include <isa-l/igzip_lib.h>
#include <string.h>

enum { BAND = BRZ_LANES, MARGIN = 4 * BAND };

/* A pixel needs its left and upper neighbours first, so each row runs one pixel behind the row
   above. All rows have zeroed margins, which stand for the pixels beyond the edges. */
typedef struct band {
    int width, channels;
    long stride;              /* of both sets of rows, in bytes */
    uint8_t *filtered, *rows; /* the last row is still there as the one above the next band */
    wint filters;
} band;

/* Without alpha, each lane's fourth byte is junk that touches no other. */
static void unfilter(const band *work)
{
    const wbyte is_sub = (wbyte)(work->filters == BRZ_FILTER_SUB),
                is_up = (wbyte)(work->filters == BRZ_FILTER_UP),
                is_average = (wbyte)(work->filters == BRZ_FILTER_AVERAGE),
                is_paeth = (wbyte)(work->filters == BRZ_FILTER_PAETH);
    const uint32_t opaque = work->channels == 3 ? 0xff000000 : 0;
    const long stride = work->stride, channels = work->channels;
    const uint8_t *from = work->filtered;
    uint8_t *to = work->rows;
    wbyte left = {0}, corner = {0};
    uint32_t stored[BAND], above[1 + BAND] = {0};
    for (int steps = work->width + BAND - 1; steps > 0; steps--, from += channels, to += 4) {
        BRZ_UNROLL
        for (int row = 0; row < BAND; row++)
            memcpy(&stored[row], from + row * (stride - channels), 4);
        memcpy(above, to + (BAND - 1) * stride, 4);
        wbyte up = (wbyte)wi_load(above);
        wbyte guess = (is_sub & left) | (is_up & up) | (is_paeth & paeth(left, up, corner)) |
                      (is_average & ((left & up) + ((left ^ up) >> 1)));
        left = (wbyte)wi_load(stored) + guess;
        corner = up;
        wi_store(above + 1, (wint)((wuint)left | opaque));
        BRZ_UNROLL
        for (int row = 0; row < BAND; row++)
            memcpy(to + row * (stride - 4), &above[1 + row], 4);
    }
}

typedef struct source {
    struct inflate_state state;
    brz_png_chunk chunk; /* the one being inflated */
} source;

static bool inflate_exactly(source *from, uint8_t *to, size_t size)
{
    struct inflate_state *state = &from->state;
    state->next_out = to;
    state->avail_out = (uint32_t)size;
    while (isal_inflate(state) == ISAL_DECOMP_OK && state->avail_out > 0) {
        if (state->avail_in > 0 || !brz_png_next_chunk(&from->chunk) ||
            !brz_png_chunk_is(&from->chunk, "IDAT"))
            return false;
        state->next_in = (uint8_t *)from->chunk.data;
        state->avail_in = from->chunk.size;
    }
    return state->avail_out == 0;
}

static bool read_band(source *from, band *work, int count)
{
    for (int row = 0; row < count; row++) {
        uint8_t *filter = work->filtered + row * work->stride - 1;
        if (!inflate_exactly(from, filter, 1 + (size_t)work->width * work->channels) ||
            *filter >= BRZ_FILTER_COUNT)
            return false;
        work->filters[row] = *filter;
        *filter = 0;
    }
    unfilter(work);
    return true;
}

bool BRZ_KERNEL(brz_decode_plain_png)(const void *bytes, size_t size, int channels,
                                      const brz_image *image)
{
    brz_arena arena = {0};
    source *from = brz_arena_aligned(&arena, 1, sizeof *from);
    from->chunk = brz_png_chunks(bytes, size);
    while (brz_png_next_chunk(&from->chunk) && !brz_png_chunk_is(&from->chunk, "IDAT"))
        continue;
    isal_inflate_init(&from->state);
    from->state.crc_flag = ISAL_ZLIB;
    from->state.next_in = (uint8_t *)from->chunk.data;
    from->state.avail_in = from->chunk.size;

    const size_t row_size = (size_t)image->width * 4;
    band work = {
        .width = image->width, .channels = channels, .stride = (long)row_size + 2 * MARGIN};
    work.filtered = (uint8_t *)brz_arena_alloc(&arena, BAND, work.stride) + MARGIN;
    work.rows = (uint8_t *)brz_arena_alloc(&arena, BAND, work.stride) + MARGIN;
    bool read = true;
    for (int y = 0; read && y < image->height; y += BAND) {
        int count = BRZ_MIN(BAND, image->height - y);
        read = read_band(from, &work, count);
        for (int row = 0; read && row < count; row++)
            memcpy((char *)image->pixels + (y + row) * row_size, work.rows + row * work.stride,
                   row_size);
    }
    brz_arena_free(&arena);
    return read;
}

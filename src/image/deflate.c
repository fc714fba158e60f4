#include "image/deflate.h"

#include <assert.h>
#include <isa-l/igzip_lib.h>

struct brz_deflater {
    struct isal_zstream stream;
    uint8_t level_buffer[ISAL_DEF_LVL1_DEFAULT];
    bool runs_only;
};

brz_deflater *brz_deflater_create(brz_arena *arena, bool runs_only)
{
    brz_deflater *deflater = brz_arena_aligned(arena, 1, sizeof *deflater);
    deflater->runs_only = runs_only;
    return deflater;
}

size_t brz_deflate(brz_deflater *deflater, brz_deflate_part part, uint8_t *from, size_t size,
                   uint8_t *to)
{
    struct isal_zstream *stream = &deflater->stream;
    isal_deflate_stateless_init(stream);
    /* Level 0 saves a tenth of the time for a sixth more bytes; 2 and 3 gain nothing. */
    stream->level = 1;
    stream->hist_bits = deflater->runs_only ? 1 : 0;
    stream->level_buf = deflater->level_buffer;
    stream->level_buf_size = sizeof deflater->level_buffer;
    stream->gzip_flag = part == BRZ_ZLIB_STREAM ? IGZIP_ZLIB : IGZIP_DEFLATE;
    stream->end_of_stream = part != BRZ_MORE_BLOCKS;
    stream->flush = part == BRZ_MORE_BLOCKS ? FULL_FLUSH : NO_FLUSH;
    stream->next_in = from;
    stream->avail_in = (uint32_t)size;
    stream->next_out = to;
    stream->avail_out = (uint32_t)size + BRZ_DEFLATE_SLACK;
    int status = isal_deflate_stateless(stream);
    assert(status == COMP_OK);
    (void)status;
    return stream->total_out;
}

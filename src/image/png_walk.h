/* Walks through the chunks of a PNG file's bytes. */
#ifndef BRZ_IMAGE_PNG_WALK_H
#define BRZ_IMAGE_PNG_WALK_H

#include <png.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct brz_png_chunk {
    const uint8_t *data; /* the type is just before it, and the CRC just after */
    uint32_t size;
    const uint8_t *next, *end;
} brz_png_chunk;

/* The place before the first chunk. What is not a PNG has none. */
static inline brz_png_chunk brz_png_chunks(const void *file, size_t size)
{
    enum { SIGNATURE = 8 };
    const uint8_t *bytes = file;
    bool is_png = size >= SIGNATURE && png_sig_cmp(bytes, 0, SIGNATURE) == 0;
    return (brz_png_chunk){.next = bytes + (is_png ? SIGNATURE : size), .end = bytes + size};
}

/* False if no whole chunk is left. */
static inline bool brz_png_next_chunk(brz_png_chunk *chunk)
{
    enum { HEAD = 8, OVERHEAD = 12 };
    size_t left = (size_t)(chunk->end - chunk->next);
    if (left < OVERHEAD || png_get_uint_32(chunk->next) > left - OVERHEAD)
        return false;
    chunk->size = png_get_uint_32(chunk->next);
    chunk->data = chunk->next + HEAD;
    chunk->next += (size_t)chunk->size + OVERHEAD;
    return true;
}

static inline bool brz_png_chunk_is(const brz_png_chunk *chunk, const char *type)
{
    return memcmp(chunk->data - 4, type, 4) == 0;
}

#endif

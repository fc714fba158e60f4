#include "image/png_rows.h"

#include "image/png_paeth.h"

typedef uint8_t quad __attribute__((vector_size(16))); /* the span of a cheap byte shuffle */

#define DROP_ALPHA8 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 15, 15, 15, 15
#define DROP_ALPHA16 1, 0, 3, 2, 5, 4, 9, 8, 11, 10, 13, 12, 15, 15, 15, 15
#define SWAP16 1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14

BRZ_INLINE void pack_quad(uint8_t *to, const uint8_t *from, size_t size, int pixel_size)
{
    quad x = {0};
    memcpy(&x, from, size);
    if (pixel_size == 3)
        x = __builtin_shufflevector(x, x, DROP_ALPHA8);
    else if (pixel_size == 6)
        x = __builtin_shufflevector(x, x, DROP_ALPHA16);
    else
        x = __builtin_shufflevector(x, x, SWAP16);
    memcpy(to, &x, sizeof x);
}

BRZ_INLINE void pack_quads(uint8_t *to, const uint8_t *from, size_t size, int pixel_size)
{
    const size_t kept = pixel_size == 8 ? 16 : 12;
#pragma GCC unroll 4
    for (; size >= sizeof(quad); size -= sizeof(quad), from += sizeof(quad), to += kept)
        pack_quad(to, from, sizeof(quad), pixel_size);
    pack_quad(to, from, size, pixel_size);
}

/* A row as the file holds it: without alpha if it has none, and with high bytes first. */
static void pack_row(const brz_png_rows *rows, int y, uint8_t *to)
{
    const size_t size = rows->image->width * brz_pixel_size(rows->image->format);
    const uint8_t *from = (const uint8_t *)rows->image->pixels + y * size;
    if (rows->pixel_size == 3)
        pack_quads(to, from, size, 3);
    else if (rows->pixel_size == 4)
        memcpy(to, from, size);
    else if (rows->pixel_size == 6)
        pack_quads(to, from, size, 6);
    else
        pack_quads(to, from, size, 8);
}

BRZ_INLINE void filter_row(brz_png_filter filter, const uint8_t *row, const uint8_t *previous,
                           size_t size, int pixel_size, uint8_t *to)
{
    for (size_t at = 0; at < size; at += sizeof(wbyte)) {
        wbyte left = (wbyte)wi_load(row + at - pixel_size), up = (wbyte)wi_load(previous + at);
        wbyte guess = {0};
        if (filter == BRZ_FILTER_PAETH)
            guess = paeth(left, up, (wbyte)wi_load(previous + at - pixel_size));
        else if (filter == BRZ_FILTER_AVERAGE)
            guess = (left & up) + ((left ^ up) >> 1);
        else if (filter != BRZ_FILTER_NONE)
            guess = filter == BRZ_FILTER_UP ? up : left;
        wi_store(to + at, (wint)((wbyte)wi_load(row + at) - guess));
    }
}

void BRZ_KERNEL(brz_png_filter_rows)(const brz_png_rows *rows, brz_png_filter filter, int first,
                                     int count, uint8_t *scratch, uint8_t *to)
{
    const size_t scratch_size = brz_png_scratch_size(rows);
    uint8_t *packed[2] = {scratch + BRZ_PNG_MARGIN, scratch + scratch_size / 2 + BRZ_PNG_MARGIN};
    memset(scratch, 0, scratch_size);
    if (first > 0)
        pack_row(rows, first - 1, packed[1]);
    for (int i = 0; i < count; i++, to += rows->row_size) {
        pack_row(rows, first + i, packed[i & 1]);
        to[0] = (uint8_t)filter;
        filter_row(filter, packed[i & 1], packed[~i & 1], rows->row_size - 1, rows->pixel_size,
                   to + 1);
    }
}

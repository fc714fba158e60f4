/* Turns an image's rows into the filtered bytes that a PNG compresses. */
#ifndef BRZ_IMAGE_PNG_ROWS_H
#define BRZ_IMAGE_PNG_ROWS_H

#include "base/isa.h"
#include "image/image.h"

#include <stdint.h>

/* The values are PNG's own. */
typedef enum brz_png_filter {
    BRZ_FILTER_NONE,
    BRZ_FILTER_SUB,
    BRZ_FILTER_UP,
    BRZ_FILTER_AVERAGE,
    BRZ_FILTER_PAETH,
    BRZ_FILTER_COUNT
} brz_png_filter;

/* Kernels work in whole vectors, so they need this many bytes around what they touch. */
enum { BRZ_PNG_MARGIN = 64 };

typedef struct brz_png_rows {
    const brz_image *image;
    int pixel_size;  /* bytes in the file */
    size_t row_size; /* bytes in the file, with the filter's own */
} brz_png_rows;

static inline size_t brz_png_scratch_size(const brz_png_rows *rows)
{
    return 2 * (rows->row_size + 2 * BRZ_PNG_MARGIN);
}

/* Writes `count` rows from `first` on. `to` has a margin after them. */
BRZ_KERNEL_DECLARE(void, brz_png_filter_rows,
                   (const brz_png_rows *rows, brz_png_filter filter, int first, int count,
                    uint8_t *scratch, uint8_t *to));

#endif

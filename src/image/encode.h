/* Encodes images as files, in memory. */
#ifndef BRZ_IMAGE_ENCODE_H
#define BRZ_IMAGE_ENCODE_H

#include "image/image.h"

#include <stdint.h>

typedef BRZ_ARRAY(uint8_t) brz_buffer;

void brz_buffer_append(brz_buffer *buffer, const void *bytes, size_t size);

/* Start from {0}. Its memory is reused from image to image. */
typedef struct brz_encoder {
    brz_buffer file; /* the result */
    brz_buffer strips;
    brz_arena scratch;
} brz_encoder;

void brz_encoder_free(brz_encoder *encoder);

enum { BRZ_NOTE_SIZE = 160 };

typedef struct brz_encode_desc {
    bool opaque;      /* alpha is left out */
    bool smallest;    /* PNG and OpenEXR: takes far longer, for a smaller file */
    bool repetitive;  /* PNG: parts of a row come again, as in a sheet */
    int quality;      /* JPEG: 1 to 100 */
    const char *note; /* ASCII text to keep near the start of the file (a BMP's end), or NULL */
} brz_encode_desc;

typedef bool brz_encode(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc,
                        brz_error *error);

brz_encode brz_encode_png;                                  /* from RGBA8 or RGBA16 */
brz_encode brz_encode_jpeg, brz_encode_tga, brz_encode_bmp; /* from RGBA8 */
brz_encode brz_encode_hdr, brz_encode_exr;                  /* from RGBA32F */

#endif

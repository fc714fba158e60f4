/* The parts that still and animated PNGs share. */
#ifndef BRZ_IMAGE_PNG_CHUNKS_H
#define BRZ_IMAGE_PNG_CHUNKS_H

#include "image/encode.h"

void brz_png_put32(brz_buffer *file, uint32_t number);

/* Append a chunk's data between these two. The first returns what the second takes. */
size_t brz_png_begin_chunk(brz_buffer *file, const char *type);
void brz_png_end_chunk(brz_buffer *file, size_t start);

/* The signature, the header and the note. The image's pixels are not read. */
void brz_png_begin(brz_buffer *file, const brz_image *image, const brz_encode_desc *desc);
void brz_png_end(brz_buffer *file);

/* Appends the image's filtered rows to the encoder's file, as one zlib stream. */
void brz_png_compress(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc);

/* Whether the bytes are a PNG with every chunk there and undamaged. */
bool brz_png_is_whole(const void *bytes, size_t size);

#endif

#include "image/png_chunks.h"

#include "image/png_walk.h"

#include <arpa/inet.h>
#include <isa-l/crc.h>
#include <string.h>

static const char signature[8] = "\x89PNG\r\n\x1a\n";
static const char note_keyword[] = "brazier";

enum { TRUE_COLOR = 2, WITH_ALPHA = 4 };

void brz_png_put32(brz_buffer *file, uint32_t number)
{
    number = htonl(number);
    brz_buffer_append(file, &number, sizeof number);
}

size_t brz_png_begin_chunk(brz_buffer *file, const char *type)
{
    brz_png_put32(file, 0);
    brz_buffer_append(file, type, 4);
    return file->count;
}

void brz_png_end_chunk(brz_buffer *file, size_t start)
{
    size_t size = file->count - start;
    memcpy(file->items + start - 8, &(uint32_t){htonl((uint32_t)size)}, 4);
    brz_png_put32(file, crc32_gzip_refl(0, file->items + start - 4, size + 4));
}

void brz_png_begin(brz_buffer *file, const brz_image *image, const brz_encode_desc *desc)
{
    const uint8_t layout[5] = {image->format == BRZ_RGBA16 ? 16 : 8,
                               desc->opaque ? TRUE_COLOR : TRUE_COLOR | WITH_ALPHA};
    brz_buffer_append(file, signature, sizeof signature);
    size_t start = brz_png_begin_chunk(file, "IHDR");
    brz_png_put32(file, (uint32_t)image->width);
    brz_png_put32(file, (uint32_t)image->height);
    brz_buffer_append(file, layout, sizeof layout);
    brz_png_end_chunk(file, start);
    if (desc->note) {
        start = brz_png_begin_chunk(file, "tEXt");
        brz_buffer_append(file, note_keyword, sizeof note_keyword);
        brz_buffer_append(file, desc->note, strlen(desc->note));
        brz_png_end_chunk(file, start);
    }
}

void brz_png_end(brz_buffer *file)
{
    brz_png_end_chunk(file, brz_png_begin_chunk(file, "IEND"));
}

bool brz_encode_png(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc,
                    brz_error *error)
{
    encoder->file.count = 0;
    brz_png_begin(&encoder->file, image, desc);
    size_t start = brz_png_begin_chunk(&encoder->file, "IDAT");
    brz_png_compress(encoder, image, desc);
    if (encoder->file.count - start > INT32_MAX)
        return brz_fail(error, BRZ_CANNOT_WRITE, "the PNG would pass the limit of 2 GB");
    brz_png_end_chunk(&encoder->file, start);
    brz_png_end(&encoder->file);
    return true;
}

bool brz_png_is_whole(const void *bytes, size_t size)
{
    for (brz_png_chunk chunk = brz_png_chunks(bytes, size); brz_png_next_chunk(&chunk);) {
        if (crc32_gzip_refl(0, chunk.data - 4, chunk.size + 4) !=
            png_get_uint_32(chunk.data + chunk.size))
            return false;
        if (brz_png_chunk_is(&chunk, "IEND"))
            return true;
    }
    return false;
}

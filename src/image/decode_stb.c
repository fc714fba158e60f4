#include "image/decode_formats.h"

#include <stdint.h>
#include <string.h>

/* stb_image is not hardened, so only the formats that we promise are built in. Without SIMD, a
   JPEG decodes by the same arithmetic on every machine. */
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_SIMD
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC(size) brz_alloc(size, 1)
#define STBI_REALLOC(memory, size) brz_realloc(memory, size, 1)
#define STBI_FREE free
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb/stb_image.h>

/* A JPEG spends at least a bit on each 8x8 block; a TGA run at least 2 bytes on 128 pixels. */
enum { JPEG_PIXELS_PER_BYTE = 8 * 64, OTHER_PIXELS_PER_BYTE = 64 };

/* From memory, stb_image reads zeros past the end and calls that a picture. This stream notices. */
typedef struct stream {
    const char *next;
    size_t left;
    const char *buffer; /* stb_image's own, filled first: for it, a short read is normal */
    bool overrun;
} stream;

static void skip_bytes(void *context, int count)
{
    stream *source = context;
    size_t skipped = BRZ_MIN((size_t)count, source->left);
    source->next += skipped;
    source->left -= skipped;
}

static int read_bytes(void *context, char *to, int wanted)
{
    stream *source = context;
    int count = (int)BRZ_MIN((size_t)wanted, source->left);
    source->buffer = source->buffer ? source->buffer : to;
    source->overrun |= to == source->buffer ? count == 0 : count < wanted;
    memcpy(to, source->next, count);
    skip_bytes(source, count);
    return count;
}

static int at_end(void *context)
{
    return ((stream *)context)->left == 0;
}

static bool huffman_tables_fit(const uint8_t *segment, size_t size)
{
    enum { HEAD = 17, MOST_CODES = 256 };
    size_t at = 0;
    while (at + HEAD <= size) {
        size_t codes = 0;
        for (int length = 1; length < HEAD; length++)
            codes += segment[at + length];
        if (codes > MOST_CODES)
            return false;
        at += HEAD + codes;
    }
    return at == size;
}

/* Before version 2.28, stb_image writes past its arrays if a Huffman table has too many codes. */
static bool jpeg_is_safe(const uint8_t *bytes, size_t size)
{
    enum { HUFFMAN_TABLES = 0xc4, FIRST_RESTART = 0xd0, END = 0xd9 };
    for (size_t at = 0; at + 1 < size; at++) {
        int marker = bytes[at] == 0xff ? bytes[at + 1] : 0;
        if (marker == END)
            break;
        if (marker == 0 || marker == 0xff || (marker >= FIRST_RESTART && marker < END))
            continue;
        size_t length = at + 3 < size ? (size_t)bytes[at + 2] << 8 | bytes[at + 3] : 0;
        if (length < 2 || length > size - at - 2 ||
            (marker == HUFFMAN_TABLES && !huffman_tables_fit(bytes + at + 4, length - 2)))
            return false;
        at += length + 1;
    }
    return true;
}

static uint32_t little_endian(const uint8_t *bytes, int count)
{
    return count ? bytes[0] | little_endian(bytes + 1, count - 1) << 8 : 0;
}

/* For a pixel that is outside a BMP's palette, stb_image gives whatever was on its stack. The sizes
   here are as it works them out. */
static bool bmp_keeps_to_palette(const uint8_t *bytes, size_t size, size_t width, size_t height)
{
    enum { FILE_HEADER = 14, OS2_HEADER = 12, SHORTEST = 30 };
    if (size < SHORTEST)
        return false;
    int64_t start = little_endian(bytes + 10, 4), header = little_endian(bytes + FILE_HEADER, 4);
    size_t bits = little_endian(bytes + (header == OS2_HEADER ? 24 : 28), 2);
    int64_t colors =
        header == OS2_HEADER ? (start - FILE_HEADER - 24) / 3 : (start - FILE_HEADER - header) / 4;
    if (bits != 1 && bits != 4 && bits != 8)
        return true;
    size_t stride = (width * bits + 31) / 32 * 4;
    if (start + stride * (height - 1) + (width * bits + 7) / 8 > size)
        return false;
    for (size_t y = 0; y < height; y++)
        for (size_t bit = 0; bit < width * bits; bit += bits)
            if ((uint8_t)(bytes[start + y * stride + bit / 8] << bit % 8) >> (8 - bits) >= colors)
                return false;
    return true;
}

bool brz_decode_stb(const void *bytes, size_t size, int most_side, brz_image *image,
                    brz_error *error)
{
    bool jpeg = *(const uint8_t *)bytes == 0xff;
    if (jpeg && !jpeg_is_safe(bytes, size))
        return brz_fail(error, BRZ_BAD_INPUT, "not a readable JPEG: it is damaged or cut short");
    int width, height, channels;
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, &channels))
        return brz_fail(error, BRZ_BAD_INPUT, "not a readable PNG, JPEG, TGA or BMP image");
    size_t most_pixels = size * (jpeg ? JPEG_PIXELS_PER_BYTE : OTHER_PIXELS_PER_BYTE);
    /* A BMP stored top row first has a negative height. */
    if (!brz_decode_check_size(width, labs(height), most_side, most_pixels, error))
        return false;
    if (memcmp(bytes, "BM", 2) == 0 && !bmp_keeps_to_palette(bytes, size, width, labs(height)))
        return brz_fail(error, BRZ_BAD_INPUT,
                        "not a readable BMP: it is cut short, or a pixel is outside its palette");
    stream source = {.next = bytes, .left = size};
    void *pixels = stbi_load_from_callbacks(&(stbi_io_callbacks){read_bytes, skip_bytes, at_end},
                                            &source, &width, &height, &channels, 4);
    if (!pixels || source.overrun) {
        free(pixels);
        return brz_fail(error, BRZ_BAD_INPUT, "not a readable image: %s",
                        source.overrun ? "the file is cut short" : stbi_failure_reason());
    }
    *image = (brz_image){width, height, BRZ_RGBA8, pixels};
    return true;
}

#include "image/decode_formats.h"

#include "image/encode.h"

#include <limits.h>
#include <string.h>

/* stb_image is not hardened, so only its two simplest formats are built in. */
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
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

/* A TGA spends at least 2 bytes on a run of 128 pixels. */
enum { MOST_PIXELS_PER_BYTE = 64 };

/* Places in a BMP, and the lengths of its two kinds of header. */
enum { START_AT = 10, HEADER_AT = 14, BITS_AT = 28, OS2_HEADER = 12, WINDOWS_HEADER = 40 };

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

static size_t little_endian(const uint8_t *bytes, int count)
{
    return count ? bytes[0] | little_endian(bytes + 1, count - 1) << 8 : 0;
}

/* For a pixel that is outside a BMP's palette, stb_image gives whatever was on its stack. */
static bool bmp_keeps_to_palette(const uint8_t *bytes, size_t size, size_t width, size_t height)
{
    if (size < HEADER_AT + WINDOWS_HEADER)
        return false;
    const size_t start = little_endian(bytes + START_AT, 4);
    const size_t palette = HEADER_AT + little_endian(bytes + HEADER_AT, 4);
    const size_t bits = little_endian(bytes + BITS_AT, 2), stride = (width * bits + 31) / 32 * 4;
    if (bits != 1 && bits != 4 && bits != 8)
        return true;
    if (start < palette || start + stride * (height - 1) + (width * bits + 7) / 8 > size)
        return false;
    for (size_t y = 0; y < height; y++) {
        for (size_t bit = 0; bit < width * bits; bit += bits) {
            size_t color = (uint8_t)(bytes[start + y * stride + bit / 8] << bit % 8) >> (8 - bits);
            if (color >= (start - palette) / 4)
                return false;
        }
    }
    return true;
}

static bool load(const uint8_t *bytes, size_t size, int most_side, brz_image *image,
                 brz_error *error)
{
    const bool bmp = size > 2 && memcmp(bytes, "BM", 2) == 0;
    int width, height, channels;
    if (!stbi_info_from_memory(bytes, (int)size, &width, &height, &channels))
        return brz_fail(error, BRZ_BAD_INPUT,
                        bmp ? "not a readable BMP: it is compressed or damaged; convert it to PNG"
                            : "not a readable PNG, JPEG, TGA or BMP image");
    /* A BMP stored top row first has a negative height. */
    *image = (brz_image){width, (int)BRZ_MIN(labs(height), INT_MAX), BRZ_RGBA8, NULL};
    if (!brz_decode_check_size(image, most_side, size * MOST_PIXELS_PER_BYTE, error))
        return false;
    if (bmp && !bmp_keeps_to_palette(bytes, size, width, image->height))
        return brz_fail(error, BRZ_BAD_INPUT,
                        "not a readable BMP: it is cut short, or a pixel is outside its palette");
    stream source = {.next = (const char *)bytes, .left = size};
    image->pixels = stbi_load_from_callbacks(&(stbi_io_callbacks){read_bytes, skip_bytes, at_end},
                                             &source, &width, &height, &channels, 4);
    return (image->pixels && !source.overrun) ||
           brz_fail(error, BRZ_BAD_INPUT, "not a readable image: %s",
                    source.overrun ? "the file is cut short" : stbi_failure_reason());
}

/* stb_image miscounts the palette of an OS/2 BMP, so it gets the same picture in Windows' layout:
   32-bit sides, and four bytes to a colour. */
static bool load_os2_bmp(const uint8_t *bytes, size_t size, int most_side, brz_image *image,
                         brz_error *error)
{
    const uint8_t *header = bytes + HEADER_AT, *palette = header + OS2_HEADER;
    const size_t start = little_endian(bytes + START_AT, 4);
    if (start < HEADER_AT + OS2_HEADER || start >= size)
        return brz_fail(error, BRZ_BAD_INPUT, "not a readable BMP: it is damaged or cut short");
    const size_t colors = BRZ_MIN((size_t)(bytes + start - palette) / 3, 256);
    const uint32_t fields[1 + WINDOWS_HEADER / 4] = {
        HEADER_AT + WINDOWS_HEADER + 4 * colors, WINDOWS_HEADER, little_endian(header + 4, 2),
        little_endian(header + 6, 2), little_endian(header + 8, 4)};
    brz_buffer file = {0};
    brz_buffer_append(&file, bytes, START_AT);
    brz_buffer_append(&file, fields, sizeof fields);
    for (size_t color = 0; color < colors; color++)
        brz_buffer_append(&file, palette + 3 * color, 4);
    brz_buffer_append(&file, bytes + start, size - start);
    bool read = load(file.items, file.count, most_side, image, error);
    free(file.items);
    return read;
}

bool brz_decode_stb(const void *bytes, size_t size, int most_side, brz_image *image,
                    brz_error *error)
{
    bool os2 = size > HEADER_AT + OS2_HEADER && memcmp(bytes, "BM", 2) == 0 &&
               little_endian((const uint8_t *)bytes + HEADER_AT, 4) == OS2_HEADER;
    return (os2 ? load_os2_bmp : load)(bytes, size, most_side, image, error);
}

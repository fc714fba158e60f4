#include "image/decode_formats.h"

#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

/* Huffman coding spends at least a bit on each 8x8 block. */
enum { MOST_PIXELS_PER_BYTE = 8 * 64 };
/* Encoders write about ten scans. Each walks the whole image, however few bytes it has. */
enum { MOST_SCANS = 100 };

typedef struct reader {
    struct jpeg_decompress_struct jpeg; /* first, so that a callback can cast it */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    brz_error *error;
} reader;

static _Noreturn void give_up(reader *from, const char *cause)
{
    brz_error_set(from->error, BRZ_BAD_INPUT, "not a readable JPEG: %s", cause);
    longjmp(from->escape, 1);
}

static void on_error(j_common_ptr jpeg)
{
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        brz_out_of_memory();
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    give_up((reader *)jpeg, jpeg->err->msg_code == JWRN_JPEG_EOF ? "the file is cut short" : cause);
}

/* Cameras leave bytes between headers, and a few zeros after a scan. Any others that are left
   after a scan show that the decoder lost its place in it. */
static bool skipped_only_padding(const reader *from)
{
    static const JOCTET zeros[64];
    size_t count = (size_t)from->errors.msg_parm.i[0];
    return from->jpeg.input_scan_number == 0 ||
           (count <= sizeof zeros &&
            memcmp(from->jpeg.src->next_input_byte - count, zeros, count) == 0);
}

/* libjpeg only warns of damage, and makes up the rest of the picture. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    bool harmless = level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL ||
                    (code == JWRN_EXTRANEOUS_DATA && skipped_only_padding((reader *)jpeg));
    if (!harmless)
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    reader *from = (reader *)jpeg;
    if (from->jpeg.input_scan_number > MOST_SCANS) {
        brz_error_set(from->error, BRZ_BAD_INPUT, "past the limit of %d scans in a JPEG",
                      MOST_SCANS);
        longjmp(from->escape, 1);
    }
}

/* JPEG files store inks inverted: 255 is none. */
static void inks_to_rgba(uint8_t *pixel, int count)
{
    for (; count > 0; count--, pixel += 4) {
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

static bool read_pixels(reader *from, const void *bytes, size_t size, int most_side,
                        brz_image *image)
{
    struct jpeg_decompress_struct *jpeg = &from->jpeg;
    if (setjmp(from->escape))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &from->progress;
    jpeg_mem_src(jpeg, bytes, size);
    jpeg_read_header(jpeg, TRUE);
    /* Its data may end anywhere, so a cut could not be told. */
    if (jpeg->arith_code)
        give_up(from, "it uses arithmetic coding; convert it to PNG");
    image->width = (int)jpeg->image_width;
    image->height = (int)jpeg->image_height;
    if (!brz_decode_check_size(image, most_side, size * MOST_PIXELS_PER_BYTE, from->error))
        return false;
    const bool inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    /* This transform gives the same bits with any SIMD or none. Smoothing varies by version. */
    jpeg->dct_method = JDCT_ISLOW;
    jpeg->do_block_smoothing = FALSE;
    jpeg_start_decompress(jpeg);
    *image = brz_image_alloc(image->width, image->height, BRZ_RGBA8);
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = (JSAMPROW)image->pixels + (size_t)y * image->width * 4;
        jpeg_read_scanlines(jpeg, &row, 1);
        if (inks)
            inks_to_rgba(row, image->width);
    }
    return jpeg_finish_decompress(jpeg);
}

bool brz_decode_jpeg(const void *bytes, size_t size, int most_side, brz_image *image,
                     brz_error *error)
{
    reader from = {.progress.progress_monitor = on_progress, .error = error};
    from.jpeg.err = jpeg_std_error(&from.errors);
    from.errors.error_exit = on_error;
    from.errors.emit_message = on_message;
    bool read = read_pixels(&from, bytes, size, most_side, image);
    jpeg_destroy_decompress(&from.jpeg);
    return read;
}

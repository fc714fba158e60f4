#include "image/deflate.h"
#include "image/encode.h"

#include <OpenEXR/openexr.h>
#include <string.h>

static const char channel_order[] = "RGBA";

/* The table of offsets is written last, near the start. */
static int64_t write_at(exr_const_context_t context, void *buffer, const void *bytes, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    brz_buffer *file = buffer;
    BRZ_RESERVE(file, offset + size);
    memcpy(file->items + offset, bytes, size);
    file->count = BRZ_MAX(file->count, offset + size);
    return (int64_t)size;
}

static exr_result_t write_header(exr_context_t context, const brz_image *image,
                                 const brz_encode_desc *desc)
{
    int part;
    exr_result_t result = exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part);
    if (!result)
        result = exr_initialize_required_attr_simple(context, 0, image->width, image->height,
                                                     EXR_COMPRESSION_ZIP);
    if (!result && desc->smallest)
        result = exr_set_zip_compression_level(context, 0, 9);
    for (int c = 0; !result && c < (desc->opaque ? 3 : 4); c++)
        result = exr_add_channel(context, 0, (char[]){channel_order[c], '\0'}, EXR_PIXEL_HALF,
                                 EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    if (!result && desc->note)
        result = exr_attr_set_string(context, 0, "brazier", desc->note);
    return result ? result : exr_write_header(context);
}

static void point_at_rows(exr_encode_pipeline_t *pipeline, const brz_image *image, int y)
{
    const float *row = (const float *)image->pixels + (size_t)y * image->width * 4;
    for (int c = 0; c < pipeline->channel_count; c++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[c];
        channel->encode_from_ptr =
            (const uint8_t *)(row + strcspn(channel_order, channel->channel_name));
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = 4 * sizeof(float);
        channel->user_line_stride = image->width * channel->user_pixel_stride;
    }
}

/* The format's ZIP scheme, with a faster deflate than the library's: differences of the low bytes,
   then of the high ones. Rows that would grow are stored as they are. */
static exr_result_t compress_quickly(exr_encode_pipeline_t *pipeline)
{
    brz_arena *scratch = pipeline->encoding_user_data;
    const size_t size = pipeline->packed_bytes;
    const uint8_t *packed = pipeline->packed_buffer;
    brz_arena_reset(scratch);
    uint8_t *steps = brz_arena_aligned(scratch, size, 1), *step = steps, previous = 128;
    for (size_t half = 0; half < 2; half++) {
        for (size_t at = half; at < size; at += 2) {
            *step++ = (uint8_t)(packed[at] - previous + 128);
            previous = packed[at];
        }
    }
    uint8_t *zipped = brz_arena_aligned(scratch, size + BRZ_DEFLATE_SLACK, 1);
    size_t zipped_size =
        brz_deflate(brz_deflater_create(scratch, false), BRZ_ZLIB_STREAM, steps, size, zipped);
    pipeline->compressed_buffer = zipped_size < size ? zipped : pipeline->packed_buffer;
    pipeline->compressed_bytes = BRZ_MIN(zipped_size, size);
    return EXR_ERR_SUCCESS;
}

static exr_result_t write_rows(exr_context_t context, const brz_image *image, bool smallest,
                               brz_arena *scratch)
{
    exr_encode_pipeline_t pipeline = {0};
    exr_chunk_info_t chunk = {0};
    exr_result_t result = EXR_ERR_SUCCESS;
    for (int y = 0; !result && y < image->height; y += chunk.height) {
        result = exr_write_scanline_chunk_info(context, 0, y, &chunk);
        if (!result)
            result =
                (y ? exr_encoding_update : exr_encoding_initialize)(context, 0, &chunk, &pipeline);
        if (result)
            break;
        point_at_rows(&pipeline, image, y);
        result = exr_encoding_choose_default_routines(context, 0, &pipeline);
        pipeline.encoding_user_data = scratch;
        if (!smallest)
            pipeline.compress_fn = compress_quickly;
        if (!result)
            result = exr_encoding_run(context, 0, &pipeline);
    }
    exr_encoding_destroy(context, &pipeline);
    return result;
}

bool brz_encode_exr(brz_encoder *encoder, const brz_image *image, const brz_encode_desc *desc,
                    brz_error *error)
{
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = &encoder->file;
    setup.write_fn = write_at;
    encoder->file.count = 0;
    exr_context_t context = NULL;
    exr_result_t result = exr_start_write(&context, "image", EXR_WRITE_FILE_DIRECTLY, &setup);
    if (!result)
        result = write_header(context, image, desc);
    if (!result)
        result = write_rows(context, image, desc->smallest, &encoder->scratch);
    exr_result_t finished = exr_finish(&context);
    return !(result || finished) ||
           brz_fail(error, BRZ_CANNOT_WRITE, "OpenEXR: %s",
                    exr_get_default_error_message(result ? result : finished));
}

#include "image/encode.h"

#include <string.h>

void brz_buffer_append(brz_buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    BRZ_RESERVE(buffer, buffer->count + size);
    memcpy(buffer->items + buffer->count, bytes, size);
    buffer->count += size;
}

void brz_encoder_free(brz_encoder *encoder)
{
    free(encoder->file.items);
    free(encoder->strips.items);
    brz_arena_free(&encoder->scratch);
    *encoder = (brz_encoder){0};
}

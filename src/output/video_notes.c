#include "output/video_notes.h"

#include <endian.h>
#include <string.h>

static void append_note(brz_buffer *file, const uint8_t *head, size_t head_size, const char *note)
{
    brz_buffer_append(file, head, head_size);
    brz_buffer_append(file, note, strlen(note));
}

/* A comment extension, before the closing semicolon. */
void brz_add_gif_note(brz_buffer *file, const char *note)
{
    const uint8_t head[] = {'!', 0xfe, (uint8_t)strlen(note)};
    file->count--;
    append_note(file, head, sizeof head, note);
    brz_buffer_append(file, "\0;", 2);
}

void brz_add_mp4_note(brz_buffer *file, const char *note)
{
    const uint8_t head[] = {0, 0, 0, (uint8_t)(8 + strlen(note)), 'f', 'r', 'e', 'e'};
    append_note(file, head, sizeof head, note);
}

/* A Void element, which the segment grows to hold. ffmpeg gives a segment's size in eight bytes. */
void brz_add_webm_note(brz_buffer *file, const char *note)
{
    const uint8_t head[] = {0xec, 0x40, (uint8_t)strlen(note)};
    append_note(file, head, sizeof head, note);
    static const uint8_t segment_id[] = {0x18, 0x53, 0x80, 0x67};
    uint8_t *segment = memmem(file->items, file->count, segment_id, sizeof segment_id);
    if (segment) {
        uint64_t size;
        memcpy(&size, segment + sizeof segment_id, sizeof size);
        size = htobe64(be64toh(size) + sizeof head + strlen(note));
        memcpy(segment + sizeof segment_id, &size, sizeof size);
    }
}

#include "output/stamp.h"

#include "base/file.h"
#include "build_id.h"
#include "image/png_chunks.h"
#include "output/files.h"

#include <assert.h>
#include <brazier/brazier.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

#define STAMP_START "pixel_revision="
#define GOLDEN_MARK " golden"
#define SEAL_START " file="
enum { SEAL_DIGITS = 16 };

brz_stamp brz_stamp_frame(const brz_scene *scene, int frame)
{
    return (brz_stamp){BRZ_PIXEL_REVISION, frame, brz_scene_hash(scene), BRZ_BUILD_ID, false};
}

void brz_stamp_format(const brz_stamp *stamp, char note[BRZ_NOTE_SIZE])
{
    snprintf(note, BRZ_NOTE_SIZE,
             STAMP_START "%d frame=%d inputs=%016" PRIx64 " build=%016" PRIx64 "%s",
             stamp->pixel_revision, stamp->frame, stamp->inputs, stamp->build,
             stamp->golden ? GOLDEN_MARK : "");
}

bool brz_stamps_equal(const brz_stamp *a, const brz_stamp *b)
{
    return a->pixel_revision == b->pixel_revision && a->frame == b->frame &&
           a->inputs == b->inputs && a->build == b->build;
}

static char *find_note(const char *bytes, size_t size)
{
    return memmem(bytes, size, STAMP_START, strlen(STAMP_START));
}

bool brz_stamp_read(const char *path, brz_stamp *stamp)
{
    char bytes[BRZ_PEEK_SIZE + 1];
    const char *note = find_note(bytes, brz_peek(path, false, bytes));
    if (!note)
        note = find_note(bytes, brz_peek(path, true, bytes));
    int length = 0;
    if (!note ||
        sscanf(note, STAMP_START "%9d frame=%9d inputs=%16" SCNx64 " build=%16" SCNx64 "%n",
               &stamp->pixel_revision, &stamp->frame, &stamp->inputs, &stamp->build, &length) != 4)
        return false;
    stamp->golden = strncmp(note + length, GOLDEN_MARK, strlen(GOLDEN_MARK)) == 0;
    return true;
}

/* Hashes all of a file but the seal's own digits, and returns their place, or NULL. */
static char *compute_seal(char *file, size_t size, char digits[SEAL_DIGITS + 1])
{
    const size_t span = BRZ_MIN(size, BRZ_PEEK_SIZE);
    char *note = find_note(file, span);
    if (!note)
        note = find_note(file + size - span, span);
    char *start =
        note ? memmem(note, size - (size_t)(note - file), SEAL_START, strlen(SEAL_START)) : NULL;
    size_t before = start ? (size_t)(start - file) + strlen(SEAL_START) : size;
    if (before + SEAL_DIGITS > size)
        return NULL;
    uint64_t hash = XXH3_64bits_withSeed(file + before + SEAL_DIGITS, size - before - SEAL_DIGITS,
                                         XXH3_64bits(file, before));
    snprintf(digits, SEAL_DIGITS + 1, "%016" PRIx64, hash);
    return file + before;
}

/* With room for the digits of a hash seal. */
static void format_for_sealing(const brz_stamp *stamp, brz_seal seal, char note[BRZ_NOTE_SIZE])
{
    brz_stamp_format(stamp, note);
    if (seal == BRZ_HASH_SEAL)
        sprintf(note + strlen(note), SEAL_START "%0*d", SEAL_DIGITS, 0);
}

static void fill_in_seal(brz_buffer *file)
{
    char digits[SEAL_DIGITS + 1], *place = compute_seal((char *)file->items, file->count, digits);
    assert(place);
    memcpy(place, digits, SEAL_DIGITS);
}

bool brz_encode_stamped(brz_encoder *encoder, const brz_format *format, const brz_image *image,
                        brz_encode_desc desc, const brz_stamp *stamp, brz_error *error)
{
    char note[BRZ_NOTE_SIZE];
    format_for_sealing(stamp, format->seal, note);
    desc.note = note;
    if (!format->encode(encoder, image, &desc, error))
        return false;
    if (format->seal == BRZ_HASH_SEAL)
        fill_in_seal(&encoder->file);
    return true;
}

void brz_stamp_video(brz_buffer *file, const brz_format *format, const brz_stamp *stamp)
{
    char note[BRZ_NOTE_SIZE];
    format_for_sealing(stamp, format->seal, note);
    format->add_note(file, note);
    fill_in_seal(file);
}

static bool is_whole(const brz_format *format, const brz_bytes *file)
{
    if (format->seal == BRZ_PNG_SEAL)
        return brz_png_is_whole(file->data, file->size);
    char digits[SEAL_DIGITS + 1];
    const char *place = compute_seal(file->data, file->size, digits);
    return place && memcmp(place, digits, SEAL_DIGITS) == 0;
}

bool brz_file_is_current(const char *path, const brz_format *format, const brz_stamp *stamp)
{
    brz_stamp found;
    brz_bytes file;
    brz_error unreadable;
    if (format->seal == BRZ_UNSEALED || !brz_stamp_read(path, &found) ||
        !brz_stamps_equal(&found, stamp) || !brz_file_read(path, &file, &unreadable))
        return false;
    bool whole = is_whole(format, &file);
    free(file.data);
    return whole;
}

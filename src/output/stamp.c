#include "output/stamp.h"

#include "base/file.h"
#include "build_id.h"
#include "image/png_chunks.h"
#include "output/atomic.h"

#include <brazier/brazier.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#define STAMP_START "pixel_revision="
#define GOLDEN_MARK " golden"
#define SEAL_START " file="
enum { HEAD_SIZE = 1024, SEAL_DIGITS = 16 };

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

bool brz_stamp_read(const char *path, brz_stamp *stamp)
{
    struct stat status; /* opening a pipe would wait for ever */
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    char head[HEAD_SIZE + 1] = "";
    const char *note =
        memmem(head, fread(head, 1, HEAD_SIZE, file), STAMP_START, strlen(STAMP_START));
    fclose(file);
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
    char *start = memmem(file, BRZ_MIN(size, HEAD_SIZE), SEAL_START, strlen(SEAL_START));
    size_t before = start ? (size_t)(start - file) + strlen(SEAL_START) : size;
    if (before + SEAL_DIGITS > size)
        return NULL;
    uint64_t hash = XXH3_64bits_withSeed(file + before + SEAL_DIGITS, size - before - SEAL_DIGITS,
                                         XXH3_64bits(file, before));
    snprintf(digits, SEAL_DIGITS + 1, "%016" PRIx64, hash);
    return file + before;
}

bool brz_encode_stamped(brz_encoder *encoder, const brz_format *format, const brz_image *image,
                        brz_encode_desc desc, const brz_stamp *stamp, brz_error *error)
{
    char note[BRZ_NOTE_SIZE] = "", digits[SEAL_DIGITS + 1];
    if (stamp)
        brz_stamp_format(stamp, note);
    bool hashed = stamp && format->seal == BRZ_HASH_SEAL;
    if (hashed)
        snprintf(note + strlen(note), sizeof note - strlen(note), SEAL_START "%0*d", SEAL_DIGITS,
                 0);
    desc.note = stamp ? note : NULL;
    if (!format->encode(encoder, image, &desc, error))
        return false;
    char *place =
        hashed ? compute_seal((char *)encoder->file.items, encoder->file.count, digits) : NULL;
    if (place)
        memcpy(place, digits, SEAL_DIGITS);
    return true;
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

bool brz_write_png(const char *path, const brz_image *image, bool opaque, const brz_stamp *stamp,
                   brz_error *error)
{
    brz_encoder encoder = {0};
    bool written = brz_encode_stamped(&encoder, brz_format_named("png"), image,
                                      (brz_encode_desc){.opaque = opaque}, stamp, error) &&
                   brz_write_file(path, encoder.file.items, encoder.file.count, error);
    brz_encoder_free(&encoder);
    return written;
}

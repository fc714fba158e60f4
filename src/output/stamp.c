#include "output/stamp.h"

#include "build_id.h"
#include "output/atomic.h"

#include <brazier/brazier.h>
#include <inttypes.h>
#include <string.h>

enum { HEAD_SIZE = 1024 };

brz_stamp brz_stamp_frame(const brz_scene *scene, int frame)
{
    return (brz_stamp){BRZ_PIXEL_REVISION, frame, brz_scene_hash(scene), BRZ_BUILD_ID};
}

void brz_stamp_format(const brz_stamp *stamp, char note[BRZ_NOTE_SIZE])
{
    snprintf(note, BRZ_NOTE_SIZE,
             "pixel_revision=%d frame=%d inputs=%016" PRIx64 " build=%016" PRIx64,
             stamp->pixel_revision, stamp->frame, stamp->inputs, stamp->build);
}

bool brz_stamp_parse(const char *note, brz_stamp *stamp)
{
    return sscanf(note, "pixel_revision=%9d frame=%9d inputs=%16" SCNx64 " build=%16" SCNx64,
                  &stamp->pixel_revision, &stamp->frame, &stamp->inputs, &stamp->build) == 4;
}

bool brz_stamp_read(const char *path, brz_stamp *stamp)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    char head[HEAD_SIZE], note[BRZ_NOTE_SIZE];
    size_t size = fread(head, 1, sizeof head, file);
    fclose(file);
    return brz_png_note(head, size, note) && brz_stamp_parse(note, stamp);
}

bool brz_write_png(const char *path, const brz_image *image, bool opaque, const brz_stamp *stamp,
                   brz_error *error)
{
    char note[BRZ_NOTE_SIZE];
    if (stamp)
        brz_stamp_format(stamp, note);
    brz_encode_desc desc = {.opaque = opaque, .note = stamp ? note : NULL};
    brz_encoder encoder = {0};
    bool written = brz_encode_png(&encoder, image, &desc, error) &&
                   brz_write_file(path, encoder.file.items, encoder.file.count, error);
    brz_encoder_free(&encoder);
    return written;
}

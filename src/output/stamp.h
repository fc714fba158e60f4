/* What a picture records about where it came from. There is no timestamp. */
#ifndef BRZ_OUTPUT_STAMP_H
#define BRZ_OUTPUT_STAMP_H

#include "image/encode.h"
#include "scene/scene.h"

typedef struct brz_stamp {
    int pixel_revision;
    int frame;       /* the first, for a sheet or an animation */
    uint64_t inputs; /* of the scene, its overrides and every file that it read */
    uint64_t build;  /* of brazier's source */
} brz_stamp;

brz_stamp brz_stamp_frame(const brz_scene *scene, int frame);

/* As a brz_encode_desc's note, and back. */
void brz_stamp_format(const brz_stamp *stamp, char note[BRZ_NOTE_SIZE]);
bool brz_stamp_parse(const char *note, brz_stamp *stamp);

/* Reads only the start of a file. False if it is missing, or is not one that brazier stamped. */
bool brz_stamp_read(const char *path, brz_stamp *stamp);

/* Writes an RGBA8 or RGBA16 image atomically. `stamp` may be NULL. */
bool brz_write_png(const char *path, const brz_image *image, bool opaque, const brz_stamp *stamp,
                   brz_error *error);

#endif

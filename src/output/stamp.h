/* What a picture records about where it came from. There is no timestamp. */
#ifndef BRZ_OUTPUT_STAMP_H
#define BRZ_OUTPUT_STAMP_H

#include "output/format.h"
#include "scene/scene.h"

typedef struct brz_stamp {
    int pixel_revision;
    int frame;       /* the first, for a sheet or a clip */
    uint64_t inputs; /* of the scene, its overrides and every file that it read */
    uint64_t build;  /* of brazier's source */
    bool golden;     /* made by `brazier test`, which may prune it */
} brz_stamp;

brz_stamp brz_stamp_frame(const brz_scene *scene, int frame);

/* As a brz_encode_desc's note. */
void brz_stamp_format(const brz_stamp *stamp, char note[BRZ_NOTE_SIZE]);

/* Encodes a still, with the stamp and seal that its format takes. `desc.note` is not used. */
bool brz_encode_stamped(brz_encoder *encoder, const brz_format *format, const brz_image *image,
                        brz_encode_desc desc, const brz_stamp *stamp, brz_error *error);

/* Adds the stamp and seal to a whole file from ffmpeg. It is not empty. */
void brz_stamp_video(brz_buffer *file, const brz_format *format, const brz_stamp *stamp);

bool brz_stamps_equal(const brz_stamp *a, const brz_stamp *b);

/* Whether the file has this very stamp and is undamaged. It is read in full. */
bool brz_file_is_current(const char *path, const brz_format *format, const brz_stamp *stamp);

/* Reads only the ends of a file. False if it is missing, or is not one that brazier stamped. */
bool brz_stamp_read(const char *path, brz_stamp *stamp);

#endif

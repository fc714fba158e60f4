/* The formats that frames are written in. */
#ifndef BRZ_OUTPUT_FORMAT_H
#define BRZ_OUTPUT_FORMAT_H

#include "output/video_notes.h"

typedef enum brz_container { BRZ_STILL, BRZ_ANIMATED_PNG, BRZ_VIDEO } brz_container;

/* How a file shows that it is whole and where it came from. */
typedef enum brz_seal {
    BRZ_UNSEALED,
    BRZ_PNG_SEAL,  /* a stamp, and PNG's own checksums */
    BRZ_HASH_SEAL, /* a stamp that ends with a hash of the file */
} brz_seal;

typedef struct brz_format {
    const char *name;
    const char *extensions[2]; /* the first is the usual one; the second may be NULL */
    brz_container container;
    brz_pixel_format pixels;
    bool alpha;
    brz_seal seal;
    brz_encode *encode;     /* for a still; NULL if the pixels are the file */
    const char *ffmpeg;     /* for a video: its filter, then output options, with spaces between */
    brz_add_note *add_note; /* for a video */
    bool even_sides;
} brz_format;

#define BRZ_FORMAT_NAMES                                                                           \
    "png", "png16", "jpeg", "tga", "bmp", "hdr", "exr", "raw", "apng", "gif", "mp4", "webm"

/* Both give NULL if there is none. */
const brz_format *brz_format_named(const char *name);
const brz_format *brz_format_of_path(const char *path);

bool brz_format_fits_path(const brz_format *format, const char *path);

/* ".png, .jpg, ..." */
const char *brz_format_extensions(brz_arena *arena);

#endif

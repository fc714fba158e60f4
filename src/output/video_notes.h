/* Adds text at the end of a whole video, in the form that its players pass over. */
#ifndef BRZ_OUTPUT_VIDEO_NOTES_H
#define BRZ_OUTPUT_VIDEO_NOTES_H

#include "image/encode.h"

/* The file is not empty, and the note is shorter than BRZ_NOTE_SIZE. */
typedef void brz_add_note(brz_buffer *file, const char *note);

brz_add_note brz_add_gif_note, brz_add_mp4_note, brz_add_webm_note;

#endif

/* Frame lists ("1-3,7,10-50:2") and file patterns ("fire_####.png"). */
#ifndef BRZ_OUTPUT_FRAMES_H
#define BRZ_OUTPUT_FRAMES_H

#include "base/memory.h"

/* Rising, with no frame twice. Free `items`. */
typedef BRZ_ARRAY(int) brz_frames;

/* Reads a list for a scene of `frame_count` frames; NULL means all of them. The message quotes the
   list and does not name the scene. On failure there is nothing to free. */
bool brz_frames_parse(const char *list, int frame_count, brz_frames *frames, brz_error *error);

void brz_frames_sort(brz_frames *frames);
bool brz_frames_contain(const brz_frames *frames, int frame);

/* The shortest form with plain ranges: "0-3,7". */
char *brz_frames_describe(brz_arena *arena, const brz_frames *frames);

/* A file's path, around the place of the frame number. */
typedef struct brz_file_pattern {
    const char *before, *after;
    int digits; /* at least this many; 0 if the path has no number, and is all in `before` */
} brz_file_pattern;

/* The number is a run of # or a %d, %4d or %04d in the file's name, never in a folder's. */
bool brz_pattern_parse(brz_arena *arena, const char *path, brz_file_pattern *pattern,
                       brz_error *error);

char *brz_pattern_path(brz_arena *arena, const brz_file_pattern *pattern, int frame);

/* The frame that the pattern gives this name to, or -1. `name` has no folder. */
int brz_pattern_match(const brz_file_pattern *pattern, const char *name);

#endif

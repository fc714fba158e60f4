/* The syntax that OBJ and MTL share: a keyword and its words on each line. */
#ifndef BRZ_IMPORT_OBJ_LINES_H
#define BRZ_IMPORT_OBJ_LINES_H

#include "base/file.h"

typedef struct brz_lines {
    const char *path;
    brz_error *error;
    char *unread; /* the lines to come */
    char *words;  /* what is left of this one, with no space at either end */
    int number;   /* of this line, from 1 */
} brz_lines;

/* The text is cut up in place as it is read. */
bool brz_lines_start(brz_lines *lines, const char *path, const brz_bytes *text, brz_error *error);

/* Moves to the next line that has a keyword, and gives it; NULL after the last. */
const char *brz_lines_next(brz_lines *lines);

/* NULL at the end of the line, or at a comment. */
char *brz_lines_word(brz_lines *lines);

/* Reads from `least` to `most` numbers, and gives their count; 0 with the error set otherwise. */
int brz_lines_numbers(brz_lines *lines, float *numbers, int least, int most);

/* Sets the error to "PATH:LINE: MESSAGE" and gives false. */
#define brz_lines_fail(lines, ...)                                                                 \
    (brz_error_set((lines)->error, BRZ_BAD_INPUT, __VA_ARGS__),                                    \
     brz_fail_within((lines)->error, "%s:%d", (lines)->path, (lines)->number))

/* Where to look for a file that a line names, perhaps as it was on its author's Windows drive. */
const char *brz_lines_path(const brz_lines *lines, brz_arena *arena, char *name);

#endif

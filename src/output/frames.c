#include "output/frames.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DIGITS = 9, MAX_PADDING = 32 };

static bool skip(const char **text, const char *word)
{
    *text += strspn(*text, " ");
    bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

static bool read_number(const char **text, int *number)
{
    *text += strspn(*text, " ");
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    long value = strtol(*text, &end, 10);
    *text = end;
    *number = (int)BRZ_MIN(value, 1L << 30); /* past the end of any scene, yet safe to add */
    return true;
}

/* Marks the frames of one range. `frame_count` is for the check that they exist. */
static bool read_range(const char **text, int frame_count, bool *chosen, brz_error *error)
{
    int first = 0, step = 1;
    bool formed = read_number(text, &first);
    int last = first;
    if (formed && (skip(text, "-") || skip(text, ".."))) {
        formed = read_number(text, &last);
        if (formed && (skip(text, ":") || skip(text, "x")))
            formed = read_number(text, &step);
    }
    *text += strspn(*text, " ");
    if (!formed || (**text && **text != ','))
        return brz_fail(error, BRZ_BAD_INPUT, "expected a list such as 12, 0-59 or 1-3,7,10-50:2");
    if (last >= frame_count || first >= frame_count)
        return brz_fail(error, BRZ_BAD_INPUT, "past the end; the frames are 0 to %d",
                        frame_count - 1);
    if (last < first)
        return brz_fail(error, BRZ_BAD_INPUT, "%d-%d is reversed; write %d-%d", first, last, last,
                        first);
    if (step == 0)
        return brz_fail(error, BRZ_BAD_INPUT, "a step must be at least 1");
    for (int frame = first; frame <= last; frame += step)
        chosen[frame] = true;
    return true;
}

bool brz_frames_parse(const char *list, int frame_count, brz_frames *frames, brz_error *error)
{
    *frames = (brz_frames){0};
    bool *chosen = brz_alloc(frame_count, sizeof *chosen), read = true;
    for (const char *text = list; text && read; text = *text ? text + 1 : NULL)
        read = read_range(&text, frame_count, chosen, error);
    for (int frame = 0; read && frame < frame_count; frame++)
        if (!list || chosen[frame])
            *BRZ_PUSH(frames) = frame;
    free(chosen);
    return read || brz_fail_within(error, "frames \"%.200s\"", list);
}

static int compare_frames(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void brz_frames_sort(brz_frames *frames)
{
    if (frames->count)
        qsort(frames->items, frames->count, sizeof *frames->items, compare_frames);
}

bool brz_frames_contain(const brz_frames *frames, int frame)
{
    return frames->count &&
           bsearch(&frame, frames->items, frames->count, sizeof frame, compare_frames);
}

char *brz_frames_describe(brz_arena *arena, const brz_frames *frames)
{
    char *text = brz_arena_alloc(arena, frames->count + 1, MAX_DIGITS + 2), *end = text;
    for (size_t first = 0, last = 0; first < frames->count; first = ++last) {
        while (last + 1 < frames->count && frames->items[last + 1] == frames->items[last] + 1)
            last++;
        end += sprintf(end, first ? ",%d" : "%d", frames->items[first]);
        if (last > first)
            end += sprintf(end, "-%d", frames->items[last]);
    }
    return text;
}

/* The first place for a number in `text`, or NULL. */
static const char *find_number(const char *text, const char **after, long *digits)
{
    for (; (text = strpbrk(text, "#%")); text++) {
        if (*text == '#') {
            *digits = (long)strspn(text, "#");
            *after = text + *digits;
            return text;
        }
        const char *letter = text + 1 + strspn(text + 1, "0123456789");
        if (*letter == 'd') {
            *digits = strtol(text + 1, NULL, 10);
            *after = letter + 1;
            return text;
        }
    }
    return NULL;
}

bool brz_pattern_parse(brz_arena *arena, const char *path, brz_file_pattern *pattern,
                       brz_error *error)
{
    const char *after = "", *unused;
    long digits = 0;
    const char *number = find_number(basename(path), &after, &digits);
    if (find_number(after, &unused, &digits))
        return brz_fail(error, BRZ_BAD_INPUT, "%s: has two places for the frame number; keep one",
                        path);
    if (digits > MAX_PADDING)
        return brz_fail(error, BRZ_BAD_INPUT, "%s: a frame number has at most %d digits", path,
                        MAX_PADDING);
    int length = (int)(number ? (size_t)(number - path) : strlen(path));
    *pattern = (brz_file_pattern){brz_arena_printf(arena, "%.*s", length, path),
                                  brz_arena_printf(arena, "%s", after),
                                  number ? (int)BRZ_MAX(digits, 1) : 0};
    return true;
}

char *brz_pattern_path(brz_arena *arena, const brz_file_pattern *pattern, int frame)
{
    if (!pattern->digits)
        return brz_arena_printf(arena, "%s", pattern->before);
    return brz_arena_printf(arena, "%s%0*d%s", pattern->before, pattern->digits, frame,
                            pattern->after);
}

int brz_pattern_match(const brz_file_pattern *pattern, const char *name)
{
    const char *before = basename(pattern->before);
    size_t start = strlen(before), fixed = start + strlen(pattern->after), length = strlen(name);
    if (!pattern->digits || length < fixed + pattern->digits || strncmp(name, before, start) != 0)
        return -1;
    const char *number = name + start;
    size_t digits = length - fixed;
    if (strcmp(number + digits, pattern->after) != 0 || strspn(number, "0123456789") < digits ||
        (digits > (size_t)pattern->digits && *number == '0') ||
        digits > strspn(number, "0") + MAX_DIGITS)
        return -1;
    int frame = 0;
    for (size_t i = 0; i < digits; i++)
        frame = frame * 10 + (number[i] - '0');
    return frame;
}

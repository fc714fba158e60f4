/* Reads the input both as a frame list and as a file pattern, and holds each to its inverse. */
#include "output/frames.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

enum { FRAME_COUNT = 200 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_list(brz_arena *arena, const char *text)
{
    brz_frames frames, again;
    brz_error error;
    if (!brz_frames_parse(text, FRAME_COUNT, &frames, &error))
        return;
    assert(frames.count > 0 && frames.items[frames.count - 1] < FRAME_COUNT);
    bool parsed =
        brz_frames_parse(brz_frames_describe(arena, &frames), FRAME_COUNT, &again, &error);
    assert(parsed && again.count == frames.count);
    assert(memcmp(again.items, frames.items, frames.count * sizeof *frames.items) == 0);
    free(frames.items);
    free(again.items);
}

static void try_pattern(brz_arena *arena, const char *text)
{
    brz_file_pattern pattern;
    brz_error error;
    if (!brz_pattern_parse(arena, text, &pattern, &error))
        return;
    const int frames[] = {0, 7, 1234, 999999};
    for (int i = 0; i < BRZ_COUNT(frames); i++) {
        const char *name = basename(brz_pattern_path(arena, &pattern, frames[i]));
        assert(brz_pattern_match(&pattern, name) == (pattern.digits ? frames[i] : -1));
    }
    /* The input's first folder stands for a file found on disk. */
    const char *found = brz_arena_printf(arena, "%.*s", (int)strcspn(text, "/"), text);
    int frame = brz_pattern_match(&pattern, found);
    assert(frame < 0 || strcmp(basename(brz_pattern_path(arena, &pattern, frame)), found) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    brz_arena arena = {0};
    char *text = memcpy(brz_alloc(size + 1, 1), data, size);
    try_list(&arena, text);
    try_pattern(&arena, text);
    free(text);
    brz_arena_free(&arena);
    return 0;
}

#include "render/bloom/pyramid.h"
#include "base/maths.h"
#include "base/parallel.h"

#include <string.h>

/* At this height the glow is made of the quarter-size level and those below it, as in Photon. */
#define REFERENCE_HEIGHT 1080.0f
enum { FIRST_LEVEL = 2 };

/* At other heights each of those blurs falls between two levels, and is shared between them so
   that it has the same width in the picture. Returns the last level that takes a share. */
static int weigh_levels(brz_bloom_pyramid *pyramid)
{
    float shift = brz_log2(pyramid->levels[0].height / REFERENCE_HEIGHT);
    int last = 1;
    for (int blur = 0; blur < pyramid->bloom->levels; blur++) {
        float place = brz_clamp(FIRST_LEVEL + blur + shift, 0, BRZ_BLOOM_LEVELS - 2);
        int level = (int)place;
        float share = place - level;
        pyramid->levels[level].weight += (1 - share) * pyramid->bloom->intensity;
        pyramid->levels[level + 1].weight += share * pyramid->bloom->intensity;
        last = level + 1;
    }
    return last;
}

static void add_level(brz_bloom_level *level, brz_arena *scratch)
{
    level->width = (level[-1].width + 1) / 2;
    level->height = (level[-1].height + 1) / 2;
    int filled = BRZ_PADDED(level->width), stride = filled + BRZ_BLOOM_MARGIN;
    size_t margin = (size_t)BRZ_BLOOM_MARGIN_ROWS * stride, body = (size_t)level->height * stride;
    level->stride = stride;
    for (int c = 0; c < 3; c++) {
        float *plane =
            brz_arena_aligned(scratch, 2 * margin + BRZ_BLOOM_MARGIN + body, sizeof *plane);
        memset(plane, 0, (margin + BRZ_BLOOM_MARGIN) * sizeof *plane);
        level->color[c] = plane + margin + BRZ_BLOOM_MARGIN;
        memset(level->color[c] + body, 0, margin * sizeof *plane);
    }
}

static void run(brz_bloom_pyramid *pyramid, int level, brz_job *job)
{
    pyramid->current = level;
    brz_parallel_for((pyramid->levels[level].height + BRZ_BLOOM_BAND - 1) / BRZ_BLOOM_BAND, job,
                     pyramid);
}

void brz_bloom_apply(const brz_bloom *bloom, brz_canvas *canvas, brz_arena *scratch)
{
    brz_bloom_pyramid pyramid = {.bloom = bloom};
    pyramid.levels[0] =
        (brz_bloom_level){canvas->width, canvas->height, canvas->stride,
                          .color = {canvas->color[0], canvas->color[1], canvas->color[2]}};
    pyramid.row_size = 3 * (BRZ_PADDED(canvas->width) + 2 * BRZ_BLOOM_MARGIN);
    pyramid.rows = brz_arena_aligned(scratch, (size_t)brz_worker_count() * pyramid.row_size,
                                     sizeof *pyramid.rows);
    int last = weigh_levels(&pyramid);
    for (int level = 1; level <= last; level++) {
        add_level(&pyramid.levels[level], scratch);
        run(&pyramid, level, BRZ_DISPATCH(brz_bloom_shrink));
    }
    for (int level = last - 1; level >= 0; level--) {
        run(&pyramid, level, BRZ_DISPATCH(brz_bloom_grow));
        pyramid.levels[level].weight = 1; /* it now holds the weighted sum */
    }
}

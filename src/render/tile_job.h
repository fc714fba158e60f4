/* Drawing one tile, from the first polygon to the last blend. */
#ifndef BRZ_RENDER_TILE_JOB_H
#define BRZ_RENDER_TILE_JOB_H

#include "render/draw.h"
#include "render/opaque.h"
#include "render/sprites.h"

#include "light/clusters.h"

/* What one thread draws in. Start from zeros. */
typedef struct brz_worker {
    brz_tile tile;
    brz_tile_lights lights;
    brz_draw_list list;
    brz_sprite_queue queue;
    brz_resolver resolver;
    brz_coverage coverage;
} brz_worker;

typedef struct brz_tile_job {
    const brz_frame *frame;
    const brz_bins *bins;
    brz_pieces *pieces;
    brz_worker **workers; /* each is made on first use */
    brz_sink *sink;
    void *sink_context;
    /* If the frame has post passes, tiles go here first, and their glow waits for those. */
    brz_canvas *canvas, *glow;
    float *screen_depth;
} brz_tile_job;

/* Three brz_jobs whose context is a brz_tile_job. The first fills `screen_depth`, and the last
   hands a row of tiles from the canvas to the sink. */
BRZ_KERNEL_DECLARE(void, brz_tile_depth, (void *job, int tile, int worker));
BRZ_KERNEL_DECLARE(void, brz_tile_draw, (void *job, int tile, int worker));
BRZ_KERNEL_DECLARE(void, brz_tile_deliver, (void *job, int row, int worker));

#endif

/* The short path for plain billboards.

   Sprites are cut into runs of 8×2 pixels, which wait in a queue. Texels are then fetched for the
   whole queue, and blended in order. So a thousand sparks cost no more than one large sprite with
   as many pixels, and turning a sprite costs nothing. */
#ifndef BRZ_RENDER_SPRITES_H
#define BRZ_RENDER_SPRITES_H

#include "image/sample.h"
#include "render/bins.h"

enum { BRZ_QUEUED_RUNS = 16 };
_Static_assert((int)BRZ_RUN_PIXELS == BRZ_MAX_LANES, "a run of pixels is one brz_run of samples");

/* What all of a sprite's runs are painted with. */
typedef struct brz_ink {
    float color[3]; /* where no dynamic light falls */
    float depth;
    float clip, solid; /* texel alphas: under one nothing shows, and past the other no more does */
    float dimming;     /* 1 for alpha blending, 0 for additive */
    bool edges;        /* it may lie behind an antialiased edge */
} brz_ink;

typedef struct brz_sprite_run {
    brz_run texels;
    BRZ_ALIGNED float alpha[BRZ_RUN_PIXELS]; /* before the texture's */
    int32_t packed[2][BRZ_RUN_PIXELS];
    const brz_ink *ink;
    int at;       /* in the tile's planes */
    int light_at; /* in the block's light */
} brz_sprite_run;

typedef struct brz_sprite_queue {
    const brz_frame *frame;
    brz_tile *tile;
    int count;
    bool general; /* some run's texture is not grey, or the tile is out of order */
    bool layered; /* some run is more than a plain addition */
    brz_ink inks[BRZ_QUEUED_RUNS + 1]; /* by a block's first run */
    brz_sprite_run runs[BRZ_QUEUED_RUNS + BRZ_BLOCK_PIXELS / BRZ_RUN_PIXELS];
} brz_sprite_queue;

#define brz_draw_sprite BRZ_KERNEL(brz_draw_sprite)
void brz_draw_sprite(brz_sprite_queue *queue, const brz_sprite_group *group,
                     const brz_sprite *sprite);

#define brz_flush_sprites BRZ_KERNEL(brz_flush_sprites)
void brz_flush_sprites(brz_sprite_queue *queue);

#endif

/* All that is blended, sorted into the tiles that it touches. */
#ifndef BRZ_RENDER_BINS_H
#define BRZ_RENDER_BINS_H

#include "render/paint.h"
#include "render/pieces.h"

#include "base/sort.h"

/* A plain billboard on the screen. It fills one cache line. A piece has one too, for its bounds. */
typedef struct brz_sprite {
    float x, y;               /* of its centre, in pixels */
    float u_per[2], v_per[2]; /* the change in u and v for a pixel across and a pixel down */
    float depth;
    float footprint; /* a pixel's width in texels */
    float color[4];  /* the material's included */
    int16_t left, top, right, bottom;
    int32_t group, index; /* of its group, and of the particle in that */
} brz_sprite;

/* One emitter's sprites. */
typedef struct brz_sprite_group {
    const brz_particles *particles;
    const brz_texture *texture;
    brz_filter filter;
    bool additive;
    bool one_cell; /* no flipbook */
    bool plain;    /* no flipbook, fading or special filter */
    brz_material_paint paint;
    int first; /* in brz_bins.sprites */
} brz_sprite_group;

/* Each job bins one share of the sprites on its own. */
typedef struct brz_bin_share {
    BRZ_ARRAY(int32_t) shown;
    BRZ_ARRAY(int32_t) starts; /* tile t has entries[starts[t]..starts[t + 1]) */
    BRZ_ARRAY(int32_t) entries;
} brz_bin_share;

enum { BRZ_MOST_SHARES = 64 };

/* Start from {0}. */
typedef struct brz_bins {
    const brz_frame *frame;
    BRZ_ARRAY(brz_sprite_group) groups;
    brz_sprite *sprites; /* the groups', each padded, and then the pieces' */
    int capacity, count, first_piece;
    const brz_piece_place *places;
    bool ordered; /* something is not additive, so order may matter */
    int share_count, share_size;
    brz_bin_share shares[BRZ_MOST_SHARES];
} brz_bins;

typedef BRZ_ARRAY(brz_keyed) brz_draw_list;

void brz_bins_fill(brz_bins *bins, const brz_frame *frame, brz_piece_list pieces);
void brz_bins_free(brz_bins *bins);

/* A tile's sprites, by index, in the order to draw them. Returns whether something that dims
   may come after a sprite that is in front of it. */
bool brz_bins_list(const brz_bins *bins, int tile, brz_draw_list *list);

/* Makes the sprites of a group's particles from `first` up to `last`, writes the indices of those
   that show to `shown`, and returns how many. */
BRZ_KERNEL_DECLARE(int, brz_project_sprites,
                   (const brz_bins *bins, int group, int first, int last, int32_t *shown));

#endif

/* The general path for whatever is blended. Particles, ribbons and mesh particles become flat
   pieces, which are sorted together with the sprites and drawn through their materials. */
#ifndef BRZ_RENDER_PIECES_H
#define BRZ_RENDER_PIECES_H

#include "render/frame.h"
#include "render/tile.h"

enum { BRZ_MAX_FACES = 16000000 }; /* in one frame, in view or not */

/* Which face of which particle or ribbon: see pieces/store.h. */
typedef struct brz_piece {
    uint32_t source, item, face;
    uint8_t part;
    uint8_t outer; /* bit n: the edge from corner n to the next is antialiased */
    bool reversed; /* the corners run counter-clockwise on screen */
    bool front_facing;
} brz_piece;

/* What sorting and binning need to know of a piece. */
typedef struct brz_piece_place {
    float depth; /* of its particle's or segment's centre */
    int layer;
    uint32_t order; /* of its object; pieces of one object are listed in birth order */
    int16_t left, top, right, bottom; /* pixels, inside the picture and not empty */
    bool additive; /* it only adds light, so its order among such pieces does not matter */
    brz_piece piece;
    const void *data; /* what drawing it reads first, and is worth prefetching */
} brz_piece_place;

typedef struct brz_piece_list {
    const brz_piece_place *places;
    int count;
} brz_piece_list;

typedef struct brz_pieces brz_pieces;

/* Whether these particles take the short path of sprites.h in place of this one: billboards with
   a plain texture, no frame blending, and alpha or additive blending. */
bool brz_drawn_as_sprites(const brz_frame *frame, const brz_particles *particles);

brz_pieces *brz_pieces_create(void);
void brz_pieces_free(brz_pieces *pieces);

/* Rebuilds the pieces for a frame, unless it has too many. `list` stays valid until the next. */
bool brz_pieces_prepare(brz_pieces *pieces, const brz_frame *frame, brz_piece_list *list,
                        brz_error *error);

/* False if something went wrong while drawing, such as a shader's endless loop. */
bool brz_pieces_succeeded(const brz_pieces *pieces, brz_error *error);

/* `worker` is as in brz_parallel_for. */
#define brz_draw_piece BRZ_KERNEL(brz_draw_piece)
void brz_draw_piece(brz_pieces *pieces, int index, brz_tile *tile, int worker);

#endif

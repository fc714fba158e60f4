#include "render/pieces.h"

void brz_draw_piece(brz_pieces *pieces, int index, brz_tile *tile, int worker)
{
    (void)pieces, (void)index, (void)tile, (void)worker;
}

#include "render/pieces.h"

struct brz_pieces {
    BRZ_ARRAY(brz_piece_place) places;
};

static bool is_black(const brz_value *color)
{
    const double *rgb = color->constant;
    return color->form == BRZ_CONSTANT && rgb[0] == 0 && rgb[1] == 0 && rgb[2] == 0;
}

bool brz_drawn_as_sprites(const brz_frame *frame, const brz_particles *particles)
{
    const brz_material *material = particles->style.material;
    return particles->form == BRZ_BILLBOARDS && !particles->style.blend_frames &&
           material->type == BRZ_MATERIAL_TEXTURE && material->blend <= BRZ_BLEND_ADDITIVE &&
           !material->pixelate && is_black(&material->emission) && material->soft_power == 1 &&
           material->cull != BRZ_CULL_FRONT && material->depth_test && !material->depth_write &&
           (material->fog || !frame->scene->world.distance_fog);
}

brz_pieces *brz_pieces_create(void)
{
    return brz_alloc(1, sizeof(brz_pieces));
}

void brz_pieces_free(brz_pieces *pieces)
{
    free(pieces);
}

int brz_pieces_prepare(brz_pieces *pieces, const brz_frame *frame, const brz_piece_place **places)
{
    (void)frame;
    *places = pieces->places.items;
    return 0;
}

bool brz_pieces_succeeded(const brz_pieces *pieces, brz_error *error)
{
    (void)pieces, (void)error;
    return true;
}

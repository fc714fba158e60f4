/* From particles to sprites on the screen. */
#include "render/bins.h"

#include "light/rays.h"

_Static_assert(sizeof(brz_sprite) == sizeof(int32_t[4][4]), "sprites are written as four rows");

/* The pixels of the picture whose centres lie within `half` of `centre`. */
BRZ_INLINE wmask pixel_span(wfloat centre, wfloat half, int size, wint *first, wint *last)
{
    *first = w_to_int(w_clamp(centre - half + 0.499f, 0, size));
    *last = w_to_int(w_clamp(centre + half + 0.501f, 0, size));
    return wi_less(*first, *last);
}

int BRZ_KERNEL(brz_project_sprites)(const brz_bins *bins, int group_index, int first, int last,
                                    int32_t *shown)
{
    const brz_viewport view = bins->frame->view;
    const brz_sprite_group group = bins->groups.items[group_index];
    const brz_particles particles = *group.particles;
    const float texels[2] = {(float)group.texture->levels[0].width / particles.style.flipbook[0],
                             (float)group.texture->levels[0].height / particles.style.flipbook[1]};
    /* Coarser mipmaps would mix a flipbook's cells. */
    const float widest_footprint = group.one_cell ? INFINITY : BRZ_MIN(texels[0], texels[1]);
    /* Antialiasing repeats the texture's border for half a pixel, which may add nothing. */
    bool clear = group.texture->clear_border && group.filter < BRZ_FILTER_MIPMAP && group.one_cell;
    const float fringe = bins->frame->antialiased && !clear ? 0.5f : 0;
    brz_sprite *sprites = bins->sprites + group.first;
    int count = 0;
    for (int i = first; i < last; i += BRZ_LANES) {
        wvec3 at = w_view_direction(
            &view.camera, w3_sub(w3_load(particles.position, i), w3_splat(view.camera.eye.raw)));
        wfloat zoom = view.camera.parallel ? w_splat(view.focal)
                                           : view.focal / w_at_least(at.z, view.camera.near);
        wfloat x = view.centre[0] + at.x * zoom, y = view.centre[1] - at.y * zoom;
        wfloat width = w_load(particles.size[0] + i) * zoom,
               height = w_load(particles.size[1] + i) * zoom;
        wfloat cosine = particles.angle ? w_cos_turns(w_load(particles.angle + i)) : w_splat(1);
        wfloat sine = particles.angle ? w_sin_turns(w_load(particles.angle + i)) : w_splat(0);
        wfloat half_width = 0.5f * w_abs(width) + fringe,
               half_height = 0.5f * w_abs(height) + fringe;
        wfloat alpha = w_load(particles.color[3] + i) * group.paint.color[3];
        wint left, top, right, bottom;
        wmask shows = pixel_span(x, half_width * w_abs(cosine) + half_height * w_abs(sine),
                                 view.width, &left, &right);
        shows &= pixel_span(y, half_width * w_abs(sine) + half_height * w_abs(cosine), view.height,
                            &top, &bottom);
        shows &= w_first(last - i) & w_at_most(w_splat(view.camera.near), at.z) &
                 w_less(at.z, w_splat(view.camera.far)) & w_positive(alpha) &
                 w_less(w_splat(1e-6f), w_min(w_abs(width), w_abs(height)));
        if (!w_any(shows))
            continue;
        wfloat across = 1.0f / width, down = 1.0f / height;
        wfloat footprint = w_max(w_abs(across) * texels[0], w_abs(down) * texels[1]);
        /* The members of brz_sprite, four words to a row. */
        wint rows[4][4] = {
            {(wint)x, (wint)y, (wint)(cosine * across), (wint)(-sine * across)},
            {(wint)(sine * down), (wint)(cosine * down), (wint)at.z,
             (wint)w_min(footprint, w_splat(widest_footprint))},
            {(wint)(w_load(particles.color[0] + i) * group.paint.color[0]),
             (wint)(w_load(particles.color[1] + i) * group.paint.color[1]),
             (wint)(w_load(particles.color[2] + i) * group.paint.color[2]), (wint)alpha},
            {left | top << 16, right | bottom << 16, wi_splat(group_index), wi_lanes() + i},
        };
        BRZ_UNROLL
        for (int row = 0; row < 4; row++)
            wi_scatter4((char *)&sprites[i] + 16 * row, sizeof *sprites, rows[row]);
        wi_store_chosen(shown + count, w_bits(shows), wi_lanes() + (group.first + i));
        count += __builtin_popcount(w_bits(shows));
    }
    return count;
}

/* Ambient occlusion as block games do it: a cell's face is darkened at each corner by the cells
   that stand around that corner. */
#include "render/opaque/spots.h"

enum { SLOT_BITS = 6 };

/* For the empty cell in front of a face, how many cells stand around each corner: two bits for
   corner u + 2v, along the two axes after `axis`. */
static int corner_counts(const brz_scene *scene, const int cell[3], int axis)
{
    bool solid[3][3];
    for (int i = 0; i < 9; i++) {
        int neighbour[3] = {cell[0], cell[1], cell[2]};
        neighbour[(axis + 1) % 3] += i % 3 - 1;
        neighbour[(axis + 2) % 3] += i / 3 - 1;
        solid[i / 3][i % 3] = i != 4 && brz_cell_occludes(scene, neighbour);
    }
    int counts = 0;
    for (int corner = 0; corner < 4; corner++) {
        int u = corner % 2 * 2, v = corner / 2 * 2;
        counts |= (solid[1][u] && solid[v][1] ? 3 : solid[1][u] + solid[v][1] + solid[v][u])
                  << 2 * corner;
    }
    return counts;
}

/* The counts of the cells met so far in a block of pixels. */
typedef struct count_cache {
    int32_t keys[1 << SLOT_BITS], counts[1 << SLOT_BITS];
} count_cache;

BRZ_INLINE wint counts_for(const brz_scene *scene, count_cache *known, const wint cells[3],
                           wint axis)
{
    wint keys = (wint)((wuint)(cells[0] & 511) | (wuint)(cells[1] & 511) << 9 |
                       (wuint)(cells[2] & 511) << 18 | (wuint)(axis + 1) << 27);
    wint counts = {0};
    for (unsigned waiting = (1u << BRZ_LANES) - 1; waiting;) {
        int lane = __builtin_ctz(waiting),
            slot = (int)((uint32_t)keys[lane] * 0x9e3779b9u >> (32 - SLOT_BITS));
        if (known->keys[slot] != keys[lane]) {
            known->keys[slot] = keys[lane];
            known->counts[slot] = corner_counts(
                scene, (int[]){cells[0][lane], cells[1][lane], cells[2][lane]}, axis[lane]);
        }
        wmask same = wi_equal(keys, wi_splat(keys[lane]));
        counts = wi_select(same, wi_splat(known->counts[slot]), counts);
        waiting &= ~w_bits(same);
    }
    return counts;
}

void brz_corner_shade(const brz_scene *scene, const brz_spots *spots, float *shade)
{
    count_cache known = {0};
    const bool on_mesh = spots->shared && spots->shared->on_mesh;
    BRZ_EACH_WIDE (i, spots->count) {
        wvec3 normal =
            spots->shared ? w3_splat(spots->shared->normal.raw) : w3_load(spots->normal, i);
        wfloat outwards[3] = {normal.x, normal.y, normal.z}, inside[3];
        wint cells[3];
        BRZ_UNROLL
        for (int k = 0; k < 3; k++) {
            wfloat place =
                w_clamp(2.0f * w_load(spots->position[k] + i) + 0.5f * outwards[k], -1e9f, 1e9f);
            cells[k] = w_to_int(w_floor(place));
            inside[k] = w_fract(place);
        }
        wmask on_x = w_less(w_splat(0.5f), w_abs(normal.x)),
              on_y = w_less(w_splat(0.5f), w_abs(normal.y));
        wint axis = wi_select(on_x, wi_splat(0), wi_select(on_y, wi_splat(1), wi_splat(2)));
        wint counts = on_mesh ? wi_splat(0) : counts_for(scene, &known, cells, axis);
        wfloat u = w_select(on_x, inside[1], w_select(on_y, inside[2], inside[0]));
        wfloat v = w_select(on_x, inside[2], w_select(on_y, inside[0], inside[1]));
        wfloat count = w_lerp(w_lerp(w_from_int(counts & 3), w_from_int(counts >> 2 & 3), u),
                              w_lerp(w_from_int(counts >> 4 & 3), w_from_int(counts >> 6), u), v);
        w_store(shade + i, 1.0f - count * (0.25f * scene->world.ambient_occlusion));
    }
    for (int i = 0; !spots->shared && i < spots->count; i++)
        shade[i] = brz_spot_surface(spots, i)->on_mesh ? 1 : shade[i];
}

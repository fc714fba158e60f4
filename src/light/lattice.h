/* Light that varies slowly is found at 4×4 points spread evenly over a patch of pixels, its borders
   included, and interpolated with cubics. For kernels. */
#ifndef BRZ_LIGHT_LATTICE_H
#define BRZ_LIGHT_LATTICE_H

#include "light/rays.h"

enum { BRZ_LATTICE = 16 };

/* Points `item` on, in pixels from the picture's centre. */
BRZ_INLINE void w_lattice_pixels(const brz_viewport *view, brz_rect patch, int item, wfloat *x,
                                 wfloat *y)
{
    wint point = wi_lanes() + item;
    *x = w_from_int(point & 3) * ((patch.right - patch.left) / 3.0f) +
         (patch.left - view->centre[0]);
    *y = w_from_int(point >> 2) * ((patch.bottom - patch.top) / 3.0f) +
         (patch.top - view->centre[1]);
}

typedef struct wcubic {
    wfloat weights[4];
} wcubic;

/* Lagrange's weights for the place `pixel`, between the borders `first` and `last`. */
BRZ_INLINE wcubic w_cubic(wfloat pixel, int first, int last)
{
    wfloat t = (pixel - (float)first) * (3.0f / (last - first));
    wfloat outer = t * (t - 3.0f) * 0.5f, inner = (t - 1.0f) * (t - 2.0f) * (1 / 6.0f);
    return (wcubic){{inner * (3.0f - t), outer * (t - 2.0f), outer * (1.0f - t), inner * t}};
}

BRZ_INLINE wfloat w_cubic_row(wcubic across, const float row[4])
{
    const wfloat *w = across.weights;
    return (w[0] * row[0] + w[1] * row[1]) + (w[2] * row[2] + w[3] * row[3]);
}

/* The same cubics, as the lattice of a part of the patch. */
BRZ_INLINE void w_lattice_part(int channels, const float (*lattice)[BRZ_LATTICE], brz_rect patch,
                               brz_rect part, float (*result)[BRZ_LATTICE])
{
    BRZ_EACH_WIDE (item, BRZ_LATTICE) {
        wfloat x, y;
        w_lattice_pixels(&(brz_viewport){0}, part, item, &x, &y);
        wcubic across = w_cubic(x, patch.left, patch.right),
               down = w_cubic(y, patch.top, patch.bottom);
        for (int c = 0; c < channels; c++) {
            wfloat sum = {0};
            BRZ_UNROLL
            for (int row = 0; row < 4; row++)
                sum += down.weights[row] * w_cubic_row(across, lattice[c] + 4 * row);
            w_store(result[c] + item, sum);
        }
    }
}

/* Interpolates the pixels of `block`, BRZ_BLOCK to a row whatever its width. None is below 0. */
BRZ_INLINE void w_lattice_expand(int channels, const float (*lattice)[BRZ_LATTICE], brz_rect patch,
                                 brz_rect block, float (*pixels)[BRZ_BLOCK_PIXELS])
{
    BRZ_ALIGNED float down[4][BRZ_BLOCK];
    BRZ_EACH_WIDE (row, BRZ_BLOCK) {
        wcubic cubic =
            w_cubic(w_from_int(wi_lanes() + block.top + row) + 0.5f, patch.top, patch.bottom);
        BRZ_UNROLL
        for (int k = 0; k < 4; k++)
            w_store(down[k] + row, cubic.weights[k]);
    }
    BRZ_EACH_WIDE (column, BRZ_BLOCK) {
        wcubic across =
            w_cubic(w_from_int(wi_lanes() + block.left + column) + 0.5f, patch.left, patch.right);
        wcubic rows[4];
        BRZ_UNROLL
        for (int c = 0; c < channels; c++) {
            BRZ_UNROLL
            for (int k = 0; k < 4; k++)
                rows[c].weights[k] = w_cubic_row(across, lattice[c] + 4 * k);
        }
        for (int row = 0; row < block.bottom - block.top; row++) {
            float weights[4] = {down[0][row], down[1][row], down[2][row], down[3][row]};
            BRZ_UNROLL
            for (int c = 0; c < channels; c++)
                w_store(pixels[c] + row * BRZ_BLOCK + column,
                        w_at_least(w_cubic_row(rows[c], weights), 0));
        }
    }
}

#endif

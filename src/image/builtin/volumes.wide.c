/* The six-way pair: a puff of smoke is built as a volume, and lit along each of its axes. */
#include "image/builtin/tools.h"

enum { SIDE = 112, SLICES = 24, SLICE = SIDE * SIDE, LOBES = 22 };

/* Extinction in a unit of dense smoke. Light gets farther than sight, as scattering lets it. */
#define SIGHT 4.5f
#define LIGHT 3.2f

/* Value noise, from −1 to 1. Its lattice is turned away from the axes, along which it would show.
 */
static wfloat noise(wvec3 point, float cells)
{
    wfloat x = (2.0f * point.x + 2.0f * point.y - point.z) * (cells / 3);
    wfloat y = (2.0f * point.y + 2.0f * point.z - point.x) * (cells / 3);
    wfloat z = (2.0f * point.z + 2.0f * point.x - point.y) * (cells / 3);
    wfloat left = w_floor(x), bottom = w_floor(y), back = w_floor(z), columns[4];
    wuint cell = (wuint)w_to_int((back * 64.0f + bottom) * 64.0f + left);
    wfloat across = w_smooth(x - left), up = w_smooth(y - bottom), deep = w_smooth(z - back);
    BRZ_UNROLL
    for (unsigned corner = 0; corner < 4; corner++) {
        wuint at = cell + (corner & 1) * 64 + (corner >> 1) * 4096;
        columns[corner] = w_lerp(w_signed_byte(w_hash(at, (wuint){0}), 0),
                                 w_signed_byte(w_hash(at + 1, (wuint){0}), 0), across);
    }
    return w_lerp(w_lerp(columns[0], columns[1], up), w_lerp(columns[2], columns[3], up), deep);
}

/* A ball with smaller ones sunk into it, each as its centre and radius. */
static void place_lobes(float lobes[LOBES][4])
{
    memcpy(lobes[0], (float[]){0, 0, 0, 0.52f}, sizeof *lobes);
    for (int i = 1; i < LOBES; i++) {
        float z = 2 * (i - 0.5f) / (LOBES - 1) - 1, ring = sqrtf(1 - z * z);
        float size = 0.17f + 0.16f * brz_random(5, i), reach = 0.6f + 0.17f * brz_random(6, i);
        float turn = (float)BRZ_GOLDEN_TURN * i, out = reach - 0.7f * size;
        memcpy(lobes[i],
               (float[]){out * ring * brz_cos_turns(turn), out * ring * brz_sin_turns(turn),
                         out * z, size},
               sizeof *lobes);
    }
}

static wfloat density_at(float lobes[LOBES][4], wvec3 point)
{
    wfloat inside = w_rise(w3_dot(point, point), 1, 0.7f), depth = w_splat(-1);
    if (!w_any(w_positive(inside)))
        return w_splat(0);
    for (int i = 0; i < LOBES; i++) {
        wvec3 from = w3_sub(point, w3_splat(lobes[i]));
        float size = lobes[i][3];
        depth = w_max(depth, 0.5f * size - w3_dot(from, from) * (0.5f / size));
    }
    if (!w_any(w_less(w_splat(-0.28f), depth)))
        return w_splat(0);
    /* Folding the noise at 0 gives round billows with creases between them. */
    depth += 0.16f * w_abs(noise(point, 4.5f)) + 0.1f * w_abs(noise(point, 9.5f)) - 0.07f;
    return w_rise(depth, -0.05f, 0.13f) * inside;
}

/* The smoke that light from the right, then from the top, has crossed to reach each point of a
   slice; or from the left and the bottom. */
static void cross_slice(const float *density, bool opposite, float *sideways, float *upright)
{
    float sums[SIDE] = {0};
    for (int step = 0; step < SIDE; step++) {
        int column = opposite ? step : SIDE - 1 - step;
        for (int row = 0; row < SIDE; row++) {
            sideways[row * SIDE + column] = sums[row];
            sums[row] += density[row * SIDE + column];
        }
    }
    BRZ_EACH_WIDE (column, SIDE) {
        wfloat sum = {0};
        for (int step = 0; step < SIDE; step++) {
            int at = (opposite ? SIDE - 1 - step : step) * SIDE + column;
            w_store(upright + at, sum);
            sum += w_load(density + at);
        }
    }
}

typedef struct puff {
    float density[SLICE], sideways[SLICE], upright[SLICE];
    float crossed[SLICE];             /* from the front, so far */
    float seen[SLICE], lit[3][SLICE]; /* sums over the slices, by how much of each is seen */
} puff;

static void add_slice(puff *sums, float z, bool opposite)
{
    const float step = 2.0f / SIDE, thickness = 2.0f / SLICES;
    cross_slice(sums->density, opposite, sums->sideways, sums->upright);
    BRZ_EACH_WIDE (at, SLICE) {
        wfloat smoke = w_load(sums->density + at) * thickness, before = w_load(sums->crossed + at);
        if (!w_any(w_positive(smoke)))
            continue;
        wfloat seen = w_decay(SIGHT * before) * smoke;
        /* Light from the eye casts no shadow that shows, so hollows are darkened in its place. */
        wvec3 light = {w_decay(w_load(sums->sideways + at) * (LIGHT * step)),
                       w_decay(w_load(sums->upright + at) * (LIGHT * step)),
                       w_splat(0.5f + 0.65f * z)};
        w3_store(sums->lit, at, w3_along(w3_load(sums->lit, at), light, seen));
        w_store(sums->seen + at, w_load(sums->seen + at) + seen);
        w_store(sums->crossed + at, before + smoke);
    }
}

static brz_image make(const brz_builtin *builtin)
{
    bool opposite = strcmp(builtin->name, "six_way_b") == 0;
    puff *sums = brz_alloc(1, sizeof *sums);
    float lobes[LOBES][4];
    place_lobes(lobes);
    for (int slice = 0; slice < SLICES; slice++) {
        float z = 1 - (2 * slice + 1.0f) / SLICES;
        for (int row = 0; row < SIDE; row++) {
            wvec3 point = {.y = w_splat(1 - (2 * row + 1.0f) / SIDE), .z = w_splat(z)};
            BRZ_EACH_WIDE (column, SIDE) {
                point.x = 2.0f * w_texel_centres(column, SIDE) - 1.0f;
                w_store(sums->density + row * SIDE + column, density_at(lobes, point));
            }
        }
        add_slice(sums, z, opposite);
    }
    brz_image image = brz_image_alloc(SIDE, SIDE, BRZ_RGBA16);
    BRZ_EACH_WIDE (at, SLICE) {
        /* Clear texels are a mid grey, which filtering can mix in without leaving a fringe. */
        wvec3 sum = w3_add(w3_load(sums->lit, at), w3_splat((float[]){5e-7f, 5e-7f, 5e-7f}));
        wvec3 light = w3_scale(sum, 1.0f / (w_load(sums->seen + at) + 1e-6f));
        wfloat crossed = w_load(sums->crossed + at);
        w_store_texels(&image, at,
                       (wcolor){light.x, light.y,
                                opposite ? light.z : w_decay(0.6f * LIGHT * crossed),
                                1.0f - w_decay(SIGHT * crossed)});
    }
    free(sums);
    return image;
}

static const brz_builtin builtins[] = {
    {"six_way_a", make, SIDE, SIDE, NULL},
    {"six_way_b", make, SIDE, SIDE, NULL},
    {0},
};

const brz_builtin *BRZ_KERNEL(brz_builtin_volumes)(void)
{
    return builtins;
}

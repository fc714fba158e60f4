/* Built-in textures for particles and ribbons. Most are white, so that a particle's colour tints
   them. Each is a function of x to the right and y upward, both from −1 to 1. */
#include "image/builtin/tools.h"

typedef wcolor painter(wfloat x, wfloat y);

/* Gradient noise, about ±0.6. It repeats after `period` cells, a power of two. */
static wfloat noise(wfloat x, wfloat y, int period, wuint seed)
{
    wfloat left = w_floor(x), bottom = w_floor(y), across = x - left, up = y - bottom, dots[4];
    BRZ_UNROLL
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, top = corner >> 1;
        wint column = (w_to_int(left) + right) & (period - 1);
        wint row = (w_to_int(bottom) + top) & (period - 1);
        wuint hash = w_hash(seed, (wuint)(row * 4096 + column));
        dots[corner] = w_signed_byte(hash, 0) * (across - (float)right) +
                       w_signed_byte(hash, 1) * (up - (float)top);
    }
    across = w_fade(across);
    return w_lerp(w_lerp(dots[0], dots[1], across), w_lerp(dots[2], dots[3], across), w_fade(up));
}

/* Repeats after 2 in x and y, in which its coarsest octave has `cells` cells. */
static wfloat fractal(wfloat x, wfloat y, int cells, int octaves, wuint seed)
{
    wfloat sum = {0};
    float weight = 1;
    for (int octave = 0; octave < octaves; octave++, cells *= 2, weight *= 0.55f)
        sum += noise(x * (0.5f * cells) + 0.37f * octave, y * (0.5f * cells) + 0.61f * octave,
                     cells, seed + 77u * octave) *
               weight;
    return sum;
}

static wuint seeded(int seed)
{
    return (wuint)wi_splat(seed);
}

static wcolor white(wfloat alpha)
{
    return (wcolor){w_splat(1), w_splat(1), w_splat(1), alpha};
}

static wcolor grey(wfloat level, wfloat alpha)
{
    return (wcolor){level, level, level, alpha};
}

static wfloat radius(wfloat x, wfloat y)
{
    return w_sqrt(x * x + y * y);
}

static wfloat bell(wfloat x, float width)
{
    return w_decay(x * x * (1 / (width * width)));
}

/* 1 at the centre, and flat where it reaches 0 at the rim. */
static wfloat dome(wfloat x, wfloat y)
{
    wfloat inside = w_saturate(1.0f - x * x - y * y);
    return inside * inside;
}

static wcolor square(wfloat x, wfloat y)
{
    (void)x, (void)y;
    return white(w_splat(1));
}

static wcolor glow(wfloat x, wfloat y)
{
    return white(dome(x, y));
}

static wcolor disc(wfloat x, wfloat y)
{
    return white(w_rise(radius(x, y), 0.995f, 0.955f));
}

static wcolor soft_disc(wfloat x, wfloat y)
{
    return white(w_smooth(1.0f - radius(x, y)));
}

static wcolor ring(wfloat x, wfloat y)
{
    wfloat r = radius(x, y), off = r - 0.8f;
    return white((0.72f * bell(off, 0.04f) + 0.28f * bell(off, 0.13f)) * w_rise(r, 1, 0.88f));
}

/* Two rays along x, which taper to nothing at `reach`. */
static wfloat rays(wfloat x, wfloat y, float reach, float width)
{
    wfloat left = w_saturate(1.0f - w_abs(x) * (1 / reach));
    return left * w_sqrt(left) * bell(y / (0.25f + left * left), width);
}

static wcolor star(wfloat x, wfloat y)
{
    wfloat r = radius(x, y), rising = (x + y) * 0.7071f, falling = (x - y) * 0.7071f;
    wfloat clear = (1.0f - rays(x, y, 1, 0.06f)) * (1.0f - rays(y, x, 1, 0.06f));
    clear *= 1.0f - 0.6f * rays(rising, falling, 0.55f, 0.04f);
    clear *= 1.0f - 0.6f * rays(falling, rising, 0.55f, 0.04f);
    return white(1.0f -
                 clear * (1.0f - bell(r, 0.15f)) * (1.0f - 0.5f * w_decay(3.5f * r) * dome(x, y)));
}

static wcolor spark(wfloat x, wfloat y)
{
    wfloat r = radius(x, y);
    return white(1.0f - (1.0f - bell(r, 0.28f)) * (1.0f - 0.8f * w_decay(2.2f * r) * dome(x, y)));
}

static wcolor streak(wfloat x, wfloat y)
{
    wfloat taper = w_saturate(1.0f - x * x);
    return white(taper * dome(w_splat(0), y / (0.25f + 0.75f * taper)));
}

static wcolor comet(wfloat x, wfloat y)
{
    wfloat behind = w_saturate((x + 1.0f) * (1 / 1.7f)), ahead = w_saturate((x - 0.7f) / 0.3f);
    return white(behind * behind * dome(ahead, y / (0.2f + 0.8f * behind)));
}

static wcolor laser(wfloat x, wfloat y)
{
    (void)x;
    wfloat halo = 0.6f * w_decay(1.8f * w_abs(y)) * dome(w_splat(0), y);
    return white(1.0f - (1.0f - bell(y, 0.16f)) * (1.0f - halo));
}

/* Three strands that weave along x. */
static wcolor wisp(wfloat x, wfloat y)
{
    wfloat clear = 1.0f - 0.3f * bell(y, 0.5f);
    for (int strand = 0; strand < 3; strand++) {
        wfloat path = 0.3f * w_sin_turns(0.5f * x + strand / 3.0f) +
                      0.35f * fractal(x, 0.2f * y, 4, 2, seeded(strand + 3));
        wfloat strength = 0.65f + 0.35f * w_sin_turns(x + 0.37f * strand);
        clear *= 1.0f - strength * (0.6f * bell(y - path, 0.07f) + 0.4f * bell(y - path, 0.22f));
    }
    return white((1.0f - clear) * w_rise(w_abs(y), 1, 0.6f));
}

/* A teardrop whose top is torn by rising noise. It repeats as `phase` goes from 0 to 1. */
static wcolor flame_at(wfloat x, wfloat y, wfloat phase)
{
    wfloat height = w_saturate(0.5f * y + 0.5f), risen = 0.6f * y - 2.0f * phase;
    wfloat swayed = x + 0.6f * height * fractal(0.7f * x, risen, 4, 2, seeded(21));
    wfloat torn = fractal(1.3f * swayed, risen, 4, 3, seeded(8));
    wfloat above = w_at_least(y + 0.45f, 0) * (1 / 1.5f), below = w_at_least(-0.45f - y, 0) * 1.9f;
    wfloat body = 1.0f - radius(swayed / (0.68f - 0.42f * above), above + below);
    wfloat heat = body + 0.75f * height * torn * w_rise(body, -0.5f, 0.2f);
    wfloat inside = w_rise(w_max(w_abs(x), w_abs(y)), 0.99f, 0.85f);
    return white((0.6f * w_rise(heat, 0, 0.3f) + 0.4f * w_rise(heat, 0.2f, 0.8f)) * inside);
}

static wcolor flame(wfloat x, wfloat y)
{
    return flame_at(x, y, w_splat(0.125f));
}

static wcolor smoke_puff(wfloat x, wfloat y, wuint seed)
{
    wfloat warp = 0.22f * fractal(x, y, 4, 2, seed + 500u);
    wfloat lumps = fractal(x + warp, y - warp, 4, 4, seed);
    wfloat toward_light = fractal(x + warp - 0.04f, y - warp + 0.09f, 4, 3, seed);
    wfloat r = radius(x, y), depth = w_at_least(1.0f - r * 1.08f + 0.55f * lumps * (0.4f + r), 0);
    wfloat alpha = (1.0f - w_decay(3.4f * depth * w_sqrt(depth))) * w_rise(r, 1, 0.7f);
    return grey(0.88f + 0.05f * y + 0.24f * (lumps - toward_light), alpha);
}

static wcolor smoke(wfloat x, wfloat y)
{
    return smoke_puff(x, y, seeded(3));
}

/* Moves x and y into a cell of a square sheet, and returns the cell's number. */
static wfloat enter_cell(wfloat *x, wfloat *y, float side)
{
    wfloat across = (*x + 1.0f) * (0.5f * side), down = (1.0f - *y) * (0.5f * side);
    *x = 2.0f * w_fract(across) - 1.0f;
    *y = 1.0f - 2.0f * w_fract(down);
    return w_floor(down) * side + w_floor(across);
}

static wcolor flame_sheet(wfloat x, wfloat y)
{
    wfloat cell = enter_cell(&x, &y, 4);
    return flame_at(x, y, cell / 16.0f);
}

static wcolor smoke_sheet(wfloat x, wfloat y)
{
    wfloat cell = enter_cell(&x, &y, 2);
    return smoke_puff(x, y, (wuint)w_to_int(cell) + 3u);
}

/* Spread about evenly from 0 to 1, so that a dissolve goes at a steady pace. */
static wfloat even_noise(wfloat x, wfloat y, int seed)
{
    return 1.0f / (1.0f + w_exp(-6.5f * fractal(x, y, 4, 4, seeded(seed))));
}

static wcolor noises(wfloat x, wfloat y)
{
    return (wcolor){even_noise(x, y, 1), even_noise(x, y, 2), even_noise(x, y, 3), w_splat(1)};
}

static wcolor clouds(wfloat x, wfloat y)
{
    return grey(0.6f + 0.7f * fractal(x, y, 4, 5, seeded(4)), w_splat(1));
}

/* A single texel is written as a whole vector. */
static brz_image make(const brz_builtin *builtin)
{
    painter *paint = (painter *)builtin->recipe;
    brz_image image = brz_image_alloc(BRZ_PADDED(builtin->width), builtin->height, BRZ_RGBA16);
    image.width = builtin->width;
    for (int row = 0; row < image.height; row++) {
        wfloat y = w_splat(1 - (2 * row + 1.0f) / image.height);
        BRZ_EACH_WIDE (column, image.width)
            w_store_texels(&image, row * image.width + column,
                           paint(2.0f * w_texel_centres(column, image.width) - 1.0f, y));
    }
    return image;
}

static const brz_builtin builtins[] = {
    {"square", make, 1, 1, (brz_recipe *)square},
    {"glow", make, 128, 128, (brz_recipe *)glow},
    {"disc", make, 128, 128, (brz_recipe *)disc},
    {"soft_disc", make, 128, 128, (brz_recipe *)soft_disc},
    {"ring", make, 256, 256, (brz_recipe *)ring},
    {"star", make, 128, 128, (brz_recipe *)star},
    {"spark", make, 64, 64, (brz_recipe *)spark},
    {"streak", make, 64, 32, (brz_recipe *)streak},
    {"comet", make, 128, 32, (brz_recipe *)comet},
    {"laser", make, 16, 128, (brz_recipe *)laser},
    {"wisp", make, 256, 64, (brz_recipe *)wisp},
    {"flame", make, 128, 128, (brz_recipe *)flame},
    {"flame_sheet", make, 256, 256, (brz_recipe *)flame_sheet},
    {"smoke", make, 128, 128, (brz_recipe *)smoke},
    {"smoke_sheet", make, 256, 256, (brz_recipe *)smoke_sheet},
    {"noise", make, 128, 128, (brz_recipe *)noises},
    {"clouds", make, 128, 128, (brz_recipe *)clouds},
    {0},
};

const brz_builtin *BRZ_KERNEL(brz_builtin_particles)(void)
{
    return builtins;
}

#include "render/develop.h"

#include "base/wide_maths.h"

enum { FETCH_AHEAD = 8, CACHE_LINE = 64 };

/* Past this, tone curves are flat and their squares would overflow. */
static const float brightest = 1e9f;

/* Stores as much of a vector as fits in `room` bytes. */
BRZ_INLINE void store_within(void *to, wint x, int room)
{
    if (room >= (int)sizeof x)
        wi_store(to, x);
    else if (room > 0)
        memcpy(to, &x, (size_t)room);
}

/* A tile's rows lie too far apart for the processor to fetch them ahead by itself. */
BRZ_INLINE void fetch_for_writing(const void *start, size_t size)
{
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at, 1);
}

BRZ_INLINE wint level_of(wfloat value, float top, wfloat rounding)
{
    return w_to_int(w_saturate(value) * top + rounding);
}

BRZ_INLINE wint pack8(wint red, wint green, wint blue, wint alpha)
{
    return red | green << 8 | blue << 16 | (wint)((wuint)alpha << 24);
}

BRZ_INLINE wint opaque_pixels(const float *red, const float *green, const float *blue, int at)
{
    const wfloat half = w_splat(0.5f);
    return pack8(level_of(w_load(red + at), 255, half), level_of(w_load(green + at), 255, half),
                 level_of(w_load(blue + at), 255, half), wi_splat(255));
}

/* The default settings, which leave only the rounding to do. */
static void develop_plainly(const brz_image *image, const brz_canvas *part, int x, int y)
{
    const int width = part->width, height = part->height, stride = part->stride;
    const int pitch = image->width, whole = width - width % BRZ_LANES;
    const float *red = part->color[0], *green = part->color[1], *blue = part->color[2];
    uint32_t *to = (uint32_t *)image->pixels + (size_t)y * pitch + x;
    for (int row = 0; row < height; row++, to += pitch) {
        if (row + FETCH_AHEAD < height)
            fetch_for_writing(to + FETCH_AHEAD * pitch, 4 * width);
        BRZ_EACH_WIDE (column, whole)
            wi_store(to + column, opaque_pixels(red, green, blue, row * stride + column));
        if (whole < width)
            store_within(to + whole, opaque_pixels(red, green, blue, row * stride + whole),
                         4 * (width - whole));
    }
}

BRZ_INLINE wfloat tone_mapped(wfloat light, brz_tone_map curve)
{
    if (curve == BRZ_TONE_NONE)
        return light;
    wfloat x = w_clamp(light, 0, brightest);
    if (curve == BRZ_TONE_REINHARD)
        return x / (1.0f + x);
    return w_saturate(x * (2.51f * x + 0.03f) / (x * (2.43f * x + 0.59f) + 0.14f));
}

/* The curve is a polynomial in the fourth root, fitted to within a tenth of a 16-bit level. */
BRZ_INLINE wfloat srgb_encoded(wfloat x)
{
    wfloat s = w_sqrt(w_sqrt(x)), s2 = s * s;
    wfloat low = -0.0585133221f + s * 0.124535876f + s2 * (1.45587481f + s * -1.13822435f);
    wfloat high = 1.17736157f + s * -0.865412566f + s2 * (0.376345701f + s * -0.0719679666f);
    wfloat curved = low + s2 * s2 * high;
    return w_select(w_at_most(x, w_splat(0.0031308f)), x * 12.92f, curved);
}

/* Evenly spread between 0 and 1, and unlike its neighbours': the R2 sequence of pixel positions. */
BRZ_INLINE wfloat dither_at(int x, int y)
{
    wuint phase = (wuint)(wi_lanes() + x) * 0xc13fa9a9u + (uint32_t)y * 0x91e10da5u;
    return (w_from_int((wint)(phase >> 26)) + 0.5f) * (1.0f / 64);
}

/* Straight alpha cannot hold light that covers nothing, so alpha rises to carry the glow. Each
   colour is then the nearest to its true hue that gives the same level over black. */
BRZ_INLINE void straighten(const wfloat value[4], float top, wint level[4])
{
    wfloat cover = w_at_least(value[3], 1e-6f), alpha = w_from_int(level[3]);
    BRZ_UNROLL
    for (int c = 0; c < 3; c++) {
        cover = w_max(w_saturate(value[c]), cover);
        alpha = w_max(w_from_int(level[c]), alpha);
    }
    wfloat scale = top / w_at_least(alpha, 0.25f), per_cover = top / cover;
    BRZ_UNROLL
    for (int c = 0; c < 3; c++) {
        wfloat over_black = w_from_int(level[c]);
        wfloat least = -w_floor((0.499f - over_black) * scale);
        wfloat most = w_min(w_floor((over_black + 0.499f) * scale), w_splat(top));
        wfloat hue = w_saturate(value[c]) * per_cover + 0.5f;
        level[c] = w_to_int(w_min(w_max(hue, least), most));
    }
    level[3] = w_to_int(alpha);
}

/* Writes `count` pixels of `size` 32-bit words each, from one vector for each word. */
BRZ_INLINE void interleave(void *to, const wint *words, int size, int count)
{
    for (int lane = 0; lane < count; lane++) {
        BRZ_UNROLL
        for (int word = 0; word < size; word++)
            ((int32_t *)to)[lane * size + word] = words[word][lane];
    }
}

BRZ_INLINE void store_levels(const brz_developer *developer, wfloat value[4], bool straight,
                             wfloat rounding, void *to, int count)
{
    const bool deep = developer->image->format == BRZ_RGBA16;
    const float top = deep ? 65535 : 255;
    wint level[4];
    BRZ_UNROLL
    for (int c = 0; c < 4; c++) {
        if (developer->srgb && c < 3)
            value[c] = srgb_encoded(w_saturate(value[c]));
        level[c] = level_of(value[c], top, rounding);
    }
    if (straight)
        straighten(value, top, level);
    if (deep) {
        wint words[2] = {level[0] | (wint)((wuint)level[1] << 16),
                         level[2] | (wint)((wuint)level[3] << 16)};
        interleave(to, words, 2, count);
    } else {
        store_within(to, pack8(level[0], level[1], level[2], level[3]), 4 * count);
    }
}

void BRZ_KERNEL(brz_develop)(void *context, const brz_canvas *part, int x, int y)
{
    const brz_developer developer = *(const brz_developer *)context;
    const brz_image *image = developer.image;
    const float *transmittance = developer.over_black ? NULL : part->transmittance;
    if (image->format == BRZ_RGBA8 && !transmittance && developer.gain == 1 &&
        developer.tone_map == BRZ_TONE_NONE && !developer.srgb && !developer.dither) {
        develop_plainly(image, part, x, y);
        return;
    }
    const size_t pixel_size = brz_pixel_size(image->format);
    for (int row = 0; row < part->height; row++) {
        char *line = (char *)image->pixels + ((size_t)(y + row) * image->width + x) * pixel_size;
        if (row + FETCH_AHEAD < part->height)
            fetch_for_writing(line + FETCH_AHEAD * pixel_size * image->width,
                              part->width * pixel_size);
        BRZ_EACH_WIDE (column, part->width) {
            const int at = row * part->stride + column;
            const int count = BRZ_MIN(part->width - column, BRZ_LANES);
            wfloat value[4];
            BRZ_UNROLL
            for (int c = 0; c < 3; c++)
                value[c] =
                    tone_mapped(w_load(part->color[c] + at) * developer.gain, developer.tone_map);
            value[3] = transmittance ? w_saturate(1.0f - w_load(transmittance + at)) : w_splat(1);
            if (image->format == BRZ_RGBA32F) {
                wint words[4] = {[3] = (wint)value[3]};
                BRZ_UNROLL
                for (int c = 0; c < 3; c++) /* a NaN's bits differ between processors */
                    words[c] = (wint)w_keep(w_equal(value[c], value[c]), value[c]);
                interleave(line + column * pixel_size, words, 4, count);
            } else {
                store_levels(&developer, value, transmittance && developer.straight,
                             developer.dither ? dither_at(x + column, y + row) : w_splat(0.5f),
                             line + column * pixel_size, count);
            }
        }
    }
}

static void accumulate_plane(const brz_film *film, float *sum, const brz_canvas *part,
                             const float *plane)
{
    for (int row = 0; row < part->height; row++, sum += film->sum.stride, plane += part->stride) {
        BRZ_EACH_WIDE (column, part->width) {
            wfloat light = w_load(plane + column) * film->weight;
            if (film->started)
                light += w_load(sum + column);
            store_within(sum + column, (wint)light, 4 * (part->width - column));
        }
    }
}

void BRZ_KERNEL(brz_accumulate)(void *context, const brz_canvas *part, int x, int y)
{
    const brz_film *film = context;
    const size_t corner = (size_t)y * film->sum.stride + x;
    for (int c = 0; c < 3; c++)
        accumulate_plane(film, film->sum.color[c] + corner, part, part->color[c]);
    if (film->sum.transmittance)
        accumulate_plane(film, film->sum.transmittance + corner, part, part->transmittance);
}

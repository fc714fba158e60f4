#include "image/texture.h"

#include "base/maths.h"

#include <string.h>

typedef uint16_t texel[4];

enum { LARGEST_GREY = 1 << 20 };

/* Returns texel (0, 0). */
static texel *add_level(brz_arena *arena, brz_texture *texture, int width, int height)
{
    int stride = width + 2;
    /* Samplers read texels in pairs, so the last needs one after it. */
    texel *framed = brz_arena_alloc(arena, (size_t)stride * (height + 2) + 1, sizeof(texel));
    texture->levels[texture->level_count++] = (brz_level){
        width, height, stride, (const texel *)framed, NULL, {width * 65536.0f, height * 65536.0f}};
    return framed + stride + 1;
}

static void fill_frame(texel *first, const brz_level *level)
{
    for (int y = 0; y < level->height; y++) {
        texel *row = first + y * level->stride;
        memcpy(row - 1, row + level->width - 1, sizeof(texel));
        memcpy(row + level->width, row, sizeof(texel));
    }
    size_t row_size = level->stride * sizeof(texel);
    memcpy(first - 1 - level->stride, first - 1 + (level->height - 1) * level->stride, row_size);
    memcpy(first - 1 + level->height * level->stride, first - 1, row_size);
}

static uint16_t decoded(uint16_t value)
{
    return (uint16_t)(brz_clamp(brz_srgb_to_linear(value / 65535.0f), 0, 1) * 65535 + 0.5f);
}

static void copy_image(texel *first, brz_texture *texture, const brz_image *image, bool decode_srgb)
{
    uint16_t colors[256];
    for (int value = 0; value < 256; value++)
        colors[value] = decode_srgb ? decoded(value * 257) : value * 257;
    const uint8_t *narrow = image->pixels;
    const uint16_t *deep = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, narrow += 4, deep += 4) {
            uint16_t *to = first[y * texture->levels[0].stride + x];
            for (int c = 0; c < 3; c++)
                to[c] = image->format == BRZ_RGBA8 ? colors[narrow[c]]
                        : decode_srgb              ? decoded(deep[c])
                                                   : deep[c];
            to[3] = image->format == BRZ_RGBA8 ? narrow[3] * 257 : deep[3];
            texture->has_holes |= to[3] < 0x8000;
        }
    }
}

/* Colours are weighted by alpha, so that what is invisible does not bleed into what is not. */
static void average(texel to, const brz_level *from, int left, int top, int right, int bottom)
{
    uint64_t sum[4] = {0}, count = (uint64_t)(right - left) * (bottom - top);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            const uint16_t *source = brz_texel(from, x, y);
            for (int c = 0; c < 3; c++)
                sum[c] += source[c] * (source[3] + (uint64_t)1);
            sum[3] += source[3];
        }
    }
    for (int c = 0; c < 3; c++)
        to[c] = (uint16_t)((double)sum[c] / (double)(sum[3] + count) + 0.5);
    to[3] = (uint16_t)((double)sum[3] / (double)count + 0.5);
}

static bool is_grey(const brz_level *level)
{
    for (int i = 0; i < level->stride * (level->height + 2); i++)
        if (level->texels[i][0] != level->texels[i][1] ||
            level->texels[i][1] != level->texels[i][2])
            return false;
    return true;
}

static void add_grey_pairs(brz_arena *arena, brz_level *level)
{
    int count = level->stride * (level->height + 1);
    texel *pairs = brz_arena_alloc(arena, count + 1, sizeof(texel));
    for (int i = 0; i < count; i++) {
        memcpy(pairs[i], level->texels[i] + 2, sizeof(texel) / 2);
        memcpy(pairs[i] + 2, level->texels[i + level->stride] + 2, sizeof(texel) / 2);
    }
    level->grey_pairs = (const texel *)pairs;
}

static float reach_squared(const brz_level *level)
{
    float reach = 0;
    for (int y = 0; y < level->height; y++) {
        int left = 0, right = level->width - 1;
        while (left <= right && !brz_texel(level, left, y)[3] && !brz_texel(level, right, y)[3])
            left++, right--;
        float u = 0.5f - (left - 0.5f) / level->width;
        float v = fabsf((y + 0.5f) / level->height - 0.5f) + 1.0f / level->height;
        reach = left <= right ? BRZ_MAX(reach, u * u + v * v) : reach;
    }
    return reach;
}

static bool has_clear_border(const brz_level *level)
{
    int alpha = 0;
    for (int x = 0; x < level->width; x++)
        alpha |= brz_texel(level, x, 0)[3] | brz_texel(level, x, level->height - 1)[3];
    for (int y = 0; y < level->height; y++)
        alpha |= brz_texel(level, 0, y)[3] | brz_texel(level, level->width - 1, y)[3];
    return alpha == 0;
}

const brz_texture *brz_texture_create(brz_arena *arena, const brz_image *image, bool decode_srgb)
{
    brz_texture *texture = brz_arena_alloc(arena, 1, sizeof *texture);
    texel *first = add_level(arena, texture, image->width, image->height);
    copy_image(first, texture, image, decode_srgb);
    fill_frame(first, texture->levels);
    for (const brz_level *from = texture->levels; from->width > 1 || from->height > 1; from++) {
        int width = BRZ_MAX(from->width / 2, 1), height = BRZ_MAX(from->height / 2, 1);
        first = add_level(arena, texture, width, height);
        for (int y = 0; y < height; y++)
            for (int x = 0; x < width; x++)
                average(first[y * from[1].stride + x], from, x * from->width / width,
                        y * from->height / height, (x + 1) * from->width / width,
                        (y + 1) * from->height / height);
        fill_frame(first, from + 1);
    }
    bool grey = image->width * image->height <= LARGEST_GREY && is_grey(texture->levels);
    for (int i = 0; grey && i < texture->level_count; i++)
        add_grey_pairs(arena, &texture->levels[i]);
    texture->clear_border = has_clear_border(texture->levels);
    texture->reach_squared = reach_squared(texture->levels);
    return texture;
}

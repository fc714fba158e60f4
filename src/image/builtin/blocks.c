/* Built-in block textures: pixel art, 16 texels a side, that tiles. */
#include "base/maths.h"
#include "base/random.h"
#include "image/builtin/families.h"

enum { SIDE = 16 };

/* Gives texel (x, y) as 0xrrggbbaa. */
typedef uint32_t painter(int x, int y);

static float speck(int x, int y, uint32_t seed)
{
    return brz_random(seed, (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1)));
}

/* Noise from 0 to 1, in patches whose sides are powers of two. */
static float patches(int x, int y, int width, int height, uint32_t seed)
{
    int left = x & -width, top = y & -height;
    float across = (float)(x - left) / width, down = (float)(y - top) / height, rows[2];
    for (int row = 0; row < 2; row++)
        rows[row] = speck(left, top + row * height, seed) * (1 - across) +
                    speck(left + width, top + row * height, seed) * across;
    return rows[0] * (1 - down) + rows[1] * down;
}

/* One of six opaque tones from `dark` to `light`, which are 0xrrggbb. */
static uint32_t tone(uint32_t dark, uint32_t light, float level)
{
    uint32_t step = (uint32_t)brz_clamp(level * 6, 0, 5), color = 0xff;
    for (int shift = 0; shift < 24; shift += 8)
        color |= ((dark >> shift & 0xff) * (5 - step) + (light >> shift & 0xff) * step) / 5
                 << (shift + 8);
    return color;
}

static float grain(int x, int y, int width, int height, uint32_t seed)
{
    return 0.5f + 0.9f * (patches(x, y, width, height, seed) - 0.5f) +
           0.35f * (speck(x, y, seed + 1000) - 0.5f);
}

static uint32_t stone(int x, int y)
{
    return tone(0x6c6c6e, 0x93928f, grain(x, y, 4, 2, 1));
}

/* Which of nine scattered stones a texel belongs to. */
static int nearest_stone(int x, int y)
{
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        float across = (column + 0.5f * (row & 1) + 0.6f * brz_random(7, i)) * SIDE / 3 - x;
        float down = (row + 0.7f * brz_random(8, i)) * SIDE / 3 - y;
        across -= SIDE * floorf(across / SIDE + 0.5f);
        down -= SIDE * floorf(down / SIDE + 0.5f);
        if (across * across + down * down < least) {
            least = across * across + down * down;
            nearest = i;
        }
    }
    return nearest;
}

static uint32_t cobblestone(int x, int y)
{
    int own = nearest_stone(x, y);
    if (nearest_stone(x + 1, y) != own || nearest_stone(x, y + 1) != own)
        return tone(0x48484b, 0x5e5d5d, speck(x, y, 2));
    bool catches_light = nearest_stone(x - 1, y) != own || nearest_stone(x, y - 1) != own;
    return tone(0x6a6a6c, 0xa6a49f,
                0.45f * brz_random(3, own) + 0.3f * speck(x, y, 4) + 0.28f * catches_light);
}

/* The level of a texel in courses of bevelled bricks, or −1 in the joints between them. */
static float courses(int x, int y, int width, int height, uint32_t seed)
{
    int course = y / height, along = (x + course % 2 * width / 2) % SIDE;
    int across = along % width, down = y % height;
    if (across == width - 1 || down == height - 1)
        return -1;
    float bevel = down == 0 || across == 0 ? 0.2f : down == height - 2 ? -0.08f : 0;
    return brz_clamp(0.3f * speck(along / width, course, seed) + bevel +
                         0.55f * grain(x, y, 4, 2, seed + 1),
                     0, 1);
}

static uint32_t stone_bricks(int x, int y)
{
    float level = courses(x, y, 16, 8, 10);
    return level < 0 ? tone(0x47474a, 0x58585a, speck(x, y, 12)) : tone(0x66666a, 0x9b9a97, level);
}

static uint32_t bricks(int x, int y)
{
    float level = courses(x, y, 8, 4, 13);
    return level < 0 ? tone(0x8a7f76, 0xa79c90, speck(x, y, 15)) : tone(0x74392c, 0xb5684c, level);
}

static uint32_t planks(int x, int y)
{
    int plank = y / 4;
    if (y % 4 == 3 || x == (plank * 7 + 3) % SIDE)
        return tone(0x604826, 0x7c6036, grain(x, y, 4, 1, 16) + (y % 4 == 3 ? -0.1f : 0.5f));
    return tone(0x8f6f3e, 0xc09d62, 0.8f * grain(x, y, 8, 1, 17) + 0.25f * brz_random(18, plank));
}

static uint32_t bark(int x, int y)
{
    return tone(0x3a2a18, 0x775a36, grain(x, y, 1, 8, 19));
}

static uint32_t log_top(int x, int y)
{
    float across = fabsf(x - 7.5f), down = fabsf(y - 7.5f), out = fmaxf(across, down);
    if (out > 7)
        return bark(x, y);
    int ring = (int)(0.6f * out + 0.4f * sqrtf(across * across + down * down));
    return tone(0x8a683c, 0xc4a168, (ring % 2 ? 0.6f : 0.1f) + 0.35f * speck(x, y, 20));
}

static uint32_t grass(int x, int y)
{
    return tone(0x47752c, 0x76a845,
                0.55f * grain(x, y, 4, 4, 21) + 0.45f * patches(x, y, 1, 2, 22));
}

static uint32_t dirt(int x, int y)
{
    if (speck(x, y, 23) < 0.025f)
        return tone(0x6f6a66, 0x8d8781, speck(x, y, 24));
    return tone(0x5a3e29, 0x93694a, grain(x, y, 2, 2, 25));
}

static uint32_t grass_side(int x, int y)
{
    return y < 2 + 3 * speck(x, 0, 26) ? grass(x, y) : dirt(x, y);
}

static uint32_t sand(int x, int y)
{
    return tone(0xcdbd8c, 0xe6dab0, 0.5f * grain(x, y, 8, 2, 27) + 0.5f * speck(x, y, 28));
}

static uint32_t leaves(int x, int y)
{
    float level = grain(x, y, 2, 2, 29);
    uint32_t color = tone(0x24501c, 0x5c9638, (level - 0.25f) * 1.5f);
    return level < 0.32f ? color & ~0xffu : color;
}

static uint32_t glass(int x, int y)
{
    bool frame = x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1;
    bool glint = (x + y == 7 && x > 1 && y > 1) || (x + y == 24 && x > 10 && y > 10);
    uint32_t color = tone(0x9cc3cf, 0xe4f4f7, glint ? 1 : 1 - (x + y) / 30.0f);
    return frame || glint ? color : (color & ~0xffu) | 0x28;
}

static uint32_t metal(int x, int y)
{
    bool rivet = (x == 2 || x == 13) && (y == 2 || y == 13);
    bool under_rivet = (x == 2 || x == 13) && (y == 3 || y == 14);
    if (x == SIDE - 1 || y == SIDE - 1 || under_rivet)
        return tone(0x4c5158, 0x5f656d, speck(x, y, 30));
    return tone(0x7d848c, 0xb4bac0, x == 0 || y == 0 || rivet ? 1 : 0.55f * grain(x, y, 8, 1, 31));
}

static brz_image make(const brz_builtin *builtin)
{
    painter *paint = (painter *)builtin->recipe;
    brz_image image = brz_image_alloc(SIDE, SIDE, BRZ_RGBA8);
    uint8_t *bytes = image.pixels;
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint32_t color = paint(i % SIDE, i / SIDE);
        for (int c = 0; c < 4; c++)
            bytes[4 * i + c] = (uint8_t)(color >> (24 - 8 * c));
    }
    return image;
}

#define BLOCK(function) make, SIDE, SIDE, (brz_recipe *)function
const brz_builtin brz_builtin_blocks[] = {
    {"stone", BLOCK(stone)},
    {"cobblestone", BLOCK(cobblestone)},
    {"stone_bricks", BLOCK(stone_bricks)},
    {"bricks", BLOCK(bricks)},
    {"planks", BLOCK(planks)},
    {"log", BLOCK(bark)},
    {"log_top", BLOCK(log_top)},
    {"grass", BLOCK(grass)},
    {"grass_side", BLOCK(grass_side)},
    {"dirt", BLOCK(dirt)},
    {"sand", BLOCK(sand)},
    {"leaves", BLOCK(leaves)},
    {"glass", BLOCK(glass)},
    {"metal", BLOCK(metal)},
    {0},
};

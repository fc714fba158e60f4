/* Draws the stand-in textures: built-in ones in another colour, and sketches of small things. */
#include "image/builtin.h"
#include "import/blocks.h"

/* Each letter is a texel: the look's colour (#), darker (+) or nearly white (o), or else green,
   brown, iron, clay or a hole (.). Slashes part the rows. */
static const struct {
    const char *name, *rows;
} sketches[] = {
    {"flat", "#"},
    {"torch", "o/o/o/o/o/o/o/#/#/b/b/b/b/b/b/b"},
    {"lantern", "i/i/i/i/i/i/i/i/i/i/#/o/o/#/#/i"},
    {"fire", "......../...#..../...#..#./.#.##.#./.####.#./.##o###./.#ooo##./bbbbbbbb"},
    {"blades", "......../..#...../..#..#../#.+..#.#/#.+#.+.#/+#+#.+#+/.+#+#+#./.++++++."},
    {"flower", "......../...##.../..#o#+../...#+.../....g.../..g.g.g./...ggg../....g..."},
    {"mushroom", "......../......../......../......../...##.../..#o##../...oo.../...oo..."},
    {"sapling", "...##.../..#+##../.##+#+#./.+#b##+./..+b+#../...b..../...b..../...b...."},
    {"pot", "......../...##.../..g#+g../...gg.../...g..../...cc.../...cc.../...cc..."},
    {"empty_pot", "......../......../......../......../......../...cc.../...cc.../...cc..."},
    {"tangle", "#+..#+.#/.##.+#../..#+.##./#..#+.+#/+#..##../.+#..+#./#.+#..+#/#+.##..+"},
    {"bars", "..#...#./++#+++#+/..#...#./..#...#./..#...#./..#...#./++#+++#+/..#...#."},
    {"ladder", ".+....+./.######./.+....+./.######./.+....+./.######./.+....+./.######."},
    {"rail", ".#....#./b#bbbb#b/.#....#./b#bbbb#b/.#....#./b#bbbb#b/.#....#./b#bbbb#b"},
};

static int channel(uint32_t color, int c)
{
    return color >> (16 - 8 * c) & 0xff;
}

static int ink(char letter, uint32_t color, int c)
{
    switch (letter) {
    case '+':
        return channel(color, c) * 3 / 4;
    case 'o':
        return (channel(color, c) + 255) / 2;
    case 'g':
        return channel(0x4c8a30, c);
    case 'b':
        return channel(0x5e4426, c);
    case 'i':
        return channel(0x3a3f4c, c);
    case 'c':
        return channel(0x8a4a36, c);
    default:
        return channel(color, c);
    }
}

static brz_image draw_sketch(const char *rows, uint32_t color)
{
    int width = (int)strcspn(rows, "/"), height = (int)(strlen(rows) + 1) / (width + 1);
    brz_image image = brz_image_alloc(width, height, BRZ_RGBA8);
    uint8_t(*texels)[4] = image.pixels;
    for (int i = 0; i < width * height; i++) {
        char letter = rows[i + i / width];
        for (int c = 0; c < 3; c++)
            texels[i][c] = (uint8_t)ink(letter, color, c);
        texels[i][3] = letter == '.' ? 0 : 255;
    }
    return image;
}

void brz_recolor(brz_image *image, uint32_t color)
{
    uint8_t(*texels)[4] = image->pixels;
    int count = image->width * image->height;
    int64_t total = 1, solid = 0;
    for (int i = 0; i < count; i++) {
        total += texels[i][3] >= 128 ? texels[i][0] + texels[i][1] + texels[i][2] : 0;
        solid += texels[i][3] >= 128;
    }
    for (int i = 0; i < count; i++) {
        int64_t brightness = (texels[i][0] + texels[i][1] + texels[i][2]) * solid;
        for (int c = 0; c < 3; c++)
            texels[i][c] = (uint8_t)BRZ_MIN(channel(color, c) * brightness / total, 255);
    }
}

bool brz_face_image(brz_face_look look, brz_image *image, brz_error *error)
{
    for (int i = 0; i < BRZ_COUNT(sketches); i++) {
        if (strcmp(sketches[i].name, look.pattern) == 0) {
            *image = draw_sketch(sketches[i].rows, look.color);
            return true;
        }
    }
    if (!brz_builtin_image(look.pattern, image, error))
        return false;
    if (look.color)
        brz_recolor(image, look.color);
    return true;
}

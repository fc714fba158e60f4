#include "output/sheet.h"

#include <stdio.h>
#include <string.h>

enum { GLYPH_WIDTH = 5, GLYPH_HEIGHT = 7, STRIP_HEIGHT = GLYPH_HEIGHT + 4 };

/* A row to a byte, with the left pixel in the highest of five bits. */
static const uint8_t glyphs[10][GLYPH_HEIGHT] = {
    {14, 17, 17, 17, 17, 17, 14}, {4, 12, 20, 4, 4, 4, 31}, {14, 17, 1, 2, 4, 8, 31},
    {30, 1, 1, 14, 1, 1, 30},     {2, 6, 10, 18, 31, 2, 2}, {31, 16, 30, 1, 1, 17, 14},
    {6, 8, 16, 30, 17, 17, 14},   {31, 1, 2, 2, 4, 4, 4},   {14, 17, 17, 14, 17, 17, 14},
    {14, 17, 17, 15, 1, 2, 12},
};

int brz_label_height(const brz_render_job *job)
{
    return STRIP_HEIGHT * (1 + BRZ_MIN(job->info.width, job->info.height) / 160);
}

void brz_label_draw(const brz_image *sheet, brz_sprite_box strip, int number)
{
    static const uint8_t ink[4] = {235, 235, 235, 255};
    char digits[16];
    const int count = snprintf(digits, sizeof digits, "%d", number);
    const int scale = strip.height / STRIP_HEIGHT, advance = GLYPH_WIDTH + 1;
    const int left = BRZ_MAX((strip.width - (count * advance - 1) * scale) / 2, 0);
    const int top = (STRIP_HEIGHT - GLYPH_HEIGHT) / 2 * scale;
    for (int y = 0; y < GLYPH_HEIGHT * scale; y++) {
        uint32_t *row = (uint32_t *)sheet->pixels + (size_t)(strip.y + top + y) * sheet->width;
        for (int x = 0; x < count * advance * scale && left + x < strip.width; x++) {
            int column = x / scale % advance, digit = digits[x / scale / advance] - '0';
            if (glyphs[digit][y / scale] << column & 1 << (GLYPH_WIDTH - 1))
                memcpy(row + strip.x + left + x, ink, sizeof ink);
        }
    }
}

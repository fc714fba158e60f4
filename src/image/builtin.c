#include "image/builtin.h"

#include "base/maths.h"

#include <stdint.h>
#include <string.h>

bool brz_builtin_image(const char *name, brz_image *image, brz_error *error)
{
    bool glow = strcmp(name, "glow") == 0;
    if (!glow && strcmp(name, "square") != 0)
        return brz_fail(error, BRZ_BAD_INPUT, "no built-in texture is named \"%s\"", name);
    int side = glow ? 128 : 1;
    *image = brz_image_alloc(side, side, BRZ_RGBA16);
    uint16_t *texel = memset(image->pixels, 0xff, brz_image_size(image));
    for (int i = 0; glow && i < side * side; i++) {
        int column = i % side, row = i / side;
        float x = (2 * column + 1.0f) / side - 1, y = (2 * row + 1.0f) / side - 1;
        float inside = brz_clamp(1 - x * x - y * y, 0, 1);
        texel[4 * i + 3] = (uint16_t)(inside * inside * 65535 + 0.5f);
    }
    return true;
}

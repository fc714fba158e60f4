#include "render/paint_shader.h"

void brz_paint_shader(brz_shaders *shaders, brz_fragments *fragments,
                      struct brz_tile_lights *lights, brz_painted *painted, int worker)
{
    (void)shaders, (void)fragments, (void)lights, (void)worker;
    *painted = (brz_painted){0};
}

/* Texture, sprite and block atlas materials. */
#include "render/paint/tools.h"

void brz_paint_texture(const brz_material_paint *paint, brz_fragments *fragments,
                       struct brz_tile_lights *lights, brz_painted *painted)
{
    if (paint->material->pixelate)
        brz_pixelate(fragments, paint->material->pixelate);
    brz_coordinates at = {
        fragments->uv[0], fragments->uv[1], {1, 1}, {fragments->repeats[0], fragments->repeats[1]}};
    brz_read_frame(paint, paint->material->texture.data, fragments, &at, painted);
    BRZ_EACH_WIDE (item, fragments->count)
        w_finish_alpha(paint, fragments, painted, item,
                       w_load(painted->rgba[3] + item) * w_load(fragments->color[3] + item) *
                           paint->color[3]);
    BRZ_ALIGNED float dynamic[3][BRZ_BATCH];
    if (paint->lit > 0) {
        brz_receivers points = brz_fragment_receivers(fragments);
        brz_receive_light(lights, &points, (float *[]){dynamic[0], dynamic[1], dynamic[2]});
    }
    BRZ_EACH_WIDE (item, fragments->count) {
        wvec3 light = w3_splat(fragments->fixed_light.raw);
        if (paint->lit > 0)
            light = w3_along(light, w3_load(dynamic, item), w_splat(paint->lit));
        wvec3 color = w3_mul(w3_load(painted->rgba, item), w_tint(paint, fragments, item));
        w3_store(painted->rgba, item, w3_add(w3_mul(color, light), w3_splat(paint->emission)));
    }
}

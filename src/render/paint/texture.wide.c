/* Texture, sprite and block atlas materials. */
#include "render/paint/tools.h"

/* Cell `number` of a grid over the region, row by row. */
static brz_region cell_of(brz_region region, int columns, int rows, int number)
{
    number %= columns * rows;
    int row = number / columns;
    float width = region.size[0] / columns, height = region.size[1] / rows;
    return (brz_region){
        {region.origin[0] + number % columns * width, region.origin[1] + row * height},
        {width, height}};
}

static brz_region sprite_region(const brz_material_paint *paint, const brz_level *whole,
                                const brz_fragments *fragments)
{
    const brz_sprite_keys *sprite = &paint->material->sprite;
    const float *texels = sprite->region;
    brz_region region = {{texels[0] / whole->width, texels[1] / whole->height},
                         {texels[2] / whole->width, texels[3] / whole->height}};
    brz_moment moment = paint->now;
    if (paint->reads & BRZ_READS_DETAILS)
        moment = brz_fragments_moment(paint, fragments);
    return cell_of(region, (int)sprite->grid[0], (int)sprite->grid[1],
                   (int)brz_clamp(brz_number_at(&sprite->frame, &moment), 0, 1e9f));
}

BRZ_INLINE void aim(const brz_texture_lookup *lookup, wfloat u, wfloat v, brz_run *run, int lane)
{
    w_aim(run, lane, lookup->sampler, w_into_region(lookup, 0, u), w_into_region(lookup, 1, v));
}

/* The samples divide the part of the pixel that is on the texture; coverage has the rest. */
BRZ_INLINE void aim_pair(const brz_texture_lookup *lookup, wfloat u, wfloat v, brz_run pair[2],
                         int lane)
{
    wfloat centre[2] = {u, v}, taps[2][2];
    BRZ_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        wfloat from = centre[axis] - lookup->reach[axis], to = centre[axis] + lookup->reach[axis];
        if (!lookup->repeats[axis])
            from = w_saturate(from), to = w_saturate(to);
        wfloat quarter = 0.25f * (to - from);
        taps[0][axis] = from + quarter;
        taps[1][axis] = to - quarter;
    }
    aim(lookup, taps[0][0], taps[0][1], &pair[0], lane);
    aim(lookup, taps[1][0], taps[1][1], &pair[1], lane);
}

/* Aims, fetches and unpacks in three loops: see sample.h. `samples` is a constant, 1 or 2. */
BRZ_INLINE void look_up(const brz_texture_lookup *lookup, int samples, int count,
                        const brz_coordinates *at, float share, brz_painted *texels)
{
    brz_run runs[BRZ_BATCH / BRZ_MAX_LANES][2];
    BRZ_ALIGNED int32_t packed[2][2][BRZ_BATCH]; /* [sample][half] */
    BRZ_EACH_WIDE (item, count) {
        unsigned run = (unsigned)item / BRZ_MAX_LANES, lane = (unsigned)item % BRZ_MAX_LANES;
        if (samples == 2)
            aim_pair(lookup, w_load(at->u + item), w_load(at->v + item), runs[run], lane);
        else
            aim(lookup, w_load(at->u + item), w_load(at->v + item), runs[run], lane);
    }
    BRZ_EACH_WIDE (item, count) {
        unsigned run = (unsigned)item / BRZ_MAX_LANES, lane = (unsigned)item % BRZ_MAX_LANES;
        BRZ_UNROLL
        for (int i = 0; i < samples; i++) {
            wpacked texel = w_fetch(&runs[run][i], lane);
            wi_store(packed[i][0] + item, texel.red_green);
            wi_store(packed[i][1] + item, texel.blue_alpha);
        }
    }
    BRZ_EACH_WIDE (item, count) {
        wint halves[2];
        BRZ_UNROLL
        for (int i = 0; i < 2; i++) {
            halves[i] = wi_load(packed[0][i] + item);
            if (samples == 2)
                halves[i] = w_lerp_packed(halves[i], wi_load(packed[1][i] + item),
                                          w_low_half_twice(wi_splat(0x8000)));
        }
        wcolor color = w_unpack((wpacked){halves[0], halves[1]});
        if (share < 1)
            color = w_color_lerp(w_load_color(texels, item), color, w_splat(share));
        w_store_color(texels, item, color);
    }
}

/* With a `share` under 1, it is mixed into what is there. */
static void read_region(const brz_texture *texture, brz_filter filter, brz_region region,
                        const brz_fragments *fragments, const brz_coordinates *at, float share,
                        brz_painted *texels)
{
    brz_texture_lookup lookup =
        brz_lookup_make(texture, filter, region, fragments, at->tiling, at->repeats);
    if (lookup.stretched)
        look_up(&lookup, 2, fragments->count, at, share, texels);
    else
        look_up(&lookup, 1, fragments->count, at, share, texels);
}

void brz_read_texture(const brz_texture *texture, brz_filter filter, const brz_fragments *fragments,
                      const brz_coordinates *at, brz_painted *texels)
{
    read_region(texture, filter, BRZ_WHOLE_TEXTURE, fragments, at, 1, texels);
}

void brz_read_frame(const brz_material_paint *paint, const brz_texture *texture,
                    const brz_fragments *fragments, const brz_coordinates *at, brz_painted *texels)
{
    brz_filter filter = paint->material->filter;
    brz_region sheet = paint->material->type == BRZ_MATERIAL_SPRITE
                           ? sprite_region(paint, texture->levels, fragments)
                           : BRZ_WHOLE_TEXTURE;
    int columns = fragments->style->flipbook[0], rows = fragments->style->flipbook[1];
    if (columns * rows <= 1) {
        read_region(texture, filter, sheet, fragments, at, 1, texels);
        return;
    }
    int frame = (int)fragments->frame;
    read_region(texture, filter, cell_of(sheet, columns, rows, frame), fragments, at, 1, texels);
    if (fragments->style->blend_frames && fragments->frame > frame)
        read_region(texture, filter, cell_of(sheet, columns, rows, frame + 1), fragments, at,
                    fragments->frame - frame, texels);
}

void brz_pixelate(brz_fragments *fragments, int cells)
{
    for (int axis = 0; axis < 2; axis++) {
        BRZ_EACH_WIDE (item, fragments->count) {
            wfloat cell = w_floor(w_load(fragments->uv[axis] + item) * (float)cells);
            cell = fragments->repeats[axis] ? cell : w_clamp(cell, 0, cells - 1);
            w_store(fragments->uv[axis] + item, (cell + 0.5f) / (float)cells);
        }
        /* A cell is one colour, whatever the size of the particle. */
        fragments->slope[axis][0] = fragments->slope[axis][1] = 0;
    }
}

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
            light = w3_add(light, w3_scale(w3_load(dynamic, item), w_splat(paint->lit)));
        wvec3 color = w3_multiply(w3_load(painted->rgba, item), w_tint(paint, fragments, item));
        w3_store(painted->rgba, item, w3_add(w3_multiply(color, light), w3_splat(paint->emission)));
    }
}

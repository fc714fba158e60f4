/* Reading a texture, or one region of it, for a batch of fragments. */
#include "render/paint/tools.h"

/* Part of a texture, in its own coordinates. */
typedef struct rectangle {
    float origin[2], size[2];
} rectangle;

#define WHOLE_TEXTURE ((rectangle){{0, 0}, {1, 1}})

/* How one batch reads one region of a texture. */
typedef struct lookup_plan {
    brz_sampler sampler;
    rectangle region;
    float inset[2]; /* keeps samples off the texels beside the region */
    bool repeats[2], whole;
    bool stretched; /* the pixel is a long shape in the texture, and takes two samples */
    float reach[2]; /* from its middle to one end */
} lookup_plan;

/* The lengths of the long and short axes of a pixel, whose sides in texels are given. */
BRZ_INLINE void pixel_axes(const float across[2], const float down[2], float axes[2])
{
    float sum =
        across[0] * across[0] + across[1] * across[1] + down[0] * down[0] + down[1] * down[1];
    float area = fabsf(across[0] * down[1] - across[1] * down[0]);
    float wide = sqrtf(sum + 2 * area), narrow = sqrtf(BRZ_MAX(sum - 2 * area, 0));
    axes[0] = 0.5f * (wide + narrow);
    axes[1] = 0.5f * (wide - narrow);
}

/* `tiling` scales the batch's own coordinates to those that will be looked up. */
BRZ_INLINE lookup_plan plan_lookup(const brz_texture *texture, brz_filter filter, rectangle region,
                                   const brz_fragments *fragments, const float tiling[2],
                                   const bool repeats[2])
{
    lookup_plan lookup = {.region = region,
                          .repeats = {repeats[0], repeats[1]},
                          .whole = region.size[0] == 1 && region.size[1] == 1};
    float texels[2] = {region.size[0] * texture->levels[0].width,
                       region.size[1] * texture->levels[0].height};
    float across[2], down[2], axes[2];
    BRZ_UNROLL
    for (int i = 0; i < 2; i++) {
        across[i] = fragments->slope[i][0] * tiling[i] * texels[i];
        down[i] = fragments->slope[i][1] * tiling[i] * texels[i];
    }
    pixel_axes(across, down, axes);
    float footprint = axes[0], smaller = BRZ_MIN(texels[0], texels[1]);
    lookup.stretched = filter >= BRZ_FILTER_MIPMAP && axes[0] > 2 * BRZ_MAX(axes[1], 1);
    if (lookup.stretched) {
        float wide = across[0] * across[0] + across[1] * across[1];
        float tall = down[0] * down[0] + down[1] * down[1];
        float scale = 0.5f * axes[0] / sqrtf(BRZ_MAX(wide, tall));
        BRZ_UNROLL
        for (int i = 0; i < 2; i++)
            lookup.reach[i] = (wide > tall ? across[i] : down[i]) * scale / texels[i];
        bool tiles = fabsf(lookup.reach[1]) > fabsf(lookup.reach[0]) ? repeats[1] : repeats[0];
        footprint = BRZ_MAX(axes[1], (tiles ? axes[0] : BRZ_MIN(axes[0], smaller)) * 0.5f);
    }
    lookup.sampler =
        brz_sampler_make(texture, filter, lookup.whole ? footprint : BRZ_MIN(footprint, smaller),
                         lookup.whole && (repeats[0] || repeats[1]));
    /* A streak a few pixels wide is too thin to show a second level. */
    if (lookup.stretched && 8 * axes[0] > smaller) {
        lookup.sampler.level += lookup.sampler.next_share > 0.5f;
        lookup.sampler.next_share = 0;
    }
    if (!lookup.whole || lookup.sampler.repeat) {
        const brz_level *coarser = lookup.sampler.level + (lookup.sampler.next_share > 0);
        lookup.inset[0] = BRZ_MIN(0.5f / coarser->width, 0.5f * region.size[0]);
        lookup.inset[1] = BRZ_MIN(0.5f / coarser->height, 0.5f * region.size[1]);
    }
    return lookup;
}

BRZ_INLINE wfloat into_region(const lookup_plan *lookup, int axis, wfloat coordinate)
{
    if (lookup->whole && lookup->repeats[axis] == lookup->sampler.repeat)
        return coordinate;
    float size = lookup->region.size[axis], inset = lookup->inset[axis];
    coordinate = lookup->repeats[axis] ? w_fract(coordinate) : coordinate;
    return w_clamp(coordinate * size, inset, size - inset) + lookup->region.origin[axis];
}

/* Cell `number` of a grid over the region, row by row. */
static rectangle cell_of(rectangle region, int columns, int rows, int number)
{
    number %= columns * rows;
    int row = number / columns;
    float width = region.size[0] / columns, height = region.size[1] / rows;
    return (rectangle){
        {region.origin[0] + number % columns * width, region.origin[1] + row * height},
        {width, height}};
}

static rectangle sprite_region(const brz_material_paint *paint, const brz_level *whole,
                               const brz_fragments *fragments)
{
    const brz_sprite_keys *sprite = &paint->material->sprite;
    const float *texels = sprite->region;
    rectangle region = {{texels[0] / whole->width, texels[1] / whole->height},
                        {texels[2] / whole->width, texels[3] / whole->height}};
    brz_moment moment = paint->now;
    if (paint->reads & BRZ_FRAGMENT_DETAILS)
        moment = brz_fragments_moment(paint, fragments);
    return cell_of(region, sprite->grid[0], sprite->grid[1],
                   (int)brz_clamp(brz_number_at(&sprite->frame, &moment), 0, 1e9f));
}

BRZ_INLINE void aim(const lookup_plan *lookup, wfloat u, wfloat v, brz_run *run, int lane)
{
    w_aim(run, lane, lookup->sampler, into_region(lookup, 0, u), into_region(lookup, 1, v));
}

/* The samples divide the part of the pixel that is on the texture; coverage has the rest. */
BRZ_INLINE void aim_pair(const lookup_plan *lookup, wfloat u, wfloat v, brz_run pair[2], int lane)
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
BRZ_INLINE void look_up(const lookup_plan *lookup, int samples, int count,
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
static void read_region(const brz_texture *texture, brz_filter filter, rectangle region,
                        const brz_fragments *fragments, const brz_coordinates *at, float share,
                        brz_painted *texels)
{
    lookup_plan lookup = plan_lookup(texture, filter, region, fragments, at->tiling, at->repeats);
    if (lookup.stretched)
        look_up(&lookup, 2, fragments->count, at, share, texels);
    else
        look_up(&lookup, 1, fragments->count, at, share, texels);
}

void brz_read_texture(const brz_texture *texture, brz_filter filter, const brz_fragments *fragments,
                      const brz_coordinates *at, brz_painted *texels)
{
    read_region(texture, filter, WHOLE_TEXTURE, fragments, at, 1, texels);
}

void brz_read_frame(const brz_material_paint *paint, const brz_texture *texture,
                    const brz_fragments *fragments, const brz_coordinates *at, brz_painted *texels)
{
    brz_filter filter = paint->material->filter;
    rectangle sheet = paint->material->type == BRZ_MATERIAL_SPRITE
                          ? sprite_region(paint, texture->levels, fragments)
                          : WHOLE_TEXTURE;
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

#include "render/pieces/blend.h"

/* Written depths are pushed back by this factor, so that of two faces in one plane the later wins.
 */
#define DEPTH_SLACK 1.00002f

/* One channel of image = image·keep + source. */
typedef struct wmix {
    wfloat source, keep;
} wmix;

/* Factors come in pairs: each, and then one minus it. */
BRZ_INLINE wfloat factor(brz_blend_factor which, wfloat source, wfloat alpha, wfloat behind,
                         wfloat behind_alpha)
{
    const wfloat plain[] = {w_splat(0), source,       behind,
                            alpha,      behind_alpha, w_min(alpha, 1.0f - behind_alpha)};
    return which % 2 ? 1.0f - plain[which / 2] : plain[which / 2];
}

BRZ_INLINE wfloat apply_rule(brz_blend_rule rule, wfloat source, wfloat alpha, wfloat behind,
                             wfloat behind_alpha)
{
    if (rule.equation >= BRZ_EQUATION_MIN)
        return rule.equation == BRZ_EQUATION_MIN ? w_min(source, behind) : w_max(source, behind);
    wfloat own = source * factor(rule.source, source, alpha, behind, behind_alpha);
    wfloat kept = behind * factor(rule.destination, source, alpha, behind, behind_alpha);
    return rule.equation == BRZ_EQUATION_ADD        ? own + kept
           : rule.equation == BRZ_EQUATION_SUBTRACT ? own - kept
                                                    : kept - own;
}

/* A transparent background shows through as far as the rule tells white behind it from black. */
static void blend_by_rule(brz_blend_rule rule, wpixels pixels, wfloat depth, const wfloat rgb[3],
                          wfloat alpha, wfloat share)
{
    wfloat behind_alpha = w_splat(1), source[3], through = {0};
    if (pixels.transparent)
        behind_alpha -= w_read(pixels, pixels.tile->transmittance);
    for (int c = 0; c < 3; c++) {
        wfloat behind = w_backdrop(pixels, c, depth);
        wfloat result = apply_rule(rule, rgb[c], alpha, behind, behind_alpha);
        source[c] = w_keep(w_positive(share), w_clamp(result, -1e18f, 1e18f) * share);
        if (pixels.transparent)
            through += w_saturate(apply_rule(rule, rgb[c], alpha, w_splat(1), behind_alpha) -
                                  apply_rule(rule, rgb[c], alpha, w_splat(0), behind_alpha));
    }
    wfloat keep = 1.0f - share;
    w_blend(pixels, depth, (wvec3){source[0], source[1], source[2]}, (wvec3){keep, keep, keep},
            keep + share * through / 3.0f);
}

/* `share` is how much of the pixel takes the blend. */
BRZ_INLINE wmix mix_by_name(brz_blend blend, wfloat color, wfloat alpha, wfloat share)
{
    wfloat opacity = alpha * share;
    switch (blend) {
    case BRZ_BLEND_ALPHA:
        return (wmix){color * opacity, 1.0f - opacity};
    case BRZ_BLEND_ADDITIVE:
        return (wmix){color * opacity, w_splat(1)};
    case BRZ_BLEND_PREMULTIPLIED:
        return (wmix){color * share, 1.0f - opacity};
    case BRZ_BLEND_SOFT_ADDITIVE:
        return (wmix){color * opacity, 1.0f - w_saturate(color * alpha) * share};
    case BRZ_BLEND_MULTIPLY:
        return (wmix){w_splat(0), 1.0f + (color - 1.0f) * opacity};
    default:
        return (wmix){color * share, 1.0f - share};
    }
}

BRZ_INLINE wfloat fades(const brz_material_paint *paint, const brz_fragments *fragments,
                        wpixels pixels, int item, wfloat share)
{
    if (paint->soft > 0) {
        wfloat gap = w_read(pixels, pixels.tile->depth) - w_load(fragments->depth + item);
        wfloat fade = w_saturate(gap / paint->soft);
        float power = paint->material->soft_power;
        share *= power == 1 ? fade : w_pow(fade, w_splat(power));
    }
    if (paint->fog) {
        wvec3 from_eye =
            w3_sub(w3_load(fragments->position, item), w3_splat(paint->frame->view.camera.eye.raw));
        share *= w_fog_fade(paint->fog, w3_length(from_eye));
    }
    return share;
}

BRZ_INLINE void blend_all(brz_blend blend, const brz_material_paint *paint,
                          const brz_fragments *fragments, const brz_painted *painted,
                          brz_tile *tile)
{
    BRZ_EACH_WIDE (item, fragments->count) {
        wfloat share = w_load(fragments->coverage + item);
        wfloat depth =
            paint->material->depth_test ? w_load(fragments->depth + item) : w_splat(-INFINITY);
        wmask covered = w_positive(share);
        if (!w_any(covered))
            continue;
        wpixels pixels = w_batch_pixels(paint, fragments, tile, item);
        share = fades(paint, fragments, pixels, item, share);
        wfloat alpha =
            w_clamp(w_load(painted->rgba[3] + item), 0, blend == BRZ_BLEND_ADDITIVE ? 1e9f : 1);
        wfloat rgb[3];
        BRZ_UNROLL
        for (int c = 0; c < 3; c++)
            rgb[c] = w_keep(covered, w_load(painted->rgba[c] + item));
        if (blend == BRZ_BLEND_RULE) {
            blend_by_rule(paint->material->blend_rule, pixels, depth, rgb, alpha, share);
            continue;
        }
        wmix r = mix_by_name(blend, rgb[0], alpha, share),
             g = mix_by_name(blend, rgb[1], alpha, share),
             b = mix_by_name(blend, rgb[2], alpha, share);
        bool tints = blend == BRZ_BLEND_SOFT_ADDITIVE || blend == BRZ_BLEND_MULTIPLY;
        w_blend(pixels, depth, (wvec3){r.source, g.source, b.source},
                (wvec3){r.keep, g.keep, b.keep},
                tints ? w_saturate((r.keep + g.keep + b.keep) / 3.0f) : r.keep);
    }
}

/* Where at least half of a pixel is covered. */
static void write_depth(const brz_material_paint *paint, const brz_fragments *fragments,
                        brz_tile *tile)
{
    wfloat nearest = w_splat(INFINITY);
    BRZ_EACH_WIDE (item, fragments->count) {
        wpixels pixels = w_batch_pixels(paint, fragments, tile, item);
        wfloat depth = w_select(w_at_most(w_splat(0.5f), w_load(fragments->coverage + item)),
                                w_load(fragments->depth + item) * DEPTH_SLACK, w_splat(INFINITY));
        w_write(pixels, tile->depth, w_min(depth, w_read(pixels, tile->depth)));
        nearest = w_min(depth, nearest);
    }
    unsigned blocks = 0;
    for (int run = 0; run < fragments->count / BRZ_RUN_PIXELS; run++) {
        unsigned start = fragments->runs[run], left = start % BRZ_TILE;
        unsigned right = BRZ_MIN(left + BRZ_RUN_WIDTH - 1, BRZ_TILE - 1);
        blocks |= (1u << left / BRZ_BLOCK | 1u << right / BRZ_BLOCK)
                  << start / BRZ_TILE / BRZ_BLOCK * BRZ_TILE_BLOCKS;
    }
    float least = w_least(nearest);
    BRZ_EACH_BIT (block, blocks)
        tile->nearest[block] = BRZ_MIN(tile->nearest[block], least);
}

void brz_blend_batch(const brz_material_paint *paint, const brz_fragments *fragments,
                     const brz_painted *painted, brz_tile *tile)
{
    /* The common blends each get a loop without the others' branches. */
    brz_blend blend = paint->material->blend;
    if (blend == BRZ_BLEND_ALPHA)
        blend_all(BRZ_BLEND_ALPHA, paint, fragments, painted, tile);
    else if (blend == BRZ_BLEND_ADDITIVE)
        blend_all(BRZ_BLEND_ADDITIVE, paint, fragments, painted, tile);
    else if (blend == BRZ_BLEND_OPAQUE)
        blend_all(BRZ_BLEND_OPAQUE, paint, fragments, painted, tile);
    else
        blend_all(blend, paint, fragments, painted, tile);
    if (paint->material->depth_write)
        write_depth(paint, fragments, tile);
}

/* The short path for plain billboards: texture, light and blend in one loop. */
#include "render/bins.h"
#include "render/blend.h"

#include "image/sample.h"
#include "light/plane.h"

typedef struct stamp {
    const brz_frame *frame;
    const brz_sprite_group *group;
    const brz_sprite *sprite;
    brz_tile *tile;
    brz_sampler sampler;
    vec3s fixed_light;
    bool edges; /* it may lie behind an antialiased edge */
} stamp;

/* The share of a pixel that the span from 0 to 1 covers, at `place`, if it is `pixels` long. */
BRZ_INLINE wfloat span_coverage(wfloat place, float pixels)
{
    wfloat inside = (0.5f - w_abs(place - 0.5f)) * pixels + 0.5f;
    return w_clamp(inside, 0, BRZ_MIN(pixels, 1));
}

/* The flipbook's cell, kept half a texel from its neighbours. */
BRZ_INLINE void into_cell(const stamp *job, wfloat *u, wfloat *v)
{
    const brz_particles *particles = job->group->particles;
    int columns = particles->style.flipbook[0], rows = particles->style.flipbook[1];
    int frame = particles->frame
                    ? (int)brz_clamp(particles->frame[job->sprite->index], 0, columns * rows - 1)
                    : 0;
    int row = frame / columns;
    float inset_u = BRZ_MIN(0.5f * columns / job->sampler.level->width, 0.5f);
    float inset_v = BRZ_MIN(0.5f * rows / job->sampler.level->height, 0.5f);
    *u = (w_clamp(*u, inset_u, 1 - inset_u) + (float)(frame % columns)) * (1.0f / columns);
    *v = (w_clamp(*v, inset_v, 1 - inset_v) + (float)row) * (1.0f / rows);
}

/* What alpha_clip, soft particles and distance fog leave of `alpha`. */
BRZ_INLINE wfloat faded(const stamp *job, wpixels pixels, wfloat x, wfloat y, wfloat alpha)
{
    const brz_viewport *view = &job->frame->view;
    const brz_distance_fog *fog = job->frame->scene->world.distance_fog;
    const brz_sprite *sprite = job->sprite;
    alpha = w_keep(w_at_most(w_splat(job->group->alpha_clip), alpha), alpha);
    if (job->group->soft > 0)
        alpha *=
            w_saturate((w_read(pixels, job->tile->depth) - sprite->depth) * (1 / job->group->soft));
    if (fog) {
        float scale = 1 / brz_pixels_per_block(view, sprite->depth);
        x = (x + (sprite->x - view->centre[0])) * scale,
        y = (y + (sprite->y - view->centre[1])) * scale;
        wfloat distance = w_sqrt(x * x + y * y + sprite->depth * sprite->depth);
        alpha *= w_saturate((fog->end - distance) * (1 / (fog->end - fog->start)));
    }
    return alpha;
}

/* Draws a strip at most `pitch` wide. The flags are constants wherever this is inlined. */
BRZ_INLINE void draw_strip(const stamp *job, brz_rect strip, const brz_block_light *light,
                           int pitch, bool plain)
{
    const brz_sprite sprite = *job->sprite;
    brz_sampler sampler = job->sampler;
    if (plain)
        sampler.nearest = sampler.repeat = false, sampler.sharpness = 0;
    const bool antialiased = job->frame->antialiased, additive = job->group->additive;
    const float size[2] = {
        antialiased
            ? 1 / sqrtf(sprite.u_per[0] * sprite.u_per[0] + sprite.u_per[1] * sprite.u_per[1])
            : 0,
        antialiased
            ? 1 / sqrtf(sprite.v_per[0] * sprite.v_per[0] + sprite.v_per[1] * sprite.v_per[1])
            : 0};
    const wvec3 fixed = w3_splat(job->fixed_light.raw);
    const float lit = job->group->lit;
    const int corner =
        (strip.top - job->tile->rect.top) * BRZ_TILE + strip.left - job->tile->rect.left;
    const int width = strip.right - strip.left, height = strip.bottom - strip.top;
    wpixels pixels = {job->tile, 0, pitch, job->edges, !plain && job->frame->transparent};
    BRZ_EACH_WIDE (i, height * pitch) {
        wint item = wi_lanes() + i, column = item & (pitch - 1), row = (wint)((wuint)item / pitch);
        wfloat x = w_from_int(column) + (strip.left + 0.5f - sprite.x),
               y = w_from_int(row) + (strip.top + 0.5f - sprite.y);
        wfloat u = x * sprite.u_per[0] + y * sprite.u_per[1] + 0.5f,
               v = x * sprite.v_per[0] + y * sprite.v_per[1] + 0.5f;
        pixels.at = brz_batch_pixel(corner, pitch, i);
        wmask shows = wi_less(column, wi_splat(width)) & wi_less(row, wi_splat(height)) &
                      w_in_front(pixels, w_splat(sprite.depth));
        wfloat coverage = w_splat(1);
        if (antialiased) {
            coverage = span_coverage(u, size[0]) * span_coverage(v, size[1]);
            shows &= w_positive(coverage);
        } else {
            shows &= w_at_most(w_splat(0), w_min(u, v)) & w_less(w_max(u, v), w_splat(1));
        }
        if (pitch == BRZ_BLOCK && !w_any(shows))
            continue;
        if (!plain)
            into_cell(job, &u, &v);
        wcolor texel = w_sample(sampler, u, v);
        wfloat alpha = texel.a * sprite.color[3];
        alpha = w_keep(shows, (plain ? alpha : faded(job, pixels, x, y, alpha)) * coverage);
        wvec3 shine = light ? w3_add(fixed, w3_scale(w3_load(light->sum, i), w_splat(lit))) : fixed;
        wvec3 source = {texel.r * sprite.color[0] * shine.x, texel.g * sprite.color[1] * shine.y,
                        texel.b * sprite.color[2] * shine.z};
        alpha = additive ? alpha : w_min(alpha, w_splat(1));
        wfloat keep = additive ? w_splat(1) : 1.0f - alpha;
        w_blend(pixels, w_splat(sprite.depth), w3_scale(source, alpha), (wvec3){keep, keep, keep},
                keep);
    }
}

static void draw_block(void *context, brz_rect block, const brz_block_light *light)
{
    const stamp *job = context;
    if (job->group->plain)
        draw_strip(job, block, light, BRZ_BLOCK, true);
    else
        draw_strip(job, block, light, BRZ_BLOCK, false);
}

/* The range of the opaque depths behind a rectangle. */
BRZ_INLINE void depths_behind(const brz_tile *tile, brz_rect rect, float *nearest, float *farthest)
{
    *nearest = INFINITY, *farthest = 0;
    for (unsigned row = (unsigned)(rect.top - tile->rect.top) / BRZ_BLOCK;
         row <= (rect.bottom - 1u - tile->rect.top) / BRZ_BLOCK; row++) {
        for (unsigned column = (unsigned)(rect.left - tile->rect.left) / BRZ_BLOCK;
             column <= (rect.right - 1u - tile->rect.left) / BRZ_BLOCK; column++) {
            *nearest = BRZ_MIN(*nearest, tile->nearest[row][column]);
            *farthest = BRZ_MAX(*farthest, tile->farthest[row][column]);
        }
    }
}

/* Whether a block of the sprite's bounds has any of it: the corners of a turned one do not. */
static bool block_shows(const stamp *job, brz_rect block)
{
    const brz_sprite *sprite = job->sprite;
    float half_width = 0.5f * (block.right - block.left),
          half_height = 0.5f * (block.bottom - block.top);
    float x = block.left + half_width - sprite->x, y = block.top + half_height - sprite->y, nearest,
          farthest;
    const float *slopes[] = {sprite->u_per, sprite->v_per};
    for (int i = 0; i < 2; i++)
        if (fabsf(x * slopes[i][0] + y * slopes[i][1]) >
            0.5f + (half_width + 0.5f) * fabsf(slopes[i][0]) +
                (half_height + 0.5f) * fabsf(slopes[i][1]))
            return false;
    depths_behind(job->tile, block, &nearest, &farthest);
    return sprite->depth < farthest;
}

static void draw_blocks(stamp *job, brz_rect rect)
{
    const brz_sprite *sprite = job->sprite;
    unsigned wanted = 0;
    for (int top = rect.top, row = 0; top < rect.bottom; top += BRZ_BLOCK, row++) {
        for (int left = rect.left, bit = 4 * row; left < rect.right; left += BRZ_BLOCK, bit++) {
            brz_rect block = {left, top, BRZ_MIN(left + BRZ_BLOCK, rect.right),
                              BRZ_MIN(top + BRZ_BLOCK, rect.bottom)};
            if (!block_shows(job, block))
                continue;
            wanted |= 1u << bit;
            if (job->group->lit == 0)
                draw_block(job, block, NULL);
        }
    }
    if (job->group->lit == 0 || !wanted)
        return;
    float brightest = BRZ_MAX(BRZ_MAX(sprite->color[0], sprite->color[1]), sprite->color[2]);
    brz_plane plane = {.nearness = {brz_nearness(&job->frame->view.camera, sprite->depth), 0, 0},
                       .gain = job->group->lit * brightest * sprite->color[3],
                       .lit = draw_block,
                       .context = job};
    brz_light_plane(job->tile->lights, &plane, rect, wanted);
}

void brz_draw_sprite(const brz_bins *bins, const brz_sprite *sprite, brz_tile *tile)
{
    const brz_sprite_group *group = &bins->groups.items[sprite->group];
    const brz_particles *particles = group->particles;
    brz_rect rect = {BRZ_MAX(sprite->left, tile->rect.left), BRZ_MAX(sprite->top, tile->rect.top),
                     BRZ_MIN(sprite->right, tile->rect.right),
                     BRZ_MIN(sprite->bottom, tile->rect.bottom)};
    stamp job = {bins->frame,
                 group,
                 sprite,
                 tile,
                 brz_sampler_make(group->texture, group->filter, sprite->footprint, false),
                 particles->shared_fixed_light,
                 false};
    for (int c = 0; particles->fixed_light[0] && c < 3; c++)
        job.fixed_light.raw[c] = particles->fixed_light[c][sprite->index];
    if (tile->has_edges) {
        float nearest, farthest;
        depths_behind(tile, rect, &nearest, &farthest);
        job.edges = sprite->depth >= nearest;
    }
    if (group->lit > 0 || !group->plain || rect.right - rect.left > BRZ_BLOCK)
        draw_blocks(&job, rect);
    else if (rect.right - rect.left > 8)
        draw_block(&job, rect, NULL);
    else
        draw_strip(&job, rect, NULL, 8, true);
}

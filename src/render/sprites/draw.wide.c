#include "render/sprites.h"

#include "light/plane.h"
#include "render/blend.h"

/* One sprite on its way into the queue. */
typedef struct stamp {
    brz_sprite_queue *queue;
    const brz_sprite_group *group;
    const brz_sprite *sprite;
    brz_sampler sampler;
    brz_ink ink;
    float reach_squared; /* of the texture's alpha, from its centre */
} stamp;

/* `light` is the sprite's colour at each pixel of a block, or NULL for the ink's own. The flags
   are the queue's, as constants. */
BRZ_INLINE void paint(brz_sprite_queue *queue, const brz_block_light *light, bool general,
                      bool layered)
{
    brz_sprite_run *const end = queue->runs + queue->count;
    brz_tile *const tile = queue->tile;
    const bool transparent = layered && queue->frame->transparent;
    const bool covers_edges = general && tile->out_of_order;
    for (brz_sprite_run *run = queue->runs; run < end; run++) {
        BRZ_EACH_WIDE (i, BRZ_RUN_PIXELS) {
            wpacked texel = w_fetch(&run->texels, i);
            if (general)
                wi_store(run->packed[0] + i, texel.red_green);
            wi_store(run->packed[1] + i, texel.blue_alpha);
        }
    }
    for (const brz_sprite_run *run = queue->runs; run < end; run++) {
        BRZ_EACH_WIDE (i, BRZ_RUN_PIXELS) {
            wcolor texel =
                w_unpack((wpacked){wi_load(run->packed[0] + i), wi_load(run->packed[1] + i)});
            if (!general)
                texel.r = texel.g = texel.b;
            wfloat alpha = texel.a * w_load(run->alpha + i), keep = w_splat(1);
            if (layered) {
                alpha = w_keep(w_at_most(w_splat(run->ink->clip), texel.a),
                               w_min(texel.a, w_splat(run->ink->solid)) * w_load(run->alpha + i));
                keep -= alpha * run->ink->dimming;
            }
            wvec3 color = w3_splat(run->ink->color);
            if (light) {
                int at = brz_run_pixel(run->light_at, BRZ_BLOCK, i);
                color = (wvec3){w_load_rows(light->sum[0] + at, BRZ_RUN_WIDTH, BRZ_BLOCK),
                                w_load_rows(light->sum[1] + at, BRZ_RUN_WIDTH, BRZ_BLOCK),
                                w_load_rows(light->sum[2] + at, BRZ_RUN_WIDTH, BRZ_BLOCK)};
            }
            wvec3 source = {texel.r * alpha * color.x, texel.g * alpha * color.y,
                            texel.b * alpha * color.z};
            wpixels pixels = {tile, brz_run_pixel(run->at, BRZ_TILE, i), layered && run->ink->edges,
                              covers_edges, transparent};
            w_blend(pixels, w_splat(run->ink->depth), source, (wvec3){keep, keep, keep}, keep);
        }
    }
    queue->count = 0;
    queue->general = queue->layered = false;
}

void brz_flush_sprites(brz_sprite_queue *queue)
{
    if (queue->general)
        paint(queue, NULL, true, true);
    else if (queue->layered)
        paint(queue, NULL, false, true);
    else
        paint(queue, NULL, false, false);
}

/* The share of a pixel that a span `pixels` long covers, at `place` spans from its middle. */
BRZ_INLINE wfloat span_coverage(wfloat place, float pixels)
{
    return w_clamp((0.5f - w_abs(place)) * pixels + 0.5f, 0, BRZ_MIN(pixels, 1));
}

/* The length in pixels of the side along which u or v changes by `per`. */
BRZ_INLINE float side_length(const float per[2])
{
    return 1 / sqrtf(per[0] * per[0] + per[1] * per[1]);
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
    const brz_level *coarsest = job->sampler.level + (job->sampler.next_share > 0);
    float inset_u = BRZ_MIN(0.5f * columns / coarsest->width, 0.5f);
    float inset_v = BRZ_MIN(0.5f * rows / coarsest->height, 0.5f);
    *u = (w_clamp(*u, inset_u, 1 - inset_u) + (float)(frame % columns)) * (1.0f / columns);
    *v = (w_clamp(*v, inset_v, 1 - inset_v) + (float)row) * (1.0f / rows);
}

/* What soft particles and distance fog leave. `x` and `y` are from the sprite's centre. */
BRZ_INLINE wfloat fading(const stamp *job, wpixels pixels, wfloat x, wfloat y)
{
    const brz_viewport *view = &job->queue->frame->view;
    const brz_distance_fog *fog = job->group->paint.fog;
    const brz_sprite *sprite = job->sprite;
    wfloat left = w_splat(1);
    if (job->group->paint.soft > 0)
        left = w_saturate((w_read(pixels, pixels.tile->depth) - sprite->depth) *
                          (1 / job->group->paint.soft));
    if (fog) {
        float scale = 1 / brz_pixels_per_block(view, sprite->depth);
        x = (x + (sprite->x - view->centre[0])) * scale,
        y = (y + (sprite->y - view->centre[1])) * scale;
        left *= w_fog_fade(fog, w_sqrt(x * x + y * y + sprite->depth * sprite->depth));
    }
    return left;
}

/* Queues the runs of a block that show. The flags are constants wherever this is inlined. */
BRZ_INLINE void enqueue(const stamp *job, brz_rect block, bool plain, bool antialiased)
{
    brz_sprite_queue *queue = job->queue;
    brz_tile *tile = queue->tile;
    const brz_sprite sprite = *job->sprite;
    brz_ink *ink = &queue->inks[queue->count];
    *ink = job->ink;
    brz_sampler sampler = job->sampler;
    sampler.repeat = false;
    if (plain)
        sampler.nearest = false, sampler.sharpness = 0;
    const float size[2] = {antialiased ? side_length(sprite.u_per) : 0,
                           antialiased ? side_length(sprite.v_per) : 0};
    const float alpha = sprite.color[3];
    const float reach_squared = job->reach_squared;
    const int corner = (block.top - tile->rect.top) * BRZ_TILE + block.left - tile->rect.left;
    const int width = block.right - block.left, height = block.bottom - block.top;
    /* One loop, so that it ends in one mispredicted branch. A run steps right and then down. */
    const int wide = width > BRZ_RUN_WIDTH, runs = (height + 1) / BRZ_RUN_HEIGHT << wide;
    brz_sprite_run *run = queue->runs + queue->count;
    for (int index = 0; index < runs; index++) {
        int left = (index & wide) * BRZ_RUN_WIDTH, top = (index >> wide) * BRZ_RUN_HEIGHT;
        wmask any = w_first(0);
        run->at = corner + top * BRZ_TILE + left;
        run->light_at = top * BRZ_BLOCK + left;
        run->ink = ink;
        BRZ_EACH_WIDE (i, BRZ_RUN_PIXELS) {
            wfloat column, row;
            w_run_offsets(i, &column, &row);
            column += (float)left, row += (float)top;
            wfloat x = column + (block.left + 0.5f - sprite.x),
                   y = row + (block.top + 0.5f - sprite.y);
            wfloat u = x * sprite.u_per[0] + y * sprite.u_per[1],
                   v = x * sprite.v_per[0] + y * sprite.v_per[1];
            wpixels pixels = {.tile = tile, .at = brz_run_pixel(run->at, BRZ_TILE, i)};
            /* One comparison, as a chain of them is slow. */
            wfloat outside = w_max(w_max(column - (float)width, row - (float)height),
                                   u * u + v * v - reach_squared);
            wfloat coverage = w_splat(alpha);
            if (antialiased)
                coverage *= span_coverage(u, size[0]) * span_coverage(v, size[1]);
            /* The nudge keeps the left and top borders, and not the others. */
            outside = w_max(antialiased ? -coverage
                                        : w_max(w_abs(u + 0x1p-20f), w_abs(v + 0x1p-20f)) - 0.5f,
                            outside);
            wmask shows = w_less(outside, w_splat(0)) & w_in_front(pixels, w_splat(sprite.depth));
            u += 0.5f, v += 0.5f;
            if (!plain) {
                coverage *= fading(job, pixels, x, y);
                into_cell(job, &u, &v);
            }
            w_store(run->alpha + i, w_keep(shows, coverage));
            w_aim(&run->texels, i, sampler, u, v);
            any |= shows;
        }
        run += w_any(any);
    }
    queue->count = (int)(run - queue->runs);
}

BRZ_INLINE void draw_runs(const stamp *job, brz_rect block, const brz_block_light *light)
{
    brz_sprite_queue *queue = job->queue;
    if (queue->count > (light ? 0 : BRZ_QUEUED_RUNS))
        brz_flush_sprites(queue);
    if (!job->group->plain)
        enqueue(job, block, false, queue->frame->antialiased);
    else if (queue->frame->antialiased)
        enqueue(job, block, true, true);
    else
        enqueue(job, block, true, false);
    queue->general |= !job->sampler.level->grey_pairs || queue->tile->out_of_order;
    queue->layered |= !job->group->additive || job->ink.edges || job->ink.clip > 0;
    if (light && queue->general)
        paint(queue, light, true, true);
    else if (light)
        paint(queue, light, false, true);
}

static void draw_block(void *context, brz_rect block, const brz_block_light *light)
{
    draw_runs(context, block, light);
}

/* The nearest or the farthest opaque depth behind a rectangle that is at most a block across. */
BRZ_INLINE float depth_behind(const brz_tile *tile, brz_rect block, bool nearest)
{
    unsigned left = (unsigned)(block.left - tile->rect.left) / BRZ_BLOCK,
             right = (block.right - 1u - tile->rect.left) / BRZ_BLOCK;
    unsigned top = (unsigned)(block.top - tile->rect.top) / BRZ_BLOCK,
             bottom = (block.bottom - 1u - tile->rect.top) / BRZ_BLOCK;
    const float *depths = nearest ? tile->nearest : tile->farthest;
    const float *upper = depths + top * BRZ_TILE_BLOCKS, *lower = depths + bottom * BRZ_TILE_BLOCKS;
    return nearest
               ? BRZ_MIN(BRZ_MIN(upper[left], upper[right]), BRZ_MIN(lower[left], lower[right]))
               : BRZ_MAX(BRZ_MAX(upper[left], upper[right]), BRZ_MAX(lower[left], lower[right]));
}

/* Whether a block of the sprite's bounds has any of it: the corners of a round one do not. */
static bool block_shows(const stamp *job, brz_rect block)
{
    const brz_sprite *sprite = job->sprite;
    float half_width = 0.5f * (block.right - block.left),
          half_height = 0.5f * (block.bottom - block.top);
    float x = block.left + half_width - sprite->x, y = block.top + half_height - sprite->y,
          squared = 0;
    const float *slopes[] = {sprite->u_per, sprite->v_per};
    for (int i = 0; i < 2; i++) {
        float gap = fabsf(x * slopes[i][0] + y * slopes[i][1]) -
                    (half_width + 0.5f) * fabsf(slopes[i][0]) -
                    (half_height + 0.5f) * fabsf(slopes[i][1]);
        squared += gap > 0.5f ? INFINITY : gap > 0 ? gap * gap : 0;
    }
    return squared < job->reach_squared &&
           sprite->depth < depth_behind(job->queue->tile, block, false);
}

static void draw_blocks(stamp *job, brz_rect rect)
{
    const brz_sprite *sprite = job->sprite;
    const brz_tile *tile = job->queue->tile;
    float lit = job->group->paint.lit;
    unsigned wanted = 0;
    for (int top = rect.top, row = 0; top < rect.bottom; top += BRZ_BLOCK, row++) {
        for (int left = rect.left, bit = BRZ_TILE_BLOCKS * row; left < rect.right;
             left += BRZ_BLOCK, bit++) {
            brz_rect block = {left, top, BRZ_MIN(left + BRZ_BLOCK, rect.right),
                              BRZ_MIN(top + BRZ_BLOCK, rect.bottom)};
            if (!block_shows(job, block))
                continue;
            wanted |= 1u << bit;
            job->ink.edges |= tile->has_edges && sprite->depth >= depth_behind(tile, block, true);
            if (lit == 0)
                draw_block(job, block, NULL);
        }
    }
    if (lit == 0 || !wanted)
        return;
    vec3s scale =
        glms_vec3_scale(brz_vec3(sprite->color[0], sprite->color[1], sprite->color[2]), lit);
    brz_plane plane = {
        .nearness = {brz_nearness(&job->queue->frame->view.camera, sprite->depth), 0, 0},
        .gain = glms_vec3_max(scale) * sprite->color[3],
        .scale = scale,
        .bias = brz_vec3(job->ink.color[0], job->ink.color[1], job->ink.color[2]),
        .lit = draw_block,
        .context = job};
    brz_light_plane(tile->lights, &plane, rect, wanted);
}

void brz_draw_sprite(brz_sprite_queue *queue, const brz_sprite_group *group,
                     const brz_sprite *sprite)
{
    const brz_particles *particles = group->particles;
    const brz_tile *tile = queue->tile;
    brz_rect rect = {BRZ_MAX(sprite->left, tile->rect.left), BRZ_MAX(sprite->top, tile->rect.top),
                     BRZ_MIN(sprite->right, tile->rect.right),
                     BRZ_MIN(sprite->bottom, tile->rect.bottom)};
    stamp job = {queue,
                 group,
                 sprite,
                 brz_sampler_make(group->texture, group->filter, sprite->footprint, false),
                 {.depth = sprite->depth,
                  .dimming = !group->additive,
                  .solid = group->additive || sprite->color[3] <= 1 ? 1 : 1 / sprite->color[3]},
                 1e30f};
    for (int c = 0; c < 3; c++)
        job.ink.color[c] =
            sprite->color[c] * (particles->fixed_light[0] ? particles->fixed_light[c][sprite->index]
                                                          : particles->shared_fixed_light.raw[c]);
    if (group->paint.alpha_clip > 0)
        job.ink.clip = group->paint.alpha_clip / sprite->color[3];
    /* Mipmaps, and a small sprite's antialiased fringe, go beyond the texture's reach. */
    if (group->one_cell && sprite->footprint <= 1)
        job.reach_squared = group->texture->reach_squared;
    if (group->paint.lit > 0 || rect.right - rect.left > BRZ_BLOCK ||
        rect.bottom - rect.top > BRZ_BLOCK) {
        stamp shared = job; /* so that the small sprites' own can stay in registers */
        draw_blocks(&shared, rect);
        return;
    }
    job.ink.edges = tile->has_edges && sprite->depth >= depth_behind(tile, rect, true);
    draw_runs(&job, rect, NULL);
}

#include "render/tile_job.h"

#include "render/heat.h"

#include "light/shine.h"

static brz_worker *worker_of(const brz_tile_job *job, int index)
{
    if (!job->workers[index]) {
        /* The samples come last and are written before they are read, so most stay untouched. */
        job->workers[index] = brz_alloc_aligned(1, sizeof(brz_worker));
        memset(job->workers[index], 0, offsetof(brz_worker, coverage.nearness));
    }
    return job->workers[index];
}

static brz_rect tile_rect(const brz_viewport *view, int index)
{
    int left = index % view->tiles_across * BRZ_TILE, top = index / view->tiles_across * BRZ_TILE;
    return (brz_rect){left, top, BRZ_MIN(left + BRZ_TILE, view->width),
                      BRZ_MIN(top + BRZ_TILE, view->height)};
}

static brz_canvas part_of(const brz_canvas *canvas, brz_rect rect)
{
    size_t at = (size_t)rect.top * canvas->stride + rect.left;
    return (brz_canvas){rect.right - rect.left,
                        rect.bottom - rect.top,
                        canvas->stride,
                        {canvas->color[0] + at, canvas->color[1] + at, canvas->color[2] + at},
                        canvas->transmittance ? canvas->transmittance + at : NULL,
                        canvas->depth ? canvas->depth + at : NULL};
}

static void add_glow(const brz_canvas *part, float *const glow[3])
{
    for (int c = 0; c < 3; c++) {
        for (int row = 0; row < part->height; row++) {
            float *color = part->color[c] + row * part->stride;
            BRZ_EACH_WIDE (i, part->width)
                w_store(color + i,
                        w_soft_add(w_load(color + i), w_load(glow[c] + row * part->stride + i)));
        }
    }
}

/* From a tile's plane, or zeros if there is none. */
static void copy_plane(const brz_canvas *part, float *to, const float *from)
{
    for (int row = 0; to && row < part->height; row++)
        BRZ_EACH_WIDE (i, BRZ_TILE)
            w_store(to + row * part->stride + i,
                    from ? w_keep(w_first(part->width - i), w_load(from + row * BRZ_TILE + i))
                         : w_splat(0));
}

/* Sprites may still be in the worker's queue afterwards. */
static void draw_item(const brz_tile_job *job, int index, brz_tile *tile, int worker)
{
    const brz_sprite *sprite = &job->bins->sprites[index];
    brz_sprite_queue *queue = &job->workers[worker]->queue;
    if (index < job->bins->first_piece) {
        brz_draw_sprite(queue, &job->bins->groups.items[sprite->group], sprite);
        return;
    }
    if (queue->count)
        brz_flush_sprites(queue);
    brz_draw_piece(job->pieces, index - job->bins->first_piece, tile, worker);
}

/* Draws each item alone over a colour that nothing has, and counts the pixels that it changes. */
static void count_overdraw(const brz_tile_job *job, const brz_draw_list *list, brz_tile *tile,
                           int worker)
{
    const wvec3 untouched = w3_splat((const float[]){-0.37f, -0.37f, -0.37f});
    float *counts = memset(tile->glow[0], 0, sizeof tile->glow[0]);
    for (size_t item = 0; item < list->count; item++) {
        const brz_sprite *sprite = &job->bins->sprites[list->items[item].index];
        int first = BRZ_MAX(sprite->top - tile->rect.top, 0) * BRZ_TILE;
        int last = BRZ_MIN(sprite->bottom - tile->rect.top, BRZ_TILE) * BRZ_TILE;
        for (int i = first; i < last; i += BRZ_LANES)
            w3_store(tile->color, i, untouched);
        draw_item(job, list->items[item].index, tile, worker);
        brz_flush_sprites(&job->workers[worker]->queue);
        for (int i = first; i < last; i += BRZ_LANES) {
            wvec3 change = w3_sub(w3_load(tile->color, i), untouched);
            w_store(counts + i,
                    w_load(counts + i) + w_keep(w_positive(w3_dot(change, change)), w_splat(1)));
        }
    }
    BRZ_EACH_WIDE (i, BRZ_TILE * BRZ_TILE)
        w3_store(tile->color, i, w_heat_color(w_load(counts + i)));
}

static void draw_list(const brz_tile_job *job, const brz_draw_list *list, brz_tile *tile,
                      int worker)
{
    enum { AHEAD = 12 };
    for (size_t i = 0; i < list->count; i++) {
        __builtin_prefetch(
            &job->bins->sprites[list->items[BRZ_MIN(i + AHEAD, list->count - 1)].index]);
        draw_item(job, list->items[i].index, tile, worker);
    }
    brz_flush_sprites(&job->workers[worker]->queue);
}

static void copy_to_canvas(const brz_tile_job *job, const brz_tile *tile, bool glows)
{
    brz_canvas part = part_of(job->canvas, tile->rect);
    for (int c = 0; c < 3; c++) {
        copy_plane(&part, part.color[c], tile->color[c]);
        if (job->glow)
            copy_plane(&part, part_of(job->glow, tile->rect).color[c],
                       glows ? tile->glow[c] : NULL);
    }
    copy_plane(&part, part.transmittance, tile->transmittance);
    copy_plane(&part, part.depth, tile->depth);
}

static void hand_to_sink(const brz_tile_job *job, brz_tile *tile, bool glows)
{
    brz_canvas part = {tile->rect.right - tile->rect.left,
                       tile->rect.bottom - tile->rect.top,
                       BRZ_TILE,
                       {tile->color[0], tile->color[1], tile->color[2]},
                       job->frame->transparent ? tile->transmittance : NULL,
                       NULL};
    if (glows)
        add_glow(&part, (float *[]){tile->glow[0], tile->glow[1], tile->glow[2]});
    job->sink(job->sink_context, &part, tile->rect.left, tile->rect.top);
}

void BRZ_KERNEL(brz_tile_draw)(void *context, int index, int worker_index)
{
    const brz_tile_job *job = context;
    const brz_frame *frame = job->frame;
    brz_worker *worker = worker_of(job, worker_index);
    brz_tile *tile = &worker->tile;
    tile->rect = tile_rect(&frame->view, index);
    tile->lights = &worker->lights;
    brz_tile_lights_build(tile->lights, frame->lighting, tile->rect.left / BRZ_TILE,
                          tile->rect.top / BRZ_TILE);
    bool out_of_order = brz_bins_list(job->bins, index, &worker->list);
    tile->has_edges = frame->antialiased && worker->list.count;
    brz_rasterise(frame, tile->rect, frame->scene->render.antialias, &worker->coverage);
    bool glows = brz_draw_opaque(&worker->resolver, frame, &worker->coverage, tile);

    tile->out_of_order = out_of_order && tile->has_edges;
    worker->queue.frame = frame;
    worker->queue.tile = tile;
    if (frame->scene->render.view == BRZ_VIEW_OVERDRAW)
        count_overdraw(job, &worker->list, tile, worker_index);
    else
        draw_list(job, &worker->list, tile, worker_index);

    if (job->canvas)
        copy_to_canvas(job, tile, glows);
    else
        hand_to_sink(job, tile, glows);
}

void BRZ_KERNEL(brz_tile_deliver)(void *context, int index, int worker)
{
    (void)worker;
    const brz_tile_job *job = context;
    const brz_viewport *view = &job->frame->view;
    /* Two rows at a time, so that they are still in the cache for the sink. */
    for (int top = index * BRZ_TILE; top < BRZ_MIN((index + 1) * BRZ_TILE, view->height);
         top += 2) {
        brz_rect rect = {0, top, view->width, BRZ_MIN(top + 2, view->height)};
        brz_canvas part = part_of(job->canvas, rect);
        if (job->glow)
            add_glow(&part, part_of(job->glow, rect).color);
        job->sink(job->sink_context, &part, rect.left, rect.top);
    }
}

void BRZ_KERNEL(brz_tile_depth)(void *context, int index, int worker)
{
    const brz_tile_job *job = context;
    const brz_frame *frame = job->frame;
    brz_coverage *coverage = &worker_of(job, worker)->coverage;
    brz_rasterise(frame, tile_rect(&frame->view, index), 1, coverage);
    BRZ_EACH_BIT (block, coverage->blocks_shown) {
        brz_split_into_samples(coverage, block);
        brz_rect rect = brz_block_rect(coverage->rect, block);
        BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS)
            w_store(job->screen_depth +
                        (size_t)(rect.top + i / BRZ_BLOCK) * frame->lighting->screen_stride +
                        rect.left + i % BRZ_BLOCK,
                    w_nearness(&frame->view.camera, w_load(coverage->nearness[block] + i)));
    }
}

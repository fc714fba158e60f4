#include "render/post.h"
#include "render/tile_job.h"

#include "base/parallel.h"
#include "base/stopwatch.h"

struct brz_drawer {
    brz_instances instances;
    brz_lighting lighting;
    brz_bins bins;
    brz_pieces *pieces;
    BRZ_ARRAY(brz_worker *) workers;
    brz_arena planes, scratch;
};

brz_drawer *brz_drawer_create(void)
{
    brz_drawer *drawer = brz_alloc(1, sizeof *drawer);
    drawer->pieces = brz_pieces_create();
    return drawer;
}

void brz_drawer_free(brz_drawer *drawer)
{
    if (!drawer)
        return;
    for (size_t i = 0; i < drawer->workers.count; i++) {
        brz_worker *worker = drawer->workers.items[i];
        if (!worker)
            continue;
        brz_tile_lights_free(&worker->lights);
        free(worker->list.items);
        free(worker->coverage.surfaces.items);
        free(worker);
    }
    free(drawer->workers.items);
    brz_instances_free(&drawer->instances);
    brz_lighting_free(&drawer->lighting);
    brz_bins_free(&drawer->bins);
    brz_pieces_free(drawer->pieces);
    brz_arena_free(&drawer->planes);
    brz_arena_free(&drawer->scratch);
    free(drawer);
}

/* A vector more than whole tiles, so that rows do not all fall in the same cache sets. */
static int plane_stride(const brz_viewport *view)
{
    return view->tiles_across * BRZ_TILE + BRZ_MAX_LANES;
}

static size_t plane_size(const brz_viewport *view)
{
    return (size_t)(view->tiles_down * BRZ_TILE + 1) * plane_stride(view);
}

static float *new_planes(brz_drawer *drawer, const brz_viewport *view, int count)
{
    return brz_arena_aligned(&drawer->planes, count * plane_size(view), sizeof(float));
}

/* In one piece, which the arena then keeps as it is for the next frame. */
static brz_canvas new_canvas(brz_drawer *drawer, const brz_viewport *view, bool transparent,
                             bool depth)
{
    float *planes = new_planes(drawer, view, 3 + transparent + depth);
    size_t size = plane_size(view);
    return (brz_canvas){view->width,
                        view->height,
                        plane_stride(view),
                        {planes, planes + size, planes + 2 * size},
                        transparent ? planes + 3 * size : NULL,
                        depth ? planes + (3 + transparent) * size : NULL};
}

bool brz_draw(brz_drawer *drawer, const brz_scene *scene, const brz_snapshot *snapshot,
              brz_sink *sink, void *context, brz_draw_report *report, brz_error *error)
{
    brz_lighting *lighting = &drawer->lighting;
    while ((int)drawer->workers.count < brz_worker_count())
        *BRZ_PUSH(&drawer->workers) = NULL;
    brz_arena_reset(&drawer->planes);
    brz_arena_reset(&drawer->scratch);
    brz_time_stage(BRZ_TIME_LIGHTS);
    brz_instances_update(&drawer->instances, scene, snapshot);
    brz_lighting_prepare(lighting, scene, snapshot, &drawer->instances.occluding, false);
    *report = (brz_draw_report){lighting->dropped_lights, lighting->dropped_shadows};
    const brz_settings *render = &scene->render;
    const brz_frame frame = {.scene = scene,
                             .snapshot = snapshot,
                             .view = lighting->view,
                             .transparent = render->background.transparent,
                             .antialiased = render->antialias > 1,
                             .blends = render->view == BRZ_VIEW_PICTURE ||
                                       render->view == BRZ_VIEW_OVERDRAW,
                             .lighting = lighting,
                             .instances = &drawer->instances};
    brz_time_stage(BRZ_TIME_BIN);
    brz_piece_list pieces;
    if (!brz_pieces_prepare(drawer->pieces, &frame, &pieces, error))
        return false;
    brz_bins_fill(&drawer->bins, &frame, pieces);

    brz_time_stage(BRZ_TIME_TILES);
    const brz_viewport *view = &frame.view;
    int tiles = view->tiles_across * view->tiles_down;
    brz_tile_job job = {.frame = &frame,
                        .bins = &drawer->bins,
                        .pieces = drawer->pieces,
                        .workers = drawer->workers.items,
                        .sink = sink,
                        .sink_context = context};
    if (lighting->screen_shadows && lighting->lamps.count) {
        lighting->screen_depth = job.screen_depth = new_planes(drawer, view, 1);
        lighting->screen_stride = plane_stride(view);
        brz_parallel_for(tiles, BRZ_DISPATCH(brz_tile_depth), &job);
    }
    brz_canvas canvas, glow;
    if (brz_post_wanted(scene) && render->view == BRZ_VIEW_PICTURE) {
        canvas = new_canvas(drawer, view, frame.transparent, brz_post_needs_depth(scene));
        job.canvas = &canvas;
        if (lighting->has_air) {
            glow = new_canvas(drawer, view, false, false);
            job.glow = &glow;
        }
    }
    brz_parallel_for(tiles, BRZ_DISPATCH(brz_tile_draw), &job);
    if (!brz_pieces_succeeded(drawer->pieces, error))
        return false;
    if (!job.canvas)
        return true;
    brz_time_stage(BRZ_TIME_POST);
    if (!brz_post_apply(&frame, &canvas, &drawer->scratch, error))
        return false;
    brz_parallel_for(view->tiles_down, BRZ_DISPATCH(brz_tile_deliver), &job);
    return true;
}

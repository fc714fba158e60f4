/* Turns a piece into batches of fragments.

   The cross product of two homogeneous corners is their edge's function of a pixel. The piece on
   the other side of an edge gets exactly its negative, so each pixel belongs to one of the two.
   Ratios of those functions are perspective-correct, with no need to clip. */
#include "render/pieces/corners.h"

#include "render/pieces/blend.h"

/* A batch reads one mipmap level, so its farthest part may be only this many times its nearest. */
#define BATCH_DEPTH_RATIO 1.15f

/* x·across + y·down + constant, from the tile's corner. */
typedef struct linear {
    float across, down, constant;
} linear;

typedef struct setup {
    const brz_material_paint *paint;
    brz_rect rect; /* from the tile's corner */
    /* An edge's coverage is sat(function·gain + bias): a ramp one pixel wide, or a step. */
    four_points edges;
    four gain, bias, margin;
    /* A ribbon's face is a bilinear patch. The others are flat, and `whole` is the sum that
       their edge functions are shares of. */
    bool curved;
    linear whole, diagonals[2];
    bool clipped; /* some of it is outside the camera's range */
    bool recedes; /* its depth varies by more than BATCH_DEPTH_RATIO */
    bool one_color;
    four depth, uv[2], color[4], trail[2];
    four_points position, normal;
} setup;

BRZ_INLINE linear linear_at(four_points lines, int corner)
{
    return (linear){lines.x[corner], lines.y[corner], lines.z[corner]};
}

BRZ_INLINE wfloat evaluate(linear line, wfloat x, wfloat y)
{
    return x * line.across + (y * line.down + line.constant);
}

BRZ_INLINE four_points lines_to(four_points screen, int steps, bool reversed)
{
    four_points lines = points_cross(screen, points_after(screen, steps));
    float sign = reversed ? -1 : 1;
    return (four_points){lines.x * sign, lines.y * sign, lines.z * sign};
}

BRZ_INLINE void set_up_edges(setup *to, const brz_piece *piece, four_points screen, bool triangle)
{
    four_points edges = to->edges = lines_to(screen, 1, piece->reversed);
    four length = edges.x * edges.x + edges.y * edges.y;
    four_ints collapsed = length == 0;
    length = four_sqrt(length);
    int outer_bits = to->paint->frame->antialiased ? piece->outer : 0;
    four_ints outer = (((four_ints){1, 2, 4, 8} & outer_bits) != 0) & ~collapsed;
    /* A pixel exactly on a shared edge goes to the piece on its right, or below it. */
    four_ints owned = (edges.x > 0) | ((edges.x == 0) & (edges.y >= 0));
    to->gain = four_select(outer, 1.0f / length, four_splat(1e37f));
    to->bias = four_select(outer, four_splat(0.5f), four_select(owned, four_splat(1), (four){0}));
    to->margin = length * four_select(outer, four_splat(0.55f), four_splat(0.05f));
    if (to->curved) {
        four_points diagonals = lines_to(screen, 2, piece->reversed);
        to->diagonals[0] = linear_at(diagonals, 0);
        to->diagonals[1] = linear_at(diagonals, 3);
        return;
    }
    four sum[3] = {edges.x, edges.y, edges.z};
    BRZ_UNROLL
    for (int i = 0; i < 3; i++) {
        sum[i] += four_after(sum[i], 2);
        sum[i][0] += triangle ? sum[i][1] : 0;
    }
    to->whole = (linear){sum[0][0], sum[1][0], sum[2][0]};
}

/* The directions in which u rises and v falls. */
static void find_axes(const setup *piece, brz_fragments *fragments)
{
    four_points sides = points_sub(points_after(piece->position, 1), piece->position);
    vec3s along_s = brz_corner(sides, 0), along_t = glms_vec3_negate(brz_corner(sides, 3));
    four du = four_after(piece->uv[0], 1) - piece->uv[0];
    four dv = four_after(piece->uv[1], 1) - piece->uv[1];
    float us = du[0], ut = -du[3], vs = dv[0], vt = -dv[3];
    if (piece->curved) {
        /* A ribbon may have no width at one end. */
        along_t = glms_vec3_add(along_t, brz_corner(sides, 1));
        ut += du[1], vt += dv[1];
    }
    float area = us * vt - ut * vs, scale = area != 0 ? 1 / area : 0;
    vec3s right = brz_along(glms_vec3_scale(along_s, scale * vt), along_t, -scale * vs);
    vec3s up = brz_along(glms_vec3_scale(along_s, scale * ut), along_t, -scale * us);
    const brz_camera *camera = &piece->paint->frame->view.camera;
    fragments->right = brz_unit(right, camera->right);
    fragments->up = brz_unit(up, camera->up);
    fragments->uv_length[0] = glms_vec3_norm(right);
    fragments->uv_length[1] = glms_vec3_norm(up);
}

BRZ_INLINE void set_up_values(setup *to, const brz_corners *corners, brz_fragments *fragments)
{
    const brz_piece_source *source = corners->source;
    unsigned reads = to->paint->reads;
    brz_corner_uvs(corners, to->uv);
    to->one_color = !source->ribbon;
    BRZ_UNROLL
    for (int c = 0; c < 4; c++)
        to->color[c] = brz_corner_colors(corners, c);
    to->normal = reads & BRZ_FRAGMENT_NORMAL ? brz_corner_normals(corners) : (four_points){0};
    to->trail[0] = to->trail[1] = (four){0};
    if (reads & BRZ_FRAGMENT_TRAIL && source->ribbon) {
        to->trail[0] = BRZ_EACH_CORNER(brz_ring(corners), corners->vertices, .life);
        to->trail[1] = BRZ_EACH_CORNER(brz_ring(corners), corners->vertices, .along);
    }
    fragments->style = source->style;
    fragments->fixed_light = brz_item_fixed_light(source, corners->item);
    fragments->frame = brz_item_frame(source, corners->item);
    fragments->solid = source->mesh || source->faces > 1;
    memcpy(fragments->repeats, source->repeats, sizeof source->repeats);
    BRZ_UNROLL
    for (int i = 0; i < 3; i++)
        fragments->vertices[i] = source->first_vertex + corners->item * source->vertex_step +
                                 corners->vertices[i + i / 2];
    if (reads & BRZ_FRAGMENT_AXES)
        find_axes(to, fragments);
    if (reads & BRZ_FRAGMENT_DETAILS) {
        brz_details details = brz_item_details(source, corners->item);
        BRZ_COPY_DETAILS(fragments, details);
    }
}

/* Where in the piece a pixel is. */
typedef struct wplace {
    wfloat s, t;
} wplace;

BRZ_INLINE wplace locate(const setup *piece, bool curved, const wfloat edges[4], wfloat x, wfloat y)
{
    wplace at;
    if (curved) {
        /* The patch's lines of constant s sweep across the pixel as a quadratic does through 0,
           and so do those of constant t. The two quadratics share their discriminant. */
        wfloat falling = evaluate(piece->diagonals[0], x, y);
        wfloat rising = evaluate(piece->diagonals[1], x, y), middle = rising - falling;
        wfloat root = w_sqrt(w_at_least(middle * middle + 4.0f * edges[1] * edges[3], 0));
        at.s = (edges[3] + 0.5f * (root + middle)) / w_at_least(edges[3] + edges[1] + root, 1e-30f);
        at.t = (edges[0] + 0.5f * (root + rising + falling)) /
               w_at_least(edges[0] + edges[2] + root, 1e-30f);
    } else {
        wfloat scale = 1.0f / w_at_least(evaluate(piece->whole, x, y), 1e-30f);
        at = (wplace){edges[3] * scale, edges[0] * scale};
    }
    return (wplace){w_clamp(at.s, -1e3f, 1e3f), w_clamp(at.t, -1e3f, 1e3f)};
}

BRZ_INLINE wfloat interpolate(four value, bool curved, wplace at)
{
    wfloat flat = value[0] + at.s * (value[1] - value[0]) + at.t * (value[3] - value[0]);
    return curved ? flat + at.s * at.t * ((value[2] - value[3]) - (value[1] - value[0])) : flat;
}

BRZ_INLINE wvec3 interpolate_point(four_points point, bool curved, wplace at)
{
    return (wvec3){interpolate(point.x, curved, at), interpolate(point.y, curved, at),
                   interpolate(point.z, curved, at)};
}

/* What only some materials read. `inside` is `at`, held to the piece. */
BRZ_INLINE void store_extras(const setup *piece, bool curved, wplace at, wplace inside,
                             wpixels pixels, brz_fragments *to, int item)
{
    unsigned reads = piece->paint->reads;
    if (reads & BRZ_FRAGMENT_POSITION)
        w3_store(to->position, item, interpolate_point(piece->position, curved, at));
    if (reads & BRZ_FRAGMENT_NORMAL)
        w3_store(to->normal, item, w3_unit(interpolate_point(piece->normal, curved, inside)));
    if (reads & BRZ_FRAGMENT_SCENE_DEPTH)
        w_store(to->scene_depth + item, w_read(pixels, pixels.tile->depth));
    for (int i = 0; i < 2 && reads & BRZ_FRAGMENT_TRAIL; i++)
        w_store(to->trail[i] + item, interpolate(piece->trail[i], curved, inside));
}

/* The mean of the slopes at the first and last fragments that show. */
BRZ_INLINE void find_slopes(brz_fragments *fragments, int first, int last)
{
    BRZ_UNROLL
    for (int i = 0; i < 4; i++) {
        const float *plane = fragments->uv[i / 2];
        int step = i % 2 ? BRZ_RUN_WIDTH : 1;
        fragments->slope[i / 2][i % 2] = 0.5f * ((plane[first | step] - plane[first & ~step]) +
                                                 (plane[last | step] - plane[last & ~step]));
    }
}

/* Stores each fragment's coverage by the edges alone, and its weights. */
BRZ_INLINE void cover(const setup *piece, bool curved, brz_fragments *to)
{
    BRZ_EACH_WIDE (item, to->count) {
        unsigned start = to->runs[(unsigned)item / BRZ_RUN_PIXELS];
        wfloat x, y;
        w_run_offsets(item & (BRZ_RUN_PIXELS - 1), &x, &y);
        x = x + 0.5f + (float)(start % BRZ_TILE);
        y = y + 0.5f + (float)(int)(start / BRZ_TILE);
        wfloat edges[4], within[4];
        BRZ_UNROLL
        for (int i = 0; i < 4; i++) {
            edges[i] = evaluate(linear_at(piece->edges, i), x, y);
            within[i] = w_saturate(edges[i] * piece->gain[i] + piece->bias[i]);
        }
        /* Opposite edges are taken together, so a strip thinner than a pixel gets its width. */
        wfloat coverage = w_at_least(within[0] + within[2] - 1.0f, 0) *
                          w_at_least(within[1] + within[3] - 1.0f, 0);
        wmask in_bounds =
            w_less(x, w_splat(piece->rect.right)) & w_less(y, w_splat(piece->rect.bottom));
        w_store(to->coverage + item, w_keep(in_bounds, coverage));
        wplace at = locate(piece, curved, edges, x, y);
        w_store(to->weights[0] + item, at.s);
        w_store(to->weights[1] + item, at.t);
    }
}

/* Interpolates the rest, and removes what is hidden. Returns whether any fragment shows. */
BRZ_INLINE bool fill(const setup *piece, bool curved, brz_tile *tile, brz_fragments *to)
{
    const brz_material_paint *paint = piece->paint;
    const brz_camera *camera = &paint->frame->view.camera;
    int first = BRZ_BATCH, last = -1;
    BRZ_EACH_WIDE (item, to->count) {
        wplace at = {w_load(to->weights[0] + item), w_load(to->weights[1] + item)};
        wplace inside = {w_saturate(at.s), w_saturate(at.t)};
        wfloat coverage = w_load(to->coverage + item),
               depth = interpolate(piece->depth, curved, inside);
        wpixels pixels = w_batch_pixels(paint, to, tile, item);
        wmask shows = w_positive(coverage);
        if (paint->material->depth_test)
            shows &= w_in_front(pixels, depth);
        if (piece->clipped)
            shows &=
                w_at_most(w_splat(camera->near), depth) & w_at_most(depth, w_splat(camera->far));
        unsigned bits = w_bits(shows);
        first = BRZ_MIN(first, bits ? item + __builtin_ctz(bits) : BRZ_BATCH);
        last = bits ? item + 31 - __builtin_clz(bits) : last;
        w_store(to->coverage + item, w_keep(shows, coverage));
        w_store(to->depth + item, depth);
        BRZ_UNROLL
        for (int axis = 0; axis < 2; axis++)
            w_store(to->uv[axis] + item, interpolate(piece->uv[axis], curved, at));
        BRZ_UNROLL
        for (int c = 0; c < 4; c++)
            w_store(to->color[c] + item, piece->one_color
                                             ? w_splat(piece->color[c][0])
                                             : interpolate(piece->color[c], curved, inside));
        if (paint->reads & ~(BRZ_FRAGMENT_UV | BRZ_FRAGMENT_COLOR))
            store_extras(piece, curved, at, inside, pixels, to, item);
    }
    if (last >= 0)
        find_slopes(to, first, last);
    return last >= 0;
}

/* Runs that a piece may touch, by where they start in the tile's planes. */
enum { STRIP_RUNS = BRZ_TILE / BRZ_RUN_HEIGHT };
typedef struct run_list {
    int next, count;
    int32_t starts[BRZ_TILE / BRZ_RUN_WIDTH * STRIP_RUNS];
} run_list;

/* How many of a covered batch's first runs are at much the same depth. */
static int runs_at_one_depth(const setup *piece, const brz_fragments *batch)
{
    float nearest = INFINITY, farthest = 0;
    int runs = 0;
    for (int item = BRZ_RUN_WIDTH / 2; item < batch->count; item += BRZ_RUN_PIXELS, runs++) {
        wplace inside = {w_saturate(w_splat(batch->weights[0][item])),
                         w_saturate(w_splat(batch->weights[1][item]))};
        float depth = fabsf(interpolate(piece->depth, piece->curved, inside)[0]);
        nearest = BRZ_MIN(depth, nearest), farthest = BRZ_MAX(depth, farthest);
        if (farthest > BATCH_DEPTH_RATIO * nearest)
            break;
    }
    return runs;
}

/* Fills a batch from the list, and returns whether any fragment shows. */
BRZ_INLINE bool rasterise(const setup *piece, bool curved, brz_tile *tile, run_list *list,
                          brz_fragments *to)
{
    int runs = BRZ_MIN(list->count - list->next, BRZ_BATCH_RUNS);
    to->runs = list->starts + list->next;
    to->x = tile->rect.left + to->runs[0] % BRZ_TILE;
    to->y = tile->rect.top + to->runs[0] / BRZ_TILE;
    to->count = runs * BRZ_RUN_PIXELS;
    cover(piece, curved, to);
    runs = piece->recedes ? runs_at_one_depth(piece, to) : runs;
    to->count = runs * BRZ_RUN_PIXELS;
    list->next += runs;
    return fill(piece, curved, tile, to);
}

/* For each strip of columns, from the piece's left, the rows that it may touch there. */
typedef struct strips {
    int32_t top[BRZ_MAX_LANES], bottom[BRZ_MAX_LANES];
} strips;

BRZ_INLINE void find_strips(const setup *piece, strips *found)
{
    four_points edges = piece->edges;
    four inmost = four_select(edges.x > 0, four_splat(BRZ_RUN_WIDTH - 0.5f), four_splat(0.5f));
    BRZ_EACH_WIDE (strip, BRZ_TILE / BRZ_RUN_WIDTH) {
        wfloat left = w_from_int((wi_lanes() + strip) * BRZ_RUN_WIDTH + piece->rect.left);
        wfloat from = w_splat(-INFINITY), until = w_splat(INFINITY);
        BRZ_UNROLL
        for (int i = 0; i < 4; i++) {
            wfloat down = w_splat(edges.y[i]);
            wfloat crossing =
                -((left + inmost[i]) * edges.x[i] + edges.z[i] + piece->margin[i]) / down;
            from = w_select(w_positive(down), w_max(crossing, from), from);
            until = w_select(w_less(down, w_splat(0)), w_min(crossing, until), until);
        }
        wi_store(found->top + strip,
                 w_to_int(w_clamp(from + 0.5f, piece->rect.top, BRZ_TILE)) & ~1);
        wi_store(found->bottom + strip, w_to_int(w_clamp(until + 0.5f, 0, piece->rect.bottom)));
    }
}

BRZ_INLINE void list_strip(run_list *list, int left, int top, int bottom)
{
    /* Writing a whole strip's worth spares a loop whose length cannot be predicted. */
    BRZ_EACH_WIDE (run, STRIP_RUNS)
        wi_store(list->starts + list->count + run,
                 (wi_lanes() + run) * (BRZ_RUN_HEIGHT * BRZ_TILE) + (top * BRZ_TILE + left));
    list->count += BRZ_MAX(bottom - top + 1, 0) / BRZ_RUN_HEIGHT;
}

BRZ_INLINE void paint_batch(brz_pieces *pieces, const brz_material_paint *paint,
                            brz_fragments *fragments, brz_tile *tile, int worker)
{
    brz_painted painted;
    if (brz_runs_program(paint->material))
        brz_paint_shader(pieces->shaders, fragments, tile->lights, &painted, worker);
    else if (paint->material->type == BRZ_MATERIAL_MODULAR)
        brz_paint_modular(paint, fragments, tile->lights, &painted);
    else
        brz_paint_texture(paint, fragments, tile->lights, &painted);
    brz_blend_batch(paint, fragments, &painted, tile);
}

void brz_draw_piece(brz_pieces *pieces, int index, brz_tile *tile, int worker)
{
    const brz_piece_place *place = &pieces->places.items[index];
    const brz_piece *piece = &place->piece;
    const brz_piece_source *source = &pieces->sources.items[piece->source];
    const brz_viewport *view = &pieces->frame->view;
    brz_rect whole = tile->rect;
    brz_corners corners = brz_item_corners(source, (int)piece->item);
    brz_choose_face(&corners, piece->face, piece->part);

    setup ready;
    ready.paint = source->paint;
    ready.rect =
        (brz_rect){BRZ_MAX(place->left - whole.left, 0) & ~1, BRZ_MAX(place->top - whole.top, 0),
                   BRZ_MIN(place->right, whole.right) - whole.left,
                   BRZ_MIN(place->bottom, whole.bottom) - whole.top};
    ready.curved = source->ribbon && piece->part == BRZ_WHOLE;
    ready.position = brz_corner_positions(&corners);
    four_points screen = brz_project(view, ready.position, whole.left, whole.top, &ready.depth);
    ready.clipped = four_least(ready.depth) < view->camera.near ||
                    four_greatest(ready.depth) > view->camera.far;
    ready.recedes = !view->camera.parallel &&
                    four_greatest(ready.depth) > BATCH_DEPTH_RATIO * four_least(ready.depth);
    set_up_edges(&ready, piece, screen, source->mesh || piece->part != BRZ_WHOLE);
    brz_fragments fragments;
    fragments.front_facing = piece->front_facing;
    set_up_values(&ready, &corners, &fragments);

    /* A program is told where its batch starts, so it gets one strip at a time. */
    const bool rectangles = brz_runs_program(source->paint->material);
    run_list list;
    strips rows;
    find_strips(&ready, &rows);
    for (int left = ready.rect.left, strip = 0; left < ready.rect.right;) {
        list.next = list.count = 0;
        do {
            list_strip(&list, left, rows.top[strip], rows.bottom[strip]);
            left += BRZ_RUN_WIDTH, strip++;
        } while (left < ready.rect.right && !rectangles);
        while (list.next < list.count)
            if (ready.curved ? rasterise(&ready, true, tile, &list, &fragments)
                             : rasterise(&ready, false, tile, &list, &fragments))
                paint_batch(pieces, source->paint, &fragments, tile, worker);
    }
}

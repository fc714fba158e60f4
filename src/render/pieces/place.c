/* Decides which faces are in view, where, in what order, and which of their edges are outer ones.
 */
#include "render/pieces/corners.h"

enum { ALL_EDGES = 15 };

typedef struct face {
    brz_piece_place place;
    float depth; /* of its own middle */
    bool visible;
    bool folded; /* not convex on screen */
    bool cut;    /* some of it is before the near plane */
} face;

typedef struct placer {
    const brz_frame *frame;
    const brz_piece_source *source;
    brz_piece_job *job;
    brz_piece_place *places;
    face *faces; /* of one item */
} placer;

/* The corners, each behind the near plane replaced by where its edge to the corner `steps` after
   it comes out. If that edge never does, it is NaN. */
static four_points cut_at_near(four_points screen, four depth, float near, int steps)
{
    four_points other = points_after(screen, steps);
    four other_depth = four_after(depth, steps);
    four share =
        four_select(other_depth >= near, (near - depth) / (other_depth - depth), four_splat(NAN));
    share = four_select(depth >= near, four_splat(0), share);
    return (four_points){screen.x + (other.x - screen.x) * share,
                         screen.y + (other.y - screen.y) * share, four_splat(near)};
}

/* From `low` to `high`, the pixels whose centres are within `reach` of that span. */
BRZ_INLINE bool pixel_span(float low, float high, float reach, int size, int16_t *first,
                           int16_t *end)
{
    *first = (int16_t)brz_clamp(low + (0.5f - reach), 0, size);
    *end = (int16_t)brz_clamp(high + (0.5f + reach), 0, size);
    return *first < *end;
}

BRZ_INLINE bool find_bounds(const brz_frame *frame, four_points screen, four depth,
                            brz_piece_place *place)
{
    const brz_viewport *view = &frame->view;
    float near = view->camera.near, nearest = four_least(depth);
    if (!(four_greatest(depth) >= near && nearest <= view->camera.far))
        return false;
    four x = screen.x / screen.z, y = screen.y / screen.z;
    float left = four_least(x), right = four_greatest(x);
    float top = four_least(y), bottom = four_greatest(y);
    if (nearest < near && !view->camera.parallel) {
        left = top = INFINITY;
        right = bottom = -INFINITY;
        for (int steps = 1; steps < 4; steps++) {
            four_points cut = cut_at_near(screen, depth, near, steps);
            for (int corner = 0; corner < 4; corner++) {
                float w = BRZ_MAX(depth[corner], near);
                left = fminf(left, cut.x[corner] / w);
                right = fmaxf(right, cut.x[corner] / w);
                top = fminf(top, cut.y[corner] / w);
                bottom = fmaxf(bottom, cut.y[corner] / w);
            }
        }
    }
    float reach = frame->antialiased ? 0.71f : 0.01f;
    return pixel_span(left + view->centre[0], right + view->centre[0], reach, view->width,
                      &place->left, &place->right) &&
           pixel_span(top + view->centre[1], bottom + view->centre[1], reach, view->height,
                      &place->top, &place->bottom);
}

/* Whether the surface's outside is where its corners run counter-clockwise. */
BRZ_INLINE bool inside_out(const brz_corners *corners, four_points position)
{
    if (!corners->source->ribbon)
        return brz_pose_mirrors(&corners->body->pose);
    four_points diagonals = points_sub(points_after(position, 2), position);
    vec3s outward = glms_vec3_cross(brz_corner(diagonals, 1), brz_corner(diagonals, 0));
    four agreement = points_dot(brz_corner_normals(corners), outward);
    return agreement[0] + agreement[1] + agreement[2] + agreement[3] < 0;
}

BRZ_INLINE face measure(const placer *at, brz_corners *corners, int number, brz_part part)
{
    const brz_viewport *view = &at->frame->view;
    brz_choose_face(corners, number, part);
    four depth;
    four_points position = brz_corner_positions(corners);
    four_points screen = brz_project(view, position, view->centre[0], view->centre[1], &depth);
    /* Positive at a corner that turns clockwise. Differences keep it exact for small faces. */
    four_points normal = points_cross(points_sub(points_after(screen, 1), screen),
                                      points_sub(points_after(screen, 3), screen));
    four turns = normal.x * screen.x + normal.y * screen.y + normal.z * screen.z;
    float area = turns[0] + turns[2];
    face found = {
        .place.piece = {at->job->source, corners->item, number, part, ALL_EDGES, area < 0,
                        (area < 0) == inside_out(corners, position)},
        .depth = depth[0] + depth[1] + depth[3],
        .folded = four_least(turns) < 0 && four_greatest(turns) > 0,
        .cut = four_least(depth) < view->camera.near,
    };
    found.visible = (fabsf(area) > 0 || found.folded) && fabsf(area) < INFINITY &&
                    find_bounds(at->frame, screen, depth, &found.place);
    return found;
}

BRZ_INLINE void keep(const placer *at, const face *found, float depth)
{
    const brz_piece_source *source = at->source;
    const brz_material *material = source->paint->material;
    const brz_piece *piece = &found->place.piece;
    if (!found->visible || material->cull == (piece->front_facing ? BRZ_CULL_FRONT : BRZ_CULL_BACK))
        return;
    brz_piece_place *place = &at->places[at->job->filled++];
    *place = found->place;
    place->depth = depth;
    place->layer = source->style->layer;
    place->order = source->style->order;
    place->additive = material->blend == BRZ_BLEND_ADDITIVE && !material->depth_write;
    place->data =
        source->ribbon
            ? (const void *)&source->ribbon->vertices[piece->item * source->vertex_step + 1]
            : &source->bodies[piece->item];
}

/* A vertex stage's outputs are interpolated over triangles, as on a GPU. A folded face has no
   opposite edges to antialias between, and its halves go without. */
static void keep_halves(const placer *at, brz_corners corners, const face *whole, float depth)
{
    for (brz_part part = BRZ_FIRST_HALF; part <= BRZ_SECOND_HALF; part++) {
        face half = measure(at, &corners, (int)whole->place.piece.face, part);
        unsigned outer = whole->folded ? 0 : whole->place.piece.outer;
        /* A half's edge 1 is the diagonal, and its edge 2 has no length. */
        half.place.piece.outer =
            part == BRZ_FIRST_HALF ? outer & 9 : (outer >> 2 & 1) | (outer << 2 & 8);
        keep(at, &half, depth);
    }
}

static float depth_of(const placer *at, vec3s point)
{
    const brz_camera *camera = &at->frame->view.camera;
    return glms_vec3_dot(glms_vec3_sub(point, camera->eye), camera->forward);
}

static void place_quad(const placer *at, int item)
{
    brz_corners corners = brz_item_corners(at->source, item);
    face quad = measure(at, &corners, 0, BRZ_WHOLE);
    if (at->source->moved)
        keep_halves(at, corners, &quad, depth_of(at, corners.body->pose.position));
    else
        keep(at, &quad, depth_of(at, corners.body->pose.position));
}

/* An edge is an outer one unless a face that turns the same way carries on from it. */
static bool ends_at(const placer *at, int own, int neighbour)
{
    return neighbour < 0 || neighbour == own ||
           at->faces[own].place.piece.reversed != at->faces[neighbour].place.piece.reversed;
}

static void place_segment(const placer *at, int item)
{
    const brz_piece_source *source = at->source;
    brz_corners corners = brz_item_corners(source, item);
    int count = source->faces;
    float depth = 0;
    for (int i = 0; i < count; i++) {
        at->faces[i] = measure(at, &corners, i, BRZ_WHOLE);
        const brz_ribbon_vertex *ring = brz_ring(&corners);
        for (int corner = 0; corner < 4; corner++)
            depth += depth_of(at, ring[corners.vertices[corner]].position) / (4 * count);
    }
    for (int front = 0; front < 2; front++) { /* a tube's far side comes first */
        for (int i = 0; i < count; i++) {
            face *side = &at->faces[i];
            if (side->place.piece.front_facing != front)
                continue;
            side->place.piece.outer = ends_at(at, i, (i + count - 1) % count) |
                                      (item == source->items - 1) << 1 |
                                      ends_at(at, i, (i + 1) % count) << 2 | (item == 0) << 3;
            if (side->folded || source->moved)
                keep_halves(at, corners, side, depth);
            else
                keep(at, side, depth);
        }
    }
}

static int far_to_near(const void *first, const void *second)
{
    const face *a = first, *b = second;
    if (a->visible != b->visible)
        return a->visible - b->visible;
    if (a->visible && a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return a->place.piece.face < b->place.piece.face ? -1 : 1;
}

static void place_mesh(const placer *at, int item)
{
    const brz_piece_source *source = at->source;
    brz_corners corners = brz_item_corners(source, item);
    bool inside_shows = !source->hides_inside;
    for (int i = 0; i < source->faces; i++) {
        at->faces[i] = measure(at, &corners, i, BRZ_WHOLE);
        inside_shows |= at->faces[i].cut;
    }
    for (int i = 0; i < source->faces; i++) {
        const int32_t *across = source->mesh->neighbours[i].across;
        at->faces[i].place.piece.outer = ends_at(at, i, across[2]) |
                                         ends_at(at, i, across[1]) << 1 |
                                         ends_at(at, i, across[0]) << 3;
        at->faces[i].visible &= inside_shows || at->faces[i].place.piece.front_facing;
    }
    /* The far side of a convex mesh is all that can lie behind any of it. */
    bool sorted = (!source->mesh->convex || source->moved) &&
                  source->paint->material->blend != BRZ_BLEND_ADDITIVE;
    if (sorted)
        qsort(at->faces, source->faces, sizeof(face), far_to_near);
    float depth = depth_of(at, corners.body->pose.position);
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < source->faces; i++)
            if (pass == (sorted || at->faces[i].place.piece.front_facing))
                keep(at, &at->faces[i], depth);
}

void brz_place_pieces(void *context, int index, int worker)
{
    (void)worker;
    brz_pieces *pieces = context;
    brz_piece_job job = pieces->jobs.items[index];
    const brz_piece_source *source = &pieces->sources.items[job.source];
    placer at = {pieces->frame, source, &job, pieces->places.items + job.first_slot,
                 brz_alloc(source->faces, sizeof(face))};
    if (source->particles && !source->moved)
        brz_pose_bodies(source, &pieces->frame->view.camera, job.first_item, job.end_item);
    for (int item = job.first_item; item < job.end_item; item++)
        (source->ribbon ? place_segment : source->mesh ? place_mesh : place_quad)(&at, item);
    pieces->jobs.items[index].filled = job.filled;
    free(at.faces);
}

/* The opaque rasteriser. Each tile walks the shells' trees from near to far, so what is hidden or
   out of view costs next to nothing. Edges are planes through the eye, so nothing needs clipping.
 */
#include "render/opaque/coverage.h"

#include "geometry/wide_polygon.h"
#include "image/sample.h"

enum { POLYGONS_TO_AN_UPDATE = 32 };

typedef struct raster {
    const brz_frame *frame;
    brz_coverage *coverage;
    float nearest; /* the near plane's nearness */
    bool on_mesh;
    int drawn;      /* polygons since the blocks' bounds were brought up to date */
    unsigned stale; /* the blocks that they touched */
} raster;

/* A polygon on the screen. */
typedef struct outline {
    brz_slope edges[4], nearness;
    float left, top, right, bottom; /* from the picture's centre */
    bool from_behind, has_holes;
} outline;

/* Direct3D's standard patterns, in sixteenths of a pixel. The one for n samples starts at n − 1. */
static const int8_t patterns[2 * BRZ_MAX_SAMPLES - 1][2] = {
    {0, 0},   {4, 4},   {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6},  {1, -3},
    {-1, 3},  {5, 1},   {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7}, {1, 1},
    {-1, -3}, {-3, 2},  {4, -1},  {-5, -2}, {2, 5},   {5, 3},  {3, -5}, {-2, 6},
    {0, -7},  {-4, -6}, {-6, 4},  {-8, 0},  {7, -4},  {6, 7},  {-7, -8}};

/* The most by which a slope differs, within a block, from its value at the centre. */
static float spread(brz_slope slope)
{
    return (fabsf(slope.per_x) + fabsf(slope.per_y)) * (0.5f * BRZ_BLOCK);
}

/* False if the polygon faces away, or is seen edge-on. */
static bool project(const raster *job, const brz_polygon *polygon, outline *shape)
{
    const brz_viewport *view = &job->frame->view;
    const brz_camera *camera = &view->camera;

    float offset = glms_vec3_dot(polygon->normal, glms_vec3_sub(polygon->corners[0], camera->eye));
    float facing = camera->parallel ? glms_vec3_dot(polygon->normal, camera->forward) : offset;
    shape->from_behind = facing > 0;
    if (fabsf(facing) < 1e-7f || (shape->from_behind && !polygon->two_sided))
        return false;
    vec3s normal = brz_view_direction(camera, polygon->normal);
    float scale = 1 / (facing * view->focal);
    shape->nearness = (brz_slope){(camera->parallel ? -offset : normal.z) / facing,
                                  normal.x * scale, -normal.y * scale};

    /* The first four lanes hold the corners. */
    wvec3 from = w_corners(polygon, 0), to = w_corners(polygon, 1);
    wvec3 corner = w_view_direction(camera, w3_sub(from, w3_splat(camera->eye.raw)));
    wvec3 along = w_view_direction(camera, w3_sub(to, from));
    if (camera->parallel)
        corner.z = w_splat(1), along.z = w_splat(0);
    wvec3 edge = w3_scale(w3_cross(corner, along), w_splat(shape->from_behind ? -1 : 1));
    /* Each polygon grows by a sliver, so that rounding opens no cracks between neighbours. */
    float sliver = BRZ_MAX(1 / 256.0f, camera->parallel ? 0 : 4e-6f * view->focal);
    wfloat at = edge.z * view->focal + (w_abs(edge.x) + w_abs(edge.y)) * sliver;
    wfloat zoom = view->focal / corner.z, x = corner.x * zoom, y = -corner.y * zoom;
    shape->left = shape->top = INFINITY, shape->right = shape->bottom = -INFINITY;
    for (int i = 0; i < 4; i++) {
        shape->edges[i] = (brz_slope){at[i], edge.x[i], -edge.y[i]};
        shape->left = BRZ_MIN(shape->left, x[i]), shape->right = BRZ_MAX(shape->right, x[i]);
        shape->top = BRZ_MIN(shape->top, y[i]), shape->bottom = BRZ_MAX(shape->bottom, y[i]);
    }
    /* A corner behind the eye has no place on the screen, so only the edges bound the polygon. */
    if (w_bits(w_less(corner.z, w_splat(1e-3f))) & 15)
        shape->left = shape->top = -1e9f, shape->right = shape->bottom = 1e9f;
    return true;
}

/* Faces of the world that share a plane and a block share a surface, and are shaded together. */
static int surface_for(raster *job, const brz_polygon *polygon, const outline *shape)
{
    brz_coverage *coverage = job->coverage;
    int unshared = 0, *slot = &unshared;
    float offset = glms_vec3_dot(polygon->normal, polygon->corners[0]);
    if (!job->on_mesh) {
        int side = (int)(polygon->normal.x + 2 * polygon->normal.y + 3 * polygon->normal.z);
        uint32_t hash = brz_hash(polygon->source * 8u + side, (uint32_t)(int64_t)(2 * offset));
        slot = &coverage->planes[hash % BRZ_PLANE_CACHE];
        const brz_polygon *known = coverage->surfaces.items[*slot].polygon;
        if (known && known->source == polygon->source &&
            glms_vec3_eqv(known->normal, polygon->normal) &&
            glms_vec3_dot(known->normal, known->corners[0]) == offset)
            return *slot;
    }
    *slot = (int)coverage->surfaces.count;
    brz_surface *surface = BRZ_PUSH(&coverage->surfaces);
    surface->described = false;
    surface->on_mesh = job->on_mesh;
    surface->from_behind = shape->from_behind;
    surface->polygon = polygon;
    surface->nearness = shape->nearness;
    return *slot;
}

/* One sample of each pixel in some columns of a block. Rows are BRZ_BLOCK apart. */
typedef struct columns {
    wfloat x;
    float top; /* the first row's y */
    float *nearness;
    int32_t *seen;
} columns;

BRZ_INLINE columns columns_at(brz_coverage *coverage, unsigned block, int sample, int first)
{
    const int8_t *offset = coverage->pattern[sample];
    const float corner = 0.5f - 0.5f * BRZ_BLOCK;
    return (columns){w_from_int(wi_lanes() + first) +
                         (coverage->centres[0][block] + corner + offset[0] / 16.0f),
                     coverage->centres[1][block] + corner + offset[1] / 16.0f,
                     coverage->nearness[block * coverage->samples + sample] + first,
                     coverage->seen[block * coverage->samples + sample] + first};
}

void brz_split_into_samples(brz_coverage *coverage, unsigned block)
{
    if (coverage->blocks[block].sampled)
        return;
    coverage->blocks[block].sampled = true;
    int surface = coverage->blocks[block].surfaces[0];
    brz_slope nearness = coverage->surfaces.items[surface].nearness;
    for (int sample = 0; sample < coverage->samples; sample++) {
        BRZ_EACH_WIDE (column, BRZ_BLOCK) {
            const columns at = columns_at(coverage, block, sample, column);
            for (int row = 0; row < BRZ_BLOCK; row++) {
                w_store(at.nearness + row * BRZ_BLOCK,
                        w_slope(nearness, at.x, w_splat(at.top + (float)row)));
                wi_store(at.seen + row * BRZ_BLOCK, wi_splat(surface));
            }
        }
    }
}

BRZ_INLINE wfloat affine(const float row[4], wvec3 point)
{
    return w3_dot(w3_splat(row), point) + row[3];
}

static wmask solid_texels(const raster *job, const brz_surface *surface, wfloat x, wfloat y,
                          wfloat nearness)
{
    const brz_viewport *view = &job->frame->view;
    wvec3 point = w_ray_point(w_ray(view, x, y), w_nearness(&view->camera, nearness));
    brz_sampler sampler = brz_sampler_make(surface->texture, surface->filter, 1, true);
    return w_at_most(w_splat(0.5f), w_sample(sampler, affine(surface->uv_rows[0], point),
                                             affine(surface->uv_rows[1], point))
                                        .a);
}

static void note_surface(brz_block_coverage *block, int surface)
{
    for (int i = 0; i < BRZ_MIN(block->count, BRZ_FEW_SURFACES); i++)
        if (block->surfaces[i] == surface)
            return;
    if (block->count < BRZ_FEW_SURFACES)
        block->surfaces[block->count] = surface;
    block->count++;
}

static void draw_samples(const raster *job, unsigned block, const outline *polygon, int surface)
{
    brz_coverage *coverage = job->coverage;
    brz_split_into_samples(coverage, block);
    const outline shape = *polygon;
    float top = coverage->centres[1][block] - 0.5f * BRZ_BLOCK, nearest = job->nearest;
    int first = (int)brz_clamp(shape.top - top - 0.05f, 0, BRZ_BLOCK);
    int last = (int)brz_clamp(shape.bottom - top + 1.05f, 0, BRZ_BLOCK);
    wmask any = w_first(0);
    for (int sample = 0; sample < coverage->samples; sample++) {
        BRZ_EACH_WIDE (column, BRZ_BLOCK) {
            const columns at = columns_at(coverage, block, sample, column);
            for (int row = first; row < last; row++) {
                wfloat x = at.x, y = w_splat(at.top + (float)row);
                wfloat nearness = w_slope(shape.nearness, x, y);
                wfloat inside =
                    w_min(w_min(w_slope(shape.edges[0], x, y), w_slope(shape.edges[1], x, y)),
                          w_min(w_slope(shape.edges[2], x, y), w_slope(shape.edges[3], x, y)));
                wfloat old = w_load(at.nearness + row * BRZ_BLOCK);
                wmask wins = w_at_most(w_splat(0), inside) & w_less(old, nearness) &
                             w_at_most(nearness, w_splat(nearest));
                if (shape.has_holes && w_any(wins))
                    wins &= solid_texels(job, &coverage->surfaces.items[surface], x, y, nearness);
                w_store(at.nearness + row * BRZ_BLOCK, w_select(wins, nearness, old));
                wi_store(at.seen + row * BRZ_BLOCK,
                         wi_select(wins, wi_splat(surface), wi_load(at.seen + row * BRZ_BLOCK)));
                any |= wins;
            }
        }
    }
    if (w_any(any))
        note_surface(&coverage->blocks[block], surface);
}

static void draw_polygon(raster *job, const brz_polygon *polygon)
{
    brz_coverage *coverage = job->coverage;
    outline shape;
    if (!project(job, polygon, &shape))
        return;
    unsigned touched = 0, filled = 0;
    const float reach = 0.5f * BRZ_BLOCK + 0.05f;
    BRZ_ALIGNED float farthest[BRZ_BLOCKS];
    BRZ_EACH_WIDE (i, BRZ_BLOCKS) {
        wfloat x = w_load(coverage->centres[0] + i), y = w_load(coverage->centres[1] + i),
               middle = w_slope(shape.nearness, x, y);
        wfloat most = middle + spread(shape.nearness), least = middle - spread(shape.nearness);
        wmask some =
            w_less(w_load(coverage->least_nearness + i), most) &
            w_at_most(least, w_splat(job->nearest)) & w_less(x, w_splat(shape.right + reach)) &
            w_less(w_splat(shape.left - reach), x) & w_less(y, w_splat(shape.bottom + reach)) &
            w_less(w_splat(shape.top - reach), y);
        wmask all = w_at_most(most, w_splat(job->nearest));
        BRZ_UNROLL
        for (int k = 0; k < 4; k++) {
            wfloat side = w_slope(shape.edges[k], x, y);
            some &= w_at_most(w_splat(-spread(shape.edges[k])), side);
            all &= w_at_most(w_splat(spread(shape.edges[k])), side);
        }
        w_store(farthest + i, least);
        touched |= w_bits(some) << i, filled |= w_bits(all) << i;
    }
    if (!(touched &= coverage->blocks_shown))
        return;
    int surface = surface_for(job, polygon, &shape);
    shape.has_holes = brz_polygon_has_holes(job->frame, polygon, job->on_mesh);
    if (shape.has_holes) {
        brz_surface_describe(job->frame, &coverage->surfaces.items[surface]);
        filled = 0;
    }
    BRZ_EACH_BIT (block, touched) {
        brz_block_coverage *state = &coverage->blocks[block];
        if (filled >> block & 1)
            coverage->least_nearness[block] =
                BRZ_MAX(coverage->least_nearness[block], farthest[block]);
        if (!state->sampled) {
            brz_slope old = coverage->surfaces.items[state->surfaces[0]].nearness;
            brz_slope gap = {shape.nearness.at - old.at, shape.nearness.per_x - old.per_x,
                             shape.nearness.per_y - old.per_y};
            float lead = gap.at + gap.per_x * coverage->centres[0][block] +
                         gap.per_y * coverage->centres[1][block];
            if (lead <= -spread(gap))
                continue;
            if (lead > spread(gap) && filled >> block & 1) {
                state->surfaces[0] = surface;
                continue;
            }
        }
        draw_samples(job, block, &shape, surface);
        job->stale |= 1u << block;
    }
    job->drawn++;
}

static void update_bounds(raster *job)
{
    brz_coverage *coverage = job->coverage;
    BRZ_EACH_BIT (block, job->stale) {
        wfloat least = w_splat(INFINITY);
        for (int sample = 0; sample < coverage->samples; sample++)
            BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS)
                least = w_min(w_load(coverage->nearness[block * coverage->samples + sample] + i),
                              least);
        coverage->least_nearness[block] = w_least(least);
    }
    job->stale = job->drawn = 0;
}

/* The blocks in which something at `depth` could still show. */
static unsigned open_blocks(const raster *job, float depth)
{
    const brz_camera *camera = &job->frame->view.camera;
    wfloat nearness = w_splat(brz_nearness(camera, BRZ_MAX(depth, camera->near)));
    unsigned open = 0;
    BRZ_EACH_WIDE (i, BRZ_BLOCKS)
        open |= w_bits(w_at_most(w_load(job->coverage->least_nearness + i), nearness)) << i;
    return open & job->coverage->blocks_shown;
}

/* The least of direction·(point − eye) over each branch's box. */
BRZ_INLINE wfloat least_along(const brz_node *node, int first, vec3s direction, vec3s eye)
{
    wfloat sum = {0};
    BRZ_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        const float *side = direction.raw[axis] > 0 ? node->low[axis] : node->high[axis];
        sum += (w_load(side + first) - eye.raw[axis]) * direction.raw[axis];
    }
    return sum;
}

/* The branches that reach into the rectangle around the open blocks, and their least depths. */
static unsigned branches_in_view(const raster *job, const brz_node *node, unsigned open,
                                 float *depths)
{
    const brz_viewport *view = &job->frame->view;
    const brz_camera *camera = &view->camera;
    const brz_coverage *coverage = job->coverage;
    unsigned first, last, seen = 0;
    brz_block_bounds(open, &first, &last);
    const float reach = 0.5f * BRZ_BLOCK + 0.5f;
    float borders[4] = {reach - coverage->centres[0][first], reach + coverage->centres[0][last],
                        reach - coverage->centres[1][first], reach + coverage->centres[1][last]};
    BRZ_EACH_WIDE (i, BRZ_BRANCHES) {
        wmask inside =
            w_at_most(least_along(node, i, glms_vec3_negate(camera->forward), camera->eye),
                      w_splat(-camera->near));
        BRZ_UNROLL
        for (int k = 0; k < 4; k++) {
            vec3s outwards = glms_vec3_scale(k < 2 ? camera->right : camera->up,
                                             k == 0 || k == 3 ? -view->focal : view->focal);
            outwards = brz_along(outwards, camera->forward, camera->parallel ? 0 : -borders[k]);
            inside &= w_at_most(least_along(node, i, outwards, camera->eye),
                                w_splat(camera->parallel ? borders[k] : 0));
        }
        w_store(depths + i, least_along(node, i, camera->forward, camera->eye));
        seen |= w_bits(inside) << i;
    }
    return seen;
}

static void draw_node(raster *job, const brz_shell *shell, const brz_node *node, unsigned open)
{
    BRZ_ALIGNED float depths[BRZ_BRANCHES];
    unsigned order[BRZ_BRANCHES];
    int count = 0;
    BRZ_EACH_BIT (branch, branches_in_view(job, node, open, depths)) {
        int at = count++;
        for (; at > 0 && depths[order[at - 1]] > depths[branch]; at--)
            order[at] = order[at - 1];
        order[at] = branch;
    }
    for (int i = 0; i < count; i++) {
        int32_t child = node->children[order[i]];
        if (child < 0)
            draw_polygon(job, &shell->polygons.items[~child]);
        if (child <= 0)
            continue;
        if (job->drawn >= POLYGONS_TO_AN_UPDATE)
            update_bounds(job);
        if (!(open = open_blocks(job, depths[order[i]])))
            return;
        draw_node(job, shell, &shell->nodes.items[child], open);
    }
}

void brz_rasterise(const brz_frame *frame, brz_rect tile, int samples, brz_coverage *coverage)
{
    const brz_camera *camera = &frame->view.camera;
    raster job = {
        .frame = frame, .coverage = coverage, .nearest = brz_nearness(camera, camera->near)};
    coverage->rect = tile;
    coverage->samples = samples;
    coverage->pattern = patterns + samples - 1;
    coverage->blocks_shown = 0;
    coverage->surfaces.count = 0;
    memset(coverage->planes, 0, sizeof coverage->planes);
    *BRZ_PUSH(&coverage->surfaces) =
        (brz_surface){.described = true, .nearness = {brz_nearness(camera, camera->far), 0, 0}};
    for (unsigned block = 0; block < BRZ_BLOCKS; block++) {
        brz_rect rect = brz_block_rect(tile, block);
        coverage->blocks_shown |= (unsigned)(rect.left < tile.right && rect.top < tile.bottom)
                                  << block;
        coverage->blocks[block] = (brz_block_coverage){false, 1, {BRZ_SKY}};
        coverage->least_nearness[block] = brz_nearness(camera, camera->far);
        coverage->centres[0][block] = rect.left + 0.5f * BRZ_BLOCK - frame->view.centre[0];
        coverage->centres[1][block] = rect.top + 0.5f * BRZ_BLOCK - frame->view.centre[1];
    }
    const brz_shell *shells[] = {&frame->scene->world.faces, &frame->instances->visible};
    for (int i = 0; i < BRZ_COUNT(shells); i++) {
        job.on_mesh = i == 1;
        if (shells[i]->nodes.count)
            draw_node(&job, shells[i], shells[i]->nodes.items, coverage->blocks_shown);
    }
}

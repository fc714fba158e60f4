#include "geometry/world_faces.h"

#include "base/parallel.h"

#include <stdatomic.h>
#include <string.h>

enum { CELLS = 2 * BRZ_CHUNK, FRAMED = BRZ_CHUNK + 2 };

typedef BRZ_ARRAY(brz_polygon) polygon_list;

/* One slice through a chunk: the cells that have a face on it, and the faces' palette numbers. */
typedef struct slice {
    uint64_t rows[CELLS];
    uint16_t cells[CELLS][CELLS];
} slice;

typedef struct scratch {
    uint16_t blocks[FRAMED][FRAMED][FRAMED]; /* [z][y][x], with the neighbouring chunks' rims */
    slice slices[2][2];                      /* [visible, occluding][facing down, up the axis] */
} scratch;

typedef struct mesher {
    const brz_voxels *voxels;
    const brz_cell_kind *kinds;
    const int *origin;
    bool *whole;                /* for each pattern: all its cells are alike */
    polygon_list (*outputs)[2]; /* for each chunk: visible, occluding */
    scratch *scratches;
    atomic_size_t total;
} mesher;

static void mark(slice *faces, int u, int v, int cell)
{
    faces->rows[v] |= (uint64_t)1 << u;
    faces->cells[v][u] = (uint16_t)cell;
}

/* Marks the faces that `cell` turns towards `beyond`. */
static void mark_cell(const mesher *job, scratch *work, int up, int u, int v, int cell, int beyond)
{
    if (!cell || cell == beyond)
        return;
    const brz_cell_kind *own = &job->kinds[cell - 1];
    if (!beyond || job->kinds[beyond - 1].see_through)
        mark(&work->slices[0][up], u, v, cell);
    if (own->occludes && !(beyond && job->kinds[beyond - 1].occludes))
        mark(&work->slices[1][up], u, v, 1);
}

/* Marks the faces on the plane below cell layer `layer`, for the cells that are in this chunk. */
static void mark_plane(const mesher *job, scratch *work, int axis, int layer)
{
    static const int strides[] = {1, FRAMED, FRAMED * FRAMED, 1, FRAMED};
    static const int cell_strides[] = {1, 2, 4, 1, 2};
    const uint16_t *above = &work->blocks[1][1][1] + (layer >> 1) * strides[axis];
    const uint16_t *below = layer & 1 ? above : above - strides[axis];
    const brz_pattern *patterns = job->voxels->patterns.items;
    for (int j = 0; j < BRZ_CHUNK; j++) {
        for (int i = 0; i < BRZ_CHUNK; i++) {
            int at = i * strides[axis + 1] + j * strides[axis + 2];
            if (above[at] == below[at] && job->whole[above[at]])
                continue;
            for (int corner = 0; corner < 4; corner++) {
                int du = corner & 1, dv = corner >> 1, u = 2 * i + du, v = 2 * j + dv;
                int cell = du * cell_strides[axis + 1] + dv * cell_strides[axis + 2];
                int upper = patterns[above[at]].cells[cell + (layer & 1) * cell_strides[axis]];
                int lower = patterns[below[at]].cells[cell + (~layer & 1) * cell_strides[axis]];
                if (layer < CELLS)
                    mark_cell(job, work, 0, u, v, upper, lower);
                if (layer > 0)
                    mark_cell(job, work, 1, u, v, lower, upper);
            }
        }
    }
}

/* The cells of row `v`, from `u` and at most `most` of them, that have a face like `cell`'s. */
static int run_length(const slice *faces, int u, int v, int most, int cell)
{
    int length = 0;
    while (length < most && faces->rows[v] >> (u + length) & 1 &&
           faces->cells[v][u + length] == cell)
        length++;
    return length;
}

/* A rectangle across `axis`, from `corner` along the two axes that follow. */
static void add_rectangle(polygon_list *output, vec3s corner, int axis, bool up, float width,
                          float height, int palette_index)
{
    brz_polygon *polygon = BRZ_PUSH(output);
    *polygon = (brz_polygon){.source = palette_index};
    polygon->normal.raw[axis] = up ? 1 : -1;
    for (int i = 0; i < 4; i++) {
        vec3s *point = &polygon->corners[up ? i : 3 - i];
        *point = corner;
        point->raw[(axis + 1) % 3] += i == 1 || i == 2 ? width : 0;
        point->raw[(axis + 2) % 3] += i >= 2 ? height : 0;
    }
}

static void add_detail(const mesher *job, const brz_detail *detail, vec3s block,
                       polygon_list outputs[2])
{
    for (const brz_detail_box *box = detail->boxes; box < detail->boxes + detail->count; box++) {
        for (int face = 0; face < 6; face++) {
            int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
            float width = (box->high[u] - box->low[u]) / 16.0f;
            float height = (box->high[v] - box->low[v]) / 16.0f;
            vec3s corner = block;
            for (int i = 0; i < 3; i++)
                corner.raw[i] += (i == axis && face % 2 ? box->high[i] : box->low[i]) / 16.0f;
            int lists = width * height == 0                          ? 0
                        : job->kinds[detail->palette_index].occludes ? 2
                                                                     : 1;
            for (int i = 0; i < lists; i++)
                add_rectangle(&outputs[i], corner, axis, face % 2, width, height,
                              i ? 0 : detail->palette_index);
        }
    }
}

static void add_details(const mesher *job, const brz_chunk *chunk, vec3s corner,
                        polygon_list outputs[2])
{
    const brz_voxels *voxels = job->voxels;
    for (int i = 0; voxels->details.count && chunk->blocks && i < BRZ_CHUNK * BRZ_CHUNK * BRZ_CHUNK;
         i++) {
        int detail = voxels->patterns.items[chunk->blocks[i]].detail;
        int x = i % BRZ_CHUNK, y = i / BRZ_CHUNK % BRZ_CHUNK, z = i / BRZ_CHUNK / BRZ_CHUNK;
        if (detail)
            add_detail(job, &voxels->details.items[detail - 1],
                       glms_vec3_add(corner, brz_vec3(x, y, z)), outputs);
    }
}

/* Empties the slice into rectangles, each as wide and then as tall as it can be. */
static void merge(slice *faces, vec3s corner, int axis, bool up, polygon_list *output)
{
    for (int v = 0; v < CELLS; v++) {
        while (faces->rows[v]) {
            int u = __builtin_ctzll(faces->rows[v]), cell = faces->cells[v][u], height = 0;
            int width = run_length(faces, u, v, CELLS - u, cell);
            for (; v + height < CELLS && run_length(faces, u, v + height, width, cell) == width;
                 height++)
                faces->rows[v + height] ^= ~(uint64_t)0 >> (64 - width) << u;
            vec3s start = corner;
            start.raw[(axis + 1) % 3] += 0.5f * u;
            start.raw[(axis + 2) % 3] += 0.5f * v;
            add_rectangle(output, start, axis, up, 0.5f * width, 0.5f * height, cell - 1);
        }
    }
}

static void mesh_chunk(void *context, int index, int worker)
{
    mesher *job = context;
    const brz_voxels *voxels = job->voxels;
    const brz_chunk *chunk = &voxels->chunks[index];
    if ((!chunk->blocks && !chunk->uniform) || job->total > BRZ_MAX_WORLD_FACES)
        return;
    scratch *work = &job->scratches[worker];
    int first[3];
    for (int axis = 0, rest = index; axis < 3; rest /= voxels->chunk_count[axis++])
        first[axis] = voxels->low[axis] + rest % voxels->chunk_count[axis] * BRZ_CHUNK;
    for (int z = 0; z < FRAMED; z++)
        for (int y = 0; y < FRAMED; y++)
            for (int x = 0; x < FRAMED; x++)
                work->blocks[z][y][x] = (uint16_t)brz_voxels_block(
                    voxels, first[0] + x - 1, first[1] + y - 1, first[2] + z - 1);
    vec3s low =
        brz_vec3(first[0] - job->origin[0], first[1] - job->origin[1], first[2] - job->origin[2]);
    add_details(job, chunk, low, job->outputs[index]);
    for (int axis = 0; axis < 3; axis++) {
        int layers = BRZ_MIN(CELLS, 2 * (voxels->low[axis] + voxels->size[axis] - first[axis]));
        for (int layer = 0; layer <= layers; layer++) {
            vec3s corner = low;
            corner.raw[axis] += 0.5f * layer;
            mark_plane(job, work, axis, layer);
            for (int i = 0; i < 4; i++)
                merge(&work->slices[i / 2][i % 2], corner, axis, i % 2,
                      &job->outputs[index][i / 2]);
        }
    }
    job->total += job->outputs[index][0].count;
}

static void build_shell(void *context, int index, int worker)
{
    (void)worker;
    brz_shell_build(((brz_shell **)context)[index]);
}

bool brz_world_faces(const brz_voxels *voxels, const brz_cell_kind *kinds, const int origin[3],
                     brz_shell *visible, brz_shell *occluding, brz_error *error)
{
    int chunks = voxels->chunk_count[0] * voxels->chunk_count[1] * voxels->chunk_count[2];
    mesher job = {voxels,
                  kinds,
                  origin,
                  brz_alloc(voxels->patterns.count, sizeof(bool)),
                  brz_alloc(chunks, sizeof *job.outputs),
                  brz_alloc(brz_worker_count(), sizeof(scratch)),
                  0};
    for (size_t i = 0; i < voxels->patterns.count; i++) {
        const uint16_t *cells = voxels->patterns.items[i].cells;
        job.whole[i] = memcmp(cells, cells + 1, 7 * sizeof *cells) == 0;
    }
    brz_parallel_for(chunks, mesh_chunk, &job);

    brz_shell *shells[] = {visible, occluding};
    bool fits = job.total <= BRZ_MAX_WORLD_FACES;
    for (int i = 0; i < 2 * chunks; i++) {
        polygon_list *made = &job.outputs[i / 2][i % 2];
        for (size_t face = 0; fits && face < made->count; face++)
            *BRZ_PUSH(&shells[i % 2]->polygons) = made->items[face];
        free(made->items);
    }
    free(job.whole);
    free(job.outputs);
    free(job.scratches);
    brz_parallel_for(2, build_shell, shells);
    return fits || brz_fail(error, BRZ_BAD_INPUT, "the world has more than the limit of %d faces",
                            BRZ_MAX_WORLD_FACES);
}

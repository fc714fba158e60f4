#include "geometry/chunk_faces.h"

enum { CELLS = 2 * BRZ_CHUNK, FRAMED = BRZ_CHUNK + 2, CELL_SIZE = 8 };

/* What a pattern is like. Two sealed blocks have no face between them. */
enum { SPLIT = 1, SEALED = 2, DETAILED = 4 };

/* One slice through a chunk: the cells that have a face on it, and the faces' palette numbers. */
typedef struct slice {
    uint64_t rows[CELLS];
    uint16_t cells[CELLS][CELLS];
} slice;

struct brz_mesher {
    const brz_voxels *voxels;
    const brz_cell_kind *kinds;
    int size[5]; /* the chunk's blocks inside the world, along X, Y, Z, and X and Y again */
    uint16_t blocks[FRAMED][FRAMED][FRAMED]; /* [z][y][x], with the neighbouring chunks' rims */
    slice slices[2][2];                      /* [visible, occluding][facing down, up the axis] */
    uint8_t traits[];                        /* for each pattern */
};

brz_mesher *brz_mesher_create(const brz_voxels *voxels, const brz_cell_kind *kinds)
{
    brz_mesher *mesher = brz_alloc_aligned(1, sizeof *mesher + voxels->patterns.count);
    mesher->voxels = voxels;
    mesher->kinds = kinds;
    for (int i = 0; i < 4; i++)
        memset(mesher->slices[i / 2][i % 2].rows, 0, sizeof(uint64_t[CELLS]));
    for (size_t i = 0; i < voxels->patterns.count; i++) {
        const uint16_t *cells = voxels->patterns.items[i].cells;
        bool split = memcmp(cells, cells + 1, 7 * sizeof *cells) != 0;
        bool sealed =
            !split && *cells && kinds[*cells - 1].occludes && !kinds[*cells - 1].see_through;
        mesher->traits[i] = (split ? SPLIT : 0) | (sealed ? SEALED : 0) |
                            (voxels->patterns.items[i].detail ? DETAILED : 0);
    }
    return mesher;
}

/* Copies the chunk's blocks and their neighbours, and gives the traits of those inside. */
static unsigned gather(brz_mesher *mesher, const brz_chunk *chunk, const int first[3])
{
    const brz_voxels *voxels = mesher->voxels;
    int x0 = voxels->low[0] + first[0], y0 = voxels->low[1] + first[1],
        z0 = voxels->low[2] + first[2];
    unsigned traits = 0;
    for (int z = -1; z <= mesher->size[2]; z++) {
        for (int y = -1; y <= mesher->size[1]; y++) {
            uint16_t *row = &mesher->blocks[z + 1][y + 1][1];
            bool inside = y >= 0 && y < mesher->size[1] && z >= 0 && z < mesher->size[2];
            for (int x = -1; x <= mesher->size[0]; x += inside ? mesher->size[0] + 1 : 1)
                row[x] = (uint16_t)brz_voxels_block(voxels, x0 + x, y0 + y, z0 + z);
            const uint16_t *own =
                inside && chunk->blocks ? &chunk->blocks[brz_chunk_offset(0, y, z)] : NULL;
            for (int x = 0; inside && x < mesher->size[0]; x++)
                traits |= mesher->traits[row[x] = own ? own[x] : chunk->uniform];
        }
    }
    return traits;
}

static void mark(slice *faces, int u, int v, int cell)
{
    faces->rows[v] |= (uint64_t)1 << u;
    faces->cells[v][u] = (uint16_t)cell;
}

/* Marks the faces that `cell` turns towards `beyond`. */
static void mark_cell(brz_mesher *mesher, int up, int u, int v, int cell, int beyond)
{
    if (!cell || cell == beyond)
        return;
    if (!beyond || mesher->kinds[beyond - 1].see_through)
        mark(&mesher->slices[0][up], u, v, cell);
    if (mesher->kinds[cell - 1].occludes && !(beyond && mesher->kinds[beyond - 1].occludes))
        mark(&mesher->slices[1][up], u, v, 1);
}

/* Marks the faces on the plane below cell layer `layer`, for the cells that are in this chunk. */
static void mark_plane(brz_mesher *mesher, int axis, int layer)
{
    static const int strides[] = {1, FRAMED, FRAMED * FRAMED, 1, FRAMED};
    static const int cell_strides[] = {1, 2, 4, 1, 2};
    const uint16_t *above =
        (uint16_t *)mesher->blocks + (1 + FRAMED + FRAMED * FRAMED) + (layer >> 1) * strides[axis];
    const uint16_t *below = layer & 1 ? above : above - strides[axis];
    const brz_pattern *patterns = mesher->voxels->patterns.items;
    for (int j = 0; j < mesher->size[axis + 2]; j++) {
        for (int i = 0; i < mesher->size[axis + 1]; i++) {
            int at = i * strides[axis + 1] + j * strides[axis + 2];
            unsigned shared = mesher->traits[above[at]] & mesher->traits[below[at]];
            if (shared & SEALED || (above[at] == below[at] && !(shared & SPLIT)))
                continue;
            for (int corner = 0; corner < 4; corner++) {
                int du = corner & 1, dv = corner >> 1, u = 2 * i + du, v = 2 * j + dv;
                int cell = du * cell_strides[axis + 1] + dv * cell_strides[axis + 2];
                int upper = patterns[above[at]].cells[cell + (layer & 1) * cell_strides[axis]];
                int lower = patterns[below[at]].cells[cell + (~layer & 1) * cell_strides[axis]];
                if (layer < CELLS)
                    mark_cell(mesher, 0, u, v, upper, lower);
                if (layer > 0)
                    mark_cell(mesher, 1, u, v, lower, upper);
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

/* Empties the slice into rectangles, each as wide and then as tall as it can be. */
static void merge(slice *faces, int rows, int layer, int axis, bool up, brz_chunk_faces *output)
{
    for (int v = 0; v < rows; v++) {
        while (faces->rows[v]) {
            int u = __builtin_ctzll(faces->rows[v]), cell = faces->cells[v][u], height = 0;
            int width = 1 + run_length(faces, u + 1, v, CELLS - u - 1, cell);
            for (; v + height < CELLS && run_length(faces, u, v + height, width, cell) == width;
                 height++)
                faces->rows[v + height] ^= ~(uint64_t)0 >> (64 - width) << u;
            *BRZ_PUSH(output) = (brz_chunk_face){
                layer * CELL_SIZE,     u * CELL_SIZE,          v * CELL_SIZE, axis, up,
                width * CELL_SIZE - 1, height * CELL_SIZE - 1, cell - 1};
        }
    }
}

static void add_detail(const brz_mesher *mesher, const brz_detail *detail, const int block[3],
                       brz_chunk_faces faces[2])
{
    for (const brz_detail_box *box = detail->boxes; box < detail->boxes + detail->count; box++) {
        for (int side = 0; side < 6; side++) {
            int axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
            if (box->low[u] == box->high[u] || box->low[v] == box->high[v])
                continue;
            brz_chunk_face face = {16 * block[axis] + (side % 2 ? box->high : box->low)[axis],
                                   16 * block[u] + box->low[u],
                                   16 * block[v] + box->low[v],
                                   axis,
                                   side % 2,
                                   box->high[u] - box->low[u] - 1,
                                   box->high[v] - box->low[v] - 1,
                                   detail->palette_index};
            *BRZ_PUSH(&faces[0]) = face;
            if (mesher->kinds[detail->palette_index].occludes)
                *BRZ_PUSH(&faces[1]) = face;
        }
    }
}

static void add_details(const brz_mesher *mesher, brz_chunk_faces faces[2])
{
    const brz_voxels *voxels = mesher->voxels;
    for (int z = 0; z < mesher->size[2]; z++) {
        for (int y = 0; y < mesher->size[1]; y++) {
            for (int x = 0; x < mesher->size[0]; x++) {
                int detail = voxels->patterns.items[mesher->blocks[z + 1][y + 1][x + 1]].detail;
                if (detail)
                    add_detail(mesher, &voxels->details.items[detail - 1], (int[]){x, y, z}, faces);
            }
        }
    }
}

/* Whether the chunk is of one pattern, and that is air or goes on beyond all six sides. */
static bool is_featureless(const brz_voxels *voxels, const brz_chunk *chunk, const int first[3])
{
    for (int side = 0; !chunk->blocks && chunk->uniform && side < 6; side++) {
        brz_chunk next = brz_chunk_beside(voxels, first, side);
        if (next.blocks || next.uniform != chunk->uniform)
            return false;
    }
    return !chunk->blocks;
}

void brz_find_chunk_faces(brz_mesher *mesher, const int first[3], brz_chunk_faces faces[2])
{
    const brz_chunk *chunk = brz_voxels_chunk(mesher->voxels, first[0], first[1], first[2]);
    if (is_featureless(mesher->voxels, chunk, first))
        return;
    for (int i = 0; i < BRZ_COUNT(mesher->size); i++)
        mesher->size[i] = BRZ_MIN(BRZ_CHUNK, mesher->voxels->size[i % 3] - first[i % 3]);
    unsigned traits = gather(mesher, chunk, first);
    if (traits & DETAILED)
        add_details(mesher, faces);
    int step = !chunk->blocks ? CELLS : traits & SPLIT ? 1 : 2;
    for (int axis = 0; axis < 3; axis++) {
        for (int layer = 0; layer <= 2 * mesher->size[axis]; layer += step) {
            mark_plane(mesher, axis, layer);
            for (int i = 0; i < 4; i++)
                merge(&mesher->slices[i / 2][i % 2], 2 * mesher->size[axis + 2], layer, axis, i % 2,
                      &faces[i / 2]);
        }
    }
}

#include "geometry/world_faces.h"

#include "base/parallel.h"
#include "geometry/chunk_faces.h"

#include <stdatomic.h>

/* Starting threads takes longer than a small world does. */
enum { FEW_BLOCKS = 1 << 17 };

typedef struct meshed_chunk {
    int first[3];
    size_t uses; /* the chunks whose original it is */
    brz_chunk_faces faces[2];
    size_t starts[2]; /* of its polygons in each shell */
} meshed_chunk;

typedef struct world_job {
    const brz_voxels *voxels;
    const brz_cell_kind *kinds;
    const int *origin;
    brz_shell *shells[2];
    meshed_chunk *chunks;
    int *originals;       /* for each chunk, the one that holds its faces */
    brz_mesher **meshers; /* for each worker */
    atomic_size_t total;
} world_job;

static uintptr_t contents(brz_chunk chunk)
{
    return chunk.blocks ? (uintptr_t)chunk.blocks : chunk.uniform;
}

/* Chunks that share their blocks, as do their neighbours, have the same faces. */
static void find_originals(world_job *job)
{
    const brz_voxels *voxels = job->voxels;
    uintptr_t(*keys)[7] = brz_alloc(brz_chunk_total(voxels), sizeof *keys);
    for (int i = 0; i < brz_chunk_total(voxels); i++) {
        int *first = job->chunks[i].first;
        for (int axis = 0, rest = i; axis < 3; rest /= voxels->chunk_count[axis++])
            first[axis] = rest % voxels->chunk_count[axis] * BRZ_CHUNK;
        for (int side = 0; side < 6; side++)
            keys[i][side] = contents(brz_chunk_beside(voxels, first, side));
        keys[i][6] = contents(voxels->chunks[i]);
    }
    job->originals = brz_original_chunks(voxels, keys, sizeof *keys);
    for (int i = 0; i < brz_chunk_total(voxels); i++)
        job->chunks[job->originals[i]].uses++;
    free(keys);
}

static const brz_chunk_faces *faces_of(const world_job *job, int index, int shell)
{
    return &job->chunks[job->originals[index]].faces[shell];
}

static void find_faces(void *context, int index, int worker)
{
    world_job *job = context;
    meshed_chunk *chunk = &job->chunks[index];
    if (!chunk->uses || job->total > BRZ_MAX_WORLD_FACES)
        return;
    if (!job->meshers[worker])
        job->meshers[worker] = brz_mesher_create(job->voxels, job->kinds);
    brz_find_chunk_faces(job->meshers[worker], chunk->first, chunk->faces);
    job->total += chunk->uses * (chunk->faces[0].count + chunk->faces[1].count);
}

static brz_polygon polygon_of(brz_chunk_face face, const float corner[3])
{
    int axis = face.axis, u = (axis + 1) % 3, v = (axis + 2) % 3;
    brz_polygon polygon = {.source = face.palette_index};
    polygon.normal.raw[axis] = face.up ? 1 : -1;
    for (int i = 0; i < 4; i++) {
        float *point = polygon.corners[face.up ? i : 3 - i].raw;
        point[axis] = corner[axis] + face.plane / 16.0f;
        point[u] = corner[u] + (face.u + (i == 1 || i == 2 ? face.last_u + 1 : 0)) / 16.0f;
        point[v] = corner[v] + (face.v + (i >= 2 ? face.last_v + 1 : 0)) / 16.0f;
    }
    return polygon;
}

static void make_polygons(void *context, int index, int worker)
{
    (void)worker;
    const world_job *job = context;
    const meshed_chunk *chunk = &job->chunks[index];
    float corner[3];
    for (int axis = 0; axis < 3; axis++)
        corner[axis] = (float)(job->voxels->low[axis] + chunk->first[axis] - job->origin[axis]);
    for (int shell = 0; shell < 2; shell++)
        for (size_t i = 0; i < faces_of(job, index, shell)->count; i++)
            job->shells[shell]->polygons.items[chunk->starts[shell] + i] =
                polygon_of(faces_of(job, index, shell)->items[i], corner);
}

static void build_shell(void *context, int index, int worker)
{
    (void)worker;
    brz_shell_build(((world_job *)context)->shells[index]);
}

static void for_each(int count, brz_job *step, world_job *job)
{
    const int *size = job->voxels->size;
    if ((double)size[0] * size[1] * size[2] > FEW_BLOCKS)
        brz_parallel_for(count, step, job);
    else
        for (int i = 0; i < count; i++)
            step(job, i, 0);
}

bool brz_world_faces(const brz_voxels *voxels, const brz_cell_kind *kinds, const int origin[3],
                     brz_shell *visible, brz_shell *occluding, brz_error *error)
{
    int chunks = brz_chunk_total(voxels);
    world_job job = {voxels,
                     kinds,
                     origin,
                     {visible, occluding},
                     brz_alloc(chunks, sizeof(meshed_chunk)),
                     NULL,
                     brz_alloc(brz_worker_count(), sizeof(brz_mesher *)),
                     0};
    find_originals(&job);
    for_each(chunks, find_faces, &job);
    bool fits = job.total <= BRZ_MAX_WORLD_FACES;
    for (int shell = 0; fits && shell < 2; shell++) {
        size_t count = 0;
        for (int i = 0; i < chunks; count += faces_of(&job, i++, shell)->count)
            job.chunks[i].starts[shell] = count;
        BRZ_RESERVE(&job.shells[shell]->polygons, count);
        job.shells[shell]->polygons.count = count;
    }
    for_each(fits ? chunks : 0, make_polygons, &job);
    for (int i = 0; i < 2 * chunks; i++)
        free(job.chunks[i / 2].faces[i % 2].items);
    for (int worker = 0; worker < brz_worker_count(); worker++)
        free(job.meshers[worker]);
    free(job.chunks);
    free(job.originals);
    free(job.meshers);
    for_each(2, build_shell, &job);
    return fits || brz_fail(error, BRZ_BAD_INPUT, "the world has more than the limit of %d faces",
                            BRZ_MAX_WORLD_FACES);
}

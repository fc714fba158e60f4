#include "load/world.h"
#include "geometry/world_faces.h"

static bool fill_voxels(brz_world *world, brz_error *error)
{
    int low[3] = {0}, high[3] = {0}, size[3];
    bool first = true;
    for (const brz_fill *fill = world->fill.items; fill < world->fill.items + world->fill.count;
         fill++) {
        for (int axis = 0; axis < 3 && fill->block.index >= 0; axis++) {
            int from = (int)floor(fill->min[axis]), to = (int)ceil(fill->max[axis]);
            low[axis] = first ? from : BRZ_MIN(low[axis], from);
            high[axis] = first ? to : BRZ_MAX(high[axis], to);
        }
        first &= fill->block.index < 0;
    }
    for (int axis = 0; axis < 3; axis++)
        size[axis] = high[axis] - low[axis];
    if (!brz_voxels_init(&world->voxels, low, size, error))
        return false;
    for (const brz_fill *fill = world->fill.items; fill < world->fill.items + world->fill.count;
         fill++) {
        int from[3], to[3];
        bool inside = true;
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = BRZ_MAX((int)(2 * fill->min[axis]), 2 * low[axis]);
            to[axis] = BRZ_MIN((int)(2 * fill->max[axis]), 2 * high[axis]);
            inside &= from[axis] < to[axis];
        }
        if (inside && !brz_voxels_fill(&world->voxels, from, to, fill->block.index + 1, error))
            return false;
    }
    return true;
}

bool brz_load_world(brz_assets *assets, brz_error *error)
{
    brz_scene *scene = assets->scene;
    brz_world *world = &scene->world;
    brz_cell_kind *kinds = brz_arena_alloc(&scene->arena, world->palette.count, sizeof *kinds);
    for (int i = 0; i < world->palette.count; i++)
        kinds[i] =
            (brz_cell_kind){world->palette.items[i].cutout, world->palette.items[i].occludes};
    return (fill_voxels(world, error) &&
            brz_world_faces(&world->voxels, kinds, scene->origin, &world->faces, &world->occluders,
                            error)) ||
           brz_fail_within(error, "%s: world", scene->file);
}

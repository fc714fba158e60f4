#include "load/world.h"

#include "geometry/fills.h"
#include "geometry/world_faces.h"
#include "load/world_palette.h"

/* The bounds of the file's blocks, if `file_size` is not NULL, and of the fills. */
static bool start_voxels(brz_world *world, const int *file_size, brz_error *error)
{
    int low[3], size[3];
    for (int axis = 0; axis < 3; axis++) {
        double from = file_size ? world->file_position[axis] : INFINITY;
        double to = file_size ? from + file_size[axis] : -INFINITY;
        for (int i = 0; i < world->fill.count; i++) {
            const brz_fill *fill = &world->fill.items[i];
            if (fill->block.index < 0)
                continue;
            from = BRZ_MIN(from, floor(fill->min[axis]));
            to = BRZ_MAX(to, ceil(fill->max[axis]));
        }
        low[axis] = from < to ? (int)from : 0;
        size[axis] = from < to ? (int)(to - from) : 0;
    }
    return brz_voxels_init(&world->voxels, low, size, error);
}

static bool place_file(brz_assets *assets, const brz_world_file *file, const char *path,
                       const cJSON *json, brz_error *error)
{
    brz_world *world = &assets->scene->world;
    if (!start_voxels(world, file->size, error))
        return false;
    brz_placing placing = {
        .voxels = &world->voxels,
        .patterns = brz_load_palette(assets, file, path, brz_json_get(json, "palette"), error)};
    for (int axis = 0; axis < 3; axis++)
        placing.corner[axis] = (int)world->file_position[axis];
    if (!placing.patterns || !file->place(file, &placing, error))
        return false;
    assets->scene->world_file_blocks = placing.count;
    return !file->frames_left_out ||
           brz_sources_warn(assets->sources, error,
                            "%s: only the first of its animation's %d frames is shown",
                            world->file.where, file->frames_left_out + 1);
}

static bool load_file(brz_assets *assets, const cJSON *json, brz_error *error)
{
    const brz_asset *asset = &assets->scene->world.file;
    const char *path = brz_path_beside(&assets->sources->arena, asset->file, asset->name);
    brz_bytes bytes;
    if (!brz_sources_read(assets->sources, path, &bytes, error))
        return brz_fail_within(error, "%s", asset->where);
    brz_world_file file;
    bool placed = brz_world_file_open(&file, bytes.data, bytes.size, error) &&
                  place_file(assets, &file, path, json, error);
    brz_world_file_close(&file);
    free(bytes.data);
    if (placed)
        return true;
    if (strcmp(path, asset->file) == 0) /* the input itself need not be named twice */
        return brz_fail_within(error, "%s", path);
    return brz_fail_within(error, "%s: %s", asset->where, path);
}

/* One fill may cover the largest world, so a short list could take hours. */
static bool check_fills(const brz_world *world, brz_error *error)
{
    const double most = 0x1p32;
    const brz_voxels *voxels = &world->voxels;
    double total = 0;
    for (const brz_fill *fill = world->fill.items; fill < world->fill.items + world->fill.count;
         fill++) {
        double blocks = 1;
        for (int axis = 0; axis < 3; axis++)
            blocks *= fmin(ceil(fill->max[axis]) - floor(fill->min[axis]), voxels->size[axis]);
        total += blocks;
    }
    return total <= most ||
           brz_fail(error, BRZ_BAD_INPUT,
                    "its fills cover %.0f blocks in all, past the limit of %.0f", total, most);
}

static bool apply_fills(brz_world *world, brz_error *error)
{
    brz_voxels *voxels = &world->voxels;
    brz_cell_box *boxes = brz_alloc(world->fill.count, sizeof *boxes);
    int count = 0;
    for (int i = 0; i < world->fill.count; i++) {
        const brz_fill *fill = &world->fill.items[i];
        brz_cell_box box = {.cell = fill->block.index + 1};
        bool inside = true;
        for (int axis = 0; axis < 3; axis++) {
            box.low[axis] = BRZ_MAX((int)(2 * fill->min[axis]), 2 * voxels->low[axis]);
            box.high[axis] =
                BRZ_MIN((int)(2 * fill->max[axis]), 2 * (voxels->low[axis] + voxels->size[axis]));
            inside &= box.low[axis] < box.high[axis];
        }
        if (inside)
            boxes[count++] = box;
    }
    bool filled = brz_voxels_fill(voxels, boxes, count, error);
    free(boxes);
    return filled;
}

static bool find_faces(brz_assets *assets, brz_error *error)
{
    brz_world *world = &assets->scene->world;
    brz_cell_kind *kinds =
        brz_arena_alloc(&assets->sources->arena, world->palette.count, sizeof *kinds);
    for (int i = 0; i < world->palette.count; i++)
        kinds[i] =
            (brz_cell_kind){world->palette.items[i].cutout, world->palette.items[i].occludes};
    return brz_world_faces(&world->voxels, kinds, assets->scene->origin, &world->faces,
                           &world->occluders, error);
}

bool brz_load_world(brz_assets *assets, const cJSON *json, brz_error *error)
{
    brz_world *world = &assets->scene->world;
    if (world->file.name && !load_file(assets, json, error))
        return false;
    return ((world->file.name || start_voxels(world, NULL, error)) && check_fills(world, error) &&
            apply_fills(world, error) && find_faces(assets, error)) ||
           brz_fail_within(error, "%s: world", assets->scene->file);
}

/* MagicaVoxel files (.vox): places each model where the scene graph has it. */
#include "import/world/vox.h"

enum { HEADER_SIZE = 8, MOST_VISITS = 1 << 20, MOST_LEVELS = 256, MOST_VOXELS = 1 << 28 };

/* Its pose takes the model's voxels to our axes. */
typedef struct instance {
    brz_vox_model model;
    brz_vox_pose pose;
    bool hidden;
    struct instance *next;
} instance;

typedef struct walker {
    const brz_vox *vox;
    brz_arena *arena;
    brz_error *error;
    instance *first, **last;
    int64_t visits, voxels;
} walker;

/* A quarter turn about X, which mirrors nothing: their Z is our Y, and their Y our −Z. */
static const brz_vox_pose to_y_up = {{0, 2, 1}, {1, 1, -1}, {0, 0, 0}};

static brz_vox_pose combine(const brz_vox_pose *outer, const brz_vox_pose *inner)
{
    brz_vox_pose pose;
    for (int i = 0; i < 3; i++) {
        pose.axis[i] = inner->axis[outer->axis[i]];
        pose.sign[i] = outer->sign[i] * inner->sign[outer->axis[i]];
        pose.shift[i] = outer->sign[i] * inner->shift[outer->axis[i]] + outer->shift[i];
    }
    return pose;
}

static bool add_instance(walker *walk, int number, const brz_vox_pose *pose, bool hidden)
{
    if (number < 0 || (size_t)number >= walk->vox->models.count)
        return brz_damaged(walk->error, "there is no model number %d", number);
    instance *added = brz_arena_alloc(walk->arena, 1, sizeof *added);
    *added = (instance){walk->vox->models.items[number], *pose, hidden, NULL};
    /* A model turns about the corner at half its size. The voxel from v to v + 1, when flipped,
       runs from −v − 1 to −v. */
    for (int i = 0; i < 3; i++)
        added->pose.shift[i] -=
            pose->sign[i] * (added->model.size[pose->axis[i]] / 2) + (pose->sign[i] < 0);
    if (added->model.count) {
        *walk->last = added;
        walk->last = &added->next;
    }
    walk->voxels += added->model.count;
    return walk->voxels <= MOST_VOXELS ||
           brz_fail(walk->error, BRZ_BAD_INPUT, "more than the limit of %d voxels", MOST_VOXELS);
}

static bool visit(walker *walk, int32_t id, const brz_vox_pose *parent, bool hidden, int level)
{
    const brz_vox *vox = walk->vox;
    int number = brz_index_find(&vox->node_ids, &id, sizeof id);
    if (number < 0)
        return brz_damaged(walk->error, "there is no node number %d", id);
    if (level == MOST_LEVELS || ++walk->visits > MOST_VISITS)
        return brz_fail(walk->error, BRZ_BAD_INPUT,
                        "its scene graph is past the limit of %d levels or %d nodes", MOST_LEVELS,
                        MOST_VISITS);
    const brz_vox_node *node = &vox->nodes.items[number];
    brz_vox_pose pose = combine(parent, &node->pose);
    hidden |=
        node->hidden || brz_index_find(&vox->hidden_layers, &node->layer, sizeof node->layer) >= 0;
    for (int i = 0; i < node->child_count; i++) {
        int32_t child = brz_vox_int(node->children + 4 * i);
        if (node->shape ? !add_instance(walk, child, &pose, hidden)
                        : !visit(walk, child, &pose, hidden, level + 1))
            return false;
    }
    return true;
}

static int64_t coordinate(const brz_vox_pose *pose, int axis, int along)
{
    return pose->sign[axis] * (int64_t)along + pose->shift[axis];
}

/* Moves the lowest corner to zero. Hidden models count, so that hiding one moves nothing. */
static bool measure(brz_world_file *file, instance *instances, brz_error *error)
{
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t low = INT64_MAX, high = INT64_MIN;
        for (const instance *one = instances; one; one = one->next) {
            int64_t a = coordinate(&one->pose, axis, one->model.low[one->pose.axis[axis]]);
            int64_t b = coordinate(&one->pose, axis, one->model.high[one->pose.axis[axis]]);
            low = BRZ_MIN(low, BRZ_MIN(a, b));
            high = BRZ_MAX(high, BRZ_MAX(a, b));
        }
        for (instance *one = instances; one; one = one->next)
            one->pose.shift[axis] -= low;
        size[axis] = high - low + 1;
    }
    return brz_world_file_size(file, size, error);
}

static bool place_vox(const brz_world_file *file, brz_placing *placing, brz_error *error)
{
    (void)error;
    for (const instance *one = file->layout; one; one = one->next) {
        const brz_vox_pose *pose = &one->pose;
        placing->count += one->hidden ? one->model.count : 0;
        for (int i = 0; !one->hidden && i < one->model.count; i++) {
            const uint8_t *voxel = one->model.voxels[i];
            brz_place(placing, (int)coordinate(pose, 0, voxel[pose->axis[0]]),
                      (int)coordinate(pose, 1, voxel[pose->axis[1]]),
                      (int)coordinate(pose, 2, voxel[pose->axis[2]]), voxel[3]);
        }
    }
    return true;
}

/* For a file with no palette: six levels of each channel, then red, green, blue and grey ramps. */
static void set_default_colors(brz_vox_color *colors)
{
    static const uint8_t ramp[] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    for (int i = 0; i < 255; i++) {
        int levels[] = {i / 36, i / 6 % 6, i % 6}, channel = (i - 215) / 10;
        for (int c = 0; c < 3; c++)
            colors[i + 1].rgb[c] = i < 215                        ? 0xff - 0x33 * levels[c]
                                   : channel == c || channel == 3 ? ramp[(i - 215) % 10]
                                                                  : 0;
    }
}

static bool arrange(brz_world_file *file, brz_vox *vox, brz_error *error)
{
    walker walk = {.vox = vox, .arena = &file->arena, .error = error, .last = &walk.first};
    if (vox->nodes.count) {
        file->frames_left_out = BRZ_MAX(vox->frames - 1, 0);
        if (!visit(&walk, 0, &to_y_up, false, 0))
            return false;
    } else if (vox->models.count) {
        /* With no scene graph, the models are an animation's frames, and keep their whole box. */
        brz_vox_model *model = vox->models.items;
        for (int axis = 0; axis < 3; axis++) {
            model->low[axis] = 0;
            model->high[axis] = BRZ_MAX(model->high[axis], model->size[axis] - 1);
        }
        file->frames_left_out = (int)vox->models.count - 1;
        if (!add_instance(&walk, 0, &to_y_up, false))
            return false;
    }
    file->layout = walk.first;
    file->place = place_vox;
    return walk.first ? measure(file, walk.first, error)
                      : brz_fail(error, BRZ_BAD_INPUT, "it holds no voxels");
}

bool brz_vox_open(brz_world_file *file, const uint8_t *data, size_t size, brz_error *error)
{
    if (size <= HEADER_SIZE)
        return brz_damaged(error, "the file ends too early");
    file->colors = brz_arena_alloc(&file->arena, 256, sizeof *file->colors);
    set_default_colors(file->colors);
    brz_vox vox = {0};
    bool opened =
        brz_vox_read_chunks(data + HEADER_SIZE, size - HEADER_SIZE, &vox, file->colors, error) &&
        arrange(file, &vox, error);
    free(vox.models.items);
    free(vox.nodes.items);
    brz_index_free(&vox.node_ids);
    brz_index_free(&vox.hidden_layers);
    return opened;
}

#include "sim/hierarchy.h"

#include "base/random.h"
#include "geometry/sweep.h"
#include "sim/pose.h"

static bool varies(const brz_value *value)
{
    return value->uses & ~BRZ_RANDOM;
}

static bool carries_children(const brz_scene_node *node)
{
    return node && node->object->type == BRZ_BEAM && node->object->beam.children_at_end;
}

static bool has_direction(const brz_object *object)
{
    return object->type >= BRZ_SPOT_LIGHT && object->type <= BRZ_AREA_LIGHT;
}

static bool aim_turns(const brz_scene_node *node)
{
    const brz_object *object = node->object;
    return brz_aim_given(&object->look_at) &&
           (node->moves || object->look_at.object.name || varies(&object->look_at.point) ||
            (has_direction(object) && varies(&object->light.direction)));
}

brz_scene_node *brz_nodes_create(const brz_scene *scene)
{
    brz_scene_node *nodes = brz_alloc(scene->numbered.count, sizeof *nodes);
    uint32_t scene_key = brz_hash(0, (uint32_t)scene->render.seed + 1);
    for (int i = 0; i < scene->numbered.count; i++) {
        const brz_object *object = scene->numbered.items[i];
        brz_scene_node *node = &nodes[i],
                       *parent = object->parent ? &nodes[object->parent->index] : NULL;
        *node = (brz_scene_node){scene, object, parent, nodes, .posed_at = NAN};
        node->key = object->seed_given
                        ? brz_hash(scene_key, (uint32_t)object->seed)
                        : brz_hash_text(parent ? parent->key : scene_key, object->name);
        node->moves =
            varies(&object->position) || (parent && parent->moves) || carries_children(parent);
        node->turns = varies(&object->rotation) || varies(&object->scale) ||
                      (parent && parent->turns) || aim_turns(node);
        node->moves |= node->turns;
        brz_node_plan_clock(node);
    }
    return nodes;
}

void brz_nodes_free(brz_scene_node *nodes, const brz_scene *scene)
{
    for (int i = 0; i < scene->numbered.count; i++)
        free(nodes[i].spans.items);
    free(nodes);
}

static brz_moment key_moment(const brz_scene_node *node, double time)
{
    double period = brz_loop_period(node->scene);
    return (brz_moment){brz_key_time(node, time), .key = node->key,
                        .period =
                            period > 0 ? brz_key_time(node, period) - brz_key_time(node, 0) : 0};
}

static vec3s difference(const double to[3], const double from[3])
{
    return brz_vec3((float)(to[0] - from[0]), (float)(to[1] - from[1]), (float)(to[2] - from[2]));
}

static vec3s in_render_space(const brz_scene *scene, const double position[3])
{
    return difference(position, (double[]){scene->origin[0], scene->origin[1], scene->origin[2]});
}

static void update_pose(brz_scene_node *node, double time);

void brz_node_position(brz_scene_node *node, double time, double position[3])
{
    brz_scene_node *parent = node->parent;
    brz_moment moment = key_moment(node, time);
    double local[4];
    brz_value_at(&node->object->position, &moment, local);
    memcpy(position, local, 3 * sizeof *local);
    if (!parent)
        return;
    update_pose(parent, time);
    vec3s end = carries_children(parent) ? brz_beam_end(parent, time) : (vec3s){0};
    for (int axis = 0; axis < 3; axis++) {
        double sum = carries_children(parent) ? (double)end.raw[axis] + node->scene->origin[axis]
                                              : parent->position[axis];
        for (int own = 0; own < 3; own++)
            sum += parent->axes.col[own].raw[axis] * local[own];
        position[axis] = BRZ_CLAMP(sum, -BRZ_FARTHEST, BRZ_FARTHEST);
    }
}

/* The way that the object points, in its own axes. */
static vec3s pointing(const brz_object *object, const brz_moment *moment)
{
    if (object->type == BRZ_EMITTER)
        return brz_vec3(0, 1, 0);
    if (has_direction(object))
        return brz_unit(brz_vec3_at(&object->light.direction, moment), brz_vec3(0, -1, 0));
    return brz_vec3(0, 0, -1);
}

static mat3s aimed_axes(brz_scene_node *node, double time, const brz_moment *moment)
{
    const brz_aim *aim = &node->object->look_at;
    double target[4];
    if (aim->object.name)
        brz_node_position(&node->all[aim->object.index], time, target);
    else
        brz_value_at(&aim->point, moment, target);
    vec3s own = pointing(node->object, moment);
    vec3s forward = brz_unit(difference(target, node->position), own);
    mat3s axes = glms_mat3_mul(brz_axes_facing(forward, brz_vec3(0, 1, 0)),
                               brz_turn_between(own, brz_vec3(0, 0, -1)));
    return node->parent ? glms_mat3_scale(axes, brz_axes_scale(node->parent->axes)) : axes;
}

static void update_pose(brz_scene_node *node, double time)
{
    bool posed = !isnan(node->posed_at);
    if (node->posed_at == time || (posed && !node->moves))
        return;
    node->posed_at = time;
    brz_node_position(node, time, node->position);
    if (posed && !node->turns)
        return;
    const brz_object *object = node->object;
    brz_moment moment = key_moment(node, time);
    mat3s axes = brz_rotation_at(&object->rotation, &moment);
    if (brz_aim_given(&object->look_at))
        axes = aimed_axes(node, time, &moment);
    else if (node->parent)
        axes = glms_mat3_mul(node->parent->axes, axes);
    vec3s scale = brz_vec3_at(&object->scale, &moment);
    for (int axis = 0; axis < 3; axis++) {
        /* Not quite flat, so that the pose keeps an inverse and a direction. */
        float length = fabsf(scale.raw[axis]) < 1e-6f ? 1e-6f : scale.raw[axis];
        node->axes.col[axis] =
            glms_vec3_clamp(glms_vec3_scale(axes.col[axis], length), -1e7f, 1e7f);
    }
}

brz_pose brz_node_pose(brz_scene_node *node, double time)
{
    if (!node)
        return brz_pose_identity();
    update_pose(node, time);
    return (brz_pose){node->axes, in_render_space(node->scene, node->position)};
}

vec3s brz_node_velocity(brz_scene_node *node, double from, double to, double length)
{
    vec3s start = brz_node_pose(node, from).position;
    vec3s move = glms_vec3_sub(brz_node_pose(node, to).position, start);
    return glms_vec3_scale(move, length > BRZ_TIME_ROUNDING ? (float)(1 / length) : 0);
}

brz_pose brz_pose_in_frame(brz_scene_node *frame, double time, brz_pose pose)
{
    if (!frame)
        return pose;
    brz_pose outer = brz_node_pose(frame, time), inverse = brz_pose_inverse(&outer);
    return brz_pose_within(&inverse, &pose);
}

brz_scene_node *brz_space_node(brz_scene_node *any, const brz_space *space, brz_scene_node *local)
{
    return space->kind == BRZ_OBJECT_SPACE  ? &any->all[space->object.index]
           : space->kind == BRZ_LOCAL_SPACE ? local
                                            : NULL;
}

vec3s brz_beam_end(brz_scene_node *node, double time)
{
    const brz_beam_keys *keys = &node->object->beam;
    const brz_scene *scene = node->scene;
    brz_pose pose = brz_node_pose(node, time);
    brz_moment moment;
    brz_node_moment(node, time, &moment);
    vec3s end = brz_pose_point(&pose, brz_vec3_at(&keys->end, &moment));
    if (keys->target.name) {
        double target[3];
        brz_node_position(&node->all[keys->target.index], time, target);
        end = in_render_space(scene, target);
    }
    /* Just short of the face, so that what stands at the end is in the open. */
    brz_sweep sweep = {pose.position, glms_vec3_sub(end, pose.position), 0.002f};
    brz_hit hit = {.share = 2};
    if (keys->stop_at_blocks && brz_sweep_voxels(&scene->world.voxels, scene->origin, &sweep, &hit))
        return brz_along(sweep.from, sweep.move, hit.share);
    return end;
}

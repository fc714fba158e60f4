#include "sim/pose.h"
#include "sim/ribbon.h"

const brz_style *brz_styles(brz_scene_node *node, const brz_paint_keys *keys, vec3s velocity,
                            brz_snapshot *snapshot)
{
    const brz_scene *scene = node->scene;
    const brz_flipbook *flipbook = keys->flipbook;
    brz_moment moment;
    brz_node_moment(node, snapshot->time, &moment);
    brz_style *styles = brz_arena_alloc(&snapshot->arena, brz_slot_count(keys), sizeof *styles);
    for (int slot = 0; slot < brz_slot_count(keys); slot++)
        styles[slot] = (brz_style){
            .material = keys->materials.count
                            ? &scene->materials.items[keys->materials.items[slot].index]
                            : scene->default_material,
            .layer = keys->layer,
            .order = (uint32_t)node->object->index,
            .flipbook = {flipbook ? flipbook->tiles[0] : 1, flipbook ? flipbook->tiles[1] : 1},
            .blend_frames = flipbook && flipbook->blend,
            .emitter_life = (float)moment.life,
            .emitter_age = (float)moment.age,
            .emitter_position = brz_node_pose(node, snapshot->time).position,
            .emitter_velocity = velocity,
        };
    return styles;
}

void brz_paint_one(const brz_scene *scene, const brz_paint_keys *keys, const brz_moment *moment,
                   double time, brz_paint_lanes *paint)
{
    uint32_t key[BRZ_MAX_LANES] = {moment->key};
    float age[BRZ_MAX_LANES] = {(float)moment->age}, life[BRZ_MAX_LANES] = {(float)moment->life};
    BRZ_DISPATCH(brz_paint_at)
    (scene, keys, &(brz_moments){1, *moment, key, age, life}, time, true, paint);
}

brz_ribbon_owner brz_object_as_owner(brz_scene_node *node, const brz_ribbon_keys *keys,
                                     brz_paint_lanes *paint, brz_snapshot *snapshot)
{
    const double glance = 1e-3;
    vec3s velocity = brz_node_velocity(node, snapshot->time, snapshot->time + glance, glance);
    brz_ribbon_owner owner = {keys,
                              brz_styles(node, &keys->paint, velocity, snapshot),
                              brz_slot_count(&keys->paint),
                              .smoothness = 1,
                              .lifetime = (float)node->duration,
                              .default_width = BRZ_RIBBON_WIDTH,
                              .width_scale =
                                  brz_axes_scale(brz_node_pose(node, snapshot->time).axes),
                              .tint = {1, 1, 1, 1},
                              .paint = paint};
    brz_node_moment(node, snapshot->time, &owner.moment);
    brz_paint_one(node->scene, &keys->paint, &owner.moment, snapshot->time, paint);
    return owner;
}

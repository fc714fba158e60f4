/* Decides, once, what an emitter needs to keep and to work out. */
#include "sim/emitter.h"
#include "sim/pose.h"

enum { FIXED_AT_BIRTH = BRZ_RANDOM | BRZ_CYCLE };

static bool is_steady(const brz_value *value)
{
    return !(value->uses & ~FIXED_AT_BIRTH);
}

static bool turns_flat(const brz_value *angles)
{
    double x[2], y[2];
    brz_value_bounds(angles, 0, x);
    brz_value_bounds(angles, 1, y);
    return x[0] == 0 && x[1] == 0 && y[0] == 0 && y[1] == 0;
}

static bool needs_steps(const brz_emitter *emitter)
{
    const brz_motion_keys *motion = &emitter->keys->motion;
    bool gravity_turns =
        emitter->frame && emitter->frame->turns && !brz_value_is(&motion->gravity, 0);
    return motion->velocity || motion->force || motion->speed_limit || motion->noise ||
           motion->collision || emitter->influences.fields.count || gravity_turns ||
           !is_steady(&motion->gravity) || !is_steady(&motion->drag) ||
           !is_steady(&emitter->keys->spin);
}

/* Whether it has only placed particles, which stay as they are but for what a loop can fit. */
static bool is_scenery(const brz_emitter *emitter)
{
    const brz_emitter_keys *keys = emitter->keys;
    const brz_light_emission *emission = keys->light_emission;
    unsigned uses = keys->size.uses | keys->size_over_life.uses | keys->color.uses |
                    keys->color_over_life.uses | keys->angle.uses | keys->motion.offset.uses;
    if (emission)
        uses |= emission->light.color.uses | emission->light.intensity.uses |
                emission->light.range.uses;
    bool still = !emitter->stepped && !emitter->starters.count && !(uses & BRZ_CURVE) &&
                 !keys->bursts.count && brz_value_is(&keys->rate, 0) &&
                 brz_value_is(&keys->rate_over_distance, 0) &&
                 brz_value_is(&keys->motion.gravity, 0);
    for (int i = 0; still && i < keys->particles.count; i++)
        still = glms_vec3_norm2(brz_vec3_of(keys->particles.items[i].velocity)) == 0;
    return still;
}

static double longest_trail(const brz_emitter_keys *keys, double lifetime)
{
    const brz_trail_keys *trails = keys->trails;
    if (!trails || trails->die_with_particle)
        return 0;
    double longest = trails->life_share.width ? brz_value_most(&trails->life_share) * lifetime
                                              : brz_value_most(&trails->lifetime);
    /* Sizes have no sure bound, so a larger particle's trail is cut short at this. */
    double size = fmax(brz_value_most(&keys->size) * brz_value_most(&keys->size_over_life), 1);
    return trails->size_affects_lifetime ? longest * size : longest;
}

static void weigh_mesh(brz_emitter *emitter, const brz_mesh *mesh, brz_shape_part from)
{
    double sum = 0;
    for (int i = 0; from != BRZ_FROM_VERTICES && i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles[i].vertices;
        vec3s edges[3];
        for (int edge = 0; edge < 3; edge++) {
            edges[edge] = glms_vec3_sub(mesh->vertices[corners[(edge + 1) % 3]].position,
                                        mesh->vertices[corners[edge]].position);
            if (from == BRZ_FROM_EDGES)
                *BRZ_PUSH(&emitter->shape_weights) = sum += glms_vec3_norm(edges[edge]);
        }
        if (from == BRZ_FROM_SURFACE)
            *BRZ_PUSH(&emitter->shape_weights) = sum +=
                glms_vec3_norm(glms_vec3_cross(edges[0], edges[1]));
    }
}

void brz_emitter_init(brz_emitter *emitter, brz_scene_node *node, const brz_node_list *actors)
{
    const brz_emitter_keys *keys = &node->object->emitter;
    *emitter = (brz_emitter){node, keys, brz_space_node(node, &keys->motion.space, node)};
    brz_influences_find(&emitter->influences, node, actors);
    emitter->stepped = needs_steps(emitter);
    emitter->square = brz_value_alike(&keys->size) && brz_value_alike(&keys->size_over_life);
    emitter->angled = !brz_value_is(&keys->angle, 0) || !brz_value_is(&keys->spin, 0);
    emitter->flat = turns_flat(&keys->angle) && turns_flat(&keys->spin);
    brz_gauge_births(emitter);
    if (keys->shape.mesh.data)
        weigh_mesh(emitter, keys->shape.mesh.data, keys->shape.from);
}

static void use_if(brz_emitter *emitter, bool wanted, brz_column first, int count)
{
    if (wanted)
        brz_pool_use(&emitter->pool, first, count);
    if (wanted && first < BRZ_STATE && emitter->stepped)
        brz_pool_use(&emitter->pool, BRZ_NEXT + first, count);
}

static void plan_family(brz_emitter *emitter)
{
    for (size_t i = 0; i < emitter->starters.count; i++) {
        const brz_trigger *trigger = emitter->starters.items[i];
        const brz_sub_emitter *rule = trigger->rule;
        use_if(emitter, rule->inherit_size, BRZ_PARENT_SIZE, 1);
        use_if(emitter, rule->inherit_color, BRZ_PARENT_COLOR, 4);
        use_if(emitter, rule->inherit_rotation, BRZ_PARENT_ANGLE, 3);
        use_if(emitter, rule->align || (emitter->frame && emitter->frame->turns), BRZ_HOME_AXES, 9);
        emitter->angled |= rule->inherit_rotation;
        emitter->flat &= !rule->inherit_rotation || trigger->parent->flat;
    }
    for (size_t i = 0; i < emitter->triggers.count; i++) {
        brz_event on = emitter->triggers.items[i].rule->on;
        use_if(emitter, true, BRZ_WATCHED, 1);
        use_if(emitter, on == BRZ_ON_COLLISION || on == BRZ_ON_FIRST_COLLISION, BRZ_HIT_AGE,
               BRZ_COLUMNS - BRZ_HIT_AGE);
    }
}

static void plan_lives(brz_emitter *emitter)
{
    const brz_emitter_keys *keys = emitter->keys;
    const brz_scene_node *node = emitter->node;
    /* Each loop places the particles anew, and scenery would pile up on itself. */
    emitter->life_limit = node->period > 0 && is_scenery(emitter) ? (float)node->period : INFINITY;
    double lifetime = fmin(brz_value_most(&keys->lifetime), emitter->life_limit);
    emitter->trail_limit = (float)longest_trail(keys, lifetime);
    emitter->longest = brz_value_most(&keys->delay) + lifetime + emitter->trail_limit;
}

void brz_emitter_plan(brz_emitter *emitter)
{
    const brz_emitter_keys *keys = emitter->keys;
    const brz_motion_keys *motion = &keys->motion;
    const brz_scene_node *node = emitter->node, *frame = emitter->frame;
    use_if(emitter, true, BRZ_POSITION, 6);
    use_if(emitter, true, BRZ_BIRTH, BRZ_OWN_SIZE - BRZ_BIRTH);
    use_if(emitter, motion->velocity || (motion->noise && motion->noise->mode == BRZ_NOISE_CARRIES),
           BRZ_MOTION, 3);
    use_if(emitter, !is_steady(&keys->spin), BRZ_TURNED, 3);
    use_if(emitter, motion->collision, BRZ_HITS, 1);
    bool sized = false, colored = false;
    for (int i = 0; i < keys->particles.count; i++) {
        sized |= keys->particles.items[i].size_given;
        colored |= keys->particles.items[i].color_given;
    }
    use_if(emitter, sized, BRZ_OWN_SIZE, 1);
    use_if(emitter, colored, BRZ_OWN_COLOR, 4);
    bool turns = frame != node && (node->turns || (frame && frame->turns));
    bool moves = frame != node && (node->moves || (frame && frame->moves));
    use_if(emitter, turns, BRZ_HOME_AXES, 9);
    use_if(emitter, motion->velocity && (moves || emitter->starters.count), BRZ_HOME_POSITION, 3);
    plan_family(emitter);
    plan_lives(emitter);
}

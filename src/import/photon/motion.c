/* What moves particles: the velocity, force and physics modules, force fields and colliders. */
#include "base/maths.h"
#include "import/photon/objects.h"

#define GRAVITY (0.04 * FX_TICKS * FX_TICKS) /* blocks/s², for Photon's gravity of 1 */
#define RADIAL 0.2                           /* blocks a second, for its radial of 1 */
#define FIELD (0.05 * FX_TICKS * FX_TICKS)   /* blocks/s², for a force field's 1 */

double brz_fx_drag(double kept)
{
    return kept >= 1 ? 0 : -FX_TICKS * M_LN2 * brz_log2((float)BRZ_MAX(kept, 1e-6));
}

static void put_velocity(fx_node module, cJSON *velocity)
{
    const char *unit =
        brz_fx_choice(module, "orbitalMode",
                      "AngularVelocity=degrees LinearVelocity=blocks FixedVelocity=blocks");
    brz_put(velocity, "linear", brz_fx_triple(module, "linear", 0, 1, FX_LIFE));
    brz_put(
        velocity, "orbital",
        brz_fx_triple(module, "orbital", 0, fx_same(unit, "degrees") ? 180 / M_PI : 1, FX_LIFE));
    brz_put_text(velocity, "orbital_unit", unit);
    brz_put(velocity, "center", brz_fx_triple(module, "offset", 0, 1, FX_LIFE));
    brz_put(velocity, "radial", brz_fx_value(module, "radial", 0, RADIAL, FX_LIFE));
    brz_put(velocity, "multiplier", brz_fx_value(module, "speedModifier", 1, 1, FX_LIFE));
    brz_put(velocity, "space", brz_fx_space(module, "space", "Local"));
}

/* Photon's "force" is a velocity, which does not build up. */
static void put_force(fx_node module, cJSON *velocity)
{
    cJSON *space = brz_fx_space(module, "simulationSpace", "Local");
    const cJSON *present = brz_json_get(velocity, "space");
    if (present && !cJSON_Compare(present, space, true))
        brz_fx_lose(module, "forceOverLifetime is taken in the space of velocityOverLifetime");
    brz_put(velocity, "linear",
            brz_fx_sum(cJSON_DetachItemFromObject(velocity, "linear"),
                       brz_fx_triple(module, "force", 0, 1, FX_LIFE)));
    if (present)
        cJSON_Delete(space);
    else
        brz_put(velocity, "space", space);
}

static void put_inheritance(fx_node config, fx_node module, cJSON *json)
{
    cJSON *share = brz_fx_value(module, "multiply", 1, 1, FX_CYCLE);
    if (brz_fx_choice(module, "mode", "INITIAL= CURRENT=live")[0])
        brz_put(brz_put_object(json, "velocity"), "follow_emitter", share);
    else /* Photon adds it before it multiplies by the start speed. */
        brz_put(json, "inherit_velocity",
                brz_fx_product(share, brz_fx_value(config, "startSpeed", 1, 1, FX_CYCLE)));
}

static void put_physics(fx_node module, cJSON *json, double width)
{
    brz_put(json, "gravity",
            brz_fx_xyz(brz_number(0), brz_fx_value(module, "gravity", 0, -GRAVITY, FX_LIFE),
                       brz_number(0)));
    brz_put(json, "drag",
            brz_fx_convert(brz_fx_value(module, "friction", 1, 1, FX_LIFE), brz_fx_drag));
    brz_fx_ignore(module,
                  "removedWhenCollided bounceChance bounceRate bounceSpreadRate collidedFriction");
    if (!brz_fx_number(module, "hasCollision", 1))
        return;
    module.importer->traits->collides |= !brz_fx_is(brz_json_get(json, "gravity"), 0);
    cJSON *collision = brz_put_object(json, "collision");
    /* Its box is as wide as Photon's size, which for a quad is half the width. */
    brz_put_number(collision, "size_share", 0.5 / width);
    if (brz_fx_number(module, "removedWhenCollided", 0)) {
        brz_put_text(collision, "response", "die");
        return;
    }
    brz_put(collision, "bounce", brz_fx_value(module, "bounceRate", 1, 1, FX_LIFE));
    brz_put(collision, "bounce_chance", brz_fx_value(module, "bounceChance", 1, 1, FX_LIFE));
    brz_put(collision, "scatter", brz_fx_value(module, "bounceSpreadRate", 0, FX_TICKS, FX_LIFE));
    brz_put(collision, "sliding_drag",
            brz_fx_convert(brz_fx_value(module, "collidedFriction", 0.7, 1, FX_LIFE), brz_fx_drag));
}

static bool has_force_field(const fx_effect *effect)
{
    for (int i = 0; i < effect->count; i++)
        if (fx_same(effect->objects[i].type, "force_field"))
            return true;
    return false;
}

static void put_external_forces(fx_node module, cJSON *json)
{
    cJSON *use = brz_put_object(json, "force_fields");
    brz_put(use, "strength", brz_fx_value(module, "multiplier", 1, 1, FX_LIFE));
    fx_node list = brz_fx_at(module, "influenceList");
    brz_fx_ignore(list, "");
    if (!brz_fx_choice(module, "influenceFilter", "SceneAll= List=some")[0])
        return;
    for (int i = 0; i < brz_fx_count(list); i++) {
        const fx_object *field = brz_fx_find(module.object->effect, brz_fx_item(list, i));
        if (field && fx_same(field->type, "force_field"))
            brz_append(brz_put_list(use, "only"), cJSON_CreateString(field->name));
    }
    if (!brz_json_get(use, "only"))
        brz_put_flag(json, "force_fields", false);
}

void brz_fx_put_motion(fx_node config, cJSON *json, double width)
{
    fx_node module;
    brz_put(json, "space", brz_fx_space(config, "simulationSpace", "Local"));
    if (brz_fx_module(config, "velocityOverLifetime", &module))
        put_velocity(module, brz_put_object(json, "velocity"));
    if (brz_fx_module(config, "forceOverLifetime", &module))
        put_force(module, brz_put_object(json, "velocity"));
    if (brz_fx_module(config, "inheritVelocity", &module))
        put_inheritance(config, module, json);
    if (brz_fx_module(config, "physics", &module))
        put_physics(module, json, width);
    if (brz_fx_module(config, "externalForces", &module))
        put_external_forces(module, json);
    else if (has_force_field(config.object->effect))
        brz_put_flag(json, "force_fields", false);
}

static void put_field_drag(fx_node config, cJSON *json)
{
    bool by_size = brz_fx_number(config, "multiplyDragByParticleSize", 1);
    bool by_speed = brz_fx_number(config, "multiplyDragByParticleVelocity", 1);
    /* Photon's sizes are half ours, and its speeds are by the tick. */
    double scale = (by_size ? 0.5 : 1) / (by_speed ? FX_TICKS : 1);
    cJSON *drag = brz_put(json, by_speed ? "quadratic_drag" : "drag",
                          brz_fx_value(config, "drag", 0, scale, FX_LIFE));
    brz_put_flag(json, "size_affects_drag", by_size && !brz_fx_is(drag, 0));
}

void brz_fx_force_field(fx_node config, cJSON *json)
{
    brz_put_text(json, "shape",
                 brz_fx_choice(config, "shape",
                               "Sphere=sphere Hemisphere=hemisphere Cylinder=cylinder Box=box"));
    brz_put(json, "range", brz_fx_value(config, "endRange", 1, 1, FX_LIFE));
    brz_put(json, "inner_range", brz_fx_value(config, "startRange", 0, 1, FX_LIFE));
    brz_put(json, "acceleration",
            brz_fx_xyz(brz_fx_value(config, "directionX", 0, FIELD, FX_LIFE),
                       brz_fx_value(config, "directionY", 0, FIELD, FX_LIFE),
                       brz_fx_value(config, "directionZ", 0, FIELD, FX_LIFE)));
    brz_put(json, "attraction", brz_fx_value(config, "gravity", 0, FIELD, FX_LIFE));
    brz_put_number(json, "focus", brz_fx_number(config, "gravityFocus", 0));
    /* It turns from +X towards +Z, which is clockwise. */
    cJSON *vortex =
        brz_put(json, "vortex", brz_fx_value(config, "rotationSpeed", 0, -FIELD, FX_LIFE));
    double grip = brz_fx_drag(1 - brz_fx_number(config, "rotationAttraction", 0.5));
    if (!brz_fx_is(vortex, 0) && grip > 0) {
        brz_put(json, "orbit_speed", brz_fx_value(config, "rotationSpeed", 0, -1, FX_LIFE));
        brz_put_number(json, "orbit_grip", grip);
    }
    brz_put(json, "axis_scatter",
            BRZ_NUMBERS(brz_fx_number(config, "rotationRandomnessX", 0),
                        brz_fx_number(config, "rotationRandomnessZ", 0)));
    put_field_drag(config, json);
}

void brz_fx_collider(fx_node config, cJSON *json)
{
    const char *shape = brz_fx_choice(config, "shape", "Plane=plane Box=box Sphere=sphere");
    brz_put_text(json, "shape", shape);
    brz_fx_ignore(config, "size");
    double diameter = 2 * brz_fx_number(config, "radius", 0.5);
    if (!fx_same(shape, "plane"))
        brz_put(json, "scale",
                brz_fx_product(cJSON_DetachItemFromObject(json, "scale"),
                               fx_same(shape, "box") ? brz_fx_vector(config, "size", 3, 1)
                                                     : brz_number(diameter)));
    if (brz_fx_number(config, "trigger", 0)) {
        brz_put_flag(json, "active", false);
        brz_fx_lose(config, "a trigger has no equivalent, and is switched off");
    }
}

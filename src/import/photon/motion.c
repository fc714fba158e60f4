/* What moves particles: the velocity, force and physics modules. */
#include "base/maths.h"
#include "import/photon/objects.h"

#define GRAVITY (0.04 * FX_TICKS * FX_TICKS) /* blocks/s², for Photon's gravity of 1 */
#define RADIAL 0.2                           /* blocks a second, for its radial of 1 */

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

/* Sets "only" to the objects of this type in a list of references. False if there are none. */
static bool put_only(fx_node list, cJSON *json, const char *type)
{
    for (int i = 0; i < brz_fx_count(list); i++) {
        const fx_object *object = brz_fx_find(list.object->effect, brz_fx_item(list, i));
        if (object && fx_same(object->type, type))
            brz_append(brz_put_list(json, "only"), cJSON_CreateString(object->name));
    }
    return brz_json_get(json, "only");
}

static double rest_of(double share)
{
    return 1 - share;
}

static void put_bounce(fx_node physics, cJSON *collision)
{
    fx_node response = brz_fx_at(physics, "collision.response");
    cJSON *damping =
        brz_put(collision, "friction", brz_fx_value(response, "dampen", 0, 1, FX_LIFE));
    brz_put(collision, "bounce",
            brz_fx_product(brz_fx_value(physics, "bounceRate", 1, 1, FX_LIFE),
                           brz_fx_convert(cJSON_Duplicate(damping, true), rest_of)));
    brz_put(collision, "bounce_chance", brz_fx_value(physics, "bounceChance", 1, 1, FX_LIFE));
    brz_put(collision, "scatter", brz_fx_value(physics, "bounceSpreadRate", 0, FX_TICKS, FX_LIFE));
    brz_put(
        collision, "sliding_drag",
        brz_fx_convert(brz_fx_value(physics, "collidedFriction", 0.7, 1, FX_LIFE), brz_fx_drag));
    brz_put(collision, "life_loss", brz_fx_value(response, "lifetimeLoss", 0, 1, FX_LIFE));
    brz_put_number(collision, "min_speed", FX_TICKS * brz_fx_number(response, "minKillSpeed", 0));
    double fastest = brz_fx_number(response, "maxKillSpeed", 0),
           impacts = brz_fx_number(response, "killAfterImpacts", 0);
    if (fastest > 0)
        brz_put_number(collision, "max_speed", FX_TICKS * fastest);
    if (impacts >= 1)
        brz_put_number(collision, "max_bounces", impacts - 1);
}

static void put_collision(fx_node physics, cJSON *collision, double width)
{
    fx_node details = brz_fx_at(physics, "collision"), filters = brz_fx_at(details, "filters");
    /* Its box is as wide as Photon's size, which for a quad is half the width. */
    if (brz_fx_choice(details, "shape", "Box=box Point=")[0])
        brz_put_number(collision, "size_share",
                       0.5 / width * brz_fx_number(details, "radiusScale", 1));
    brz_put_flag(collision, "world", brz_fx_number(details, "blocks", 1));
    if (!brz_fx_number(details, "colliders", 1) ||
        (brz_fx_choice(filters, "colliderFilter", "SceneAll= List=some")[0] &&
         !put_only(brz_fx_at(filters, "colliderList"), collision, "collider")))
        brz_put_flag(collision, "colliders", false);
    /* There are no entities to hit. */
    brz_fx_ignore(filters, "colliderFilter colliderList entityResponse entityCategory onlyEntities "
                           "exceptEntities ignoreOwner ignoreSpectators pickableOnly");
    brz_fx_ignore(details, "radiusScale entities advanced events.dedupe=Off");
    if (brz_fx_number(physics, "removedWhenCollided", 0))
        brz_put_text(collision, "response", "die");
    else if (brz_fx_number(details, "response.stick", 0))
        brz_put_text(collision, "response", "stick");
    else
        put_bounce(physics, collision);
    if (brz_json_get(collision, "response"))
        brz_fx_ignore(details, "response");
}

static void put_physics(fx_node module, cJSON *json, double width)
{
    cJSON *gravity = brz_fx_value(module, "gravity", 0, -GRAVITY, FX_LIFE);
    module.importer->traits->falls |= !brz_fx_is(gravity, 0);
    brz_put(json, "gravity", brz_fx_xyz(brz_number(0), gravity, brz_number(0)));
    brz_put(json, "drag",
            brz_fx_convert(brz_fx_value(module, "friction", 1, 1, FX_LIFE), brz_fx_drag));
    brz_fx_ignore(module,
                  "removedWhenCollided bounceChance bounceRate bounceSpreadRate collidedFriction");
    if (brz_fx_number(module, "hasCollision", 1)) {
        module.importer->traits->collides = true;
        put_collision(module, brz_put_object(json, "collision"), width);
    } else {
        brz_fx_ignore(module, "collision");
    }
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
    brz_fx_ignore(module, "influenceList");
    if (brz_fx_choice(module, "influenceFilter", "SceneAll= List=some")[0] &&
        !put_only(brz_fx_at(module, "influenceList"), use, "force_field"))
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

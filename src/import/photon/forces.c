/* Force fields and colliders. */
#include "import/photon/objects.h"

#define FIELD (0.05 * FX_TICKS * FX_TICKS) /* blocks/s², for a force field's 1 */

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

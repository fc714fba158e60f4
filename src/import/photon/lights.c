/* Light objects, Light Emission and fog volumes. */
#include "import/photon/objects.h"

static void put_volumetric(fx_node light, cJSON *json)
{
    fx_node module;
    if (brz_fx_module(light, "volumetric", &module))
        brz_put(json, "volumetric", brz_fx_value(module, "strength", 1, 1, FX_LIFE));
}

static void put_cone(fx_node spot, cJSON *json)
{
    brz_put(json, "inner_angle", brz_fx_value(spot, "innerAngle", 20, 1, FX_LIFE));
    brz_put(json, "outer_angle", brz_fx_value(spot, "outerAngle", 35, 1, FX_LIFE));
}

void brz_fx_light(fx_node config, cJSON *json)
{
    const char *type = brz_fx_choice(config, "type", "Point=point_light Spot=spot_light");
    brz_put_text(json, "type", type);
    brz_fx_put_cycle(config, json, "lifetime", 20);
    brz_put(json, "color", brz_fx_color(config, "color", 1, 3, FX_LIFE));
    brz_put(json, "intensity", brz_fx_value(config, "intensity", 10, 1, FX_LIFE));
    brz_put(json, "range", brz_fx_value(config, "range", 10, 1, FX_LIFE));
    brz_fx_ignore(config, "innerAngle outerAngle");
    if (fx_same(type, "spot_light"))
        put_cone(config, json);
    brz_put_flag(json, "cast_shadows", brz_fx_number(config, "castShadows", 1));
    brz_put(json, "source_radius", brz_fx_value(config, "sourceRadius", 0.15, 1, FX_LIFE));
    brz_put(json, "flicker", brz_fx_value(config, "flicker", 0, 1, FX_LIFE));
    brz_put_number(json, "flicker_speed", brz_fx_number(config, "flickerSpeed", 8));
    put_volumetric(config, json);
}

void brz_fx_put_light_emission(fx_node module, cJSON *json, double width)
{
    bool by_size = brz_fx_number(module, "sizeAffectsRange", 0);
    brz_put_number(json, "ratio", brz_fx_number(module, "ratio", 1));
    brz_put_number(json, "max_lights", brz_fx_number(module, "maxLights", 32));
    brz_put_text(json, "pick", "oldest");
    brz_put(json, "color", brz_fx_color(module, "color", 1, 3, FX_LIFE));
    brz_put_flag(json, "use_particle_color", brz_fx_number(module, "useParticleColor", 1));
    brz_put(json, "intensity", brz_fx_value(module, "intensity", 4, 1, FX_LIFE));
    brz_put_flag(json, "alpha_affects_intensity",
                 brz_fx_number(module, "alphaAffectsIntensity", 1));
    brz_put(json, "range", brz_fx_value(module, "range", 4, by_size ? 1 / width : 1, FX_LIFE));
    brz_put_flag(json, "size_affects_range", by_size);
    brz_put_flag(json, "cast_shadows", brz_fx_number(module, "castShadows", 0));
    brz_put_number(json, "source_radius", brz_fx_number(module, "sourceRadius", 0.1));
    put_volumetric(module, json);
    fx_node spot;
    if (!brz_fx_module(module, "spot", &spot))
        return;
    cJSON *cone = brz_put_object(json, "spot");
    put_cone(spot, cone);
    brz_put_flag(cone, "align_to_velocity", brz_fx_number(spot, "alignToVelocity", 1));
    if (brz_fx_at(spot, "direction").tag)
        brz_put(cone, "direction", brz_fx_vector(spot, "direction", 3, 0));
    brz_put(cone, "space", brz_fx_space(spot, "space", "Local"));
}

void brz_fx_fog(fx_node config, cJSON *json)
{
    brz_fx_put_cycle(config, json, "lifetime", 100);
    brz_put_text(json, "shape", brz_fx_choice(config, "shape", "Box=box Sphere=sphere"));
    brz_put(json, "density", brz_fx_value(config, "density", 1, 1, FX_LIFE));
    brz_put(json, "edge_falloff", brz_fx_value(config, "edgeFalloff", 0.3, 1, FX_LIFE));
    brz_put(json, "absorption", brz_fx_value(config, "absorption", 0.5, 1, FX_LIFE));
    brz_put(json, "color", brz_fx_color(config, "color", 1, 3, FX_LIFE));
    brz_put(json, "emission", brz_fx_color(config, "emission", 0, 3, FX_LIFE));
    fx_node module;
    if (!brz_fx_module(config, "noise", &module))
        return;
    cJSON *noise = brz_put_object(json, "noise");
    brz_put_number(noise, "amount", brz_fx_number(module, "strength", 0.6));
    brz_put_number(noise, "size", brz_fx_number(module, "scale", 2));
    brz_put(noise, "drift", brz_fx_vector(module, "wind", 3, 0));
}

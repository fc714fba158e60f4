/* Trails, AraTrails and beams. Photon's widths are half widths. */
#include "base/maths.h"
#include "import/photon/objects.h"

enum { SMOOTH_SEGMENTS = 4 };

static void put_trail_look(fx_node config, cJSON *json, double width)
{
    brz_put(json, "width", brz_fx_value(config, "widthOverTrail", 0.2, width, FX_FROM_TAIL));
    brz_put(json, "color", brz_fx_color(config, "colorOverTrail", 1, 4, FX_FROM_TAIL));
    brz_put_number(json, "min_distance", brz_fx_number(config, "minVertexDistance", 0.05));
    brz_put_number(json, "smoothness",
                   brz_fx_number(config, "smoothInterpolation", 0) ? SMOOTH_SEGMENTS : 1);
    brz_put_text(json, "texture_mode",
                 brz_fx_choice(config, "uvMode", "Stretch=stretch Tile=tile"));
    brz_fx_put_paint(config, json, &(fx_surface){.form = FX_RIBBON});
}

void brz_fx_trail(fx_node config, cJSON *json)
{
    config.importer->traits->needs_motion |= !config.object->moves;
    brz_fx_put_cycle(config, json, "duration", 100);
    brz_put_number(json, "start", brz_fx_number(config, "startDelay", 0) / FX_TICKS);
    brz_put(json, "lifetime", brz_fx_value(config, "time", 20, 1.0 / FX_TICKS, FX_CYCLE));
    put_trail_look(config, json, 2);
}

static void put_section(fx_node config, cJSON *json)
{
    fx_node section;
    if (!brz_fx_module(config, "section", &section))
        return;
    fx_node corners = brz_fx_at(section, "vertices");
    cJSON *outline = cJSON_CreateArray();
    for (int i = 0; i < brz_fx_count(corners); i++) {
        const brz_nbt *corner = brz_fx_item(corners, i).tag;
        cJSON *point = brz_append(outline, cJSON_CreateObject());
        brz_put_number(point, "x", brz_nbt_number_at(corner, 0, 0));
        brz_put_number(point, "y", brz_nbt_number_at(corner, 1, 0));
    }
    /* The editor repeats the first corner at the end. */
    int count = cJSON_GetArraySize(outline);
    const brz_nbt *first = brz_fx_item(corners, 0).tag, *last = brz_fx_item(corners, count - 1).tag;
    if (count > 1 && fabs(brz_nbt_number_at(first, 0, 0) - brz_nbt_number_at(last, 0, 0)) +
                             fabs(brz_nbt_number_at(first, 1, 0) - brz_nbt_number_at(last, 1, 0)) <
                         1e-4)
        cJSON_DeleteItemFromArray(outline, --count);
    if (count >= 3)
        brz_put(json, "section", outline);
    else
        cJSON_Delete(outline);
}

static void put_ara_physics(fx_node config, cJSON *json)
{
    fx_node module;
    /* Without physics, Photon never moves a point. */
    brz_fx_ignore(config, "initialVelocity");
    if (!brz_fx_module(config, "physicsSetting", &module))
        return;
    cJSON *physics = brz_put_object(json, "physics");
    brz_put(physics, "gravity", brz_fx_vector(module, "gravity", 3, 0));
    brz_put_number(physics, "drag",
                   brz_fx_drag(1 - brz_fx_number(module, "damping", 0.75)) / FX_TICKS);
    brz_put(physics, "velocity", brz_fx_vector(config, "initialVelocity", 3, 0));
    brz_put_number(physics, "inertia", brz_fx_number(module, "inertia", 0));
    brz_fx_ignore(module, "velocitySmoothing");
}

static void put_ara_look(fx_node config, cJSON *json, double width)
{
    width *= brz_fx_number(config, "initialThickness", 1);
    cJSON *thickness = brz_fx_value(config, "thickness", 0.2, width, FX_CYCLE);
    cJSON *color = brz_fx_color(config, "initialColor", 1, 4, FX_CYCLE);
    const struct {
        const char *name;
        fx_input input;
    } factors[] = {
        {"OverLength", FX_FROM_HEAD}, {"OverTime", FX_CYCLE}, {"OverSegmentTime", FX_LIFE}};
    for (int i = 0; i < BRZ_COUNT(factors); i++) {
        thickness = brz_fx_product(
            thickness, brz_fx_value(config, fx_printf(config, "thickness%s", factors[i].name), 1, 1,
                                    factors[i].input));
        color = brz_fx_product(color,
                               brz_fx_color(config, fx_printf(config, "color%s", factors[i].name),
                                            1, 4, factors[i].input));
    }
    brz_put(json, "width", thickness);
    brz_put(json, "color", color);
    brz_put_number(json, "min_distance", brz_fx_number(config, "minDistance", 0.025));
    brz_put_number(json, "interval", brz_fx_number(config, "timeInterval", 0.05));
    brz_put_number(json, "smoothness", brz_fx_number(config, "smoothness", 1));
    brz_put_text(json, "facing",
                 brz_fx_choice(config, "alignment", "View=eye Local=local Velocity=horizontal"));
    brz_put_text(
        json, "texture_mode",
        brz_fx_choice(config, "textureMode", "Stretch=stretch Tile=tile WorldTile=world_tile"));
    brz_put(json, "texture_scale",
            BRZ_NUMBERS(brz_fx_number(config, "uvFactor", 1),
                        brz_fx_number(config, "uvWidthFactor", 1)));
    put_section(config, json);
    put_ara_physics(config, json);
    brz_fx_ignore(config,
                  "sorting highQualityCorners cornerRoundness smoothingDistance tileAnchor emit=1");
    brz_fx_put_paint(config, json, &(fx_surface){.form = FX_RIBBON});
}

void brz_fx_ara_trail(fx_node config, cJSON *json)
{
    config.importer->traits->needs_motion |= !config.object->moves;
    brz_fx_put_cycle(config, json, "duration", 100);
    brz_put(json, "lifetime", brz_fx_value(config, "time", 1, 1, FX_CYCLE));
    brz_put(json, "space", brz_fx_space(config, "space", "World"));
    put_ara_look(config, json, 2);
}

void brz_fx_put_particle_trails(fx_node module, cJSON *json, double width)
{
    bool ara = brz_fx_choice(module, "trailType", "TRAIL= ARA_TRAIL=ara")[0];
    bool wider = brz_fx_number(module, "sizeAffectsWidth", 1);
    bool longer = brz_fx_number(module, "sizeAffectsLifetime", 0);
    brz_put_number(json, "ratio", brz_fx_number(module, "ratio", 1));
    brz_put(json, "life_share",
            brz_fx_value(module, "lifetime", 1, longer ? 1 / width : 1, FX_CYCLE));
    brz_put_flag(json, "die_with_particle", brz_fx_number(module, "dieWithParticles", 0));
    brz_put_flag(json, "size_affects_width", wider);
    brz_put_flag(json, "size_affects_lifetime", longer);
    brz_put_flag(json, "use_particle_color", brz_fx_number(module, "inheritParticleColor", 1));
    brz_put(json, "color_over_life", brz_fx_color(module, "colorOverLifetime", 1, 4, FX_LIFE));
    /* Both kinds are saved, and the particle decides how long either lasts. */
    fx_node config = brz_fx_at(module, ara ? "araConfig" : "config");
    brz_fx_ignore(module, ara ? "config" : "araConfig");
    brz_fx_ignore(config, "duration looping time space customSpace parallelRendering");
    (ara ? put_ara_look : put_trail_look)(config, json, wider ? 2 / width : 2);
}

void brz_fx_beam(fx_node config, cJSON *json)
{
    brz_fx_put_cycle(config, json, "duration", 100);
    brz_put_number(json, "start", brz_fx_number(config, "startDelay", 0) / FX_TICKS);
    if (brz_fx_at(config, "end").tag)
        brz_put(json, "end", brz_fx_triple(config, "end", 0, 1, FX_LIFE));
    brz_put(json, "width", brz_fx_value(config, "width", 0.2, 2, FX_CYCLE));
    brz_put(json, "color", brz_fx_color(config, "color", 1, 4, FX_CYCLE));
    brz_put(json, "texture_offset", brz_fx_value(config, "emitRate", 0, 1, FX_CYCLE));
    /* There are no entities to stop it. */
    brz_put_flag(json, "stop_at_blocks", strstr(brz_fx_text(config, "raycast", "NONE"), "BLOCKS"));
    brz_fx_ignore(config, "raycastBlockMode raycastFluidMode");
    brz_fx_put_paint(config, json, &(fx_surface){.form = FX_RIBBON});
}

#include "import/photon/objects.h"

#include <math.h>

#define FOREVER 1e6 /* seconds */
#define PERLIN 0.7  /* the reach of a wobble that strays as far as Perlin noise does */

static double whole_ticks(double ticks)
{
    return floor(ticks + 1e-4) / FX_TICKS;
}

static double per_block(double blocks)
{
    return blocks > 0 ? 1 / blocks : 0;
}

static fx_input by_speed(fx_node module)
{
    fx_node range = brz_fx_at(module, "speedRange");
    double low = brz_fx_number(range, "a", brz_nbt_number_at(range.tag, 0, 0));
    double high = brz_fx_number(range, "b", brz_nbt_number_at(range.tag, 1, 1));
    return (fx_input){"by_speed", low, high - low};
}

static void put_emission(fx_node emission, cJSON *json)
{
    cJSON *rate =
        brz_put(json, "rate", brz_fx_value(emission, "emissionRate", 0.5, FX_TICKS, FX_CYCLE));
    cJSON *by_distance =
        brz_fx_convert(brz_fx_value(emission, "distanceRate", 0, 1, FX_CYCLE), per_block);
    emission.importer->traits->needs_motion |=
        !brz_fx_is(by_distance, 0) && !emission.object->moves;
    brz_put(json, "rate_over_distance", by_distance);
    /* Both modes give the same rate in the long run. */
    brz_fx_ignore(emission, "emissionMode");
    fx_node bursts = brz_fx_at(emission, "bursts");
    for (int i = 0; i < brz_fx_count(bursts); i++) {
        fx_node burst = brz_fx_item(bursts, i);
        cJSON *entry = brz_append(brz_put_list(json, "bursts"), cJSON_CreateObject());
        double cycles = brz_fx_number(burst, "cycles", 1),
               interval = brz_fx_number(burst, "interval", 1);
        brz_put_number(entry, "time", brz_fx_number(burst, "time", 0) / FX_TICKS);
        brz_put(entry, "count", brz_fx_value(burst, "count", 50, 1, FX_CYCLE));
        brz_put_number(entry, "cycles", cycles);
        if (cycles != 1)
            brz_put_number(entry, "interval", BRZ_MAX(interval, 1) / FX_TICKS);
        brz_put_number(entry, "probability", brz_fx_number(burst, "probability", 1));
    }
    if (brz_fx_is(rate, 0) && brz_fx_count(bursts))
        cJSON_DeleteItemFromObject(json, "rate");
}

/* Returns the longest, in ticks. */
static double put_lifetime(fx_node config, cJSON *json)
{
    cJSON *lifetime =
        brz_fx_convert(brz_fx_value(config, "startLifetime", 100, 1, FX_CYCLE), whole_ticks);
    if (brz_fx_is(lifetime, 0)) {
        cJSON_SetNumberValue(lifetime, FOREVER);
        config.importer->traits->cycle = BRZ_MAX(config.importer->traits->cycle, 1);
    }
    double longest = brz_fx_greatest(lifetime) * FX_TICKS;
    fx_node module;
    if (brz_fx_module(config, "lifetimeByEmitterSpeed", &module))
        lifetime =
            brz_fx_product(lifetime, brz_fx_value(module, "multiplier", 1, 1, by_speed(module)));
    brz_put(json, "lifetime", lifetime);
    return longest;
}

/* One value, if the axes that matter agree. */
static cJSON *uniform_if_possible(cJSON *triple, bool solid)
{
    cJSON *x = triple->child;
    if (!cJSON_Compare(x, x->next, true) || (solid && !cJSON_Compare(x, x->next->next, true)))
        return triple;
    cJSON_DeleteItemFromObject(cJSON_DetachItemViaPointer(triple, x), "draw");
    cJSON_Delete(triple);
    return x;
}

/* One value, if it turns only about Z. */
static cJSON *roll_if_possible(cJSON *triple)
{
    if (!brz_fx_is(triple->child, 0) || !brz_fx_is(triple->child->next, 0))
        return triple;
    cJSON *roll = cJSON_DetachItemFromArray(triple, 2);
    cJSON_Delete(triple);
    return roll;
}

static cJSON *added_angles(fx_node module, fx_input input)
{
    return roll_if_possible(brz_fx_xyz(brz_fx_value(module, "yaw", 0, 1, input),
                                       brz_fx_value(module, "pitch", 0, 1, input),
                                       brz_fx_value(module, "roll", 0, 1, input)));
}

static void put_appearance(fx_node config, cJSON *json, double width, bool solid)
{
    cJSON *growth = NULL, *tint = NULL;
    cJSON *angle = roll_if_possible(brz_fx_triple(config, "startRotation", 0, 1, FX_CYCLE));
    for (int i = 0; i < 2; i++) {
        const char *kind = i ? "BySpeed" : "OverLifetime";
        fx_node module;
        if (brz_fx_module(config, fx_printf(config, "size%s", kind), &module))
            growth = brz_fx_product(
                growth,
                uniform_if_possible(
                    brz_fx_triple(module, "size", 1, 1, i ? by_speed(module) : FX_LIFE), solid));
        if (brz_fx_module(config, fx_printf(config, "color%s", kind), &module))
            tint = brz_fx_product(
                tint, brz_fx_color(module, "color", 1, 4, i ? by_speed(module) : FX_LIFE));
        if (brz_fx_module(config, fx_printf(config, "rotation%s", kind), &module))
            angle = brz_fx_sum(angle, added_angles(module, i ? by_speed(module) : FX_LIFE));
    }
    width *= config.object->effect->size_factor;
    brz_put(json, "size",
            uniform_if_possible(brz_fx_triple(config, "startSize", 0.1, width, FX_CYCLE), solid));
    brz_put(json, "size_over_life", growth);
    brz_put(json, "color", brz_fx_color(config, "startColor", 1, 4, FX_CYCLE));
    brz_put(json, "color_over_life", tint);
    brz_put(json, "angle", angle);
}

static double opposite(double number)
{
    return -number;
}

static void add_wobble(cJSON *json, const char *key, cJSON *reach, double frequency)
{
    if (brz_fx_is(reach, 0)) {
        cJSON_Delete(reach);
        return;
    }
    cJSON *wobble =
        brz_wrap("wobble", brz_pair(brz_fx_convert(cJSON_Duplicate(reach, true), opposite), reach));
    brz_put_text(wobble, "over", "life");
    brz_put_number(wobble, "frequency", frequency);
    brz_put(json, key, brz_fx_sum(cJSON_DetachItemFromObject(json, key), wobble));
}

/* Photon's noise is each particle's own, and builds up nothing. It is read once a tick. */
static void put_noise(fx_node module, cJSON *json, double width, double life_ticks)
{
    double frequency =
        BRZ_CLAMP(100 * brz_fx_number(module, "frequency", 1), 0, BRZ_CLAMP(life_ticks, 1, 1e6));
    add_wobble(json, "offset", brz_fx_triple(module, "position", 0.1, PERLIN, FX_LIFE), frequency);
    add_wobble(json, "size", brz_fx_value(module, "size", 0, PERLIN * width, FX_LIFE), frequency);
    add_wobble(json, "angle",
               brz_fx_xyz(brz_fx_value(module, "rotation", 0, PERLIN, FX_LIFE), brz_number(0),
                          brz_number(0)),
               frequency);
    brz_fx_ignore(module, "quality");
}

static fx_surface put_form(fx_node renderer, cJSON *json)
{
    const char *mode = brz_fx_choice(renderer, "renderMode",
                                     "Billboard=screen Horizontal=horizontal Vertical=world "
                                     "VerticalBillboard=vertical StretchedBillboard=stretched "
                                     "Model=local None=none");
    bool model = fx_same(mode, "local"),
         card = fx_same(mode, "horizontal") || fx_same(mode, "world");
    renderer.importer->traits->lies_flat |= fx_same(mode, "horizontal");
    fx_surface surface = {.form = model ? FX_SOLID : card ? FX_CARD : FX_SPRITE};
    const char *facing =
        !model && !fx_same(mode, "screen")
            ? ""
            : brz_fx_choice(renderer, "facingMode",
                            "DEFAULT= ROTATE_Y=vertical LOOKAT_XYZ=eye LOOKAT_Y=upright_eye "
                            "DIRECTION_Z=velocity EMITTER_TRANSFORM_XY=local");
    brz_put_text(json, "facing", facing[0] ? facing : model ? NULL : mode);
    if (fx_same(mode, "stretched")) {
        cJSON *stretch = brz_put_object(json, "stretch");
        brz_put_number(stretch, "length", brz_fx_number(renderer, "lengthScale", 2));
        brz_put_number(stretch, "per_speed",
                       brz_fx_number(renderer, "velocityScale", 0) / FX_TICKS);
    }
    if (model) {
        double pivot[3];
        for (int axis = 0; axis < 3; axis++) {
            double given = brz_nbt_number_at(brz_fx_at(renderer, "modelPivot").tag, axis, 0);
            pivot[axis] = BRZ_CLAMP(given, -1e6, 1e6);
            if (pivot[axis] != given)
                brz_fx_lose(renderer, "modelPivot is out of range, and is held at %g", pivot[axis]);
        }
        brz_put_text(json, "mesh", brz_fx_model(brz_fx_at(renderer, "model"), pivot, &surface));
        surface.shaded &= brz_fx_number(renderer, "shade", 1) != 0;
    }
    brz_fx_ignore(
        renderer,
        "model modelPivot shade useBlockUV lengthScale velocityScale facingMode facingDirection");
    return surface;
}

static void put_sub_emitter(fx_node entry, cJSON *json, double width)
{
    const char *id = brz_fx_text(entry, "fxLocation", "_NULL_");
    const char *on = brz_fx_choice(
        entry, "event",
        "Birth=birth Death=death Collision=collision FirstCollision=first_collision Tick=interval");
    bool sized = brz_fx_number(entry, "inheritSize", 0);
    cJSON *chance = brz_fx_value(entry, "emitProbability", 0, 1, FX_LIFE);
    bool happens = !fx_same(id, "_NULL_") && !brz_fx_is(chance, 0) &&
                   (!strstr(on, "collision") || brz_json_get(json, "collision"));
    const char *name = happens ? brz_fx_start_effect(entry, id, sized ? 1 / width : 1) : NULL;
    brz_fx_ignore(entry, name ? "tickInterval" : "");
    if (!name) {
        cJSON_Delete(chance);
        return;
    }
    cJSON *sub = brz_append(brz_put_list(json, "sub_emitters"), cJSON_CreateObject());
    brz_put_text(sub, "on", on);
    brz_put_text(sub, "emitter", name);
    brz_put(sub, "probability", chance);
    if (fx_same(on, "interval"))
        brz_put_number(sub, "interval",
                       BRZ_MAX(brz_fx_number(entry, "tickInterval", 1), 1) / FX_TICKS);
    brz_put_flag(sub, "inherit_color", brz_fx_number(entry, "inheritColor", 0));
    brz_put_flag(sub, "inherit_size", sized);
    brz_put_flag(sub, "inherit_rotation", brz_fx_number(entry, "inheritRotation", 0));
    brz_put_flag(sub, "inherit_lifetime", brz_fx_number(entry, "inheritLifetime", 0));
}

static void put_births(fx_node config, cJSON *json)
{
    brz_fx_put_cycle(config, json, "duration", 100);
    double prewarm = brz_fx_number(config, "prewarm", 0),
           most = brz_fx_number(config, "maxParticles", 2000);
    if (prewarm > 0 && config.object->effect->starter) {
        brz_fx_lose(config, "a sub-emitter's prewarm is left out");
        prewarm = 0;
    }
    if (!brz_fx_number(config, "looping", 1))
        prewarm = BRZ_MIN(prewarm, BRZ_MAX(brz_fx_number(config, "duration", 100) - 1, 0));
    brz_put_number(json, "prewarm", prewarm / FX_TICKS);
    if (most >= 1) {
        put_emission(brz_fx_at(config, "emission"), json);
        brz_put_number(json, "max_particles", most);
    } else {
        brz_fx_ignore(config, "emission");
        brz_put_number(json, "rate", 0);
    }
    brz_put(json, "delay",
            brz_fx_convert(brz_fx_value(config, "startDelay", 0, 1, FX_CYCLE), whole_ticks));
    bool directed = brz_fx_put_shape(brz_fx_at(config, "shape"), brz_put_object(json, "shape"));
    brz_fx_ignore(config, "startSpeed");
    brz_put(json, "speed",
            directed ? brz_fx_value(config, "startSpeed", 1, 1, FX_CYCLE) : brz_number(0));
}

void brz_fx_emitter(fx_node config, cJSON *json)
{
    put_births(config, json);
    double life_ticks = put_lifetime(config, json);
    fx_surface surface = put_form(brz_fx_at(config, "renderer"), json);
    /* A quad's corners lie at ±size; a model is simply multiplied by it. */
    double width = surface.form == FX_SOLID ? 1 : 2;
    put_appearance(config, json, width, surface.form == FX_SOLID);
    brz_fx_put_paint(config, json, &surface);
    brz_fx_put_motion(config, json, width);
    fx_node module;
    if (brz_fx_module(config, "noise", &module))
        put_noise(module, json, width, life_ticks);
    if (brz_fx_module(config, "lightEmission", &module))
        brz_fx_put_light_emission(module, brz_put_object(json, "light_emission"), width);
    if (brz_fx_module(config, "trails", &module))
        brz_fx_put_particle_trails(module, brz_put_object(json, "trails"), width);
    if (brz_fx_module(config, "subEmitters", &module))
        for (int i = 0; i < brz_fx_count(brz_fx_at(module, "emitters")); i++)
            put_sub_emitter(brz_fx_item(brz_fx_at(module, "emitters"), i), json, width);
}

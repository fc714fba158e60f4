/* Photon's all-in-one Kila material, as a "modular" one. */
#include "import/photon/materials.h"

static cJSON *hdr_color(fx_node node, const char *key, double level, int channels)
{
    double color[4] = {level, level, level, 1};
    brz_fx_hdr_color(brz_fx_at(node, key), color);
    return brz_numbers(color, channels);
}

/* A number that may follow the particle. `within` is the path from the material to `json`. */
static void put_driven(cJSON *material, cJSON *json, const char *within, const char *key,
                       fx_node driver, double otherwise)
{
    brz_put_number(json, key, brz_fx_number(driver, "value", otherwise));
    const char *by = brz_fx_choice(driver, "source",
                                   "CONSTANT= VERTEX_R=red VERTEX_G=green VERTEX_B=blue "
                                   "VERTEX_A=alpha LIFE=life RANDOM=random POINT_LIFE=trail_life "
                                   "POINT_T=trail_position CUSTOM=custom");
    brz_fx_ignore(driver, "");
    if (!by[0])
        return;
    cJSON *entry = brz_append(brz_put_list(material, "drivers"), cJSON_CreateObject());
    brz_put_text(entry, "key", fx_printf(driver, "%s%s", within, key));
    brz_put_text(entry, "by", by);
    brz_put_number(entry, "scale", brz_fx_number(driver, "scale", 1));
    if (fx_same(by, "custom"))
        brz_put_number(entry, "index",
                       4 * brz_fx_number(driver, "stream", 0) +
                           brz_fx_number(driver, "channel", 0));
}

static void put_placement(fx_node slot, cJSON *json)
{
    brz_put(json, "tiling", brz_fx_vector(slot, "tiling", 2, 1));
    brz_put(json, "offset", brz_fx_vector(slot, "offset", 2, 0));
    brz_put(json, "scroll", brz_fx_vector(slot, "scroll", 2, 0));
}

/* The path of a slot's image. */
static const char *slot_image(fx_node slot, const char *stand_in)
{
    const char *id = brz_fx_text(slot, "texture", "");
    const char *noise = brz_fx_text(slot, "noise", "TEXTURE");
    brz_fx_ignore(slot, "colorMode=RGBA uvSource=MESH channel wrapU wrapV nearest polarCenter "
                        "polarRadial polarAngular noiseScale noiseMotion");
    const char *name = brz_asset_name(&slot.importer->arena, id, "", "");
    brz_bytes image = brz_fx_read(slot.importer, name);
    if (image.data && fx_same(noise, "TEXTURE"))
        return brz_fx_provide(slot.importer, name, image.data, image.size);
    if (!fx_same(noise, "TEXTURE"))
        brz_fx_lose(slot, "%s noise has no equivalent; %s stands in", noise, stand_in);
    else if (stand_in)
        brz_fx_lose(slot, "texture %s was not found; %s stands in", id, stand_in);
    return stand_in;
}

static void put_slot(fx_node module, cJSON *json, const char *stand_in, bool one_channel)
{
    fx_node slot = brz_fx_at(module, "texture");
    brz_put_text(json, "texture", slot_image(slot, stand_in));
    put_placement(slot, json);
    if (one_channel)
        brz_put_text(json, "channel",
                     brz_fx_choice(slot, "channel", "R=red G=green B=blue A=alpha LUMINANCE=luma"));
}

static void put_main(cJSON *material, fx_node main)
{
    fx_node slot = brz_fx_at(main, "texture");
    put_slot(main, material, "builtin:glow", false);
    brz_put_text(material, "filter", brz_fx_number(slot, "nearest", 0) ? "nearest" : "mipmap");
    brz_put_flag(material, "repeat", fx_same(brz_fx_text(slot, "wrapU", "REPEAT"), "REPEAT"));
    brz_fx_ignore(main, "_enable columns rows frameSource fps frame offsetU.scale offsetV.scale");
}

static void put_layers_and_masks(cJSON *material, fx_node data)
{
    fx_node module;
    for (int i = 0, count = 0; i < 2; i++) {
        if (!brz_fx_module(data, i ? "layer2" : "layer", &module))
            continue;
        cJSON *layer = brz_append(brz_put_list(material, "layers"), cJSON_CreateObject());
        put_slot(module, layer, "builtin:clouds", false);
        brz_put_text(
            layer, "mode",
            brz_fx_choice(module, "blend", "MULTIPLY=multiply ADD=add LERP=mix SCREEN=screen"));
        put_driven(material, layer, fx_printf(data, "layers[%d].", count++), "strength",
                   brz_fx_at(module, "strength"), 1);
        brz_fx_ignore(module, "affectsColor=1 affectsAlpha=1 offsetU.scale offsetV.scale");
    }
    for (int i = 0; i < 2; i++) {
        if (!brz_fx_module(data, i ? "mask2" : "mask1", &module))
            continue;
        cJSON *mask = brz_append(brz_put_list(material, "masks"), cJSON_CreateObject());
        put_slot(module, mask, "builtin:noise", true);
        brz_put_number(mask, "strength", brz_fx_number(module, "strength", 1));
        brz_put_flag(mask, "invert", brz_fx_number(module, "invert", 0));
        brz_fx_ignore(module, "power=1 offsetU.scale offsetV.scale");
    }
}

static void put_dissolve(cJSON *material, fx_node module)
{
    cJSON *json = brz_put_object(material, "dissolve");
    put_slot(module, json, "builtin:noise", true);
    put_driven(material, json, "dissolve.", "amount", brz_fx_at(module, "progress"), 0.35);
    put_driven(material, json, "dissolve.", "edge_width", brz_fx_at(module, "edgeWidth"), 0.08);
    brz_put_number(json, "softness", brz_fx_number(module, "softness", 0.05));
    brz_put(json, "edge_color", hdr_color(module, "edgeColor", 1, 3));
    brz_fx_ignore(module, "sharpen=1 edge");
}

static void put_distortion(cJSON *material, fx_node module)
{
    cJSON *json = brz_put_object(material, "distortion");
    put_slot(module, json, "builtin:noise", false);
    put_driven(material, json, "distortion.", "strength", brz_fx_at(module, "strength"), 0.05);
    brz_fx_ignore(module, "amount=1 mode=OFFSET");
}

static void put_ramp(cJSON *material, fx_node module)
{
    cJSON *json = brz_put_object(material, "ramp");
    brz_put(json, "colors", brz_fx_gradient(brz_fx_at(module, "gradient"), 4, FX_LIFE));
    brz_put_text(json, "by",
                 brz_fx_choice(module, "input", "LUMINANCE=luma RED=red ALPHA=alpha U=u V=v"));
    put_driven(material, json, "ramp.", "shift", brz_fx_at(module, "offset"), 0);
    brz_fx_ignore(module, "intensity=1 mode=REPLACE");
}

static void put_fresnel(cJSON *material, fx_node module)
{
    cJSON *json = brz_put_object(material, "fresnel");
    const char *fade = brz_fx_choice(module, "mode", "RIM=0 FADE_EDGES=-1 FADE_CENTER=1");
    brz_put_number(json, "power", brz_fx_number(module, "power", 2));
    brz_put_number(json, "fade", strtod(fade, NULL));
    brz_put(json, "color",
            fx_same(fade, "0") ? hdr_color(module, "color", 1, 3) : BRZ_NUMBERS(0, 0, 0));
    brz_fx_ignore(module, "color scale=1 strength.value=1 strength.scale");
}

static void put_lighting(cJSON *material, fx_node module)
{
    cJSON *json = brz_put_object(material, "shading");
    const char *map =
        brz_fx_choice(module, "bump", "NONE= HEIGHT=height_map NORMAL_MAP=normal_map");
    if (brz_fx_choice(module, "model", "LAMBERT= SIX_WAY=six_way")[0]) {
        const char *second = slot_image(brz_fx_at(module, "sixWayNegative"), "builtin:six_way_b");
        brz_put_text(json, "six_way", second);
        if (fx_same(second, "builtin:six_way_b"))
            brz_put_text(material, "texture", "builtin:six_way_a");
    } else {
        brz_put_text(json, "normals", brz_fx_choice(module, "normal", "SPHERE=sphere MESH=mesh"));
        brz_put_number(json, "bulge", brz_fx_number(module, "bulge", 1));
        brz_put_number(json, "wrap", brz_fx_number(module, "wrap", 0.3));
        brz_put_number(json, "bump", brz_fx_number(module, "bumpStrength", 1));
        brz_put_flag(json, "flip_green", brz_fx_number(module, "flipGreen", 0));
        if (fx_same(map, "height_map"))
            brz_put_text(json, map, slot_image(brz_fx_at(module, "height"), "builtin:noise"));
        if (fx_same(map, "normal_map"))
            brz_put_text(json, map, slot_image(brz_fx_at(module, "normalMap"), "builtin:noise"));
    }
    if (brz_fx_at(module, "lightDirection").tag)
        brz_put(json, "key_direction", brz_fx_vector(module, "lightDirection", 3, 0));
    brz_put(json, "key_color", hdr_color(module, "lightColor", 1, 3));
    brz_put_number(json, "ambient", brz_fx_number(module, "ambient", 0.35));
    brz_fx_ignore(module,
                  "normal bulge wrap bumpStrength flipGreen height normalMap sixWayNegative");
}

static void put_depth(cJSON *material, fx_node module)
{
    bool soft = brz_fx_number(module, "soft", 1);
    brz_put_number(material, "soft", soft * brz_fx_number(module, "distance", 1));
    brz_put_number(material, "soft_power", brz_fx_number(module, "power", 1));
}

static void put_camera_fade(cJSON *material, fx_node module)
{
    cJSON *json = brz_put_object(material, "camera_fade");
    brz_put_number(json, "start", brz_fx_number(module, "near", 0.5));
    brz_put_number(json, "length", brz_fx_number(module, "range", 2));
}

static void put_own_draw_state(fx_node data, cJSON *material)
{
    brz_put_text(material, "blend",
                 brz_fx_choice(data, "blend",
                               "ALPHA=alpha ADDITIVE=additive PREMULTIPLIED=premultiplied "
                               "SOFT_ADDITIVE=premultiplied MULTIPLY=multiply OPAQUE=opaque"));
    brz_put_text(material, "cull", brz_fx_number(data, "doubleSided", 0) ? "none" : "back");
    brz_put_flag(material, "depth_test", brz_fx_number(data, "depthTest", 1));
    brz_put_flag(material, "depth_write", brz_fx_number(data, "depthWrite", 0));
}

void brz_fx_kila_material(fx_node data, cJSON *material)
{
    static const struct {
        const char *key;
        void (*put)(cJSON *, fx_node);
    } modules[] = {
        {"dissolve", put_dissolve},     {"distortion", put_distortion}, {"ramp", put_ramp},
        {"fresnel", put_fresnel},       {"shading", put_lighting},      {"depth", put_depth},
        {"cameraFade", put_camera_fade}};
    brz_put_text(material, "type", "modular");
    if (!brz_fx_number(data, "slotRenderState", 0))
        put_own_draw_state(data, material);
    put_main(material, brz_fx_at(data, "main"));
    brz_put(material, "color", hdr_color(data, "color", 1, 4));
    brz_put(material, "emission", hdr_color(data, "emission", 0, 3));
    put_driven(material, material, "", "opacity", brz_fx_at(data, "alpha"), 1);
    put_driven(material, material, "", "intensity", brz_fx_at(data, "intensity"), 1);
    brz_put_number(material, "alpha_power", brz_fx_number(data, "alphaSharpen", 1));
    brz_put_number(material, "alpha_clip", brz_fx_number(data, "alphaClip", 0.01));
    brz_put_flag(material, "fog", brz_fx_number(data, "fog", 1));
    brz_fx_ignore(data, "blend doubleSided depthTest depthWrite backColor=1 vertexColor=MULTIPLY "
                        "worldLight=1");
    put_layers_and_masks(material, data);
    fx_node module;
    for (int i = 0; i < BRZ_COUNT(modules); i++)
        if (brz_fx_module(data, modules[i].key, &module))
            modules[i].put(material, module);
    if (brz_fx_module(data, "lit", &module))
        brz_put_number(material, "lit", brz_fx_number(module, "intensity", 1));
    if (brz_fx_module(data, "pixelate", &module))
        brz_put_number(material, "pixelate", brz_fx_number(module, "pixels", 16));
}

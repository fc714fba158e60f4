#include "import/photon/materials.h"

enum { MOST_REFERENCES = 8 };

/* The game's world is opaque, so its alpha is 1; its constant blend colour is never set, so 0. */
#define FACTORS                                                                                    \
    " ZERO=zero ONE=one SRC_COLOR=src_color ONE_MINUS_SRC_COLOR=one_minus_src_color"               \
    " DST_COLOR=dst_color ONE_MINUS_DST_COLOR=one_minus_dst_color DST_ALPHA=one"                   \
    " ONE_MINUS_DST_ALPHA=zero CONSTANT_COLOR=zero CONSTANT_ALPHA=zero SRC_ALPHA_SATURATE=zero"    \
    " ONE_MINUS_CONSTANT_COLOR=one ONE_MINUS_CONSTANT_ALPHA=one"
#define SRC_ALPHA "SRC_ALPHA=src_alpha"
#define ONE_MINUS_SRC_ALPHA "ONE_MINUS_SRC_ALPHA=one_minus_src_alpha"

static void put_blend(fx_node mode, cJSON *material)
{
    static const char *const named[][3] = {{"src_alpha", "one_minus_src_alpha", "alpha"},
                                           {"src_alpha", "one", "additive"},
                                           {"one", "one_minus_src_alpha", "premultiplied"},
                                           {"one", "zero", "opaque"}};
    const char *source =
        brz_fx_choice(mode, "srcColorFactor", SRC_ALPHA " " ONE_MINUS_SRC_ALPHA FACTORS);
    const char *destination =
        brz_fx_choice(mode, "dstColorFactor", ONE_MINUS_SRC_ALPHA " " SRC_ALPHA FACTORS);
    const char *equation = brz_fx_choice(
        mode, "blendFunc", "ADD=add SUB=subtract REVERSE_SUB=reverse_subtract MIN=min MAX=max");
    brz_fx_ignore(mode, "srcAlphaFactor dstAlphaFactor");
    const char *name = brz_fx_number(mode, "enableBlend", 1) ? NULL : "opaque";
    for (int i = 0; i < BRZ_COUNT(named) && !name && fx_same(equation, "add"); i++)
        if (fx_same(source, named[i][0]) && fx_same(destination, named[i][1]))
            name = named[i][2];
    brz_put_text(material, "blend", name);
    if (name)
        return;
    cJSON *rule = brz_put_object(material, "blend");
    brz_put_text(rule, "source", source);
    brz_put_text(rule, "destination", destination);
    brz_put_text(rule, "equation", fx_same(equation, "add") ? NULL : equation);
}

static void put_draw_state(fx_node slot, cJSON *material)
{
    put_blend(brz_fx_at(slot, "blendMode"), material);
    brz_put_text(material, "cull", brz_fx_number(slot, "cull", 1) ? "back" : "none");
    brz_put_flag(material, "depth_test", brz_fx_number(slot, "depthTest", 1));
    brz_put_flag(material, "depth_write", brz_fx_number(slot, "depthMask", 0));
}

/* What texture and sprite materials share. */
static void put_shading(fx_node data, cJSON *material)
{
    double hdr[4] = {0, 0, 0, 1};
    brz_fx_hdr_color(brz_fx_at(data, "hdr"), hdr);
    brz_put(material, brz_fx_choice(data, "hdrMode", "ADDITIVE=emission MULTIPLICATIVE=color"),
            brz_numbers(hdr, 3));
    brz_put_number(material, "alpha_clip", brz_fx_number(data, "discardThreshold", 0.1));
    fx_node module;
    if (brz_fx_module(data, "pixelArt", &module))
        brz_put_number(material, "pixelate", brz_fx_number(module, "bits", 8));
    if (brz_fx_module(data, "litParticles", &module))
        brz_put_number(material, "lit", brz_fx_number(module, "intensity", 1));
    if (brz_fx_module(data, "softParticles", &module)) {
        brz_put_number(material, "soft", brz_fx_number(module, "distance", 1));
        brz_put_number(material, "soft_power", brz_fx_number(module, "power", 1));
        brz_fx_ignore(module, "fade");
    }
}

static void texture_material(fx_node data, cJSON *material, fx_surface *surface, const char *id)
{
    if (!brz_fx_put_texture(data, material, id))
        brz_fx_put_stand_in(data, material, surface, "texture", id);
    put_shading(data, material);
}

static void sprite_material(fx_node data, cJSON *material, fx_surface *surface, const char *id)
{
    if (!brz_fx_put_sprite(data, material, id))
        brz_fx_put_stand_in(data, material, surface, "sprite", id);
    put_shading(data, material);
}

static void block_material(fx_node data, cJSON *material, fx_surface *surface)
{
    const char *id = surface->block_texture;
    sprite_material(data, material, surface, id ? id : "minecraft:block/atlas");
}

static void built_in_material(fx_node nothing, cJSON *material, fx_surface *surface,
                              const char *name)
{
    if (fx_same(name, "circle"))
        brz_fx_shader_material(nothing, material, surface);
    else if (fx_same(name, "block_atlas"))
        block_material(nothing, material, surface);
    else
        texture_material(nothing, material, surface,
                         fx_printf(nothing, "photon:textures/particle/%s.png", name));
}

/* Returns a name that suits the material. */
static const char *paint(fx_node typed, cJSON *material, fx_surface *surface, int references)
{
    const char *type = brz_fx_text(typed, "type", "custom_shader"), *name = type;
    fx_node data = brz_fx_at(typed, "data");
    if (fx_same(type, "ui_resource_material") && references < MOST_REFERENCES) {
        bool built_in;
        fx_node target = brz_fx_follow(brz_fx_at(data, "resourcePath"), &name, &built_in);
        if (built_in) {
            built_in_material(target, material, surface, name);
        } else if (target.tag) {
            target.path = name;
            paint(target, material, surface, references + 1);
            brz_fx_list_unread(target);
        } else {
            brz_fx_put_stand_in(data, material, surface, "material", name);
        }
    } else if (fx_same(type, "texture")) {
        name = brz_fx_text(data, "texture", "photon:textures/particle/circle.png");
        texture_material(data, material, surface, name);
    } else if (fx_same(type, "sprite")) {
        name = brz_fx_text(data, "spriteLocation", "minecraft:generic_0");
        sprite_material(data, material, surface, name);
    } else if (fx_same(type, "block_atlas")) {
        block_material(data, material, surface);
    } else if (fx_same(type, "custom_shader")) {
        name = brz_fx_text(data, "shaderLocation", "photon:circle");
        brz_fx_shader_material(data, material, surface);
    } else if (fx_same(type, "kila_material")) {
        brz_fx_kila_material(data, material);
    } else {
        brz_fx_ignore(data, "");
        brz_put_text(material, "texture",
                     surface->form == FX_SOLID ? "builtin:square" : "builtin:glow");
        brz_fx_lose(data, "a material of type %s has no equivalent; a plain one stands in", type);
    }
    return name;
}

static const char *add_material(fx_node node, cJSON *material, const char *stem)
{
    cJSON *materials = node.importer->materials, *other;
    for (int copy = 1;; copy++) {
        const char *name = copy == 1 ? stem : fx_printf(node, "%s_%d", stem, copy);
        if (!(other = brz_json_get(materials, name)))
            return brz_put(materials, name, material)->string;
        if (cJSON_Compare(other, material, true)) {
            cJSON_Delete(material);
            return other->string;
        }
    }
}

const char *brz_fx_material(fx_node slot, fx_surface *surface)
{
    cJSON *material = cJSON_CreateObject();
    brz_put_text(material, "type", "texture");
    brz_put_text(material, "texture", "builtin:glow");
    put_draw_state(slot, material);
    const char *name = paint(brz_fx_at(slot, "material"), material, surface, 0);
    if (surface->shaded)
        brz_put_flag(material, "face_shade", true);
    /* What faces the eye has no back, and a ribbon's side depends on how the host mod moves it. */
    if (surface->form == FX_SPRITE || surface->form == FX_RIBBON)
        cJSON_DeleteItemFromObject(material, "cull");
    const char *blend = cJSON_GetStringValue(brz_json_get(material, "blend"));
    if (cJSON_IsTrue(brz_json_get(material, "depth_write")) == (blend && fx_same(blend, "opaque")))
        cJSON_DeleteItemFromObject(material, "depth_write");
    return add_material(slot, material, brz_fx_plain_name(slot, name));
}

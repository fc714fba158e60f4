#include "scene/material.h"
#include "scene/reader.h"

#define BRZ_STRUCT brz_sprite_keys
static const brz_field sprite_fields[] = {
    {BRZ_KEY(atlas), BRZ_ASSET, NULL,
     "A JSON file that names the texture's regions, as TexturePacker and Aseprite write it.",
     .refers_to = BRZ_OTHER_FILE},
    {BRZ_KEY_AS("sprite", name), BRZ_TEXT, NULL, "The name of a region in the `atlas`."},
    {BRZ_KEY(region), BRZ_VEC4, NULL,
     "A region given directly: x, y, width and height in texels, from the top left.",
     BRZ_RANGE(0, BRZ_MAX_TEXTURE_SIDE), .rival = "sprite"},
    {BRZ_KEY(grid), BRZ_INT_PAIR, "[1, 1]",
     "Divides the region, or the whole texture, into columns and rows of frames.",
     BRZ_RANGE(1, BRZ_MAX_TEXTURE_SIDE)},
    {BRZ_KEY(frame), BRZ_NUMBER, "0", "Which of them, row by row. It is rounded down, and wraps.",
     BRZ_RANGE(0, 1e6), .forms = BRZ_ANY_FORM},
    {0},
};
#undef BRZ_STRUCT

static bool finish_sprite(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    const brz_sprite_keys *sprite = item;
    if (!sprite->name != !sprite->atlas.name)
        return brz_reject(reader, path, "\"atlas\" and \"sprite\" need each other");
    if (brz_json_get(json, "region") && (sprite->region[2] < 1 || sprite->region[3] < 1))
        return brz_reject(reader, BRZ_STEP(path, "region"),
                          "the width and height must be at least 1 texel");
    return true;
}

static const brz_table sprite_table = {"sprite", NULL, sizeof(brz_sprite_keys), sprite_fields,
                                       .finish = finish_sprite};

enum {
    STOCK = BRZ_KIND(BRZ_MATERIAL_TEXTURE) | BRZ_KIND(BRZ_MATERIAL_SPRITE) |
            BRZ_KIND(BRZ_MATERIAL_MODULAR),
    PROGRAMS = BRZ_KIND(BRZ_MATERIAL_SHADER) | BRZ_KIND(BRZ_MATERIAL_GRAPH),
};

#define BRZ_STRUCT brz_material
static const brz_field fields[] = {
    {BRZ_KEY(type), BRZ_CHOICE, "\"texture\"", "The kind of material.",
     BRZ_CHOICES("texture", "sprite", "block_atlas", "modular", "shader", "graph")},
    {BRZ_KEY(texture), BRZ_ASSET, "\"builtin:glow\"", "An image file or a built-in texture.",
     .kinds = STOCK | PROGRAMS},
    {BRZ_KEY(filter), BRZ_CHOICE, "\"mipmap\"",
     "How textures are sampled. `pixel` keeps pixel art crisp, with smooth texel borders.",
     BRZ_FILTER_CHOICES, .kinds = STOCK | PROGRAMS},
    {BRZ_KEY(pixelate), BRZ_INT, "0", "Paints in this many flat cells a side; 0 for none.",
     BRZ_RANGE(0, 4096), .kinds = STOCK},
    {BRZ_KEY(color), BRZ_RGBA, "[1, 1, 1]", "Multiplies the texture; over 1 is HDR.",
     BRZ_AT_LEAST(0), .forms = BRZ_KEYS, .kinds = STOCK | PROGRAMS},
    {BRZ_KEY(emission), BRZ_RGB, "[0, 0, 0]", "Added to the colour after lighting.",
     BRZ_AT_LEAST(0), .forms = BRZ_KEYS, .kinds = STOCK},
    {BRZ_KEY(lit), BRZ_STRENGTH, "0", "How strongly dynamic lights show on it.", BRZ_RANGE(0, 16),
     .forms = BRZ_KEYS, .kinds = STOCK},
    {BRZ_KEY(alpha_clip), BRZ_NUMBER, "0", "Pixels with less alpha are not drawn.", BRZ_RANGE(0, 1),
     .forms = BRZ_KEYS, .kinds = STOCK | PROGRAMS},
    {NULL, 0, BRZ_EMBEDDED, .table = &brz_blend_table},
    {BRZ_KEY(soft), BRZ_NUMBER, "0",
     "Fades out over this many blocks in front of an opaque surface; 0 for a hard cut.",
     BRZ_RANGE(0, 64), .forms = BRZ_KEYS, .kinds = STOCK | PROGRAMS},
    {BRZ_KEY(soft_power), BRZ_NUMBER, "1", "Raises the fade of `soft` to a power.",
     BRZ_RANGE(0.01, 16), .kinds = STOCK | PROGRAMS},
    {BRZ_KEY(cull), BRZ_CHOICE, "\"none\"", "Which faces are not drawn.",
     BRZ_CHOICES("none", "back", "front")},
    {BRZ_KEY(depth_test), BRZ_BOOL, "true", "False draws it through walls."},
    {BRZ_KEY(depth_write), BRZ_BOOL, NULL,
     "It hides what is drawn later and lies behind it. The default is true for `opaque` blending."},
    {BRZ_KEY(fog), BRZ_BOOL, "true", "It fades into the world's `distance_fog`, if there is one.",
     .kinds = STOCK | PROGRAMS},
    {BRZ_KEY(face_shade), BRZ_BOOL, "false",
     "Darkens the sides and undersides of mesh particles and tubes, as the world's blocks are.",
     .kinds = STOCK},
    {BRZ_KEY_AS(NULL, sprite), BRZ_EMBEDDED, .table = &sprite_table,
     .kinds = BRZ_KIND(BRZ_MATERIAL_SPRITE)},
    {BRZ_KEY_AS(NULL, modules), BRZ_EMBEDDED, .table = &brz_modules_table,
     .kinds = BRZ_KIND(BRZ_MATERIAL_MODULAR)},
    {BRZ_KEY_AS(NULL, shader), BRZ_EMBEDDED, .table = &brz_shader_material_table,
     .kinds = PROGRAMS},
    {0},
};

static bool finish_material(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    brz_material *material = item;
    if (!brz_json_get(json, "depth_write"))
        material->depth_write = material->blend == BRZ_BLEND_OPAQUE;
    if (material->type == BRZ_MATERIAL_BLOCK_ATLAS) {
        material->filter = BRZ_FILTER_PIXEL;
        material->color = (brz_value){.width = 4, .constant = {1, 1, 1, 1}};
        material->alpha_clip = (brz_value){.width = 1, .constant = {0.1}};
        material->fog = material->face_shade = true;
    }
    if (material->modules.shading && material->modules.shading->six_way.name) {
        if (!brz_json_get(json, "texture"))
            return brz_reject(reader, path,
                              "six-way shading needs the first of its two maps as \"texture\", "
                              "such as \"builtin:six_way_a\"");
        material->texture.kind = BRZ_DATA_TEXTURE;
    }
    return true;
}

const brz_table brz_material_table = {
    "material",           "How particles, trails and beams are painted.",
    sizeof(brz_material), fields,
    .typed = true,        .finish = finish_material};

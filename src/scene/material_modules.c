#include "scene/material_modules.h"

#include "scene/reader.h"

#define MATERIAL_FORMS .forms = BRZ_ANY_FORM
#define TABLE(name, doc, finisher)                                                                 \
    static const brz_table name##_table = {#name, doc, sizeof(brz_##name), name##_fields,          \
                                           .finish = (finisher)}

#define BRZ_STRUCT brz_placement
static const brz_field placement_fields[] = {
    {BRZ_KEY(tiling), BRZ_VEC2, "[1, 1]", "How many times the texture fits across and down.",
     BRZ_RANGE(-1e4, 1e4), MATERIAL_FORMS},
    {BRZ_KEY(offset), BRZ_VEC2, "[0, 0]", "Added to the texture's coordinates.",
     BRZ_RANGE(-1e4, 1e4), MATERIAL_FORMS},
    {BRZ_KEY(scroll), BRZ_VEC2, "[0, 0]",
     "Added to the coordinates each second. In a seamless loop it is rounded to whole repeats.",
     BRZ_RANGE(-1e4, 1e4)},
    {0},
};
#undef BRZ_STRUCT
TABLE(placement, NULL, NULL);

#define BRZ_STRUCT brz_stencil
static const brz_field stencil_fields[] = {
    {BRZ_KEY(texture), BRZ_ASSET, "\"builtin:noise\"", "The pattern.",
     .refers_to = BRZ_DATA_TEXTURE},
    {BRZ_KEY(channel), BRZ_CHOICE, "\"red\"", "What is read from the texture.",
     BRZ_CHOICES("red", "green", "blue", "alpha", "luma")},
    {BRZ_KEY(repeat), BRZ_BOOL, "true", "The texture repeats past its edges."},
    {BRZ_KEY(invert), BRZ_BOOL, "false", "Uses one minus the channel."},
    {BRZ_KEY_AS(NULL, placement), BRZ_EMBEDDED, .table = &placement_table},
    {0},
};
#undef BRZ_STRUCT
TABLE(stencil, NULL, NULL);

#define BRZ_STRUCT brz_shading
static const brz_field shading_fields[] = {
    {BRZ_KEY(normals), BRZ_CHOICE, "\"auto\"",
     "Shades the texture's square as a ball, or by the geometry's own normals. `auto` is `mesh` "
     "for mesh particles and tubes, and `sphere` for the rest. With `six_way`, it shapes only "
     "`fresnel`.",
     BRZ_CHOICES("auto", "sphere", "mesh")},
    {BRZ_KEY(bulge), BRZ_NUMBER, "1",
     "How round `sphere` normals are; 0 is flat. With `six_way`, it shapes only `fresnel`.",
     BRZ_RANGE(0, 1), MATERIAL_FORMS},
    {BRZ_KEY(normal_map), BRZ_ASSET, NULL, "Tilts the normal: red to the right, green up.",
     .refers_to = BRZ_DATA_TEXTURE},
    {BRZ_KEY(flip_green), BRZ_BOOL, "false",
     "With `normal_map`: its green points down, as in DirectX."},
    {BRZ_KEY(height_map), BRZ_ASSET, NULL, "Raises the surface by 0.1 blocks where red is 1.",
     .refers_to = BRZ_DATA_TEXTURE},
    {BRZ_KEY(bump), BRZ_NUMBER, "1", "The strength of `normal_map` and `height_map`.",
     BRZ_RANGE(0, 16), MATERIAL_FORMS},
    {BRZ_KEY(wrap), BRZ_NUMBER, "0.3", "How far light reaches round to the far side.",
     BRZ_RANGE(0, 1), MATERIAL_FORMS},
    {BRZ_KEY(six_way), BRZ_ASSET, NULL,
     "Lights by six-way maps in place of a normal. This one's colours are the picture lit from the "
     "left, bottom and front; the material's `texture` holds right, top and back.",
     .refers_to = BRZ_DATA_TEXTURE},
    {BRZ_KEY(key_direction), BRZ_VEC3, "[0.5, 1, 0.35]", "Towards the key light, in world axes.",
     MATERIAL_FORMS},
    {BRZ_KEY(key_color), BRZ_RGB, "[1, 1, 1]", "The key light's colour.", BRZ_AT_LEAST(0),
     MATERIAL_FORMS},
    {BRZ_KEY(ambient), BRZ_NUMBER, "0.35", "The light on the side away from the key light.",
     BRZ_RANGE(0, 1), MATERIAL_FORMS},
    {0},
};
#undef BRZ_STRUCT

static bool finish_shading(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    static const char *const need_normals[] = {"normal_map", "flip_green", "height_map", "bump",
                                               "wrap"};
    const brz_shading *shading = item;
    for (int i = 0; shading->six_way.name && i < BRZ_COUNT(need_normals); i++)
        if (brz_json_get(json, need_normals[i]))
            return brz_reject(reader, BRZ_STEP(path, need_normals[i]),
                              "six-way lighting uses no normal; remove this key or \"six_way\"");
    return true;
}
TABLE(shading, "Gives a flat particle a shape that light can model.", finish_shading);

#define BRZ_STRUCT brz_layer
static const brz_field layer_fields[] = {
    {BRZ_KEY(texture), BRZ_ASSET, "\"builtin:clouds\"", "The layer's image."},
    {BRZ_KEY(repeat), BRZ_BOOL, "true", "The texture repeats past its edges."},
    {BRZ_KEY(mode), BRZ_CHOICE, "\"multiply\"",
     "How it joins what is under it. Only `multiply` changes alpha.",
     BRZ_CHOICES("multiply", "add", "mix", "screen")},
    {BRZ_KEY(color), BRZ_RGBA, "[1, 1, 1]", "Multiplies the image.", BRZ_AT_LEAST(0),
     MATERIAL_FORMS},
    {BRZ_KEY(strength), BRZ_NUMBER, "1", "0 turns the layer off.", BRZ_RANGE(0, 1), MATERIAL_FORMS},
    {BRZ_KEY_AS(NULL, placement), BRZ_EMBEDDED, .table = &placement_table},
    {0},
};
#undef BRZ_STRUCT
TABLE(layer, "A further image over a material's texture.", NULL);

#define BRZ_STRUCT brz_distortion
static const brz_field distortion_fields[] = {
    {BRZ_KEY(texture), BRZ_ASSET, "\"builtin:noise\"",
     "Red pushes along u and green along v; a half is no push.", .refers_to = BRZ_DATA_TEXTURE},
    {BRZ_KEY(strength), BRZ_NUMBER, "0.1", "The greatest push, in widths of the particle.",
     BRZ_RANGE(-16, 16), MATERIAL_FORMS},
    {BRZ_KEY_AS(NULL, placement), BRZ_EMBEDDED, .table = &placement_table},
    {0},
};
#undef BRZ_STRUCT
TABLE(distortion, "Pushes the coordinates of the texture, layers and dissolve about.", NULL);

#define BRZ_STRUCT brz_mask
static const brz_field mask_fields[] = {
    {BRZ_KEY_AS(NULL, pattern), BRZ_EMBEDDED, .table = &stencil_table},
    {BRZ_KEY(strength), BRZ_NUMBER, "1", "0 turns the mask off.", BRZ_RANGE(0, 1), MATERIAL_FORMS},
    {0},
};
#undef BRZ_STRUCT
TABLE(mask, "A pattern that multiplies alpha.", NULL);

#define BRZ_STRUCT brz_dissolve
static const brz_field dissolve_fields[] = {
    {BRZ_KEY_AS(NULL, pattern), BRZ_EMBEDDED, .table = &stencil_table},
    {BRZ_KEY(amount), BRZ_NUMBER, "{\"curve\": [[0, 0], [1, 1]]}", "0 is whole and 1 is gone.",
     BRZ_RANGE(0, 1), MATERIAL_FORMS},
    {BRZ_KEY(softness), BRZ_NUMBER, "0.02", "The range of the pattern over which alpha fades.",
     BRZ_RANGE(0, 1), MATERIAL_FORMS},
    {BRZ_KEY(edge_width), BRZ_NUMBER, "0.1", "The range of the pattern that takes `edge_color`.",
     BRZ_RANGE(0, 1), MATERIAL_FORMS},
    {BRZ_KEY(edge_color), BRZ_RGB, "[3, 1, 0.2]", "The edge shines in this colour, unlit.",
     BRZ_AT_LEAST(0), MATERIAL_FORMS},
    {0},
};
#undef BRZ_STRUCT
TABLE(dissolve, "Eats the particle away where a pattern is lowest.", NULL);

#define BRZ_STRUCT brz_ramp
static const brz_field ramp_fields[] = {
    {BRZ_KEY(by), BRZ_CHOICE, "\"luma\"", "What picks the place on the gradient.",
     BRZ_CHOICES("red", "green", "blue", "alpha", "luma", "u", "v")},
    {BRZ_KEY(colors), BRZ_RGBA, NULL,
     "A `curve` from 0 to 1. Its colour replaces the texture's, and its alpha multiplies.",
     BRZ_AT_LEAST(0), .forms = BRZ_CURVE, .required = true},
    {BRZ_KEY(shift), BRZ_NUMBER, "0", "Added to the place.", BRZ_RANGE(-1, 1), MATERIAL_FORMS},
    {0},
};
#undef BRZ_STRUCT

static bool finish_ramp(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)reader, (void)json, (void)path;
    brz_ramp *ramp = item;
    for (int step = 0; step < BRZ_RAMP_STEPS + 2; step++) {
        double place = (double)BRZ_MIN(step, BRZ_RAMP_STEPS) / BRZ_RAMP_STEPS;
        brz_floats_at(&ramp->colors, &(brz_moment){.life = place}, ramp->table[step], 4);
    }
    return true;
}
TABLE(ramp, "Recolours the texture through a gradient.", finish_ramp);

#define BRZ_STRUCT brz_contact
static const brz_field contact_fields[] = {
    {BRZ_KEY(distance), BRZ_NUMBER, "0.25", "The depth in blocks over which the glow fades.",
     BRZ_RANGE(0.001, 64), MATERIAL_FORMS},
    {BRZ_KEY(color), BRZ_RGB, "[1, 1, 1]", "The light added.", BRZ_AT_LEAST(0), MATERIAL_FORMS},
    {0},
};
#undef BRZ_STRUCT
TABLE(contact, "A glow where the particle meets an opaque surface.", NULL);

#define BRZ_STRUCT brz_camera_fade
static const brz_field camera_fade_fields[] = {
    {BRZ_KEY(start), BRZ_NUMBER, "0.5", "Nearer than this, nothing shows.", BRZ_AT_LEAST(0),
     MATERIAL_FORMS},
    {BRZ_KEY(length), BRZ_NUMBER, "2", "This much farther, all of it shows.", BRZ_AT_LEAST(0.001),
     MATERIAL_FORMS},
    {0},
};
#undef BRZ_STRUCT
TABLE(camera_fade, "Fades whatever comes close to the camera.", NULL);

#define BRZ_STRUCT brz_fresnel
static const brz_field fresnel_fields[] = {
    {BRZ_KEY(power), BRZ_NUMBER, "3", "Higher makes the rim thinner.", BRZ_RANGE(0.01, 64),
     MATERIAL_FORMS},
    {BRZ_KEY(color), BRZ_RGB, "[1, 1, 1]", "The light added at the rim.", BRZ_AT_LEAST(0),
     MATERIAL_FORMS},
    {BRZ_KEY(fade), BRZ_NUMBER, "0", "1 leaves only the rim; -1 leaves all but the rim.",
     BRZ_RANGE(-1, 1), MATERIAL_FORMS},
    {0},
};
#undef BRZ_STRUCT
TABLE(fresnel, "A glow or fade where the surface turns away from the eye.", NULL);

#define BRZ_STRUCT brz_driver
static const brz_field driver_fields[] = {
    {BRZ_KEY(key), BRZ_TEXT, NULL,
     "The number to drive, such as `dissolve.amount` or `layers[0].strength`.", .required = true},
    {BRZ_KEY(by), BRZ_CHOICE, NULL, "What drives it. The first four are the particle's colour.",
     BRZ_CHOICES("red", "green", "blue", "alpha", "trail_life", "trail_position", "life", "age",
                 "speed", "random", "custom"),
     .required = true},
    {BRZ_KEY(index), BRZ_INT, "0",
     "When `by` is `custom`: which number of the emitter's `custom_data`.", BRZ_RANGE(0, 15)},
    {BRZ_KEY(scale), BRZ_NUMBER, "1", "The number becomes its own value + `scale` × the driver."},
    {0},
};
#undef BRZ_STRUCT

static bool finish_driver(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    if (brz_json_get(json, "index") && ((const brz_driver *)item)->by != BRZ_BY_CUSTOM)
        return brz_reject(reader, BRZ_STEP(path, "index"), "this is only for \"by\": \"custom\"");
    return true;
}
TABLE(driver, "Makes one of a material's numbers follow the particle.", finish_driver);

#define MODULE(name, doc)                                                                          \
    {                                                                                              \
        BRZ_KEY(name), BRZ_MODULE, NULL, doc, .table = &name##_table                               \
    }

#define BRZ_STRUCT brz_modules
static const brz_field fields[] = {
    {BRZ_KEY_AS(NULL, placement), BRZ_EMBEDDED, .table = &placement_table},
    {BRZ_KEY(repeat), BRZ_BOOL, NULL,
     "The texture repeats past its edges. The default is true if it has `tiling` or `scroll`."},
    {BRZ_KEY(twirl), BRZ_NUMBER, "0",
     "Winds the textures round the centre, by this many degrees at the edge.",
     BRZ_RANGE(-36000, 36000), MATERIAL_FORMS},
    {BRZ_KEY(intensity), BRZ_NUMBER, "1", "Multiplies the lit colour.", BRZ_AT_LEAST(0),
     MATERIAL_FORMS},
    {BRZ_KEY(opacity), BRZ_NUMBER, "1", "Multiplies alpha.", BRZ_RANGE(0, 16), MATERIAL_FORMS},
    {BRZ_KEY(alpha_power), BRZ_NUMBER, "1", "Raises alpha to this power; higher is thinner.",
     BRZ_RANGE(0.01, 16), MATERIAL_FORMS},
    MODULE(shading, "Normals, a key light and six-way lighting."),
    {BRZ_KEY(layers), BRZ_LIST, NULL, "Further images.", .max = BRZ_MAX_LAYERS,
     .table = &layer_table},
    MODULE(distortion, "Wobbles the textures."),
    {BRZ_KEY(masks), BRZ_LIST, NULL, "Patterns that multiply alpha.", .max = BRZ_MAX_LAYERS,
     .table = &mask_table},
    MODULE(dissolve, "Burns away, with a shining edge."),
    MODULE(ramp, "Recolours through a gradient."),
    MODULE(contact, "Glows where it meets the world."),
    MODULE(camera_fade, "Fades near the camera."),
    MODULE(fresnel, "A rim glow or fade."),
    {BRZ_KEY(drivers), BRZ_LIST, NULL, "Numbers that follow the particle.", .max = BRZ_MAX_DRIVERS,
     .table = &driver_table},
    {0},
};

static bool finish_modules(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    brz_modules *modules = item;
    if (!brz_json_get(json, "repeat"))
        modules->repeat = brz_json_get(json, "tiling") || brz_json_get(json, "scroll");
    return brz_resolve_drivers(reader, path, modules);
}

const brz_table brz_modules_table = {"modular", NULL, sizeof(brz_modules), fields,
                                     .finish = finish_modules};

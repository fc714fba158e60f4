#include "scene/lights.h"
#include "scene/object_type.h"
#include "scene/reader.h"

enum {
    POINT = BRZ_KIND(BRZ_POINT_LIGHT),
    SPOT = BRZ_KIND(BRZ_SPOT_LIGHT),
    DIRECTIONAL = BRZ_KIND(BRZ_DIRECTIONAL_LIGHT),
    AREA = BRZ_KIND(BRZ_AREA_LIGHT),
    RANGED = POINT | SPOT | AREA,
};

bool brz_read_falloff(brz_reader *reader, const brz_field *field, const cJSON *json,
                      const brz_path *path, void *member)
{
    (void)field;
    const brz_field name = {.type = BRZ_CHOICE,
                            BRZ_CHOICES("photon", "urp", "unity_builtin", "smooth", "linear")};
    const brz_field curve = {.type = BRZ_NUMBER, BRZ_AT_LEAST(0), .forms = BRZ_CURVE};
    brz_falloff *falloff = member;
    falloff->named = true;
    if (cJSON_IsString(json))
        return brz_read_field(reader, &name, json, path, &falloff->kind);
    if (!brz_json_get(json, "curve"))
        return brz_reject_type(reader, path, "a falloff's name or {\"curve\": [...]}", json);
    brz_value *value = brz_arena_alloc(reader->arena, 1, sizeof *value);
    falloff->kind = BRZ_FALLOFF_CURVE;
    falloff->curve = value;
    return brz_read_value(reader, &curve, json, path, value);
}

#define BRZ_STRUCT brz_light_keys
static const brz_field light_fields[] = {
    {BRZ_KEY(color), BRZ_RGB, "[1, 1, 1]", "The light's colour.", BRZ_AT_LEAST(0),
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(intensity), BRZ_NUMBER, "10", "Multiplies the colour.", BRZ_AT_LEAST(0),
     BRZ_OBJECT_FORMS, .kinds = RANGED},
    {BRZ_KEY(intensity), BRZ_NUMBER, "1", "Multiplies the colour.", BRZ_AT_LEAST(0),
     BRZ_OBJECT_FORMS, .kinds = DIRECTIONAL},
    {BRZ_KEY(range), BRZ_NUMBER, "10", "The distance at which the light ends.", BRZ_RANGE(0, 1e6),
     BRZ_OBJECT_FORMS, .kinds = RANGED},
    {BRZ_KEY(falloff), BRZ_CUSTOM, NULL,
     "How it fades with distance: `photon`, `urp`, `unity_builtin`, `smooth`, `linear`, or a "
     "`curve` over distance/range. The default is `render.falloff`.",
     BRZ_FALLOFF_READER, .kinds = RANGED},
    {BRZ_KEY(direction), BRZ_VEC3, "[0, -1, 0]",
     "The way the light travels, in its own axes and of any length.", BRZ_OBJECT_FORMS,
     .kinds = SPOT | DIRECTIONAL | AREA},
    {BRZ_KEY(inner_angle), BRZ_NUMBER, "20", "The half-angle of the cone's full brightness.",
     BRZ_RANGE(0, 180), BRZ_OBJECT_FORMS, .kinds = SPOT},
    {BRZ_KEY(outer_angle), BRZ_NUMBER, "35", "The half-angle at which the cone ends.",
     BRZ_RANGE(0, 180), BRZ_OBJECT_FORMS, .kinds = SPOT},
    {BRZ_KEY(cookie), BRZ_ASSET, NULL, "A texture projected across the outer cone.", .kinds = SPOT,
     .refers_to = BRZ_COLOR_TEXTURE},
    {BRZ_KEY(size), BRZ_VEC2, "[1, 1]", "The rectangle's width and height.", BRZ_RANGE(0, 1e4),
     BRZ_OBJECT_FORMS, .kinds = AREA},
    {BRZ_KEY(cast_shadows), BRZ_BOOL, "true", "Whether blocks and meshes stop it."},
    {BRZ_KEY(source_radius), BRZ_NUMBER, "0.15", "The source's size; 0 gives hard shadows.",
     BRZ_RANGE(0, 8), BRZ_OBJECT_FORMS, .kinds = POINT | SPOT},
    {BRZ_KEY(source_radius), BRZ_NUMBER, "0.01",
     "The tangent of the source's angular radius; 0 gives hard shadows.", BRZ_RANGE(0, 1),
     BRZ_OBJECT_FORMS, .kinds = DIRECTIONAL},
    {BRZ_KEY(shadow_near), BRZ_NUMBER, "0.3", "Nothing this close to the light casts a shadow.",
     BRZ_RANGE(0, 1e6), .kinds = RANGED},
    {BRZ_KEY(volumetric), BRZ_STRENGTH, "0", "The strength of its halo or beam in the air.",
     BRZ_AT_LEAST(0), BRZ_OBJECT_FORMS, .kinds = POINT | SPOT},
    {BRZ_KEY(flicker), BRZ_NUMBER, "0", "The share of the intensity that wavers.", BRZ_RANGE(0, 1),
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(flicker_speed), BRZ_NUMBER, "8", "With `flicker`: how many times a second it wavers.",
     BRZ_RANGE(0, 1000)},
    {0},
};
#undef BRZ_STRUCT

const brz_table brz_light_table = {"light", "A light.", sizeof(brz_light_keys), light_fields};

static bool finish_tint(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)json;
    int facets = ((const brz_tint_keys *)item)->facets;
    return facets == 0 || facets >= 6 ||
           brz_reject(reader, BRZ_STEP(path, "facets"), "give at least 6, or 0 for a sphere");
}

#define BRZ_STRUCT brz_tint_keys
static const brz_field tint_fields[] = {
    {BRZ_KEY(radius), BRZ_NUMBER, "3", "The sphere's radius.", BRZ_RANGE(0, 1e6), BRZ_OBJECT_FORMS},
    {BRZ_KEY(color), BRZ_RGB, "[0.3, 0.25, 0.1]", "The tint of each band.", BRZ_AT_LEAST(0),
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(bands), BRZ_INT, "1", "Nested spheres, evenly spaced out to the radius.",
     BRZ_RANGE(1, BRZ_MAX_BANDS)},
    {BRZ_KEY(facets), BRZ_INT, "0",
     "Flat sides of a low-poly shape in place of the sphere: 0 for none, or 6 to 80.",
     BRZ_RANGE(0, BRZ_MAX_FACETS)},
    {0},
};
#undef BRZ_STRUCT

const brz_table brz_tint_table = {"geometry_light", "A sphere that tints the surfaces inside it.",
                                  sizeof(brz_tint_keys), tint_fields, .finish = finish_tint};

#define BRZ_STRUCT brz_fog_noise
static const brz_field noise_fields[] = {
    {BRZ_KEY(amount), BRZ_NUMBER, "0.7", "How far the density strays from its mean.",
     BRZ_RANGE(0, 1)},
    {BRZ_KEY(size), BRZ_NUMBER, "3", "The width of a wisp, in blocks.", BRZ_RANGE(0.1, 1e4)},
    {BRZ_KEY(drift), BRZ_VEC3, "[0.3, 0, 0.1]", "Blocks a second.", BRZ_RANGE(-1000, 1000)},
    {BRZ_KEY(octaves), BRZ_INT, "2", "Layers of ever finer detail.", BRZ_RANGE(1, 4)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table noise_table = {"fog_noise", "Drifting wisps.", sizeof(brz_fog_noise),
                                      noise_fields};

#define BRZ_STRUCT brz_fog_keys
static const brz_field fog_fields[] = {
    {BRZ_KEY(shape), BRZ_CHOICE, "\"box\"", "One block across; `scale` gives it its size.",
     BRZ_CHOICES("box", "sphere")},
    {BRZ_KEY(density), BRZ_NUMBER, "1", "1 scatters a tenth of the light in each block.",
     BRZ_RANGE(0, 1e4), BRZ_OBJECT_FORMS},
    {BRZ_KEY(edge_falloff), BRZ_NUMBER, "0.3", "The share of the way in over which it thickens.",
     BRZ_RANGE(0, 1), BRZ_OBJECT_FORMS},
    {BRZ_KEY(absorption), BRZ_NUMBER, "0.5", "How much it hides what is behind.", BRZ_RANGE(0, 100),
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(color), BRZ_RGB, "[1, 1, 1]", "Multiplies the light it scatters.", BRZ_AT_LEAST(0),
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(emission), BRZ_RGB, "[0, 0, 0]", "Its own glow.", BRZ_AT_LEAST(0), BRZ_OBJECT_FORMS},
    {BRZ_KEY(noise), BRZ_MODULE, NULL, "Drifting wisps.", .table = &noise_table},
    {0},
};

const brz_table brz_fog_table = {"fog", "A volume that scatters every light.", sizeof(brz_fog_keys),
                                 fog_fields};

#include "scene/light_emission.h"

#define BRZ_STRUCT brz_carrier_keys
static const brz_field carrier_fields[] = {
    {BRZ_KEY(enabled), BRZ_BOOL, "true", "Whether any particle shines.", .forms = BRZ_KEYS},
    {BRZ_KEY(ratio), BRZ_NUMBER, "1", "The share of the particles that may shine.",
     BRZ_RANGE(0, 1)},
    {BRZ_KEY(max_lights), BRZ_INT, "32", "The most that shine at once.",
     BRZ_RANGE(0, BRZ_MAX_LIGHTS)},
    {BRZ_KEY(pick), BRZ_CHOICE, "\"spread\"",
     "Which shine when there are more than `max_lights`: some of every age, or the oldest, as in "
     "Photon.",
     BRZ_CHOICES("spread", "oldest")},
    {BRZ_KEY(use_particle_color), BRZ_BOOL, "true", "Multiplies the colour by the particle's."},
    {BRZ_KEY(alpha_affects_intensity), BRZ_BOOL, "true", "Fades the light with the particle."},
    {BRZ_KEY(size_affects_range), BRZ_BOOL, "false",
     "Multiplies its reach by the particle's size."},
    {0},
};
#undef BRZ_STRUCT

static const brz_table carrier_table = {"light_emission", NULL, sizeof(brz_carrier_keys),
                                        carrier_fields};

#define BRZ_STRUCT brz_spot_keys
static const brz_field spot_fields[] = {
    {BRZ_KEY(inner_angle), BRZ_NUMBER, "20", "Half the width of the fully lit cone.",
     BRZ_RANGE(0, 180), BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(outer_angle), BRZ_NUMBER, "35", "Half the width of the whole cone.", BRZ_RANGE(0, 180),
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(align_to_velocity), BRZ_BOOL, "true", "A moving particle shines ahead of itself."},
    {BRZ_KEY(direction), BRZ_VEC3, "[0, -1, 0]",
     "Where it shines at rest, or without `align_to_velocity`.", BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(space), BRZ_CUSTOM, "\"local\"", "The axes of `direction`.", BRZ_SPACE_READER},
    {BRZ_KEY(cookie), BRZ_ASSET, NULL, "A texture that each cone projects.",
     .refers_to = BRZ_COLOR_TEXTURE},
    {0},
};
#undef BRZ_STRUCT

static const brz_table spot_table = {"spot", "Makes each particle's light a cone.",
                                     sizeof(brz_spot_keys), spot_fields};

#define BRZ_STRUCT brz_light_emission
#define LIGHT(key) BRZ_KEY_AS(#key, light.key)
static const brz_field light_fields[] = {
    {BRZ_KEY_AS(NULL, carrier), BRZ_EMBEDDED, .table = &carrier_table},
    {LIGHT(color), BRZ_RGB, "[1, 1, 1]", "Of each light.", BRZ_AT_LEAST(0), BRZ_OVER_LIFE_FORMS},
    {LIGHT(intensity), BRZ_NUMBER, "4", "Of each light.", BRZ_AT_LEAST(0), BRZ_OVER_LIFE_FORMS},
    {LIGHT(range), BRZ_NUMBER, "4", "How far each reaches.", BRZ_RANGE(0, 1e6),
     BRZ_OVER_LIFE_FORMS},
    {LIGHT(falloff), BRZ_CUSTOM, NULL, "As for a point light.", BRZ_FALLOFF_READER},
    {LIGHT(cast_shadows), BRZ_BOOL, "false", "Whether blocks and meshes stop them."},
    {LIGHT(source_radius), BRZ_NUMBER, "0.1",
     "With `cast_shadows`: larger sources give softer shadows.", BRZ_RANGE(0, 8),
     BRZ_OVER_LIFE_FORMS},
    {LIGHT(shadow_near), BRZ_NUMBER, "0.3",
     "With `cast_shadows`: nothing this near a particle shadows its light.", BRZ_RANGE(0, 1e6)},
    {LIGHT(volumetric), BRZ_STRENGTH, "0", "The strength of each one's halo.", BRZ_AT_LEAST(0),
     BRZ_OVER_LIFE_FORMS},
    {LIGHT(flicker), BRZ_NUMBER, "0", "The share of each one's intensity that wavers.",
     BRZ_RANGE(0, 1), BRZ_OVER_LIFE_FORMS},
    {LIGHT(flicker_speed), BRZ_NUMBER, "8", "With `flicker`: how many times a second it wavers.",
     BRZ_RANGE(0, 1000)},
    {BRZ_KEY(spot), BRZ_MODULE, NULL, "Makes each light a cone.", .table = &spot_table},
    {0},
};
#undef BRZ_STRUCT

const brz_table brz_light_emission_table = {"light_emission", "Makes particles cast light.",
                                            sizeof(brz_light_emission), light_fields};

#define BRZ_STRUCT brz_tint_emission
static const brz_field tint_fields[] = {
    {BRZ_KEY_AS(NULL, carrier), BRZ_EMBEDDED, .table = &carrier_table},
    {BRZ_KEY_AS(NULL, tint), BRZ_EMBEDDED, .table = &brz_tint_table},
    {0},
};

const brz_table brz_tint_emission_table = {"geometry_light_emission",
                                           "Gives particles geometry lights.",
                                           sizeof(brz_tint_emission), tint_fields};

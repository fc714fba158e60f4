#include "scene/emitter.h"
#define VARIES .forms = BRZ_ANY_FORM
#define BRZ_STRUCT brz_placed
static const brz_field placed[] = {{BRZ_KEY(position), BRZ_VEC3, NULL, "Where."},
                                   {BRZ_KEY(velocity), BRZ_VEC3, NULL, "Blocks a second."},
                                   {BRZ_KEY(size), BRZ_NUMBER, "0.2", "Width."},
                                   {BRZ_KEY(color), BRZ_RGBA, "[1,1,1]", "Colour."},
                                   {0}};
#undef BRZ_STRUCT
static const brz_table placed_table = {"particle", "A placed particle.", sizeof(brz_placed),
                                       placed};
#define BRZ_STRUCT brz_spot_keys
static const brz_field spot[] = {{BRZ_KEY(inner_angle), BRZ_NUMBER, "20", "Half-angle.", VARIES},
                                 {BRZ_KEY(outer_angle), BRZ_NUMBER, "35", "Half-angle.", VARIES},
                                 {BRZ_KEY(direction), BRZ_VEC3, "[0,-1,0]", "Aim.", VARIES},
                                 {BRZ_KEY(align_to_velocity), BRZ_BOOL, "true", "Aims ahead."},
                                 {0}};
#undef BRZ_STRUCT
static const brz_table spot_table = {"spot", "A cone.", sizeof(brz_spot_keys), spot};
#define BRZ_STRUCT brz_light_emission
#define LIGHT(key) BRZ_KEY_AS(#key, light.key)
static const brz_field emission[] = {
    {BRZ_KEY(ratio), BRZ_NUMBER, "1", "Share."},
    {BRZ_KEY(max_lights), BRZ_INT, "32", "Cap."},
    {BRZ_KEY(pick), BRZ_CHOICE, "\"spread\"", "Which.", BRZ_CHOICES("spread", "oldest")},
    {BRZ_KEY(use_particle_color), BRZ_BOOL, "true", "Tints."},
    {BRZ_KEY(alpha_affects_intensity), BRZ_BOOL, "true", "Fades."},
    {BRZ_KEY(size_affects_range), BRZ_BOOL, "false", "Grows."},
    {LIGHT(color), BRZ_RGB, "[1,1,1]", "Colour.", VARIES},
    {LIGHT(intensity), BRZ_NUMBER, "4", "Strength.", VARIES},
    {LIGHT(range), BRZ_NUMBER, "4", "Reach.", VARIES},
    {LIGHT(cast_shadows), BRZ_BOOL, "false", "Shadows."},
    {LIGHT(source_radius), BRZ_NUMBER, "0.1", "Size.", VARIES},
    {LIGHT(shadow_near), BRZ_NUMBER, "0.3", "Clearance."},
    {LIGHT(volumetric), BRZ_STRENGTH, "0", "Halo.", VARIES},
    {LIGHT(falloff), BRZ_CUSTOM, NULL, "Fading.", BRZ_FALLOFF_READER},
    {BRZ_KEY(spot), BRZ_MODULE, NULL, "A cone.", .table = &spot_table},
    {0}};
#undef BRZ_STRUCT
static const brz_table emission_table = {"light_emission", "Lights on particles.",
                                         sizeof(brz_light_emission), emission};
#define BRZ_STRUCT brz_emitter_keys
static const brz_field fields[] = {
    {BRZ_KEY(material), BRZ_REFERENCE, NULL, "Paint.", .refers_to = BRZ_TO_MATERIAL},
    {BRZ_KEY(rate), BRZ_NUMBER, "0", "A second."},
    {BRZ_KEY(lifetime), BRZ_NUMBER, "5", "Seconds."},
    {BRZ_KEY(particles), BRZ_LIST, NULL, "Placed.", .table = &placed_table},
    {BRZ_KEY(light_emission), BRZ_MODULE, NULL, "Lights.", .table = &emission_table},
    {0}};
const brz_table brz_emitter_table = {"emitter", "Particles.", sizeof(brz_emitter_keys), fields};

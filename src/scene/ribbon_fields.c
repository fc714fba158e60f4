#include "scene/reader.h"
#include "scene/ribbon.h"

#define RIBBON_FORMS .forms = (BRZ_ANY_FORM | BRZ_ALONG)

static bool refuse_light(brz_reader *reader, const brz_field *field, const cJSON *json,
                         const brz_path *path, void *member)
{
    (void)field, (void)json, (void)member;
    return brz_reject(reader, path,
                      "trails and beams cannot emit light, only particle emitters can; give the "
                      "particles \"light_emission\", or add a light as a child");
}

static bool finish_ribbon(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    const brz_ribbon_keys *keys = item;
    if (keys->sides == 1 || keys->sides == 2)
        return brz_reject(reader, BRZ_STEP(path, "sides"), "a tube needs at least 3; 0 is flat");
    if (brz_json_get(json, "section") && keys->section.count < 3)
        return brz_reject(reader, BRZ_STEP(path, "section"), "a tube needs at least 3 corners");
    return true;
}

#define BRZ_STRUCT brz_section_corner
static const brz_field corner_fields[] = {
    {BRZ_KEY(x), BRZ_NUMBER, "0", "Across, in half widths.", BRZ_RANGE(-1000, 1000)},
    {BRZ_KEY(y), BRZ_NUMBER, "0", "Up, in half widths.", BRZ_RANGE(-1000, 1000)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table corner_table = {"section_corner", "A corner of a tube's outline.",
                                       sizeof(brz_section_corner), corner_fields};

#define BRZ_STRUCT brz_ribbon_keys
static const brz_field ribbon_fields[] = {
    {BRZ_KEY_AS(NULL, paint), BRZ_EMBEDDED, .table = &brz_paint_table},
    {BRZ_KEY(width), BRZ_NUMBER, NULL,
     "The full width: 0.2 by default, or 1 where a particle's size multiplies it. `along` runs "
     "from head to tail, and on a trail `curve` runs over each point's life.",
     BRZ_RANGE(0, 1e6), RIBBON_FORMS},
    {BRZ_KEY(color), BRZ_RGBA, "[1, 1, 1]", "Varies as `width` does.", BRZ_AT_LEAST(0),
     RIBBON_FORMS},
    {BRZ_KEY(facing), BRZ_CHOICE, "\"eye\"",
     "A flat ribbon faces the eye, or its object's Z axis, or lies level.",
     BRZ_CHOICES("eye", "local", "horizontal")},
    {BRZ_KEY(sides), BRZ_INT, "0", "Makes it a round tube with this many sides.",
     BRZ_RANGE(0, BRZ_MAX_SIDES)},
    {BRZ_KEY(section), BRZ_LIST, NULL, "Makes it a tube with this outline, counter-clockwise.",
     .max = BRZ_MAX_SIDES, .table = &corner_table, .rival = "sides"},
    {BRZ_KEY(texture_mode), BRZ_CHOICE, "\"stretch\"",
     "U runs once from head to tail, or once for each block: from the head (`tile`), or staying "
     "where it was laid (`world_tile`).",
     BRZ_CHOICES("stretch", "tile", "world_tile")},
    {BRZ_KEY(texture_scale), BRZ_VEC2, "[1, 1]", "Multiplies U and V.", BRZ_RANGE(-1e4, 1e4)},
    {BRZ_KEY(texture_offset), BRZ_NUMBER, "0", "Moves the texture towards the tail.",
     BRZ_RANGE(-1e4, 1e4), .forms = BRZ_ANY_FORM},
    {BRZ_KEY(scroll), BRZ_NUMBER, "0", "Moves it this far each second.", BRZ_RANGE(-1e4, 1e4)},
    {"light_emission", 0, BRZ_CUSTOM, NULL, "Refused: only particle emitters cast light.",
     .read = refuse_light, .called = "none", .schema = "{\"not\": {}}"},
    {0},
};
#undef BRZ_STRUCT

static const brz_table ribbon_table = {"ribbon", "How a trail or beam looks.",
                                       sizeof(brz_ribbon_keys), ribbon_fields,
                                       .finish = finish_ribbon};

#define BRZ_STRUCT brz_trail_physics
static const brz_field physics_fields[] = {
    {BRZ_KEY(gravity), BRZ_VEC3, "[0, 0, 0]", "Blocks/s².", BRZ_RANGE(-1e6, 1e6)},
    {BRZ_KEY(drag), BRZ_NUMBER, "1", "Speed falls as exp(−drag·t).", BRZ_RANGE(0, 1e6)},
    {BRZ_KEY(velocity), BRZ_VEC3, "[0, 0, 0]", "Of each new point, in its object's axes.",
     BRZ_RANGE(-1e6, 1e6)},
    {BRZ_KEY(inertia), BRZ_NUMBER, "0", "The share of the head's velocity that a new point keeps.",
     BRZ_RANGE(-10, 10)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table physics_table = {"trail_physics", "Lets a trail's points fly and fall.",
                                        sizeof(brz_trail_physics), physics_fields};

#define BRZ_STRUCT brz_trail_keys
static const brz_field path_fields[] = {
    {BRZ_KEY_AS(NULL, ribbon), BRZ_EMBEDDED, .table = &ribbon_table},
    {BRZ_KEY(lifetime), BRZ_NUMBER, "0.5", "The seconds that each point lasts.", BRZ_RANGE(0, 3600),
     BRZ_AT_BIRTH},
    {BRZ_KEY(min_distance), BRZ_NUMBER, "0.05", "The head moves this far before a point is laid.",
     BRZ_RANGE(0, 1e6)},
    {BRZ_KEY(interval), BRZ_NUMBER, "0", "The least time between points; 0 is every step.",
     BRZ_RANGE(0, 3600)},
    {BRZ_KEY(smoothness), BRZ_INT, "1", "Segments of a smooth curve from each point to the next.",
     BRZ_RANGE(1, BRZ_MAX_SMOOTHNESS)},
    {BRZ_KEY(physics), BRZ_MODULE, NULL, "Lets the points fly and fall.", .table = &physics_table},
    {0},
};

static const brz_table path_table = {"trail_path", "How a trail is laid.", sizeof(brz_trail_keys),
                                     path_fields};

static const brz_field trail_fields[] = {
    {NULL, 0, BRZ_EMBEDDED, .table = &path_table},
    {BRZ_KEY(space), BRZ_CUSTOM, "\"world\"",
     "What the points move with: `world`, `local` (its parent) or `{\"object\": name}`.",
     BRZ_SPACE_READER},
    {0},
};

const brz_table brz_trail_table = {"trail", "A ribbon or tube along the path that it has moved.",
                                   sizeof(brz_trail_keys), trail_fields};

static const brz_field particle_trail_fields[] = {
    {NULL, 0, BRZ_EMBEDDED, .table = &path_table},
    {BRZ_KEY(ratio), BRZ_NUMBER, "1", "The share of the particles that have one.", BRZ_RANGE(0, 1)},
    {BRZ_KEY(life_share), BRZ_NUMBER, NULL,
     "In place of `lifetime`: points last this share of their particle's life.", BRZ_RANGE(0, 100),
     BRZ_AT_BIRTH, .rival = "lifetime"},
    {BRZ_KEY(die_with_particle), BRZ_BOOL, "false", "Otherwise it runs out after its particle."},
    {BRZ_KEY(size_affects_width), BRZ_BOOL, "true", "Multiplies the width by the particle's size."},
    {BRZ_KEY(size_affects_lifetime), BRZ_BOOL, "false",
     "Multiplies the lifetime by the particle's size at birth."},
    {BRZ_KEY(use_particle_color), BRZ_BOOL, "true", "Multiplies the colour by the particle's."},
    {BRZ_KEY(color_over_life), BRZ_RGBA, "[1, 1, 1]",
     "Multiplies the colour; a `curve` runs over the particle's life.", BRZ_AT_LEAST(0),
     BRZ_OVER_LIFE_FORMS},
    {0},
};
#undef BRZ_STRUCT

const brz_table brz_particle_trail_table = {"trails", "A trail behind each particle.",
                                            sizeof(brz_trail_keys), particle_trail_fields};

#define BRZ_STRUCT brz_beam_keys
static const brz_field beam_fields[] = {
    {BRZ_KEY_AS(NULL, ribbon), BRZ_EMBEDDED, .table = &ribbon_table},
    {BRZ_KEY(end), BRZ_VEC3, "[0, 0, -3]", "The far end, in its own axes.", BRZ_OBJECT_FORMS},
    {BRZ_KEY(target), BRZ_REFERENCE, NULL, "An object at which it ends, in place of `end`.",
     .refers_to = BRZ_TO_OBJECT, .rival = "end"},
    {BRZ_KEY(stop_at_blocks), BRZ_BOOL, "false", "Ends it at the first block in its way."},
    {BRZ_KEY(children_at_end), BRZ_BOOL, "false", "Places its children from its far end."},
    {BRZ_KEY(segments), BRZ_INT, "16", "The pieces that it is drawn in.", BRZ_RANGE(1, 4096)},
    {BRZ_KEY(offset), BRZ_VEC3, "[0, 0, 0]",
     "Bends it, in its own axes. A `random` or `wobble` here differs from point to point.",
     BRZ_RANGE(-1e6, 1e6), RIBBON_FORMS},
    {0},
};

const brz_table brz_beam_table = {"beam", "A ribbon or tube from one point to another.",
                                  sizeof(brz_beam_keys), beam_fields};

#include "scene/emitter.h"
#include "scene/reader.h"

#define BRZ_STRUCT brz_placed
static const brz_field placed_fields[] = {
    {BRZ_KEY(position), BRZ_POINT, NULL, "In the emitter's axes. The default is its origin."},
    {BRZ_KEY(velocity), BRZ_VEC3, NULL, "Blocks a second. The default is none.",
     BRZ_RANGE(-1e6, 1e6)},
    {BRZ_KEY(size), BRZ_NUMBER, NULL, "In place of the emitter's `size`.", BRZ_RANGE(0, 1e6),
     BRZ_GIVEN(size_given)},
    {BRZ_KEY(color), BRZ_RGBA, NULL, "In place of the emitter's `color`.", BRZ_AT_LEAST(0),
     BRZ_GIVEN(color_given)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table placed_table = {"particle", "A particle placed by hand, born at time 0.",
                                       sizeof(brz_placed), placed_fields};

#define BRZ_STRUCT brz_burst
static const brz_field burst_fields[] = {
    {BRZ_KEY(time), BRZ_DOUBLE, "0", "Seconds into the emitter's cycle.", BRZ_AT_LEAST(0)},
    {BRZ_KEY(count), BRZ_NUMBER, "30", "Particles, rounded to a whole number.",
     BRZ_RANGE(0, BRZ_MAX_PARTICLES), BRZ_AT_BIRTH},
    {BRZ_KEY(cycles), BRZ_INT, "1", "How many times it fires; 0 goes on to the cycle's end.",
     BRZ_AT_LEAST(0)},
    {BRZ_KEY(interval), BRZ_DOUBLE, "0.1", "Seconds between them, unless `cycles` is 1.",
     BRZ_AT_LEAST(0.001)},
    {BRZ_KEY(probability), BRZ_NUMBER, "1", "The chance of each.", BRZ_RANGE(0, 1)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table burst_table = {"burst", "Many particles at once.", sizeof(brz_burst),
                                      burst_fields};

#define BRZ_STRUCT brz_sub_emitter
static const brz_field sub_emitter_fields[] = {
    {BRZ_KEY(on), BRZ_CHOICE, "\"death\"",
     "When it starts. With `life` it starts at birth, follows the particle, and ends with it.",
     BRZ_CHOICES("birth", "death", "collision", "first_collision", "interval", "life")},
    {BRZ_KEY(emitter), BRZ_REFERENCE, NULL,
     "An emitter, or a group of them, to run for one cycle at the particle. It no longer runs "
     "alone.",
     .refers_to = BRZ_TO_OBJECT, .required = true},
    {BRZ_KEY(probability), BRZ_NUMBER, "1", "The chance, each time.", BRZ_RANGE(0, 1),
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(interval), BRZ_DOUBLE, "0.1", "Seconds between starts.", BRZ_AT_LEAST(0.001),
     .kinds = BRZ_KIND(BRZ_ON_INTERVAL)},
    {BRZ_KEY(inherit_velocity), BRZ_STRENGTH, "0",
     "The share of the particle's velocity that the new ones get.", BRZ_RANGE(-1000, 1000)},
    {BRZ_KEY(inherit_color), BRZ_BOOL, "false",
     "Multiplies their colour by the particle's. On death its alpha is left out."},
    {BRZ_KEY(inherit_size), BRZ_BOOL, "false", "Multiplies their size by the particle's."},
    {BRZ_KEY(inherit_rotation), BRZ_BOOL, "false", "Adds the particle's angle to theirs."},
    {BRZ_KEY(inherit_lifetime), BRZ_BOOL, "false",
     "Multiplies their lifetime by the share of its life that the particle has left."},
    {BRZ_KEY(align), BRZ_BOOL, "false",
     "Turns +Y along the particle's velocity, or away from the surface that it hit."},
    {0},
};
#undef BRZ_STRUCT

static const brz_table sub_emitter_table = {
    "sub_emitter", "Starts another emitter when something happens to a particle.",
    sizeof(brz_sub_emitter), sub_emitter_fields, .typed = true};

#define BRZ_STRUCT brz_stretch
static const brz_field stretch_fields[] = {
    {BRZ_KEY(length), BRZ_NUMBER, "1", "The length at rest, in sizes.", BRZ_RANGE(-1e4, 1e4)},
    {BRZ_KEY(per_speed), BRZ_NUMBER, "0.5", "More sizes for each block a second.",
     BRZ_RANGE(-1e4, 1e4)},
    {BRZ_KEY(trailing), BRZ_NUMBER, "1", "1 puts all the extra length behind; 0 centres it.",
     BRZ_RANGE(-1, 1)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table stretch_table = {"stretch", "The length of stretched particles.",
                                        sizeof(brz_stretch), stretch_fields};

static bool finish_emitter(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    brz_emitter_keys *keys = item;
    bool has_source = brz_json_get(json, "bursts") || brz_json_get(json, "particles") ||
                      brz_json_get(json, "rate_over_distance");
    if (has_source && !brz_json_get(json, "rate"))
        keys->rate.constant[0] = 0;
    bool stretch = brz_json_get(json, "stretch");
    if (!brz_json_get(json, "facing"))
        keys->facing = stretch           ? BRZ_FACE_STRETCHED
                       : keys->mesh.name ? BRZ_FACE_LOCAL
                                         : BRZ_FACE_SCREEN;
    if (stretch && keys->facing != BRZ_FACE_STRETCHED)
        return brz_reject(reader, BRZ_STEP(path, "stretch"), "needs \"facing\": \"stretched\"");
    if (keys->angle.width == 4 || keys->spin.width == 4)
        return brz_reject(reader, BRZ_STEP(path, keys->spin.width == 4 ? "spin" : "angle"),
                          "give degrees, not a quaternion");
    for (int i = 0; i < keys->sub_emitters.count; i++) {
        brz_event on = keys->sub_emitters.items[i].on;
        if ((on == BRZ_ON_COLLISION || on == BRZ_ON_FIRST_COLLISION) && !keys->motion.collision)
            return brz_reject(reader, BRZ_INDEX_STEP(BRZ_STEP(path, "sub_emitters"), i),
                              "these particles hit nothing; add \"collision\": {} to the emitter");
    }
    return true;
}

#define BRZ_STRUCT brz_emitter_keys
static const brz_field fields[] = {
    {BRZ_KEY(rate), BRZ_NUMBER, "10",
     "Particles a second. The default is 0 with `bursts`, `particles` or `rate_over_distance`.",
     BRZ_RANGE(0, 1e8), .forms = BRZ_ANY_FORM},
    {BRZ_KEY(rate_over_distance), BRZ_NUMBER, "0", "Particles for each block the emitter moves.",
     BRZ_RANGE(0, 1e6), .forms = BRZ_ANY_FORM},
    {BRZ_KEY(bursts), BRZ_LIST, NULL, "Many particles at once, in every cycle.",
     .max = BRZ_MAX_BURSTS, .table = &burst_table},
    {BRZ_KEY(particles), BRZ_LIST, NULL, "Particles placed by hand or baked elsewhere.",
     .max = BRZ_MAX_PARTICLES, .table = &placed_table},
    {BRZ_KEY(prewarm), BRZ_DOUBLE, "0",
     "Seconds that it has already run when it starts. Not for a sub-emitter.", BRZ_RANGE(0, 3600)},
    {BRZ_KEY(start_delay), BRZ_DOUBLE, "0", "Seconds before its first cycle.", BRZ_AT_LEAST(0)},
    {BRZ_KEY(max_particles), BRZ_INT, NULL,
     "No more are born while this many live. By default there is no cap. A seamless loop "
     "must not reach it.",
     BRZ_RANGE(1, BRZ_MAX_PARTICLES)},
    {BRZ_KEY(shape), BRZ_GROUP, NULL, "Where particles start, and which way they leave.",
     .table = &brz_shape_table},
    {BRZ_KEY(lifetime), BRZ_NUMBER, "5", "Seconds. `by_speed` reads the emitter's speed.",
     BRZ_RANGE(0, 1e6), .forms = BRZ_RANDOM | BRZ_CYCLE | BRZ_KEYS | BRZ_SPEED_CURVE},
    {BRZ_KEY(speed), BRZ_NUMBER, "1", "Blocks a second at birth, along the shape's direction.",
     BRZ_RANGE(-1e6, 1e6), BRZ_AT_BIRTH},
    {BRZ_KEY(delay), BRZ_NUMBER, "0", "Seconds that each particle waits, unseen, before it lives.",
     BRZ_RANGE(0, 3600), BRZ_AT_BIRTH},
    {BRZ_KEY(size), BRZ_SCALE, "0.2", "The full width, or width, height and depth.",
     BRZ_RANGE(-1e6, 1e6), BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(size_over_life), BRZ_SCALE, "1", "Multiplies the size, of placed particles too.",
     BRZ_RANGE(-1e6, 1e6), BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(color), BRZ_RGBA, "[1, 1, 1]", "Multiplies the material.", BRZ_AT_LEAST(0),
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(color_over_life), BRZ_RGBA, "[1, 1, 1]",
     "Multiplies the colour, of placed particles too.", BRZ_AT_LEAST(0), BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(angle), BRZ_ROTATION, "0",
     "Turns each particle: counter-clockwise on screen, or [x, y, z] about its own axes.",
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(spin), BRZ_ROTATION, "0", "Degrees a second, which add up in the angle.",
     BRZ_RANGE(-1e6, 1e6), BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(facing), BRZ_CHOICE, "\"screen\"",
     "Where a particle's +Z points: at the `screen` or the `eye`; up (`horizontal`); at either, "
     "staying upright (`vertical`, `upright_eye`); at the eye with X along its path (`stretched`); "
     "along its `velocity`; or along the `local` or `world` Z. `none` draws only trails and "
     "lights. A mesh's default is `local`.",
     BRZ_CHOICES("screen", "eye", "horizontal", "vertical", "upright_eye", "stretched", "velocity",
                 "local", "world", "none")},
    {BRZ_KEY(stretch), BRZ_GROUP, NULL,
     "When `facing` is `stretched`: how far, along their velocity.", .table = &stretch_table},
    {BRZ_KEY(pivot), BRZ_VEC3, "[0, 0, 0]",
     "The point of the quad or mesh, in sizes from its centre, that is at the particle.",
     BRZ_RANGE(-1000, 1000)},
    {BRZ_KEY(mesh), BRZ_ASSET, NULL, "Draws each particle as this mesh, times its size.",
     .refers_to = BRZ_MESH_FILE},
    {BRZ_KEY_AS(NULL, paint), BRZ_EMBEDDED, .table = &brz_paint_table},
    {BRZ_KEY_AS(NULL, motion), BRZ_EMBEDDED, .table = &brz_motion_table},
    {BRZ_KEY(light_emission), BRZ_MODULE, NULL, "Makes particles cast light.",
     .table = &brz_light_emission_table},
    {BRZ_KEY(geometry_light), BRZ_MODULE, NULL, "Gives particles geometry lights.",
     .table = &brz_tint_emission_table},
    {BRZ_KEY(trails), BRZ_MODULE, NULL, "A trail behind each particle.",
     .table = &brz_particle_trail_table},
    {BRZ_KEY(sub_emitters), BRZ_LIST, NULL, "Other emitters that these particles start.", .max = 64,
     .table = &sub_emitter_table},
    {0},
};

const brz_table brz_emitter_table = {"emitter", "A source of particles.", sizeof(brz_emitter_keys),
                                     fields, .finish = finish_emitter};

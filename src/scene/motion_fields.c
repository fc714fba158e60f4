#include "scene/motion.h"

#define MODERATE BRZ_RANGE(-1e6, 1e6)
#define POSITIVE BRZ_RANGE(0, 1e6)
#define SHARE BRZ_RANGE(0, 1)

#define BRZ_STRUCT brz_velocity_keys
static const brz_field velocity_fields[] = {
    {BRZ_KEY(linear), BRZ_VEC3, "[0, 0, 0]", "Blocks a second.", MODERATE, BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(orbital), BRZ_VEC3, "[0, 0, 0]", "Counter-clockwise about each axis through `center`.",
     MODERATE, BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(orbital_unit), BRZ_CHOICE, "\"degrees\"",
     "`orbital` is in degrees a second, or in blocks a second along the circle.",
     BRZ_CHOICES("degrees", "blocks")},
    {BRZ_KEY(center), BRZ_VEC3, "[0, 0, 0]", "Of `orbital` and `radial`, from the emitter.",
     MODERATE, BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(radial), BRZ_NUMBER, "0", "Blocks a second away from `center`.", MODERATE,
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(follow_emitter), BRZ_NUMBER, "0", "The share of the emitter's present velocity.",
     MODERATE, BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(multiplier), BRZ_NUMBER, "1", "Scales all of the particle's movement.",
     BRZ_RANGE(-1000, 1000), BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(space), BRZ_CUSTOM, "\"local\"", "The axes of these vectors.", BRZ_SPACE_READER},
    {0},
};
#undef BRZ_STRUCT

static const brz_table velocity_table = {"velocity",
                                         "Extra velocity over life, which does not build up.",
                                         sizeof(brz_velocity_keys), velocity_fields};

#define BRZ_STRUCT brz_force_keys
static const brz_field force_fields[] = {
    {BRZ_KEY(acceleration), BRZ_VEC3, "[0, 0, 0]", "Blocks/s².", MODERATE, BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(space), BRZ_CUSTOM, "\"local\"", "The axes of the acceleration.", BRZ_SPACE_READER},
    {0},
};
#undef BRZ_STRUCT

static const brz_table force_table = {"force", "An acceleration over life.", sizeof(brz_force_keys),
                                      force_fields};

#define BRZ_STRUCT brz_speed_limit
static const brz_field limit_fields[] = {
    {BRZ_KEY(speed), BRZ_NUMBER, "1", "Blocks a second.", POSITIVE, .forms = BRZ_ANY_FORM},
    {BRZ_KEY(drag), BRZ_NUMBER, "1000000",
     "Speed over the limit falls as exp(−drag·t). By default it goes at once.", POSITIVE},
    {0},
};
#undef BRZ_STRUCT

static const brz_table limit_table = {"speed_limit", "Slows whatever is too fast.",
                                      sizeof(brz_speed_limit), limit_fields};

#define BRZ_STRUCT brz_noise_keys
static const brz_field noise_fields[] = {
    {BRZ_KEY(strength), BRZ_SCALE, "1", "The typical speed or acceleration; may differ by axis.",
     MODERATE, BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(mode), BRZ_CHOICE, "\"velocity\"",
     "`velocity` carries particles like a wind; `force` accelerates them.",
     BRZ_CHOICES("velocity", "force")},
    {BRZ_KEY(size), BRZ_NUMBER, "1", "The width of a swirl, in blocks.", BRZ_RANGE(0.001, 1e6)},
    {BRZ_KEY(speed), BRZ_NUMBER, "0.3", "How many times a second the swirls change.",
     BRZ_RANGE(0, 1000)},
    {BRZ_KEY(drift), BRZ_VEC3, "[0, 0, 0]", "The velocity of the swirls themselves.",
     BRZ_RANGE(-1000, 1000)},
    {BRZ_KEY(octaves), BRZ_INT, "1", "Layers of swirls, each half as wide as the last.",
     BRZ_RANGE(1, BRZ_MAX_OCTAVES)},
    {BRZ_KEY(roughness), BRZ_NUMBER, "0.5",
     "With 2 or more `octaves`: each one's strength, against the last.", SHARE},
    {0},
};
#undef BRZ_STRUCT

static const brz_table noise_table = {
    "noise", "Curl noise: a swirling field in space, which neither gathers nor thins particles.",
    sizeof(brz_noise_keys), noise_fields};

#define BRZ_STRUCT brz_field_use
static const brz_field use_fields[] = {
    {BRZ_KEY(strength), BRZ_NUMBER, "1", "Multiplies the fields.", BRZ_RANGE(-1000, 1000),
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(only), BRZ_CUSTOM, NULL, "The fields that act, or groups of them. The default is all.",
     BRZ_REFERENCES(BRZ_TO_OBJECT)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table use_table = {"force_fields", "How force field objects act on an emitter.",
                                    sizeof(brz_field_use), use_fields};

#define BRZ_STRUCT brz_collision_keys
static const brz_field collision_fields[] = {
    {BRZ_KEY(world), BRZ_BOOL, "true", "Whether blocks stop particles."},
    {BRZ_KEY(colliders), BRZ_BOOL, "true", "Whether collider objects do."},
    {BRZ_KEY(only), BRZ_CUSTOM, NULL,
     "The colliders that act, or groups of them. The default is all.",
     BRZ_REFERENCES(BRZ_TO_OBJECT), .rival = "colliders"},
    {BRZ_KEY(response), BRZ_CHOICE, "\"bounce\"",
     "What a particle does when it hits. `bounce`, `bounce_chance`, `friction`, `sliding_drag` and "
     "`scatter` do not move one that sticks or dies.",
     BRZ_CHOICES("bounce", "stick", "die")},
    {BRZ_KEY(bounce), BRZ_NUMBER, "0.5",
     "With the `bounce` response, the share of its speed into the surface that it keeps.",
     BRZ_RANGE(0, 10), BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(bounce_chance), BRZ_NUMBER, "1", "Otherwise it lands without bouncing.", SHARE,
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(friction), BRZ_NUMBER, "0",
     "The share of its speed along the surface that each impact takes.", SHARE,
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(sliding_drag), BRZ_NUMBER, NULL,
     "Drag while it slides on a surface. The default is 20 × `friction`.", POSITIVE,
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(scatter), BRZ_NUMBER, "0",
     "Random speed along the surface after a bounce: its standard deviation, in blocks a second.",
     POSITIVE, BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(radius), BRZ_NUMBER, "0", "How far a particle's centre stays from surfaces.",
     BRZ_RANGE(0, 16)},
    {BRZ_KEY(size_share), BRZ_NUMBER, "0",
     "Adds this share of its size to the radius: 0.5 rests it on its edge.", BRZ_RANGE(0, 16)},
    {BRZ_KEY(life_loss), BRZ_NUMBER, "0", "The share of its lifetime that each impact takes.",
     SHARE},
    {BRZ_KEY(min_speed), BRZ_NUMBER, "0", "It dies if it leaves a surface more slowly.", POSITIVE},
    {BRZ_KEY(max_speed), BRZ_NUMBER, "1000000", "It dies if it leaves a surface faster.", POSITIVE},
    {BRZ_KEY(max_bounces), BRZ_INT, "1000000", "It dies on the impact after this many.", POSITIVE},
    {0},
};
#undef BRZ_STRUCT

static const brz_table collision_table = {
    "collision", "Stops particles at blocks and colliders, however fast they go.",
    sizeof(brz_collision_keys), collision_fields};

#define BRZ_STRUCT brz_motion_keys
static const brz_field motion_fields[] = {
    {BRZ_KEY(space), BRZ_CUSTOM, "\"world\"",
     "What particles move with after birth: `world`, `local` (the emitter) or `{\"object\": "
     "name}`.",
     BRZ_SPACE_READER},
    {BRZ_KEY(gravity), BRZ_VEC3, "[0, 0, 0]", "Blocks/s², in the world's axes.", MODERATE,
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(drag), BRZ_NUMBER, "0", "Speed falls as exp(−drag·t).", POSITIVE, BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(inherit_velocity), BRZ_NUMBER, "0",
     "The share of the emitter's velocity that a particle is born with.", BRZ_RANGE(-1000, 1000),
     BRZ_AT_BIRTH},
    {BRZ_KEY(offset), BRZ_VEC3, "[0, 0, 0]",
     "Shows a particle this far from where it is, in `space`. Try a `wobble`.", MODERATE,
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(velocity), BRZ_MODULE, NULL, "Linear, orbital and radial velocity over life.",
     .table = &velocity_table},
    {BRZ_KEY(force), BRZ_MODULE, NULL, "An acceleration over life.", .table = &force_table},
    {BRZ_KEY(speed_limit), BRZ_MODULE, NULL, "Slows whatever is too fast.", .table = &limit_table},
    {BRZ_KEY(noise), BRZ_MODULE, NULL, "A swirling field in space.", .table = &noise_table},
    {BRZ_KEY(force_fields), BRZ_MODULE, "true", "How force field objects act; `false` for none.",
     .table = &use_table},
    {BRZ_KEY(collision), BRZ_MODULE, NULL, "Stops particles at blocks and colliders.",
     .table = &collision_table},
    {0},
};
#undef BRZ_STRUCT

const brz_table brz_motion_table = {"emitter", NULL, sizeof(brz_motion_keys), motion_fields};

#define BRZ_STRUCT brz_force_field_keys
static const brz_field field_fields[] = {
    {BRZ_KEY(shape), BRZ_CHOICE, "\"sphere\"", "How distance from its centre is measured.",
     BRZ_CHOICES("sphere", "hemisphere", "cylinder", "box")},
    {BRZ_KEY(range), BRZ_NUMBER, "5", "The distance, in its own axes, at which the field ends.",
     POSITIVE, BRZ_OBJECT_FORMS},
    {BRZ_KEY(inner_range), BRZ_NUMBER, "0", "It is whole within this, and fades evenly beyond.",
     POSITIVE, BRZ_OBJECT_FORMS},
    {BRZ_KEY(acceleration), BRZ_VEC3, "[0, 0, 0]", "Blocks/s², in its own axes.", MODERATE,
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(attraction), BRZ_NUMBER, "0", "Blocks/s² towards the focus.", MODERATE,
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(focus), BRZ_NUMBER, "0", "`attraction` pulls to a shell at this share of the range.",
     SHARE},
    {BRZ_KEY(vortex), BRZ_NUMBER, "0", "Blocks/s², counter-clockwise about its Y axis.", MODERATE,
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(orbit_speed), BRZ_NUMBER, NULL,
     "Draws velocities towards this speed, counter-clockwise about its Y axis.", MODERATE,
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(orbit_grip), BRZ_NUMBER, "5", "How quickly `orbit_speed` takes hold, as a drag.",
     POSITIVE},
    {BRZ_KEY(axis_scatter), BRZ_VEC2, "[0, 0]",
     "Moves the axis of `vortex` and `orbit_speed` for each particle, by up to this much in X and "
     "Z.",
     POSITIVE},
    {BRZ_KEY(drag), BRZ_NUMBER, "0", "Speed falls as exp(−drag·t).", POSITIVE, BRZ_OBJECT_FORMS},
    {BRZ_KEY(quadratic_drag), BRZ_NUMBER, "0", "More drag for each block a second of speed.",
     POSITIVE, BRZ_OBJECT_FORMS},
    {BRZ_KEY(size_affects_drag), BRZ_BOOL, "false",
     "Multiplies `drag` and `quadratic_drag` by the particle's size."},
    {0},
};
#undef BRZ_STRUCT

const brz_table brz_force_field_table = {"force_field", "Pushes the particles near it.",
                                         sizeof(brz_force_field_keys), field_fields};

#define BRZ_STRUCT brz_collider_keys
static const brz_field collider_fields[] = {
    {BRZ_KEY(shape), BRZ_CHOICE, "\"plane\"",
     "An endless plane that faces +Y, or a box or sphere one block across. `scale` sizes them.",
     BRZ_CHOICES("plane", "box", "sphere")},
    {0},
};

const brz_table brz_collider_table = {"collider", "An unseen surface that particles hit.",
                                      sizeof(brz_collider_keys), collider_fields};

#include "scene/shape.h"

#define KIND(type) BRZ_KIND(BRZ_SHAPE_##type)
enum {
    ROUND =
        KIND(CONE) | KIND(SPHERE) | KIND(HEMISPHERE) | KIND(CIRCLE) | KIND(CYLINDER) | KIND(TORUS),
    SWEPT = ROUND | KIND(LINE),
};

#define BRZ_STRUCT brz_shape
static const brz_field fields[] = {
    {BRZ_KEY(type), BRZ_CHOICE, "\"cone\"",
     "A cone, box or line sends particles along +Y, a point every way, and the rest outwards.",
     BRZ_CHOICES("cone", "point", "sphere", "hemisphere", "circle", "cylinder", "torus", "box",
                 "line", "mesh")},
    {BRZ_KEY(radius), BRZ_NUMBER, "0.5", "About the Y axis.", BRZ_RANGE(0, 1e6), BRZ_AT_BIRTH,
     .kinds = ROUND},
    {BRZ_KEY(thickness), BRZ_NUMBER, "1", "0 is the rim or shell alone, and 1 fills it.",
     BRZ_RANGE(0, 1), .kinds = ROUND},
    {BRZ_KEY(angle), BRZ_NUMBER, "25", "How far particles at the rim lean outwards.",
     BRZ_RANGE(0, 180), BRZ_AT_BIRTH, .kinds = KIND(CONE)},
    {BRZ_KEY_AS("height", length), BRZ_NUMBER, "1", "Along Y, about the middle.", BRZ_RANGE(0, 1e6),
     BRZ_AT_BIRTH, .kinds = KIND(CYLINDER)},
    {BRZ_KEY(length), BRZ_NUMBER, "1", "Along X, about the middle.", BRZ_RANGE(0, 1e6),
     BRZ_AT_BIRTH, .kinds = KIND(LINE)},
    {BRZ_KEY(tube_radius), BRZ_NUMBER, "0.1", "Of the ring's cross-section.", BRZ_RANGE(0, 1e6),
     .kinds = KIND(TORUS)},
    {BRZ_KEY(size), BRZ_SCALE, "1", "The lengths of its sides.", BRZ_RANGE(0, 1e6), BRZ_AT_BIRTH,
     .kinds = KIND(BOX)},
    {BRZ_KEY(from), BRZ_CHOICE, "\"volume\"", "The part that emits.",
     BRZ_CHOICES("vertices", "edges", "surface", "volume"), .kinds = KIND(BOX)},
    {BRZ_KEY(mesh), BRZ_ASSET, NULL, "A mesh file or a built-in mesh.", .kinds = KIND(MESH),
     .refers_to = BRZ_MESH_FILE, .required = true},
    {BRZ_KEY(from), BRZ_CHOICE, "\"surface\"", "The part that emits, evenly by length or area.",
     BRZ_CHOICES("vertices", "edges", "surface"), .kinds = KIND(MESH)},
    {BRZ_KEY(arc), BRZ_NUMBER, "360", "The degrees that emit, from +X towards +Z.",
     BRZ_RANGE(0, 360), BRZ_AT_BIRTH, .kinds = ROUND},
    {BRZ_KEY(arc_mode), BRZ_CHOICE, "\"random\"",
     "How a place on the arc or line is chosen. `even` spreads each burst along it.",
     BRZ_CHOICES("random", "loop", "ping_pong", "even"), .kinds = SWEPT},
    {BRZ_KEY(arc_speed), BRZ_NUMBER, "1", "Sweeps a second, for `loop` and `ping_pong`.",
     BRZ_RANGE(-1e4, 1e4), .forms = BRZ_CYCLE | BRZ_KEYS, .kinds = SWEPT},
    {BRZ_KEY(arc_step), BRZ_NUMBER, "0", "Only multiples of this share of the arc emit.",
     BRZ_RANGE(0, 1), .kinds = SWEPT},
    {BRZ_KEY(position), BRZ_VEC3, "[0, 0, 0]",
     "Moves the shape. On a point, expressions here draw any curve or surface.", BRZ_AT_BIRTH},
    {BRZ_KEY(rotation), BRZ_ROTATION, "[0, 0, 0]", "Turns the shape and its directions.",
     BRZ_AT_BIRTH},
    {BRZ_KEY(scale), BRZ_SCALE, "1", "Stretches the shape, but not its directions.",
     BRZ_RANGE(-1e6, 1e6), BRZ_AT_BIRTH},
    {BRZ_KEY(direction), BRZ_VEC3, NULL, "In place of the shape's own; of any length.",
     BRZ_AT_BIRTH},
    {BRZ_KEY(scatter), BRZ_NUMBER, "0", "Bends each direction towards a random one; 1 replaces it.",
     BRZ_RANGE(0, 1)},
    {BRZ_KEY(snap_to_ground), BRZ_NUMBER, "0",
     "Drops each particle onto the blocks below, if they are within this distance.",
     BRZ_RANGE(0, 1000)},
    {0},
};

const brz_table brz_shape_table = {"shape", "Where particles start, and which way they leave.",
                                   sizeof(brz_shape), fields, .typed = true};

#include "scene/object.h"

#define BRZ_STRUCT brz_object
static const brz_field fields[] = {
    {BRZ_KEY(type), BRZ_CHOICE, NULL, "The kind of object.", BRZ_CHOICES(BRZ_OBJECT_TYPE_NAMES),
     .required = true},
    {BRZ_KEY(name), BRZ_TEXT, NULL, "Unique among its siblings, with no dot."},
    {BRZ_KEY(position), BRZ_VEC3, "[0, 0, 0]", "In its parent's axes.", .forms = BRZ_KEYS},
    {BRZ_KEY(rotation), BRZ_ROTATION, "[0, 0, 0]", "Degrees about Z, then X, then Y.",
     .forms = BRZ_KEYS},
    {BRZ_KEY(scale), BRZ_SCALE, "1", "Along its own axes.", .forms = BRZ_KEYS},
    {BRZ_KEY(active), BRZ_BOOL, "true", "Whether it and its children show.", .forms = BRZ_KEYS},
    {BRZ_KEY_AS(NULL, light), BRZ_INLINE, .table = &brz_light_table,
     .kinds = BRZ_KIND(BRZ_POINT_LIGHT) | BRZ_KIND(BRZ_SPOT_LIGHT) |
              BRZ_KIND(BRZ_DIRECTIONAL_LIGHT) | BRZ_KIND(BRZ_AREA_LIGHT)},
    {BRZ_KEY_AS(NULL, emitter), BRZ_INLINE, .table = &brz_emitter_table,
     .kinds = BRZ_KIND(BRZ_EMITTER)},
    {BRZ_KEY_AS(NULL, tint), BRZ_INLINE, .table = &brz_tint_table,
     .kinds = BRZ_KIND(BRZ_GEOMETRY_LIGHT)},
    {BRZ_KEY_AS(NULL, fog), BRZ_INLINE, .table = &brz_fog_table, .kinds = BRZ_KIND(BRZ_FOG)},
    {BRZ_KEY_AS(NULL, mesh), BRZ_INLINE, .table = &brz_mesh_table, .kinds = BRZ_KIND(BRZ_MESH)},
    {BRZ_KEY(children), BRZ_LIST, NULL, "Objects that move with it.", .table = &brz_object_table},
    {0},
};

const brz_table brz_object_table = {"object", "A thing in the scene.", sizeof(brz_object), fields,
                                    .typed = true};

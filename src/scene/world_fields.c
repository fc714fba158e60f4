#include "scene/reader.h"
#include "scene/world.h"

#include <string.h>

static bool finish_block(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)json;
    const brz_block *block = item;
    if (block->name && strcmp(block->name, "air") == 0)
        return brz_reject(reader, path, "\"air\" is empty space; give this block another name");
    return true;
}

#define BRZ_STRUCT brz_block
static const brz_field block_fields[] = {
    {BRZ_KEY(color), BRZ_RGB, "[1, 1, 1]", "Multiplies the texture.", BRZ_AT_LEAST(0)},
    {BRZ_KEY(texture), BRZ_ASSET, NULL, "An image that covers one block's face."},
    {BRZ_KEY(top_texture), BRZ_ASSET, NULL, "In place of `texture` on top."},
    {BRZ_KEY(bottom_texture), BRZ_ASSET, NULL, "In place of `texture` below."},
    {BRZ_KEY(filter), BRZ_CHOICE, "\"nearest\"",
     "`pixel` keeps texels square like `nearest`, and does not shimmer far away.",
     BRZ_FILTER_CHOICES},
    {BRZ_KEY(cutout), BRZ_BOOL, "false", "Makes holes where the texture's alpha is below a half."},
    {BRZ_KEY(occludes), BRZ_BOOL, "true", "Whether it casts `voxel` shadows."},
    {BRZ_KEY(specular), BRZ_RGB, "[0, 0, 0]", "The colour of highlights.", BRZ_AT_LEAST(0)},
    {BRZ_KEY(shininess), BRZ_NUMBER, "32", "Higher makes the highlights of `specular` smaller.",
     BRZ_RANGE(1, 10000)},
    {BRZ_KEY(emission), BRZ_RGB, "[0, 0, 0]",
     "Times the texture, added to the block's own colour. It lights nothing else.",
     BRZ_AT_LEAST(0)},
    {0},
};
#undef BRZ_STRUCT

const brz_table brz_block_table = {"block", "An entry of the palette.", sizeof(brz_block),
                                   block_fields, .finish = finish_block};

static bool finish_fill(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)json;
    brz_fill *fill = item;
    for (int axis = 0; axis < 3; axis++) {
        double a = fill->min[axis], b = fill->max[axis];
        if (fmod(a, 0.5) != 0 || fmod(b, 0.5) != 0)
            return brz_reject(reader, BRZ_STEP(path, fmod(a, 0.5) != 0 ? "min" : "max"),
                              "corners must be multiples of 0.5");
        if (a == b)
            return brz_reject(reader, path,
                              "\"min\" and \"max\" have the same %c, so the box is empty; one "
                              "block runs from 0 to 1",
                              "xyz"[axis]);
        fill->min[axis] = BRZ_MIN(a, b);
        fill->max[axis] = BRZ_MAX(a, b);
    }
    return true;
}

#define COORDINATES BRZ_RANGE(-BRZ_MAX_COORDINATE, BRZ_MAX_COORDINATE)

#define BRZ_STRUCT brz_fill
static const brz_field fill_fields[] = {
    {BRZ_KEY(min), BRZ_POINT, NULL, "A corner, in multiples of 0.5.", COORDINATES,
     .required = true},
    {BRZ_KEY(max), BRZ_POINT, NULL, "The opposite corner.", COORDINATES, .required = true},
    {BRZ_KEY(block), BRZ_REFERENCE, NULL, "A name from the palette, or `\"air\"` to carve.",
     .required = true, .refers_to = BRZ_TO_BLOCK},
    {0},
};
#undef BRZ_STRUCT

static const brz_table fill_table = {"fill", "A box of blocks.", sizeof(brz_fill), fill_fields,
                                     .finish = finish_fill};

#define BRZ_STRUCT brz_sky
static const brz_field sky_fields[] = {
    {BRZ_KEY(zenith), BRZ_RGB, "\"#3f6fc4\"", "The colour straight up.", BRZ_AT_LEAST(0)},
    {BRZ_KEY(horizon), BRZ_RGB, "\"#c0d8ff\"", "The colour level with the eye.", BRZ_AT_LEAST(0)},
    {BRZ_KEY(ground), BRZ_RGB, "\"#40444c\"", "The colour straight down.", BRZ_AT_LEAST(0)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table sky_table = {"sky", "A gradient in place of the background colour.",
                                    sizeof(brz_sky), sky_fields};

static bool finish_fog(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)json;
    const brz_distance_fog *fog = item;
    return fog->start < fog->end || brz_reject(reader, path, "\"end\" must be past \"start\"");
}

#define BRZ_STRUCT brz_distance_fog
static const brz_field fog_fields[] = {
    {BRZ_KEY(start), BRZ_NUMBER, "16", "The distance at which it begins.", BRZ_AT_LEAST(0)},
    {BRZ_KEY(end), BRZ_NUMBER, "64", "The distance at which it hides everything.", BRZ_AT_LEAST(0)},
    {BRZ_KEY(color), BRZ_RGB, NULL, "The default is the sky or background behind.", BRZ_AT_LEAST(0),
     BRZ_GIVEN(color_given)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table fog_table = {"distance_fog", "Fades whatever is far away.",
                                    sizeof(brz_distance_fog), fog_fields, .finish = finish_fog};

static bool finish_world(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    const brz_world *world = item;
    const brz_path *step = BRZ_STEP(path, "file_position");
    if (!world->file.name && brz_json_get(json, step->key))
        return brz_reject(reader, step, "there is no \"file\" to place");
    for (int axis = 0; axis < 3; axis++)
        if (fmod(world->file_position[axis], 1) != 0)
            return brz_reject(reader, step, "give whole blocks");
    return true;
}

#define BRZ_STRUCT brz_world
static const brz_field world_fields[] = {
    {BRZ_KEY(ambient), BRZ_RGB, "[0.1, 0.1, 0.1]", "The light that reaches every surface.",
     BRZ_AT_LEAST(0), .forms = BRZ_KEYS},
    {BRZ_KEY(face_shade), BRZ_BOOL, "true", "Dims ambient light on sides and undersides."},
    {BRZ_KEY(ambient_occlusion), BRZ_STRENGTH, "0", "Dims ambient light in the corners of blocks.",
     BRZ_RANGE(0, 1)},
    {BRZ_KEY(daylight), BRZ_NUMBER, "1",
     "For the `sky` level of `fixed_light`: 1 at noon, 0.2 at night.", BRZ_RANGE(0, 1),
     .forms = BRZ_KEYS},
    {BRZ_KEY(visible), BRZ_BOOL, "true",
     "If false, blocks and meshes are not drawn, but hide particles and catch dynamic light."},
    {BRZ_KEY(sky), BRZ_MODULE, NULL,
     "A gradient in place of the background, unless that is transparent.", .table = &sky_table},
    {BRZ_KEY(distance_fog), BRZ_MODULE, NULL, "Fades whatever is far away.", .table = &fog_table},
    {BRZ_KEY(palette), BRZ_MAP, NULL, "The kinds of block, by name.", .max = BRZ_MAX_PALETTE,
     .table = &brz_block_table},
    {BRZ_KEY(file), BRZ_ASSET, NULL, "A `.vox`, `.schem`, `.litematic` or `.nbt` world.",
     .refers_to = BRZ_OTHER_FILE},
    {BRZ_KEY(file_position), BRZ_POINT, "[0, 0, 0]", "Where the file's lowest corner goes.",
     COORDINATES},
    {BRZ_KEY(fill), BRZ_LIST, NULL, "Boxes of blocks. Later ones overwrite earlier ones.",
     .table = &fill_table},
    {0},
};
#undef BRZ_STRUCT

const brz_table brz_world_table = {"world", "The blocks, and the light and air around them.",
                                   sizeof(brz_world), world_fields, .finish = finish_world};

#define BRZ_STRUCT brz_mesh_keys
static const brz_field mesh_fields[] = {
    {BRZ_KEY(mesh), BRZ_ASSET, "\"builtin:cube\"",
     "An OBJ file, or `builtin:` and `plane`, `cube`, `sphere` or `cylinder`.",
     .refers_to = BRZ_MESH_FILE},
    {BRZ_KEY(color), BRZ_RGB, "[1, 1, 1]", "Multiplies the mesh's own colours.", BRZ_AT_LEAST(0),
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(texture), BRZ_ASSET, NULL, "In place of the mesh's own textures."},
    {BRZ_KEY(filter), BRZ_CHOICE, "\"mipmap\"", "How textures are sampled.", BRZ_FILTER_CHOICES},
    {BRZ_KEY(normals), BRZ_CHOICE, "\"smooth\"", "`flat` shows every facet.",
     BRZ_CHOICES("smooth", "flat")},
    {BRZ_KEY(specular), BRZ_RGB, NULL, "The colour of highlights, in place of the mesh's own.",
     BRZ_AT_LEAST(0), BRZ_GIVEN(specular_given)},
    {BRZ_KEY(shininess), BRZ_NUMBER, NULL, "Higher makes the highlights of `specular` smaller.",
     BRZ_RANGE(1, 10000), BRZ_GIVEN(shininess_given)},
    {BRZ_KEY(emission), BRZ_RGB, "[0, 0, 0]",
     "Times the texture, added to its own colour. It lights nothing else.", BRZ_AT_LEAST(0),
     BRZ_OBJECT_FORMS},
    {BRZ_KEY(cast_shadows), BRZ_BOOL, "true", "Whether it casts `voxel` shadows."},
    {0},
};

const brz_table brz_mesh_table = {"mesh", "Opaque triangles that take every light.",
                                  sizeof(brz_mesh_keys), mesh_fields};

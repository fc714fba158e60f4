/* Finds a block's real textures. Its model names them; a resource pack often has no models, and
   then they go by the game's habits of naming. */
#include "image/decode.h"
#include "image/texture.h"
#include "import/blocks.h"
#include "scene/json.h"

typedef struct finder {
    brz_roots *roots;
    brz_arena arena;
    brz_error *error;
    bool failed;
} finder;

/* What is found stays with the sources, for `brazier import` to copy. Release it with free(). */
static brz_bytes read_asset(finder *find, const char *name, bool text)
{
    brz_bytes bytes;
    find->failed =
        !(text ? brz_roots_read_text : brz_roots_read)(find->roots, name, &bytes, find->error);
    if (bytes.data)
        brz_sources_provide(find->roots->sources,
                            brz_arena_printf(&find->arena, BRZ_ASSET_COPY "%s", name), bytes.data,
                            bytes.size);
    return bytes;
}

/* Does nothing if the image has been found already. */
static void try_texture(finder *find, const char *id, brz_image *image)
{
    if (find->failed || image->pixels)
        return;
    const char *name = brz_asset_name(&find->arena, id, "textures/", ".png");
    brz_bytes bytes = read_asset(find, name, false);
    brz_image decoded;
    if (bytes.data && brz_image_decode_within(bytes.data, bytes.size, BRZ_MAX_TEXTURE_SIDE,
                                              &decoded, find->error)) {
        *image = decoded;
        image->height = BRZ_MIN(image->height, image->width); /* an animation's first frame */
    } else if (bytes.data) {
        find->failed = !brz_fail_within(find->error, "%s", name);
    }
    free(bytes.data);
}

/* "stone" and "_top" give "block/stone_top". */
static const char *block_id(finder *find, const char *name, const char *suffix)
{
    const char *colon = strchr(name, ':'), *path = colon ? colon + 1 : name;
    return brz_arena_printf(&find->arena, "%.*sblock/%s%s", (int)(path - name), name, path, suffix);
}

static void try_model(finder *find, const char *name, brz_image images[BRZ_BLOCK_FACES])
{
    static const char *const keys[BRZ_BLOCK_FACES][7] = {
        {"side", "all", "texture", "wall", "cross", "north", "particle"},
        {"top", "end", "up"},
        {"bottom", "end", "down"},
    };
    const char *file = brz_asset_name(&find->arena, block_id(find, name, ""), "models/", ".json");
    brz_bytes bytes = read_asset(find, file, true);
    brz_error cause;
    cJSON *model = bytes.data ? brz_json_parse(file, bytes.data, bytes.size, &cause) : NULL;
    if (bytes.data && !model)
        find->failed = !brz_sources_warn(find->roots->sources, find->error, "left out the model %s",
                                         cause.message);
    for (int face = 0; model && face < BRZ_BLOCK_FACES; face++) {
        for (int i = 0; i < BRZ_COUNT(*keys) && keys[face][i]; i++) {
            const cJSON *id = brz_json_get(brz_json_get(model, "textures"), keys[face][i]);
            if (cJSON_IsString(id))
                try_texture(find, id->valuestring, &images[face]);
        }
    }
    cJSON_Delete(model);
    free(bytes.data);
}

static void try_names(finder *find, const char *name, unsigned variant,
                      brz_image images[BRZ_BLOCK_FACES])
{
    static const char *const sides[] = {"_side", "", "_still", "_stage7", "_stage3", "_top"};
    bool upper = variant & BRZ_BLOCK_UPPER, lit = !(variant & BRZ_BLOCK_UNLIT);
    brz_image *side = &images[BRZ_SIDE_FACE];
    if (upper ||
        brz_block_matches(name, "*_door tall_* large_fern sunflower lilac rose_bush peony"))
        try_texture(find, block_id(find, name, upper ? "_top" : "_bottom"), side);
    if (lit && brz_block_matches(name, "redstone_lamp"))
        try_texture(find, block_id(find, name, "_on"), side);
    if (side->pixels || find->failed)
        return;
    try_model(find, name, images);
    for (int i = 0; i < BRZ_COUNT(sides); i++)
        try_texture(find, block_id(find, name, sides[i]), side);
    if (!side->pixels || variant & BRZ_BLOCK_SIDEWAYS)
        return;
    try_texture(find, block_id(find, name, "_top"), &images[BRZ_TOP_FACE]);
    try_texture(find, block_id(find, name, "_bottom"), &images[BRZ_BOTTOM_FACE]);
    try_texture(
        find, brz_block_matches(name, "grass_block") ? "block/dirt" : block_id(find, name, "_top"),
        &images[BRZ_BOTTOM_FACE]);
}

/* Stairs, slabs and the like have the textures of what they are made of. */
static void try_materials(finder *find, const char *name, unsigned variant,
                          brz_image images[BRZ_BLOCK_FACES])
{
    static const char *const forms[][2] = {
        {"_stairs"}, {"_slab"},           {"_wall_sign"},    {"_wall"},
        {"_fence"},  {"_fence_gate"},     {"_sign"},         {"_button"},
        {"_pane"},   {"_pressure_plate"}, {"_wood", "_log"}, {"_hyphae", "_stem"},
        {"_block"},  {"_carpet", "_wool"}};
    static const char *const endings[] = {"_planks", "", "s", "_block"};
    for (int i = 0; i < BRZ_COUNT(forms); i++) {
        int length = (int)strlen(name) - (int)strlen(forms[i][0]);
        if (length < 1 || strcmp(name + length, forms[i][0]) != 0)
            continue;
        for (int end = 0; end < BRZ_COUNT(endings) && !images[BRZ_SIDE_FACE].pixels; end++)
            try_names(find,
                      brz_arena_printf(&find->arena, "%.*s%s", length, name,
                                       forms[i][1] ? forms[i][1] : endings[end]),
                      variant | (forms[i][1] ? BRZ_BLOCK_SIDEWAYS : 0), images);
    }
}

/* The game colours grass, leaves and water by biome. Whatever is grey takes the stand-in's hue. */
static void tint_if_grey(brz_image *image, uint32_t color)
{
    uint8_t(*texels)[4] = image->pixels;
    int count = image->format == BRZ_RGBA8 ? image->width * image->height : 0;
    for (int i = 0; i < count; i++)
        if (texels[i][3] &&
            abs(texels[i][1] - texels[i][0]) + abs(texels[i][1] - texels[i][2]) > 24)
            return;
    if (count && color)
        brz_recolor(image, color);
}

bool brz_pack_images(brz_roots *roots, const char *name, unsigned variant,
                     const brz_block_look *look, brz_image images[BRZ_BLOCK_FACES],
                     brz_error *error)
{
    if (!roots->list.count || look->flags & BRZ_LOOK_OWN)
        return true;
    finder find = {.roots = roots, .error = error};
    name += strncmp(name, "waxed_", 6) == 0 ? 6 : strncmp(name, "infested_", 9) == 0 ? 9 : 0;
    try_names(&find, name, variant, images);
    try_materials(&find, name, variant, images);
    brz_arena_free(&find.arena);
    for (int face = 0; look->flags & BRZ_LOOK_TINTED && face < BRZ_BLOCK_FACES; face++)
        tint_if_grey(&images[face], look->top.color ? look->top.color : look->side.color);
    return !find.failed;
}

#include "load/world_palette.h"

#include "import/blocks.h"
#include "load/input.h"
#include "scene/reader.h"

enum { MOST_NAMED = 12 };

_Static_assert(BRZ_MAX_PALETTE <= 1 << 14, "a chunk's face has 14 bits for its palette index");

typedef struct builder {
    brz_assets *assets;
    brz_world *world;
    brz_error *error;
    brz_roots roots;
    brz_block plain; /* all defaults */
    BRZ_ARRAY(brz_block) palette;
    struct override {
        const cJSON *keys;
        bool used;
    } * overrides;       /* for each of the scene's own entries, which come first */
    brz_index own_names; /* numbers them */
    brz_index surfaces;  /* numbers the entries after them */
    BRZ_ARRAY(const char *) names, unknown; /* of the file's blocks */
} builder;

static void set_color(const builder *build, float rgb[3], uint32_t color)
{
    for (int c = 0; c < 3; c++) {
        rgb[c] = (color >> (16 - 8 * c) & 0xff) / 255.0f;
        if (build->assets->scene->render.color_space == BRZ_LINEAR)
            rgb[c] = brz_srgb_to_linear(rgb[c]);
    }
}

/* The scene's own entry for the block, or -1. */
static int find_override(builder *build, const char *name)
{
    int own = brz_index_find_text(&build->own_names, name);
    if (own < 0)
        own =
            brz_index_find_text(&build->own_names, brz_arena_printf(&build->assets->sources->arena,
                                                                    "minecraft:%s", name));
    if (own >= 0)
        build->overrides[own].used = true;
    return own;
}

/* With `recolored`, the scene gives the colour: only a pattern with holes is kept, in white. */
static bool draw_stand_ins(const brz_block_look *look, bool recolored,
                           brz_image images[BRZ_BLOCK_FACES], brz_error *error)
{
    brz_face_look side = look->side, top = look->top;
    side.color = recolored ? 0xffffff : side.color;
    top.pattern = top.pattern ? top.pattern : "flat";
    if (recolored && !(look->flags & BRZ_LOOK_CLEAR))
        return true;
    return (!side.pattern || brz_face_image(side, &images[BRZ_SIDE_FACE], error)) &&
           (!top.color || recolored || brz_face_image(top, &images[BRZ_TOP_FACE], error));
}

/* Gives the block those textures that the scene does not. */
static bool set_textures(builder *build, brz_block *block, const brz_block_look *look,
                         const char *name, unsigned variant, bool recolored)
{
    brz_image images[BRZ_BLOCK_FACES] = {0};
    bool made = brz_pack_images(&build->roots, name, variant, look, images, build->error);
    if (made && !images[BRZ_SIDE_FACE].pixels && look->flags & BRZ_LOOK_UNKNOWN && !recolored)
        *BRZ_PUSH(&build->unknown) = name;
    if (made && !images[BRZ_SIDE_FACE].pixels && !images[BRZ_TOP_FACE].pixels)
        made = draw_stand_ins(look, recolored, images, build->error);
    brz_asset *faces[] = {&block->texture, &block->top_texture, &block->bottom_texture};
    for (int face = 0; face < BRZ_BLOCK_FACES; face++) {
        if (made && images[face].pixels && !faces[face]->data) {
            *faces[face] = (brz_asset){.name = block->name};
            faces[face]->data =
                brz_assets_texture(build->assets, BRZ_COLOR_TEXTURE, images[face], build->error);
            made = faces[face]->data;
        } else {
            free(images[face].pixels);
        }
    }
    return made;
}

/* Adds an entry: the look, but for the keys that the scene's palette gives for this name. */
static bool add_entry(builder *build, const char *name, unsigned variant, brz_block_look look,
                      float specular, float shininess)
{
    if (build->palette.count == BRZ_MAX_PALETTE)
        return brz_fail(build->error, BRZ_BAD_INPUT, "more than the limit of %d kinds of block",
                        BRZ_MAX_PALETTE);
    int own = find_override(build, name);
    const cJSON *keys = own >= 0 ? build->overrides[own].keys : NULL;
    brz_block block = own >= 0 ? build->palette.items[own] : build->plain;
    block.name = name = brz_arena_printf(&build->assets->scene->arena, "%s", name);
    *BRZ_PUSH(&build->names) = name;
    bool recolored = brz_json_get(keys, "color");
    if (!block.texture.data && !set_textures(build, &block, &look, name, variant, recolored))
        return false;
    const brz_texture *texture = block.texture.data;
    if (!texture && !recolored)
        set_color(build, block.color, look.side.color);
    for (int c = 0; c < 3; c++) {
        if (!brz_json_get(keys, "emission"))
            block.emission[c] = look.emission * block.color[c];
        if (!brz_json_get(keys, "specular"))
            block.specular[c] = specular;
    }
    if (!brz_json_get(keys, "shininess") && specular > 0)
        block.shininess = shininess;
    /* Mipmaps would thin a stalk or a window's frame away. */
    if (!brz_json_get(keys, "filter"))
        block.filter = look.flags & BRZ_LOOK_CLEAR ? BRZ_FILTER_NEAREST : BRZ_FILTER_PIXEL;
    if (!brz_json_get(keys, "cutout"))
        block.cutout = texture && texture->has_holes;
    if (!brz_json_get(keys, "occludes"))
        block.occludes = !(look.flags & BRZ_LOOK_CLEAR);
    *BRZ_PUSH(&build->palette) = block;
    return true;
}

static uint16_t add_pattern(builder *build, brz_block_shape shape, size_t entry)
{
    brz_voxels *voxels = &build->world->voxels;
    brz_pattern pattern = {0};
    for (int cell = 0; cell < 8; cell++)
        pattern.cells[cell] = shape.cells >> cell & 1 ? (uint16_t)(entry + 1) : 0;
    if (!shape.cells) {
        shape.detail.palette_index = (uint16_t)entry;
        *BRZ_PUSH(&voxels->details) = shape.detail;
        pattern.detail = (uint16_t)voxels->details.count;
    }
    _Static_assert((int)BRZ_MAX_BLOCK_STATES < BRZ_MAX_PATTERNS, "each state finds room");
    return (uint16_t)brz_voxels_pattern(voxels, &pattern);
}

static bool add_colors(builder *build, const brz_vox_color *colors, uint16_t *patterns)
{
    for (int index = 0; index < 256; index++) {
        const brz_vox_color *color = &colors[index];
        if (!color->used)
            continue;
        /* Not 0, which would leave the glass its own colours. */
        uint32_t rgb =
            BRZ_MAX(color->rgb[0] << 16 | color->rgb[1] << 8 | color->rgb[2], color->glass);
        brz_block_look look = {.side = {rgb, color->glass ? "glass" : NULL},
                               .flags = BRZ_LOOK_OWN | (color->glass ? BRZ_LOOK_CLEAR : 0),
                               .emission = color->emission};
        float smoothness = 1 - color->roughness;
        if (!add_entry(build, brz_arena_printf(&build->assets->sources->arena, "%d", index), 0,
                       look, 0.8f * color->metal, 4 + 124 * smoothness * smoothness))
            return false;
        patterns[index] =
            add_pattern(build, (brz_block_shape){.cells = 0xff}, build->palette.count - 1);
    }
    return true;
}

static bool add_states(builder *build, const brz_index *states, uint16_t *patterns)
{
    brz_arena *scratch = &build->assets->sources->arena;
    int own_count = build->world->palette.count;
    int *forms = brz_arena_alloc(scratch, states->keys.count, sizeof *forms); /* by surface */
    for (int number = 0; number < (int)states->keys.count; number++) {
        const char *state = brz_index_key_at(states, number);
        const char *name = brz_arena_printf(scratch, "%.*s", (int)strcspn(state, "["), state);
        unsigned variant = brz_block_variant(state);
        int surface =
            brz_index_add_text(&build->surfaces, brz_arena_printf(scratch, "%u %s", variant, name));
        if ((size_t)own_count + surface == build->palette.count) {
            brz_block_look look = brz_block_look_of(name, variant);
            forms[surface] = brz_block_form(name);
            if (!add_entry(build, name, variant, look, look.flags & BRZ_LOOK_SHINY ? 0.3f : 0, 48))
                return false;
        }
        if (forms[surface])
            patterns[number] =
                add_pattern(build, brz_block_shape_of(forms[surface], state), own_count + surface);
    }
    return true;
}

static bool report_unknown(builder *build)
{
    brz_sources *sources = build->assets->sources;
    const char *list = "";
    for (size_t i = 0; i < build->unknown.count && i < MOST_NAMED; i++)
        list = brz_arena_printf(&sources->arena, "%s%s%.60s", list, i ? ", " : "",
                                build->unknown.items[i]);
    if (build->unknown.count > MOST_NAMED)
        list = brz_arena_printf(&sources->arena, "%s and %zu more", list,
                                build->unknown.count - MOST_NAMED);
    return !*list ||
           brz_sources_warn(sources, build->error,
                            "%s: unknown blocks are grey: %s; give their colours in world.palette, "
                            "or their textures with --assets",
                            build->world->file.where, list);
}

/* An entry that nothing uses may be misspelt, or may belong to a palette that worlds share. */
static bool check_overrides(builder *build)
{
    const brz_world *world = build->world;
    brz_sources *sources = build->assets->sources;
    for (int i = 0; i < world->fill.count; i++)
        if (world->fill.items[i].block.index >= 0)
            build->overrides[world->fill.items[i].block.index].used = true;
    for (int i = 0; i < world->palette.count; i++) {
        const char *name = world->palette.items[i].name;
        if (build->overrides[i].used)
            continue;
        const char *message = brz_arena_printf(
            &sources->arena, "it has no block \"%s\" for the palette to change; %s", name,
            brz_suggest(&sources->arena, brz_vanilla_name(name), build->names.items,
                        (int)build->names.count));
        if (brz_is_overridden(sources, brz_arena_printf(&sources->arena, "world.palette.%s", name)))
            return brz_fail(build->error, BRZ_BAD_INPUT, "%s", message);
        if (!brz_sources_warn(sources, build->error, "%s: %s", world->file.where, message))
            return false;
    }
    return true;
}

const uint16_t *brz_load_palette(brz_assets *assets, const brz_world_file *file, const char *path,
                                 const cJSON *overrides, brz_error *error)
{
    brz_arena *scratch = &assets->sources->arena;
    brz_world *world = &assets->scene->world;
    builder build = {.assets = assets, .world = world, .error = error};
    build.overrides = brz_arena_alloc(scratch, world->palette.count, sizeof *build.overrides);
    for (int i = 0; i < world->palette.count; i++) {
        *BRZ_PUSH(&build.palette) = world->palette.items[i];
        brz_index_add_text(&build.own_names, world->palette.items[i].name);
    }
    const cJSON *keys;
    cJSON_ArrayForEach (keys, overrides)
        if (cJSON_IsObject(keys))
            build.overrides[brz_index_find_text(&build.own_names, keys->string)].keys = keys;

    uint16_t *patterns = brz_arena_alloc(scratch, file->states.keys.count + 256, sizeof *patterns);
    brz_reader reader = {.arena = scratch, .error = error};
    bool built = brz_read_table(&reader, &brz_block_table, NULL, NULL, &build.plain) &&
                 (file->colors ? add_colors(&build, file->colors, patterns)
                               : brz_roots_open(&build.roots, assets->sources, path, error) &&
                                     add_states(&build, &file->states, patterns)) &&
                 check_overrides(&build) && report_unknown(&build);
    world->palette.count = (int)build.palette.count;
    world->palette.items =
        brz_arena_alloc(&assets->scene->arena, build.palette.count, sizeof(brz_block));
    for (size_t i = 0; i < build.palette.count; i++)
        world->palette.items[i] = build.palette.items[i];
    brz_roots_close(&build.roots);
    brz_index_free(&build.own_names);
    brz_index_free(&build.surfaces);
    free(build.palette.items);
    free(build.names.items);
    free(build.unknown.items);
    return built ? patterns : NULL;
}

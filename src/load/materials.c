#include "load/materials.h"

#include "base/maths.h"
#include "load/input.h"

#include <string.h>

enum { MOST_BLOCK_TEXELS = 64, MOST_ATLAS_TEXELS = 2048 };

typedef struct sprite_list {
    brz_index index; /* numbers the other two */
    const cJSON **entries;
    const char **names;
    int count;
} sprite_list;

/* "frames" is either an object of entries, or a list of entries with a "filename". */
static const char *entry_name(const cJSON *entry)
{
    const char *name = cJSON_GetStringValue(brz_json_get(entry, "filename"));
    return name ? name : entry->string ? entry->string : "";
}

static bool read_region(const cJSON *entry, float region[4], brz_error *error)
{
    static const char *const keys[] = {"x", "y", "w", "h"};
    if (cJSON_IsTrue(brz_json_get(entry, "rotated")))
        return brz_fail(error, BRZ_BAD_INPUT, "\"%s\" is rotated; pack the atlas without rotation",
                        entry_name(entry));
    for (int i = 0; i < 4; i++) {
        double number = cJSON_GetNumberValue(brz_json_get(brz_json_get(entry, "frame"), keys[i]));
        if (!(number >= (i < 2 ? 0 : 1) && number <= BRZ_MAX_TEXTURE_SIDE))
            return brz_fail(error, BRZ_BAD_INPUT, "\"%s\" needs \"frame\" with \"%s\" in texels",
                            entry_name(entry), keys[i]);
        region[i] = (float)number;
    }
    return true;
}

/* Of entries with the same name, the first counts. */
static sprite_list list_sprites(brz_arena *arena, const cJSON *frames)
{
    int most = cJSON_GetArraySize(frames);
    sprite_list list = {.entries = brz_arena_alloc(arena, most, sizeof(cJSON *)),
                        .names = brz_arena_alloc(arena, most, sizeof(char *))};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, frames) {
        if (brz_index_add_text(&list.index, entry_name(entry)) < list.count)
            continue;
        list.entries[list.count] = entry;
        list.names[list.count++] = entry_name(entry);
    }
    return list;
}

static bool find_region(brz_arena *arena, const sprite_list *from, brz_sprite_keys *sprite,
                        brz_error *error)
{
    int number = brz_index_find_text(&from->index, sprite->name);
    if (number >= 0)
        return read_region(from->entries[number], sprite->region, error);
    if (from->count == 0)
        return brz_fail(error, BRZ_BAD_INPUT, "%s has no \"frames\"", sprite->atlas.name);
    return brz_fail(error, BRZ_BAD_INPUT, "no sprite is named \"%s\"; %s", sprite->name,
                    brz_suggest(arena, sprite->name, from->names, from->count));
}

/* Finds the regions of the material `first`, and of all later ones that have the same atlas. */
static bool read_atlas(brz_assets *assets, int first, brz_error *error)
{
    brz_arena *scratch = &assets->sources->arena;
    brz_material *materials = assets->scene->materials.items;
    const brz_asset *file = &materials[first].sprite.atlas;
    cJSON *json = brz_load_json_file(assets->sources,
                                     brz_path_beside(scratch, file->file, file->name), error);
    sprite_list frames = list_sprites(scratch, brz_json_get(json, "frames"));
    bool found = json || brz_fail_within(error, "%s", file->where);
    for (int i = first; found && i < assets->scene->materials.count; i++) {
        brz_sprite_keys *sprite = &materials[i].sprite;
        if (sprite->name && strcmp(sprite->atlas.name, file->name) == 0)
            found = find_region(scratch, &frames, sprite, error) ||
                    brz_fail_within(error, "%s", sprite->atlas.where);
    }
    brz_index_free(&frames.index);
    cJSON_Delete(json);
    return found;
}

static bool place_sprite(brz_assets *assets, int index, brz_error *error)
{
    brz_material *material = &assets->scene->materials.items[index];
    brz_sprite_keys *sprite = &material->sprite;
    if (sprite->name && sprite->region[2] == 0 && !read_atlas(assets, index, error))
        return false;
    const brz_level *whole = ((const brz_texture *)material->texture.data)->levels;
    float *region = sprite->region;
    if (region[2] == 0) {
        region[2] = whole->width;
        region[3] = whole->height;
    }
    if (region[0] + region[2] > whole->width || region[1] + region[3] > whole->height)
        return brz_fail(error, BRZ_BAD_INPUT,
                        "%s: the region [%g, %g, %g, %g] runs past this texture of %dx%d texels",
                        material->texture.where, region[0], region[1], region[2], region[3],
                        whole->width, whole->height);
    return true;
}

static void copy_block(const brz_block *block, int side, uint16_t *corner, int stride)
{
    const brz_texture *texture = block->texture.data;
    const brz_level *level = texture ? texture->levels : NULL;
    while (level && level->width >= 2 * side)
        level++;
    for (int i = 0; i < side * side; i++) {
        static const uint16_t white[4] = {65535, 65535, 65535, 65535};
        int x = i % side, y = i / side;
        const uint16_t *from =
            level ? brz_texel(level, x * level->width / side, y * level->height / side) : white;
        uint16_t *to = corner + 4 * (y * stride + x);
        for (int c = 0; c < 3; c++)
            to[c] = (uint16_t)(from[c] * brz_clamp(block->color[c], 0, 1) + 0.5f);
        to[3] = block->cutout ? from[3] : white[3];
    }
}

/* The palette in order, on the smallest square grid that holds it. */
static const brz_texture *make_block_atlas(brz_scene *scene)
{
    const brz_block *blocks = scene->world.palette.items;
    int count = scene->world.palette.count, columns = (int)ceil(sqrt(count)), side = 16;
    for (int i = 0; i < count; i++) {
        const brz_texture *texture = blocks[i].texture.data;
        while (texture && side < BRZ_MIN(texture->levels[0].width, MOST_BLOCK_TEXELS) &&
               2 * side * columns <= MOST_ATLAS_TEXELS)
            side *= 2;
    }
    brz_image image = brz_image_alloc(columns * side, columns * side, BRZ_RGBA16);
    uint16_t *texels = memset(image.pixels, 0, brz_image_size(&image));
    for (int i = 0; i < count; i++)
        copy_block(&blocks[i], side, texels + 4 * side * (i / columns * image.width + i % columns),
                   image.width);
    const brz_texture *atlas = brz_texture_create(&scene->arena, &image, false);
    free(image.pixels);
    return atlas;
}

bool brz_load_materials(brz_assets *assets, brz_error *error)
{
    brz_scene *scene = assets->scene;
    const brz_texture *block_atlas = NULL;
    for (int i = 0; i < scene->materials.count; i++) {
        brz_material *material = &scene->materials.items[i];
        if (material->type == BRZ_MATERIAL_SPRITE && !place_sprite(assets, i, error))
            return false;
        if (material->type != BRZ_MATERIAL_BLOCK_ATLAS)
            continue;
        if (scene->world.palette.count == 0)
            return brz_fail(error, BRZ_BAD_INPUT,
                            "%s: materials.%s: a block_atlas shows the blocks of world.palette, "
                            "which is empty",
                            scene->file, material->name);
        block_atlas = block_atlas ? block_atlas : make_block_atlas(scene);
        material->texture.data = block_atlas;
    }
    return true;
}

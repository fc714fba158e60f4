#include "load/assets.h"

#include "geometry/mesh_shapes.h"
#include "image/builtin.h"
#include "image/decode.h"
#include "import/obj.h"

#define BUILTIN "builtin:"

static const void *load_once(brz_assets *assets, brz_asset_kind kind, const char *path,
                             brz_error *error);

void brz_assets_free(brz_assets *assets)
{
    brz_index_free(&assets->names);
    free(assets->loaded.items);
}

/* What follows "builtin:", or NULL for a file. */
static const char *builtin_name(const char *path)
{
    return strncmp(path, BUILTIN, strlen(BUILTIN)) == 0 ? path + strlen(BUILTIN) : NULL;
}

const brz_texture *brz_assets_texture(brz_assets *assets, brz_asset_kind kind, brz_image image,
                                      brz_error *error)
{
    const brz_texture *texture = NULL;
    brz_scene *scene = assets->scene;
    assets->texels += (size_t)image.width * image.height;
    if (assets->texels > BRZ_MAX_SCENE_TEXELS)
        brz_error_set(error, BRZ_BAD_INPUT, "the scene's textures are past the limit of %d pixels",
                      BRZ_MAX_SCENE_TEXELS);
    else
        texture = brz_texture_create(&scene->arena, &image,
                                     kind == BRZ_COLOR_TEXTURE &&
                                         scene->render.color_space == BRZ_LINEAR);
    free(image.pixels);
    return texture;
}

static const brz_texture *load_builtin_texture(brz_assets *assets, brz_asset_kind kind,
                                               const char *name, brz_error *error)
{
    brz_image image;
    if (!brz_builtin_image(name, &image, error))
        return NULL;
    const brz_texture *texture = brz_assets_texture(assets, kind, image, error);
    if (!texture || assets->scene->render.antialias > 1 || strcmp(name, "glow") != 0)
        return texture;
    /* The glow is defined by a formula, and without antialiasing a pixel is one sample of it. */
    brz_texture *sharp = brz_arena_alloc(&assets->scene->arena, 1, sizeof *sharp);
    *sharp = *texture;
    sharp->level_count = 1;
    return sharp;
}

static void suggest_builtin(const char *name, brz_error *error)
{
    brz_image image;
    if (!brz_builtin_image(name, &image, &(brz_error){0}))
        return;
    free(image.pixels);
    brz_error cause = *error;
    brz_error_set(error, cause.status, "%s; did you mean \"" BUILTIN "%s\"?", cause.message, name);
}

static const brz_texture *load_texture(brz_assets *assets, brz_asset_kind kind, const char *path,
                                       brz_error *error)
{
    if (builtin_name(path))
        return load_builtin_texture(assets, kind, builtin_name(path), error);
    brz_image image;
    brz_bytes bytes;
    if (!brz_sources_read(assets->sources, path, &bytes, error)) {
        suggest_builtin(basename(path), error);
        return NULL;
    }
    bool decoded =
        brz_image_decode_within(bytes.data, bytes.size, BRZ_MAX_TEXTURE_SIDE, &image, error);
    free(bytes.data);
    const brz_texture *texture = decoded ? brz_assets_texture(assets, kind, image, error) : NULL;
    if (!texture)
        brz_error_prefix(error, "%s", path);
    return texture;
}

static const brz_texture *load_mesh_texture(void *assets, const char *path, brz_error *error)
{
    return load_once(assets, BRZ_COLOR_TEXTURE, path, error);
}

static const brz_mesh *load_mesh(brz_assets *assets, const char *path, brz_error *error)
{
    brz_arena *arena = &assets->scene->arena;
    const char *shape = builtin_name(path);
    for (int i = 0; shape && i < BRZ_MESH_SHAPES; i++)
        if (strcmp(shape, brz_mesh_shape_names[i]) == 0)
            return brz_mesh_of_shape(arena, i);
    if (shape)
        brz_error_set(error, BRZ_BAD_INPUT, "no built-in mesh is named \"%s\"; %s", shape,
                      brz_suggest(arena, shape, brz_mesh_shape_names, BRZ_MESH_SHAPES));
    else if (!brz_path_has_extension(path, ".obj"))
        brz_error_set(error, BRZ_BAD_INPUT,
                      "%s: a mesh is an .obj file, or a built-in one such as \"builtin:cube\"",
                      path);
    else
        return brz_obj_read(&(brz_obj_context){assets->sources, arena, load_mesh_texture, assets},
                            path, error);
    return NULL;
}

static const char *load_text(brz_assets *assets, const char *path, brz_error *error)
{
    brz_bytes bytes;
    if (!brz_sources_read_text(assets->sources, path, &bytes, error))
        return NULL;
    const char *text = brz_arena_printf(&assets->scene->arena, "%s", bytes.data);
    free(bytes.data);
    return text;
}

static const void *load_once(brz_assets *assets, brz_asset_kind kind, const char *path,
                             brz_error *error)
{
    if (kind == BRZ_DATA_TEXTURE && assets->scene->render.color_space != BRZ_LINEAR)
        kind = BRZ_COLOR_TEXTURE; /* neither is decoded */
    const char *name = brz_arena_printf(&assets->sources->arena, "%d %s", kind, path);
    int number = brz_index_find_text(&assets->names, name);
    if (number >= 0)
        return assets->loaded.items[number];
    const void *data = kind == BRZ_MESH_FILE   ? (const void *)load_mesh(assets, path, error)
                       : kind == BRZ_TEXT_FILE ? (const void *)load_text(assets, path, error)
                                               : load_texture(assets, kind, path, error);
    if (data) {
        brz_index_add_text(&assets->names, name);
        *BRZ_PUSH(&assets->loaded) = data;
    }
    return data;
}

bool brz_load_assets(brz_assets *assets, brz_error *error)
{
    for (brz_asset *asset = assets->scene->assets; asset; asset = asset->next) {
        if (asset->kind == BRZ_OTHER_FILE)
            continue;
        const char *path = builtin_name(asset->name)
                               ? asset->name
                               : brz_path_beside(&assets->sources->arena, asset->file, asset->name);
        asset->data = load_once(assets, asset->kind, path, error);
        if (!asset->data)
            return brz_fail_within(error, "%s", asset->where);
    }
    return true;
}

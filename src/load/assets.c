#include "load/assets.h"

#include "geometry/mesh_shapes.h"
#include "image/builtin.h"
#include "image/decode.h"
#include "import/obj.h"

#define BUILTIN "builtin:"

enum { MOST_TEXELS = 1 << 28, MOST_TRIANGLES = 16000000 };

void brz_assets_free(brz_assets *assets)
{
    brz_index_free(&assets->names);
    for (size_t i = 0; i < assets->loaded.count; i++)
        free(assets->loaded.items[i].file.data);
    free(assets->loaded.items);
}

/* What follows "builtin:", or NULL for a file. */
static const char *builtin_name(const char *path)
{
    return strncmp(path, BUILTIN, strlen(BUILTIN)) == 0 ? path + strlen(BUILTIN) : NULL;
}

/* Valid until the next call. */
static brz_loaded *find_entry(brz_assets *assets, brz_asset_kind kind, const char *path)
{
    if (kind == BRZ_DATA_TEXTURE && assets->scene->render.color_space != BRZ_LINEAR)
        kind = BRZ_COLOR_TEXTURE; /* neither is decoded */
    size_t number = brz_index_add_text(
        &assets->names, brz_arena_printf(&assets->sources->arena, "%d %s", kind, path));
    if (number == assets->loaded.count)
        *BRZ_PUSH(&assets->loaded) = (brz_loaded){0};
    return &assets->loaded.items[number];
}

static bool count_texels(brz_assets *assets, size_t texels, brz_error *error)
{
    assets->texels += texels;
    return assets->texels <= MOST_TEXELS ||
           brz_fail(error, BRZ_BAD_INPUT, "the scene's textures are past the limit of %d pixels",
                    MOST_TEXELS);
}

static const brz_texture *make_texture(brz_scene *scene, brz_asset_kind kind,
                                       const brz_image *image)
{
    return brz_texture_create(&scene->arena, image,
                              kind == BRZ_COLOR_TEXTURE && scene->render.color_space == BRZ_LINEAR);
}

const brz_texture *brz_assets_texture(brz_assets *assets, brz_asset_kind kind, brz_image image,
                                      brz_error *error)
{
    bool fits = count_texels(assets, (size_t)image.width * image.height, error);
    const brz_texture *texture = fits ? make_texture(assets->scene, kind, &image) : NULL;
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

/* Reads a texture's file, unless that is done, and counts the pixels that its header tells of. */
static bool fetch_texture(brz_assets *assets, brz_loaded *entry, const char *path, brz_error *error)
{
    if (entry->file.data || builtin_name(path))
        return true;
    brz_bytes file;
    if (!brz_sources_read(assets->sources, path, &file, error)) {
        suggest_builtin(basename(path), error);
        return false;
    }
    /* Decoding refuses a larger one, with a better message. */
    const size_t largest = (size_t)BRZ_MAX_TEXTURE_SIDE * BRZ_MAX_TEXTURE_SIDE;
    size_t texels = brz_image_pixel_count(file.data, file.size);
    if (!count_texels(assets, BRZ_MIN(texels, largest), error)) {
        free(file.data);
        return false;
    }
    entry->file = file;
    return true;
}

static const brz_texture *load_texture(brz_assets *assets, brz_asset_kind kind, const char *path,
                                       brz_error *error)
{
    brz_loaded *entry = find_entry(assets, kind, path);
    if (entry->data || !fetch_texture(assets, entry, path, error))
        return entry->data;
    if (builtin_name(path))
        return entry->data = load_builtin_texture(assets, kind, builtin_name(path), error);
    brz_image image;
    if (!brz_image_decode_within(entry->file.data, entry->file.size, BRZ_MAX_TEXTURE_SIDE, &image,
                                 error)) {
        brz_error_prefix(error, "%s", path);
        return NULL;
    }
    free(entry->file.data);
    *entry = (brz_loaded){.data = make_texture(assets->scene, kind, &image)};
    free(image.pixels);
    return entry->data;
}

const brz_texture *brz_load_texture(void *assets, const char *path, brz_error *error)
{
    return load_texture(assets, BRZ_COLOR_TEXTURE, path, error);
}

static bool count_triangles(size_t *total, const brz_mesh *mesh, brz_error *error)
{
    *total += mesh->triangle_count;
    return *total <= MOST_TRIANGLES ||
           brz_fail(error, BRZ_BAD_INPUT,
                    "the scene's meshes together are past the limit of %d triangles",
                    MOST_TRIANGLES);
}

static const brz_mesh *read_mesh(brz_assets *assets, const char *path, brz_error *error)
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
        return brz_obj_read(&(brz_obj_context){assets->sources, arena, brz_load_texture, assets},
                            path, error);
    return NULL;
}

static const brz_mesh *load_mesh(brz_assets *assets, const char *path, brz_error *error)
{
    const brz_mesh *mesh = find_entry(assets, BRZ_MESH_FILE, path)->data;
    if (mesh)
        return mesh;
    mesh = read_mesh(assets, path, error);
    if (!mesh || !count_triangles(&assets->triangles, mesh, error))
        return NULL;
    find_entry(assets, BRZ_MESH_FILE, path)->data = mesh;
    return mesh;
}

/* Objects that share a mesh each get a copy of it when they are drawn. */
static bool count_mesh_objects(const brz_scene *scene, brz_error *error)
{
    size_t triangles = 0;
    for (int i = 0; i < scene->numbered.count; i++) {
        const brz_object *object = scene->numbered.items[i];
        if (object->type == BRZ_MESH && !count_triangles(&triangles, object->mesh.mesh.data, error))
            return brz_fail_within(error, "%s", object->where);
    }
    return true;
}

static const char *path_of(brz_assets *assets, const brz_asset *asset)
{
    return builtin_name(asset->name)
               ? asset->name
               : brz_path_beside(&assets->sources->arena, asset->file, asset->name);
}

bool brz_load_assets(brz_assets *assets, brz_error *error)
{
    /* Too many pixels are refused before any are decoded, which may take gigabytes. */
    for (const brz_asset *asset = assets->scene->assets; asset; asset = asset->next) {
        const char *path = path_of(assets, asset);
        bool is_texture = asset->kind == BRZ_COLOR_TEXTURE || asset->kind == BRZ_DATA_TEXTURE;
        if (is_texture &&
            !fetch_texture(assets, find_entry(assets, asset->kind, path), path, error))
            return brz_fail_within(error, "%s", asset->where);
    }
    for (brz_asset *asset = assets->scene->assets; asset; asset = asset->next) {
        if (asset->kind == BRZ_OTHER_FILE)
            continue;
        const char *path = path_of(assets, asset);
        asset->data = asset->kind == BRZ_MESH_FILE ? (const void *)load_mesh(assets, path, error)
                                                   : load_texture(assets, asset->kind, path, error);
        if (!asset->data)
            return brz_fail_within(error, "%s", asset->where);
    }
    return count_mesh_objects(assets->scene, error);
}

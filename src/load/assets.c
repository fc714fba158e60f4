#include "base/file.h"
#include "image/builtin.h"
#include "image/decode.h"
#include "load/load.h"

#include <string.h>

#define BUILTIN "builtin:"

static bool load_texture(brz_scene *scene, brz_sources *sources, brz_asset *asset, brz_error *error)
{
    brz_image image;
    if (strncmp(asset->name, BUILTIN, strlen(BUILTIN)) == 0) {
        if (!brz_builtin_image(asset->name + strlen(BUILTIN), &image, error))
            return false;
    } else {
        const char *path = brz_path_beside(&scene->arena, asset->file, asset->name);
        brz_bytes bytes;
        if (!brz_sources_read(sources, path, &bytes, error))
            return false;
        bool decoded = brz_image_decode(bytes.data, bytes.size, &image, error);
        free(bytes.data);
        if (!decoded)
            return brz_fail_within(error, "%s", path);
    }
    bool decode_srgb = asset->kind == BRZ_COLOR_TEXTURE && scene->render.color_space == BRZ_LINEAR;
    asset->data = brz_texture_create(&scene->arena, &image, decode_srgb);
    free(image.pixels);
    return true;
}

bool brz_load_assets(brz_scene *scene, brz_sources *sources, brz_error *error)
{
    for (brz_asset *asset = scene->assets; asset; asset = asset->next)
        if (asset->kind <= BRZ_DATA_TEXTURE && !load_texture(scene, sources, asset, error))
            return brz_fail_within(error, "%s", asset->where);
    return true;
}

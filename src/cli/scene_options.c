#include "cli/command.h"
#include "image/image.h"

static struct {
    cli_texts sets, assets;
    int size[2];
    const char *quality, *view;
    bool strict;
} given;

const cli_option cli_scene_options[] = {
    {"set", "PATH=VALUE",
     "Change one key of the scene, as in render.seed=7 or embers.rate=40. The value is JSON or a "
     "bare word. May be repeated.",
     .texts = &given.sets},
    {"size", "WxH", "Width and height in pixels, in place of the scene's.", .pair = given.size,
     .separator = 'x', .min = 1, .max = BRZ_MAX_IMAGE_SIDE},
    {"quality", "NAME", "Trade time for smoothness; sets render.quality.", .text = &given.quality,
     CLI_CHOICES("draft", "standard", "final")},
    {"view", "NAME", "Show one part of the rendering, for debugging; sets render.view.",
     .text = &given.view,
     CLI_CHOICES("picture", "clusters", "light", "shadows", "normals", "depth", "overdraw")},
    {"assets", "FOLDER",
     "A folder, resource pack or jar in which to find an import's textures. May be repeated.",
     .texts = &given.assets},
    {"strict", NULL, "Fail if an import has to replace or leave out anything.",
     .flag = &given.strict},
    {0},
};

static const cli_texts *overrides(void)
{
    static cli_texts all;
    static brz_arena arena;
    static bool listed;
#pragma omp critical(cli_overrides)
    if (!listed) {
        listed = true;
        if (given.size[0])
            *BRZ_PUSH(&all) =
                brz_arena_printf(&arena, "render.size=[%d,%d]", given.size[0], given.size[1]);
        if (given.quality)
            *BRZ_PUSH(&all) = brz_arena_printf(&arena, "render.quality=%s", given.quality);
        if (given.view)
            *BRZ_PUSH(&all) = brz_arena_printf(&arena, "render.view=%s", given.view);
        for (size_t i = 0; i < given.sets.count; i++)
            *BRZ_PUSH(&all) = given.sets.items[i];
    }
    return &all;
}

brz_load_desc cli_load_desc(const char *path)
{
    const cli_texts *all = overrides();
    return (brz_load_desc){.path = path,
                           .overrides = all->items,
                           .override_count = (int)all->count,
                           .asset_roots = given.assets.items,
                           .asset_root_count = (int)given.assets.count,
                           .strict = given.strict,
                           .warn = cli_warn};
}

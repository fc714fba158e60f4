/* How particles, trails and beams are drawn: what their renderers have in common. */
#include "scene/paint.h"
#include "import/photon/objects.h"

enum { OPAQUE_LAYER = -5000, MOST_TILES = 1024 };

static void put_materials(fx_node config, cJSON *json, fx_surface *surface)
{
    /* The first releases of Photon 2 had one slot, outside the renderer. */
    fx_node slots = brz_fx_at(config, "renderer.materials"), only = brz_fx_at(config, "material");
    int count = slots.tag ? brz_fx_count(slots) : 1;
    cJSON *names = cJSON_CreateArray();
    for (int i = 0; i < BRZ_MIN(count, BRZ_MAX_SLOTS); i++)
        brz_append(names, cJSON_CreateString(
                              brz_fx_material(slots.tag ? brz_fx_item(slots, i) : only, surface)));
    if (count == 0) {
        brz_put(json, "color", BRZ_NUMBERS(1, 1, 1, 0));
        brz_fx_lose(config, "it has no material, so it is made transparent");
    }
    brz_put(json, "material",
            count > 1 ? cJSON_Duplicate(names, true) : cJSON_DetachItemFromArray(names, 0));
    cJSON_Delete(names);
}

static void read_tiles(fx_node animation, int tiles[2])
{
    fx_node pair = brz_fx_at(animation, "tiles");
    for (int i = 0; i < 2; i++) {
        double count = brz_fx_number(pair, i ? "b" : "a", brz_nbt_number_at(pair.tag, i, 1));
        if (count > MOST_TILES)
            brz_fx_lose(pair, "%s is past the limit of %d", pair.path, MOST_TILES);
        tiles[i] = (int)BRZ_CLAMP(count, 1, MOST_TILES);
    }
}

static void put_flipbook(fx_node animation, cJSON *json, const int tiles[2])
{
    cJSON *flipbook = brz_put_object(json, "flipbook");
    brz_put(flipbook, "tiles", BRZ_NUMBERS(tiles[0], tiles[1]));
    brz_put(
        flipbook, "frame",
        brz_fx_value(animation, "frameOverTime", 0, brz_fx_number(animation, "cycle", 1), FX_LIFE));
    brz_put(flipbook, "start_frame", brz_fx_value(animation, "startFrame", 0, 1, FX_LIFE));
    brz_put_flag(flipbook, "random_row",
                 brz_fx_choice(animation, "animation", "WholeSheet= SingleRow=row")[0]);
}

static void put_custom_data(fx_node module, cJSON *json)
{
    fx_node streams = brz_fx_at(module, "_additional.custom_data");
    streams = streams.tag ? streams : brz_fx_at(module, "custom_data");
    brz_fx_ignore(module, "");
    for (int i = 0; i < brz_fx_count(streams); i++) {
        fx_node stream = brz_fx_item(streams, i), channels = brz_fx_at(stream, "channels");
        cJSON *entry = brz_append(brz_put_list(json, "custom_data"), cJSON_CreateObject());
        fx_input input = FX_LIFE;
        input.form = brz_fx_choice(stream, "tSource", "SELF=curve EMITTER=cycle");
        if (fx_same(brz_fx_text(stream, "type", ""), "COLOR")) {
            brz_put(entry, "color", brz_fx_color(brz_fx_item(channels, 0), "", 1, 4, input));
            continue;
        }
        for (int c = 0; c < 4 && c < brz_fx_number(stream, "channelCount", 1); c++)
            brz_put(entry, (const char *[]){"x", "y", "z", "w"}[c],
                    brz_fx_value(brz_fx_item(channels, c), "", 0, 1, input));
    }
}

void brz_fx_put_paint(fx_node config, cJSON *json, fx_surface *surface)
{
    fx_node renderer = brz_fx_at(config, "renderer"), module;
    if (brz_fx_module(config, "uvAnimation", &module))
        read_tiles(module, surface->tiles);
    put_materials(config, json, surface);
    if (surface->tiles[0] && !surface->flipbook_lost)
        put_flipbook(module, json, surface->tiles);
    brz_fx_ignore(module, surface->flipbook_lost ? "" : "tiles");

    bool opaque = brz_fx_choice(renderer, "layer", "Translucent= Opaque=first")[0];
    brz_put_number(json, "layer",
                   brz_fx_number(renderer, "orderInLayer", 0) + opaque * OPAQUE_LAYER);
    brz_fx_ignore(renderer, "vertexSortingMode cull useGPUInstance");

    if (brz_fx_module(config, "lights", &module)) {
        cJSON *light = brz_put_object(json, "fixed_light");
        brz_put(light, "sky", brz_fx_value(module, "skyLight", 15, 1, FX_LIFE));
        brz_put(light, "block", brz_fx_value(module, "blockLight", 15, 1, FX_LIFE));
    } else if (module.tag) {
        brz_put_flag(json, "fixed_light", false);
    }
    if (brz_fx_module(config, "additionalGPUDataSetting", &module))
        put_custom_data(module, json);
}

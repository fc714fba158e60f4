#include "import/photon/materials.h"

static bool is_stock(const char *id)
{
    return strncmp(id, "photon:", 7) == 0 || strncmp(id, "minecraft:", 10) == 0;
}

static bool put_image(fx_node node, cJSON *json, const char *name, bool *animated)
{
    brz_bytes image = brz_fx_read(node.importer, name);
    if (!image.data)
        return false;
    cJSON *meta = brz_fx_read_json(node, fx_printf(node, "%s.mcmeta", name));
    bool blurred = cJSON_IsTrue(brz_json_get(brz_json_get(meta, "texture"), "blur"));
    *animated = brz_json_get(meta, "animation");
    cJSON_Delete(meta);
    brz_put_text(json, "texture", brz_fx_provide(node.importer, name, image.data, image.size));
    brz_put_text(json, "filter", blurred ? "linear" : "nearest");
    return true;
}

bool brz_fx_put_texture(fx_node node, cJSON *json, const char *id)
{
    bool animated;
    const char *name = brz_asset_name(&node.importer->arena, id, "", "");
    return put_image(node, json, is_stock(id) ? name : brz_fx_locate(node, name), &animated);
}

/* An animated sprite is a column of square frames. */
static void keep_first_frame(fx_node node, cJSON *material, const char *name)
{
    enum { PNG_WIDTH_AT = 16 };
    brz_bytes png = brz_fx_read(node.importer, name);
    if (png.size < PNG_WIDTH_AT + 4)
        return;
    const uint8_t *width = (const uint8_t *)png.data + PNG_WIDTH_AT;
    double side = width[2] << 8 | width[3];
    brz_put_text(material, "type", "sprite");
    brz_put(material, "region", BRZ_NUMBERS(0, 0, side, side));
    brz_fx_lose(node, "%s is animated; its first frame is used", name);
}

bool brz_fx_put_sprite(fx_node node, cJSON *material, const char *id)
{
    brz_arena *arena = &node.importer->arena;
    cJSON *particle = brz_fx_read_json(node, brz_asset_name(arena, id, "particles/", ".json"));
    const char *first =
        cJSON_GetStringValue(cJSON_GetArrayItem(brz_json_get(particle, "textures"), 0));
    const char *names[] = {brz_asset_name(arena, first ? first : id, "textures/particle/", ".png"),
                           brz_asset_name(arena, id, "textures/", ".png")};
    cJSON_Delete(particle);
    for (int i = 0; i < BRZ_COUNT(names); i++) {
        bool animated;
        if (!put_image(node, material, names[i], &animated))
            continue;
        if (animated)
            keep_first_frame(node, material, names[i]);
        return true;
    }
    return false;
}

/* A word of the missing file's name, and what stands in for it. The first match wins. */
typedef struct stand_in {
    const char *word, *texture;
    int sheet; /* frames a side */
} stand_in;

static const stand_in for_sprites[] = {
    {"particle/smoke.png", "smoke_sheet", 2},
    {"thaumcraft", "star", 0},
    {"laser", "laser", 0},
    {"tail", "wisp", 0},
    {"ring", "ring", 0},
    {"bubble", "ring", 0},
    {"smoke", "smoke", 0},
    {"cloud", "smoke", 0},
    {"air", "smoke", 0},
    {"fire", "flame", 0},
    {"flame", "flame", 0},
    {"crit", "star", 0},
    {"star", "star", 0},
    {"effect", "star", 0},
    {"spark", "spark", 0},
    {"box", "square", 0},
    {"", "glow", 0},
};
static const stand_in for_ribbons[] = {
    {"laser", "laser", 0}, {"circle", "glow", 0}, {"", "wisp", 0}};
static const stand_in for_solids[] = {{"block/dirt", "dirt", 0},
                                      {"block/stone", "stone", 0},
                                      {"block/", "cobblestone", 0},
                                      {"", "square", 0}};

void brz_fx_put_stand_in(fx_node node, cJSON *material, fx_surface *surface, const char *what,
                         const char *name)
{
    const stand_in *choice = surface->form == FX_RIBBON  ? for_ribbons
                             : surface->form == FX_SOLID ? for_solids
                                                         : for_sprites;
    while (!strcasestr(name, choice->word))
        choice++;
    const char *texture = fx_printf(node, "builtin:%s", choice->texture);
    brz_put_text(material, "texture", texture);
    /* Flat white would hide its shape. */
    surface->shaded |= surface->form == FX_SOLID;
    bool has_frames = surface->tiles[0] * surface->tiles[1] > 1;
    bool fits = surface->tiles[0] == choice->sheet && surface->tiles[1] == choice->sheet;
    surface->flipbook_lost = has_frames && !fits;
    /* Most sheets are of smoke or fire. */
    if (surface->flipbook_lost && surface->form <= FX_CARD && !fx_same(choice->texture, "flame"))
        brz_put_text(material, "texture", texture = "builtin:smoke");
    brz_fx_lose(node, "%s %s %s; %s stands in%s", what, name,
                is_stock(name) ? "is not in --assets" : "was not found", texture,
                surface->flipbook_lost ? ", without the UV animation" : "");
}

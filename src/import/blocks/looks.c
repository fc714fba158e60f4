/* Stand-ins for blocks' textures: a colour and a pattern for each family, chosen to suit it. */
#include "import/blocks.h"
#include "import/blocks/names.h"

/* Rows leave out what they do not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* Colours that depend on the rest of the name. */
enum { DYE = 1, CLAY, WOOD, BARK };

enum {
    CLEAR = BRZ_LOOK_CLEAR,
    SHINY = BRZ_LOOK_SHINY,
    TINTED = BRZ_LOOK_TINTED,
    OWN = BRZ_LOOK_OWN,
    FOLIAGE = 0x5b8a36,
};

/* The second colour is a dye's on terracotta, and a wood's bark. The last row is for no match. */
typedef struct family {
    const char *names;
    uint32_t colors[2];
} family;

static const family dyes[] = {
    {"white_*", {0xe4e7e7, 0xd0b2a1}},   {"light_gray_*", {0x8e8e87, 0x876b62}},
    {"gray_*", {0x3e4447, 0x3a2a24}},    {"black_*", {0x16161b, 0x251711}},
    {"brown_*", {0x6e4527, 0x4d3324}},   {"red_*", {0x9f2723, 0x8f3d2f}},
    {"orange_*", {0xee7414, 0xa15426}},  {"yellow_*", {0xf5c128, 0xba8523}},
    {"lime_*", {0x6cb61a, 0x677535}},    {"green_*", {0x526a1e, 0x4c532a}},
    {"cyan_*", {0x168790, 0x575b5b}},    {"light_blue_*", {0x37a8d6, 0x716c89}},
    {"blue_*", {0x34389b, 0x4a3b5b}},    {"purple_*", {0x7628aa, 0x764656}},
    {"magenta_*", {0xba42b1, 0x95586c}}, {"pink_*", {0xe888a8, 0xa14e4e}},
    {"*", {0xdfd2b0, 0x985e44}},
};

static const family woods[] = {
    {"*dark_oak_*", {0x452d16, 0x3c2e1a}}, {"*pale_oak_*", {0xe2d8d5, 0x584e4a}},
    {"*spruce_*", {0x735531, 0x3b2712}},   {"*birch_*", {0xc2b07a, 0xd6d5cf}},
    {"*jungle_*", {0xa07351, 0x56441a}},   {"*acacia_*", {0xa85a32, 0x676157}},
    {"*mangrove_*", {0x763631, 0x544329}}, {"*cherry_*", {0xe2b2ac, 0x37212c}},
    {"*bamboo_*", {0xc3ae52, 0x7f903a}},   {"*crimson_*", {0x653147, 0x5c1a1e}},
    {"*warped_*", {0x2b6963, 0x3a3a4d}},   {"*", {0xa2834f, 0x6d5533}},
};

/* The first that matches counts, so particular names stand before the families they would fit. */
static const struct {
    const char *names;
    brz_block_look look;
} looks[] = {
    {BRZ_AIR_BLOCKS " " BRZ_INVISIBLE_BLOCKS, {{0xffffff}, OWN | CLEAR}},

    /* Lights */
    {"soul_*torch", {{0x6fe6f2, "torch"}, OWN | CLEAR, 1}},
    {"redstone_*torch", {{0xff3a22, "torch"}, OWN | CLEAR, 0.8f}},
    {"*torch *candle", {{0xffc050, "torch"}, OWN | CLEAR, 1}},
    {"soul_lantern", {{0x7fe0ea, "lantern"}, OWN | CLEAR, 1, {0x3a3f4c}}},
    {"lantern *copper_lantern", {{0xffbe5c, "lantern"}, OWN | CLEAR, 1, {0x3a3f4c}}},
    {"soul_campfire soul_fire", {{0x4fd4e0, "fire"}, OWN | CLEAR, 1, {0x4a3520}}},
    {"campfire fire", {{0xff8a1e, "fire"}, OWN | CLEAR, 1, {0x4a3520}}},
    {"lava", {{0xe06414, "dirt"}, 0, 1}},
    {"magma_block", {{0x8e3f1f, "cobblestone"}, 0, 0.5f}},
    {"glowstone shroomlight jack_o_lantern", {{0xf0b45a, "cobblestone"}, 0, 0.9f}},
    {"redstone_lamp *_bulb", {{0xc08a4e, "metal"}, 0, 1}},
    {"sea_lantern beacon conduit", {{0xb4dcd6, "metal"}, 0, 0.9f}},
    {"*_froglight", {{0xf2eed6, "sand"}, 0, 0.9f}},
    {"end_rod", {{0xf4eee4}, OWN | CLEAR, 1}},
    {"nether_portal", {{0x6a1cc4, "dirt"}, CLEAR, 0.7f}},

    /* Plants */
    {"potted_*", {{0xc8503c, "pot"}, OWN | CLEAR, 0, {0x4a3526}}},
    {"flower_pot", {{0xffffff, "empty_pot"}, OWN | CLEAR, 0, {0x4a3526}}},
    {BRZ_YELLOW_FLOWERS, {{0xf5d233, "flower"}, CLEAR}},
    {BRZ_RED_FLOWERS, {{0xd23a2a, "flower"}, CLEAR}},
    {BRZ_BLUE_FLOWERS, {{0x4f86e6, "flower"}, CLEAR}},
    {BRZ_PINK_FLOWERS " pink_petals", {{0xd99ad6, "flower"}, CLEAR}},
    {BRZ_WHITE_FLOWERS, {{0xeceee6, "flower"}, CLEAR}},
    {"brown_mushroom", {{0x9a7458, "mushroom"}, CLEAR}},
    {"warped_fungus", {{0x1a9a8a, "mushroom"}, CLEAR}},
    {BRZ_MUSHROOMS, {{0xc8302c, "mushroom"}, CLEAR}},
    {BRZ_GRASSES, {{0x669c3e, "blades"}, CLEAR | TINTED}},
    {BRZ_DRY_PLANTS " leaf_litter", {{0xb0964a, "blades"}, CLEAR}},
    {BRZ_SAPLINGS, {{FOLIAGE, "sapling"}, CLEAR}},
    {BRZ_RED_PLANTS, {{0x8c1a26, "blades"}, CLEAR}},
    {BRZ_TEAL_PLANTS, {{0x16907e, "blades"}, CLEAR}},
    {"dead_*_coral_block", {{0x847c78, "dirt"}}},
    {"dead_*_coral*", {{0x847c78, "blades"}, CLEAR}},
    {BRZ_CORALS, {{0xd0608e, "blades"}, CLEAR}},
    {"*_coral_block", {{0xc8588a, "dirt"}}},
    {BRZ_CRYSTALS, {{0xa87fd6, "blades"}, CLEAR, 0.3f}},
    {"vine lily_pad", {{0x477a2a, "tangle"}, CLEAR | TINTED}},
    {"glow_lichen sculk_vein frogspawn", {{0x6f8a7c, "tangle"}, CLEAR, 0.2f}},
    {"cobweb", {{0xe0e4e4, "tangle"}, CLEAR}},
    {"cherry_leaves", {{0xe5acc2, "leaves"}}},
    {"spruce_leaves", {{0x3f6340, "leaves"}, TINTED}},
    {"birch_leaves", {{0x668446, "leaves"}, TINTED}},
    {"*leaves", {{0x467a2a, "leaves"}, TINTED}},
    {"moss_* *_moss *_moss_* big_dripleaf cactus melon bamboo sea_pickle", {{0x5c7a2e, "grass"}}},
    {"*pumpkin", {{0xc6761c, "log"}}},
    {"hay_block *sponge honey* bee*", {{0xb8982e, "log"}}},
    {"red_mushroom_block nether_wart_block", {{0x9c2020, "dirt"}}},
    {"brown_mushroom_block cocoa", {{0x957051, "sand"}}},
    {"mushroom_stem bone_block *_egg *_skull cake *_cake target", {{0xd8d2bc, "sand"}}},
    {"warped_wart_block warped_nylium", {{0x1c7670, "dirt"}}},
    {"dried_kelp_block", {{0x2c3820, "dirt"}}},

    /* Glass, water and ice */
    {"*_stained_glass*", {{DYE, "glass"}, CLEAR | SHINY}},
    {"tinted_glass", {{0x2c2630}, SHINY}},
    {"*glass *glass_pane", {{0xcfe6ea, "glass"}, CLEAR | SHINY}},
    {"water bubble_column", {{0x3462b4}, CLEAR | SHINY | TINTED}},
    {"ice frosted_ice", {{0x96b8f4}, CLEAR | SHINY}},
    {"*_ice", {{0x86aef6, "sand"}, SHINY}},
    {"slime_block", {{0x70c05c, "metal"}, CLEAR | SHINY}},
    {"*snow*", {{0xf2f8f8}}},

    /* Dyed */
    {"*_glazed_terracotta", {{DYE, "metal"}, SHINY}},
    {"*terracotta decorated_pot", {{CLAY}}},
    {"*_concrete_powder", {{DYE, "sand"}}},
    {"*_wool *_carpet *_concrete *shulker_box", {{DYE}}},
    {"*_bed *_banner", {{DYE}, OWN}},

    /* Ground */
    {"grass_block", {{0, "grass_side"}, TINTED, 0, {0x6a9e40, "grass"}}},
    {"podzol", {{0x7a5839, "dirt"}, 0, 0, {0x5c4019, "dirt"}}},
    {"mycelium", {{0x7a5839, "dirt"}, 0, 0, {0x6f6265, "dirt"}}},
    {"*_path", {{0x86603f, "dirt"}, 0, 0, {0x947a41, "sand"}}},
    {"farmland soul_s* *mangrove_roots", {{0x553c28, "dirt"}}},
    {"*dirt packed_mud", {{0x86603f, "dirt"}}},
    {"mud", {{0x3c393d, "dirt"}}},
    {"clay", {{0xa0a6b3, "sand"}}},
    {"*gravel", {{0x847f7e, "dirt"}}},
    {"*red_sand*", {{0xb8631f, "sand"}}},
    {"*sand *sandstone*", {{0xd9cd9e, "sand"}}},

    /* Metal and gems */
    {"*_bars spawner *_spawner *_grate", {{0x8a8c8c, "bars"}, CLEAR}},
    {"*rail", {{0xa0a0a0, "rail"}, CLEAR}},
    {"redstone_wire", {{0xa00c08}, OWN | CLEAR}},
    {"redstone_block tnt", {{0xb01c0c, "metal"}}},
    {"*deepslate_*_ore", {{0x55565a, "cobblestone"}}},
    {"nether_*_ore", {{0x76403a, "cobblestone"}}},
    {"*_ore", {{0x85817c, "cobblestone"}}},
    {"*oxidized_*", {{0x52a285, "metal"}}},
    {"*weathered_*", {{0x6c996e, "metal"}}},
    {"*exposed_*", {{0xa17e68, "metal"}}},
    {"lightning_rod", {{0xc06c50}, OWN | SHINY}},
    {"*copper*", {{0xc06c50, "metal"}, SHINY}},
    {"*gold_block light_weighted_* bell", {{0xf2cc3e, "metal"}, SHINY}},
    {"*chain hopper *cauldron *anvil brewing_stand", {{0x45464a, "metal"}, OWN}},
    {"*iron_* heavy_weighted_*", {{0xd6d6d6, "metal"}, SHINY}},
    {"diamond_block", {{0x64e6de, "metal"}, SHINY}},
    {"emerald_block", {{0x2cc85a, "metal"}, SHINY}},
    {"lapis_block", {{0x20448c, "stone"}}},
    {"*amethyst*", {{0x8662bf, "stone"}, SHINY}},
    {"netherite_block ancient_debris", {{0x4a3e3c, "metal"}}},
    {"coal_block *obsidian ender_chest enchanting_table respawn_anchor end_portal end_gateway",
     {{0x171220, "stone"}}},

    /* Stone */
    {"*mossy_stone_brick*", {{0x747a68, "stone_bricks"}}},
    {"mossy_*", {{0x6e775e, "cobblestone"}}},
    {"*blackstone_brick*", {{0x322d34, "stone_bricks"}}},
    {"*blackstone*", {{0x2f2930, "stone"}}},
    {"*deepslate_brick* *deepslate_tile*", {{0x424244, "stone_bricks"}}},
    {"cobbled_deepslate* bedrock", {{0x4e4e52, "cobblestone"}}},
    {"*deepslate* *basalt", {{0x505054, "stone"}}},
    {"end_stone_brick*", {{0xdae0a2, "stone_bricks"}}},
    {"end_stone end_portal_frame", {{0xdbde9e, "stone"}}},
    {"*stone_brick* lodestone", {{0x7b7a7a, "stone_bricks"}}},
    {"red_nether_brick*", {{0x480a0c, "bricks"}}},
    {"*nether_brick*", {{0x30181c, "bricks"}}},
    {"mud_brick*", {{0x89684f, "bricks"}}},
    {"resin_*", {{0xce5a1a, "bricks"}}},
    {"netherrack crimson_nylium", {{0x642828, "dirt"}}},
    {"dark_prismarine*", {{0x345c4c, "stone_bricks"}}},
    {"prismarine*", {{0x63a498, "stone"}}},
    {"purpur_* chorus_*", {{0xa87ca8, "stone_bricks"}}},
    {"*quartz* calcite", {{0xe9e4dc}}},
    {"*granite* *dripstone*", {{0x966a58, "stone"}}},
    {"*diorite*", {{0xbebebf, "stone"}}},
    {"*andesite*", {{0x868888, "stone"}}},
    {"*tuff*", {{0x6c6d66, "stone"}}},
    {"*sculk*", {{0x0e2028, "dirt"}}},
    {"*brick*", {{0, "bricks"}}},
    {"*cobblestone* *furnace smoker dispenser dropper observer crafter *piston",
     {{0x7a7a7a, "cobblestone"}}},
    {"smooth_stone* repeater comparator", {{0xa0a0a0, "sand"}}},
    {"stone stone_* *_stone stonecutter grindstone lever", {{0x7e7e7e, "stone"}}},
    {"*command_block structure_block jigsaw", {{0x6a586c, "metal"}}},

    /* Wood */
    {"stripped_*", {{WOOD, "log"}, 0, 0, {WOOD, "log_top"}}},
    {"*_log *_stem bamboo_block", {{BARK, "log"}, 0, 0, {WOOD, "log_top"}}},
    {"*_wood *_hyphae", {{BARK, "log"}}},
    {"ladder scaffolding", {{WOOD, "ladder"}, CLEAR}},
    {"*chest", {{0xa06e28, "metal"}, OWN}},
    {"piston_head", {{WOOD, "planks"}, OWN}},
    {"*_head", {{0x7a6a54}, OWN}},
    {"barrel *bookshelf composter jukebox note_block *_table loom lectern daylight_detector",
     {{0x7c5a34, "planks"}}},
    {"*_planks *oak_* spruce_* birch_* jungle_* acacia_* mangrove_* cherry_* bamboo_* crimson_* "
     "warped_* *_door *_trapdoor *_fence *_fence_gate *_sign tripwire_hook",
     {{WOOD, "planks"}}},

    {"*", {{0x969696}, BRZ_LOOK_UNKNOWN}},
};

static uint32_t color_for(const char *name, uint32_t color)
{
    if (color < DYE || color > BARK)
        return color;
    const family *row = color <= CLAY ? dyes : woods;
    while (strcmp(row->names, "*") != 0 && !brz_block_matches(name, row->names))
        row++;
    return row->colors[color == CLAY || color == BARK];
}

brz_block_look brz_block_look_of(const char *name, unsigned variant)
{
    int row = 0;
    while (row < BRZ_COUNT(looks) - 1 && !brz_block_matches(name, looks[row].names))
        row++;
    brz_block_look look = looks[row].look;
    look.side.color = color_for(name, look.side.color);
    look.top.color = color_for(name, look.top.color);
    if (variant & BRZ_BLOCK_SIDEWAYS)
        look.top = (brz_face_look){0};
    if (variant & BRZ_BLOCK_UNLIT && look.emission > 0) {
        look.emission = 0;
        look.side.color = look.side.color >> 1 & 0x7f7f7f;
    }
    return look;
}

/* Families of blocks that both the shapes and the looks know by name. */
#ifndef BRZ_IMPORT_BLOCKS_NAMES_H
#define BRZ_IMPORT_BLOCKS_NAMES_H

#define BRZ_AIR_BLOCKS "air cave_air void_air structure_void"
#define BRZ_INVISIBLE_BLOCKS "barrier light moving_piston tripwire"
#define BRZ_YELLOW_FLOWERS "dandelion sunflower torchflower* wildflowers"
#define BRZ_RED_FLOWERS "poppy rose_bush red_tulip orange_tulip sweet_berry_bush"
#define BRZ_BLUE_FLOWERS "cornflower blue_orchid pitcher_*"
#define BRZ_PINK_FLOWERS "allium lilac peony pink_tulip spore_blossom cactus_flower"
#define BRZ_WHITE_FLOWERS "azure_bluet oxeye_daisy lily_of_the_valley white_tulip *_eyeblossom"
#define BRZ_MUSHROOMS "*_mushroom *_fungus"
#define BRZ_GRASSES                                                                                \
    "grass short_grass tall_grass fern large_fern bush *seagrass kelp* sugar_cane carrots "        \
    "potatoes beetroots *melon_stem *pumpkin_stem small_dripleaf *_dripleaf_stem cave_vines*"
#define BRZ_DRY_PLANTS "wheat dead_bush *_dry_grass hanging_roots wither_rose"
#define BRZ_SAPLINGS "*_sapling *_propagule azalea flowering_azalea firefly_bush"
#define BRZ_RED_PLANTS "crimson_roots nether_wart weeping_vines*"
#define BRZ_TEAL_PLANTS "warped_roots nether_sprouts twisting_vines*"
#define BRZ_CORALS "*_coral *_coral_fan *_coral_wall_fan"
#define BRZ_CRYSTALS "*_amethyst_bud amethyst_cluster"

#endif

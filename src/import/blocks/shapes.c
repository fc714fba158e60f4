/* Blocks' shapes, as boxes in sixteenths. Each is given facing north (−Z), and then turned. */
#include "import/blocks.h"
#include "import/blocks/names.h"

#include <stdio.h>

/* Rows leave out what they do not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

typedef struct shaper {
    const char *state;
    int turns; /* quarter turns, from north to east */
    bool flipped;
    brz_detail detail;
} shaper;

static const char *const compass[] = {"north", "east", "south", "west"};

static bool is(const shaper *block, const char *key, const char *value)
{
    return brz_state_has(block->state, key, value);
}

static void box(shaper *block, int x0, int y0, int z0, int x1, int y1, int z1)
{
    brz_detail_box made = {{x0, block->flipped ? 16 - y1 : y0, z0},
                           {x1, block->flipped ? 16 - y0 : y1, z1}};
    for (int turn = 0; turn < block->turns; turn++)
        made = (brz_detail_box){{16 - made.high[2], made.low[1], made.low[0]},
                                {16 - made.low[2], made.high[1], made.high[0]}};
    block->detail.boxes[block->detail.count++] = made;
}

static void post(shaper *block, int radius, int y0, int y1)
{
    box(block, 8 - radius, y0, 8 - radius, 8 + radius, y1, 8 + radius);
}

/* Adds the box on each side that the block is joined at, and gives their count. */
static int arms(shaper *block, int x0, int y0, int z0, int x1, int y1, int z1)
{
    int count = 0;
    for (block->turns = 0; block->turns < 4; block->turns++) {
        const char *side = compass[block->turns];
        bool tall = is(block, side, "tall");
        if (tall || is(block, side, "true") || is(block, side, "low") || is(block, side, "side") ||
            is(block, side, "up")) {
            box(block, x0, y0, z0, x1, tall ? 16 : y1, z1);
            count++;
        }
    }
    block->turns = 0;
    return count;
}

static void slab(shaper *block)
{
    post(block, 8, is(block, "type", "top") ? 8 : 0,
         is(block, "type", "top") || is(block, "type", "double") ? 16 : 8);
}

static void stairs(shaper *block)
{
    post(block, 8, 0, 8);
    box(block, is(block, "shape", "outer_right") ? 8 : 0, 8, 0,
        is(block, "shape", "outer_left") ? 8 : 16, 16, 8);
    if (is(block, "shape", "inner_left"))
        box(block, 0, 8, 8, 8, 16, 16);
    if (is(block, "shape", "inner_right"))
        box(block, 8, 8, 8, 16, 16, 16);
}

static void snow(shaper *block)
{
    int layers = 8;
    while (layers > 1 && !is(block, "layers", (char[]){'0' + layers, '\0'}))
        layers--;
    post(block, 8, 0, 2 * layers);
}

static void fence(shaper *block)
{
    post(block, 2, 0, 16);
    arms(block, 7, 6, 0, 9, 9, 6);
    arms(block, 7, 12, 0, 9, 15, 6);
}

static void gate(shaper *block)
{
    box(block, 0, 5, 7, 2, 16, 9);
    box(block, 14, 5, 7, 16, 16, 9);
    for (int y = 6; y <= 12; y += 6) {
        if (is(block, "open", "true")) {
            box(block, 0, y, 1, 2, y + 3, 7);
            box(block, 14, y, 1, 16, y + 3, 7);
        } else {
            box(block, 2, y, 7, 14, y + 3, 9);
        }
    }
}

static void wall(shaper *block)
{
    bool has_post = !is(block, "up", "false");
    if (!arms(block, 5, 0, 0, 11, 14, has_post ? 4 : 8) || has_post)
        post(block, 4, 0, 16);
}

static void pane(shaper *block)
{
    if (!arms(block, 8, 0, 0, 8, 16, 8))
        post(block, 1, 0, 16);
}

static void door(shaper *block)
{
    if (is(block, "open", "true"))
        block->turns += is(block, "hinge", "right") ? 3 : 1;
    box(block, 0, 0, 13, 16, 16, 16);
}

static void trapdoor(shaper *block)
{
    if (is(block, "open", "true"))
        box(block, 0, 0, 13, 16, 16, 16);
    else
        post(block, 8, 0, 3);
}

static void vine(shaper *block)
{
    int count = arms(block, 0, 0, 1, 16, 16, 1);
    if (is(block, "up", "true"))
        post(block, 8, 15, 15);
    else if (!count || is(block, "down", "true"))
        post(block, 8, 1, 1);
}

static void wire(shaper *block)
{
    post(block, 2, 1, 1);
    arms(block, 7, 1, 0, 9, 1, 6);
}

static void button(shaper *block)
{
    if (is(block, "face", "floor") || is(block, "face", "ceiling"))
        box(block, 5, 0, 6, 11, 2, 10);
    else
        box(block, 5, 6, 14, 11, 10, 16);
}

static void rod(shaper *block)
{
    bool level = is(block, "axis", "z");
    for (int side = 0; side < 4; side++)
        level |= is(block, "facing", compass[side]);
    if (is(block, "axis", "x"))
        box(block, 0, 7, 7, 16, 9, 9);
    else if (level)
        box(block, 7, 7, 0, 9, 9, 16);
    else
        post(block, 1, 0, 16);
}

static void lantern(shaper *block)
{
    post(block, 3, 0, 7);
    post(block, 2, 7, 9);
    if (is(block, "hanging", "true"))
        post(block, 1, 9, 16);
}

/* Two upright sheets through the middle of the block. */
/* clang-format off */
#define CROSS {{0, 0, 8}, {16, 16, 8}}, {{8, 0, 0}, {8, 16, 16}}
/* clang-format on */

/* The first that matches counts. */
static const struct form {
    const char *names;
    void (*shape)(shaper *block);
    brz_detail_box boxes[5]; /* for a shape that has no properties but its facing */
} forms[] = {
    {BRZ_AIR_BLOCKS},
    {BRZ_INVISIBLE_BLOCKS},
    {"*_slab", slab},
    {"*_stairs", stairs},
    {"snow", snow},
    {"*_fence", fence},
    {"*_fence_gate", gate},
    {"*_wall", wall},
    {"*_pane *_bars", pane},
    {"*_door", door},
    {"*_trapdoor", trapdoor},
    {"vine glow_lichen sculk_vein", vine},
    {"redstone_wire", wire},
    {"*_button lever tripwire_hook", button},
    {"*chain *_rod bamboo", rod},
    {"lantern soul_lantern *copper_lantern", lantern},
    {"*wall_torch", .boxes = {{{7, 1, 13}, {9, 11, 15}}, {{7, 1, 15}, {9, 3, 16}}}},
    {"*torch", .boxes = {{{7, 0, 7}, {9, 10, 9}}}},
    {"*candle", .boxes = {{{7, 0, 7}, {9, 9, 9}}}},
    {"*campfire", .boxes = {{{1, 0, 2}, {5, 2, 14}}, {{11, 0, 2}, {15, 2, 14}}, CROSS}},
    {"potted_* flower_pot", .boxes = {{{5, 0, 5}, {11, 6, 11}}, CROSS}},
    {"*_wall_sign", .boxes = {{{0, 4, 14}, {16, 12, 16}}}},
    {"*_hanging_sign", .boxes = {{{1, 0, 7}, {15, 10, 9}}, {{7, 10, 7}, {9, 16, 9}}}},
    {"*_sign", .boxes = {{{7, 0, 7}, {9, 8, 9}}, {{0, 8, 7}, {16, 16, 9}}}},
    {"*_wall_banner", .boxes = {{{1, 0, 14}, {15, 16, 15}}}},
    {"*_banner", .boxes = {{{1, 0, 7}, {15, 16, 9}}}},
    {"ladder", .boxes = {{{0, 0, 15}, {16, 16, 15}}}},
    {"*rail lily_pad pink_petals leaf_litter frogspawn", .boxes = {{{0, 1, 0}, {16, 1, 16}}}},
    {"*_carpet", .boxes = {{{0, 0, 0}, {16, 1, 16}}}},
    {"*_pressure_plate", .boxes = {{{1, 0, 1}, {15, 1, 15}}}},
    {"repeater comparator", .boxes = {{{0, 0, 0}, {16, 2, 16}}}},
    {"*_bed cake *_cake daylight_detector stonecutter *sculk_sensor sculk_shrieker",
     .boxes = {{{0, 0, 0}, {16, 8, 16}}}},
    {"*chest decorated_pot", .boxes = {{{1, 0, 1}, {15, 14, 15}}}},
    {"piston_head", .boxes = {{{0, 0, 0}, {16, 16, 16}}}},
    {"*_wall_head *_wall_skull cocoa", .boxes = {{{4, 4, 8}, {12, 12, 16}}}},
    {"*_head *_skull bell conduit sea_pickle *_egg", .boxes = {{{4, 0, 4}, {12, 8, 12}}}},
    {"*anvil lectern grindstone brewing_stand enchanting_table",
     .boxes = {{{2, 0, 2}, {14, 4, 14}}, {{5, 4, 5}, {11, 10, 11}}, {{1, 10, 3}, {15, 14, 13}}}},
    {"hopper", .boxes = {{{0, 10, 0}, {16, 16, 16}}, {{4, 4, 4}, {12, 10, 12}}}},
    {"pointed_dripstone chorus_plant", .boxes = {{{5, 0, 5}, {11, 16, 11}}}},
    {"fire soul_fire cobweb " BRZ_YELLOW_FLOWERS " " BRZ_RED_FLOWERS " " BRZ_BLUE_FLOWERS
     " " BRZ_PINK_FLOWERS " " BRZ_WHITE_FLOWERS " " BRZ_MUSHROOMS " " BRZ_GRASSES " " BRZ_DRY_PLANTS
     " " BRZ_SAPLINGS " " BRZ_RED_PLANTS " " BRZ_TEAL_PLANTS " " BRZ_CORALS " " BRZ_CRYSTALS,
     .boxes = {CROSS}},
    {"*", .boxes = {{{0, 0, 0}, {16, 16, 16}}}},
};

int brz_block_form(const char *name)
{
    int form = 0;
    while (form < BRZ_COUNT(forms) - 1 && !brz_block_matches(name, forms[form].names))
        form++;
    return form;
}

/* The cells that make up the boxes; none if they are too fine for cells. */
static unsigned cells_of(const brz_detail *detail)
{
    unsigned cells = 0;
    for (const brz_detail_box *part = detail->boxes; part < detail->boxes + detail->count; part++) {
        int low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = part->low[axis] / 8, high[axis] = part->high[axis] / 8;
            if (part->low[axis] % 8 || part->high[axis] % 8)
                return 0;
        }
        cells |= brz_covered_cells(0, 0, low, high) & brz_covered_cells(0, 1, low, high) &
                 brz_covered_cells(0, 2, low, high);
    }
    return cells;
}

brz_block_shape brz_block_shape_of(int form, const char *state)
{
    shaper block = {.state = state};
    for (int side = 0; side < 4; side++) {
        /* Signs and banners turn in sixteen steps, from south. */
        for (int step = 0; step < 4; step++) {
            char rotation[4];
            snprintf(rotation, sizeof rotation, "%d", (4 * side + step + 6) % 16);
            block.turns = is(&block, "rotation", rotation) ? side : block.turns;
        }
        block.turns = is(&block, "facing", compass[side]) ? side : block.turns;
    }
    block.flipped = is(&block, "half", "top") || is(&block, "face", "ceiling");
    if (forms[form].shape)
        forms[form].shape(&block);
    for (const brz_detail_box *part = forms[form].boxes; part->high[0]; part++)
        box(&block, part->low[0], part->low[1], part->low[2], part->high[0], part->high[1],
            part->high[2]);
    return (brz_block_shape){cells_of(&block.detail), block.detail};
}

#include "scene/post.h"

#define BRZ_STRUCT brz_bloom
static const brz_field bloom_fields[] = {
    {BRZ_KEY(threshold), BRZ_NUMBER, "1", "The luma at which glow begins.", BRZ_RANGE(0, 100)},
    {BRZ_KEY(intensity), BRZ_NUMBER, "0.7", "The glow's strength.", BRZ_RANGE(0, 16)},
    {BRZ_KEY(levels), BRZ_INT, "5", "Each level doubles the glow's reach.", BRZ_RANGE(2, 10)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table bloom_table = {"bloom", "A glow around whatever is bright.",
                                      sizeof(brz_bloom), bloom_fields};

#define BRZ_STRUCT brz_post_settings
static const brz_field fields[] = {
    {BRZ_KEY(bloom), BRZ_MODULE, NULL, "A glow around whatever is bright.", .table = &bloom_table},
    {0},
};

const brz_table brz_post_table = {"render", NULL, sizeof(brz_post_settings), fields};

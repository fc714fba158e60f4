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

#define BRZ_STRUCT brz_pass
static const brz_field pass_fields[] = {
    {BRZ_KEY_AS(NULL, shader), BRZ_EMBEDDED, .table = &brz_shader_material_table},
    {BRZ_KEY(weight), BRZ_NUMBER, "1", "Blends from the picture as it was to the pass's own.",
     BRZ_RANGE(0, 1), .forms = BRZ_KEYS},
    {0},
};
#undef BRZ_STRUCT

static const brz_table pass_table = {"pass", "A shader or graph that repaints the whole picture.",
                                     sizeof(brz_pass), pass_fields};

#define BRZ_STRUCT brz_post_settings
static const brz_field fields[] = {
    {BRZ_KEY(bloom), BRZ_MODULE, NULL, "A glow around whatever is bright.", .table = &bloom_table},
    {BRZ_KEY_AS("post", passes), BRZ_LIST, NULL, "Full-screen passes, run in order after bloom.",
     .max = BRZ_MAX_PASSES, .table = &pass_table},
    {0},
};

const brz_table brz_post_table = {"render", NULL, sizeof(brz_post_settings), fields};

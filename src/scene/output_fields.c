#include "scene/output.h"

#define BRZ_STRUCT brz_output_settings
static const brz_field fields[] = {
    {BRZ_KEY(exposure), BRZ_NUMBER, "0", "Stops of extra brightness.", BRZ_RANGE(-20, 20)},
    {0},
};

const brz_table brz_output_table = {"render", NULL, sizeof(brz_output_settings), fields};

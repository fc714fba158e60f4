#include "scene/golden.h"

#define BRZ_STRUCT brz_golden_keys
static const brz_field fields[] = {
    {BRZ_KEY(frames), BRZ_TEXT, NULL, "The frames to test, as for `--frames`."},
    {0},
};

const brz_table brz_golden_table = {"golden", "What `brazier test` renders.",
                                    sizeof(brz_golden_keys), fields};

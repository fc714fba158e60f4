#include "scene/camera.h"

#define BRZ_STRUCT brz_camera_keys
static const brz_field fields[] = {
    {BRZ_KEY(position), BRZ_VEC3, "[0, 0, 0]", "Where the eye is.", .forms = BRZ_KEYS},
    {BRZ_KEY(look_at), BRZ_VEC3, NULL, "The point in the middle of the picture.",
     .forms = BRZ_KEYS},
    {BRZ_KEY(up), BRZ_VEC3, "[0, 1, 0]", "The way that is up in the picture.", .forms = BRZ_KEYS},
    {BRZ_KEY(rotation), BRZ_ROTATION, NULL, "In place of `look_at`. Unrotated, it looks along −Z.",
     .forms = BRZ_KEYS},
    {BRZ_KEY(fov), BRZ_NUMBER, "60", "The vertical field of view.", BRZ_RANGE(0.1, 179),
     .forms = BRZ_KEYS},
    {BRZ_KEY(ortho_height), BRZ_NUMBER, NULL, "Gives a parallel view, this many blocks high.",
     BRZ_RANGE(0.001, 1e6), .forms = BRZ_KEYS},
    {BRZ_KEY(near), BRZ_NUMBER, "0.05", "The least depth drawn.", BRZ_RANGE(0.001, 1e6)},
    {BRZ_KEY(far), BRZ_NUMBER, "1000", "The greatest depth drawn.", BRZ_RANGE(0.01, 1e6)},
    {0},
};

const brz_table brz_camera_table = {"camera", "The point of view.", sizeof(brz_camera_keys),
                                    fields};

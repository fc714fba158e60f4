#include "scene/output.h"

#define BRZ_STRUCT brz_motion_blur
static const brz_field motion_blur_fields[] = {
    {BRZ_KEY(shutter), BRZ_DOUBLE, "0.5",
     "How long the shutter is open, in frames, centred on the frame's time. 0.5 is a film "
     "camera's 180°.",
     BRZ_RANGE(0, 1)},
    {BRZ_KEY(samples), BRZ_INT, "8", "Moments that are averaged. Each costs a whole frame.",
     BRZ_RANGE(1, 256)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table motion_blur_table = {"motion_blur",
                                            "Averages the light of several moments in each frame.",
                                            sizeof(brz_motion_blur), motion_blur_fields};

#define BRZ_STRUCT brz_output_settings
static const brz_field fields[] = {
    {BRZ_KEY(exposure), BRZ_NUMBER, "0", "Stops of extra brightness.", BRZ_RANGE(-20, 20)},
    {BRZ_KEY(tone_map), BRZ_CHOICE, "\"none\"",
     "Brings bright light below white, in place of clipping it. `reinhard` is x/(1 + x); `aces` is "
     "Narkowicz's fit of the filmic curve.",
     BRZ_CHOICES("none", "reinhard", "aces")},
    {BRZ_KEY(dither), BRZ_BOOL, "false",
     "Hides banding with a fixed pattern, less than one level strong."},
    {BRZ_KEY(alpha), BRZ_CHOICE, "\"straight\"",
     "How a transparent picture is stored. `straight` suits viewers and is exact over black; "
     "`premultiplied` is exact over any background.",
     BRZ_CHOICES("straight", "premultiplied")},
    {BRZ_KEY(quality), BRZ_CHOICE, "\"standard\"",
     "`draft` has no antialiasing or motion blur. `final` has 16 samples for each pixel and four "
     "times the samples of motion blur.",
     BRZ_CHOICES("draft", "standard", "final")},
    {BRZ_KEY(motion_blur), BRZ_MODULE, NULL, "Blurs whatever moves, the camera included.",
     .table = &motion_blur_table},
    {0},
};

const brz_table brz_output_table = {"render", NULL, sizeof(brz_output_settings), fields};

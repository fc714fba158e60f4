#include "scene/settings.h"

#include "image/image.h"

#include <math.h>
#include <string.h>

enum { MOST_SECONDS = 86400 };

#define UNITY_DEFAULTS                                                                             \
    {"render", "response", "\"additive\""}, {"world", "face_shade", "false"},                      \
        {"light", "source_radius", "0"}, {"light", "shadow_near", "0"},                            \
        {"light_emission", "source_radius", "0"}, {"light_emission", "shadow_near", "0"}, {0},

static const brz_default *const presets[] = {
    [BRZ_PRESET_PHOTON] = (const brz_default[]){{"render", "max_lights", "1024"},
                                                {"render", "shadowed_lights", "8"},
                                                {"render", "steps_per_second", "20"},
                                                {"light_emission", "pick", "\"oldest\""},
                                                {0}},
    [BRZ_PRESET_URP] = (const brz_default[]){{"render", "falloff", "\"urp\""},
                                             {"render", "color_space", "\"linear\""},
                                             UNITY_DEFAULTS},
    [BRZ_PRESET_UNITY_BUILTIN] =
        (const brz_default[]){{"render", "falloff", "\"unity_builtin\""}, UNITY_DEFAULTS},
};

static bool read_background(brz_reader *reader, const brz_field *field, const cJSON *json,
                            const brz_path *path, void *member)
{
    (void)field;
    const brz_field color = {.type = BRZ_RGB, BRZ_AT_LEAST(0)};
    brz_background *background = member;
    background->transparent = cJSON_IsString(json) && strcmp(json->valuestring, "transparent") == 0;
    return background->transparent || brz_read_field(reader, &color, json, path, background->color);
}

static bool finish_settings(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)json;
    brz_settings *settings = item;
    if (settings->antialias & (settings->antialias - 1))
        return brz_reject(reader, BRZ_STEP(path, "antialias"), "choose from 1, 2, 4, 8, 16");
    if (settings->output.quality != BRZ_QUALITY_STANDARD)
        settings->antialias = settings->output.quality == BRZ_QUALITY_DRAFT ? 1 : BRZ_MAX_SAMPLES;
    if (settings->frames) {
        settings->duration = settings->frames / settings->fps;
        return settings->duration <= MOST_SECONDS ||
               brz_reject(reader, BRZ_STEP(path, "frames"),
                          "at this fps they last %.0f s, past the limit of %d s",
                          settings->duration, MOST_SECONDS);
    }
    double frames = floor(settings->duration * settings->fps + 0.5);
    if (frames > BRZ_MAX_FRAMES)
        return brz_reject(reader, BRZ_STEP(path, "duration"),
                          "makes %.0f frames, past the limit of %d", frames, BRZ_MAX_FRAMES);
    settings->frames = frames < 1 ? 1 : (int)frames;
    return true;
}

#define BRZ_STRUCT brz_settings
static const brz_field fields[] = {
    {BRZ_KEY(size), BRZ_INT_PAIR, "[1280, 720]", "Width and height in pixels.",
     BRZ_RANGE(1, BRZ_MAX_IMAGE_SIDE)},
    {BRZ_KEY(fps), BRZ_DOUBLE, "30", "Frames a second. Frame n shows the time n/fps.",
     BRZ_RANGE(0.01, 10000)},
    {BRZ_KEY(duration), BRZ_DOUBLE, "2", "Seconds. The scene has round(duration × fps) frames.",
     BRZ_RANGE(0.0001, MOST_SECONDS)},
    {BRZ_KEY(frames), BRZ_INT, NULL, "The number of frames, in place of `duration`.",
     BRZ_RANGE(1, BRZ_MAX_FRAMES), .rival = "duration"},
    {BRZ_KEY(loop), BRZ_BOOL, "false", "Makes the frame after the last equal the first."},
    {BRZ_KEY(seed), BRZ_INT, "0", "Another seed gives other random numbers everywhere.",
     BRZ_RANGE(INT32_MIN, INT32_MAX)},
    {BRZ_KEY(steps_per_second), BRZ_DOUBLE, "60",
     "The simulation's fixed step, which does not depend on `fps`.", BRZ_RANGE(1, 1000)},
    {BRZ_KEY(preset), BRZ_CHOICE, "\"none\"", "Changes defaults to give an engine's look.",
     BRZ_CHOICES("none", "photon", "urp", "unity_builtin")},
    {BRZ_KEY(color_space), BRZ_CHOICE, "\"display\"",
     "`linear` decodes `#` colours and colour textures from sRGB, and encodes the picture.",
     BRZ_CHOICES("display", "linear")},
    {BRZ_KEY(background), BRZ_CUSTOM, "[0, 0, 0]", "A colour, or `\"transparent\"`.",
     .read = read_background, .called = "colour or text",
     .schema = "{\"type\": [\"string\", \"array\"]}"},
    {BRZ_KEY(antialias), BRZ_INT, "4", "Samples for each pixel: 1, 2, 4, 8 or 16.",
     BRZ_RANGE(1, BRZ_MAX_SAMPLES)},
    {BRZ_KEY(dynamic_lights), BRZ_BOOL, "true", "False switches off every light."},
    {BRZ_KEY(falloff), BRZ_CUSTOM, "\"photon\"", "The falloff of lights that name none.",
     BRZ_FALLOFF_READER},
    {BRZ_KEY(shadows), BRZ_CHOICE, "\"voxel\"",
     "`voxel` tests blocks and meshes. `screen` marches the depth buffer, and leaves particles "
     "and haze unshadowed.",
     BRZ_CHOICES("voxel", "screen", "off")},
    {BRZ_KEY(max_lights), BRZ_INT, "1000000", "A game's budget: only the strongest lights shine.",
     BRZ_RANGE(0, BRZ_MAX_LIGHTS)},
    {BRZ_KEY(shadowed_lights), BRZ_INT, "1000000",
     "A game's budget: only the strongest lights cast shadows.", BRZ_RANGE(0, BRZ_MAX_LIGHTS)},
    {BRZ_KEY(response), BRZ_CHOICE, "\"soft\"",
     "`soft` light approaches white without passing it; `additive` light simply adds.",
     BRZ_CHOICES("soft", "additive")},
    {BRZ_KEY(forward_scattering), BRZ_NUMBER, "0.3",
     "How much brighter haze and fog are towards a light.", BRZ_RANGE(-0.9, 0.9)},
    {BRZ_KEY(view), BRZ_CHOICE, "\"picture\"", "Shows one part of the rendering, for debugging.",
     BRZ_CHOICES("picture", "clusters", "light", "shadows", "normals", "depth", "overdraw")},
    {BRZ_KEY_AS(NULL, output), BRZ_EMBEDDED, .table = &brz_output_table},
    {BRZ_KEY_AS(NULL, post), BRZ_EMBEDDED, .table = &brz_post_table},
    {0},
};

const brz_table brz_settings_table = {"render", "Size, time and the rules of lighting.",
                                      sizeof(brz_settings), fields, .finish = finish_settings};

static bool read_ahead(brz_reader *reader, const cJSON *render, const char *key, void *choice)
{
    const cJSON *json = brz_json_get(render, key);
    return !json || brz_read_field(reader, brz_table_field(&brz_settings_table, 0, key), json,
                                   BRZ_STEP(BRZ_STEP(NULL, "render"), key), choice);
}

bool brz_settings_prepare(brz_reader *reader, const cJSON *render)
{
    brz_preset preset = BRZ_PRESET_NONE;
    if (!read_ahead(reader, render, "preset", &preset))
        return false;
    brz_color_space space = preset == BRZ_PRESET_URP ? BRZ_LINEAR : BRZ_DISPLAY;
    if (!read_ahead(reader, render, "color_space", &space))
        return false;
    reader->defaults = presets[preset];
    reader->linear = space == BRZ_LINEAR;
    return true;
}

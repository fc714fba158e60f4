#include "scene/golden.h"

#include "image/image.h"
#include "scene/settings.h"

enum { MOST_LISTED_FRAMES = 1000 };

/* Numbers become the text that --frames takes, so that one parser serves both. */
static bool read_frames(brz_reader *reader, const brz_field *field, const cJSON *json,
                        const brz_path *path, void *member)
{
    (void)field;
    const brz_field text = {.type = BRZ_TEXT};
    const brz_field number = {.type = BRZ_INT, BRZ_RANGE(0, BRZ_MAX_FRAMES - 1)};
    if (cJSON_IsString(json))
        return brz_read_field(reader, &text, json, path, member);
    bool listed = cJSON_IsArray(json);
    int count = listed ? cJSON_GetArraySize(json) : cJSON_IsNumber(json);
    if (count == 0)
        return brz_reject_type(reader, path, "frames, such as [0, 30] or \"0-60:20\"", json);
    if (count > MOST_LISTED_FRAMES)
        return brz_reject(reader, path, "%d entries is past the limit of %d; use a range, \"0-99\"",
                          count, MOST_LISTED_FRAMES);
    const char *list = "";
    const cJSON *entry = listed ? json->child : json;
    for (int i = 0, frame; i < count; i++, entry = entry->next) {
        if (!brz_read_field(reader, &number, entry, listed ? BRZ_INDEX_STEP(path, i) : path,
                            &frame))
            return false;
        list = brz_arena_printf(reader->arena, "%s%s%d", list, i ? "," : "", frame);
    }
    *(const char **)member = list;
    return true;
}

#define BRZ_STRUCT brz_tolerance
static const brz_field tolerance_fields[] = {
    {BRZ_KEY(levels), BRZ_DOUBLE, "0", "How far off each channel of a pixel may be, out of 255.",
     BRZ_RANGE(0, 255)},
    {BRZ_KEY(share), BRZ_DOUBLE, "0", "The share of the pixels that may be further off than that.",
     BRZ_RANGE(0, 1)},
    {BRZ_KEY(psnr), BRZ_DOUBLE, "0",
     "The least PSNR, in dB. Without `levels` or `share`, it alone decides.", BRZ_RANGE(0, 200)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table tolerance_table = {"tolerance",
                                          "How far a frame may be from its golden image.",
                                          sizeof(brz_tolerance), tolerance_fields};

#define BRZ_STRUCT brz_golden_keys
static const brz_field fields[] = {
    {BRZ_KEY(frames), BRZ_CUSTOM, NULL,
     "The frames to test: `[0, 30]`, or text as for `--frames`. By default, five frames spread "
     "over the time when something shows.",
     .read = read_frames, .called = "frames",
     .schema = "{\"type\": [\"string\", \"integer\", \"array\"],"
               " \"items\": {\"type\": \"integer\", \"minimum\": 0}}"},
    {BRZ_KEY(size), BRZ_INT_PAIR, NULL, "Their width and height. By default, `render.size`.",
     BRZ_RANGE(1, BRZ_MAX_IMAGE_SIDE)},
    {BRZ_KEY(tolerance), BRZ_GROUP, NULL, "Lets frames differ. By default they must be exact.",
     .table = &tolerance_table},
    {BRZ_KEY(allow_blank), BRZ_BOOL, "false",
     "Accepts a scene whose tested frames are all one flat colour, which otherwise fails."},
    {BRZ_KEY(skip), BRZ_BOOL, "false",
     "Leaves the scene untested, as for a file that is only meant to be included."},
    {0},
};

const brz_table brz_golden_table = {"golden", "What `brazier test` renders.",
                                    sizeof(brz_golden_keys), fields};

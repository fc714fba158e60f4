/* Reads the chunks of a MagicaVoxel file. */
#include "base/maths.h"
#include "import/world/vox.h"

enum { LONGEST_VALUE = 64, LONGEST_SIDE = 2048, MOST_PARTS = 1 << 20 };

/* Reading past the end gives zeros, and is remembered. */
typedef struct cursor {
    const uint8_t *at, *end;
    bool overrun;
} cursor;

static const uint8_t *take(cursor *in, int64_t size)
{
    in->overrun |= size < 0 || size > in->end - in->at;
    const uint8_t *start = in->at;
    in->at = in->overrun ? in->end : in->at + size;
    return start;
}

static int32_t take_int(cursor *in)
{
    const uint8_t *bytes = take(in, 4);
    return in->overrun ? 0 : brz_vox_int(bytes);
}

static cursor take_text(cursor *in)
{
    const uint8_t *start = take(in, take_int(in));
    return (cursor){start, in->overrun ? start : in->at, false};
}

/* Pairs of texts, to be looked through later. */
static cursor take_dictionary(cursor *in)
{
    int64_t count = take_int(in);
    const uint8_t *start = in->at;
    for (int64_t i = 0; i < 2 * count && !in->overrun; i++)
        take_text(in);
    return (cursor){start, in->at, false};
}

/* Leaves `value` empty if the key is absent. */
static const char *look_up(cursor dictionary, const char *key, char value[LONGEST_VALUE])
{
    *value = '\0';
    while (dictionary.at < dictionary.end) {
        cursor name = take_text(&dictionary), text = take_text(&dictionary);
        size_t length = BRZ_MIN(text.end - text.at, LONGEST_VALUE - 1);
        if ((size_t)(name.end - name.at) == strlen(key) && memcmp(name.at, key, strlen(key)) == 0)
            *(char *)mempcpy(value, text.at, length) = '\0';
    }
    return value;
}

static float look_up_number(cursor dictionary, const char *key, float otherwise)
{
    char value[LONGEST_VALUE];
    return *look_up(dictionary, key, value) ? strtof(value, NULL) : otherwise;
}

static bool read_size(cursor *in, brz_vox *vox)
{
    brz_vox_model *model = BRZ_PUSH(&vox->models);
    *model = (brz_vox_model){.low = {255, 255, 255}};
    bool sound = true;
    for (int axis = 0; axis < 3; axis++) {
        model->size[axis] = take_int(in);
        sound &= model->size[axis] >= 0 && model->size[axis] <= LONGEST_SIDE;
    }
    return sound;
}

static bool read_voxels(cursor *in, brz_vox *vox, brz_vox_color *colors)
{
    if (!vox->models.count)
        return false;
    brz_vox_model *model = &vox->models.items[vox->models.count - 1];
    model->count = take_int(in);
    model->voxels = (const uint8_t(*)[4])take(in, 4 * (int64_t)model->count);
    for (int i = 0; !in->overrun && i < model->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            model->low[axis] = BRZ_MIN(model->low[axis], model->voxels[i][axis]);
            model->high[axis] = BRZ_MAX(model->high[axis], model->voxels[i][axis]);
        }
        colors[model->voxels[i][3]].used = true;
    }
    return true;
}

/* The chunk's first entry is colour 1. */
static void read_palette(cursor *in, brz_vox_color *colors)
{
    const uint8_t *rgba = take(in, 4 * 255);
    for (int i = 1; i < 256 && !in->overrun; i++)
        memcpy(colors[i].rgb, rgba + 4 * (i - 1), 3);
}

static void read_material(cursor *in, brz_vox_color *colors)
{
    int index = take_int(in);
    cursor keys = take_dictionary(in);
    if (index < 1 || index > 255)
        return;
    /* Older files give the strength of any type as "_weight". */
    char type[LONGEST_VALUE];
    look_up(keys, "_type", type);
    float weight = look_up_number(keys, "_weight", 0);
    bool blend = strcmp(type, "_blend") == 0;
    brz_vox_color *color = &colors[index];
    color->roughness = brz_clamp(look_up_number(keys, "_rough", 0.1f), 0, 1);
    if (strcmp(type, "_emit") == 0)
        color->emission = brz_clamp(look_up_number(keys, "_emit", weight), 0, 1) *
                          (1 + brz_clamp(look_up_number(keys, "_flux", 0), 0, 4));
    if (blend || strcmp(type, "_metal") == 0)
        color->metal = brz_clamp(look_up_number(keys, "_metal", blend ? 0 : weight), 0, 1);
    color->glass = strcmp(type, "_glass") == 0 || strcmp(type, "_media") == 0 ||
                   (blend && look_up_number(keys, "_trans", 0) >= 0.5f);
}

/* "_r" packs a matrix: the column of row 0's one, that of row 1's, and then three signs. */
static bool read_pose(cursor frame, brz_vox_pose *pose)
{
    char value[LONGEST_VALUE];
    char *rest = value;
    look_up(frame, "_t", value);
    for (int i = 0; i < 3; i++)
        pose->shift[i] = (int32_t)strtol(rest, &rest, 10);
    if (!*look_up(frame, "_r", value))
        return true;
    int bits = (uint8_t)strtol(value, NULL, 10), first = bits & 3, second = bits >> 2 & 3;
    for (int i = 0; i < 3; i++) {
        pose->axis[i] = i == 0 ? first : i == 1 ? second : 3 - first - second;
        pose->sign[i] = bits >> (4 + i) & 1 ? -1 : 1;
    }
    return first < 3 && second < 3 && first != second;
}

/* `kind` is 'T' for a transform, 'G' for a group and 'S' for a shape. */
static bool read_node(cursor *in, char kind, brz_vox *vox)
{
    int32_t id = take_int(in);
    brz_vox_node node = {.pose = BRZ_VOX_UNMOVED, .layer = -1, .shape = kind == 'S'};
    node.hidden = look_up_number(take_dictionary(in), "_hidden", 0) != 0;
    int count = kind == 'T' ? 1 : take_int(in), frames = kind == 'S' ? count : 1;
    node.child_count = kind == 'S' ? count > 0 : count;
    node.children = take(in, 4 * (int64_t)node.child_count);
    if (kind == 'T') {
        take_int(in); /* reserved */
        node.layer = take_int(in);
        frames = take_int(in);
        if (frames > 0 && !read_pose(take_dictionary(in), &node.pose))
            return false;
    }
    vox->frames = BRZ_MAX(vox->frames, frames);
    *BRZ_PUSH(&vox->nodes) = node;
    return brz_index_add(&vox->node_ids, &id, sizeof id) == (int)vox->nodes.count - 1;
}

static bool read_chunk(const char *name, cursor *in, brz_vox *vox, brz_vox_color *colors)
{
    if (strcmp(name, "SIZE") == 0)
        return read_size(in, vox);
    if (strcmp(name, "XYZI") == 0)
        return read_voxels(in, vox, colors);
    if (strcmp(name, "nTRN") == 0 || strcmp(name, "nGRP") == 0 || strcmp(name, "nSHP") == 0)
        return read_node(in, name[1], vox);
    if (strcmp(name, "RGBA") == 0)
        read_palette(in, colors);
    if (strcmp(name, "MATL") == 0)
        read_material(in, colors);
    if (strcmp(name, "LAYR") == 0) {
        int32_t id = take_int(in);
        if (look_up_number(take_dictionary(in), "_hidden", 0) != 0)
            brz_index_add(&vox->hidden_layers, &id, sizeof id);
    }
    return true;
}

bool brz_vox_read_chunks(const uint8_t *data, size_t size, brz_vox *vox, brz_vox_color *colors,
                         brz_error *error)
{
    /* A chunk's children follow its content, so the tree of chunks can be read as a list. */
    for (cursor in = {data, data + size, false}; in.at < in.end;) {
        const uint8_t *id = take(&in, 4);
        int32_t own_size = take_int(&in), children_size = take_int(&in);
        cursor content = {take(&in, own_size), NULL, false};
        content.end = in.at;
        if (in.overrun || children_size < 0 || children_size > in.end - in.at)
            return brz_damaged(error, "the file ends too early");
        char name[5] = {0};
        memcpy(name, id, 4);
        if (!read_chunk(name, &content, vox, colors) || content.overrun)
            return brz_damaged(error, "a chunk of the kind %s makes no sense", name);
        if (vox->nodes.count + vox->models.count > MOST_PARTS)
            return brz_fail(error, BRZ_BAD_INPUT, "more than the limit of %d models and nodes",
                            MOST_PARTS);
        if (strcmp(name, "MAIN") == 0)
            in.end = in.at + children_size;
    }
    return true;
}

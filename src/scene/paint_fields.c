#include "scene/paint.h"
#include "scene/reader.h"

bool brz_read_references(brz_reader *reader, const brz_field *field, const cJSON *json,
                         const brz_path *path, void *member)
{
    const brz_field name = {.type = BRZ_REFERENCE, .refers_to = field->refers_to};
    brz_references *list = member;
    bool several = cJSON_IsArray(json);
    list->count = several ? cJSON_GetArraySize(json) : 1;
    if (list->count == 0)
        return brz_reject_type(reader, path, "a name or a list of names", json);
    if (!brz_check_count(reader, field, path, list->count))
        return false;
    list->items = brz_arena_alloc(reader->arena, list->count, sizeof *list->items);
    const cJSON *item = several ? json->child : json;
    for (int i = 0; i < list->count; i++, item = item->next)
        if (!brz_read_field(reader, &name, item, several ? BRZ_INDEX_STEP(path, i) : path,
                            &list->items[i]))
            return false;
    return true;
}

#define BRZ_STRUCT brz_space
static const brz_field space_fields[] = {
    {BRZ_KEY(object), BRZ_REFERENCE, NULL, "The object whose axes these are.",
     .refers_to = BRZ_TO_OBJECT, .required = true},
    {0},
};
#undef BRZ_STRUCT

bool brz_read_space(brz_reader *reader, const brz_field *field, const cJSON *json,
                    const brz_path *path, void *member)
{
    (void)field;
    static const brz_table table = {"space", "Another object's axes.", sizeof(brz_space),
                                    space_fields};
    const brz_field name = {.type = BRZ_CHOICE, BRZ_CHOICES("world", "local")};
    brz_space *space = member;
    space->kind = BRZ_OBJECT_SPACE;
    if (cJSON_IsString(json))
        return brz_read_field(reader, &name, json, path, &space->kind);
    if (cJSON_IsObject(json))
        return brz_read_table(reader, &table, json, path, space);
    return brz_reject_type(reader, path, "\"world\", \"local\" or {\"object\": name}", json);
}

#define BRZ_STRUCT brz_fixed_light
static const brz_field fixed_light_fields[] = {
    {BRZ_KEY(sky), BRZ_NUMBER, "15", "The sky's level in Minecraft's lightmap.", BRZ_RANGE(0, 15),
     BRZ_OVER_LIFE_FORMS, .rival = "color"},
    {BRZ_KEY(block), BRZ_NUMBER, "15", "The level of torchlight in it.", BRZ_RANGE(0, 15),
     BRZ_OVER_LIFE_FORMS, .rival = "color"},
    {BRZ_KEY(color), BRZ_RGB, NULL, "A colour, in place of the two levels.", BRZ_AT_LEAST(0),
     BRZ_OVER_LIFE_FORMS},
    {0},
};
#undef BRZ_STRUCT

static const brz_table fixed_light_table = {
    "fixed_light", "The light something has before dynamic lights. It lights nothing else.",
    sizeof(brz_fixed_light), fixed_light_fields};

#define BRZ_STRUCT brz_flipbook
static const brz_field flipbook_fields[] = {
    {BRZ_KEY(tiles), BRZ_INT_PAIR, NULL,
     "Columns and rows. Frames run row by row from the top left, and wrap.", BRZ_RANGE(1, 1024),
     .required = true},
    {BRZ_KEY(cycles), BRZ_NUMBER, "1", "How many times all the frames play in a life.",
     BRZ_RANGE(0, 1e4), .rival = "frame"},
    {BRZ_KEY(fps), BRZ_NUMBER, NULL, "Frames a second, in place of `cycles`.",
     BRZ_RANGE(0.001, 1e4), .rival = "cycles"},
    {BRZ_KEY(frame), BRZ_NUMBER, NULL, "The frame's number, in place of `cycles` or `fps`.",
     BRZ_RANGE(-1e6, 1e6), BRZ_OVER_LIFE_FORMS, .rival = "fps"},
    {BRZ_KEY(start_frame), BRZ_NUMBER, "0", "Added to the frame's number.", BRZ_RANGE(-1e6, 1e6),
     BRZ_OVER_LIFE_FORMS},
    {BRZ_KEY(random_row), BRZ_BOOL, "false", "Each particle plays one row, picked at random."},
    {BRZ_KEY(blend), BRZ_BOOL, "false", "Fades from each frame into the next."},
    {0},
};
#undef BRZ_STRUCT

static const brz_table flipbook_table = {"flipbook", "Plays the texture as a sheet of frames.",
                                         sizeof(brz_flipbook), flipbook_fields};

#define BRZ_STRUCT brz_custom_stream
#define COMPONENT(key, index, doc)                                                                 \
    BRZ_KEY_AS(key, components[index]), BRZ_NUMBER, "0", doc, BRZ_OVER_LIFE_FORMS, .rival = "color"
static const brz_field stream_fields[] = {
    {COMPONENT("x", 0, "The first number.")},
    {COMPONENT("y", 1, "The second.")},
    {COMPONENT("z", 2, "The third.")},
    {COMPONENT("w", 3, "The fourth.")},
    {BRZ_KEY(color), BRZ_RGBA, NULL, "A colour, in place of the four numbers.",
     BRZ_OVER_LIFE_FORMS},
    {0},
};
#undef BRZ_STRUCT

static const brz_table stream_table = {"custom_data", "Four numbers for materials and shaders.",
                                       sizeof(brz_custom_stream), stream_fields};

#define BRZ_STRUCT brz_paint_keys
static const brz_field fields[] = {
    {BRZ_KEY_AS("material", materials), BRZ_CUSTOM, NULL,
     "A material's name, or a list of them to draw one over another. The default is a soft disc, "
     "or for `trails` the emitter's.",
     .max = BRZ_MAX_SLOTS, BRZ_REFERENCES(BRZ_TO_MATERIAL)},
    {BRZ_KEY(layer), BRZ_INT, "0", "Lower layers are drawn first, whatever their depth.",
     BRZ_RANGE(-10000, 10000)},
    {BRZ_KEY(fixed_light), BRZ_MODULE, "true",
     "Its light before dynamic lights. `false` takes the world's ambient.",
     .table = &fixed_light_table},
    {BRZ_KEY(flipbook), BRZ_MODULE, NULL, "Plays the texture as a sheet of frames.",
     .table = &flipbook_table},
    {BRZ_KEY(custom_data), BRZ_LIST, NULL, "Up to four streams of numbers for the material.",
     .max = BRZ_CUSTOM_STREAMS, .table = &stream_table},
    {0},
};

const brz_table brz_paint_table = {"paint", "How particles, trails and beams are drawn.",
                                   sizeof(brz_paint_keys), fields};

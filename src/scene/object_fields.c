#include "scene/object.h"
#include "scene/reader.h"

#include <math.h>
#include <string.h>

static bool add_window(brz_reader *reader, const cJSON *json, const brz_path *path,
                       brz_windows *windows)
{
    const brz_field pair = {.type = BRZ_VEC2};
    brz_value times;
    if (!brz_read_value(reader, &pair, json, path, &times))
        return false;
    brz_window window = {times.constant[0], times.constant[1]};
    if (window.end <= window.begin ||
        (windows->count && window.begin < windows->items[windows->count - 1].end))
        return brz_reject(reader, path, "times must be in order");
    windows->items[windows->count++] = window;
    return true;
}

static bool read_switch(brz_reader *reader, const cJSON *json, const brz_path *path,
                        brz_windows *windows)
{
    const brz_field keyed = {.type = BRZ_BOOL, .forms = BRZ_KEYS};
    brz_value on;
    if (!brz_read_value(reader, &keyed, json, path, &on))
        return false;
    if ((on.form != BRZ_CONSTANT && on.form != BRZ_KEYS) || on.repeat)
        return brz_reject(reader, path, "give true, false, plain \"keys\" or [begin, end] times");
    int count = on.form == BRZ_KEYS ? on.count : 1;
    windows->items = brz_arena_alloc(reader->arena, count, sizeof(brz_window));
    bool was_on = false;
    for (int i = 0; i < count; i++) {
        bool is_on = (on.form == BRZ_KEYS ? on.segments[i].terms[0][0] : on.constant[0]) != 0;
        double time = i ? on.segments[i].start : -INFINITY;
        if (is_on && !was_on)
            windows->items[windows->count++] = (brz_window){time, INFINITY};
        if (was_on && !is_on)
            windows->items[windows->count - 1].end = time;
        was_on = is_on;
    }
    return true;
}

static bool read_active(brz_reader *reader, const brz_field *field, const cJSON *json,
                        const brz_path *path, void *member)
{
    (void)field;
    brz_windows *windows = member;
    if (!cJSON_IsArray(json))
        return read_switch(reader, json, path, windows);
    windows->items = brz_arena_alloc(reader->arena, cJSON_GetArraySize(json), sizeof(brz_window));
    if (cJSON_IsNumber(json->child))
        return add_window(reader, json, path, windows);
    const cJSON *item;
    cJSON_ArrayForEach (item, json)
        if (!add_window(reader, item, BRZ_INDEX_STEP(path, windows->count), windows))
            return false;
    return true;
}

/* Only an include that src/load has not seen can get here. */
static bool refuse_include(brz_reader *reader, const brz_field *field, const cJSON *json,
                           const brz_path *path, void *member)
{
    (void)field, (void)json, (void)member;
    return brz_reject(reader, path, "an include must stand in a file, with \"file\" in quotes");
}

static bool finish_object(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)json;
    brz_object *object = item;
    object->where = brz_where(reader, path);
    object->last_reference = reader->references;
    if (object->name && (!*object->name || strchr(object->name, '.')))
        return brz_reject(reader, BRZ_STEP(path, "name"), "a name cannot be empty or hold a dot");
    if (object->time_scale.form != BRZ_CONSTANT &&
        (object->time_scale.form != BRZ_KEYS || object->time_scale.repeat))
        return brz_reject(reader, BRZ_STEP(path, "time_scale"), "give a number or plain \"keys\"");
    return true;
}

enum {
    LIGHTS = BRZ_KIND(BRZ_POINT_LIGHT) | BRZ_KIND(BRZ_SPOT_LIGHT) |
             BRZ_KIND(BRZ_DIRECTIONAL_LIGHT) | BRZ_KIND(BRZ_AREA_LIGHT),
    LIVING = BRZ_KIND(BRZ_INCLUDE) - 1 - BRZ_KIND(BRZ_GROUP_OBJECT),
};

#define BRZ_STRUCT brz_object
#define KEYS_OF(member, types)                                                                     \
    BRZ_KEY_AS(NULL, member), BRZ_EMBEDDED, .table = &brz_##member##_table, .kinds = (types)
static const brz_field fields[] = {
    {BRZ_KEY(type), BRZ_CHOICE, NULL, "The kind of object.", BRZ_CHOICES(BRZ_OBJECT_TYPE_NAMES),
     .required = true},
    {BRZ_KEY(name), BRZ_TEXT, NULL,
     "Unique among its siblings, with no dot. The default is its type and count: `emitter_0`."},
    /* Before every row that names an object: see `last_reference`. */
    {BRZ_KEY(children), BRZ_LIST, NULL, "Objects that move with it.", .table = &brz_object_table},
    {BRZ_KEY(position), BRZ_VEC3, "[0, 0, 0]", "In its parent's axes.", .forms = BRZ_KEYS},
    {BRZ_KEY(rotation), BRZ_ROTATION, "[0, 0, 0]", "Degrees about Z, then X, then Y.",
     .forms = BRZ_KEYS},
    {BRZ_KEY(look_at), BRZ_CUSTOM, NULL,
     "A point in the world or an object's name. Turns a light's `direction`, an emitter's +Y or "
     "anything else's −Z towards it.",
     BRZ_AIM_READER, .rival = "rotation"},
    {BRZ_KEY(scale), BRZ_SCALE, "1",
     "Along its own axes. It does not change the range, size or radius of a light.",
     BRZ_RANGE(-1e6, 1e6), .forms = BRZ_KEYS},
    {BRZ_KEY(active), BRZ_CUSTOM, "true",
     "True, false, `keys`, or the times `[begin, end]` or a list of them. Otherwise it and its "
     "children are hidden and stand still.",
     .read = read_active, .called = "true, false or times",
     .schema = "{\"type\": [\"boolean\", \"array\", \"object\"]}"},
    {BRZ_KEY(reactivate), BRZ_CHOICE, "\"resume\"",
     "Each time it is active again, it goes on, or starts afresh with the same or other random "
     "numbers.",
     BRZ_CHOICES("resume", "restart", "reseed")},
    {BRZ_KEY(visible), BRZ_BOOL, "true", "False hides it and its children, but they go on running.",
     .forms = BRZ_KEYS},
    {BRZ_KEY(start), BRZ_DOUBLE, "0",
     "It appears at this time, and its children's `keys` count from then.", BRZ_AT_LEAST(0)},
    {BRZ_KEY(time_scale), BRZ_NUMBER, "1",
     "How fast it and its children run, their `keys` included; 0 freezes them.", BRZ_RANGE(0, 1000),
     .forms = BRZ_KEYS},
    {BRZ_KEY(seed), BRZ_INT, NULL, "Gives its random numbers, in place of its name.",
     BRZ_RANGE(INT32_MIN, INT32_MAX), BRZ_GIVEN(seed_given)},
    {BRZ_KEY(duration), BRZ_DOUBLE, NULL,
     "The seconds in an emitter's cycle or any other object's life. The default is the scene's.",
     BRZ_AT_LEAST(0.001), .kinds = LIVING},
    {BRZ_KEY(looping), BRZ_BOOL, "true", "False ends it after one `duration`; its children go on.",
     .kinds = LIVING},
    {KEYS_OF(emitter, BRZ_KIND(BRZ_EMITTER))},
    {KEYS_OF(light, LIGHTS)},
    {KEYS_OF(tint, BRZ_KIND(BRZ_GEOMETRY_LIGHT))},
    {KEYS_OF(fog, BRZ_KIND(BRZ_FOG))},
    {KEYS_OF(mesh, BRZ_KIND(BRZ_MESH))},
    {KEYS_OF(trail, BRZ_KIND(BRZ_TRAIL))},
    {KEYS_OF(beam, BRZ_KIND(BRZ_BEAM))},
    {KEYS_OF(force_field, BRZ_KIND(BRZ_FORCE_FIELD))},
    {KEYS_OF(collider, BRZ_KIND(BRZ_COLLIDER))},
    {"file", 0, BRZ_CUSTOM, NULL,
     "A scene or effect. Its objects become children, and bring their materials.",
     .kinds = BRZ_KIND(BRZ_INCLUDE), .required = true, .read = refuse_include, .called = "file",
     .schema = "{\"type\": \"string\"}"},
    {"set", 0, BRZ_CUSTOM, NULL,
     "Changes to that file, with paths as for `--set`: `{\"flame.rate\": 40}`.",
     .kinds = BRZ_KIND(BRZ_INCLUDE), .max = BRZ_MAX_CHANGES, .read = refuse_include,
     .called = "values by path", .schema = "{\"type\": \"object\"}"},
    {0},
};

const brz_table brz_object_table = {"object", "A thing in the scene.", sizeof(brz_object),
                                    fields,   .typed = true,           .finish = finish_object};

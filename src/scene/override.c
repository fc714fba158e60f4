#include "scene/override.h"

#include "scene/scene.h"

#include <ctype.h>
#include <string.h>

enum { MOST_STEPS = 256 };

/* A place in the scene, reached by some of the path's steps. */
typedef struct place {
    cJSON *parent, *json;   /* `json` is NULL where the file says nothing */
    const brz_field *field; /* NULL inside a value, where no table applies */
    const brz_table *table; /* of its keys, if it has one */
    const brz_path *path;
} place;

typedef struct walker {
    brz_arena arena; /* for one assignment */
    brz_error *error;
    bool removing;
    place made;    /* the first place that the file leaves out */
    int made_from; /* what stood there: cJSON_True, cJSON_False or cJSON_Invalid */
} walker;

typedef BRZ_ARRAY(const char *) name_list;

#define fail(walk, ...) brz_fail((walk)->error, BRZ_BAD_INPUT, __VA_ARGS__)

static void step_to(walker *walk, place *at, const char *key, int index, cJSON *json)
{
    brz_path *path = brz_arena_alloc(&walk->arena, 1, sizeof *path);
    *path = (brz_path){at->path, key, index};
    *at = (place){at->json, json, NULL, NULL, path};
}

static void step_to_key(walker *walk, place *at, const char *key, const brz_field *field)
{
    step_to(walk, at, key, 0, brz_json_get(at->json, key));
    at->field = field;
    if (field && field->type != BRZ_LIST && field->type != BRZ_MAP)
        at->table = field->table;
}

/* `unnamed` counts the siblings before it that have no name, by type. */
static const char *object_name(brz_arena *arena, const cJSON *object, int *unnamed)
{
    const char *name = cJSON_GetStringValue(brz_json_get(object, "name"));
    unsigned kind = brz_table_kind(&brz_object_table, object);
    if (name || !kind)
        return name;
    int type = __builtin_ctz(kind);
    return brz_arena_printf(arena, "%s_%d", brz_object_table.fields->choices[type],
                            unnamed[type]++);
}

typedef struct search {
    const char *name;
    place found;
    int count;
    name_list others; /* the names passed over, for a suggestion */
} search;

/* Looks through a list of objects, and if `deep`, through all below them. */
static void find_objects(walker *walk, search *wanted, const place *list, bool deep)
{
    int index = 0, unnamed[BRZ_INCLUDE + 1] = {0};
    cJSON *object = cJSON_IsArray(list->json) ? list->json->child : NULL;
    for (; object; object = object->next, index++) {
        const char *name = object_name(&walk->arena, object, unnamed);
        place at = *list;
        step_to(walk, &at, NULL, index, object);
        at.table = &brz_object_table;
        if (name && strcmp(name, wanted->name) == 0)
            wanted->found = at, wanted->count++;
        else if (name && deep)
            *BRZ_PUSH(&wanted->others) = name;
        step_to_key(walk, &at, "children", NULL);
        if (deep)
            find_objects(walk, wanted, &at, true);
    }
}

static bool reject_name(walker *walk, search *wanted, const brz_table *table, unsigned kinds)
{
    name_list *names = &wanted->others;
    if (wanted->count)
        return fail(walk, "%d objects are named \"%s\"; put its parent's name first", wanted->count,
                    wanted->name);
    for (const brz_field *section = brz_scene_table.fields;
         table == &brz_scene_table && section->key; section++)
        if (section->type == BRZ_GROUP && brz_table_field(section->table, 0, wanted->name))
            return fail(walk, "no object or key is named \"%s\"; did you mean \"%s.%s\"?",
                        wanted->name, section->key, wanted->name);
    BRZ_RESERVE(names, names->count + BRZ_MOST_KEYS);
    names->count += table ? brz_table_keys(table, kinds, names->items + names->count) : 0;
    return fail(walk, "no %s is named \"%s\"; %s", table ? "object or key" : "object", wanted->name,
                brz_suggest(&walk->arena, wanted->name, names->items, (int)names->count));
}

/* To one of the place's keys, or else to an object: under `objects_key`, or with NULL, here. */
static bool step_by_name(walker *walk, place *at, const char *name, const char *objects_key)
{
    const brz_table *table = at->table;
    unsigned kinds = table ? brz_table_kind(table, at->json) : 0;
    const brz_field *field = table ? brz_table_field(table, kinds, name) : NULL;
    search wanted = {.name = name};
    place list = *at;
    if (objects_key)
        step_to_key(walk, &list, objects_key, NULL);
    for (int deep = 0; !field && !wanted.count && deep < 2; deep++)
        find_objects(walk, &wanted, &list, deep);
    if (!field && !wanted.count && table)
        field = brz_table_field(table, 0, name); /* the reader will say which types have it */
    bool found = field || wanted.count == 1 || reject_name(walk, &wanted, table, kinds);
    free(wanted.others.items);
    if (field)
        step_to_key(walk, at, name, field);
    else if (found)
        *at = wanted.found;
    return found;
}

static bool step_to_entry(walker *walk, place *at, const char *name, bool may_add)
{
    const brz_table *table = at->field->table;
    if (!may_add && !brz_json_get(at->json, name)) {
        name_list names = {0};
        const cJSON *entry;
        cJSON_ArrayForEach (entry, at->json)
            *BRZ_PUSH(&names) = entry->string;
        (void)fail(walk, "\"%s\" has no entry \"%s\"; %s", at->field->key, name,
                   brz_suggest(&walk->arena, name, names.items, (int)names.count));
        free(names.items);
        return false;
    }
    step_to_key(walk, at, name, NULL);
    at->table = table;
    return true;
}

static bool step_to_item(walker *walk, place *at, const char *name)
{
    const brz_table *table = at->field && at->field->type == BRZ_LIST ? at->field->table : NULL;
    char *end;
    long index = strtol(name, &end, 10), count = cJSON_GetArraySize(at->json);
    if (!isdigit((unsigned char)*name) || *end)
        return table == &brz_object_table
                   ? step_by_name(walk, at, name, NULL)
                   : fail(walk, "\"%s\" is not a place in a list; count from [0]", name);
    if (index >= count)
        return fail(walk, "there is no [%ld] in a list of %ld; count from [0]", index, count);
    step_to(walk, at, NULL, (int)index, cJSON_GetArrayItem(at->json, (int)index));
    at->table = table;
    return true;
}

/* NULL removes what is there. */
static void put(place *at, cJSON *json)
{
    const char *key = at->path->key;
    if (!key && json)
        cJSON_ReplaceItemViaPointer(at->parent, at->json, json);
    else if (key && json && at->json)
        cJSON_ReplaceItemInObjectCaseSensitive(at->parent, key, json);
    else if (json)
        cJSON_AddItemToObject(at->parent, key, json);
    else if (at->json)
        cJSON_Delete(cJSON_DetachItemViaPointer(at->parent, at->json));
    at->json = json;
}

/* Writes out what the file leaves to defaults, so that there is something to step into. */
static bool open_place(walker *walk, place *at)
{
    const brz_field *field = at->field;
    if (at->path && (!at->json || (cJSON_IsBool(at->json) && at->table))) {
        int before = at->json ? at->json->type : cJSON_Invalid;
        put(at, field && field->fallback && !at->table ? cJSON_Parse(field->fallback)
                : field && field->type == BRZ_LIST     ? cJSON_CreateArray()
                                                       : cJSON_CreateObject());
        if (!walk->made.path)
            walk->made = *at, walk->made_from = before;
    }
    return cJSON_IsObject(at->json) || cJSON_IsArray(at->json) ||
           fail(walk, "\"%s\" is a single value, with no parts; set it as a whole",
                brz_path_text(&walk->arena, at->path));
}

static void drop_rivals(const place *at, const char *key)
{
    const brz_field *own = brz_table_field(at->table, 0, key);
    for (cJSON *member = at->json->child, *next; member; member = next) {
        const brz_field *other = brz_table_field(at->table, 0, member->string);
        next = member->next;
        if ((own && own->rival && strcmp(own->rival, member->string) == 0) ||
            (other && other->rival && strcmp(other->rival, key) == 0))
            cJSON_Delete(cJSON_DetachItemViaPointer(at->json, member));
    }
}

static bool step(walker *walk, place *at, const char *name, bool last)
{
    if (!open_place(walk, at))
        return false;
    if (cJSON_IsArray(at->json))
        return step_to_item(walk, at, name);
    if (at->field && at->field->type == BRZ_MAP) {
        /* A world file brings blocks of its own, which the palette may name. */
        bool from_file = at->field->table == &brz_block_table && brz_json_get(at->parent, "file");
        return step_to_entry(walk, at, name, last || from_file);
    }
    if (at->table && !walk->removing)
        drop_rivals(at, name);
    if (at->table == &brz_scene_table || at->table == &brz_object_table)
        return step_by_name(walk, at, name, at->table == &brz_scene_table ? "objects" : "children");
    step_to_key(walk, at, name, at->table ? brz_table_field(at->table, 0, name) : NULL);
    return true;
}

/* JSON, or else a bare word. Where only text will do, 12 and true are words too. */
static cJSON *parse_value(const place *at, const char *text, brz_error *error)
{
    if (*text && strchr("[{\"", *text))
        return brz_json_parse("the value", text, strlen(text), error);
    bool wants_text = at->field && at->field->type >= BRZ_TEXT && at->field->type <= BRZ_REFERENCE;
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    if (json && (!wants_text || cJSON_IsNull(json)))
        return json;
    cJSON_Delete(json);
    return cJSON_CreateString(text);
}

/* Cuts the next step off the path. Dots part steps, except in the name of a map's entry, such as
   a material called "flame.001". */
static char *next_name(const place *at, char **rest)
{
    char *name = *rest;
    const cJSON *map = at->field && at->field->type == BRZ_MAP ? at->json : NULL;
    for (const cJSON *entry = map && cJSON_IsObject(map) ? map->child : NULL; entry;
         entry = entry->next) {
        size_t length = strlen(entry->string);
        if (strncmp(name, entry->string, length) == 0 && strchr(".", name[length]))
            *rest = BRZ_MAX(*rest, name + length);
    }
    strsep(rest, ".[");
    return name;
}

static bool assign(walker *walk, cJSON *scene, const char *assignment)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return fail(walk, "give PATH=VALUE, such as render.seed=7");
    char *rest = brz_arena_printf(&walk->arena, "%.*s", (int)(equals - assignment), assignment);
    walk->removing = strcmp(equals, "=null") == 0;
    place at = {.json = scene, .table = &brz_scene_table};
    int steps = 0;
    do {
        char *name = next_name(&at, &rest);
        size_t length = strlen(name);
        if (length && name[length - 1] == ']')
            name[--length] = '\0';
        if (steps++ == MOST_STEPS)
            return fail(walk, "the path is past the limit of %d steps", MOST_STEPS);
        if (!length)
            return fail(walk, "give a path such as render.seed or embers.position[1]");
        if (!step(walk, &at, name, !rest))
            return false;
    } while (rest);
    cJSON *value = parse_value(&at, equals + 1, walk->error);
    if (!value)
        return false;
    if (cJSON_IsNull(value) && (at.json || at.field)) {
        cJSON_Delete(value);
        value = NULL;
    }
    if (!walk->made.path)
        walk->made = at;
    if (value)
        put(&at, value);
    else /* Removing a key from a module that is off must not leave the module on. */
        put(&walk->made, walk->made_from ? cJSON_CreateBool(walk->made_from == cJSON_True) : NULL);
    return true;
}

bool brz_override(brz_reader *reader, cJSON *scene, const char *assignment)
{
    walker walk = {.error = reader->error};
    bool assigned = assign(&walk, scene, assignment);
    if (assigned) {
        brz_overridden *note = brz_arena_alloc(reader->arena, 1, sizeof *note);
        *note = (brz_overridden){brz_path_text(reader->arena, walk.made.path), assignment,
                                 reader->overridden};
        reader->overridden = note;
    }
    brz_arena_free(&walk.arena);
    return assigned || brz_fail_within(reader->error, "%s: --set %.200s", reader->file, assignment);
}

#include "load/include.h"

#include "load/input.h"
#include "scene/scene.h"

#include <string.h>

enum { DEEPEST = 16 };

/* One file whose includes are being expanded. */
typedef struct includer {
    brz_sources *sources;
    brz_reader reader; /* for its name and for messages */
    cJSON *scene;
    const struct includer *outer;
    int *objects_read; /* in all files, counting each as often as it is included */
} includer;

static bool expand_list(includer *in, cJSON *objects, const brz_path *path);

static bool is_text(const cJSON *json, const char *text)
{
    return cJSON_IsString(json) && strcmp(json->valuestring, text) == 0;
}

static bool holds_text(const cJSON *json, const char *text)
{
    bool found = is_text(json, text);
    for (const cJSON *item = json ? json->child : NULL; item && !found; item = item->next)
        found = holds_text(item, text);
    return found;
}

/* Replaces texts by their entries in `names`, anywhere below a member called `key`, or with NULL,
   anywhere at all. */
static void rename_texts(cJSON *json, const char *key, const cJSON *names)
{
    key = key && json->string && strcmp(json->string, key) == 0 ? NULL : key;
    const cJSON *name =
        !key && cJSON_IsString(json) ? brz_json_get(names, json->valuestring) : NULL;
    if (name)
        cJSON_SetValuestring(json, name->valuestring);
    for (cJSON *item = json->child; item; item = item->next)
        rename_texts(item, key, names);
}

/* Makes its paths start from the file that includes it, as those in "set" already do. */
static void move_assets(brz_arena *arena, const brz_asset *assets, const cJSON *object,
                        cJSON *effect)
{
    const char *file = brz_json_get(object, "file")->valuestring;
    cJSON *names = cJSON_CreateObject();
    for (const brz_asset *asset = assets; asset; asset = asset->next)
        if (strncmp(asset->name, "builtin:", strlen("builtin:")) != 0 &&
            !holds_text(brz_json_get(object, "set"), asset->name))
            cJSON_AddStringToObject(names, asset->name, brz_path_beside(arena, file, asset->name));
    rename_texts(effect, NULL, names);
    cJSON_Delete(names);
}

/* Copies of one effect share a material, unless "set" has made it differ. */
static void move_materials(includer *in, const char *file, cJSON *effect)
{
    const char *base = strrchr(file, '/') ? strrchr(file, '/') + 1 : file;
    cJSON *names = cJSON_CreateObject(), *all = brz_json_get(in->scene, "materials");
    all = all ? all : cJSON_AddObjectToObject(in->scene, "materials");
    const cJSON *material, *materials = brz_json_get(effect, "materials");
    cJSON_ArrayForEach (material, materials) {
        if (!cJSON_IsObject(material) || !cJSON_IsObject(all))
            continue;
        const char *plain = brz_arena_printf(in->reader.arena, "%.*s/%s", (int)strcspn(base, "."),
                                             base, material->string);
        const char *name = plain;
        for (int copy = 2;
             brz_json_get(all, name) && !cJSON_Compare(brz_json_get(all, name), material, true);
             copy++)
            name = brz_arena_printf(in->reader.arena, "%s/%d", plain, copy);
        if (!brz_json_get(all, name))
            cJSON_AddItemToObject(all, name, cJSON_Duplicate(material, true));
        cJSON_AddStringToObject(names, material->string, name);
    }
    rename_texts(effect, "material", names);
    cJSON_Delete(names);
}

static void adopt_objects(cJSON *object, cJSON *effect)
{
    cJSON *own = brz_json_get(object, "children");
    cJSON *children = cJSON_DetachItemFromObjectCaseSensitive(effect, "objects");
    children = children ? children : cJSON_CreateArray();
    while (own && own->child)
        cJSON_AddItemToArray(children, cJSON_DetachItemViaPointer(own, own->child));
    static const char *const spent[] = {"children", "file", "set"};
    for (int i = 0; i < BRZ_COUNT(spent); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(object, spent[i]);
    cJSON_AddItemToObject(object, "children", children);
    cJSON_SetValuestring(brz_json_get(object, "type"), "group");
}

/* Reads the effect by itself first, so that its mistakes are told with its own file and paths. */
static bool merge(includer *in, cJSON *object, const char *file, cJSON *effect)
{
    brz_arena *arena = in->reader.arena;
    const cJSON *change, *set = brz_json_get(object, "set");
    const char **overrides = brz_arena_alloc(arena, cJSON_GetArraySize(set), sizeof *overrides);
    int count = 0;
    cJSON_ArrayForEach (change, set) {
        char *value = cJSON_PrintUnformatted(change);
        if (strcmp(change->string, "comment") != 0)
            overrides[count++] = brz_arena_printf(arena, "%s=%s", change->string, value);
        cJSON_free(value);
    }
    brz_scene alone = {0};
    bool read = brz_scene_read(&alone, file, effect, overrides, count, in->reader.error);
    if (read) {
        *in->objects_read += alone.numbered.count + 1;
        move_assets(arena, alone.assets, object, effect);
        move_materials(in, file, effect);
        adopt_objects(object, effect);
    }
    brz_arena_free(&alone.arena);
    return read;
}

static bool expand(includer *in, cJSON *object, const brz_path *path)
{
    brz_reader *reader = &in->reader;
    const cJSON *set = brz_json_get(object, "set"), *children = brz_json_get(object, "children");
    if (set && !cJSON_IsObject(set))
        return brz_reject_type(reader, BRZ_STEP(path, "set"), "paths and values, {...}", set);
    if (children && !cJSON_IsArray(children))
        return brz_reject_type(reader, BRZ_STEP(path, "children"), "a list, [...]", children);
    const char *file =
        brz_path_beside(reader->arena, reader->file, brz_json_get(object, "file")->valuestring);
    int depth = 0;
    for (const includer *at = in; at; at = at->outer)
        if (strcmp(at->reader.file, file) == 0 || ++depth > DEEPEST)
            return brz_reject(reader, path, "\"%s\" includes itself, or is more than %d files deep",
                              file, DEEPEST);
    if (*in->objects_read > BRZ_MAX_OBJECTS)
        return brz_reject(reader, path, "is past the limit of %d included objects",
                          BRZ_MAX_OBJECTS);
    includer inner = *in;
    inner.reader.file = file;
    inner.outer = in;
    inner.scene = brz_load_input(in->sources, file, reader->error);
    bool merged =
        inner.scene &&
        expand_list(&inner, brz_json_get(inner.scene, "objects"), BRZ_STEP(NULL, "objects")) &&
        merge(in, object, file, inner.scene);
    cJSON_Delete(inner.scene);
    return merged || brz_fail_within(reader->error, "%s", brz_where(reader, path));
}

static bool expand_list(includer *in, cJSON *objects, const brz_path *path)
{
    int index = 0, unnamed = 0;
    for (cJSON *object = cJSON_IsArray(objects) ? objects->child : NULL; object;
         object = object->next) {
        const brz_path *step = BRZ_INDEX_STEP(path, index++);
        if (!expand_list(in, brz_json_get(object, "children"), BRZ_STEP(step, "children")))
            return false;
        if (!is_text(brz_json_get(object, "type"), "include") ||
            !cJSON_IsString(brz_json_get(object, "file")))
            continue;
        if (!brz_json_get(object, "name"))
            cJSON_AddStringToObject(object, "name",
                                    brz_arena_printf(in->reader.arena, "include_%d", unnamed++));
        if (!expand(in, object, step))
            return false;
    }
    return true;
}

bool brz_expand_includes(brz_sources *sources, const char *file, cJSON *scene, brz_error *error)
{
    includer in = {
        sources, {.arena = &sources->arena, .error = error, .file = file}, scene, NULL, &(int){0}};
    return expand_list(&in, brz_json_get(scene, "objects"), BRZ_STEP(NULL, "objects"));
}

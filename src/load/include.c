#include "load/include.h"

#include "load/parts.h"
#include "scene/scene.h"

static void move_path(const brz_part *in, cJSON *path)
{
    cJSON_SetValuestring(path, brz_path_beside(in->reader.arena, in->written, path->valuestring));
}

static void move_function_files(const brz_part *in, const cJSON *graph)
{
    cJSON *function;
    cJSON_ArrayForEach (function, brz_json_get(graph, "functions")) {
        if (cJSON_IsString(function))
            move_path(in, function);
        move_function_files(in, function);
    }
}

/* Reads the part by itself, so that its mistakes are told with its own file and paths. Then makes
   the names of its files start from the file that includes it, as those in "set" do. */
static bool check_and_move(const brz_part *in)
{
    brz_scene alone = {0};
    bool read = brz_scene_read(&alone, in->reader.file, in->json, NULL, 0, in->reader.error);
    for (const brz_asset *asset = alone.assets; asset; asset = asset->next)
        if (!brz_is_asset_id(asset->name))
            move_path(in, (cJSON *)asset->json);
    const cJSON *material;
    cJSON_ArrayForEach (material, brz_json_get(in->json, "materials"))
        move_function_files(in, brz_json_get(material, "graph"));
    brz_arena_free(&alone.arena);
    /* Neither is included, so neither should be copied, or object to what "set" removes. */
    cJSON_DeleteItemFromObjectCaseSensitive(in->json, "camera");
    cJSON_DeleteItemFromObjectCaseSensitive(in->json, "world");
    return read;
}

/* The scene that copies are put in. */
typedef struct host {
    cJSON *json;
    brz_index names;          /* of its materials */
    BRZ_ARRAY(int) namesakes; /* of each, itself included */
    brz_index contents;       /* of the materials that copies have brought */
    BRZ_ARRAY(const char *) content_names;
    size_t bytes_read; /* by checking the copies that "set" changes */
    brz_arena arena;
} host;

/* Gives `wanted`, or if that is taken, "wanted/2", "wanted/3" and so on. */
static const char *take_name(host *to, const char *wanted)
{
    const char *name = wanted;
    size_t first = brz_index_add_text(&to->names, name);
    for (size_t number = first; number < to->namesakes.count;
         number = brz_index_add_text(&to->names, name))
        name = brz_arena_printf(&to->arena, "%s/%d", wanted, ++to->namesakes.items[first]);
    *BRZ_PUSH(&to->namesakes) = 1;
    return name;
}

/* Replaces each name under a key "material" by its entry in `names`. */
static void rename_materials(cJSON *json, bool under_key, const cJSON *names)
{
    under_key |= json->string && strcmp(json->string, "material") == 0;
    const cJSON *name =
        under_key && cJSON_IsString(json) ? brz_json_get(names, json->valuestring) : NULL;
    if (name)
        cJSON_SetValuestring(json, name->valuestring);
    for (cJSON *item = json->child; item; item = item->next)
        rename_materials(item, under_key, names);
}

/* Copies of one effect share a material, unless "set" has made it differ. */
static void move_materials(host *to, const char *file, cJSON *copy)
{
    const char *base = basename(file);
    cJSON *names = cJSON_CreateObject(), *all = brz_json_get(to->json, "materials");
    all = all ? all : cJSON_AddObjectToObject(to->json, "materials");
    const cJSON *material;
    cJSON_ArrayForEach (material, brz_json_get(copy, "materials")) {
        if (!cJSON_IsObject(material) || !cJSON_IsObject(all))
            continue;
        const char *plain = brz_arena_printf(&to->arena, "%.*s/%s", (int)strcspn(base, "."), base,
                                             material->string);
        size_t number = brz_index_add_text(
            &to->contents,
            brz_arena_printf(&to->arena, "%s %s", plain, brz_json_text(&to->arena, material)));
        if (number == to->content_names.count) {
            *BRZ_PUSH(&to->content_names) = take_name(to, plain);
            cJSON_AddItemToObject(all, to->content_names.items[number],
                                  cJSON_Duplicate(material, true));
        }
        cJSON_AddStringToObject(names, material->string, to->content_names.items[number]);
    }
    rename_materials(copy, false, names);
    cJSON_Delete(names);
}

static void adopt_objects(cJSON *object, cJSON *copy)
{
    cJSON *own = brz_json_get(object, "children");
    cJSON *children = cJSON_DetachItemFromObjectCaseSensitive(copy, "objects");
    children = children ? children : cJSON_CreateArray();
    while (own && own->child)
        cJSON_AddItemToArray(children, cJSON_DetachItemViaPointer(own, own->child));
    static const char *const spent[] = {"children", "file", "set"};
    for (int i = 0; i < BRZ_COUNT(spent); i++)
        cJSON_DeleteItemFromObjectCaseSensitive(object, spent[i]);
    cJSON_AddItemToObject(object, "children", children);
    cJSON_SetValuestring(brz_json_get(object, "type"), "group");
}

static bool apply_changes(host *to, brz_part *inner, const cJSON *set, cJSON *copy)
{
    const char **overrides =
        brz_arena_alloc(&to->arena, cJSON_GetArraySize(set), sizeof *overrides);
    int count = 0;
    const cJSON *change;
    cJSON_ArrayForEach (change, set) {
        if (brz_is_comment(change))
            continue;
        const char *first =
            brz_arena_printf(&to->arena, "%.*s", (int)strcspn(change->string, "."), change->string);
        const brz_field *section = brz_table_field(&brz_scene_table, 0, first);
        if (section && section->type == BRZ_GROUP)
            return brz_fail(inner->reader.error, BRZ_BAD_INPUT,
                            "set: \"%s\" would do nothing, as only a file's objects and materials "
                            "are included; write it in this scene's own \"%s\"",
                            change->string, first);
        overrides[count++] = brz_arena_printf(&to->arena, "%s=%s", change->string,
                                              brz_json_text(&to->arena, change));
    }
    brz_scene alone = {0};
    bool read = !count || brz_scene_read(&alone, inner->reader.file, copy, overrides, count,
                                         inner->reader.error);
    to->bytes_read += brz_arena_spent(&alone.arena);
    brz_arena_free(&alone.arena);
    return read && brz_check_memory(&inner->reader, NULL, to->bytes_read);
}

static bool expand(brz_part *in);

static bool put_copy(host *to, const brz_inclusion *at)
{
    brz_part *inner = at->part;
    if (!inner->expanded && !(expand(inner) && check_and_move(inner)))
        return false;
    cJSON *copy = inner->json; /* the last inclusion takes the original */
    if (--inner->copies)
        copy = cJSON_Duplicate(copy, true);
    else
        inner->json = NULL;
    if (!copy)
        brz_out_of_memory();
    bool changed = apply_changes(to, inner, brz_json_get(at->object, "set"), copy);
    if (changed) {
        move_materials(to, inner->reader.file, copy);
        adopt_objects(at->object, copy);
    }
    cJSON_Delete(copy);
    return changed;
}

static bool expand(brz_part *in)
{
    host to = {.json = in->json};
    const cJSON *material;
    cJSON_ArrayForEach (material, brz_json_get(in->json, "materials"))
        if (material->string)
            take_name(&to, material->string);
    in->expanded = true;
    for (size_t i = 0; i < in->inclusions.count && in->expanded; i++)
        in->expanded = put_copy(&to, &in->inclusions.items[i]) ||
                       brz_fail_within(in->reader.error, "%s", in->inclusions.items[i].where);
    brz_index_free(&to.names);
    brz_index_free(&to.contents);
    free(to.namesakes.items);
    free(to.content_names.items);
    brz_arena_free(&to.arena);
    return in->expanded;
}

bool brz_expand_includes(brz_sources *sources, const char *file, cJSON *scene, brz_error *error)
{
    brz_parts parts = {.sources = sources};
    bool expanded = brz_parts_read(&parts, file, scene, error) && expand(&parts.scene);
    brz_parts_free(&parts);
    return expanded;
}

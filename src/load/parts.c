#include "load/parts.h"

#include "load/input.h"
#include "load/weigh.h"
#include "scene/object.h"

enum { DEEPEST = 16 };

static void measure(brz_part *in, const cJSON *json)
{
    in->values++;
    in->text_bytes += (json->string ? strlen(json->string) : 0) +
                      (json->valuestring ? strlen(json->valuestring) : 0);
    for (const cJSON *item = json->child; item; item = item->next)
        measure(in, item);
}

static bool add_measures(brz_part *in, const brz_part *inner, const brz_path *path)
{
    in->objects += inner->objects;
    in->values += inner->values;
    in->text_bytes += inner->text_bytes;
    in->key_bytes += inner->key_bytes;
    in->depth = BRZ_MAX(in->depth, inner->depth + 1);
    if (in->objects > BRZ_MAX_OBJECTS)
        return brz_reject(&in->reader, path, "with this, the scene is past the limit of %d objects",
                          BRZ_MAX_OBJECTS);
    if (in->values > BRZ_MAX_JSON_VALUES || in->text_bytes > (size_t)BRZ_MAX_TEXT_MB << 20)
        return brz_reject(&in->reader, path,
                          "with this, the scene is past the limit of %d values and %d MB of text",
                          BRZ_MAX_JSON_VALUES, BRZ_MAX_TEXT_MB);
    return true;
}

static bool survey(brz_parts *all, brz_part *in);

static brz_part *find_part(brz_parts *all, brz_part *in, const char *written, const brz_path *path)
{
    brz_reader *reader = &in->reader;
    const char *file = brz_path_beside(reader->arena, reader->file, written);
    size_t number =
        brz_index_add_text(&all->paths, brz_arena_printf(reader->arena, "%s\n%s", file, written));
    brz_part *found = number < all->list.count ? all->list.items[number] : NULL;
    int depth = found ? found->depth : 0;
    for (const brz_part *at = in; at; at = at->outer, depth++) {
        if (strcmp(at->reader.file, file) == 0) {
            brz_reader_error(reader, path, "\"%s\" includes itself", file);
            return NULL;
        }
    }
    if (depth > DEEPEST) {
        brz_reader_error(reader, path, "is past the limit of %d includes within includes", DEEPEST);
        return NULL;
    }
    if (found)
        return found;
    found = *BRZ_PUSH(&all->list) = brz_arena_alloc(reader->arena, 1, sizeof *found);
    *found = (brz_part){
        .reader = *reader, .written = brz_arena_printf(reader->arena, "%s", written), .outer = in};
    found->reader.file = file;
    found->json = brz_load_input(all->sources, file, reader->error);
    if (found->json && survey(all, found))
        return found;
    brz_error_prefix(reader->error, "%s", brz_where(reader, path));
    return NULL;
}

static bool survey_inclusion(brz_parts *all, brz_part *in, cJSON *object, const brz_path *path)
{
    brz_reader *reader = &in->reader;
    const cJSON *set = brz_json_get(object, "set"), *children = brz_json_get(object, "children");
    if (set && !cJSON_IsObject(set))
        return brz_reject_type(reader, BRZ_STEP(path, "set"), "paths and values, {...}", set);
    if (children && !cJSON_IsArray(children))
        return brz_reject_type(reader, BRZ_STEP(path, "children"), "a list, [...]", children);
    if (!brz_check_count(reader, brz_table_field(&brz_object_table, 0, "set"),
                         BRZ_STEP(path, "set"), cJSON_GetArraySize(set)))
        return false;
    brz_part *inner = find_part(all, in, brz_json_get(object, "file")->valuestring, path);
    if (!inner)
        return false;
    inner->copies++;
    *BRZ_PUSH(&in->inclusions) = (brz_inclusion){object, brz_where(reader, path), inner};
    return add_measures(in, inner, path);
}

static bool survey_list(brz_parts *all, brz_part *in, cJSON *objects, const brz_path *path)
{
    int index = 0, unnamed = 0;
    for (cJSON *object = cJSON_IsArray(objects) ? objects->child : NULL; object;
         object = object->next) {
        const brz_path *step = BRZ_INDEX_STEP(path, index++);
        in->objects++;
        if (!survey_list(all, in, brz_json_get(object, "children"), BRZ_STEP(step, "children")))
            return false;
        if (brz_table_kind(&brz_object_table, object) != BRZ_KIND(BRZ_INCLUDE) ||
            !cJSON_IsString(brz_json_get(object, "file")))
            continue;
        if (!brz_json_get(object, "name"))
            cJSON_AddStringToObject(object, "name",
                                    brz_arena_printf(in->reader.arena, "include_%d", unnamed++));
        if (!survey_inclusion(all, in, object, step))
            return false;
    }
    return true;
}

static bool survey(brz_parts *all, brz_part *in)
{
    measure(in, in->json);
    cJSON *objects = brz_json_get(in->json, "objects");
    const brz_path *path = BRZ_STEP(NULL, "objects");
    /* Of an included file, only the objects are sure to be in each copy. */
    if (!brz_weigh_keys(&in->reader, in->outer ? objects : in->json, in->outer ? path : NULL,
                        &in->key_bytes) ||
        !survey_list(all, in, objects, path))
        return false;
    /* Too many objects get a message of their own. */
    return in->objects > BRZ_MAX_OBJECTS ||
           brz_check_key_bytes(&in->reader, path, in->key_bytes + in->objects * sizeof(brz_object));
}

bool brz_parts_read(brz_parts *all, const char *file, cJSON *scene, brz_error *error)
{
    brz_reader reader = {.arena = &all->sources->arena, .error = error, .file = file};
    all->scene = (brz_part){.reader = reader, .json = scene};
    return survey(all, &all->scene);
}

void brz_parts_free(brz_parts *all)
{
    for (size_t i = 0; i < all->list.count; i++) {
        cJSON_Delete(all->list.items[i]->json);
        free(all->list.items[i]->inclusions.items);
    }
    free(all->scene.inclusions.items);
    free(all->list.items);
    brz_index_free(&all->paths);
}

#include "golden/search.h"

#include "base/file.h"
#include "golden/paths.h"
#include "scene/scene.h"

#include <string.h>

/* Other JSON shares a word or two with scenes, but seldom with the same kind of value. */
static bool has_scene_shape(const cJSON *json)
{
    bool all_known = cJSON_IsObject(json) && json->child;
    for (const cJSON *member = cJSON_IsObject(json) ? json->child : NULL; member;
         member = member->next) {
        const brz_field *field = brz_table_field(&brz_scene_table, 0, member->string);
        if (field && field->table &&
            (field->type == BRZ_LIST ? cJSON_IsArray(member) : cJSON_IsObject(member)))
            return true;
        all_known &= field != NULL;
    }
    return all_known;
}

/* Text that does not parse is a broken scene, unless it has keys and none is a scene's. */
static bool may_be_broken_scene(brz_arena *arena, const char *text)
{
    for (const brz_field *field = brz_scene_table.fields; field->key; field++)
        if (field->table && strstr(text, brz_arena_printf(arena, "\"%s\"", field->key)))
            return true;
    return !strstr(text, "\":") || strstr(text, "\"version\": 1") || strstr(text, "\"version\":1");
}

static bool is_scene(brz_arena *arena, const char *path)
{
    brz_bytes bytes;
    brz_error error;
    if (!brz_file_read_text(path, &bytes, &error))
        return true; /* loading it will say what is wrong */
    cJSON *json = brz_json_parse(path, bytes.data, bytes.size, &error);
    bool scene = json ? has_scene_shape(json) : may_be_broken_scene(arena, bytes.data);
    cJSON_Delete(json);
    free(bytes.data);
    return scene;
}

static bool wanted(const brz_store *store, brz_arena *arena, const brz_subject *file,
                   brz_subjects *found)
{
    size_t goldens;
    brz_store_find(store, file->key, &goldens);
    if (goldens || brz_is_effect_file(file->path))
        return true;
    if (!brz_path_has_extension(file->path, ".json") ||
        brz_path_has_extension(file->path, BRZ_STAGING_END))
        return false;
    bool scene = is_scene(arena, file->path);
    found->other_json += !scene;
    return scene;
}

static brz_subject subject_at(const brz_store *store, brz_arena *arena, const char *path)
{
    return (brz_subject){.path = path,
                         .key = brz_store_key(arena, brz_store_mirror(store, arena, path))};
}

static void search_folder(const brz_store *store, brz_arena *arena, const char *folder,
                          brz_subjects *found)
{
    const char *mirror = brz_store_mirror(store, arena, folder), *problem = NULL;
    size_t before = found->list.count;
    brz_names names = {0};
    brz_error error;
    if (!brz_list_files(arena, folder, &names, &error))
        problem = brz_arena_printf(arena, "%s", error.message);
    for (size_t i = 0; !problem && i < names.count; i++) {
        brz_subject file = subject_at(
            store, arena,
            brz_path_join(arena, strcmp(folder, ".") == 0 ? "" : folder, names.items[i]));
        if (wanted(store, arena, &file, found))
            *BRZ_PUSH(&found->list) = file;
    }
    free(names.items);
    /* An empty folder may be a failed checkout, so its goldens are not called stale. */
    if (found->list.count == before) {
        *BRZ_PUSH(&found->list) = (brz_subject){
            folder, brz_arena_printf(arena, "%s/", mirror),
            problem
                ? problem
                : "nothing to test: it holds no scene or effect; to test a world, name its file"};
        return;
    }
    for (size_t i = 0; i < store->files.count; i++) {
        const char *key = store->files.items[i].key, *inside = brz_path_within(mirror, key);
        if (inside && *inside && !brz_store_has_input(store, arena, key))
            *BRZ_PUSH(&found->list) = (brz_subject){.key = key};
    }
}

static int compare_subjects(const void *pa, const void *pb)
{
    const brz_subject *a = pa, *b = pb;
    int order = strcmp(a->key, b->key);
    if (order)
        return order;
    return a->path && b->path ? strcmp(a->path, b->path) : !a->path - !b->path;
}

/* Leaves the first subject of each key, which has a path if any of them has. */
static void merge_repeats(brz_arena *arena, brz_subjects *found)
{
    brz_subject *list = found->list.items;
    qsort(list, found->list.count, sizeof *list, compare_subjects);
    size_t kept = 1;
    for (size_t i = 1; i < found->list.count; i++) {
        brz_subject *first = &list[kept - 1];
        if (strcmp(first->key, list[i].key) != 0)
            list[kept++] = list[i];
        else if (list[i].path && strcmp(brz_path_absolute(arena, first->path),
                                        brz_path_absolute(arena, list[i].path)) != 0)
            first->problem = brz_arena_printf(
                arena, "it would share its goldens with %s; rename one of the two", list[i].path);
    }
    found->list.count = kept;
}

brz_subjects brz_search(const brz_store *store, brz_arena *arena, char *const *operands, int count)
{
    brz_subjects found = {0};
    for (int i = 0; i < count; i++) {
        if (brz_is_folder(operands[i]))
            search_folder(store, arena, operands[i], &found);
        else
            *BRZ_PUSH(&found.list) = subject_at(store, arena, operands[i]);
    }
    if (found.list.items)
        merge_repeats(arena, &found);
    return found;
}

#include "scene/scene.h"

#include "base/index.h"
#include "scene/override.h"

enum { ORIGIN_SPACING = 256 };

#define BRZ_STRUCT brz_scene
static const brz_field fields[] = {
    {BRZ_KEY_AS("$schema", schema), BRZ_TEXT, NULL, "For editors: the output of `brazier schema`."},
    {BRZ_KEY(version), BRZ_INT, "1", "The format's version, which is 1."},
    {BRZ_KEY(render), BRZ_GROUP, NULL, "Size, time and the rules of lighting.",
     .table = &brz_settings_table},
    {BRZ_KEY(camera), BRZ_GROUP, NULL, "The point of view.", .table = &brz_camera_table},
    {BRZ_KEY(world), BRZ_GROUP, NULL, "Blocks and ambient light.", .table = &brz_world_table},
    {BRZ_KEY(materials), BRZ_MAP, NULL, "Materials, by name.", .max = BRZ_MAX_MATERIALS,
     .table = &brz_material_table},
    {BRZ_KEY(objects), BRZ_LIST, NULL, "Emitters, lights and the rest.",
     .table = &brz_object_table},
    {BRZ_KEY(golden), BRZ_GROUP, NULL, "What `brazier test` renders.", .table = &brz_golden_table},
    {0},
};

static bool finish_scene(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)json;
    return ((brz_scene *)item)->version == 1 ||
           brz_reject(reader, BRZ_STEP(path, "version"), "this brazier reads only version 1");
}

const brz_table brz_scene_table = {"scene", "The top of a scene file.", sizeof(brz_scene), fields,
                                   .finish = finish_scene};

/* Resolves the references of one kind among `count` items that each start with their name. */
static bool resolve(brz_reader *reader, brz_reference_kind kind, const char *what,
                    const void *items, int count, size_t size)
{
    const char **names = brz_alloc(count, sizeof *names);
    brz_index index = {0};
    for (int i = 0; i < count; i++) {
        names[i] = *(const char *const *)((const char *)items + i * size);
        brz_index_add_text(&index, names[i]);
    }
    const brz_reference *missing = NULL;
    for (brz_reference *reference = reader->references; reference; reference = reference->next) {
        if (reference->kind != kind)
            continue;
        reference->index = brz_index_find_text(&index, reference->name);
        if (reference->index < 0 && (kind != BRZ_TO_BLOCK || strcmp(reference->name, "air") != 0))
            missing = reference;
    }
    if (missing)
        brz_error_set(reader->error, BRZ_BAD_INPUT, "%s: no %s is named \"%s\"; %s", missing->where,
                      what, missing->name, brz_suggest(reader->arena, missing->name, names, count));
    brz_index_free(&index);
    free(names);
    return !missing;
}

static bool resolve_references(brz_reader *reader, const brz_scene *scene)
{
    return resolve(reader, BRZ_TO_MATERIAL, "material", scene->materials.items,
                   scene->materials.count, sizeof(brz_material)) &&
           resolve(reader, BRZ_TO_BLOCK, "block in the palette", scene->world.palette.items,
                   scene->world.palette.count, sizeof(brz_block));
}

/* Before they are read, when each would take a few kilobytes. */
static bool count_objects(brz_reader *reader, const cJSON *list, const brz_path *path, int depth,
                          size_t parents_names, int *count)
{
    int index = 0;
    const cJSON *object;
    cJSON_ArrayForEach (object, list) {
        const brz_path *step = BRZ_INDEX_STEP(path, index++);
        if (++*count > BRZ_MAX_OBJECTS)
            return brz_reject(reader, step, "more than the limit of %d objects", BRZ_MAX_OBJECTS);
        if (depth == BRZ_MAX_DEPTH)
            return brz_reject(reader, step, "is past the limit of %d objects within objects",
                              BRZ_MAX_DEPTH);
        const char *name = cJSON_GetStringValue(brz_json_get(object, "name"));
        size_t names = parents_names + (name ? strlen(name) + (parents_names > 0) : 0);
        if (names > BRZ_MAX_NAME)
            return brz_reject(reader, BRZ_STEP(step, "name"),
                              "with its parents' names, this is past the limit of %d bytes",
                              BRZ_MAX_NAME);
        if (!count_objects(reader, brz_json_get(object, "children"), BRZ_STEP(step, "children"),
                           depth + 1, names, count))
            return false;
    }
    return true;
}

static brz_asset *reversed(brz_asset *list)
{
    brz_asset *done = NULL;
    while (list) {
        brz_asset *rest = list->next;
        list->next = done;
        done = list;
        list = rest;
    }
    return done;
}

static void add_start(const brz_value *position, double sum[3])
{
    double start[4];
    brz_value_at(position, &(brz_moment){0}, start);
    for (int axis = 0; axis < 3; axis++)
        sum[axis] += start[axis];
}

/* Near what the camera looks at first. Parents' rotations and scales are left out. */
static void choose_origin(brz_scene *scene)
{
    const brz_camera_keys *camera = &scene->camera;
    const brz_reference *anchor = camera->aim.object.name ? &camera->aim.object : &camera->follow;
    double focus[3] = {0};
    if (anchor->name)
        for (const brz_object *at = scene->numbered.items[anchor->index]; at; at = at->parent)
            add_start(&at->position, focus);
    else
        add_start(camera->aim.point.width ? &camera->aim.point : &camera->position, focus);
    for (int axis = 0; axis < 3; axis++) {
        double near = BRZ_CLAMP(focus[axis], -BRZ_MAX_COORDINATE, BRZ_MAX_COORDINATE);
        scene->origin[axis] = (int)floor(near / ORIGIN_SPACING + 0.5) * ORIGIN_SPACING;
    }
}

bool brz_scene_read(brz_scene *scene, const char *file, cJSON *json, const char *const *overrides,
                    int override_count, brz_error *error)
{
    scene->file = brz_arena_printf(&scene->arena, "%s", file);
    brz_reader reader = {.arena = &scene->arena, .error = error, .file = scene->file};
    if (!cJSON_IsObject(json))
        return brz_reject_type(&reader, NULL, "a scene, {...}", json);
    for (int i = 0; i < override_count; i++)
        if (!brz_override(&reader, json, overrides[i]))
            return false;
    brz_material *plain = brz_arena_alloc(&scene->arena, 1, sizeof *plain);
    if (!count_objects(&reader, brz_json_get(json, "objects"), BRZ_STEP(NULL, "objects"), 0, 0,
                       &(int){0}) ||
        !brz_settings_prepare(&reader, brz_json_get(json, "render")) ||
        !brz_read_table(&reader, &brz_scene_table, json, NULL, scene) ||
        !brz_read_table(&reader, &brz_material_table, NULL, NULL, plain) ||
        !resolve_references(&reader, scene) ||
        !brz_objects_link(&reader, scene->objects.items, scene->objects.count, &scene->camera,
                          &scene->numbered))
        return false;
    scene->default_material = plain;
    scene->assets = reversed(reader.assets);
    choose_origin(scene);
    return true;
}

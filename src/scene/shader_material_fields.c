#include "scene/material.h"
#include "scene/value_forms.h"

#include <string.h>

enum { MOST_UNIFORM_PARTS = 4096 };

/* The program, which knows a uniform's type, is read later: here it is told from the JSON. */
static brz_field_type apparent_type(const cJSON *json)
{
    const brz_form_row *form = brz_form_in(json);
    if (form) {
        const cJSON *first = cJSON_GetArrayItem(brz_json_get(json, form->name), 0);
        return apparent_type(form->form & BRZ_SEGMENTED ? cJSON_GetArrayItem(first, 1) : first);
    }
    int length = cJSON_IsArray(json) ? cJSON_GetArraySize(json) : 0;
    if (length >= 2 && length <= 4)
        return BRZ_VEC2 + length - 2;
    return cJSON_IsString(json) ? BRZ_RGBA : BRZ_STRENGTH;
}

static int count_parts(const cJSON *json)
{
    if (!cJSON_IsArray(json))
        return 1;
    int count = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, json)
        count += count_parts(item);
    return count;
}

static bool read_parts(brz_reader *reader, const cJSON *json, const brz_path *path,
                       brz_uniform *uniform)
{
    if (!cJSON_IsArray(json)) {
        brz_field field = {
            .type = apparent_type(json), .forms = BRZ_ANY_FORM, BRZ_RANGE(INT32_MIN, UINT32_MAX)};
        uniform->is_color |= field.type == BRZ_RGBA;
        return brz_read_value(reader, &field, json, path,
                              &uniform->parts.items[uniform->parts.count++]);
    }
    int index = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, json)
        if (!read_parts(reader, item, BRZ_INDEX_STEP(path, index++), uniform))
            return false;
    return true;
}

static bool read_uniforms(brz_reader *reader, const brz_field *field, const cJSON *json,
                          const brz_path *path, void *member)
{
    if (!cJSON_IsObject(json))
        return brz_reject_type(reader, path, "an object, {...}", json);
    int length = cJSON_GetArraySize(json);
    if (!brz_check_count(reader, field, path, length))
        return false;
    BRZ_ITEMS(brz_uniform) list = {brz_arena_alloc(reader->arena, length, sizeof(brz_uniform)), 0};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json) {
        const brz_path *step = BRZ_STEP(path, entry->string);
        if (brz_is_comment(entry))
            continue;
        if (!brz_check_unique(reader, json, entry, path))
            return false;
        int parts = count_parts(entry);
        if (parts < 1 || parts > MOST_UNIFORM_PARTS)
            return brz_reject(reader, step, "give from 1 to %d numbers", MOST_UNIFORM_PARTS);
        brz_uniform *uniform = &list.items[list.count++];
        uniform->name = brz_arena_printf(reader->arena, "%s", entry->string);
        uniform->where = brz_where(reader, step);
        uniform->parts.items = brz_arena_alloc(reader->arena, parts, sizeof(brz_value));
        if (!read_parts(reader, entry, step, uniform))
            return false;
    }
    memcpy(member, &list, sizeof list);
    return true;
}

static bool read_rows(brz_reader *reader, const brz_field *field, const cJSON *json,
                      const brz_path *path, void *member)
{
    if (!cJSON_IsArray(json))
        return brz_reject_type(reader, path, "a list, [...]", json);
    int length = cJSON_GetArraySize(json);
    if (!brz_check_count(reader, field, path, length))
        return false;
    brz_field row = {.type = field->refers_to, BRZ_RANGE(0, 1), .forms = BRZ_CURVE};
    BRZ_ITEMS(brz_value) list = {brz_arena_alloc(reader->arena, length, sizeof(brz_value)), 0};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json) {
        if (!brz_read_value(reader, &row, entry, BRZ_INDEX_STEP(path, list.count),
                            &list.items[list.count]))
            return false;
        list.count++;
    }
    memcpy(member, &list, sizeof list);
    return true;
}

static bool read_graph(brz_reader *reader, const brz_field *field, const cJSON *json,
                       const brz_path *path, void *member)
{
    (void)field;
    brz_graph_source *graph = member;
    if (cJSON_IsString(json)) {
        brz_field file = {.type = BRZ_ASSET, .refers_to = BRZ_OTHER_FILE};
        return brz_read_field(reader, &file, json, path, &graph->file);
    }
    if (!cJSON_IsObject(json))
        return brz_reject_type(reader, path, "a graph, {...}, or the name of its file", json);
    graph->text = brz_json_text(reader->arena, json);
    return true;
}

static bool finish_sampler(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)reader, (void)json, (void)path;
    brz_sampler_keys *sampler = item;
    sampler->texture.kind = sampler->data ? BRZ_DATA_TEXTURE : BRZ_COLOR_TEXTURE;
    return true;
}

#define BRZ_STRUCT brz_sampler_keys
static const brz_field sampler_fields[] = {
    {BRZ_KEY(texture), BRZ_ASSET, NULL, "An image file or a built-in texture.", .required = true},
    {BRZ_KEY(filter), BRZ_CHOICE, "\"mipmap\"", "How the texture is sampled.", BRZ_FILTER_CHOICES},
    {BRZ_KEY(edges), BRZ_CHOICE, "\"repeat\"", "What lies outside 0 to 1.",
     BRZ_CHOICES("repeat", "clamp")},
    {BRZ_KEY(data), BRZ_BOOL, "false",
     "It holds numbers and not colours, so a linear scene does not decode it from sRGB."},
    {0},
};
#undef BRZ_STRUCT

static const brz_table sampler_table = {"sampler", "A texture for a shader or graph.",
                                        sizeof(brz_sampler_keys), sampler_fields,
                                        .finish = finish_sampler};

static bool finish(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    (void)json;
    brz_shader_material *keys = item;
    keys->file = reader->file;
    keys->where = brz_where(reader, path);
    bool graph = keys->graph.text || keys->graph.file.name;
    if (!graph && !keys->fragment.name && !keys->shader.name)
        return brz_reject(reader, path,
                          "needs \"fragment\" or \"shader\" for GLSL, or \"graph\" for a graph");
    if (graph && (keys->fragment.name || keys->shader.name || keys->vertex.name ||
                  keys->curves.count || keys->gradients.count))
        return brz_reject(reader, path, "has the keys of both GLSL and a graph; keep one kind");
    return true;
}

#define BRZ_STRUCT brz_shader_material
#define GLSL .kinds = BRZ_KIND(BRZ_MATERIAL_SHADER)
static const brz_field fields[] = {
    {BRZ_KEY(fragment), BRZ_ASSET, NULL, "A GLSL fragment shader.", .refers_to = BRZ_OTHER_FILE,
     GLSL},
    {BRZ_KEY(vertex), BRZ_ASSET, NULL,
     "A GLSL vertex shader, for a material. The default does what photon:particle does.",
     .refers_to = BRZ_OTHER_FILE, GLSL},
    {BRZ_KEY(shader), BRZ_ASSET, NULL,
     "A Minecraft shader JSON, as a file or as namespace:name. It names the two stages, and gives "
     "uniforms their defaults.",
     .refers_to = BRZ_OTHER_FILE, GLSL},
    {BRZ_KEY(graph), BRZ_CUSTOM, NULL, "A node graph, or the name of a JSON file that holds one.",
     .read = read_graph, .called = "graph or file",
     .schema = "{\"type\": [\"object\", \"string\"]}", .kinds = ~BRZ_KIND(BRZ_MATERIAL_SHADER)},
    {BRZ_KEY(uniforms), BRZ_CUSTOM, NULL,
     "Values by name: numbers, vectors, colours, or lists of them for matrices and arrays. They "
     "may follow the timeline or a particle's life.",
     .max = BRZ_MAX_UNIFORMS, .read = read_uniforms, .called = "values by name",
     .schema = "{\"type\": \"object\"}"},
    {BRZ_KEY(samplers), BRZ_MAP, NULL, "More textures, by name.", .max = BRZ_MAX_SAMPLERS,
     .table = &sampler_table},
    {BRZ_KEY(curves), BRZ_CUSTOM, NULL, "The rows of SamplerCurve: curves with values from 0 to 1.",
     .refers_to = BRZ_NUMBER, .max = BRZ_CURVE_ROWS, .read = read_rows, .called = "list of curves",
     .schema = "{\"type\": \"array\"}", GLSL},
    {BRZ_KEY(gradients), BRZ_CUSTOM, NULL, "The rows of SamplerGradient: colour curves.",
     .refers_to = BRZ_RGBA, .max = BRZ_CURVE_ROWS, .read = read_rows, .called = "list of curves",
     .schema = "{\"type\": \"array\"}", GLSL},
    {0},
};

const brz_table brz_shader_material_table = {"shader", NULL, sizeof(brz_shader_material), fields,
                                             .finish = finish};

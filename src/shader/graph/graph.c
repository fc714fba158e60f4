/* Reads a graph's files, checks their outline, and makes a program of its output. */
#include "shader/graph/graph.h"

#include "shader/files.h"
#include "shader/graph/builder.h"

#include <string.h>

enum { MOST_NODES = 1024, MOST_FILES = 256 };

/* A node may have that name too. */
static bool is_comment(const cJSON *member)
{
    return brz_is_comment(member) && !cJSON_IsObject(member);
}

bool brz_graph_check_object(brz_graph_builder *b, const cJSON *json, const brz_path *path,
                            const char *const *keys, int count)
{
    if (json && !cJSON_IsObject(json))
        return brz_reject_type(&b->reader, path, "an object, {...}", json);
    if (cJSON_GetArraySize(json) > MOST_NODES)
        return brz_reject(&b->reader, path, "past the limit of %d entries", MOST_NODES);
    const cJSON *member;
    cJSON_ArrayForEach (member, json) {
        bool known = !keys || is_comment(member);
        for (int i = 0; i < count; i++)
            known |= strcmp(keys[i], member->string) == 0;
        if (!known)
            return brz_reject(&b->reader, BRZ_STEP(path, member->string), "unknown key; %s",
                              brz_suggest(b->reader.arena, member->string, keys, count));
        if (!brz_check_unique(&b->reader, json, member, path))
            return false;
    }
    return true;
}

bool brz_graph_read_file(brz_graph_builder *b, const char *path, const char *text,
                         const cJSON **json)
{
    for (size_t i = 0; i < b->files.count; i++) {
        *json = b->files.items[i].json;
        if (strcmp(b->files.items[i].path, path) == 0)
            return true;
    }
    if (b->files.count > MOST_FILES)
        return brz_fail(b->job->error, BRZ_BAD_INPUT, "past the limit of %d files", MOST_FILES);
    brz_shader_file file = {.text = text};
    if (!text && !brz_shader_read(b->job, path, &file))
        return false;
    cJSON *parsed = brz_json_parse(path, file.text, strlen(file.text), b->job->error);
    if (parsed)
        *BRZ_PUSH(&b->files) = (brz_graph_file){path, parsed};
    *json = parsed;
    return parsed;
}

static bool check_definition(brz_graph_builder *b, const cJSON *json, const brz_path *path,
                             bool is_function)
{
    static const char *const keys[] = {"output", "nodes", "functions", "inputs"};
    if (!brz_graph_check_object(b, json, path, keys, 3 + is_function))
        return false;
    for (int i = 1; i < BRZ_COUNT(keys); i++)
        if (!brz_graph_check_object(b, brz_json_get(json, keys[i]), BRZ_STEP(path, keys[i]), NULL,
                                    0))
            return false;
    if (!brz_json_get(json, "output"))
        return brz_reject(&b->reader, path, "needs \"output\"");
    const cJSON *lists[] = {brz_json_get(json, "inputs"), brz_json_get(json, "nodes")}, *member;
    for (int i = 0; i < BRZ_COUNT(lists); i++) {
        cJSON_ArrayForEach (member, lists[i]) {
            bool taken = i && !is_comment(member) && brz_json_get(lists[0], member->string);
            if (taken || strchr(member->string, '.'))
                return brz_reject(&b->reader, path,
                                  "rename \"%s\": a name holds no dot, and is used once",
                                  member->string);
        }
    }
    return true;
}

bool brz_graph_open_scope(brz_graph_builder *b, brz_graph_scope *s, bool is_function)
{
    const cJSON *json = s->graph.json, *member;
    size_t checked = b->checked.keys.count;
    brz_index_add(&b->checked, &(uintptr_t){(uintptr_t)json}, sizeof(uintptr_t));
    if (b->checked.keys.count > checked && !check_definition(b, json, s->graph.path, is_function))
        return false;
    const cJSON *lists[] = {brz_json_get(json, "inputs"), brz_json_get(json, "nodes")};
    int count = cJSON_GetArraySize(lists[0]) + cJSON_GetArraySize(lists[1]);
    s->nodes = brz_arena_alloc(&b->stage.ir.arena, count, sizeof *s->nodes);
    b->built += count;
    for (int i = 0; i < BRZ_COUNT(lists); i++) {
        cJSON_ArrayForEach (member, lists[i])
            if (!is_comment(member))
                s->nodes[s->count++] = (brz_named_node){member, i ? BRZ_UNBUILT : BRZ_BUILT, {0}};
    }
    return true;
}

static bool finish_vertex(brz_graph_builder *b, brz_graph_scope *graph, const cJSON *output,
                          const brz_path *path)
{
    brz_ir *ir = &b->stage.ir;
    brz_wire offset;
    if (!brz_graph_follow_input(b, graph, output, path, &(brz_node_input){"offset", 3, NULL},
                                &offset))
        return false;
    brz_id outputs[BRZ_MAX_OUTPUTS] = {0};
    for (int i = 0; i < 3; i++)
        outputs[i] = IR(ADD, brz_stage_input(&b->stage, BRZ_IN_POSITION + i), offset.at[i]);
    return brz_stage_finish_vertex(&b->stage, outputs);
}

static bool finish_color(brz_graph_builder *b, brz_graph_scope *graph, const cJSON *output,
                         const brz_path *path)
{
    static const brz_node_input inputs[] = {
        {"color", BRZ_ANY_WIDTH, NULL}, {"alpha", 1, "1"}, {"discard", 1, "0"}};
    brz_ir *ir = &b->stage.ir;
    brz_wire wires[3];
    for (int i = 0; i < BRZ_COUNT(inputs); i++)
        if (!brz_graph_follow_input(b, graph, output, path, &inputs[i], &wires[i]))
            return false;
    brz_wire *color = &wires[0];
    if (color->width < 3 && !brz_graph_widen(b, color, 3, BRZ_STEP(path, "color"), "it takes"))
        return false;
    /* With no alpha of its own, a post pass keeps the picture's. */
    brz_id before[4] = {[3] = IR_NUMBER(1)};
    if (b->stage.kind == BRZ_POST_STAGE && !brz_json_get(output, "alpha"))
        brz_stage_get(&b->stage, "scene_color", before);
    color->at[3] = IR(MUL, color->width == 4 ? color->at[3] : before[3], wires[1].at[0]);
    return brz_graph_build_all(b, graph) &&
           brz_stage_finish_color(&b->stage, color->at, IR(LESS, BRZ_ZERO, wires[2].at[0]));
}

static bool build_stage(brz_graph_builder *b, brz_graph_definition graph, brz_stage_kind kind)
{
    static const char *const keys[] = {"color", "alpha", "discard", "offset"};
    const cJSON *output = brz_json_get(graph.json, "output");
    const brz_path *path = BRZ_STEP(NULL, "output");
    brz_graph_scope top = {.graph = graph};
    b->built = 0;
    brz_stage_init(&b->stage, b->job, kind);
    bool built = brz_graph_open_scope(b, &top, false) &&
                 brz_graph_check_object(b, output, path, keys, kind == BRZ_POST_STAGE ? 3 : 4) &&
                 (kind == BRZ_VERTEX_STAGE ? finish_vertex : finish_color)(b, &top, output, path);
    brz_stage_free(&b->stage);
    return built;
}

bool brz_compile_graph(brz_compilation *job)
{
    const brz_graph_source *source = &job->keys->graph;
    brz_graph_definition graph = {.file = job->keys->file, .label = "graph"};
    if (!source->text)
        graph.file = graph.label =
            brz_path_beside(&job->arena, source->file.file, source->file.name);
    brz_graph_builder b = {.job = job};
    b.reader = (brz_reader){.arena = &job->arena,
                            .error = job->error,
                            .file = graph.label,
                            .linear = job->scene->render.color_space == BRZ_LINEAR};
    bool built = brz_graph_read_file(&b, graph.file, source->text, &graph.json);
    if (built && job->material && brz_json_get(brz_json_get(graph.json, "output"), "offset"))
        built = build_stage(&b, graph, BRZ_VERTEX_STAGE);
    built = built && build_stage(&b, graph, job->material ? BRZ_FRAGMENT_STAGE : BRZ_POST_STAGE);
    for (size_t i = 0; i < b.files.count; i++)
        cJSON_Delete(b.files.items[i].json);
    free(b.files.items);
    brz_index_free(&b.checked);
    return built;
}

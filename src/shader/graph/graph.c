/* Follows a graph's wires from its outputs, building each node once. */
#include "shader/graph/graph.h"

#include "shader/glsl/files.h"
#include "shader/graph/nodes.h"

#include <string.h>

enum { MOST_NODES = 1024, MOST_FUNCTIONS = 256, MOST_DEPTH = 256, MOST_BUILT = 50000 };

typedef enum progress { UNBUILT, BUILDING, BUILT } progress;

typedef struct named_node {
    const cJSON *json;
    progress progress;
    brz_wire wire;
} named_node;

/* The graph itself, or a function: its JSON, and where that was written. */
typedef struct definition {
    const cJSON *json;
    const char *file, *label; /* for paths, and for messages */
    const brz_path *path;
    const struct definition *outer; /* whose functions it may call too */
} definition;

/* One use of a definition. A function's inputs come first among the nodes, already built. */
typedef struct scope {
    definition graph;
    named_node *nodes;
    int count;
    const struct scope *caller;
} scope;

typedef struct builder {
    brz_compilation *job;
    brz_stage stage;
    brz_reader reader;
    BRZ_ARRAY(struct graph_file) files;
    int depth, built;
} builder;

typedef struct graph_file {
    const char *path;
    cJSON *json;
} graph_file;

static const brz_node_type *const families[] = {brz_maths_nodes, brz_pattern_nodes, brz_color_nodes,
                                                brz_scene_nodes};

static bool follow(builder *b, scope *in, const cJSON *json, const brz_path *path, brz_wire *wire);

typedef BRZ_ARRAY(const char *) names;

/* Frees `known`. */
static bool reject_name(builder *b, const brz_path *path, const char *what, const char *name,
                        names known)
{
    const char *advice = brz_suggest(b->reader.arena, name, known.items, (int)known.count);
    free(known.items);
    return brz_reject(&b->reader, path, "unknown %s \"%s\"; %s", what, name, advice);
}

static bool is_comment(const cJSON *member)
{
    return strcmp(member->string, "comment") == 0 && !cJSON_IsObject(member);
}

/* With no `keys`, any will do. An absent object is fine. */
static bool check_object(builder *b, const cJSON *json, const brz_path *path,
                         const char *const *keys, int count)
{
    if (json && !cJSON_IsObject(json))
        return brz_reject_type(&b->reader, path, "an object, {...}", json);
    if (cJSON_GetArraySize(json) > MOST_NODES)
        return brz_reject(&b->reader, path, "past the limit of %d entries", MOST_NODES);
    const cJSON *member;
    cJSON_ArrayForEach (member, json) {
        const brz_path *step = BRZ_STEP(path, member->string);
        bool known = !keys || is_comment(member);
        for (int i = 0; i < count; i++)
            known |= strcmp(keys[i], member->string) == 0;
        if (!known)
            return brz_reject(&b->reader, step, "unknown key; %s",
                              brz_suggest(b->reader.arena, member->string, keys, count));
        if (brz_json_get(json, member->string) != member)
            return brz_reject(&b->reader, step, "duplicate key; remove one of the two");
    }
    return true;
}

/* Each file is parsed once. With `text`, nothing is read. */
static bool read_graph_file(builder *b, const char *path, const char *text, const cJSON **json)
{
    for (size_t i = 0; i < b->files.count; i++) {
        *json = b->files.items[i].json;
        if (strcmp(b->files.items[i].path, path) == 0)
            return true;
    }
    if (b->files.count > MOST_FUNCTIONS)
        return brz_fail(b->job->error, BRZ_BAD_INPUT, "past the limit of %d files", MOST_FUNCTIONS);
    brz_shader_file file = {.text = text};
    if (!text && !brz_shader_read(b->job, path, &file))
        return false;
    cJSON *parsed = brz_json_parse(path, file.text, strlen(file.text), b->job->error);
    if (parsed)
        *BRZ_PUSH(&b->files) = (graph_file){path, parsed};
    *json = parsed;
    return parsed;
}

static bool open_scope(builder *b, scope *s, bool is_function)
{
    static const char *const keys[] = {"nodes", "output", "functions", "inputs"};
    const cJSON *json = s->graph.json, *member;
    const brz_path *path = s->graph.path;
    if (!check_object(b, json, path, keys, 3 + is_function))
        return false;
    for (int i = 0; i < BRZ_COUNT(keys); i++)
        if (i != 1 &&
            !check_object(b, brz_json_get(json, keys[i]), BRZ_STEP(path, keys[i]), NULL, 0))
            return false;
    if (!brz_json_get(json, "output"))
        return brz_reject(&b->reader, path, "needs \"output\"");
    const cJSON *lists[] = {brz_json_get(json, "inputs"), brz_json_get(json, "nodes")};
    int count = cJSON_GetArraySize(lists[0]) + cJSON_GetArraySize(lists[1]);
    s->nodes = brz_arena_alloc(&b->stage.ir.arena, count, sizeof *s->nodes);
    b->built += count;
    for (int i = 0; i < 2; i++) {
        cJSON_ArrayForEach (member, lists[i]) {
            if (strchr(member->string, '.') || (i && brz_json_get(lists[0], member->string)))
                return brz_reject(&b->reader, path,
                                  "rename \"%s\": a name holds no dot, and is used once",
                                  member->string);
            if (!is_comment(member))
                s->nodes[s->count++] = (named_node){member, i ? UNBUILT : BUILT, {0}};
        }
    }
    return true;
}

static bool build_named(builder *b, scope *in, named_node *node, const brz_path *user)
{
    const char *name = node->json->string;
    if (node->progress == BUILDING)
        return brz_reject(&b->reader, user, "the node \"%s\" depends on itself; %s", name,
                          brz_find_builtin(name, true)
                              ? "rename it, since it hides the built-in value"
                              : "break the cycle");
    if (node->progress == BUILT)
        return true;
    node->progress = BUILDING;
    bool built =
        follow(b, in, node->json, BRZ_STEP(BRZ_STEP(in->graph.path, "nodes"), name), &node->wire);
    node->progress = BUILT;
    return built;
}

/* Even those that lead nowhere, so that no mistake goes unreported. */
static bool build_all(builder *b, scope *in)
{
    for (int i = 0; i < in->count && b->stage.kind != BRZ_VERTEX_STAGE; i++)
        if (!build_named(b, in, &in->nodes[i], in->graph.path))
            return false;
    return true;
}

static const brz_node_type *find_type(const char *name)
{
    for (int i = 0; name && i < BRZ_COUNT(families); i++)
        for (const brz_node_type *type = families[i]; type->name; type++)
            if (strcmp(type->name, name) == 0)
                return type;
    return NULL;
}

static bool read_uniform(builder *b, const brz_uniform *uniform, const brz_path *path,
                         brz_wire *wire)
{
    wire->width = 0;
    for (int i = 0; i < uniform->parts.count; i++)
        wire->width += uniform->parts.items[i].width;
    if (wire->width > 4)
        return brz_reject(&b->reader, path, "the uniform \"%s\" has more than four numbers",
                          uniform->name);
    return brz_stage_uniform(&b->stage, uniform->name, &"ffff"[4 - wire->width], wire -> width,
                             wire -> at);
}

/* A node, a function's input, a uniform or a built-in value, in that order. */
static bool look_up(builder *b, scope *in, const char *name, const brz_path *path, brz_wire *wire,
                    const char **output)
{
    for (int i = 0; i < in->count; i++) {
        named_node *node = &in->nodes[i];
        if (strcmp(node->json->string, name) != 0)
            continue;
        const brz_node_type *type =
            find_type(cJSON_GetStringValue(brz_json_get(node->json, "type")));
        bool built = build_named(b, in, node, path);
        *wire = node->wire;
        *output = type ? type->output : NULL;
        return built;
    }
    const brz_shader_material *keys = b->job->keys;
    const brz_uniform *uniform = brz_find_uniform(keys, name);
    if (uniform)
        return read_uniform(b, uniform, path, wire);
    const brz_builtin *builtin = brz_find_builtin(name, true);
    if (builtin) {
        wire->width = builtin->count;
        return brz_builtin_value(&b->stage, builtin, name, wire->at) ||
               brz_fail_within(b->job->error, "%s", brz_where(&b->reader, path));
    }
    names known = {0};
    for (int i = 0; i < in->count; i++)
        *BRZ_PUSH(&known) = in->nodes[i].json->string;
    for (int i = 0; i < keys->uniforms.count; i++)
        *BRZ_PUSH(&known) = keys->uniforms.items[i].name;
    for (builtin = brz_builtins; builtin->make; builtin++)
        if (builtin->graph_name)
            *BRZ_PUSH(&known) = builtin->graph_name;
    return reject_name(b, path, "name", name, known);
}

/* "name", "name.xy" or "name.output.xy" */
static bool follow_name(builder *b, scope *in, const char *text, const brz_path *path,
                        brz_wire *wire)
{
    char *rest = brz_arena_printf(&b->stage.ir.arena, "%s", text);
    const char *name = strsep(&rest, "."), *output = NULL, *letters = "xyzwrgba";
    if (!look_up(b, in, name, path, wire, &output))
        return false;
    while (rest) {
        const char *part = strsep(&rest, ".");
        if (output && strcmp(part, output) == 0)
            continue;
        brz_wire picked = {.width = (int)strlen(part)};
        bool valid = picked.width >= 1 && picked.width <= 4 && !part[strspn(part, letters)];
        for (int i = 0; valid && i < picked.width; i++) {
            int component = (int)(strchr(letters, part[i]) - letters) % 4;
            valid = component < wire->width;
            picked.at[i] = wire->at[component];
        }
        if (!valid)
            return brz_reject(&b->reader, path, "\"%s\" has no part \"%s\"; pick from %.*s or %.*s",
                              name, part, wire->width, letters, wire->width, letters + 4);
        *wire = picked;
    }
    return true;
}

static bool follow_list(builder *b, scope *in, const cJSON *json, const brz_path *path,
                        brz_wire *wire)
{
    *wire = (brz_wire){0};
    int index = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, json) {
        brz_wire part;
        if (!follow(b, in, item, BRZ_INDEX_STEP(path, index++), &part))
            return false;
        if (wire->width + part.width > 4)
            return brz_reject(&b->reader, path, "its parts come to more than four numbers");
        memcpy(wire->at + wire->width, part.at, part.width * sizeof *part.at);
        wire->width += part.width;
    }
    return wire->width || brz_reject(&b->reader, path, "an empty list has no value");
}

static bool follow_constant(builder *b, const cJSON *json, const brz_path *path, brz_wire *wire)
{
    bool has_alpha = cJSON_IsString(json) && strlen(json->valuestring) == strlen("#rrggbbaa");
    brz_field field = {"value", .type = has_alpha              ? BRZ_RGBA
                                        : cJSON_IsString(json) ? BRZ_RGB
                                                               : BRZ_STRENGTH};
    brz_value value;
    if (!brz_read_value(&b->reader, &field, json, path, &value))
        return false;
    wire->width = value.width;
    brz_stage_setting(&b->stage, &value, wire->at);
    return true;
}

static bool widen(builder *b, brz_wire *wire, int width, const brz_path *path, const char *because)
{
    if (wire->width != 1 && wire->width != width)
        return brz_reject(&b->reader, path,
                          "has %d numbers, where %s %d; pick some, as in \"name.%.*s\"",
                          wire->width, because, width, BRZ_MIN(width, wire->width), "xyzw");
    for (int i = wire->width; i < width; i++)
        wire->at[i] = wire->at[0];
    wire->width = width;
    return true;
}

/* A default sees the built-in values, whatever the graph calls its own nodes. */
static bool follow_input(builder *b, scope *in, const cJSON *node, const brz_path *path,
                         const brz_node_input *input, brz_wire *wire)
{
    const cJSON *json = brz_json_get(node, input->name);
    const brz_path *step = BRZ_STEP(path, input->name);
    if (!json && !input->fallback)
        return brz_reject(&b->reader, path, "needs \"%s\"", input->name);
    if (input->width == BRZ_NO_WIRE)
        return true;
    cJSON *fallback = json ? NULL : cJSON_Parse(input->fallback);
    bool followed =
        follow(b, json ? in : &(scope){.graph = in->graph}, json ? json : fallback, step, wire);
    cJSON_Delete(fallback);
    return followed && (input->width <= 0 || widen(b, wire, input->width, step, "it takes"));
}

bool brz_node_setting(brz_node_call *call, const brz_field *field, void *member)
{
    const cJSON *json = brz_json_get(call->json, field->key);
    return !json ||
           brz_read_field(call->reader, field, json, BRZ_STEP(call->path, field->key), member);
}

static bool build_node(builder *b, scope *in, const brz_node_type *type, const cJSON *json,
                       const brz_path *path, brz_wire *wire)
{
    brz_node_call call = {&b->stage, &b->stage.ir, &b->reader,
                          json,      path,         .variant = type->variant};
    const char *keys[1 + BRZ_MAX_NODE_INPUTS] = {"type"};
    int count = 0, shared_width = 1;
    for (; count < BRZ_MAX_NODE_INPUTS && type->inputs[count].name; count++)
        keys[1 + count] = type->inputs[count].name;
    if (!check_object(b, json, path, keys, 1 + count))
        return false;
    for (int i = 0; i < count; i++) {
        if (!follow_input(b, in, json, path, &type->inputs[i], &call.in[i]))
            return false;
        if (type->inputs[i].width == BRZ_SAME_WIDTH && shared_width == 1)
            shared_width = call.in[i].width;
    }
    for (int i = 0; i < count; i++)
        if (type->inputs[i].width == BRZ_SAME_WIDTH &&
            !widen(b, &call.in[i], shared_width, BRZ_STEP(path, keys[1 + i]),
                   "an earlier input has"))
            return false;
    call.out.width = call.in[0].width;
    bool built = type->build(&call);
    *wire = call.out;
    return built;
}

/* An input's JSON is its default, or null if it is required. */
static bool pass_arguments(builder *b, scope *in, scope *callee, const cJSON *json,
                           const brz_path *path)
{
    names keys = {0};
    *BRZ_PUSH(&keys) = "type";
    int count = 0;
    for (; count < callee->count && callee->nodes[count].progress == BUILT; count++)
        *BRZ_PUSH(&keys) = callee->nodes[count].json->string;
    bool passed = check_object(b, json, path, keys.items, (int)keys.count);
    free(keys.items);
    for (named_node *input = callee->nodes; passed && input < callee->nodes + count; input++) {
        const char *name = input->json->string;
        const cJSON *given = brz_json_get(json, name);
        if (!given && cJSON_IsNull(input->json))
            return brz_reject(&b->reader, path, "needs \"%s\"", name);
        passed = follow(b, given ? in : &(scope){.graph = in->graph, .caller = in},
                        given ? given : input->json, BRZ_STEP(path, name), &input->wire);
    }
    return passed;
}

static bool call_function(builder *b, scope *in, definition function, const cJSON *json,
                          const brz_path *path, brz_wire *wire)
{
    if (cJSON_IsString(function.json)) {
        const char *file =
            brz_path_beside(b->reader.arena, function.file, function.json->valuestring);
        function = (definition){.file = file, .label = file};
        if (!read_graph_file(b, file, NULL, &function.json))
            return brz_fail_within(b->job->error, "%s", brz_where(&b->reader, path));
    }
    for (const scope *caller = in; caller; caller = caller->caller)
        if (caller->graph.json == function.json)
            return brz_reject(&b->reader, path, "this function calls itself; break the cycle");
    scope callee = {.graph = function, .caller = in};
    b->reader.file = function.label;
    if (!open_scope(b, &callee, true))
        return false;
    b->reader.file = in->graph.label;
    if (!pass_arguments(b, in, &callee, json, path))
        return false;
    b->reader.file = function.label;
    bool built = follow(b, &callee, brz_json_get(function.json, "output"),
                        BRZ_STEP(function.path, "output"), wire) &&
                 build_all(b, &callee);
    b->reader.file = in->graph.label;
    /* Only the outermost call is named, or a long chain would crowd out the cause. */
    if (!built && !in->caller)
        brz_error_prefix(b->job->error, "%s", brz_where(&b->reader, path));
    return built;
}

static bool follow_node(builder *b, scope *in, const cJSON *json, const brz_path *path,
                        brz_wire *wire)
{
    const char *name = cJSON_GetStringValue(brz_json_get(json, "type"));
    if (!name)
        return brz_reject(&b->reader, path, "a node needs a \"type\", such as \"multiply\"");
    const definition *owner = &in->graph;
    do {
        const cJSON *function = brz_json_get(brz_json_get(owner->json, "functions"), name);
        const brz_path *place = BRZ_STEP(BRZ_STEP(owner->path, "functions"), name);
        if (function)
            return call_function(b, in,
                                 (definition){function, owner->file, owner->label, place, owner},
                                 json, path, wire);
    } while ((owner = owner->outer));
    const brz_node_type *type = find_type(name);
    if (type)
        return build_node(b, in, type, json, path, wire);
    names known = {0};
    const cJSON *function;
    cJSON_ArrayForEach (function, brz_json_get(in->graph.json, "functions"))
        *BRZ_PUSH(&known) = function->string;
    for (int i = 0; i < BRZ_COUNT(families); i++)
        for (type = families[i]; type->name; type++)
            *BRZ_PUSH(&known) = type->name;
    return reject_name(b, BRZ_STEP(path, "type"), "type of node", name, known);
}

static bool follow(builder *b, scope *in, const cJSON *json, const brz_path *path, brz_wire *wire)
{
    if (b->depth == MOST_DEPTH || ++b->built > MOST_BUILT)
        return brz_reject(
            &b->reader, path,
            "past the limit of %d wires in a row, or of %d with functions written out", MOST_DEPTH,
            MOST_BUILT);
    b->depth++;
    bool is_name = cJSON_IsString(json) && *json->valuestring != '#';
    bool followed = cJSON_IsObject(json)  ? follow_node(b, in, json, path, wire)
                    : cJSON_IsArray(json) ? follow_list(b, in, json, path, wire)
                    : is_name             ? follow_name(b, in, json->valuestring, path, wire)
                                          : follow_constant(b, json, path, wire);
    b->depth--;
    return followed;
}

static bool finish_vertex(builder *b, scope *graph, const cJSON *output, const brz_path *path)
{
    brz_ir *ir = &b->stage.ir;
    brz_wire offset;
    if (!follow_input(b, graph, output, path, &(brz_node_input){"offset", 3, NULL}, &offset))
        return false;
    brz_id outputs[BRZ_MAX_OUTPUTS] = {0};
    for (int i = 0; i < 3; i++)
        outputs[i] = IR(ADD, brz_stage_input(&b->stage, BRZ_IN_POSITION + i), offset.at[i]);
    return brz_stage_finish_vertex(&b->stage, outputs);
}

static bool finish_color(builder *b, scope *graph, const cJSON *output, const brz_path *path)
{
    static const brz_node_input inputs[] = {
        {"color", BRZ_ANY_WIDTH, NULL}, {"alpha", 1, "1"}, {"discard", 1, "0"}};
    brz_ir *ir = &b->stage.ir;
    brz_wire wires[3];
    for (int i = 0; i < BRZ_COUNT(inputs); i++)
        if (!follow_input(b, graph, output, path, &inputs[i], &wires[i]))
            return false;
    brz_wire *color = &wires[0];
    if (color->width < 3 && !widen(b, color, 3, BRZ_STEP(path, "color"), "it takes"))
        return false;
    /* With no alpha of its own, a post pass keeps the picture's. */
    brz_id before[4] = {[3] = IR_NUMBER(1)};
    if (b->stage.kind == BRZ_POST_STAGE && !brz_json_get(output, "alpha"))
        brz_stage_get(&b->stage, "scene_color", before);
    color->at[3] = IR(MUL, color->width == 4 ? color->at[3] : before[3], wires[1].at[0]);
    return build_all(b, graph) &&
           brz_stage_finish_color(&b->stage, color->at, IR(LESS, BRZ_ZERO, wires[2].at[0]));
}

static bool build_stage(builder *b, definition graph, brz_stage_kind kind)
{
    static const char *const keys[] = {"color", "alpha", "discard", "offset"};
    const cJSON *output = brz_json_get(graph.json, "output");
    const brz_path *path = BRZ_STEP(NULL, "output");
    scope top = {.graph = graph};
    brz_stage_init(&b->stage, b->job, kind);
    bool built = open_scope(b, &top, false) &&
                 check_object(b, output, path, keys, kind == BRZ_POST_STAGE ? 3 : 4) &&
                 (kind == BRZ_VERTEX_STAGE ? finish_vertex : finish_color)(b, &top, output, path);
    brz_stage_free(&b->stage);
    return built;
}

bool brz_compile_graph(brz_compilation *job)
{
    const brz_graph_source *source = &job->keys->graph;
    definition graph = {.file = job->keys->file, .label = "graph"};
    if (!source->text)
        graph.file = graph.label =
            brz_path_beside(&job->arena, source->file.file, source->file.name);
    builder b = {.job = job};
    b.reader = (brz_reader){.arena = &job->arena,
                            .error = job->error,
                            .file = graph.label,
                            .linear = job->scene->render.color_space == BRZ_LINEAR};
    bool built = read_graph_file(&b, graph.file, source->text, &graph.json);
    if (built && job->material && brz_json_get(brz_json_get(graph.json, "output"), "offset"))
        built = build_stage(&b, graph, BRZ_VERTEX_STAGE);
    built = built && build_stage(&b, graph, job->material ? BRZ_FRAGMENT_STAGE : BRZ_POST_STAGE);
    for (size_t i = 0; i < b.files.count; i++)
        cJSON_Delete(b.files.items[i].json);
    free(b.files.items);
    return built;
}

/* Follows wires back from where they are used, building each node once. */
#include "shader/graph/builder.h"

#include <string.h>

enum { MOST_DEPTH = 256, MOST_BUILT = 50000, LONGEST_NAME = 256 };

const brz_node_type *const brz_node_families[] = {brz_maths_nodes, brz_pattern_nodes,
                                                  brz_color_nodes, brz_scene_nodes};

static bool follow(brz_graph_builder *b, brz_graph_scope *in, const cJSON *json,
                   const brz_path *path, brz_wire *wire);

typedef BRZ_ARRAY(const char *) names;

/* Frees `known`. */
static bool reject_name(brz_graph_builder *b, const brz_path *path, const char *what,
                        const char *name, names known)
{
    const char *advice = brz_suggest(b->reader.arena, name, known.items, (int)known.count);
    free(known.items);
    return brz_reject(&b->reader, path, "unknown %s \"%s\"; %s", what, name, advice);
}

static bool build_named(brz_graph_builder *b, brz_graph_scope *in, brz_named_node *node,
                        const brz_path *user)
{
    const char *name = node->json->string;
    if (node->progress == BRZ_BUILDING)
        return brz_reject(&b->reader, user, "the node \"%s\" depends on itself; %s", name,
                          brz_find_builtin(name, true)
                              ? "rename it, since it hides the built-in value"
                              : "break the cycle");
    if (node->progress == BRZ_BUILT)
        return true;
    node->progress = BRZ_BUILDING;
    bool built =
        follow(b, in, node->json, BRZ_STEP(BRZ_STEP(in->graph.path, "nodes"), name), &node->wire);
    node->progress = BRZ_BUILT;
    return built;
}

bool brz_graph_build_all(brz_graph_builder *b, brz_graph_scope *in)
{
    for (int i = 0; i < in->count && b->stage.kind != BRZ_VERTEX_STAGE; i++)
        if (!build_named(b, in, &in->nodes[i], in->graph.path))
            return false;
    return true;
}

static const brz_node_type *find_type(const char *name)
{
    for (int i = 0; name && i < BRZ_NODE_FAMILIES; i++)
        for (const brz_node_type *type = brz_node_families[i]; type->name; type++)
            if (strcmp(type->name, name) == 0)
                return type;
    return NULL;
}

static bool read_uniform(brz_graph_builder *b, const brz_uniform *uniform, const brz_path *path,
                         brz_wire *wire)
{
    wire->width = 0;
    for (int i = 0; i < uniform->parts.count; i++)
        wire->width += uniform->parts.items[i].width;
    if (wire->width > 4)
        return brz_reject(&b->reader, path, "the uniform \"%s\" has more than four numbers",
                          uniform->name);
    char types[] = "ffff";
    types[wire->width] = 0;
    return brz_stage_uniform(&b->stage, uniform->name, types, wire->width, wire->at);
}

/* A node, a function's input, a uniform or a built-in value, in that order. */
static bool look_up(brz_graph_builder *b, brz_graph_scope *in, const char *name,
                    const brz_path *path, brz_wire *wire, const char **output)
{
    for (int i = 0; i < in->count; i++) {
        brz_named_node *node = &in->nodes[i];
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
static bool follow_name(brz_graph_builder *b, brz_graph_scope *in, const char *text,
                        const brz_path *path, brz_wire *wire)
{
    if (strlen(text) > LONGEST_NAME)
        return brz_reject(&b->reader, path, "past the limit of %d bytes in a name", LONGEST_NAME);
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

static bool follow_list(brz_graph_builder *b, brz_graph_scope *in, const cJSON *json,
                        const brz_path *path, brz_wire *wire)
{
    *wire = (brz_wire){0};
    int index = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, json) {
        brz_wire part = {0};
        if (!follow(b, in, item, BRZ_INDEX_STEP(path, index++), &part))
            return false;
        if (wire->width + part.width > 4)
            return brz_reject(&b->reader, path, "its parts come to more than four numbers");
        memcpy(wire->at + wire->width, part.at, part.width * sizeof *part.at);
        wire->width += part.width;
    }
    return wire->width || brz_reject(&b->reader, path, "an empty list has no value");
}

static bool follow_constant(brz_graph_builder *b, const cJSON *json, const brz_path *path,
                            brz_wire *wire)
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

bool brz_graph_widen(brz_graph_builder *b, brz_wire *wire, int width, const brz_path *path,
                     const char *because)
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

bool brz_graph_follow_input(brz_graph_builder *b, brz_graph_scope *in, const cJSON *node,
                            const brz_path *path, const brz_node_input *input, brz_wire *wire)
{
    const cJSON *json = brz_json_get(node, input->name);
    const brz_path *step = BRZ_STEP(path, input->name);
    if (!json && !input->fallback)
        return brz_reject(&b->reader, path, "needs \"%s\"", input->name);
    if (input->width == BRZ_NO_WIRE)
        return true;
    cJSON *fallback = json ? NULL : cJSON_Parse(input->fallback);
    bool followed = follow(b, json ? in : &(brz_graph_scope){.graph = in->graph},
                           json ? json : fallback, step, wire);
    cJSON_Delete(fallback);
    return followed &&
           (input->width <= 0 || brz_graph_widen(b, wire, input->width, step, "it takes"));
}

bool brz_node_setting(brz_node_call *call, const brz_field *field, void *member)
{
    const cJSON *json = brz_json_get(call->json, field->key);
    return !json ||
           brz_read_field(call->reader, field, json, BRZ_STEP(call->path, field->key), member);
}

static bool build_node(brz_graph_builder *b, brz_graph_scope *in, const brz_node_type *type,
                       const cJSON *json, const brz_path *path, brz_wire *wire)
{
    brz_node_call call = {&b->stage, &b->stage.ir, &b->reader,
                          json,      path,         .variant = type->variant};
    const char *keys[1 + BRZ_MAX_NODE_INPUTS] = {"type"};
    int count = 0, shared_width = 1;
    for (; count < BRZ_MAX_NODE_INPUTS && type->inputs[count].name; count++)
        keys[1 + count] = type->inputs[count].name;
    if (!brz_graph_check_object(b, json, path, keys, 1 + count))
        return false;
    for (int i = 0; i < count; i++) {
        if (!brz_graph_follow_input(b, in, json, path, &type->inputs[i], &call.in[i]))
            return false;
        if (type->inputs[i].width == BRZ_SAME_WIDTH && shared_width == 1)
            shared_width = call.in[i].width;
    }
    for (int i = 0; i < count; i++)
        if (type->inputs[i].width == BRZ_SAME_WIDTH &&
            !brz_graph_widen(b, &call.in[i], shared_width, BRZ_STEP(path, keys[1 + i]),
                             "an earlier input has"))
            return false;
    call.out.width = call.in[0].width;
    bool built = type->build(&call);
    *wire = call.out;
    return built;
}

/* An input's JSON is its default, or null if it is required. */
static bool pass_arguments(brz_graph_builder *b, brz_graph_scope *in, brz_graph_scope *callee,
                           const cJSON *json, const brz_path *path)
{
    names keys = {0};
    *BRZ_PUSH(&keys) = "type";
    int count = 0;
    for (; count < callee->count && callee->nodes[count].progress == BRZ_BUILT; count++)
        *BRZ_PUSH(&keys) = callee->nodes[count].json->string;
    bool passed = brz_graph_check_object(b, json, path, keys.items, (int)keys.count);
    free(keys.items);
    for (brz_named_node *input = callee->nodes; passed && input < callee->nodes + count; input++) {
        const char *name = input->json->string;
        const cJSON *given = brz_json_get(json, name);
        if (!given && cJSON_IsNull(input->json))
            return brz_reject(&b->reader, path, "needs \"%s\"", name);
        passed = follow(b, given ? in : &(brz_graph_scope){.graph = in->graph, .caller = in},
                        given ? given : input->json, BRZ_STEP(path, name), &input->wire);
    }
    return passed;
}

static bool call_function(brz_graph_builder *b, brz_graph_scope *in, brz_graph_definition function,
                          const cJSON *json, const brz_path *path, brz_wire *wire)
{
    if (cJSON_IsString(function.json)) {
        const char *file =
            brz_path_beside(b->reader.arena, function.file, function.json->valuestring);
        function = (brz_graph_definition){.file = file, .label = file};
        if (!brz_graph_read_file(b, file, NULL, &function.json))
            return brz_fail_within(b->job->error, "%s", brz_where(&b->reader, path));
    }
    for (const brz_graph_scope *caller = in; caller; caller = caller->caller)
        if (caller->graph.json == function.json)
            return brz_reject(&b->reader, path, "this function calls itself; break the cycle");
    brz_graph_scope callee = {.graph = function, .caller = in};
    b->reader.file = function.label;
    if (!brz_graph_open_scope(b, &callee, true))
        return false;
    b->reader.file = in->graph.label;
    if (!pass_arguments(b, in, &callee, json, path))
        return false;
    b->reader.file = function.label;
    bool built = follow(b, &callee, brz_json_get(function.json, "output"),
                        BRZ_STEP(function.path, "output"), wire) &&
                 brz_graph_build_all(b, &callee);
    b->reader.file = in->graph.label;
    /* Only the outermost call is named, or a long chain would crowd out the cause. */
    if (!built && !in->caller)
        brz_error_prefix(b->job->error, "%s", brz_where(&b->reader, path));
    return built;
}

static bool follow_node(brz_graph_builder *b, brz_graph_scope *in, const cJSON *json,
                        const brz_path *path, brz_wire *wire)
{
    const char *name = cJSON_GetStringValue(brz_json_get(json, "type"));
    if (!name)
        return brz_reject(&b->reader, path, "a node needs a \"type\", such as \"multiply\"");
    const brz_graph_definition *owner = &in->graph;
    do {
        const cJSON *function = brz_json_get(brz_json_get(owner->json, "functions"), name);
        const brz_path *place = BRZ_STEP(BRZ_STEP(owner->path, "functions"), name);
        if (function)
            return call_function(
                b, in, (brz_graph_definition){function, owner->file, owner->label, place, owner},
                json, path, wire);
    } while ((owner = owner->outer));
    const brz_node_type *type = find_type(name);
    if (type)
        return build_node(b, in, type, json, path, wire);
    names known = {0};
    const cJSON *function;
    cJSON_ArrayForEach (function, brz_json_get(in->graph.json, "functions"))
        *BRZ_PUSH(&known) = function->string;
    for (int i = 0; i < BRZ_NODE_FAMILIES; i++)
        for (type = brz_node_families[i]; type->name; type++)
            *BRZ_PUSH(&known) = type->name;
    return reject_name(b, BRZ_STEP(path, "type"), "type of node", name, known);
}

static bool follow(brz_graph_builder *b, brz_graph_scope *in, const cJSON *json,
                   const brz_path *path, brz_wire *wire)
{
    if (b->depth == MOST_DEPTH)
        return brz_reject(&b->reader, path, "past the limit of %d wires in a row", MOST_DEPTH);
    if (++b->built > MOST_BUILT)
        return brz_reject(&b->reader, path,
                          "past the limit of %d nodes and wires, with functions written out",
                          MOST_BUILT);
    if (b->stage.ir.full)
        return brz_ir_too_large(b->job->error);
    b->depth++;
    bool is_name = cJSON_IsString(json) && *json->valuestring != '#';
    bool followed = cJSON_IsObject(json)  ? follow_node(b, in, json, path, wire)
                    : cJSON_IsArray(json) ? follow_list(b, in, json, path, wire)
                    : is_name             ? follow_name(b, in, json->valuestring, path, wire)
                                          : follow_constant(b, json, path, wire);
    b->depth--;
    return followed;
}

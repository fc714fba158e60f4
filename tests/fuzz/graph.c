/* Any text as a graph: compiled as a material, and run as a post pass. */
#include "shader_pass.h"

#include "base/random.h"
#include "shader/graph/nodes.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct place {
    cJSON *parent, *value;
} place;

typedef struct mutator {
    uint32_t state;
    cJSON *graph;
    BRZ_ARRAY(place) places;
} mutator;

static int pick(mutator *m, int count)
{
    m->state = brz_hash(m->state, 1);
    return (int)(m->state % count);
}

/* The values that may be wires: all but types, and the sections that hold the wires. */
static void find_places(mutator *m, cJSON *parent)
{
    cJSON *value;
    cJSON_ArrayForEach (value, parent) {
        if (parent != m->graph && value != brz_json_get(parent, "type"))
            *BRZ_PUSH(&m->places) = (place){parent, value};
        find_places(m, value);
    }
}

/* Mostly one number, which suits an input of any width. */
static cJSON *part_of(mutator *m, const char *name)
{
    static const char *const parts[] = {"", ".y", ".yx", ".rgb"};
    char text[64];
    snprintf(text, sizeof text, "%s%s", name, pick(m, 4) ? ".x" : parts[pick(m, BRZ_COUNT(parts))]);
    return cJSON_CreateString(text);
}

static cJSON *new_leaf(mutator *m)
{
    static const double numbers[] = {0, 1, -1, 0.5, 2, 3, 1e-30, 1e9, -1e9};
    if (pick(m, 2))
        return cJSON_CreateNumber(numbers[pick(m, BRZ_COUNT(numbers))]);
    if (pick(m, 4)) /* which every stage has */
        return part_of(m, pick(m, 2) ? "position" : "uv");
    int count = 1;
    while (brz_builtins[count].make)
        count++;
    const char *name = NULL;
    while (!name)
        name = brz_builtins[pick(m, count)].graph_name;
    return part_of(m, name);
}

/* Adds a node, and gives a wire from it. */
static cJSON *new_node(mutator *m, const cJSON *first_input)
{
    const brz_node_type *family = brz_node_families[pick(m, BRZ_NODE_FAMILIES)];
    int count = 1;
    while (family[count].name)
        count++;
    const brz_node_type *type = &family[pick(m, count)];
    char name[16];
    snprintf(name, sizeof name, "n%d", pick(m, 1000));
    cJSON *node = cJSON_AddObjectToObject(brz_json_get(m->graph, "nodes"), name);
    cJSON_AddStringToObject(node, "type", type->name);
    for (int i = 0; node && i < BRZ_MAX_NODE_INPUTS && type->inputs[i].name; i++) {
        const brz_node_input *input = &type->inputs[i];
        if (input->width == BRZ_NO_WIRE && !input->fallback)
            cJSON_AddRawToObject(node, input->name, "[[0, 1], [0.5, 0], [1, 1]]");
        else if (input->width != BRZ_NO_WIRE && (!input->fallback || pick(m, 2)))
            cJSON_AddItemToObject(node, input->name,
                                  i == 0 && pick(m, 2) ? cJSON_Duplicate(first_input, true)
                                                       : new_leaf(m));
    }
    return part_of(m, name);
}

static void rewire(mutator *m)
{
    place target = m->places.items[pick(m, (int)m->places.count)];
    const cJSON *other = m->places.items[pick(m, (int)m->places.count)].value;
    int kind = pick(m, 8);
    cJSON *wire = kind < 2    ? new_leaf(m)
                  : kind == 2 ? cJSON_Duplicate(other, true)
                              : new_node(m, target.value);
    /* The new value takes over the key. */
    char *key = wire->string;
    wire->string = target.value->string, target.value->string = key;
    cJSON_ReplaceItemViaPointer(target.parent, target.value, wire);
}

/* Changing bytes nearly always spoils the JSON, so most changes are to a wire instead. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    mutator m = {seed, cJSON_ParseWithLength((const char *)data, size)};
    find_places(&m, m.graph);
    char *text = NULL;
    if (m.places.count && pick(&m, 16)) {
        rewire(&m);
        text = cJSON_PrintUnformatted(m.graph);
    }
    size_t length = text ? strlen(text) : 0;
    if (text && length < room)
        memcpy(data, text, length + 1);
    else
        length = LLVMFuzzerMutate(data, size, room);
    cJSON_free(text);
    cJSON_Delete(m.graph);
    free(m.places.items);
    return length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* With no slash, plain or escaped, no function's file is outside the folder. */
    if (memchr(data, '/', size) || memmem(data, size, "u002", 4))
        return 0;
    brz_error error;
    trial t;
    pass_picture picture;
    begin_trial(&t);
    compile_trial(&t, &t.material, true, data, size, &error);
    if (compile_trial(&t, NULL, true, data, size, &error) &&
        !run_everywhere(&t.scene, &picture, &error))
        abort();
    brz_arena_free(&t.scene.arena);
    return 0;
}

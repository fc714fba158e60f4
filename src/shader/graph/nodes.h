/* The kinds of node. Each is a row of a table, with a function that builds its IR. */
#ifndef BRZ_SHADER_GRAPH_NODES_H
#define BRZ_SHADER_GRAPH_NODES_H

#include "shader/functions.h"
#include "shader/stage.h"

enum { BRZ_MAX_NODE_INPUTS = 5, BRZ_NODE_FAMILIES = 4 };

/* What a wire carries: from one to four floats. */
typedef struct brz_wire {
    int width;
    brz_id at[4];
} brz_wire;

/* Besides 1 to 4. A single number is repeated to any width. */
enum {
    BRZ_SAME_WIDTH = 0, /* as the node's other such inputs */
    BRZ_ANY_WIDTH = -1,
    BRZ_NO_WIRE = -2, /* a setting, which the node reads from its JSON */
};

typedef struct brz_node_input {
    const char *name;
    int width;
    const char *fallback; /* as JSON; NULL if it is required */
} brz_node_input;

typedef struct brz_node_call {
    brz_stage *stage;
    brz_ir *ir;
    brz_reader *reader;
    const cJSON *json;
    const brz_path *path;
    int variant;
    brz_wire in[BRZ_MAX_NODE_INPUTS];
    brz_wire out; /* as wide as the first input, to begin with */
} brz_node_call;

typedef struct brz_node_type {
    const char *name;
    bool (*build)(brz_node_call *call);
    int variant;
    brz_node_input inputs[BRZ_MAX_NODE_INPUTS];
    const char *output; /* its name, if it has one */
} brz_node_type;

/* Each ends with {0}. */
extern const brz_node_type brz_maths_nodes[], brz_pattern_nodes[], brz_color_nodes[],
    brz_scene_nodes[];
extern const brz_node_type *const brz_node_families[BRZ_NODE_FAMILIES];

/* For an error that the stage has reported. */
#define brz_node_failed(call)                                                                      \
    brz_fail_within((call)->reader->error, "%s", brz_where((call)->reader, (call)->path))

/* Reads a BRZ_NO_WIRE input as `field` describes. */
bool brz_node_setting(brz_node_call *call, const brz_field *field, void *member);

#endif

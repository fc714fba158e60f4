/* A graph while it is being built. */
#ifndef BRZ_SHADER_GRAPH_BUILDER_H
#define BRZ_SHADER_GRAPH_BUILDER_H

#include "shader/graph/nodes.h"

typedef enum brz_node_progress { BRZ_UNBUILT, BRZ_BUILDING, BRZ_BUILT } brz_node_progress;

typedef struct brz_named_node {
    const cJSON *json;
    brz_node_progress progress;
    brz_wire wire;
} brz_named_node;

/* The graph itself, or a function: its JSON, and where that was written. */
typedef struct brz_graph_definition {
    const cJSON *json;
    const char *file, *label; /* for paths, and for messages */
    const brz_path *path;
    const struct brz_graph_definition *outer; /* whose functions it may call too */
} brz_graph_definition;

/* One use of a definition. A function's inputs come first among the nodes, already built. */
typedef struct brz_graph_scope {
    brz_graph_definition graph;
    brz_named_node *nodes;
    int count;
    const struct brz_graph_scope *caller;
} brz_graph_scope;

typedef struct brz_graph_builder {
    brz_compilation *job;
    brz_stage stage;
    brz_reader reader;
    BRZ_ARRAY(struct brz_graph_file) files;
    brz_index checked; /* the definitions, by address: once is enough for all their uses */
    int depth, built;
} brz_graph_builder;

typedef struct brz_graph_file {
    const char *path;
    cJSON *json;
} brz_graph_file;

/* ---- graph.c ---- */

/* With no `keys`, any will do. An absent object is fine. */
bool brz_graph_check_object(brz_graph_builder *b, const cJSON *json, const brz_path *path,
                            const char *const *keys, int count);

/* Each file is parsed once. With `text`, nothing is read. */
bool brz_graph_read_file(brz_graph_builder *b, const char *path, const char *text,
                         const cJSON **json);

bool brz_graph_open_scope(brz_graph_builder *b, brz_graph_scope *s, bool is_function);

/* ---- wires.c ---- */

/* Even those that lead nowhere, so that no mistake goes unreported. */
bool brz_graph_build_all(brz_graph_builder *b, brz_graph_scope *in);

bool brz_graph_widen(brz_graph_builder *b, brz_wire *wire, int width, const brz_path *path,
                     const char *because);

/* A default sees the built-in values, whatever the graph calls its own nodes. */
bool brz_graph_follow_input(brz_graph_builder *b, brz_graph_scope *in, const cJSON *node,
                            const brz_path *path, const brz_node_input *input, brz_wire *wire);

#endif

/* The keys of materials and post passes that run a program. */
#ifndef BRZ_SCENE_SHADER_MATERIAL_H
#define BRZ_SCENE_SHADER_MATERIAL_H

#include "image/texture.h"
#include "scene/fields.h"

enum { BRZ_MAX_SAMPLERS = 32, BRZ_MAX_UNIFORMS = 256, BRZ_CURVE_ROWS = 128 };

/* Its parts, end to end, are the numbers of a scalar, vector, matrix, array or struct. */
typedef struct brz_uniform {
    const char *name, *where;
    BRZ_ITEMS(brz_value) parts;
    bool is_color; /* written as "#rrggbb", so it suits a vec3 as well as a vec4 */
} brz_uniform;

typedef enum brz_edges { BRZ_EDGES_REPEAT, BRZ_EDGES_CLAMP } brz_edges;

typedef struct brz_sampler_keys {
    const char *name;
    brz_asset texture;
    brz_filter filter;
    brz_edges edges;
    bool data;
} brz_sampler_keys;

/* A graph's JSON text, from the scene or from a file of its own. */
typedef struct brz_graph_source {
    brz_asset file;
    const char *text; /* NULL if it is in `file` */
} brz_graph_source;

typedef struct brz_shader_material {
    brz_asset fragment, vertex, shader;
    brz_graph_source graph;
    BRZ_ITEMS(brz_uniform) uniforms;
    BRZ_ITEMS(brz_sampler_keys) samplers;
    BRZ_ITEMS(brz_value) curves, gradients;

    const char *file, *where; /* of these keys */
    /* Compiled by src/load. Most have no vertex stage. */
    const struct brz_program *fragment_program, *vertex_program;
} brz_shader_material;

extern const brz_table brz_shader_material_table;

#endif

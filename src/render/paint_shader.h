/* Materials that run a program: "shader" and "graph". */
#ifndef BRZ_RENDER_PAINT_SHADER_H
#define BRZ_RENDER_PAINT_SHADER_H

#include "render/fragments.h"

/* The workers' registers, and one frame's vertex outputs. It is empty until a program runs. */
typedef struct brz_shaders brz_shaders;

/* A corner of a piece, with what a vertex stage may ask about its particle or ribbon. */
typedef struct brz_shader_vertex {
    vec3s position, normal; /* render space */
    float uv[2], color[4];  /* as in brz_fragments */
    vec3s fixed_light, centre, velocity;
    float frame, age, life, lifetime, random, custom[BRZ_CUSTOM_DATA];
} brz_shader_vertex;

brz_shaders *brz_shaders_create(void);
void brz_shaders_free(brz_shaders *shaders);

/* Comes first in each frame. */
void brz_shaders_begin(brz_shaders *shaders, const brz_frame *frame);

/* False if a loop never ended. */
bool brz_shaders_succeeded(const brz_shaders *shaders, brz_error *error);

bool brz_has_vertex_stage(const brz_material *material);

/* Runs the vertex stage of the style's material, which may change each `position`. Returns the
   first vertex's number for brz_fragments.vertices; the others count on from it. One thread at a
   time may call this, before any painting. */
uint32_t brz_shade_vertices(brz_shaders *shaders, const brz_style *style,
                            brz_shader_vertex *vertices, int count);

/* The BRZ_FRAGMENT_* that a material's program reads. */
unsigned brz_shader_reads(const brz_material *material);

/* Applies the flipbook and the material's `color` and `alpha_clip`; blending is the caller's. The
   answer is finite. `worker` is as in brz_parallel_for. */
#define brz_paint_shader BRZ_KERNEL(brz_paint_shader)
void brz_paint_shader(brz_shaders *shaders, brz_fragments *fragments,
                      struct brz_tile_lights *lights, brz_painted *painted, int worker);

#endif

/* The state behind paint_shader.h: each worker's machines, and a frame's vertex outputs. */
#ifndef BRZ_RENDER_PAINT_SHADER_WORKERS_H
#define BRZ_RENDER_PAINT_SHADER_WORKERS_H

#include "render/paint_shader.h"
#include "render/program_batch.h"

#include <stdatomic.h>

typedef struct brz_shader_worker {
    brz_program_batch batch;
    brz_machine **machines; /* two for each material; NULL until it is needed in a frame */
    brz_arena arena;
} brz_shader_worker;

struct brz_shaders {
    const brz_frame *frame;
    brz_shader_worker *workers; /* NULL until a scene has a program */
    int worker_count;
    BRZ_ARRAY(uint32_t) vertices; /* where each one's varyings start */
    BRZ_ARRAY(float) varyings;
    _Atomic(const char *) endless_loop;
};

/* The worker's machine for one stage of the style's material. Sets the emitter's inputs. */
brz_machine *brz_shader_machine(brz_shaders *shaders, int worker, const brz_style *style,
                                bool vertex);

#endif

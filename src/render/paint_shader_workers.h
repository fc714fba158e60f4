/* What shader materials and post passes share: each worker's machines, and a frame's inputs. */
#ifndef BRZ_RENDER_PAINT_SHADER_WORKERS_H
#define BRZ_RENDER_PAINT_SHADER_WORKERS_H

#include "render/paint_shader.h"
#include "shader/machine.h"

#include <stdatomic.h>

typedef struct brz_shader_worker {
    BRZ_ALIGNED brz_batch batch;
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

/* Sets all that a batch has for the whole frame. */
void brz_batch_begin(brz_batch *batch, const brz_frame *frame);

/* `pitch` is 8 or 16. */
void brz_batch_place(brz_batch *batch, int x, int y, int pitch, int count);

/* The worker's machine for one stage of the style's material. Sets the emitter's inputs. */
brz_machine *brz_shader_machine(brz_shaders *shaders, int worker, const brz_style *style,
                                bool vertex);

bool brz_report_endless_loop(const char *place, brz_error *error);

#endif

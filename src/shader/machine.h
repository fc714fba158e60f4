/* Runs programs over batches of fragments or vertices. */
#ifndef BRZ_SHADER_MACHINE_H
#define BRZ_SHADER_MACHINE_H

#include "base/isa.h"
#include "base/memory.h"
#include "shader/program.h"

/* Every plane that a program reads or writes has room for this many items. */
enum { BRZ_PROGRAM_BATCH = 256 };

/* Instructions that one batch may spend in loops. */
enum { BRZ_MAX_STEPS = 20000000 };

/* One thread's registers for one program, in one frame. */
typedef struct brz_machine {
    const brz_program *program;
    float **registers;
    bool started;
} brz_machine;

/* What a post pass reads. Row 0 is the top. */
typedef struct brz_picture {
    int width, height, stride;
    const float *planes[5]; /* RGB, transmittance and depth; the last two may be NULL */
} brz_picture;

/* The operands of LIGHT. */
typedef struct brz_light_query {
    int count;
    const float *mask, *position[3], *normal[3], *wrap; /* NULL normals and wrap are 0 */
} brz_light_query;

typedef struct brz_program_batch {
    int count;         /* a multiple of 16, and of two rows */
    int pitch;         /* items to a row, 8 or 16 */
    brz_moment moment; /* the time, and the period of a seamless loop */
    bool tiled;        /* the piece repeats its texture */
    float values[BRZ_INPUT_COUNT];
    const float *planes[BRZ_IN_CORNER];
    BRZ_ALIGNED float offsets[2][BRZ_PROGRAM_BATCH]; /* the planes of BRZ_IN_OFFSET */
    float *outputs[BRZ_MAX_OUTPUTS];
    const brz_picture *picture;
    void (*receive_light)(void *context, const brz_light_query *query, float *const light[3]);
    void *light_context;
} brz_program_batch;

brz_machine *brz_machine_create(const brz_program *program, brz_arena *arena);

/* Returns NULL, or the place of a loop that would not end. */
BRZ_KERNEL_DECLARE(const char *, brz_machine_run,
                   (brz_machine * machine, const brz_program_batch *batch));

/* The bits that an itemwise operation gives for constants. */
BRZ_KERNEL_DECLARE(uint32_t, brz_fold, (brz_op op, const uint32_t operands[4]));

/* For kernels: the operations on whole batches. */
#define brz_run_batchwise BRZ_KERNEL(brz_run_batchwise)
void brz_run_batchwise(const brz_machine *machine, const brz_instruction *instruction,
                       const brz_program_batch *batch);

#endif

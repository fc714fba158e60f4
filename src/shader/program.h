/* A compiled shader or graph: straight-line code over registers, each of which is one number or a
   whole batch's. It is constant, and threads may share it. */
#ifndef BRZ_SHADER_PROGRAM_H
#define BRZ_SHADER_PROGRAM_H

#include "image/texture.h"
#include "scene/value.h"
#include "shader/inputs.h"
#include "shader/ops.h"

typedef struct brz_instruction {
    uint16_t code; /* BRZ_CODE */
    uint8_t op;
    uint8_t wide; /* bit n: operand n is a whole batch. If any is, so are the results. */
    uint32_t immediate;
    uint16_t out[BRZ_MAX_RESULTS], in[BRZ_MAX_OPERANDS];
} brz_instruction;

#define BRZ_CODE(op, wide) ((op) << 4 | (wide))

typedef struct brz_program_sampler {
    const brz_texture *texture;
    brz_filter filter;
    bool repeat;
    bool follows_piece; /* it repeats only on pieces that tile their texture */
    int level;          /* for texelFetch */
} brz_program_sampler;

typedef struct brz_program_input {
    uint16_t input, reg; /* a brz_input, and where it goes */
} brz_program_input;

/* A fragment program gives RGBA and then coverage. A post pass gives RGB and then transmittance.
   Both leave out a last output that cannot change. A vertex program gives a position and then its
   varyings. */
enum { BRZ_FRAGMENT_OUTPUTS = 5, BRZ_MAX_OUTPUTS = 3 + BRZ_MAX_VARYINGS };

/* Registers are numbered: outputs, then single numbers, then the batches that it works in, then
   the batches that it is given. */
typedef struct brz_program {
    int output_count, scalar_count, plane_count, register_count;
    const uint32_t *scalars; /* as they start */

    /* Both are sorted by rate: those of rate r run from start[r] up to start[r + 1]. */
    const brz_instruction *code;
    const brz_program_input *inputs;
    int code_start[BRZ_PER_ITEM + 2], input_start[BRZ_PER_ITEM + 2];

    const brz_program_sampler *samplers;
    const brz_value *const *settings;
    const char *const *loop_places; /* "FILE:LINE", by a REPEAT's in[1] */

    uint64_t reads[2]; /* a bit for each brz_input before BRZ_IN_VARYINGS */
    bool samples_picture, samples_depth;
} brz_program;

static inline bool brz_program_reads(const brz_program *program, brz_input first, int count)
{
    for (unsigned input = first; input < first + count; input++)
        if (program->reads[input / 64] >> input % 64 & 1)
            return true;
    return false;
}

#endif

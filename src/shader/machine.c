#include "shader/machine.h"

#include <string.h>

/* A line more than a batch, so that planes do not all fall in the same few sets of the cache. */
enum { PLANE_SPACING = BRZ_PROGRAM_BATCH + BRZ_MAX_LANES };

brz_machine *brz_machine_create(const brz_program *program, brz_arena *arena)
{
    brz_machine *machine = brz_arena_alloc(arena, 1, sizeof *machine);
    machine->program = program;
    machine->registers = brz_arena_alloc(arena, program->register_count, sizeof(float *));
    float *scalars = brz_arena_aligned(arena, program->scalar_count, sizeof(float));
    memcpy(scalars, program->scalars, program->scalar_count * sizeof(float));
    float *planes = brz_arena_aligned(arena, program->plane_count, PLANE_SPACING * sizeof(float));
    memset(planes, 0, (size_t)program->plane_count * PLANE_SPACING * sizeof(float));

    float **next = machine->registers + program->output_count;
    for (int i = 0; i < program->scalar_count; i++)
        *next++ = scalars + i;
    for (int i = 0; i < program->plane_count; i++)
        *next++ = planes + i * PLANE_SPACING;
    return machine;
}

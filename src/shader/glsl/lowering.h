/* From glslang's SPIR-V to IR. The module is run once, on nodes in place of numbers: calls are
   followed, branches become masks, and variables are lists of scalar cells that hold nodes. */
#ifndef BRZ_SHADER_GLSL_LOWERING_H
#define BRZ_SHADER_GLSL_LOWERING_H

#include "shader/functions.h"
#include "shader/masks.h"
#include "shader/stage.h"

#include <spirv/unified1/spirv.h>
#include <string.h>

enum { BRZ_MAX_CELLS = 65536 };

/* A place among the cells: `cell` plus the one of `choices` that the node `choice` picks. */
typedef struct brz_pointer {
    int cell;
    brz_id choice;
    const int *choices; /* NULL if no index varies */
    int choice_count;
} brz_pointer;

typedef struct brz_spirv_member {
    const char *name;
    bool is_flat;
} brz_spirv_member;

/* What is known of one SPIR-V id. */
typedef struct brz_spirv_id {
    const uint32_t *words; /* the instruction that defines it */
    const char *name;
    uint32_t type;

    int size; /* of a type, in cells */
    brz_spirv_member *members;
    bool is_block, is_flat;
    uint32_t location;

    brz_id *value;
    brz_pointer pointer;
    const char *problem; /* why a variable cannot be used */

    brz_id arriving; /* the mask that waits to run a label's block */
    uint32_t next_label;
} brz_spirv_id;

typedef struct brz_lowering {
    brz_stage *stage;
    brz_ir *ir;
    brz_spirv_id *ids;
    BRZ_ARRAY(brz_id) cells;
    brz_id mask;
    const char *file;
    int line;
    size_t work; /* instructions and cells visited so far */
} brz_lowering;

/* Builds and stores the stage's program. */
bool brz_lower_spirv(brz_stage *stage, const uint32_t *words, size_t count, const char *file);

static inline SpvOp brz_spirv_op(const uint32_t *words)
{
    return *words & SpvOpCodeMask;
}

static inline int brz_spirv_length(const uint32_t *words)
{
    return (int)(*words >> SpvWordCountShift);
}

/* The number of cells in an id's value. */
static inline int brz_spirv_size(const brz_lowering *l, uint32_t id)
{
    return l->ids[l->ids[id].type].size;
}

/* Where an id's value is to be written. */
brz_id *brz_spirv_result(brz_lowering *l, uint32_t id);

/* How many members, elements, columns or components a type has. */
int brz_spirv_part_count(const brz_lowering *l, uint32_t type);

/* Steps into a part of `*type`, and returns that part's first cell. */
int brz_spirv_part(const brz_lowering *l, uint32_t *type, int index);

#define brz_unsupported(l, feature) brz_stage_fail((l)->stage, "not supported: %s", feature)

/* memory.c */
bool brz_spirv_allocate(brz_lowering *l, int count, int *first);
bool brz_spirv_variable(brz_lowering *l, const uint32_t *words);
bool brz_spirv_access(brz_lowering *l, const uint32_t *words);
bool brz_spirv_load(brz_lowering *l, uint32_t pointer, brz_id *value);
bool brz_spirv_store(brz_lowering *l, uint32_t pointer, const brz_id *value);

/* interface.c */
bool brz_spirv_bind(brz_lowering *l, uint32_t variable);
bool brz_spirv_finish(brz_lowering *l, uint32_t id_count, brz_id discarded);
bool brz_spirv_light(brz_lowering *l, const uint32_t *call);

/* values.c: any instruction that neither branches nor calls. */
bool brz_spirv_compute(brz_lowering *l, const uint32_t *words);

/* images.c */
bool brz_spirv_image(brz_lowering *l, const uint32_t *words);

/* flow.c */
bool brz_spirv_run(brz_lowering *l, uint32_t entry, brz_id *discarded);

#endif

/* Ties a module's uniforms, inputs and outputs to the stage's. */
#include "shader/glsl/lowering.h"

/* A variable, or one member of it, that has a name of its own in OpenGL. */
typedef struct named {
    const char *name;
    uint32_t type;
    brz_id *cells;
    bool is_flat;
    uint32_t location;
} named;

typedef bool visitor(brz_lowering *l, named part, void *context);

static SpvOp op_of(const brz_lowering *l, uint32_t id)
{
    return brz_spirv_op(l->ids[id].words);
}

static uint32_t element_type(const brz_lowering *l, uint32_t type)
{
    while (op_of(l, type) == SpvOpTypeArray || op_of(l, type) == SpvOpTypeMatrix)
        type = l->ids[type].words[2];
    return type;
}

/* A block's members go by their own names, and a struct's by "name[1].member". */
static bool visit(brz_lowering *l, named whole, visitor *each, void *context)
{
    SpvOp element = op_of(l, element_type(l, whole.type));
    bool is_struct = op_of(l, whole.type) == SpvOpTypeStruct;
    bool is_list = op_of(l, whole.type) == SpvOpTypeArray &&
                   (element == SpvOpTypeStruct || element == SpvOpTypeSampledImage);
    if (!is_struct && !is_list)
        return each(l, whole, context);
    const brz_spirv_id *type = &l->ids[whole.type];
    for (int i = 0; i < brz_spirv_part_count(l, whole.type); i++) {
        named part = whole;
        part.cells += brz_spirv_part(l, &part.type, i);
        part.name = is_list          ? brz_arena_printf(&l->ir->arena, "%s[%d]", whole.name, i)
                    : type->is_block ? type->members[i].name
                                     : brz_arena_printf(&l->ir->arena, "%s.%s", whole.name,
                                                        type->members[i].name);
        part.is_flat |= is_struct && type->members[i].is_flat;
        if (!visit(l, part, each, context))
            return false;
    }
    return true;
}

static bool visit_variable(brz_lowering *l, uint32_t id, visitor *each, void *context)
{
    const brz_spirv_id *variable = &l->ids[id];
    named whole = {variable->name ? variable->name : "", l->ids[variable->type].words[3],
                   l->cells.items + variable->pointer.cell, variable->is_flat, variable->location};
    return visit(l, whole, each, context);
}

/* f, i or b; 0 for a sampler or the like. */
static char scalar_letter(const brz_lowering *l, uint32_t type)
{
    type = element_type(l, type);
    SpvOp op = op_of(l, op_of(l, type) == SpvOpTypeVector ? l->ids[type].words[2] : type);
    return op == SpvOpTypeFloat ? 'f' : op == SpvOpTypeInt ? 'i' : op == SpvOpTypeBool ? 'b' : 0;
}

static bool bind_uniform(brz_lowering *l, named uniform, void *context)
{
    (void)context;
    int size = l->ids[uniform.type].size;
    char letter = scalar_letter(l, uniform.type);
    if (!letter) {
        *uniform.cells = brz_ir_bits(l->ir, brz_stage_sampler(l->stage, uniform.name));
        return true;
    }
    char *types = memset(brz_arena_alloc(&l->ir->arena, size + 1, 1), letter, size);
    return brz_stage_uniform(l->stage, uniform.name, types,
                             l->ids[element_type(l, uniform.type)].size, uniform.cells);
}

static bool bind_input(brz_lowering *l, named input, void *context)
{
    (void)context;
    if (strncmp(input.name, "gl_", 3) == 0 && !brz_find_builtin(input.name, false))
        return brz_unsupported(l, input.name);
    bool flat = input.is_flat || scalar_letter(l, input.type) != 'f';
    return brz_stage_read_varying(l->stage, input.name, l->ids[input.type].size, flat, input.cells);
}

bool brz_spirv_bind(brz_lowering *l, uint32_t variable)
{
    SpvStorageClass storage = l->ids[variable].words[3];
    if (storage == SpvStorageClassUniform || storage == SpvStorageClassUniformConstant)
        return visit_variable(l, variable, bind_uniform, NULL);
    /* As in OpenGL, an input that nothing supplies is a fault only if it is read. */
    if (storage == SpvStorageClassInput && !visit_variable(l, variable, bind_input, NULL))
        l->ids[variable].problem =
            brz_arena_printf(&l->ir->arena, "%s", l->stage->job->error->message);
    return true;
}

/* From view space, in the world's axes. Photon's own photonViewPos needs no arithmetic. */
static void to_render_space(brz_stage *stage, const brz_id view[3], brz_id position[3])
{
    brz_ir *ir = &stage->ir;
    brz_id own[3];
    brz_stage_get(stage, "view_position", own);
    brz_stage_from_view(stage, view, position);
    for (int i = 0; i < 3; i++)
        position[i] = memcmp(own, view, sizeof own) == 0
                          ? brz_stage_input(stage, BRZ_IN_POSITION + i)
                          : IR(ADD, position[i], brz_stage_input(stage, BRZ_IN_EYE + i));
}

bool brz_spirv_light(brz_lowering *l, const uint32_t *call)
{
    brz_id view[3], view_normal[3], wrap, position[3], normal[3];
    if (!brz_spirv_load(l, call[4], view) || !brz_spirv_load(l, call[5], view_normal) ||
        !brz_spirv_load(l, call[6], &wrap))
        return false;
    to_render_space(l->stage, view, position);
    brz_stage_from_view(l->stage, view_normal, normal);
    return brz_stage_light(l->stage, l->mask, position, normal, wrap, brz_spirv_result(l, call[2]));
}

/* Undoes ProjMat. Under perspective the depth is w, whatever z says. */
static void from_clip_space(brz_stage *stage, const brz_id clip[4], brz_id position[3])
{
    brz_ir *ir = &stage->ir;
    brz_id projection[16];
    brz_stage_get(stage, "ProjMat", projection);
    brz_id view[3] = {IR(DIV, clip[0], projection[0]), IR(DIV, clip[1], projection[5]),
                      IR_NEGATE(clip[3])};
    if (projection[11] == BRZ_ZERO) {
        view[2] = IR(DIV, IR(SUB, clip[2], IR(MUL, projection[14], clip[3])), projection[10]);
        for (int i = 0; i < 3; i++)
            view[i] = IR(DIV, view[i], clip[3]);
    }
    to_render_space(stage, view, position);
}

static bool write_vertex_output(brz_lowering *l, named output, void *outputs)
{
    if (strcmp(output.name, "gl_Position") == 0)
        from_clip_space(l->stage, output.cells, outputs);
    return strncmp(output.name, "gl_", 3) == 0 ||
           brz_stage_write_varying(l->stage, output.name, l->ids[output.type].size, output.cells,
                                   outputs);
}

/* The one at the lowest location, which is the first unless the author says otherwise. */
static bool choose_color(brz_lowering *l, named output, void *context)
{
    named *best = context;
    if (scalar_letter(l, output.type) == 'f' && strncmp(output.name, "gl_", 3) != 0 &&
        (!best->name || output.location < best->location))
        *best = output;
    return true;
}

bool brz_spirv_finish(brz_lowering *l, uint32_t id_count, brz_id discarded)
{
    bool vertex = l->stage->kind == BRZ_VERTEX_STAGE;
    brz_id outputs[BRZ_MAX_OUTPUTS] = {0};
    named color = {0};
    for (uint32_t id = 0; id < id_count; id++) {
        const uint32_t *words = l->ids[id].words;
        if (words && brz_spirv_op(words) == SpvOpVariable && words[3] == SpvStorageClassOutput &&
            !visit_variable(l, id, vertex ? write_vertex_output : choose_color,
                            vertex ? (void *)outputs : &color))
            return false;
    }
    if (vertex && !outputs[0])
        return brz_stage_fail(l->stage, "a vertex shader must write gl_Position");
    if (vertex)
        return brz_stage_finish_vertex(l->stage, outputs);
    if (!color.name)
        return brz_stage_fail(l->stage, "it has no output; declare \"out vec4 fragColor;\"");
    outputs[3] = brz_ir_number(l->ir, 1);
    memcpy(outputs, color.cells, BRZ_MIN(l->ids[color.type].size, 4) * sizeof *outputs);
    return brz_stage_finish_color(l->stage, outputs, discarded);
}

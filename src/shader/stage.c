#include "shader/stage.h"

#include "shader/functions.h"
#include "shader/plan.h"

#include <string.h>

void brz_stage_init(brz_stage *stage, brz_compilation *job, brz_stage_kind kind)
{
    *stage = (brz_stage){.job = job, .kind = kind};
    brz_ir_init(&stage->ir);
}

void brz_stage_free(brz_stage *stage)
{
    brz_ir_free(&stage->ir);
    brz_index_free(&stage->sampler_names);
    free(stage->samplers.items);
}

bool brz_stage_light(brz_stage *stage, brz_id mask, const brz_id position[3],
                     const brz_id normal[3], brz_id wrap, brz_id light[3])
{
    brz_ir *ir = &stage->ir;
    if (stage->kind == BRZ_VERTEX_STAGE)
        return brz_stage_fail(stage, "dynamic light is for the fragment stage only");
    light[0] = light[1] = light[2] = BRZ_ZERO;
    if (stage->kind == BRZ_POST_STAGE || stage->job->unlit ||
        !stage->job->scene->render.dynamic_lights)
        return true;
    brz_id in[BRZ_MAX_OPERANDS] = {IR(AND, mask, brz_stage_input(stage, BRZ_IN_COVERAGE))};
    brz_ir_function(ir, GLSLstd450Normalize, (const brz_id *[3]){normal}, 3, in + 4);
    for (int i = 0; i < 3; i++) {
        bool own = position[i] == brz_stage_input(stage, BRZ_IN_POSITION + i);
        in[1 + i] = own ? position[i] : IR(FINITE, position[i]);
        in[4 + i] = IR(FINITE, in[4 + i]);
    }
    in[7] = IR_SATURATE(wrap);
    brz_ir_call(ir, BRZ_OP_LIGHT, 0, in, light);
    return true;
}

static brz_id interpolate(brz_stage *stage, int varying, bool flat)
{
    brz_ir *ir = &stage->ir;
    brz_id corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = brz_stage_input(stage, BRZ_IN_VARYINGS + i * BRZ_MAX_VARYINGS + varying);
    if (flat)
        return corners[2]; /* OpenGL's provoking vertex */
    brz_id sum = corners[0];
    for (int i = 0; i < 2; i++) {
        brz_id weight = brz_stage_input(stage, BRZ_IN_WEIGHTS + i);
        sum = IR(ADD, sum, IR(MUL, weight, IR(SUB, corners[1 + i], corners[0])));
    }
    return sum;
}

static bool reject_input(brz_stage *stage, const char *name)
{
    const char *known = "";
    for (const brz_builtin *builtin = brz_builtins; builtin->make; builtin++)
        if (builtin->is_input && builtin->stages >> stage->kind & 1)
            known = brz_arena_printf(&stage->ir.arena, "%s%s%s", known, *known ? ", " : "",
                                     builtin->glsl_name);
    return brz_stage_fail(stage, "nothing supplies the input \"%s\"; %s %s", name,
                          stage->kind == BRZ_FRAGMENT_STAGE
                              ? "a vertex shader must write it, unless it is one of"
                              : "there are",
                          known);
}

bool brz_stage_read_varying(brz_stage *stage, const char *name, int count, bool flat, brz_id *value)
{
    const brz_compilation *job = stage->job;
    for (const brz_varying *from = job->varyings; from < job->varyings + job->varying_count;
         from++) {
        if (stage->kind != BRZ_FRAGMENT_STAGE || strcmp(from->name, name) != 0)
            continue;
        if (from->count != count)
            return brz_stage_fail(stage,
                                  "\"%s\" has %d components here, and %d in the vertex stage", name,
                                  count, from->count);
        for (int i = 0; i < count; i++)
            value[i] = interpolate(stage, from->first + i, flat);
        return true;
    }
    const brz_builtin *builtin = brz_find_builtin(name, false);
    if (!builtin)
        return reject_input(stage, name);
    if (count != builtin->count)
        return brz_stage_fail(stage, "\"%s\" has %d components, not %d", name, builtin->count,
                              count);
    return brz_builtin_value(stage, builtin, name, value);
}

bool brz_stage_write_varying(brz_stage *stage, const char *name, int count, const brz_id *value,
                             brz_id outputs[BRZ_MAX_OUTPUTS])
{
    brz_compilation *job = stage->job;
    if (job->varying_floats + count > BRZ_MAX_VARYINGS)
        return brz_stage_fail(stage, "with \"%s\", the outputs are past the limit of %d numbers",
                              name, BRZ_MAX_VARYINGS);
    memcpy(outputs + 3 + job->varying_floats, value, count * sizeof *value);
    job->varyings[job->varying_count++] =
        (brz_varying){brz_arena_printf(&job->arena, "%s", name), job->varying_floats, count};
    job->varying_floats += count;
    return true;
}

static bool assemble(brz_stage *stage, const brz_id *outputs, int count,
                     const brz_program **program)
{
    *program =
        brz_assemble(&stage->ir, outputs, count, &stage->job->scene->arena, stage->job->error);
    return *program;
}

bool brz_stage_finish_vertex(brz_stage *stage, const brz_id outputs[BRZ_MAX_OUTPUTS])
{
    brz_ir *ir = &stage->ir;
    brz_id finite[BRZ_MAX_OUTPUTS];
    for (int i = 0; i < BRZ_MAX_OUTPUTS; i++)
        finite[i] = i < 3 ? IR(FINITE, outputs[i]) : outputs[i];
    return assemble(stage, finite, 3 + stage->job->varying_floats,
                    &stage->job->keys->vertex_program);
}

/* Where a pass discards, and by its weight, the picture stays as it was. */
static void blend_with_picture(brz_stage *stage, brz_id color[4], brz_id discarded)
{
    brz_ir *ir = &stage->ir;
    brz_id before[4], weight[4];
    brz_stage_get(stage, "scene_color", before);
    brz_stage_setting(stage, &((const brz_pass *)stage->job->keys)->weight, weight);
    for (int c = 0; c < 4; c++) {
        color[c] = IR(FINITE, color[c]);
        if (weight[0] != IR_NUMBER(1))
            color[c] = brz_ir_mix(ir, before[c], color[c], weight[0]);
        color[c] = IR(SELECT, discarded, before[c], color[c]);
    }
    color[3] = IR(SUB, IR_NUMBER(1), IR_SATURATE(color[3]));
}

bool brz_stage_finish_color(brz_stage *stage, const brz_id rgba[4], brz_id discarded)
{
    brz_ir *ir = &stage->ir;
    const brz_material *material = stage->job->material;
    const brz_program **program = &stage->job->keys->fragment_program;
    brz_id outputs[BRZ_FRAGMENT_OUTPUTS], tint[4], clip[4];
    memcpy(outputs, rgba, 4 * sizeof *rgba);
    if (!material) {
        blend_with_picture(stage, outputs, discarded);
        return assemble(stage, outputs, 3 + stage->job->scene->render.background.transparent,
                        program);
    }
    brz_stage_setting(stage, &material->color, tint);
    brz_stage_setting(stage, &material->alpha_clip, clip);
    for (int c = 0; c < 3; c++)
        outputs[c] = IR(FINITE, IR(MUL, outputs[c], tint[c]));
    outputs[3] = IR_SATURATE(IR(MUL, outputs[3], tint[3]));
    if (clip[0] != BRZ_ZERO)
        discarded = IR(OR, discarded, IR(LESS, outputs[3], clip[0]));
    outputs[4] = IR(AND_NOT, brz_stage_input(stage, BRZ_IN_COVERAGE), discarded);
    return assemble(stage, outputs, discarded == BRZ_FALSE ? 4 : 5, program);
}

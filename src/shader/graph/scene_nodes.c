/* Nodes that look at the scene: its textures, camera, depth and light. */
#include "shader/graph/nodes.h"

#include <string.h>

static bool sample(brz_node_call *call, const char *sampler)
{
    brz_lookup lookup = {.uv = {call->in[0].at[0], call->in[0].at[1]}};
    call->out.width = 4;
    return brz_stage_sample(call->stage, brz_stage_sampler(call->stage, sampler), &lookup,
                            call->out.at) ||
           brz_node_failed(call);
}

static bool texture(brz_node_call *call)
{
    const char *sampler = "Sampler0";
    return brz_node_setting(call, &(brz_field){"sampler", .type = BRZ_TEXT}, &sampler) &&
           sample(call, sampler);
}

static bool scene_color(brz_node_call *call)
{
    return sample(call, "SamplerSceneColor");
}

static bool scene_depth(brz_node_call *call)
{
    call->out.width = 1;
    return brz_stage_scene_depth(call->stage, call->in[0].at, call->out.at) ||
           brz_node_failed(call);
}

/* A built-in value, which this stage may not have. */
static bool get(brz_node_call *call, const char *name, brz_id *value)
{
    return brz_builtin_value(call->stage, brz_find_builtin(name, true), name, value) ||
           brz_node_failed(call);
}

static bool depth_fade(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id behind, own;
    if (!get(call, "scene_depth", &behind) || !get(call, "depth", &own))
        return false;
    brz_id reach = IR(MAX, call->in[0].at[0], IR_NUMBER(1e-6f));
    call->out.at[0] = IR_SATURATE(IR(DIV, IR(SUB, behind, own), reach));
    return true;
}

static void transform(brz_node_call *call, const char *matrix_name, brz_id vector[4])
{
    brz_id matrix[16], before[4];
    brz_stage_get(call->stage, matrix_name, matrix);
    memcpy(before, vector, sizeof before);
    brz_ir_multiply(call->ir, matrix, before, 4, 4, 1, vector);
}

/* For directions. The variant goes back from view space. */
static bool to_view(brz_node_call *call)
{
    call->out = call->in[0];
    call->out.at[3] = BRZ_ZERO;
    transform(call, call->variant ? "U_InverseViewMatrix" : "ModelViewMat", call->out.at);
    return true;
}

static bool world_to_screen(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id point[4], half = IR_NUMBER(0.5f);
    brz_stage_get(call->stage, "camera_position", point);
    for (int i = 0; i < 3; i++)
        point[i] = IR(SUB, call->in[0].at[i], point[i]);
    point[3] = IR_NUMBER(1);
    transform(call, "ModelViewMat", point);
    transform(call, "ProjMat", point);
    call->out.width = 2;
    for (int i = 0; i < 2; i++)
        call->out.at[i] = IR(ADD, IR(MUL, IR(DIV, point[i], point[3]), half), half);
    return true;
}

static bool screen_to_world(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id eye[3];
    brz_stage_get(call->stage, "camera_position", eye);
    brz_stage_from_screen(call->stage, call->in[0].at, call->in[1].at[0], call->out.at);
    call->out.width = 3;
    for (int i = 0; i < 3; i++)
        call->out.at[i] = IR(ADD, call->out.at[i], eye[i]);
    return true;
}

/* From the piece's own axes, right, up and out, to the world's. */
static bool from_tangents(brz_node_call *call, const brz_id local[3])
{
    brz_id axes[3][3], world[3];
    if (!get(call, "right", axes[0]) || !get(call, "up", axes[1]) || !get(call, "normal", axes[2]))
        return false;
    brz_ir_multiply(call->ir, axes[0], local, 3, 3, 1, world);
    call->out.width =
        brz_ir_function(call->ir, GLSLstd450Normalize, (const brz_id *[3]){world}, 3, call->out.at);
    return true;
}

static bool sphere_normal(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    const brz_id *uv = call->in[0].at, one = IR_NUMBER(1);
    brz_id local[3] = {IR(SUB, IR(ADD, uv[0], uv[0]), one), IR(SUB, one, IR(ADD, uv[1], uv[1]))};
    local[2] = IR(SQRT, IR(MAX, IR(SUB, one, brz_ir_dot(ir, local, local, 2)), BRZ_ZERO));
    return from_tangents(call, local);
}

static bool normal_map(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id local[3];
    for (int i = 0; i < 3; i++) {
        local[i] = IR(SUB, IR(ADD, call->in[0].at[i], call->in[0].at[i]), IR_NUMBER(1));
        local[i] = i < 2 ? IR(MUL, local[i], call->in[1].at[0]) : local[i];
    }
    return from_tangents(call, local);
}

/* Tilts the normal against the height's gradient along the surface, found from the neighbours. */
static bool normal_from_height(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    const brz_id *normal = call->in[1].at, height = call->in[0].at[0];
    brz_id across[3], upwards[3], sides[2][4], tilted[3];
    if (!get(call, "right", across))
        return false;
    for (int i = 0; i < 3; i++) {
        across[i] = IR(DDX, brz_stage_input(call->stage, BRZ_IN_POSITION + i));
        upwards[i] = IR(DDY, brz_stage_input(call->stage, BRZ_IN_POSITION + i));
    }
    brz_ir_function(ir, GLSLstd450Cross, (const brz_id *[3]){upwards, normal}, 3, sides[0]);
    brz_ir_function(ir, GLSLstd450Cross, (const brz_id *[3]){normal, across}, 3, sides[1]);
    brz_id area = brz_ir_dot(ir, across, sides[0], 3), rise[2] = {IR(DDX, height), IR(DDY, height)};
    for (int i = 0; i < 3; i++) {
        brz_id slope = brz_ir_dot(ir, rise, (brz_id[]){sides[0][i], sides[1][i]}, 2);
        tilted[i] = IR(SUB, normal[i], IR(DIV, slope, area));
    }
    call->out.width =
        brz_ir_function(ir, GLSLstd450Normalize, (const brz_id *[3]){tilted}, 3, call->out.at);
    return true;
}

static bool fresnel(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id view[3];
    brz_stage_get(call->stage, "view_direction", view);
    brz_id facing = IR_ABS(brz_ir_dot(ir, call->in[1].at, view, 3));
    call->out.at[0] = IR(POW, IR_SATURATE(IR(SUB, IR_NUMBER(1), facing)), call->in[0].at[0]);
    return true;
}

static bool dynamic_light(brz_node_call *call)
{
    brz_id position[3];
    brz_stage_inputs(call->stage, BRZ_IN_POSITION, 3, position);
    return brz_stage_light(call->stage, BRZ_TRUE, position, call->in[0].at, call->in[1].at[0],
                           call->out.at) ||
           brz_node_failed(call);
}

const brz_node_type brz_scene_nodes[] = {
    {"texture", texture, 0, {{"uv", 2, "\"uv\""}, {"sampler", BRZ_NO_WIRE, "\"Sampler0\""}}},
    {"scene_color", scene_color, 0, {{"uv", 2, "\"screen_uv\""}}},
    {"scene_depth", scene_depth, 0, {{"uv", 2, "\"screen_uv\""}}},
    {"depth_fade", depth_fade, 0, {{"distance", 1, "1"}}},
    {"world_to_view", to_view, false, {{"x", 3}}},
    {"view_to_world", to_view, true, {{"x", 3}}},
    {"world_to_screen", world_to_screen, 0, {{"position", 3}}},
    {"screen_to_world",
     screen_to_world,
     0,
     {{"uv", 2, "\"screen_uv\""}, {"depth", 1, "\"scene_depth\""}}},
    {"sphere_normal", sphere_normal, 0, {{"uv", 2, "\"piece_uv\""}}},
    {"normal_map", normal_map, 0, {{"color", 3}, {"strength", 1, "1"}}},
    {"normal_from_height", normal_from_height, 0, {{"height", 1}, {"normal", 3, "\"normal\""}}},
    {"fresnel", fresnel, 0, {{"power", 1, "3"}, {"normal", 3, "\"normal\""}}},
    {"dynamic_light", dynamic_light, 0, {{"normal", 3, "0"}, {"wrap", 1, "0"}}, "light"},
    {0},
};

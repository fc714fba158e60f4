/* What programs can read by name. */
#include "shader/functions.h"
#include "shader/stage.h"

#include <string.h>

/* Minecraft's GameTime goes from 0 to 1 in a day of this many seconds. */
enum { DAY = 1200 };

#define IN(input) brz_stage_input(stage, BRZ_IN_##input)

brz_id brz_stage_input(brz_stage *stage, brz_input input)
{
    brz_input first_per_item =
        stage->kind == BRZ_VERTEX_STAGE ? BRZ_IN_FIXED_LIGHT : BRZ_IN_POSITION;
    brz_rate rate = input < BRZ_IN_FLIPBOOK                            ? BRZ_PER_FRAME
                    : input < first_per_item || input >= BRZ_IN_CORNER ? BRZ_PER_PIECE
                                                                       : BRZ_PER_ITEM;
    return brz_ir_input(&stage->ir, input, rate);
}

void brz_stage_inputs(brz_stage *stage, brz_input first, int count, brz_id *value)
{
    for (int i = 0; i < count; i++)
        value[i] = brz_stage_input(stage, first + i);
}

/* `if_parallel` for an orthographic camera. */
static brz_id by_projection(brz_stage *stage, brz_id if_perspective, brz_id if_parallel)
{
    return stage->job->scene->camera.ortho_height.width ? if_parallel : if_perspective;
}

/* Four suit any built-in: those past its count are never used, and so are dropped. */
static void inputs(brz_stage *stage, int first, brz_id *value)
{
    brz_stage_inputs(stage, first, 4, value);
}

static void whole_number(brz_stage *stage, int number, brz_id *value)
{
    for (int i = 0; i < 4; i++)
        value[i] = brz_ir_number(&stage->ir, (float)number);
}

static void identity(brz_stage *stage, int unused, brz_id *value)
{
    (void)unused;
    for (int i = 0; i < 16; i++)
        value[i] = brz_ir_number(&stage->ir, i % 5 == 0);
}

static void integer_pair(brz_stage *stage, int number, brz_id *value)
{
    value[0] = value[1] = brz_ir_bits(&stage->ir, number);
}

static void flag(brz_stage *stage, int input, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    *value = IR(LESS, BRZ_ZERO, brz_stage_input(stage, input));
}

static void days(brz_stage *stage, int length, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    *value = IR(FRACT, IR(DIV, IN(TIME), IR_NUMBER(length)));
}

/* The directions of the game's two lights for entities. */
static void entity_light(brz_stage *stage, int sign, brz_id *value)
{
    const float direction[3] = {0.16169041f * sign, 0.80845208f, -0.56591646f * sign};
    for (int i = 0; i < 3; i++)
        value[i] = brz_ir_number(&stage->ir, direction[i]);
}

/* ---- The screen ---- */

static void viewport(brz_stage *stage, int size, brz_id *value)
{
    value[0] = value[1] = BRZ_ZERO;
    brz_stage_inputs(stage, size, 2, value + 2);
}

static void reciprocal_pair(brz_stage *stage, int first, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    for (int i = 0; i < 2; i++)
        value[i] = IR(DIV, IR_NUMBER(1), brz_stage_input(stage, first + i));
}

brz_id brz_stage_window_depth(brz_stage *stage, brz_id depth)
{
    brz_ir *ir = &stage->ir;
    brz_id share = IR(DIV, IR(SUB, depth, IN(NEAR)), IR(SUB, IN(FAR), IN(NEAR)));
    return by_projection(stage, IR(DIV, IR(MUL, share, IN(FAR)), depth), share);
}

static void scene_depth(brz_stage *stage, int input, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    *value = IR(MIN, brz_stage_input(stage, input), IN(FAR));
}

static void fragment_coordinates(brz_stage *stage, int unused, brz_id *value)
{
    (void)unused;
    brz_ir *ir = &stage->ir;
    brz_id depth = IN(DEPTH), one = IR_NUMBER(1), half = IR_NUMBER(0.5f);
    value[0] = IR(ADD, IN(OFFSET), IR(ADD, IN(CORNER), half));
    value[1] = IR(SUB, IR(SUB, IR(SUB, IN(SIZE + 1), half), IN(CORNER + 1)), IN(OFFSET + 1));
    bool post = stage->kind == BRZ_POST_STAGE;
    value[2] = post ? half : brz_stage_window_depth(stage, depth);
    value[3] = post ? one : by_projection(stage, IR(DIV, one, depth), one);
}

static void screen_uv(brz_stage *stage, int size, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    brz_id pixel[4];
    fragment_coordinates(stage, 0, pixel);
    for (int i = 0; i < 2; i++)
        value[i] = IR(DIV, pixel[i], brz_stage_input(stage, size + i));
}

static void picture_color(brz_stage *stage, int first, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    brz_stage_inputs(stage, first, 4, value);
    bool transparent = stage->job->scene->render.background.transparent;
    value[3] = IR(SUB, IR_NUMBER(1), transparent ? value[3] : BRZ_ZERO);
}

/* ---- Spaces ---- */

/* The rows of the view's rotation. */
static void view_axes(brz_stage *stage, brz_id axes[3][3])
{
    brz_ir *ir = &stage->ir;
    brz_stage_inputs(stage, BRZ_IN_RIGHT, 9, axes[0]);
    for (int i = 0; i < 3; i++)
        axes[2][i] = IR_NEGATE(axes[2][i]);
}

void brz_stage_from_view(brz_stage *stage, const brz_id view[3], brz_id direction[3])
{
    brz_id axes[3][3];
    view_axes(stage, axes);
    brz_ir_multiply(&stage->ir, axes[0], view, 3, 3, 1, direction);
}

static void view_matrix(brz_stage *stage, int inverse, brz_id *value)
{
    brz_id axes[3][3];
    view_axes(stage, axes);
    identity(stage, 0, value);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            value[column * 4 + row] = inverse ? axes[column][row] : axes[row][column];
}

static brz_id half_width(brz_stage *stage)
{
    brz_ir *ir = &stage->ir;
    return IR(DIV, IR(MUL, IN(HALF_HEIGHT), IN(SIZE)), IN(SIZE + 1));
}

static void projection_matrix(brz_stage *stage, int inverse, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    brz_id one = IR_NUMBER(1), span = IR(SUB, IN(NEAR), IN(FAR)), matrix[16] = {0};
    brz_id sum = IR(DIV, IR(ADD, IN(NEAR), IN(FAR)), span), twice = IR(DIV, IR_NUMBER(2), span);
    matrix[0] = IR(DIV, one, half_width(stage));
    matrix[5] = IR(DIV, one, IN(HALF_HEIGHT));
    matrix[10] = by_projection(stage, sum, twice);
    matrix[11] = by_projection(stage, IR_NUMBER(-1), BRZ_ZERO);
    matrix[14] = by_projection(stage, IR(MUL, IR(MUL, IN(NEAR), IN(FAR)), twice), sum);
    matrix[15] = by_projection(stage, BRZ_ZERO, one);
    if (inverse)
        brz_ir_invert(ir, matrix, 4, value);
    else
        memcpy(value, matrix, sizeof matrix);
}

void brz_stage_from_screen(brz_stage *stage, const brz_id uv[2], brz_id depth, brz_id offset[3])
{
    brz_ir *ir = &stage->ir;
    brz_id view[3], extents[2] = {half_width(stage), IN(HALF_HEIGHT)};
    for (int i = 0; i < 2; i++) {
        view[i] = IR(MUL, IR(SUB, IR(ADD, uv[i], uv[i]), IR_NUMBER(1)), extents[i]);
        view[i] = by_projection(stage, IR(MUL, view[i], depth), view[i]);
    }
    view[2] = IR_NEGATE(depth);
    brz_stage_from_view(stage, view, offset);
}

/* From the eye, in the world's axes. In a post pass it is the opaque surface at the pixel. */
static void from_eye(brz_stage *stage, int position, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    if (stage->kind != BRZ_POST_STAGE) {
        for (int i = 0; i < 3; i++)
            value[i] = IR(SUB, brz_stage_input(stage, position + i), IN(EYE + i));
        return;
    }
    brz_id uv[2], depth;
    screen_uv(stage, BRZ_IN_SIZE, uv);
    scene_depth(stage, BRZ_IN_SCENE_DEPTH, &depth);
    brz_stage_from_screen(stage, uv, depth, value);
}

static void in_world(brz_stage *stage, int first, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    brz_stage_inputs(stage, first, 3, value);
    if (first == BRZ_IN_POSITION && stage->kind == BRZ_POST_STAGE) {
        from_eye(stage, first, value);
        for (int i = 0; i < 3; i++)
            value[i] = IR(ADD, value[i], IN(EYE + i));
    }
    for (int i = 0; i < 3; i++)
        value[i] = IR(ADD, value[i], IR_NUMBER(stage->job->scene->origin[i]));
}

static void in_view(brz_stage *stage, int first, brz_id *value)
{
    brz_id axes[3][3], world[4];
    view_axes(stage, axes);
    (first == BRZ_IN_POSITION ? from_eye : inputs)(stage, first, world);
    for (int i = 0; i < 3; i++)
        value[i] = brz_ir_dot(&stage->ir, world, axes[i], 3);
}

static void eye_distance(brz_stage *stage, int position, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    brz_id offset[3];
    from_eye(stage, position, offset);
    *value = IR(SQRT, brz_ir_dot(ir, offset, offset, 3));
}

static void towards_eye(brz_stage *stage, int position, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    brz_id offset[3];
    from_eye(stage, position, offset);
    brz_ir_function(ir, GLSLstd450Normalize, (const brz_id *[3]){offset}, 3, value);
    for (int i = 0; i < 3; i++)
        value[i] = IR_NEGATE(by_projection(stage, value[i], IN(FORWARD + i)));
}

/* ---- Particles ---- */

void brz_stage_flipbook(brz_stage *stage, const brz_id uv[2], const brz_id tiles[2], brz_id frame,
                        brz_id in_cell[2])
{
    brz_ir *ir = &stage->ir;
    brz_id counts[2] = {IR(FLOOR, frame), IR(FLOOR, IR(DIV, IR(FLOOR, frame), tiles[0]))};
    for (int i = 0; i < 2; i++) {
        brz_id scale = IR(DIV, IR_NUMBER(1), tiles[i]);
        in_cell[i] = IR(MUL, IR(ADD, uv[i], brz_ir_mod(ir, counts[i], tiles[i])), scale);
    }
}

/* Within the flipbook's current cell. In a post pass it is the screen's. */
static void texture_uv(brz_stage *stage, int first, brz_id *value)
{
    brz_id uv[2], tiles[2];
    brz_stage_inputs(stage, first, 2, uv);
    brz_stage_inputs(stage, BRZ_IN_FLIPBOOK, 2, tiles);
    if (stage->kind == BRZ_POST_STAGE)
        screen_uv(stage, BRZ_IN_SIZE, value);
    else
        brz_stage_flipbook(stage, uv, tiles, IN(FRAME), value);
}

static void with_fixed_light(brz_stage *stage, int color, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    brz_stage_inputs(stage, color, 4, value);
    for (int i = 0; i < 3; i++)
        value[i] = IR(MUL, value[i], IN(FIXED_LIGHT + i));
}

enum {
    VERTEX = 1 << BRZ_VERTEX_STAGE,
    FRAGMENT = 1 << BRZ_FRAGMENT_STAGE,
    POST = 1 << BRZ_POST_STAGE,
    MATERIAL = VERTEX | FRAGMENT,
    PIXELS = FRAGMENT | POST,
    ALL = MATERIAL | POST,
    /* A shader's own distance fog never starts: the material's `fog` adds the world's. */
    NO_FOG = 1 << 29,
};

const brz_builtin brz_builtins[] = {
    {"time", "SceneTime", 1, ALL, inputs, BRZ_IN_TIME},
    {NULL, "GameTime", 1, ALL, days, DAY},
    {"screen_size", "ScreenSize", 2, ALL, inputs, BRZ_IN_SIZE},
    {NULL, "InSize", 2, POST, inputs, BRZ_IN_SIZE},
    {NULL, "OutSize", 2, POST, inputs, BRZ_IN_SIZE},
    {"texel_size", "oneTexel", 2, ALL, reciprocal_pair, BRZ_IN_SIZE, true},
    {NULL, "U_ViewPort", 4, ALL, viewport, BRZ_IN_SIZE},
    {"camera_position", "U_CameraPosition", 3, ALL, in_world, BRZ_IN_EYE},
    {"camera_right", NULL, 3, ALL, inputs, BRZ_IN_RIGHT},
    {"camera_up", NULL, 3, ALL, inputs, BRZ_IN_UP},
    {"camera_forward", NULL, 3, ALL, inputs, BRZ_IN_FORWARD},
    {NULL, "ModelViewMat", 16, ALL, view_matrix, false},
    {NULL, "U_InverseViewMatrix", 16, ALL, view_matrix, true},
    {NULL, "ProjMat", 16, ALL, projection_matrix, false},
    {NULL, "U_InverseProjectionMatrix", 16, ALL, projection_matrix, true},
    {NULL, "TextureMat", 16, ALL, identity, 0},
    {NULL, "ColorModulator", 4, ALL, whole_number, 1},
    {NULL, "GlintAlpha", 1, ALL, whole_number, 1},
    {NULL, "LineWidth", 1, ALL, whole_number, 1},
    {NULL, "ChunkOffset", 3, ALL, whole_number, 0},
    {NULL, "FogStart", 1, ALL, whole_number, NO_FOG},
    {NULL, "FogEnd", 1, ALL, whole_number, 2 * NO_FOG},
    {NULL, "FogColor", 4, ALL, whole_number, 0},
    {NULL, "Light0_Direction", 3, ALL, entity_light, 1},
    {NULL, "Light1_Direction", 3, ALL, entity_light, -1},

    {"uv", "texCoord0", 2, ALL, texture_uv, BRZ_IN_UV, true},
    {NULL, "texCoord", 2, PIXELS, texture_uv, BRZ_IN_UV, true},
    {NULL, "UV0", 2, VERTEX, texture_uv, BRZ_IN_UV, true},
    {"piece_uv", "PieceUV", 2, MATERIAL, inputs, BRZ_IN_UV, true},
    {NULL, "UV2", 2, VERTEX, integer_pair, 15 << 4, true},
    {"color", "Color", 4, MATERIAL, inputs, BRZ_IN_COLOR, true},
    {NULL, "photonBaseColor", 3, FRAGMENT, inputs, BRZ_IN_COLOR, true},
    {"lit_color", "vertexColor", 4, MATERIAL, with_fixed_light, BRZ_IN_COLOR, true},
    {"fixed_light", "FixedLight", 3, MATERIAL, inputs, BRZ_IN_FIXED_LIGHT},
    {"position", "WorldPosition", 3, ALL, in_world, BRZ_IN_POSITION, true},
    {NULL, "Position", 3, MATERIAL, from_eye, BRZ_IN_POSITION, true},
    {"view_position", "photonViewPos", 3, ALL, in_view, BRZ_IN_POSITION, true},
    {"normal", "Normal", 3, MATERIAL, inputs, BRZ_IN_NORMAL, true},
    {"view_normal", "ViewNormal", 3, MATERIAL, in_view, BRZ_IN_NORMAL, true},
    {"right", "PieceRight", 3, FRAGMENT, inputs, BRZ_IN_TANGENTS},
    {"up", "PieceUp", 3, FRAGMENT, inputs, BRZ_IN_TANGENTS + 3},
    {"view_direction", NULL, 3, ALL, towards_eye, BRZ_IN_POSITION},
    {"distance", "vertexDistance", 1, ALL, eye_distance, BRZ_IN_POSITION, true},

    {NULL, "gl_FragCoord", 4, PIXELS, fragment_coordinates, 0},
    {"screen_uv", NULL, 2, PIXELS, screen_uv, BRZ_IN_SIZE},
    {"depth", "FragmentDepth", 1, FRAGMENT, inputs, BRZ_IN_DEPTH, true},
    {"scene_depth", "SceneDepth", 1, PIXELS, scene_depth, BRZ_IN_SCENE_DEPTH, true},
    {"scene_color", NULL, 4, POST, picture_color, BRZ_IN_COLOR},
    {"front_facing", NULL, 1, FRAGMENT, inputs, BRZ_IN_FRONT_FACING},
    {NULL, "gl_FrontFacing", 1, FRAGMENT, flag, BRZ_IN_FRONT_FACING},

    {"life", "ParticleLife", 1, MATERIAL, inputs, BRZ_IN_LIFE},
    {"age", "ParticleAge", 1, MATERIAL, inputs, BRZ_IN_AGE},
    {"lifetime", "ParticleLifetime", 1, MATERIAL, inputs, BRZ_IN_LIFETIME},
    {"random", "ParticleRandom", 1, MATERIAL, inputs, BRZ_IN_RANDOM},
    {"frame", "ParticleFrame", 1, MATERIAL, inputs, BRZ_IN_FRAME},
    {"centre", "ParticlePosition", 3, MATERIAL, in_world, BRZ_IN_CENTRE},
    {"velocity", "ParticleVelocity", 3, MATERIAL, inputs, BRZ_IN_VELOCITY},
    {"custom0", "ParticleCustom0", 4, MATERIAL, inputs, BRZ_IN_CUSTOM},
    {"custom1", "ParticleCustom1", 4, MATERIAL, inputs, BRZ_IN_CUSTOM + 4},
    {"custom2", "ParticleCustom2", 4, MATERIAL, inputs, BRZ_IN_CUSTOM + 8},
    {"custom3", "ParticleCustom3", 4, MATERIAL, inputs, BRZ_IN_CUSTOM + 12},
    {"trail_life", "TrailLife", 1, FRAGMENT, inputs, BRZ_IN_TRAIL, true},
    {"trail_along", "TrailAlong", 1, FRAGMENT, inputs, BRZ_IN_TRAIL + 1, true},
    {"emitter_life", "EmitterLife", 1, MATERIAL, inputs, BRZ_IN_EMITTER_LIFE},
    {"emitter_age", "EmitterAge", 1, MATERIAL, inputs, BRZ_IN_EMITTER_AGE},
    {"emitter_position", "EmitterPosition", 3, MATERIAL, in_world, BRZ_IN_EMITTER_POSITION},
    {"emitter_velocity", "EmitterVelocity", 3, MATERIAL, inputs, BRZ_IN_EMITTER_VELOCITY},
    {0},
};

const brz_builtin *brz_find_builtin(const char *name, bool in_graph)
{
    for (const brz_builtin *builtin = brz_builtins; builtin->make; builtin++) {
        const char *own = in_graph ? builtin->graph_name : builtin->glsl_name;
        if (own && strcmp(own, name) == 0)
            return builtin;
    }
    return NULL;
}

bool brz_builtin_value(brz_stage *stage, const brz_builtin *builtin, const char *name,
                       brz_id *value)
{
    static const char *const stages[] = {"the vertex stage", "a material's fragment stage",
                                         "a post pass"};
    if (!(builtin->stages >> stage->kind & 1))
        return brz_stage_fail(stage, "%s does not have \"%s\"", stages[stage->kind], name);
    brz_id made[16];
    builtin->make(stage, builtin->argument, made);
    memcpy(value, made, builtin->count * sizeof *made);
    return true;
}

void brz_stage_get(brz_stage *stage, const char *name, brz_id *value)
{
    const brz_builtin *builtin = brz_find_builtin(name, true);
    brz_builtin_value(stage, builtin ? builtin : brz_find_builtin(name, false), name, value);
}

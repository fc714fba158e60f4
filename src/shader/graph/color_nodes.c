/* Colours and curves. */
#include "shader/graph/nodes.h"

enum { MOST_POINTS = 64 };

static brz_id luma_of(brz_ir *ir, const brz_id *color)
{
    brz_id weights[3];
    for (int c = 0; c < 3; c++)
        weights[c] = IR_NUMBER(brz_luma((float[3]){c == 0, c == 1, c == 2}));
    return brz_ir_dot(ir, color, weights, 3);
}

static bool luma(brz_node_call *call)
{
    call->out = (brz_wire){1, {luma_of(call->ir, call->in[0].at)}};
    return true;
}

/* Moves away from the colour's own grey, or for the variant, contrast, from middle grey. */
static bool exaggerate(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    brz_id grey = call->variant ? IR_NUMBER(0.5f) : luma_of(ir, call->in[0].at);
    for (int c = 0; c < 3; c++)
        call->out.at[c] = brz_ir_mix(ir, grey, call->in[0].at[c], call->in[1].at[0]);
    return true;
}

static bool from_hsv(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    const brz_id *hsv = call->in[0].at;
    for (int c = 0; c < 3; c++) {
        brz_id turn = IR(FRACT, IR(SUB, hsv[0], IR_NUMBER(c / 3.0f)));
        brz_id away = IR_ABS(IR(SUB, IR(MUL, turn, IR_NUMBER(6)), IR_NUMBER(3)));
        brz_id pure = IR_SATURATE(IR(SUB, away, IR_NUMBER(1)));
        call->out.at[c] = IR(MUL, hsv[2], brz_ir_mix(ir, IR_NUMBER(1), pure, hsv[1]));
    }
    return true;
}

static bool to_hsv(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    const brz_id *rgb = call->in[0].at;
    brz_id most = IR(MAX, IR(MAX, rgb[0], rgb[1]), rgb[2]), tiny = IR_NUMBER(1e-20f),
           hue = BRZ_ZERO;
    brz_id chroma = IR(SUB, most, IR(MIN, IR(MIN, rgb[0], rgb[1]), rgb[2]));
    for (int c = 3; c-- > 0;) {
        brz_id lean = IR(DIV, IR(SUB, rgb[(c + 1) % 3], rgb[(c + 2) % 3]), IR(MAX, chroma, tiny));
        hue = IR(SELECT, IR(EQUAL, rgb[c], most), IR(ADD, lean, IR_NUMBER(2 * c)), hue);
    }
    call->out.at[0] = IR(FRACT, IR(DIV, hue, IR_NUMBER(6)));
    call->out.at[1] = IR(DIV, chroma, IR(MAX, most, tiny));
    call->out.at[2] = most;
    return true;
}

static bool shift_hue(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    to_hsv(call);
    call->in[0] = call->out;
    call->in[0].at[0] = IR(ADD, call->out.at[0], IR(DIV, call->in[1].at[0], IR_NUMBER(360)));
    return from_hsv(call);
}

/* Screen, or for the variant, overlay. */
static bool blend(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    for (int c = 0; c < call->out.width; c++) {
        brz_id a = call->in[0].at[c], b = call->in[1].at[c], product = IR(MUL, a, b);
        brz_id screen = IR(SUB, IR(ADD, a, b), product);
        brz_id overlay = IR(SELECT, IR(LESS, a, IR_NUMBER(0.5f)), IR(ADD, product, product),
                            IR(SUB, IR(ADD, screen, screen), IR_NUMBER(1)));
        call->out.at[c] = call->variant ? overlay : screen;
    }
    return true;
}

/* Its points are read as a setting's {"curve": ...} is. The variant is a brz_field_type. */
static bool curve(brz_node_call *call)
{
    brz_ir *ir = call->ir;
    cJSON *form = cJSON_CreateObject();
    if (!cJSON_AddItemReferenceToObject(form, "curve", brz_json_get(call->json, "curve")))
        brz_out_of_memory();
    brz_field field = {"curve", .type = call->variant, .forms = BRZ_CURVE};
    brz_value value;
    bool read = brz_read_value(call->reader, &field, form, call->path, &value);
    cJSON_Delete(form);
    if (!read)
        return false;
    call->out.width = value.width;
    if (!value.form)
        brz_stage_setting(call->stage, &value, call->out.at);
    if (value.form && value.count > MOST_POINTS)
        return brz_reject(call->reader, call->path, "past the limit of %d points", MOST_POINTS);
    for (int i = 0; value.form && i < value.count; i++) {
        const brz_segment *segment = &value.segments[i];
        brz_id x = call->in[0].at[0], start = IR_NUMBER(segment->start);
        brz_id s = IR(MUL, IR(SUB, i ? x : IR(MAX, x, start), start), IR_NUMBER(segment->rate));
        for (int c = 0; c < value.width; c++) {
            brz_id sum = BRZ_ZERO;
            for (int power = 4; power-- > 0;)
                sum = IR(ADD, IR(MUL, sum, s), IR_NUMBER(segment->terms[power][c]));
            call->out.at[c] = i ? IR(SELECT, IR(LESS, x, start), call->out.at[c], sum) : sum;
        }
    }
    return true;
}

const brz_node_type brz_color_nodes[] = {
    {"luma", luma, 0, {{"color", 3}}},
    {"saturation", exaggerate, false, {{"color", 3}, {"amount", 1}}},
    {"contrast", exaggerate, true, {{"color", 3}, {"amount", 1}}},
    {"hue", shift_hue, 0, {{"color", 3}, {"angle", 1}}},
    {"to_hsv", to_hsv, 0, {{"color", 3}}},
    {"from_hsv", from_hsv, 0, {{"hsv", 3}}},
    {"screen", blend, false, {{"a"}, {"b"}}},
    {"overlay", blend, true, {{"a"}, {"b"}}},
    {"curve", curve, BRZ_NUMBER, {{"x", 1}, {"curve", BRZ_NO_WIRE}}},
    {"gradient", curve, BRZ_RGBA, {{"x", 1}, {"curve", BRZ_NO_WIRE}}},
    {0},
};

#include "base/linear.h"
#include "import/photon/objects.h"

static double radians_of(const cJSON *angles, int axis)
{
    return fmod(cJSON_GetArrayItem(angles, axis)->valuedouble, 360) * M_PI / 180;
}

static bool is_constant(const cJSON *triple)
{
    return cJSON_IsNumber(triple->child) && cJSON_IsNumber(triple->child->next) &&
           cJSON_IsNumber(triple->child->next->next);
}

/* Photon turns about Y by y, about X by x, and about Y again by z. */
static versors turn_of(const cJSON *angles)
{
    versors turn = glms_quat_identity();
    for (int i = 0; i < 3; i++) {
        int axis = (int[]){1, 0, 2}[i];
        float half = (float)radians_of(angles, axis) / 2, sine = brz_sin(half);
        turn = glms_quat_mul((versors){{axis ? 0 : sine, axis ? sine : 0, 0, brz_cos(half)}}, turn);
    }
    return turn;
}

static cJSON *shape_rotation(fx_node shape, cJSON *angles)
{
    cJSON *x = angles->child, *y = x->next, *z = y->next;
    bool about_two_axes = !brz_fx_is(x, 0) && !brz_fx_is(y, 0);
    if (about_two_axes && is_constant(angles)) {
        versors turn = turn_of(angles);
        return BRZ_NUMBERS(turn.x, turn.y, turn.z, turn.w);
    }
    if (about_two_axes)
        brz_fx_lose(shape, "shape.rotation varies about several axes; its y is left out");
    return brz_fx_xyz(
        cJSON_Duplicate(x, true),
        brz_fx_sum(cJSON_Duplicate(z, true), about_two_axes ? NULL : cJSON_Duplicate(y, true)),
        brz_number(0));
}

static cJSON *formula_json(const char *formula)
{
    return formula[0] && !fx_same(formula, "0")
               ? brz_wrap("expression", cJSON_CreateString(formula))
               : brz_number(0);
}

static void read_formulas(fx_node data, const char *const keys[3], const char *formulas[3])
{
    for (int i = 0; i < 3; i++) {
        const char *formula = brz_fx_formula(data, keys[i], "cycle");
        formulas[i] = formula ? formula : "0";
    }
}

/* Our shapes move after they turn, so the turn is written into the formulas. */
static cJSON *function_position(fx_node data, const cJSON *angles)
{
    const char *formulas[3];
    read_formulas(data, (const char *[]){"x", "y", "z"}, formulas);
    if (!is_constant(angles))
        brz_fx_lose(data, "shape.rotation varies, and does not turn the expressions' places");
    bool turned = is_constant(angles) && !brz_fx_is(angles, 0);
    mat3s axes = turned ? glms_quat_mat3(turn_of(angles)) : glms_mat3_identity();
    cJSON *position = cJSON_CreateArray();
    for (int row = 0; row < 3; row++) {
        cJSON *sum = brz_number(0);
        for (int i = 0; i < 3; i++)
            if (fabsf(axes.raw[i][row]) > 1e-6f && !fx_same(formulas[i], "0"))
                sum = brz_fx_sum(
                    sum, brz_fx_product(brz_number(axes.raw[i][row]), formula_json(formulas[i])));
        brz_append(position, sum);
    }
    return position;
}

static bool put_function_direction(fx_node data, cJSON *json)
{
    const char *formulas[3];
    read_formulas(data, (const char *[]){"speedX", "speedY", "speedZ"}, formulas);
    cJSON *direction =
        brz_fx_xyz(formula_json(formulas[0]), formula_json(formulas[1]), formula_json(formulas[2]));
    if (!brz_fx_is(direction, 0))
        return brz_put(json, "direction", direction);
    cJSON_Delete(direction);
    return false;
}

static void put_round(fx_node data, cJSON *json)
{
    brz_put(json, "radius", brz_fx_value(data, "radius", 0.5, 1, FX_CYCLE));
    brz_put_number(json, "thickness", brz_fx_number(data, "radiusThickness", 1));
    brz_put(json, "arc", brz_fx_value(data, "arc", 360, 1, FX_CYCLE));
    fx_node arc = brz_fx_at(data, "shapeArc");
    brz_put_text(json, "arc_mode",
                 brz_fx_choice(arc, "arcMode",
                               "Random=random Loop=loop PingPong=ping_pong BurstSpread=even"));
    brz_put(json, "arc_speed", brz_fx_value(arc, "arcSpeed", 1, 1, FX_CYCLE));
    brz_put_number(json, "arc_step", brz_fx_number(arc, "arcSpread", 0));
}

bool brz_fx_put_shape(fx_node shape, cJSON *json)
{
    const char *type = brz_fx_choice(shape, "shape.type",
                                     "cone=cone sphere=sphere circle=circle cylinder=cylinder "
                                     "box=box mesh=mesh dot=point function=function");
    fx_node data = brz_fx_at(shape, "shape.data");
    bool function = fx_same(type, "function"), directed = false;
    brz_put_text(json, "type", function ? "point" : type);
    cJSON *position = brz_fx_triple(shape, "position", 0, 1, FX_CYCLE);
    cJSON *angles = brz_fx_triple(shape, "rotation", 0, 1, FX_CYCLE);
    if (function) {
        position = brz_fx_sum(function_position(data, angles), position);
        directed = put_function_direction(data, json);
    } else if (fx_same(type, "mesh")) {
        brz_put_text(json, "mesh",
                     brz_fx_model(brz_fx_at(data, "meshData"), (double[3]){0}, &(fx_surface){0}));
        brz_put_text(json, "from",
                     brz_fx_choice(data, "type", "Triangle=surface Edge=edges Vertex=vertices"));
    } else if (fx_same(type, "box")) {
        brz_put_text(json, "from",
                     brz_fx_choice(data, "emitFrom", "Volume=volume Shell=surface Edge=edges"));
        directed = true;
    } else if (!fx_same(type, "point")) {
        put_round(data, json);
        directed = true;
    }
    if (fx_same(type, "cone"))
        brz_put(json, "angle", brz_fx_value(data, "angle", 25, 1, FX_CYCLE));
    brz_put(json, "position", position);
    brz_put(json, "rotation", shape_rotation(shape, angles));
    cJSON_Delete(angles);
    fx_node snap;
    if (brz_fx_module(shape, "groundSnap", &snap)) {
        brz_put_number(json, "snap_to_ground", brz_fx_number(snap, "maxDistance", 8));
        brz_fx_ignore(snap, "direction=WorldDown searchAbove");
    }
    brz_fx_ignore(shape, "scale");
    if (!function && !fx_same(type, "point"))
        brz_put(json, "scale", brz_fx_triple(shape, "scale", 1, 1, FX_CYCLE));
    return directed;
}

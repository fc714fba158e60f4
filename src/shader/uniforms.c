/* Gives uniforms their values. Constant ones are folded into the program. */
#include "shader/stage.h"

#include <string.h>

void brz_stage_setting(brz_stage *stage, const brz_value *setting, brz_id *value)
{
    brz_ir *ir = &stage->ir;
    if (!setting->form) {
        float numbers[4];
        brz_floats_at(setting, &(brz_moment){0}, numbers, 4);
        for (int i = 0; i < 4; i++)
            value[i] = IR_NUMBER(numbers[i]);
        return;
    }
    const brz_input clocks[] = {BRZ_IN_LIFE, BRZ_IN_EMITTER_LIFE, BRZ_IN_RANDOM, BRZ_IN_AGE};
    brz_id in[BRZ_MAX_OPERANDS] = {0};
    for (int i = 0; setting->uses & ~BRZ_KEYS && stage->kind != BRZ_POST_STAGE && i < 4; i++)
        in[i] = brz_stage_input(stage, clocks[i]);
    *BRZ_PUSH(&ir->settings) = setting;
    brz_ir_call(ir, BRZ_OP_SETTING, (uint32_t)ir->settings.count - 1, in, value);
}

const brz_uniform *brz_find_uniform(const brz_shader_material *keys, const char *name)
{
    for (int i = 0; i < keys->uniforms.count; i++)
        if (strcmp(keys->uniforms.items[i].name, name) == 0)
            return &keys->uniforms.items[i];
    return NULL;
}

/* From a double, since a float would lose the low bits of a large integer. */
static brz_id typed_constant(brz_ir *ir, double number, char type)
{
    if (type == 'i')
        return IR_BITS((uint32_t)(int64_t)BRZ_CLAMP(number, INT32_MIN, UINT32_MAX));
    return type == 'b' ? (number != 0 ? BRZ_TRUE : BRZ_FALSE) : IR_NUMBER((float)number);
}

static brz_id typed(brz_ir *ir, brz_id number, char type)
{
    if (type == 'b')
        return IR(LESS, IR_NUMBER(0.5f), number);
    return type == 'i' ? IR(TO_INT, IR(FLOOR, number)) : number;
}

static bool from_keys(brz_stage *stage, const brz_uniform *uniform, const char *types, int width,
                      brz_id *value)
{
    int wanted = (int)strlen(types), count = 0;
    for (int i = 0; i < uniform->parts.count; i++) {
        const brz_value *part = &uniform->parts.items[i];
        if (stage->kind == BRZ_POST_STAGE && part->uses & (BRZ_CURVE | BRZ_CYCLE))
            return brz_stage_fail(stage,
                                  "\"%s\" can vary only by \"keys\" in a post pass, which has "
                                  "no particles",
                                  uniform->name);
        brz_id numbers[4];
        brz_stage_setting(stage, part, numbers);
        int used = uniform->is_color && part->width == 4 && width == 3 ? 3 : part->width;
        for (int c = 0; c < used; c++, count++) {
            if (count >= wanted)
                continue;
            if (!part->form && types[count] == 'i' && part->constant[c] != floor(part->constant[c]))
                return brz_stage_fail(stage, "the uniform \"%s\" takes whole numbers, not %g",
                                      uniform->name, part->constant[c]);
            value[count] = part->form ? typed(&stage->ir, numbers[c], types[count])
                                      : typed_constant(&stage->ir, part->constant[c], types[count]);
        }
    }
    if (count != wanted)
        return brz_stage_fail(stage,
                              "the uniform \"%s\" takes %d number%s, and \"uniforms\" gives %d",
                              uniform->name, wanted, wanted == 1 ? "" : "s", count);
    return true;
}

/* As in the game, a single value stands for all. */
static void from_defaults(brz_stage *stage, const char *name, const char *types, brz_id *value)
{
    const cJSON *entry, *number;
    cJSON_ArrayForEach (entry, stage->job->defaults) {
        const char *own = cJSON_GetStringValue(brz_json_get(entry, "name"));
        const cJSON *numbers = brz_json_get(entry, "values");
        if (!own || strcmp(own, name) != 0 || !cJSON_IsArray(numbers))
            continue;
        bool single = cJSON_GetArraySize(numbers) == 1;
        number = numbers->child;
        for (int i = 0; types[i] && number; i++, number = single ? number : number->next)
            value[i] = typed_constant(&stage->ir, number->valuedouble, types[i]);
    }
}

bool brz_stage_uniform(brz_stage *stage, const char *name, const char *types, int width,
                       brz_id *value)
{
    brz_compilation *job = stage->job;
    *BRZ_PUSH(&job->declared) = brz_arena_printf(&job->arena, "%s", name);
    const brz_uniform *uniform = brz_find_uniform(job->keys, name);
    if (uniform)
        return from_keys(stage, uniform, types, width, value);
    /* A uniform such as "Color" is the author's own: the built-in of that name is an input. */
    const brz_builtin *builtin = brz_find_builtin(name, false);
    if (builtin && !builtin->is_input && builtin->count == (int)strlen(types) && *types == 'f')
        return brz_builtin_value(stage, builtin, name, value);
    from_defaults(stage, name, types, value);
    return true;
}

static bool check_name(brz_compilation *job, const char *section, const char *name)
{
    for (size_t i = 0; i < job->declared.count; i++)
        if (strcmp(job->declared.items[i], name) == 0)
            return true;
    if (!job->declared.count)
        return brz_fail(job->error, BRZ_BAD_INPUT, "%s.%s: nothing uses this; remove it", section,
                        name);
    return brz_fail(job->error, BRZ_BAD_INPUT, "%s.%s: nothing declares or uses this name; %s",
                    section, name,
                    brz_suggest(&job->arena, name, job->declared.items, (int)job->declared.count));
}

bool brz_check_declared(brz_compilation *job)
{
    const brz_shader_material *keys = job->keys;
    for (int i = 0; i < keys->uniforms.count; i++)
        if (!check_name(job, "uniforms", keys->uniforms.items[i].name))
            return false;
    for (int i = 0; i < keys->samplers.count; i++)
        if (!check_name(job, "samplers", keys->samplers.items[i].name))
            return false;
    return true;
}

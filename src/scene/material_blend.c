#include "scene/material.h"
#include "scene/reader.h"

/* Each list is both C initialisers and, once turned into text, the items of a JSON array. */
#define BLENDS "alpha", "additive", "premultiplied", "soft_additive", "multiply", "opaque"
#define FACTORS                                                                                    \
    "zero", "one", "src_color", "one_minus_src_color", "dst_color", "one_minus_dst_color",         \
        "src_alpha", "one_minus_src_alpha", "dst_alpha", "one_minus_dst_alpha",                    \
        "src_alpha_saturate"
#define EQUATIONS "add", "subtract", "reverse_subtract", "min", "max"
#define TEXT(...) #__VA_ARGS__
#define ONE_OF(names) "{\"enum\": [" TEXT(names) "]}"
#define RULE_KEYS                                                                                  \
    "\"source\": " ONE_OF(FACTORS) ", \"destination\": " ONE_OF(                                   \
        FACTORS) ", \"equation\": " ONE_OF(EQUATIONS) ", \"comment\": {}"

#define BRZ_STRUCT brz_blend_rule
static const brz_field rule_fields[] = {
    {BRZ_KEY(source), BRZ_CHOICE, "\"src_alpha\"", "Multiplies the material's colour.",
     BRZ_CHOICES(FACTORS)},
    {BRZ_KEY(destination), BRZ_CHOICE, "\"one_minus_src_alpha\"", "Multiplies what is behind.",
     BRZ_CHOICES(FACTORS)},
    {BRZ_KEY(equation), BRZ_CHOICE, "\"add\"", "Joins the two; min and max use no factors.",
     BRZ_CHOICES(EQUATIONS)},
    {0},
};
#undef BRZ_STRUCT

static const brz_table rule_table = {"blend", "OpenGL's blend factors and equation.",
                                     sizeof(brz_blend_rule), rule_fields};

static const brz_field named_blend = {.type = BRZ_CHOICE, BRZ_CHOICES(BLENDS)};

static bool read_blend(brz_reader *reader, const brz_field *field, const cJSON *json,
                       const brz_path *path, void *member)
{
    brz_material *material = (brz_material *)((char *)member - field->offset);
    if (cJSON_IsString(json))
        return brz_read_field(reader, &named_blend, json, path, member);
    if (!cJSON_IsObject(json))
        return brz_reject_type(reader, path, "a name such as \"additive\", or {\"source\": ...}",
                               json);
    brz_blend_rule *rule = &material->blend_rule;
    if (!brz_read_table(reader, &rule_table, json, path, rule))
        return false;
    /* The commonest rules have quicker paths under their names. */
    bool adds = rule->equation == BRZ_EQUATION_ADD && rule->source == BRZ_FACTOR_SRC_ALPHA;
    material->blend = adds && rule->destination == BRZ_FACTOR_ONE ? BRZ_BLEND_ADDITIVE
                      : adds && rule->destination == BRZ_FACTOR_ONE_MINUS_SRC_ALPHA
                          ? BRZ_BLEND_ALPHA
                          : BRZ_BLEND_RULE;
    return true;
}

#define BRZ_STRUCT brz_material
static const brz_field fields[] = {
    {BRZ_KEY(blend), BRZ_CUSTOM, "\"alpha\"",
     "How it combines with what is behind: `alpha`, `additive`, `premultiplied`, `soft_additive`, "
     "`multiply`, `opaque`, or OpenGL's `source` and `destination` factors and `equation`.",
     .read = read_blend, .called = "name or rule",
     .schema = "{\"anyOf\": [" ONE_OF(BLENDS) ", {\"type\": \"object\", \"additionalProperties\": "
                                              "false, \"properties\": {" RULE_KEYS "}}]}"},
    {0},
};

const brz_table brz_blend_table = {"material", NULL, sizeof(brz_material), fields};

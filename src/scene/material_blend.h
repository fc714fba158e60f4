/* How a material's colour combines with what is behind it. */
#ifndef BRZ_SCENE_MATERIAL_BLEND_H
#define BRZ_SCENE_MATERIAL_BLEND_H

#include "scene/fields.h"

typedef enum brz_blend {
    BRZ_BLEND_ALPHA,
    BRZ_BLEND_ADDITIVE,
    BRZ_BLEND_PREMULTIPLIED,
    BRZ_BLEND_SOFT_ADDITIVE,
    BRZ_BLEND_MULTIPLY,
    BRZ_BLEND_OPAQUE,
    BRZ_BLEND_RULE,
} brz_blend;

/* OpenGL's. Each odd one is one minus the one before. */
typedef enum brz_blend_factor {
    BRZ_FACTOR_ZERO,
    BRZ_FACTOR_ONE,
    BRZ_FACTOR_SRC_COLOR,
    BRZ_FACTOR_ONE_MINUS_SRC_COLOR,
    BRZ_FACTOR_DST_COLOR,
    BRZ_FACTOR_ONE_MINUS_DST_COLOR,
    BRZ_FACTOR_SRC_ALPHA,
    BRZ_FACTOR_ONE_MINUS_SRC_ALPHA,
    BRZ_FACTOR_DST_ALPHA,
    BRZ_FACTOR_ONE_MINUS_DST_ALPHA,
    BRZ_FACTOR_SRC_ALPHA_SATURATE,
} brz_blend_factor;

typedef enum brz_blend_equation {
    BRZ_EQUATION_ADD,
    BRZ_EQUATION_SUBTRACT,
    BRZ_EQUATION_REVERSE_SUBTRACT,
    BRZ_EQUATION_MIN,
    BRZ_EQUATION_MAX,
} brz_blend_equation;

typedef struct brz_blend_rule {
    brz_blend_factor source, destination;
    brz_blend_equation equation;
} brz_blend_rule;

/* A BRZ_EMBEDDED table of "blend" alone, placed at the start of a brz_material. */
extern const brz_table brz_blend_table;

#endif

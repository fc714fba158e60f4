/* GLSL's built-in functions as IR, for shaders and graphs alike. */
#ifndef BRZ_SHADER_FUNCTIONS_H
#define BRZ_SHADER_FUNCTIONS_H

#include "shader/ir.h"

#include <spirv/unified1/GLSL.std.450.h>

typedef enum GLSLstd450 brz_function;

/* A function of up to three arguments, each `width` wide, that gives numbers of one type. Returns
   how many, or 0 for any other kind of function. */
int brz_ir_function(brz_ir *ir, brz_function function, const brz_id *const arguments[3], int width,
                    brz_id result[4]);

/* For those that work on each component by itself. */
brz_id brz_ir_scalar(brz_ir *ir, brz_function function, brz_id x, brz_id y, brz_id z);

brz_id brz_ir_dot(brz_ir *ir, const brz_id *a, const brz_id *b, int width);
brz_id brz_ir_mix(brz_ir *ir, brz_id from, brz_id to, brz_id share);
brz_id brz_ir_mod(brz_ir *ir, brz_id x, brz_id y);
brz_id brz_ir_fwidth(brz_ir *ir, brz_id x);

/* Matrices are column by column. `a` has `rows` rows and `inner` columns; `b` has `columns`. */
void brz_ir_multiply(brz_ir *ir, const brz_id *a, const brz_id *b, int rows, int inner, int columns,
                     brz_id *product);
brz_id brz_ir_determinant(brz_ir *ir, const brz_id *matrix, int size);
void brz_ir_invert(brz_ir *ir, const brz_id *matrix, int size, brz_id *inverse);

#endif

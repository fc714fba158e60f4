/* glslang has no limits of its own on memory or recursion, so these come before it. */
#ifndef BRZ_SHADER_GLSL_BOUNDS_H
#define BRZ_SHADER_GLSL_BOUNDS_H

#include "base/error.h"

/* `source` is from brz_shader_source. */
bool brz_check_macros(const char *source, brz_error *error);

/* `code` has been preprocessed. */
bool brz_check_expressions(const char *code, brz_error *error);

#endif

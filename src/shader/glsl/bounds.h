/* glslang has no limits of its own on memory or recursion, so these come before it. */
#ifndef BRZ_SHADER_GLSL_BOUNDS_H
#define BRZ_SHADER_GLSL_BOUNDS_H

#include "base/error.h"

#include <ctype.h>

static inline bool brz_in_glsl_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* `source` is from brz_shader_source. */
bool brz_check_macros(const char *source, brz_error *error);

/* `code` has been preprocessed. */
bool brz_check_expressions(const char *code, brz_error *error);
bool brz_check_size(const char *code, brz_error *error);

#endif

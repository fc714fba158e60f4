/* Includes that shaders written for the game expect, with the same names and meanings. */
#ifndef BRZ_SHADER_GLSL_INCLUDES_H
#define BRZ_SHADER_GLSL_INCLUDES_H

#include "shader/files.h"

/* Its `text` is NULL if there is none of this name. */
brz_shader_file brz_stock_include(const char *id);

const char *brz_suggest_include(brz_arena *arena, const char *id);

#endif

#ifndef BRZ_SHADER_GLSL_MACROS_H
#define BRZ_SHADER_GLSL_MACROS_H

#include "shader/stage.h"

/* Fails if the macros in `source`, which has no comments, could expand past the limits. */
bool brz_check_macros(brz_stage *stage, const char *source, const char *file);

#endif

/* GLSL materials and passes. */
#ifndef BRZ_SHADER_GLSL_GLSL_H
#define BRZ_SHADER_GLSL_GLSL_H

#include "shader/stage.h"

bool brz_compile_glsl(brz_compilation *job);

/* Runs glslang on `source`, and builds the stage's program. `file` is for messages. */
bool brz_compile_glsl_stage(brz_stage *stage, const char *source, const char *file);

#endif

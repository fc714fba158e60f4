#ifndef BRZ_SHADER_GLSL_SOURCE_H
#define BRZ_SHADER_GLSL_SOURCE_H

#include "shader/files.h"

/* In place of a line that has a character which GLSL lacks comes "#error BRZ_STRAY_MARK column",
   so that it is a fault only where no #if leaves it out. */
#define BRZ_STRAY_MARK "brazier_stray"

/* One text for glslang, in the job's arena: the job's defines, then `file` with its imports in
   place. It has no comments and no continued lines. NULL is a failure. */
const char *brz_shader_source(brz_shader_files *files, const brz_shader_file *file,
                              brz_stage_kind kind);

#endif

/* Node graphs. They build the same IR as GLSL, and need no glslang. */
#ifndef BRZ_SHADER_GRAPH_GRAPH_H
#define BRZ_SHADER_GRAPH_GRAPH_H

#include "shader/stage.h"

bool brz_compile_graph(brz_compilation *job);

#endif

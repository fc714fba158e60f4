/* A glow around whatever is bright. */
#ifndef BRZ_RENDER_BLOOM_H
#define BRZ_RENDER_BLOOM_H

#include "base/isa.h"
#include "base/memory.h"
#include "render/canvas.h"
#include "scene/post.h"

/* Changes the canvas's colour in place, and never its transmittance. */
void brz_bloom_apply(const brz_bloom *bloom, brz_canvas *canvas, brz_arena *scratch);

#endif

/* Passes over the whole frame: bloom, then the scene's own. */
#ifndef BRZ_RENDER_POST_H
#define BRZ_RENDER_POST_H

#include "render/canvas.h"
#include "render/frame.h"

bool brz_post_wanted(const brz_scene *scene);
bool brz_post_needs_depth(const brz_scene *scene);

/* Changes the canvas in place. `scratch` is reset between frames. */
bool brz_post_apply(const brz_frame *frame, brz_canvas *canvas, brz_arena *scratch,
                    brz_error *error);

#endif

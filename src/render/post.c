#include "render/post.h"

#include "render/bloom.h"

bool brz_post_wanted(const brz_scene *scene)
{
    return scene->render.post.bloom;
}

bool brz_post_needs_depth(const brz_scene *scene)
{
    (void)scene;
    return false;
}

bool brz_post_apply(const brz_frame *frame, brz_canvas *canvas, brz_arena *scratch,
                    brz_error *error)
{
    (void)error;
    if (frame->scene->render.post.bloom)
        brz_bloom_apply(frame->scene->render.post.bloom, canvas, scratch);
    return true;
}

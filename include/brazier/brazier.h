/* brazier's C API: load a scene, render its frames to memory, compare pictures. */
#ifndef BRAZIER_BRAZIER_H
#define BRAZIER_BRAZIER_H

#include <brazier/compare.h>
#include <brazier/error.h>
#include <brazier/image.h>
#include <brazier/scene.h>

#define BRZ_VERSION "0.1.0"

/* Rises whenever a release changes any picture. */
#define BRZ_PIXEL_REVISION 2

/* The instruction set in use: "baseline", "avx2" or "avx512". All give the same pixels. */
BRZ_API const char *brz_kernels(void);

typedef struct brz_scene_info {
    int width, height, frames;
    double fps; /* frame n shows the time n/fps */
    bool loop, transparent;
} brz_scene_info;

BRZ_API brz_scene_info brz_scene_describe(const brz_scene *scene);

/* What a frame lacks because of a budget or a cap that its scene sets. */
typedef struct brz_dropped {
    int lights;         /* in view, but over render.max_lights */
    int shadows;        /* over render.shadowed_lights */
    int emitter_lights; /* over an emitter's light_emission.max_lights */
    int particles;      /* not born so far, because their emitter was full */
} brz_dropped;

/* Holds a simulation and working memory. One thread calls it at a time; each call uses all of
   OpenMP's threads. The scene must outlive it. */
typedef struct brz_renderer brz_renderer;

BRZ_API brz_renderer *brz_renderer_create(const brz_scene *scene);
BRZ_API void brz_renderer_free(brz_renderer *renderer);

/* Frames may come in any order and give the same pixels, but going back simulates again from the
   start. The image belongs to the renderer, and lasts until its next call. NULL on failure. */
BRZ_API const brz_image *brz_render(brz_renderer *renderer, int frame, brz_pixel_format format,
                                    brz_error *error);

/* Of the frame rendered last. */
BRZ_API brz_dropped brz_renderer_dropped(const brz_renderer *renderer);

#endif

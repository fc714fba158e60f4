/* One frame, from a simulation to stored pixels. */
#ifndef BRZ_API_SHOT_H
#define BRZ_API_SHOT_H

#include "image/image.h"
#include "render/draw.h"
#include "sim/simulation.h"

#include <brazier/brazier.h>

/* Start from {0}. Its memory is reused from frame to frame, whatever the scene. */
typedef struct brz_shot {
    brz_image image;
    brz_dropped dropped;
    size_t image_room;
    brz_snapshot snapshot;
    brz_drawer *drawer;
    brz_arena film;
} brz_shot;

typedef struct brz_shot_desc {
    const brz_scene *scene;
    brz_simulation *simulation;
    int frame;
    brz_pixel_format format;
    bool over_black; /* for outputs that have no alpha */
    /* Told when the simulation is free for the next frame, unless this one fails. May be NULL. */
    void (*simulated)(void *context);
    void *context;
} brz_shot_desc;

bool brz_shot_take(brz_shot *shot, const brz_shot_desc *desc, brz_error *error);
void brz_shot_free(brz_shot *shot);

/* Fails if the scene has no such frame. */
bool brz_check_frame(const brz_scene *scene, int frame, brz_error *error);

/* The first moment that a frame shows. Motion blur puts it before the frame's own time. */
double brz_shutter_opens(const brz_scene *scene, int frame);

/* Roughly the bytes that a shot of this scene holds, particles aside. */
size_t brz_shot_weight(const brz_scene *scene, brz_pixel_format format);

/* Keeps the greater of each count. */
void brz_dropped_merge(brz_dropped *most, brz_dropped more);

#endif

/* What every tile of one frame shares. It is constant while tiles are drawn. */
#ifndef BRZ_RENDER_FRAME_H
#define BRZ_RENDER_FRAME_H

#include "light/instances.h"
#include "light/lighting.h"

typedef struct brz_frame {
    const brz_scene *scene;
    const brz_snapshot *snapshot;
    brz_viewport view;
    bool transparent; /* tiles keep their transmittance */
    bool antialiased;
    bool blends; /* it shows particles and ribbons, which most debug views leave out */
    const brz_lighting *lighting;
    const brz_instances *instances;
} brz_frame;

#endif

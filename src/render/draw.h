/* Draws snapshots. */
#ifndef BRZ_RENDER_DRAW_H
#define BRZ_RENDER_DRAW_H

#include "render/canvas.h"
#include "sim/snapshot.h"

/* Memory that is reused from frame to frame, whatever the scene. One frame at a time uses it. */
typedef struct brz_drawer brz_drawer;

/* Takes finished light, haze included, a rectangle at a time: `part` is the picture's pixels from
   (x, y) on. Calls come from several threads at once, and cover each pixel once. */
typedef void brz_sink(void *context, const brz_canvas *part, int x, int y);

typedef struct brz_draw_report {
    int dropped_lights;  /* in view, but over render.max_lights */
    int dropped_shadows; /* over render.shadowed_lights */
} brz_draw_report;

brz_drawer *brz_drawer_create(void);
void brz_drawer_free(brz_drawer *drawer);

/* Spreads its work with brz_parallel_for. */
bool brz_draw(brz_drawer *drawer, const brz_scene *scene, const brz_snapshot *snapshot,
              brz_sink *sink, void *context, brz_draw_report *report, brz_error *error);

#endif

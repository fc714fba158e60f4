/* A picture, or a part of one, in floats. Bloom, post passes and motion blur need a whole one. */
#ifndef BRZ_RENDER_CANVAS_H
#define BRZ_RENDER_CANVAS_H

/* Pixel (x, y) is item y·stride + x of each plane. Rows are padded to whole vectors. */
typedef struct brz_canvas {
    int width, height, stride;
    float *color[3];      /* premultiplied, before exposure and encoding */
    float *transmittance; /* NULL if the background is opaque */
    float *depth;         /* of opaque surfaces; NULL unless a pass needs it */
} brz_canvas;

#endif

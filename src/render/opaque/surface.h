/* An opaque plane that a tile sees, and how it looks. */
#ifndef BRZ_RENDER_OPAQUE_SURFACE_H
#define BRZ_RENDER_OPAQUE_SURFACE_H

#include "render/frame.h"

#include "light/rays.h"

/* Rows are four floats, so that scattered fragments can fetch one at a time. The normal and uv are
   affine in the position: row·(x, y, z, 1). */
typedef struct brz_surface {
    float normal_rows[3][4], uv_rows[2][4];
    float color[3], lift; /* how far above the plane its points take light */
    float emission[3], texels_per_block;
    float specular[3], shininess; /* 0 if it has no highlights */
    vec3s normal;                 /* of the plane, towards the eye */
    float offset;                 /* normal·point */
    const brz_texture *texture;   /* or NULL */
    brz_filter filter;
    bool smooth;

    /* The rasteriser sets these; the rest waits until the surface is known to show. */
    bool described, on_mesh, from_behind;
    const brz_polygon *polygon; /* one of those in the plane; NULL for the sky */
    brz_slope nearness;
} brz_surface;

/* Whether the polygon's texture makes holes in it. */
bool brz_polygon_has_holes(const brz_frame *frame, const brz_polygon *polygon, bool on_mesh);

void brz_surface_describe(const brz_frame *frame, brz_surface *surface);

#endif

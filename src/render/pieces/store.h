/* How a frame's pieces are kept. A piece is only a few indexes into the snapshot: its corners are
   worked out again by each tile that draws it, which is quicker than reading them from memory. */
#ifndef BRZ_RENDER_PIECES_STORE_H
#define BRZ_RENDER_PIECES_STORE_H

#include "render/paint.h"
#include "render/paint_shader.h"
#include "render/pieces.h"

/* What drawing needs of a particle's many columns, in one cache line. */
typedef struct brz_body {
    brz_pose pose; /* of its own quad or mesh */
    float color[4];
} brz_body;

/* An emitter's particles, or one ribbon. An item is a particle, or a ribbon's segment. */
typedef struct brz_piece_source {
    const brz_style *style;
    const brz_material_paint *paint;
    const brz_particles *particles; /* one of these two is NULL */
    const brz_ribbon *ribbon;
    const brz_mesh *mesh; /* or NULL */
    brz_body *bodies;     /* for each particle */
    int items, faces;     /* `faces` to an item */
    int vertex_step;      /* from one item's first vertex to the next's */
    const vec3s *moved;   /* each vertex after the material's vertex stage; NULL if it has none */
    uint32_t first_vertex;
    bool hides_inside; /* an opaque, closed mesh: from outside, its back faces need no drawing */
    bool repeats[2];
} brz_piece_source;

/* A face is drawn whole, or as two triangles. */
typedef enum brz_part { BRZ_WHOLE, BRZ_FIRST_HALF, BRZ_SECOND_HALF } brz_part;

/* Some items of one source, and the slots that their pieces may fill. */
typedef struct brz_piece_job {
    int source, first_item, end_item;
    int first_slot, filled;
} brz_piece_job;

struct brz_pieces {
    const brz_frame *frame;
    BRZ_ARRAY(brz_piece_source) sources;
    BRZ_ARRAY(brz_piece_job) jobs;
    BRZ_ARRAY(brz_piece_place) places;
    brz_shaders *shaders;
    brz_arena arena; /* for one frame */
};

/* A job for brz_parallel_for: fills the slots of one of `jobs` with what is in view. */
void brz_place_pieces(void *pieces, int job, int worker);

/* Fills in the bodies of the particles from `first` up to `end`. */
void brz_pose_bodies(const brz_piece_source *source, const brz_camera *camera, int first, int end);

/* Passes the source's vertices through its material's vertex stage. */
void brz_move_vertices(brz_pieces *pieces, brz_piece_source *source);

#endif

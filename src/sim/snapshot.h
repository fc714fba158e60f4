/* One moment of a scene: all that the renderer needs besides the constant scene itself.
   Positions are in render space, relative to the scene's origin. Every number is finite. */
#ifndef BRZ_SIM_SNAPSHOT_H
#define BRZ_SIM_SNAPSHOT_H

#include "base/linear.h"
#include "geometry/mesh.h"
#include "scene/scene.h"

enum { BRZ_CUSTOM_DATA = 16 };

typedef struct brz_camera {
    vec3s eye, right, up, forward; /* unit, and at right angles */
    float half_height; /* of the view: at depth 1, or in blocks if the view is parallel */
    bool parallel;
    float near, far;
} brz_camera;

typedef enum brz_light_kind {
    BRZ_POINT_SOURCE,
    BRZ_SPOT_SOURCE,
    BRZ_SUN,
    BRZ_PANEL
} brz_light_kind;

/* Only lights with intensity and range above 0 are listed. */
typedef struct brz_light {
    brz_light_kind kind;
    vec3s position, color;
    float intensity, range;     /* flicker included; a sun's range means nothing */
    vec3s direction, right;     /* unit and at right angles; `right` is a cookie's or panel's +u */
    float cos_inner, cos_outer; /* for a spot */
    float width, height;        /* for a panel */
    brz_falloff falloff;        /* the scene's, if the light names none */
    const brz_texture *cookie;  /* or NULL */
    bool shadowed;              /* what it asks for; budgets come later */
    float source_radius, shadow_near, volumetric;
} brz_light;

/* A geometry light. */
typedef struct brz_tint {
    brz_pose pose; /* the axes are unit: they only turn the facets */
    float radius;
    vec3s color;
    int bands, facets;
} brz_tint;

typedef struct brz_fog {
    brz_pose pose;
    const brz_fog_keys *keys; /* for the shape and the noise */
    float density, edge_falloff, absorption;
    vec3s color, emission;
    double time;   /* its own clock, for the noise's drift */
    double period; /* in a seamless loop, the noise must repeat after this long; otherwise 0 */
    uint32_t key;  /* for the noise */
} brz_fog;

typedef struct brz_instance {
    brz_pose pose;
    const brz_mesh_keys *keys;
    vec3s color, emission;
} brz_instance;

/* What particles and ribbons have in common. */
typedef struct brz_style {
    const brz_material *material;
    int layer;       /* lower layers are drawn first */
    uint32_t order;  /* of the object in the file; breaks ties in depth */
    int flipbook[2]; /* columns and rows of the texture; 1 and 1 for none */
    bool blend_frames;
    float emitter_life, emitter_age; /* its cycle from 0 to 1, and seconds */
    vec3s emitter_position, emitter_velocity;
} brz_style;

typedef enum brz_particle_form {
    BRZ_BILLBOARDS, /* parallel to the screen: `size` and `angle` */
    BRZ_QUADS,      /* position ± axes[0]/2 (along u) ± axes[1]/2 (against v) */
    BRZ_MESHES,     /* `mesh`, with `axes` as its own X, Y and Z */
} brz_particle_form;

/* One particle's vector, from three columns. */
#define brz_vec3_in(columns, at) brz_vec3((columns)[0][at], (columns)[1][at], (columns)[2][at])

/* The live particles of one emitter, in birth order. Each column is aligned and padded with
   finite values to BRZ_PADDED(count). Columns may share memory, and some may be NULL. */
typedef struct brz_particles {
    brz_style style;
    brz_particle_form form;
    const brz_mesh *mesh;
    int count;
    const float *position[3], *color[4];
    const float *size[2];        /* full width and height, for billboards; negative mirrors */
    const float *angle;          /* turns, counter-clockwise on screen; NULL for none */
    const float *axes[3][3];     /* [axis][component], size included, for the other forms */
    const float *frame;          /* in the flipbook, from 0 up to columns·rows; NULL for 0 */
    const float *fixed_light[3]; /* NULL if all have `shared_fixed_light` */
    vec3s shared_fixed_light;
    /* NULL unless the material needs them (any type but "texture") or details were asked for. */
    const uint32_t *id;
    const float *velocity[3], *age, *life, *lifetime, *random;
    const float *custom[BRZ_CUSTOM_DATA]; /* NULL for 0 */
} brz_particles;

typedef struct brz_ribbon_vertex {
    vec3s position, normal;
    float uv[2], color[4];
    float life;  /* of this point, 0 to 1 */
    float along; /* 0 at the head, 1 at the tail */
} brz_ribbon_vertex;

/* A trail, beam or tube, ready to draw: `rings` cross-sections of `ring_size` vertices each, with
   quads between neighbours. A flat ribbon's rings have two; a tube's repeat their first. */
typedef struct brz_ribbon {
    const brz_style *style;
    const brz_ribbon_vertex *vertices;
    int rings, ring_size;
    bool repeat_u; /* the texture tiles along it */
    vec3s fixed_light;
    float frame, age, life, lifetime, random;
    const float *custom; /* BRZ_CUSTOM_DATA numbers, or NULL for 0 */
} brz_ribbon;

/* An emitter, whether or not it draws anything. */
typedef struct brz_emitter_report {
    const char *name; /* after its parents' names, with dots between */
    int lights;
    brz_particles particles; /* `count` are alive; `size` is there in every form */
    const bool *shines;      /* for each particle; NULL without details */
} brz_emitter_report;

/* Start from {0}. Taking another snapshot into it reuses its memory. */
typedef struct brz_snapshot {
    bool details; /* set by the caller, to have every column filled in */
    double time;
    brz_camera camera;
    vec3s ambient;
    BRZ_ARRAY(brz_light) lights; /* empty if the scene has no dynamic lights */
    BRZ_ARRAY(brz_tint) tints;   /* in file order */
    BRZ_ARRAY(brz_fog) fogs;
    BRZ_ARRAY(brz_instance) instances;
    BRZ_ARRAY(brz_particles) particles; /* in file order; none is empty */
    BRZ_ARRAY(brz_ribbon) ribbons;
    BRZ_ARRAY(brz_emitter_report) emitters; /* in file order */
    int capped_lights;                      /* would shine now, but for an emitter's max_lights */
    int capped_particles; /* not born so far, because of an emitter's max_particles */
    brz_arena arena;
} brz_snapshot;

void brz_snapshot_free(brz_snapshot *snapshot);

/* In seconds; 0 if the scene is not a seamless loop. */
static inline double brz_loop_period(const brz_scene *scene)
{
    return scene->render.loop ? scene->render.frames / scene->render.fps : 0;
}

#endif

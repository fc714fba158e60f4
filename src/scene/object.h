/* The things in a scene, as a tree. */
#ifndef BRZ_SCENE_OBJECT_H
#define BRZ_SCENE_OBJECT_H

#include "scene/camera.h"
#include "scene/emitter.h"
#include "scene/object_type.h"
#include "scene/world.h"

enum { BRZ_MAX_OBJECTS = 100000, BRZ_MAX_DEPTH = 64, BRZ_MAX_CHANGES = 1000 /* in a "set" */ };
enum { BRZ_MAX_NAME = 2048 }; /* bytes, with those that its parents are given */

/* From `begin` up to but not including `end`. */
typedef struct brz_window {
    double begin, end;
} brz_window;

typedef BRZ_ITEMS(brz_window) brz_windows; /* in order, and not overlapping */

typedef enum brz_reactivation { BRZ_RESUME, BRZ_RESTART, BRZ_RESEED } brz_reactivation;

typedef struct brz_object {
    brz_object_type type;
    const char *name;
    BRZ_ITEMS(struct brz_object) children;
    brz_value position, rotation, scale, visible, time_scale;
    brz_aim look_at;
    brz_windows active;
    brz_reactivation reactivate;
    double start, duration; /* a duration of 0 is the scene's */
    bool looping, seed_given;
    int seed;
    union {
        brz_emitter_keys emitter;
        brz_light_keys light;
        brz_tint_keys tint;
        brz_fog_keys fog;
        brz_mesh_keys mesh;
        brz_trail_keys trail;
        brz_beam_keys beam;
        brz_force_field_keys force_field;
        brz_collider_keys collider;
    };

    const char *where; /* for messages */
    /* The newest that the reader had when it finished this object, which is after its children. */
    const brz_reference *last_reference;

    /* Set by brz_objects_link. Objects are numbered in file order, each before its children. */
    const struct brz_object *parent;
    const char *full_name; /* after its parents' names, with dots between */
    int index, end;        /* its descendants run up to `end` */
    int rank;              /* an emitter's is above that of every emitter that starts it */
} brz_object;

typedef BRZ_ITEMS(const brz_object *) brz_numbered_objects;

extern const brz_table brz_object_table;

#endif

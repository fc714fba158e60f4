/* The objects of an effect. Each function adds keys to `json`, from an object's "config". */
#ifndef BRZ_IMPORT_PHOTON_OBJECTS_H
#define BRZ_IMPORT_PHOTON_OBJECTS_H

#include "import/photon/materials.h"

enum { FX_MOST_OBJECTS = 4096, FX_DEEPEST = 24 };

typedef struct fx_object {
    struct fx_effect *effect;
    fx_node data;
    const char *type, *id;
    const char *name;          /* unique in the scene */
    int parent;                /* its index, or -1 */
    bool placed, moves;        /* the second: the timeline moves it or a parent */
    BRZ_ARRAY(fx_node) tracks; /* of the timeline, or for a control track its clips */
} fx_object;

typedef struct fx_effect {
    fx_node data;                    /* its "fxData" */
    const char *file;                /* the asset that holds it; NULL for the input itself */
    const char *name;                /* of its group */
    const struct fx_effect *starter; /* whose particles start it; NULL if it runs from time 0 */
    cJSON *host;                     /* the FX Instance that it hangs under, or NULL */
    int depth;                       /* of that */
    double size_factor;
    fx_object *objects;
    int count;
} fx_effect;

/* objects.c */

/* `stem`, made fit for an object and unique. */
const char *brz_fx_new_name(fx_node node, const char *stem);
/* Appends the effect's objects, as trees, to the list. */
void brz_fx_add_objects(fx_effect *effect, cJSON *roots);
/* The object whose UUID `reference` holds, or NULL. */
fx_object *brz_fx_find(const fx_effect *effect, fx_node reference);
/* "local", "world" or another object's axes. */
cJSON *brz_fx_space(fx_node node, const char *key, const char *otherwise);
/* Sets "duration" and "looping". */
void brz_fx_put_cycle(fx_node config, cJSON *json, const char *key, double ticks);

/* effects.c */

/* The name of a group that holds the effect with this id, or NULL if it is absent. */
const char *brz_fx_start_effect(fx_node node, const char *id, double size_factor);

/* Hangs the effect that an FX Instance names under `json`. */
void brz_fx_place_effect(const fx_object *instance, cJSON *json, int depth);

/* timeline.c */
void brz_fx_bind_tracks(fx_effect *effect);
/* Returns the object, or a group around it. */
cJSON *brz_fx_animate(const fx_object *object, cJSON *json);

/* paint.c. Materials, layer, fixed light, flipbook and custom data. */
void brz_fx_put_paint(fx_node config, cJSON *json, fx_surface *surface);

/* emitter.c and its parts. `width` is our size for each unit of Photon's. */
void brz_fx_emitter(fx_node config, cJSON *json);
bool brz_fx_put_shape(fx_node shape, cJSON *json); /* false if it gives particles no direction */
void brz_fx_put_motion(fx_node config, cJSON *json, double width);
void brz_fx_put_light_emission(fx_node module, cJSON *json, double width);
void brz_fx_put_particle_trails(fx_node module, cJSON *json, double width);

/* ribbons.c */
void brz_fx_trail(fx_node config, cJSON *json);
void brz_fx_ara_trail(fx_node config, cJSON *json);
void brz_fx_beam(fx_node config, cJSON *json);

/* lights.c */
void brz_fx_light(fx_node config, cJSON *json);
void brz_fx_fog(fx_node config, cJSON *json);

/* forces.c */
void brz_fx_force_field(fx_node config, cJSON *json);
void brz_fx_collider(fx_node config, cJSON *json);

/* motion.c. The drag that keeps this share of a speed each tick. */
double brz_fx_drag(double kept);

#endif

/* A scene as plain, validated structs. Once loaded it is constant, and threads may share it. */
#ifndef BRZ_SCENE_SCENE_H
#define BRZ_SCENE_SCENE_H

#include "scene/camera.h"
#include "scene/golden.h"
#include "scene/material.h"
#include "scene/object.h"
#include "scene/object_links.h"
#include "scene/settings.h"
#include "scene/world.h"

typedef struct brz_scene {
    int version;
    const char *schema;
    brz_settings render;
    brz_camera_keys camera;
    brz_world world;
    BRZ_ITEMS(brz_material) materials;
    BRZ_ITEMS(brz_object) objects;
    brz_golden_keys golden;

    const char *file;
    brz_numbered_objects numbered;
    /* A block near the camera. Everything after loading is relative to it ("render space"), so
       that floats are precise enough a million blocks out. It is 0 for most scenes. */
    int origin[3];
    const brz_material *default_material; /* for whatever names none */
    brz_asset *assets;                    /* in the order read */
    int64_t world_file_blocks;            /* all that it stores, even if hidden or overlapped */
    const char *staging;                  /* see brz_scene_staging */
    uint64_t hash;                        /* see brz_scene_hash */
    brz_arena arena;
} brz_scene;

extern const brz_table brz_scene_table;

/* Fills a zeroed scene, leaving assets unloaded. `file` is for messages and relative paths.
   The overrides ("PATH=VALUE") change `json`. */
bool brz_scene_read(brz_scene *scene, const char *file, cJSON *json, const char *const *overrides,
                    int override_count, brz_error *error);

#endif

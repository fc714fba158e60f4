/* Loading scenes. */
#ifndef BRAZIER_SCENE_H
#define BRAZIER_SCENE_H

#include <brazier/error.h>
#include <stdbool.h>

#define BRZ_API __attribute__((visibility("default")))

/* Constant once loaded: any number of threads may use it. */
typedef struct brz_scene brz_scene;

/* Start from {0}. */
typedef struct brz_load_desc {
    const char *path; /* the file to read; other files are found relative to it */
    const char *text; /* if not NULL, the scene's JSON, in place of the file's contents */
    const char *const *overrides; /* "PATH=VALUE", as for --set */
    int override_count;
    const char *const *asset_roots; /* folders, resource packs or jars, as for --assets */
    int asset_root_count;
    bool strict; /* whatever an import has to replace or leave out is an error */
    void (*warn)(void *context, const char *message); /* or NULL */
    void *warn_context;
} brz_load_desc;

BRZ_API brz_scene *brz_scene_load(const brz_load_desc *desc, brz_error *error);
BRZ_API void brz_scene_free(brz_scene *scene);

#endif

/* Loading scenes. */
#ifndef BRAZIER_SCENE_H
#define BRAZIER_SCENE_H

#include <brazier/error.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BRZ_API __attribute__((visibility("default")))

/* Constant once loaded: any number of threads may use it. */
typedef struct brz_scene brz_scene;

typedef struct brz_memory_file {
    const char *path; /* the folder of the file that names it, then the name as written */
    const void *data;
    size_t size;
} brz_memory_file;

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
    const brz_memory_file *files; /* read in place of those on disk */
    int file_count;
    /* Or NULL. Called with each file that is read from disk, before it is known to exist. */
    void (*opened)(void *context, const char *path);
    void *opened_context;
    const char *staging; /* or NULL: from brz_scene_staging, to use in place of framing anew */
} brz_load_desc;

BRZ_API brz_scene *brz_scene_load(const brz_load_desc *desc, brz_error *error);
BRZ_API void brz_scene_free(brz_scene *scene);

/* Of the contents of every file that was read, and of the overrides. */
BRZ_API uint64_t brz_scene_hash(const brz_scene *scene);

/* The floor, camera and motion chosen for an effect or a world, as JSON; NULL for a scene. */
BRZ_API const char *brz_scene_staging(const brz_scene *scene);

/* By its extension: .fx, .fxproj or .fxpack. */
BRZ_API bool brz_is_effect_file(const char *path);

/* The JSON Schema of scene files, and the reference page in Markdown. Release with free(). */
BRZ_API char *brz_scene_schema(void);
BRZ_API char *brz_scene_reference(void);

#endif

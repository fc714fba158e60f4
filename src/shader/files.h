/* Finds the files of shaders and graphs: beside one another, or by "namespace:path" in the asset
 * roots. */
#ifndef BRZ_SHADER_FILES_H
#define BRZ_SHADER_FILES_H

#include "import/roots.h"
#include "shader/stage.h"

typedef struct brz_shader_file {
    const char *path; /* for messages too; one of our own includes is "<NAME>" */
    const char *text; /* NULL if there is no such file */
    bool in_roots;    /* `path` is an asset's name */
} brz_shader_file;

/* Start from {job}. What it reads lives in the job's arena. */
typedef struct brz_shader_files {
    brz_compilation *job;
    brz_roots roots;
    bool roots_open;
} brz_shader_files;

void brz_shader_files_close(brz_shader_files *files);

/* Fails if it is absent. */
bool brz_shader_read(brz_compilation *job, const char *path, brz_shader_file *file);

/* These two leave `text` NULL if it is absent. */
bool brz_shader_find_beside(brz_shader_files *files, const brz_shader_file *from, const char *name,
                            brz_shader_file *file);
bool brz_shader_find_asset(brz_shader_files *files, const char *id, const char *folder,
                           const char *extension, brz_shader_file *file);

/* `name` is a path from `from`, or "namespace:path". NULL is a failure. */
const brz_texture *brz_shader_texture(brz_shader_files *files, const brz_shader_file *from,
                                      const char *name);

#endif

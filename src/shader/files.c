#include "shader/files.h"

#include "base/text.h"

#include <unistd.h>

enum { MOST_MB = 1 };

void brz_shader_files_close(brz_shader_files *files)
{
    if (files->roots_open)
        brz_roots_close(&files->roots);
}

static bool take_text(brz_compilation *job, brz_bytes bytes, brz_shader_file *file)
{
    bool small = bytes.size <= MOST_MB << 20;
    bool plain = small && strlen(bytes.data) == bytes.size;
    if (plain)
        file->text = brz_arena_printf(&job->arena, "%s", bytes.data + brz_bom_length(bytes.data));
    free(bytes.data);
    if (!small)
        return brz_fail(job->error, BRZ_BAD_INPUT,
                        "%s: larger than the limit of %d MB for a shader or graph", file->path,
                        MOST_MB);
    return plain || brz_fail(job->error, BRZ_BAD_INPUT,
                             "%s: it has zero bytes; save it as UTF-8, not UTF-16", file->path);
}

bool brz_shader_read(brz_compilation *job, const char *path, brz_shader_file *file)
{
    brz_bytes bytes;
    *file = (brz_shader_file){.path = path};
    return brz_sources_read_text(job->compiler->sources, path, &bytes, job->error) &&
           take_text(job, bytes, file);
}

/* Most shaders never need them, and a jar is slow to open. */
static bool open_roots(brz_shader_files *files)
{
    brz_compilation *job = files->job;
    if (files->roots_open)
        return true;
    files->roots_open = true;
    return brz_roots_open(&files->roots, job->compiler->sources, job->keys->file, job->error);
}

static bool find_in_roots(brz_shader_files *files, const char *name, brz_shader_file *file)
{
    brz_bytes bytes;
    *file = (brz_shader_file){.path = name, .in_roots = true};
    return open_roots(files) &&
           brz_roots_read_text(&files->roots, name, &bytes, files->job->error) &&
           (!bytes.data || take_text(files->job, bytes, file));
}

bool brz_shader_find_beside(brz_shader_files *files, const brz_shader_file *from, const char *name,
                            brz_shader_file *file)
{
    const char *path = brz_path_beside(&files->job->arena, from->path, name);
    if (from->in_roots)
        return find_in_roots(files, path, file);
    /* It may be held in memory, so the disk is asked only why it could not be read. */
    return brz_shader_read(files->job, path, file) || access(path, F_OK) != 0;
}

bool brz_shader_find_asset(brz_shader_files *files, const char *id, const char *folder,
                           const char *extension, brz_shader_file *file)
{
    return find_in_roots(files, brz_asset_name(&files->job->arena, id, folder, extension), file);
}

const brz_texture *brz_shader_texture(brz_shader_files *files, const brz_shader_file *from,
                                      const char *name)
{
    brz_compilation *job = files->job;
    bool is_id = strchr(name, ':');
    const char *path = is_id ? brz_asset_name(&job->arena, name, "", "")
                             : brz_path_beside(&job->arena, from->path, name);
    if (is_id || from->in_roots) {
        brz_bytes bytes;
        if (!open_roots(files) || !brz_roots_read(&files->roots, path, &bytes, job->error))
            return NULL;
        if (!bytes.data) {
            brz_error_set(job->error, BRZ_BAD_INPUT, "cannot find %s in --assets", name);
            return NULL;
        }
        brz_sources_provide(job->compiler->sources, path, bytes.data, bytes.size);
        free(bytes.data);
    }
    return job->compiler->load_texture(job->compiler->context, path, job->error);
}

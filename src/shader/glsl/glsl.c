/* Finds a material's two stages, in its keys or its Minecraft shader JSON, and compiles them. */
#include "shader/glsl/glsl.h"

#include "shader/glsl/source.h"

#include <string.h>

typedef struct description {
    brz_shader_files files;
    brz_shader_file file; /* the shader JSON, if there is one */
    cJSON *json;
} description;

/* Where the game keeps them: before 1.21.2, since then, and for post passes. */
static bool find_in_assets(description *d, const char *id, const char *extension,
                           brz_shader_file *file)
{
    static const char *const folders[] = {"shaders/core/", "shaders/", "shaders/program/"};
    for (int i = 0; i < BRZ_COUNT(folders) && !file->text; i++)
        if (!brz_shader_find_asset(&d->files, id, folders[i], extension, file))
            return false;
    return file->text ||
           brz_fail(d->files.job->error, BRZ_BAD_INPUT,
                    "cannot find %s%s; give the pack or jar that has it with --assets", id,
                    extension);
}

static bool read_named(description *d, const brz_asset *asset, const char *extension,
                       brz_shader_file *file)
{
    brz_compilation *job = d->files.job;
    if (brz_is_asset_id(asset->name))
        return find_in_assets(d, asset->name, extension, file);
    return brz_shader_read(job, brz_path_beside(&job->arena, asset->file, asset->name), file);
}

static bool read_samplers(description *d)
{
    brz_compilation *job = d->files.job;
    job->unlit = true;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, brz_json_get(d->json, "samplers")) {
        const char *name = cJSON_GetStringValue(brz_json_get(entry, "name"));
        const char *file = cJSON_GetStringValue(brz_json_get(entry, "file"));
        if (!name)
            return brz_fail(job->error, BRZ_BAD_INPUT, "%s: a sampler needs a \"name\"",
                            d->file.path);
        job->unlit &= strcmp(name, "PhotonLightData") != 0;
        const brz_texture *texture = file ? brz_shader_texture(&d->files, &d->file, file) : NULL;
        if (file && !texture)
            return brz_fail_within(job->error, "%s", d->file.path);
        *BRZ_PUSH(&job->default_samplers) = (brz_named_texture){name, texture};
    }
    return true;
}

static bool read_defines(description *d)
{
    brz_compilation *job = d->files.job;
    const cJSON *defines = brz_json_get(d->json, "defines"), *entry;
    const cJSON *lists[] = {brz_json_get(defines, "flags"), brz_json_get(defines, "values")};
    for (int i = 0; i < BRZ_COUNT(lists); i++) {
        cJSON_ArrayForEach (entry, lists[i]) {
            if (!cJSON_IsString(entry))
                return brz_fail(job->error, BRZ_BAD_INPUT,
                                "%s: each of \"defines\" must be in quotes, as in \"1\"",
                                d->file.path);
            *BRZ_PUSH(&job->defines) =
                brz_arena_printf(&job->arena, "#define %s %s", entry->string ? entry->string : "",
                                 entry->valuestring);
        }
    }
    return true;
}

static bool read_description(description *d)
{
    brz_compilation *job = d->files.job;
    if (!job->keys->shader.name)
        return true;
    if (!read_named(d, &job->keys->shader, ".json", &d->file))
        return false;
    d->json = brz_json_parse(d->file.path, d->file.text, strlen(d->file.text), job->error);
    if (!d->json)
        return false;
    job->defaults = brz_json_get(d->json, "uniforms");
    return read_defines(d) && read_samplers(d);
}

/* Leaves `file` empty for the default vertex stage. A post pass always has that. */
static bool find_stage(description *d, bool vertex, brz_shader_file *file)
{
    brz_compilation *job = d->files.job;
    const brz_asset *asset = vertex ? &job->keys->vertex : &job->keys->fragment;
    const char *extension = vertex ? ".vsh" : ".fsh";
    const char *id =
        asset->name ? asset->name
                    : cJSON_GetStringValue(brz_json_get(d->json, vertex ? "vertex" : "fragment"));
    if (vertex && asset->name && !job->material)
        return brz_fail(job->error, BRZ_BAD_INPUT,
                        "a post pass has no vertex stage; remove \"vertex\"");
    if (vertex && (!id || !job->material || strcmp(id, "photon:particle") == 0))
        return true;
    if (asset->name)
        return read_named(d, asset, extension, file);
    if (!id)
        return brz_fail(job->error, BRZ_BAD_INPUT, "%s: needs \"fragment\"", d->file.path);
    const char *name = id + strlen(id);
    while (name > id && name[-1] != ':' && name[-1] != '/')
        name--;
    return brz_shader_find_beside(&d->files, &d->file,
                                  brz_arena_printf(&job->arena, "%s%s", name, extension), file) &&
           (find_in_assets(d, id, extension, file) ||
            brz_fail_within(job->error, "%s", d->file.path));
}

static bool compile_stage(description *d, brz_stage_kind kind)
{
    brz_shader_file file = {0};
    if (!find_stage(d, kind == BRZ_VERTEX_STAGE, &file))
        return false;
    if (!file.text)
        return true;
    const char *source = brz_shader_source(&d->files, &file, kind);
    if (!source)
        return false;
    brz_stage stage;
    brz_stage_init(&stage, d->files.job, kind);
    bool compiled = brz_compile_glsl_stage(&stage, source, file.path);
    brz_stage_free(&stage);
    return compiled;
}

bool brz_compile_glsl(brz_compilation *job)
{
    description d = {.files = {.job = job}};
    bool compiled = read_description(&d) && compile_stage(&d, BRZ_VERTEX_STAGE) &&
                    compile_stage(&d, job->material ? BRZ_FRAGMENT_STAGE : BRZ_POST_STAGE);
    cJSON_Delete(d.json);
    brz_shader_files_close(&d.files);
    return compiled;
}

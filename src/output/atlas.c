#include "base/file.h"
#include "output/files.h"
#include "output/job.h"
#include "output/sheet.h"

#include <string.h>

static void add_size(cJSON *json, int width, int height)
{
    cJSON_AddNumberToObject(json, "w", width);
    cJSON_AddNumberToObject(json, "h", height);
}

static void add_box(cJSON *parent, const char *key, brz_sprite_box box)
{
    cJSON *json = cJSON_AddObjectToObject(parent, key);
    cJSON_AddNumberToObject(json, "x", box.x);
    cJSON_AddNumberToObject(json, "y", box.y);
    add_size(json, box.width, box.height);
}

static void add_frame(cJSON *json, const brz_render_job *job, const brz_sheet_cell *cell,
                      double rate)
{
    const brz_sprite_box kept = cell->kept;
    add_box(json, "frame", (brz_sprite_box){cell->x, cell->y, kept.width, kept.height});
    cJSON_AddFalseToObject(json, "rotated");
    cJSON_AddBoolToObject(json, "trimmed",
                          kept.width < job->info.width || kept.height < job->info.height);
    add_box(json, "spriteSourceSize", kept);
    add_size(cJSON_AddObjectToObject(json, "sourceSize"), job->info.width, job->info.height);
    cJSON_AddNumberToObject(json, "duration", 1000 / rate);
}

/* The way to the sheet from the atlas's folder. Both folders exist by now. */
static const char *way_to_sheet(brz_arena *arena, const brz_render_job *job)
{
    char *from = realpath(brz_path_beside(arena, job->atlas, "."), NULL);
    char *to = realpath(brz_path_beside(arena, job->path.before, "."), NULL);
    const char *way = basename(job->path.before);
    if (from && to) {
        const char *start = brz_arena_printf(arena, "%s/", from[1] ? from : "");
        way = brz_arena_printf(arena, "%s/%s", to[1] ? to : "", way);
        size_t shared = 0;
        for (size_t i = 0; start[i] && start[i] == way[i]; i++)
            shared = start[i] == '/' ? i + 1 : shared;
        way += shared;
        for (const char *rest = start + shared; (rest = strchr(rest, '/')); rest++)
            way = brz_arena_printf(arena, "../%s", way);
    }
    free(from);
    free(to);
    return way;
}

static void format_note(const brz_render_job *job, char note[BRZ_NOTE_SIZE])
{
    brz_stamp stamp = brz_job_stamp(job, job->listed.items[0]);
    brz_stamp_format(&stamp, note);
}

char *brz_atlas_print(const brz_render_job *job, const brz_sheet_cell *cells, const int size[2])
{
    brz_arena arena = {0};
    const double rate = brz_job_play_rate(job);
    cJSON *atlas = cJSON_CreateObject(), *frames = cJSON_AddObjectToObject(atlas, "frames");
    cJSON *order = cJSON_AddArrayToObject(cJSON_AddObjectToObject(atlas, "animations"), job->name);
    for (size_t i = 0; i < job->listed.count; i++) {
        const char *name = brz_arena_printf(&arena, "%s_%04d", job->name, job->listed.items[i]);
        add_frame(cJSON_AddObjectToObject(frames, name), job, &cells[i], rate);
        cJSON_AddItemToArray(order, cJSON_CreateString(name));
    }
    char note[BRZ_NOTE_SIZE];
    format_note(job, note);
    cJSON *meta = cJSON_AddObjectToObject(atlas, "meta");
    cJSON_AddStringToObject(meta, "app", "brazier");
    cJSON_AddStringToObject(meta, "version", BRZ_VERSION);
    cJSON_AddStringToObject(meta, "image", way_to_sheet(&arena, job));
    cJSON_AddStringToObject(meta, "format", brz_job_is_opaque(job) ? "RGB888" : "RGBA8888");
    add_size(cJSON_AddObjectToObject(meta, "size"), size[0], size[1]);
    cJSON_AddStringToObject(meta, "scale", "1");
    cJSON_AddNumberToObject(meta, "frameRate", rate);
    cJSON_AddBoolToObject(meta, "loop", job->info.loop);
    cJSON_AddBoolToObject(meta, "premultipliedAlpha",
                          job->scene->render.output.alpha == BRZ_PREMULTIPLIED_ALPHA);
    cJSON_AddStringToObject(meta, "stamp", note);
    char *text = cJSON_Print(atlas);
    if (!text)
        brz_out_of_memory();
    cJSON_Delete(atlas);
    brz_arena_free(&arena);
    return text;
}

static cJSON *read_atlas(const char *path)
{
    brz_bytes file;
    brz_error unreadable;
    if (!brz_file_read(path, &file, &unreadable))
        return NULL;
    cJSON *atlas = brz_json_parse(path, file.data, file.size, &unreadable);
    free(file.data);
    return atlas;
}

static bool meta_is(const cJSON *atlas, const char *key, const char *wanted)
{
    const char *text = cJSON_GetStringValue(brz_json_get(brz_json_get(atlas, "meta"), key));
    return text && strcmp(text, wanted) == 0;
}

bool brz_atlas_is_current(const brz_render_job *job)
{
    char note[BRZ_NOTE_SIZE];
    format_note(job, note);
    brz_arena arena = {0};
    cJSON *atlas = read_atlas(job->atlas);
    bool current = meta_is(atlas, "stamp", note) &&
                   meta_is(atlas, "image", way_to_sheet(&arena, job)) &&
                   brz_json_get(brz_json_get(atlas, "animations"), job->name);
    cJSON_Delete(atlas);
    brz_arena_free(&arena);
    return current;
}

bool brz_atlas_is_taken(const char *path)
{
    if (!brz_holds_data(path))
        return false;
    cJSON *atlas = read_atlas(path);
    bool taken = !meta_is(atlas, "app", "brazier");
    cJSON_Delete(atlas);
    return taken;
}

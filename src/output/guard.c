#include "output/guard.h"

#include "base/file.h"
#include "output/files.h"
#include "output/sheet.h"
#include "output/target.h"
#include "output/writer.h"

#include <dirent.h>
#include <string.h>

static int compare_identities(const void *first, const void *second)
{
    const struct stat *a = &(*(const brz_input_file *const *)first)->status;
    const struct stat *b = &(*(const brz_input_file *const *)second)->status;
    if (a->st_ino != b->st_ino)
        return a->st_ino < b->st_ino ? -1 : 1;
    return (a->st_dev > b->st_dev) - (a->st_dev < b->st_dev);
}

brz_input_set brz_inputs_gather(const brz_batch *batch)
{
    brz_input_set inputs = {0};
    for (size_t i = 0; i < batch->jobs.count; i++)
        for (size_t n = 0; n < batch->jobs.items[i].inputs.count; n++)
            *BRZ_PUSH(&inputs) = &batch->jobs.items[i].inputs.items[n];
    if (inputs.count)
        qsort(inputs.items, inputs.count, sizeof *inputs.items, compare_identities);
    return inputs;
}

static bool is_input(const brz_input_set *inputs, const char *path)
{
    brz_input_file file, *key = &file;
    return inputs->count && stat(path, &file.status) == 0 && S_ISREG(file.status.st_mode) &&
           bsearch(&key, inputs->items, inputs->count, sizeof key, compare_identities);
}

static size_t file_count(const brz_render_job *job, const brz_frames *frames)
{
    return job->path.digits ? frames->count : BRZ_MIN(frames->count, 1);
}

static bool spares_inputs(const brz_render_job *job, const brz_input_set *inputs, brz_arena *arena,
                          brz_error *error)
{
    for (size_t i = 0; i < file_count(job, &job->listed); i++) {
        const char *path = brz_pattern_path(arena, &job->path, job->listed.items[i]);
        if (is_input(inputs, path))
            return brz_fail(error, BRZ_BAD_INPUT,
                            "%s: is an input, and would be overwritten; choose another output",
                            path);
    }
    if (job->atlas && (is_input(inputs, job->atlas) || brz_atlas_is_taken(job->atlas)))
        return brz_fail(
            error, BRZ_BAD_INPUT,
            "%s: is %s, and the atlas would overwrite it; name the sheet differently, or "
            "give --atlas FILE",
            job->atlas, is_input(inputs, job->atlas) ? "an input" : "not an atlas of brazier's");
    return true;
}

/* The file's true path, from the working folder if it is in there, so that a project can move. */
static const char *identify(brz_arena *arena, const char *path)
{
    char *whole = realpath(path, NULL), *here = realpath(".", NULL);
    size_t length = here ? strlen(here) : 0;
    if (whole)
        path = here && strncmp(whole, here, length) == 0 && whole[length] == '/'
                   ? whole + length + 1
                   : whole;
    path = brz_arena_printf(arena, "%s", path);
    free(whole);
    free(here);
    return path;
}

static bool holds_files(const char *folder)
{
    DIR *listing = opendir(folder);
    bool found = false;
    for (const struct dirent *entry; listing && !found && (entry = readdir(listing));)
        found = strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    if (listing)
        closedir(listing);
    return found;
}

/* A folder that no scene has claimed may be another program's. Other shards look after their own
   frames, which they may be writing by now. */
static bool spares_strangers(const brz_render_job *job, const char *folder, brz_arena *arena,
                             brz_error *error)
{
    for (size_t i = 0; i < file_count(job, &job->frames); i++) {
        const char *path = brz_pattern_path(arena, &job->path, job->frames.items[i]);
        if (brz_holds_data(path) && !brz_stamp_read(path, &(brz_stamp){0}))
            return brz_fail(error, BRZ_BAD_INPUT,
                            "%s: has no record that brazier made it; choose another output, or "
                            "replace it with -o %s",
                            path, folder);
    }
    return true;
}

/* Whether -o names, as a folder, the one that the job would use without it. */
static bool names_default_folder(const brz_render_job *job, const char *folder, brz_arena *arena)
{
    const char *own = brz_arena_printf(arena, BRZ_DEFAULT_FOLDER "/%s", job->name);
    return job->batch->target.is_folder &&
           strcmp(identify(arena, folder), identify(arena, own)) == 0;
}

/* Scenes of one name in different folders share a default folder. A file beside it names the scene
   whose frames it holds. Naming the folder with -o takes it over. */
static bool claim_default_folder(const brz_render_job *job, brz_arena *arena, brz_error *error)
{
    const char *folder = brz_path_beside(arena, job->path.before, "");
    const bool named = job->batch->request.output;
    if (named && !names_default_folder(job, folder, arena))
        return true;
    const char *marker = brz_arena_printf(arena, BRZ_DEFAULT_FOLDER "/.%s.scene", job->name);
    const char *scene = identify(arena, job->load.path);
    brz_bytes owner;
    bool marked = brz_file_read(marker, &owner, error);
    bool ours = marked && strcmp(owner.data, scene) == 0;
    if (!ours && !named && marked && holds_files(folder)) {
        brz_error_set(error, BRZ_BAD_INPUT,
                      "%s: holds the frames of %s, not of %s; choose another output, or replace "
                      "them with -o %s",
                      folder, owner.data, scene, folder);
        free(owner.data);
        return false;
    }
    free(owner.data);
    return ours || ((named || spares_strangers(job, folder, arena, error)) &&
                    brz_write_file(marker, scene, strlen(scene), error));
}

static bool can_write(const char *path, brz_error *error)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)))
        return true; /* trying a pipe would end its reader */
    brz_atomic trial;
    bool opened = brz_atomic_open(&trial, path, error);
    brz_atomic_discard(&trial);
    return opened;
}

bool brz_guard_outputs(const brz_render_job *job, const brz_input_set *inputs, brz_error *error)
{
    brz_arena arena = {0};
    bool safe = spares_inputs(job, inputs, &arena, error) &&
                can_write(brz_pattern_path(&arena, &job->path, job->listed.items[0]), error) &&
                (!job->atlas || can_write(job->atlas, error)) &&
                claim_default_folder(job, &arena, error);
    brz_arena_free(&arena);
    return safe;
}

/* A frame that this run does not replace, and that the scene as it is now would not give. A picture
   that should have a stamp and has none is someone else's. */
static bool is_leftover(const brz_render_job *job, const char *path, int frame)
{
    if (frame < 0 || brz_frames_contain(&job->listed, frame))
        return false;
    if (job->batch->target.format->seal == BRZ_UNSEALED)
        return frame >= job->info.frames;
    brz_stamp found, current = brz_job_stamp(job, frame);
    return brz_stamp_read(path, &found) && !found.golden && !brz_stamps_equal(&found, &current);
}

/* Left by a run that was killed. Those of other shards may be in use. */
static bool is_abandoned(const brz_render_job *job, brz_arena *arena, const char *name)
{
    const char *target = brz_temporary_target(arena, name);
    if (!target || !job->path.digits)
        return target && strcmp(target, basename(job->path.before)) == 0;
    return brz_frames_contain(&job->frames, brz_pattern_match(&job->path, target));
}

bool brz_sweep_leftovers(const brz_render_job *job, const brz_input_set *inputs, brz_error *error)
{
    const bool clean = job->batch->request.clean;
    if (job->batch->target.in_place || (!job->path.digits && !clean))
        return true;
    brz_arena arena = {0};
    brz_frames left = {0};
    bool swept = true;
    DIR *listing = opendir(brz_path_beside(&arena, job->path.before, "."));
    for (const struct dirent *entry; listing && swept && (entry = readdir(listing));) {
        int frame = brz_pattern_match(&job->path, entry->d_name);
        if (frame < 0 && !(clean && is_abandoned(job, &arena, entry->d_name)))
            continue;
        const char *path = brz_path_beside(&arena, job->path.before, entry->d_name);
        if ((frame >= 0 && !is_leftover(job, path, frame)) || is_input(inputs, path))
            continue;
        if (!clean)
            *BRZ_PUSH(&left) = frame;
        else
            swept = brz_delete_file(path, error);
    }
    if (listing)
        closedir(listing);
    if (left.count) {
        brz_frames_sort(&left);
        brz_job_warn(job,
                     "%s: frame%s %.200s %s left from an earlier run, starting with %s; --clean "
                     "deletes them",
                     brz_target_describe(&arena, job), left.count > 1 ? "s" : "",
                     brz_frames_describe(&arena, &left), left.count > 1 ? "are" : "is",
                     basename(brz_pattern_path(&arena, &job->path, left.items[0])));
    }
    free(left.items);
    brz_arena_free(&arena);
    return swept;
}

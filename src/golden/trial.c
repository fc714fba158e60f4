#include "golden/trial.h"

#include "base/file.h"
#include "golden/showing.h"
#include "output/atomic.h"
#include "output/stamp.h"

#include <string.h>
#include <unistd.h>

static bool give_up(brz_trial *trial, const brz_error *error)
{
    brz_case_add(trial->item, error->status == BRZ_CANNOT_WRITE ? BRZ_UNWRITABLE : BRZ_BROKEN, NULL,
                 error->message);
    return false;
}

static const char *cause(brz_arena *arena, const char *path, const brz_stamp *now)
{
    brz_stamp then;
    if (!brz_stamp_read(path, &then))
        return "The golden does not record what it was made from.";
    const char *scene = then.inputs == now->inputs
                            ? "The scene is unchanged"
                            : "The scene changed (its file, its assets or its overrides)";
    if (then.frame != now->frame)
        return brz_arena_printf(arena, "The golden was made from frame %d.", then.frame);
    if (then.pixel_revision != now->pixel_revision)
        return brz_arena_printf(arena, "%s; the renderer changed, from pixel revision %d to %d.",
                                scene, then.pixel_revision, now->pixel_revision);
    if (then.inputs != now->inputs)
        return brz_arena_printf(arena, "%s; the pixel revision did not.", scene);
    if (then.build != now->build)
        return "The scene is unchanged; the renderer changed, though its pixel revision did not.";
    return "Neither the scene nor the renderer changed: the golden was edited, or this is a fault "
           "in brazier.";
}

static brz_check *judge(brz_case *item, const char *label, const char *path, brz_image *expected,
                        const brz_image *actual)
{
    brz_error error;
    if (access(path, F_OK) != 0)
        return brz_case_add(item, BRZ_MISSING, label,
                            brz_arena_printf(&item->arena, "there is no golden image %s", path));
    if (!brz_image_read(path, expected, &error))
        return brz_case_add(item, BRZ_UNREADABLE, label, error.message);
    return brz_case_compare(item, label, expected, actual);
}

static bool write_golden(const char *path, const brz_image *image, bool opaque,
                         const brz_stamp *stamp, brz_error *error)
{
    brz_encoder encoder = {0};
    bool written = brz_encode_stamped(&encoder, brz_format_named("png"), image,
                                      (brz_encode_desc){.opaque = opaque}, stamp, error) &&
                   brz_write_file(path, encoder.file.items, encoder.file.count, error);
    brz_encoder_free(&encoder);
    return written;
}

static void check_frame(brz_trial *trial, const brz_scene *scene, int frame,
                        const brz_image *actual)
{
    brz_arena *arena = &trial->item->arena;
    const char *path = brz_golden_path(trial->store, arena, trial->subject->key, frame);
    brz_stamp stamp = brz_stamp_frame(scene, frame);
    stamp.golden = true;
    brz_image expected = {0};
    brz_check *check =
        judge(trial->item, brz_arena_printf(arena, "frame %d", frame), path, &expected, actual);
    if (check->outcome == BRZ_DIFFERS || check->outcome == BRZ_RESIZED)
        check->cause = cause(arena, path, &stamp);
    if (trial->suite->update && check->outcome != BRZ_SAME) {
        brz_error error;
        bool added = check->outcome == BRZ_MISSING;
        check->outcome = added ? BRZ_ADDED : BRZ_UPDATED;
        check->message = added ? path : check->message;
        if (!write_golden(path, actual, !scene->render.background.transparent, &stamp, &error)) {
            check->outcome = BRZ_UNWRITABLE;
            check->message = brz_arena_printf(arena, "%s", error.message);
        }
    }
    brz_results_illustrate(trial->results, check, &expected, actual);
    free(expected.pixels);
}

/* Gives the first frame, or NULL if none of them shows anything. */
static const brz_image *first_unless_all_blank(brz_trial *trial, const brz_scene *scene,
                                               brz_renderer *renderer)
{
    const brz_frames *frames = &trial->frames;
    brz_error error;
    const brz_image *image;
    size_t seen = 0;
    do
        image = brz_render(renderer, frames->items[seen++], BRZ_RGBA8, &error);
    while (image && !scene->golden.allow_blank && brz_is_blank(image) && seen < frames->count);
    if (image && !scene->golden.allow_blank && brz_is_blank(image)) {
        brz_arena *arena = &trial->item->arena;
        brz_case_add(trial->item, BRZ_BLANK, NULL,
                     brz_arena_printf(arena,
                                      "every tested frame (%s) is blank; name frames that show "
                                      "something in golden.frames, or set golden.allow_blank",
                                      brz_frames_describe(arena, frames)));
        return NULL;
    }
    if (image && seen > 1)
        image = brz_render(renderer, frames->items[0], BRZ_RGBA8, &error);
    if (!image)
        give_up(trial, &error);
    return image;
}

/* Without its staging, an effect would be framed anew, and that could hide a change in its size. */
static bool keep_staging(brz_trial *trial, const brz_scene *scene, const char *path)
{
    const char *staging = brz_scene_staging(scene);
    brz_error error;
    if (!staging || access(path, F_OK) == 0)
        return true;
    if (trial->suite->update)
        return brz_write_file(path, staging, strlen(staging), &error) || give_up(trial, &error);
    brz_case_add(trial->item, BRZ_MISSING, "staging",
                 brz_arena_printf(&trial->item->arena, "there is no stored staging %s", path));
    return true;
}

static bool check_frames(brz_trial *trial, const brz_scene *scene, const char *staging_path)
{
    brz_renderer *renderer = brz_renderer_create(scene);
    const brz_image *image = first_unless_all_blank(trial, scene, renderer);
    bool going = image && keep_staging(trial, scene, staging_path);
    for (size_t i = 0; going && i < trial->frames.count; i++) {
        brz_error error;
        if (i > 0)
            image = brz_render(renderer, trial->frames.items[i], BRZ_RGBA8, &error);
        if (image)
            check_frame(trial, scene, trial->frames.items[i], image);
        else
            going = give_up(trial, &error);
    }
    brz_renderer_free(renderer);
    return going;
}

static bool choose_frames(brz_trial *trial, const brz_scene *scene)
{
    const char *list = trial->suite->frames ? trial->suite->frames : scene->golden.frames;
    brz_error error;
    if (!list)
        return brz_showing_frames(scene, &trial->frames, &error) || give_up(trial, &error);
    if (brz_frames_parse(list, scene->render.frames, &trial->frames, &error))
        return true;
    brz_error_prefix(&error, "%s", trial->suite->frames ? "--frames" : "golden.frames");
    return give_up(trial, &error);
}

static bool overrides_size(const brz_load_desc *desc)
{
    for (int i = 0; i < desc->override_count; i++)
        if (strncmp(desc->overrides[i], "render.size", strlen("render.size")) == 0)
            return true;
    return false;
}

static brz_scene *load(const brz_trial *trial, const char *staging_path, brz_error *error)
{
    brz_bytes staging = {0};
    if (access(staging_path, F_OK) == 0 && !brz_file_read(staging_path, &staging, error))
        return NULL;
    brz_load_desc desc = trial->suite->load;
    desc.path = trial->subject->path;
    desc.staging = staging.data;
    brz_scene *scene = brz_scene_load(&desc, error);
    if (!scene && staging.data)
        brz_error_prefix(error, "staged by %s", staging_path);
    free(staging.data);
    if (scene && scene->golden.size[0] && !overrides_size(&desc))
        memcpy(scene->render.size, scene->golden.size, sizeof scene->render.size);
    return scene;
}

bool brz_trial_run(brz_trial *trial)
{
    brz_case *item = trial->item;
    const char *staging_path = brz_staging_path(trial->store, &item->arena, trial->subject->key);
    brz_error error;
    brz_scene *scene = load(trial, staging_path, &error);
    if (!scene)
        return give_up(trial, &error);
    bool tested = true;
    if (scene->golden.skip) {
        brz_case_add(item, BRZ_SKIPPED, NULL, "golden.skip is set");
    } else {
        item->tolerance =
            trial->suite->tolerance ? *trial->suite->tolerance : scene->golden.tolerance;
        tested = choose_frames(trial, scene) && check_frames(trial, scene, staging_path);
    }
    brz_scene_free(scene);
    return tested;
}

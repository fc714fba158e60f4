/* No key is accepted and then ignored: each has some value that changes the pictures. */
#include "base/index.h"
#include "image/image.h"
#include "key_trials.h"

#include <fnmatch.h>
#include <omp.h>
#include <setjmp.h>
#include <stdarg.h>
#include <xxhash.h>

#include <cmocka.h>

/* Left to their own tests: keys that are not about pixels, those of an include, which is expanded
   before --set applies, and those that are only there to be refused. */
static const char not_in_pixels[] =
    "@(scene.$schema|scene.version|golden.*|tolerance.*|"
    "object:include.*|@(trails|object:trail|object:beam).light_emission)";

/* 0 if the scene is refused. */
static uint64_t fingerprint(const settings *changes, brz_error *error)
{
    brz_scene *scene = load_trial(changes, error);
    if (!scene)
        return 0;
    brz_scene_info info = brz_scene_describe(scene);
    brz_renderer *renderer = brz_renderer_create(scene);
    uint64_t hash = info.frames;
    for (int frame = 3; hash && frame < BRZ_MIN(info.frames, 8); frame += 4) {
        const brz_image *image = brz_render(renderer, frame, BRZ_RGBA16, error);
        hash = image ? XXH3_64bits_withSeed(image->pixels, brz_image_size(image), hash) : 0;
    }
    brz_renderer_free(renderer);
    brz_scene_free(scene);
    return hash;
}

static bool has_effect(brz_arena *arena, const key_trial *trial)
{
    brz_error error = {0};
    uint64_t before = fingerprint(&trial->context, &error);
    settings changes = trial->context;
    changes.count++;
    const char *value;
    for (int n = 0; before && (value = trial_value(arena, trial, n)); n++) {
        changes.items[changes.count - 1] = brz_arena_printf(arena, "%s=%s", trial->path, value);
        uint64_t after = fingerprint(&changes, &(brz_error){0});
        if (after && after != before)
            return true;
    }
    if (!before)
        print_error("%s cannot be tried: %s\n", trial->name, error.message);
    return false;
}

static void every_key_changes_the_picture(void **state)
{
    (void)state;
    brz_arena arena = {0};
    key_trials trials = list_key_trials(&arena);
    brz_index passed = {0}; /* a row that several types or tables share need show only once */
    int idle = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (const key_trial *trial = trials.items; trial < trials.items + trials.count; trial++) {
            if (fnmatch(not_in_pixels, trial->name, FNM_EXTMATCH) == 0 ||
                brz_index_find(&passed, &trial->field, sizeof trial->field) >= 0)
                continue;
            if (pass == 1)
                idle++, print_error("%s has no effect at %s\n", trial->name, trial->path);
            else if (has_effect(&arena, trial))
                brz_index_add(&passed, &trial->field, sizeof trial->field);
        }
    }
    print_message("%zu keys have an effect\n", passed.keys.count);
    assert_true(passed.keys.count > 300);
    brz_index_free(&passed);
    free(trials.items);
    brz_arena_free(&arena);
    assert_int_equal(idle, 0);
}

int main(void)
{
    omp_set_num_threads(1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_key_changes_the_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

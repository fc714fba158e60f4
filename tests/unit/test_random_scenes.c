/* Any scene that loads renders, with no NaN, hang or crash. BRAZIER_SEEDS=FIRST-LAST tries others.
 */
#include "base/random.h"
#include "key_trials.h"
#include "render/draw.h"
#include "sim/simulation.h"

#include <math.h>
#include <omp.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { CHANGES = 8, SECONDS_TO_HANG = 120 };

/* Zeros, opposites and far places, where a division or a conversion may go wrong. */
static const char *const awkward[] = {"0",
                                      "1e-30",
                                      "-1",
                                      "180",
                                      "[0, 0]",
                                      "[1, 1]",
                                      "[0, 0, 0]",
                                      "[0, -1, 0]",
                                      "[0, 1, 0]",
                                      "[0, 0, 0, 0]",
                                      "[1e6, 0, -1e6]",
                                      "[-1, 0.5, -0.5]",
                                      "[0.5, 2.5, 5]",
                                      "[1e-30, 0, 1]"};

/* Each takes a value twice. */
static const char *const forms[] = {
    "{\"random\": [%s, %s]}",          "{\"keys\": [[0, %s], [1, %s]], \"ease\": \"elastic_out\"}",
    "{\"curve\": [[0, %s], [0, %s]]}", "{\"wobble\": [%s, %s]}",
    "{\"multiply\": [%s, %s]}",        "{\"by_speed\": [[0, %s], [1, %s]], \"repeat\": \"loop\"}"};

static uint32_t next(uint32_t *state, size_t count)
{
    *state = brz_hash(*state, 1);
    return *state % count;
}

static const char *random_constant(brz_arena *arena, const key_trial *trial, uint32_t *state)
{
    int count = 0;
    while (trial_value(arena, trial, count))
        count++;
    return count == 0 || next(state, 2) ? awkward[next(state, BRZ_COUNT(awkward))]
                                        : trial_value(arena, trial, (int)next(state, count));
}

static bool loads(const settings *changes)
{
    brz_scene *scene = load_trial(changes, &(brz_error){0});
    brz_scene_free(scene);
    return scene;
}

/* Leaves the settings as they were if no value will do. */
static void change_at_random(brz_arena *arena, const key_trial *trial, settings *changes,
                             uint32_t *state)
{
    settings tried = *changes;
    for (int i = 0; i < trial->context.count; i++) {
        bool is_set = false;
        for (int j = 0; j < changes->count; j++)
            is_set |= strcmp(changes->items[j], trial->context.items[i]) == 0;
        if (!is_set && tried.count < MOST_SETTINGS - 1)
            tried.items[tried.count++] = trial->context.items[i];
    }
    if (tried.count == MOST_SETTINGS || !loads(&tried))
        return;
    for (int attempt = 0; attempt < 12; attempt++) {
        const char *value = random_constant(arena, trial, state);
        if (trial->field->forms && next(state, 3) == 0) {
            const char *other = random_constant(arena, trial, state);
            value = brz_arena_printf(arena, forms[next(state, BRZ_COUNT(forms))], value, other);
        }
        *changes = tried;
        changes->items[changes->count++] = brz_arena_printf(arena, "%s=%s", trial->path, value);
        if (loads(changes))
            return;
        changes->count--;
    }
}

/* Looks at the light itself, since storing a pixel turns NaN into black. */
static void find_nan(void *found, const brz_canvas *part, int x, int y)
{
    (void)x, (void)y;
    const float *planes[] = {part->color[0], part->color[1], part->color[2], part->transmittance};
    for (int plane = 0; plane < 4 && planes[plane]; plane++)
        for (int i = 0; i < part->width * part->height; i++)
            *(bool *)found |=
                isnan(planes[plane][i / part->width * part->stride + i % part->width]) != 0;
}

/* NULL if all is well, as it is when a frame is refused for passing a limit. */
static const char *fault_in(const settings *changes, brz_error *error)
{
    brz_scene *scene = load_trial(changes, error);
    brz_simulation *simulation = brz_simulation_create(scene);
    brz_drawer *drawer = brz_drawer_create();
    brz_snapshot snapshot = {0};
    bool drawn = true, has_nan = false;
    for (int moment = 0; drawn && moment < 3; moment++)
        drawn =
            brz_simulation_snapshot(simulation, 0.62 * moment, &snapshot, error) &&
            brz_draw(drawer, scene, &snapshot, find_nan, &has_nan, &(brz_draw_report){0}, error);
    brz_snapshot_free(&snapshot);
    brz_drawer_free(drawer);
    brz_simulation_free(simulation);
    brz_scene_free(scene);
    return has_nan                                    ? "a pixel is NaN"
           : drawn || strstr(error->message, "limit") ? NULL
                                                      : error->message;
}

static void valid_scenes_render(void **state)
{
    (void)state;
    brz_arena arena = {0};
    key_trials trials = list_key_trials(&arena);
    char *range = getenv("BRAZIER_SEEDS");
    long first = range ? strtol(range, &range, 10) : 1,
         last = range ? labs(strtol(range, NULL, 10)) : 100;
    int faults = 0;
    for (long seed = first; seed <= last; seed++) {
        settings changes = {0};
        uint32_t random = (uint32_t)seed;
        /* Neighbours in the list belong together, so they are the ones likely to interact. */
        size_t near = next(&random, trials.count);
        alarm(SECONDS_TO_HANG);
        for (int i = 0; i < CHANGES; i++) {
            size_t pick = near + next(&random, i % 3 == 2 ? trials.count : 24);
            change_at_random(&arena, &trials.items[pick % trials.count], &changes, &random);
        }
        for (int i = 0; first == last && i < changes.count; i++)
            print_message("--set '%s'\n", changes.items[i]);
        brz_error error;
        const char *fault = fault_in(&changes, &error);
        if (fault)
            print_error("seed %ld: %s\n", seed, fault);
        faults += fault != NULL;
    }
    alarm(0);
    free(trials.items);
    brz_arena_free(&arena);
    assert_int_equal(faults, 0);
}

int main(void)
{
    omp_set_num_threads(1);
    const struct CMUnitTest tests[] = {cmocka_unit_test(valid_scenes_render)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

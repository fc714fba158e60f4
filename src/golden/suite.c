#include "golden/suite.h"

#include "base/parallel.h"
#include "golden/text.h"
#include "golden/trial.h"
#include "output/files.h"

#include <omp.h>

typedef struct run {
    const brz_suite_desc *desc;
    brz_results *results;
    brz_store store;
    brz_subjects subjects;
} run;

static const char *with_option(brz_arena *arena, const char *command, const char *option,
                               const char *value)
{
    return value ? brz_arena_printf(arena, "%s %s %s", command, option,
                                    brz_shell_quoted(arena, value))
                 : command;
}

static const char *with_operand(brz_arena *arena, const char *command, const char *path)
{
    return brz_arena_printf(arena, "%s %s%s", command, *path == '-' ? "./" : "",
                            brz_shell_quoted(arena, path));
}

/* This run again, for one input or (if `path` is NULL) for all, so that it accepts the changes. */
static const char *accepting(brz_arena *arena, const brz_suite_desc *desc, const char *path,
                             bool update, bool prune)
{
    const char *command = path ? with_operand(arena, "brazier test", path) : "brazier test";
    for (int i = 0; !path && i < desc->operand_count; i++)
        command = with_operand(arena, command, desc->operands[i]);
    command = with_option(arena, command, "--golden", desc->golden);
    command = with_option(arena, command, "--frames", desc->frames);
    for (int i = 0; i < desc->load.override_count; i++)
        command = with_option(arena, command, "--set", desc->load.overrides[i]);
    for (int i = 0; i < desc->load.asset_root_count; i++)
        command = with_option(arena, command, "--assets", desc->load.asset_roots[i]);
    return brz_arena_printf(arena, "%s%s%s", command, update ? " --update" : "",
                            prune ? " --prune" : "");
}

static bool an_update_mends(brz_outcome outcome)
{
    return outcome == BRZ_DIFFERS || outcome == BRZ_RESIZED || outcome == BRZ_MISSING ||
           outcome == BRZ_UNREADABLE;
}

static void add_stale(brz_trial *trial, int frame)
{
    brz_case *item = trial->item;
    const brz_subject *subject = trial->subject;
    const char *path = brz_golden_path(trial->store, &item->arena, subject->key, frame);
    const char *message =
        brz_arena_printf(&item->arena, "%s is stale: %s", path,
                         !subject->path        ? "its scene is gone"
                         : trial->frames.count ? "its scene no longer names that frame"
                                               : "its scene has golden.skip set");
    brz_outcome outcome = trial->suite->prune    ? BRZ_PRUNED
                          : trial->suite->update ? BRZ_KEPT
                                                 : BRZ_STALE;
    brz_error error;
    brz_image golden = {0};
    if (trial->results->keep_pictures)
        brz_image_read(path, &golden, &error);
    const char *staging = brz_staging_path(trial->store, &item->arena, subject->key);
    if (outcome == BRZ_PRUNED &&
        !((subject->path || brz_delete_file(staging, &error)) && brz_delete_file(path, &error))) {
        outcome = BRZ_UNWRITABLE;
        message = error.message;
    }
    brz_check *check =
        brz_case_add(item, outcome, brz_arena_printf(&item->arena, "frame %d", frame), message);
    brz_results_illustrate(trial->results, check, &golden, &(brz_image){0});
    free(golden.pixels);
}

static void find_stale(brz_trial *trial)
{
    size_t count, first = brz_store_find(trial->store, trial->subject->key, &count);
    for (size_t i = first; i < first + count; i++) {
        int frame = trial->store->files.items[i].frame;
        if (!brz_frames_contain(&trial->frames, frame))
            add_stale(trial, frame);
    }
}

static void test_subject(void *context, int index, int worker)
{
    (void)worker;
    run *all = context;
    const brz_subject *subject = &all->subjects.list.items[index];
    brz_case *item = &all->results->cases.items[index];
    brz_trial trial = {all->desc, &all->store, subject, all->results, item, {0}};
    double start = omp_get_wtime();
    /* Only a whole test of a scene's own frames shows which goldens it no longer names. */
    if (subject->problem)
        brz_case_add(item, BRZ_BROKEN, NULL, subject->problem);
    else if (!subject->path || (brz_trial_run(&trial) && !all->desc->frames))
        find_stale(&trial);
    for (size_t i = 0; i < item->checks.count; i++) {
        brz_check *check = &item->checks.items[i];
        bool update = an_update_mends(check->outcome);
        bool prune = check->outcome == BRZ_STALE || check->outcome == BRZ_KEPT;
        if (update || prune)
            check->accept = accepting(&item->arena, all->desc, subject->path, update, prune);
    }
    free(trial.frames.items);
    item->seconds = omp_get_wtime() - start;
    brz_results_finish(all->results, item);
}

static void conclude(const brz_suite_desc *desc, brz_results *results)
{
    brz_totals totals = brz_totals_of(results->cases.items, results->cases.count);
    bool update = false, prune = totals.outcomes[BRZ_STALE] || totals.outcomes[BRZ_KEPT];
    for (brz_outcome outcome = 0; outcome < BRZ_OUTCOME_COUNT; outcome++)
        update |= an_update_mends(outcome) && totals.outcomes[outcome];
    if (update || prune)
        results->accept = accepting(&results->arena, desc, NULL, update, prune);
    if (totals.passed + totals.failed == 0) {
        brz_case *item = brz_results_add(results, desc->operands[0]);
        brz_case_add(item, BRZ_BROKEN, NULL, "nothing to test: every scene is skipped");
        brz_results_finish(results, item);
    }
}

bool brz_suite_run(const brz_suite_desc *desc, brz_results *results, brz_error *error)
{
    run all = {.desc = desc, .results = results};
    if (!brz_store_open(&all.store, &results->arena, desc->golden, error))
        return false;
    all.subjects = brz_search(&all.store, &results->arena, desc->operands, desc->operand_count);
    results->other_json = all.subjects.other_json;
    for (size_t i = 0; i < all.subjects.list.count; i++) {
        const brz_subject *subject = &all.subjects.list.items[i];
        brz_results_add(results, subject->path ? subject->path : subject->key);
    }
    brz_parallel_for((int)results->cases.count, test_subject, &all);
    if (desc->prune)
        brz_store_drop_empty_folders(&all.store, &results->arena);
    conclude(desc, results);
    free(all.subjects.list.items);
    free(all.store.files.items);
    return true;
}

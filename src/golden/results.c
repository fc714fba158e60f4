#include "golden/results.h"

/* Browsers labour over a larger page. Passes have their own room, so they never crowd out a
   failure. */
static const size_t picture_room[2] = {(size_t)128 << 20, (size_t)16 << 20};

const char *const brz_outcome_names[BRZ_OUTCOME_COUNT] = {
    "same",  "tolerated",  "added",   "updated",   "pruned",     "skipped",
    "kept",  "differs",    "resized", "missing",   "unexpected", "stale",
    "blank", "unreadable", "broken",  "unwritable"};

brz_case *brz_results_add(brz_results *results, const char *name)
{
    brz_case *item = BRZ_PUSH(&results->cases);
    *item = (brz_case){0};
    item->name = brz_arena_printf(&item->arena, "%s", name);
    return item;
}

brz_check *brz_case_add(brz_case *item, brz_outcome outcome, const char *label, const char *message)
{
    brz_check *check = BRZ_PUSH(&item->checks);
    *check = (brz_check){.outcome = outcome,
                         .label = label,
                         .message = brz_arena_printf(&item->arena, "%s", message)};
    return check;
}

static const char *difference_text(brz_arena *arena, const brz_difference *found,
                                   const brz_tolerance *tolerance)
{
    const char *beyond = "";
    if (tolerance->levels > 0)
        beyond = brz_arena_printf(arena, ", %zu by more than %g", found->beyond, tolerance->levels);
    return brz_arena_printf(arena,
                            "%zu of %zu pixels differ%s%s%s; worst %.4g level%s at (%d, %d); "
                            "box %dx%d at (%d, %d); PSNR %.2f dB",
                            found->differing, found->pixels, found->differing == 1 ? "s" : "",
                            found->alpha_only ? " in alpha only" : "", beyond, found->worst,
                            found->worst == 1 ? "" : "s", found->worst_x, found->worst_y,
                            found->right - found->left + 1, found->bottom - found->top + 1,
                            found->left, found->top, found->psnr);
}

brz_check *brz_case_compare(brz_case *item, const char *label, const brz_image *expected,
                            const brz_image *actual)
{
    brz_difference found = brz_compare(expected, actual, &item->tolerance);
    brz_check *check = brz_case_add(item, BRZ_SAME, label, "identical");
    check->difference = found;
    if (found.sizes_differ) {
        check->outcome = BRZ_RESIZED;
        check->message =
            brz_arena_printf(&item->arena, "the size is %dx%d, not the expected %dx%d",
                             actual->width, actual->height, expected->width, expected->height);
    } else if (found.differing) {
        check->outcome = found.passed ? BRZ_TOLERATED : BRZ_DIFFERS;
        check->message = difference_text(&item->arena, &found, &item->tolerance);
    }
    return check;
}

static brz_picture picture_of(const brz_image *image)
{
    brz_picture picture = {image->width, image->height, {0}};
    brz_encoder encoder = {0};
    brz_error error;
    /* A copy, since the encoder's buffer has room for the worst case. */
    if (brz_encode_png(&encoder, image, &(brz_encode_desc){0}, &error))
        brz_buffer_append(&picture.png, encoder.file.items, encoder.file.count);
    brz_encoder_free(&encoder);
    return picture;
}

void brz_results_illustrate(brz_results *results, brz_check *check, const brz_image *expected,
                            const brz_image *actual)
{
    if (!results->keep_pictures)
        return;
    bool passed = brz_check_passed(check);
    check->pictures_left_out = results->picture_bytes[passed] > picture_room[passed];
    if (check->pictures_left_out)
        return;
    brz_image images[BRZ_ROLE_COUNT] = {[BRZ_ACTUAL] = *actual};
    if (check->outcome != BRZ_SAME)
        images[BRZ_EXPECTED] = *expected;
    if (check->difference.differing)
        images[BRZ_HEAT_MAP] = brz_heat_map(expected, actual);
    for (int role = 0; role < BRZ_ROLE_COUNT; role++) {
        const brz_image *image = &images[role];
        if (!image->pixels)
            continue;
        check->pictures[role] = picture_of(image);
        results->picture_bytes[passed] += check->pictures[role].png.count;
    }
    free(images[BRZ_HEAT_MAP].pixels);
}

void brz_results_finish(brz_results *results, brz_case *item)
{
#pragma omp critical(brz_results)
    {
        item->finished = true;
        while (results->announced < results->cases.count &&
               results->cases.items[results->announced].finished) {
            const brz_case *next = &results->cases.items[results->announced++];
            if (results->listener)
                results->listener(next);
        }
    }
}

brz_totals brz_totals_of(const brz_case *cases, size_t count)
{
    brz_totals totals = {0};
    for (const brz_case *item = cases; item != cases + count; item++) {
        for (size_t i = 0; i < item->checks.count; i++) {
            brz_outcome outcome = item->checks.items[i].outcome;
            brz_status status = outcome == BRZ_UNWRITABLE   ? BRZ_CANNOT_WRITE
                                : outcome >= BRZ_UNREADABLE ? BRZ_BAD_INPUT
                                : outcome >= BRZ_DIFFERS    ? BRZ_DIFFERENT
                                                            : BRZ_OK;
            totals.outcomes[outcome]++;
            totals.passed += outcome < BRZ_PRUNED;
            totals.failed += status != BRZ_OK;
            totals.status = BRZ_MAX(totals.status, status);
        }
    }
    return totals;
}

const char *brz_totals_text(brz_arena *arena, const brz_totals *totals)
{
    const char *details = "";
    for (brz_outcome outcome = BRZ_TOLERATED; outcome <= BRZ_SKIPPED; outcome++)
        if (totals->outcomes[outcome])
            details = brz_arena_printf(arena, "%s%s%d %s", details, *details ? ", " : " (",
                                       totals->outcomes[outcome], brz_outcome_names[outcome]);
    return brz_arena_printf(arena, "%d passed, %d failed%s%s", totals->passed, totals->failed,
                            details, *details ? ")" : "");
}

const char *brz_tolerance_text(brz_arena *arena, const brz_tolerance *tolerance)
{
    const char *text = "";
    if (tolerance->levels > 0)
        text = brz_arena_printf(arena, ", %g level%s", tolerance->levels,
                                tolerance->levels == 1 ? "" : "s");
    if (tolerance->share > 0)
        text = brz_arena_printf(arena, "%s, %g%% of pixels", text, 100 * tolerance->share);
    if (tolerance->psnr > 0)
        text = brz_arena_printf(arena, "%s, PSNR of %g dB or more", text, tolerance->psnr);
    return *text ? text + 2 : NULL;
}

void brz_results_free(brz_results *results)
{
    for (size_t i = 0; i < results->cases.count; i++) {
        brz_case *item = &results->cases.items[i];
        for (size_t c = 0; c < item->checks.count; c++)
            for (int role = 0; role < BRZ_ROLE_COUNT; role++)
                free(item->checks.items[c].pictures[role].png.items);
        free(item->checks.items);
        brz_arena_free(&item->arena);
    }
    free(results->cases.items);
    brz_arena_free(&results->arena);
}

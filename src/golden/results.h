/* What `brazier test` and `brazier compare` find, for the terminal and the reports to show. */
#ifndef BRZ_GOLDEN_RESULTS_H
#define BRZ_GOLDEN_RESULTS_H

#include "image/encode.h"

#include <brazier/compare.h>
#include <stdatomic.h>

typedef enum brz_outcome {
    BRZ_SAME,
    BRZ_TOLERATED,
    BRZ_ADDED,
    BRZ_UPDATED,
    BRZ_PRUNED,
    BRZ_SKIPPED,
    BRZ_KEPT, /* stale, during an update */
    /* The rest are failures. */
    BRZ_DIFFERS,
    BRZ_RESIZED,
    BRZ_MISSING,
    BRZ_UNEXPECTED,
    BRZ_STALE,
    BRZ_BLANK,
    BRZ_UNREADABLE,
    BRZ_BROKEN,
    BRZ_UNWRITABLE,
    BRZ_OUTCOME_COUNT
} brz_outcome;

extern const char *const brz_outcome_names[BRZ_OUTCOME_COUNT];

typedef enum brz_role { BRZ_EXPECTED, BRZ_ACTUAL, BRZ_HEAT_MAP, BRZ_ROLE_COUNT } brz_role;

typedef struct brz_picture {
    int width, height;
    brz_buffer png; /* empty if there is no such picture */
} brz_picture;

/* One image, or one reason why there is none. */
typedef struct brz_check {
    brz_outcome outcome;
    const char *label; /* such as "frame 12"; NULL if the case has no other check to tell it from */
    const char *message;
    const char *cause;         /* whether the scene or the renderer changed, or NULL */
    const char *accept;        /* the command that makes it pass, or NULL */
    brz_difference difference; /* `pixels` is 0 if none were compared */
    brz_picture pictures[BRZ_ROLE_COUNT];
    bool pictures_left_out;
} brz_check;

/* A scene, or a pair of images. One thread fills it in. */
typedef struct brz_case {
    const char *name;
    brz_tolerance tolerance;
    BRZ_ARRAY(brz_check) checks;
    double seconds;
    bool finished;
    brz_arena arena;
} brz_case;

/* Start from {0}. */
typedef struct brz_results {
    BRZ_ARRAY(brz_case) cases;
    const char *accept; /* the command that accepts every change, or NULL */
    int other_json;     /* files passed over because they are not scenes */
    bool keep_pictures;
    atomic_size_t picture_bytes[2]; /* of failures, and of passes */
    /* Told of each case when it and all before it are finished. */
    void (*listener)(const brz_case *finished);
    size_t announced;
    brz_arena arena;
} brz_results;

static inline bool brz_check_passed(const brz_check *check)
{
    return check->outcome < BRZ_DIFFERS;
}

/* Each address holds until the next is added. */
brz_case *brz_results_add(brz_results *results, const char *name);
brz_check *brz_case_add(brz_case *item, brz_outcome outcome, const char *label,
                        const char *message);

/* Compares two images within the case's tolerance, and says how they differ. */
brz_check *brz_case_compare(brz_case *item, const char *label, const brz_image *expected,
                            const brz_image *actual);

/* Encodes pictures for the report, if one is wanted and has room. An image may have no pixels. */
void brz_results_illustrate(brz_results *results, brz_check *check, const brz_image *expected,
                            const brz_image *actual);

/* Any thread may call this. */
void brz_results_finish(brz_results *results, brz_case *item);

typedef struct brz_totals {
    int outcomes[BRZ_OUTCOME_COUNT];
    int passed, failed;
    brz_status status; /* the gravest */
} brz_totals;

brz_totals brz_totals_of(const brz_case *cases, size_t count);

/* "12 passed, 1 failed", and what was added, updated, pruned or skipped. */
const char *brz_totals_text(brz_arena *arena, const brz_totals *totals);

/* NULL if it is exact. */
const char *brz_tolerance_text(brz_arena *arena, const brz_tolerance *tolerance);

void brz_results_free(brz_results *results);

#endif

#include "cli/verdicts.h"

#include "golden/paths.h"
#include "golden/reports.h"
#include "golden/text.h"
#include "output/atomic.h"

#include <string.h>

cli_verdicts cli_verdicts_given = {.tolerance = {-1, -1, -1}};

bool cli_tolerance(brz_tolerance *tolerance)
{
    const brz_tolerance *given = &cli_verdicts_given.tolerance;
    *tolerance = (brz_tolerance){BRZ_MAX(given->levels, 0), BRZ_MAX(given->share, 0),
                                 BRZ_MAX(given->psnr, 0)};
    /* A zero that was given asks for exactness, which the PSNR must not then overrule. */
    if (BRZ_MAX(given->levels, given->share) == 0)
        tolerance->psnr = 0;
    return given->levels >= 0 || given->share >= 0 || given->psnr >= 0;
}

static void print_line(brz_arena *arena, const char *verdict, const char *name, const char *label,
                       const char *message)
{
    /* A loader's message starts with the file's name already. */
    bool named =
        !label && strncmp(message, name, strlen(name)) == 0 && message[strlen(name)] == ':';
    const char *line = named ? message
                             : brz_arena_printf(arena, "%s%s%s: %s", name, label ? ", " : "",
                                                label ? label : "", message);
    printf("%-8s%s\n", verdict, brz_printable(arena, line));
}

static void print_case(const brz_case *item)
{
    brz_arena arena = {0};
    const char *tolerance = brz_tolerance_text(&arena, &item->tolerance), *cause = NULL;
    size_t same = 0;
    for (size_t i = 0; i < item->checks.count; i++) {
        const brz_check *check = &item->checks.items[i];
        same += check->outcome == BRZ_SAME;
        cause = check->cause ? check->cause : cause;
        const char *verdict = !brz_check_passed(check)          ? "FAIL"
                              : check->outcome == BRZ_TOLERATED ? "ok"
                                                                : brz_outcome_names[check->outcome];
        if (check->outcome != BRZ_SAME)
            print_line(&arena, verdict, item->name, check->label, check->message);
    }
    bool unchanged = same == item->checks.count;
    if (unchanged && (tolerance || !cli_verdicts_given.quiet))
        print_line(&arena, "ok", item->name, NULL,
                   same == 1 ? "identical"
                             : brz_arena_printf(&arena, "%zu frames identical", same));
    if (cause)
        printf("%8s%s\n", "", cause);
    if (tolerance)
        printf("%8stolerance: %s\n", "", tolerance);
    fflush(stdout);
    brz_arena_free(&arena);
}

/* A slip such as `--junit fire.json` or `--report docs` must not cost anyone a file. */
static bool may_replace(const char *path, const char *mark, brz_error *error)
{
    return brz_may_replace(path, mark) ||
           brz_fail(error, BRZ_BAD_INPUT,
                    "%s: exists and is not a report of brazier's; choose another name", path);
}

/* With no results, it only tries the path. */
static bool write_reports(const brz_results *results, brz_error *error)
{
    brz_arena arena = {0};
    const char *folder = cli_verdicts_given.report;
    const struct {
        const char *path, *mark;
        void (*write)(FILE *, const brz_results *);
    } reports[] = {{folder ? brz_path_join(&arena, folder, "index.html") : NULL, BRZ_HTML_MARK,
                    brz_write_html},
                   {cli_verdicts_given.junit, BRZ_JUNIT_MARK, brz_write_junit}};
    bool written = true;
    for (int i = 0; written && i < BRZ_COUNT(reports); i++) {
        brz_atomic file = {0};
        const char *path = reports[i].path;
        written = !path || (may_replace(path, reports[i].mark, error) &&
                            brz_atomic_open(&file, path, error));
        if (file.stream && results) {
            reports[i].write(file.stream, results);
            written = brz_atomic_commit(&file, error);
        }
        brz_atomic_discard(&file);
    }
    brz_arena_free(&arena);
    return written;
}

bool cli_verdicts_begin(brz_results *results, brz_error *error)
{
    results->keep_pictures = cli_verdicts_given.report != NULL;
    results->listener = print_case;
    return write_reports(NULL, error);
}

int cli_verdicts_write(const brz_results *results)
{
    brz_error error;
    if (!write_reports(results, &error))
        return cli_report(&error);
    return (int)brz_totals_of(results->cases.items, results->cases.count).status;
}

void cli_verdicts_summarise(const brz_results *results)
{
    brz_arena arena = {0};
    brz_totals totals = brz_totals_of(results->cases.items, results->cases.count);
    if (results->other_json)
        printf("Passed over %d JSON %s.\n", results->other_json,
               results->other_json == 1 ? "file that is not a scene" : "files that are not scenes");
    if (results->accept)
        printf("To accept: %s\n", brz_printable(&arena, results->accept));
    if (cli_verdicts_given.report)
        printf("Report: %s\n", brz_path_join(&arena, cli_verdicts_given.report, "index.html"));
    printf("%s\n", brz_totals_text(&arena, &totals));
    brz_arena_free(&arena);
}

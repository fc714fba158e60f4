#include "golden/reports.h"
#include "golden/text.h"

/* JUnit calls it an error when a test could not be carried out. */
static bool is_error(brz_outcome outcome)
{
    return outcome >= BRZ_UNREADABLE;
}

static void write_counts(FILE *file, const brz_case *cases, size_t count)
{
    brz_totals totals = brz_totals_of(cases, count);
    int tests = 0, errors = 0;
    for (brz_outcome outcome = 0; outcome < BRZ_OUTCOME_COUNT; outcome++) {
        tests += totals.outcomes[outcome];
        errors += is_error(outcome) ? totals.outcomes[outcome] : 0;
    }
    fprintf(file, " tests=\"%d\" failures=\"%d\" errors=\"%d\">\n", tests, totals.failed - errors,
            errors);
}

static void write_check(FILE *file, brz_arena *arena, const brz_case *item, const brz_check *check)
{
    const char *name = brz_xml_escaped(arena, item->name);
    const char *message = brz_xml_escaped(arena, check->message);
    const char *tolerance = brz_tolerance_text(arena, &item->tolerance);
    fprintf(file, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">\n", name,
            check->label ? brz_xml_escaped(arena, check->label) : name,
            item->seconds / (double)item->checks.count);
    if (!brz_check_passed(check)) {
        const char *element = is_error(check->outcome) ? "error" : "failure";
        fprintf(file, "      <%s type=\"%s\" message=\"%s\">%s", element,
                brz_outcome_names[check->outcome], message, message);
        if (check->cause)
            fprintf(file, "\n%s", brz_xml_escaped(arena, check->cause));
        if (check->accept)
            fprintf(file, "\nTo accept: %s", brz_xml_escaped(arena, check->accept));
        fprintf(file, "</%s>\n", element);
    }
    if (check->outcome == BRZ_SKIPPED)
        fprintf(file, "      <skipped message=\"%s\"/>\n", message);
    if (tolerance)
        fprintf(file, "      <system-out>Tolerance: %s. %s</system-out>\n", tolerance, message);
    fputs("    </testcase>\n", file);
}

void brz_write_junit(FILE *file, const brz_results *results)
{
    brz_arena arena = {0};
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" BRZ_JUNIT_MARK, file);
    write_counts(file, results->cases.items, results->cases.count);
    for (size_t i = 0; i < results->cases.count; i++) {
        const brz_case *item = &results->cases.items[i];
        fprintf(file, "  <testsuite name=\"%s\" time=\"%.3f\"", brz_xml_escaped(&arena, item->name),
                item->seconds);
        write_counts(file, item, 1);
        for (size_t c = 0; c < item->checks.count; c++)
            write_check(file, &arena, item, &item->checks.items[c]);
        fputs("  </testsuite>\n", file);
        brz_arena_reset(&arena);
    }
    fputs("</testsuites>\n", file);
    brz_arena_free(&arena);
}

#include "cli/verdicts.h"
#include "golden/pairs.h"
#include "golden/paths.h"
#include "golden/reports.h"
#include "import/compose.h"

static brz_pairs_desc pairs;
static bool as_json;

static const cli_option options[] = {
    {"diff", "FILE",
     "Write a heat map of the difference, as PNG. For two folders, this is a folder, with a map "
     "for each pair that differs.",
     .text = &pairs.heat_map},
    {"json", NULL, "Print the results as JSON.", .flag = &as_json},
    CLI_VERDICT_OPTIONS,
    {0},
};

/* A case's last check is the gravest: a heat map that could not be written follows the pair's. */
static cJSON *case_json(const brz_case *item)
{
    cJSON *json = brz_check_json(&item->checks.items[item->checks.count - 1]);
    brz_json_add_text(json, "name", item->name);
    return json;
}

static cJSON *folders_json(const brz_results *results)
{
    brz_totals totals = brz_totals_of(results->cases.items, results->cases.count);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddBoolToObject(json, "passed", totals.failed == 0);
    cJSON_AddNumberToObject(json, "failures", totals.failed);
    cJSON *images = cJSON_AddArrayToObject(json, "images");
    for (size_t i = 0; i < results->cases.count; i++)
        cJSON_AddItemToArray(images, case_json(&results->cases.items[i]));
    return json;
}

static void print_json(const brz_results *results)
{
    cJSON *json =
        brz_is_folder(pairs.expected) ? folders_json(results) : case_json(results->cases.items);
    cJSON *tolerance = cJSON_AddObjectToObject(json, "tolerance");
    cJSON_AddNumberToObject(tolerance, "levels", pairs.tolerance.levels);
    cJSON_AddNumberToObject(tolerance, "share", pairs.tolerance.share);
    cJSON_AddNumberToObject(tolerance, "psnr", pairs.tolerance.psnr);
    char *text = brz_compose_text(json);
    fputs(text, stdout);
    free(text);
    cJSON_Delete(json);
}

static int run(int count, char **operands)
{
    (void)count;
    pairs.expected = operands[0];
    pairs.actual = operands[1];
    cli_tolerance(&pairs.tolerance);
    brz_results results = {0};
    brz_error error;
    bool ran = cli_verdicts_begin(&results, &error);
    if (as_json)
        results.listener = NULL;
    ran = ran && brz_compare_pairs(&pairs, &results, &error);
    int status = ran ? cli_verdicts_write(&results) : cli_report(&error);
    if (ran)
        (as_json ? print_json : cli_verdicts_summarise)(&results);
    brz_results_free(&results);
    return status;
}

const cli_command cli_compare_command = {
    "compare",
    "EXPECTED ACTUAL",
    2,
    2,
    "Compare two images, or two folders of them",
    "Compares the decoded pixels of PNG, JPEG, TGA or BMP files exactly, alpha included, and "
    "16-bit PNGs at full depth. Reports how many pixels differ, the worst one, the box around them "
    "and the PSNR. In folders, images are paired by path, and one with no partner fails.",
    options,
    .examples = (const cli_example[]){{"compare out/fire.png screenshot.png --diff heat.png",
                                       "See where an engine's picture differs."},
                                      {"compare before after --tolerance 2 --report report",
                                       "Two folders, allowing for rounding."},
                                      {0}},
    .run = run};

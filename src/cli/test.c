#include "cli/verdicts.h"
#include "golden/suite.h"

static brz_suite_desc suite = {.golden = "golden"};

static const cli_option options[] = {
    {"golden", "FOLDER", "Where the golden images are. The default is golden.",
     .text = &suite.golden},
    {"update", NULL, "Write the goldens that are missing or whose pixels changed. Deletes nothing.",
     .flag = &suite.update},
    {"prune", NULL, "Delete brazier's goldens whose scene is gone or no longer names them.",
     .flag = &suite.prune},
    {"frames", "LIST", "The frames to test, in place of each scene's.", .text = &suite.frames},
    CLI_VERDICT_OPTIONS,
    {0},
};

static int run(int count, char **operands)
{
    static brz_tolerance tolerance;
    suite.tolerance = cli_tolerance(&tolerance) ? &tolerance : NULL;
    suite.operands = operands;
    suite.operand_count = count;
    suite.load = cli_load_desc(NULL);
    brz_results results = {0};
    brz_error error;
    bool ran = cli_verdicts_begin(&results, &error) && brz_suite_run(&suite, &results, &error);
    int status = ran ? cli_verdicts_write(&results) : cli_report(&error);
    if (ran)
        cli_verdicts_summarise(&results);
    brz_results_free(&results);
    return status;
}

const cli_command cli_test_command = {
    "test",
    "INPUT_OR_FOLDER...",
    1,
    CLI_ANY_NUMBER,
    "Hold scenes and effects to their golden images",
    "Renders the frames that each scene names in its \"golden\" section, or up to five that show "
    "something, and compares them exactly with the images in the golden folder, which mirrors the "
    "inputs' paths. Folders are searched for scenes and Photon effects. A tolerance given here "
    "replaces each scene's own.",
    options,
    .loads_scenes = true,
    .examples = (const cli_example[]){{"test scenes --update", "Make or accept the goldens."},
                                      {"test scenes", "Check that nothing has changed."},
                                      {"test assets --report report --junit junit.xml",
                                       "Guard a mod's effects in CI."},
                                      {0}},
    .run = run};

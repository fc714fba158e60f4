/* What `test` and `compare` share: tolerances, lines on the terminal and report files. */
#ifndef BRZ_CLI_VERDICTS_H
#define BRZ_CLI_VERDICTS_H

#include "cli/command.h"
#include "golden/results.h"

typedef struct cli_verdicts {
    brz_tolerance tolerance; /* each is negative until it is given */
    const char *report, *junit;
    bool quiet;
} cli_verdicts;

extern cli_verdicts cli_verdicts_given;

// clang-format off
#define CLI_VERDICT_OPTIONS                                                                        \
    {"tolerance", "LEVELS", "How far off each channel of a pixel may be, out of 255.",             \
     .number = &cli_verdicts_given.tolerance.levels, .max = 255},                                  \
    {"share", "FRACTION", "The share of the pixels that may be further off than that.",            \
     .number = &cli_verdicts_given.tolerance.share, .max = 1},                                     \
    {"psnr", "DB", "The least PSNR. Without --tolerance or --share, it alone decides.",            \
     .number = &cli_verdicts_given.tolerance.psnr, .max = 200},                                    \
    {"report", "FOLDER", "Write a self-contained page, FOLDER/index.html, that shows each change.",\
     .text = &cli_verdicts_given.report},                                                          \
    {"junit", "FILE", "Write the results as JUnit XML.", .text = &cli_verdicts_given.junit},       \
    {"quiet", NULL, "Leave out the lines of whatever is unchanged.", 'q',                          \
     .flag = &cli_verdicts_given.quiet}
// clang-format on

/* Fills in the options' tolerance, and says whether any was given. */
bool cli_tolerance(brz_tolerance *tolerance);

/* Makes sure that the reports can be written, and has each case printed when it is finished. */
bool cli_verdicts_begin(brz_results *results, brz_error *error);

/* Writes the reports and gives the exit status. */
int cli_verdicts_write(const brz_results *results);

/* Its last line is "N passed, N failed". */
void cli_verdicts_summarise(const brz_results *results);

#endif

#include "cli/command.h"

static void print_escaped(const char *text)
{
    for (fputs("\\&", stdout); *text; text++) {
        const char *escape = *text == '\\'   ? "\\e"
                             : *text == '-'  ? "\\-"
                             : *text == '\'' ? "\\(aq"
                             : *text == '`'  ? "\\(ga"
                             : *text == '\n' ? (text[1] == '\n' ? "\n.PP" : "\n\\&")
                                             : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
}

static void print_entry(const char *term, const char *doc)
{
    fputs(".TP\n\\fB", stdout);
    print_escaped(term);
    fputs("\\fR\n", stdout);
    print_escaped(doc);
    putchar('\n');
}

static void print_command(brz_arena *arena, const cli_command *command)
{
    printf(".SS brazier %s %s\n", command->name, command->operands ? command->operands : "");
    print_escaped(brz_arena_printf(arena, "%s.%s%s", command->summary,
                                   command->description ? "\n" : "",
                                   command->description ? command->description : ""));
    putchar('\n');
    const cli_option *options[CLI_MAX_OPTIONS];
    for (int i = 0, count = cli_list_options(command, options); i < count; i++)
        print_entry(cli_option_usage(arena, options[i]), cli_option_doc(arena, options[i]));
    puts(".PP\nExamples:");
    for (const cli_example *example = command->examples; example->command; example++)
        print_entry(brz_arena_printf(arena, "brazier %s", example->command), example->doc);
}

static int run(int count, char **operands)
{
    (void)count, (void)operands;
    puts(".TH BRAZIER 1 \"\" \"brazier " BRZ_VERSION "\"\n"
         ".SH NAME\n"
         "brazier \\- render particle effects and the light that they give\n"
         ".SH SYNOPSIS\n"
         "\\fBbrazier\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR]...\n"
         ".br\n"
         "\\fBbrazier \\-\\-version\\fR\n"
         ".SH DESCRIPTION\n"
         "Simulates the particles of a JSON scene and draws them on the CPU,\n"
         "with the same pixels on every machine.\n"
         "Results go to standard output; progress, warnings and errors go to standard error.\n"
         ".SH COMMANDS");
    brz_arena arena = {0};
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_command(&arena, *command);
    brz_arena_free(&arena);
    puts(".SH ENVIRONMENT");
    print_entry("BRAZIER_ISA", "baseline or avx2 forces lesser kernels. The pixels are the same.");
    print_entry("OMP_NUM_THREADS", "The default for --threads.");
    puts(".SH EXIT STATUS");
    print_entry("0", "Success.");
    print_entry("1", "Images differ, or --check found frames to render.");
    print_entry("2", "Bad usage or input.");
    print_entry("3", "Could not write, or out of memory.");
    return BRZ_OK;
}

const cli_command cli_manual_command = {
    "manual",
    .summary = "Print the man page",
    .examples = (const cli_example[]){{"manual | man -l -", "Read it."}, {0}},
    .run = run,
};

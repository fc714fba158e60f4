#include "cli/command.h"

#include <string.h>

enum { WIDTH = 80, DOC_COLUMN = 26 };

/* Goes on from `column`, and starts further lines at `indent`. */
static void print_wrapped(const char *text, int column, int indent)
{
    while (*text) {
        int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n')
            column = printf("\n%*s", indent, "") - 1;
        text += *text != '\0';
    }
    putchar('\n');
}

static void print_option(const cli_option *option)
{
    brz_arena arena = {0};
    int column = printf("%*s%s", option->letter ? 2 : 6, "", cli_option_usage(&arena, option));
    if (column + 2 > DOC_COLUMN)
        column = printf("\n") - 1;
    printf("%*s", DOC_COLUMN - column, "");
    print_wrapped(cli_option_doc(&arena, option), DOC_COLUMN, DOC_COLUMN);
    brz_arena_free(&arena);
}

const char *cli_option_usage(brz_arena *arena, const cli_option *option)
{
    return brz_arena_printf(
        arena, "%s--%s%s%s", option->letter ? brz_arena_printf(arena, "-%c, ", option->letter) : "",
        option->name, option->flag ? "" : " ", option->flag ? "" : option->value);
}

const char *cli_option_doc(brz_arena *arena, const cli_option *option)
{
    const char *doc = option->doc;
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        doc = brz_arena_printf(arena, "%s %s%s%s", doc, choice == option->choices ? "One of " : "",
                               *choice, choice[1] ? "," : ".");
    return doc;
}

void cli_print_help(const cli_command *command)
{
    printf("Usage: brazier %s%s%s [OPTION]...\n\n%s.\n", command->name,
           command->operands ? " " : "", command->operands ? command->operands : "",
           command->summary);
    if (command->description) {
        putchar('\n');
        print_wrapped(command->description, 0, 0);
    }
    const cli_option *options[CLI_MAX_OPTIONS];
    puts("\nOptions:");
    for (int i = 0, count = cli_list_options(command, options); i < count; i++)
        print_option(options[i]);
    puts("\nExamples:");
    for (const cli_example *example = command->examples; example->command; example++) {
        printf("  brazier %s\n      ", example->command);
        print_wrapped(example->doc, 6, 6);
    }
}

void cli_print_overview(FILE *to)
{
    fputs("Usage: brazier COMMAND [OPTION]...\n\n"
          "Renders particle effects and the light that they give, without a GPU.\n\n"
          "Commands:\n",
          to);
    for (const cli_command *const *command = cli_commands; *command; command++)
        fprintf(to, "  %-13s%s\n", (*command)->name, (*command)->summary);
    fputs("\nExamples:\n"
          "  brazier new fire.json\n"
          "  brazier render fire.json\n\n"
          "`brazier COMMAND --help` describes a command. `brazier --version` names the\n"
          "kernels in use and the pixel revision.\n",
          to);
}

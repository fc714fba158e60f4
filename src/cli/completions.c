#include "cli/command.h"

#include <string.h>

static bool takes_path(const cli_option *option)
{
    return !option->flag &&
           (strcmp(option->value, "FOLDER") == 0 || strcmp(option->value, "FILE") == 0 ||
            strcmp(option->value, "OUTPUT") == 0);
}

static void print_choices(const char *before, const cli_option *option, const char *after)
{
    for (const char *const *choice = option->choices; *choice; choice++)
        printf("%s%s", choice == option->choices ? before : " ", *choice);
    fputs(after, stdout);
}

/* The first sentence, for between single quotes. `special` letters get a backslash. */
static void print_hint(const char *doc, const char *special)
{
    for (; *doc && !(*doc == '.' && (doc[1] == ' ' || !doc[1])); doc++) {
        if (*doc == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *doc) ? "\\" : "", *doc);
    }
}

static void print_bash_command(const cli_command *command)
{
    const cli_option *options[CLI_MAX_OPTIONS];
    int count = cli_list_options(command, options);
    printf("    %s)\n        case $previous in\n", command->name);
    for (int i = 0; i < count; i++) {
        if (options[i]->choices) {
            printf("        --%s) ", options[i]->name);
            print_choices("words='", options[i], "' ;;\n");
        }
    }
    fputs("        *) [[ $current == -* ]] && words='", stdout);
    for (int i = 0; i < count; i++)
        printf("%s--%s", i ? " " : "", options[i]->name);
    puts("' ;;\n        esac ;;");
}

static void print_bash(void)
{
    fputs("# shellcheck shell=bash\n"
          "_brazier() {\n"
          "    local current=$2 previous=$3 words=''\n"
          "    ((COMP_CWORD == 1)) && words='--help --version",
          stdout);
    for (const cli_command *const *command = cli_commands; *command; command++)
        printf(" %s", (*command)->name);
    puts("'\n    ((COMP_CWORD > 1)) && case ${COMP_WORDS[1]} in");
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_bash_command(*command);
    puts("    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
         "}\n"
         "complete -o default -F _brazier brazier");
}

static void print_zsh_option(const char *spelling, const cli_option *option)
{
    printf(" \\\n            '%s%s[", option->texts ? "*" : "", spelling);
    print_hint(option->doc, "[]:");
    putchar(']');
    if (!option->flag)
        printf(":%s:%s", option->value, takes_path(option) ? "_files" : "");
    if (option->choices)
        print_choices("(", option, ")");
    putchar('\'');
}

static void print_zsh(void)
{
    puts("#compdef brazier\n"
         "if ((CURRENT == 2)); then\n"
         "    local -a names=(");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("        '%s:", (*command)->name);
        print_hint((*command)->summary, "");
        puts("'");
    }
    puts("    )\n"
         "    _describe command names\n"
         "else\n"
         "    shift words\n"
         "    ((CURRENT--))\n"
         "    case $words[1] in");
    brz_arena arena = {0};
    for (const cli_command *const *command = cli_commands; *command; command++) {
        const cli_option *options[CLI_MAX_OPTIONS];
        printf("    %s)\n        _arguments '*:file:_files'", (*command)->name);
        for (int i = 0, count = cli_list_options(*command, options); i < count; i++) {
            print_zsh_option(brz_arena_printf(&arena, "--%s", options[i]->name), options[i]);
            if (options[i]->letter)
                print_zsh_option((char[]){'-', options[i]->letter, '\0'}, options[i]);
        }
        puts(" ;;");
    }
    brz_arena_free(&arena);
    puts("    esac\nfi");
}

static void print_fish_option(const cli_command *command, const cli_option *option)
{
    printf("complete -c brazier -n '__fish_seen_subcommand_from %s' -l %s", command->name,
           option->name);
    if (option->letter)
        printf(" -s %c", option->letter);
    if (!option->flag)
        fputs(takes_path(option) ? " -r" : " -x", stdout);
    if (option->choices)
        print_choices(" -a '", option, "'");
    fputs(" -d '", stdout);
    print_hint(option->doc, "\\");
    puts("'");
}

static void print_fish(void)
{
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("complete -c brazier -n __fish_use_subcommand -f -a %s -d '", (*command)->name);
        print_hint((*command)->summary, "\\");
        puts("'");
        const cli_option *options[CLI_MAX_OPTIONS];
        for (int i = 0, count = cli_list_options(*command, options); i < count; i++)
            print_fish_option(*command, options[i]);
    }
}

static int run(int count, char **shell)
{
    (void)count;
    if (strcmp(*shell, "bash") == 0)
        print_bash();
    else if (strcmp(*shell, "zsh") == 0)
        print_zsh();
    else if (strcmp(*shell, "fish") == 0)
        print_fish();
    else
        return cli_usage_error("unknown shell \"%s\"; choose from bash, zsh, fish", *shell);
    return BRZ_OK;
}

const cli_command cli_completions_command = {
    "completions",
    "SHELL",
    1,
    1,
    "Print completions for bash, zsh or fish",
    .examples = (const cli_example[]){{"completions bash > "
                                       "~/.local/share/bash-completion/completions/brazier",
                                       "Install them for one user."},
                                      {0}},
    .run = run,
};

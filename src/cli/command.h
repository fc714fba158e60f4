/* Commands and their options, as tables. They give parsing, --help, the man page and the shell
   completions. */
#ifndef BRZ_CLI_COMMAND_H
#define BRZ_CLI_COMMAND_H

#include "base/memory.h"

#include <brazier/brazier.h>
#include <limits.h>
#include <stdio.h>

struct cJSON;

typedef BRZ_ARRAY(const char *) cli_texts;

/* Set one of the pointers: it says where the value goes, and of which type it is. What it points
   to starts as the default. Lists of options end with {0}. */
typedef struct cli_option {
    const char *name;
    const char *value; /* its name in the help; FILE, FOLDER and OUTPUT complete as paths */
    const char *doc;
    char letter;
    bool *flag;
    const char **text;
    cli_texts *texts; /* may be given many times */
    int *integer;
    double *number;
    int *pair; /* two integers around `separator`, as in 640x480 */
    char separator;
    double min, max;            /* for integer, number and pair */
    const char *const *choices; /* for text; ends with NULL */
} cli_option;

#define CLI_CHOICES(...)                                                                           \
    .choices = (const char *const[])                                                               \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }
#define CLI_ANY_NUMBER INT_MAX

typedef struct cli_example {
    const char *command, *doc; /* the command has no leading "brazier" */
} cli_example;

typedef struct cli_command {
    const char *name;
    const char *operands; /* as shown in the help: "INPUT..." */
    int min_operands, max_operands;
    const char *summary;                    /* one line, with no full stop */
    const char *description;                /* a paragraph or more, which the help wraps; or NULL */
    const cli_option *options;              /* or NULL */
    bool loads_scenes;                      /* it also takes cli_scene_options */
    const cli_example *examples;            /* ends with {0} */
    int (*run)(int count, char **operands); /* returns the exit status */
} cli_command;

extern const cli_command *const cli_commands[]; /* ends with NULL */
extern const cli_command cli_render_command, cli_validate_command, cli_inspect_command,
    cli_schema_command, cli_new_command, cli_manual_command, cli_completions_command,
    cli_test_command, cli_compare_command, cli_import_command;

enum { CLI_MAX_OPTIONS = 48 };

/* The command's own options, then the shared ones. Returns how many. */
int cli_list_options(const cli_command *command, const cli_option *list[CLI_MAX_OPTIONS]);

/* Parses the arguments, which start with the command's name, and runs it. */
int cli_run(const cli_command *command, int count, char **arguments);

/* "-o, --output OUTPUT", and the text that goes with it, choices included. */
const char *cli_option_usage(brz_arena *arena, const cli_option *option);
const char *cli_option_doc(brz_arena *arena, const cli_option *option);

void cli_print_overview(FILE *to);
void cli_print_help(const cli_command *command);

/* ---- Messages, on standard error. Any thread may call these. ---- */

/* Both return the exit status, for `return cli_report(&error)`. */
int cli_report(const brz_error *error);
int cli_usage_error(const char *format, ...) BRZ_PRINTF(1);

/* Fits brz_load_desc.warn. */
void cli_warn(void *unused, const char *message);

/* From now on, each message is a line of JSON. */
void cli_use_json_messages(void);
void cli_send_event(struct cJSON *event); /* and frees it */

/* A line that stays at the foot of a terminal until it is replaced; "" removes it. */
void cli_show_status(const char *line);

/* ---- What all commands that load scenes share ---- */

/* --set, --size, --assets, --strict, --quality and --view */
extern const cli_option cli_scene_options[];

/* A description with those options in it, and cli_warn. --size and the like are overrides, and come
   before those of --set. */
brz_load_desc cli_load_desc(const char *path);

/* Rows leave out what they do not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#endif

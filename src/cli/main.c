#include "build_id.h"
#include "cli/command.h"
#include "scene/reader.h"

#include <cJSON.h>
#include <errno.h>
#include <signal.h>
#include <string.h>

const cli_command *const cli_commands[] = {
    &cli_render_command,
    &cli_new_command,
    &cli_validate_command,
    &cli_inspect_command,
    &cli_test_command,
    &cli_compare_command,
    &cli_import_command,
    &cli_schema_command,
    &cli_manual_command,
    &cli_completions_command,
    NULL,
};

static const cli_command *find_command(const char *name)
{
    const char *names[BRZ_COUNT(cli_commands)];
    int count = 0;
    for (; cli_commands[count]; count++) {
        names[count] = cli_commands[count]->name;
        if (strcmp(names[count], name) == 0)
            return cli_commands[count];
    }
    brz_arena arena = {0};
    cli_usage_error("unknown command \"%s\"; %s", name, brz_suggest(&arena, name, names, count));
    brz_arena_free(&arena);
    return NULL;
}

static int dispatch(int count, char **arguments)
{
    if (count == 0) {
        cli_print_overview(stderr);
        return BRZ_BAD_INPUT;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        printf("brazier %s\nkernels: %s\npixel revision: %d\nbuild: %016llx\n", BRZ_VERSION,
               brz_kernels(), BRZ_PIXEL_REVISION, (unsigned long long)BRZ_BUILD_ID);
        return BRZ_OK;
    }
    bool help = strcmp(arguments[0], "--help") == 0 || strcmp(arguments[0], "-h") == 0 ||
                strcmp(arguments[0], "help") == 0;
    if (help && count == 1) {
        cli_print_overview(stdout);
        return BRZ_OK;
    }
    const cli_command *command = find_command(arguments[help ? 1 : 0]);
    if (!command)
        return BRZ_BAD_INPUT;
    if (!help)
        return cli_run(command, count, arguments);
    cli_print_help(command);
    return BRZ_OK;
}

static bool finished;

/* libgomp says why it could get no thread or memory, then exits with 1, which means "differs". */
static void catch_early_exit(void)
{
    if (!finished)
        brz_out_of_memory();
}

static void *allocate(size_t size)
{
    return brz_realloc(NULL, size, 1);
}

int main(int count, char **arguments)
{
    /* A closed pipe or a file size limit is an error to report and clean up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* if it came ignored, ffmpeg's exit status would be lost */
    atexit(catch_early_exit);
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
    int status = dispatch(count - 1, arguments + 1);
    finished = true;
    if (status == BRZ_CANNOT_WRITE || (fflush(stdout) == 0 && !ferror(stdout)))
        return status;
    brz_error error;
    brz_error_set(&error, BRZ_CANNOT_WRITE, "standard output: cannot write: %s", strerror(errno));
    return cli_report(&error);
}

#include "cli/command.h"

#include "output/cpus.h"
#include "scene/reader.h"

#include <assert.h>
#include <getopt.h>
#include <math.h>
#include <omp.h>
#include <string.h>

enum { MAX_THREADS = 1024, FIRST_LONG_CODE = 256 };

static struct {
    int threads;
    bool help;
} common;

static const cli_option common_options[] = {
    {"threads", "N", "Threads to use. The default is what CPU affinity and quotas allow.", 'j',
     .integer = &common.threads, .min = 1, .max = MAX_THREADS},
    {"help", NULL, "Show this help.", 'h', .flag = &common.help},
    {0},
};

int cli_list_options(const cli_command *command, const cli_option *list[CLI_MAX_OPTIONS])
{
    const cli_option *tables[] = {command->options,
                                  command->loads_scenes ? cli_scene_options : NULL, common_options};
    int count = 0;
    for (int table = 0; table < BRZ_COUNT(tables); table++) {
        for (const cli_option *option = tables[table]; option && option->name; option++) {
            assert(count < CLI_MAX_OPTIONS);
            list[count++] = option;
        }
    }
    return count;
}

/* Where the number ends, or NULL if there is none within the option's range. */
static const char *read_number(const cli_option *option, const char *text, double *number)
{
    char *end;
    *number = option->number ? strtod(text, &end) : (double)strtol(text, &end, 10);
    return end > text && *number >= option->min && *number <= option->max ? end : NULL;
}

static int store_numbers(const cli_option *option, const char *text)
{
    double first, second = 0;
    const char *end = read_number(option, text, &first);
    if (end && option->pair)
        end = *end == option->separator ? read_number(option, end + 1, &second) : NULL;
    if (!end || *end)
        return cli_usage_error("--%s: expected %s%s from %.10g to %.10g, not \"%s\"", option->name,
                               option->pair ? option->value : "",
                               option->pair     ? ", whole numbers"
                               : option->number ? "a number"
                                                : "a whole number",
                               option->min, option->max, text);
    if (option->number) {
        *option->number = first;
    } else if (option->integer) {
        *option->integer = (int)first;
    } else if (option->pair) {
        option->pair[0] = (int)first;
        option->pair[1] = (int)second;
    }
    return BRZ_OK;
}

static int store_text(const cli_option *option, const char *text)
{
    *option->text = text;
    if (!option->choices)
        return BRZ_OK;
    int count = 0;
    for (; option->choices[count]; count++)
        if (strcmp(option->choices[count], text) == 0)
            return BRZ_OK;
    brz_arena arena = {0};
    int status = cli_usage_error("--%s cannot be \"%s\"; %s", option->name, text,
                                 brz_suggest(&arena, text, option->choices, count));
    brz_arena_free(&arena);
    return status;
}

static int store(const cli_option *option, const char *text)
{
    if (option->flag)
        *option->flag = true;
    else if (!*text)
        return cli_usage_error("--%s is empty; it needs a value: %s", option->name, option->value);
    else if (option->texts)
        *BRZ_PUSH(option->texts) = text;
    else
        return option->text ? store_text(option, text) : store_numbers(option, text);
    return BRZ_OK;
}

static int reject_option(const cli_command *command, const char *given, const cli_option **options,
                         int count)
{
    if (optopt)
        return cli_usage_error("unknown option -%c; see `brazier %s --help`", optopt,
                               command->name);
    brz_arena arena = {0};
    const char *names[CLI_MAX_OPTIONS];
    for (int i = 0; i < count; i++)
        names[i] = brz_arena_printf(&arena, "--%s", options[i]->name);
    given = brz_arena_printf(&arena, "%.*s", (int)strcspn(given, "="), given);
    const char *hint = brz_suggest(&arena, given, names, count);
    if (!strchr(hint, '?')) /* no guess, but a list, which the help gives better */
        hint = brz_arena_printf(
            &arena, "%ssee `brazier %s --help`",
            command->loads_scenes ? "change a scene's keys as in --set render.fps=12, or " : "",
            command->name);
    int status = cli_usage_error("unknown option \"%s\"; %s", given, hint);
    brz_arena_free(&arena);
    return status;
}

static int parse(const cli_command *command, int argument_count, char **arguments)
{
    const cli_option *options[CLI_MAX_OPTIONS];
    struct option longs[CLI_MAX_OPTIONS + 1] = {0};
    char letters[2 * CLI_MAX_OPTIONS + 2] = ":", *end = letters + 1;
    int count = cli_list_options(command, options);
    for (int i = 0; i < count; i++) {
        const cli_option *option = options[i];
        longs[i] = (struct option){option->name, option->flag ? no_argument : required_argument,
                                   NULL, option->letter ? option->letter : FIRST_LONG_CODE + i};
        if (option->letter)
            end += sprintf(end, option->flag ? "%c" : "%c:", option->letter);
    }
    for (int code; (code = getopt_long(argument_count, arguments, letters, longs, NULL)) != -1;) {
        bool misused = code == ':' || code == '?';
        int index = 0;
        while (index < count && longs[index].val != (misused ? optopt : code))
            index++;
        if (index == count)
            return reject_option(command, arguments[optind - 1], options, count);
        if (misused)
            return cli_usage_error("--%s %s%s", options[index]->name,
                                   code == ':' ? "needs a value: " : "takes no value",
                                   code == ':' ? options[index]->value : "");
        if (store(options[index], optarg) != BRZ_OK)
            return BRZ_BAD_INPUT;
    }
    return BRZ_OK;
}

int cli_run(const cli_command *command, int count, char **arguments)
{
    if (parse(command, count, arguments) != BRZ_OK)
        return BRZ_BAD_INPUT;
    if (common.help) {
        cli_print_help(command);
        return BRZ_OK;
    }
    int operands = count - optind;
    if (operands > command->max_operands)
        return cli_usage_error("unexpected \"%s\"; see `brazier %s --help`",
                               arguments[optind + command->max_operands], command->name);
    if (operands < command->min_operands)
        return cli_usage_error("%s needs %s; see `brazier %s --help`", command->name,
                               command->operands, command->name);
    omp_set_num_threads(common.threads ? common.threads
                                       : BRZ_MIN(omp_get_max_threads(), brz_cpu_quota("")));
    return command->run(operands, arguments + optind);
}

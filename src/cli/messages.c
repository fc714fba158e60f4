#include "cli/command.h"

#include "golden/text.h"

#include <cJSON.h>
#include <stdarg.h>

#define CLEAR_LINE "\r\033[K"

/* Both are guarded by the lock of standard error. */
static bool as_json, status_shown;

void cli_use_json_messages(void)
{
    as_json = true;
}

/* File names and quoted keys may hold bytes that are not UTF-8, or that steer a terminal. */
static void print_line(const char *prefix, const char *text)
{
    brz_arena arena = {0};
    fprintf(stderr, "%s%s\n", prefix, brz_printable(&arena, text));
    brz_arena_free(&arena);
}

void cli_send_event(cJSON *event)
{
    char *line = cJSON_PrintUnformatted(event);
    if (!line)
        brz_out_of_memory();
    print_line("", line);
    cJSON_free(line);
    cJSON_Delete(event);
}

void cli_show_status(const char *line)
{
    flockfile(stderr);
    if (status_shown || *line)
        fprintf(stderr, CLEAR_LINE "%s", line);
    status_shown = *line;
    funlockfile(stderr);
}

static void say(const char *kind, const char *prefix, const char *message)
{
    flockfile(stderr);
    cli_show_status("");
    if (as_json) {
        cJSON *event = cJSON_CreateObject();
        cJSON_AddStringToObject(event, "event", kind);
        cJSON_AddStringToObject(event, "message", message);
        cli_send_event(event);
    } else {
        print_line(prefix, message);
    }
    funlockfile(stderr);
}

int cli_report(const brz_error *error)
{
    say("error", "brazier: ", error->message);
    return (int)error->status;
}

int cli_usage_error(const char *format, ...)
{
    brz_error error = {BRZ_BAD_INPUT};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    return cli_report(&error);
}

void cli_warn(void *unused, const char *message)
{
    (void)unused;
    say("warning", "brazier: warning: ", message);
}

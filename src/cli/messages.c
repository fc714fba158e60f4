#include "cli/command.h"

#include <stdarg.h>

int cli_report(const brz_error *error)
{
    fprintf(stderr, "brazier: %s\n", error->message);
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
    fprintf(stderr, "brazier: warning: %s\n", message);
}

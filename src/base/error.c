#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void brz_error_set(brz_error *error, brz_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}

void brz_error_prefix(brz_error *error, const char *format, ...)
{
    brz_error cause = *error;
    char context[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    brz_error_set(error, cause.status, "%s: %s", context, cause.message);
}

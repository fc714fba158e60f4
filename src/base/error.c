#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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
    /* The cause matters most, so it is the context that gives way, between two characters. */
    int room = (int)(sizeof context - sizeof "...: ") - (int)strlen(cause.message);
    int length = (int)strlen(context);
    while (length > 0 && (length > room || (context[length] & 0xc0) == 0x80))
        length--;
    if (length > 0)
        brz_error_set(error, cause.status, "%.*s%s: %s", length, context,
                      context[length] ? "..." : "", cause.message);
}

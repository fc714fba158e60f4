#ifndef BRZ_BASE_ERROR_H
#define BRZ_BASE_ERROR_H

#include <brazier/error.h>
#include <stdbool.h>

#define BRZ_PRINTF(format_at) __attribute__((format(printf, format_at, format_at + 1)))

void brz_error_set(brz_error *error, brz_status status, const char *format, ...) BRZ_PRINTF(3);

/* Puts "CONTEXT: " before the message, so that each caller adds what it knows. */
void brz_error_prefix(brz_error *error, const char *format, ...) BRZ_PRINTF(2);

/* For `return brz_fail(...)`. Macros, so that analysers see the false. */
#define brz_fail(...) (brz_error_set(__VA_ARGS__), brz_false())
#define brz_fail_within(...) (brz_error_prefix(__VA_ARGS__), brz_false())

static inline bool brz_false(void)
{
    return false;
}

#endif

/* What is kept of a message that is too long. */
#include "base/error.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static void a_context_goes_before_the_cause(void **state)
{
    (void)state;
    brz_error error;
    brz_error_set(&error, BRZ_CANNOT_WRITE, "the disk is full");
    brz_error_prefix(&error, "frame %d", 3);
    assert_string_equal(error.message, "frame 3: the disk is full");
    assert_int_equal(error.status, BRZ_CANNOT_WRITE);
}

static void a_long_context_gives_way_between_characters(void **state)
{
    (void)state;
    char path[2001] = {0};
    for (int i = 0; i < 2000; i += 2)
        path[i] = "é"[0], path[i + 1] = "é"[1];
    for (int odd = 0; odd < 2; odd++) {
        brz_error error;
        brz_error_set(&error, BRZ_BAD_INPUT, "the cause");
        brz_error_prefix(&error, "%s%s", odd ? "/" : "", path);
        brz_error_prefix(&error, "a context for which no room is left");
        assert_string_equal(strstr(error.message, "é..."), "é...: the cause");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_context_goes_before_the_cause),
        cmocka_unit_test(a_long_context_gives_way_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

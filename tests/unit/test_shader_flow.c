#include "../fuzz/shader_model.h"
#include "base/random.h"

#include <setjmp.h>

#include <cmocka.h>

static void random_programs_agree_with_plain_c(void **state)
{
    (void)state;
    enum { PROGRAMS = 150 };
    int verdicts[3] = {0};
    for (uint32_t seed = 0; seed < PROGRAMS; seed++) {
        uint8_t bytes[MOST_BYTES];
        for (uint32_t i = 0; i < MOST_BYTES; i++)
            bytes[i] = (uint8_t)brz_hash(brz_hash(7, seed), i);
        verdicts[compare_with_model(bytes, MOST_BYTES, INFINITY)]++;
    }
    assert_int_equal(verdicts[DIFFERS], 0);
    assert_in_range(verdicts[TOO_LARGE], 0, PROGRAMS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_agree_with_plain_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "../fuzz/shader_model.h"
#include "base/random.h"

#include <setjmp.h>

#include <cmocka.h>

static void random_programs_agree_with_plain_c(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 300; seed++) {
        uint8_t bytes[MOST_BYTES];
        for (uint32_t i = 0; i < MOST_BYTES; i++)
            bytes[i] = (uint8_t)brz_hash(brz_hash(7, seed), i);
        assert_true(agrees_with_model(bytes, 40 + seed * 37 % (MOST_BYTES - 40)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_agree_with_plain_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The repeatable functions against libm's, and the radix sort against qsort. */
#include "base/maths.h"
#include "base/random.h"
#include "base/sort.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { TRIALS = 20000 };

static float between(int trial, uint32_t channel, float low, float high)
{
    return low + (high - low) * brz_random(brz_hash(trial, 1), channel);
}

static void trigonometry_is_close_to_libm(void **state)
{
    (void)state;
    for (int i = 0; i < TRIALS; i++) {
        float x = between(i, 0, -1000, 1000), y = between(i, 1, -1000, 1000);
        assert_true(fabs(brz_sin(x) - sin((double)x)) < 5e-7);
        assert_true(fabs(brz_cos(x) - cos((double)x)) < 5e-7);
        assert_true(fabs(brz_atan2(y, x) - atan2((double)y, (double)x)) < 5e-7);
        assert_true(fabs(brz_acos(x / 1000) - acos((double)(x / 1000))) < 1e-6);
    }
    assert_true(brz_sin_turns(0.25) == 1 && brz_cos_turns(0) == 1 && brz_sin_turns(1e9 + 0.5) == 0);
}

static void powers_are_close_to_libm(void **state)
{
    (void)state;
    for (int i = 0; i < TRIALS; i++) {
        float x = between(i, 0, -10, 10), base = between(i, 1, 0.01f, 4);
        assert_true(fabs(brz_exp(x) / exp((double)x) - 1) < 1e-6);
        assert_true(fabs(brz_log2(base) - log2((double)base)) < 1e-6);
        assert_true(fabs(brz_pow(base, x) / pow((double)base, (double)x) - 1) < 1e-5);
    }
    assert_true(brz_exp(0) == 1 && brz_pow(0, 2) == 0);
}

static int by_key_then_index(const void *pa, const void *pb)
{
    const brz_keyed *a = pa, *b = pb;
    return a->key != b->key ? (a->key > b->key ? 1 : -1) : a->index - b->index;
}

static void sorting_is_stable(void **state)
{
    (void)state;
    enum { MOST = 700 };
    for (int count = 0; count < MOST; count += 23) {
        brz_keyed items[2 * MOST], expected[MOST];
        for (int i = 0; i < count; i++) {
            uint64_t order = brz_float_order(floorf(between(i, count, -40, 40)) / 3);
            expected[i] = items[i] = (brz_keyed){order << count % 32, i};
        }
        qsort(expected, count, sizeof *expected, by_key_then_index);
        brz_sort(items, items + MOST, count);
        for (int i = 0; i < count; i++)
            assert_int_equal(items[i].index, expected[i].index);
    }
    assert_true(brz_float_order(-2) < brz_float_order(-1) &&
                brz_float_order(-1) < brz_float_order(1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_is_close_to_libm),
        cmocka_unit_test(powers_are_close_to_libm),
        cmocka_unit_test(sorting_is_stable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

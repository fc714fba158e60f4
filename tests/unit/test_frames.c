#include "output/frames.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static void lists_are_inclusive_sorted_and_unique(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {NULL, "0-59"},           {"12", "12"},
        {"0-59", "0-59"},         {"1-3,7,10-16:2", "1-3,7,10,12,14,16"},
        {"10-15x2", "10,12,14"},  {"1..4", "1-4"},
        {"9, 3 , 3-4", "3-4,9"},  {"007-8", "7-8"},
        {"5-5:99999999999", "5"},
    };
    brz_arena arena = {0};
    for (int i = 0; i < BRZ_COUNT(cases); i++) {
        brz_frames frames;
        brz_error error;
        assert_true(brz_frames_parse(cases[i][0], 60, &frames, &error));
        assert_string_equal(brz_frames_describe(&arena, &frames), cases[i][1]);
        free(frames.items);
    }
    brz_arena_free(&arena);
}

static void bad_lists_name_their_fault(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"", "expected"},        {"1,", "expected"},        {"-1", "expected"},
        {"1.5", "expected"},     {"1-", "expected"},        {"1:2", "expected"},
        {"9-3", "reversed"},     {"60", "0 to 59"},         {"0-60:7", "0 to 59"},
        {"1-5:0", "at least 1"}, {"4294967297", "0 to 59"},
    };
    for (int i = 0; i < BRZ_COUNT(cases); i++) {
        brz_frames frames;
        brz_error error;
        assert_false(brz_frames_parse(cases[i][0], 60, &frames, &error));
        assert_non_null(strstr(error.message, cases[i][1]));
    }
}

static void padding_grows_and_other_text_stays(void **state)
{
    (void)state;
    const char *cases[][2] = {
        {"a_####.png", "a_0123.png"}, {"a_#.png", "a_123.png"},  {"%05d.png", "00123.png"},
        {"%d.png", "123.png"},        {"c#/%s_##", "c#/%s_123"}, {"100%.png", "100%.png"},
    };
    brz_arena arena = {0};
    brz_file_pattern pattern;
    brz_error error;
    for (int i = 0; i < BRZ_COUNT(cases); i++) {
        assert_true(brz_pattern_parse(&arena, cases[i][0], &pattern, &error));
        assert_string_equal(brz_pattern_path(&arena, &pattern, 123), cases[i][1]);
    }
    assert_false(brz_pattern_parse(&arena, "#_%d.png", &pattern, &error));
    assert_true(brz_pattern_parse(&arena, "out/a_###.png", &pattern, &error));
    assert_int_equal(brz_pattern_match(&pattern, "a_012.png"), 12);
    assert_int_equal(brz_pattern_match(&pattern, "a_1234.png"), 1234);
    const char *others[] = {"a_12.png", "a_0012.png", "b_012.png", "a_012.jpg", "a_01x.png", "a_"};
    for (int i = 0; i < BRZ_COUNT(others); i++)
        assert_int_equal(brz_pattern_match(&pattern, others[i]), -1);
    brz_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_are_inclusive_sorted_and_unique),
        cmocka_unit_test(bad_lists_name_their_fault),
        cmocka_unit_test(padding_grows_and_other_text_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

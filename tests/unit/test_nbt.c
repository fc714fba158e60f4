#include "import/nbt.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <string.h>

static const char every_type[] = "\x0a\0\0"
                                 "\x01\0\1b\xff"
                                 "\x02\0\1s\x80\0"
                                 "\x04\0\1l\x7f\xff\xff\xff\xff\xff\xff\xfe"
                                 "\x05\0\3nan\x7f\xc0\0\0"
                                 "\x06\0\1d\xc0\x04\0\0\0\0\0\0"
                                 "\x08\0\1t\0\x0b\xed\xa0\xbd\xed\xb4\xa5\xc3\xa9\xc0\x80\xff"
                                 "\x0a\0\2in"
                                 "\x09\0\1f\x05\0\0\0\2\x3f\x80\0\0\x3e\x80\0\0"
                                 "\x0b\0\1i\0\0\0\1\xff\xff\xff\xf9"
                                 "\x09\0\1c\x0a\0\0\0\2\0\x03\0\1n\0\0\1\0\0"
                                 "\0\0";

static void reads_every_type(void **state)
{
    (void)state;
    brz_nbt_file file;
    brz_error error;
    assert_true(brz_nbt_parse(every_type, sizeof every_type - 1, &file, &error));
    const brz_nbt *root = &file.root;
    assert_true(brz_nbt_number(root, "b", 0) == -1);
    assert_true(brz_nbt_number(root, "s", 0) == -32768);
    assert_true(brz_nbt_integer_at(brz_nbt_get(root, "l"), 0, 0) == INT64_MAX - 1);
    assert_true(brz_nbt_number(root, "d", 0) == -2.5);
    assert_true(brz_nbt_number(root, "nan", 7) == 7);
    assert_string_equal(brz_nbt_text(root, "t", ""), "\U0001f525\u00e9??");
    assert_true(brz_nbt_number_at(brz_nbt_get(root, "in.f"), 1, 0) == 0.25);
    assert_true(brz_nbt_number_at(brz_nbt_get(root, "in.f"), 2, 7) == 7);
    assert_true(brz_nbt_number(root, "in.i", 0) == -7);
    assert_true(brz_nbt_number(brz_nbt_child(brz_nbt_get(root, "in.c"), 1), "n", 0) == 256);
    assert_null(brz_nbt_get(root, "in.f.x"));
    assert_null(brz_nbt_get(root, "i"));
    assert_null(brz_nbt_child(brz_nbt_get(root, "t"), 0));
    brz_nbt_free(&file);
}

static void refuses_every_truncation(void **state)
{
    (void)state;
    for (size_t size = 1; size < sizeof every_type - 1; size++) {
        brz_nbt_file file;
        brz_error error;
        assert_false(brz_nbt_parse(every_type, size, &file, &error));
        assert_non_null(strstr(error.message, "ends too early"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_every_type),
                                       cmocka_unit_test(refuses_every_truncation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

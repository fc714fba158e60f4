#include "output/atomic.h"
#include "output/cpus.h"

#include <ftw.h>
#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

/* `files` holds a path and its text, again and again, and ends with NULL. */
static int quota_with(const char *const *files)
{
    char root[] = "/tmp/brazier-quota-XXXXXX", path[PATH_MAX];
    assert_non_null(mkdtemp(root));
    for (; *files; files += 2) {
        brz_error error;
        snprintf(path, sizeof path, "%s/%s", root, files[0]);
        assert_true(brz_write_file(path, files[1], strlen(files[1]), &error));
    }
    int quota = brz_cpu_quota(root);
    nftw(root, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return quota;
}

#define QUOTA_WITH(...) quota_with((const char *const[]){__VA_ARGS__, NULL})

static void the_tightest_ancestor_counts_and_rounds_up(void **state)
{
    (void)state;
    assert_int_equal(QUOTA_WITH("proc/self/cgroup", "0::/pod/job\n", "sys/fs/cgroup/pod/cpu.max",
                                "250000 100000\n", "sys/fs/cgroup/pod/job/cpu.max", "max 100000\n"),
                     3);
    assert_int_equal(
        QUOTA_WITH("proc/self/cgroup", "0::/\n", "sys/fs/cgroup/cpu.max", "5000 100000\n"), 1);
}

static void the_older_hierarchy_is_read_too(void **state)
{
    (void)state;
    assert_int_equal(QUOTA_WITH("proc/self/cgroup", "5:cpuset:/x\n4:cpu,cpuacct:/docker/unseen\n",
                                "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n",
                                "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"),
                     2);
}

static void no_quota_is_no_limit(void **state)
{
    (void)state;
    assert_int_equal(QUOTA_WITH("proc/self/cgroup", "4:cpu:/\n",
                                "sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n",
                                "sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"),
                     INT_MAX);
    assert_int_equal(QUOTA_WITH("other", ""), INT_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_ancestor_counts_and_rounds_up),
        cmocka_unit_test(the_older_hierarchy_is_read_too),
        cmocka_unit_test(no_quota_is_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

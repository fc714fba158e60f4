#include "output/cpus.h"

#include "base/memory.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Returns how many of two numbers the file starts with. */
static int read_numbers(const char *folder, const char *name, double *first, double *second)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    int count = fscanf(file, "%lf %lf", first, second);
    fclose(file);
    return count;
}

static double quota_in(const char *folder, bool unified)
{
    double quota = 0, period = 0, unused;
    bool found = unified ? read_numbers(folder, "cpu.max", &quota, &period) == 2
                         : read_numbers(folder, "cpu.cfs_quota_us", &quota, &unused) == 1 &&
                               read_numbers(folder, "cpu.cfs_period_us", &period, &unused) == 1;
    return found && quota > 0 && period > 0 ? quota / period : INT_MAX;
}

/* A group is bound by each of its ancestors. In a container, only the top may be visible. */
static double least_quota(const char *root, char *group, bool unified)
{
    double least = INT_MAX;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        char folder[PATH_MAX + 64];
        *end = '\0';
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s%s", root, unified ? "" : "/cpu", group);
        double quota = quota_in(folder, unified);
        least = BRZ_MIN(least, quota);
    }
    return least;
}

int brz_cpu_quota(const char *root)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    if (!groups)
        return INT_MAX;
    double least = INT_MAX;
    while (fgets(line, sizeof line, groups)) { /* NUMBER:CONTROLLERS:GROUP */
        bool unified = strncmp(line, "0::", 3) == 0;
        char *group = strchr(line, '/');
        if (group && (unified || strstr(line, "cpu:") || strstr(line, "cpu,"))) {
            double quota = least_quota(root, group, unified);
            least = BRZ_MIN(least, quota);
        }
    }
    fclose(groups);
    return (int)ceil(least);
}

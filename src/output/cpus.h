#ifndef BRZ_OUTPUT_CPUS_H
#define BRZ_OUTPUT_CPUS_H

/* How many CPUs this process's control groups allow, rounded up, or INT_MAX. OpenMP knows only the
   affinity mask. `root` is the folder that holds proc and sys: "" outside tests. */
int brz_cpu_quota(const char *root);

#endif

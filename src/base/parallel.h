#ifndef BRZ_BASE_PARALLEL_H
#define BRZ_BASE_PARALLEL_H

/* `worker` is below brz_worker_count(), and no two calls of one loop share it at the same time:
   use it to pick scratch memory. */
typedef void brz_job(void *context, int index, int worker);

int brz_worker_count(void);

/* Calls `job` for each index below `count`, in any order. Inside an OpenMP team the loop is
   offered as tasks, so threads with nothing of their own to do join in; outside, it starts one. */
void brz_parallel_for(int count, brz_job *job, void *context);

#endif

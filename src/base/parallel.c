#include "base/parallel.h"

#include "base/stopwatch.h"

#include <omp.h>
#include <stdatomic.h>

typedef struct loop {
    brz_job *job;
    void *context;
    int count;
    brz_account account;
    atomic_int next;
} loop;

static void work(loop *shared, int worker)
{
    const brz_account before = brz_charge(shared->account);
    for (int index; (index = atomic_fetch_add(&shared->next, 1)) < shared->count;)
        shared->job(shared->context, index, worker);
    brz_charge(before);
}

int brz_worker_count(void)
{
    return omp_get_level() > 0 ? omp_get_num_threads() : omp_get_max_threads();
}

void brz_parallel_for(int count, brz_job *job, void *context)
{
    const brz_account caller = brz_time_stage(BRZ_UNTIMED); /* waiting for others is no work */
    loop shared = {job, context, count, {caller.stage, caller.spread || count > 1}, 0};
    int workers = brz_worker_count();
    if (count <= 1 || workers == 1) {
        work(&shared, 0);
    } else if (omp_get_level() == 0) {
#pragma omp parallel num_threads(workers)
        work(&shared, omp_get_thread_num());
    } else {
#pragma omp taskgroup
        {
            for (int worker = 1; worker < workers && worker < count; worker++) {
#pragma omp task shared(shared)
                work(&shared, worker);
            }
            work(&shared, 0);
        }
    }
    brz_charge(caller);
}

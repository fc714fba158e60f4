#include "cli/watch.h"

#include <omp.h>
#include <unistd.h>

enum { INTERVAL_MS = 100 };

static bool file_changed(const brz_input_file *file)
{
    const struct stat *then = &file->status;
    struct stat now;
    if (stat(file->path, &now) != 0)
        now = (struct stat){0};
    return now.st_ino != then->st_ino || now.st_size != then->st_size ||
           now.st_ctim.tv_sec != then->st_ctim.tv_sec ||
           now.st_ctim.tv_nsec != then->st_ctim.tv_nsec;
}

bool cli_inputs_changed(const brz_batch *batch)
{
    for (size_t i = 0; i < batch->jobs.count; i++)
        for (size_t n = 0; n < batch->jobs.items[i].inputs.count; n++)
            if (file_changed(&batch->jobs.items[i].inputs.items[n]))
                return true;
    return false;
}

bool cli_inputs_changed_lately(const brz_batch *batch)
{
    static double looked;
    double now = omp_get_wtime();
    if (now - looked < INTERVAL_MS / 1000.0)
        return false;
    looked = now;
    return cli_inputs_changed(batch);
}

void cli_watch_pause(void)
{
    usleep(INTERVAL_MS * 1000);
}

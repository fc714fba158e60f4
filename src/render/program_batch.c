#include "render/program_batch.h"

#include <string.h>

void brz_program_batch_begin(brz_program_batch *batch, const brz_frame *frame, int pitch)
{
    const brz_camera *camera = &frame->view.camera;
    *batch = (brz_program_batch){
        .pitch = pitch,
        .moment = {.time = frame->snapshot->time, .period = brz_loop_period(frame->scene)}};
    for (int item = 0, row = 0; item < BRZ_PROGRAM_BATCH; row++)
        for (int column = 0; column < pitch; column++, item++)
            batch->offsets[0][item] = (float)column, batch->offsets[1][item] = (float)row;
    for (int axis = 0; axis < 2; axis++)
        batch->planes[BRZ_IN_OFFSET + axis] = batch->offsets[axis];
    const vec3s vectors[] = {camera->eye, camera->right, camera->up, camera->forward};
    for (int i = 0; i < BRZ_COUNT(vectors); i++)
        memcpy(batch->values + BRZ_IN_EYE + 3 * i, vectors[i].raw, sizeof vectors[i].raw);
    batch->values[BRZ_IN_TIME] = (float)frame->snapshot->time;
    batch->values[BRZ_IN_SIZE] = (float)frame->view.width;
    batch->values[BRZ_IN_SIZE + 1] = (float)frame->view.height;
    batch->values[BRZ_IN_HALF_HEIGHT] = camera->half_height;
    batch->values[BRZ_IN_NEAR] = camera->near;
    batch->values[BRZ_IN_FAR] = camera->far;
}

bool brz_report_endless_loop(const char *place, brz_error *error)
{
    return brz_fail(
        error, BRZ_BAD_INPUT,
        "%s: this loop was stopped after %d operations for one pixel; make it end sooner", place,
        BRZ_MAX_STEPS);
}

#include "sim/looks.h"

void brz_visit(const brz_emitter *emitter, const brz_instant *instant,
               const brz_selection *selection, brz_wants wants, brz_visitor *visitor, void *context)
{
    for (int first = 0; first < (int)selection->places.count; first += BRZ_BATCH) {
        int count = BRZ_MIN((int)selection->places.count - first, BRZ_BATCH);
        brz_lanes storage[BRZ_COLUMNS], ages = {0};
        brz_particle_batch batch =
            brz_pool_gather(&emitter->pool, selection->places.items + first, count, storage);
        if (selection->ages.count)
            memcpy(ages, selection->ages.items + first, count * sizeof(float));
        brz_looks looks;
        BRZ_DISPATCH(brz_look)
        (emitter, instant, &batch, selection->ages.count ? ages : NULL, wants, &looks);
        visitor(context, &batch, &looks, first);
    }
}

void brz_selection_free(brz_selection *selection)
{
    free(selection->places.items);
    free(selection->ages.items);
}

mat3s brz_home_axes(const brz_instant *instant, const brz_particle_batch *batch, int index)
{
    mat3s home = instant->home.axes;
    for (int i = 0; batch->columns[BRZ_HOME_AXES] && i < 9; i++)
        home.raw[i / 3][i % 3] = batch->columns[BRZ_HOME_AXES + i][index];
    return glms_mat3_mul(instant->frame.axes, home);
}

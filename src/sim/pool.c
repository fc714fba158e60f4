#include "sim/pool.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <string.h>

enum { WORTH_THREADS = 16384 };

void brz_pool_use(brz_pool *pool, brz_column first, int count)
{
    static float empty; /* stands for each column in use until the pool has a capacity */
    for (int column = (int)first; column < (int)first + count; column++)
        pool->all.columns[column] = &empty;
}

void brz_pool_free(brz_pool *pool)
{
    for (int column = 0; pool->capacity && column < BRZ_COLUMNS; column++)
        free(pool->all.columns[column]);
}

void brz_pool_extend(brz_pool *pool, int count)
{
    int before = pool->all.count, after = pool->all.count += count;
    bool grows = after + BRZ_MAX_LANES > pool->capacity, allocated = pool->capacity;
    if (grows)
        pool->capacity = BRZ_MAX(after + BRZ_MAX_LANES, 2 * pool->capacity);
    for (float **column = pool->all.columns; column < pool->all.columns + BRZ_COLUMNS; column++) {
        if (*column && grows) {
            float *larger = brz_alloc_aligned(pool->capacity, sizeof(float));
            memcpy(larger, *column, before * sizeof(float));
            if (allocated)
                free(*column);
            *column = larger;
        }
        if (*column)
            memset(*column + after, 0, BRZ_MAX_LANES * sizeof(float));
    }
}

void brz_pick_words(void *to, const void *from, const int *places, int count)
{
#pragma GCC unroll 4
    for (int i = 0; i < count; i++)
        memmove((uint32_t *)to + i, (const uint32_t *)from + places[i], sizeof(uint32_t));
}

static bool is_next_state(int column)
{
    return column >= BRZ_NEXT && column < BRZ_NEXT + BRZ_STATE;
}

typedef struct sweeping {
    brz_particle_batch *all;
    const int *places;
} sweeping;

static void keep_in_column(void *context, int column, int worker)
{
    (void)worker;
    const sweeping *sweep = context;
    float *numbers = sweep->all->columns[column];
    if (numbers && !is_next_state(column))
        brz_pick_words(numbers, numbers, sweep->places, sweep->all->count);
}

void brz_pool_keep(brz_pool *pool, const int *places, int count)
{
    sweeping sweep = {&pool->all, places};
    pool->all.count = count;
    if (count >= WORTH_THREADS)
        brz_parallel_for(BRZ_COLUMNS, keep_in_column, &sweep);
    for (int column = 0; count < WORTH_THREADS && column < BRZ_COLUMNS; column++)
        keep_in_column(&sweep, column, 0);
}

void brz_pool_turn_over(brz_pool *pool)
{
    float **columns = pool->all.columns;
    for (int column = 0; column < BRZ_STATE; column++) {
        float *next = columns[BRZ_NEXT + column];
        if (next) {
            columns[BRZ_NEXT + column] = columns[column];
            columns[column] = next;
        }
    }
}

brz_particle_batch brz_pool_batch(const brz_pool *pool, int first)
{
    brz_particle_batch batch;
    batch.count = BRZ_MIN(pool->all.count - first, BRZ_BATCH);
    for (int column = 0; column < BRZ_COLUMNS; column++)
        batch.columns[column] =
            pool->all.columns[column] ? pool->all.columns[column] + first : NULL;
    return batch;
}

brz_particle_batch brz_pool_gather(const brz_pool *pool, const int *places, int count,
                                   brz_lanes storage[BRZ_COLUMNS])
{
    brz_particle_batch batch = {.count = count};
    for (int column = 0; column < BRZ_COLUMNS; column++) {
        if (!pool->all.columns[column] || is_next_state(column))
            continue;
        batch.columns[column] = storage[column];
        brz_pick_words(storage[column], pool->all.columns[column], places, count);
        memset(storage[column] + count, 0, (BRZ_PADDED(count) - count) * sizeof(float));
    }
    return batch;
}

#include "base/index.h"

#include <xxhash.h>

/* The slot that holds the key, or the empty one where it belongs. */
static int *find_slot(const brz_index *index, const void *key, size_t size, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        int *slot = &index->slots[at & (index->slot_count - 1)];
        if (!*slot)
            return slot;
        const brz_index_key *held = &index->keys.items[*slot - 1];
        if (held->hash != hash)
            continue;
        const char *start = brz_index_key_at(index, *slot - 1);
        if ((size_t)(index->bytes.items + held->end - start) == size &&
            memcmp(start, key, size) == 0)
            return slot;
    }
}

static void grow(brz_index *index)
{
    free(index->slots);
    index->slot_count = BRZ_MAX(64, 4 * index->slot_count);
    index->slots = brz_alloc(index->slot_count, sizeof *index->slots);
    for (size_t number = 0; number < index->keys.count; number++) {
        size_t at = index->keys.items[number].hash;
        while (index->slots[at & (index->slot_count - 1)])
            at++;
        index->slots[at & (index->slot_count - 1)] = (int)number + 1;
    }
}

int brz_index_add(brz_index *index, const void *key, size_t size)
{
    if (2 * index->keys.count >= index->slot_count)
        grow(index);
    uint32_t hash = (uint32_t)XXH3_64bits(key, size);
    int *slot = find_slot(index, key, size, hash);
    if (!*slot) {
        BRZ_RESERVE(&index->bytes, index->bytes.count + size + 1);
        memcpy(index->bytes.items + index->bytes.count, key, size);
        index->bytes.count += size;
        *BRZ_PUSH(&index->keys) = (brz_index_key){index->bytes.count, hash};
        *slot = (int)index->keys.count;
    }
    return *slot - 1;
}

int brz_index_find(const brz_index *index, const void *key, size_t size)
{
    return index->slots ? *find_slot(index, key, size, (uint32_t)XXH3_64bits(key, size)) - 1 : -1;
}

void brz_index_free(brz_index *index)
{
    free(index->keys.items);
    free(index->bytes.items);
    free(index->slots);
    *index = (brz_index){0};
}

/* A hash table that numbers distinct keys 0, 1, 2... in the order they are first added. */
#ifndef BRZ_BASE_INDEX_H
#define BRZ_BASE_INDEX_H

#include "base/memory.h"

#include <stdint.h>
#include <string.h>

typedef struct brz_index_key {
    size_t end; /* in `bytes`; it starts where the one before ends */
    uint32_t hash;
} brz_index_key;

/* Start from {0}. Keys are copied. */
typedef struct brz_index {
    BRZ_ARRAY(brz_index_key) keys;
    BRZ_ARRAY(char) bytes;
    int *slots; /* a key's number + 1, or 0 */
    size_t slot_count;
} brz_index;

/* A new key's number is the count of those before it. */
int brz_index_add(brz_index *index, const void *key, size_t size);
/* -1 if the key was never added. */
int brz_index_find(const brz_index *index, const void *key, size_t size);
void brz_index_free(brz_index *index);

/* Not aligned, and valid until the next key is added. */
static inline const char *brz_index_key_at(const brz_index *index, int number)
{
    return index->bytes.items + (number ? index->keys.items[number - 1].end : 0);
}

static inline int brz_index_add_text(brz_index *index, const char *text)
{
    return brz_index_add(index, text, strlen(text) + 1);
}

static inline int brz_index_find_text(const brz_index *index, const char *text)
{
    return brz_index_find(index, text, strlen(text) + 1);
}

#endif

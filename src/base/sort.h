#ifndef BRZ_BASE_SORT_H
#define BRZ_BASE_SORT_H

#include <stdint.h>
#include <string.h>

typedef struct brz_keyed {
    uint64_t key;
    int index;
} brz_keyed;

/* Least key first; equal keys keep their order. `spare` has room for as many items. */
void brz_sort(brz_keyed *items, brz_keyed *spare, int count);

/* A number that sorts as the float does. */
static inline uint32_t brz_float_order(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

#endif

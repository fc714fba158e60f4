#include "base/sort.h"

enum { FEW = 48, DIGITS = 256 };

static void insertion_sort(brz_keyed *items, int count)
{
    for (int i = 1; i < count; i++) {
        brz_keyed item = items[i];
        int at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* A radix sort, which passes over only those bytes in which the keys differ. */
void brz_sort(brz_keyed *items, brz_keyed *spare, int count)
{
    if (count <= FEW) {
        insertion_sort(items, count);
        return;
    }
    uint64_t differing = 0;
    for (int i = 1; i < count; i++)
        differing |= items[i].key ^ items[0].key;
    brz_keyed *from = items, *to = spare;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift) % DIGITS == 0)
            continue;
        int starts[DIGITS + 1] = {0};
        for (int i = 0; i < count; i++)
            starts[(from[i].key >> shift) % DIGITS + 1]++;
        for (int digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (int i = 0; i < count; i++)
            to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
        brz_keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}

/* Random numbers are hashes of who asks and what for, so no draw depends on any other. */
#ifndef BRZ_BASE_RANDOM_H
#define BRZ_BASE_RANDOM_H

#include <stdint.h>
#include <string.h>
#include <xxhash.h>

/* Scrambles a uint32_t, or a vector of them, in place. The multipliers are MurmurHash3's. */
#define BRZ_SCRAMBLE(x)                                                                            \
    ((x) ^= (x) >> 16, (x) *= 0x85ebca6bu, (x) ^= (x) >> 13, (x) *= 0xc2b2ae35u, (x) ^= (x) >> 16)

/* A new key from a key and a number. */
static inline uint32_t brz_hash(uint32_t key, uint32_t number)
{
    uint32_t mixed = key + number * 0x9e3779b9u;
    return BRZ_SCRAMBLE(mixed);
}

static inline uint32_t brz_hash_text(uint32_t key, const char *text)
{
    return XXH32(text, strlen(text), key);
}

/* In [0, 1). 24 bits fit a float exactly, so nothing rounds up to 1. */
static inline float brz_random(uint32_t key, uint32_t channel)
{
    return (float)(brz_hash(key, channel) >> 8) * 0x1p-24f;
}

#endif

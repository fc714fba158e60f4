/* Allocation. None of these returns NULL: running out of memory ends the process with a message
   and status 3, since no worker could finish its frame anyway. Sizes that come from input are
   checked against a stated limit first. */
#ifndef BRZ_BASE_MEMORY_H
#define BRZ_BASE_MEMORY_H

#include "base/error.h"

#include <stddef.h>
#include <stdlib.h>

#define BRZ_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define BRZ_MIN(a, b) ((a) < (b) ? (a) : (b))
#define BRZ_MAX(a, b) ((a) > (b) ? (a) : (b))
#define BRZ_CLAMP(x, low, high) BRZ_MIN(BRZ_MAX(x, low), high)

_Noreturn void brz_out_of_memory(void);

/* All three are released with free(). */
void *brz_alloc(size_t count, size_t size) __attribute__((returns_nonnull)); /* zeroed */
void *brz_realloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
/* Starts on a cache line and is a whole number of them long. Not zeroed. */
void *brz_alloc_aligned(size_t count, size_t size) __attribute__((returns_nonnull));

/* A growing array. Start from {0}, and free `items`. */
#define BRZ_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define BRZ_RESERVE(array, wanted)                                                                 \
    ((size_t)(wanted) > (array)->capacity                                                          \
         ? (void)((array)->capacity = BRZ_MAX((size_t)(wanted), 2 * (array)->capacity),            \
                  (array)->items =                                                                 \
                      brz_realloc((array)->items, (array)->capacity, sizeof *(array)->items))      \
         : (void)0)

/* The address of a new, uninitialised last item. */
#define BRZ_PUSH(array) (BRZ_RESERVE(array, (array)->count + 1), &(array)->items[(array)->count++])

/* Memory that is released all at once. Start from {0}. One thread uses an arena at a time. */
typedef struct brz_arena {
    struct brz_arena_block *blocks;
    size_t used; /* of the newest block */
    size_t held; /* by all the blocks */
} brz_arena;

void *brz_arena_alloc(brz_arena *arena, size_t count, size_t size) /* zeroed */
    __attribute__((returns_nonnull));
/* As brz_alloc_aligned, so kernels may run on to the end of a vector. Not zeroed. */
void *brz_arena_aligned(brz_arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull));
char *brz_arena_printf(brz_arena *arena, const char *format, ...) BRZ_PRINTF(2);
/* The bytes that one brz_arena_alloc of this size takes. */
size_t brz_arena_cost(size_t size);
/* What it holds, but for the unused part of a lone small block. */
size_t brz_arena_spent(const brz_arena *arena);
/* Forgets the contents and keeps the memory, for the next frame. */
void brz_arena_reset(brz_arena *arena);
void brz_arena_free(brz_arena *arena);

#endif

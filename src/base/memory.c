#include "base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, SMALL_ALIGNMENT = 16, SMALLEST_BLOCK = 1 << 16, HUGE_PAGE = 1 << 21 };

typedef struct brz_arena_block {
    struct brz_arena_block *older;
    size_t size;
    _Alignas(CACHE_LINE) char bytes[];
} brz_arena_block;

void brz_out_of_memory(void)
{
    fputs("brazier: out of memory\n", stderr);
    _Exit(BRZ_CANNOT_WRITE);
}

static void *required(void *memory)
{
    if (!memory)
        brz_out_of_memory();
    return memory;
}

static size_t rounded_size(size_t count, size_t size, size_t multiple)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        brz_out_of_memory();
    return (BRZ_MAX(bytes, 1) + multiple - 1) / multiple * multiple;
}

void *brz_alloc(size_t count, size_t size)
{
    return required(calloc(rounded_size(count, size, 1), 1));
}

void *brz_realloc(void *memory, size_t count, size_t size)
{
    return required(realloc(memory, rounded_size(count, size, 1)));
}

void *brz_alloc_aligned(size_t count, size_t size)
{
    size_t bytes = rounded_size(count, size, CACHE_LINE);
    if (bytes < HUGE_PAGE)
        return required(aligned_alloc(CACHE_LINE, bytes));
    /* A frame's first touch of each small page would cost as much as drawing it. */
    void *memory = required(aligned_alloc(HUGE_PAGE, rounded_size(count, size, HUGE_PAGE)));
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

static void add_block(brz_arena *arena, size_t size)
{
    brz_arena_block *block = brz_alloc_aligned(1, sizeof *block + size);
    block->older = arena->blocks;
    block->size = size;
    *arena = (brz_arena){block, 0, arena->held + size};
}

static void *take(brz_arena *arena, size_t bytes, size_t alignment)
{
    arena->used = (arena->used + alignment - 1) / alignment * alignment;
    if (!arena->blocks || arena->used + bytes > arena->blocks->size)
        add_block(arena, BRZ_MAX(bytes, SMALLEST_BLOCK));
    arena->used += bytes;
    return arena->blocks->bytes + arena->used - bytes;
}

size_t brz_arena_cost(size_t size)
{
    return rounded_size(1, size, SMALL_ALIGNMENT);
}

size_t brz_arena_spent(const brz_arena *arena)
{
    return arena->held > SMALLEST_BLOCK ? arena->held : arena->used;
}

void *brz_arena_alloc(brz_arena *arena, size_t count, size_t size)
{
    size_t bytes = rounded_size(count, size, SMALL_ALIGNMENT);
    return memset(take(arena, bytes, SMALL_ALIGNMENT), 0, bytes);
}

void *brz_arena_aligned(brz_arena *arena, size_t count, size_t size)
{
    return take(arena, rounded_size(count, size, CACHE_LINE), CACHE_LINE);
}

char *brz_arena_printf(brz_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = take(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void brz_arena_reset(brz_arena *arena)
{
    arena->used = 0;
    if (!arena->blocks || !arena->blocks->older)
        return;
    /* One block with room to spare, so that the next round allocates nothing. */
    size_t total = arena->held;
    brz_arena_free(arena);
    add_block(arena, total + total / 4);
}

void brz_arena_free(brz_arena *arena)
{
    while (arena->blocks) {
        brz_arena_block *older = arena->blocks->older;
        free(arena->blocks);
        arena->blocks = older;
    }
    *arena = (brz_arena){0};
}

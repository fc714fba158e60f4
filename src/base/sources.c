#include "base/sources.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

void brz_sources_free(brz_sources *sources)
{
    free(sources->provided.items);
    brz_arena_free(&sources->arena);
}

static const brz_memory_file *find_file(const brz_memory_file *files, size_t count,
                                        const char *path)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(files[i].path, path) == 0)
            return &files[i];
    return NULL;
}

static void report_path(const brz_load_desc *desc, const char *path)
{
    if (path && desc->opened)
        desc->opened(desc->opened_context, path);
}

static bool read_source(brz_sources *sources, const char *path, bool text, brz_bytes *bytes,
                        brz_error *error)
{
    const brz_load_desc *desc = sources->desc;
    const brz_memory_file *held = find_file(sources->provided.items, sources->provided.count, path);
    held = held ? held : find_file(desc->files, desc->file_count, path);
    if (held) {
        *bytes = (brz_bytes){brz_alloc(held->size + 1, 1), held->size};
        memcpy(bytes->data, held->data, held->size);
    } else {
        report_path(desc, path);
        if (!(text ? brz_file_read_text : brz_file_read)(path, bytes, error))
            return false;
    }
    brz_sources_note(sources, NULL, bytes->data, bytes->size);
    return true;
}

bool brz_sources_read(brz_sources *sources, const char *path, brz_bytes *bytes, brz_error *error)
{
    return read_source(sources, path, false, bytes, error);
}

bool brz_sources_read_text(brz_sources *sources, const char *path, brz_bytes *bytes,
                           brz_error *error)
{
    return read_source(sources, path, true, bytes, error);
}

void brz_sources_provide(brz_sources *sources, const char *path, const void *data, size_t size)
{
    void *copy = memcpy(brz_arena_aligned(&sources->arena, size, 1), data, size);
    *BRZ_PUSH(&sources->provided) =
        (brz_memory_file){brz_arena_printf(&sources->arena, "%s", path), copy, size};
}

void brz_sources_note(brz_sources *sources, const char *path, const void *data, size_t size)
{
    report_path(sources->desc, path);
    sources->hash = XXH3_64bits_withSeed(data, size, sources->hash);
}

bool brz_sources_warn(const brz_sources *sources, brz_error *error, const char *format, ...)
{
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const brz_load_desc *desc = sources->desc;
    if (desc->strict)
        return brz_fail(error, BRZ_BAD_INPUT, "%s (an error under --strict)", message);
    if (desc->warn)
        desc->warn(desc->warn_context, message);
    return true;
}

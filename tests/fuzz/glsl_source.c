/* All that is done to GLSL before glslang sees it: imports, comments, and the limits on macros,
   expressions and size. The input is a shader, then after zero bytes the files "a" and "sub/b". */
#include "shader/glsl/bounds.h"
#include "shader/glsl/source.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { FILES = 3 };

/* As a Windows editor would save it. */
static char *with_bom_and_crlf(brz_arena *arena, const char *text)
{
    char *saved = brz_arena_alloc(arena, 2 * strlen(text) + 4, 1);
    for (char *to = stpcpy(saved, "\xef\xbb\xbf"); *text; *to++ = *text++)
        if (*text == '\n')
            *to++ = '\r';
    return saved;
}

/* The source, which lives in the job's arena, or else NULL. */
static const char *prepare(brz_compilation *job, const char *const texts[FILES])
{
    static const char *const paths[] = {"nowhere/main", "nowhere/a", "nowhere/sub/b"};
    brz_memory_file held[FILES];
    for (int i = 0; i < FILES; i++)
        held[i] = (brz_memory_file){paths[i], texts[i], strlen(texts[i])};
    brz_sources sources = {&(brz_load_desc){.files = held, .file_count = FILES}};
    brz_compiler compiler = {.sources = &sources};
    job->compiler = &compiler;
    brz_shader_files files = {job};
    brz_shader_file file;
    const char *source = brz_shader_read(job, paths[0], &file)
                             ? brz_shader_source(&files, &file, BRZ_FRAGMENT_STAGE)
                             : NULL;
    brz_shader_files_close(&files);
    brz_sources_free(&sources);
    job->compiler = NULL;
    return source;
}

/* Whether a path could start at the root. Any other is in a folder that does not exist. */
static bool names_the_root(const char *text)
{
    for (; (text = strpbrk(text, "\"<")); text++)
        if (text[1 + strspn(text + 1, "\\\r\n")] == '/')
            return true;
    return false;
}

/* The macro limit would be blind to what glslang made of a comment or a carriage return. */
static bool is_clean(const char *source)
{
    return !strchr(source, '\r') && !strstr(source, "/*") && !strstr(source, "//");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    brz_error error;
    brz_compilation job = {.keys = &(brz_shader_material){0}, .error = &error};
    const char *text = memcpy(brz_arena_alloc(&job.arena, size + FILES, 1), data, size);
    const char *texts[FILES], *saved[FILES];
    bool contained = true;
    for (int i = 0; i < FILES; text += strlen(text) + 1, i++) {
        texts[i] = text;
        saved[i] = with_bom_and_crlf(&job.arena, text);
        contained &= !names_the_root(text);
    }
    const char *source = contained ? prepare(&job, texts) : NULL;
    if (source && !is_clean(source))
        abort();
    if (source && brz_check_macros(source, &error) && brz_check_expressions(source, &error))
        brz_check_size(source, &error);
    if (source && !memchr(data, '\r', size) && !memchr(data, 0xef, size)) {
        const char *same = prepare(&job, saved);
        if (!same || strcmp(source, same) != 0)
            abort();
    }
    brz_arena_free(&job.arena);
    return 0;
}

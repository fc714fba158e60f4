/* Joins a shader and its imports into one text, with #line directives so that glslang's messages
   name the author's own file and line. As in the game, each file is imported once, whatever #if
   surrounds it. */
#include "shader/glsl/files.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_FILES = 256,
    /* glslang makes OpenGL's SPIR-V from this version on. It has all that the older ones have. */
    LEAST_VERSION = 330,
};

/* Names that start with gl_ cannot be declared, so this one of the same length takes its place. */
#define OLD_OUTPUT "gl_FragColor"
#define NEW_OUTPUT "glFragColor_"

typedef struct joiner {
    brz_shader_files *files;
    FILE *out;
    const char *seen[MOST_FILES];
    int seen_count;
    long version;
    bool old_output;
} joiner;

static bool add_file(joiner *j, const brz_shader_file *file);

/* What follows "#NAME" on this line, or NULL. */
static const char *directive(const char *line, const char *name)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    size_t length = strlen(name);
    if (strncmp(line, name, length) != 0 || isalnum((unsigned char)line[length]))
        return NULL;
    return line + length + strspn(line + length, " \t");
}

/* Comments may hold anything, so they go before glslang or `directive` sees them. */
static void blank_comments(char *text)
{
    while ((text = strchr(text, '/'))) {
        char *end = text[1] == '/'   ? strchrnul(text, '\n')
                    : text[1] == '*' ? strstr(text + 2, "*/")
                                     : NULL;
        end = end && text[1] == '*' ? end + 2 : end;
        if (!end)
            text++;
        for (; end && text < end; text++)
            *text = *text == '\n' ? '\n' : ' ';
    }
}

static void mark_line(joiner *j, const brz_shader_file *file, int number)
{
    fprintf(j->out, "#line %d \"", number);
    for (const char *c = file->path; *c; c++)
        fputc(strchr("\"\\\r\n", *c) ? '_' : *c, j->out);
    fputs("\"\n", j->out);
}

static bool find_import(joiner *j, const brz_shader_file *from, const char *id, bool quoted,
                        brz_shader_file *file)
{
    *file = (brz_shader_file){0};
    if (quoted && !brz_shader_find_beside(j->files, from, id, file))
        return false;
    if (!file->text)
        *file = brz_stock_include(id);
    if (!file->text && !brz_shader_find_asset(j->files, id, "shaders/include/", "", file))
        return false;
    return file->text || brz_shader_find_beside(j->files, from, id, file);
}

static bool add_import(joiner *j, const brz_shader_file *from, const char *text)
{
    brz_compilation *job = j->files->job;
    const char *end =
        *text == '<' || *text == '"' ? strchr(text + 1, *text == '<' ? '>' : '"') : NULL;
    if (!end)
        return brz_fail(job->error, BRZ_BAD_INPUT, "expected <namespace:file> or \"file\"");
    const char *id = brz_arena_printf(&job->arena, "%.*s", (int)(end - text - 1), text + 1);
    brz_shader_file file;
    if (!find_import(j, from, id, *text == '"', &file))
        return false;
    if (!file.text)
        return brz_fail(job->error, BRZ_BAD_INPUT,
                        "\"%s\" is not beside this file, in --assets or built in; %s", id,
                        brz_suggest_include(&job->arena, id));
    return add_file(j, &file);
}

static bool add_line(joiner *j, const brz_shader_file *file, char *line, int number)
{
    brz_compilation *job = j->files->job;
    const char *rest;
    if ((rest = directive(line, "moj_import")) || (rest = directive(line, "include"))) {
        if (!add_import(j, file, rest))
            return brz_fail_within(job->error, "%s:%d", file->path, number);
    } else if ((rest = directive(line, "version"))) {
        j->version = BRZ_MAX(j->version, strtol(rest, NULL, 10));
    } else {
        for (char *old = line; (old = strstr(old, OLD_OUTPUT)); j->old_output = true)
            memcpy(old, NEW_OUTPUT, sizeof NEW_OUTPUT - 1);
        fprintf(j->out, "%s\n", line);
        /* An import's #line may have been in a part that was left out. */
        if (!directive(line, "else") && !directive(line, "endif"))
            return true;
    }
    mark_line(j, file, number + 1);
    return true;
}

static bool add_file(joiner *j, const brz_shader_file *file)
{
    brz_compilation *job = j->files->job;
    for (int i = 0; i < j->seen_count; i++)
        if (strcmp(j->seen[i], file->text) == 0)
            return true;
    if (j->seen_count == MOST_FILES)
        return brz_fail(job->error, BRZ_BAD_INPUT, "past the limit of %d imports", MOST_FILES);
    j->seen[j->seen_count++] = file->text;
    char *text = brz_arena_printf(&job->arena, "%s", file->text);
    for (char *c = text; (c = strchr(c, '\r')); c++)
        *c = c[1] == '\n' ? '\r' : '\n';
    blank_comments(text);
    mark_line(j, file, 1);
    for (int number = 1; text; number++) {
        char *line = strsep(&text, "\n");
        *strchrnul(line, '\r') = 0;
        if (!add_line(j, file, line, number))
            return false;
    }
    return true;
}

bool brz_shader_source(brz_shader_files *files, const brz_shader_file *file, brz_stage_kind kind,
                       const char *defines, const char **source)
{
    char *body;
    size_t size;
    joiner j = {.files = files, .out = open_memstream(&body, &size), .version = LEAST_VERSION};
    if (!j.out)
        brz_out_of_memory();
    bool joined = add_file(&j, file);
    if (fclose(j.out) != 0)
        brz_out_of_memory();
    *source = brz_arena_printf(&files->job->arena,
                               "#version %ld\n"
                               "#extension GL_GOOGLE_cpp_style_line_directive : enable\n"
                               "#define texture2D texture\n#define texture2DLod textureLod\n"
                               "#define attribute in\n#define varying %s\n%s%s%s",
                               j.version, kind == BRZ_VERTEX_STAGE ? "out" : "in", defines,
                               j.old_output ? "out vec4 " NEW_OUTPUT ";\n" : "", body);
    free(body);
    return joined;
}

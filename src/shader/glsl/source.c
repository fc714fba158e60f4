/* Joins a shader and its imports into one text, with #line directives so that glslang's messages
   name the author's own file and line. As in the game, each file is imported once, whatever #if
   surrounds it. */
#include "shader/glsl/source.h"

#include "shader/glsl/includes.h"

#include <ctype.h>
#include <stdio.h>

enum {
    MOST_IMPORTS = 256,
    MOST_IMPORTED_MB = 8,
    /* glslang makes OpenGL's SPIR-V from this version on. It has all that the older ones have. */
    LEAST_VERSION = 330,
};

/* Names that start with gl_ cannot be declared, so this one of the same length takes its place. */
#define OLD_OUTPUT "gl_FragColor"
#define NEW_OUTPUT "glFragColor_"

/* Not macros, since an old shader may well call its sampler "texture". */
#define OLD_LOOKUPS                                                                                \
    "#line 1 \"<texture2D>\"\n"                                                                    \
    "vec4 texture2D(sampler2D s, vec2 uv) { return texture(s, uv); }\n"                            \
    "vec4 texture2DLod(sampler2D s, vec2 uv, float lod) { return textureLod(s, uv, lod); }\n"
#define OLD_BIASED_LOOKUP                                                                          \
    "vec4 texture2D(sampler2D s, vec2 uv, float bias) { return texture(s, uv, bias); }\n"

typedef struct joiner {
    brz_shader_files *files;
    FILE *out;
    /* One file can have many names, so it is known by its text. Its names save reading it again. */
    brz_index names, texts;
    size_t imported; /* bytes read */
    long version;
} joiner;

typedef struct cursor {
    const char *at;
    int line;
    int comment_line; /* where the open comment began, or 0 */
} cursor;

static bool add_file(joiner *j, const brz_shader_file *file);

static int break_length(const char *at)
{
    return *at == '\r' ? 1 + (at[1] == '\n') : *at == '\n';
}

/* Comments may hold anything, so they become spaces before glslang or `directive` sees them. A line
   goes on past a backslash, and a directive past the breaks in a comment. */
static void read_line(cursor *from, char *line)
{
    const char *first = NULL; /* that is not a space */
    for (char before = 0, c; (c = *from->at);) {
        bool continued = c == '\\' && break_length(from->at + 1);
        int length = break_length(from->at + continued);
        from->at += continued + BRZ_MAX(length, 1);
        from->line += length > 0;
        if (length && !(from->comment_line ? first && *first == '#' : continued))
            break;
        if (from->comment_line) {
            from->comment_line = before == '*' && c == '/' ? 0 : from->comment_line;
            before = from->comment_line ? c : 0;
            *line++ = ' ';
        } else if (before == '/' && (c == '/' || c == '*')) {
            from->comment_line = c == '*' ? from->line : 0;
            from->at += c == '/' ? strcspn(from->at, "\r\n") : 0;
            first = first == line - 1 ? NULL : first;
            before = 0;
            line = mempcpy(line - 1, "  ", 2);
        } else if (!continued) {
            before = *line = strchr("\t\f\v", c) ? ' ' : c;
            first = first || before == ' ' ? first : line;
            line++;
        }
    }
    *line = 0;
}

/* What follows "#NAME" on this line, or NULL. */
static const char *directive(const char *line, const char *name)
{
    line += strspn(line, " ");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " ");
    size_t length = strlen(name);
    if (strncmp(line, name, length) != 0 || isalnum((unsigned char)line[length]))
        return NULL;
    return line + length + strspn(line + length, " ");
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
    size_t names = j->names.keys.count, texts = j->texts.keys.count;
    brz_index_add_text(&j->names, brz_arena_printf(&job->arena, "%c%d%s", *text, from->in_roots,
                                                   brz_path_beside(&job->arena, from->path, id)));
    if (j->names.keys.count == names)
        return true;
    brz_shader_file file;
    if (!find_import(j, from, id, *text == '"', &file))
        return false;
    if (!file.text)
        return brz_fail(job->error, BRZ_BAD_INPUT,
                        "\"%s\" is not beside this file, in --assets or built in; %s", id,
                        brz_suggest_include(&job->arena, id));
    j->imported += strlen(file.text);
    int number = brz_index_add_text(&j->texts, file.text);
    if (number > MOST_IMPORTS || j->imported > MOST_IMPORTED_MB << 20)
        return brz_fail(job->error, BRZ_BAD_INPUT, "past the limit of %d imports, or %d MB of them",
                        MOST_IMPORTS, MOST_IMPORTED_MB);
    return (size_t)number < texts || add_file(j, &file);
}

static void add_code(joiner *j, char *line)
{
    for (char *old = line; (old = strstr(old, OLD_OUTPUT));)
        memcpy(old, NEW_OUTPUT, sizeof NEW_OUTPUT - 1);
    int plain = 0;
    while (line[plain] >= ' ' && line[plain] <= '~')
        plain++;
    if (line[plain] && line[strspn(line, " ")] != '#')
        fprintf(j->out, "#error " BRZ_STRAY_MARK " %d\n", plain + 1);
    else
        fprintf(j->out, "%s\n", line);
}

/* `line` stands for those of the file from `first` up to `next`. */
static bool add_line(joiner *j, const brz_shader_file *file, char *line, int first, int next)
{
    const char *rest;
    if ((rest = directive(line, "moj_import")) || (rest = directive(line, "include"))) {
        if (!add_import(j, file, rest))
            return brz_fail_within(j->files->job->error, "%s:%d", file->path, first);
    } else if ((rest = directive(line, "version"))) {
        j->version = BRZ_MAX(j->version, strtol(rest, NULL, 10));
    } else {
        add_code(j, line);
        while (++first < next)
            fputc('\n', j->out);
        /* An import's #line may have been in a part that was left out. */
        if (!directive(line, "else") && !directive(line, "elif") && !directive(line, "endif"))
            return true;
    }
    mark_line(j, file, next);
    return true;
}

static bool add_file(joiner *j, const brz_shader_file *file)
{
    brz_compilation *job = j->files->job;
    char *line = brz_arena_alloc(&job->arena, strlen(file->text) + 1, 1);
    cursor from = {file->text, 1, 0};
    mark_line(j, file, 1);
    while (*from.at) {
        int first = from.line;
        read_line(&from, line);
        if (!add_line(j, file, line, first, from.line))
            return false;
    }
    return !from.comment_line || brz_fail(job->error, BRZ_BAD_INPUT,
                                          "%s:%d: this comment is never closed; end it with */",
                                          file->path, from.comment_line);
}

const char *brz_shader_source(brz_shader_files *files, const brz_shader_file *file,
                              brz_stage_kind kind)
{
    brz_compilation *job = files->job;
    char *body;
    size_t size;
    joiner j = {.files = files, .out = open_memstream(&body, &size), .version = LEAST_VERSION};
    if (!j.out)
        brz_out_of_memory();
    brz_index_add_text(&j.texts, file->text);
    bool joined = true;
    for (size_t i = 0; joined && i < job->defines.count; i++)
        joined = add_file(&j, &(brz_shader_file){"defines", job->defines.items[i], false});
    joined = joined && add_file(&j, file);
    if (fclose(j.out) != 0)
        brz_out_of_memory();
    bool vertex = kind == BRZ_VERTEX_STAGE;
    const char *lookups = vertex ? OLD_LOOKUPS : OLD_LOOKUPS OLD_BIASED_LOOKUP;
    const char *source =
        brz_arena_printf(&job->arena,
                         "#version %ld\n"
                         "#extension GL_GOOGLE_cpp_style_line_directive : enable\n"
                         "#define attribute in\n#define varying %s\n%s%s%s",
                         j.version, vertex ? "out" : "in",
                         strstr(body, NEW_OUTPUT) ? "out vec4 " NEW_OUTPUT ";\n" : "",
                         strstr(body, "texture2D") ? lookups : "", body);
    free(body);
    brz_index_free(&j.names);
    brz_index_free(&j.texts);
    return joined ? source : NULL;
}

#include "import/obj.h"

#include "import/obj/lines.h"
#include "import/obj/mtl.h"

#include <ctype.h>
#include <unistd.h>

enum { POSITION, UV, NORMAL, ATTRIBUTES, MOST_LIBRARIES = 64 };

static const char *const keywords[ATTRIBUTES] = {"v", "vt", "vn"};

typedef struct obj_reader {
    const brz_obj_context *context;
    brz_lines lines;
    BRZ_ARRAY(vec3s) attributes[ATTRIBUTES];
    brz_index corners; /* numbers the mesh's vertices, by the attributes they combine */
    brz_index material_names;
    const char *material; /* the name in force */
    brz_index libraries;  /* the paths of the MTL files */
    bool has_vertex_colors;
    brz_mesh_builder mesh;
} obj_reader;

static bool check_size(const obj_reader *in, size_t triangles)
{
    return triangles <= BRZ_MAX_TRIANGLES ||
           brz_fail(in->lines.error, BRZ_BAD_INPUT,
                    "%s: larger than the limit of %d triangles for a mesh", in->lines.path,
                    BRZ_MAX_TRIANGLES);
}

/* A quick count before anything is built, so that a mesh past the limit costs little. It misses
   the corners on a line that runs on from another. */
static size_t least_triangles(const char *text)
{
    size_t triangles = 0;
    for (const char *c = text; *(c += strspn(c, " \t\r\n")); c += strcspn(c, "\r\n")) {
        if (*c != 'f')
            continue;
        for (int corners = 0; c[1] && c[1] != '\n' && c[1] != '\r' && c[1] != '#'; c++)
            triangles += *c <= ' ' && c[1] > ' ' && ++corners > 2;
    }
    return triangles;
}

static bool read_attribute(obj_reader *in, int attribute)
{
    float numbers[6] = {0};
    /* Exporters write "nan" or "1.#IND" as the normal of a face with no area. */
    const char *mark = attribute == NORMAL ? strpbrk(in->lines.words, "nN#") : NULL;
    bool undefined = mark && (*mark != '#' || mark[-1] == '.');
    int count = undefined ? 3 : brz_lines_numbers(&in->lines, numbers, attribute == UV ? 1 : 3, 6);
    in->has_vertex_colors |= attribute == POSITION && count == 6;
    *BRZ_PUSH(&in->attributes[attribute]) = brz_vec3(numbers[0], numbers[1], numbers[2]);
    return count;
}

/* "3", "3/1", "3//2" or "3/1/2". Negative numbers count back from the latest. */
static bool read_corner(obj_reader *in, char *word, uint32_t *vertex)
{
    int numbers[ATTRIBUTES] = {0};
    vec3s values[ATTRIBUTES] = {0};
    char *at = word;
    for (int i = 0; i < ATTRIBUTES && *at; at += *at == '/', i++) {
        if (*at == '/' && i != POSITION)
            continue;
        char *start = at;
        long count = (long)in->attributes[i].count, number = strtol(start, &at, 10);
        if (at == start || (*at && *at != '/'))
            break;
        if (number == 0 || number > count || number < -count)
            return brz_lines_fail(&in->lines,
                                  "there is no \"%s\" line number %ld; %ld come before this face, "
                                  "counted from 1",
                                  keywords[i], number, count);
        numbers[i] = (int)(number > 0 ? number : count + 1 + number);
        values[i] = in->attributes[i].items[numbers[i] - 1];
    }
    if (*at || !numbers[POSITION])
        return brz_lines_fail(&in->lines, "\"%.40s\" is not a corner, such as 3 or 3/1/2", word);
    *vertex = brz_index_add(&in->corners, numbers, sizeof numbers);
    if (*vertex == in->mesh.vertices.count)
        *BRZ_PUSH(&in->mesh.vertices) =
            (brz_mesh_vertex){values[POSITION],
                              brz_unit(values[NORMAL], brz_vec3(0, 0, 0)),
                              {values[UV].x, 1 - values[UV].y}};
    return true;
}

static bool read_face(obj_reader *in)
{
    uint32_t corners[BRZ_MAX_POLYGON_CORNERS];
    int count = 0;
    for (char *word; (word = brz_lines_word(&in->lines)); count++) {
        if (count == BRZ_MAX_POLYGON_CORNERS)
            return brz_lines_fail(&in->lines, "more than the limit of %d corners for a face",
                                  BRZ_MAX_POLYGON_CORNERS);
        if (!read_corner(in, word, &corners[count]))
            return false;
    }
    if (count < 3)
        return brz_lines_fail(&in->lines, "a face needs 3 corners, not %d", count);
    uint32_t material = brz_index_add_text(&in->material_names, in->material);
    if (material == in->mesh.materials.count)
        *BRZ_PUSH(&in->mesh.materials) = BRZ_PLAIN_MESH_MATERIAL;
    brz_mesh_add_polygon(&in->mesh, corners, count, material);
    return check_size(in, in->mesh.triangles.count);
}

/* Spaces part the names, but Blender also writes names with spaces in them. */
static bool read_library_names(obj_reader *in)
{
    for (char *name = in->lines.words, *rest; *name && *name != '#'; name = rest) {
        char *extension = strcasestr(name, ".mtl ");
        rest = extension ? extension + 4 + strspn(extension + 4, " ") : strchr(name, '\0');
        if (extension)
            extension[4] = '\0';
        const char *path = brz_lines_path(&in->lines, &in->context->sources->arena, name);
        if (brz_index_add_text(&in->libraries, path) == MOST_LIBRARIES)
            return brz_lines_fail(&in->lines, "more than the limit of %d MTL files",
                                  MOST_LIBRARIES);
    }
    return true;
}

static bool read_statement(obj_reader *in, const char *keyword)
{
    for (int attribute = 0; attribute < ATTRIBUTES; attribute++)
        if (strcmp(keyword, keywords[attribute]) == 0)
            return read_attribute(in, attribute);
    if (strcmp(keyword, "f") == 0)
        return read_face(in);
    if (strcmp(keyword, "mtllib") == 0)
        return read_library_names(in);
    if (strcmp(keyword, "usemtl") == 0)
        in->material = in->lines.words;
    /* The format's other keywords are words too: groups, smoothing, lines and curves. */
    for (const char *c = keyword; *c; c++)
        if (!islower((unsigned char)*c) && !isdigit((unsigned char)*c) && *c != '_')
            return brz_lines_fail(&in->lines, "\"%.40s\" is not an OBJ keyword", keyword);
    return true;
}

static bool read_materials(obj_reader *in)
{
    brz_sources *sources = in->context->sources;
    brz_error *error = in->lines.error, cause;
    bool *defined = brz_arena_alloc(&sources->arena, in->mesh.materials.count, sizeof *defined);
    bool read = true, complete = in->libraries.keys.count > 0;
    for (int i = 0; read && i < (int)in->libraries.keys.count; i++) {
        const char *path = brz_index_key_at(&in->libraries, i);
        brz_bytes text;
        if (brz_sources_read_text(sources, path, &text, &cause)) {
            read = brz_mtl_read(in->context, path, &text, &in->material_names,
                                in->mesh.materials.items, defined, error);
            free(text.data);
        } else if (access(path, F_OK) == 0) {
            *error = cause;
            return false;
        } else {
            complete = false;
            read = brz_sources_warn(sources, error, "%s: left out the materials of %s",
                                    in->lines.path, cause.message);
        }
    }
    for (int i = 0; read && complete && i < (int)in->mesh.materials.count; i++) {
        const char *name = brz_index_key_at(&in->material_names, i);
        if (!defined[i] && *name)
            read = brz_sources_warn(sources, error,
                                    "%s: no MTL file has the material \"%s\", so it is white",
                                    in->lines.path, name);
    }
    return read;
}

static bool read_mesh(obj_reader *in)
{
    if (!check_size(in, least_triangles(in->lines.unread)))
        return false;
    for (const char *keyword; (keyword = brz_lines_next(&in->lines));)
        if (!read_statement(in, keyword))
            return false;
    if (!in->mesh.triangles.count)
        return brz_fail(in->lines.error, BRZ_BAD_INPUT,
                        "%s: has no faces (\"f\" lines); export the mesh as OBJ polygons",
                        in->lines.path);
    return (!in->has_vertex_colors ||
            brz_sources_warn(in->context->sources, in->lines.error,
                             "%s: left out the colours of vertices", in->lines.path)) &&
           read_materials(in);
}

const brz_mesh *brz_obj_read(const brz_obj_context *context, const char *path, brz_error *error)
{
    brz_bytes text;
    if (!brz_sources_read_text(context->sources, path, &text, error))
        return NULL;
    obj_reader in = {.context = context, .material = ""};
    bool read = brz_lines_start(&in.lines, path, &text, error) && read_mesh(&in);
    free(text.data);
    for (int attribute = 0; attribute < ATTRIBUTES; attribute++)
        free(in.attributes[attribute].items);
    brz_index_free(&in.corners);
    brz_index_free(&in.material_names);
    brz_index_free(&in.libraries);
    const brz_mesh *mesh = read ? brz_mesh_finish(&in.mesh, context->arena) : NULL;
    brz_mesh_builder_free(&in.mesh);
    return mesh;
}

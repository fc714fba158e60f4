/* Models, as OBJ files that name no other file. */
#include "base/linear.h"
#include "import/obj/lines.h"
#include "import/photon/materials.h"

#include <xxhash.h>

enum { MOST_PARENTS = 16 };

typedef struct model_writer {
    fx_node node;
    FILE *stream;
    double shift[3];
} model_writer;

static void write_vertex(const model_writer *out, const double at[3])
{
    fprintf(out->stream, "v %.7g %.7g %.7g\n", at[0] + out->shift[0], at[1] + out->shift[1],
            at[2] + out->shift[2]);
}

/* As doubles, since moving a point may leave only its last digits. */
static bool read_numbers(brz_lines *lines, double numbers[3], int least)
{
    char *at = lines->words;
    for (int i = 0; i < 3; i++)
        numbers[i] = strtod(at, &at);
    return brz_lines_numbers(lines, (float[3]){0}, least, 3);
}

/* Keeps only the geometry. */
static bool write_statement(const model_writer *out, brz_lines *lines, const char *keyword,
                            bool v_up)
{
    double numbers[3];
    bool read = true;
    if (fx_same(keyword, "v")) {
        read = read_numbers(lines, numbers, 3);
        write_vertex(out, numbers);
    } else if (fx_same(keyword, "vt") && !v_up) {
        read = read_numbers(lines, numbers, 1);
        fprintf(out->stream, "vt %.7g %.7g\n", numbers[0], 1 - numbers[1]);
    } else if (fx_same(keyword, "vt") || fx_same(keyword, "vn") || fx_same(keyword, "f")) {
        fprintf(out->stream, "%s %s\n", keyword, lines->words);
    }
    return read;
}

/* `v_up`: the texture's v counts from the bottom, as is usual in OBJ and not in Minecraft. False
   if the file is absent. */
static bool write_obj(const model_writer *out, const char *id, bool v_up)
{
    fx_importer *importer = out->node.importer;
    const char *name = brz_asset_name(&importer->arena, id, "", "");
    brz_bytes text = brz_fx_read_text(importer, name);
    if (!text.data)
        return false;
    text.data = memcpy(brz_alloc(text.size + 1, 1), text.data, text.size); /* to be cut up */
    brz_lines lines;
    brz_error cause;
    bool read = brz_lines_start(&lines, name, &text, &cause);
    for (const char *keyword; read && (keyword = brz_lines_next(&lines));)
        read = write_statement(out, &lines, keyword, v_up);
    if (!read)
        fx_fail(importer, "%s: %s", importer->file, cause.message);
    free(text.data);
    return true;
}

static double number_in(const cJSON *list, int index, double otherwise)
{
    const cJSON *item = cJSON_GetArrayItem(list, index);
    return cJSON_IsNumber(item) ? BRZ_CLAMP(item->valuedouble, -1e6, 1e6) : otherwise;
}

static void turn_corner(const cJSON *rotation, double corner[3])
{
    const char *axis = cJSON_GetStringValue(brz_json_get(rotation, "axis"));
    const cJSON *angle = brz_json_get(rotation, "angle"),
                *origin = brz_json_get(rotation, "origin");
    if (!axis || axis[0] < 'x' || axis[0] > 'z' || !cJSON_IsNumber(angle))
        return;
    int a = (axis[0] - 'x' + 1) % 3, b = (a + 1) % 3;
    double turns = BRZ_CLAMP(angle->valuedouble / 360, -1, 1);
    double sine = brz_sin_turns(turns), cosine = brz_cos_turns(turns);
    double stretch =
        cJSON_IsTrue(brz_json_get(rotation, "rescale")) && cosine > 0.1 ? 1 / cosine : 1;
    double centre_a = number_in(origin, a, 8) / 16, centre_b = number_in(origin, b, 8) / 16;
    double along_a = (corner[a] - centre_a) * stretch, along_b = (corner[b] - centre_b) * stretch;
    corner[a] = centre_a + along_a * cosine - along_b * sine;
    corner[b] = centre_b + along_a * sine + along_b * cosine;
}

/* Where a corner of the element's box lies along an axis, in sixteenths. */
static double box_coordinate(const cJSON *element, int corner, int axis)
{
    int high = corner >> axis & 1;
    return number_in(brz_json_get(element, high ? "to" : "from"), axis, 16 * high);
}

/* A face with no "uv" shows what it would cover of a whole block's. This is how far `corner` is
   into that, along the way that leads from `first` to `next`. */
static double default_uv(const cJSON *element, int corner, int first, int next)
{
    double place = box_coordinate(element, corner, __builtin_ctz(first ^ next));
    return next > first ? place : 16 - place;
}

/* A box of a Minecraft model, in sixteenths. With no element it is a whole block. */
static void write_element(const model_writer *out, const cJSON *element)
{
    /* Corners as bits of x, y and z, from the texture's top left and counter-clockwise. */
    static const struct {
        const char *name;
        int corners[4];
    } faces[] = {{"down", {4, 0, 1, 5}},  {"up", {2, 6, 7, 3}},   {"north", {3, 1, 0, 2}},
                 {"south", {6, 4, 5, 7}}, {"west", {2, 0, 4, 6}}, {"east", {7, 5, 1, 3}}};
    for (int f = 0; f < BRZ_COUNT(faces); f++) {
        const cJSON *face = brz_json_get(brz_json_get(element, "faces"), faces[f].name);
        const cJSON *uv = brz_json_get(face, "uv"), *turn = brz_json_get(face, "rotation");
        if (element && !face)
            continue;
        const int *corners = faces[f].corners;
        for (int c = 0; c < 4; c++) {
            double corner[3];
            for (int axis = 0; axis < 3; axis++)
                corner[axis] = box_coordinate(element, corners[c], axis) / 16;
            turn_corner(brz_json_get(element, "rotation"), corner);
            write_vertex(out, corner);
            int place = (c + (turn ? turn->valueint / 90 : 0)) & 3;
            double u = number_in(uv, place >= 2 ? 2 : 0,
                                 default_uv(element, corners[place], corners[0], corners[3]));
            double v = number_in(uv, place == 1 || place == 2 ? 3 : 1,
                                 default_uv(element, corners[place], corners[0], corners[1]));
            fprintf(out->stream, "vt %.7g %.7g\n", u / 16, 1 - v / 16);
        }
        fputs("f -4/-4 -3/-3 -2/-2 -1/-1\n", out->stream);
    }
}

static const char *first_texture(fx_node node, const cJSON *model)
{
    const cJSON *texture;
    cJSON_ArrayForEach (texture, brz_json_get(model, "textures"))
        if (cJSON_IsString(texture) && texture->valuestring[0] != '#')
            return fx_printf(node, "%s", texture->valuestring);
    return NULL;
}

/* A JSON model has boxes of its own or a parent's, or else names an OBJ. */
static bool write_json_model(const model_writer *out, const char *id, fx_surface *surface,
                             int depth)
{
    fx_node node = out->node;
    cJSON *model =
        brz_fx_read_json(node, brz_asset_name(&node.importer->arena, id, "models/", ".json"));
    const char *obj = cJSON_GetStringValue(brz_json_get(model, "model"));
    const char *parent = cJSON_GetStringValue(brz_json_get(model, "parent"));
    const cJSON *elements = brz_json_get(model, "elements"), *element;
    if (!surface->block_texture)
        surface->block_texture = first_texture(node, model);
    cJSON_ArrayForEach (element, elements)
        write_element(out, element);
    bool found = surface->shaded = elements && elements->child;
    if (!found && obj)
        found = write_obj(out, obj, cJSON_IsTrue(brz_json_get(model, "flip_v")));
    else if (!found && parent && depth < MOST_PARENTS)
        found = write_json_model(out, parent, surface, depth + 1);
    cJSON_Delete(model);
    return found;
}

/* The editor's defaults. */
static bool is_known_cube(const char *id)
{
    return fx_same(id, "minecraft:block/dirt") || fx_same(id, "minecraft:block/stone");
}

static const char *primitive(fx_node node, const char *name)
{
    static const char *const meshes[] = {"sphere", "cylinder", "plane", "cube"};
    int i = 0;
    while (i < BRZ_COUNT(meshes) - 1 && !fx_same(name, meshes[i]))
        i++;
    brz_fx_lose(node, "mesh %s is Photon's own or was not found; builtin:%s stands in", name,
                meshes[i]);
    return fx_printf(node, "builtin:%s", meshes[i]);
}

const char *brz_fx_model(fx_node model, const double pivot[3], fx_surface *surface)
{
    const char *type = brz_fx_text(model, "source.type", "json_model");
    fx_node data = brz_fx_at(model, "source").tag ? brz_fx_at(model, "source.data") : model;
    brz_fx_ignore(model, "");
    if (fx_same(type, "resource_mesh")) {
        const char *name;
        bool built_in;
        fx_node target = brz_fx_follow(brz_fx_at(data, "resourcePath"), &name, &built_in);
        bool again = fx_same(brz_fx_text(target, "source.type", ""), type);
        return target.tag && !again ? brz_fx_model(target, pivot, surface) : primitive(model, name);
    }
    const char *id = brz_fx_text(data, "modelLocation", "minecraft:block/stone");
    bool is_json = fx_same(type, "json_model"), is_obj = fx_same(type, "obj_model");
    char *text = NULL;
    size_t size;
    model_writer out = {.node = model, .stream = open_memstream(&text, &size)};
    if (!out.stream)
        brz_out_of_memory();
    /* Photon centres a JSON model on its block, and leaves an OBJ where it is. */
    for (int axis = 0; axis < 3; axis++)
        out.shift[axis] = pivot[axis] - (is_obj ? 0 : 0.5);
    if (!(is_json ? write_json_model(&out, id, surface, 0)
                  : is_obj && write_obj(&out, id, brz_fx_number(data, "flipV", 1)))) {
        for (int axis = 0; axis < 3; axis++)
            out.shift[axis] = pivot[axis] - 0.5;
        write_element(&out, NULL);
        surface->shaded = true;
        if (!surface->block_texture)
            surface->block_texture = id;
        if (!is_known_cube(id))
            brz_fx_lose(model, "model %s %s; a cube stands in", id,
                        is_json || is_obj ? "was not found" : "is neither JSON nor OBJ");
        id = "cube";
    }
    fclose(out.stream);
    /* One model may be used with several pivots. */
    const char *name = fx_printf(model, "models/%s_%08x.obj", brz_fx_plain_name(model, id),
                                 (unsigned)XXH3_64bits(text, size));
    const char *path = brz_fx_provide(model.importer, name, text, size);
    free(text);
    return path;
}

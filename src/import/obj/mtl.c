#include "import/obj/mtl.h"

#include "import/obj/lines.h"

#include <ctype.h>

typedef struct mtl_reader {
    const brz_obj_context *context;
    brz_lines lines;
    brz_mesh_material *material; /* NULL while reading one that the mesh does not use */
    bool matte;                  /* its lighting model has no highlights */
} mtl_reader;

static bool leave_out(mtl_reader *in, const char *what)
{
    return brz_sources_warn(in->context->sources, in->lines.error, "%s:%d: left out %s",
                            in->lines.path, in->lines.number, what);
}

static bool read_color(brz_lines *lines, float rgb[3])
{
    int count = brz_lines_numbers(lines, rgb, 1, 3);
    for (int c = 2; count && c >= 0; c--)
        rgb[c] = BRZ_MAX(rgb[c < count ? c : 0], 0);
    return count;
}

/* Whether the next word is an option's argument: a number, "on" or "off". */
static bool at_argument(const char *words)
{
    char *end;
    (void)strtof(words, &end);
    return (end > words && isblank((unsigned char)*end)) || strncmp(words, "on ", 3) == 0 ||
           strncmp(words, "off ", 4) == 0;
}

static bool read_texture(mtl_reader *in)
{
    brz_lines *lines = &in->lines;
    bool moved = false;
    while (*lines->words == '-' && strchr(lines->words, ' ')) {
        const char *option = brz_lines_word(lines);
        bool scale = strcmp(option, "-s") == 0, offset = strcmp(option, "-o") == 0;
        while (at_argument(lines->words)) {
            float argument = strtof(brz_lines_word(lines), NULL);
            moved |= (scale && argument != 1) || (offset && argument != 0);
        }
    }
    if (moved && !leave_out(in, "the texture's scale and offset; apply them to the UVs"))
        return false;
    brz_error missing;
    const char *path = brz_lines_path(lines, &in->context->sources->arena, lines->words);
    in->material->texture = in->context->load_texture(in->context->loader, path, &missing);
    return in->material->texture ||
           leave_out(in, brz_arena_printf(&in->context->sources->arena, "the texture %s",
                                          missing.message));
}

/* "d" is opacity. "Tr" is its opposite, but some exporters write 1 for opaque there too. */
static bool is_transparency(const char *keyword, const char *words)
{
    float level = strtof(words, NULL);
    return level < 1 &&
           (strcasecmp(keyword, "d") == 0 || (strcasecmp(keyword, "Tr") == 0 && level > 0));
}

/* An ambient map only repeats the colour's. */
static bool is_other_map(const char *keyword)
{
    static const char *const maps[] = {"bump", "norm", "disp", "decal", "refl"};
    for (int i = 0; i < BRZ_COUNT(maps); i++)
        if (strcasecmp(keyword, maps[i]) == 0)
            return true;
    return strncasecmp(keyword, "map_", 4) == 0 && strcasecmp(keyword, "map_Ka") != 0;
}

static bool read_statement(mtl_reader *in, const char *keyword)
{
    brz_mesh_material *material = in->material;
    float *color = strcasecmp(keyword, "Kd") == 0   ? material->color
                   : strcasecmp(keyword, "Ks") == 0 ? material->specular
                   : strcasecmp(keyword, "Ke") == 0 ? material->emission
                                                    : NULL;
    if (color)
        return read_color(&in->lines, color);
    if (strcasecmp(keyword, "Ns") == 0)
        return brz_lines_numbers(&in->lines, &material->shininess, 1, 1);
    if (strcasecmp(keyword, "map_Kd") == 0)
        return read_texture(in);
    if (strcasecmp(keyword, "illum") == 0)
        in->matte = strtol(in->lines.words, NULL, 10) < 2;
    if (is_transparency(keyword, in->lines.words))
        return leave_out(in, "transparency; meshes are opaque");
    return !is_other_map(keyword) || leave_out(in, keyword);
}

static void finish_material(mtl_reader *in)
{
    brz_mesh_material *material = in->material;
    if (!material)
        return;
    material->shininess = brz_clamp(material->shininess, 1, 10000);
    /* Maya writes black where a texture takes the colour's place. */
    bool replaced = material->texture && brz_luma(material->color) == 0;
    for (int c = 0; c < 3; c++) {
        material->color[c] += replaced;
        material->specular[c] *= !in->matte;
    }
}

bool brz_mtl_read(const brz_obj_context *context, const char *path, const brz_bytes *text,
                  const brz_index *names, brz_mesh_material *materials, bool *defined,
                  brz_error *error)
{
    mtl_reader in = {.context = context};
    if (!brz_lines_start(&in.lines, path, text, error))
        return false;
    for (const char *keyword; (keyword = brz_lines_next(&in.lines));) {
        if (strcasecmp(keyword, "newmtl") == 0) {
            finish_material(&in);
            int number = brz_index_find_text(names, in.lines.words);
            in.material = number >= 0 && !defined[number] ? &materials[number] : NULL;
            in.matte = false;
            if (in.material)
                defined[number] = true;
        } else if (in.material && !read_statement(&in, keyword)) {
            return false;
        }
    }
    finish_material(&in);
    return true;
}

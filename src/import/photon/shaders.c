/* Materials of type "custom_shader": Photon's own circle, or a mod's GLSL. */
#include "base/text.h"
#include "import/photon/materials.h"

#include <ctype.h>

enum { MOST_IMPORTS = 64 };

/* The renderer sets these, whatever a shader's JSON says. */
static const char stock_uniforms[] =
    " ModelViewMat ProjMat TextureMat IViewRotMat U_InverseProjectionMatrix U_InverseViewMatrix"
    " ColorModulator FogColor U_ViewPort U_CameraPosition Light0_Direction Light1_Direction"
    " ChunkOffset ScreenSize FogStart FogEnd GameTime GlintAlpha LineWidth FogShape"
    " PhotonClusterInfo PhotonVisibilityInfo PhotonClusterView PhotonViewInverse LitParticleParams"
    " SoftParticleParams ";

typedef struct stage_text {
    fx_node node;
    FILE *stream;
    const char *imported[MOST_IMPORTS];
    int imports;
} stage_text;

/* Photon's circle fades out over `Radius`; ours over half the square. */
static void circle_material(fx_node uniforms, cJSON *material)
{
    double tiling = 0.5 / BRZ_MAX(brz_fx_number(uniforms, "Radius", 0.3), 0.001);
    double hdr[4] = {0};
    brz_fx_hdr_color(brz_fx_at(uniforms, "HDR"), hdr);
    brz_put_text(material, "type", "modular");
    brz_put_text(material, "texture", "builtin:soft_disc");
    brz_put(material, "tiling", BRZ_NUMBERS(tiling, tiling));
    brz_put(material, "offset", BRZ_NUMBERS((1 - tiling) / 2, (1 - tiling) / 2));
    brz_put_flag(material, "repeat", false);
    brz_put(material, "emission", brz_numbers(hdr, 3));
    brz_put_number(material, "alpha_clip", brz_fx_number(uniforms, "DiscardThreshold", 0.01));
}

/* Lets each "../" cancel the folder before it. Those that climb past the top stay. */
static const char *without_climbs(char *path)
{
    for (char *climb; (climb = strstr(path, "/../"));) {
        char *folder = climb;
        while (folder > path && folder[-1] != '/')
            folder--;
        if (strncmp(folder, "../", 3) == 0)
            break;
        memmove(folder, climb + 4, strlen(climb + 4) + 1);
    }
    return path;
}

/* The asset that a "#moj_import" line names, if it is one of the mod's own. */
static const char *imported_name(fx_node node, const char *line, const char *from)
{
    line += strspn(line, " \t");
    if (strncmp(line, "#moj_import", 11) != 0)
        return NULL;
    line += 11 + strspn(line + 11, " \t");
    if (*line != '<' && *line != '"')
        return NULL;
    brz_arena *arena = &node.importer->arena;
    const char *id = fx_printf(node, "%.*s", (int)strcspn(line + 1, ">\"\n"), line + 1);
    const char *name = *line == '"' ? without_climbs(brz_path_beside(arena, from, id))
                                    : brz_asset_name(arena, id, "shaders/include/", "");
    /* Photon's includes reach into its renderer; ours have the same names and functions. */
    return strncmp(name, "photon/", 7) != 0 && brz_fx_read_text(node.importer, name).data ? name
                                                                                          : NULL;
}

/* The compiler follows the imports that are left, and it may read any file. */
static bool reaches_outside(const char *line)
{
    return strchr(line, '#') && (strstr(line, "moj_import") || strstr(line, "include")) &&
           (strstr(line, "\"/") || strstr(line, "</") || strstr(line, "../"));
}

/* The asset `name` has been found already. */
static void write_with_imports(stage_text *stage, const char *name)
{
    for (int i = 0; i < stage->imports; i++)
        if (fx_same(stage->imported[i], name))
            return;
    fx_importer *importer = stage->node.importer;
    if (stage->imports == MOST_IMPORTS) {
        fx_fail(importer, "%s: %s: more than the limit of %d imports", importer->file, name,
                MOST_IMPORTS);
        return;
    }
    bool first = stage->imports == 0;
    stage->imported[stage->imports++] = name;
    const char *text = brz_fx_read_text(importer, name).data;
    for (const char *line = text + brz_bom_length(text); *line;) {
        int length = (int)strcspn(line, "\n");
        const char *import = imported_name(stage->node, line, name);
        if (import)
            write_with_imports(stage, import);
        else if (reaches_outside(fx_printf(stage->node, "%.*s", length, line)))
            fx_fail(importer,
                    "%s: %s: an import's path may not start with /, and one with ../ must lead to "
                    "an asset",
                    importer->file, name);
        else if (first || strncmp(line, "#version", 8) != 0)
            fprintf(stage->stream, "%.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}

/* Sets the material's "vertex" or "fragment", and returns its text, or "" if it is absent. */
static const char *put_stage(fx_node node, cJSON *material, const cJSON *shader, const char *key,
                             const char *extension)
{
    const char *id = cJSON_GetStringValue(brz_json_get(shader, key));
    const char *name =
        brz_asset_name(&node.importer->arena, id ? id : "", "shaders/core/", extension);
    if (!brz_fx_read_text(node.importer, name).data)
        return "";
    char *text = NULL;
    size_t size;
    stage_text stage = {.node = node, .stream = open_memstream(&text, &size)};
    if (!stage.stream)
        brz_out_of_memory();
    write_with_imports(&stage, name);
    fclose(stage.stream);
    brz_put_text(material, key, brz_fx_provide(node.importer, name, text, size));
    const char *copy = fx_printf(node, "%s", text);
    free(text);
    return copy;
}

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Whether `name` stands between "uniform" and a semicolon, outside comments. */
static bool declares(const char *source, const char *name)
{
    bool declaring = false;
    for (const char *at = source; *at;) {
        size_t length = 0;
        while (is_word_character(at[length]))
            length++;
        if (declaring && length && length == strlen(name) && strncmp(at, name, length) == 0)
            return true;
        declaring = *at != ';' && (declaring || (length == 7 && strncmp(at, "uniform", 7) == 0));
        const char *comment_end = at[0] != '/'   ? NULL
                                  : at[1] == '/' ? strchrnul(at, '\n')
                                  : at[1] == '*' ? strstr(at + 2, "*/")
                                                 : NULL;
        at = comment_end ? comment_end + (*comment_end == '*' ? 2 : 0) : at + BRZ_MAX(length, 1);
    }
    return false;
}

static bool is_settable(fx_node node, const char *source, const char *name)
{
    return name && !strstr(stock_uniforms, fx_printf(node, " %s ", name)) && declares(source, name);
}

static cJSON *uniform_value(fx_node uniform)
{
    double numbers[16] = {0, 0, 0, 1};
    int count = BRZ_MIN(brz_nbt_number_count(uniform.tag), BRZ_COUNT(numbers));
    for (int i = 0; i < count; i++)
        numbers[i] = brz_nbt_number_at(uniform.tag, i, 0);
    if (count == 0)
        brz_fx_hdr_color(uniform, numbers);
    return count == 1 ? brz_number(numbers[0]) : brz_numbers(numbers, count ? count : 4);
}

/* The game ignores values for uniforms that the source has since lost. */
static void put_uniforms(fx_node saved, cJSON *material, const cJSON *shader, const char *source)
{
    const cJSON *uniform;
    cJSON_ArrayForEach (uniform, brz_json_get(shader, "uniforms")) {
        const char *name = cJSON_GetStringValue(brz_json_get(uniform, "name"));
        const cJSON *values = brz_json_get(uniform, "values");
        if (is_settable(saved, source, name) && cJSON_IsArray(values) && values->child)
            brz_put(brz_put_object(material, "uniforms"), name,
                    cJSON_Duplicate(values->child->next ? values : values->child, true));
    }
    for (int i = 0; i < brz_nbt_child_count(saved.tag); i++) {
        const char *name = saved.tag->children[i].name;
        if (is_settable(saved, source, name))
            brz_put(brz_put_object(material, "uniforms"), name,
                    uniform_value(brz_fx_at(saved, name)));
    }
}

static const char *sampler_id(fx_node saved, int index)
{
    return brz_nbt_text(brz_nbt_child(saved.tag, index), "resource", "");
}

static void put_samplers(fx_node saved, cJSON *material, const char *source)
{
    for (int i = 0; i < brz_nbt_child_count(saved.tag); i++) {
        const char *name = saved.tag->children[i].name, *id = sampler_id(saved, i);
        if (!is_settable(saved, source, name))
            continue;
        cJSON *sampler = fx_same(name, "Sampler0")
                             ? material
                             : brz_put_object(brz_put_object(material, "samplers"), name);
        if (brz_fx_put_texture(saved, sampler, id))
            continue;
        brz_put_text(sampler, "texture", "builtin:clouds");
        brz_fx_lose(saved, "texture %s for %s was not found; builtin:clouds stands in", id, name);
    }
}

static void put_rows(fx_node data, cJSON *material)
{
    fx_node curves = brz_fx_at(data, "curveTexture"),
            gradients = brz_fx_at(data, "gradientTexture");
    for (int i = 0; i < brz_fx_count(curves); i++)
        brz_append(brz_put_list(material, "curves"),
                   brz_fx_curve(brz_fx_item(curves, i), 0, 1, FX_LIFE));
    for (int i = 0; i < brz_fx_count(gradients); i++)
        brz_append(brz_put_list(material, "gradients"),
                   brz_fx_gradient(brz_fx_item(gradients, i), 4, FX_LIFE));
}

/* Without the GLSL, its first texture and colour are the best guess at how it looks. */
static void put_shader_stand_in(fx_node data, cJSON *material, fx_surface *surface, const char *id)
{
    fx_node saved = brz_fx_at(data, "_additional.shaderData");
    fx_node samplers = brz_fx_at(saved, "samplers"), uniforms = brz_fx_at(saved, "uniforms");
    int first = 0, count = brz_nbt_child_count(samplers.tag);
    while (first < count && !brz_fx_put_texture(saved, material, sampler_id(samplers, first)))
        first++;
    if (first < count)
        brz_fx_lose(saved, "shader %s was not found; its texture %s stands in", id,
                    sampler_id(samplers, first));
    else
        brz_fx_put_stand_in(saved, material, surface, "shader", id);
    for (int i = 0; i < brz_nbt_child_count(uniforms.tag); i++) {
        const brz_nbt *uniform = &uniforms.tag->children[i];
        if (strcasestr(uniform->name, "color") && brz_nbt_number_count(uniform) >= 3)
            brz_put(material, "color", brz_fx_vector(uniforms, uniform->name, 3, 1));
    }
    /* A trail shader's texture is mostly a mask, white on black, that its gradient colours. */
    if (surface->form == FX_RIBBON && first < count) {
        brz_put_text(material, "blend", "additive");
        brz_put_flag(material, "depth_write", false);
        const brz_nbt *stops =
            brz_fx_at(brz_fx_item(brz_fx_at(data, "gradientTexture"), 0), "rgb").tag;
        brz_put(material, "color",
                BRZ_NUMBERS(brz_nbt_number_at(stops, 1, 1), brz_nbt_number_at(stops, 2, 1),
                            brz_nbt_number_at(stops, 3, 1)));
    }
    /* A shader on a solid is mostly there to let one see into it. */
    if (surface->form == FX_SOLID) {
        brz_put_text(material, "type", "modular");
        cJSON *fresnel = brz_put_object(material, "fresnel");
        brz_put_number(fresnel, "power", 1.5);
        brz_put(fresnel, "color", BRZ_NUMBERS(0, 0, 0));
        brz_put_number(fresnel, "fade", 0.6);
    }
}

void brz_fx_shader_material(fx_node data, cJSON *material, fx_surface *surface)
{
    const char *id = brz_fx_text(data, "shaderLocation", "photon:circle");
    fx_node saved = brz_fx_at(data, "_additional.shaderData");
    brz_fx_ignore(data, "");
    if (fx_same(id, "photon:circle")) {
        circle_material(brz_fx_at(saved, "uniforms"), material);
        return;
    }
    cJSON *shader =
        brz_fx_read_json(data, brz_asset_name(&data.importer->arena, id, "shaders/core/", ".json"));
    const char *source = put_stage(data, material, shader, "fragment", ".fsh");
    if (source[0]) {
        const char *vertex = cJSON_GetStringValue(brz_json_get(shader, "vertex"));
        if (vertex && strncmp(vertex, "photon:", 7) != 0) {
            const char *more = put_stage(data, material, shader, "vertex", ".vsh");
            if (!more[0])
                brz_fx_lose(data, "vertex shader %s was not found; the default stands in", vertex);
            source = fx_printf(data, "%s%s", source, more);
        }
        brz_put_text(material, "type", "shader");
        put_uniforms(brz_fx_at(saved, "uniforms"), material, shader, source);
        put_samplers(brz_fx_at(saved, "samplers"), material, source);
        put_rows(data, material);
    } else {
        put_shader_stand_in(data, material, surface, id);
    }
    cJSON_Delete(shader);
}

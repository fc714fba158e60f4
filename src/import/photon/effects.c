/* The three containers, and the effects that particles start. */
#include "base/text.h"
#include "import/photon/objects.h"
#include "import/tidy.h"
#include "scene/scene.h"

enum { MOST_EFFECTS = 256, PACK_SPACING = 6 };

bool brz_is_effect_file(const char *path)
{
    return brz_path_has_extension(path, ".fx") || brz_path_has_extension(path, ".fxproj") ||
           brz_path_has_extension(path, ".fxpack");
}

static bool is_photon_1(const brz_nbt *root)
{
    return brz_nbt_get(root, "emitters") || brz_nbt_get(root, "mainFX") ||
           brz_nbt_get(root, "fx.mainFX");
}

static const brz_nbt *effect_data(const brz_nbt *root)
{
    const brz_nbt *data = brz_nbt_get(root, "fxData");
    data = data ? data : brz_nbt_get(root, "data.fx.fxData");
    const brz_nbt *objects = brz_nbt_get(data, "fxObjects");
    return objects && objects->type == BRZ_NBT_LIST ? data : NULL;
}

static void check_effect_count(fx_importer *importer, size_t count)
{
    if (count > MOST_EFFECTS)
        fx_fail(importer, "%s: more than the limit of %d effects", importer->file, MOST_EFFECTS);
}

/* `file` is NULL for the input itself. */
static fx_effect *add_effect(fx_importer *importer, const brz_nbt *root, const char *file)
{
    const char *cause = is_photon_1(root) ? "this is a Photon 1 effect, and brazier reads Photon "
                                            "2; convert it with Photon 2 first"
                        : !effect_data(root) ? "not a Photon effect: it has no fxData.fxObjects"
                                             : NULL;
    if (cause)
        fx_fail(importer, "%s: %s%s%s", importer->file, file ? file : "", file ? ": " : "", cause);
    check_effect_count(importer, importer->effects.count + 1);
    fx_effect *effect = brz_arena_alloc(&importer->arena, 1, sizeof *effect);
    *effect = (fx_effect){{importer, effect_data(root), "", "", NULL}, file, .size_factor = 1};
    if (file)
        effect->data.owner = effect->name =
            brz_fx_new_name(effect->data, brz_fx_plain_name(effect->data, file));
    return *BRZ_PUSH(&importer->effects) = effect;
}

/* The asset that an effect's id stands for, wherever it is now. */
static const char *effect_file(fx_node node, const char *id)
{
    return brz_fx_locate(node, brz_asset_name(&node.importer->arena, id, "fx/", ".fx"));
}

static bool has_emitter(const brz_nbt *root)
{
    const brz_nbt *objects = brz_nbt_get(effect_data(root), "fxObjects");
    for (int i = 0; i < brz_nbt_child_count(objects); i++)
        if (fx_same(brz_nbt_text(&objects->children[i], "type", ""), "particle_emitter"))
            return true;
    return false;
}

const char *brz_fx_start_effect(fx_node node, const char *id, double size_factor)
{
    fx_importer *importer = node.importer;
    const char *file = effect_file(node, id);
    const brz_nbt *root = brz_fx_read_nbt(node, file);
    if (!has_emitter(root)) {
        brz_fx_lose(node, "sub-emitter %s %s, and is left out", id,
                    !root               ? "was not found"
                    : is_photon_1(root) ? "is a Photon 1 effect"
                                        : "has no particles");
        return NULL;
    }
    const fx_effect *starter = node.object->effect;
    for (const fx_effect *above = starter; above; above = above->starter) {
        if (above->file && fx_same(above->file, file)) {
            brz_fx_lose(node, "sub-emitter %s would start itself without end, and is left out", id);
            return NULL;
        }
    }
    for (size_t i = 0; i < importer->effects.count; i++) {
        const fx_effect *known = importer->effects.items[i];
        if (known->starter == starter && !known->host && fx_same(known->file, file) &&
            known->size_factor == size_factor)
            return known->name;
    }
    fx_effect *effect = add_effect(importer, root, file);
    effect->starter = starter;
    effect->size_factor = size_factor;
    return effect->name;
}

void brz_fx_place_effect(const fx_object *instance, cJSON *json, int depth)
{
    fx_node data = instance->data;
    const char *id = brz_fx_text(data, "fx", "");
    const char *file = effect_file(data, id);
    const brz_nbt *root = brz_fx_read_nbt(data, file);
    if (!root) {
        brz_fx_lose(data, "the effect %s was not found, and is left out", id);
        return;
    }
    fx_effect *effect = add_effect(data.importer, root, file);
    effect->starter = instance->effect->starter;
    effect->size_factor = instance->effect->size_factor;
    effect->host = json;
    effect->depth = depth;
}

static bool is_used_by(const brz_nbt *tag, fx_node node, const char *file)
{
    if (!tag)
        return false;
    if (tag->type == BRZ_NBT_STRING &&
        (fx_same(tag->name, "fxLocation") || fx_same(tag->name, "fx")))
        return fx_same(brz_asset_name(&node.importer->arena, tag->text, "fx/", ".fx"), file);
    for (int i = 0; i < brz_nbt_child_count(tag); i++)
        if (is_used_by(&tag->children[i], node, file))
            return true;
    return false;
}

/* A pack's effects are those in it that no other uses. */
static void add_pack(fx_importer *importer)
{
    fx_node node = {importer, NULL, "", "", NULL};
    const brz_entries *entries =
        brz_roots_entries(&importer->roots, importer->roots.list.count - 1);
    const char *files[MOST_EFFECTS + 1];
    int count = 0;
    for (size_t i = 0; i < entries->count && count < BRZ_COUNT(files); i++)
        if (brz_path_has_extension(entries->items[i].name, ".fx"))
            files[count++] = entries->items[i].name;
    if (count == 0)
        fx_fail(importer, "%s: holds no effect; they belong in assets/NAMESPACE/fx/",
                importer->file);
    check_effect_count(importer, count);
    for (int i = 0; i < count && !importer->failed; i++) {
        bool used = false;
        for (int j = 0; j < count && !used; j++)
            used = j != i && is_used_by(brz_fx_read_nbt(node, files[j]), node, files[i]);
        /* If they all use one another, the last stands for them. */
        if (!used || (i == count - 1 && !importer->effects.count))
            add_effect(importer, brz_fx_read_nbt(node, files[i]), files[i]);
    }
}

/* Several effects stand in a row. The list grows as those that they use are met. */
static void convert_effects(fx_importer *importer, cJSON *objects)
{
    size_t shown = importer->effects.count;
    for (size_t i = 0; i < importer->effects.count && !importer->failed; i++) {
        fx_effect *effect = importer->effects.items[i];
        cJSON *group = effect->host;
        if (!group && (i > 0 || shown > 1)) {
            group = brz_append(objects, brz_wrap("type", cJSON_CreateString("group")));
            brz_put_text(group, "name", effect->name);
            if (i < shown)
                brz_put(group, "position",
                        BRZ_NUMBERS(PACK_SPACING * (i - (shown - 1) / 2.0), 0, 0));
        }
        brz_fx_add_objects(effect, group ? brz_put_list(group, "children") : objects);
    }
}

static void lose_in_tidying(void *importer, const char *owner, const char *message)
{
    brz_fx_lose((fx_node){importer, NULL, owner, "", NULL}, "%s", message);
}

static bool open_input(fx_importer *importer, brz_sources *sources, const brz_bytes *bytes,
                       brz_nbt_file *nbt)
{
    bool pack = brz_path_has_extension(importer->file, ".fxpack");
    if (!brz_roots_open(&importer->roots, sources, pack ? NULL : importer->file, importer->error))
        return false;
    if (pack && !brz_roots_add_zip(&importer->roots, importer->file, bytes, importer->error))
        return false;
    if (!pack && !brz_nbt_parse(bytes->data, bytes->size, nbt, importer->error))
        return brz_fail_within(importer->error, "%s", importer->file);
    if (pack)
        add_pack(importer);
    else
        add_effect(importer, &nbt->root, NULL);
    return true;
}

static cJSON *convert(fx_importer *importer)
{
    cJSON *json = cJSON_CreateObject();
    importer->materials = brz_put_object(json, "materials");
    convert_effects(importer, brz_put_list(json, "objects"));
    brz_tidy(json, &brz_scene_table, lose_in_tidying, importer);
    return json;
}

/* All are listed, even when one is enough to fail. */
static bool report_losses(const fx_importer *importer)
{
    brz_load_desc desc = *importer->roots.sources->desc;
    bool strict = desc.strict, accepted = true;
    for (size_t i = 0; i < importer->losses.count; i++) {
        const fx_loss *loss = &importer->losses.items[i];
        desc.strict = strict && i + 1 == importer->losses.count;
        accepted = brz_sources_warn(&(brz_sources){.desc = &desc}, importer->error, "%s: %s%s",
                                    importer->file, loss->owners, loss->text);
    }
    return accepted;
}

cJSON *brz_photon_import(brz_sources *sources, const char *path, const char *scene,
                         const char *folder, brz_effect_traits *traits, brz_error *error)
{
    fx_importer importer = {
        .file = path, .scene = scene, .folder = folder, .traits = traits, .error = error};
    brz_bytes bytes;
    if (!brz_sources_read(sources, path, &bytes, error))
        return NULL;
    locale_t before = brz_use_plain_locale();
    brz_nbt_file nbt = {0};
    cJSON *json = open_input(&importer, sources, &bytes, &nbt) ? convert(&importer) : NULL;
    brz_restore_locale(before);
    if (json && (importer.failed || !report_losses(&importer))) {
        cJSON_Delete(json);
        json = NULL;
    }
    brz_fx_free_resources(&importer);
    brz_roots_close(&importer.roots);
    brz_index_free(&importer.names);
    free(importer.effects.items);
    free(importer.losses.items);
    brz_arena_free(&importer.arena);
    brz_nbt_free(&nbt);
    free(bytes.data);
    return json;
}

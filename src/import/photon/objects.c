#include "import/photon/objects.h"

const char *brz_fx_new_name(fx_node node, const char *stem)
{
    static const char taken[] =
        " render camera world materials golden objects version orbit effect ";
    char *plain = fx_printf(node, "%s", stem + strspn(stem, " "));
    size_t length = BRZ_MIN(strlen(plain), 64);
    while (length && ((plain[length] & 0xc0) == 0x80 || plain[length - 1] == ' '))
        length--;
    plain[length] = '\0';
    for (char *c = plain; *c; c++)
        if ((unsigned char)*c <= ' ' || strchr(".[]=/*", *c))
            *c = '_';
    stem = length ? plain : "object";
    for (int copy = strstr(taken, fx_printf(node, " %s ", stem)) ? 2 : 1;; copy++) {
        char name[96];
        snprintf(name, sizeof name, copy == 1 ? "%s" : "%s_%d", stem, copy);
        if (brz_index_find_text(&node.importer->names, name) < 0) {
            const char *kept = fx_printf(node, "%s", name);
            brz_index_add_text(&node.importer->names, kept);
            return kept;
        }
    }
}

/* A UUID is saved as text, or as four ints. */
static const char *uuid_text(fx_node reference)
{
    uint32_t words[4];
    for (int i = 0; i < 4; i++)
        words[i] = (uint32_t)brz_nbt_integer_at(reference.tag, i, 0);
    if (brz_nbt_number_count(reference.tag) != 4)
        return brz_fx_text(reference, "", "");
    return fx_printf(reference, "%08x-%04x-%04x-%04x-%04x%08x", words[0], words[1] >> 16,
                     words[1] & 0xffff, words[2] >> 16, words[2] & 0xffff, words[3]);
}

fx_object *brz_fx_find(const fx_effect *effect, fx_node reference)
{
    const char *id = uuid_text(reference);
    bool is_root = !id[strspn(id, "0-")];
    for (int i = 0; !is_root && i < effect->count; i++)
        if (fx_same(effect->objects[i].id, id))
            return &effect->objects[i];
    return NULL;
}

cJSON *brz_fx_space(fx_node node, const char *key, const char *otherwise)
{
    const char *space = brz_fx_text(node, key, otherwise);
    const fx_object *other = brz_fx_find(node.object->effect, brz_fx_at(node, "customSpace"));
    if (fx_same(space, "Custom") && other)
        return brz_wrap("object", cJSON_CreateString(other->name));
    return cJSON_CreateString(fx_same(space, "Local") ? "local" : "world");
}

void brz_fx_put_cycle(fx_node config, cJSON *json, const char *key, double ticks)
{
    double seconds = BRZ_MAX(brz_fx_number(config, key, ticks), 1) / FX_TICKS;
    bool looping = brz_fx_number(config, "looping", 1);
    brz_put_number(json, "duration", seconds);
    brz_put_flag(json, "looping", looping);
    brz_effect_traits *traits = config.importer->traits;
    double *longest = looping ? &traits->cycle : &traits->length;
    if (!config.object->effect->starter)
        *longest = BRZ_MAX(*longest, seconds);
    else if (looping)
        brz_fx_lose(config, "it loops, but a particle starts it, so it runs for one cycle");
}

static void put_transform(fx_node transform, cJSON *json)
{
    brz_put(json, "position", brz_fx_vector(transform, "localPosition", 3, 0));
    cJSON *rotation = brz_fx_vector(transform, "localRotation", 3, 0);
    if (!brz_fx_is(rotation, 0))
        brz_put(json, "rotation", brz_fx_vector(transform, "localRotation", 4, 0));
    cJSON_Delete(rotation);
    brz_put(json, "scale", brz_fx_vector(transform, "localScale", 3, 1));
    brz_fx_ignore(transform, "_childrenId");
}

static void put_settings(const fx_object *object, cJSON *json)
{
    static const struct {
        const char *theirs, *ours;
        void (*put)(fx_node config, cJSON *json);
    } types[] = {{"particle_emitter", "emitter", brz_fx_emitter},
                 {"trail_emitter", "trail", brz_fx_trail},
                 {"ara_trail_emitter", "trail", brz_fx_ara_trail},
                 {"beam_emitter", "beam", brz_fx_beam},
                 {"light", "point_light", brz_fx_light},
                 {"fog_volume", "fog", brz_fx_fog},
                 {"force_field", "force_field", brz_fx_force_field},
                 {"collider", "collider", brz_fx_collider}};
    fx_node config = brz_fx_at(object->data, "config");
    config.path = "";
    brz_fx_ignore(object->data, "version _version visible=1 active=1");
    for (int i = 0; i < BRZ_COUNT(types); i++) {
        if (!fx_same(object->type, types[i].theirs))
            continue;
        if (object->effect->starter && types[i].put != brz_fx_emitter) {
            brz_fx_ignore(object->data, "");
            brz_fx_lose(config, "a sub-emitter starts only particle emitters; this %s is left out",
                        object->type);
            return;
        }
        brz_put_text(json, "type", types[i].ours);
        brz_fx_ignore(config, "parallelUpdate parallelRendering");
        types[i].put(config, json);
        return;
    }
    if (fx_same(object->type, "empty") || fx_same(object->type, "fx_instance"))
        return;
    brz_fx_ignore(object->data, "");
    brz_fx_lose(config, "an object of type %s has no equivalent; an empty group stands in",
                object->type);
}

static cJSON *convert_tree(fx_effect *effect, int index, int depth)
{
    fx_object *object = &effect->objects[index];
    fx_importer *importer = object->data.importer;
    object->placed = true;
    cJSON *json = brz_wrap("type", cJSON_CreateString("group"));
    brz_put_text(json, "name", object->name);
    put_transform(brz_fx_at(object->data, "transform"), json);
    put_settings(object, json);
    if (fx_same(object->type, "fx_instance"))
        brz_fx_place_effect(object, json, depth);
    cJSON *whole = brz_fx_animate(object, json);
    brz_fx_list_unread(object->data);
    if (depth > FX_DEEPEST)
        fx_fail(importer, "%s: objects are nested deeper than the limit of %d", importer->file,
                FX_DEEPEST);
    for (int i = 0; i < effect->count && !importer->failed; i++)
        if (effect->objects[i].parent == index && !effect->objects[i].placed)
            brz_append(brz_put_list(json, "children"), convert_tree(effect, i, depth + 1));
    return whole;
}

static void list_objects(fx_effect *effect, fx_node list)
{
    effect->objects = brz_arena_alloc(&list.importer->arena, effect->count, sizeof(fx_object));
    for (int i = 0; i < effect->count; i++) {
        fx_object *object = &effect->objects[i];
        fx_node typed = brz_fx_item(list, i), data = brz_fx_at(typed, "data");
        object->effect = effect;
        object->type = brz_fx_text(typed, "type", "(none)");
        object->id = uuid_text(brz_fx_at(data, "transform.id"));
        object->name = brz_fx_new_name(data, brz_fx_text(data, "name", object->type));
        object->data = (fx_node){list.importer, data.tag, object->name, "", object};
    }
    for (fx_object *object = effect->objects; object < effect->objects + effect->count; object++) {
        const fx_object *parent =
            brz_fx_find(effect, brz_fx_at(object->data, "transform._parentId"));
        object->parent = parent ? (int)(parent - effect->objects) : -1;
    }
}

void brz_fx_add_objects(fx_effect *effect, cJSON *roots)
{
    fx_importer *importer = effect->data.importer;
    fx_node list = brz_fx_at(effect->data, "fxObjects");
    if ((importer->objects += brz_fx_count(list)) > FX_MOST_OBJECTS) {
        fx_fail(importer, "%s: more than the limit of %d objects in an effect", importer->file,
                FX_MOST_OBJECTS);
        return;
    }
    effect->count = brz_fx_count(list);
    list_objects(effect, list);
    brz_fx_ignore(list, "");
    brz_fx_bind_tracks(effect);
    /* The second round finds those whose parents form a ring. */
    for (int round = 0; round < 2; round++)
        for (int i = 0; i < effect->count && !importer->failed; i++)
            if (!effect->objects[i].placed && (round || effect->objects[i].parent < 0))
                brz_append(roots, convert_tree(effect, i, effect->depth + 1));
    brz_fx_list_unread(effect->data);
    for (int i = 0; i < effect->count; i++)
        free(effect->objects[i].tracks.items);
}

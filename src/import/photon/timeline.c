/* The timeline: its tracks become keys and windows on the objects that they drive. */
#include "import/photon/objects.h"

#include "scene/fields.h"

#include <math.h>

enum { MOST_CLIPS = 256 }; /* on one channel; the rest are listed as left out */

#define ENDLESS 1e6 /* seconds */

typedef struct window {
    double begin, end; /* seconds */
} window;

static void extend_to(fx_node node, double seconds)
{
    brz_effect_traits *traits = node.importer->traits;
    if (seconds < ENDLESS)
        traits->length = BRZ_MAX(traits->length, seconds);
}

static void bind_item(fx_effect *effect, fx_node item, const char *target, const char *role)
{
    fx_object *object = brz_fx_find(effect, brz_fx_at(item, target));
    /* The game, too, passes over a track whose object has been deleted. */
    if (!object) {
        brz_fx_ignore(item, "");
        return;
    }
    item.owner = object->name;
    item.path = role;
    item.object = NULL;
    *BRZ_PUSH(&object->tracks) = item;
}

static void bind_list(fx_effect *effect, fx_node list)
{
    for (int i = 0; i < brz_fx_count(list); i++) {
        fx_node track = brz_fx_at(brz_fx_item(list, i), "data"), clips = brz_fx_at(track, "clips");
        const char *type = brz_fx_text(brz_fx_item(list, i), "type", "");
        brz_fx_ignore(track, "name lock");
        if (brz_fx_number(track, "mute", 0)) {
            brz_fx_ignore(track, "");
        } else if (fx_same(type, "group")) {
            bind_list(effect, brz_fx_at(track, "children"));
        } else if (fx_same(type, "control")) {
            brz_fx_ignore(track, "target");
            for (int j = 0; j < brz_fx_count(clips); j++)
                bind_item(effect, brz_fx_item(clips, j), "clipTarget", type);
        } else if (fx_same(type, "activator") || fx_same(type, "animation") ||
                   fx_same(type, "speed")) {
            bind_item(effect, track, "target", fx_same(type, "speed") ? "animation" : type);
        } else {
            brz_fx_ignore(track, "");
            brz_fx_lose(track, "the timeline's %s track \"%s\" is left out", type,
                        brz_fx_text(track, "name", ""));
        }
    }
}

/* `type` is "config", with the setting's path, or else a property's own. */
static fx_node find_property(const fx_object *object, const char *type, const char *path)
{
    for (size_t i = 0; i < object->tracks.count; i++) {
        fx_node properties = brz_fx_at(object->tracks.items[i], "properties");
        const brz_nbt *list = properties.tag;
        for (int j = 0; j < brz_nbt_child_count(list); j++) {
            if (!fx_same(brz_nbt_text(&list->children[j], path ? "path" : "type", ""),
                         path ? path : type))
                continue;
            fx_node cue = brz_fx_item(properties, j);
            cue.path = fx_printf(cue, "the animation of %s", path ? path : type);
            brz_fx_ignore(cue, "type path valueType label base rangeMin rangeMax");
            return cue;
        }
    }
    fx_node none = object->data;
    none.tag = NULL;
    return none;
}

fx_node brz_fx_cue(fx_node setting)
{
    if (setting.object)
        return find_property(setting.object, "config", setting.path);
    setting.tag = NULL;
    return setting;
}

void brz_fx_bind_tracks(fx_effect *effect)
{
    fx_node timeline = brz_fx_at(effect->data, "timeline");
    brz_fx_ignore(timeline, "markers");
    bind_list(effect, brz_fx_at(timeline, "tracks"));
    for (int i = 0; i < effect->count; i++) {
        const fx_object *above = &effect->objects[i];
        for (int depth = 0; above && depth <= FX_DEEPEST; depth++) {
            effect->objects[i].moves |= find_property(above, "position", NULL).tag ||
                                        find_property(above, "rotation", NULL).tag;
            above = above->parent < 0 ? NULL : &effect->objects[above->parent];
        }
    }
}

static window clip_window(fx_node clip)
{
    double begin = BRZ_CLAMP(brz_fx_number(clip, "start", 0) / FX_TICKS, 0, ENDLESS);
    double end = BRZ_CLAMP(begin + brz_fx_number(clip, "duration", 0) / FX_TICKS, begin, ENDLESS);
    /* As they will be written, so that clips that meet still do. */
    window span = {brz_rounded(begin), brz_rounded(end)};
    extend_to(clip, span.end);
    return span;
}

/* `inside` during the window, and 1 − `inside` at other times. */
static cJSON *gate(window span, double inside)
{
    cJSON *points = brz_pair(BRZ_NUMBERS(span.begin, 1 - inside), BRZ_NUMBERS(span.begin, inside));
    brz_append(points, BRZ_NUMBERS(span.end, 1 - inside));
    cJSON *keys = brz_wrap("keys", points);
    brz_put_text(keys, "ease", "step");
    return keys;
}

/* Its curve or its expression; NULL if that cannot be understood. */
static cJSON *clip_value(fx_node clip, double begin, double scale)
{
    brz_fx_ignore(clip, "speed=1");
    if (brz_fx_at(clip, "curve").tag)
        return brz_fx_value(clip, "curve", 0, scale, FX_LIFE);
    const char *formula =
        brz_fx_formula(clip, "expr", fx_printf(clip, "((time - %.9g) * %d)", begin, FX_TICKS));
    return formula ? brz_fx_product(brz_number(scale),
                                    brz_wrap("expression", cJSON_CreateString(formula)))
                   : NULL;
}

/* Each clip takes the place of `value`, and of the clips before it, while it lasts. The result is
   one sum of products, since forms may nest only so deep. */
static cJSON *overlay(cJSON *value, fx_node clips, double scale)
{
    struct {
        cJSON *value;
        window span;
    } terms[MOST_CLIPS + 1] = {{value, {-INFINITY, INFINITY}}};
    int count = 1;
    for (int i = 0; i < BRZ_MIN(brz_fx_count(clips), MOST_CLIPS); i++) {
        fx_node clip = brz_fx_item(clips, i);
        window span = clip_window(clip);
        cJSON *inside = clip_value(clip, span.begin, scale);
        if (!inside)
            continue;
        for (int j = 0; j < count; j++)
            if (terms[j].span.begin < span.end && span.begin < terms[j].span.end)
                terms[j].value = brz_fx_product(terms[j].value, gate(span, 0));
        terms[count].value = brz_fx_product(inside, gate(span, 1));
        terms[count++].span = span;
    }
    cJSON *sum = NULL;
    for (int i = 0; i < count; i++)
        sum = brz_fx_sum(sum, terms[i].value);
    return sum;
}

static cJSON *plain_keys(fx_node cue, int channel, double scale)
{
    fx_node segments = brz_fx_item(brz_fx_at(cue, "channels"), channel);
    int count = brz_nbt_child_count(segments.tag);
    if (count == 0)
        return brz_number(scale * brz_nbt_number_at(brz_fx_at(cue, "base").tag, channel, 0));
    extend_to(cue, brz_nbt_number_at(&segments.tag->children[count - 1], 6, 0) / FX_TICKS);
    return brz_fx_curve(segments, 0, scale, FX_TIME);
}

cJSON *brz_fx_keys(fx_node cue, int channel, double scale)
{
    cJSON *value = plain_keys(cue, channel, scale);
    value = overlay(value, brz_fx_item(brz_fx_at(cue, "curveClips"), channel), scale);
    return overlay(value, brz_fx_item(brz_fx_at(cue, "exprClips"), channel), scale);
}

static cJSON *vector_keys(fx_node cue)
{
    if (!cue.tag)
        return NULL;
    cJSON *vector = cJSON_CreateArray();
    for (int axis = 0; axis < 3; axis++)
        brz_append(vector, brz_fx_keys(cue, axis, 1));
    return vector;
}

static int compare_windows(const void *pa, const void *pb)
{
    const window *a = pa, *b = pb;
    if (a->begin != b->begin)
        return a->begin < b->begin ? -1 : 1;
    return (a->end > b->end) - (a->end < b->end);
}

/* The times of an object's activator or control clips, in order; NULL if it has no such track. */
static cJSON *windows_of(const fx_object *object, const char *role, bool *reseeds)
{
    BRZ_ARRAY(window) windows = {0};
    cJSON *list = NULL;
    for (size_t i = 0; i < object->tracks.count; i++) {
        fx_node track = object->tracks.items[i], clips = brz_fx_at(track, "clips");
        if (!fx_same(track.path, role))
            continue;
        list = list ? list : cJSON_CreateArray();
        for (int j = 0; j < (clips.tag ? brz_fx_count(clips) : 1); j++) {
            fx_node clip = clips.tag ? brz_fx_item(clips, j) : track;
            *BRZ_PUSH(&windows) = clip_window(clip);
            *reseeds |= brz_fx_number(clip, "randomSeed", 0) != 0;
            brz_fx_ignore(clip, "speed=1 seed");
        }
    }
    if (windows.count)
        qsort(windows.items, windows.count, sizeof(window), compare_windows);
    double end = 0;
    for (size_t i = 0; i < windows.count; i++) {
        double begin = BRZ_MAX(windows.items[i].begin, end);
        if (windows.items[i].end > begin)
            brz_append(list, BRZ_NUMBERS(begin, end = windows.items[i].end));
    }
    free(windows.items);
    return list;
}

static void put_windows(const fx_object *object, cJSON *json)
{
    bool reseeds = false;
    cJSON *control = windows_of(object, "control", &reseeds);
    cJSON *activator = windows_of(object, "activator", &(bool){false});
    brz_put(json, "active", control ? control : activator);
    if (control)
        brz_put_text(json, "reactivate", reseeds ? "reseed" : "restart");
    if (!control || !activator)
        return;
    /* Beside a control track, an activator only hides. */
    cJSON *points = brz_put_list(brz_put_object(json, "visible"), "keys"), *times;
    brz_append(points, brz_pair(brz_number(0), cJSON_CreateFalse()));
    cJSON_ArrayForEach (times, activator) {
        brz_append(points, brz_pair(cJSON_Duplicate(times->child, false), cJSON_CreateTrue()));
        brz_append(points,
                   brz_pair(cJSON_Duplicate(times->child->next, false), cJSON_CreateFalse()));
    }
    cJSON_Delete(activator);
}

/* Photon's angles turn about Z, Y and X, and ours about Z, X and Y: a group adds the last turn. */
static cJSON *put_rotation(const fx_object *object, cJSON *json)
{
    cJSON *angles = brz_put(json, "rotation", vector_keys(find_property(object, "rotation", NULL)));
    if (!angles || brz_fx_is(angles->child, 0) || brz_fx_is(angles->child->next, 0))
        return json;
    cJSON *group = brz_wrap("type", cJSON_CreateString("group"));
    brz_put_text(group, "name",
                 brz_fx_new_name(object->data, fx_printf(object->data, "%s_tilt", object->name)));
    brz_put(group, "position", cJSON_DetachItemFromObject(json, "position"));
    brz_put(group, "rotation",
            brz_fx_xyz(cJSON_Duplicate(angles->child, true), brz_number(0), brz_number(0)));
    cJSON_ReplaceItemInArray(angles, 0, brz_number(0));
    brz_append(brz_put_list(group, "children"), json);
    return group;
}

/* What no setting has asked for by now has no equivalent. */
static void list_unused(fx_node track)
{
    const brz_nbt *properties = brz_fx_at(track, "properties").tag;
    for (int i = 0; i < brz_nbt_child_count(properties); i++) {
        const brz_nbt *property = &properties->children[i];
        const char *name = brz_nbt_text(property, "path", brz_nbt_text(property, "type", ""));
        bool used = property->mark;
        fx_node cue = brz_fx_item(brz_fx_at(track, "properties"), i);
        cue.path = fx_printf(track, "timeline.%s", name);
        if (used)
            brz_fx_list_unread(cue);
        else
            brz_fx_lose(track, "the timeline's animation of %s is left out", name);
        brz_fx_ignore(cue, "");
    }
}

cJSON *brz_fx_animate(const fx_object *object, cJSON *json)
{
    brz_put(json, "position", vector_keys(find_property(object, "position", NULL)));
    brz_put(json, "scale", vector_keys(find_property(object, "scale", NULL)));
    fx_node speed = find_property(object, "speed", NULL);
    if (speed.tag)
        brz_put(json, "time_scale", plain_keys(speed, 0, 1));
    put_windows(object, json);
    cJSON *whole = put_rotation(object, json);
    for (size_t i = 0; i < object->tracks.count; i++)
        list_unused(object->tracks.items[i]);
    return whole;
}

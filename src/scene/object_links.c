#include "scene/object_links.h"

#include "base/index.h"
#include "base/random.h"
#include "base/sort.h"

#include <stdio.h>

enum { LONGEST_CHAIN = 256, MOST_REACHED = 10000000 };
enum { LONGEST_NAME = BRZ_MAX_NAME + 32 * BRZ_MAX_DEPTH }; /* with default names among them */

typedef struct linker {
    brz_reader *reader;
    BRZ_ARRAY(brz_object *) objects;
    brz_index full_names;
    brz_keyed *by_name;            /* the objects, in order of name_key */
    const brz_reference *resolved; /* the newest so far */
    int reached; /* objects, each time that a list names them or a group above them */
} linker;

#define fail(link, ...) brz_fail((link)->reader->error, BRZ_BAD_INPUT, __VA_ARGS__)

/* A name that is too long is cut, but stays too long. */
static void write_full_name(char text[LONGEST_NAME + 2], const brz_object *scope, const char *name)
{
    snprintf(text, LONGEST_NAME + 2, "%s%s%s", scope ? scope->full_name : "", scope ? "." : "",
             name);
}

static bool is_reserved(const char *name)
{
    return !strcmp(name, "render") || !strcmp(name, "camera") || !strcmp(name, "world") ||
           !strcmp(name, "materials");
}

static bool number_objects(linker *link, brz_object *objects, int count, const brz_object *parent)
{
    static const char *const types[] = {BRZ_OBJECT_TYPE_NAMES};
    int unnamed[BRZ_COUNT(types)] = {0};
    for (brz_object *object = objects; object < objects + count; object++) {
        if (!object->name)
            object->name = brz_arena_printf(link->reader->arena, "%s_%d", types[object->type],
                                            unnamed[object->type]++);
        if (is_reserved(object->name))
            return fail(link, "%s.name: \"%s\" names a section of the scene; choose another",
                        object->where, object->name);
        char full_name[LONGEST_NAME + 2];
        write_full_name(full_name, parent, object->name);
        object->parent = parent;
        object->full_name = brz_arena_printf(link->reader->arena, "%s", full_name);
        object->index = (int)link->objects.count;
        int first = brz_index_add_text(&link->full_names, object->full_name);
        if (first != object->index)
            return fail(link, "%s.name: \"%s\" is also the name of a sibling; rename one of them",
                        object->where, object->name);
        *BRZ_PUSH(&link->objects) = object;
        if (!number_objects(link, object->children.items, object->children.count, object))
            return false;
        object->end = (int)link->objects.count;
    }
    return true;
}

static bool ends_with_name(const char *full_name, const char *name)
{
    size_t whole = strlen(full_name), part = strlen(name);
    return whole > part && full_name[whole - part - 1] == '.' &&
           strcmp(full_name + whole - part, name) == 0;
}

static bool reject_name(linker *link, const brz_reference *reference)
{
    int count = (int)link->objects.count;
    const char **names = brz_arena_alloc(link->reader->arena, count, sizeof *names);
    for (int i = 0; i < count; i++)
        names[i] = strchr(reference->name, '.') ? link->objects.items[i]->full_name
                                                : link->objects.items[i]->name;
    return fail(link, "%s: no object is named \"%s\"; %s", reference->where, reference->name,
                brz_suggest(link->reader->arena, reference->name, names, count));
}

/* Puts namesakes side by side, in file order. */
static uint64_t name_key(const char *name, int index)
{
    const char *dot = strrchr(name, '.');
    return (uint64_t)brz_hash_text(0, dot ? dot + 1 : name) << 32 | (uint32_t)index;
}

static void sort_by_name(linker *link)
{
    int count = (int)link->objects.count;
    link->by_name = brz_alloc(count, 2 * sizeof *link->by_name);
    for (int i = 0; i < count; i++)
        link->by_name[i] = (brz_keyed){name_key(link->objects.items[i]->name, i), i};
    brz_sort(link->by_name, link->by_name + count, count);
}

static int count_before(const linker *link, uint64_t key)
{
    int low = 0, high = (int)link->objects.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (link->by_name[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Looks for the name at any depth below `scope`, or with NULL, anywhere. */
static bool search_below(linker *link, brz_reference *reference, const brz_object *scope)
{
    int first = count_before(link, name_key(reference->name, scope ? scope->index + 1 : 0));
    int end = count_before(link, name_key(reference->name, scope ? scope->end : BRZ_MAX_OBJECTS));
    const char *found = NULL;
    for (const brz_keyed *at = link->by_name + first; at < link->by_name + end; at++) {
        const char *full_name = brz_index_key_at(&link->full_names, at->index);
        if (!ends_with_name(full_name, reference->name))
            continue;
        if (found)
            return fail(link, "%s: \"%s\" could be \"%s\" or \"%s\"; give one of those",
                        reference->where, reference->name, found, full_name);
        found = full_name;
        reference->index = at->index;
    }
    return true;
}

/* A name means the nearest object that has it, so each copy of an effect finds its own parts. */
static bool resolve(linker *link, brz_reference *reference, const brz_object *scope)
{
    char full_name[LONGEST_NAME + 2];
    write_full_name(full_name, scope, reference->name);
    reference->index = brz_index_find_text(&link->full_names, full_name);
    if (reference->index < 0 && !search_below(link, reference, scope))
        return false;
    return reference->index >= 0 ||
           (scope ? resolve(link, reference, scope->parent) : reject_name(link, reference));
}

static bool resolve_up_to(linker *link, const brz_reference *last, const brz_object *scope)
{
    for (brz_reference *at = (brz_reference *)last; at != link->resolved; at = at->next)
        if (at->kind == BRZ_TO_OBJECT && !resolve(link, at, scope))
            return false;
    link->resolved = last;
    return true;
}

static bool resolve_objects(linker *link, const brz_object *objects, int count)
{
    for (int i = 0; i < count; i++)
        if (!resolve_objects(link, objects[i].children.items, objects[i].children.count) ||
            !resolve_up_to(link, objects[i].last_reference, &objects[i]))
            return false;
    return true;
}

static bool check_holds(linker *link, const brz_reference *reference, brz_object_type type,
                        const char *wanted)
{
    int end = link->objects.items[reference->index]->end;
    link->reached += end - reference->index;
    if (link->reached > MOST_REACHED)
        return fail(link,
                    "%s: with this, \"sub_emitters\" and \"only\" reach more than the limit of %d "
                    "objects in all",
                    reference->where, MOST_REACHED);
    for (int i = reference->index; i < end; i++)
        if (link->objects.items[i]->type == type)
            return true;
    return fail(link, "%s: \"%s\" is not %s, and holds none", reference->where, reference->name,
                wanted);
}

static bool check_sub_emitter(linker *link, const brz_reference *target)
{
    for (int i = target->index; i < link->objects.items[target->index]->end; i++) {
        const brz_object *object = link->objects.items[i];
        if (object->type == BRZ_EMITTER && object->emitter.prewarm > 0)
            return fail(link,
                        "%s.prewarm: a sub-emitter cannot have run before the particle that "
                        "starts it; remove this key, or %s",
                        object->where, target->where);
    }
    return check_holds(link, target, BRZ_EMITTER, "an emitter");
}

static bool check_types(linker *link, const brz_emitter_keys *keys)
{
    const brz_motion_keys *motion = &keys->motion;
    bool right = true;
    for (int i = 0; right && i < keys->sub_emitters.count; i++)
        right = check_sub_emitter(link, &keys->sub_emitters.items[i].emitter);
    for (int i = 0; right && motion->force_fields && i < motion->force_fields->only.count; i++)
        right = check_holds(link, &motion->force_fields->only.items[i], BRZ_FORCE_FIELD,
                            "a force field");
    for (int i = 0; right && motion->collision && i < motion->collision->only.count; i++)
        right = check_holds(link, &motion->collision->only.items[i], BRZ_COLLIDER, "a collider");
    return right;
}

/* A search for circles. `ranks` is 0 for an object not yet seen and −1 for one under way;
   afterwards it is above the rank of all that the object leads to. */
typedef struct search search;
typedef bool follower(search *walk, const brz_object *object);

struct search {
    linker *link;
    follower *follow;
    const char *problem;
    int *ranks, finished, depth;
};

static bool visit(search *walk, const brz_object *object, const char *where)
{
    if (!object || walk->ranks[object->index] > 0)
        return true;
    if (walk->ranks[object->index] < 0)
        return fail(walk->link, "%s: leads back to \"%s\", %s", where, object->full_name,
                    walk->problem);
    if (++walk->depth > LONGEST_CHAIN)
        return fail(walk->link, "%s: is past the limit of %d objects that lead one to the next",
                    where, LONGEST_CHAIN);
    walk->ranks[object->index] = -1;
    if (!walk->follow(walk, object))
        return false;
    walk->ranks[object->index] = ++walk->finished;
    walk->depth--;
    return true;
}

static bool follow_sub_emitters(search *walk, const brz_object *object)
{
    brz_object **objects = walk->link->objects.items;
    for (int rule = 0; object->type == BRZ_EMITTER && rule < object->emitter.sub_emitters.count;
         rule++) {
        const brz_reference *target = &object->emitter.sub_emitters.items[rule].emitter;
        for (int i = target->index; i < objects[target->index]->end; i++)
            if (!visit(walk, objects[i], target->where))
                return false;
    }
    return true;
}

/* An object's position needs only its parent's pose. */
static bool follow_position(search *walk, const brz_reference *target)
{
    return !target->name ||
           visit(walk, walk->link->objects.items[target->index]->parent, target->where);
}

static bool follow_poses(search *walk, const brz_object *object)
{
    bool carries = object->type == BRZ_BEAM && object->beam.children_at_end;
    return visit(walk, object->parent, object->where) &&
           follow_position(walk, &object->look_at.object) &&
           (!carries || follow_position(walk, &object->beam.target));
}

static bool rank_objects(linker *link, follower *follow, const char *problem)
{
    int count = (int)link->objects.count;
    search walk = {link, follow, problem, brz_alloc(count, sizeof(int))};
    bool ranked = true;
    for (int i = 0; i < count && ranked; i++) {
        brz_object *object = link->objects.items[i];
        ranked = visit(&walk, object, object->where);
        object->rank = count - walk.ranks[i];
    }
    free(walk.ranks);
    return ranked;
}

static bool link_objects(linker *link, brz_object *objects, int count,
                         const brz_camera_keys *camera, brz_numbered_objects *numbered)
{
    if (!number_objects(link, objects, count, NULL))
        return false;
    sort_by_name(link);
    if (!resolve_up_to(link, camera->last_reference, NULL) ||
        !resolve_objects(link, objects, count) ||
        !resolve_up_to(link, link->reader->references, NULL))
        return false;
    numbered->count = (int)link->objects.count;
    numbered->items = brz_arena_alloc(link->reader->arena, link->objects.count, sizeof(void *));
    for (int i = 0; i < numbered->count; i++) {
        const brz_object *object = numbered->items[i] = link->objects.items[i];
        if (object->type == BRZ_EMITTER && !check_types(link, &object->emitter))
            return false;
    }
    return rank_objects(
               link, follow_poses,
               "which would have to aim at something that it carries; make them siblings") &&
           rank_objects(link, follow_sub_emitters,
                        "so particles would start one another without end; give each generation "
                        "an emitter of its own");
}

bool brz_objects_link(brz_reader *reader, brz_object *objects, int count,
                      const brz_camera_keys *camera, brz_numbered_objects *numbered)
{
    linker link = {reader};
    bool linked = link_objects(&link, objects, count, camera, numbered);
    free(link.objects.items);
    free(link.by_name);
    brz_index_free(&link.full_names);
    return linked;
}

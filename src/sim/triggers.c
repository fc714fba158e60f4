/* Sub-emitters: what happens to one emitter's particles gives another its sources. */
#include "base/random.h"
#include "sim/looks.h"
#include "sim/pose.h"

typedef struct event {
    float age;
    uint32_t key;
} event;

typedef struct pulling {
    const brz_trigger *trigger;
    float least_chance, most_chance;
    brz_selection found;
    BRZ_ARRAY(event) events; /* one for each that was found */
    size_t sure;             /* of them to start a source */
} pulling;

static bool on_impact(const brz_trigger *trigger)
{
    return trigger->rule->on == BRZ_ON_COLLISION || trigger->rule->on == BRZ_ON_FIRST_COLLISION;
}

/* The child keeps the place and the turn that it has in the effect that the rule names. */
static brz_pose source_pose(const brz_trigger *trigger, vec3s position, vec3s up)
{
    double time = trigger->parent->during.end;
    brz_scene_node *node = trigger->child->node,
                   *anchor = node->all[trigger->rule->emitter.index].parent;
    double own[3], base[3] = {0};
    brz_node_position(node, time, own);
    if (anchor)
        brz_node_position(anchor, time, base);
    brz_pose inner = {
        brz_node_pose(node, time).axes,
        brz_vec3((float)(own[0] - base[0]), (float)(own[1] - base[1]), (float)(own[2] - base[2]))};
    brz_pose outer = {glms_mat3_identity(), position};
    if (trigger->rule->align)
        outer.axes = brz_turn_between(outer.axes.col[1], brz_unit(up, outer.axes.col[1]));
    return brz_pose_in_frame(trigger->child->frame, time, brz_pose_within(&outer, &inner));
}

static void inherit(brz_birth_source *source, const brz_looks *looks, int i)
{
    const brz_sub_emitter *rule = source->trigger->rule;
    source->life_left = rule->inherit_lifetime ? 1 - looks->life[i] : 1;
    source->size = rule->inherit_size ? brz_largest_size(looks, i) : 1;
    for (int c = 0; c < 4; c++)
        source->color[c] = rule->inherit_color && (c < 3 || rule->on != BRZ_ON_DEATH)
                               ? brz_clamp(looks->color[c][i], 0, BRZ_HUGE)
                               : 1;
    for (int axis = 0; axis < 3; axis++)
        source->angle[axis] = rule->inherit_rotation ? looks->angle[axis][i] : 0;
}

static float share_of_step(const brz_emitter *emitter, const brz_particle_batch *batch, int i,
                           float age)
{
    float start_age = emitter->stepping.begin - batch->columns[BRZ_BIRTH][i];
    return brz_clamp((age - start_age) / (float)emitter->length, 0, 1);
}

static void start_sources(void *context, const brz_particle_batch *batch, const brz_looks *looks,
                          int first)
{
    const pulling *pull = context;
    const brz_trigger *trigger = pull->trigger;
    brz_emitter *child = trigger->child;
    bool follows = trigger->rule->on == BRZ_ON_LIFE;
    for (int i = 0; i < batch->count; i++) {
        const event *happened = &pull->events.items[first + i];
        brz_moment moment = brz_moment_of(&looks->moments, i);
        if (brz_random(happened->key, 0) >= brz_number_at(&trigger->rule->probability, &moment))
            continue;
        vec3s position = brz_vec3_in(looks->position, i),
              velocity = brz_vec3_in(looks->velocity, i), up = velocity;
        if (on_impact(trigger)) {
            position = brz_vec3_in(batch->columns + BRZ_HIT_POSITION, i);
            up = brz_vec3_in(batch->columns + BRZ_HIT_NORMAL, i);
        }
        bool looping = follows && child->node->object->looping;
        brz_birth_source *source = BRZ_PUSH(&child->sources);
        *source =
            (brz_birth_source){.key = brz_hash(happened->key, child->node->key),
                               .looping = looping,
                               .stop = looping ? INFINITY : child->last_birth,
                               .from = source_pose(trigger, position, up),
                               .begin = share_of_step(trigger->parent, batch, i, happened->age),
                               .end = 1,
                               .velocity = velocity,
                               .trigger = trigger,
                               .parent_id = ((const uint32_t *)batch->columns[BRZ_ID])[i]};
        source->to = source->from;
        inherit(source, looks, i);
    }
}

/* `number` tells the particle's events apart. `look_age` is when its looks are taken. */
static void add_event(pulling *pull, int place, uint32_t number, float age, float look_age)
{
    const brz_emitter *parent = pull->trigger->parent;
    uint32_t rule_number = (uint32_t)(pull->trigger->rule - parent->keys->sub_emitters.items);
    uint32_t particle_key = ((const uint32_t *)parent->pool.all.columns[BRZ_DRAWS])[place];
    uint32_t key = brz_hash(brz_hash(particle_key, ~rule_number), number);
    if (brz_random(key, 0) >= pull->most_chance)
        return;
    pull->sure += brz_random(key, 0) < pull->least_chance;
    *BRZ_PUSH(&pull->events) = (event){age, key};
    *BRZ_PUSH(&pull->found.places) = place;
    *BRZ_PUSH(&pull->found.ages) = look_age;
}

static float age_after_step(const brz_emitter *emitter, int place)
{
    return emitter->stepping.end - emitter->pool.all.columns[BRZ_BIRTH][place] - BRZ_AGE_ROUNDING;
}

/* Lists what happens to a particle from the age that was watched up to its age now. */
static void find_events(pulling *pull, int place)
{
    const brz_emitter *emitter = pull->trigger->parent;
    const brz_sub_emitter *rule = pull->trigger->rule;
    float *const *columns = emitter->pool.all.columns;
    float watched = columns[BRZ_WATCHED][place], end = columns[BRZ_END][place];
    float age = age_after_step(emitter, place);
    if (on_impact(pull->trigger)) {
        float before = columns[BRZ_HITS][place];
        if (columns[BRZ_NEXT + BRZ_HITS][place] > before &&
            (rule->on == BRZ_ON_COLLISION || before == 0))
            add_event(pull, place, (uint32_t)before, columns[BRZ_HIT_AGE][place],
                      brz_clamp(age, 0, end));
    } else if (rule->on != BRZ_ON_INTERVAL) {
        float due = rule->on == BRZ_ON_DEATH ? end : 0;
        if (watched <= due && due < age)
            add_event(pull, place, 0, due, due);
    } else if (age > 0 && watched < end) {
        for (uint32_t number = (uint32_t)BRZ_MAX(watched / rule->interval, 1);; number++) {
            float due = (float)(number * rule->interval);
            if (due >= BRZ_MIN(age, end))
                break;
            if (due >= watched)
                add_event(pull, place, number, due, due);
        }
    }
}

/* Works in rounds of about the limit, so that a flood of events is refused before it is listed. */
static bool pull_trigger(const brz_trigger *trigger)
{
    const brz_emitter *parent = trigger->parent, *child = trigger->child;
    const brz_value *chance = &trigger->rule->probability;
    bool fits = true;
    for (int place = 0; fits && place < parent->pool.all.count;) {
        pulling pull = {trigger, (float)brz_value_least(chance), (float)brz_value_most(chance)};
        while (place < parent->pool.all.count && pull.events.count <= BRZ_MAX_SOURCES)
            find_events(&pull, place++);
        fits = child->sources.count + pull.sure <= BRZ_MAX_SOURCES;
        if (fits)
            brz_visit(parent, &parent->stepping, &pull.found, BRZ_WANT_ALL, start_sources, &pull);
        brz_selection_free(&pull.found);
        free(pull.events.items);
    }
    return fits && child->sources.count <= BRZ_MAX_SOURCES;
}

bool brz_pull_triggers(brz_emitter *emitter)
{
    for (size_t i = 0; i < emitter->triggers.count; i++)
        if (!pull_trigger(&emitter->triggers.items[i]))
            return false;
    float *watched = emitter->pool.all.columns[BRZ_WATCHED];
    for (int i = 0; watched && i < emitter->pool.all.count; i++)
        watched[i] = BRZ_MAX(watched[i], age_after_step(emitter, i));
    return true;
}

/* Ids rise along the pool. −1 if it is gone. */
static int place_of(const brz_pool *pool, uint32_t id)
{
    const uint32_t *ids = (const uint32_t *)pool->all.columns[BRZ_ID];
    int place = 0;
    for (int left = pool->all.count; left > 1; left -= left / 2)
        place += (int32_t)(id - ids[place + left / 2]) >= 0 ? left / 2 : 0;
    return pool->all.count && ids[place] == id ? place : -1;
}

typedef BRZ_ARRAY(brz_birth_source *) source_list; /* one for each in the selection */

static void move_sources(void *context, const brz_particle_batch *batch, const brz_looks *looks,
                         int first)
{
    const source_list *followers = context;
    for (int i = 0; i < batch->count; i++) {
        brz_birth_source *source = followers->items[first + i];
        const brz_trigger *trigger = source->trigger;
        source->from = source->to;
        source->begin = source->started ? 0 : source->begin;
        if (looks->age[i] >= batch->columns[BRZ_END][i])
            source->end =
                BRZ_MIN(share_of_step(trigger->parent, batch, i, looks->age[i]), 0.999999f);
        source->velocity = brz_vec3_in(looks->velocity, i);
        source->to = source_pose(trigger, brz_vec3_in(looks->position, i), source->velocity);
        inherit(source, looks, i);
    }
}

void brz_follow_parents(brz_emitter *emitter)
{
    for (size_t i = 0; i < emitter->starters.count; i++) {
        const brz_trigger *trigger = emitter->starters.items[i];
        if (trigger->rule->on != BRZ_ON_LIFE || trigger->parent->length <= 0)
            continue;
        source_list followers = {0};
        brz_selection parents = {0};
        for (size_t s = 0; s < emitter->sources.count; s++) {
            brz_birth_source *source = &emitter->sources.items[s];
            if (source->trigger != trigger || source->end < 1)
                continue;
            int place = place_of(&trigger->parent->pool, source->parent_id);
            if (place < 0) {
                source->end = 0;
                continue;
            }
            *BRZ_PUSH(&followers) = source;
            *BRZ_PUSH(&parents.places) = place;
        }
        brz_visit(trigger->parent, &trigger->parent->stepping, &parents, BRZ_WANT_ALL, move_sources,
                  &followers);
        brz_selection_free(&parents);
        free(followers.items);
    }
}

/* How few particles an emitter may hold, told without stepping. Whatever is left to chance counts
   at its least, so these bounds are never too high. */
#include "sim/emitter.h"
#include "sim/pose.h"

/* Seconds by which ages, which are floats, are not trusted. */
#define SLACK 1e-3

static bool may_kill(const brz_collision_keys *keys)
{
    enum { NEVER = 1000000 }; /* the default of both maxima */
    return keys && (keys->response == BRZ_DIE || keys->life_loss > 0 || keys->min_speed > 0 ||
                    keys->max_speed < NEVER || keys->max_bounces < NEVER);
}

static double shortest_life(const brz_emitter *emitter)
{
    bool cut = may_kill(emitter->keys->motion.collision) ||
               (emitter->starters.count && emitter->starters.items[0]->rule->inherit_lifetime);
    return cut ? 0 : brz_value_least(&emitter->keys->lifetime);
}

/* The nearest object, from this one up, with a clock of its own; NULL for the scene's time. */
static const brz_object *timekeeper(const brz_emitter *emitter)
{
    const brz_object *at = emitter->node->object;
    while (at && at->start == 0 && brz_value_is(&at->time_scale, 1) && at->active.count == 1 &&
           at->active.items->begin <= 0 && at->active.items->end == INFINITY)
        at = at->parent;
    return at;
}

static double firings_by(const brz_scene_node *node, const brz_burst *burst, double clock)
{
    double cycles = BRZ_MAX(floor(clock / node->duration), 0);
    double each = BRZ_MAX(brz_last_firing(burst, node->written_duration) + 1, 0);
    double within = (clock / node->duration - cycles) * node->written_duration;
    return cycles * each + BRZ_CLAMP(floor((within - burst->time) / burst->interval) + 1, 0, each);
}

/* From one source, after `from` and up to `to` on its clock. */
static double fewest_in_bursts(const brz_emitter *emitter, double from, double to)
{
    double count = 0;
    for (int i = 0; i < emitter->keys->bursts.count; i++) {
        const brz_burst *burst = &emitter->keys->bursts.items[i];
        if (burst->probability == 1 && from < to)
            count +=
                floorf((float)brz_value_least(&burst->count)) *
                (firings_by(emitter->node, burst, to) - firings_by(emitter->node, burst, from));
    }
    return count;
}

static double rate_at(const brz_emitter *emitter, double time, double lead, double speed)
{
    double clock = time + lead, cycle = fmod(clock / emitter->node->duration, 1);
    brz_moment moment = {time, cycle, cycle, emitter->node->key, .age = clock};
    return brz_number_at(&emitter->keys->rate, &moment) +
           brz_number_at(&emitter->keys->rate_over_distance, &moment) * speed;
}

/* Adds up a rate that varies as the steps will, between two scene times. Only a high one is worth
   it, and only for so many steps in all. */
static double flow_in_steps(const brz_emitter *emitter, double from, double to, double lead)
{
    enum { HIGH_RATE = 1000, MOST_STEPS = 100000 };
    const brz_emitter_keys *keys = emitter->keys;
    const brz_scene *scene = emitter->node->scene;
    double varying = keys->rate.form == BRZ_CONSTANT ? 0 : brz_value_most(&keys->rate);
    if (varying + brz_value_most(&keys->rate_over_distance) < HIGH_RATE || scene->render.loop ||
        timekeeper(emitter) || to <= from)
        return 0;
    double per_second = scene->render.steps_per_second, length = 1 / per_second, count = 0;
    int last = (int)(to * per_second), most = MOST_STEPS / scene->numbered.count;
    for (int step = BRZ_MAX((int)ceil(from * per_second), last - most); step < last; step++) {
        double begin = step / per_second, end = (step + 1) / per_second, middle = (begin + end) / 2;
        double speed = glms_vec3_norm(brz_node_velocity(emitter->node, begin, end, length));
        /* A jump in the very middle may be rounded either way. */
        count += length * fmin(rate_at(emitter, middle - 1e-6, lead, speed),
                               rate_at(emitter, middle + 1e-6, lead, speed));
    }
    return count * 0.9999; /* speeds are floats */
}

/* A flow is rounded to whole births, and again to fit a seamless loop. */
static double fewest_in_flow(double amount)
{
    return BRZ_MAX(amount - 2, 0);
}

/* From its own source. `born` is on the emitter's clock, as that runs at the scene time `time`. */
static double fewest_born(const brz_emitter *emitter, brz_interval born, double time)
{
    const brz_scene_node *node = emitter->node;
    double lead = brz_source_lead(emitter, brz_node_clock(node, time).round);
    /* Each loop sets the source's clock anew, so nothing is known of the time before. */
    double from = fmax(born.begin, node->period > 0 ? -BRZ_TIME_ROUNDING : -INFINITY) + lead;
    double to = fmin(born.end + lead, node->object->looping ? INFINITY : node->duration - SLACK);
    double begin = fmax(from, 0);
    return fewest_in_bursts(emitter, from, to) +
           fewest_in_flow(fmax(brz_value_least(&emitter->keys->rate) * (to - begin),
                               flow_in_steps(emitter, fmax(begin - lead, 0), to - lead, lead)));
}

/* Moves `born` back from the child's births to its parents', and gives the children that each of
   those is sure to have in the time. */
static double fewest_for_each_parent(const brz_trigger *trigger, brz_interval *born)
{
    const brz_sub_emitter *rule = trigger->rule;
    const brz_emitter *parent = trigger->parent, *child = trigger->child;
    if (brz_value_least(&rule->probability) < 1 || timekeeper(child) != timekeeper(parent) ||
        rule->on == BRZ_ON_COLLISION || rule->on == BRZ_ON_FIRST_COLLISION)
        return 0;
    double life = shortest_life(parent), wait = child->keys->start_delay, starts = 1;
    double from = born->begin - brz_value_least(&parent->keys->delay) - wait + SLACK;
    double to = born->end - brz_value_most(&parent->keys->delay) - wait - SLACK;
    /* Starts at intervals, and then the births of a start, may each take half the time left. */
    if (rule->on == BRZ_ON_DEATH) {
        from -= life;
        to -= brz_value_most(&parent->keys->lifetime);
    } else if (rule->on == BRZ_ON_INTERVAL) {
        starts = floor(fmax(fmin(life - SLACK, (to - from) / 2), 0) / rule->interval);
        to -= starts * rule->interval;
    }
    bool follows = rule->on == BRZ_ON_LIFE;
    double span = fmin((to - from) / 2, follows ? life - wait - SLACK : INFINITY);
    if (!follows || !child->node->object->looping)
        span = fmin(span, fmin(child->last_birth, child->node->duration - SLACK));
    *born = (brz_interval){from, to - span};
    return starts * (fewest_in_bursts(child, -SLACK, span) +
                     fewest_in_flow(brz_value_least(&child->keys->rate) * span));
}

/* Of a sub-emitter's starters, only the first is followed. */
double brz_fewest_alive(const brz_emitter *emitter, double time)
{
    enum { GENERATIONS = 8 };
    const brz_value *delay = &emitter->keys->delay;
    double now = brz_node_clock(emitter->node, time).time, each = 1;
    brz_interval born = {now - brz_value_least(delay) - shortest_life(emitter) + SLACK,
                         now - brz_value_most(delay)};
    for (int i = 0; i < GENERATIONS && each > 0 && !emitter->keys->max_particles; i++) {
        if (!emitter->starters.count)
            return each * fewest_born(emitter, born, time);
        each *= fewest_for_each_parent(emitter->starters.items[0], &born);
        emitter = emitter->starters.items[0]->parent;
    }
    return 0;
}

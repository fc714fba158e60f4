/* When particles are born. Each birth's key comes from its place in its own flow or burst, so it
   does not depend on the length of a step. */
#include "base/random.h"
#include "sim/emitter.h"
#include "sim/pose.h"

enum { BY_TIME, BY_DISTANCE, PLACED, FIRST_BURST };

/* One source in one step. */
typedef struct planner {
    brz_emitter *emitter;
    brz_birth_source *source;
    double from, to; /* the part of its clock in which it emits */
    double arc_speed;
    bool listing, in_order;
    double count; /* of the births of all sources so far */
} planner;

static double cycle_at(const planner *plan, double clock)
{
    double cycles = clock / plan->emitter->node->duration;
    return plan->source->looping ? BRZ_MAX(cycles - floor(cycles + BRZ_TIME_ROUNDING), 0)
                                 : BRZ_MIN(cycles, 1);
}

static brz_moment moment_at(const planner *plan, double clock, uint32_t key)
{
    const double *times = plan->emitter->stepping.key_times;
    double share = (clock - plan->source->clock) / plan->emitter->length,
           cycle = cycle_at(plan, clock);
    return (brz_moment){times[0] + (times[1] - times[0]) * share, cycle, cycle, key, .age = clock,
                        .period = plan->emitter->node->period};
}

static float arc_share(const planner *plan, double clock, double even_share)
{
    brz_arc_mode mode = plan->emitter->keys->shape.arc_mode;
    if (mode == BRZ_ARC_RANDOM || mode == BRZ_ARC_EVEN)
        return (float)even_share;
    double phase = plan->source->arc_phase + plan->arc_speed * (clock - plan->from);
    return (float)(mode == BRZ_ARC_LOOP ? phase - floor(phase)
                                        : fabs(phase - 2 * floor(phase / 2 + 0.5)));
}

/* Counts `wanted` births, and says how many of them to list. */
static int admit(planner *plan, double wanted)
{
    int cap = plan->emitter->keys->max_particles;
    double count = cap && wanted > cap ? cap : wanted;
    plan->count += count;
    if (!plan->listing)
        return 0;
    plan->emitter->capped += wanted - count;
    BRZ_RESERVE(&plan->emitter->births, plan->count);
    return (int)count;
}

/* Ids and keys wrap round. */
static uint32_t low_bits(double whole_number)
{
    return (uint32_t)(whole_number - floor(whole_number * 0x1p-32) * 0x1p32);
}

static void add_birth(planner *plan, double clock, uint32_t key, double even_share, int placed)
{
    brz_emitter *emitter = plan->emitter;
    int order = (int)emitter->births.count++;
    brz_birth *birth = &emitter->births.items[order];
    *birth = (brz_birth){(float)BRZ_MAX(clock - plan->source->clock, 0),
                         (float)cycle_at(plan, clock),
                         arc_share(plan, clock, even_share),
                         key,
                         (int)(plan->source - emitter->sources.items),
                         placed,
                         order};
    plan->in_order &= order == 0 || birth[-1].delay <= birth->delay;
}

static void plan_flow(planner *plan, brz_flow *flow, int stream, double amount)
{
    double before = flow->total;
    amount *= flow->fit > 0 ? flow->fit : 1;
    flow->total += amount;
    double first = ceil(before - 1e-6);
    int count = admit(plan, ceil(flow->total - 1e-6) - first);
    uint32_t key = brz_hash(plan->source->key, stream);
    for (int i = 0; i < count; i++) {
        double number = first + i, golden = number * (1 - BRZ_GOLDEN_TURN);
        double share = BRZ_MAX(number - before, 0) / amount;
        /* A flow has given `rate × t` by the time t, so one that is due just then is not yet. */
        double clock = plan->from + (plan->to - plan->from) * share + 2 * BRZ_AGE_ROUNDING;
        add_birth(plan, clock, brz_hash(key, low_bits(number)), golden - floor(golden), -1);
    }
}

static bool is_due(const planner *plan, double clock)
{
    return clock >= plan->source->clock - BRZ_TIME_ROUNDING &&
           clock < plan->source->clock + plan->emitter->length - BRZ_TIME_ROUNDING &&
           clock <= plan->source->stop;
}

static void fire(planner *plan, const brz_burst *burst, double clock, uint32_t key)
{
    if (!is_due(plan, clock) || brz_random(key, UINT32_MAX) >= burst->probability)
        return;
    brz_moment moment = moment_at(plan, clock, key);
    double wanted = floor(brz_number_at(&burst->count, &moment) + 0.5);
    int count = admit(plan, wanted);
    key = brz_hash(key, 0);
    for (int i = 0; i < count; i++)
        add_birth(plan, clock, brz_hash(key, i), i / wanted, -1);
}

double brz_last_firing(const brz_burst *burst, double duration)
{
    double fitting = ceil((duration - burst->time) / burst->interval - BRZ_TIME_ROUNDING) - 1;
    return burst->cycles ? BRZ_MIN(fitting, burst->cycles - 1) : fitting;
}

static void plan_burst(planner *plan, int index, int64_t cycle)
{
    const brz_scene_node *node = plan->emitter->node;
    const brz_burst *burst = &plan->emitter->keys->bursts.items[index];
    double written = node->written_duration, stretch = node->duration / written;
    double start = (double)cycle * node->duration + burst->time * stretch,
           interval = burst->interval * stretch;
    double last =
        BRZ_MIN(brz_last_firing(burst, written), (plan->to - start + BRZ_TIME_ROUNDING) / interval);
    uint32_t key = brz_hash(brz_hash(plan->source->key, FIRST_BURST + index), (uint32_t)cycle);
    for (int64_t firing = (int64_t)BRZ_MAX((plan->from - start) / interval, 0);
         (double)firing <= last; firing++)
        fire(plan, burst, start + (double)firing * interval, brz_hash(key, (uint32_t)firing));
}

static double last_birth(const brz_emitter *emitter)
{
    const brz_emitter_keys *keys = emitter->keys;
    const brz_scene_node *node = emitter->node;
    if (!brz_value_is(&keys->rate, 0) || !brz_value_is(&keys->rate_over_distance, 0))
        return node->duration;
    double last = 0, written = node->written_duration;
    for (int i = 0; i < keys->bursts.count; i++) {
        const brz_burst *burst = &keys->bursts.items[i];
        last = BRZ_MAX(last, burst->time + brz_last_firing(burst, written) * burst->interval);
    }
    return last * node->duration / written + 1e-6;
}

void brz_gauge_births(brz_emitter *emitter)
{
    const brz_emitter_keys *keys = emitter->keys;
    emitter->last_birth = last_birth(emitter);
    emitter->most_at_once = keys->particles.count + 1;
    emitter->most_a_second =
        brz_value_is(&keys->rate_over_distance, 0) ? brz_value_most(&keys->rate) : INFINITY;
    for (int i = 0; i < keys->bursts.count; i++) {
        const brz_burst *burst = &keys->bursts.items[i];
        emitter->most_at_once += brz_value_most(&burst->count);
        emitter->most_a_second +=
            brz_value_most(&burst->count) / fmin(burst->interval, emitter->node->duration);
    }
}

static void plan_placed(planner *plan, double clock)
{
    int count = is_due(plan, clock) ? admit(plan, plan->emitter->keys->particles.count) : 0;
    uint32_t key = brz_hash(plan->source->key, PLACED);
    for (int i = 0; i < count; i++)
        add_birth(plan, clock, brz_hash(key, i), 0, i);
}

static void plan_source(planner *plan)
{
    const brz_emitter *emitter = plan->emitter;
    const brz_emitter_keys *keys = emitter->keys;
    const brz_scene_node *node = emitter->node;
    brz_birth_source *source = plan->source;
    plan->from = BRZ_MAX(source->clock, 0);
    plan->to = BRZ_MIN(source->clock + emitter->length, source->stop);
    if (plan->to < plan->from)
        return;
    double span = plan->to - plan->from;
    brz_moment middle = moment_at(plan, plan->from + span / 2, source->key);
    plan->arc_speed = brz_number_at(&keys->shape.arc_speed, &middle);
    if (keys->shape.arc_speed.form == BRZ_CONSTANT && !source->trigger) {
        double sweeps = keys->shape.arc_mode == BRZ_ARC_PING_PONG ? 2 : 1;
        plan->arc_speed = sweeps * brz_fit_frequency(plan->arc_speed / sweeps, node->period);
        source->arc_phase = plan->arc_speed * plan->from;
    }

    plan_placed(plan, 0);
    if (node->period > 0 && !source->trigger)
        plan_placed(plan, node->period);
    int64_t last_cycle = source->looping ? (int64_t)(plan->to / node->duration) : 0;
    int64_t first_cycle = source->looping ? (int64_t)(plan->from / node->duration) : 0;
    for (int64_t cycle = first_cycle; cycle <= last_cycle; cycle++)
        for (int i = 0; i < keys->bursts.count; i++)
            plan_burst(plan, i, cycle);
    double rates[2][4];
    brz_value_at(&keys->rate, &middle, rates[0]);
    brz_value_at(&keys->rate_over_distance, &middle, rates[1]);
    bool moves = !source->trigger || source->trigger->rule->on == BRZ_ON_LIFE;
    plan_flow(plan, &source->by_time, BY_TIME, rates[0][0] * span);
    plan_flow(plan, &source->by_distance, BY_DISTANCE,
              moves ? rates[1][0] * span * glms_vec3_norm(source->velocity) : 0);
    source->arc_phase += plan->arc_speed * span;
}

/* `phase` is the share of a loop by which it runs ahead. */
static void restart_flow(brz_flow *flow, double phase)
{
    if (flow->fit == 0 && flow->total > 0) {
        flow->whole = fmax(floor(flow->total + 0.5), 1);
        flow->fit = flow->whole / flow->total;
    }
    flow->total = flow->whole * phase;
}

double brz_source_lead(const brz_emitter *emitter, uint32_t round)
{
    bool restarted = round != brz_node_clock(emitter->node, -1).round;
    return (restarted ? 0 : emitter->keys->prewarm) - emitter->keys->start_delay;
}

static void update_own_source(brz_emitter *emitter, const brz_time_step *step)
{
    const brz_scene_node *node = emitter->node;
    bool looping = node->object->looping, fresh = emitter->sources.count == 0;
    if (fresh)
        *BRZ_PUSH(&emitter->sources) =
            (brz_birth_source){.key = emitter->clock.key,
                               .started = true,
                               .looping = looping,
                               .stop = looping ? INFINITY : node->duration,
                               .end = 1};
    brz_birth_source *source = emitter->sources.items;
    if (fresh || step->starts_loop) {
        double lead = brz_source_lead(emitter, emitter->clock.round);
        bool wraps = looping && node->period > 0;
        if (wraps)
            lead -= floor(lead / node->period) * node->period;
        source->clock = emitter->clock.time + lead;
        source->arc_phase = 0;
        restart_flow(&source->by_time, wraps ? lead / node->period : 0);
        restart_flow(&source->by_distance, 0);
    }
    source->from = brz_emitter_home(emitter, emitter->during.begin);
    source->to = emitter->stepping.home;
    source->velocity = emitter->stepping.emitter_velocity;
}

static void drop_finished_sources(brz_emitter *emitter)
{
    size_t kept = 0;
    for (size_t i = 0; i < emitter->sources.count; i++) {
        const brz_birth_source *source = &emitter->sources.items[i];
        /* A frozen emitter does not hear its triggers. */
        if (source->started ? source->clock - BRZ_TIME_ROUNDING <= source->stop
                            : emitter->length > 0)
            emitter->sources.items[kept++] = *source;
    }
    emitter->sources.count = kept;
}

static int compare_births(const void *first, const void *second)
{
    const brz_birth *a = first, *b = second;
    return a->delay != b->delay ? (a->delay > b->delay) - (a->delay < b->delay)
                                : a->order - b->order;
}

static void run_source(planner *plan, brz_birth_source *source)
{
    const brz_emitter *emitter = plan->emitter;
    if (!source->started)
        source->clock = -source->begin * emitter->length - emitter->keys->start_delay;
    source->started = true;
    if (source->end < 1)
        source->stop = BRZ_MIN(source->stop, source->clock + source->end * emitter->length);
    plan->source = source;
    plan_source(plan);
    source->clock += emitter->length;
}

/* Whether the step's births would be more than `room`. A few are cheaper to list than to count
   first. Counting runs copies of the sources, so nothing changes. */
static bool would_flood(brz_emitter *emitter, int room)
{
    enum { FEW = 2000000 };
    double most_each = emitter->most_at_once + emitter->most_a_second * emitter->length;
    if ((double)emitter->sources.count * most_each <= FEW)
        return false;
    planner plan = {emitter};
    for (size_t i = 0; i < emitter->sources.count && plan.count <= room; i++) {
        brz_birth_source copy = emitter->sources.items[i];
        run_source(&plan, &copy);
    }
    return plan.count > room;
}

bool brz_plan_births(brz_emitter *emitter, const brz_time_step *step, bool unseen, int room)
{
    emitter->births.count = 0;
    if (emitter->starters.count)
        drop_finished_sources(emitter);
    else
        update_own_source(emitter, step);
    if (emitter->length <= 0)
        return true;
    if (!unseen && would_flood(emitter, room))
        return false;
    planner plan = {emitter, .listing = !unseen, .in_order = true};
    for (size_t i = 0; i < emitter->sources.count; i++)
        run_source(&plan, &emitter->sources.items[i]);
    if (unseen)
        emitter->next_id += low_bits(plan.count);
    if (!plan.in_order)
        qsort(emitter->births.items, emitter->births.count, sizeof(brz_birth), compare_births);
    return true;
}

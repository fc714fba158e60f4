#include "sim/hierarchy.h"

#include "base/random.h"

/* The area under plain keys from their first point up to `time`. */
static double area_up_to(const brz_value *keys, double time)
{
    const brz_segment *segment = keys->segments, *last = segment + keys->count - 1;
    double area = BRZ_MIN(time - segment->start, 0) * segment->terms[0][0];
    for (; segment <= last && segment->start < time; segment++) {
        double length = (segment < last ? BRZ_MIN(segment[1].start, time) : time) - segment->start;
        double s = length * segment->rate;
        const double(*terms)[4] = segment->terms;
        double mean =
            terms[0][0] + s * (terms[1][0] / 2 + s * (terms[2][0] / 3 + s * terms[3][0] / 4));
        area += length * BRZ_MAX(mean, 0);
    }
    return area;
}

/* The time inside the object: its children's key time. */
static double inner_time(const brz_scene_node *node, double time)
{
    if (!node)
        return time;
    const brz_object *object = node->object;
    const brz_value *scale = &object->time_scale;
    double outer = inner_time(node->parent, time);
    if (outer < object->start)
        return outer - object->start;
    return scale->form == BRZ_KEYS ? area_up_to(scale, outer) - area_up_to(scale, object->start)
                                   : (outer - object->start) * scale->constant[0];
}

double brz_key_time(const brz_scene_node *node, double time)
{
    return inner_time(node->parent, time);
}

/* When the object's key time first reaches `key_time`. */
static double scene_time(const brz_scene_node *node, double key_time)
{
    double early = 0, late = BRZ_HUGE;
    if (key_time <= brz_key_time(node, early))
        return 0;
    if (key_time > brz_key_time(node, late))
        return INFINITY;
    for (int halving = 0; halving < 96; halving++) {
        double middle = (early + late) / 2;
        *(brz_key_time(node, middle) < key_time ? &early : &late) = middle;
    }
    return late;
}

static double clock_in(const brz_scene_node *node, const brz_span *span, double time)
{
    time = BRZ_CLAMP(time, span->begin, span->end);
    return span->clock + (inner_time(node, time) - inner_time(node, span->begin));
}

static void add_span(brz_scene_node *node, brz_span span, int window)
{
    brz_reactivation mode = node->object->reactivate;
    if (window > 0 && mode != BRZ_RESUME)
        span.round = brz_hash(span.round, window);
    if (window > 0 && mode == BRZ_RESEED)
        span.reseeding = brz_hash(span.reseeding, window);
    brz_span *added = BRZ_PUSH(&node->spans);
    bool goes_on = node->spans.count > 1 && added[-1].round == span.round;
    span.clock = goes_on ? clock_in(node, &added[-1], added[-1].end) : 0;
    *added = span;
}

void brz_node_plan_clock(brz_scene_node *node)
{
    static const brz_span always = {0, INFINITY, 0, 0, 0};
    const brz_object *object = node->object;
    const brz_span *outer = node->parent ? node->parent->spans.items : &always;
    size_t outer_count = node->parent ? node->parent->spans.count : 1;
    for (int window = 0; window < object->active.count; window++) {
        const brz_window *own = &object->active.items[window];
        double begin = scene_time(node, BRZ_MAX(own->begin, object->start));
        double end = scene_time(node, own->end);
        for (size_t i = 0; i < outer_count; i++) {
            brz_span span = outer[i];
            span.begin = BRZ_MAX(span.begin, begin);
            span.end = BRZ_MIN(span.end, end);
            if (span.begin < span.end)
                add_span(node, span, window);
        }
    }
    double period = brz_loop_period(node->scene);
    if (period > 0)
        node->period = brz_round_time(
            node, brz_node_clock(node, period - 2 * BRZ_TIME_ROUNDING).round, period);
    node->duration = node->written_duration =
        object->duration > 0 ? object->duration : node->scene->render.duration;
    if (object->looping && node->period > 0)
        node->duration = 1 / brz_fit_frequency(1 / node->duration, node->period);
}

double brz_node_start(const brz_scene_node *node)
{
    return node->spans.count ? node->spans.items->begin : 0;
}

brz_clock brz_node_clock(const brz_scene_node *node, double time)
{
    if (time < 0)
        return (brz_clock){time, node->spans.count ? node->spans.items->round : 0, node->key, true};
    if (!node->spans.count)
        return (brz_clock){.key = node->key};
    const brz_span *span = node->spans.items, *last = span + node->spans.count - 1;
    while (span < last && span[1].begin <= time + BRZ_TIME_ROUNDING)
        span++;
    return (brz_clock){clock_in(node, span, time), span->round,
                       span->reseeding ? brz_hash(node->key, span->reseeding) : node->key,
                       span->begin <= time + BRZ_TIME_ROUNDING &&
                           time + BRZ_TIME_ROUNDING < span->end};
}

double brz_round_time(const brz_scene_node *node, uint32_t round, double time)
{
    double reading = BRZ_MIN(time, 0);
    for (size_t i = 0; time > 0 && i < node->spans.count && node->spans.items[i].begin < time; i++)
        if (node->spans.items[i].round == round)
            reading = clock_in(node, &node->spans.items[i], time);
    return reading;
}

brz_interval brz_running_part(const brz_scene_node *node, uint32_t round, brz_interval step)
{
    if (step.begin < 0)
        return (brz_interval){step.begin + brz_node_start(node), step.end + brz_node_start(node)};
    brz_interval part = {INFINITY, 0};
    for (size_t i = 0; i < node->spans.count && node->spans.items[i].begin < step.end; i++) {
        const brz_span *span = &node->spans.items[i];
        if (span->round == round && span->end > step.begin)
            part = (brz_interval){BRZ_CLAMP(span->begin, step.begin, part.begin),
                                  BRZ_MIN(span->end, step.end)};
    }
    return part.begin < part.end ? part : step;
}

bool brz_node_shows(const brz_scene_node *node, double time)
{
    for (const brz_scene_node *at = node; at; at = at->parent) {
        brz_moment moment = {.time = brz_key_time(at, time) + BRZ_TIME_ROUNDING};
        if (brz_number_at(&at->object->visible, &moment) < 0.5f)
            return false;
    }
    return brz_node_clock(node, time).active;
}

bool brz_node_moment(const brz_scene_node *node, double time, brz_moment *moment)
{
    brz_clock clock = brz_node_clock(node, time);
    double lives = BRZ_MAX(clock.time, 0) / node->duration,
           whole = floor(lives + BRZ_TIME_ROUNDING);
    /* A life as long as the scene ends with it, and does not begin again after the last frame. */
    bool wraps = node->object->looping && (node->object->duration > 0 || node->period > 0);
    double life = BRZ_CLAMP(wraps ? lives - whole : lives, 0, 1);
    *moment = (brz_moment){brz_key_time(node, time), life, life, clock.key, .age = clock.time,
                           .period = node->period};
    return clock.active && (node->object->looping || whole < 1);
}

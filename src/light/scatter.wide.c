/* A ray is cut to the lamp's sphere and cone, and divided into segments that are short near the
   lamp, where the light changes fastest. Shadows are not sampled: each caster hides an exact
   interval of the ray, and their union is exact too. So there is no grain, banding or flicker. */
#include "light/scatter.h"
#include "light/shine.h"

enum { SEGMENTS = 16 };

/* Distance along the ray is u, from the point nearest the lamp. Segments are even in
   w = u/(scale + |u|), in two halves that meet at u = 0 if they can, as the phase turns there. */
typedef struct chord {
    wvec3 miss; /* from the lamp to that point */
    wfloat nearest, scale;
    winterval lit;            /* u */
    wfloat from[2], width[2]; /* w, for each half */
} chord;

BRZ_INLINE wfloat to_w(const chord *span, wfloat u)
{
    return u / (span->scale + w_abs(u));
}

BRZ_INLINE wfloat to_u(const chord *span, wfloat w)
{
    return span->scale * w / w_at_least(1.0f - w_abs(w), 1e-7f);
}

/* Keeps the part of [first, last] where at + slope·u ≥ 0. */
BRZ_INLINE void clip(wfloat at, wfloat slope, wfloat *first, wfloat *last)
{
    wfloat root = at / w_at_least(w_abs(slope), 1e-20f);
    wmask rising = w_positive(slope);
    *first = w_select(rising, w_max(-root, *first), *first);
    *last = w_select(rising, *last, w_min(root, *last));
}

/* Keeps the part of `part` inside the cone about `axis` from the lamp, at most a half-space. */
BRZ_INLINE void clip_to_cone(const chord *span, wvec3 direction, vec3s axis, float cosine,
                             winterval *part)
{
    wfloat along = w3_dot(direction, w3_splat(axis.raw)),
           offset = w3_dot(span->miss, w3_splat(axis.raw));
    clip(offset, along, &part->first, &part->last);
    if (cosine < 0.01f)
        return;
    float squared = cosine * cosine;
    wfloat a = along * along - squared, b = along * offset;
    wfloat c = offset * offset - squared * w3_dot(span->miss, span->miss);
    wfloat root = w_sqrt(w_at_least(b * b - a * c, 0));
    /* The two roots, each in the form that does not cancel. */
    wfloat sum = w_at_least(w_abs(b) + root, 1e-20f);
    a = w_flip_sign(w_at_least(w_abs(a), 1e-12f), a);
    wmask ahead = w_positive(b), steep = w_positive(a), outwards = w_positive(along);
    wfloat enter = w_select(ahead, -c / sum, sum / a), leave = w_select(ahead, -sum / a, c / sum);
    part->first = w_select(steep & ~outwards, part->first, w_max(enter, part->first));
    part->last = w_select(steep & outwards, part->last, w_min(leave, part->last));
    part->last = w_select(steep | w_positive(root), part->last, part->first);
}

/* False if no ray is lit. */
BRZ_INLINE bool find_chord(const brz_lamp *lamp, const wsight *sight, wfloat enter, wfloat leave,
                           bool haze, chord *span)
{
    wfloat half = w_splat(1e18f);
    if (lamp->sun) {
        span->nearest = 0.5f * (enter + leave);
        span->miss = (wvec3){0};
        span->scale = 8.0f * (leave - enter) + 1e-6f;
    } else {
        wvec3 towards = w_towards(lamp, sight->origin);
        span->nearest = w3_dot(towards, sight->direction);
        span->miss = w3_sub(w3_scale(sight->direction, span->nearest), towards);
        wfloat squared = w3_dot(span->miss, span->miss);
        half = w_sqrt(w_at_least(lamp->range * lamp->range - squared, 0));
        span->scale = w_sqrt(squared + (!haze && lamp->falloff == BRZ_FALLOFF_URP ? 0.01f : 1));
    }
    span->lit.first = w_max(enter - span->nearest, -half);
    span->lit.last = w_min(leave - span->nearest, half);
    if (lamp->cone && lamp->cos_outer >= 0 && w_any(w_less(span->lit.first, span->lit.last)))
        clip_to_cone(span, sight->direction, lamp->direction,
                     brz_lights_corners(lamp) ? 0 : lamp->cos_outer, &span->lit);
    wmask lit = w_less(span->lit.first, span->lit.last);
    if (!w_any(lit))
        return false;
    span->lit.first = w_keep(lit, span->lit.first), span->lit.last = w_keep(lit, span->lit.last);
    wfloat low = to_w(span, span->lit.first), high = to_w(span, span->lit.last),
           margin = 0.2f * (high - low);
    span->from[0] = low;
    span->from[1] = w_min(w_max(w_splat(0), low + margin), high - margin);
    span->width[0] = span->from[1] - low;
    span->width[1] = high - span->from[1];
    return true;
}

/* From u to a number of segments. */
BRZ_INLINE wfloat to_segments(const chord *span, wfloat u)
{
    wfloat w = to_w(span, u) - span->from[1];
    wfloat width = w_select(w_positive(w), span->width[1], span->width[0]);
    return (w_clamp(w / w_at_least(width, 1e-20f), -1, 1) + 1.0f) * (0.5f * SEGMENTS);
}

/* Lists the interval unless it is empty for every ray. Where it is empty, it will sort last. */
BRZ_INLINE int list_interval(winterval *list, int count, wfloat first, wfloat last)
{
    wmask some = w_less(first, last);
    list[count] =
        (winterval){w_select(some, first, w_splat(1e18f)), w_select(some, last, w_splat(1e18f))};
    return count + w_any(some);
}

BRZ_INLINE int list_shadows(const brz_glow_source *source, const wsight *sight, const chord *span)
{
    wvec3 start = w3_along(sight->origin, sight->direction, span->nearest);
    float near = source->lamp->shadow_near;
    int count = 0;
    for (int i = 0; i < source->caster_count; i++) {
        const brz_caster *caster = source->casters[i];
        winterval hidden = span->lit;
        clip(w_height(caster, start), w3_dot(w3_splat(caster->normal.raw), sight->direction),
             &hidden.first, &hidden.last);
        for (int edge = 0; edge < 4 - caster->polygon->triangle; edge++)
            clip(caster->side[edge] * w_edge_place(caster, edge, start, 0, w_splat(0)),
                 -caster->side[edge] *
                     w3_dot(w_edge_vector(caster->across, edge), sight->direction),
                 &hidden.first, &hidden.last);
        if (caster->lamp_height + near > 0) {
            /* Light passes through the circle of the polygon that is within shadow_near. */
            winterval hole = hidden;
            clip_to_cone(span, sight->direction, caster->normal, -caster->lamp_height / near,
                         &hole);
            wmask pierced = w_less(hole.first, hole.last);
            count = list_interval(source->intervals, count,
                                  w_select(pierced, hole.last, hidden.last), hidden.last);
            hidden.last = w_select(pierced, hole.first, hidden.last);
        }
        count = list_interval(source->intervals, count, hidden.first, hidden.last);
    }
    return count;
}

/* Batcher's network, on the starts and on the ends apart, which leaves the union as it was. */
static void sort_intervals(winterval *list, int count)
{
    for (int run = 1; run < count; run *= 2) {
        for (int gap = run; gap >= 1; gap /= 2) {
            for (int first = gap & (run - 1); first + gap < count; first += 2 * gap) {
                for (int i = first;
                     i < BRZ_MIN(first + gap, count - gap) && (i ^ (i + gap)) < 2 * run; i++) {
                    winterval a = list[i], b = list[i + gap];
                    list[i] = (winterval){w_min(a.first, b.first), w_min(a.last, b.last)};
                    list[i + gap] = (winterval){w_max(a.first, b.first), w_max(a.last, b.last)};
                }
            }
        }
    }
}

/* The lit share of each segment. False if there is no shadow on any ray. */
BRZ_INLINE bool find_visibility(const brz_glow_source *source, const wsight *sight,
                                const chord *span, wfloat visible[SEGMENTS])
{
    int count = list_shadows(source, sight, span);
    if (!count)
        return false;
    const winterval *hidden = source->intervals;
    sort_intervals(source->intervals, count);
    for (int segment = 0; segment < SEGMENTS; segment++)
        visible[segment] = w_splat(0);
    for (int i = 0; i <= count; i++) {
        wfloat first = i ? hidden[i - 1].last : span->lit.first;
        wfloat last = i < count ? w_min(hidden[i].first, span->lit.last) : span->lit.last;
        wmask gap = w_less(first, last);
        if (!w_any(gap))
            continue;
        first = w_keep(gap & w_less(span->lit.first, first), to_segments(span, first));
        last = w_keep(gap, w_select(w_less(last, span->lit.last), to_segments(span, last),
                                    w_splat(SEGMENTS)));
        for (int segment = 0; segment < SEGMENTS; segment++)
            visible[segment] += w_at_least(
                w_min(last, w_splat(segment + 1.0f)) - w_at_least(first, (float)segment), 0);
    }
    return true;
}

BRZ_INLINE void integrate(const brz_glow_source *source, const wsight *sight,
                          const brz_passage *passage, bool haze, float g, wvec3 *glow)
{
    const brz_lamp *lamp = source->lamp;
    chord span;
    if (!find_chord(lamp, sight, haze ? sight->start : passage->enter,
                    haze ? sight->end : passage->leave, haze, &span))
        return;
    wfloat visible[SEGMENTS];
    bool shadowed = find_visibility(source, sight, &span, visible);
    int steps = haze && !lamp->cone && !lamp->shadowed ? SEGMENTS / 4 : SEGMENTS / 2;
    wfloat before = span.lit.first,
           scattered =
               haze ? w_splat(0)
                    : w_passage_at(passage, passage->scattering_by_ray, span.nearest + before);
    wvec3 sum = {0};
    for (int i = 0; i < 2 * steps; i++) {
        int half = i >= steps;
        /* For haze, each pair of segments is sampled at Gauss's two points. */
        float place = !haze ? 0.5f : i % 2 ? 0.57735f : 0.42265f;
        wfloat width = span.width[half] * (1.0f / steps),
               w = span.from[half] + width * (i - half * steps + place);
        wfloat stretch = 1.0f / w_at_least(1.0f - w_abs(w), 1e-7f), u = span.scale * w * stretch;
        wfloat amount = span.scale * width * stretch * stretch;
        wvec3 towards = lamp->sun ? w3_splat(lamp->position.raw)
                                  : w3_sub(w3_scale(sight->direction, -u), span.miss);
        wfloat squared = w_at_least(w3_dot(towards, towards), 1e-12f);
        wvec3 unit = w3_scale(towards, 1.0f / w_sqrt(squared)), color = w3_splat(lamp->power.raw);
        wfraction falloff;
        if (haze) {
            falloff = (wfraction){
                w_at_least(1.0f - (1.0f + squared) * (1 / (1 + lamp->range * lamp->range)), 0),
                1.0f + squared};
        } else {
            /* Times the mean of T·σ over the segment. */
            wfloat after = to_u(&span, w + 0.5f * width),
                   total = w_passage_at(passage, passage->scattering_by_ray, span.nearest + after);
            falloff = w_falloff(lamp, squared);
            falloff = (wfraction){falloff.over * w_at_least(total - scattered, 0),
                                  falloff.under * w_at_least(after - before, 1e-6f)};
            before = after, scattered = total;
        }
        wfloat lobe = (1 + g * g) - 2 * g * w3_dot(unit, sight->direction);
        amount *= falloff.over * w_cone(lamp, unit, &color) / (falloff.under * lobe * w_sqrt(lobe));
        if (shadowed)
            amount *= visible[i];
        sum = w3_along(sum, color, amount);
    }
    vec3s tint = haze ? glms_vec3_broadcast(0.03f * lamp->light->volumetric) : passage->fog->color;
    tint = glms_vec3_scale(tint, 1 - g * g);
    *glow = w3_add(*glow, w3_mul(sum, w3_splat(tint.raw)));
}

void brz_scatter(const brz_glow_source *source, const wsight *sight, const brz_passage *passage,
                 float forward_scattering, wvec3 *glow)
{
    if (passage)
        integrate(source, sight, passage, false, forward_scattering, glow);
    else
        integrate(source, sight, NULL, true, forward_scattering, glow);
}

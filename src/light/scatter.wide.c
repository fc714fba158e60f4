/* A ray is cut to the lamp's sphere and cone, and divided into segments that are short near the
   lamp, where the light changes fastest. Shadows are not sampled: each caster hides an exact
   interval of the ray, and a row of bits records their union. So there is no grain or flicker. */
#include "light/scatter.h"
#include "light/shine.h"

enum { SEGMENTS = 16, WORDS = SEGMENTS / 2, HALF_BITS = 16 * SEGMENTS / 2 };

/* Distance along the ray is u, from the point nearest the lamp. Segments are even in
   w = u/(scale + |u|), in two halves that meet at u = 0 if they can, as the phase turns there. */
typedef struct chord {
    wvec3 miss; /* from the lamp to that point */
    wfloat nearest, scale;
    wfloat first, last;       /* u */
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

BRZ_INLINE void clip_to_cone(const brz_lamp *lamp, wvec3 direction, chord *span)
{
    wvec3 axis = w3_splat(lamp->direction.raw);
    wfloat along = w3_dot(direction, axis), offset = w3_dot(span->miss, axis);
    clip(offset, along, &span->first, &span->last);
    if (lamp->cos_outer < 0.01f ||
        (lamp->light->cookie && lamp->falloff == BRZ_FALLOFF_UNITY_BUILTIN))
        return;
    float squared = lamp->cos_outer * lamp->cos_outer;
    wfloat a = along * along - squared, b = along * offset;
    wfloat c = offset * offset - squared * w3_dot(span->miss, span->miss);
    wfloat root = w_sqrt(w_at_least(b * b - a * c, 0));
    /* The two roots, each in the form that does not cancel. */
    wfloat sum = w_at_least(w_abs(b) + root, 1e-20f);
    a = w_flip_sign(w_at_least(w_abs(a), 1e-12f), a);
    wmask ahead = w_positive(b), steep = w_positive(a), outwards = w_positive(along);
    wfloat enter = w_select(ahead, -c / sum, sum / a), leave = w_select(ahead, -sum / a, c / sum);
    span->first = w_select(steep & ~outwards, span->first, w_max(enter, span->first));
    span->last = w_select(steep & outwards, span->last, w_min(leave, span->last));
    span->last = w_select(steep | w_positive(root), span->last, span->first);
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
    span->first = w_max(enter - span->nearest, -half);
    span->last = w_min(leave - span->nearest, half);
    if (lamp->cone && lamp->cos_outer >= 0 && w_any(w_less(span->first, span->last)))
        clip_to_cone(lamp, sight->direction, span);
    wmask lit = w_less(span->first, span->last);
    if (!w_any(lit))
        return false;
    span->first = w_keep(lit, span->first), span->last = w_keep(lit, span->last);
    wfloat low = to_w(span, span->first), high = to_w(span, span->last),
           margin = 0.2f * (high - low);
    span->from[0] = low;
    span->from[1] = w_min(w_max(w_splat(0), low + margin), high - margin);
    span->width[0] = span->from[1] - low;
    span->width[1] = high - span->from[1];
    return true;
}

BRZ_INLINE wint to_bit(const chord *span, wfloat u)
{
    wfloat w = to_w(span, u) - span->from[1];
    wfloat width = w_select(w_positive(w), span->width[1], span->width[0]);
    return w_to_int(w_clamp(w / w_at_least(width, 1e-20f), -1, 1) * (float)HALF_BITS +
                    (HALF_BITS + 0.5f));
}

/* The bits of a word that lie below `count`, which may be any number. */
BRZ_INLINE wuint bits_below(wint count)
{
    wuint bits = ((wuint)wi_splat(1) << ((wuint)count & 31)) - 1;
    return (wuint)wi_select(wi_less(count, wi_splat(32)), (wint)bits & ~(count >> 31),
                            wi_splat(-1));
}

/* The halves of word `word` whose segments do not see the caster as too close to the lamp. */
static wuint beyond_reach(const brz_lamp *lamp, const brz_caster *caster, const chord *span,
                          wvec3 direction, int word)
{
    wint bits = {0};
    for (int i = 0; i < 2; i++) {
        int segment = 2 * word + i, half = segment / (SEGMENTS / 2);
        wfloat w = span->from[half] +
                   span->width[half] * ((segment % (SEGMENTS / 2) + 0.5f) / (0.5f * SEGMENTS));
        wvec3 away = w3_add(span->miss, w3_scale(direction, to_u(span, w)));
        wfloat height = w3_dot(away, w3_splat(caster->normal.raw)) + caster->lamp_height;
        wmask hides =
            w_positive(w_reach_place(caster, lamp, height, 0, w_sqrt(w3_dot(away, away))));
        bits |= wi_select(hides, wi_splat(i ? -65536 : 65535), wi_splat(0));
    }
    return (wuint)bits;
}

BRZ_INLINE bool mark_shadows(const brz_glow_source *source, const wsight *sight, const chord *span,
                             wuint hidden[WORDS])
{
    wvec3 start = w3_add(sight->origin, w3_scale(sight->direction, span->nearest));
    bool any = false;
    for (const brz_caster *caster = source->casters;
         caster < source->casters + source->caster_count; caster++) {
        wfloat first = span->first, last = span->last;
        clip(w_height(caster, start), w3_dot(w3_splat(caster->normal.raw), sight->direction),
             &first, &last);
        for (int edge = 0; edge < 4 - caster->polygon->triangle; edge++)
            clip(caster->side[edge] * w_edge_place(caster, edge, start, 0, w_splat(0)),
                 -caster->side[edge] *
                     w3_dot(w_edge_vector(caster->across, edge), sight->direction),
                 &first, &last);
        wmask inside = w_less(first, last);
        if (!w_any(inside))
            continue;
        wint from = to_bit(span, w_keep(inside, first)), to = to_bit(span, w_keep(inside, last));
        bool close = caster->lamp_height + source->lamp->shadow_near > 0;
        for (int word = 0; word < WORDS; word++) {
            wuint bits = bits_below(to - 32 * word) & ~bits_below(from - 32 * word);
            if (close)
                bits &= beyond_reach(source->lamp, caster, span, sight->direction, word);
            hidden[word] = any ? hidden[word] | bits : bits;
        }
        any = true;
    }
    return any;
}

/* The number of bits set in each half. */
BRZ_INLINE wuint count_halves(wuint bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f;
    return (bits + (bits >> 8)) & 0x001f001f;
}

BRZ_INLINE void integrate(const brz_glow_source *source, const wsight *sight,
                          const brz_passage *passage, bool haze, float g, wvec3 *glow)
{
    const brz_lamp *lamp = source->lamp;
    chord span;
    if (!find_chord(lamp, sight, haze ? w_splat(0) : passage->enter,
                    haze ? sight->end : passage->leave, haze, &span))
        return;
    wuint hidden[WORDS];
    bool shadowed = mark_shadows(source, sight, &span, hidden);
    int steps = haze && !lamp->cone && !lamp->shadowed ? SEGMENTS / 4 : SEGMENTS / 2;
    wfloat before = span.first,
           scattered = haze ? w_splat(0)
                            : w_passage_at(passage, passage->scattering, span.nearest + before);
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
                   total = w_passage_at(passage, passage->scattering, span.nearest + after);
            falloff = w_falloff(lamp, squared);
            falloff = (wfraction){falloff.over * w_at_least(total - scattered, 0),
                                  falloff.under * w_at_least(after - before, 1e-6f)};
            before = after, scattered = total;
        }
        wfloat lobe = (1 + g * g) - 2 * g * w3_dot(unit, sight->direction);
        amount *= falloff.over * w_cone(lamp, unit, &color) / (falloff.under * lobe * w_sqrt(lobe));
        if (shadowed)
            amount *= 1.0f - w_from_int((wint)(count_halves(hidden[i / 2]) >> i % 2 * 16 & 31)) *
                                 (1 / 16.0f);
        sum = w3_add(sum, w3_scale(color, amount));
    }
    vec3s tint = haze ? glms_vec3_broadcast(0.03f * lamp->light->volumetric) : passage->fog->color;
    tint = glms_vec3_scale(tint, 1 - g * g);
    *glow = w3_add(*glow, (wvec3){sum.x * tint.x, sum.y * tint.y, sum.z * tint.z});
}

void brz_scatter(const brz_glow_source *source, const wsight *sight, const brz_passage *passage,
                 float forward_scattering, wvec3 *glow)
{
    if (passage)
        integrate(source, sight, passage, false, forward_scattering, glow);
    else
        integrate(source, sight, NULL, true, forward_scattering, glow);
}

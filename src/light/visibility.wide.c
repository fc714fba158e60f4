/* How much of a light each point of a partly shadowed group sees. */
#include "light/disc.h"
#include "light/receive.h"
#include "light/shadow.h"
#include "light/shine.h"

/* The disc is sampled four times over, each turned and rounded differently: 124 levels. */
enum { WORDS = 4, WORD_TURN = 17, ALL_SAMPLES = INT32_MAX };

typedef struct disc_axes {
    vec3s u, v;
} disc_axes;

/* The mask tables for a line that hides more of the disc as it moves against `normal`. */
typedef struct line {
    const int32_t *masks[WORDS];
    int32_t flip;
    bool turns; /* it faces the other way for points on the lamp's side of the edge */
} line;

static line make_line(const brz_disc_masks *disc, const disc_axes *axes, vec3s normal, float side)
{
    float x = glms_vec3_dot(normal, axes->u), y = glms_vec3_dot(normal, axes->v);
    /* Within one degree, which is finer than the tables. */
    float ratio = (fabsf(x) - fabsf(y)) / (fabsf(x) + fabsf(y) + 1e-30f);
    float turns = 0.125f - ratio * (0.15625f - 0.03125f * ratio * ratio);
    turns = x < 0 ? 0.5f - turns : turns;
    int angle = (int)((y < 0 ? 1 - turns : turns) * BRZ_DISC_ANGLES + 0.5f);
    line made = {.flip = side < 0 ? ALL_SAMPLES : 0};
    for (int word = 0; word < WORDS; word++)
        made.masks[word] = (*disc)[(unsigned)(angle + word * WORD_TURN) % BRZ_DISC_ANGLES];
    return made;
}

static line edge_line(const brz_disc_masks *disc, const disc_axes *axes, const brz_caster *caster,
                      int edge, vec3s from, float radius)
{
    vec3s corner, across, beyond;
    for (int axis = 0; axis < 3; axis++) {
        corner.raw[axis] = caster->corner[axis][edge];
        across.raw[axis] = caster->across[axis][edge];
        beyond.raw[axis] = caster->beyond[axis][edge];
    }
    vec3s offset = glms_vec3_sub(corner, from);
    if (caster->distance[edge] < 2 * radius)
        return make_line(disc, axes,
                         brz_along(glms_vec3_scale(beyond, glms_vec3_dot(offset, across)), across,
                                   -glms_vec3_dot(offset, beyond)),
                         caster->side[edge]);
    /* In a narrow penumbra every point sees the edge as the lamp's centre does. */
    line made = make_line(disc, axes, glms_vec3_negate(across), caster->side[edge]);
    made.turns = true;
    return made;
}

/* The share of a disc that lies before a line at `place`: the area of a circle's segment. */
BRZ_INLINE wfloat segment_area(wfloat place)
{
    place = w_clamp(place, -1, 1);
    wfloat squared = place * place;
    return 0.5f + place * (0.6366f - squared * (0.0866f + squared * 0.05f));
}

/* The line faces the other way where `facing` is negative. */
BRZ_INLINE void cut_disc(const line *cut, wfloat place, wfloat facing, wint hidden[WORDS])
{
    wfloat area = segment_area(w_flip_sign(place, facing)) * (float)BRZ_DISC_SAMPLES;
    wint flip = ((wint)facing >> 31 & ALL_SAMPLES) ^ cut->flip;
    BRZ_UNROLL
    for (int word = 0; word < WORDS; word++)
        hidden[word] &= wi_lookup(cut->masks[word], w_to_int(area + (word + 0.5f) / WORDS)) ^ flip;
}

BRZ_INLINE wfloat share_visible(const wint hidden[WORDS])
{
    wuint bytes = {0};
    BRZ_UNROLL
    for (int word = 0; word < WORDS; word += 2) {
        wuint a = (wuint)hidden[word], b = (wuint)hidden[word + 1];
        a -= a >> 1 & 0x55555555, b -= b >> 1 & 0x55555555;
        a = (a & 0x33333333) + (a >> 2 & 0x33333333) + (b & 0x33333333) + (b >> 2 & 0x33333333);
        bytes += (a & 0x0f0f0f0f) + (a >> 4 & 0x0f0f0f0f);
    }
    wint count = (wint)(bytes * 0x01010101 >> 24);
    return w_from_int(WORDS * BRZ_DISC_SAMPLES - count) * (1.0f / (WORDS * BRZ_DISC_SAMPLES));
}

typedef wint disc_bits[BRZ_MAX_RECEIVERS / BRZ_LANES][WORDS];

typedef struct group {
    const float *const *position;
    const float *inverse_distance_squared;
    float radius;
} group;

/* Finds the places of the caster's edges, and lists the vectors of points from which it may hide
   some of the disc. Their `covered` starts as all of it. */
BRZ_INLINE int find_touched(const group *points, int count, const brz_caster *caster,
                            unsigned tests, float places[4][BRZ_MAX_RECEIVERS], int *touched,
                            disc_bits covered)
{
    int left = 0;
    BRZ_EACH_WIDE (i, count) {
        wmask behind = tests & BRZ_TEST_SIDE
                           ? w_positive(w_height(caster, w3_load(points->position, i)))
                           : w_first(BRZ_LANES);
        BRZ_UNROLL
        for (int word = 0; word < WORDS; word++)
            covered[i / BRZ_LANES][word] = wi_select(behind, wi_splat(ALL_SAMPLES), wi_splat(0));
        touched[left] = i;
        left += w_any(behind);
    }
    BRZ_EACH_BIT (edge, tests & BRZ_TEST_EDGES) {
        int before = left;
        left = 0;
        for (int k = 0; k < before; k++) {
            int i = touched[k];
            wfloat place =
                w_edge_place(caster, (int)edge, w3_load(points->position, i), points->radius,
                             w_load(points->inverse_distance_squared + i));
            w_store(places[edge] + i, place);
            touched[left] = i;
            left += w_any(w_less(w_splat(-1), place * caster->side[edge]));
        }
    }
    return left;
}

static void soft_visibility(const brz_casters *store, const brz_lamp *lamp, brz_shadow shadow,
                            const brz_hull *hull, const float *const position[3], int count,
                            float *visibility)
{
    const brz_disc_masks *disc = &brz_disc()->masks;
    vec3s sight = brz_unit(brz_towards(lamp, hull->centre), brz_vec3(0, 1, 0));
    disc_axes axes = {brz_perpendicular(sight), {{0}}};
    axes.v = glms_vec3_cross(sight, axes.u);

    disc_bits hidden, covered;
    BRZ_ALIGNED float inverse_distance_squared[BRZ_MAX_RECEIVERS];
    BRZ_EACH_WIDE (i, count) {
        w_store(inverse_distance_squared + i,
                w_inverse_distance_squared(lamp, w3_load(position, i)));
        BRZ_UNROLL
        for (int word = 0; word < WORDS; word++)
            hidden[i / BRZ_LANES][word] = wi_splat(0);
    }
    const group points = {position, inverse_distance_squared, shadow.radius};
    for (int k = 0; k < shadow.count; k++) {
        brz_cut cut = store->cuts.items[shadow.first + k];
        const brz_caster *caster = &store->casters.items[cut.caster];
        BRZ_ALIGNED float places[4][BRZ_MAX_RECEIVERS];
        int touched[BRZ_MAX_RECEIVERS / BRZ_LANES + 1];
        int touched_count =
            find_touched(&points, count, caster, cut.tests, places, touched, covered);
        BRZ_EACH_BIT (edge, touched_count ? cut.tests & BRZ_TEST_EDGES : 0) {
            const line bound =
                edge_line(disc, &axes, caster, (int)edge, hull->centre, shadow.radius);
            for (const int *i = touched; i < touched + touched_count; i++)
                cut_disc(&bound, w_load(places[edge] + *i),
                         bound.turns ? w_edge_beyond(caster, (int)edge, w3_load(position, *i))
                                     : w_splat(1),
                         covered[*i / BRZ_LANES]);
        }
        if (touched_count && cut.tests & BRZ_TEST_REACH) {
            const line bound = make_line(disc, &axes, glms_vec3_negate(caster->normal), 1);
            for (const int *i = touched; i < touched + touched_count; i++) {
                wfloat distance = 1.0f / w_sqrt(w_load(points.inverse_distance_squared + *i));
                cut_disc(&bound,
                         w_reach_place(caster, lamp, w_height(caster, w3_load(position, *i)),
                                       shadow.radius, distance),
                         w_splat(1), covered[*i / BRZ_LANES]);
            }
        }
        for (const int *i = touched; i < touched + touched_count; i++) {
            BRZ_UNROLL
            for (int word = 0; word < WORDS; word++)
                hidden[*i / BRZ_LANES][word] |= covered[*i / BRZ_LANES][word];
        }
    }
    BRZ_EACH_WIDE (i, count)
        w_store(visibility + i, share_visible(hidden[i / BRZ_LANES]));
}

/* The commonest penumbra is that of one edge, which needs no masks. */
static void edge_visibility(const brz_caster *caster, int edge, const brz_lamp *lamp, float radius,
                            const float *const position[3], int count, float *visibility)
{
    BRZ_EACH_WIDE (i, count) {
        wvec3 point = w3_load(position, i);
        wfloat place =
            w_edge_place(caster, edge, point, radius, w_inverse_distance_squared(lamp, point));
        w_store(visibility + i, w_at_least(segment_area(place * -caster->side[edge]), 0));
    }
}

static void hard_visibility(const brz_casters *store, const brz_lamp *lamp, brz_shadow shadow,
                            const float *const position[3], int count, float *visibility)
{
    BRZ_EACH_WIDE (i, count)
        w_store(visibility + i, w_splat(1));
    for (int k = 0; k < shadow.count; k++) {
        brz_cut cut = store->cuts.items[shadow.first + k];
        const brz_caster *caster = &store->casters.items[cut.caster];
        BRZ_EACH_WIDE (i, count) {
            wvec3 point = w3_load(position, i);
            wmask hidden = w_first(BRZ_LANES);
            BRZ_EACH_BIT (edge, cut.tests & BRZ_TEST_EDGES)
                hidden &=
                    w_at_most(w_splat(0), caster->side[edge] * w_edge_place(caster, (int)edge,
                                                                            point, 0, w_splat(0)));
            if (cut.tests & BRZ_TEST_SIDE)
                hidden &= w_positive(w_height(caster, point));
            if (cut.tests & BRZ_TEST_REACH) {
                wvec3 towards = w_towards(lamp, point);
                wfloat distance = w3_length(towards);
                hidden &=
                    w_positive(w_reach_place(caster, lamp, w_height(caster, point), 0, distance));
            }
            w_store(visibility + i, w_select(hidden, w_splat(0), w_load(visibility + i)));
        }
    }
}

void brz_shadow_visibility(const brz_casters *store, const brz_lamp *lamp, brz_shadow shadow,
                           const brz_hull *hull, const float *const position[3], int count,
                           float *visibility)
{
    brz_cut first = store->cuts.items[shadow.first];
    if (shadow.radius > 0 && shadow.count == 1 && brz_is_one_edge(first.tests))
        edge_visibility(&store->casters.items[first.caster], __builtin_ctz(first.tests), lamp,
                        shadow.radius, position, count, visibility);
    else if (shadow.radius > 0)
        soft_visibility(store, lamp, shadow, hull, position, count, visibility);
    else
        hard_visibility(store, lamp, shadow, position, count, visibility);
}

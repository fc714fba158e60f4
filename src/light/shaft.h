/* The space between some points and a lamp, for searching a shell's tree. For kernels. */
#ifndef BRZ_LIGHT_SHAFT_H
#define BRZ_LIGHT_SHAFT_H

#include "light/shadow.h"

/* A box that slides from the points (t = 0) to the light (t = 1), changing size on the way. */
typedef struct brz_shaft {
    brz_box start;
    vec3s low_slowness, high_slowness; /* 1/speed of each side */
    float end;
    const brz_fan *fan;
} brz_shaft;

#define BRZ_SHAFT_MARGIN 1e-4f

static inline float brz_slowness(float speed)
{
    return 1 / (fabsf(speed) < 1e-12f ? 1e-12f : speed);
}

static inline brz_shaft brz_shaft_make(const brz_lamp *lamp, brz_box box, float radius)
{
    brz_shaft made = {.end = lamp->sun ? 1e9f : 1};
    const float margin = BRZ_SHAFT_MARGIN;
    for (int axis = 0; axis < 3; axis++) {
        float light = lamp->position.raw[axis], low = box.low.raw[axis], high = box.high.raw[axis];
        low = BRZ_MAX(low, light - lamp->range) - margin;
        high = BRZ_MIN(high, light + lamp->range) + margin;
        made.start.low.raw[axis] = low;
        made.start.high.raw[axis] = high;
        made.low_slowness.raw[axis] = brz_slowness(light - radius - (lamp->sun ? 0 : low + margin));
        made.high_slowness.raw[axis] =
            brz_slowness(light + radius - (lamp->sun ? 0 : high - margin));
    }
    return made;
}

/* From `origin` to origin + step·end. */
static inline brz_shaft brz_shaft_of_ray(vec3s origin, vec3s step, float end)
{
    vec3s slowness = brz_vec3(brz_slowness(step.x), brz_slowness(step.y), brz_slowness(step.z));
    return (brz_shaft){
        {glms_vec3_subs(origin, BRZ_SHAFT_MARGIN), glms_vec3_adds(origin, BRZ_SHAFT_MARGIN)},
        slowness,
        slowness,
        end,
        NULL};
}

BRZ_INLINE wmask w_crosses_fan(const brz_fan *fan, wvec3 low, wvec3 high)
{
    wvec3 centre = w3_scale(w3_add(low, high), w_splat(0.5f)), half = w3_sub(high, centre);
    wfloat least = w_splat(INFINITY), greatest = -least;
    for (int i = 0; i < 4; i++) {
        wvec3 normal = w3_splat(fan->normals[i].raw);
        wfloat side = w3_dot(normal, w3_sub(centre, w3_splat(fan->origins[i].raw)));
        wfloat extent = w3_dot(half, (wvec3){w_abs(normal.x), w_abs(normal.y), w_abs(normal.z)});
        least = w_min(side - extent, least);
        greatest = w_max(side + extent, greatest);
    }
    return w_at_most(least, w_splat(0)) & w_at_most(w_splat(0), greatest);
}

BRZ_INLINE unsigned w_branches_in_shaft(const brz_shaft *path, const brz_node *node)
{
    unsigned hit = 0;
    BRZ_EACH_WIDE (i, BRZ_BRANCHES) {
        wfloat enter = w_splat(0), leave = w_splat(path->end);
        BRZ_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            float low = path->low_slowness.raw[axis], high = path->high_slowness.raw[axis];
            wfloat low_passes = (w_load(node->high[axis] + i) - path->start.low.raw[axis]) * low;
            wfloat high_passes = (w_load(node->low[axis] + i) - path->start.high.raw[axis]) * high;
            /* Each side gives a bound from above or from below, by the way it moves. */
            wmask rising = w_positive(w_splat(low)), falling = w_positive(w_splat(-high));
            leave = w_select(rising, w_min(leave, low_passes), leave);
            enter = w_select(rising, enter, w_max(enter, low_passes));
            leave = w_select(falling, w_min(leave, high_passes), leave);
            enter = w_select(falling, enter, w_max(enter, high_passes));
        }
        wmask inside = w_at_most(enter, leave);
        if (path->fan)
            inside &= w_crosses_fan(path->fan, w3_load(node->low, i), w3_load(node->high, i));
        hit |= w_bits(inside) << i;
    }
    return hit;
}

/* A search of one shell, depth first. */
typedef struct brz_shaft_search {
    const brz_shaft *shaft;
    const brz_shell *shell;
    int depth;
    struct {
        const brz_node *node;
        unsigned branches; /* still to be visited */
    } path[BRZ_MAX_TREE_DEPTH];
} brz_shaft_search;

BRZ_INLINE void w_search_enter(brz_shaft_search *search, const brz_node *node)
{
    search->path[search->depth].node = node;
    search->path[search->depth++].branches = w_branches_in_shaft(search->shaft, node);
}

BRZ_INLINE void w_search_begin(brz_shaft_search *search, const brz_shaft *shaft,
                               const brz_shell *shell)
{
    search->shaft = shaft, search->shell = shell, search->depth = 0;
    if (shell->nodes.count)
        w_search_enter(search, shell->nodes.items);
}

/* The next polygon whose box is in the shaft, or NULL. */
BRZ_INLINE const brz_polygon *w_search_next(brz_shaft_search *search)
{
    while (search->depth) {
        unsigned *branches = &search->path[search->depth - 1].branches;
        if (!*branches) {
            search->depth--;
            continue;
        }
        int32_t child = search->path[search->depth - 1].node->children[__builtin_ctz(*branches)];
        *branches &= *branches - 1;
        if (child < 0)
            return &search->shell->polygons.items[~child];
        if (child > 0)
            w_search_enter(search, &search->shell->nodes.items[child]);
    }
    return NULL;
}

/* Whether any polygon in the shaft has some of the lamp's disc behind a side that casts. */
static inline bool w_may_cast(const brz_shaft *shaft, const brz_shell *shell, const brz_lamp *lamp,
                              float radius)
{
    brz_shaft_search found;
    w_search_begin(&found, shaft, shell);
    for (const brz_polygon *polygon; (polygon = w_search_next(&found));)
        if (polygon->two_sided || brz_lamp_height(lamp, polygon) < radius)
            return true;
    return false;
}

#endif

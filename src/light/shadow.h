/* Shadows, without shadow maps.

   For a group of points and one light, the few polygons that lie in the shaft between them are
   found once. Most groups have none, or one that hides the light from them all. For the rest, each
   edge that matters cuts the light's disc with a straight line, which is looked up as a bit mask
   of samples: a polygon hides what all its edges hide, and the light what no polygon does. */
#ifndef BRZ_LIGHT_SHADOW_H
#define BRZ_LIGHT_SHADOW_H

#include "light/caster.h"
#include "light/hull.h"
#include "light/outline.h"

/* The tests that a caster may need. */
enum {
    BRZ_TEST_EDGES = 15,     /* a bit for each */
    BRZ_TEST_REACH = 1 << 4, /* the polygon is further than shadow_near from the light */
    BRZ_TEST_SIDE = 1 << 5,  /* the point is on the side that the normal points to */
};

typedef struct brz_cut {
    int caster;
    unsigned tests; /* those that do not come out the same for the whole group */
} brz_cut;

static inline bool brz_is_one_edge(unsigned tests)
{
    return tests <= BRZ_TEST_EDGES && (tests & (tests - 1)) == 0;
}

/* A worker's casters, as two stacks, and room for an outline. */
typedef struct brz_casters {
    BRZ_ARRAY(brz_caster) casters;
    BRZ_ARRAY(brz_cut) cuts;
    brz_outline outline;
} brz_casters;

static inline void brz_casters_free(brz_casters *store)
{
    free(store->casters.items);
    free(store->cuts.items);
    free(store->outline.edges.items);
    free(store->outline.at_end.items);
}

typedef enum brz_shadow_state {
    BRZ_SHADOW_CLEAR,
    BRZ_SHADOW_FULL,
    BRZ_SHADOW_PARTIAL,
    BRZ_SHADOW_UNKNOWN, /* not looked for yet, or too many polygons: try smaller groups */
} brz_shadow_state;

typedef struct brz_shadow {
    brz_shadow_state state;
    int first, count; /* in `cuts` */
    float radius;     /* of the light's disc; 0 for hard shadows */
    float sweep;      /* the most that any edge moves over the disc within the group, in radii */
} brz_shadow;

/* Limits a search to the polygons between a lamp and a bundle of rays: those that are not on one
   side of all four planes, each of which holds the lamp and one corner ray. */
typedef struct brz_fan {
    vec3s origins[4], normals[4];
} brz_fan;

/* The shadow on a hull, given that on one that holds it. Gives up past `most` polygons. */
#define brz_shadow_narrow BRZ_KERNEL(brz_shadow_narrow)
brz_shadow brz_shadow_narrow(brz_casters *store, const brz_lighting *lighting, const brz_lamp *lamp,
                             brz_shadow wider, const brz_hull *hull, int most);

/* Whether a partial shadow is better traced. Masks round each edge, so a thin triangle hides a few
   samples past its tip, and many on the disc at once make a shadow too dark. */
#define brz_shadow_is_crowded BRZ_KERNEL(brz_shadow_is_crowded)
bool brz_shadow_is_crowded(const brz_casters *store, const brz_lamp *lamp, brz_shadow shadow,
                           const brz_hull *hull);

/* Pushes the casters that may shadow rays of the fan inside the box. */
#define brz_casters_in_fan BRZ_KERNEL(brz_casters_in_fan)
void brz_casters_in_fan(brz_casters *store, const brz_lighting *lighting, const brz_lamp *lamp,
                        const brz_box *box, const brz_fan *fan);

/* For a partial shadow, the share of the light that each of the hull's `count` points sees. */
#define brz_shadow_visibility BRZ_KERNEL(brz_shadow_visibility)
void brz_shadow_visibility(const brz_casters *store, const brz_lamp *lamp, brz_shadow shadow,
                           const brz_hull *hull, const float *const position[3], int count,
                           float *visibility);

/* The same with no casters, by following each point's own rays: for points among more polygons
   than are worth listing. Those where `mask` is not above 0 get 0. */
#define brz_traced_visibility BRZ_KERNEL(brz_traced_visibility)
void brz_traced_visibility(brz_casters *store, const brz_lighting *lighting, const brz_lamp *lamp,
                           float radius, const float *const position[3], const float *mask,
                           int count, float *visibility);

/* The same by a march through lighting->screen_depth. */
#define brz_screen_visibility BRZ_KERNEL(brz_screen_visibility)
void brz_screen_visibility(const brz_lighting *lighting, const brz_lamp *lamp,
                           const float *const position[3], const float *mask, int count,
                           float *visibility);

#endif

/* The points that one trail has laid. */
#ifndef BRZ_SIM_STRAND_H
#define BRZ_SIM_STRAND_H

#include "sim/snapshot.h"

/* In the trail's own space, as it was laid. Physics is a closed form from there. */
typedef struct brz_strand_point {
    vec3s position, velocity, normal;
    float distance;
    double time;
} brz_strand_point;

/* Start from {0}. */
typedef struct brz_strand {
    BRZ_ARRAY(brz_strand_point) points; /* oldest first */
    int tail;                           /* those before this one are forgotten */
    float lifetime;                     /* of a point */
    bool begun;                         /* its lifetime has been drawn */
} brz_strand;

/* Where a trail's head is, in render space, and the space in which its points stay. */
typedef struct brz_trail_head {
    double time;
    brz_pose pose;
    vec3s velocity;
    const brz_pose *frame, *inverse;
} brz_trail_head;

struct brz_ribbon_owner;

void brz_strand_free(brz_strand *strand);

/* Forgets the points that have run out by `now`, and gives the segments that are left. */
int brz_strand_age(brz_strand *strand, double now);

/* Lays a point, if one is due or `forced`. */
void brz_strand_lay(brz_strand *strand, const brz_trail_keys *keys, const brz_trail_head *head,
                    bool forced);

/* Shows the points up to the head's time as they are at `now`, which is later once the head has
   stopped. */
void brz_strand_show(const brz_strand *strand, const brz_trail_keys *keys,
                     const brz_trail_head *head, double now, const struct brz_ribbon_owner *owner,
                     brz_snapshot *snapshot);

#endif

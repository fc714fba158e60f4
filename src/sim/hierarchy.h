/* Where each object stands and what its clock reads, as functions of scene time alone. */
#ifndef BRZ_SIM_HIERARCHY_H
#define BRZ_SIM_HIERARCHY_H

#include "sim/snapshot.h"

/* Frame times are quotients, so they may fall just short of a time written in the file. */
#define BRZ_TIME_ROUNDING 1e-9

/* How long an object has run. It stands still while the object is inactive. */
typedef struct brz_clock {
    double time;
    uint32_t round; /* changes when the object restarts */
    uint32_t key;   /* for its random numbers */
    bool active;
} brz_clock;

typedef struct brz_interval {
    double begin, end;
} brz_interval;

/* A stretch of scene time in which an object is active. */
typedef struct brz_span {
    double begin, end;
    double clock; /* at `begin` */
    uint32_t round, reseeding;
} brz_span;

typedef struct brz_scene_node {
    const brz_scene *scene;
    const brz_object *object;
    struct brz_scene_node *parent;
    struct brz_scene_node *all; /* the first node; they are numbered as objects are */
    uint32_t key;
    BRZ_ARRAY(brz_span) spans;
    double period; /* how far its clock runs in a seamless loop; 0 if the scene is not one */
    double written_duration; /* of its life or cycle; bursts are timed in this */
    double duration;         /* the same, fitted to the period */
    bool moves, turns;       /* whether anything of its pose, and its axes, ever change */

    double posed_at; /* the time of `position` and `axes`; NaN at first */
    double position[3];
    mat3s axes;
} brz_scene_node;

/* The scene's objects, by their numbers. */
brz_scene_node *brz_nodes_create(const brz_scene *scene);
void brz_nodes_free(brz_scene_node *nodes, const brz_scene *scene);

/* ---- clocks.c. In a seamless loop, times are from 0 to the period. ---- */

/* Needs the parent's done first. */
void brz_node_plan_clock(brz_scene_node *node);

/* The time at which the object's own `keys` are read. */
double brz_key_time(const brz_scene_node *node, double time);

/* The scene time at which it is first active; 0 if it never is. */
double brz_node_start(const brz_scene_node *node);

/* Before time 0, when emitters prewarm, every clock reads the scene's time. */
brz_clock brz_node_clock(const brz_scene_node *node, double time);

/* The same reading, but one that stops at the end of `round` and does not restart. */
double brz_round_time(const brz_scene_node *node, uint32_t round, double time);

/* Trims a step to the time in which the object runs in `round`, if it runs at all. A step before
   time 0 is one of a prewarm, and is moved so that it leads up to the object's start. */
brz_interval brz_running_part(const brz_scene_node *node, uint32_t round, brz_interval step);

/* Whether it is active and visible. */
bool brz_node_shows(const brz_scene_node *node, double time);

/* For the object's own values. False once its life is over, or while it is inactive. */
bool brz_node_moment(const brz_scene_node *node, double time, brz_moment *moment);

/* ---- hierarchy.c ---- */

/* In render space. NULL is the world, with its axes at the scene's origin. */
brz_pose brz_node_pose(brz_scene_node *node, double time);

/* Its mean velocity between two scene times, per second of a clock that runs `length` in them. */
vec3s brz_node_velocity(brz_scene_node *node, double from, double to, double length);

/* A pose in render space, as seen from `frame`, which may be NULL. */
brz_pose brz_pose_in_frame(brz_scene_node *frame, double time, brz_pose pose);

/* In the world's own coordinates. */
void brz_node_position(brz_scene_node *node, double time, double position[3]);

/* `local` is what "local" means; the world gives NULL. */
brz_scene_node *brz_space_node(brz_scene_node *any, const brz_space *space, brz_scene_node *local);

/* A beam's far end, in render space. */
vec3s brz_beam_end(brz_scene_node *node, double time);

#endif

/* A running emitter. It is always one step ahead of what is shown: a moment inside the step is
   worked out from the state at the step's start, and those born after it are passed over. */
#ifndef BRZ_SIM_EMITTER_H
#define BRZ_SIM_EMITTER_H

#include "sim/instant.h"
#include "sim/limits.h"
#include "sim/strand.h"
#include "sim/values.h"

/* Ages are floats, so a birth or death that should fall on a frame may be out by this much. */
#define BRZ_AGE_ROUNDING 2e-6f

typedef struct brz_emitter brz_emitter;

/* One fixed step, in scene time. */
typedef struct brz_time_step {
    double begin, end;
    double horizon; /* nothing is shown before this time, so shorter lives may be skipped */
    bool loops, starts_loop; /* of a seamless scene */
    bool rehearsal;          /* a first loop, in which births are only counted */
    bool crowded; /* near a limit, which dead particles and spent points must not count against */
    int room;     /* for more particles in the scene */
    double trail_faces; /* of the objects that have taken this step so far */
} brz_time_step;

/* A steady flow of births: by time or by distance. */
typedef struct brz_flow {
    double total; /* so far; a birth falls on each whole number */
    double fit;   /* stretches it so that a seamless loop holds a whole number; 0 for not yet */
    double whole; /* that number */
} brz_flow;

/* Something that gives birth: the emitter itself, or one start of it as a sub-emitter. */
typedef struct brz_birth_source {
    uint32_t key;
    bool started, looping;
    double clock, stop; /* it emits while its clock is from 0 to `stop` */
    brz_flow by_time, by_distance;
    double arc_phase;
    brz_pose from, to; /* in the simulation's space */
    float begin, end;  /* the shares of the step at which it has those poses */
    vec3s velocity;    /* in render space */

    const struct brz_trigger *trigger; /* NULL for the emitter itself */
    uint32_t parent_id;
    float life_left, size, color[4], angle[3];
} brz_birth_source;

/* One rule of an emitter's sub_emitters, and one of the emitters that it starts. */
typedef struct brz_trigger {
    const brz_sub_emitter *rule;
    brz_emitter *parent, *child;
} brz_trigger;

typedef struct brz_birth {
    float delay; /* from the start of the step */
    float cycle, arc_share;
    uint32_t key;
    int source, placed; /* `placed` is −1 for one from the shape */
    int order;
} brz_birth;

struct brz_emitter {
    brz_scene_node *node;
    const brz_emitter_keys *keys;
    brz_scene_node *frame; /* what the particles move with; NULL for the world */
    bool stepped;          /* no closed form gives its particles' paths */
    bool square;           /* their three sizes are always equal */
    bool angled;           /* they may turn */
    bool flat;             /* but only about Z */
    double longest;        /* from a birth until nothing of that particle is left */
    double last_birth;     /* on the clock of a source that does not loop */
    float life_limit;      /* one loop, for scenery in a seamless loop; otherwise infinite */
    float trail_limit;     /* no trail outlasts its particle by more */
    double most_at_once, most_a_second; /* roughly, of the births of one source */
    brz_influences influences;
    BRZ_ARRAY(double) shape_weights;         /* running sums, over the parts of a mesh shape */
    BRZ_ARRAY(brz_trigger) triggers;         /* that it pulls */
    BRZ_ARRAY(const brz_trigger *) starters; /* that start it; with any, it does not run alone */

    brz_pool pool;
    BRZ_ARRAY(brz_strand) strands; /* one for each in the pool, if it has trails */
    BRZ_ARRAY(brz_birth_source) sources;
    BRZ_ARRAY(brz_birth) births; /* of the step */
    brz_clock clock;             /* at the start of the step */
    brz_interval during;         /* the scene time that its step stands for */
    double now, length; /* the step's start, from a recent zero that keeps floats exact; its span */
    uint32_t next_id;
    int steps_unswept;
    double capped; /* births that max_particles has stopped */
    brz_instant stepping;
    brz_instant *showing; /* made when first needed, to keep an idle emitter small */
};

/* ---- emitter_plan.c ---- */

void brz_emitter_init(brz_emitter *emitter, brz_scene_node *node, const brz_node_list *actors);

/* Once every emitter has its triggers, and those that start this one are planned. */
void brz_emitter_plan(brz_emitter *emitter);

/* ---- emitter.c ---- */

void brz_emitter_free(brz_emitter *emitter);
void brz_emitter_rewind(brz_emitter *emitter);

/* Those that are alive, or wait for their `delay`, at a time on the emitter's `now`. */
int brz_emitter_living(const brz_emitter *emitter, float now);

bool brz_emitter_step(brz_emitter *emitter, brz_time_step *step, brz_error *error);

/* ---- births.c ---- */

/* Lists the step's births in order of time, and moves the sources on. With `unseen` it only counts
   their ids off. Fails, listing none, on a flood of more than `room`. */
bool brz_plan_births(brz_emitter *emitter, const brz_time_step *step, bool unseen, int room);

/* The number, from 0, of its last firing in a cycle; negative if it never fires. */
double brz_last_firing(const brz_burst *burst, double duration);

/* How far the emitter's own source runs ahead of its clock. A restart has no prewarm. */
double brz_source_lead(const brz_emitter *emitter, uint32_t round);

/* Sets `last_birth`, `most_at_once` and `most_a_second`. */
void brz_gauge_births(brz_emitter *emitter);

/* ---- fewest.c ---- */

/* No fewer of its particles than this can be alive at the scene time `time`. */
double brz_fewest_alive(const brz_emitter *emitter, double time);

/* ---- triggers.c ---- */

/* Gives the emitters that this one starts their new sources. Fails past BRZ_MAX_SOURCES. */
bool brz_pull_triggers(brz_emitter *emitter);

/* Moves the sources that ride on particles to where those are at the end of the step. */
void brz_follow_parents(brz_emitter *emitter);

/* ---- particle_trails.c ---- */

/* Also adds to the step's `trail_faces`. */
void brz_lay_particle_trails(brz_emitter *emitter, brz_time_step *step);
void brz_show_particle_trails(brz_emitter *emitter, brz_snapshot *snapshot);

/* ---- particles.c ---- */

/* Adds its report, particles, lights and trails. The snapshot's time is inside its step. */
void brz_show_emitter(brz_emitter *emitter, brz_snapshot *snapshot);

/* ---- Kernels ---- */

/* Fills in a batch of the pool from its births. */
BRZ_KERNEL_DECLARE(void, brz_spawn,
                   (const brz_emitter *emitter, const brz_birth *births,
                    const brz_particle_batch *batch));

/* Works out the next state. */
BRZ_KERNEL_DECLARE(void, brz_step_batch,
                   (const brz_emitter *emitter, const brz_particle_batch *batch));

/* Counts those from `first` up to `last` whose age at `now` is at least `youngest` and less than
   `grace` past their end. `places` gets them, counted from `first`, unless it is NULL. */
BRZ_KERNEL_DECLARE(int, brz_find_living,
                   (const brz_pool *pool, int first, int last, float now, float youngest,
                    float grace, int *places));

#endif

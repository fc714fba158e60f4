#include "sim/simulation.h"

#include "sim/fixtures.h"
#include "sim/pose.h"
#include "sim/ribbon_objects.h"

/* A seamless loop is run beforehand for as long as anything in it lasts, up to this. */
enum { LONGEST_WARM_UP = 3600 };

/* Past either, each step tells the living from the dead, which is too slow to do always. */
enum { CROWD = BRZ_MAX_PARTICLES / 8, CROWD_OF_FACES = BRZ_MAX_RIBBON_FACES / 8 };

struct brz_simulation {
    const brz_scene *scene;
    brz_scene_node *nodes;
    BRZ_ARRAY(brz_emitter) emitters;  /* in file order */
    BRZ_ARRAY(brz_emitter *) by_rank; /* each after those that start it */
    BRZ_ARRAY(brz_trail) trails;
    double steps_per_second;
    int64_t steps_per_loop;        /* 0 if the scene is not a seamless loop */
    int64_t first_step, next_step; /* step n starts at n / steps_per_second */
    brz_time_step step;            /* the last one taken */
    brz_error refusal;             /* if the scene is sure to pass a limit */
    double refused_from;           /* the time by which it has */
};

static void add_triggers(brz_emitter *emitter, brz_emitter **by_object)
{
    const brz_emitter_keys *keys = emitter->keys;
    for (int i = 0; i < keys->sub_emitters.count; i++) {
        const brz_sub_emitter *rule = &keys->sub_emitters.items[i];
        const brz_object *named = emitter->node->all[rule->emitter.index].object;
        for (int index = named->index; index < named->end; index++)
            if (by_object[index])
                *BRZ_PUSH(&emitter->triggers) = (brz_trigger){rule, emitter, by_object[index]};
    }
    for (size_t i = 0; i < emitter->triggers.count; i++)
        *BRZ_PUSH(&emitter->triggers.items[i].child->starters) = &emitter->triggers.items[i];
}

static int compare_ranks(const void *first, const void *second)
{
    return (*(brz_emitter *const *)first)->node->object->rank -
           (*(brz_emitter *const *)second)->node->object->rank;
}

static void create_objects(brz_simulation *simulation)
{
    int count = simulation->scene->numbered.count;
    brz_node_list actors = {0}, emitting = {0};
    for (brz_scene_node *node = simulation->nodes; node < simulation->nodes + count; node++) {
        brz_object_type type = node->object->type;
        if (type == BRZ_FORCE_FIELD || type == BRZ_COLLIDER)
            *BRZ_PUSH(&actors) = node;
        else if (type == BRZ_EMITTER)
            *BRZ_PUSH(&emitting) = node;
        else if (type == BRZ_TRAIL)
            *BRZ_PUSH(&simulation->trails) = (brz_trail){node};
    }
    brz_emitter **by_object = brz_alloc(count, sizeof *by_object);
    BRZ_RESERVE(&simulation->emitters, emitting.count);
    for (size_t i = 0; i < emitting.count; i++) {
        brz_emitter *emitter = BRZ_PUSH(&simulation->emitters);
        brz_emitter_init(emitter, emitting.items[i], &actors);
        *BRZ_PUSH(&simulation->by_rank) = by_object[emitter->node->object->index] = emitter;
    }
    for (size_t i = 0; i < emitting.count; i++)
        add_triggers(&simulation->emitters.items[i], by_object);
    if (emitting.count)
        qsort(simulation->by_rank.items, emitting.count, sizeof(brz_emitter *), compare_ranks);
    for (size_t i = 0; i < emitting.count; i++)
        brz_emitter_plan(simulation->by_rank.items[i]);
    free(by_object);
    free(actors.items);
    free(emitting.items);
}

static double in_loops(const brz_scene_node *node, double seconds)
{
    return node->period > 0 ? seconds / node->period : 0;
}

static void allow_for(brz_simulation *simulation, const brz_scene_node *node, double loops)
{
    if (loops * brz_loop_period(simulation->scene) > LONGEST_WARM_UP)
        brz_error_set(&simulation->refusal, BRZ_BAD_INPUT,
                      "%s: may last longer than %d s, which is the limit in a seamless loop; "
                      "shorten its \"lifetime\", and give that without an expression",
                      node->object->where, LONGEST_WARM_UP);
    else /* One more comes first, as a rehearsal. */
        simulation->first_step = BRZ_MIN(simulation->first_step,
                                         -((int64_t)ceil(loops) + 1) * simulation->steps_per_loop);
}

static void plan_loop(brz_simulation *simulation)
{
    double period = brz_loop_period(simulation->scene);
    simulation->steps_per_loop =
        (int64_t)fmax(floor(period * simulation->steps_per_second + 0.5), 1);
    simulation->steps_per_second = (double)simulation->steps_per_loop / period;
    /* For each emitter, the loops from a first cause until the last of what came of it is gone. */
    double *lasting = brz_alloc(simulation->emitters.count, sizeof *lasting);
    for (size_t i = 0; i < simulation->by_rank.count; i++) {
        const brz_emitter *emitter = simulation->by_rank.items[i];
        double loops = 0, own = emitter->longest;
        for (size_t s = 0; s < emitter->starters.count; s++)
            loops = fmax(loops,
                         lasting[emitter->starters.items[s]->parent - simulation->emitters.items]);
        if (emitter->starters.count)
            own += emitter->keys->start_delay + emitter->last_birth;
        loops = lasting[emitter - simulation->emitters.items] =
            loops + in_loops(emitter->node, own);
        allow_for(simulation, emitter->node, loops);
    }
    free(lasting);
    for (size_t i = 0; i < simulation->trails.count; i++) {
        const brz_scene_node *node = simulation->trails.items[i].node;
        allow_for(simulation, node, in_loops(node, brz_value_most(&node->object->trail.lifetime)));
    }
}

static void plan_prewarm(brz_simulation *simulation)
{
    double longest = 0;
    for (size_t i = 0; i < simulation->emitters.count; i++)
        longest = fmax(longest, simulation->emitters.items[i].keys->prewarm);
    simulation->first_step = -(int64_t)ceil(longest * simulation->steps_per_second);
}

static void rewind_all(brz_simulation *simulation)
{
    for (size_t i = 0; i < simulation->emitters.count; i++)
        brz_emitter_rewind(&simulation->emitters.items[i]);
    for (size_t i = 0; i < simulation->trails.count; i++)
        brz_trail_rewind(&simulation->trails.items[i]);
    simulation->next_step = simulation->first_step;
}

brz_simulation *brz_simulation_create(const brz_scene *scene)
{
    brz_simulation *simulation = brz_alloc(1, sizeof *simulation);
    *simulation = (brz_simulation){scene, brz_nodes_create(scene),
                                   .steps_per_second = scene->render.steps_per_second};
    create_objects(simulation);
    if (scene->render.loop)
        plan_loop(simulation);
    else
        plan_prewarm(simulation);
    simulation->refused_from = brz_foresee_limits(scene, simulation->nodes,
                                                  simulation->emitters.items, &simulation->refusal);
    rewind_all(simulation);
    return simulation;
}

void brz_simulation_free(brz_simulation *simulation)
{
    if (!simulation)
        return;
    for (size_t i = 0; i < simulation->emitters.count; i++)
        brz_emitter_free(&simulation->emitters.items[i]);
    for (size_t i = 0; i < simulation->trails.count; i++)
        brz_strand_free(&simulation->trails.items[i].strand);
    free(simulation->emitters.items);
    free(simulation->by_rank.items);
    free(simulation->trails.items);
    brz_nodes_free(simulation->nodes, simulation->scene);
    free(simulation);
}

static int64_t within_loop(const brz_simulation *simulation, int64_t step)
{
    int64_t steps = simulation->steps_per_loop;
    return steps ? (step % steps + steps) % steps : step;
}

static int count_particles(const brz_simulation *simulation, bool only_living)
{
    int count = 0;
    for (size_t i = 0; i < simulation->emitters.count; i++) {
        const brz_emitter *emitter = &simulation->emitters.items[i];
        count += only_living ? brz_emitter_living(emitter, (float)(emitter->now + emitter->length))
                             : emitter->pool.all.count;
    }
    return count;
}

static bool take_step(brz_simulation *simulation, int64_t last_step, brz_error *error)
{
    int64_t number = within_loop(simulation, simulation->next_step);
    bool loops = simulation->steps_per_loop;
    int held = count_particles(simulation, false);
    brz_time_step *step = &simulation->step;
    bool crowded = held > CROWD || step->trail_faces > CROWD_OF_FACES;
    *step = (brz_time_step){
        .begin = (double)number / simulation->steps_per_second,
        .end = (double)(number + 1) / simulation->steps_per_second,
        .horizon = loops ? 0 : (double)last_step / simulation->steps_per_second,
        .loops = loops,
        .starts_loop = loops && number == 0,
        .rehearsal = simulation->next_step < simulation->first_step + simulation->steps_per_loop,
        .crowded = crowded,
        .room = BRZ_MAX_PARTICLES - (crowded ? count_particles(simulation, true) : held),
    };
    for (size_t i = 0; i < simulation->by_rank.count; i++)
        if (!brz_emitter_step(simulation->by_rank.items[i], step, error))
            return false;
    for (size_t i = 0; i < simulation->trails.count; i++) {
        brz_trail *trail = &simulation->trails.items[i];
        step->trail_faces += brz_trail_step(trail, step);
        if (step->trail_faces > BRZ_MAX_RIBBON_FACES)
            return brz_too_many_faces(trail->node, step->begin, error);
    }
    simulation->next_step++;
    return true;
}

bool brz_simulation_may_reach(const brz_simulation *simulation, double time, brz_error *error)
{
    const brz_error *refusal = &simulation->refusal;
    return refusal->status == BRZ_OK || time < simulation->refused_from ||
           brz_fail(error, refusal->status, "%s", refusal->message);
}

bool brz_simulation_seek(brz_simulation *simulation, double time, brz_error *error)
{
    if (!brz_simulation_may_reach(simulation, time, error))
        return false;
    int64_t last_step = (int64_t)floor(time * simulation->steps_per_second + 1e-7);
    if (last_step + 1 < simulation->next_step)
        rewind_all(simulation);
    if (!simulation->emitters.count && !simulation->trails.count)
        simulation->next_step = last_step;
    while (simulation->next_step <= last_step) {
        if (!take_step(simulation, last_step, error)) {
            rewind_all(simulation);
            return false;
        }
    }
    return true;
}

bool brz_simulation_check(const brz_scene *scene, brz_error *error)
{
    brz_simulation *simulation = brz_simulation_create(scene);
    bool capped = false;
    for (size_t i = 0; i < simulation->emitters.count; i++)
        capped |= simulation->emitters.items[i].keys->max_particles > 0;
    bool sound = capped && scene->render.loop
                     ? brz_simulation_seek(simulation, brz_loop_period(scene), error)
                     : brz_simulation_may_reach(simulation, INFINITY, error);
    brz_simulation_free(simulation);
    return sound;
}

bool brz_simulation_snapshot(brz_simulation *simulation, double time, brz_snapshot *snapshot,
                             brz_error *error)
{
    const brz_scene *scene = simulation->scene;
    if (!brz_simulation_seek(simulation, time, error))
        return false;
    brz_arena_reset(&snapshot->arena);
    snapshot->lights.count = snapshot->tints.count = snapshot->fogs.count = 0;
    snapshot->instances.count = snapshot->particles.count = snapshot->ribbons.count = 0;
    snapshot->emitters.count = 0;
    snapshot->capped_lights = snapshot->capped_particles = 0;
    int64_t last_step = simulation->next_step - 1;
    double loops_past =
        (double)(last_step - within_loop(simulation, last_step)) / simulation->steps_per_second;
    snapshot->time = BRZ_MAX(time - loops_past, 0);
    snapshot->camera = brz_camera_at(scene, simulation->nodes, snapshot->time);
    snapshot->ambient = brz_vec3_at(
        &scene->world.ambient, &(brz_moment){snapshot->time, .period = brz_loop_period(scene)});

    brz_emitter *emitter = simulation->emitters.items;
    const brz_trail *trail = simulation->trails.items;
    for (brz_scene_node *node = simulation->nodes; node < simulation->nodes + scene->numbered.count;
         node++) {
        if (node->object->type == BRZ_EMITTER)
            brz_show_emitter(emitter++, snapshot);
        else if (node->object->type == BRZ_TRAIL)
            brz_show_trail(trail++, &simulation->step, snapshot);
        else if (node->object->type == BRZ_BEAM)
            brz_show_beam(node, snapshot);
        else
            brz_show_fixture(node, snapshot);
    }
    return true;
}

void brz_snapshot_free(brz_snapshot *snapshot)
{
    free(snapshot->lights.items);
    free(snapshot->tints.items);
    free(snapshot->fogs.items);
    free(snapshot->instances.items);
    free(snapshot->particles.items);
    free(snapshot->ribbons.items);
    free(snapshot->emitters.items);
    brz_arena_free(&snapshot->arena);
    *snapshot = (brz_snapshot){0};
}

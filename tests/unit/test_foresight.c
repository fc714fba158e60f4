/* What is refused without stepping, against the particles that stepping really gives. */
#include "base/random.h"
#include "sim/limits.h"
#include "sim/simulation.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "load.h"

#define JSON(...) #__VA_ARGS__
#define ONE_OF(...) one_of((const char *[]){__VA_ARGS__, NULL})

enum { SCENES = 300, FRAMES = 17, FPS = 4 };

static brz_arena arena;
static uint32_t state;
static bool group_keeps_time; /* or else each emitter does */

static const char *one_of(const char *const *choices)
{
    uint32_t count = 0;
    while (choices[count])
        count++;
    state = brz_hash(state, 1);
    return choices[state % count];
}

/* `keys`, and about half of the time one of `choices` too. */
#define MAYBE(keys, ...)                                                                           \
    ((keys) = *ONE_OF("", "yes") ? brz_arena_printf(&arena, "%s, %s", keys, ONE_OF(__VA_ARGS__))   \
                                 : (keys))

/* clang-format off */

/* A frozen emitter shows nothing of what it holds, so pauses fall between frames. */
static const char *with_clock(const char *keys)
{
    return MAYBE(keys, JSON("time_scale": 1), JSON("time_scale": 0.4), JSON("start": 0.1),
                 JSON("time_scale": {"keys": [[0, 2], [4, 0.1]]}),
                 JSON("active": [[0, 1.02], [1.2, 9]], "reactivate": "resume"),
                 JSON("active": [[0, 1.02], [1.2, 9]], "reactivate": "restart"));
}

static const char *emitter(const char *name, const char *births, bool is_first)
{
    const char *keys = brz_arena_printf(&arena, JSON("type": "emitter", "name": "%s", %s), name, births);
    keys = brz_arena_printf(&arena, JSON(%s, "lifetime": %s), keys,
                            ONE_OF("0.3", "1", "2.3", JSON({"random": [1, 1.4]})));
    MAYBE(keys, JSON("duration": 0.5), JSON("duration": 0.73), JSON("duration": 1.5, "looping": false));
    MAYBE(keys, JSON("start_delay": 0.3), JSON("delay": 0.25),
          JSON("delay": {"random": [0, 0.4]}), JSON("max_particles": 1000000),
          JSON("collision": {"max_speed": 0.5}));
    if (is_first)
        MAYBE(keys, JSON("prewarm": 0.8));
    return group_keeps_time ? keys : with_clock(keys);
}

static const char *few_births(void)
{
    return ONE_OF(JSON("rate": 9), JSON("rate": 6.7, "bursts": [{"count": 2, "time": 0.25}]),
                  JSON("bursts": [{"count": 3}]), JSON("bursts": [{"count": 2.4, "time": 0.6}]),
                  JSON("bursts": [{"count": 1, "cycles": 0, "interval": 0.25}]),
                  JSON("bursts": [{"count": {"random": [2, 3]}, "cycles": 3, "interval": 0.3}]),
                  JSON("bursts": [{"count": 2, "cycles": 4, "probability": 0.5}]));
}

static const char *varying_births(void)
{
    return ONE_OF(JSON("rate": {"random": [0, 1000]}), JSON("rate": {"keys": [[1, 0], [3, 1000]]}),
                  JSON("rate": {"cycle": [[0, 1000, "step"], [0.25, 0, "step"], [0.9, 500]]}),
                  JSON("rate_over_distance": 1000, "position": {"keys": [[0, [0, 0, 0]], [2, [1, 0, 0]]]}));
}

static const char *parent(const char *name, const char *child, bool is_first)
{
    const char *rule = ONE_OF(JSON("on": "birth"), JSON("on": "death"), JSON("on": "life"),
                              JSON("on": "interval", "interval": 0.25));
    MAYBE(rule, JSON("probability": 1), JSON("probability": 0.5), JSON("inherit_lifetime": true));
    return brz_arena_printf(&arena, JSON({%s, "sub_emitters": [{"emitter": "%s", %s}]},),
                            emitter(name, few_births(), is_first), child, rule);
}

/* Up to three generations in a group; 0 is one, whose rate varies. */
static const char *family(int generations)
{
    group_keeps_time = *ONE_OF("", "yes");
    const char *group = JSON("type": "group");
    const char *first = generations > 2 ? parent("a", "b", true) : "";
    const char *second = generations > 1 ? parent("b", "c", !*first) : "";
    const char *births = generations ? ONE_OF(few_births(), JSON("rate": 60)) : varying_births();
    const char *last = emitter("c", births, !*second);
    return brz_arena_printf(&arena, JSON({%s, "children": [%s %s {%s}]}),
                            group_keeps_time ? with_clock(group) : group, first, second, last);
}

static brz_scene *scene_of(const char *render, const char *objects, const char *bursts)
{
    return load(brz_arena_printf(
        &arena, JSON({"render": {"frames": %d, "fps": %d, %s},
                      "objects": [%s, {"type": "emitter", "lifetime": 0.1, "bursts": [%s]}]}),
        FRAMES, FPS, render, objects, bursts));
}

/* Bursts that leave just so much room under the limit at each frame but the first. Counts are
   floats, so each takes two. */
static const char *ballast(const int room[FRAMES])
{
    const int half = BRZ_MAX_PARTICLES / 2;
    const char *bursts = JSON({"count": 0});
    for (int frame = 1; frame < FRAMES; frame++)
        for (int i = 0; i < 2; i++)
            bursts = brz_arena_printf(&arena, JSON(%s, {"count": %d, "time": %g}), bursts,
                                      half - i * room[frame], (double)frame / FPS - 0.01);
    return bursts;
}

static const char *render_keys(void)
{
    return ONE_OF(JSON("steps_per_second": 60), JSON("steps_per_second": 25), JSON("loop": true));
}

/* clang-format on */

static void count_alive(brz_scene *scene, int alive[FRAMES])
{
    brz_simulation *simulation = brz_simulation_create(scene);
    brz_snapshot seen = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        assert_true(
            brz_simulation_snapshot(simulation, (double)frame / FPS, &seen, &(brz_error){0}));
        for (size_t i = 0; i < seen.emitters.count; i++)
            alive[frame] += seen.emitters.items[i].particles.count;
    }
    brz_snapshot_free(&seen);
    brz_simulation_free(simulation);
    brz_scene_free(scene);
}

static bool is_refused(brz_scene *scene)
{
    brz_simulation *simulation = brz_simulation_create(scene);
    bool refused = !brz_simulation_may_reach(simulation, INFINITY, &(brz_error){0});
    brz_simulation_free(simulation);
    brz_scene_free(scene);
    return refused;
}

static void a_scene_right_at_the_limit_is_never_refused(void **unused)
{
    (void)unused;
    int caught = 0;
    for (int seed = 0; seed < SCENES; seed++) {
        state = seed;
        const char *render = render_keys(), *objects = family(seed % 4);
        int room[FRAMES] = {0};
        count_alive(scene_of(render, objects, ""), room);
        if (is_refused(scene_of(render, objects, ballast(room))))
            fail_msg("seed %d: %s, %s", seed, render, objects);
        for (int frame = 0; frame < FRAMES; frame++)
            room[frame] /= 2;
        caught += is_refused(scene_of(render, objects, ballast(room)));
        brz_arena_free(&arena);
    }
    /* With half the room that they need, many are. */
    assert_in_range(caught, SCENES / 4, SCENES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_right_at_the_limit_is_never_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

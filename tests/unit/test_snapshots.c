/* What only a snapshot shows: quads, ribbons, paint, seamless loops and degenerate input. */
#include "sim/simulation.h"

#include <brazier/scene.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define JSON(...) #__VA_ARGS__
#define assert_near(actual, expected) assert_true(fabs((double)(actual) - (expected)) < 2e-3)
#define assert_vector(v, x, y, z) assert_near(glms_vec3_distance(v, brz_vec3(x, y, z)), 0)

static brz_scene *scene;
static brz_snapshot seen;

static int forget(void **state)
{
    (void)state;
    brz_scene_free(scene);
    scene = NULL;
    brz_snapshot_free(&seen);
    return 0;
}

static void take(double time, brz_snapshot *snapshot)
{
    brz_error error;
    brz_simulation *simulation = brz_simulation_create(scene);
    snapshot->details = true;
    assert_true(brz_simulation_snapshot(simulation, time, snapshot, &error));
    brz_simulation_free(simulation);
}

static void look(double time, const char *text)
{
    brz_error error;
    forget(NULL);
    scene = brz_scene_load(&(brz_load_desc){.text = text}, &error);
    if (!scene)
        fail_msg("%s", error.message);
    take(time, &seen);
}

static vec3s first_of(const float *const columns[3])
{
    return brz_vec3(columns[0][0], columns[1][0], columns[2][0]);
}

static vec3s ring_middle(const brz_ribbon *ribbon, int ring)
{
    const brz_ribbon_vertex *vertices = ribbon->vertices + ring * ribbon->ring_size;
    return glms_vec3_center(vertices[0].position, vertices[ribbon->ring_size / 2].position);
}

/* clang-format off */
static void quads_face_as_asked(void **state)
{
    (void)state;
    look(1, JSON({"camera": {"position": [0, 0, 9]}, "objects": [
        {"type": "emitter", "particles": [{"velocity": [0, 4, 0]}], "size": 1, "stretch": {}},
        {"type": "emitter", "particles": [{}], "size": [2, 3], "facing": "horizontal", "spin": 90},
        {"type": "emitter", "particles": [{}], "size": 2, "facing": "local", "rotation": [0, 90, 0],
         "pivot": [0, -0.5, 0]},
        {"type": "emitter", "particles": [{}], "angle": 45, "spin": {"curve": [[0, 0], [1, 900]]}}]}));
    const brz_particles *all = seen.particles.items;
    assert_vector(first_of(all[0].axes[0]), 0, 3, 0);
    assert_vector(first_of(all[0].position), 0, 3, 0);
    assert_vector(first_of(all[1].axes[0]), 0, 0, -2);
    assert_vector(first_of(all[1].axes[1]), -3, 0, 0);
    assert_vector(first_of(all[2].axes[0]), 0, 0, -2);
    assert_vector(first_of(all[2].position), 0, 1, 0);
    assert_int_equal(all[3].form, BRZ_BILLBOARDS);
    assert_near(all[3].angle[0], (45 + 90) / 360.0);
}

/* From a particle at (3, 0, 0), the eye is along (-3, 12, 4) / 13; the screen faces (0, 3, 1). */
static void facings_follow_the_eye_the_screen_or_the_path(void **state)
{
    (void)state;
    look(0, JSON({"camera": {"position": [0, 12, 4], "look_at": [0, 0, 0]}, "objects": [
        {"type": "emitter", "particles": [{"position": [3, 0, 0]}], "size": 1, "facing": "eye"},
        {"type": "emitter", "particles": [{"position": [3, 0, 0]}], "size": 1, "facing": "vertical"},
        {"type": "emitter", "particles": [{"position": [3, 0, 0]}], "size": 1, "facing": "upright_eye"},
        {"type": "emitter", "particles": [{"velocity": [3, 12, 4]}], "size": 1, "facing": "velocity"},
        {"type": "emitter", "particles": [{"velocity": [0, 2, 0]}], "size": 1, "facing": "velocity"}]}));
    const brz_particles *all = seen.particles.items;
    /* The screen's up, (0, 1, -3), crossed with the way to the eye is (40, 9, 3). */
    assert_vector(first_of(all[0].axes[0]), 0.9730f, 0.2189f, 0.0730f);
    assert_vector(first_of(all[0].axes[2]), -3 / 13.0f, 12 / 13.0f, 4 / 13.0f);
    assert_vector(first_of(all[1].axes[0]), 1, 0, 0);
    assert_vector(first_of(all[1].axes[1]), 0, 1, 0);
    assert_vector(first_of(all[2].axes[0]), 0.8f, 0, 0.6f);
    assert_vector(first_of(all[2].axes[1]), 0, 1, 0);
    assert_vector(first_of(all[3].axes[0]), 0.8f, 0, -0.6f);
    assert_vector(first_of(all[3].axes[1]), -7.2f / 13, 5 / 13.0f, -9.6f / 13);
    assert_vector(first_of(all[3].axes[2]), 3 / 13.0f, 12 / 13.0f, 4 / 13.0f);
    assert_vector(first_of(all[4].axes[2]), 0, 1, 0);
}

/* Seen from beyond the tail, looking back along -Z, across is +X and up is +Y. */
static void a_tube_has_its_section(void **state)
{
    (void)state;
    look(0, JSON({"objects": [{"type": "beam", "end": [0, 0, 3], "segments": 1, "width": 4,
        "section": [{"x": 1, "y": 0}, {"x": 0, "y": 3}, {"x": -1, "y": 0}]}]}));
    const brz_ribbon *tube = seen.ribbons.items;
    assert_int_equal(tube->ring_size, 4);
    assert_int_equal(tube->rings, 2);
    assert_vector(tube->vertices[0].position, 2, 0, 0);
    assert_vector(tube->vertices[1].position, 0, 6, 0);
    assert_vector(tube->vertices[1].normal, 0, 1, 0);
    assert_vector(tube->vertices[6].position, -2, 0, 3);
    assert_vector(tube->vertices[7].position, 2, 0, 3);
}

/* The head has gone 10.07 blocks along X, and the tail is 5 behind. */
static void textures_stretch_or_tile_along_a_trail(void **state)
{
    (void)state;
    look(1.007, JSON({"camera": {"position": [0, 0, 9]}, "objects": [
        {"type": "group", "position": {"keys": [[0, [0, 0, 0]], [2, [20, 0, 0]]]}, "children": [
          {"type": "trail"},
          {"type": "trail", "texture_mode": "tile", "texture_scale": [2, 1], "texture_offset": 0.25},
          {"type": "trail", "texture_mode": "world_tile"}]}]}));
    assert_int_equal(seen.ribbons.count, 3);
    for (int mode = 0; mode < 3; mode++) {
        const brz_ribbon *trail = &seen.ribbons.items[mode];
        assert_true(trail->rings > 10);
        assert_int_equal(trail->repeat_u, mode > 0);
        for (int i = 0; i < 2 * trail->rings; i++) {
            float x = trail->vertices[i].position.x;
            float expected[] = {(10.07f - x) / 5, 2 * (10.07f - x) - 0.25f, -x};
            assert_near(trail->vertices[i].uv[0], expected[mode]);
            assert_near(trail->vertices[i].uv[1], i % 2);
        }
    }
}

static void paint_follows_its_formulas(void **state)
{
    (void)state;
    look(1, JSON({"materials": {"a": {}, "b": {}}, "objects": [
        {"type": "emitter", "particles": [{}], "material": ["a", "b"], "layer": 3,
         "flipbook": {"tiles": [4, 2], "fps": 10.5}, "fixed_light": {"sky": 0, "block": 7},
         "custom_data": [{"y": {"curve": [[0, 0], [1, 10]]}}]},
        {"type": "emitter", "particles": [{}], "geometry_light": {"radius": 2}}]}));
    const brz_particles *all = seen.particles.items;
    assert_int_equal(seen.particles.count, 3);
    assert_string_equal(all[1].style.material->name, "b");
    assert_int_equal(all[1].style.layer, 3);
    assert_near(all[0].frame[0], 2.5);
    assert_near(all[0].custom[1][0], 2);
    assert_vector(all[0].shared_fixed_light, 133 / 252.0f, 111 / 252.0f, 82 / 252.0f);
    assert_vector(all[2].shared_fixed_light, 1, 1, 1);
    assert_near(seen.tints.items[0].radius, 2);
}

static void spots_aim_in_each_space(void **state)
{
    (void)state;
    look(0, JSON({"objects": [{"type": "group", "name": "other", "rotation": [90, 0, 0]},
        {"type": "group", "rotation": 90, "children": [
          {"type": "emitter", "particles": [{}, {"velocity": [2, 0, 0]}], "light_emission": {"spot": {}}},
          {"type": "emitter", "particles": [{}], "light_emission": {"spot": {"space": "world"}}},
          {"type": "emitter", "particles": [{}],
           "light_emission": {"spot": {"space": {"object": "other"}}}}]}]}));
    assert_vector(seen.lights.items[0].direction, 1, 0, 0);
    assert_vector(seen.lights.items[1].direction, 0, 1, 0);
    assert_vector(seen.lights.items[2].direction, 0, -1, 0);
    assert_vector(seen.lights.items[3].direction, 0, 0, -1);
}

static void ribbons_run_from_head_to_tail(void **state)
{
    (void)state;
    look(1.007, JSON({"camera": {"position": [0, 0, 9]},
      "world": {"palette": {"a": {}}, "fill": [{"min": [-1, -1, -5], "max": [1, 1, -4.5], "block": "a"}]},
      "objects": [
        {"type": "emitter", "particles": [{"velocity": [10, 0, 0]}], "size": 2, "lifetime": 0.8,
         "trails": {"lifetime": 0.3, "width": {"along": [[0, 1], [1, 0]]}}},
        {"type": "trail", "position": {"keys": [[0, [0, 0, 0]], [2, [20, 0, 0]]]}, "sides": 8,
         "smoothness": 3, "physics": {"gravity": [0, -8, 0], "drag": 0}},
        {"type": "beam", "end": [0, 0, -9], "stop_at_blocks": true, "children_at_end": true,
         "children": [{"type": "point_light"}]}]}));
    const brz_ribbon *all = seen.ribbons.items;
    assert_int_equal(seen.ribbons.count, 3);
    assert_vector(all[0].vertices[0].position, 8, -1, 0);
    assert_vector(all[0].vertices[2 * all[0].rings - 1].position, 7.07f, 0, 0);
    assert_vector(ring_middle(&all[1], 0), 10.07f, 0, 0);
    assert_vector(ring_middle(&all[1], all[1].rings - 1), 5.07f, -1, 0);
    assert_near(glms_vec3_distance(all[1].vertices[3].position, ring_middle(&all[1], 0)), 0.1);
    assert_vector(ring_middle(&all[2], all[2].rings - 1), 0, 0, -4.498f);
    assert_vector(seen.lights.items[0].position, 0, 0, -4.498f);
}

/* The loop is run on for real here, and not wrapped to its start. */
static void the_frame_after_a_loop_is_its_first(void **state)
{
    (void)state;
    look(0, JSON({"render": {"loop": true, "frames": 31},
      "camera": {"position": [0, 0, 9], "look_at": [0, 0, 0], "orbit_speed": 100}, "objects": [
        {"type": "point_light", "flicker": 1, "range": {"wobble": [1, 9], "frequency": 2.3}},
        {"type": "emitter", "rate": 17.3, "lifetime": {"random": [1, 3]}, "noise": {"speed": 0.7},
         "trails": {}, "light_emission": {}, "sub_emitters": [{"emitter": "later"}]},
        {"type": "emitter", "name": "later", "bursts": [{"count": 2}], "lifetime": 2.5},
        {"type": "emitter", "particles": [{}], "lifetime": 1000}]}));
    brz_snapshot after = {0}, before = {0};
    take(31 / 30.0, &after);
    take(31 / 30.0 - 1e-5, &before);
    assert_int_equal(seen.particles.items[2].count, 1);
    assert_int_equal(after.ribbons.count, seen.ribbons.count);
    assert_int_equal(after.lights.count, seen.lights.count);
    for (size_t i = 0; i < seen.particles.count; i++) {
        const brz_particles *first = &seen.particles.items[i], *next = &after.particles.items[i];
        assert_int_equal(next->count, first->count);
        for (int axis = 0; axis < 3; axis++)
            assert_memory_equal(next->position[axis], first->position[axis], first->count * sizeof(float));
        assert_near(glms_vec3_distance(first_of(before.particles.items[i].position), first_of(first->position)), 0);
    }
    assert_near(before.lights.items[0].intensity / 10, seen.lights.items[0].intensity / 10);
    assert_near(before.lights.items[0].range, seen.lights.items[0].range);
    assert_near(glms_vec3_distance(before.camera.eye, seen.camera.eye), 0);
    brz_snapshot_free(&after);
    brz_snapshot_free(&before);
}

static void a_spinning_sprite_is_single_and_fits_its_loop(void **state)
{
    (void)state;
    look(0.5, JSON({"render": {"loop": true, "duration": 2}, "objects": [
        {"type": "emitter", "particles": [{}], "lifetime": 1000, "spin": -200},
        {"type": "emitter", "particles": [{}], "lifetime": 1, "spin": 144}]}));
    assert_int_equal(seen.particles.items[0].count, 1);
    assert_near(seen.particles.items[0].angle[0], 0.75);
    assert_near(seen.particles.items[1].angle[0], 0.2);
}

/* The trail's points last 0.1 s until 1 s, so nothing laid before 0.9 s is left to show. */
static void earlier_snapshots_leave_no_trace(void **state)
{
    (void)state;
    look(0, JSON({"camera": {"position": [0, 0, 9]}, "objects": [
        {"type": "spot_light", "look_at": [3, 0, 4], "direction": {"keys": [[0, [0, -1, 0]], [1, [1, 0, 0]]]}},
        {"type": "trail", "position": {"keys": [[0, [0, 0, 0]], [9, [90, 0, 0]]]},
         "lifetime": {"keys": [[0, 0.1, "step"], [1, 9]]}}]}));
    brz_simulation *simulation = brz_simulation_create(scene);
    for (int i = 0; i < 3; i++)
        assert_true(brz_simulation_snapshot(simulation, (double[]){0, 5, 1.5}[i], &seen, &(brz_error){0}));
    brz_simulation_free(simulation);
    assert_vector(seen.lights.items[0].direction, 0.6f, 0, 0.8f);
    assert_true(fabsf(ring_middle(seen.ribbons.items, seen.ribbons.items->rings - 1).x - 9) < 0.5f);
}

static void degenerate_input_stays_finite(void **state)
{
    (void)state;
    look(1.01, JSON({"camera": {"look_at": [0, 0, 0], "up": [0, 0, 0]}, "objects": [
        {"type": "spot_light", "direction": [0, 0, 0], "inner_angle": 90, "outer_angle": 0, "scale": 0},
        {"type": "force_field", "range": 0, "attraction": 5, "vortex": 5, "scale": 0},
        {"type": "collider", "shape": "sphere", "scale": 0},
        {"type": "beam", "sides": 3, "rotation": [0, 0, 0, 0]},
        {"type": "emitter", "scale": 0, "space": "local", "gravity": [0, -1e6, 0], "stretch": {},
         "shape": {"direction": [0, 0, 0]}, "velocity": {"orbital": [0, 9, 0], "radial": -1},
         "speed_limit": {"speed": 0}, "collision": {}, "trails": {"smoothness": 4},
         "size": {"expression": "1 / 0 - 1 / (age - age)"}, "light_emission": {"spot": {}}}]}));
    assert_near(glms_vec3_dot(glms_vec3_cross(seen.camera.forward, seen.camera.up), seen.camera.right), 1);
    assert_true(seen.lights.count > 1 && seen.ribbons.count > 0);
    for (const brz_light *light = seen.lights.items; light < seen.lights.items + seen.lights.count; light++) {
        assert_near(glms_vec3_norm(glms_vec3_cross(light->direction, light->right)), 1);
        assert_true(light->cos_inner > light->cos_outer && glms_vec3_isvalid(light->position));
    }
    for (int axis = 0; axis < 3; axis++)
        assert_true(glms_vec3_isvalid(first_of(seen.particles.items[0].axes[axis])));
    for (const brz_ribbon *ribbon = seen.ribbons.items; ribbon < seen.ribbons.items + seen.ribbons.count; ribbon++)
        for (int i = 0; i < ribbon->rings * ribbon->ring_size; i++)
            assert_true(glms_vec3_isvalid(ribbon->vertices[i].position));
}
/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quads_face_as_asked),
        cmocka_unit_test(facings_follow_the_eye_the_screen_or_the_path),
        cmocka_unit_test(a_tube_has_its_section),
        cmocka_unit_test(textures_stretch_or_tile_along_a_trail),
        cmocka_unit_test(paint_follows_its_formulas),
        cmocka_unit_test(spots_aim_in_each_space),
        cmocka_unit_test(ribbons_run_from_head_to_tail),
        cmocka_unit_test(the_frame_after_a_loop_is_its_first),
        cmocka_unit_test(a_spinning_sprite_is_single_and_fits_its_loop),
        cmocka_unit_test(earlier_snapshots_leave_no_trace),
        cmocka_unit_test(degenerate_input_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}

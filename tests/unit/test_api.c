/* The public C API, called with nothing but its header and docs/api.md. */
#include <brazier/brazier.h>
#include <libgen.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "load.h"

#define JSON(...) #__VA_ARGS__

enum { WIDTH = 70, HEIGHT = 40, FRAMES = 6, BYTES = 4 * WIDTH * HEIGHT };

/* clang-format off */
static const char sparks[] = JSON({
    "render": {"size": [70, 40], "fps": 5, "frames": 6, "motion_blur": {"samples": 2}, "bloom": {}},
    "camera": {"position": [0, 2, 5], "look_at": [0, 1, 0]},
    "world": {"palette": {"a": {}}, "fill": [{"min": [-4, -1, -4], "max": [4, 0, 4], "block": "a"}]},
    "objects": [
        {"type": "emitter", "rate": 200, "speed": 4, "lifetime": 0.9, "gravity": [0, -12, 0],
         "noise": {}, "collision": {}, "trails": {}, "light_emission": {"max_lights": 4},
         "sub_emitters": [{"on": "collision", "emitter": "dust"}]},
        {"type": "emitter", "name": "dust", "bursts": [{"count": 2}], "lifetime": 0.3}]});

/* Until 1 s: 3 + 4 lights for a budget of 5, 2 of which may cast shadows. */
static const char over_budget[] = JSON({
    "render": {"size": [8, 8], "fps": 1, "frames": 3, "max_lights": 5, "shadowed_lights": 2},
    "camera": {"position": [0, 0, 5]},
    "objects": [{"type": "group", "active": [0, 1], "children": [
        {"type": "point_light", "cast_shadows": true}, {"type": "point_light", "cast_shadows": true},
        {"type": "point_light", "cast_shadows": true},
        {"type": "emitter", "bursts": [{"count": 19}], "max_particles": 10,
         "light_emission": {"max_lights": 4, "cast_shadows": true}}]}]});

/* Its sub-emitter would give 100 million particles at 1 s. */
static const char explosive[] = JSON({
    "render": {"size": [8, 8], "fps": 1, "frames": 3}, "camera": {"position": [0, 0, 5]},
    "objects": [
        {"type": "emitter", "bursts": [{"count": 100}], "lifetime": 0.5, "sub_emitters": [{"emitter": "b"}]},
        {"type": "emitter", "name": "b", "bursts": [{"count": 1e6}], "start_delay": 1}]});
/* clang-format on */

static char *program;
static uint8_t in_order[FRAMES][BYTES];

static const brz_image *render(brz_renderer *renderer, int frame, brz_pixel_format format)
{
    brz_error error;
    const brz_image *image = brz_render(renderer, frame, format, &error);
    if (!image)
        fail_msg("%s", error.message);
    return image;
}

static void assert_refused(const void *result, const brz_error *error, const char *words)
{
    assert_null(result);
    assert_int_equal(error->status, BRZ_BAD_INPUT);
    if (!strstr(error->message, words))
        fail_msg("%s", error->message);
}

static int render_in_order(void **state)
{
    brz_scene *scene = *state = load(sparks);
    brz_renderer *renderer = brz_renderer_create(scene);
    for (int frame = 0; frame < FRAMES; frame++)
        memcpy(in_order[frame], render(renderer, frame, BRZ_RGBA8)->pixels, BYTES);
    brz_renderer_free(renderer);
    return 0;
}

static int free_scene(void **state)
{
    brz_scene_free(*state);
    return 0;
}

static void a_scene_describes_itself(void **state)
{
    brz_scene_info info = brz_scene_describe(*state);
    assert_true(info.width == WIDTH && info.height == HEIGHT && info.frames == FRAMES);
    assert_true(info.fps == 5 && !info.loop && !info.transparent);
    assert_null(brz_scene_staging(*state));

    const char *overrides[] = {"render.loop=true", "render.background=transparent"};
    brz_load_desc desc = {.text = sparks, .overrides = overrides, .override_count = 2};
    brz_scene *changed = brz_scene_load(&desc, &(brz_error){0}), *again = load(sparks);
    assert_true(brz_scene_describe(changed).loop && brz_scene_describe(changed).transparent);
    assert_int_not_equal(brz_scene_hash(changed), brz_scene_hash(*state));
    assert_int_equal(brz_scene_hash(again), brz_scene_hash(*state));
    brz_scene_free(changed);
    brz_scene_free(again);
}

static void what_cannot_be_loaded_is_named(void **state)
{
    (void)state;
    const struct {
        brz_load_desc desc;
        const char *words;
    } cases[] = {
        {{0}, "`path` or a `text`"},
        {{.path = "nowhere.json"}, "nowhere.json"},
        {{.path = "mine.json", .text = "{"}, "mine.json"},
        {{.text = JSON({"render" : {"size" : [ 0, 8 ]}})}, "render.size"},
        {{.text = JSON({"render" : {"size" : [ 8, 16385 ]}})}, "16384"},
        {{.text = "{}", .overrides = (const char *[]){"render.fsp=1"}, .override_count = 1}, "fps"},
    };
    brz_error error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(brz_scene_load(&cases[i].desc, &error), &error, cases[i].words);
    brz_scene_free(NULL);
    brz_renderer_free(NULL);
}

static void a_world_is_staged_and_its_staging_can_be_given_back(void **state)
{
    (void)state;
    static const char one_voxel[] = "VOX \x96\0\0\0MAIN\0\0\0\0\x2c\0\0\0"
                                    "SIZE\x0c\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0\1\0\0\0"
                                    "XYZI\x08\0\0\0\0\0\0\0\1\0\0\0\0\0\0\1";
    brz_memory_file file = {"a.vox", one_voxel, sizeof one_voxel - 1};
    brz_load_desc desc = {.path = file.path, .files = &file, .file_count = 1};
    brz_error error;
    brz_scene *framed = brz_scene_load(&desc, &error);
    assert_non_null(framed);
    assert_non_null(strstr(brz_scene_staging(framed), "look_at"));
    desc.staging = brz_scene_staging(framed);
    brz_scene *restored = brz_scene_load(&desc, &error);
    assert_int_equal(brz_scene_hash(restored), brz_scene_hash(framed));
    desc.staging = "[]";
    assert_refused(brz_scene_load(&desc, &error), &error, "a.vox: its staging");
    brz_scene_free(framed);
    brz_scene_free(restored);
    assert_true(brz_is_effect_file("a.FX") && !brz_is_effect_file("a.vox"));
}

static void frames_come_in_any_order_and_after_bad_arguments(void **state)
{
    brz_renderer *renderer = brz_renderer_create(*state);
    brz_error error;
    const int order[] = {5, 2, 2, 4, 0, 3, 1};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        assert_memory_equal(render(renderer, order[i], BRZ_RGBA8)->pixels, in_order[order[i]],
                            BYTES);
        assert_refused(brz_render(renderer, -1, BRZ_RGBA8, &error), &error, "no frame -1");
        assert_refused(brz_render(renderer, FRAMES, BRZ_RGBA8, &error), &error, "0 to 5");
        assert_refused(brz_render(renderer, 0, (brz_pixel_format)4, &error), &error, "BRZ_RGBA8");
    }
    assert_memory_not_equal(in_order[4], in_order[5], BYTES);
    brz_renderer_free(renderer);
}

static void a_renderer_goes_on_after_a_limit(void **state)
{
    (void)state;
    brz_scene *scene = load(explosive);
    brz_renderer *renderer = brz_renderer_create(scene);
    uint8_t first[4 * 8 * 8];
    memcpy(first, render(renderer, 0, BRZ_RGBA8)->pixels, sizeof first);
    brz_error error;
    for (int attempt = 0; attempt < 2; attempt++)
        assert_refused(brz_render(renderer, 2, BRZ_RGBA8, &error), &error, "20000000 particles");
    assert_memory_equal(render(renderer, 0, BRZ_RGBA8)->pixels, first, sizeof first);
    assert_true(first[4 * (4 * 8 + 4)] > first[0]);
    brz_renderer_free(renderer);
    brz_scene_free(scene);
}

/* sRGB's 0.2 is 0.0331 in linear light. */
static void each_format_holds_the_same_picture(void **state)
{
    (void)state;
    brz_scene *scene = load(
        JSON({"render" : {"size" : [ 1, 1 ], "color_space" : "linear", "background" : "#3300ff"}}));
    brz_renderer *renderer = brz_renderer_create(scene);
    assert_memory_equal(render(renderer, 0, BRZ_RGBA8)->pixels, "\x33\x00\xff\xff", 4);
    const brz_image *image = render(renderer, 0, BRZ_RGBA32F);
    assert_true(image->width == 1 && image->height == 1 && image->format == BRZ_RGBA32F);
    assert_float_equal(((const float *)image->pixels)[0], 0.0331, 1e-4);
    assert_float_equal(((const float *)image->pixels)[3], 1, 0);
    const uint16_t *deep = render(renderer, 0, BRZ_RGBA16)->pixels;
    assert_in_range(deep[0], 0x3332, 0x3334);
    assert_int_equal(deep[2], 0xffff);
    brz_renderer_free(renderer);
    brz_scene_free(scene);
}

static void what_a_frame_lacks_is_counted(void **state)
{
    (void)state;
    brz_scene *scene = load(over_budget);
    brz_renderer *renderer = brz_renderer_create(scene);
    const struct {
        int frame;
        brz_dropped dropped;
    } cases[] = {{0, {2, 3, 6, 9}}, {2, {0, 0, 0, 9}}, {0, {2, 3, 6, 9}}};
    assert_int_equal(brz_renderer_dropped(renderer).particles, 0);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        render(renderer, cases[i].frame, BRZ_RGBA8);
        brz_dropped dropped = brz_renderer_dropped(renderer);
        assert_memory_equal(&dropped, &cases[i].dropped, sizeof dropped);
    }
    brz_renderer_free(renderer);
    brz_scene_free(scene);
}

/* Gives NULL unless every frame is right, as cmocka can assert only on its own thread. */
static void *render_backwards(void *scene)
{
    brz_renderer *renderer = brz_renderer_create(scene);
    bool right = true;
    for (int frame = FRAMES - 1; frame >= 0; frame--) {
        const brz_image *image = brz_render(renderer, frame, BRZ_RGBA8, &(brz_error){0});
        right &= image && memcmp(image->pixels, in_order[frame], BYTES) == 0;
    }
    brz_renderer_free(renderer);
    return right ? scene : NULL;
}

static void two_threads_share_a_scene(void **state)
{
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, render_backwards, *state), 0);
    void *here = render_backwards(*state), *there;
    pthread_join(other, &there);
    assert_true(here && there);
}

static void the_command_line_gives_the_same_pixels(void **state)
{
    (void)state;
    char folder[] = P_tmpdir "/brazier-XXXXXX", *command;
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    FILE *file = fopen("sparks.json", "w");
    assert_true(file && fputs(sparks, file) >= 0 && fclose(file) == 0);
    assert_true(asprintf(&command, "'%s' render sparks.json -q --frames 4 -o 4.png", program) > 0);
    assert_int_equal(system(command), 0);
    free(command);

    brz_image written;
    brz_error error;
    assert_true(brz_image_read("4.png", &written, &error));
    assert_true(written.width == WIDTH && written.height == HEIGHT && written.format == BRZ_RGBA8);
    assert_memory_equal(written.pixels, in_order[4], BYTES);
    free(written.pixels);
    assert_false(brz_image_read("sparks.json", &written, &error));
    assert_refused(NULL, &error, "sparks.json");
    assert_true(unlink("sparks.json") == 0 && unlink("4.png") == 0 && rmdir(folder) == 0);
}

static void pictures_are_compared(void **state)
{
    (void)state;
    uint8_t before[] = {9, 9, 9, 255, 90, 90, 90, 255}, after[] = {9, 9, 9, 255, 90, 93, 90, 255};
    brz_image expected = {2, 1, BRZ_RGBA8, before}, actual = {2, 1, BRZ_RGBA8, after};
    brz_difference found = brz_compare(&expected, &actual, &(brz_tolerance){0});
    assert_true(!found.passed && found.differing == 1 && found.worst == 3 && found.worst_x == 1);
    assert_true(brz_compare(&expected, &actual, &(brz_tolerance){.levels = 3}).passed);
    found = brz_compare(&expected, &(brz_image){1, 2, BRZ_RGBA8, before}, &(brz_tolerance){0});
    assert_true(found.sizes_differ && !found.passed);

    brz_image map = brz_heat_map(&expected, &actual);
    const uint8_t *heat = map.pixels;
    assert_true(map.width == 2 && heat[0] == heat[2] && heat[6] > heat[4]);
    free(map.pixels);
}

static void the_library_describes_itself(void **state)
{
    (void)state;
    char *schema = brz_scene_schema(), *reference = brz_scene_reference();
    assert_non_null(strstr(schema, "\"sub_emitters\""));
    assert_non_null(strstr(reference, "`sub_emitters`"));
    free(schema);
    free(reference);
    const char *kernels = brz_kernels();
    assert_true(strcmp(kernels, "baseline") == 0 || strncmp(kernels, "avx", 3) == 0);
}

int main(int count, char **arguments)
{
    (void)count;
    char path[4096];
    snprintf(path, sizeof path, "%s/../../brazier", dirname(arguments[0]));
    program = realpath(path, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_describes_itself),
        cmocka_unit_test(what_cannot_be_loaded_is_named),
        cmocka_unit_test(a_world_is_staged_and_its_staging_can_be_given_back),
        cmocka_unit_test(frames_come_in_any_order_and_after_bad_arguments),
        cmocka_unit_test(a_renderer_goes_on_after_a_limit),
        cmocka_unit_test(each_format_holds_the_same_picture),
        cmocka_unit_test(what_a_frame_lacks_is_counted),
        cmocka_unit_test(two_threads_share_a_scene),
        cmocka_unit_test(the_command_line_gives_the_same_pixels),
        cmocka_unit_test(pictures_are_compared),
        cmocka_unit_test(the_library_describes_itself),
    };
    return cmocka_run_group_tests(tests, render_in_order, free_scene);
}

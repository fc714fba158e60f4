/* Random ribbons and quads, drawn from snapshots made here. */
#include "base/isa.h"
#include "base/random.h"
#include "render/draw.h"
#include "render/pieces.h"

#include <brazier/scene.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "load.h"

enum { WIDTH = 150, HEIGHT = 100, RINGS = 12, QUADS = 32 };

typedef struct picture {
    float rgb[3][HEIGHT][WIDTH];
} picture;

static void collect(void *context, const brz_canvas *part, int x, int y)
{
    picture *to = context;
    for (int c = 0; c < 3; c++)
        for (int row = 0; row < part->height; row++)
            memcpy(&to->rgb[c][y + row][x], part->color[c] + row * part->stride,
                   part->width * sizeof(float));
}

/* At the origin. One block at depth 1 is 50 pixels. */
static const brz_camera camera = {
    .right = {{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, -1}}, 1, false, 0.05f, 1000};

static void draw(const brz_scene *scene, brz_ribbon *ribbon, brz_particles *quads, picture *to)
{
    brz_snapshot snapshot = {
        .camera = camera, .ribbons = {ribbon, 1}, .particles = {quads, quads != NULL}};
    brz_drawer *drawer = brz_drawer_create();
    brz_draw_report report;
    brz_error error;
    assert_true(brz_draw(drawer, scene, &snapshot, collect, to, &report, &error));
    brz_drawer_free(drawer);
}

static float spread(uint32_t seed, uint32_t channel)
{
    return 2 * brz_random(seed, channel) - 1;
}

/* How far the pixel's centre is inside the triangle, in pixels. */
static double depth_inside(const vec3s corners[3], int x, int y)
{
    double points[3][2], least = INFINITY, greatest = -INFINITY;
    for (int i = 0; i < 3; i++) {
        points[i][0] = 0.5 * WIDTH - 50.0 * corners[i].x / corners[i].z - (x + 0.5);
        points[i][1] = 0.5 * HEIGHT + 50.0 * corners[i].y / corners[i].z - (y + 0.5);
    }
    for (int i = 0; i < 3; i++) {
        const double *a = points[i], *b = points[(i + 1) % 3];
        double distance = (a[0] * b[1] - a[1] * b[0]) / hypot(a[0] - b[0], a[1] - b[1]);
        least = fmin(least, distance);
        greatest = fmax(greatest, distance);
    }
    return fmax(least, -greatest);
}

static void twisted_ribbons_cover_what_their_triangles_do(void **state)
{
    (void)state;
    brz_scene *scene = load("{\"render\": {\"size\": [150, 100], \"antialias\": 1}, \"materials\": "
                            "{\"m\": {\"texture\": \"builtin:square\", \"blend\": \"additive\"}}}");
    brz_style style = {scene->materials.items, .flipbook = {1, 1}};
    static picture drawn;
    for (uint32_t seed = 0; seed < 12; seed++) {
        brz_ribbon_vertex vertices[2 * RINGS];
        for (int i = 0; i < 2 * RINGS; i++) {
            int ring = i / 2;
            float wildness = 0.1f * (seed + 1);
            vertices[i] = (brz_ribbon_vertex){
                {{0.6f * ring - 3.3f + wildness * spread(seed, 3 * i),
                  i % 2 - 0.5f + wildness * spread(seed, 3 * i + 1), spread(seed, 3 * i + 2) - 2}},
                .color = {1, 1, 1, 1}};
        }
        draw(scene, &(brz_ribbon){&style, vertices, RINGS, 2, .fixed_light = {{1, 1, 1}}}, NULL,
             &drawn);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
            int x = pixel % WIDTH, y = pixel / WIDTH, surely = 0, perhaps = 0;
            for (int i = 0; i < 2 * RINGS - 2; i++) {
                double inside =
                    depth_inside((vec3s[]){vertices[i].position, vertices[i + 1].position,
                                           vertices[i + 2].position},
                                 x, y);
                surely += inside > 1e-3;
                perhaps += inside > -1e-3;
            }
            assert_in_range(lroundf(drawn.rgb[0][y][x]), surely, perhaps);
        }
    }
    brz_scene_free(scene);
}

/* Zero, tiny, ordinary or huge. */
static float extreme(uint32_t seed, uint32_t channel)
{
    static const float scales[] = {0, 1e-20f, 1e-4f, 1, 1, 1, 3, 3, 1e4f, 1e12f};
    return spread(seed, channel) * scales[brz_hash(seed + 99, channel) % BRZ_COUNT(scales)];
}

static void degenerate_shapes_give_the_same_finite_pixels_everywhere(void **state)
{
    (void)state;
    brz_scene *scene = load(
        "{\"render\": {\"size\": [150, 100]}, \"materials\": {\"plain\": {}, \"rule\": {\"blend\": "
        "{\"source\": \"one_minus_dst_color\"}, \"depth_write\": true, \"soft\": 1}, \"rich\": "
        "{\"type\": \"modular\", \"shading\": {\"height_map\": \"builtin:noise\"}, \"fresnel\": "
        "{}, "
        "\"twirl\": 90, \"distortion\": {}, \"dissolve\": {}, \"layers\": [{}], \"contact\": {}, "
        "\"ramp\": {\"colors\": {\"curve\": [[0, [1, 0, 0]], [1, [0, 1, 1]]]}}}}}");
    static picture expected, drawn;
    const brz_isa best = brz_active_isa;
    float total = 0;
    for (uint32_t seed = 0; seed < 24; seed++) {
        brz_style style = {&scene->materials.items[seed % 3], .flipbook = {1 + (int)seed % 2, 1}};
        BRZ_ALIGNED float columns[10][QUADS];
        for (int i = 0; i < 10 * QUADS; i++)
            columns[i / QUADS][i % QUADS] = i / QUADS < 9 ? extreme(seed, i) : 0.5f;
        brz_particles quads = {
            style,
            BRZ_QUADS,
            .count = QUADS,
            .position = {columns[0], columns[1], columns[2]},
            .color = {columns[9], columns[9], columns[9], columns[9]},
            .axes = {{columns[3], columns[4], columns[5]}, {columns[6], columns[7], columns[8]}},
            .shared_fixed_light = {{1, 1, 1}}};
        brz_ribbon_vertex vertices[2 * RINGS];
        for (int i = 0; i < 2 * RINGS; i++)
            vertices[i] = (brz_ribbon_vertex){{{columns[3][i], columns[5][i], columns[7][i] - 1}},
                                              {{0, 0, 1}},
                                              {0.1f * i, i % 2},
                                              {1, 1, 1, 0.5f}};
        brz_ribbon ribbon = {&style, vertices, RINGS, 2, true, {{1, 1, 1}}};
        for (brz_active_isa = BRZ_ISA_BASELINE; brz_active_isa <= best; brz_active_isa++) {
            draw(scene, &ribbon, &quads, brz_active_isa == BRZ_ISA_BASELINE ? &expected : &drawn);
            if (brz_active_isa != BRZ_ISA_BASELINE)
                assert_memory_equal(&drawn, &expected, sizeof drawn);
        }
        brz_active_isa = best;
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++)
            total += expected.rgb[1][pixel / WIDTH][pixel % WIDTH];
    }
    assert_true(total > 1000 && total < INFINITY);
    brz_scene_free(scene);
}

static void a_refused_frame_leaves_the_drawer_fit_for_the_next(void **state)
{
    (void)state;
    brz_scene *crowded = load("{\"render\": {\"size\": [150, 100]}, \"materials\": {\"m\": {}}}");
    brz_scene *debugged = load("{\"render\": {\"size\": [150, 100], \"view\": \"depth\"}}");
    brz_style style = {crowded->materials.items, .flipbook = {1, 1}};
    brz_ribbon endless = {&style, .rings = BRZ_MAX_FACES + 2, .ring_size = 2};
    brz_snapshot snapshot = {.camera = camera, .ribbons = {&endless, 1}};
    static picture drawn;
    brz_drawer *drawer = brz_drawer_create();
    brz_draw_report report;
    brz_error error;
    assert_false(brz_draw(drawer, crowded, &snapshot, collect, &drawn, &report, &error));
    assert_non_null(strstr(error.message, "faces"));
    assert_true(brz_draw(drawer, debugged, &snapshot, collect, &drawn, &report, &error));
    brz_drawer_free(drawer);
    brz_scene_free(crowded);
    brz_scene_free(debugged);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twisted_ribbons_cover_what_their_triangles_do),
        cmocka_unit_test(degenerate_shapes_give_the_same_finite_pixels_everywhere),
        cmocka_unit_test(a_refused_frame_leaves_the_drawer_fit_for_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

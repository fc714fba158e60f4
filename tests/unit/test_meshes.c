/* Built-in meshes and the OBJ reader, against areas and volumes worked out by hand. */
#include "geometry/mesh.h"
#include "scene/scene.h"

#include <brazier/scene.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define CUBE_CORNERS "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 0 0 2\nv 2 0 2\nv 2 2 2\nv 0 2 2\n"
#define OPEN_BOX CUBE_CORNERS "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\n"
#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static brz_scene *scene;
static brz_error error;
static char warning[1024];

static void keep_warning(void *context, const char *message)
{
    (void)context;
    snprintf(warning, sizeof warning, "%s", message);
}

static const brz_mesh *load(const char *name, const char *obj, const char *mtl)
{
    char text[512];
    snprintf(text, sizeof text, "{\"objects\": [{\"type\": \"mesh\", \"mesh\": \"%s\"}]}", name);
    const brz_memory_file files[] = {{"a.obj", obj, strlen(obj)},
                                     {"my paint.mtl", mtl, strlen(mtl)}};
    brz_scene_free(scene);
    *warning = '\0';
    scene = brz_scene_load(
        &(brz_load_desc){.text = text, .files = files, .file_count = 2, .warn = keep_warning},
        &error);
    return scene ? scene->objects.items[0].mesh.mesh.data : NULL;
}

static const brz_mesh *load_obj(const char *obj)
{
    return load("a.obj", obj, "");
}

typedef struct measures {
    float area, volume;
    float least_agreement; /* the cosine between a vertex's normal and its triangle's */
    vec3s size;
} measures;

static measures measure(const brz_mesh *mesh)
{
    measures found = {.least_agreement = 1};
    brz_box box = brz_box_empty();
    for (int i = 0; i < mesh->triangle_count; i++) {
        brz_mesh_vertex corners[3];
        for (int c = 0; c < 3; c++)
            corners[c] = mesh->vertices[mesh->triangles[i].vertices[c]];
        vec3s across = glms_vec3_cross(glms_vec3_sub(corners[1].position, corners[0].position),
                                       glms_vec3_sub(corners[2].position, corners[0].position));
        found.area += glms_vec3_norm(across) / 2;
        found.volume += glms_vec3_dot(across, corners[0].position) / 6;
        for (int c = 0; c < 3; c++) {
            float agreement = glms_vec3_dot(glms_vec3_normalize(across), corners[c].normal);
            found.least_agreement = BRZ_MIN(found.least_agreement, agreement);
            box = brz_box_with(box, corners[c].position);
        }
    }
    found.size = glms_vec3_sub(box.high, box.low);
    return found;
}

static void built_in_meshes_have_their_measures(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        float area, volume, tolerance;
    } shapes[] = {{"builtin:plane", 1, 0, 1e-6f},
                  {"builtin:cube", 6, 1, 1e-6f},
                  {"builtin:sphere", BRZ_PI, BRZ_PI / 6, 0.03f},
                  {"builtin:cylinder", 1.5f * BRZ_PI, BRZ_PI / 4, 0.02f}};
    for (int i = 0; i < BRZ_COUNT(shapes); i++) {
        const brz_mesh *mesh = load(shapes[i].name, "", "");
        measures found = measure(mesh);
        assert_float_equal(found.area, shapes[i].area, shapes[i].tolerance);
        assert_float_equal(found.volume, shapes[i].volume, shapes[i].tolerance);
        assert_float_equal(found.size.x, 1, 1e-6);
        assert_true(found.least_agreement > 0.98f);
        assert_int_equal(mesh->closed, shapes[i].volume > 0);
        assert_int_equal(mesh->convex, mesh->closed);
    }
    assert_null(load("builtin:spere", "", ""));
    assert_non_null(strstr(error.message, "did you mean \"sphere\"?"));
}

static void concave_faces_are_cut_inside_their_outline(void **state)
{
    (void)state;
    /* A U of area 7, from each of its corners in turn: a fan would spill over the gap. */
    for (int first = 0; first < 8; first++) {
        char obj[256] = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf";
        for (int i = 0; i < 8; i++)
            snprintf(strchr(obj, '\0'), 4, " %d", (first + i) % 8 + 1);
        const brz_mesh *mesh = load_obj(obj);
        assert_int_equal(mesh->triangle_count, 6);
        assert_float_equal(measure(mesh).area, 7, 1e-6);
    }
}

static void only_watertight_outward_meshes_are_closed(void **state)
{
    (void)state;
    assert_true(load_obj(OPEN_BOX "f 1 5 8 4")->closed);
    assert_false(load_obj(OPEN_BOX)->closed);
    assert_false(load_obj(OPEN_BOX "f 4 8 5 1")->closed);
    assert_true(load_obj(TRIANGLE "v 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4")->closed);
    assert_false(load_obj(TRIANGLE "v 0 0 1\nf 2 3 1\nf 4 2 1\nf 3 4 1\nf 4 3 2")->closed);
}

static void only_one_piece_without_a_dent_is_convex(void **state)
{
    (void)state;
    assert_true(load_obj(OPEN_BOX "f 1 5 8 4\nf 1 1 5")->convex);
    const char *const others[] = {OPEN_BOX "v 1 1 1\nf 1 5 9\nf 5 8 9\nf 8 4 9\nf 4 1 9",
                                  OPEN_BOX "f 1 5 8 4\nv 5 0 0\nv 6 0 0\nv 5 1 0\nv 5 0 1\n"
                                           "f 9 11 10\nf 9 10 12\nf 9 12 11\nf 10 11 12"};
    for (int i = 0; i < BRZ_COUNT(others); i++) {
        const brz_mesh *mesh = load_obj(others[i]);
        assert_true(mesh->closed && !mesh->convex);
    }
}

static void neighbours_are_mutual_and_found_by_position(void **state)
{
    (void)state;
    /* A square of two triangles, a collapsed one on its diagonal, and a fin there too. */
    const brz_mesh *mesh = load_obj(TRIANGLE "v 1 1 0\nv 1 -2e-16 0\nv 0 0 1\n"
                                             "f 1 2 3\nf 3 2 2\nf 2 3 6\nf 5 4 3");
    const brz_neighbours expected[] = {
        {{-1, 3, -1}}, {{-1, -1, -1}}, {{-1, -1, -1}}, {{-1, -1, 0}}};
    assert_memory_equal(mesh->neighbours, expected, sizeof expected);
}

static void made_normals_are_smooth_but_keep_creases(void **state)
{
    (void)state;
    const brz_mesh *cube = load_obj(OPEN_BOX "f 1 5 8 4");
    assert_int_equal(cube->vertex_count, 24);
    assert_float_equal(measure(cube).least_agreement, 1, 1e-6);
    /* A shallow roof: along the ridge, the two slopes average to straight up. */
    const brz_mesh *roof = load_obj("v -4 0 0\nv -4 0 1\nv 0 1 1\nv 0 1 0\nv 4 0 1\nv 4 0 0\n"
                                    "f 1 2 3 4\nf 4 3 5 6");
    for (int i = 0; i < roof->vertex_count; i++)
        assert_float_equal(roof->vertices[i].normal.x, roof->vertices[i].position.x / 4 / sqrtf(17),
                           1e-4);
}

static void corners_combine_positions_uvs_and_normals(void **state)
{
    (void)state;
    const brz_mesh *mesh = load_obj("\xef\xbb\xbf" TRIANGLE "vt 0.25 0.125\r\nvn 0 3 4 # long\r"
                                    "\tf -3/1/1 \\\n 2//1 3/1  \n");
    assert_int_equal(mesh->triangle_count, 1);
    const brz_mesh_vertex *first = &mesh->vertices[mesh->triangles[0].vertices[0]];
    assert_float_equal(first->uv[0], 0.25, 0);
    assert_float_equal(first->uv[1], 0.875, 0);
    assert_float_equal(first->normal.y, 0.6, 1e-6);
    mesh = load_obj(TRIANGLE "vn nan 0 1\nvn 1.#QO 0 0\nf 1//1 2//2 3");
    assert_float_equal(measure(mesh).least_agreement, 1, 1e-6);
}

static void faces_take_their_materials(void **state)
{
    (void)state;
    const char *obj = "mtllib my paint.mtl\n" TRIANGLE "f 1 2 3\nusemtl dark red\nf 1 2 3\n"
                      "usemtl matte\nf 1 2 3";
    const brz_mesh *mesh = load("a.obj", obj,
                                "newmtl matte\nKs 1 1 1\nillum 1\nnewmtl unused\nmap_Kd gone.png\n"
                                "newmtl dark red\nKd 0.5 0 0\nKs 0.25\nNs 80\nKe 0 0 2");
    assert_string_equal(warning, "");
    assert_float_equal(mesh->materials[mesh->triangles[0].material].color[1], 1, 0);
    const brz_mesh_material *red = &mesh->materials[mesh->triangles[1].material];
    assert_memory_equal(red, (&(float[]){0.5f, 0, 0, 0.25f, 0.25f, 0.25f, 0, 0, 2, 80}),
                        10 * sizeof(float));
    assert_float_equal(mesh->materials[mesh->triangles[2].material].specular[0], 0, 0);

    assert_non_null(load("a.obj", obj, "newmtl matte\nnewmtl dark red\nmap_Kd C:\\art\\gone.png"));
    assert_non_null(strstr(warning, "my paint.mtl:3: left out the texture gone.png: cannot read"));
    assert_non_null(load("a.obj", obj, "newmtl matte"));
    assert_non_null(strstr(warning, "no MTL file has the material \"dark red\""));
}

static void mistakes_name_their_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {TRIANGLE "f 1 2 4", "a.obj:4: there is no \"v\" line number 4; 3 come before"},
        {TRIANGLE "f 0 1 2", "a.obj:4: there is no \"v\" line number 0"},
        {TRIANGLE "f 1/1 2 3", "there is no \"vt\" line number 1"},
        {TRIANGLE "f 1 2 x", "\"x\" is not a corner"},
        {TRIANGLE "f 1 2", "a face needs 3 corners"},
        {"\r\nv 0,5 0 0", "a.obj:2: \"0,5\" is not a number; write a decimal point"},
        {"v 1 2", "needs 3 numbers"},
        {"v 1 nan 2", "nan is past the limit"},
        {TRIANGLE, "has no faces"},
        {"<!DOCTYPE html>", "is not an OBJ keyword"},
    };
    for (int i = 0; i < BRZ_COUNT(cases); i++)
        if (load_obj(cases[i][0]) || !strstr(error.message, cases[i][1]))
            fail_msg("%s: %s", cases[i][1], error.message);
}

static void other_programs_files_match_their_stated_facts(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        int triangles;
        float size[3];
    } samples[] = {{"cornell_box", 36, {556, 548.8f, 559.2f}},
                   {"cube", 12, {2, 2, 2}},
                   {"cylinder", 124, {2, 6.22247f, 2}},
                   {"sphere1", 224, {2, 2, 2}}};
    const char *folder = getenv("BRAZIER_SAMPLES");
    folder = folder ? folder : "../shared/samples";
    if (access(folder, R_OK) != 0)
        skip();
    for (int i = 0; i < BRZ_COUNT(samples); i++) {
        char path[400];
        snprintf(path, sizeof path, "%s/obj/%s.obj", folder, samples[i].name);
        const brz_mesh *mesh = load(path, "", "");
        assert_string_equal(warning, "");
        assert_int_equal(mesh->triangle_count, samples[i].triangles);
        assert_int_equal(mesh->closed, i > 0);
        for (int axis = 0; axis < 3; axis++)
            assert_float_equal(measure(mesh).size.raw[axis], samples[i].size[axis], 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_in_meshes_have_their_measures),
        cmocka_unit_test(concave_faces_are_cut_inside_their_outline),
        cmocka_unit_test(only_watertight_outward_meshes_are_closed),
        cmocka_unit_test(only_one_piece_without_a_dent_is_convex),
        cmocka_unit_test(neighbours_are_mutual_and_found_by_position),
        cmocka_unit_test(made_normals_are_smooth_but_keep_creases),
        cmocka_unit_test(corners_combine_positions_uvs_and_normals),
        cmocka_unit_test(faces_take_their_materials),
        cmocka_unit_test(mistakes_name_their_line),
        cmocka_unit_test(other_programs_files_match_their_stated_facts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What the C API promises of loading: files read once, a hash of them, and their names. */
#include "scene/scene.h"

#include <brazier/scene.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static const char two_meshes[] = "{\"objects\": [{\"type\": \"mesh\", \"mesh\": \"a.obj\"},"
                                 "{\"type\": \"mesh\", \"mesh\": \"a.obj\"}]}";
static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";

static brz_scene *load(const char *folder, const char *obj, const char *override)
{
    char scene_path[64], mesh_path[64];
    snprintf(scene_path, sizeof scene_path, "%s/scene.json", folder);
    snprintf(mesh_path, sizeof mesh_path, "%s/a.obj", folder);
    const brz_memory_file files[] = {{scene_path, two_meshes, strlen(two_meshes)},
                                     {mesh_path, obj, strlen(obj)}};
    brz_scene *scene = brz_scene_load(&(brz_load_desc){.path = scene_path,
                                                       .overrides = &override,
                                                       .override_count = override != NULL,
                                                       .files = files,
                                                       .file_count = 2},
                                      &(brz_error){0});
    assert_non_null(scene);
    return scene;
}

static uint64_t hash_of(const char *folder, const char *obj, const char *override)
{
    brz_scene *scene = load(folder, obj, override);
    uint64_t hash = brz_scene_hash(scene);
    brz_scene_free(scene);
    return hash;
}

static void a_file_named_twice_is_loaded_once(void **state)
{
    (void)state;
    brz_scene *scene = load("here", triangle, NULL);
    assert_non_null(scene->objects.items[0].mesh.mesh.data);
    assert_ptr_equal(scene->objects.items[0].mesh.mesh.data,
                     scene->objects.items[1].mesh.mesh.data);
    brz_scene_free(scene);
}

static void the_hash_follows_contents_and_not_places(void **state)
{
    (void)state;
    uint64_t plain = hash_of("here", triangle, NULL);
    assert_int_equal(plain, hash_of("elsewhere", triangle, NULL));
    assert_int_not_equal(plain, hash_of("here", "v 0 0 0\nv 2 0 0\nv 0 1 0\nf 1 2 3", NULL));
    assert_int_not_equal(hash_of("here", triangle, "render.seed=1"),
                         hash_of("here", triangle, "render.seed=2"));
}

static void keep_path(void *kept, const char *path)
{
    snprintf(kept, 64, "%s", path);
}

static void a_missing_file_is_still_reported_for_watching(void **state)
{
    (void)state;
    char opened[64] = "";
    brz_load_desc desc = {.path = "nowhere/scene.json",
                          .text = two_meshes,
                          .opened = keep_path,
                          .opened_context = opened};
    assert_null(brz_scene_load(&desc, &(brz_error){0}));
    assert_string_equal(opened, "nowhere/a.obj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_named_twice_is_loaded_once),
        cmocka_unit_test(the_hash_follows_contents_and_not_places),
        cmocka_unit_test(a_missing_file_is_still_reported_for_watching),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

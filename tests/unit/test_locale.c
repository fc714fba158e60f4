/* A program that calls the library may have set a locale whose decimal mark is a comma. */
#include "geometry/mesh.h"
#include "scene/scene.h"

#include <brazier/scene.h>
#include <locale.h>
#include <setjmp.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static char folder[] = "/tmp/brazier-locale-XXXXXX";

static int run(char *const arguments[])
{
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) == 0)
        waitpid(child, &status, 0);
    return status;
}

static int use_german(void **state)
{
    (void)state;
    char path[64];
    if (!mkdtemp(folder))
        return -1;
    snprintf(path, sizeof path, "%s/commas", folder);
    setenv("LOCPATH", folder, 1);
    return run((char *[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-1", path, NULL}) ||
           !setlocale(LC_ALL, "commas");
}

static int remove_german(void **state)
{
    (void)state;
    setlocale(LC_ALL, "C");
    return run((char *[]){"rm", "-r", folder, NULL});
}

static void numbers_have_a_point_and_the_locale_is_kept(void **state)
{
    (void)state;
    const char *obj = "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3", *override = "render.fps=12.5";
    brz_error error;
    brz_scene *scene = brz_scene_load(
        &(brz_load_desc){.text =
                             "{\"objects\": [{\"type\": \"mesh\", \"mesh\": \"a.obj\", "
                             "\"position\": [0.25, {\"expression\": \"time + 2.5e-1 * 3\"}, 0]}]}",
                         .overrides = &override,
                         .override_count = 1,
                         .files = &(brz_memory_file){"a.obj", obj, strlen(obj)},
                         .file_count = 1},
        &error);
    assert_non_null(scene);
    double position[4];
    brz_value_at(&scene->objects.items[0].position, &(brz_moment){0}, position);
    assert_true(position[0] == 0.25 && position[1] == 0.75 && scene->render.fps == 12.5);
    const brz_mesh *mesh = scene->objects.items[0].mesh.mesh.data;
    assert_true(mesh->vertices[1].position.x == 1.5f);
    brz_scene_free(scene);
    assert_string_equal(localeconv()->decimal_point, ",");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_a_point_and_the_locale_is_kept)};
    return cmocka_run_group_tests(tests, use_german, remove_german);
}

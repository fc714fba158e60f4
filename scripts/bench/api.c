/* Prints the seconds that the C API takes to load a scene, to reach and render frame FIRST, and
   for each of the COUNT frames after it. */
#include <brazier/brazier.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

static int report(const brz_error *error)
{
    fprintf(stderr, "%s\n", error->message);
    return (int)error->status;
}

int main(int count, char **arguments)
{
    if (count != 4 || atoi(arguments[3]) < 1) {
        fprintf(stderr, "usage: %s SCENE FIRST COUNT\n", arguments[0]);
        return BRZ_BAD_INPUT;
    }
    const int first = atoi(arguments[2]), frames = atoi(arguments[3]);
    brz_error error;
    const double started = omp_get_wtime();
    brz_scene *scene = brz_scene_load(&(brz_load_desc){.path = arguments[1]}, &error);
    if (!scene)
        return report(&error);
    const double loaded = omp_get_wtime();

    brz_renderer *renderer = brz_renderer_create(scene);
    const brz_image *image = brz_render(renderer, first, BRZ_RGBA8, &error);
    const double reached = omp_get_wtime();
    for (int i = 1; image && i <= frames; i++)
        image = brz_render(renderer, first + i, BRZ_RGBA8, &error);
    const int status = image ? BRZ_OK : report(&error);
    if (status == BRZ_OK)
        printf("%f %f %f\n", loaded - started, reached - loaded,
               (omp_get_wtime() - reached) / frames);
    brz_renderer_free(renderer);
    brz_scene_free(scene);
    return status;
}

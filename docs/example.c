/* Renders one frame of a scene, and holds it against a picture.
   cc example.c $(pkg-config --cflags --libs brazier) && ./a.out fire.json 30 expected.png */
#include <brazier/brazier.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments)
{
    if (count != 4) {
        fprintf(stderr, "usage: %s SCENE FRAME PICTURE\n", arguments[0]);
        return BRZ_BAD_INPUT;
    }
    brz_error error;
    brz_scene *scene = brz_scene_load(&(brz_load_desc){.path = arguments[1]}, &error);
    if (!scene) {
        fprintf(stderr, "%s\n", error.message);
        return (int)error.status;
    }

    brz_renderer *renderer = brz_renderer_create(scene);
    const brz_image *frame = brz_render(renderer, atoi(arguments[2]), BRZ_RGBA8, &error);
    brz_image expected = {0};
    if (frame && brz_image_read(arguments[3], &expected, &error)) {
        brz_difference difference = brz_compare(&expected, frame, &(brz_tolerance){0});
        printf("%dx%d, %zu pixels differ\n", frame->width, frame->height, difference.differing);
        error.status = difference.passed ? BRZ_OK : BRZ_DIFFERENT;
    } else {
        fprintf(stderr, "%s\n", error.message);
    }

    free(expected.pixels);
    brz_renderer_free(renderer);
    brz_scene_free(scene);
    return (int)error.status;
}

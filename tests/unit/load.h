/* A scene from its text, or a failed test. Include it after cmocka.h. */
#ifndef BRZ_TESTS_LOAD_H
#define BRZ_TESTS_LOAD_H

#include <brazier/scene.h>

static inline brz_scene *load(const char *text)
{
    brz_error error;
    brz_scene *scene = brz_scene_load(&(brz_load_desc){.text = text}, &error);
    if (!scene)
        fail_msg("%s", error.message);
    return scene;
}

#endif

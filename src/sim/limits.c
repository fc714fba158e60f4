#include "sim/limits.h"

#include "sim/ribbon.h"

enum { LOOKS = 16 };

bool brz_too_many_particles(const brz_scene_node *node, double time, brz_error *error)
{
    return brz_fail(error, BRZ_BAD_INPUT,
                    "%s: by %.2f s the scene would pass the limit of %d particles; lower the "
                    "rates, counts or lifetimes",
                    node->object->where, BRZ_MAX(time, 0), BRZ_MAX_PARTICLES);
}

bool brz_too_many_sources(const brz_scene_node *node, double time, brz_error *error)
{
    return brz_fail(error, BRZ_BAD_INPUT,
                    "%s: by %.2f s its particles would pass the limit of %d running "
                    "sub-emitters; lower `probability`, or give those a shorter `duration`",
                    node->object->where, BRZ_MAX(time, 0), BRZ_MAX_SOURCES);
}

bool brz_too_many_faces(const brz_scene_node *node, double time, brz_error *error)
{
    return brz_fail(error, BRZ_BAD_INPUT,
                    "%s: by %.2f s the scene's trails or beams would pass the limit of %d faces; "
                    "use fewer or shorter ones, or fewer `sides`",
                    node->object->where, BRZ_MAX(time, 0), BRZ_MAX_RIBBON_FACES);
}

static bool check_time_scale(const brz_object *object, brz_error *error)
{
    double scale = brz_value_most(&object->time_scale);
    for (const brz_object *at = object->parent; at; at = at->parent)
        scale *= brz_value_most(&at->time_scale);
    return scale <= BRZ_MAX_TIME_SCALE ||
           brz_fail(error, BRZ_BAD_INPUT,
                    "%s.time_scale: with its parents' it comes to %g; the limit is %d",
                    object->where, scale, BRZ_MAX_TIME_SCALE);
}

static bool check_time(const brz_scene *scene, const brz_scene_node *nodes,
                       const brz_emitter *emitter, double time, brz_error *error)
{
    double particles = 0, faces = 0;
    for (const brz_scene_node *node = nodes; node < nodes + scene->numbered.count; node++) {
        const brz_object *object = node->object;
        brz_moment moment;
        if (object->type == BRZ_EMITTER)
            particles += brz_fewest_alive(emitter++, time);
        if (object->type == BRZ_BEAM && brz_node_moment(node, time, &moment))
            faces += object->beam.segments * brz_faces_around(&object->beam.ribbon);
        if (particles > BRZ_MAX_PARTICLES)
            return brz_too_many_particles(node, time, error);
        if (faces > BRZ_MAX_RIBBON_FACES)
            return brz_too_many_faces(node, time, error);
    }
    return true;
}

double brz_foresee_limits(const brz_scene *scene, const brz_scene_node *nodes,
                          const brz_emitter *emitters, brz_error *error)
{
    for (int i = 0; i < scene->numbered.count; i++)
        if (!check_time_scale(nodes[i].object, error))
            return 0;
    const double fps = scene->render.fps;
    int clear = -1, refused = -1; /* frames */
    for (int look = 0; look <= LOOKS && refused < 0; look++) {
        int frame = (scene->render.frames - 1) * look / LOOKS;
        if (check_time(scene, nodes, emitters, frame / fps, error))
            clear = frame;
        else
            refused = frame;
    }
    while (refused > clear + 1) {
        int frame = (clear + refused) / 2;
        if (check_time(scene, nodes, emitters, frame / fps, error))
            clear = frame;
        else
            refused = frame;
    }
    /* A seamless loop is run through before any of it is shown. */
    return refused < 0 || scene->render.loop ? 0 : refused / fps;
}

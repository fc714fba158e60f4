#include "sim/fixtures.h"
#include "sim/pose.h"

enum { LAG_SAMPLES = 32 };

/* Adds the object's mean position over the last `lag` seconds. */
static void add_position(brz_scene_node *node, double time, double lag, double sum[3])
{
    double period = brz_loop_period(node->scene);
    int samples = lag > 0 ? LAG_SAMPLES : 1;
    for (int i = 0; i < samples; i++) {
        double past = time - lag * (i + 0.5) / samples, position[3];
        brz_node_position(node, period > 0 ? past - floor(past / period) * period : past, position);
        for (int axis = 0; axis < 3; axis++)
            sum[axis] += position[axis] / samples;
    }
}

/* A point that is measured from `anchor` along `axes`, in render space. */
static vec3s placed_point(const brz_value *value, const brz_moment *moment, const double anchor[3],
                          mat3s axes)
{
    double local[4];
    vec3s point;
    brz_value_at(value, moment, local);
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] =
            (float)(anchor[axis] + axes.col[0].raw[axis] * local[0] +
                    axes.col[1].raw[axis] * local[1] + axes.col[2].raw[axis] * local[2]);
    return point;
}

brz_camera brz_camera_at(const brz_scene *scene, brz_scene_node *nodes, double time)
{
    const brz_camera_keys *keys = &scene->camera;
    brz_moment moment = {time, .key = (uint32_t)scene->render.seed,
                         .period = brz_loop_period(scene)};
    double anchor[3] = {-scene->origin[0], -scene->origin[1], -scene->origin[2]};
    double subject[3] = {anchor[0], anchor[1], anchor[2]};
    mat3s axes = glms_mat3_identity();
    if (keys->follow.name)
        add_position(&nodes[keys->follow.index], time, keys->lag, anchor);
    if (keys->aim.object.name)
        add_position(&nodes[keys->aim.object.index], time, keys->lag, subject);
    if (keys->follow_rotation)
        axes = brz_axes_upright(brz_node_pose(&nodes[keys->follow.index], time).axes);

    vec3s eye = placed_point(&keys->position, &moment, anchor, axes);
    vec3s up = glms_mat3_mulv(axes, brz_unit(brz_vec3_at(&keys->up, &moment), brz_vec3(0, 1, 0)));
    mat3s view = glms_mat3_mul(axes, brz_rotation_at(&keys->rotation, &moment));
    if (brz_aim_given(&keys->aim)) {
        vec3s target =
            placed_point(&keys->aim.point, &moment, keys->aim.object.name ? subject : anchor, axes);
        vec3s sight = glms_vec3_sub(target, eye);
        view = brz_axes_facing(brz_unit(sight, glms_vec3_negate(axes.col[2])), up);
        double degrees = brz_number_at(&keys->orbit, &moment) +
                         360 * brz_fit_frequency(keys->orbit_speed / 360.0, moment.period) * time;
        if (degrees != 0) {
            mat3s orbit = brz_turn_about(up, degrees);
            eye = glms_vec3_sub(target, glms_mat3_mulv(orbit, sight));
            view = glms_mat3_mul(orbit, view);
        }
    } else if (!keys->rotation.width) {
        view = brz_axes_facing(glms_vec3_negate(axes.col[2]), up);
    }
    view =
        glms_mat3_mul(view, brz_turn_about(brz_vec3(0, 0, 1), brz_number_at(&keys->roll, &moment)));

    bool parallel = keys->ortho_height.width;
    float half_height = parallel ? brz_number_at(&keys->ortho_height, &moment) / 2
                                 : brz_tan(brz_number_at(&keys->fov, &moment) * (BRZ_PI / 360));
    return (brz_camera){eye,         view.col[0], view.col[1], glms_vec3_negate(view.col[2]),
                        half_height, parallel,    keys->near,  keys->far};
}

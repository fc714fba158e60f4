/* What depends on the time alone, and needs no stepping: the camera, lights, fog and meshes. */
#ifndef BRZ_SIM_FIXTURES_H
#define BRZ_SIM_FIXTURES_H

#include "sim/hierarchy.h"

brz_camera brz_camera_at(const brz_scene *scene, brz_scene_node *nodes, double time);

/* Adds the object if it is a light, a fog or a mesh. */
void brz_show_fixture(brz_scene_node *node, brz_snapshot *snapshot);

/* A point light that aims down. Its flicker runs on the moment's age. */
brz_light brz_light_at(const brz_scene *scene, const brz_light_keys *keys, const brz_moment *moment,
                       vec3s position);

/* Aims along `direction`, which is in `axes`. */
void brz_aim_light(brz_light *light, mat3s axes, vec3s direction);

/* An inner angle past the outer gives a hard edge at the outer. */
void brz_set_cone(brz_light *light, float inner_degrees, float outer_degrees);

/* These two leave out a light that would not shine, and say whether they added it. */
bool brz_add_light(brz_snapshot *snapshot, const brz_light *light);
bool brz_add_tint(brz_snapshot *snapshot, const brz_tint *tint);

brz_tint brz_tint_at(const brz_tint_keys *keys, const brz_moment *moment, const brz_pose *pose);

#endif

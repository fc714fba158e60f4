#include "sim/fixtures.h"

#include "base/random.h"
#include "sim/pose.h"

enum { FLICKER_DRAW = 0x466c6963 };

/* From 0 to 1. These are Photon's three waves. */
static float flicker_at(const brz_moment *moment, double speed)
{
    static const struct {
        double height, radians, phase;
    } waves[] = {{0.25, 2 * M_PI, 0}, {0.15, 13.7, 1.3}, {0.1, 29.3, 4.1}};
    double lead = 100.0 * brz_random(moment->key, FLICKER_DRAW), level = 0.5;
    for (int i = 0; i < BRZ_COUNT(waves); i++) {
        double frequency = brz_fit_frequency(speed * waves[i].radians / (2 * M_PI),
                                             moment->mortal ? 0 : moment->period);
        double phase = (lead * waves[i].radians + waves[i].phase) / (2 * M_PI);
        level += waves[i].height * brz_sin_turns(frequency * moment->age + phase);
    }
    return (float)level;
}

brz_light brz_light_at(const brz_scene *scene, const brz_light_keys *keys, const brz_moment *moment,
                       vec3s position)
{
    float flicker = brz_number_at(&keys->flicker, moment);
    float dimming = flicker > 0 ? 1 - flicker * flicker_at(moment, keys->flicker_speed) : 1;
    return (brz_light){
        .position = position,
        .color = brz_vec3_at(&keys->color, moment),
        .intensity = brz_number_at(&keys->intensity, moment) * dimming,
        .range = brz_number_at(&keys->range, moment),
        .direction = {{0, -1, 0}},
        .right = {{1, 0, 0}},
        .falloff = keys->falloff.named ? keys->falloff : scene->render.falloff,
        .cookie = keys->cookie.data,
        .shadowed = keys->cast_shadows,
        .source_radius = brz_number_at(&keys->source_radius, moment),
        .shadow_near = keys->shadow_near,
        .volumetric = brz_number_at(&keys->volumetric, moment),
    };
}

void brz_aim_light(brz_light *light, mat3s axes, vec3s direction)
{
    direction = brz_unit(direction, brz_vec3(0, -1, 0));
    light->direction = brz_unit(glms_mat3_mulv(axes, direction), direction);
    vec3s right = glms_mat3_mulv(axes, brz_perpendicular(direction));
    right = brz_unit(right, direction);
    light->right =
        brz_axes_facing(light->direction, glms_vec3_cross(right, light->direction)).col[0];
}

void brz_set_cone(brz_light *light, float inner_degrees, float outer_degrees)
{
    light->kind = BRZ_SPOT_SOURCE;
    light->cos_outer = brz_cos_turns(outer_degrees / 360.0);
    light->cos_inner = brz_cos_turns(inner_degrees / 360.0);
    light->cos_inner = BRZ_MAX(light->cos_inner, light->cos_outer + 1e-6f);
}

bool brz_add_light(brz_snapshot *snapshot, const brz_light *light)
{
    bool shines = light->intensity > 0 && (light->range > 0 || light->kind == BRZ_SUN);
    if (shines)
        *BRZ_PUSH(&snapshot->lights) = *light;
    return shines;
}

brz_tint brz_tint_at(const brz_tint_keys *keys, const brz_moment *moment, const brz_pose *pose)
{
    return (brz_tint){{brz_axes_upright(pose->axes), pose->position},
                      brz_number_at(&keys->radius, moment),
                      brz_vec3_at(&keys->color, moment),
                      keys->bands,
                      keys->facets};
}

bool brz_add_tint(brz_snapshot *snapshot, const brz_tint *tint)
{
    if (tint->radius > 0)
        *BRZ_PUSH(&snapshot->tints) = *tint;
    return tint->radius > 0;
}

static void show_light(const brz_scene_node *node, const brz_moment *moment, const brz_pose *pose,
                       brz_snapshot *snapshot)
{
    const brz_light_keys *keys = &node->object->light;
    brz_object_type type = node->object->type;
    brz_light light = brz_light_at(node->scene, keys, moment, pose->position);
    if (type != BRZ_POINT_LIGHT)
        brz_aim_light(&light, pose->axes, brz_vec3_at(&keys->direction, moment));
    if (type == BRZ_SPOT_LIGHT) {
        brz_set_cone(&light, brz_number_at(&keys->inner_angle, moment),
                     brz_number_at(&keys->outer_angle, moment));
    } else if (type == BRZ_DIRECTIONAL_LIGHT) {
        light.kind = BRZ_SUN;
    } else if (type == BRZ_AREA_LIGHT) {
        vec3s size = brz_vec3_at(&keys->size, moment);
        light.kind = BRZ_PANEL;
        light.width = size.x;
        light.height = size.y;
    }
    brz_add_light(snapshot, &light);
}

static void show_fog(const brz_fog_keys *keys, const brz_moment *moment, const brz_pose *pose,
                     brz_snapshot *snapshot)
{
    *BRZ_PUSH(&snapshot->fogs) = (brz_fog){
        .pose = *pose,
        .keys = keys,
        .density = brz_number_at(&keys->density, moment),
        .edge_falloff = brz_number_at(&keys->edge_falloff, moment),
        .absorption = brz_number_at(&keys->absorption, moment),
        .color = brz_vec3_at(&keys->color, moment),
        .emission = brz_vec3_at(&keys->emission, moment),
        .time = moment->age,
        .period = moment->period,
        .key = moment->key,
    };
}

void brz_show_fixture(brz_scene_node *node, brz_snapshot *snapshot)
{
    const brz_object *object = node->object;
    brz_moment moment;
    if (object->type < BRZ_POINT_LIGHT || object->type > BRZ_MESH ||
        !brz_node_shows(node, snapshot->time) || !brz_node_moment(node, snapshot->time, &moment))
        return;
    brz_pose pose = brz_node_pose(node, snapshot->time);
    bool lit = node->scene->render.dynamic_lights;
    if (object->type == BRZ_MESH) {
        *BRZ_PUSH(&snapshot->instances) =
            (brz_instance){pose, &object->mesh, brz_vec3_at(&object->mesh.color, &moment),
                           brz_vec3_at(&object->mesh.emission, &moment)};
    } else if (object->type == BRZ_FOG) {
        show_fog(&object->fog, &moment, &pose, snapshot);
    } else if (lit && object->type == BRZ_GEOMETRY_LIGHT) {
        brz_tint tint = brz_tint_at(&object->tint, &moment, &pose);
        brz_add_tint(snapshot, &tint);
    } else if (lit) {
        show_light(node, &moment, &pose, snapshot);
    }
}

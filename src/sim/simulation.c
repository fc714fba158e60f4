#include "sim/simulation.h"
#include "base/isa.h"
struct brz_simulation {
    const brz_scene *scene;
};
brz_simulation *brz_simulation_create(const brz_scene *scene)
{
    brz_simulation *s = brz_alloc(1, sizeof *s);
    s->scene = scene;
    return s;
}
void brz_simulation_free(brz_simulation *s)
{
    free(s);
}
bool brz_simulation_seek(brz_simulation *s, double time, brz_error *error)
{
    (void)s, (void)time, (void)error;
    return true;
}
static vec3s vector(const brz_value *v, const brz_moment *m)
{
    vec3s r;
    brz_floats_at(v, m, r.raw, 3);
    return r;
}
#define N(v) brz_number_at(&(v), m)
static brz_light light_at(const brz_scene *scene, const brz_light_keys *k, const brz_moment *m,
                          vec3s position)
{
    vec3s d = brz_unit(vector(&k->direction, m), brz_vec3(0, -1, 0)), size = vector(&k->size, m);
    return (brz_light){BRZ_POINT_SOURCE,
                       position,
                       vector(&k->color, m),
                       N(k->intensity),
                       N(k->range),
                       d,
                       brz_perpendicular(d),
                       brz_cos_turns(N(k->inner_angle) / 360),
                       brz_cos_turns(N(k->outer_angle) / 360),
                       size.x,
                       size.y,
                       k->falloff.named ? k->falloff : scene->render.falloff,
                       k->cookie.data,
                       k->cast_shadows,
                       N(k->source_radius),
                       k->shadow_near,
                       N(k->volumetric)};
}
static void emit(const brz_scene *scene, const brz_emitter_keys *k, vec3s origin, uint32_t order,
                 brz_snapshot *out)
{
    const brz_moment *m =
        &(brz_moment){.time = out->time, .life = out->time / k->lifetime.constant[0]};
    int count = out->time < k->lifetime.constant[0] ? k->particles.count : 0, lights = 0;
    float *c[8];
    for (int i = 0; i < 8; i++) {
        c[i] = brz_arena_aligned(&out->arena, BRZ_PADDED(count), 4);
        for (int j = count; j < BRZ_PADDED(count); j++)
            c[i][j] = 0;
    }
    for (int i = 0; i < count; i++) {
        const brz_placed *p = &k->particles.items[i];
        const brz_light_emission *e = k->light_emission;
        for (int a = 0; a < 3; a++)
            c[a][i] = origin.raw[a] + p->position[a] + p->velocity[a] * (float)out->time;
        for (int a = 0; a < 4; a++)
            c[3 + a][i] = p->color[a];
        c[7][i] = p->size;
        if (!e || lights >= e->carrier.max_lights)
            continue;
        brz_light l = light_at(scene, &e->light, m, brz_vec3(c[0][i], c[1][i], c[2][i]));
        for (int a = 0; a < 3 && e->carrier.use_particle_color; a++)
            l.color.raw[a] *= p->color[a];
        l.intensity *= e->carrier.alpha_affects_intensity ? p->color[3] : 1;
        l.range *= e->carrier.size_affects_range ? p->size : 1;
        if (e->spot) {
            l.kind = BRZ_SPOT_SOURCE;
            l.direction = brz_unit(vector(&e->spot->direction, m), l.direction);
            if (e->spot->align_to_velocity)
                l.direction =
                    brz_unit(brz_vec3(p->velocity[0], p->velocity[1], p->velocity[2]), l.direction);
            l.right = brz_perpendicular(l.direction);
            l.cos_inner = brz_cos_turns(N(e->spot->inner_angle) / 360);
            l.cos_outer = brz_cos_turns(N(e->spot->outer_angle) / 360);
        }
        if (l.intensity > 0 && l.range > 0)
            *BRZ_PUSH(&out->lights) = l, lights++;
    }
    if (count)
        *BRZ_PUSH(&out->particles) = (brz_particles){
            .style = {!k->paint.materials.count
                          ? scene->default_material
                          : &scene->materials.items[k->paint.materials.items->index],
                      0,
                      order,
                      {1, 1}},
            .count = count,
            .position = {c[0], c[1], c[2]},
            .color = {c[3], c[4], c[5], c[6]},
            .size = {c[7], c[7]},
            .shared_fixed_light = {{1, 1, 1}}};
}
bool brz_simulation_snapshot(brz_simulation *s, double time, brz_snapshot *out, brz_error *error)
{
    const brz_scene *scene = s->scene;
    const brz_camera_keys *c = &scene->camera;
    (void)error;
    const brz_moment *m = &(brz_moment){.time = time, .life = time / scene->render.duration};
    brz_arena_reset(&out->arena);
    out->time = time;
    out->lights.count = out->tints.count = out->fogs.count = out->instances.count =
        out->particles.count = 0;
    vec3s origin = brz_vec3(scene->origin[0], scene->origin[1], scene->origin[2]),
          eye = vector(&c->position, m), forward = brz_vec3(0, 0, -1);
    if (c->look_at.width)
        forward = brz_unit(glms_vec3_sub(vector(&c->look_at, m), eye), forward);
    vec3s right = brz_unit(glms_vec3_cross(forward, vector(&c->up, m)), brz_perpendicular(forward));
    out->camera = (brz_camera){glms_vec3_sub(eye, origin),
                               right,
                               glms_vec3_cross(right, forward),
                               forward,
                               c->ortho_height.width ? N(c->ortho_height) / 2
                                                     : brz_tan(N(c->fov) * BRZ_PI / 360),
                               c->ortho_height.width > 0,
                               c->near,
                               c->far};
    out->ambient = vector(&scene->world.ambient, m);
    for (int i = 0; i < scene->objects.count; i++) {
        const brz_object *o = &scene->objects.items[i];
        vec3s r = glms_vec3_scale(vector(&o->rotation, m), BRZ_PI / 180),
              scale = vector(&o->scale, m);
        mat3s turn = glms_mat4_pick3(
            glms_rotate_z(glms_rotate_x(glms_rotate_y(glms_mat4_identity(), r.y), r.x), r.z));
        brz_pose pose = {turn, glms_vec3_sub(vector(&o->position, m), origin)};
        for (int a = 0; a < 3; a++)
            pose.axes.col[a] = glms_vec3_scale(turn.col[a], scale.raw[a]);
        if (o->type == BRZ_EMITTER)
            emit(scene, &o->emitter, pose.position, i, out);
        else if (o->type == BRZ_GEOMETRY_LIGHT)
            *BRZ_PUSH(&out->tints) = (brz_tint){{turn, pose.position},
                                                N(o->tint.radius),
                                                vector(&o->tint.color, m),
                                                o->tint.bands,
                                                o->tint.facets};
        else if (o->type == BRZ_FOG)
            *BRZ_PUSH(&out->fogs) = (brz_fog){pose,
                                              &o->fog,
                                              N(o->fog.density),
                                              N(o->fog.edge_falloff),
                                              N(o->fog.absorption),
                                              vector(&o->fog.color, m),
                                              vector(&o->fog.emission, m),
                                              time,
                                              i};
        else if (o->type == BRZ_MESH)
            *BRZ_PUSH(&out->instances) = (brz_instance){pose, &o->mesh, vector(&o->mesh.color, m),
                                                        vector(&o->mesh.emission, m)};
        else if (o->type != BRZ_GROUP_OBJECT && o->type < BRZ_TRAIL) {
            brz_light l = light_at(scene, &o->light, m, pose.position);
            l.kind = (brz_light_kind)(o->type - BRZ_POINT_LIGHT);
            l.direction = glms_mat3_mulv(turn, l.direction),
            l.right = glms_mat3_mulv(turn, l.right);
            if (l.intensity > 0)
                *BRZ_PUSH(&out->lights) = l;
        }
    }
    return true;
}
void brz_snapshot_free(brz_snapshot *s)
{
    free(s->lights.items);
    free(s->tints.items);
    free(s->fogs.items);
    free(s->instances.items);
    free(s->particles.items);
    free(s->ribbons.items);
    free(s->emitters.items);
    brz_arena_free(&s->arena);
    *s = (brz_snapshot){0};
}

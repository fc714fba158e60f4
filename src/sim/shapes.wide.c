#include "sim/shapes.h"

#include "sim/wide_pose.h"

enum { ARC = 0x53686170, DEPTH, HEIGHT, PART, SCATTER_AROUND, SCATTER_HEIGHT, CORNER };

typedef struct sample {
    wvec3 position, direction;
} sample;

/* A shape's values, for one batch. */
typedef struct measures {
    brz_lanes radius, angle, length, arc, size[3], scale[3];
} measures;

/* Unit, with this Y, and this many turns round from +X towards +Z. */
BRZ_INLINE wvec3 on_sphere(wfloat y, wfloat turns)
{
    wfloat across = w_sqrt(w_saturate(1.0f - y * y));
    return (wvec3){across * w_cos_turns(turns), y, across * w_sin_turns(turns)};
}

BRZ_INLINE wvec3 any_direction(wuint key, uint32_t around, uint32_t height)
{
    return on_sphere(2.0f * w_random(key, height) - 1.0f, w_random(key, around));
}

BRZ_INLINE sample round_sample(const brz_shape *shape, const measures *of, int at, wuint key,
                               wfloat share)
{
    wfloat turns = share * w_load(of->arc + at) / 360.0f, radius = w_load(of->radius + at);
    wfloat depth = w_random(key, DEPTH), height = w_random(key, HEIGHT);
    float inner = 1 - shape->thickness;
    if (shape->type == BRZ_SHAPE_SPHERE || shape->type == BRZ_SHAPE_HEMISPHERE) {
        wvec3 out =
            on_sphere(shape->type == BRZ_SHAPE_SPHERE ? 2.0f * height - 1.0f : height, turns);
        wfloat cubed = w_lerp(w_splat(inner * inner * inner), w_splat(1), depth);
        return (sample){w3_scale(out, radius * w_pow(cubed, w_splat(1 / 3.0f))), out};
    }
    wfloat reach = w_sqrt(w_lerp(w_splat(inner * inner), w_splat(1), depth));
    wvec3 out = on_sphere(w_splat(0), turns), up = w3_of(0, 1, 0);
    sample made = {w3_scale(out, radius * reach), out};
    if (shape->type == BRZ_SHAPE_CYLINDER)
        made.position.y = (height - 0.5f) * w_load(of->length + at);
    if (shape->type == BRZ_SHAPE_CONE || shape->type == BRZ_SHAPE_TORUS) {
        wfloat lean =
            shape->type == BRZ_SHAPE_CONE ? w_load(of->angle + at) * reach / 360.0f : height;
        made.direction = w3_along(w3_scale(up, w_cos_turns(lean)), out, w_sin_turns(lean));
    }
    if (shape->type == BRZ_SHAPE_TORUS)
        made.position = w3_along(w3_scale(out, radius), made.direction, reach * shape->tube_radius);
    return made;
}

/* One axis is picked, by the length of its edges or the area of its faces. On an edge it alone
   runs free, and on a face it alone is pinned to a side. */
BRZ_INLINE wvec3 box_sample(brz_shape_part from, const measures *of, int at, wuint key)
{
    wfloat lengths[3], weights[3], point[3];
    for (int axis = 0; axis < 3; axis++)
        lengths[axis] = w_abs(w_load(of->size[axis] + at) * w_load(of->scale[axis] + at));
    for (int axis = 0; axis < 3; axis++)
        weights[axis] = from == BRZ_FROM_EDGES ? lengths[axis]
                                               : lengths[(axis + 1) % 3] * lengths[(axis + 2) % 3];
    wfloat draw = w_random(key, PART) * (weights[0] + weights[1] + weights[2]);
    for (int axis = 0; axis < 3; axis++) {
        wmask picked = w_at_most(w_splat(0), draw) & w_less(draw, weights[axis]);
        draw -= weights[axis];
        wfloat free = w_random(key, CORNER + axis) - 0.5f,
               pinned = w_flip_sign(w_splat(0.5f), free);
        point[axis] = from == BRZ_FROM_VOLUME     ? free
                      : from == BRZ_FROM_VERTICES ? pinned
                      : from == BRZ_FROM_EDGES    ? w_select(picked, free, pinned)
                                                  : w_select(picked, pinned, free);
    }
    return w3_mul((wvec3){point[0], point[1], point[2]}, w3_load(of->size, at));
}

static brz_mesh_vertex mesh_point(const brz_emitter *emitter, uint32_t key)
{
    const brz_shape *shape = &emitter->keys->shape;
    const brz_mesh *mesh = shape->mesh.data;
    const double *sums = emitter->shape_weights.items;
    double draw = brz_hash(key, PART) * 0x1p-32;
    int part = 0, count = (int)emitter->shape_weights.count;
    if (count == 0)
        return mesh->vertex_count ? mesh->vertices[(int)(draw * mesh->vertex_count)]
                                  : (brz_mesh_vertex){0};
    for (int left = count; left > 1; left -= left / 2)
        part += sums[part + left / 2 - 1] <= draw * sums[count - 1] ? left / 2 : 0;
    bool edges = shape->from == BRZ_FROM_EDGES;
    float along = brz_random(key, HEIGHT), reach = edges ? 1 : sqrtf(brz_random(key, DEPTH));
    float weights[3] = {reach * (1 - along), reach * along, 1 - reach};
    brz_mesh_vertex point = {0};
    for (int i = 0; i < 3; i++) {
        const brz_mesh_vertex *corner =
            &mesh->vertices[mesh->triangles[edges ? part / 3 : part].vertices[(part + i) % 3]];
        point.position = brz_along(point.position, corner->position, weights[i]);
        point.normal = brz_along(point.normal, corner->normal, weights[i]);
    }
    return point;
}

BRZ_INLINE sample mesh_sample(const brz_emitter *emitter, wuint key)
{
    float columns[6][BRZ_LANES];
    for (int lane = 0; lane < BRZ_LANES; lane++) {
        brz_mesh_vertex point = mesh_point(emitter, key[lane]);
        for (int axis = 0; axis < 3; axis++) {
            columns[axis][lane] = point.position.raw[axis];
            columns[3 + axis][lane] = point.normal.raw[axis];
        }
    }
    return (sample){w3_load(columns, 0), w3_load(columns + 3, 0)};
}

BRZ_INLINE sample any_sample(const brz_emitter *emitter, const measures *of, int at, wuint key,
                             wfloat share)
{
    const brz_shape *shape = &emitter->keys->shape;
    switch (shape->type) {
    case BRZ_SHAPE_POINT:
        return (sample){w3_of(0, 0, 0), any_direction(key, ARC, HEIGHT)};
    case BRZ_SHAPE_BOX:
        return (sample){box_sample(shape->from, of, at, key), w3_of(0, 1, 0)};
    case BRZ_SHAPE_LINE:
        return (sample){w3_scale(w3_of(1, 0, 0), (share - 0.5f) * w_load(of->length + at)),
                        w3_of(0, 1, 0)};
    case BRZ_SHAPE_MESH:
        return mesh_sample(emitter, key);
    default:
        return round_sample(shape, of, at, key, share);
    }
}

/* By a quaternion of any length. */
BRZ_INLINE wvec3 turned(wvec3 v, wvec3 axis, wfloat w)
{
    wfloat scale = 2.0f / w_at_least(w3_dot(axis, axis) + w * w, 1e-30f);
    return w3_along(v, w3_cross(axis, w3_along(w3_cross(axis, v), v, w)), scale);
}

static void turn_all(const brz_value *rotation, const brz_moments *moments, brz_lanes vectors[3])
{
    brz_lanes turn[4];
    brz_values(rotation, moments, rotation->width, turn);
    BRZ_EACH_WIDE (i, moments->count) {
        wvec3 v = w3_load(vectors, i);
        w3_store(vectors, i,
                 rotation->width == 4 ? turned(v, w3_load(turn, i), w_load(turn[3] + i))
                                      : w_in_axes(w_turned_axes(w3_load(turn, i)), v));
    }
}

void brz_sample_shape(const brz_emitter *emitter, const brz_moments *moments,
                      const float *arc_shares, brz_lanes position[3], brz_lanes direction[3])
{
    const brz_shape *shape = &emitter->keys->shape;
    measures of;
    brz_values(&shape->radius, moments, 1, &of.radius);
    brz_values(&shape->angle, moments, 1, &of.angle);
    brz_values(&shape->length, moments, 1, &of.length);
    brz_values(&shape->arc, moments, 1, &of.arc);
    brz_values(&shape->size, moments, 3, of.size);
    brz_values(&shape->scale, moments, 3, of.scale);
    brz_values(&shape->direction, moments, 3, direction);
    BRZ_EACH_WIDE (i, moments->count) {
        wuint key = (wuint)wi_load(moments->key + i);
        wfloat share =
            shape->arc_mode == BRZ_ARC_RANDOM ? w_random(key, ARC) : w_load(arc_shares + i);
        if (shape->arc_step > 0)
            share = w_floor(share / shape->arc_step + 1e-4f) * shape->arc_step;
        sample made = any_sample(emitter, &of, i, key, share);
        wvec3 way = w3_unit(shape->direction.width ? w3_load(direction, i) : made.direction);
        if (shape->scatter > 0)
            way = w3_unit(w3_along(w3_scale(way, w_splat(1 - shape->scatter)),
                                   any_direction(key, SCATTER_AROUND, SCATTER_HEIGHT),
                                   w_splat(shape->scatter)));
        w3_store(position, i, w3_mul(made.position, w3_load(of.scale, i)));
        w3_store(direction, i, way);
    }
    if (!brz_value_is(&shape->rotation, 0)) {
        turn_all(&shape->rotation, moments, position);
        turn_all(&shape->rotation, moments, direction);
    }
    brz_lanes shift[3];
    brz_values(&shape->position, moments, 3, shift);
    BRZ_EACH_WIDE (i, moments->count)
        w3_store(position, i, w3_add(w3_load(position, i), w3_load(shift, i)));
}

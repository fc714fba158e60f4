/* Turns particles into quads and meshes. */
#include "sim/looks.h"
#include "sim/wide_pose.h"

/* With this unit Z, and X as level as can be. */
BRZ_INLINE waxes facing(wvec3 z, wvec3 up, wvec3 x_otherwise)
{
    wvec3 x = w3_unit_or(w3_cross(up, z), x_otherwise);
    return (waxes){x, w3_cross(z, x), z};
}

BRZ_INLINE waxes base_axes(const brz_emitter *emitter, const brz_particle_batch *batch,
                           const brz_camera *camera, const brz_looks *looks, int at)
{
    waxes world = {w3_of(1, 0, 0), w3_of(0, 1, 0), w3_of(0, 0, 1)};
    waxes screen = {w3_splat(camera->right.raw), w3_splat(camera->up.raw),
                    w3_splat(glms_vec3_negate(camera->forward).raw)};
    wvec3 sight = w3_sub(w3_splat(camera->eye.raw), w3_load(looks->position, at));
    wvec3 to_eye = camera->parallel ? screen.z : w3_unit_or(sight, screen.z);
    brz_facing mode = emitter->keys->facing;
    switch (mode) {
    case BRZ_FACE_SCREEN:
        return screen;
    case BRZ_FACE_EYE:
        return facing(to_eye, screen.y, screen.x);
    case BRZ_FACE_HORIZONTAL:
        return (waxes){world.x, w3_of(0, 0, -1), world.y};
    case BRZ_FACE_VERTICAL:
    case BRZ_FACE_UPRIGHT_EYE: {
        wvec3 x =
            w3_unit_or(w3_cross(world.y, mode == BRZ_FACE_VERTICAL ? screen.z : to_eye), screen.x);
        return (waxes){x, world.y, w3_cross(x, world.y)};
    }
    case BRZ_FACE_STRETCHED: {
        wvec3 x = w3_unit_or(w3_load(looks->velocity, at), world.x);
        wvec3 y = w3_unit_or(w3_cross(to_eye, x), screen.y);
        return (waxes){x, y, w3_cross(x, y)};
    }
    case BRZ_FACE_VELOCITY:
        return facing(w3_unit_or(w3_load(looks->velocity, at), world.z), world.y, world.x);
    case BRZ_FACE_LOCAL: {
        /* The size already has their mean length. */
        waxes home = w_home_axes(emitter->showing, batch, at);
        wfloat shrink = 1.0f / w_at_least(w_axes_scale(home), 1e-15f);
        return (waxes){w3_scale(home.x, shrink), w3_scale(home.y, shrink),
                       w3_scale(home.z, shrink)};
    }
    default:
        return world;
    }
}

static void orient_billboards(const brz_emitter *emitter, const brz_camera *camera,
                              brz_looks *looks)
{
    const float *pivot = emitter->keys->pivot;
    bool pivoted = pivot[0] != 0 || pivot[1] != 0 || pivot[2] != 0;
    BRZ_EACH_WIDE (i, emitter->angled || pivoted ? looks->moments.count : 0) {
        wfloat turns = emitter->angled ? w_fract(w_load(looks->angle[2] + i) / 360.0f) : w_splat(0);
        w_store(looks->angle[2] + i, turns);
        if (!pivoted)
            continue;
        wvec3 arm = w3_mul(w3_splat(pivot), w3_load(looks->size, i));
        wfloat sine = w_sin_turns(turns), cosine = w_cos_turns(turns);
        wvec3 position =
            w3_along(w3_load(looks->position, i), w3_splat(camera->forward.raw), arm.z);
        position = w3_along(position, w3_splat(camera->right.raw), arm.y * sine - arm.x * cosine);
        w3_store(looks->position, i,
                 w3_along(position, w3_splat(camera->up.raw), -arm.x * sine - arm.y * cosine));
    }
}

void BRZ_KERNEL(brz_orient)(const brz_emitter *emitter, const brz_particle_batch *batch,
                            const brz_camera *camera, brz_looks *looks, brz_lanes axes[9])
{
    const brz_emitter_keys *keys = emitter->keys;
    if (!axes) {
        orient_billboards(emitter, camera, looks);
        return;
    }
    BRZ_EACH_WIDE (i, batch->count) {
        waxes own = base_axes(emitter, batch, camera, looks, i);
        wvec3 size = w3_load(looks->size, i), position = w3_load(looks->position, i);
        if (keys->facing == BRZ_FACE_STRETCHED) {
            wfloat length = size.x * (keys->stretch.length +
                                      keys->stretch.per_speed * w_load(looks->speed + i));
            length = w_clamp(length, -1e7f, 1e7f);
            position =
                w3_along(position, own.x, (size.x - length) * (0.5f * keys->stretch.trailing));
            size.x = length;
        }
        if (emitter->angled)
            own = w_axes_within(own, w_turned_axes(w3_load(looks->angle, i)));
        own = (waxes){w3_scale(own.x, size.x), w3_scale(own.y, size.y), w3_scale(own.z, size.z)};
        w3_store(looks->position, i, w3_sub(position, w_in_axes(own, w3_splat(keys->pivot))));
        w3_store(axes, i, own.x);
        w3_store(axes + 3, i, own.y);
        w3_store(axes + 6, i, own.z);
    }
}

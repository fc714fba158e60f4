#include "scene/camera.h"
#include "scene/reader.h"

bool brz_read_aim(brz_reader *reader, const brz_field *field, const cJSON *json,
                  const brz_path *path, void *member)
{
    (void)field;
    const brz_field name = {.type = BRZ_REFERENCE, .refers_to = BRZ_TO_OBJECT};
    const brz_field point = {.type = BRZ_VEC3, .forms = BRZ_KEYS};
    brz_aim *aim = member;
    return cJSON_IsString(json) ? brz_read_field(reader, &name, json, path, &aim->object)
                                : brz_read_value(reader, &point, json, path, &aim->point);
}

static bool finish_camera(brz_reader *reader, const cJSON *json, const brz_path *path, void *item)
{
    brz_camera_keys *camera = item;
    camera->last_reference = reader->references;
    if (camera->far <= camera->near)
        return brz_reject(reader, BRZ_STEP(path, "far"), "must be more than \"near\"");
    if (!brz_aim_given(&camera->aim) &&
        (brz_json_get(json, "orbit") || brz_json_get(json, "orbit_speed")))
        return brz_reject(reader, path, "an orbit needs \"look_at\", which is its centre");
    if (camera->follow_rotation && !camera->follow.name)
        return brz_reject(reader, BRZ_STEP(path, "follow_rotation"), "needs \"follow\"");
    if (camera->lag > 0 && !camera->follow.name && !camera->aim.object.name)
        return brz_reject(reader, BRZ_STEP(path, "lag"),
                          "needs \"follow\", or an object's name in \"look_at\"");
    return true;
}

#define BRZ_STRUCT brz_camera_keys
static const brz_field fields[] = {
    {BRZ_KEY(position), BRZ_VEC3, "[0, 0, 0]", "Where the eye is.", .forms = BRZ_KEYS},
    {BRZ_KEY_AS("look_at", aim), BRZ_CUSTOM, NULL,
     "The point in the middle of the picture, which takes `keys`, or an object's name.",
     BRZ_AIM_READER},
    {BRZ_KEY(up), BRZ_VEC3, "[0, 1, 0]", "The way that is up in the picture.", .forms = BRZ_KEYS,
     .rival = "rotation"},
    {BRZ_KEY(rotation), BRZ_ROTATION, NULL, "In place of `look_at`. Unrotated, it looks along −Z.",
     .forms = BRZ_KEYS, .rival = "look_at"},
    {BRZ_KEY(roll), BRZ_NUMBER, "0", "Tilts the camera counter-clockwise.", .forms = BRZ_KEYS},
    {BRZ_KEY(orbit), BRZ_NUMBER, "0",
     "Swings the eye this many degrees counter-clockwise about `up`, around `look_at`.",
     .forms = BRZ_KEYS},
    {BRZ_KEY(orbit_speed), BRZ_NUMBER, "0", "Degrees a second around `look_at`, added to `orbit`.",
     BRZ_RANGE(-1e6, 1e6)},
    {BRZ_KEY(follow), BRZ_REFERENCE, NULL,
     "An object from which `position` and a `look_at` point are measured.",
     .refers_to = BRZ_TO_OBJECT},
    {BRZ_KEY(follow_rotation), BRZ_BOOL, "false",
     "The camera also turns with the object in `follow`."},
    {BRZ_KEY(lag), BRZ_NUMBER, "0",
     "`follow`, and an object in `look_at`, use its mean position over this many seconds.",
     BRZ_RANGE(0, 3600)},
    {BRZ_KEY(fov), BRZ_NUMBER, "60", "The vertical field of view.", BRZ_RANGE(0.1, 179),
     .forms = BRZ_KEYS},
    {BRZ_KEY(ortho_height), BRZ_NUMBER, NULL,
     "In place of `fov`: a parallel view, this many blocks high.", BRZ_RANGE(0.001, 1e6),
     .forms = BRZ_KEYS},
    {BRZ_KEY(near), BRZ_NUMBER, "0.05", "The least depth drawn.", BRZ_RANGE(0.001, 1e6)},
    {BRZ_KEY(far), BRZ_NUMBER, "1000", "The greatest depth drawn.", BRZ_RANGE(0.01, 1e6)},
    {0},
};

const brz_table brz_camera_table = {"camera", "The point of view.", sizeof(brz_camera_keys), fields,
                                    .finish = finish_camera};

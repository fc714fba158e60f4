#include "light/probe.h"
#include "light/shadow.h"
#include "light/shine.h"

static float visibility(const brz_lighting *lighting, const brz_lamp *lamp, const brz_hull *hull)
{
    brz_casters store = {0};
    brz_shadow shadow = {.state = BRZ_SHADOW_CLEAR};
    if (lamp->shadowed && !lighting->screen_shadows)
        shadow = brz_shadow_narrow(
            &store, lighting, lamp,
            (brz_shadow){.state = BRZ_SHADOW_UNKNOWN, .radius = lamp->source_radius}, hull,
            INT32_MAX);
    BRZ_ALIGNED float seen[BRZ_HULL_POINTS] = {shadow.state == BRZ_SHADOW_CLEAR};
    BRZ_ALIGNED const float just_first[BRZ_HULL_POINTS] = {1};
    const float *const position[] = {hull->points[0], hull->points[1], hull->points[2]};
    if (shadow.state == BRZ_SHADOW_PARTIAL && brz_shadow_is_crowded(&store, lamp, shadow, hull))
        brz_traced_visibility(&store, lighting, lamp, shadow.radius, position, just_first,
                              BRZ_HULL_POINTS, seen);
    else if (shadow.state == BRZ_SHADOW_PARTIAL)
        brz_shadow_visibility(&store, lamp, shadow, hull, position, BRZ_HULL_POINTS, seen);
    brz_casters_free(&store);
    return seen[0];
}

brz_probe BRZ_KERNEL(brz_probe_lamp)(const brz_lighting *lighting, const brz_lamp *lamp,
                                     vec3s point)
{
    brz_hull hull;
    w_hull_of_box(&hull, (brz_box){point, point});
    wvec3 towards = w_towards(lamp, w3_splat(point.raw)), power = w3_splat(lamp->power.raw);
    wfraction falloff = w_falloff(lamp, w3_dot(towards, towards));
    brz_lamp endless = *lamp; /* so that visibility means something out of range too */
    endless.range = 1e18f;
    brz_probe probe = {lamp->light,
                       falloff.over[0] / falloff.under[0],
                       w_cone(lamp, w3_unit(towards), &power)[0],
                       visibility(lighting, &endless, &hull),
                       {{0}}};
    probe.arriving = glms_vec3_scale(brz_vec3(power.x[0], power.y[0], power.z[0]),
                                     probe.falloff * probe.cone * probe.visibility);
    return probe;
}

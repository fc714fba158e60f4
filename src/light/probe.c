#include "light/probe.h"

#include "light/instances.h"

int brz_probe_lights(const brz_scene *scene, const brz_snapshot *snapshot, vec3s point,
                     brz_arena *arena, brz_probe **probes)
{
    brz_instances instances = {0};
    brz_lighting lighting = {0};
    brz_instances_update(&instances, scene, snapshot);
    brz_lighting_prepare(&lighting, scene, snapshot, &instances.occluding, true);
    size_t total = snapshot->lights.count;
    brz_probe *sums = brz_arena_alloc(arena, total, sizeof *sums);
    brz_light *lights = brz_arena_alloc(arena, total, sizeof *lights);
    int *cells = brz_arena_alloc(arena, total, sizeof *cells), count = 0;
    for (size_t i = 0; i < lighting.lamps.count; i++) {
        const brz_lamp *lamp = &lighting.lamps.items[i];
        size_t index = lamp->light - snapshot->lights.items;
        brz_probe part = BRZ_DISPATCH(brz_probe_lamp)(&lighting, lamp, point), *sum = &sums[index];
        float share = 1.0f / ++cells[index];
        lights[index] = *lamp->light;
        lights[index].shadowed = lamp->shadowed;
        *sum = (brz_probe){&lights[index], sum->falloff + (part.falloff - sum->falloff) * share,
                           sum->cone + (part.cone - sum->cone) * share,
                           sum->visibility + (part.visibility - sum->visibility) * share,
                           glms_vec3_add(sum->arriving, part.arriving)};
    }
    for (size_t i = 0; i < total; i++)
        if (cells[i])
            sums[count++] = sums[i];
    brz_lighting_free(&lighting);
    brz_instances_free(&instances);
    *probes = sums;
    return count;
}

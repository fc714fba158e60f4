/* Air varies slowly across the screen, so rays are traced on a lattice, which is refined wherever
   its values do not lie on a smooth curve. */
#include "light/air.h"
#include "light/lattice.h"
#include "light/scatter.h"
#include "light/shine.h"

enum { EXACT_SIZE = 4 };

struct brz_air {
    const brz_lighting *lighting;
    brz_glow_source *sources;
    int source_count;
    brz_passage *passages;
    int passage_count;
};

typedef float lattice[BRZ_AIR_CHANNELS][BRZ_LATTICE];

/* Traces `count` rays; channel c of ray i goes to result[c·stride + i]. */
static void trace(brz_air *air, int count, const float *x, const float *y, const float *depth,
                  float *result, int stride)
{
    const brz_lighting *lighting = air->lighting;
    BRZ_EACH_WIDE (i, count) {
        wray ray = w_ray(&lighting->view, w_load(x + i), w_load(y + i));
        wfloat length = w_sqrt(w3_dot(ray.step, ray.step)), transmittance;
        wsight sight = {ray.origin, w3_scale(ray.step, 1.0f / length), w_load(depth + i) * length};
        wvec3 glow = {0};
        brz_fog_trace(air->passages, air->passage_count, &sight, &transmittance);
        for (const brz_passage *passage = air->passages;
             passage < air->passages + air->passage_count; passage++) {
            if (!passage->crossed)
                continue;
            glow = w3_add(glow, w3_scale(w3_splat(passage->fog->emission.raw),
                                         passage->scattering[BRZ_FOG_STEPS]));
            for (int k = 0; k < air->source_count; k++)
                brz_scatter(&air->sources[k], &sight, passage, lighting->scattering, &glow);
        }
        for (int k = 0; k < air->source_count; k++)
            if (air->sources[k].lamp->light->volumetric > 0)
                brz_scatter(&air->sources[k], &sight, NULL, lighting->scattering, &glow);
        w3_store_at(result + i, result + stride + i, result + 2 * stride + i, glow);
        w_store(result + BRZ_AIR_LOSS * stride + i, 1.0f - transmittance);
    }
}

/* Whether a lamp's core, or the narrow start of its beam, could fall between the lattice's rays. */
static bool hides_detail(const brz_air *air, brz_rect patch)
{
    const brz_viewport *view = &air->lighting->view;
    float size = (float)BRZ_MAX(patch.right - patch.left, patch.bottom - patch.top);
    for (int k = 0; k < air->source_count; k++) {
        const brz_lamp *lamp = air->sources[k].lamp;
        if (lamp->sun || lamp->depth < view->camera.near)
            continue;
        vec3s at = brz_view_point(&view->camera, lamp->position);
        float scale = brz_pixels_per_block(view, at.z);
        float x = 0.5f * (patch.left + patch.right) - (view->centre[0] + at.x * scale);
        float y = 0.5f * (patch.top + patch.bottom) - (view->centre[1] - at.y * scale);
        if (x * x + y * y < size * size)
            return true;
        if (!lamp->cone || lamp->cos_outer < 0.7f)
            continue;
        vec3s axis = brz_view_direction(&view->camera, lamp->direction);
        if (!view->camera.parallel)
            axis = brz_along(axis, at, -axis.z / at.z);
        axis = brz_unit(brz_vec3(axis.x, -axis.y, 0), brz_vec3(0, 0, 0));
        float along = x * axis.x + y * axis.y;
        if (along > 0 && along * lamp->sin_outer < 0.5f * size &&
            fabsf(x * axis.y - y * axis.x) < size)
            return true;
    }
    return false;
}

/* A cubic's third differences are its last term: where they are small, so is the error. */
static bool is_smooth(const lattice values, float tolerance)
{
    for (int c = 0; c < BRZ_AIR_CHANNELS; c++) {
        const float *v = values[c];
        /* Bright glow saturates, which hides errors in it. */
        float allowed = 16 * tolerance * (c == BRZ_AIR_LOSS ? 1 : 1 + 3 * v[5]);
        for (int i = 0; i < 4; i++)
            if (fabsf(v[4 * i + 3] - v[4 * i] - 3 * (v[4 * i + 2] - v[4 * i + 1])) > allowed ||
                fabsf(v[12 + i] - v[i] - 3 * (v[8 + i] - v[4 + i])) > allowed)
                return false;
    }
    return true;
}

/* Fills the pixels of `patch`, a square in `block`. */
static void fill_patch(brz_air *air, brz_rect block, brz_rect patch, brz_slope nearness,
                       brz_air_pixels result)
{
    const brz_viewport *view = &air->lighting->view;
    int size = patch.right - patch.left;
    bool exact = size == EXACT_SIZE;
    if (exact || !hides_detail(air, patch)) {
        BRZ_ALIGNED float x[BRZ_LATTICE], y[BRZ_LATTICE], depth[BRZ_LATTICE];
        BRZ_ALIGNED lattice values;
        /* The lattice of the patch less a pixel, moved by a half, is on the pixels' centres. */
        brz_rect spanned = {patch.left, patch.top, patch.right - exact, patch.bottom - exact};
        BRZ_EACH_WIDE (i, BRZ_LATTICE) {
            wfloat across, down;
            w_lattice_pixels(view, spanned, i, &across, &down);
            across += 0.5f * exact, down += 0.5f * exact;
            w_store(x + i, across), w_store(y + i, down);
            w_store(depth + i, w_nearness(&view->camera, w_slope(nearness, across, down)));
        }
        trace(air, BRZ_LATTICE, x, y, depth, values[0], BRZ_LATTICE);
        bool smooth = !exact && is_smooth(values, air->lighting->tolerance);
        if (smooth && size == BRZ_BLOCK) {
            w_lattice_expand(BRZ_AIR_CHANNELS, values, patch, patch, result);
            return;
        }
        if (exact || smooth) {
            BRZ_ALIGNED brz_air_pixels pixels;
            if (smooth)
                w_lattice_expand(BRZ_AIR_CHANNELS, values, patch, patch, pixels);
            int corner = (patch.top - block.top) * BRZ_BLOCK + patch.left - block.left;
            for (int c = 0; c < BRZ_AIR_CHANNELS; c++)
                for (int row = 0; row < size; row++)
                    for (int column = 0; column < size; column++)
                        result[c][corner + row * BRZ_BLOCK + column] =
                            exact ? values[c][row * size + column]
                                  : pixels[c][row * BRZ_BLOCK + column];
            return;
        }
    }
    for (int i = 0, half = size / 2; i < 4; i++) {
        int left = patch.left + i % 2 * half, top = patch.top + i / 2 * half;
        fill_patch(air, block, (brz_rect){left, top, left + half, top + half}, nearness, result);
    }
}

void brz_air_to_plane(brz_air *air, brz_rect block, brz_slope nearness, brz_air_pixels result)
{
    fill_patch(air, block, block, nearness, result);
}

void brz_air_to_depths(brz_air *air, brz_rect block, int count, const int32_t *pixels,
                       const float *depths, brz_air_pixels result)
{
    const brz_viewport *view = &air->lighting->view;
    BRZ_ALIGNED float x[BRZ_BLOCK_PIXELS], y[BRZ_BLOCK_PIXELS];
    BRZ_EACH_WIDE (i, count) {
        wfloat across, down;
        w_pixel_centres(view, block, wi_load(pixels + i), &across, &down);
        w_store(x + i, across), w_store(y + i, down);
    }
    trace(air, count, x, y, depths, result[0], BRZ_BLOCK_PIXELS);
}

/* A tile's four corner rays. */
typedef struct bundle {
    vec3s origins[4], steps[4];
} bundle;

static brz_box bundle_box(const bundle *rays, float from, float to)
{
    brz_box box = brz_box_empty();
    for (int i = 0; i < 8; i++)
        box = brz_box_with(box,
                           brz_along(rays->origins[i / 2], rays->steps[i / 2], i % 2 ? to : from));
    return box;
}

static void find_casters(brz_tile_lights *lights, const bundle *rays, float from, float to,
                         brz_glow_source *source)
{
    const brz_lamp *lamp = source->lamp;
    brz_box box = bundle_box(rays, BRZ_MAX(from, lamp->depth - lamp->range),
                             BRZ_MIN(to, lamp->depth + lamp->range));
    brz_fan fan;
    for (int i = 0; i < 4; i++) {
        fan.origins[i] = rays->origins[i];
        fan.normals[i] = glms_vec3_cross(
            rays->steps[i],
            lamp->sun ? lamp->position : glms_vec3_sub(lamp->position, rays->origins[i]));
    }
    brz_marks marks = brz_mark(lights);
    brz_casters_in_fan(&lights->casters, lights->lighting, lamp, &box, &fan);
    source->caster_count = (int)(lights->casters.casters.count - marks.casters);
    brz_caster *kept = brz_arena_aligned(&lights->air, source->caster_count, sizeof *kept);
    for (int i = 0; i < source->caster_count; i++)
        kept[i] = lights->casters.casters.items[marks.casters + i];
    source->casters = kept;
    brz_release(lights, marks);
}

brz_air *brz_air_begin(brz_tile_lights *lights, brz_rect tile, float depth)
{
    const brz_lighting *lighting = lights->lighting;
    const brz_viewport *view = &lighting->view;
    const brz_snapshot *snapshot = lighting->snapshot;
    brz_air *air = brz_arena_alloc(&lights->air, 1, sizeof *air);
    air->lighting = lighting;
    air->passages = brz_arena_aligned(&lights->air, snapshot->fogs.count, sizeof(brz_passage));
    air->sources = brz_arena_alloc(&lights->air, lights->lamps.count, sizeof(brz_glow_source));
    float fog_starts = depth, fog_ends = 0;
    for (size_t i = 0; i < snapshot->fogs.count; i++) {
        const brz_fog *fog = &snapshot->fogs.items[i];
        const vec3s *axes = fog->pose.axes.col;
        float radius =
            (glms_vec3_norm(axes[0]) + glms_vec3_norm(axes[1]) + glms_vec3_norm(axes[2])) / 2;
        if (!brz_rect_sees(view, tile, fog->pose.position, radius) ||
            !brz_passage_init(&air->passages[air->passage_count], fog, lighting))
            continue;
        air->passage_count++;
        float centre = brz_view_point(&view->camera, fog->pose.position).z;
        fog_starts = BRZ_MIN(fog_starts, BRZ_MAX(centre - radius, 0));
        fog_ends = BRZ_MAX(fog_ends, BRZ_MIN(centre + radius, depth));
    }
    wray corners =
        w_ray(view, (wfloat){tile.left, tile.right, tile.left, tile.right} - view->centre[0],
              (wfloat){tile.top, tile.top, tile.bottom, tile.bottom} - view->centre[1]);
    bundle rays;
    for (int i = 0; i < 4; i++) {
        rays.origins[i] = brz_vec3(corners.origin.x[i], corners.origin.y[i], corners.origin.z[i]);
        rays.steps[i] = brz_vec3(corners.step.x[i], corners.step.y[i], corners.step.z[i]);
    }
    for (size_t i = 0; i < lights->lamps.count; i++) {
        const brz_lamp *lamp = lights->lamps.items[i];
        float from = lamp->light->volumetric > 0 ? 0 : fog_starts,
              to = lamp->light->volumetric > 0 ? depth : fog_ends;
        if (from >= to || lamp->depth - lamp->range > to || lamp->depth + lamp->range < from)
            continue;
        brz_glow_source *source = &air->sources[air->source_count++];
        source->lamp = lamp;
        if (lamp->shadowed && !lighting->screen_shadows)
            find_casters(lights, &rays, from, to, source);
    }
    return air->source_count || air->passage_count ? air : NULL;
}

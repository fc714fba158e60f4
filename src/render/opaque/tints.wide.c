/* Geometry lights. */
#include "render/opaque/spots.h"

#include "light/hull.h"

/* The radius of a sphere that holds the light. Its facets lie at `radius`, their corners beyond. */
static float reach_of(const brz_tint *tint)
{
    return tint->radius * (tint->facets ? 1 + 9.0f / tint->facets : 1);
}

void brz_find_tints(brz_tile_surroundings *around, brz_rect rect)
{
    const brz_snapshot *snapshot = around->frame->snapshot;
    brz_rect fringed = {rect.left - 1, rect.top - 1, rect.right + 1, rect.bottom + 1};
    around->tints =
        brz_arena_aligned(&around->lights->air, snapshot->tints.count, sizeof(brz_tint *));
    around->tint_count = 0;
    for (size_t i = 0; i < snapshot->tints.count; i++) {
        const brz_tint *tint = &snapshot->tints.items[i];
        if (brz_rect_sees(&around->frame->view, fringed, tint->pose.position, reach_of(tint)))
            around->tints[around->tint_count++] = tint;
    }
}

/* The facets' normals wind round a sphere in a sunflower's spiral, which spaces them evenly. */
static void facet_normals(const brz_tint *tint, float normals[3][BRZ_MAX_FACETS])
{
    const vec3s *axes = tint->pose.axes.col;
    BRZ_EACH_WIDE (i, tint->facets) {
        wfloat index = w_from_int(wi_lanes() + i),
               y = 1.0f - (2.0f * index + 1.0f) / (float)tint->facets;
        wfloat ring = w_sqrt(w_at_least(1.0f - y * y, 0)), turns = index * (float)BRZ_GOLDEN_TURN;
        wvec3 level = w3_along(w3_scale(w3_splat(axes[0].raw), ring * w_cos_turns(turns)),
                               w3_splat(axes[2].raw), ring * w_sin_turns(turns));
        w3_store(normals, i, w3_along(level, w3_splat(axes[1].raw), y));
    }
}

static void apply_tint(const brz_frame *frame, const brz_tint *tint, brz_spots *spots)
{
    BRZ_ALIGNED float normals[3][BRZ_MAX_FACETS];
    facet_normals(tint, normals);
    BRZ_EACH_WIDE (i, spots->count) {
        wvec3 offset = w3_sub(w3_load(spots->position, i), w3_splat(tint->pose.position.raw));
        wfloat distance = tint->facets ? w_splat(0) : w3_length(offset);
        for (int k = 0; k < tint->facets; k++)
            distance = w_max(offset.x * normals[0][k] + offset.y * normals[1][k] +
                                 offset.z * normals[2][k],
                             distance);
        wfloat pixels = frame->view.camera.parallel ? w_splat(frame->view.focal)
                                                    : frame->view.focal / w_load(spots->depth + i);
        for (int band = 1; band <= tint->bands; band++) {
            wfloat inside = tint->radius * band / tint->bands - distance;
            wfloat share = frame->antialiased ? w_saturate(inside * pixels * 0.7f + 0.5f)
                                              : w_keep(w_positive(inside), w_splat(1));
            for (int c = 0; c < 3; c++) {
                wfloat color = w_load(spots->color[c] + i);
                w_store(spots->color[c] + i,
                        color + w_at_least(1.0f - color, 0) * (share * tint->color.raw[c]));
            }
        }
    }
}

void brz_apply_tints(const brz_tile_surroundings *around, brz_spots *spots)
{
    brz_box box =
        w_bounds((const float *[]){spots->position[0], spots->position[1], spots->position[2]},
                 NULL, spots->count);
    float pixel = 1 / brz_pixels_per_block(&around->frame->view, spots->depth[0]);
    for (int i = 0; i < around->tint_count; i++) {
        const brz_tint *tint = around->tints[i];
        float reach = reach_of(tint) + pixel;
        if (tint->radius > 0 &&
            w_box_distance_squared(&box, w3_splat(tint->pose.position.raw))[0] < reach * reach)
            apply_tint(around->frame, tint, spots);
    }
}

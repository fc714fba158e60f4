/* Air varies slowly across the screen, so rays are traced on a lattice. Each lamp's glow is refined
   wherever its values there do not lie on a smooth curve. */
#include "light/air.h"
#include "light/lattice.h"
#include "light/plane.h"
#include "light/scatter.h"
#include "light/shine.h"

enum { EXACT_SIZE = 4, QUADRANT = 2 * BRZ_BLOCK };

/* In a picture with fewer rows, thin shafts could slip through a quadrant's lattice. */
enum { QUADRANT_ROWS = 700 };

typedef float lattice[BRZ_AIR_CHANNELS][BRZ_LATTICE];

/* A square of pixels, the sum of what is smooth over it, and the terms that are not. Term 0 is the
   fogs' own glow and loss, and the others are the lamps. */
typedef struct patch {
    BRZ_ALIGNED lattice values;
    brz_rect rect;
    int *pending, pending_count;
} patch;

struct brz_air {
    patch quadrants[4]; /* of the tile, kept for as long as blocks of the same plane come */
    brz_slope plane;
    unsigned quadrants_known;
    const brz_lighting *lighting;
    brz_rect tile;
    brz_glow_source *sources; /* by term */
    int term_count, *all_terms;
    int *pending[2]; /* for a block, and for a quarter of it */
    lattice *traced;
    brz_passage *passages;
    int passage_count;
};

BRZ_INLINE wsight follow_rays(brz_air *air, wfloat x, wfloat y, wfloat depth, wfloat *loss)
{
    wray ray = w_ray(&air->lighting->view, x, y);
    wfloat length = w_sqrt(w3_dot(ray.step, ray.step)), transmittance = w_splat(1);
    wsight sight = {ray.origin, w3_scale(ray.step, 1.0f / length), depth * length};
    if (air->passage_count)
        brz_fog_trace(air->passages, air->passage_count, &sight, &transmittance);
    *loss = 1.0f - transmittance;
    return sight;
}

static void add_term(const brz_air *air, int term, const wsight *sight, wvec3 *glow)
{
    float scattering = air->lighting->scattering;
    for (const brz_passage *passage = air->passages; passage < air->passages + air->passage_count;
         passage++) {
        if (passage->crossed && term)
            brz_scatter(&air->sources[term], sight, passage, scattering, glow);
        else if (passage->crossed)
            *glow = w3_add(*glow, w3_scale(w3_splat(passage->fog->emission.raw),
                                           passage->scattering[BRZ_FOG_STEPS]));
    }
    if (term && air->sources[term].lamp->light->volumetric > 0)
        brz_scatter(&air->sources[term], sight, NULL, scattering, glow);
}

/* Whether a lamp's core, or the narrow start of its beam, could fall between the lattice's rays. */
static bool hides_detail(const brz_viewport *view, const brz_lamp *lamp, brz_rect rect)
{
    if (!lamp || lamp->sun || lamp->depth < view->camera.near)
        return false;
    vec3s at = brz_view_point(&view->camera, lamp->position);
    float scale = brz_pixels_per_block(view, at.z), size = (float)(rect.right - rect.left);
    float x = 0.5f * (rect.left + rect.right) - (view->centre[0] + at.x * scale);
    float y = 0.5f * (rect.top + rect.bottom) - (view->centre[1] - at.y * scale);
    if (x * x + y * y < size * size)
        return true;
    if (!lamp->cone || lamp->cos_outer < 0.7f)
        return false;
    vec3s axis = brz_view_direction(&view->camera, lamp->direction);
    if (!view->camera.parallel)
        axis = brz_along(axis, at, -axis.z / at.z);
    axis = brz_unit(brz_vec3(axis.x, -axis.y, 0), brz_vec3(0, 0, 0));
    float along = x * axis.x + y * axis.y;
    return along > 0 && along * lamp->sin_outer < 0.5f * size &&
           fabsf(x * axis.y - y * axis.x) < size;
}

/* A cubic's third differences are its last term: where they are small, so is the error. Reads a
   vector past the lattice. */
static bool is_smooth(const lattice values, float tolerance)
{
    wmask rough = w_first(0);
    for (int c = 0; c < BRZ_AIR_CHANNELS; c++) {
        BRZ_EACH_WIDE (i, BRZ_LATTICE) {
            const float *v = values[c] + i;
            wfloat first = w_load(v),
                   across = w_load(v + 3) - first - 3.0f * (w_load(v + 2) - w_load(v + 1));
            wfloat down = w_load(v + 12) - first - 3.0f * (w_load(v + 8) - w_load(v + 4));
            /* Bright glow saturates, which hides errors in it. */
            wfloat allowed =
                12 * tolerance * (c == BRZ_AIR_LOSS ? w_splat(1) : 1.0f + 3.0f * first);
            rough |= (wi_equal(wi_lanes() & 3, wi_splat(0)) & w_less(allowed, w_abs(across))) |
                     (w_first(4 - i) & w_less(allowed, w_abs(down)));
        }
    }
    return !w_any(rough);
}

/* Traces the listed terms into air->traced: on the lattice, or in the smallest patches at the
   centres of the pixels. */
static void trace(brz_air *air, brz_rect rect, const int *terms, int count)
{
    const brz_viewport *view = &air->lighting->view;
    bool exact = rect.right - rect.left == EXACT_SIZE;
    rect.right -= exact, rect.bottom -= exact;
    BRZ_EACH_WIDE (i, BRZ_LATTICE) {
        wfloat x, y, loss;
        w_lattice_pixels(view, rect, i, &x, &y);
        x += 0.5f * exact, y += 0.5f * exact;
        wsight sight =
            follow_rays(air, x, y, w_nearness(&view->camera, w_slope(air->plane, x, y)), &loss);
        for (int k = 0; k < count; k++) {
            wvec3 glow = {0};
            add_term(air, terms[k], &sight, &glow);
            w3_store(air->traced[k], i, glow);
            w_store(air->traced[k][BRZ_AIR_LOSS] + i, terms[k] ? w_splat(0) : loss);
        }
    }
}

static void add_lattice(lattice sum, const lattice values)
{
    for (int c = 0; c < BRZ_AIR_CHANNELS; c++)
        BRZ_EACH_WIDE (i, BRZ_LATTICE)
            w_store(sum[c] + i, w_load(sum[c] + i) + w_load(values[c] + i));
}

/* Adds the terms that are smooth to the patch, and leaves the others pending in it. */
static void sift(brz_air *air, patch *part, const int *terms, int count)
{
    trace(air, part->rect, terms, count);
    part->pending_count = 0;
    for (int k = 0; k < count; k++) {
        if (is_smooth(air->traced[k], air->lighting->tolerance) &&
            !hides_detail(&air->lighting->view, air->sources[terms[k]].lamp, part->rect))
            add_lattice(part->values, air->traced[k]);
        else
            part->pending[part->pending_count++] = terms[k];
    }
}

static void add_pixels(brz_rect block, brz_rect rect, const float *values, int pitch,
                       int plane_size, brz_air_pixels result)
{
    int corner = (rect.top - block.top) * BRZ_BLOCK + rect.left - block.left,
        size = rect.right - rect.left;
    for (int c = 0; c < BRZ_AIR_CHANNELS; c++) {
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column += 4) {
                typedef float four __attribute__((vector_size(16)));
                *(four *)&result[c][corner + row * BRZ_BLOCK + column] +=
                    *(const four *)&values[c * plane_size + row * pitch + column];
            }
        }
    }
}

/* Adds a patch's pending terms to its pixels, a quarter at a time. */
static void refine(brz_air *air, brz_rect block, const patch *whole, brz_air_pixels result)
{
    int half = (whole->rect.right - whole->rect.left) / 2;
    for (int i = 0; whole->pending_count && i < 4; i++) {
        int left = whole->rect.left + i % 2 * half, top = whole->rect.top + i / 2 * half;
        patch part = {.rect = {left, top, left + half, top + half}, .pending = air->pending[1]};
        if (half == EXACT_SIZE) {
            trace(air, part.rect, whole->pending, whole->pending_count);
            for (int k = 0; k < whole->pending_count; k++)
                add_lattice(part.values, air->traced[k]);
            add_pixels(block, part.rect, part.values[0], EXACT_SIZE, BRZ_LATTICE, result);
            continue;
        }
        sift(air, &part, whole->pending, whole->pending_count);
        if (part.pending_count < whole->pending_count) {
            BRZ_ALIGNED brz_air_pixels pixels;
            w_lattice_expand(BRZ_AIR_CHANNELS, part.values, part.rect, part.rect, pixels);
            add_pixels(block, part.rect, pixels[0], BRZ_BLOCK, BRZ_BLOCK_PIXELS, result);
        }
        refine(air, block, &part, result);
    }
}

/* The quadrant of the tile that holds the block, or NULL if its lattice would be too coarse. */
static const patch *quadrant_of(brz_air *air, brz_rect block)
{
    const brz_viewport *view = &air->lighting->view;
    int column = (block.left - air->tile.left) / QUADRANT,
        row = (block.top - air->tile.top) / QUADRANT, index = column + 2 * row;
    patch *quadrant = &air->quadrants[index];
    if (air->quadrants_known >> index & 1)
        return quadrant;
    int left = air->tile.left + column * QUADRANT, top = air->tile.top + row * QUADRANT;
    quadrant->rect = (brz_rect){left, top, left + QUADRANT, top + QUADRANT};
    if (view->height < QUADRANT_ROWS || !brz_plane_fits(view, air->plane, quadrant->rect, 1.5f))
        return NULL;
    memset(quadrant->values, 0, sizeof quadrant->values);
    sift(air, quadrant, air->all_terms, air->term_count);
    air->quadrants_known |= 1u << index;
    return quadrant;
}

void brz_air_to_plane(brz_air *air, brz_rect block, brz_slope nearness, brz_air_pixels result)
{
    if (air->plane.at != nearness.at || air->plane.per_x != nearness.per_x ||
        air->plane.per_y != nearness.per_y)
        air->quadrants_known = 0;
    air->plane = nearness;
    const patch *quadrant = quadrant_of(air, block);
    if (quadrant && !quadrant->pending_count) {
        w_lattice_expand(BRZ_AIR_CHANNELS, quadrant->values, quadrant->rect, block, result);
        return;
    }
    patch part = {.rect = block, .pending = air->pending[0]};
    if (quadrant)
        w_lattice_part(BRZ_AIR_CHANNELS, quadrant->values, quadrant->rect, block, part.values);
    sift(air, &part, quadrant ? quadrant->pending : air->all_terms,
         quadrant ? quadrant->pending_count : air->term_count);
    w_lattice_expand(BRZ_AIR_CHANNELS, part.values, block, block, result);
    refine(air, block, &part, result);
}

void brz_air_to_depths(brz_air *air, int count, const float *x, const float *y, const float *depths,
                       brz_air_pixels result)
{
    BRZ_EACH_WIDE (i, count) {
        wfloat loss;
        wsight sight = follow_rays(air, w_load(x + i), w_load(y + i), w_load(depths + i), &loss);
        wvec3 glow = {0};
        for (int term = 0; term < air->term_count; term++)
            add_term(air, term, &sight, &glow);
        w3_store(result, i, glow);
        w_store(result[BRZ_AIR_LOSS] + i, loss);
    }
}

static int *term_list(brz_tile_lights *lights, const brz_air *air)
{
    return brz_arena_aligned(&lights->air, air->term_count, sizeof(int));
}

static void make_lists(brz_tile_lights *lights, brz_air *air)
{
    air->all_terms = term_list(lights, air);
    for (int term = 0; term < air->term_count; term++)
        air->all_terms[term] = term;
    for (int i = 0; i < BRZ_COUNT(air->quadrants); i++)
        air->quadrants[i].pending = term_list(lights, air);
    for (int i = 0; i < BRZ_COUNT(air->pending); i++)
        air->pending[i] = term_list(lights, air);
    air->traced = brz_arena_aligned(&lights->air, air->term_count + 1, sizeof(lattice));
    memset(air->traced, 0, (air->term_count + 1) * sizeof(lattice));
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
    source->intervals =
        brz_arena_aligned(&lights->air, 2 * source->caster_count + 1, sizeof(winterval));
    brz_release(lights, marks);
}

brz_air *brz_air_begin(brz_tile_lights *lights, brz_rect tile, float depth)
{
    const brz_lighting *lighting = lights->lighting;
    const brz_viewport *view = &lighting->view;
    const brz_snapshot *snapshot = lighting->snapshot;
    brz_air *air = brz_arena_aligned(&lights->air, 1, sizeof *air);
    *air = (brz_air){.lighting = lighting, .tile = tile, .term_count = 1};
    air->passages = brz_arena_aligned(&lights->air, snapshot->fogs.count, sizeof(brz_passage));
    air->sources = brz_arena_alloc(&lights->air, lights->lamps.count + 1, sizeof(brz_glow_source));
    float fog_starts = depth, fog_ends = 0;
    for (size_t i = 0; i < snapshot->fogs.count; i++) {
        const brz_fog *fog = &snapshot->fogs.items[i];
        const vec3s *axes = fog->pose.axes.col;
        float radius =
            (glms_vec3_norm(axes[0]) + glms_vec3_norm(axes[1]) + glms_vec3_norm(axes[2])) / 2;
        if (!brz_rect_sees(view, tile, fog->pose.position, radius) ||
            !brz_passage_init(&air->passages[air->passage_count], fog))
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
        const brz_lamp *lamp = lights->lamps.items[i]->lamp;
        float from = lamp->light->volumetric > 0 ? 0 : fog_starts,
              to = lamp->light->volumetric > 0 ? depth : fog_ends;
        if (from >= to || lamp->depth - lamp->range > to || lamp->depth + lamp->range < from)
            continue;
        brz_glow_source *source = &air->sources[air->term_count++];
        source->lamp = lamp;
        if (lamp->shadowed && !lighting->screen_shadows)
            find_casters(lights, &rays, from, to, source);
    }
    make_lists(lights, air);
    return air->term_count > 1 || air->passage_count ? air : NULL;
}

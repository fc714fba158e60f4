/* Air varies slowly across the screen, so rays are traced on a lattice. Each lamp's glow is refined
   wherever its values there do not lie on a smooth curve. */
#include "light/air.h"
#include "light/lattice.h"
#include "light/plane.h"
#include "light/scatter.h"
#include "light/shine.h"

enum { EXACT_SIZE = 4, QUADRANT = 2 * BRZ_BLOCK, FEW_CASTERS = 12 };

/* In a picture with fewer rows, thin shafts could slip through a quadrant's lattice. */
enum { QUADRANT_ROWS = 700 };

typedef float lattice[BRZ_AIR_CHANNELS][BRZ_LATTICE];

/* A square of pixels, the sum of what is smooth over it, and the terms that are not. A term with
   no lamp is the fogs' own glow and loss. */
typedef struct patch {
    BRZ_ALIGNED lattice values;
    brz_rect rect;
    brz_glow_source *pending;
    int pending_count;
} patch;

struct brz_air {
    patch whole;        /* the tile, with every term pending */
    patch areas[4];     /* its quadrants likewise, each made on first use */
    patch quadrants[4]; /* their lattices, kept for as long as blocks of the same plane come */
    float farthest;
    brz_slope plane;
    unsigned quadrants_known;
    const brz_lighting *lighting;
    brz_arena *arena;
    brz_glow_source *pending[3]; /* for a block, a quarter of it, and a quarter of that */
    lattice *traced;
    brz_passage *passages;
    int passage_count;
};

BRZ_INLINE wsight follow_rays(brz_air *air, wfloat x, wfloat y, float from, wfloat depth,
                              wfloat *transmittance)
{
    wray ray = w_ray(&air->lighting->view, x, y);
    wfloat length = w3_length(ray.step);
    wsight sight = {ray.origin, w3_scale(ray.step, 1.0f / length), from * length, depth * length};
    *transmittance = w_splat(1);
    if (air->passage_count)
        brz_fog_trace(air->passages, air->passage_count, &sight, transmittance);
    return sight;
}

static void add_term(const brz_air *air, const brz_glow_source *term, const wsight *sight,
                     wvec3 *fog_glow, wvec3 *haze)
{
    float scattering = air->lighting->scattering;
    for (const brz_passage *passage = air->passages; passage < air->passages + air->passage_count;
         passage++) {
        if (passage->crossed && term->lamp)
            brz_scatter(term, sight, passage, scattering, fog_glow);
        else if (passage->crossed)
            *fog_glow = w3_along(*fog_glow, w3_splat(passage->fog->emission.raw),
                                 passage->scattering[BRZ_FOG_STEPS]);
    }
    if (term->lamp && term->lamp->light->volumetric > 0)
        brz_scatter(term, sight, NULL, scattering, haze);
}

/* Copies the terms of `whole`, with only the casters that matter to rays of `rect`. */
static void narrow_terms(const brz_air *air, const patch *whole, brz_rect rect, float from,
                         float to, brz_glow_source *terms)
{
    for (int k = 0; k < whole->pending_count; k++) {
        terms[k] = whole->pending[k];
        if (terms[k].caster_count > FEW_CASTERS)
            brz_glow_source_narrow(&terms[k], air->arena, &air->lighting->view, rect, from, to);
    }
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

/* Traces the pending terms of `whole` into air->traced: on the part's lattice, or in the smallest
   parts at the centres of the pixels. Leaves them pending in the part. */
static void trace(brz_air *air, const patch *whole, patch *part)
{
    const brz_viewport *view = &air->lighting->view;
    brz_rect rect = part->rect;
    bool exact = rect.right - rect.left == EXACT_SIZE;
    rect.right -= exact, rect.bottom -= exact;
    BRZ_ALIGNED float x[BRZ_LATTICE], y[BRZ_LATTICE], depth[BRZ_LATTICE];
    BRZ_EACH_WIDE (i, BRZ_LATTICE) {
        wfloat across, down;
        w_lattice_pixels(view, rect, i, &across, &down);
        across += 0.5f * exact, down += 0.5f * exact;
        w_store(x + i, across), w_store(y + i, down);
        w_store(depth + i, w_nearness(&view->camera, w_slope(air->plane, across, down)));
    }
    float farthest = BRZ_MAX(BRZ_MAX(depth[0], depth[3]), BRZ_MAX(depth[12], depth[15]));
    narrow_terms(air, whole, part->rect, 0, farthest, part->pending);
    part->pending_count = whole->pending_count;
    BRZ_EACH_WIDE (i, BRZ_LATTICE) {
        wfloat transmittance;
        wsight sight =
            follow_rays(air, w_load(x + i), w_load(y + i), 0, w_load(depth + i), &transmittance);
        for (int k = 0; k < part->pending_count; k++) {
            wvec3 glow = {0};
            add_term(air, &part->pending[k], &sight, &glow, &glow);
            w3_store(air->traced[k], i, glow);
            w_store(air->traced[k][BRZ_AIR_LOSS] + i,
                    part->pending[k].lamp ? w_splat(0) : 1.0f - transmittance);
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
static void sift(brz_air *air, const patch *whole, patch *part)
{
    trace(air, whole, part);
    part->pending_count = 0;
    for (int k = 0; k < whole->pending_count; k++) {
        if (is_smooth(air->traced[k], air->lighting->tolerance) &&
            !hides_detail(&air->lighting->view, part->pending[k].lamp, part->rect))
            add_lattice(part->values, air->traced[k]);
        else
            part->pending[part->pending_count++] = part->pending[k];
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
        patch part = {.rect = {left, top, left + half, top + half},
                      .pending = air->pending[half == EXACT_SIZE ? 2 : 1]};
        if (half == EXACT_SIZE) {
            trace(air, whole, &part);
            for (int k = 0; k < whole->pending_count; k++)
                add_lattice(part.values, air->traced[k]);
            add_pixels(block, part.rect, part.values[0], EXACT_SIZE, BRZ_LATTICE, result);
            continue;
        }
        sift(air, whole, &part);
        if (part.pending_count < whole->pending_count) {
            BRZ_ALIGNED brz_air_pixels pixels;
            w_lattice_expand(BRZ_AIR_CHANNELS, part.values, part.rect, part.rect, pixels);
            add_pixels(block, part.rect, pixels[0], BRZ_BLOCK, BRZ_BLOCK_PIXELS, result);
        }
        refine(air, block, &part, result);
    }
}

static brz_glow_source *term_list(const brz_air *air, size_t count)
{
    return brz_arena_aligned(air->arena, count, sizeof(brz_glow_source));
}

static const patch *area_of(brz_air *air, brz_rect block)
{
    const patch *whole = &air->whole;
    int column = (block.left - whole->rect.left) / QUADRANT,
        row = (block.top - whole->rect.top) / QUADRANT;
    patch *area = &air->areas[column + 2 * row];
    if (!area->pending) {
        int left = whole->rect.left + column * QUADRANT, top = whole->rect.top + row * QUADRANT;
        area->rect = (brz_rect){left, top, left + QUADRANT, top + QUADRANT};
        area->pending = term_list(air, whole->pending_count);
        area->pending_count = whole->pending_count;
        narrow_terms(air, whole, area->rect, 0, air->farthest, area->pending);
    }
    return area;
}

/* The block's quadrant, with what is smooth over it summed unless its lattice is too coarse. */
static const patch *quadrant_of(brz_air *air, brz_rect block)
{
    const brz_viewport *view = &air->lighting->view;
    const patch *area = area_of(air, block);
    patch *quadrant = &air->quadrants[area - air->areas];
    unsigned bit = 1u << (area - air->areas);
    if (air->quadrants_known & bit)
        return quadrant;
    if (view->height < QUADRANT_ROWS || !brz_plane_fits(view, air->plane, area->rect, 1.5f))
        return area;
    *quadrant = (patch){.rect = area->rect, .pending = quadrant->pending};
    sift(air, area, quadrant);
    air->quadrants_known |= bit;
    return quadrant;
}

static void fill_block(brz_air *air, const patch *whole, brz_rect block, brz_air_pixels result)
{
    patch part = {.rect = block, .pending = air->pending[0]};
    w_lattice_part(BRZ_AIR_CHANNELS, whole->values, whole->rect, block, part.values);
    sift(air, whole, &part);
    w_lattice_expand(BRZ_AIR_CHANNELS, part.values, block, block, result);
    refine(air, block, &part, result);
}

static void set_plane(brz_air *air, brz_slope nearness)
{
    if (air->plane.at != nearness.at || air->plane.per_x != nearness.per_x ||
        air->plane.per_y != nearness.per_y)
        air->quadrants_known = 0;
    air->plane = nearness;
}

void brz_air_to_plane(brz_air *air, brz_rect block, brz_slope nearness, brz_air_pixels result)
{
    set_plane(air, nearness);
    const patch *quadrant = quadrant_of(air, block);
    if (!quadrant->pending_count)
        w_lattice_expand(BRZ_AIR_CHANNELS, quadrant->values, quadrant->rect, block, result);
    else
        fill_block(air, quadrant, block, result);
}

/* Among many casters, the air up to the nearest depth comes from a lattice. The rest of each ray
   is short, and meets few of them. */
void brz_air_to_depths(brz_air *air, brz_rect block, int count, const int32_t *pixels,
                       const float *x, const float *y, const float *depths, brz_air_pixels result)
{
    const patch *area = area_of(air, block);
    brz_box range = w_bounds((const float *[]){depths, depths, depths}, NULL, count);
    int casters = 0;
    for (int k = 0; k < area->pending_count; k++)
        casters += area->pending[k].caster_count;
    float from = casters > 4 * FEW_CASTERS && count > BRZ_BLOCK_PIXELS / 4 ? range.low.x : 0;
    BRZ_ALIGNED brz_air_pixels before;
    if (from > 0) {
        set_plane(air, (brz_slope){brz_nearness(&air->lighting->view.camera, from), 0, 0});
        fill_block(air, area, block, before);
    }
    brz_glow_source *terms = air->pending[0];
    narrow_terms(air, area, block, from, range.high.x, terms);
    BRZ_EACH_WIDE (i, count) {
        wfloat transmittance, kept = w_splat(1);
        wsight sight = follow_rays(air, w_load(x + i), w_load(y + i), from, w_load(depths + i),
                                   &transmittance);
        wvec3 glow = {0}, fog_glow = {0};
        if (from > 0) {
            wint pixel = wi_load(pixels + i);
            glow = (wvec3){w_gather(before[0], pixel), w_gather(before[1], pixel),
                           w_gather(before[2], pixel)};
            kept = w_at_least(1.0f - w_gather(before[BRZ_AIR_LOSS], pixel), 0);
        }
        for (int k = 0; k < area->pending_count; k++)
            add_term(air, &terms[k], &sight, &fog_glow, &glow);
        w3_store(result, i, w3_along(glow, fog_glow, kept));
        w_store(result[BRZ_AIR_LOSS] + i, 1.0f - kept * transmittance);
    }
}

/* Gives the depths between which the tile has fog. */
static void find_fogs(brz_air *air, float depth, float *starts, float *ends)
{
    const brz_viewport *view = &air->lighting->view;
    const brz_snapshot *snapshot = air->lighting->snapshot;
    air->passages = brz_arena_aligned(air->arena, snapshot->fogs.count, sizeof(brz_passage));
    *starts = depth, *ends = 0;
    for (size_t i = 0; i < snapshot->fogs.count; i++) {
        const brz_fog *fog = &snapshot->fogs.items[i];
        const vec3s *axes = fog->pose.axes.col;
        float radius =
            (glms_vec3_norm(axes[0]) + glms_vec3_norm(axes[1]) + glms_vec3_norm(axes[2])) / 2;
        if (!brz_rect_sees(view, air->whole.rect, fog->pose.position, radius) ||
            !brz_passage_init(&air->passages[air->passage_count], fog))
            continue;
        air->passage_count++;
        float centre = brz_view_point(&view->camera, fog->pose.position).z;
        *starts = BRZ_MIN(*starts, BRZ_MAX(centre - radius, 0));
        *ends = BRZ_MAX(*ends, BRZ_MIN(centre + radius, depth));
    }
}

brz_air *brz_air_begin(brz_tile_lights *lights, brz_rect tile, float depth)
{
    brz_air *air = brz_arena_aligned(&lights->air, 1, sizeof *air);
    *air = (brz_air){
        .whole.rect = tile, .farthest = depth, .lighting = lights->lighting, .arena = &lights->air};
    float fog_starts, fog_ends;
    find_fogs(air, depth, &fog_starts, &fog_ends);
    brz_glow_source *terms = term_list(air, lights->lamps.count + 1);
    int count = 0;
    if (air->passage_count)
        terms[count++] = (brz_glow_source){0};
    for (size_t i = 0; i < lights->lamps.count; i++) {
        const brz_lamp *lamp = lights->lamps.items[i]->lamp;
        bool hazy = lamp->light->volumetric > 0;
        float from = BRZ_MAX(hazy ? 0 : fog_starts, lamp->depth - lamp->range);
        float to = BRZ_MIN(hazy ? depth : fog_ends, lamp->depth + lamp->range);
        if (from < to)
            terms[count++] = brz_glow_source_find(lights, lamp, tile, from, to);
    }
    if (!count)
        return NULL;
    air->whole.pending = terms;
    air->whole.pending_count = count;
    for (int i = 0; i < BRZ_COUNT(air->quadrants); i++)
        air->quadrants[i].pending = term_list(air, count);
    for (int i = 0; i < BRZ_COUNT(air->pending); i++)
        air->pending[i] = term_list(air, count);
    air->traced = brz_arena_aligned(air->arena, count + 1, sizeof(lattice));
    memset(air->traced, 0, (count + 1) * sizeof(lattice));
    return air;
}

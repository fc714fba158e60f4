#include "base/parallel.h"
#include "render/pieces/store.h"

#include <string.h>

enum { FACES_TO_A_JOB = 2048 };

static bool is_plain(const brz_frame *frame, const brz_particles *particles)
{
    const brz_material *material = particles->style.material;
    return particles->form == BRZ_BILLBOARDS && !particles->style.blend_frames &&
           material->type == BRZ_MATERIAL_TEXTURE && material->blend <= BRZ_BLEND_ADDITIVE &&
           !material->pixelate && brz_value_is(&material->emission, 0) &&
           material->soft_power == 1 && material->cull != BRZ_CULL_FRONT && material->depth_test &&
           !material->depth_write && (material->fog || !frame->scene->world.distance_fog);
}

/* Sprites are drawn before pieces at the same depth, so they cannot follow any in an emitter's list
   of materials. */
bool brz_drawn_as_sprites(const brz_frame *frame, const brz_particles *particles)
{
    bool follows = particles > frame->snapshot->particles.items &&
                   particles[-1].style.order == particles->style.order;
    return is_plain(frame, particles) && (!follows || brz_drawn_as_sprites(frame, particles - 1));
}

brz_pieces *brz_pieces_create(void)
{
    brz_pieces *pieces = brz_alloc(1, sizeof *pieces);
    pieces->shaders = brz_shaders_create();
    return pieces;
}

void brz_pieces_free(brz_pieces *pieces)
{
    if (!pieces)
        return;
    free(pieces->sources.items);
    free(pieces->jobs.items);
    free(pieces->places.items);
    brz_shaders_free(pieces->shaders);
    brz_arena_free(&pieces->arena);
    free(pieces);
}

/* The many ribbons of one emitter come together, and share a paint for each of its materials. */
static const brz_material_paint *paint_for(brz_pieces *pieces, const brz_material *material)
{
    const brz_piece_source *sources = pieces->sources.items;
    for (size_t back = 1; back <= BRZ_MIN(pieces->sources.count, BRZ_MAX_SLOTS); back++)
        if (sources[pieces->sources.count - back].paint->material == material)
            return sources[pieces->sources.count - back].paint;
    brz_material_paint *paint = brz_arena_alloc(&pieces->arena, 1, sizeof *paint);
    *paint = brz_paint_make(pieces->frame, material);
    return paint;
}

static void add_source(brz_pieces *pieces, brz_piece_source source)
{
    const brz_material *material = source.style->material;
    source.paint = paint_for(pieces, material);
    source.hides_inside = source.mesh && source.mesh->closed &&
                          material->blend == BRZ_BLEND_OPAQUE && material->cull == BRZ_CULL_NONE &&
                          material->type < BRZ_MATERIAL_MODULAR && source.paint->alpha_clip == 0;
    *BRZ_PUSH(&pieces->sources) = source;
}

static void add_particles(brz_pieces *pieces, const brz_particles *particles)
{
    const brz_mesh *mesh = particles->form == BRZ_MESHES ? particles->mesh : NULL;
    brz_piece_source source = {.style = &particles->style,
                               .particles = particles,
                               .mesh = mesh,
                               .items = particles->count,
                               .faces = mesh ? mesh->triangle_count : 1,
                               .vertex_step = mesh ? mesh->vertex_count : 4};
    /* A mesh whose coordinates leave the texture means it to tile. */
    for (int i = 0; mesh && i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 2; axis++)
            source.repeats[axis] |= fabsf(mesh->vertices[i].uv[axis] - 0.5f) > 0.501f;
    if (source.items > 0 && source.faces > 0)
        add_source(pieces, source);
}

static void add_ribbon(brz_pieces *pieces, const brz_ribbon *ribbon)
{
    if (ribbon->rings > 1)
        add_source(pieces, (brz_piece_source){.style = ribbon->style,
                                              .ribbon = ribbon,
                                              .items = ribbon->rings - 1,
                                              .faces = ribbon->ring_size - 1,
                                              .vertex_step = ribbon->ring_size,
                                              .repeats = {ribbon->repeat_u}});
}

static bool over_limit(const brz_pieces *pieces)
{
    int64_t faces = 0;
    for (size_t i = 0; i < pieces->sources.count; i++)
        faces += (int64_t)pieces->sources.items[i].items * pieces->sources.items[i].faces;
    return faces > BRZ_MAX_FACES;
}

/* Returns how many slots the jobs need. */
static int plan_jobs(brz_pieces *pieces)
{
    int slots = 0;
    for (int i = 0; i < (int)pieces->sources.count; i++) {
        brz_piece_source *source = &pieces->sources.items[i];
        if (source->particles)
            source->bodies = brz_arena_aligned(&pieces->arena, source->items, sizeof(brz_body));
        if (brz_runs_program(source->style->material) &&
            brz_has_vertex_stage(source->style->material))
            brz_move_vertices(pieces, source);
        int parts = !source->mesh && (source->ribbon || source->moved) ? 2 : 1;
        int step = BRZ_MAX(FACES_TO_A_JOB / source->faces, 1);
        for (int first = 0; first < source->items; first += step) {
            int end = BRZ_MIN(first + step, source->items);
            *BRZ_PUSH(&pieces->jobs) = (brz_piece_job){i, first, end, slots, 0};
            slots += (end - first) * source->faces * parts;
        }
    }
    return slots;
}

static int close_gaps(brz_pieces *pieces)
{
    int count = 0;
    for (size_t i = 0; i < pieces->jobs.count; i++) {
        const brz_piece_job *job = &pieces->jobs.items[i];
        if (job->first_slot != count)
            memmove(pieces->places.items + count, pieces->places.items + job->first_slot,
                    job->filled * sizeof(brz_piece_place));
        count += job->filled;
    }
    return count;
}

static void list_sources(brz_pieces *pieces)
{
    const brz_snapshot *snapshot = pieces->frame->snapshot;
    for (size_t i = 0; i < snapshot->particles.count; i++)
        if (!brz_drawn_as_sprites(pieces->frame, &snapshot->particles.items[i]))
            add_particles(pieces, &snapshot->particles.items[i]);
    for (size_t i = 0; i < snapshot->ribbons.count; i++)
        add_ribbon(pieces, &snapshot->ribbons.items[i]);
}

bool brz_pieces_prepare(brz_pieces *pieces, const brz_frame *frame, brz_piece_list *list,
                        brz_error *error)
{
    pieces->frame = frame;
    pieces->sources.count = pieces->jobs.count = 0;
    brz_arena_reset(&pieces->arena);
    brz_shaders_begin(pieces->shaders, frame);
    if (frame->blends)
        list_sources(pieces);
    if (over_limit(pieces))
        return brz_fail(error, BRZ_BAD_INPUT,
                        "%s: the quads, mesh particles and ribbons of one frame are past the limit "
                        "of %d faces; use fewer particles or a simpler mesh",
                        frame->scene->file, BRZ_MAX_FACES);
    int slots = plan_jobs(pieces);
    BRZ_RESERVE(&pieces->places, slots);
    brz_parallel_for((int)pieces->jobs.count, brz_place_pieces, pieces);
    *list = (brz_piece_list){pieces->places.items, close_gaps(pieces)};
    return true;
}

bool brz_pieces_succeeded(const brz_pieces *pieces, brz_error *error)
{
    return brz_shaders_succeeded(pieces->shaders, error);
}

#include "sim/ribbon.h"

#include "sim/pose.h"

/* Knots nearer than this have no direction between them. */
#define APART 1e-4f

static void drop_repeats(brz_knots *knots)
{
    size_t kept = BRZ_MIN(knots->count, 1);
    for (size_t i = 1; i < knots->count; i++)
        if (glms_vec3_distance2(knots->items[i].position, knots->items[kept - 1].position) >
            APART * APART)
            knots->items[kept++] = knots->items[i];
    knots->count = kept;
}

brz_knot brz_knot_between(const brz_knot *from, const brz_knot *to, float share)
{
    return (brz_knot){brz_along(from->position, glms_vec3_sub(to->position, from->position), share),
                      brz_along(from->normal, glms_vec3_sub(to->normal, from->normal), share),
                      from->life + (to->life - from->life) * share,
                      from->age + (to->age - from->age) * share,
                      from->distance + (to->distance - from->distance) * share};
}

static vec3s tangent_at(const brz_knot *knots, int count, int index)
{
    vec3s across = glms_vec3_sub(knots[BRZ_MIN(index + 1, count - 1)].position,
                                 knots[BRZ_MAX(index - 1, 0)].position);
    return brz_unit(across, brz_vec3(1, 0, 0));
}

/* A cubic from each knot to the next. Its handles follow the chord, so it makes no loops. */
static void smooth(brz_knots *knots, int parts)
{
    int count = (int)knots->count;
    brz_knot *made = brz_alloc((count - 1) * parts + 1, sizeof *made);
    for (int i = 0; i + 1 < count; i++) {
        const brz_knot *from = &knots->items[i];
        vec3s chord = glms_vec3_sub(from[1].position, from->position), bends[2];
        for (int end = 0; end < 2; end++)
            bends[end] = brz_along(glms_vec3_negate(chord),
                                   tangent_at(knots->items, count, i + end), glms_vec3_norm(chord));
        for (int part = 0; part < parts; part++) {
            float s = (float)part / (float)parts;
            brz_knot *knot = &made[i * parts + part];
            *knot = brz_knot_between(from, from + 1, s);
            knot->position = brz_along(brz_along(knot->position, bends[0], s * (1 - s) * (1 - s)),
                                       bends[1], s * s * (s - 1));
        }
    }
    made[(count - 1) * parts] = knots->items[count - 1];
    free(knots->items);
    knots->items = made;
    knots->count = knots->capacity = (count - 1) * parts + 1;
}

/* A ring's vertices, in half widths along `side` and `up`. */
typedef struct outline {
    int size;
    vec2s corners[BRZ_MAX_SIDES + 1], normals[BRZ_MAX_SIDES + 1];
} outline;

static void make_outline(const brz_ribbon_keys *keys, outline *ring)
{
    int sides = brz_tube_sides(keys);
    ring->size = brz_faces_around(keys) + 1;
    for (int i = 0; i < ring->size; i++) {
        double turns = sides ? (double)(i % sides) / sides : 0;
        const brz_section_corner *given =
            keys->section.count ? &keys->section.items[i % sides] : NULL;
        ring->corners[i] = given   ? (vec2s){{given->x, given->y}}
                           : sides ? (vec2s){{brz_cos_turns(turns), brz_sin_turns(turns)}}
                                   : (vec2s){{i ? -1 : 1, 0}};
    }
    for (int i = 0; i < ring->size; i++) {
        vec2s run = sides ? glms_vec2_sub(ring->corners[(i + 1) % sides],
                                          ring->corners[(i + sides - 1) % sides])
                          : (vec2s){{-1, 0}};
        ring->normals[i] = (vec2s){{run.y, -run.x}};
    }
}

/* A flat ribbon's side is across what it faces. A tube's twists as little as it can. */
static vec3s side_at(const brz_ribbon_keys *keys, const brz_camera *camera, const brz_knot *knot,
                     vec3s tangent, const vec3s *before)
{
    bool carried = before && brz_tube_sides(keys) && keys->facing == BRZ_RIBBON_EYE;
    vec3s normal = keys->facing == BRZ_RIBBON_LOCAL                          ? knot->normal
                   : keys->facing == BRZ_RIBBON_FLAT || brz_tube_sides(keys) ? brz_vec3(0, 1, 0)
                   : camera->parallel ? glms_vec3_negate(camera->forward)
                                      : glms_vec3_sub(camera->eye, knot->position);
    vec3s side = carried ? brz_along(*before, tangent, -glms_vec3_dot(*before, tangent))
                         : glms_vec3_cross(normal, tangent);
    return glms_vec3_norm2(side) > 1e-12f ? brz_unit(side, side)
           : before                       ? *before
                                          : brz_perpendicular(tangent);
}

static float length_of(const brz_knots *knots)
{
    float length = 0;
    for (size_t i = 1; i < knots->count; i++)
        length += glms_vec3_distance(knots->items[i].position, knots->items[i - 1].position);
    return length;
}

static void fill_rings(const brz_ribbon_owner *owner, const brz_knots *knots, const outline *ring,
                       const brz_camera *camera, brz_ribbon_vertex *vertex)
{
    const brz_ribbon_keys *keys = owner->keys;
    brz_moment moment = owner->moment;
    double shift = brz_number_at(&keys->texture_offset, &moment) +
                   brz_fit_frequency(keys->scroll, moment.mortal ? 0 : moment.period) * moment.age;
    double scale = brz_fit_frequency(keys->texture_scale[0],
                                     keys->texture_mode == BRZ_TILE_IN_PLACE ? owner->lap : 0);
    float length = length_of(knots), reached = 0;
    vec3s side = {0};
    for (int i = 0; i < (int)knots->count; i++) {
        const brz_knot *knot = &knots->items[i];
        reached += i ? glms_vec3_distance(knot->position, knot[-1].position) : 0;
        moment.along = reached / length;
        moment.life = knot->life;
        moment.age = knot->age;
        float color[4],
            width = keys->width.width ? brz_number_at(&keys->width, &moment) : owner->default_width;
        float half = BRZ_MIN(width * owner->width_scale / 2, BRZ_HUGE);
        brz_floats_at(&keys->color, &moment, color, 4);
        double run = keys->texture_mode == BRZ_STRETCH          ? moment.along
                     : keys->texture_mode == BRZ_TILE_FROM_HEAD ? reached
                                                                : -knot->distance;
        vec3s tangent = tangent_at(knots->items, (int)knots->count, i);
        side = side_at(keys, camera, knot, tangent, i ? &side : NULL);
        vec3s up = glms_vec3_cross(tangent, side);
        for (int j = 0; j < ring->size; j++, vertex++) {
            vec2s corner = ring->corners[j], normal = ring->normals[j];
            float across = (float)j / (float)(ring->size - 1);
            *vertex = (brz_ribbon_vertex){
                brz_along(brz_along(knot->position, side, corner.x * half), up, corner.y * half),
                brz_unit(brz_along(glms_vec3_scale(side, normal.x), up, normal.y), up),
                {(float)(run * scale - (shift - floor(shift))),
                 0.5f + (across - 0.5f) * keys->texture_scale[1]},
                {color[0] * owner->tint[0], color[1] * owner->tint[1], color[2] * owner->tint[2],
                 color[3] * owner->tint[3]},
                knot->life,
                (float)moment.along};
        }
    }
}

void brz_show_ribbon(const brz_ribbon_owner *owner, brz_knots *knots, brz_snapshot *snapshot)
{
    const brz_ribbon_keys *keys = owner->keys;
    drop_repeats(knots);
    if (knots->count < 2)
        return;
    if (owner->smoothness > 1)
        smooth(knots, owner->smoothness);
    outline ring;
    make_outline(keys, &ring);
    brz_ribbon_vertex *vertices =
        brz_arena_aligned(&snapshot->arena, knots->count * ring.size, sizeof *vertices);
    fill_rings(owner, knots, &ring, &snapshot->camera, vertices);

    const brz_paint_lanes *paint = owner->paint;
    int at = owner->paint_index, numbers = 4 * keys->paint.custom_data.count;
    float *custom =
        numbers ? brz_arena_alloc(&snapshot->arena, BRZ_CUSTOM_DATA, sizeof *custom) : NULL;
    for (int i = 0; i < numbers; i++)
        custom[i] = paint->custom[i][at];
    bool repeats = keys->texture_mode != BRZ_STRETCH || keys->texture_scale[0] != 1 ||
                   keys->scroll != 0 || !brz_value_is(&keys->texture_offset, 0);
    for (int slot = 0; slot < owner->slots; slot++)
        *BRZ_PUSH(&snapshot->ribbons) = (brz_ribbon){&owner->styles[slot],
                                                     vertices,
                                                     (int)knots->count,
                                                     ring.size,
                                                     repeats,
                                                     brz_vec3_in(paint->fixed_light, at),
                                                     keys->paint.flipbook ? paint->frame[at] : 0,
                                                     (float)owner->moment.age,
                                                     (float)owner->moment.life,
                                                     owner->lifetime,
                                                     paint->random[at],
                                                     custom};
}

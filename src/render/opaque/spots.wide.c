/* Surface shading. */
#include "render/opaque/spots.h"

#include "image/sample.h"
#include "light/shine.h"
#include "render/face_shade.h"

typedef struct wrow {
    wvec3 vector;
    wfloat last;
} wrow;

/* Four floats of the spots' surfaces. `shared` is a constant wherever this is inlined. */
#define ROW(member) surface_row(shared, spots, i, offsetof(brz_surface, member))
BRZ_INLINE wrow surface_row(bool shared, const brz_spots *spots, int first, size_t offset)
{
    if (shared) {
        const float *row = (const float *)((const char *)spots->shared + offset);
        return (wrow){w3_splat(row), w_splat(row[3])};
    }
    uint32_t offsets[BRZ_LANES];
    wint words[4];
    wi_store(offsets, wi_load(spots->surface + first) * (int)sizeof(brz_surface));
    wi_gather4((const char *)spots->surfaces + offset, offsets, words);
    return (wrow){{(wfloat)words[0], (wfloat)words[1], (wfloat)words[2]}, (wfloat)words[3]};
}

BRZ_INLINE wfloat affine(wrow row, wvec3 point)
{
    return w3_dot(row.vector, point) + row.last;
}

BRZ_INLINE wray spot_ray(const brz_viewport *view, const brz_spots *spots, int i)
{
    wfloat x, y;
    if (spots->shared)
        w_block_pixels(view, spots->block, i, &x, &y);
    else
        x = w_load(spots->x + i), y = w_load(spots->y + i);
    return w_ray(view, x, y);
}

BRZ_INLINE wvec3 background(const brz_frame *frame, const brz_spots *spots, int i)
{
    const brz_sky *sky = frame->scene->world.sky;
    if (!sky || frame->transparent)
        return w3_splat(frame->scene->render.background.color);
    /* Steepest at the horizon, as the air is. */
    wfloat height = w3_unit(spot_ray(&frame->view, spots, i).step).y, rest = 1.0f - w_abs(height);
    wvec3 pole = w3_select(w_positive(height), w3_splat(sky->zenith), w3_splat(sky->ground));
    return w3_along(pole, w3_sub(w3_splat(sky->horizon), pole), rest * rest * rest);
}

/* A pixel's width on the texture, halfway (by ratio) between along the slope and across it. */
static float footprint(const brz_viewport *view, const brz_spots *spots, int index)
{
    const brz_surface *surface = brz_spot_surface(spots, index);
    const brz_camera *camera = &view->camera;
    float depth = spots->depth[index];
    float cosine = camera->parallel
                       ? glms_vec3_dot(surface->normal, camera->forward)
                       : (glms_vec3_dot(surface->normal, camera->eye) - surface->offset) / depth;
    return surface->texels_per_block /
           (brz_pixels_per_block(view, depth) * sqrtf(fabsf(cosine) + 1e-4f));
}

/* A row of a plane's surface, as a function of the pixel and its depth. */
typedef struct on_screen {
    float per_x, per_y, per_depth, constant;
} on_screen;

static on_screen row_on_screen(const brz_viewport *view, const float row[4])
{
    vec3s gradient = brz_vec3(row[0], row[1], row[2]),
          seen = brz_view_direction(&view->camera, gradient);
    return (on_screen){seen.x / view->focal, -seen.y / view->focal, seen.z,
                       glms_vec3_dot(gradient, view->camera.eye) + row[3]};
}

BRZ_INLINE wfloat value_at(on_screen row, bool parallel, wfloat x, wfloat y, wfloat depth)
{
    wfloat aside = row.per_x * x + row.per_y * y;
    return (parallel ? aside + row.per_depth * depth : (aside + row.per_depth) * depth) +
           row.constant;
}

/* Leaves the texels in `color`. */
BRZ_INLINE void texture_block(const brz_viewport *view, brz_spots *spots, brz_filter filter)
{
    const brz_surface *surface = spots->shared;
    const on_screen u = row_on_screen(view, surface->uv_rows[0]),
                    v = row_on_screen(view, surface->uv_rows[1]);
    brz_run runs[BRZ_BLOCK];
    for (int row = 0; row < BRZ_BLOCK; row++) {
        int first = row * BRZ_BLOCK;
        float width =
            filter >= BRZ_FILTER_MIPMAP ? footprint(view, spots, first + BRZ_BLOCK / 2) : 1;
        brz_sampler sampler = brz_sampler_make(surface->texture, filter, width, true);
        BRZ_EACH_WIDE (i, BRZ_BLOCK) {
            wfloat x, y, depth = w_load(spots->depth + first + i);
            w_block_pixels(view, spots->block, first + i, &x, &y);
            w_aim(&runs[row], i, sampler, value_at(u, view->camera.parallel, x, y, depth),
                  value_at(v, view->camera.parallel, x, y, depth));
        }
    }
    BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS) {
        wcolor texel = w_unpack(w_fetch(&runs[(unsigned)i / BRZ_BLOCK], (unsigned)i % BRZ_BLOCK));
        w3_store(spots->color, i, ((wvec3){texel.r, texel.g, texel.b}));
    }
}

/* Each run of BRZ_MAX_LANES spots is sampled once for each texture in it. */
static void texture_scattered(const brz_viewport *view, brz_spots *spots)
{
    const bool shared = false;
    for (int first = 0; first < spots->count; first += BRZ_MAX_LANES) {
        unsigned waiting = 0;
        for (int lane = 0; lane < BRZ_MAX_LANES; lane++)
            waiting |= (unsigned)(brz_spot_surface(spots, first + lane)->texture != NULL) << lane;
        BRZ_ALIGNED float uv[2][BRZ_MAX_LANES];
        for (int i = first; i < first + BRZ_MAX_LANES; i += BRZ_LANES) {
            w3_store(spots->color, i, ((wvec3){w_splat(1), w_splat(1), w_splat(1)}));
            if (waiting) {
                w_store(uv[0] + (i - first), affine(ROW(uv_rows[0]), w3_load(spots->position, i)));
                w_store(uv[1] + (i - first), affine(ROW(uv_rows[1]), w3_load(spots->position, i)));
            }
        }
        while (waiting) {
            int leader = first + __builtin_ctz(waiting);
            const brz_surface *model = brz_spot_surface(spots, leader);
            unsigned alike = 0;
            BRZ_EACH_BIT (lane, waiting) {
                const brz_surface *surface = brz_spot_surface(spots, first + (int)lane);
                alike |= (unsigned)(surface->texture == model->texture &&
                                    surface->filter == model->filter)
                         << lane;
            }
            waiting ^= alike;
            brz_sampler sampler = brz_sampler_make(model->texture, model->filter,
                                                   footprint(view, spots, leader), true);
            BRZ_EACH_WIDE (i, BRZ_MAX_LANES) {
                wcolor texel = w_sample(sampler, w_load(uv[0] + i), w_load(uv[1] + i));
                wmask other = wi_equal(wi_splat((int)alike) >> (wi_lanes() + i) & 1, wi_splat(0));
                w3_store(spots->color, first + i,
                         w3_select(other, w3_load(spots->color, first + i),
                                   (wvec3){texel.r, texel.g, texel.b}));
            }
        }
    }
}

/* Turns the texels in `color`, if any, into lit colours. */
BRZ_INLINE void combine(bool shared, const brz_frame *frame, brz_spots *spots,
                        const brz_block_light *light, bool textured, bool glossy)
{
    const brz_world *world = &frame->scene->world;
    const bool soft = frame->scene->render.response == BRZ_RESPONSE_SOFT,
               corners = world->ambient_occlusion > 0;
    const bool visible = world->visible, shaded = world->face_shade;
    BRZ_ALIGNED float corner_shade[BRZ_BLOCK_PIXELS];
    if (corners)
        brz_corner_shade(frame->scene, spots, corner_shade);
    wvec3 color = {0}, base_color = {0};
    BRZ_EACH_WIDE (i, spots->count) {
        if (!shared || corners || i == 0) {
            wfloat shade = !shaded ? w_splat(1)
                                   : w_face_shade(shared ? w3_splat(spots->shared->normal.raw)
                                                         : w3_load(spots->normal, i));
            shade = corners ? shade * w_load(corner_shade + i) : shade;
            color = ROW(color).vector;
            base_color =
                w3_add(w3_mul(color, w3_scale(w3_splat(frame->snapshot->ambient.raw), shade)),
                       ROW(emission).vector);
        }
        wvec3 texel =
            textured ? w3_load(spots->color, i) : (wvec3){w_splat(1), w_splat(1), w_splat(1)};
        wvec3 result = visible ? w3_mul(texel, base_color) : background(frame, spots, i);
        if (light) {
            wvec3 added = w3_mul(w3_mul(texel, color), w3_load(light->sum, i));
            if (glossy)
                added = w3_add(added, w3_mul(ROW(specular).vector, w3_load(light->highlights, i)));
            result = soft ? (wvec3){w_soft_add(result.x, added.x), w_soft_add(result.y, added.y),
                                    w_soft_add(result.z, added.z)}
                          : w3_add(result, added);
        }
        w3_store(spots->color, i, result);
    }
}

/* What comes after light: geometry lights, then distance fog. */
static void finish(const brz_tile_surroundings *around, brz_spots *spots)
{
    const brz_frame *frame = around->frame;
    const brz_world *world = &frame->scene->world;
    const brz_distance_fog *fog = world->distance_fog;
    if (around->tint_count)
        brz_apply_tints(around, spots);
    BRZ_EACH_WIDE (i, fog || frame->transparent ? spots->count : 0) {
        wfloat clear = w_splat(!world->visible);
        if (fog) {
            wvec3 sight = w3_sub(w3_load(spots->position, i), w3_splat(frame->view.camera.eye.raw));
            wfloat share = w_saturate((w3_length(sight) - fog->start) / (fog->end - fog->start));
            bool own_color = fog->color_given && world->visible;
            wvec3 color = w3_load(spots->color, i),
                  far = own_color ? w3_splat(fog->color) : background(frame, spots, i);
            w3_store(spots->color, i, w3_along(color, w3_sub(far, color), share));
            clear = own_color ? clear : w_max(share, clear);
        }
        w_store(spots->transmittance + i, clear);
    }
}

static void shade_sky(const brz_frame *frame, brz_spots *spots)
{
    bool debugging = frame->scene->render.view != BRZ_VIEW_PICTURE;
    BRZ_EACH_WIDE (i, spots->count) {
        w_store(spots->depth + i, w_splat(frame->view.camera.far));
        w3_store(spots->color, i, debugging ? (wvec3){0} : background(frame, spots, i));
        w_store(spots->transmittance + i, w_splat(1));
    }
}

void brz_shade_block(const brz_tile_surroundings *around, brz_spots *spots,
                     const brz_block_light *light)
{
    const brz_frame *frame = around->frame;
    const brz_surface *surface = spots->shared;
    if (!surface->polygon) {
        shade_sky(frame, spots);
        return;
    }
    const brz_viewport view = frame->view;
    const brz_slope nearness = surface->nearness;
    const brz_world *world = &frame->scene->world;
    const brz_rect block = spots->block;
    const bool placed = around->tint_count || world->distance_fog || world->ambient_occlusion > 0;
    BRZ_EACH_WIDE (i, BRZ_BLOCK_PIXELS) {
        wfloat x, y;
        w_block_pixels(&view, block, i, &x, &y);
        wfloat depth = w_nearness(&view.camera, w_slope(nearness, x, y));
        w_store(spots->depth + i, depth);
        if (placed)
            w3_store(spots->position, i, w_ray_point(w_ray(&view, x, y), depth));
    }
    if (surface->texture && surface->filter == BRZ_FILTER_NEAREST)
        texture_block(&view, spots, BRZ_FILTER_NEAREST); /* a copy without the others' branches */
    else if (surface->texture)
        texture_block(&view, spots, surface->filter);
    combine(true, frame, spots, light, surface->texture, surface->shininess > 0);
    finish(around, spots);
}

void brz_shade_scattered(const brz_tile_surroundings *around, brz_spots *spots)
{
    const brz_frame *frame = around->frame;
    const bool shared = false;
    brz_block_light light;
    BRZ_ALIGNED float lifted[3][BRZ_BLOCK_PIXELS], shininess[BRZ_BLOCK_PIXELS];
    wmask glossy = w_first(0);
    BRZ_EACH_WIDE (i, spots->count) {
        /* Put back on its plane, as depth far from the camera is not precise enough. */
        wvec3 point = w_ray_point(spot_ray(&frame->view, spots, i), w_load(spots->depth + i));
        wrow plane = ROW(normal);
        point = w3_along(point, plane.vector, plane.last - w3_dot(plane.vector, point));
        wvec3 normal =
            w3_unit((wvec3){affine(ROW(normal_rows[0]), point), affine(ROW(normal_rows[1]), point),
                            affine(ROW(normal_rows[2]), point)});
        w3_store(spots->position, i, point);
        w3_store(spots->normal, i, normal);
        wfloat lift = ROW(color).last;
        w3_store(lifted, i, w3_along(point, plane.vector, lift));
        w_store(shininess + i, ROW(specular).last);
        glossy |= w_positive(w_load(shininess + i));
    }
    brz_points points = {
        .at = {.count = spots->count,
               .position = {lifted[0], lifted[1], lifted[2]},
               .normal = {spots->normal[0], spots->normal[1], spots->normal[2]}},
        .opaque = true,
        .sum = {light.sum[0], light.sum[1], light.sum[2]},
        .shininess = w_any(glossy) ? shininess : NULL,
        .highlights = {light.highlights[0], light.highlights[1], light.highlights[2]},
    };
    if (frame->scene->render.view != BRZ_VIEW_PICTURE) {
        brz_debug_colors(around, spots, &points);
        return;
    }
    brz_light_points(around->lights, &points);
    texture_scattered(&frame->view, spots);
    combine(false, frame, spots, &light, true, points.shininess);
    finish(around, spots);
}

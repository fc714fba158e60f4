/* What materials may ask about a particle or ribbon, and their vertex stages. */
#include "render/pieces/corners.h"

#include <string.h>

enum { VERTICES_AT_ONCE = 4096 };

static brz_pose particle_pose(const brz_particles *particles, const brz_camera *camera, int item)
{
    brz_pose pose = {.position = brz_column_point(particles->position, item)};
    vec3s *axes = pose.axes.col;
    if (particles->form == BRZ_BILLBOARDS) {
        float cosine = particles->angle ? brz_cos_turns(particles->angle[item]) : 1;
        float sine = particles->angle ? brz_sin_turns(particles->angle[item]) : 0;
        float width = particles->size[0][item], height = particles->size[1][item];
        axes[0] =
            brz_along(glms_vec3_scale(camera->right, width * cosine), camera->up, width * sine);
        axes[1] =
            brz_along(glms_vec3_scale(camera->up, height * cosine), camera->right, -height * sine);
        axes[2] = glms_vec3_negate(camera->forward);
    } else {
        axes[0] = brz_column_point(particles->axes[0], item);
        axes[1] = brz_column_point(particles->axes[1], item);
        axes[2] = particles->form == BRZ_MESHES ? brz_column_point(particles->axes[2], item)
                                                : glms_vec3_cross(axes[0], axes[1]);
    }
    return pose;
}

void brz_pose_bodies(const brz_piece_source *source, const brz_camera *camera, int first, int end)
{
    for (int item = first; item < end; item++) {
        source->bodies[item].pose = particle_pose(source->particles, camera, item);
        for (int c = 0; c < 4; c++)
            source->bodies[item].color[c] = source->particles->color[c][item];
    }
}

static float number_or_zero(const float *column, int item)
{
    return column ? column[item] : 0;
}

brz_details brz_item_details(const brz_piece_source *source, int item)
{
    const brz_ribbon *ribbon = source->ribbon;
    if (ribbon) {
        brz_details details = {source->style->emitter_position,
                               source->style->emitter_velocity,
                               ribbon->age,
                               ribbon->life,
                               ribbon->lifetime,
                               ribbon->random};
        if (ribbon->custom)
            memcpy(details.custom, ribbon->custom, sizeof details.custom);
        return details;
    }
    const brz_particles *particles = source->particles;
    brz_details details = {.centre = brz_column_point(particles->position, item),
                           .age = number_or_zero(particles->age, item),
                           .life = number_or_zero(particles->life, item),
                           .lifetime = number_or_zero(particles->lifetime, item),
                           .random = number_or_zero(particles->random, item)};
    for (int axis = 0; axis < 3; axis++)
        details.velocity.raw[axis] = number_or_zero(particles->velocity[axis], item);
    for (int i = 0; i < BRZ_CUSTOM_DATA; i++)
        details.custom[i] = number_or_zero(particles->custom[i], item);
    return details;
}

static brz_shader_vertex describe_vertex(const brz_piece_source *source, int number)
{
    int item = number / source->vertex_step;
    brz_corners corners = brz_item_corners(source, item);
    corners.vertices[0] = number % source->vertex_step;
    four uv[2];
    brz_corner_uvs(&corners, uv);
    brz_shader_vertex vertex = {.position = brz_corner(brz_corner_positions(&corners), 0),
                                .normal = brz_corner(brz_corner_normals(&corners), 0),
                                .uv = {uv[0][0], uv[1][0]},
                                .fixed_light = brz_item_fixed_light(source, item),
                                .frame = brz_item_frame(source, item)};
    for (int c = 0; c < 4; c++)
        vertex.color[c] = brz_corner_colors(&corners, c)[0];
    brz_details details = brz_item_details(source, item);
    BRZ_COPY_DETAILS(&vertex, details);
    return vertex;
}

void brz_move_vertices(brz_pieces *pieces, brz_piece_source *source)
{
    int count = (source->items + !source->particles) * source->vertex_step;
    if (source->particles)
        brz_pose_bodies(source, &pieces->frame->view.camera, 0, source->items);
    vec3s *moved = brz_arena_aligned(&pieces->arena, count, sizeof *moved);
    brz_shader_vertex *some = brz_alloc_aligned(BRZ_MIN(count, VERTICES_AT_ONCE), sizeof *some);
    for (int first = 0; first < count; first += VERTICES_AT_ONCE) {
        int length = BRZ_MIN(count - first, VERTICES_AT_ONCE);
        for (int i = 0; i < length; i++)
            some[i] = describe_vertex(source, first + i);
        uint32_t number = brz_shade_vertices(pieces->shaders, source->style, some, length);
        if (first == 0)
            source->first_vertex = number;
        for (int i = 0; i < length; i++)
            moved[first + i] = some[i].position;
    }
    free(some);
    source->moved = moved;
}

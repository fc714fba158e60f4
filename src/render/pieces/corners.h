/* The corners of a piece. Seen from the front they run clockwise:

       0 ─s→ 1      A quad's s and t are its u and v. A ribbon runs along s.
       t     │      A triangle's corner 2 repeats corner 3.
       3 ─── 2                                                               */
#ifndef BRZ_RENDER_PIECES_CORNERS_H
#define BRZ_RENDER_PIECES_CORNERS_H

#include "render/pieces/four.h"
#include "render/pieces/store.h"

BRZ_INLINE vec3s brz_column_point(const float *const columns[3], int item)
{
    return brz_vec3(columns[0][item], columns[1][item], columns[2][item]);
}

BRZ_INLINE bool brz_pose_mirrors(const brz_pose *pose)
{
    const vec3s *axes = pose->axes.col;
    return glms_vec3_dot(glms_vec3_cross(axes[0], axes[1]), axes[2]) < 0;
}

/* Four vertices of one item, numbered from its first. */
typedef struct brz_corners {
    const brz_piece_source *source;
    int item;
    uint32_t vertices[4];
    const brz_body *body; /* NULL for a ribbon */
} brz_corners;

BRZ_INLINE brz_corners brz_item_corners(const brz_piece_source *source, int item)
{
    return (brz_corners){source, item, {0}, source->ribbon ? NULL : &source->bodies[item]};
}

BRZ_INLINE void brz_choose_face(brz_corners *corners, uint32_t face, brz_part part)
{
    const brz_piece_source *source = corners->source;
    uint32_t whole[4] = {0, 1, 2, 3}, step = source->vertex_step;
    if (source->mesh) {
        const uint32_t *triangle = source->mesh->triangles[face].vertices;
        whole[0] = triangle[0], whole[1] = triangle[2], whole[2] = whole[3] = triangle[1];
    } else if (source->ribbon) {
        whole[0] = face, whole[1] = face + step, whole[2] = face + step + 1, whole[3] = face + 1;
    }
    bool second = part == BRZ_SECOND_HALF;
    corners->vertices[0] = second ? whole[2] : whole[0];
    corners->vertices[1] = second ? whole[3] : whole[1];
    corners->vertices[3] = second ? whole[1] : whole[3];
    corners->vertices[2] = part == BRZ_WHOLE ? whole[2] : corners->vertices[3];
}

BRZ_INLINE const brz_ribbon_vertex *brz_ring(const brz_corners *corners)
{
    return corners->source->ribbon->vertices + corners->item * corners->source->vertex_step;
}

BRZ_INLINE void brz_corner_uvs(const brz_corners *corners, four uv[2])
{
    const brz_piece_source *source = corners->source;
    const uint32_t *at = corners->vertices;
    four_ints number = {(int)at[0], (int)at[1], (int)at[2], (int)at[3]};
    BRZ_UNROLL
    for (int axis = 0; axis < 2; axis++)
        uv[axis] = source->ribbon ? BRZ_EACH_CORNER(brz_ring(corners), at, .uv[axis])
                   : source->mesh ? BRZ_EACH_CORNER(source->mesh->vertices, at, .uv[axis])
                                  : __builtin_convertvector((number + 1 - axis) >> 1 & 1, four);
}

BRZ_INLINE four_points brz_corner_positions(const brz_corners *corners)
{
    const brz_piece_source *source = corners->source;
    const uint32_t *at = corners->vertices;
    if (source->moved)
        return BRZ_EACH_CORNER_POINT(source->moved + corners->item * source->vertex_step, at, );
    if (source->ribbon)
        return BRZ_EACH_CORNER_POINT(brz_ring(corners), at, .position);
    four_points own;
    if (source->mesh) {
        own = BRZ_EACH_CORNER_POINT(source->mesh->vertices, at, .position);
    } else {
        four uv[2];
        brz_corner_uvs(corners, uv);
        own = (four_points){uv[0] - 0.5f, 0.5f - uv[1], {0}};
    }
    four_points turned = points_turn(corners->body->pose.axes.col, own);
    vec3s centre = corners->body->pose.position;
    return (four_points){turned.x + centre.x, turned.y + centre.y, turned.z + centre.z};
}

/* Unit, or zero. */
BRZ_INLINE four_points brz_corner_normals(const brz_corners *corners)
{
    const brz_piece_source *source = corners->source;
    if (source->ribbon)
        return BRZ_EACH_CORNER_POINT(brz_ring(corners), corners->vertices, .normal);
    four_points own = {.z = four_splat(1)};
    if (source->mesh)
        own = BRZ_EACH_CORNER_POINT(source->mesh->vertices, corners->vertices, .normal);
    const mat3s cofactors = brz_cofactors(&corners->body->pose.axes);
    four_points normal = points_turn(cofactors.col, own);
    four length = normal.x * normal.x + normal.y * normal.y + normal.z * normal.z;
    length = four_sqrt(four_select(length > 1e-37f, length, four_splat(1e-37f)));
    four scale = (brz_pose_mirrors(&corners->body->pose) ? -1.0f : 1.0f) / length;
    return (four_points){normal.x * scale, normal.y * scale, normal.z * scale};
}

BRZ_INLINE four brz_corner_colors(const brz_corners *corners, int channel)
{
    return corners->body ? four_splat(corners->body->color[channel])
                         : BRZ_EACH_CORNER(brz_ring(corners), corners->vertices, .color[channel]);
}

/* Homogeneous pixels from `origin`: a corner shows at (x/z, y/z). They stay meaningful behind the
   eye, so nothing has to be cut at the near plane. */
BRZ_INLINE four_points brz_project(const brz_viewport *view, four_points position, float origin_x,
                                   float origin_y, four *depth)
{
    const brz_camera *camera = &view->camera;
    four_points from_eye = {position.x - camera->eye.x, position.y - camera->eye.y,
                            position.z - camera->eye.z};
    *depth = points_dot(from_eye, camera->forward);
    four w = camera->parallel ? four_splat(1) : *depth;
    return (four_points){
        points_dot(from_eye, camera->right) * view->focal + w * (view->centre[0] - origin_x),
        w * (view->centre[1] - origin_y) - points_dot(from_eye, camera->up) * view->focal, w};
}

/* What is known of a whole particle or ribbon. */
typedef struct brz_details {
    vec3s centre, velocity;
    float age, life, lifetime, random, custom[BRZ_CUSTOM_DATA];
} brz_details;

brz_details brz_item_details(const brz_piece_source *source, int item);

/* Copies them into a brz_fragments or a brz_shader_vertex. */
#define BRZ_COPY_DETAILS(to, from)                                                                 \
    ((to)->centre = (from).centre, (to)->velocity = (from).velocity, (to)->age = (from).age,       \
     (to)->life = (from).life, (to)->lifetime = (from).lifetime, (to)->random = (from).random,     \
     memcpy((to)->custom, (from).custom, sizeof(from).custom))

BRZ_INLINE vec3s brz_item_fixed_light(const brz_piece_source *source, int item)
{
    const brz_particles *particles = source->particles;
    return !particles                  ? source->ribbon->fixed_light
           : particles->fixed_light[0] ? brz_column_point(particles->fixed_light, item)
                                       : particles->shared_fixed_light;
}

BRZ_INLINE float brz_item_frame(const brz_piece_source *source, int item)
{
    const brz_particles *particles = source->particles;
    return !particles ? source->ribbon->frame : particles->frame ? particles->frame[item] : 0;
}

#endif

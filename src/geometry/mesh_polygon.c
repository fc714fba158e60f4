/* Cuts polygons into triangles by clipping ears. */
#include "geometry/mesh.h"

#include <string.h>

/* Twice the triangle's area as seen along `normal`, scaled by its length: positive if the
   corners turn counter-clockwise. */
static float turn(vec3s normal, vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_dot(normal, glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)));
}

static bool is_ear(const brz_mesh_vertex *vertices, const uint32_t *corners, int count, int tip,
                   vec3s normal)
{
    vec3s a = vertices[corners[(tip + count - 1) % count]].position;
    vec3s b = vertices[corners[tip]].position, c = vertices[corners[(tip + 1) % count]].position;
    if (turn(normal, a, b, c) <= 0)
        return false;
    for (int i = 2; i < count - 1; i++) {
        vec3s point = vertices[corners[(tip + i) % count]].position;
        /* An outline that leads round a hole passes through some points twice. */
        bool is_corner =
            glms_vec3_eqv(point, a) || glms_vec3_eqv(point, b) || glms_vec3_eqv(point, c);
        if (!is_corner && turn(normal, c, a, point) >= 0 && turn(normal, a, b, point) >= 0 &&
            turn(normal, b, c, point) >= 0)
            return false;
    }
    return true;
}

void brz_mesh_add_polygon(brz_mesh_builder *builder, uint32_t *corners, int count,
                          uint32_t material)
{
    const brz_mesh_vertex *vertices = builder->vertices.items;
    vec3s normal = {0}, first = vertices[corners[0]].position;
    for (int i = 2; i < count; i++)
        normal = glms_vec3_add(
            normal, glms_vec3_cross(glms_vec3_sub(vertices[corners[i - 1]].position, first),
                                    glms_vec3_sub(vertices[corners[i]].position, first)));
    normal = brz_unit(normal, brz_vec3(0, 1, 0));
    /* An outline that crosses itself runs out of ears; what is left of it becomes a fan. */
    for (int tip = 1, tried = 0; count >= 3; tip %= count) {
        if (count > 3 && tried < count && !is_ear(vertices, corners, count, tip, normal)) {
            tip++, tried++;
            continue;
        }
        *BRZ_PUSH(&builder->triangles) = (brz_mesh_triangle){
            {corners[(tip + count - 1) % count], corners[tip], corners[(tip + 1) % count]},
            material};
        tried = tried < count ? 0 : tried;
        memmove(corners + tip, corners + tip + 1, (--count - tip) * sizeof *corners);
    }
}

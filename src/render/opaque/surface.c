#include "render/opaque/surface.h"

#include "light/plane.h"

static const brz_texture *block_texture(const brz_block *block, vec3s normal)
{
    const brz_asset *special = normal.y > 0   ? &block->top_texture
                               : normal.y < 0 ? &block->bottom_texture
                                              : NULL;
    return special && special->data ? special->data : block->texture.data;
}

static void set_row(float row[4], vec3s gradient, float constant)
{
    memcpy(row, gradient.raw, sizeof gradient);
    row[3] = constant;
}

static void describe_block(const brz_frame *frame, brz_surface *surface)
{
    const brz_block *block = &frame->scene->world.palette.items[surface->polygon->source];
    vec3s n = surface->normal;
    set_row(surface->uv_rows[0], brz_vec3(fabsf(n.y) + n.z, 0, -n.x), 0);
    set_row(surface->uv_rows[1], brz_vec3(0, fabsf(n.y) - 1, n.y), 0);
    memcpy(surface->color, block->color, sizeof block->color);
    memcpy(surface->emission, block->emission, sizeof block->emission);
    memcpy(surface->specular, block->specular, sizeof block->specular);
    surface->shininess = block->shininess;
    surface->texture = block_texture(block, n);
    surface->filter = block->filter;
}

typedef struct facet {
    const brz_instance *instance;
    const brz_mesh_material *material;
    const brz_mesh_vertex *vertices[3];
    const brz_texture *texture;
} facet;

static facet find_facet(const brz_frame *frame, const brz_polygon *polygon)
{
    int index = brz_instance_of(frame->instances, polygon->source);
    const brz_instance *instance = &frame->snapshot->instances.items[index];
    const brz_mesh *mesh = instance->keys->mesh.data;
    const brz_mesh_triangle *triangle =
        &mesh->triangles[polygon->source - frame->instances->placed.items[index].first];
    facet found = {
        instance, &mesh->materials[triangle->material], {0}, instance->keys->texture.data};
    for (int i = 0; i < 3; i++)
        found.vertices[i] = &mesh->vertices[triangle->vertices[i]];
    found.texture = found.texture ? found.texture : found.material->texture;
    return found;
}

bool brz_polygon_has_holes(const brz_frame *frame, const brz_polygon *polygon, bool on_mesh)
{
    const brz_block *block = on_mesh ? NULL : &frame->scene->world.palette.items[polygon->source];
    if (block ? !block->cutout : !polygon->two_sided)
        return false;
    const brz_texture *texture =
        block ? block_texture(block, polygon->normal) : find_facet(frame, polygon).texture;
    return texture && texture->has_holes;
}

/* The gradients of the second and third corner's weights. */
typedef struct basis {
    vec3s corner, gradients[2];
} basis;

static void fit_row(float row[4], const basis *plane, float a, float b, float c)
{
    vec3s gradient =
        brz_along(glms_vec3_scale(plane->gradients[0], b - a), plane->gradients[1], c - a);
    set_row(row, gradient, a - glms_vec3_dot(gradient, plane->corner));
}

static void smooth_normals(brz_surface *surface, const facet *face, const vec3s corners[3],
                           const basis *plane)
{
    float sign = (glms_mat3_det(face->instance->pose.axes) < 0) != surface->from_behind ? -1 : 1;
    mat3s cofactors = glms_mat3_scale(brz_cofactors(&face->instance->pose.axes), sign);
    vec3s normals[3];
    float bulge = 0, shortest = INFINITY;
    for (int i = 0; i < 3; i++) {
        normals[i] =
            brz_unit(glms_mat3_mulv(cofactors, face->vertices[i]->normal), surface->normal);
        surface->smooth |= glms_vec3_dot(normals[i], surface->normal) < 0.99999f;
    }
    for (int i = 0; surface->smooth && i < 3; i++) {
        vec3s edge = glms_vec3_sub(corners[(i + 1) % 3], corners[i]);
        bulge = BRZ_MAX(bulge,
                        glms_vec3_dot(edge, glms_vec3_sub(normals[(i + 1) % 3], normals[i])) / 6);
        shortest = BRZ_MIN(shortest, glms_vec3_norm(edge));
        fit_row(surface->normal_rows[i], plane, normals[0].raw[i], normals[1].raw[i],
                normals[2].raw[i]);
    }
    /* Up to the curve that the normals imply, or its own facets would cast jagged shadows on it. */
    surface->lift += BRZ_MIN(bulge, shortest / 4);
}

static void describe_facet(const brz_frame *frame, brz_surface *surface)
{
    facet face = find_facet(frame, surface->polygon);
    const brz_mesh_keys *keys = face.instance->keys;
    const brz_mesh_vertex **vertices = face.vertices;
    vec3s corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = brz_pose_point(&face.instance->pose, vertices[i]->position);
    vec3s first = glms_vec3_sub(corners[1], corners[0]),
          second = glms_vec3_sub(corners[2], corners[0]);
    vec3s area = glms_vec3_cross(first, second);
    area = glms_vec3_scale(area, 1 / glms_vec3_norm2(area));
    basis plane = {corners[0], {glms_vec3_cross(second, area), glms_vec3_cross(area, first)}};
    for (int i = 0; face.texture && i < 2; i++)
        fit_row(surface->uv_rows[i], &plane, vertices[0]->uv[i], vertices[1]->uv[i],
                vertices[2]->uv[i]);
    if (keys->normals == BRZ_NORMALS_SMOOTH)
        smooth_normals(surface, &face, corners, &plane);
    for (int c = 0; c < 3; c++) {
        surface->color[c] = face.material->color[c] * face.instance->color.raw[c];
        surface->emission[c] = face.material->emission[c] + face.instance->emission.raw[c];
        surface->specular[c] =
            keys->specular_given ? keys->specular[c] : face.material->specular[c];
    }
    surface->shininess =
        keys->shininess_given ? keys->shininess : BRZ_MAX(face.material->shininess, 1);
    surface->texture = face.texture;
    surface->filter = keys->filter;
}

void brz_surface_describe(const brz_frame *frame, brz_surface *surface)
{
    if (surface->described)
        return;
    memset(surface, 0, offsetof(brz_surface, described));
    surface->described = true;
    surface->normal = glms_vec3_scale(surface->polygon->normal, surface->from_behind ? -1 : 1);
    surface->offset = glms_vec3_dot(surface->normal, surface->polygon->corners[0]);
    surface->lift = BRZ_SURFACE_LIFT;
    for (int axis = 0; axis < 3; axis++)
        surface->normal_rows[axis][3] = surface->normal.raw[axis];
    (surface->on_mesh ? describe_facet : describe_block)(frame, surface);
    if (surface->specular[0] + surface->specular[1] + surface->specular[2] == 0)
        surface->shininess = 0;
    if (surface->texture) {
        const brz_level *level = surface->texture->levels;
        surface->texels_per_block = sqrtf(glm_vec3_norm(surface->uv_rows[0]) * level->width *
                                          glm_vec3_norm(surface->uv_rows[1]) * level->height);
    }
}

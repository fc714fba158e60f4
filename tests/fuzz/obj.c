/* One text, read both as mesh.obj and as mesh.mtl. */
#include "geometry/mesh.h"
#include "scene/scene.h"

#include <brazier/scene.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whether a line that names a file could lead out of the folder, which does not exist. */
static bool leaves_folder(const char *text, size_t size)
{
    bool naming = false;
    for (size_t i = 0; i < size; i++) {
        naming |= size - i > 3 &&
                  (strncasecmp(text + i, "llib", 4) == 0 || strncasecmp(text + i, "map_", 4) == 0);
        naming &= text[i] != '\n';
        if (naming && (text[i] == '/' || text[i] == '\\'))
            return true;
    }
    return false;
}

static void check(const brz_mesh *mesh)
{
    for (int i = 0; i < mesh->triangle_count; i++) {
        const brz_mesh_triangle *triangle = &mesh->triangles[i];
        for (int corner = 0; corner < 3; corner++)
            if (triangle->vertices[corner] >= (uint32_t)mesh->vertex_count ||
                triangle->material >= (uint32_t)mesh->material_count ||
                !(fabsf(glms_vec3_norm(mesh->vertices[triangle->vertices[corner]].normal) - 1) <
                  1e-3f))
                abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (leaves_folder((const char *)data, size))
        return 0;
    const brz_memory_file files[] = {{"nowhere/mesh.obj", data, size},
                                     {"nowhere/mesh.mtl", data, size}};
    brz_load_desc desc = {.path = "nowhere/scene.json",
                          .text = "{\"objects\": [{\"type\": \"mesh\", \"mesh\": \"mesh.obj\"}]}",
                          .files = files,
                          .file_count = 2};
    brz_error error;
    brz_scene *scene = brz_scene_load(&desc, &error);
    if (scene)
        check(scene->objects.items[0].mesh.mesh.data);
    brz_scene_free(scene);
    return 0;
}

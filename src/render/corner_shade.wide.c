/* Ambient occlusion as block games do it: a cell's face is darkened at each corner by the cells
   that stand around that corner. */
#include "render/spots.h"

/* For the empty cell in front of a face: corner u + 2v, along the two axes after `axis`. */
static void corner_values(const brz_scene *scene, const int cell[3], int axis, float values[4])
{
    for (int corner = 0; corner < 4; corner++) {
        bool solid[4] = {false};
        for (int k = 1; k < 4; k++) {
            int neighbour[3] = {cell[0], cell[1], cell[2]};
            neighbour[(axis + 1) % 3] += k & 1 ? (corner & 1 ? 1 : -1) : 0;
            neighbour[(axis + 2) % 3] += k & 2 ? (corner & 2 ? 1 : -1) : 0;
            solid[k] = brz_cell_occludes(scene, neighbour);
        }
        int count = solid[1] && solid[2] ? 3 : solid[1] + solid[2] + solid[3];
        values[corner] = 1 - 0.25f * scene->world.ambient_occlusion * count;
    }
}

void brz_corner_shade(const brz_scene *scene, const brz_spots *spots, float *shade)
{
    int known[3] = {0}, known_axis = -1;
    float values[4] = {0};
    for (int i = 0; i < spots->count; i++) {
        const brz_surface *surface = brz_spot_surface(spots, i);
        if (surface->on_mesh) {
            shade[i] = 1;
            continue;
        }
        int axis = surface->normal.x != 0 ? 0 : surface->normal.y != 0 ? 1 : 2, cell[3];
        float inside[3];
        for (int k = 0; k < 3; k++) {
            float place =
                brz_clamp(2 * spots->position[k][i] + 0.5f * surface->normal.raw[k], -1e9f, 1e9f);
            cell[k] = (int)floorf(place);
            inside[k] = place - (float)cell[k];
        }
        if (axis != known_axis || memcmp(cell, known, sizeof cell) != 0) {
            corner_values(scene, cell, axis, values);
            memcpy(known, cell, sizeof cell);
            known_axis = axis;
        }
        float u = inside[(axis + 1) % 3], v = inside[(axis + 2) % 3];
        shade[i] =
            glm_lerp(glm_lerp(values[0], values[1], u), glm_lerp(values[2], values[3], u), v);
    }
}

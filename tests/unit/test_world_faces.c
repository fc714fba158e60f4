/* The merged faces of random worlds, against a look at every cell. */
#include "base/random.h"
#include "geometry/fills.h"
#include "geometry/world_faces.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { SIDE = 200, MARGIN = 60 }; /* in cells; the world starts MARGIN below zero */

static const brz_cell_kind kinds[] = {
    {false, true}, {false, true}, {true, false}, {true, true}, {false, false}};
static uint8_t cells[SIDE + 2][SIDE + 2][SIDE + 2];

static uint8_t *cell_at(const int at[3])
{
    return &cells[at[0] + MARGIN + 1][at[1] + MARGIN + 1][at[2] + MARGIN + 1];
}

static bool has_face(int shell, const int at[3], int axis, int direction)
{
    int next[] = {at[0], at[1], at[2]};
    next[axis] += direction;
    int own = *cell_at(at), beyond = *cell_at(next);
    if (!own || own == beyond)
        return false;
    return shell == 0 ? !beyond || kinds[beyond - 1].see_through
                      : kinds[own - 1].occludes && !(beyond && kinds[beyond - 1].occludes);
}

static brz_cell_box random_box(uint32_t seed, uint32_t number)
{
    brz_cell_box box = {.cell = number ? (int)(brz_hash(seed, number) % 6) : 1};
    for (int axis = 0; axis < 3; axis++) {
        /* The first box is large enough to hold a chunk with no faces. */
        uint32_t key = brz_hash(brz_hash(seed, number), axis);
        box.low[axis] = number ? (int)(key % (SIDE - 1)) - MARGIN : -MARGIN;
        box.high[axis] =
            BRZ_MIN(box.low[axis] + (number ? 1 + (int)(key >> 16) % 30 : 195), SIDE - MARGIN);
    }
    return box;
}

/* It crosses the whole world, and so cuts many chunks alike. */
static brz_cell_box random_wall(uint32_t seed, uint32_t number)
{
    brz_cell_box box = random_box(seed, number + 1);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (axis != number % 2)
            box.low[axis] = -MARGIN, box.high[axis] = SIDE - MARGIN;
    return box;
}

static void fill_at_random(brz_voxels *voxels, uint32_t seed)
{
    memset(cells, 0, sizeof cells);
    brz_cell_box boxes[40];
    int walls = seed > 2 ? 8 : 0, count = walls ? walls + 3 : BRZ_COUNT(boxes), at[3];
    for (int i = 0; i < count; i++) {
        const brz_cell_box box = boxes[i] = (i < walls ? random_wall : random_box)(seed, i);
        for (at[0] = box.low[0]; at[0] < box.high[0]; at[0]++)
            for (at[1] = box.low[1], at[2] = box.low[2]; at[1] < box.high[1]; at[1]++)
                memset(cell_at(at), box.cell, box.high[2] - box.low[2]);
    }
    assert_true(brz_voxels_fill(voxels, boxes, count, &(brz_error){0}));
}

/* Checks each cell's face that the polygons cover, and counts them. */
static long check_polygons(const brz_shell *faces, int shell)
{
    long count = 0;
    for (size_t i = 0; i < faces->polygons.count; i++) {
        const brz_polygon *polygon = &faces->polygons.items[i];
        int axis = polygon->normal.x ? 0 : polygon->normal.y ? 1 : 2, low[3], high[3], at[3];
        int direction = (int)polygon->normal.raw[axis];
        for (int c = 0; c < 3; c++) {
            low[c] = (int)(2 * fminf(polygon->corners[0].raw[c], polygon->corners[2].raw[c]));
            high[c] = (int)(2 * fmaxf(polygon->corners[0].raw[c], polygon->corners[2].raw[c]));
        }
        low[axis] -= direction > 0;
        high[axis] = low[axis] + 1;
        for (at[0] = low[0]; at[0] < high[0]; at[0]++)
            for (at[1] = low[1]; at[1] < high[1]; at[1]++)
                for (at[2] = low[2]; at[2] < high[2]; at[2]++, count++)
                    if (!has_face(shell, at, axis, direction) ||
                        (shell == 0 && *cell_at(at) != polygon->source + 1))
                        fail_msg("a wrong face at %d, %d, %d", at[0], at[1], at[2]);
    }
    return count;
}

static long count_faces(int shell)
{
    long count = 0;
    int at[3];
    for (at[0] = -MARGIN; at[0] < SIDE - MARGIN; at[0]++)
        for (at[1] = -MARGIN; at[1] < SIDE - MARGIN; at[1]++)
            for (at[2] = -MARGIN; at[2] < SIDE - MARGIN; at[2]++)
                for (int side = 0; side < 6; side++)
                    count += has_face(shell, at, side / 2, side % 2 ? 1 : -1);
    return count;
}

static void faces_cover_exactly_what_is_exposed(void **state)
{
    (void)state;
    for (uint32_t seed = 1; seed <= 4; seed++) {
        brz_voxels voxels;
        brz_shell shells[2] = {0};
        brz_error error;
        assert_true(brz_voxels_init(&voxels, (int[]){-MARGIN / 2, -MARGIN / 2, -MARGIN / 2},
                                    (int[]){SIDE / 2, SIDE / 2, SIDE / 2}, &error));
        fill_at_random(&voxels, seed);
        assert_true(brz_world_faces(&voxels, kinds, (int[3]){0}, &shells[0], &shells[1], &error));
        for (int shell = 0; shell < 2; shell++) {
            assert_int_equal(check_polygons(&shells[shell], shell), count_faces(shell));
            brz_shell_free(&shells[shell]);
        }
        brz_voxels_free(&voxels);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(faces_cover_exactly_what_is_exposed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

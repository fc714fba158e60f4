#include "geometry/sweep.h"

static bool record(brz_hit *hit, float share, vec3s normal)
{
    if (!(share <= 1 && share < hit->share))
        return false;
    *hit = (brz_hit){BRZ_MAX(share, 0), normal};
    return true;
}

/* Narrows `span` to where from + share·move is between low and high. */
static void clip(double from, double move, double low, double high, double span[2])
{
    if (move == 0) {
        span[1] = from < low || from > high ? -INFINITY : span[1];
        return;
    }
    double enter = ((move > 0 ? low : high) - from) / move;
    double leave = ((move > 0 ? high : low) - from) / move;
    span[0] = BRZ_MAX(span[0], enter);
    span[1] = BRZ_MIN(span[1], leave);
}

static int round_down(double x)
{
    return (int)x - (x < (int)x);
}

/* Moves `cell` on through one face, which is at `plane`. */
static inline bool enters_solid(const brz_voxels *voxels, int cell[3], int axis, double way,
                                int *plane)
{
    int x = cell[0], y = cell[1], z = cell[2];
    *plane = cell[axis] + (way > 0);
    cell[axis] += way > 0 ? 1 : -1;
    return brz_voxels_cell(voxels, cell[0], cell[1], cell[2]) && !brz_voxels_cell(voxels, x, y, z);
}

/* Walks from cell to cell, one face at a time, and gives the axis of the first face that leads
   from air into a solid, or −1. All lengths are in cells. */
static int first_face(const brz_voxels *voxels, const double from[3], const double move[3],
                      int *plane)
{
    double span[2] = {0, 1}, next[3], stride[3];
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
        double low = 2.0 * voxels->low[axis] - 1, high = low + 2.0 * voxels->size[axis] + 2;
        double to = from[axis] + move[axis];
        if (!(from[axis] > low && from[axis] < high && to > low && to < high)) {
            clip(from[axis], move[axis], low, high, span);
            inside = false;
        }
    }
    if (!(span[0] <= span[1]))
        return -1;
    int cell[3], faces = 0, crossed = -1;
    for (int axis = 0; axis < 3; axis++) {
        double start = from[axis] + move[axis] * span[0];
        /* A start on a face has yet to cross it. */
        cell[axis] = move[axis] > 0 ? -round_down(-start) - 1 : round_down(start);
        int crossings = inside ? abs(round_down(from[axis] + move[axis]) - cell[axis]) : 2;
        faces += crossings;
        crossed = crossings ? axis : crossed;
    }
    /* Most moves are so short that there is no order of faces to work out. */
    if (faces < 2)
        return faces && enters_solid(voxels, cell, crossed, move[crossed], plane) ? crossed : -1;
    for (int axis = 0; axis < 3; axis++) {
        stride[axis] = 1 / fabs(move[axis]);
        next[axis] = move[axis] == 0
                         ? INFINITY
                         : fabs(cell[axis] + (move[axis] > 0) - from[axis]) * stride[axis];
    }
    for (;;) {
        int axis = next[0] < next[1] ? 0 : 1;
        axis = next[2] < next[axis] ? 2 : axis;
        if (!(next[axis] <= span[1]))
            return -1;
        next[axis] += stride[axis];
        if (enters_solid(voxels, cell, axis, move[axis], plane))
            return axis;
    }
}

bool brz_sweep_voxels(const brz_voxels *voxels, const int origin[3], const brz_sweep *sweep,
                      brz_hit *hit)
{
    double from[3], move[3], reach[3];
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = 2 * ((double)sweep->from.raw[axis] + origin[axis]);
        move[axis] = 2.0 * sweep->move.raw[axis];
        reach[axis] = move[axis] + 2.0 * sweep->radius * ((move[axis] > 0) - (move[axis] < 0));
    }
    /* The centre's own path comes first, since the leading corner's may miss an edge. */
    int plane = 0, axis = first_face(voxels, from, move, &plane);
    if (axis < 0 && sweep->radius > 0)
        axis = first_face(voxels, from, reach, &plane);
    if (axis < 0)
        return false;
    vec3s normal = {0};
    normal.raw[axis] = move[axis] > 0 ? -1 : 1;
    double gap = plane + 2.0 * sweep->radius * normal.raw[axis] - from[axis];
    return record(hit, (float)BRZ_MIN(gap / move[axis], 1), normal);
}

/* How the shape's own coordinate `axis` grows with a step in the world. */
static vec3s gradient(const brz_pose *inverse, int axis)
{
    const vec3s *columns = inverse->axes.col;
    return brz_vec3(columns[0].raw[axis], columns[1].raw[axis], columns[2].raw[axis]);
}

bool brz_sweep_plane(const brz_pose *inverse, const brz_sweep *sweep, brz_hit *hit)
{
    vec3s up = gradient(inverse, 1), normal = brz_unit(up, brz_vec3(0, 1, 0));
    float height = brz_pose_point(inverse, sweep->from).y / glms_vec3_norm(up);
    float fall = -glms_vec3_dot(sweep->move, normal);
    return height > -1e-4f && fall > 0 && record(hit, (height - sweep->radius) / fall, normal);
}

bool brz_sweep_box(const brz_pose *inverse, const brz_sweep *sweep, brz_hit *hit)
{
    vec3s from = brz_pose_point(inverse, sweep->from);
    vec3s move = glms_mat3_mulv(inverse->axes, sweep->move);
    double span[2] = {-INFINITY, INFINITY};
    int entered = -1;
    for (int axis = 0; axis < 3; axis++) {
        double half = 0.5 + sweep->radius * glms_vec3_norm(gradient(inverse, axis));
        double before = span[0];
        clip(from.raw[axis], move.raw[axis], -half, half, span);
        entered = span[0] > before ? axis : entered;
    }
    if (entered < 0 || span[0] > span[1] || span[1] <= 0)
        return false;
    float side = move.raw[entered] > 0 ? -1 : 1;
    vec3s normal = brz_unit(glms_vec3_scale(gradient(inverse, entered), side), brz_vec3(0, 1, 0));
    /* Near an edge, a centre within the radius may be about to enter by another face. */
    if (from.raw[entered] * side < 0.5f - 1e-5f)
        return sweep->radius > 0 &&
               brz_sweep_box(inverse, &(brz_sweep){sweep->from, sweep->move, 0}, hit);
    return record(hit, (float)span[0], normal);
}

bool brz_sweep_sphere(const brz_pose *inverse, const brz_sweep *sweep, brz_hit *hit)
{
    vec3s from = brz_pose_point(inverse, sweep->from);
    vec3s move = glms_mat3_mulv(inverse->axes, sweep->move);
    float closing = -glms_vec3_dot(from, move), squared = glms_vec3_norm2(move);
    if (closing <= 0 || squared < 1e-30f || glms_vec3_norm2(from) < 0.2499f)
        return false;
    mat3s gradients = glms_mat3_transpose(inverse->axes);
    float radius =
        0.5f + sweep->radius * glms_vec3_norm(glms_mat3_mulv(gradients, brz_unit(from, from)));
    float nearest = closing / squared;
    float depth = radius * radius - glms_vec3_norm2(brz_along(from, move, nearest));
    if (depth < 0)
        return false;
    float share = BRZ_MAX(nearest - sqrtf(depth / squared), 0);
    vec3s outwards = glms_mat3_mulv(gradients, brz_along(from, move, share));
    return record(hit, share, brz_unit(outwards, brz_vec3(0, 1, 0)));
}

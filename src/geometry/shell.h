/* A shell is a set of flat convex polygons under a bounding-volume tree. The rasteriser walks the
   tree for each tile, and the shadow code for each shaft of light. */
#ifndef BRZ_GEOMETRY_SHELL_H
#define BRZ_GEOMETRY_SHELL_H

#include "base/linear.h"
#include "base/memory.h"

#include <stdint.h>

enum { BRZ_BRANCHES = 16, BRZ_MAX_TREE_DEPTH = 8 };

/* Counter-clockwise seen from the side that the normal points to. */
typedef struct brz_polygon {
    vec3s corners[4];     /* a triangle repeats its first corner */
    vec3s normal;         /* unit */
    unsigned source : 30; /* a world face's palette index, or a triangle's number */
    unsigned triangle : 1;
    unsigned two_sided : 1;
} brz_polygon;

/* The triangle across the edge from corner n to the next, or −1. Each is the other's neighbour. */
typedef struct brz_neighbours {
    int32_t across[3];
} brz_neighbours;

/* Boxes are stored across branches, to be tested together. Unused branches have empty boxes. */
typedef struct brz_node {
    float low[3][BRZ_BRANCHES], high[3][BRZ_BRANCHES];
    int32_t children[BRZ_BRANCHES]; /* a node's index, or ~index for a polygon */
} brz_node;

typedef struct brz_shell {
    BRZ_ARRAY(brz_polygon) polygons;
    BRZ_ARRAY(brz_node) nodes;            /* the root is first; none if there are no polygons */
    BRZ_ARRAY(brz_neighbours) neighbours; /* of each polygon, if all are triangles; else none */
    brz_box bounds;
} brz_shell;

static inline brz_box brz_polygon_box(const brz_polygon *polygon)
{
    brz_box box = {polygon->corners[0], polygon->corners[0]};
    for (int i = 1; i < 4; i++)
        box = brz_box_with(box, polygon->corners[i]);
    return box;
}

/* Builds the tree over the polygons. */
void brz_shell_build(brz_shell *shell);

void brz_shell_free(brz_shell *shell);

#endif

/* Vectors of exactly four lanes, one for each corner of a piece. */
#ifndef BRZ_RENDER_PIECES_FOUR_H
#define BRZ_RENDER_PIECES_FOUR_H

#include "base/linear.h"
#include "base/memory.h"
#include "base/wide.h"

/* A number for each corner, or for the edge that starts there. */
typedef float four __attribute__((vector_size(16)));
typedef int32_t four_ints __attribute__((vector_size(16)));
typedef struct four_points {
    four x, y, z;
} four_points;

#define BRZ_EACH_CORNER(array, indexes, member)                                                    \
    ((four){(array)[(indexes)[0]] member, (array)[(indexes)[1]] member,                            \
            (array)[(indexes)[2]] member, (array)[(indexes)[3]] member})
#define BRZ_EACH_CORNER_POINT(array, indexes, member)                                              \
    ((four_points){BRZ_EACH_CORNER(array, indexes, member.x),                                      \
                   BRZ_EACH_CORNER(array, indexes, member.y),                                      \
                   BRZ_EACH_CORNER(array, indexes, member.z)})

BRZ_INLINE four four_splat(float x)
{
    return (four){x, x, x, x};
}

BRZ_INLINE four four_select(four_ints mask, four yes, four no)
{
    return (four)((mask & (four_ints)yes) | (~mask & (four_ints)no));
}

BRZ_INLINE four four_sqrt(four v)
{
    return (four){sqrtf(v[0]), sqrtf(v[1]), sqrtf(v[2]), sqrtf(v[3])};
}

BRZ_INLINE float four_least(four v)
{
    float first = BRZ_MIN(v[0], v[1]), second = BRZ_MIN(v[2], v[3]);
    return BRZ_MIN(first, second);
}

BRZ_INLINE float four_greatest(four v)
{
    return -four_least(-v);
}

/* Each corner gets the value of the one `steps` after it. */
BRZ_INLINE four four_after(four v, int steps)
{
    return (four){v[steps], v[(steps + 1) % 4], v[(steps + 2) % 4], v[(steps + 3) % 4]};
}

BRZ_INLINE four_points points_after(four_points p, int steps)
{
    return (four_points){four_after(p.x, steps), four_after(p.y, steps), four_after(p.z, steps)};
}

BRZ_INLINE four_points points_sub(four_points a, four_points b)
{
    return (four_points){a.x - b.x, a.y - b.y, a.z - b.z};
}

BRZ_INLINE four_points points_cross(four_points a, four_points b)
{
    return (four_points){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

BRZ_INLINE four points_dot(four_points p, vec3s v)
{
    return p.x * v.x + p.y * v.y + p.z * v.z;
}

BRZ_INLINE vec3s brz_corner(four_points p, int corner)
{
    return brz_vec3(p.x[corner], p.y[corner], p.z[corner]);
}

BRZ_INLINE four_points points_turn(const vec3s axes[3], four_points p)
{
    return (four_points){p.x * axes[0].x + p.y * axes[1].x + p.z * axes[2].x,
                         p.x * axes[0].y + p.y * axes[1].y + p.z * axes[2].y,
                         p.x * axes[0].z + p.y * axes[1].z + p.z * axes[2].z};
}

#endif

"""Shadows of meshes too dense to list, against every triangle tested for every ray."""

import numpy as np
import pytest
from reference import dot, falloff, rays, stored, unit

LAMP = {"type": "point_light", "position": [2.1, 7.3, 1.2], "source_radius": 0.7, "range": 20,
        "intensity": 50}
NEAR = {**LAMP, "source_radius": 0.4, "intensity": 12}
SUN = {"type": "directional_light", "direction": [0.5, -1, 0.3], "source_radius": 0.1,
       "intensity": 0.9}


def grid(points):
    a, b, c, d = points[:-1, :-1], points[1:, :-1], points[1:, 1:], points[:-1, 1:]
    return np.concatenate([np.stack(t, -2).reshape(-1, 3, 3) for t in ((a, c, b), (a, d, c))])


def knobbly_ring():
    u, v = 2 * np.pi * (np.mgrid[:97, :33] % [[[96]], [[32]]]) / [[[96]], [[32]]]
    tube = 0.6 + 0.12 * np.sin(7 * u) * np.cos(3 * v)
    out = 1.6 + tube * np.cos(v)
    return grid(np.stack([out * np.cos(u), 2 + tube * np.sin(v) + 0.5 * np.cos(u),
                          out * np.sin(u)], -1))


def folded_sheet():
    u, v = np.mgrid[-1:1:70j, -1:1:40j]
    return grid(np.stack([2 * u + 0.5 * np.sin(7 * u), 2 + 0.6 * np.cos(7 * u) + 0.3 * v,
                          1.7 * v], -1))


def leaves():
    rng = np.random.default_rng(2)
    return rng.uniform([-2, 1, -2], [2, 3, 2], (3000, 1, 3)) + rng.normal(0, 0.07, (3000, 3, 3))


def write_obj(path, triangles):
    normals = unit(np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]))
    path.write_text("".join([
        *("v %.7f %.7f %.7f\n" % tuple(point) for point in triangles.reshape(-1, 3)),
        *("vn %f %f %f\n" % tuple(normal) for normal in normals),
        *(f"f {3 * i - 2}//{i} {3 * i - 1}//{i} {3 * i}//{i}\n"
          for i in range(1, len(triangles) + 1))]))


def distances(triangles, origin, directions):
    """From one origin, indexed [triangle, ray] in lengths of the ray; infinite for a miss."""
    corners = triangles - origin
    sides = np.cross(corners, np.roll(corners, -1, 1)) @ directions.T
    t = np.linalg.det(corners)[:, None] / sides.sum(1)
    return np.where(((sides > 0).all(1) | (sides < 0).all(1)) & (t > 0), t, np.inf)


class Tracer:
    def __init__(self, triangles):
        self.triangles, self.centres = triangles, triangles.mean(1)
        self.size = np.linalg.norm(triangles - self.centres[:, None], axis=-1).max()

    def near(self, origin, axis, spread):
        """The triangles that may touch a cone."""
        offset = self.centres - origin
        along = offset @ axis
        return self.triangles[dot(offset, offset) - along**2 < (2 * self.size + spread * along)**2]

    def surface(self, origin, direction):
        """The first point on the mesh or the floor, and its normal."""
        found = self.near(origin, direction, 0)
        t = distances(found, origin, direction[None])[:, 0]
        if not np.isfinite(t).any():
            return origin - direction * origin[1] / direction[1], np.array([0, 1, 0])
        a, b, c = found[t.argmin()]
        normal = unit(np.cross(b - a, c - a))
        return origin + direction * t.min(), -normal * np.sign(normal @ direction)

    def light(self, light, point, normal):
        """Without shadows, and with them."""
        sun, index = "direction" in light, np.arange(200)
        centre = -unit(light["direction"]) if sun else light["position"] - point
        distance, sight = np.linalg.norm(centre), unit(centre)
        u = unit(np.cross(sight, [0.9, 0.1, 0.3]))
        disc = light["source_radius"] * np.sqrt((index + 0.5) / 200) * np.exp(2.399963j * index)
        to = centre + np.outer(disc.real, u) + np.outer(disc.imag, np.cross(sight, u))
        t = distances(self.near(point, sight, light["source_radius"] / distance), point, to)
        seen = (t.min(0, initial=np.inf) >= (np.inf if sun else 1 - 0.3 / distance)).mean()
        energy = light["intensity"] * (1 if sun else falloff(light, distance))
        full = energy * max(normal @ sight, 0)
        return full, full * seen


@pytest.mark.parametrize("shape, scale, light", [
    (knobbly_ring, [1, 1, 1], LAMP),
    (knobbly_ring, [-1, 1, 1], SUN),
    (folded_sheet, [1, 1, -1], LAMP),
    (leaves, [1, 1, 1], LAMP),
    (knobbly_ring, [1, 1, 1], {**LAMP, "source_radius": 0}),
    # In the hole, with half of the ring behind it; then so near that rays end inside the mesh.
    (knobbly_ring, [1, 1, 1], {**NEAR, "position": [0, 2, 0], "intensity": 7}),
    (knobbly_ring, [1, 1, 1], {**NEAR, "position": [1.75, 3.2, 0.1]}),
    (folded_sheet, [1, 1, 1], {**NEAR, "position": [0.4, 2.75, 0.1]})])
def test_a_dense_mesh_shadows_the_floor_and_itself(brazier, shape, scale, light):
    write_obj(brazier.folder / "shape.obj", shape())
    scene = {"render": {"size": [32, 20], "antialias": 1, "response": "additive"},
             "camera": {"position": [-4.1, 8.2, -5.3], "look_at": [-0.4, 0.6, 0], "fov": 32},
             "world": {"ambient": [0, 0, 0], "palette": {"b": {}},
                       "fill": [{"min": [-9, -1, -9], "max": [9, 0, 9], "block": "b"}]},
             "objects": [light, {"type": "mesh", "mesh": "shape.obj", "scale": scale}]}
    tracer, (origins, directions) = Tracer(shape() * scale), rays(scene)
    surfaces = (tracer.surface(origins[0, 0], ray) for ray in directions.reshape(-1, 3))
    full, expected = np.array([tracer.light(light, point + 0.001 * normal, normal)
                               for point, normal in surfaces]).T
    unshadowed = brazier.render(scene, "--set", "render.shadows=off")[..., 0].ravel()
    # A pixel whose centre is on an edge may show either triangle.
    sure = abs(unshadowed - stored(full)) <= 1
    assert sure.mean() > 0.9 and (full - expected > 0.08).mean() > 0.04
    error = abs(brazier.render(scene)[..., 0].ravel() - stored(expected))[sure]
    # The disc has 64 samples, so many small gaps are measured less well than one edge.
    share, mean = (0.2, 3) if shape is leaves else (0.12, 1.5)
    assert (error <= 1 + share * 255 * full[sure]).all() and error.mean() < mean

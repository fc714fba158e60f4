"""Shadows of dense meshes, against every triangle tested for every ray."""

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


def ball(rings):
    u, v = np.mgrid[0:2 * np.pi:(2 * rings + 1) * 1j, 0.001:np.pi - 0.001:(rings + 1) * 1j]
    return grid(np.stack([np.cos(u) * np.sin(v), np.cos(v), np.sin(u) * np.sin(v)], -1))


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
    # The disc has 128 samples, so many small gaps are measured less well than one edge.
    share, mean = (0.14, 2) if shape is leaves else (0.12, 1)
    assert (error <= 1 + share * 255 * full[sure]).all() and error.mean() < mean


def under(brazier, triangles, light, side):
    """The floor below a mesh, seen from between the two."""
    write_obj(brazier.folder / "shape.obj", triangles)
    return {"render": {"size": [side, side], "response": "additive"},
            "camera": {"position": [0, 0.5, 0], "look_at": [0, 0, 0], "up": [0, 0, -1],
                       "ortho_height": 3},
            "world": {"ambient": [0, 0, 0], "palette": {"b": {}},
                      "fill": [{"min": [-9, -1, -9], "max": [9, 0, 9], "block": "b"}]},
            "objects": [light, {"type": "mesh", "mesh": "shape.obj"}]}


@pytest.mark.parametrize("rings, radius", [(8, 1), (12, 0.5), (16, 0.3)])
def test_a_penumbra_is_as_bright_where_triangles_are_few_as_where_they_are_many(brazier, rings,
                                                                                radius):
    triangles, up = ball(rings) * 0.4 + [0, 3, 0], np.array([0, 1, 0])
    light = {**LAMP, "position": [0.3, 6, 0.2], "intensity": 35, "source_radius": radius}
    scene, tracer = under(brazier, triangles, light, 320), Tracer(triangles)
    points = rays(scene)[0][4::13, 4::13].reshape(-1, 3) * [1, 0, 1] + 0.001 * up
    full, expected = np.array([tracer.light(light, point, up) for point in points]).T
    error = brazier.render(scene)[4::13, 4::13, 0].ravel() - stored(expected)
    error = error[(expected > 0) & (expected < full)]
    assert len(error) > 100 and abs(error.mean()) < 1.5 and abs(error).max() < 16


def test_a_probe_sees_as_much_of_a_lamp_as_a_dense_mesh_leaves(brazier):
    light = {**LAMP, "position": [0, 6, 0], "source_radius": 1}
    scene = under(brazier, ball(24) * 0.3 + [0, 3, 0], light, 8)
    probed = brazier.inspect(scene, "--probe", "0,0.001,0")["probe"]["lights"][0]
    assert probed["visibility"] == pytest.approx(1 - (6 * np.tan(np.arcsin(0.1)))**2, abs=0.02)


def test_no_light_passes_along_a_meshs_plane_of_symmetry(brazier):
    """An odd size puts a row and a column of pixels right under edges of the mesh."""
    scene = under(brazier, ball(32) * 0.5 + [0, 3, 0], {**LAMP, "position": [0, 6, 0]}, 33)
    seen = brazier.render(scene, "--view", "shadows")[..., 0]
    assert not seen[15:18, 15:18].any() and seen[0, 0] == 255
    assert abs(seen - seen.T).max() < 32


def test_a_vanishing_source_casts_a_hard_shadow(brazier):
    hard, tiny = (brazier.render(under(brazier, knobbly_ring(), {**LAMP, "source_radius": radius},
                                       32)) for radius in (0, 1e-30))
    assert 0.2 < (hard[..., 0] == 0).mean() < 0.9 and (abs(tiny - hard) <= 1).all()

"""Lights and shadows on surfaces, against hand-computed values and against brute force."""

import numpy as np
import pytest
import reference
from PIL import Image

FLOOR = {"min": [-8, -1, -8], "max": [8, 0, 8], "block": "b"}
FALLOFFS = ["photon", "urp", "unity_builtin", "smooth", "linear",
            {"curve": [[0, 1], [0.5, 0.25], [1, 0]]}]


def box(low, high):
    return {"min": list(low), "max": list(high), "block": "b"}


def stage(objects, boxes=(), size=(96, 54), camera=None, block=None, **render):
    return {"render": {"size": list(size), "antialias": 1, **render},
            "camera": camera or {"position": [1.3, 5.1, 9.2], "look_at": [0, 0.5, 0], "fov": 50},
            "world": {"palette": {"b": block or {"color": [0.7, 0.6, 0.5]}},
                      "fill": [FLOOR, *boxes]},
            "objects": objects}


def from_above(height=8):
    return {"position": [0, 20, 0], "look_at": [0, 0, 0], "up": [0, 0, -1], "ortho_height": height}


def pillars(rng, count):
    corners = rng.integers(-8, 8, (count, 3)) / 2 * [1, 0, 1]
    return [box(c.tolist(), (c + rng.integers(1, [4, 7, 4]) / 2).tolist()) for c in corners]


def random_light(rng, **keys):
    light = {"type": "point_light", "position": rng.uniform([-5, 0.4, -5], [5, 4, 5]).tolist(),
             "color": rng.uniform(0.2, 1, 3).tolist(), "range": rng.uniform(2, 9),
             "falloff": FALLOFFS[rng.integers(len(FALLOFFS))], "intensity": 2, **keys}
    if rng.random() < 0.4:
        light.update(type="spot_light", direction=rng.uniform([-1, -1, -1], [1, 0, 1]).tolist(),
                     inner_angle=rng.uniform(5, 30), outer_angle=rng.uniform(35, 100))
    return light


def assert_close(picture, color, levels=1, share=0.004):
    """A few pixels may differ: those whose centres lie on an edge."""
    error = abs(picture[..., :3] - reference.stored(color)).max(-1)
    assert picture[..., :3].max() > 30
    assert (error > levels).mean() <= share, f"{(error > levels).mean():.2%}, worst {error.max()}"


# Two blocks from a light whose range is 4, so q = 1/4.
@pytest.mark.parametrize("falloff, expected", zip(FALLOFFS, [
    (15 / 16)**2 / 5, (15 / 16)**2 / 4, 1 / 7.25, (3 / 4)**2 / 5, 0.5, 0.25]))
def test_falloffs_at_a_known_distance(brazier, falloff, expected):
    light = {"type": "point_light", "position": [0, 2, 0], "range": 4, "intensity": 1,
             "falloff": falloff}
    scene = stage([light], size=(1, 1), camera=from_above(), block={"color": [1, 1, 1]},
                  response="additive")
    scene["world"]["ambient"] = [0, 0, 0]
    assert brazier.render(scene)[0, 0, 0] == pytest.approx(255 * expected, abs=0.7)
    probed = brazier.inspect(scene, "--probe", "0,0,0")["probe"]["lights"][0]
    assert probed["falloff"] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("seed, size", [(1, (96, 54)), (2, (200, 130)), (3, (70, 150))])
def test_clusters_and_lattices_equal_a_loop_over_all_lights(brazier, seed, size):
    rng = np.random.default_rng(seed)
    lights = [random_light(rng, cast_shadows=False, intensity=0.25) for _ in range(40)]
    scene = stage(lights, pillars(rng, 4), size)
    assert_close(brazier.render(scene), reference.render(scene))


def test_a_close_view_is_interpolated_without_error(brazier):
    rng = np.random.default_rng(4)
    lights = [random_light(rng, cast_shadows=False, intensity=1.5) for _ in range(8)]
    scene = stage(lights, size=(256, 192), camera=from_above(2.5))
    assert_close(brazier.render(scene), reference.render(scene), share=0)


@pytest.mark.parametrize("seed", range(4))
def test_hard_shadows(brazier, seed):
    rng = np.random.default_rng(seed)
    lights = [random_light(rng, source_radius=0, intensity=4) for _ in range(4)]
    lights.append({"type": "directional_light", "direction": [rng.normal(), -1, rng.normal()],
                   "source_radius": 0, "intensity": 0.5})
    scene = stage(lights, pillars(rng, 12), block={"specular": [0.5, 0.4, 0.3], "shininess": 20})
    assert_close(brazier.render(scene), reference.render(scene))


@pytest.mark.parametrize("light", [
    {"type": "point_light", "position": [0.3, 3.4, 1.1], "source_radius": 0.6, "intensity": 25},
    {"type": "point_light", "position": [-0.9, 0.35, 2], "source_radius": 0.5, "intensity": 9},
    {"type": "directional_light", "direction": [1, -0.9, 0.4], "source_radius": 0.08}])
def test_soft_shadows(brazier, light):
    boxes = [box([-2, 0, -1], [-1, 2, 0]), box([-2, 0, 0.5], [-1, 2.5, 1]),
             box([1, 1, -1], [3, 1.5, 1.5])]
    scene = stage([light], boxes, (80, 45))
    assert_close(brazier.render(scene), reference.render(scene), levels=6, share=0.01)


@pytest.mark.parametrize("radius", [0, 0.15])
def test_blocks_that_touch_along_edges_leak_no_light(brazier, radius):
    wall = [box([i, 0, i], [i + 1, 6, i + 1]) for i in range(-8, 8)]
    light = {"type": "point_light", "position": [2, 1, -2], "intensity": 5000, "range": 30,
             "source_radius": radius}
    scene = stage([light], wall, (129, 129), from_above(12.9))
    scene["world"]["ambient"] = [0, 0, 0]
    picture = brazier.render(scene)[..., 0]
    row, column = np.indices(picture.shape)
    assert picture[row > column].max() == 0
    assert picture[row < column - 11].min() > 100


@pytest.mark.parametrize("radius, levels", [(0, 1), (0.3, 7)])
def test_shadows_among_very_many_faces(brazier, radius, levels):
    """Seen from afar, each block of pixels is shadowed by too many faces to list."""
    cells = np.random.default_rng(6).integers([-7, 1, -7], [7, 5, 7], (130, 3)) / 2
    boxes = [box(c.tolist(), (c + 0.5).tolist()) for c in cells]
    light = {"type": "point_light", "position": [2.2, 6.1, 3.3], "intensity": 50, "range": 20,
             "source_radius": radius}
    scene = stage([light], boxes, (32, 16) if radius else (96, 54))
    assert_close(brazier.render(scene), reference.render(scene), levels, share=0.01)


def test_a_light_outside_the_world_and_a_camera_far_away(brazier):
    light = {"type": "point_light", "position": [40, 30, 11], "intensity": 4000, "range": 200,
             "source_radius": 0}
    camera = {"position": [300.3, 500, 600.7], "look_at": [0, 0, 0], "fov": 0.8}
    scene = stage([light], pillars(np.random.default_rng(5), 8), camera=camera)
    assert_close(brazier.render(scene), reference.render(scene), share=0.01)


def test_coordinates_near_a_million(brazier):
    def moved(by):
        def add(point):
            return np.add(point, by).tolist()

        scene = stage([{"type": "point_light", "position": add([0.3, 2.2, 0.1])}],
                      camera={"position": add([1.3, 5.1, 9.2]), "look_at": add([0, 0, 0])})
        scene["world"]["fill"] = [box(add(b["min"]), add(b["max"]))
                                  for b in (FLOOR, box([1, 0, 0], [2, 1, 1]))]
        return brazier.render(scene)

    assert (abs(moved([1000003, 64, -999901]) - moved([0, 0, 0])) > 1).mean() < 0.002


def test_an_area_light_equals_numerical_integration(brazier):
    panel = {"type": "area_light", "position": [0.2, 4, 0.3], "size": [3, 2], "intensity": 20}
    scene = stage([panel], [box([-1, 1, -1], [0.5, 1.5, 1])], (64, 36))
    cells = [{**panel, "intensity": 20 / 216, "source_radius": 0,
              "position": [0.2 + (i - 8.5) / 6, 4, 0.3 + (j - 5.5) / 6]}
             for i in range(18) for j in range(12)]
    assert_close(brazier.render(scene), reference.render(scene, cells), levels=3, share=0.01)


@pytest.mark.parametrize("breadth", [0, 0.05])
def test_a_strip_of_light_casts_a_smooth_shadow(brazier, breadth):
    strip = {"type": "area_light", "position": [0.2, 4, 0.3], "size": [3, breadth], "intensity": 20}
    scene = stage([strip], [box([-1, 1, -1], [0.5, 1.5, 1])], (64, 36))
    cells = [{**strip, "intensity": 20 / 150, "source_radius": 0,
              "position": [0.2 + (i - 74.5) / 50, 4, 0.3]} for i in range(150)]
    assert_close(brazier.render(scene), reference.render(scene, cells), levels=3)


def test_a_cookie_is_projected_across_the_outer_cone(brazier):
    texels = np.zeros((16, 16, 4), np.uint8)
    texels[:8, :8], texels[:8, 8:], texels[8:, :8] = (255, 0, 0, 255), (0, 255, 0, 255), 255
    Image.fromarray(texels).save(brazier.folder / "cookie.png")
    spot = {"type": "spot_light", "position": [0, 2, 0], "outer_angle": 45, "cookie": "cookie.png",
            "falloff": "unity_builtin", "intensity": 3}
    scene = stage([spot], size=(80, 80), camera=from_above(), block={"color": [1, 1, 1]})
    scene["world"]["ambient"] = [0, 0, 0]
    lit = brazier.render(scene)[..., :3] > 0
    assert lit[21, 21].tolist() == [True, False, False]
    assert lit[21, 58].tolist() == [False, True, False]
    assert lit[58, 21].all() and not lit[58, 58].any()
    assert not lit[:20].any() and not lit[:, 60:].any()


def test_a_mesh_cube_looks_and_shadows_as_a_block_does(brazier):
    light = {"type": "point_light", "position": [-1.7, 3.1, 2.3], "intensity": 25}
    cube = {"type": "mesh", "position": [0.5, 1, 0], "scale": [1, 2, 2], "color": [0.7, 0.6, 0.5]}
    blocks = brazier.render(stage([light], [box([0, 0, -1], [1, 2, 1])]))
    assert (abs(brazier.render(stage([light, cube])) - blocks) > 3).mean() < 0.002


def test_a_smooth_sphere_is_lit_as_a_true_one(brazier):
    sun = {"type": "directional_light", "direction": [1, -0.6, 0.3], "source_radius": 0}
    ball = {"type": "mesh", "mesh": "builtin:sphere", "position": [0, 5, 0], "scale": 4,
            "color": [0.7, 0.6, 0.5]}
    scene = stage([sun, ball], size=(64, 64), camera=from_above(2.7))
    origin, direction = reference.rays(scene)
    normal = origin / 2
    normal[..., 1] = np.sqrt(1 - normal[..., 0]**2 - normal[..., 2]**2)
    expected = reference.shade(scene, normal * 2 + [0, 5, 0], normal, direction, [sun])
    assert_close(brazier.render(scene), expected, levels=2)


def test_screen_shadows_come_from_what_is_in_the_picture(brazier):
    light = {"type": "point_light", "position": [-3, 2.5, 0.5], "source_radius": 0, "intensity": 40}
    scene = stage([light], [box([0, 0, 0], [1, 1, 1])], (160, 90))
    voxel, screen, off = (brazier.render(scene, "--set", f"render.shadows={mode}")[..., 0]
                          for mode in ("voxel", "screen", "off"))
    shadow, marched = off - voxel > 10, off - screen > 10
    assert (shadow & marched).sum() > 0.6 * shadow.sum() > 30
    assert (marched & ~shadow).sum() < 0.6 * shadow.sum()


def test_budgets_keep_the_strongest_lights_and_say_so(brazier):
    lights = [{"type": "point_light", "position": [x, 2, 0], "intensity": intensity,
               "source_radius": 0} for x, intensity in ((-3, 2), (0, 30), (3, 8))]
    boxes = [box([1, 0, -1], [2, 1, 1])]
    scene = stage(lights, boxes, max_lights=2, shadowed_lights=1)
    kept = [lights[1], {**lights[2], "cast_shadows": False}]
    assert_close(brazier.render(scene), reference.render(scene, kept))
    summary = brazier("render", brazier.scene(scene), "--frames", 0).stderr
    assert "max_lights" in summary and "shadowed_lights" in summary


@pytest.mark.parametrize("preset, render, keys", [
    ("urp", {"color_space": "linear"}, {"falloff": "urp"}),
    ("unity_builtin", {}, {"falloff": "unity_builtin"})])
def test_a_preset_only_changes_defaults(brazier, preset, render, keys):
    light = {"type": "point_light", "position": [0.8, 0.7, 0.5], "intensity": 2}
    boxes = [box([1, 0, 0], [2, 1, 1]), box([-2, 0, -1], [-1, 1, 1])]
    spelt_out = stage([{**light, **keys, "source_radius": 0, "shadow_near": 0}], boxes,
                      response="additive", **render)
    spelt_out["world"]["face_shade"] = False
    picture = brazier.render(stage([light], boxes, preset=preset))
    assert (picture == brazier.render(spelt_out)).all()
    assert (picture != brazier.render(stage([light], boxes))).any()


def test_geometry_light_bands_are_nested_spheres(brazier):
    tint = {"type": "geometry_light", "position": [0, 1, 0], "radius": 3.6, "bands": 3,
            "color": [0.3, 0.2, 0]}
    scene = stage([tint], camera=from_above())
    distance = np.linalg.norm(reference.rays(scene)[0] * [1, 0, 1] - [0, 1, 0], axis=-1)
    color = reference.render(scene, [])
    for radius in (1.2, 2.4, 3.6):
        color += (1 - color) * [0.3, 0.2, 0] * (distance < radius)[..., None]
    assert_close(brazier.render(scene), color, share=0)


@pytest.mark.parametrize("facets", [6, 7, 12, 80])
def test_a_faceted_geometry_light_is_the_inside_of_its_planes(brazier, facets):
    index = np.arange(facets)
    y, turn = 1 - (2 * index + 1) / facets, index * np.pi * (3 - np.sqrt(5))
    normals = np.stack([np.sqrt(1 - y * y) * np.cos(turn), y, np.sqrt(1 - y * y) * np.sin(turn)])
    tint = {"type": "geometry_light", "position": [0, 0.5, 0], "radius": 2, "facets": facets}
    scene = stage([tint], size=(200, 200), camera=from_above(10))
    inside = ((reference.rays(scene)[0] * [1, 0, 1] - [0, 0.5, 0]) @ normals).max(-1) < 2
    color = reference.render(scene, [])
    assert_close(brazier.render(scene), color + (1 - color) * [0.3, 0.25, 0.1] * inside[..., None],
                 share=0.0002)


@pytest.mark.parametrize("objects, camera", [
    ([{"type": "point_light", "position": [0, 0, 0], "falloff": "urp"}], None),
    ([{"type": "point_light", "position": [0, 1, 0], "range": 0}], None),
    ([{"type": "spot_light", "position": [0, 2, 0], "direction": [0, 0, 0], "inner_angle": 50,
       "outer_angle": 10, "volumetric": 1}], None),
    ([{"type": "area_light", "position": [0, 2, 0], "size": [0, 0]},
      {"type": "fog", "scale": 0}, {"type": "mesh", "scale": 0}], None),
    ([{"type": "point_light", "position": [0, -0.5, 0], "volumetric": 1}],
     {"position": [0, -0.5, 0], "look_at": [0, -3, 0]})])
def test_degenerate_scenes_give_finite_pixels(brazier, objects, camera):
    scene = stage(objects, camera=camera, antialias=4, background=[0.1, 0.1, 0.1])
    assert brazier.render(scene)[..., :3].max(-1).min() > 0  # a NaN would be stored as 0

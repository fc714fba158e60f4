"""Haze and fog, against closed forms and against marching every ray in small steps."""

import numpy as np
import pytest
import reference
from test_lighting import assert_close, box, stage

WINDOW = [box([-4, 0, -2], [-0.5, 4, -1.5]), box([0.5, 0, -2], [4, 4, -1.5])]


def haze(scene, light):
    total = 0.0
    for points, direction, step in reference.march(scene, 22, 500):
        to = light["position"] - points
        towards = reference.unit(to)
        kernel = np.maximum(1 / (1 + reference.dot(to, to)) - 1 / (1 + light["range"]**2), 0)
        seen = reference.visibility(scene["world"]["fill"][1:], light, points, soft=False)
        total += (kernel * reference.cone(light, towards) * seen * step
                  * reference.phase(towards, direction))
    return 0.03 * light["volumetric"] * reference.power(light) * total[..., None]


@pytest.mark.parametrize("keys", [
    {"type": "point_light"},
    {"type": "spot_light", "direction": [0.1, -0.3, 1], "inner_angle": 10, "outer_angle": 40},
    {"type": "spot_light", "direction": [1, 0.2, 0.3], "inner_angle": 60, "outer_angle": 110}])
def test_haze_through_a_gap(brazier, keys):
    light = {"position": [0.2, 2.1, -3.5], "intensity": 30, "range": 8, "volumetric": 1.5,
             "source_radius": 0, "color": [1, 0.7, 0.4], **keys}
    scene = stage([light], WINDOW, (48, 32))
    expected = reference.soft_add(reference.render(scene), haze(scene, light))
    assert_close(brazier.render(scene), expected, levels=3, share=0.01)


def test_haze_among_many_faces(brazier):
    cells = np.random.default_rng(6).integers([-7, 0, -7], [7, 5, 7], (24, 3)) / 2
    light = {"type": "point_light", "position": [0.2, 3.1, -3.6], "intensity": 30, "range": 8,
             "volumetric": 1.5, "source_radius": 0}
    scene = stage([light], [box(c.tolist(), (c + 0.5).tolist()) for c in cells], (32, 16))
    expected = reference.soft_add(reference.render(scene), haze(scene, light))
    assert_close(brazier.render(scene), expected, levels=3, share=0.01)


def test_overlapping_fogs_add_their_extinction_and_glow(brazier):
    fogs = [{"type": "fog", "position": [0, 1, 0], "scale": [9, 4, 8], "density": 1.5,
             "color": [1, 0.8, 0.6]},
            {"type": "fog", "shape": "sphere", "position": [2, 1, 1], "scale": [5, 5, 5],
             "density": 4, "absorption": 1, "emission": [0, 0.2, 0.1]}]
    lights = [{"type": "directional_light", "direction": [0.2, -0.5, 1], "source_radius": 0},
              {"type": "point_light", "position": [-2, 1.5, 1], "source_radius": 0, "intensity": 4}]
    scene = stage(fogs + lights, WINDOW, (40, 24))
    depth, glow = 0.0, 0.0
    for points, direction, step in reference.march(scene, 18, 250):
        scattered = 0.0
        for light in lights:
            energy, towards = reference.arriving(WINDOW, light, points, soft=False)
            scattered += energy * reference.phase(towards, direction)[..., None]
        for fog in fogs:
            own = (points - fog["position"]) / fog["scale"]
            radius = np.linalg.norm(own, axis=-1) if "shape" in fog else abs(own).max(-1)
            amount = 0.1 * fog["density"] * reference.smoothstep(0, 0.3, 1 - 2 * radius) * step
            glow += (np.exp(-depth) * amount)[..., None] * (
                scattered * fog.get("color", [1, 1, 1]) + fog.get("emission", [0, 0, 0]))
            depth += amount * fog.get("absorption", 0.5)
    expected = reference.soft_add(reference.render(scene, lights) * np.exp(-depth)[..., None], glow)
    assert_close(brazier.render(scene), expected, levels=3, share=0.01)


def slab(density, **keys):
    """Ten blocks of even fog, seen square on against white."""
    return {"render": {"size": [64, 64], "background": [1, 1, 1], "duration": 1},
            "camera": {"position": [0, 0, 20], "look_at": [0, 0, 0], "ortho_height": 40},
            "objects": [{"type": "fog", "scale": [100, 100, 10], "edge_falloff": 0,
                         "density": density, **keys}]}


@pytest.mark.parametrize("density", [0.4, 3, 500])
def test_even_fog_follows_beers_law(brazier, density):
    kept = np.exp(-0.1 * density * 0.5 * 10)
    expected = reference.soft_add(kept, np.array([0, 0.3, 1]) * (1 - kept) / 0.5)
    picture = brazier.render(slab(density, emission=[0, 0.3, 1]))
    assert abs(picture[..., :3] - reference.stored(expected)).max() <= 1


def test_fog_noise_keeps_the_mean_and_drifts_at_its_speed(brazier):
    scene = slab(1, noise={"amount": 1, "size": 3, "drift": [5, 0, 0]})
    first, later = (brazier.render(scene, frame=frame)[..., 0] for frame in (0, 15))
    assert first.std() > 10
    assert -np.log(first / 255).mean() == pytest.approx(0.5, rel=0.12)
    assert abs(later[:, 4:] - first[:, :-4]).max() <= 3  # 2.5 blocks are 4 pixels


def test_moving_shafts_do_not_flicker(brazier):
    light = {"type": "point_light", "position": {"keys": [[0, [0, 2, -3.5]], [2, [0.1, 2, -3.5]]]},
             "intensity": 40, "volumetric": 2, "source_radius": 0}
    scene = stage([light], WINDOW, (160, 90), block={"color": [0, 0, 0]})
    a, b, c = (brazier.render(scene, frame=frame)[..., 0] for frame in (20, 21, 22))
    assert b.max() > 150
    assert np.percentile(abs(a - 2 * b + c), 99.9) <= 3

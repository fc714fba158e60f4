"""Forces, fields and collisions, against closed forms."""

import numpy as np
import pytest
from numpy.linalg import norm
from pytest import approx
from simulating import FLOOR, burst, emitter, particles, thrown

GRAVITY = [0, -10, 0]
MOVING = {"keys": [[0, [0, 0, 0]], [10, [30, 0, 0]]]}


@pytest.mark.parametrize("stepping", [{}, {"force": {}}])
@pytest.mark.parametrize("drag", [0.001, 0.7, 40])
def test_gravity_and_drag(brazier, drag, stepping):
    v, g, t = np.array([3, 8, -1]), np.array(GRAVITY), 1.51
    seen = particles(brazier, t, thrown([1, 2, 3], v.tolist(), gravity=GRAVITY, drag=drag,
                                        **stepping))
    reach = -np.expm1(-drag * t) / drag
    assert seen["position"][0] == approx([1, 2, 3] + v * reach + g * (t - reach) / drag, abs=2e-4)
    assert seen["velocity"][0] == approx(v * np.exp(-drag * t) + g * reach, abs=2e-4)


@pytest.mark.parametrize("keys, start, position, velocity", [
    ({"force": {"acceleration": {"curve": [[0, [0, 0, 0]], [1, [30, 0, 0]]]}}}, [0, 0, 0],
     [8, 0, 0], [12, 0, 0]),
    ({"force": {"acceleration": [1, 0, 0]}, "rotation": 90}, [0, 0, 0], [0, 2, 0], [0, 2, 0]),
    ({"velocity": {"linear": [1, 0, 0], "multiplier": 3, "space": "world"}, "rotation": 90},
     [0, 0, 0], [6, 0, 0], [3, 0, 0]),
    ({"velocity": {"orbital": [0, 45, 0]}}, [2, 1, 0], [0, 1, -2], [-np.pi / 2, 0, 0]),
    ({"velocity": {"orbital": [0, 0, np.pi], "orbital_unit": "blocks", "center": [1, 0, 0]}},
     [3, 0, 0], [-1, 0, 0], [0, -np.pi, 0]),
    ({"velocity": {"radial": 2.5}}, [3, 4, 0], [6, 8, 0], [1.5, 2, 0]),
    ({"gravity": GRAVITY, "speed_limit": {"speed": 5}}, [0, 0, 0], [0, -8.75, 0], [0, -5, 0]),
    ({"position": MOVING, "inherit_velocity": 0.5}, [0, 0, 0], [3, 0, 0], [1.5, 0, 0]),
    ({"position": MOVING, "velocity": {"follow_emitter": 2}}, [0, 0, 0], [12, 0, 0], [6, 0, 0]),
    ({"position": MOVING}, [0, 1, 0], [0, 1, 0], [0, 0, 0]),
    ({"position": MOVING, "space": "local", "scale": 2, "rotation": 90, "gravity": [0, -1, 0]},
     [1, 0, 0], [6, 0, 0], [0, -2, 0]),
    ({"offset": [0, {"curve": [[0, 0], [1, 5]]}, 0]}, [1, 0, 0], [1, 2, 0], [0, 0, 0]),
])
def test_modules(brazier, keys, start, position, velocity):
    seen = particles(brazier, 2, thrown(start, **keys))
    assert seen["position"][0] == approx(position, abs=2e-3)
    assert seen["velocity"][0] == approx(velocity, abs=2e-3)


def test_particles_ride_on_another_object(brazier):
    table = {"type": "group", "name": "table", "rotation": {"keys": [[0, 0], [1, 90]]}}
    seen = particles(brazier, 1, thrown([2, 0, 0], space={"object": "table"}), table)
    assert seen["position"][0] == approx([0, 2, 0], abs=1e-5)


@pytest.mark.parametrize("keys, start, velocity, expected", [
    ({"acceleration": [2, 0, 0]}, [0, 0, 0], [0, 0, 0], [1, 0, 0]),
    ({"acceleration": [2, 0, 0], "shape": "hemisphere"}, [0, -1, 0], [0, 0, 0], [0, -1, 0]),
    ({"attraction": 4}, [2, 0, 0], [0, 0, -8**0.5], [2 * np.cos(2**0.5), 0, -2 * np.sin(2**0.5)]),
    ({"drag": 1}, [0, 0, 0], [1, 0, 0], [1 - np.exp(-1), 0, 0]),
    ({"quadratic_drag": 0.5}, [0, 0, 0], [1, 0, 0], [2 * np.log(1.5), 0, 0]),
    ({"vortex": 0.2}, [8, 0, 0], [0, 0, 0], [8, 0, -0.1]),
    ({"orbit_speed": 0.1, "orbit_grip": 1}, [8, 0, 0], [0, 0, 0], [8, 0, -0.1 * np.exp(-1)]),
    ({"acceleration": [0, 2, 0], "shape": "box"}, [12.5, 0, 0], [0, 0, 0], [12.5, 0.75, 0]),
])
def test_force_fields(brazier, keys, start, velocity, expected):
    field = {"type": "force_field", "inner_range": 10, "range": 20, **keys}
    assert particles(brazier, 1, thrown(start, velocity), field)["position"][0] == approx(
        expected, abs=3e-3)


def test_noise_is_a_field_in_space_without_divergence(brazier):
    centres = np.random.default_rng(1).uniform(-9, 9, (200, 1, 3))
    places = centres + 0.01 * np.vstack([np.eye(3), -np.eye(3)])
    placed = [{"position": place} for place in places.reshape(-1, 3).tolist()]
    seen = particles(brazier, 0.001, emitter(particles=placed, noise={"strength": 2}),
                     render={"fps": 1000})
    wind = seen["velocity"].reshape(-1, 6, 3)
    slopes = (wind[:, :3] - wind[:, 3:]) / 0.02
    assert np.sqrt(np.mean(norm(wind, axis=2)**2)) == approx(2, rel=0.15)
    assert np.abs(np.trace(slopes, axis1=1, axis2=2)).max() < 0.02 * np.abs(slopes).max()


@pytest.mark.parametrize("ground", [{"world": FLOOR}, {"type": "collider"},
                                    {"type": "collider", "shape": "box", "scale": [50, 2, 50],
                                     "position": [0, -1, 0]}])
def test_a_bounce_follows_its_parabola(brazier, ground):
    ball = thrown([0, 5.101, 0], [2, 0, 0], gravity=GRAVITY,
                  collision={"bounce": 0.5, "friction": 0.25, "radius": 0.1})
    seen = (particles(brazier, 1.45, ball, **ground) if "world" in ground
            else particles(brazier, 1.45, ball, ground))
    assert seen["position"][0] == approx([2 + 1.5 * 0.45, 0.101 + 2.25 - 5 * 0.45**2, 0], abs=2e-3)
    assert seen["velocity"][0] == approx([1.5, 0.5, 0], abs=2e-3)


@pytest.mark.parametrize("keys, position", [
    ({"response": "stick"}, [1, 0, 0]), ({"response": "die"}, None), ({"max_bounces": 0}, None),
    ({"life_loss": 0.5}, None), ({"min_speed": 20}, None), ({"max_speed": 1}, None),
    ({"bounce_chance": 0, "sliding_drag": 2}, [1.5, 0, 0]), ({"bounce": 0.1}, [4, 0, 0]),
    ({"world": False}, [4, -75, 0]),
])
def test_responses(brazier, keys, position):
    seen = particles(brazier, 4, thrown([0, 5, 0], [1, 0, 0], gravity=GRAVITY, collision=keys),
                     world=FLOOR)
    assert seen["alive"] == 0 if position is None else seen["position"][0] == approx(
        position, abs=0.02)


def test_a_sphere_reflects_and_a_moving_plane_bats(brazier):
    ball = thrown([-5, 0.5**0.5, 0], [5, 0, 0], collision={"bounce": 1})
    sphere = {"type": "collider", "shape": "sphere", "scale": 2}
    assert particles(brazier, 2, ball, sphere)["velocity"][0] == approx([0, 5, 0], abs=0.02)
    bat = {"type": "collider", "rotation": -90, "position": MOVING}
    struck = particles(brazier, 2, thrown([3, 0, 0], collision={"bounce": 1}), bat)
    assert struck["position"][0] == approx([9, 0, 0], abs=0.01)


@pytest.mark.parametrize("corner", [0, 1_000_000])
@pytest.mark.parametrize("radius", [0, 0.2])
def test_nothing_tunnels_out_of_a_room_with_half_block_walls(brazier, radius, corner):
    def box(reach, block):
        return {"min": [corner - reach] * 3, "max": [corner + reach] * 3, "block": block}

    sparks = burst(1500, position=[corner + 0.7] * 3, shape={"type": "point"}, gravity=GRAVITY,
                   speed={"pick": [3, 40, 5000]}, noise={"strength": 3},
                   collision={"bounce": {"random": [0, 1]}, "scatter": 1, "radius": radius})
    world = {"palette": {"stone": {}},
             "fill": [box(2.5, "stone"), box(2, "air"), box(0.5, "stone")]}
    seen = particles(brazier, 2.01, sparks, world=world, camera={"position": [corner] * 3})
    furthest = np.abs(seen["position"] - corner).max(axis=1)
    assert seen["alive"] == 1500 and furthest.max() <= 2 and furthest.min() >= 0.5

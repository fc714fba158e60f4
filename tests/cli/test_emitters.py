"""Births, shapes, looks, lights and sub-emitters, against counts and distributions."""

import numpy as np
import pytest
from numpy.linalg import norm
from pytest import approx
from simulating import (FLOOR, burst, columns, emitter, particles, report, scene_of, thrown,
                        unevenness)

SLIDING = {"keys": [[0, [0, 0, 0]], [1, [100, 0, 0]]]}


@pytest.mark.parametrize("keys, seconds, alive", [
    ({"rate": 20}, 0.4, 8),
    ({"rate": 20, "lifetime": 1}, 15, 20),
    ({"rate": 20, "duration": 1, "looping": False}, 3, 20),
    ({"rate": 20, "prewarm": 2}, 0, 40),
    ({"rate": 20, "start_delay": 1}, 1.5, 10),
    ({"rate": 20, "delay": 1}, 1.5, 10),
    ({"rate": 20, "max_particles": 7}, 3, 7),
    ({"rate": {"keys": [[0, 0], [2, 101]]}}, 2, 101),
    ({"rate": {"cycle": [[0, 40, "step"], [0.5, 0]]}, "duration": 1}, 3, 60),
    ({"rate_over_distance": 3, "position": SLIDING}, 2, 300),
    ({"bursts": [{"time": 0.5, "count": 4, "cycles": 3, "interval": 0.25}]}, 0.75, 8),
    ({"bursts": [{"count": 4, "cycles": 0, "interval": 0.4}], "duration": 1}, 1.5, 20),
])
def test_counts(brazier, keys, seconds, alive):
    assert particles(brazier, seconds, emitter(**keys))["alive"] == alive


def test_a_burst_fires_by_chance(brazier):
    bursts = [{"count": 1, "cycles": 1000, "interval": 0.001, "probability": 0.3}]
    assert particles(brazier, 2, emitter(bursts=bursts))["alive"] == approx(300, abs=50)


def test_a_fast_emitter_leaves_the_same_even_trail_at_any_fps(brazier):
    moving = emitter(rate=250, speed=0, shape={"type": "point"}, position=SLIDING)
    slow, fast = (particles(brazier, 0.5, moving, render={"fps": fps}) for fps in (24, 60))
    assert np.array_equal(slow["position"], fast["position"])
    assert slow["position"][:, 0] == approx(np.arange(125) * 0.4, abs=1e-3)
    assert slow["age"] == approx(0.5 - np.arange(125) / 250, abs=1e-5)


def test_copies_differ_and_a_third_changes_neither(brazier):
    a, b, c = (emitter(name=name) for name in "abc")
    two, three = (report(brazier, 1, *all)["emitters"] for all in ((a, b), (c, b, a)))
    assert two[0]["particles"] != two[1]["particles"]
    assert two == [three[2], three[1]]
    twins = report(brazier, 1, emitter(seed=3), emitter(seed=3))["emitters"]
    assert twins[0]["particles"] == twins[1]["particles"]


def turns(p):
    return np.arctan2(p[:, 2], p[:, 0]) / (2 * np.pi) % 1


def reach(p):
    return norm(p[:, ::2], axis=1)


@pytest.mark.parametrize("shape, evenly", [
    ({"type": "point"}, lambda p, v: [(v[:, 1] + 1) / 2, turns(v)]),
    ({"type": "sphere", "radius": 2}, lambda p, v: [norm(p, axis=1)**3 / 8, (v[:, 0] + 1) / 2]),
    ({"type": "hemisphere", "radius": 1, "thickness": 0.5},
     lambda p, v: [(norm(p, axis=1)**3 - 0.125) / 0.875, v[:, 1]]),
    ({"type": "circle", "radius": 1, "arc": 90}, lambda p, v: [reach(p)**2, 4 * turns(v)]),
    ({"type": "cone", "angle": 30}, lambda p, v: [(np.degrees(np.arccos(v[:, 1])) / 30)**2]),
    ({"type": "cylinder", "height": 4}, lambda p, v: [p[:, 1] / 4 + 0.5, 4 * reach(p)**2]),
    ({"type": "torus", "radius": 2, "tube_radius": 1},
     lambda p, v: [(reach(p) - 2)**2 + p[:, 1]**2]),
    ({"type": "box", "size": [1, 2, 4]}, lambda p, v: (p / [1, 2, 4] + 0.5).T),
    ({"type": "line", "length": 2, "rotation": 90, "position": [0, 1, 0]},
     lambda p, v: [p[:, 1] / 2]),
    ({"type": "line", "rotation": [0, 0.5**0.5, 0, 0.5**0.5]}, lambda p, v: [p[:, 2] + 0.5]),
    ({"type": "mesh", "mesh": "builtin:sphere"}, lambda p, v: [p[:, 1] + 0.5, turns(v)]),
    ({"type": "box", "scatter": 1}, lambda p, v: [(v[:, 2] + 1) / 2]),
])
def test_shapes_are_filled_evenly(brazier, shape, evenly):
    born = particles(brazier, 0, burst(1000, shape=shape))
    assert norm(born["velocity"], axis=1) == approx(1, abs=1e-4)
    assert all(unevenness(one) < 1.95 for one in evenly(born["position"], born["velocity"]))


@pytest.mark.parametrize("part, pinned", [("surface", 1), ("edges", 2), ("vertices", 3)])
def test_the_parts_of_a_box(brazier, part, pinned):
    shape = {"type": "box", "size": [1, 1, 4], "from": part}
    at_side = np.abs(particles(brazier, 0, burst(900, shape=shape))["position"]) == [0.5, 0.5, 2]
    assert (at_side.sum(axis=1) == pinned).all()
    assert at_side[:, 2].mean() == approx([1 / 9, 1 / 3, 1][pinned - 1], abs=0.05)


@pytest.mark.parametrize("mode, source, shares", [
    ("even", {"bursts": [{"count": 4}]}, [0, 0.25, 0.5, 0.75]),
    ("loop", {"rate": 2.5}, [0, 0.4, 0.8, 0.2]),
    ("ping_pong", {"rate": 2.5}, [0, 0.4, 0.8, 0.8]),
])
def test_arc_modes(brazier, mode, source, shares):
    shape = {"type": "line", "arc_mode": mode}
    born = particles(brazier, 1.3, emitter(shape=shape, speed=0, **source))
    assert born["position"][:, 0] + 0.5 == approx(shares, abs=1e-4)


def test_value_forms_on_a_particle(brazier):
    size = {"multiply": [{"curve": [[0, 0], [1, 8]]}, {"keys": [[0, 1], [2, 3]]},
                         {"by_speed": [[0, 0], [10, 1]]}, {"add": [1, {"expression": "age^2"}]}]}
    seen = particles(brazier, 1, thrown(going=[3, 4, 0], lifetime=4, size=size))
    assert seen["size"] == approx([2 * 2 * 0.5 * 2])
    timed = emitter(rate=2, duration=2, size={"cycle": [[0, 1], [1, 5]]})
    assert particles(brazier, 2.9, timed)["size"] == approx([1, 2, 3, 4, 1, 2], abs=1e-4)
    drawn = particles(brazier, 1, burst(1000, size={"random": [1, 3]}, speed={"random": [1, 3]}))
    assert unevenness((drawn["size"] - 1) / 2) < 1.95
    assert abs(np.corrcoef(drawn["size"], norm(drawn["velocity"], axis=1))[0, 1]) < 0.1


def test_which_particles_shine(brazier):
    def shining(**keys):
        return particles(brazier, 1, emitter(rate=1000, light_emission=keys))["light"]

    some, many = shining(ratio=0.3, max_lights=1000), shining(ratio=0.3, max_lights=100)
    assert some.sum() == approx(300, abs=50)
    assert many.sum() == 100 and some[many].all()
    assert unevenness(np.flatnonzero(many) / 1000) < 1.95
    assert np.flatnonzero(shining(pick="oldest", max_lights=3)).tolist() == [0, 1, 2]
    young = shining(pick="oldest", max_lights=1, intensity={"curve": [[0, 1, "step"], [0.1, 0]]})
    assert np.flatnonzero(young) == approx([501], abs=1)
    assert not shining(enabled={"keys": [[0, True], [1, False]]}).any()


def test_a_light_takes_after_its_particle(brazier):
    keys = {"color": [1, 2, 3], "intensity": {"curve": [[0, 10], [1, 0]]},
            "size_affects_range": True}
    carrier = thrown([1, 2, 3], size=0.5, color=[1, 0.5, 0, 0.5], light_emission=keys)
    light, = report(brazier, 1, carrier)["lights"]
    assert (light["position"], light["color"]) == ([1, 2, 3], [1, 1, 0])
    assert (light["intensity"], light["range"]) == approx((4, 2))


def spawn(name="child", **keys):
    return burst(1, name=name, speed=0, shape={"type": "point"}, **keys)


@pytest.mark.parametrize("rule, births", [
    ({"on": "birth"}, [0]),
    ({"on": "death"}, [0.705]),
    ({"on": "interval", "interval": 0.2}, [0.2, 0.4, 0.6]),
    ({"on": "first_collision"}, [0.333]),
    ({"on": "collision"}, [0.333]),
    ({"on": "death", "probability": 0}, []),
])
def test_sub_emitters_start_at_the_exact_time_and_place(brazier, rule, births):
    parent = thrown([0, 1, 0], [2, -3, 0], lifetime=0.705, collision={},
                    sub_emitters=[{**rule, "emitter": "child"}])
    born = particles(brazier, 1, spawn(), parent, world=FLOOR)
    assert born["alive"] == len(births)
    if births:
        assert 1 - born["age"] == approx(births, abs=1e-4)
        assert born["position"][:, 0] == approx(2 * np.array(births), abs=1e-3)


@pytest.mark.parametrize("chance, started", [(0.3, 600), ({"curve": [[0, 0], [1, 1]]}, 1000)])
def test_sub_emitters_start_by_chance(brazier, chance, started):
    rule = {"on": "interval", "interval": 0.5, "emitter": "child", "probability": chance}
    born = particles(brazier, 0.6, spawn(), burst(2000, lifetime=1, sub_emitters=[rule]))
    assert born["alive"] == approx(started, abs=70)


def test_sub_emitters_follow_and_inherit(brazier):
    rules = [{"on": "life", "emitter": "wake"},
             {"emitter": "child", "inherit_velocity": 0.5, "inherit_color": True,
              "inherit_size": True}]
    parent = thrown(going=[10, 0, 0], lifetime=0.99, size=3, color=[1, 0.5, 0],
                    sub_emitters=rules)
    wake = emitter(name="wake", rate=40, speed=0, shape={"type": "point"})
    _, wake, child = map(columns, report(brazier, 2, parent, wake, spawn())["emitters"])
    assert wake["position"][:, 0] == approx(np.arange(40) / 4, abs=1e-3)
    assert child["position"][0] == approx([9.9 + 5 * 1.01, 0, 0], abs=1e-3)
    assert (child["size"][0], *child["color"][0]) == approx((0.6, 1, 0.5, 0))


@pytest.mark.parametrize("objects, words", [
    ([spawn("a", sub_emitters=[{"emitter": "b"}]), spawn("b", sub_emitters=[{"emitter": "a"}])],
     "without end"),
    ([emitter(sub_emitters=[{"emitter": "chlid"}]), spawn()], 'did you mean "child"'),
    ([emitter(sub_emitters=[{"on": "collision", "emitter": "child"}]), spawn()], "hit nothing"),
    ([emitter(name="a"), emitter(name="a")], "name of a sibling"),
    ([{"type": "trail", "light_emission": {}}], "cannot emit light"),
    ([{"type": "beam", "light_emission": {}}], "cannot emit light"),
    ([emitter(trails={"light_emission": {}})], "cannot emit light"),
    ([emitter(lifetime={"curve": [[0, 1]]})], "means nothing here"),
    ([emitter(size={"expression": "2 * (age"})], 'expected ")" at character 9'),
    ([{"type": "group", "look_at": "child", "children": [spawn()]}], "that it carries"),
])
def test_refusals(brazier, objects, words):
    assert words in brazier.refusal(scene_of(*objects))


def test_births_snap_to_the_ground_and_feel_the_emitters_speed(brazier):
    dropped = burst(20, position=[0, 3, 0], shape={"type": "box", "snap_to_ground": 3})
    heights = particles(brazier, 0, dropped, world=FLOOR)["position"][:, 1]
    assert ((heights < 0.02) | (heights > 3)).all() and 3 < (heights > 3).sum() < 17
    hurried = emitter(rate=100, position=SLIDING, lifetime={"by_speed": [[0, 1], [200, 0]]})
    assert particles(brazier, 0.9, hurried)["alive"] == 50


def test_a_sub_emitter_aligns_to_the_wall_and_takes_what_life_is_left(brazier):
    rule = {"on": "collision", "emitter": "child", "align": True, "inherit_lifetime": True}
    objects = (burst(1, name="child", shape={"angle": 0, "radius": 0}, lifetime=2),
               thrown([1, 0, 0], [-1, 0, 0], lifetime=2, collision={}, sub_emitters=[rule]),
               {"type": "collider", "rotation": -90})
    assert particles(brazier, 1.9, *objects)["position"][0] == approx([0.9, 0, 0], abs=0.01)
    assert particles(brazier, 2.1, *objects)["alive"] == 0


def born_on_a_triangle(brazier, part):
    (brazier.folder / "a.obj").write_text("v 0 0 0\nv 3 0 0\nv 0 4 0\nf 1 2 3\n")
    shape = {"type": "mesh", "mesh": "a.obj", "from": part}
    return particles(brazier, 0, burst(1200, shape=shape))["position"]


def test_the_vertices_of_a_mesh_emit_equally(brazier):
    places, counts = np.unique(born_on_a_triangle(brazier, "vertices"), axis=0, return_counts=True)
    assert places.tolist() == [[0, 0, 0], [0, 4, 0], [3, 0, 0]]
    assert counts == approx(400, abs=55)


def test_the_edges_of_a_mesh_emit_by_length(brazier):
    x, y, z = born_on_a_triangle(brazier, "edges").T
    sides = [np.abs(y) < 1e-4, np.abs(x / 3 + y / 4 - 1) < 1e-4, np.abs(x) < 1e-4]
    assert np.any(sides, axis=0).all() and not z.any()
    assert unevenness(np.select(sides, [x, 3 + y * 5 / 4, 12 - y]) / 12) < 1.95


def test_a_sub_emitter_cannot_prewarm(brazier):
    group = {"type": "group", "name": "later", "children": [emitter(prewarm=1)]}
    message = brazier.refusal({"objects": [emitter(sub_emitters=[{"emitter": "later"}]), group]})
    assert "objects[1].children[0].prewarm: a sub-emitter" in message


def test_a_seamless_loop_must_not_reach_a_cap(brazier):
    def looped(**cap):
        return {"render": {"loop": True, "frames": 30},
                "objects": [emitter(rate=20, lifetime=0.5, **cap)]}

    assert (brazier.inspect(looped(max_particles=12), "--frame", 29, "--particles")["emitters"] ==
            brazier.inspect(looped(), "--frame", 29, "--particles")["emitters"])
    brazier("validate", brazier.scene(looped(max_particles=12)))
    message = brazier("render", brazier.scene(looped(max_particles=7)), status=2).stderr
    assert "objects[0].max_particles" in message and "render.loop" in message
    assert brazier.refusal(looped(max_particles=7)) in message

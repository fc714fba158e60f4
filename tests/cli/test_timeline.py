"""Keys, clocks, the hierarchy, cameras, includes and seamless loops."""

import numpy as np
import pytest
from PIL import Image
from pytest import approx
from simulating import FLOOR, burst, emitter, particles, report, scene_of, thrown

ALONG_X = {"keys": [[0, [0, 0, 0]], [10, [10, 0, 0]]]}


def lamp(**keys):
    return {"type": "point_light", **keys}


def group(*children, **keys):
    return {"type": "group", "children": list(children), **keys}


@pytest.mark.parametrize("ease, progress", [
    ("linear", 0.3), ("step", 0), ("smooth", 0.216), ("in", 0.09), ("out", 0.51),
    ("cubic_in_out", 0.108), ("sine_in", 1 - np.cos(0.15 * np.pi)), ("expo_in", 7 / 1023),
    ("back_in", -0.0802), ("bounce_out", 7.5625 * 0.09), ("elastic_out", 1 - 127 / 1023),
    ([0.25, 0.1, 0.25, 1], 0.5133), ({"bezier": [3, 0]}, 2 * 0.441 - 0.189 + 0.027),
])
def test_easing(brazier, ease, progress):
    light, = report(brazier, 0.3, lamp(intensity={"keys": [[0, 1, ease], [1, 2]]}))["lights"]
    assert light["intensity"] == approx(1 + progress, abs=1e-3)


@pytest.mark.parametrize("value, expected", [
    ({"keys": [[0, 1], [2, 3]], "repeat": "loop"}, 1.5),
    ({"keys": [[0, 1], [2, 3]], "repeat": "ping_pong"}, 2.5),
    ({"keys": [[t, t * t] for t in range(6)], "ease": "spline"}, 6.25),
    ({"expression": "-2^2 + 10 - 3 - 1 + 7 % 4 * max(time, .5) / sin(pi / 2)"}, 9.5),
    ({"curve": [[0, 0], [1, 8]]}, 1),
])
def test_forms_over_time(brazier, value, expected):
    assert report(brazier, 2.5, lamp(intensity=value))["lights"][0]["intensity"] == approx(expected)


def test_flicker_stays_within_its_share(brazier):
    lamps = [lamp(intensity=1, flicker=0.4) for _ in range(300)]
    levels = np.array([light["intensity"] for light in report(brazier, 1, *lamps)["lights"]])
    assert 0.6 <= levels.min() < 0.7 and 0.9 < levels.max() <= 1
    assert levels.mean() == approx(0.8, abs=0.02)


def test_transforms_nest(brazier):
    inner = group(lamp(position=[1, 0, 0]), rotation=[90, 90, 90], position=[0, 0, 1])
    light, = report(brazier, 0, group(inner, scale=2, position=[5, 0, 0]))["lights"]
    assert light["position"] == approx([7, 0, 2], abs=1e-5)
    aimed = thrown(going=[0, 1, 0], look_at="mark")
    seen = particles(brazier, 0, aimed, group(name="mark", position=[3, 0, 4]))
    assert seen["velocity"][0] == approx([0.6, 0, 0.8], abs=1e-5)


@pytest.mark.parametrize("keys, age, x", [
    ({"time_scale": 0.5}, 1.5, 1.5),
    ({"time_scale": {"keys": [[0, 0], [2, 2], [2, 0]]}}, 2, 2),
    ({"start": 1.005}, 1.995, 1.995),
    ({"active": [[0, 1], [2.505, 9]]}, 1.495, 3),
    ({"active": [[0, 1], [2.505, 9]], "reactivate": "restart"}, 0.495, 3),
    ({"active": {"keys": [[0, False], [2, True]]}}, 1, 3),
    ({"active": [0, 3]}, None, None),
    ({"visible": False}, None, None),
])
def test_clocks_pass_down(brazier, keys, age, x):
    seen = report(brazier, 3, group(thrown(), lamp(position=ALONG_X), **keys))
    ages = [particle["age"] for particle in seen["emitters"][0].get("particles", [])]
    assert ages == approx([age] if age else [], abs=1e-4)
    assert [light["position"][0] for light in seen["lights"]] == approx([x] if x else [])


@pytest.mark.parametrize("camera, eye, forward", [
    ({"position": [0, 0, 4], "look_at": [0, 0, 0], "orbit_speed": 30}, [4, 0, 0], [-1, 0, 0]),
    ({"position": [0, 0, 4], "look_at": "mark"}, [0, 0, 4], [0.6, 0, -0.8]),
    ({"position": [0, 2, 0], "follow": "mark", "lag": 1}, [2.5, 2, 0], [0, 0, -1]),
    ({"position": [0, 5, 0], "look_at": [0, 0, 0]}, [0, 5, 0], [0, -1, 0]),
    ({"rotation": [0, 90, 0]}, [0, 0, 0], [-1, 0, 0]),
])
def test_cameras(brazier, camera, eye, forward):
    seen = report(brazier, 3, group(name="mark", position=ALONG_X), camera=camera)["camera"]
    assert seen["position"] + seen["forward"] == approx(eye + forward, abs=1e-4)


def test_an_effect_is_included_twice(brazier):
    parts = [burst(2, name="shell", material="paint", lifetime=0.5,
                   sub_emitters=[{"emitter": "stars"}]), burst(3, name="stars")]
    brazier.scene(scene_of(*parts, materials={"paint": {"texture": "dot.png"}}), "fx/effect.json")
    Image.new("RGBA", (2, 2), "red").save(brazier.folder / "fx/dot.png")
    copy = {"type": "include", "file": "fx/effect.json"}
    scene = scene_of(copy, {**copy, "name": "big", "set": {"shell.bursts[0].count": 5}})
    listed = brazier.inspect(scene, "--frame", 100, "--set", "big.stars.bursts[0].count=4")
    assert {one["name"]: one["alive"] for one in listed["emitters"]} == {
        "include_0.shell": 0, "include_0.stars": 6, "big.shell": 0, "big.stars": 20}
    assert "effect.json" in brazier.refusal(scene_of({**copy, "set": {"shel.rate": 1}}))
    assert "would do nothing" in brazier.refusal(scene_of({**copy, "set": {"camera.fov": 20}}))
    assert "includes itself" in brazier.refusal(scene_of({**copy, "file": "scene.json"}))


def test_a_frame_is_the_same_alone_in_a_run_and_on_any_machine(brazier):
    sparks = emitter(rate=300, position=[0, 1, 0], lifetime=0.6, speed=3, gravity=[0, -20, 0],
                     noise={}, trails={"lifetime": 0.2}, collision={"scatter": 1},
                     light_emission={}, sub_emitters=[{"on": "collision", "emitter": "dust"}])
    scene = scene_of(sparks, burst(2, name="dust", lifetime=0.3), world=FLOOR,
                     camera={"position": [0, 1, 4]}, render={"fps": 7, "duration": 2})
    brazier("render", brazier.scene(scene), "-o", "run_#.png", "--threads", 2)
    in_run = np.asarray(Image.open(brazier.folder / "run_13.png").convert("RGBA"))
    alone = brazier.render(scene, "--threads", 1, frame=13, env={"BRAZIER_ISA": "baseline"})
    assert np.array_equal(in_run, alone) and in_run[..., :3].std() > 20


@pytest.mark.parametrize("mode, same", [("restart", True), ("reseed", False)])
def test_a_restart_repeats_unless_it_reseeds(brazier, mode, same):
    again = burst(5, active=[[0, 1], [1, 2]], reactivate=mode)
    first, second = (particles(brazier, seconds, again)["position"] for seconds in (0.5, 1.5))
    assert len(second) == 5 and np.allclose(first, second) == same


def test_a_restart_has_no_prewarm(brazier):
    again = thrown(prewarm=0.25, active=[[0, 1], [1, 2]], reactivate="restart")
    assert particles(brazier, 0.5, again)["age"] == approx([0.75], abs=1e-4)
    assert particles(brazier, 1.5, again)["age"] == approx([0.5], abs=1e-4)


def test_a_restart_starts_its_first_sub_emitters_again(brazier):
    again = group(thrown(name="child"), thrown(sub_emitters=[{"on": "birth", "emitter": "child"}]),
                  active=[[0, 1], [1, 2]], reactivate="restart")
    assert particles(brazier, 1.5, again)["age"] == approx([0.5], abs=1e-4)


def test_a_prewarm_leads_up_to_a_late_start(brazier):
    moving = thrown(prewarm=0.5, position=[{"expression": "time"}, 0, 0])
    assert particles(brazier, 3, group(moving, start=3))["position"][0, 0] == approx(-0.5, abs=1e-4)
    assert particles(brazier, 3, {**moving, "start": 3})["position"][0, 0] == approx(2.5, abs=1e-4)
    falling = thrown(at=[0, 1, 0], going=[0, -4, 0], prewarm=0.5, collision={"response": "stick"})
    landed = particles(brazier, 3, group(falling, {"type": "collider"}, start=3))
    assert landed["position"][0] == approx([0, 0, 0], abs=0.01)


@pytest.mark.parametrize("active", [[1.015, 9], [[0, 0.5], [1.015, 9]]])
def test_a_start_between_steps_has_the_emitters_true_place_and_velocity(brazier, active):
    seen = particles(brazier, 2, thrown(position=ALONG_X, inherit_velocity=1, active=active,
                                        reactivate="restart"))
    assert seen["velocity"][0] == approx([1, 0, 0], abs=1e-3)
    assert seen["position"][0] == approx([2, 0, 0], abs=1e-3)


def test_time_scale_leaves_the_shape_of_a_flying_trail(brazier):
    def picture(scale):
        trail = {"type": "trail", "physics": {"inertia": 0.5, "drag": 0}, "position": ALONG_X,
                 "lifetime": 1}
        scene = scene_of(group(trail, time_scale=scale), camera={"position": [1.5, 0, 1]})
        return brazier.render(scene, frame=200 // scale)
    assert np.abs(picture(2) - picture(1)).max() <= 2 < picture(1)[..., 0].max()


def test_start_delay_staggers_rates_and_sweeps_in_a_loop(brazier):
    ring = {"type": "circle", "radius": 1, "thickness": 0, "arc_mode": "loop", "arc_speed": 0.5}
    late = emitter(rate=1, lifetime=0.9, speed=0, shape=ring, start_delay=0.25)
    for seconds, x in ((0.1, -1), (0.5, 1), (1.5, -1)):
        seen = particles(brazier, seconds, late, render={"loop": True, "duration": 2})
        assert seen["age"] == approx([(seconds - 0.25) % 1], abs=1e-4)
        assert seen["position"][0] == approx([x, 0, 0], abs=1e-3)


def test_a_placed_torch_flickers_on_across_the_seam(brazier):
    torch = thrown(lifetime=1000, light_emission={"flicker": 1, "flicker_speed": 3.3})
    loop = {"loop": True, "duration": 1, "fps": 10000}
    first, middle, last = (report(brazier, seconds, torch, render=loop)["lights"][0]["intensity"]
                           for seconds in (0, 0.4, 0.9999))
    assert last == approx(first, abs=0.01) and middle != approx(first, abs=0.1)


@pytest.mark.parametrize("shown", [thrown(lifetime=1000, size=2),
                                   {"type": "beam", "end": [2, 0, 0], "width": 2}])
def test_a_flipbook_that_outlives_a_loop_plays_whole_in_it(brazier, shown):
    def picture(number, **flipbook):
        scene = scene_of({**shown, "flipbook": {"tiles": [2, 2], **flipbook}},
                         camera={"position": [0, 0, 3]}, render={"loop": True, "duration": 1})
        return brazier.render(scene, frame=number)
    assert np.array_equal(picture(99, fps=3), picture(0, frame=3))
    assert not np.array_equal(picture(0, frame=2), picture(0, frame=3))


def test_a_loop_keeps_the_placed_particles_of_a_sub_emitter(brazier):
    parent = burst(1, sub_emitters=[{"on": "birth", "emitter": "child"}])
    seen = particles(brazier, 0.5, thrown(name="child", lifetime=3), parent,
                     render={"loop": True, "duration": 1})
    assert seen["age"] == approx([2.5, 1.5, 0.5], abs=1e-4)


def test_a_late_frame_skips_the_dead_and_changes_nothing(brazier):
    keys = {"rate": 50, "lifetime": {"random": [0.1, 0.5]}, "bursts": [{"count": 9}],
            "duration": 0.3, "noise": {}}
    skipping, capped = emitter(**keys), emitter(**keys, max_particles=10000)
    assert report(brazier, 19, skipping)["emitters"] == report(brazier, 19, capped)["emitters"]


def test_quaternion_keys_take_the_shorter_way(brazier):
    turning = {"keys": [[0, [0, 0, 0, 1]], [2, [0, 0, -0.5**0.5, -0.5**0.5]]]}
    light, = report(brazier, 1, group(lamp(position=[1, 0, 0]), rotation=turning))["lights"]
    assert light["position"] == approx([0.5**0.5, 0.5**0.5, 0], abs=1e-5)


def test_a_name_means_the_nearest_object_and_must_not_be_in_doubt(brazier):
    def marked(name, x, *others):
        return group(group(group(name="mark", position=[x, 0, 0])), *others, name=name)

    aimed = thrown(going=[0, 1, 0], look_at="mark")
    seen = particles(brazier, 0, marked("a", 1), marked("b", -1, aimed))
    assert seen["velocity"][0] == approx([-1, 0, 0], abs=1e-5)
    assert "could be" in brazier.refusal(scene_of(marked("a", 1), marked("b", -1), aimed))

"""Scenes that would outgrow the simulation are refused before they fill the memory."""

import pytest
from simulating import burst, emitter, scene_of

PARTICLES, SOURCES, FACES = "20000000 particles", "1000000 running sub", "16000000 faces"
TUBE = {"sides": 64, "smoothness": 8}
MOVING = {"keys": [[0, [0, 0, 0]], [20, [200, 0, 0]]]}


def starting(count, child, lifetime=5, **rule):
    return [burst(count, lifetime=lifetime, sub_emitters=[{"emitter": "child", **rule}]),
            {**child, "name": "child"}]


@pytest.mark.parametrize("objects, limit", [
    ([emitter(rate=1e8)], PARTICLES),
    ([emitter(rate=1e6)] * 5, PARTICLES),
    ([emitter(rate=1e5, lifetime=3600, prewarm=3600, collision={})], PARTICLES),
    ([burst(15e6), burst(15e6)], PARTICLES),
    ([emitter(bursts=[{"count": 15e6, "cycles": 2, "interval": 0.001}])], PARTICLES),
    (starting(1e4, burst(1e4), on="birth"), PARTICLES),
    ([emitter(bursts=[{"count": 1e6, "cycles": 0}])], PARTICLES),
    ([burst(6e6, duration=1)], PARTICLES),
    ([emitter(rate={"keys": [[0, 0], [5, 2e7]]})], PARTICLES),
    ([emitter(rate_over_distance=1e6, position=MOVING)], PARTICLES),
    (starting(1e4, burst(1e4), on="death", lifetime={"random": [1, 2]}), PARTICLES),
    (starting(1e4, emitter(rate=1e4), on="life"), PARTICLES),
    (starting(1e3, burst(1e4), on="interval"), PARTICLES),
    (starting(1e5, burst(1, lifetime=0.1), on="interval", interval=0.001), SOURCES),
    ([burst(1e4, speed=9, trails=TUBE)], FACES),
    ([{"type": "trail", "position": MOVING, "lifetime": 99, **TUBE}] * 200, FACES),
    ([{"type": "beam", "segments": 4096, "sides": 64}] * 70, FACES),
])
def test_a_refusal_takes_little_memory(brazier, within, objects, limit):
    scene = brazier.scene(scene_of(*objects))
    process = within(200, "render", scene, "--frames", 401, "--threads", 1, status=2)
    assert f"limit of {limit}" in process.stderr


@pytest.mark.parametrize("keys", [
    {"lifetime": 0.1}, {"max_particles": 10}, {"looping": False, "duration": 0.01},
    {"start_delay": 30}, {"time_scale": 0.001}, {"collision": {"response": "die"}},
    {"rate": {"cycle": [[0, 1e7, "step"], [0.001, 0]]}},
])
def test_a_high_rate_alone_is_no_reason_to_refuse(brazier, keys):
    scene = scene_of(emitter(**{"rate": 1e7, **keys}))
    assert brazier.inspect(scene)["emitters"][0]["alive"] == 0


def test_frames_before_a_limit_render_and_those_past_it_are_refused_at_once(brazier):
    scene = brazier.scene(scene_of(*[burst(15e6, start_delay=7.77)] * 2))
    assert "by 7.77 s" in brazier("render", scene, "--frames", "775-777", status=2).stderr
    assert not list(brazier.folder.rglob("*.png"))
    brazier("render", scene, "--frames", 775)
    assert brazier.inspect(scene, "--frame", 775)["emitters"][0]["alive"] == 0


def test_the_dead_do_not_count_against_the_limit(brazier):
    flashes = emitter(bursts=[{"count": 3e6, "cycles": 8, "interval": 0.02}], lifetime=0.001,
                      shape={"type": "box"}, max_particles=20_000_000)
    assert brazier.inspect(scene_of(flashes), "--frame", 17)["emitters"][0]["alive"] == 0


def test_validate_foresees_what_needs_no_steps(brazier):
    assert f"limit of {PARTICLES}" in brazier.refusal(scene_of(emitter(rate=1e7)))
    assert "3600 s" in brazier.refusal(scene_of(emitter(lifetime=4000), render={"loop": True}))


def test_spent_points_do_not_count_against_the_limit(brazier):
    """1000 trails of 26 segments have 13 million faces. Each holds up to 32 points."""
    tubes = burst(1000, speed=9, trails={"lifetime": 0.42, **TUBE}, visible=False)
    brazier("inspect", brazier.scene(scene_of(tubes)), "--frame", 200)


def test_time_scales_multiply_up_to_a_limit(brazier):
    def nested(inner):
        return brazier.scene(scene_of({"type": "group", "time_scale": 100,
                                       "children": [emitter(time_scale=inner)]}))

    assert brazier.inspect(nested(10), "--frame", 1)["emitters"][0]["alive"] == 50
    message = brazier.refusal(nested(11))
    assert "children[0].time_scale" in message and "the limit is 1000" in message

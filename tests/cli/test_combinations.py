"""Random effects look the same whenever they start, and however their frames are reached."""

import random

import numpy as np
import pytest
from simulating import emitter, scene_of

SWAY = [{"expression": "sin(time * 2 * pi)"}, 0, 0]
OPTIONS = {
    "space": "local", "gravity": [0, -6, 0], "inherit_velocity": 0.5, "start_delay": 0.113,
    "delay": {"random": [0, 0.2]}, "noise": {}, "collision": {}, "rate_over_distance": 2,
    "velocity": {"orbital": [0, 90, 0], "follow_emitter": 0.5}, "stretch": {}, "scale": 1.5,
    "trails": {"lifetime": 0.3, "physics": {"inertia": 0.3}}, "time_scale": 0.5,
    "bursts": [{"time": 0.033, "count": 3}], "shape": {"type": "circle", "arc_mode": "loop"}}


def effect(seed, **parent_keys):
    draw = random.Random(seed)

    def some():
        return emitter(rate=7, lifetime=0.413, size=0.3, duration=0.25,
                       **{key: value for key, value in OPTIONS.items() if draw.random() < 0.3})

    rule = {"emitter": "child", "on": draw.choice(["birth", "death", "interval", "life"])}
    return [{**some(), "sub_emitters": [rule], **parent_keys}, {**some(), "name": "child"},
            {"type": "force_field", "vortex": 3}, {"type": "collider", "position": [0, -0.5, 0]}]


def frames(brazier, objects, listed, threads=1, render=(), **clock):
    scene = scene_of({"type": "group", "children": objects, **clock},
                     camera={"position": [0, 1, 4]},
                     render={"size": [48, 32], "fps": 10, "duration": 3, **dict(render)})
    raw = brazier("render", brazier.scene(scene), "--frames", listed, "--threads", threads,
                  "--format", "raw", "-o", "-", text=False).stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, 32, 48, 4)[..., :3].astype(int)


def assert_alike(first, second):
    """Times that differ by rounding may move an edge across a sample."""
    assert first.any() and (np.abs(first - second).max(axis=-1) > 12).sum() <= 2


@pytest.mark.parametrize("seed", range(12))
def test_a_late_start_or_a_restart_only_shifts_time(brazier, seed):
    warmed = effect(seed, position=SWAY, prewarm=0.5)
    assert_alike(frames(brazier, warmed, "0-9"), frames(brazier, warmed, "13-22", start=1.3))
    assert_alike(frames(brazier, effect(seed), "0-9"),
                 frames(brazier, effect(seed), "10-19", active=[[0, 0.7], [1, 9]],
                        reactivate="restart"))


@pytest.mark.parametrize("seed", range(12))
def test_a_blurred_loop_is_the_same_in_pieces(brazier, seed):
    objects = effect(seed, position=SWAY)
    loop = {"loop": True, "duration": 1, "motion_blur": {"samples": 2}}
    whole = frames(brazier, objects, "0-9", render=loop)
    pieces = frames(brazier, objects, "3,9", threads=2, render=loop)
    assert whole.any() and np.array_equal(whole[[3, 9]], pieces)

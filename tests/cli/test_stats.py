"""`render --stats`: which stages are charged, and that its figures agree with each other."""

import json

import numpy as np
import pytest

STAGES = ["load", "simulate", "lights", "bin", "tiles", "post", "encode", "write"]


def scene(**render):
    return {"render": {"size": [192, 128], "frames": 4, **render},
            "camera": {"position": [0, 1, 5], "look_at": [0, 1, 0]},
            "objects": [{"type": "emitter", "prewarm": 1, "light_emission": {}}]}


def stats(brazier, *arguments, **render):
    lines = brazier("render", brazier.scene(scene(**render)), "--stats", "--progress", "json",
                    *arguments).stderr.splitlines()
    event = json.loads(lines[-1])
    assert event["event"] == "stats"
    return event


def test_the_table_has_every_stage_and_its_shares_add_up(brazier):
    lines = brazier("render", brazier.scene(scene()), "--stats", "-q").stderr.splitlines()
    rows = [line.split() for line in lines[1:9]]
    assert [row[0] for row in rows] == STAGES
    assert sum(float(row[3].rstrip("%")) for row in rows) == pytest.approx(100, abs=0.5)
    assert "32 cores" in lines[-1]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("bloom", [False, True])
def test_only_stages_that_run_are_charged(brazier, threads, bloom):
    stages = stats(brazier, "--threads", threads, bloom=bloom)["stages"]
    assert [name for name in STAGES if not stages[name]["seconds"]] == ([] if bloom else ["post"])
    assert stages["tiles"]["serial_seconds"] < stages["tiles"]["seconds"]
    assert stages["write"]["serial_seconds"] == stages["write"]["seconds"]


@pytest.mark.parametrize("output, in_turn", [("frames", ["simulate"]),
                                             ("clip.apng", ["simulate", "write"])])
def test_serial_shares_follow_from_the_stages(brazier, output, in_turn):
    event = stats(brazier, "-o", output)
    serial = {name: event["stages"][name]["serial_seconds"] for name in STAGES[1:]}
    whole = sum(event["stages"][name]["seconds"] for name in STAGES[1:])
    assert event["serial"] == pytest.approx(sum(serial.values()) / whole)
    assert event["in_turn"] == pytest.approx(max(serial[name] for name in in_turn) / whole)
    assert event["speedup_limit"] == pytest.approx(min(32, 1 / event["in_turn"]))


def test_a_check_shows_the_time_of_loading(brazier):
    lines = brazier("render", brazier.scene(scene()), "--check", "--stats", "-q", status=1).stderr
    assert [line.split()[0] for line in lines.splitlines()[1:]] == STAGES
    stats(brazier)
    event = stats(brazier, "--check")
    assert [name for name in STAGES if event["stages"][name]["seconds"]] == ["load"]
    assert "speedup_limit" not in event


def test_stats_are_off_by_default_and_change_no_pixel(brazier):
    assert "serial" not in brazier("render", brazier.scene(scene())).stderr
    assert np.array_equal(brazier.render(scene(), "--stats"), brazier.render(scene()))

#!/usr/bin/env python3
"""Times one step of the simulation, with its births and deaths, and measures its memory.

`inspect` runs a scene up to two different frames; the difference is the time of the steps between.
The first workload has a closed form, so its steps hold only births and deaths, and are near the
noise of the measurement. Working out a frame's particles is part of rendering, and is left out.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

Keys = dict[str, Any]
STEPS_PER_SECOND = 60
STEADY, LATER = 4, 8  # seconds

FALLING: Keys = {
    "type": "emitter", "position": [0, 6, 0], "lifetime": {"random": [2, 4]},
    "shape": {"type": "sphere", "radius": 3}, "speed": {"random": [1, 5]},
    "gravity": [0, -3, 0], "drag": 0.5, "size": {"curve": [[0, 0.1], [1, 0]]},
    "color": {"curve": [[0, "#fff0b0"], [0.4, "#ff8020"], [1, "#40000000"]]},
    "max_particles": 20_000_000,  # with a cap, no birth is skipped on the way to a late frame
}
WORKLOADS: dict[str, Keys] = {
    "gravity, drag, curves": {},
    "the same, drag over life": {"drag": {"curve": [[0, 1], [1, 0.2]]}},
    "noise and collision": {"noise": {"strength": 1, "size": 2}, "collision": {"friction": 0.2}},
}
WORLD: Keys = {"palette": {"stone": {}}, "fill": [
    {"min": [-32, -1, -32], "max": [32, 0, 32], "block": "stone"},
    {"min": [4, 0, -32], "max": [4.5, 8, 32], "block": "stone"}]}


def run(brazier: str, scene: Path, seconds: int) -> tuple[float, float, int]:
    """Wall seconds, CPU seconds and peak bytes."""
    start = time.perf_counter()
    process = subprocess.Popen([brazier, "inspect", str(scene), "--frame", str(seconds)],
                               stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{scene} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brazier", default="build/brazier")
    parser.add_argument("--counts", type=int, nargs="+", default=[250_000, 1_000_000, 2_000_000])
    options = parser.parse_args()
    print(f"{'workload':26}{'particles':>11}{'ms a step':>11}{'CPU ms':>9}{'bytes each':>12}")
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder) / "scene.json"
        for name, keys in WORKLOADS.items():
            for count in options.counts:
                emitter = {**FALLING, **keys, "rate": count / 3}
                scene.write_text(json.dumps({"render": {"fps": 1, "frames": LATER + 1},
                                             "world": WORLD, "objects": [emitter]}))
                empty, early, late = (run(options.brazier, scene, at) for at in (0, STEADY, LATER))
                to_ms = 1000 / ((LATER - STEADY) * STEPS_PER_SECOND)
                print(f"{name:26}{count:11,}{(late[0] - early[0]) * to_ms:11.2f}"
                      f"{(late[1] - early[1]) * to_ms:9.2f}{(late[2] - empty[2]) / count:12.0f}")


if __name__ == "__main__":
    main()

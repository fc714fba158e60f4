#!/usr/bin/env python3
"""CPU time for one 1080p frame on one thread: bloom, and each kind of blended geometry."""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]
FRAMES = 12


def crowd(count: int, **keys: Any) -> Json:
    return {"type": "emitter", "material": "m", "bursts": [{"count": count}], "lifetime": 100,
            "shape": {"type": "sphere", "radius": 4}, "speed": 0.5, **keys}


GLOW: Json = {"blend": "additive", "color": [0.3, 0.2, 0.1]}
LIGHTS = [{"type": "point_light", "position": [x, 1, 2]} for x in (-3, 0, 3)]
CASES: list[tuple[str, Json, list[Json], Json]] = [
    ("bloom", {"color": [9, 9, 9]}, [crowd(300, size=0.1)], {"bloom": True}),
    ("the same without", {"color": [9, 9, 9]}, [crowd(300, size=0.1)], {}),
    ("100,000 stretched sparks", GLOW,
     [crowd(100000, size=0.02, facing="stretched", stretch={"length": 8})], {}),
    ("5,000 trails", GLOW,
     [crowd(5000, size=0.03, facing="none", speed=2, prewarm=0.5, trails={"lifetime": 0.5})], {}),
    ("10,000 opaque cubes", {"texture": "builtin:bricks", "blend": "opaque"},
     [crowd(10000, size=0.1, mesh="builtin:cube", spin=[40, 70, 0])], {}),
    ("200 six-way puffs, 3 lights",
     {"type": "modular", "texture": "builtin:six_way_a", "lit": 1,
      "shading": {"six_way": "builtin:six_way_b"}}, [crowd(200, size=2), *LIGHTS], {}),
]


def cpu_seconds(command: list[str]) -> float:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    return float(usage.ru_utime + usage.ru_stime)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brazier", default="build/brazier")
    parser.add_argument("--keep", type=Path, help="a folder for the scenes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for number, (name, material, objects, render) in enumerate(CASES):
            path = (options.keep or Path(temporary)) / f"case{number}.json"
            path.write_text(json.dumps({
                "render": {"size": [1920, 1080], **render}, "materials": {"m": material},
                "camera": {"position": [0, 0, 9], "look_at": [0, 0, 0]}, "objects": objects}))
            command = [options.brazier, "render", str(path), "--threads", "1", "--quiet",
                       "--format", "raw", "-o", "-", "--frames"]
            one, more = (min(cpu_seconds([*command, f"1-{last}"]) for _ in range(3))
                         for last in (1, 1 + FRAMES))
            print(f"{name:30} {1000 * (more - one) / FRAMES:7.1f} ms")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times start-up, threads, a batch of small scenes and every output format, with peak memory."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

FORMATS = ["raw", "png", "png16", "jpeg", "tga", "bmp", "hdr", "exr", "apng", "gif", "mp4", "webm"]
FULL_HD = ("scenes/campfire.json", "--size", "1920x1080")


@dataclass
class Cost:
    wall: float
    processor: float
    peak_mb: float


def measure(*command: object, rounds: int = 1) -> Cost:
    """The quickest of several runs. The peak is at least this script's own, about 12 MB."""
    costs = []
    for _ in range(rounds):
        start = time.perf_counter()
        process = subprocess.Popen([*map(str, command), "--quiet"], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"failed: {command}")
        costs.append(Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime,
                          usage.ru_maxrss / 1024))
    return min(costs, key=lambda cost: cost.wall)


def small_scenes(brazier: str, folder: Path) -> list[Path]:
    """The starter scenes in turn, each with its own seed."""
    templates = [json.loads(subprocess.check_output([brazier, "new", "-", "--template", name]))
                 for name in ("fire", "burst", "lamp")]
    paths = [folder / f"scene{number}.json" for number in range(200)]
    for number, path in enumerate(paths):
        scene = templates[number % len(templates)]
        scene["render"].pop("duration", None)
        scene["render"].update(size=[256, 256], frames=16, seed=number)
        path.write_text(json.dumps(scene))
    return paths


def report_scheduling(brazier: str, folder: Path) -> None:
    scenes = small_scenes(brazier, folder)
    for name, scene in zip(("fire", "burst", "lamp"), scenes):
        cost = measure(brazier, "render", scene, "--frames", 5, "-o", folder / "one.png", rounds=20)
        print(f"one 256x256 frame of {name:6}{cost.wall * 1e3:8.1f} ms, whole process")
    cost = measure(brazier, "render", *scenes, "-o", folder / "batch", "--threads", 2)
    print(f"200 scenes of 16 frames    {cost.wall:8.2f} s, {3200 / cost.wall:.0f} frames a second, "
          f"{cost.processor / cost.wall / 2:.0%} of two cores, {cost.peak_mb:.0f} MB")
    one, two = (measure(brazier, "render", *FULL_HD, "--frames", "0-59", "-o", folder / "hd",
                        "--threads", threads, rounds=2) for threads in (1, 2))
    print(f"60 PNG frames at 1080p     {one.wall:8.2f} s on one thread, {two.wall:.2f} s on two "
          f"({one.wall / two.wall:.2f}x), {two.peak_mb:.0f} MB")


def report_formats(brazier: str, folder: Path) -> None:
    print(f"\n{'1080p, two threads':20}{'ms a frame':>12}{'CPU ms':>9}{'kB a frame':>12}")
    for name in [*FORMATS, "png --smallest"]:
        frames, output = 2 if " " in name else 12, folder / name
        cost = measure(brazier, "render", *FULL_HD, "--frames", f"0-{frames - 1}", "-o", output,
                       "--threads", 2, "--format", *name.split())
        size = sum(path.stat().st_size for path in output.iterdir())
        print(f"{name:20}{cost.wall * 1e3 / frames:12.1f}{cost.processor * 1e3 / frames:9.1f}"
              f"{size / 1e3 / frames:12.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brazier", default="build/brazier")
    brazier = parser.parse_args().brazier
    with tempfile.TemporaryDirectory() as scratch:
        report_scheduling(brazier, Path(scratch))
        report_formats(brazier, Path(scratch))


if __name__ == "__main__":
    main()

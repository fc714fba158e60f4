#!/usr/bin/env python3
"""Times start-up, threads, a batch of small scenes and every output format, with peak memory."""

import json
import subprocess
from pathlib import Path

from harness import Table, arguments, measure, measure_with_memory, workspace, write_json

FORMATS = ["raw", "png", "png16", "jpeg", "tga", "bmp", "hdr", "exr", "apng", "gif", "mp4", "webm"]
FULL_HD = ("scenes/campfire.json", "--size", "1920x1080")


def small_scenes(brazier: str, folder: Path) -> list[Path]:
    """The starter scenes in turn, each with its own seed."""
    templates = [json.loads(subprocess.check_output([brazier, "new", "-", "--template", name]))
                 for name in ("fire", "burst", "lamp")]
    paths = [folder / f"scene{number}.json" for number in range(200)]
    for number, path in enumerate(paths):
        scene = templates[number % len(templates)]
        scene["render"].pop("duration", None)
        scene["render"].update(size=[256, 256], frames=16, seed=number)
        write_json(path, scene)
    return paths


def report_scheduling(brazier: str, folder: Path) -> None:
    scenes = small_scenes(brazier, folder)
    for name, scene in zip(("fire", "burst", "lamp"), scenes):
        cost = measure(brazier, "render", scene, "--frames", 5, "-o", folder / "one.png", rounds=20)
        print(f"one 256x256 frame of {name:6}{cost.wall * 1e3:8.1f} ms, whole process")
    cost, peak = measure_with_memory(brazier, "render", *scenes, "-o", folder / "batch",
                                     "--threads", 2)
    print(f"200 scenes of 16 frames    {cost.wall:8.2f} s, {3200 / cost.wall:.0f} frames a second, "
          f"{cost.cpu / cost.wall / 2:.0%} of two cores, {peak:.0f} MB")
    (one, _), (two, peak) = (
        measure_with_memory(brazier, "render", *FULL_HD, "--frames", "0-59", "-o", folder / "hd",
                            "--threads", threads) for threads in (1, 2))
    print(f"60 PNG frames at 1080p     {one.wall:8.2f} s on one thread, {two.wall:.2f} s on two "
          f"({one.wall / two.wall:.2f}x), {peak:.0f} MB")


def report_formats(brazier: str, folder: Path) -> None:
    print()
    table = Table("1080p, two threads", ("ms a frame", "{:.1f}"), ("CPU ms", "{:.1f}"),
                  ("kB a frame", "{:.0f}"), width=20)
    for name in [*FORMATS, "png --smallest"]:
        frames, output = 2 if " " in name else 12, folder / name
        cost = measure(brazier, "render", *FULL_HD, "--frames", f"0-{frames - 1}", "-o", output,
                       "--threads", 2, "--format", *name.split())
        size = sum(path.stat().st_size for path in output.iterdir())
        table.row(name, cost.wall * 1e3 / frames, cost.cpu * 1e3 / frames, size / 1e3 / frames)


def main() -> None:
    options = arguments(__doc__).parse_args()
    with workspace(options.keep) as folder:
        report_scheduling(options.brazier, folder)
        report_formats(options.brazier, folder)


if __name__ == "__main__":
    main()

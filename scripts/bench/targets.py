#!/usr/bin/env python3
"""Measures the speed targets that need no peer: threads, antialiasing, the campfire to PNG,
rotated and mipmapped smoke, and a small frame from start to finish."""

import argparse
import json
import statistics
from pathlib import Path

import numpy as np
from harness import (DISCARDED, Table, measure, per_frame, seeded_arguments, workspace,
                     write_json)
from yardstick_scenes import write_scenes


def with_default_antialias(path: Path) -> Path:
    scene = json.loads(path.read_text())
    del scene["render"]["antialias"]
    return write_json(path.with_stem(f"{path.stem}_antialiased"), scene)


def rotated_and_mipmapped(path: Path) -> Path:
    scene = json.loads(path.read_text())
    for material in scene["materials"].values():
        material["filter"] = "mipmap"
    for item in scene["objects"]:
        if item["type"] == "emitter":
            item["angle"] = {"random": [0, 360]}
    return write_json(path.with_stem(f"{path.stem}_rotated"), scene)


def frame_ms(options: argparse.Namespace, *variants: tuple[Path, int]) -> list[float]:
    """For each scene and count of threads. They take turns, so that a slow spell hits all."""
    rounds = [[per_frame(options.brazier, "render", path, "--quiet", "--threads", threads, "--size",
                         "{}x{}".format(*options.size), *DISCARDED, frames=options.frames).wall
               for path, threads in variants] for _ in range(options.rounds)]
    return list(1e3 * np.median(rounds, axis=0))


def compare_six(options: argparse.Namespace,
                paths: dict[str, Path]) -> tuple[list[float], list[float]]:
    table = Table("ms a frame", ("one thread", "{:.1f}"), ("two", "{:.1f}"), ("gain", "{:.2f}x"),
                  ("antialiased", "{:.1f}"), ("cost", "{:.2f}x"), width=14)
    gains, costs = [], []
    for name, path in paths.items():
        one, two, smooth = frame_ms(options, (path, 1), (path, 2),
                                    (with_default_antialias(path), 2))
        gains.append(one / two)
        costs.append(smooth / two)
        table.row(name, one, two, gains[-1], smooth, costs[-1])
    if min(gains + costs) <= 0:
        raise SystemExit("The runs were too short to tell from noise; raise --frames or --size.")
    return gains, costs


def campfire_rate(options: argparse.Namespace, folder: Path) -> float:
    frames = 3 * options.frames
    return float(frames / measure(
        options.brazier, "render", "scenes/campfire.json", "--size", "{}x{}".format(*options.size),
        "--frames", f"0-{frames - 1}", "--threads", 2, "-o", folder / "campfire_####.png",
        rounds=options.rounds).wall)


def small_frame_ms(brazier: str, folder: Path) -> float:
    """Of the starter scene, to PNG."""
    scene = folder / "starter.json"
    scene.unlink(missing_ok=True)
    measure(brazier, "new", scene)
    return 1e3 * measure(brazier, "render", scene, "--size", "256x256", "--frames", 10, "-o",
                         folder / "small.png", rounds=20).wall


def main() -> None:
    parser = seeded_arguments(__doc__, frames=40)
    parser.add_argument("--rounds", type=int, default=1)
    options = parser.parse_args()
    with workspace(options.keep) as folder:
        paths = write_scenes(folder, options.seed)
        gains, costs = compare_six(options, paths)
        smoke = paths["thick_smoke"]
        upright, rotated = frame_ms(options, (smoke, 2), (rotated_and_mipmapped(smoke), 2))
        print()
        table = Table("", ("measured", "{:.2f}"), ("target", "{}"), width=46)
        table.row("two threads against one, geometric mean", statistics.geometric_mean(gains),
                  ">= 1.9")
        table.row("  the worst", min(gains))
        table.row("default antialias against 1, geometric mean", statistics.geometric_mean(costs),
                  "<= 1.3")
        table.row("  the worst", max(costs))
        table.row("campfire.json to PNG, frames a second", campfire_rate(options, folder), ">= 40")
        table.row("thick_smoke rotated and mipmapped, times", rotated / upright, "<= 2")
        table.row("a 256x256 frame, whole process, ms", small_frame_ms(options.brazier, folder),
                  "<= 10")


if __name__ == "__main__":
    main()

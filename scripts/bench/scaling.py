#!/usr/bin/env python3
"""Whole-process time and peak memory at a usual size and at ten times that. Neither should grow
by more than ten times. The pixels are four times --size on each side, and a tenth of that."""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
from features import fountain, write_scene
from harness import (DISCARDED, Json, Table, chosen, measure_with_memory, seeded_arguments,
                     workspace)
from worlds import landscape
from yardstick_scenes import empty_stage, light, workloads


def cases(folder: Path, options: argparse.Namespace) -> dict[str, Callable[[int], Json]]:
    """Each makes its part of a scene, once or ten times the usual size."""
    def lights(times: int) -> Json:
        rng = np.random.default_rng(options.seed)
        return {"objects": [light(rng, (-22, 0.4, -22), (22, 3, 10), intensity=1.5 / times, range=4,
                                  cast_shadows=number % 10 == 0) for number in range(1000 * times)]}

    def particles(times: int) -> Json:
        return {"objects": [fountain(50_000 * times, size=0.04, shape={"angle": 60, "radius": 4})]}

    def world(times: int) -> Json:
        return landscape(folder, np.random.default_rng(options.seed),
                         round(512 * (times / 10) ** 0.5))

    _, campfire = next(workloads(np.random.default_rng(options.seed)))

    def pixels(times: int) -> Json:
        size = [round(4 * side * (times / 10) ** 0.5) for side in options.size]
        return {"objects": campfire, "render": {"size": size}}

    def frames(times: int) -> Json:
        return {"objects": [fountain(1000, light_emission={})]}

    return {make.__name__: make for make in (lights, particles, world, pixels, frames)}


def main() -> None:
    parser = seeded_arguments(__doc__, frames=8)
    parser.add_argument("cases", nargs="*", help="default: all")
    options = parser.parse_args()
    labels = {"lights": "10,000 lights, 1,000 shadowed", "particles": "1,000,000 particles",
              "world": "a 512x128x512 world", "frames": f"{50 * options.frames} frames",
              "pixels": "{}x{} pixels".format(*(4 * side for side in options.size))}
    with workspace(options.keep) as folder:
        stage = empty_stage(folder, np.random.default_rng(options.seed))
        known = cases(folder, options)
        names = chosen(options.cases, list(known))
        table = Table(f"{options.frames} frames", ("a tenth, s", "{:.2f}"), ("s", "{:.2f}"),
                      ("growth", "{:.1f}x"), ("a tenth, MB", "{:.0f}"), ("MB", "{:.0f}"),
                      ("growth", "{:.1f}x"), width=29)
        for name in names:
            figures = []
            for times in (1, 10):
                scene = write_scene(folder / f"{name}_{times}.json", stage, known[name](times),
                                    options)
                count = options.frames * (5 * times if name == "frames" else 1)
                cost, peak = measure_with_memory(options.brazier, "render", scene, "--frames",
                                                 f"0-{count - 1}", *DISCARDED)
                figures.append((cost.wall, peak))
            (short, low), (long, high) = figures
            table.row(labels[name], short, long, long / short, low, high, high / low)


if __name__ == "__main__":
    main()

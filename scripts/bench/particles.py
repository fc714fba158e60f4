#!/usr/bin/env python3
"""Times one step of the simulation, with its births and deaths, and measures its memory.

`inspect` runs a scene up to two different frames; the difference is the time of the steps between.
The first workload has a closed form, so its steps hold only births and deaths, and are near the
noise of the measurement. Working out a frame's particles is part of rendering, and is left out.
"""

from harness import Json, Table, arguments, measure_with_memory, workspace, write_json

STEPS_PER_SECOND = 60
STEADY, LATER = 4, 8  # seconds

FALLING: Json = {
    "type": "emitter", "position": [0, 6, 0], "lifetime": {"random": [2, 4]},
    "shape": {"type": "sphere", "radius": 3}, "speed": {"random": [1, 5]},
    "gravity": [0, -3, 0], "drag": 0.5, "size": {"curve": [[0, 0.1], [1, 0]]},
    "color": {"curve": [[0, "#fff0b0"], [0.4, "#ff8020"], [1, "#40000000"]]},
    "max_particles": 20_000_000,  # with a cap, no birth is skipped on the way to a late frame
}
WORKLOADS: dict[str, Json] = {
    "gravity, drag, curves": {},
    "the same, drag over life": {"drag": {"curve": [[0, 1], [1, 0.2]]}},
    "noise and collision": {"noise": {"strength": 1, "size": 2}, "collision": {"friction": 0.2}},
}
WORLD: Json = {"palette": {"stone": {}}, "fill": [
    {"min": [-32, -1, -32], "max": [32, 0, 32], "block": "stone"},
    {"min": [4, 0, -32], "max": [4.5, 8, 32], "block": "stone"}]}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--counts", type=int, nargs="+", default=[250_000, 1_000_000, 2_000_000])
    options = parser.parse_args()
    table = Table("workload", ("particles", "{:,}"), ("ms a step", "{:.2f}"), ("CPU ms", "{:.2f}"),
                  ("bytes each", "{:.0f}"))
    to_ms = 1000 / ((LATER - STEADY) * STEPS_PER_SECOND)
    with workspace(options.keep) as folder:
        for name, keys in WORKLOADS.items():
            for count in options.counts:
                scene = write_json(folder / "scene.json", {
                    "render": {"fps": 1, "frames": LATER + 1}, "world": WORLD,
                    "objects": [{**FALLING, **keys, "rate": count / 3}]})
                (_, empty_mb), (early, _), (late, full_mb) = (
                    measure_with_memory(options.brazier, "inspect", scene, "--frame", frame)
                    for frame in (0, STEADY, LATER))
                table.row(name, count, (late.wall - early.wall) * to_ms,
                          (late.cpu - early.cpu) * to_ms, (full_mb - empty_mb) * 2**20 / count)


if __name__ == "__main__":
    main()

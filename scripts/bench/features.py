#!/usr/bin/env python3
"""Times each feature in the yardstick's courtyard, through the command line and the C API.

"first" is the time to reach and render the first frame, after loading. The largest stage and the
serial share come from --stats. `make build/bench-api` builds the C program.
"""

import argparse
import json
import subprocess
from pathlib import Path

import numpy as np
from harness import (DISCARDED, Json, Table, chosen, measure, per_frame, seeded_arguments,
                     workspace, write_json)
from numpy.random import Generator
from worlds import landscape
from yardstick_scenes import SMOKE, emitter, empty_stage, light

FIRST_FRAME, LATE_FRAME = 10, 1800


def ring_obj(around: int, across: int) -> str:
    """A torus of twice `around` times `across` triangles."""
    u, v = 2 * np.pi * np.mgrid[:around, :across].reshape(2, -1) / [[around], [across]]
    radius = 1.5 + 0.5 * np.cos(v)
    points = zip(radius * np.cos(u), radius * np.sin(u), 0.5 * np.sin(v))
    faces = ([(i + a) % around * across + (j + b) % across + 1
              for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
             for i in range(around) for j in range(across))
    return "".join([*("v {:.5f} {:.5f} {:.5f}\n".format(*point) for point in points),
                    *("f {} {} {} {}\n".format(*face) for face in faces)])


def fountain(rate: float, **keys: object) -> Json:
    return {"type": "emitter", "material": "glow", "rate": rate, "lifetime": 2, "prewarm": 2,
            "speed": {"random": [4, 9]}, "gravity": [0, -6, 0], "size": 0.1, "color": "#ff9a3c",
            "position": [0, 0.5, 0], "max_particles": 20_000_000, **keys}


def cases(folder: Path, rng: Generator) -> dict[str, Json]:
    """What each case lays over the empty stage."""
    def lights(kind: str = "point_light", **keys: object) -> list[Json]:
        return [light(rng, (-10, 3, -10), (10, 6, 4), kind, intensity=20, range=14, **keys)
                for _ in range(8)]

    for name, sides in (("small", (24, 12)), ("large", (500, 200))):
        (folder / f"{name}.obj").write_text(ring_obj(*sides))
    lamps, sparks = lights(), fountain(1000, light_emission={})
    ring = {"type": "mesh", "position": [0, 2.2, 0]}
    turning = {"keys": [[0, [0, 0, 0]], [2, [0, 90, 0]]]}
    fog = {"type": "fog", "position": [0, 3, -3], "scale": [24, 6, 20]}
    objects: dict[str, list[Json]] = {
        "unlit": [],
        "point_unshadowed": [{**lamp, "cast_shadows": False} for lamp in lamps],
        "point_hard": [{**lamp, "source_radius": 0} for lamp in lamps],
        "point_soft": lamps,
        "spot": lights("spot_light"),
        "spot_cookie": lights("spot_light", cookie="brick.png"),
        "area": lights("area_light"),
        "directional": [{"type": "directional_light", "direction": [0.4, -0.8, -0.5]}],
        "geometry_light": [light(rng, (-10, 0, -10), (10, 2, 4), "geometry_light", bands=3)
                           for _ in range(8)],
        "particle_lights": [sparks],
        "haze": [{**lamp, "volumetric": 1} for lamp in lamps],
        "fog": [*lamps, fog],
        "fog_noise": [*lamps, {**fog, "noise": {}}],
        "lit_smoke": [*lamps, emitter(rng, "smoke", 150, (-5, 1, -4), (5, 6, 3), (1, 3), SMOKE, 1)],
        "mesh_576": [*lamps, {**ring, "mesh": "small.obj"}],
        "mesh_200k": [*lamps, {**ring, "mesh": "large.obj"}],
        "mesh_200k_turning": [*lamps, {**ring, "mesh": "large.obj", "rotation": turning}],
        "trails": [fountain(500, trails={"lifetime": 0.5})],
        "mesh_particles": [fountain(1000, mesh="builtin:cube", spin=[40, 70, 0])],
    }
    return {
        **{name: {"objects": items} for name, items in objects.items()},
        "screen_shadows": {"objects": lamps, "render": {"shadows": "screen"}},
        "bloom": {"objects": [sparks], "render": {"bloom": True}},
        "motion_blur": {"objects": [sparks], "render": {"motion_blur": {}}},
        "large_world": landscape(folder, rng, 512),
        "late_start": {"objects": [fountain(5000, noise={}, collision={})]},
    }


def write_scene(path: Path, stage: Json, case: Json, options: argparse.Namespace) -> Path:
    render = {"size": options.size, "duration": 70, "seed": options.seed, **case.get("render", {})}
    return write_json(path, {**stage, **case, "render": render})


def is_too_slow(path: Path, first: int, options: argparse.Namespace) -> bool:
    try:
        subprocess.run([options.brazier, "render", path, "--quiet", "--frames", str(first),
                        *DISCARDED], stdout=subprocess.DEVNULL, timeout=options.patience)
    except subprocess.TimeoutExpired:
        return True
    return False


def time_scene(path: Path, options: argparse.Namespace) -> list[object]:
    first = LATE_FRAME if path.stem == "late_start" else FIRST_FRAME
    if is_too_slow(path, first, options):
        return [None, None, None, 1e3 * options.patience, "GAVE UP", None, None]
    cli = per_frame(options.brazier, "render", path, *DISCARDED, "--stats", "--progress", "json",
                    first=first, frames=options.frames)
    stats = json.loads(cli.messages.splitlines()[-1])
    stages = {name: stage["seconds"] for name, stage in stats["stages"].items() if name != "load"}
    largest = max(stages, key=stages.__getitem__)
    program = Path(options.brazier).with_name("bench-api")
    times = subprocess.check_output([program, path, str(first), str(options.frames)]).split()
    load, reach, frame = (1e3 * float(time) for time in times)
    return [1e3 * cli.wall, frame, load, reach, largest, stats["serial"], stats["speedup_limit"]]


def time_golden_tests(brazier: str, folder: Path) -> None:
    command = [brazier, "test", "scenes", "--golden", folder / "golden"]
    print()
    table = Table("brazier test scenes", ("s", "{:.2f}"), ("CPU s", "{:.2f}"), width=20)
    for name, variant in (("making goldens", [*command, "--update"]), ("checking them", command)):
        cost = measure(*variant)
        table.row(name, cost.wall, cost.cpu)


def main() -> None:
    parser = seeded_arguments(__doc__, frames=6)
    parser.add_argument("cases", nargs="*", help="default: all, and then `test`")
    parser.add_argument("--patience", type=float, default=2, metavar="SECONDS",
                        help="give up on a case whose first frame takes longer, loading included")
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    with workspace(options.keep) as folder:
        stage, known = empty_stage(folder, rng), cases(folder, rng)
        names = chosen(options.cases, [*known, "test"])
        table = Table("ms", ("CLI frame", "{:.1f}"), ("API frame", "{:.1f}"), ("load", "{:.1f}"),
                      ("first", "{:.1f}"), ("largest", "{}"), ("serial", "{:.1%}"),
                      ("32 cores", "{:.0f}x"), width=20)
        for name in filter(known.__contains__, names):
            scene = write_scene(folder / f"{name}.json", stage, known[name], options)
            table.row(name, *time_scene(scene, options))
        if "test" in names:
            time_golden_tests(options.brazier, folder)


if __name__ == "__main__":
    main()

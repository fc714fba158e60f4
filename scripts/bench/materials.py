#!/usr/bin/env python3
"""CPU time for one 1080p frame on one thread: bloom, and each kind of blended geometry."""

from typing import Any

from harness import DISCARDED, Json, Table, arguments, per_frame, workspace, write_json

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


def main() -> None:
    options = arguments(__doc__).parse_args()
    table = Table("one thread", ("CPU ms a frame", "{:.1f}"))
    with workspace(options.keep) as folder:
        for number, (name, material, objects, render) in enumerate(CASES):
            path = write_json(folder / f"case{number}.json", {
                "render": {"size": [1920, 1080], **render}, "materials": {"m": material},
                "camera": {"position": [0, 0, 9], "look_at": [0, 0, 0]}, "objects": objects})
            table.row(name, 1e3 * per_frame(options.brazier, "render", path, "--threads", 1,
                                            *DISCARDED, first=1, frames=FRAMES, rounds=3).cpu)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times `brazier validate` on large inputs, and on inputs past a limit."""

from pathlib import Path

import numpy as np
from harness import Table, arguments, measure_with_memory, workspace, write_json
from PIL import Image
from worlds import schematic


def grid_obj(side: int) -> str:
    points = "".join(f"v {x} {(x * z) % 7 / 9:.4f} {z}\n"
                     for z in range(side + 1) for x in range(side + 1))
    return points + "".join(f"f {a} {a + side + 1} {a + side + 2} {a + 1}\n"
                            for z in range(side) for x in range(side)
                            for a in [z * (side + 1) + x + 1])


def write_inputs(folder: Path) -> dict[str, object]:
    (folder / "grid.obj").write_text(grid_obj(500))
    (folder / "many.obj").write_text("v 0 0 0\n" + "f 1 1 1\n" * 4_000_001)
    Image.new("1", (16384, 16384)).save(folder / "wide.png")
    noise = np.random.default_rng(1).integers(0, 2, (128, 512, 512), np.uint8)
    (folder / "noise.schem").write_bytes(schematic(noise))
    with open(folder / "long.obj", "wb") as sparse:
        sparse.truncate(1 << 30)
    particles = [{"position": [i / 7, i / 13, 0.5], "size": 0.1, "color": [1, 0.5, 0.25, 1]}
                 for i in range(100_000)]
    return {
        "an empty scene": {},
        "100,000 placed particles": {"objects": [{"type": "emitter", "particles": particles}]},
        "10,000 objects": {"objects": [{"type": ("emitter", "point_light")[i % 2], "name": f"o{i}"}
                                       for i in range(10_000)]},
        "500,000 triangles": {"objects": [{"type": "mesh", "mesh": "grid.obj"}]},
        "refused: file size": {"objects": [{"type": "mesh", "mesh": "long.obj"}]},
        "refused: JSON values": {"comment": [0] * 20_000_001},
        "refused: objects": {"objects": [{"type": "fog"}] * 100_001},
        "refused: texture": {"materials": {"a": {"texture": "wide.png"}}},
        "refused: triangles": {"objects": [{"type": "mesh", "mesh": "many.obj"}]},
        "refused: world faces": {"world": {"file": "noise.schem"}},
    }


def main() -> None:
    options = arguments(__doc__).parse_args()
    table = Table("input", ("s", "{:.2f}"), ("CPU s", "{:.2f}"), ("MB", "{:.0f}"))
    with workspace(options.keep) as folder:
        for number, (name, scene) in enumerate(write_inputs(folder).items()):
            cost, peak = measure_with_memory(options.brazier, "validate",
                                             write_json(folder / f"{number}.json", scene),
                                             status=2 if name.startswith("refused") else 0)
            table.row(name, cost.wall, cost.cpu, peak)


if __name__ == "__main__":
    main()

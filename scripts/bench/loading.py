#!/usr/bin/env python3
"""Times `brazier validate` on large inputs, and on inputs past a limit."""

import gzip
import struct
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


def walls(spacing: int) -> object:
    size = [2048, 256, 2048]
    return {"palette": {"a": {}, "b": {}, "c": {}},
            "fill": [{"min": [at * (i == axis) for i in range(3)], "block": "abc"[axis],
                      "max": [at + 1 if i == axis else size[i] for i in range(3)]}
                     for axis in range(3) for at in range(0, size[axis], spacing)]}


def structure(count: int) -> bytes:
    block = b"\x09\0\3pos\3\0\0\0\3" + bytes(12) + b"\3\0\5state" + bytes(5)
    head = b"\x0a\0\0\x09\0\6blocks\x0a" + struct.pack(">i", count)
    return gzip.compress(head + block * count + b"\0", 1)


def emitters(count: int, size: object) -> object:
    return {"objects": [{"type": "emitter", "size": size}] * count}


def write_inputs(folder: Path) -> dict[str, object]:
    (folder / "grid.obj").write_text(grid_obj(500))
    (folder / "many.obj").write_text("v 0 0 0\n" + "f 1 1 1\n" * 4_000_001)
    Image.new("1", (16384, 16384)).save(folder / "wide.png")
    noise = np.random.default_rng(1).integers(0, 2, (128, 512, 512), np.uint8)
    (folder / "noise.schem").write_bytes(schematic(noise))
    (folder / "tags.nbt").write_bytes(structure(7_000_000))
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
        "refused: faces of fills": {"world": walls(7)},
        "refused: NBT tags": {"world": {"file": "tags.nbt"}},
        "refused: formulas": emitters(100_000, {"expression": "1+" * 150 + "1"}),
        "refused: eased curves": emitters(10_000, {"keys": [[i, i % 2] for i in range(20)],
                                                   "ease": "sine_in_out"}),
        "refused: a name": {"objects": [{"type": "fog"}] * 99_999
                            + [{"type": "fog", "name": "a" * 3000}]},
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

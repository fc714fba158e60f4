#!/usr/bin/env python3
"""Times the loading of 512x128x512 worlds, and a frame of each, with peak memory."""

import gzip
import struct
from pathlib import Path

import numpy as np
import numpy.typing as npt
from harness import (DISCARDED, Json, Table, arguments, measure_with_memory, per_frame, workspace,
                     write_json)

Blocks = npt.NDArray[np.uint8]
WIDTH, HEIGHT = 512, 128
PALETTE = ["air", "stone", "dirt", "grass_block", "water", "oak_log", "oak_leaves", "iron_ore",
           "short_grass"]
AIR, STONE, DIRT, GRASS, WATER, LOG, LEAVES, ORE, PLANT = range(len(PALETTE))


def terrain(random: np.random.Generator, caves: bool = False) -> Blocks:
    """Hills with lakes, trees, grass and ore, indexed [y, z, x]."""
    y, z, x = np.ogrid[:HEIGHT, :WIDTH, :WIDTH]
    ground = (64 + 18 * np.sin(x / 41) * np.cos(z / 53) + 6 * np.sin(x / 11 + z / 17) +
              2 * np.sin(z / 3.7) * np.sin(x / 4.3)).astype(int)
    blocks = np.zeros((HEIGHT, WIDTH, WIDTH), np.uint8)
    blocks[:56] = WATER
    for depth, block in ((0, GRASS), (1, DIRT), (4, STONE)):
        blocks[y <= ground - depth] = block
    blocks[(blocks == STONE) & (random.integers(0, 50, blocks.shape, np.uint8) == 0)] = ORE
    blocks[(y == ground + 1) & (blocks == AIR) & (random.random(ground.shape) < 0.15)] = PLANT
    for a, b in random.integers(3, WIDTH - 3, (2500, 2)):
        top = ground[0, a, b] + 6
        if top > 62:
            blocks[top - 2:top + 1, a - 2:a + 3, b - 2:b + 3] = LEAVES
            blocks[top - 5:top, a, b] = LOG
    if caves:
        for level in range(4, 56):
            field = np.sin(x / 7 + level / 5) + np.sin(z / 9 - level / 4) + np.sin((x + z) / 13)
            blocks[level][(field[0] > 1.3) & (level < ground[0] - 5)] = AIR
    return blocks


def tag(kind: int, name: str, payload: bytes) -> bytes:
    return struct.pack(">bH", kind, len(name)) + name.encode() + payload


def schematic(blocks: Blocks) -> bytes:
    palette = b"".join(tag(3, f"minecraft:{name}", struct.pack(">i", number))
                       for number, name in enumerate(PALETTE))
    sides = b"".join(tag(2, name, struct.pack(">H", side))
                     for name, side in zip(("Height", "Length", "Width"), blocks.shape))
    body = (tag(3, "Version", struct.pack(">i", 2)) + sides + tag(10, "Palette", palette + b"\0") +
            tag(7, "BlockData", struct.pack(">i", blocks.size) + blocks.tobytes()))
    return gzip.compress(tag(10, "Schematic", body + b"\0"), 1)


def landscape(folder: Path, random: np.random.Generator, width: int) -> Json:
    """A scene that looks across all of a sunlit world, whose file goes into `folder`."""
    name = f"hills_{width}.schem"
    (folder / name).write_bytes(schematic(terrain(random)[:, :width, :width]))
    return {"camera": {"position": [0, 90 + width / 8, 0], "look_at": [width / 3, 64, width / 3]},
            "world": {"file": name, "ambient": [0.4, 0.4, 0.4]},
            "objects": [{"type": "directional_light", "direction": [0.4, -0.8, -0.5]}]}


def main() -> None:
    options = arguments(__doc__).parse_args()
    hills, caves = (terrain(np.random.default_rng(1), caves) for caves in (False, True))
    worlds = {"one corner (64x128x64)": hills[:, :64, :64], "hills": hills,
              "hills with caves": caves}
    table = Table("world", ("load s", "{:.2f}"), ("CPU s", "{:.2f}"), ("MB", "{:.0f}"),
                  ("CPU ms a frame", "{:.1f}"))
    with workspace(options.keep) as folder:
        for number, (name, blocks) in enumerate(worlds.items()):
            (folder / f"{number}.schem").write_bytes(schematic(blocks))
            scene = write_json(folder / f"{number}.json", {
                "render": {"size": [1920, 1080], "frames": 31},
                "camera": {"position": [32, 110, 40], "look_at": [32, 70, 30], "fov": 35},
                "world": {"file": f"{number}.schem", "ambient": [0.4, 0.4, 0.4]},
                "objects": [{"type": "point_light", "position": [32, 85, 32], "range": 30}]})
            load, peak = measure_with_memory(options.brazier, "validate", scene)
            frame = per_frame(options.brazier, "render", scene, *DISCARDED, first=0, frames=30)
            table.row(name, load.wall, load.cpu, peak, 1e3 * frame.cpu)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times the loading of 512x128x512 worlds, and a frame of each, with peak memory."""

import argparse
import gzip
import json
import os
import struct
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import numpy.typing as npt

Blocks = npt.NDArray[np.uint8]
WIDTH, HEIGHT = 512, 128
PALETTE = ["air", "stone", "dirt", "grass_block", "water", "oak_log", "oak_leaves", "iron_ore",
           "short_grass"]
AIR, STONE, DIRT, GRASS, WATER, LOG, LEAVES, ORE, PLANT = range(len(PALETTE))


def terrain(caves: bool) -> Blocks:
    """Hills with lakes, trees, grass and ore, indexed [y, z, x]."""
    random = np.random.default_rng(1)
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


def measure(*command: object, status: int = 0) -> tuple[float, float, float]:
    """Wall seconds, processor seconds and peak MB, as GNU time reports them."""
    start = time.perf_counter()
    process = subprocess.run(["/usr/bin/time", "-f", "%U %S %M", *map(str, command)],
                             capture_output=True, text=True)
    if process.returncode != status:
        raise SystemExit(process.stderr)
    report = process.stderr.split()
    return (time.perf_counter() - start, float(report[-3]) + float(report[-2]),
            int(report[-1]) / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brazier", default="build/brazier")
    parser.add_argument("--keep", type=Path, help="a folder to leave the worlds in")
    options = parser.parse_args()
    worlds = {"one corner (64x128x64)": terrain(False)[:, :64, :64], "hills": terrain(False),
              "hills with caves": terrain(True)}
    print(f"{'world':24}{'load s':>8}{'CPU s':>8}{'MB':>6}{'CPU ms a frame':>16}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        for number, (name, blocks) in enumerate(worlds.items()):
            (folder / f"{number}.schem").write_bytes(schematic(blocks))
            scene = folder / f"{number}.json"
            scene.write_text(json.dumps({
                "render": {"size": [1920, 1080], "frames": 31},
                "camera": {"position": [32, 110, 40], "look_at": [32, 70, 30], "fov": 35},
                "world": {"file": f"{number}.schem", "ambient": [0.4, 0.4, 0.4]},
                "objects": [{"type": "point_light", "position": [32, 85, 32], "range": 30}]}))
            wall, processor, memory = measure(options.brazier, "validate", scene)
            first, whole = (measure(options.brazier, "render", scene, "--frames", frames,
                                    "--format", "raw", "-o", os.devnull)[1]
                            for frames in ("0", "0-30"))
            print(f"{name:24}{wall:8.2f}{processor:8.2f}{memory:6.0f}{(whole - first) / .03:16.1f}")


if __name__ == "__main__":
    main()

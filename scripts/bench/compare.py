#!/usr/bin/python3
"""Times `brazier compare` on two folders of 1080p frames against a loop over ImageMagick."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path


def seconds(commands: list[list[str]], status: int) -> float:
    start = time.perf_counter()
    for command in commands:
        process = subprocess.run(command, capture_output=True, text=True)
        if process.returncode != status:
            raise SystemExit(f"{command[0]} ended with {process.returncode}: {process.stderr}")
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brazier", default="build/brazier")
    parser.add_argument("--scene", default="scenes/campfire.json")
    parser.add_argument("--frames", type=int, default=12)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        for folder, seed in (("expected", 1), ("identical", 1), ("differing", 2)):
            seconds([[given.brazier, "render", given.scene, "--size", "1920x1080", "--frames",
                      f"20-{19 + given.frames}", "--set", f"render.seed={seed}", "-o",
                      f"{work}/{folder}/f_####.png"]], 0)
        frames = sorted(Path(work, "expected").iterdir())
        print(f"{'ms a pair':10} {'brazier':>8} {'ImageMagick':>12} {'ratio':>7}")
        for status, folder in enumerate(("identical", "differing")):
            command = [given.brazier, "compare", f"{work}/expected", f"{work}/{folder}"]
            loop = [["compare", "-metric", "AE", str(frame), f"{work}/{folder}/{frame.name}",
                     "null:"] for frame in frames]
            ours, theirs = (1000 * min(seconds(commands, status) for _ in range(2)) / len(frames)
                            for commands in ([command], loop))
            print(f"{folder:10} {ours:8.1f} {theirs:12.1f} {theirs / ours:6.1f}x")


if __name__ == "__main__":
    main()

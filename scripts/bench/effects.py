#!/usr/bin/env python3
"""Times the import and staging of each Photon effect in a folder, and one 320x180 frame of it."""

import argparse
import resource
import statistics
import subprocess
from pathlib import Path


def cpu_ms(command: list[str]) -> float:
    """The least processor time of three runs."""
    times = []
    for _ in range(3):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return 1000 * min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brazier", default="build/brazier")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("tests/fuzz/photon"))
    given = parser.parse_args()
    frame = ["--size", "320x180", "--frames", "2", "--format", "raw", "-o", "-"]
    rows = [(path.stem, cpu_ms([given.brazier, "validate", str(path), "--threads", "1"]),
             cpu_ms([given.brazier, "render", str(path), "--threads", "1", *frame]))
            for path in sorted(given.folder.rglob("*.fx"))]
    rows.append(("median", statistics.median(row[1] for row in rows),
                 statistics.median(row[2] for row in rows)))
    print(f"{'whole process, one thread':28}{'load ms':>9}{'with a frame':>14}")
    for name, load, render in rows:
        print(f"{name:28}{load:9.1f}{render:14.1f}")


if __name__ == "__main__":
    main()

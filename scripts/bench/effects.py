#!/usr/bin/env python3
"""Times the import and staging of each Photon effect in a folder, and one 320x180 frame of it."""

import statistics
from pathlib import Path

from harness import DISCARDED, Table, arguments, measure


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("tests/fuzz/photon"))
    given = parser.parse_args()
    commands = (["validate"], ["render", "--size", "320x180", "--frames", "2", *DISCARDED])
    table = Table("CPU ms, one thread", ("load", "{:.1f}"), ("with a frame", "{:.1f}"))
    rows = []
    for path in sorted(given.folder.rglob("*.fx")):
        rows.append([1e3 * measure(given.brazier, *command, path, "--threads", 1, rounds=3).cpu
                     for command in commands])
        table.row(path.stem, *rows[-1])
    table.row("median", *map(statistics.median, zip(*rows)))


if __name__ == "__main__":
    main()

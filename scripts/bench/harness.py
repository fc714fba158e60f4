"""What the benchmarks share: arguments, timing and tables."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
DISCARDED = ("--format", "raw", "-o", "-")


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--brazier", default="build/brazier")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the scenes here")
    return parser


def seeded_arguments(description: str | None, frames: int) -> argparse.ArgumentParser:
    parser = arguments(description)
    parser.add_argument("--seed", type=int, default=1, help="another lays every scene out anew")
    parser.add_argument("--size", type=lambda text: [int(side) for side in text.split("x")],
                        default=[1920, 1080], metavar="WxH")
    parser.add_argument("--frames", type=int, default=frames, help="timed in each run")
    return parser


def chosen(names: list[str], known: list[str]) -> list[str]:
    if unknown := set(names) - set(known):
        raise SystemExit(f"unknown: {', '.join(unknown)}; choose from {', '.join(known)}")
    return names or known


@contextmanager
def workspace(keep: Path | None) -> Iterator[Path]:
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
        yield keep
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)


def write_json(path: Path, content: object) -> Path:
    path.write_text(json.dumps(content))
    return path


@dataclass
class Cost:
    wall: float
    cpu: float
    messages: str = ""


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def run_once(command: list[str], status: int) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True) as process:
        assert process.stderr
        messages = process.stderr.read()
        _, ending, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(ending)
    if process.returncode != status:
        raise SystemExit(f"{' '.join(command)} ended with {process.returncode}:\n{messages}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, messages)


def measure(*command: object, rounds: int = 1, status: int = 0) -> Cost:
    """The least seconds of several runs of a whole process, whose output is thrown away."""
    costs = [run_once([*map(str, command)], status) for _ in range(rounds)]
    return Cost(min(cost.wall for cost in costs), min(cost.cpu for cost in costs),
                costs[-1].messages)


def measure_with_memory(*command: object, status: int = 0) -> tuple[Cost, float]:
    """Also the peak in MB. GNU time reads it, since a child of Python inherits Python's peak."""
    cost = measure("/usr/bin/time", "-f", "%M", *command, status=status)
    return cost, int(cost.messages.split()[-1]) / 1024


def per_frame(*render: object, first: int = 10, frames: int, rounds: int = 1) -> Cost:
    """The cost of each frame after the first, which takes loading out."""
    # The least of three, so that noise never flatters brazier much.
    one = measure(*render, "--frames", first, rounds=3)
    more = measure(*render, "--frames", f"{first}-{first + frames}", rounds=rounds)
    return Cost((more.wall - one.wall) / frames, (more.cpu - one.cpu) / frames, more.messages)


class Table:
    """Prints each row as it comes. A column is its heading and a format, such as "{:.1f}x"."""

    def __init__(self, title: str, *columns: tuple[str, str], width: int = 28) -> None:
        self.columns, self.width = columns, width
        self._line(title, [heading for heading, _ in columns])

    def row(self, name: str, *values: object) -> None:
        self._line(name, ["-" if value is None else style.format(value)
                          for (_, style), value in zip(self.columns, values)])

    def _line(self, name: str, cells: list[str]) -> None:
        print(name.ljust(self.width), *(cell.rjust(max(len(heading), 9))
                                        for (heading, _), cell in zip(self.columns, cells)),
              sep="  ", flush=True)

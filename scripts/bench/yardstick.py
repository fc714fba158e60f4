#!/usr/bin/env python3
"""Times brazier beside a game-style OpenGL pipeline on Mesa's llvmpipe, on the same six scenes,
and checks that they draw the same picture. Without Mesa and moderngl, times brazier alone.

The peer's simulation, sorting and light clustering are not timed, and brazier's are.
"""

import argparse
import io
import statistics
import sys
from pathlib import Path

import numpy as np
from harness import (DISCARDED, Table, chosen, per_frame, seconds, seeded_arguments, workspace,
                     write_json)
from peer_scene import Scene
from PIL import Image
from yardstick_scenes import write_scenes

FIRST_FRAME, PEER_FRAME = 10, 30
Figures = dict[str, float]


def find_peer() -> str | None:
    try:
        from peer_renderer import describe_driver
        return describe_driver()
    except Exception as problem:  # moderngl raises no narrower kind
        print(f"Timing brazier alone; the comparison needs Mesa and moderngl ({problem})")
        return None


def same_picture(scene: str, psnr: float) -> bool:
    """The peer's haze is only about 45 dB from the exact picture; its other scenes are past 54."""
    return psnr >= (40 if scene == "light_shafts" else 50)


def medians(rounds: list[Figures]) -> Figures:
    return {key: statistics.median(row[key] for row in rounds) for key in rounds[0]}


def time_brazier(path: Path, options: argparse.Namespace) -> Figures:
    render = [options.brazier, "render", path, "--quiet", "--size", "{}x{}".format(*options.size)]
    outputs = {"ours": DISCARDED, "ours_png": ("-o", path.parent / "frame_####.png")}
    return {key: 1e3 * per_frame(*render, *output, first=FIRST_FRAME, frames=options.frames).wall
            for key, output in outputs.items()}


def time_both(path: Path, options: argparse.Namespace) -> Figures:
    from peer_renderer import GlRenderer
    scene = Scene(path)
    peer = GlRenderer(scene, options.size)
    first, timed = (peer.prepare(n / scene.render["fps"]) for n in (FIRST_FRAME, PEER_FRAME))
    # The first drawing also compiles the shaders.
    picture = Image.frombytes("RGBA", peer.size, peer.draw(first)).convert("RGB")
    rounds = []
    for _ in range(options.rounds):
        draw = 1e3 * seconds(lambda: peer.draw(timed))
        # The peer's PNG is zlib's default level, credited with spreading perfectly over two cores.
        with_png = draw + 1e3 * seconds(lambda: picture.save(io.BytesIO(), "png")) / 2
        ours = time_brazier(path, options)
        rounds.append({**ours, "peer": draw, "peer_png": with_png, "ratio": draw / ours["ours"],
                       "ratio_png": with_png / ours["ours_png"]})
    peer.gl.release()
    drawn = Image.open(path.parent / f"frame_{FIRST_FRAME:04}.png").convert("RGB")
    error = float(np.mean((np.asarray(drawn, float) - np.asarray(picture)) ** 2))
    return {**medians(rounds), "psnr": 10 * np.log10(255**2 / max(error, 1e-6))}


def time_alone(path: Path, options: argparse.Namespace) -> Figures:
    return medians([time_brazier(path, options) for _ in range(options.rounds)])


def summarise(peer: str, results: dict[str, Figures]) -> None:
    ratios, with_png = ([row[key] for row in results.values()] for key in ("ratio", "ratio_png"))
    print("peer:", peer)
    if different := [name for name, row in results.items() if not same_picture(name, row["psnr"])]:
        sys.exit(f"DIFFERENT PICTURE: {', '.join(different)}")
    if min(ratios + with_png) <= 0:
        sys.exit("The runs were too short to tell from noise; raise --frames or --size.")
    print(f"geometric mean {statistics.geometric_mean(ratios):.1f}x, "
          f"with PNG {statistics.geometric_mean(with_png):.1f}x, worst {min(ratios):.1f}x")


def main() -> None:
    parser = seeded_arguments(__doc__, frames=40)
    parser.add_argument("scenes", nargs="*", help="default: all six")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--alone", action="store_true", help="leave out the peer")
    parser.add_argument("--json", type=Path, help="also write the figures here")
    options = parser.parse_args()
    peer = None if options.alone else find_peer()
    columns = {"ours": ("brazier", "{:.1f}"), "ours_png": ("with PNG", "{:.1f}")}
    if peer:
        columns.update(peer=("llvmpipe", "{:.0f}"), peer_png=("with PNG", "{:.0f}"),
                       ratio=("ratio", "{:.1f}x"), ratio_png=("with PNG", "{:.1f}x"),
                       psnr=("PSNR", "{:.1f}"))
    results = {}
    with workspace(options.keep) as folder:
        paths = write_scenes(folder, options.seed)
        names = chosen(options.scenes, list(paths))
        table = Table("ms a frame", *columns.values(), width=14)
        for name in names:
            results[name] = (time_both if peer else time_alone)(paths[name], options)
            table.row(name, *(results[name][key] for key in columns))
    if options.json:
        write_json(options.json, {"peer": peer, "scenes": results})
    if peer:
        summarise(peer, results)


if __name__ == "__main__":
    main()

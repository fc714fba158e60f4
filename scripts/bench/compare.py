#!/usr/bin/env python3
"""Times `brazier compare` on two folders of 1080p frames against a loop over ImageMagick."""

from harness import Table, arguments, measure, workspace


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--scene", default="scenes/campfire.json")
    parser.add_argument("--frames", type=int, default=12)
    given = parser.parse_args()
    with workspace(given.keep) as work:
        for folder, seed in (("expected", 1), ("identical", 1), ("differing", 2)):
            measure(given.brazier, "render", given.scene, "--size", "1920x1080", "--frames",
                    f"20-{19 + given.frames}", "--set", f"render.seed={seed}", "-o",
                    work / folder / "f_####.png")
        frames = sorted((work / "expected").iterdir())
        table = Table("ms a pair", ("brazier", "{:.1f}"), ("ImageMagick", "{:.1f}"),
                      ("ratio", "{:.1f}x"), width=10)
        for status, folder in enumerate(("identical", "differing")):
            ours = measure(given.brazier, "compare", work / "expected", work / folder, rounds=2,
                           status=status).wall
            theirs = sum(measure("compare", "-metric", "AE", frame, work / folder / frame.name,
                                 "null:", rounds=2, status=status).wall for frame in frames)
            table.row(folder, 1e3 * ours / len(frames), 1e3 * theirs / len(frames), theirs / ours)


if __name__ == "__main__":
    main()

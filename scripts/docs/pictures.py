#!/usr/bin/env python3
"""Remakes docs/images. Run it from the project's root."""

import argparse
import io
import json
import subprocess
from pathlib import Path

from falloff_plot import falloff_plot
from PIL import Image

IMAGES = Path("docs/images")
TUTORIAL = Path("docs/tutorial.json")

# What each step of the tutorial adds to the one before.
TUTORIAL_STEPS: dict[str, list[str]] = {
    "stage": [], "flames": ["flames"], "light": ["flames.light_emission"],
    "smoke": ["smoke"], "finished": ["lantern", "render.bloom", "render.loop"]}
VIEWS = ["light", "shadows", "clusters", "normals", "depth", "overdraw"]


def render(brazier: str, scene: Path, frame: int, width: int, *options: str) -> Image.Image:
    """Drawn at the scene's own size and then shrunk, so that fine detail survives."""
    png = subprocess.check_output(
        [brazier, "render", str(scene), "--frames", str(frame), "-q", "-o", "-", *options])
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    height = round(picture.height * width / picture.width)
    return picture.resize((width, height), Image.Resampling.LANCZOS)


def save(picture: Image.Image, name: str) -> None:
    path = IMAGES / f"{name}.jpg"
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, quality=85, subsampling=0, optimize=True)


def make_gallery(brazier: str) -> None:
    for scene in sorted(Path("scenes").glob("*.json")):
        frames = json.loads(scene.read_text(encoding="utf-8"))["golden"].get("frames", [0])
        save(render(brazier, scene, frames[-1], 480), f"gallery/{scene.stem}")


def make_tutorial(brazier: str) -> None:
    removals: list[str] = []
    for step, added in reversed(TUTORIAL_STEPS.items()):
        save(render(brazier, TUTORIAL, 30, 640, *removals), f"tutorial/{step}")
        removals += [f"--set={path}=null" for path in added]


def make_views(brazier: str) -> None:
    width, height = 320, 180
    sheet = Image.new("RGB", (3 * width, 2 * height))
    for i, view in enumerate(VIEWS):
        cell = render(brazier, Path("scenes/campfire.json"), 45, width, "--view", view)
        sheet.paste(cell, (i % 3 * width, i // 3 * height))
    save(sheet, "views")


def make_clip(brazier: str) -> None:
    """A still camera lets the clip loop. WebP is a fraction of a GIF's size."""
    width, height, fps = 832, 468, 25
    raw = subprocess.check_output(
        [brazier, "render", "scenes/campfire.json", "-q", "--format", "raw", "-o", "-",
         "--size", f"{width}x{height}", "--quality", "final", "--set", "camera.orbit_speed=0",
         "--set", "render.loop=true", "--set", "render.duration=2", "--set", f"render.fps={fps}"])
    length = 4 * width * height
    first, *rest = [Image.frombytes("RGBA", (width, height), raw[i:i + length]).convert("RGB")
                    for i in range(0, len(raw), length)]
    first.save(IMAGES / "campfire.webp", save_all=True, append_images=rest,
               duration=1000 // fps, quality=82)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brazier", default="build/brazier")
    brazier = parser.parse_args().brazier
    make_gallery(brazier)
    make_tutorial(brazier)
    make_views(brazier)
    make_clip(brazier)
    (IMAGES / "falloffs.svg").write_text(falloff_plot(brazier), encoding="utf-8")


if __name__ == "__main__":
    main()

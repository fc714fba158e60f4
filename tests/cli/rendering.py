"""A small scene that changes on every frame, and ways to read its output back."""

import json
import subprocess

import numpy as np
from PIL import Image

TRANSPARENT = ("--set", "render.background=transparent")


def drifting(**render):
    """A glow and a half-clear square that cross the view, clear of its edges."""
    def emitter(name, start, velocity, color):
        return {"type": "emitter", "name": name, "material": name, "lifetime": 1000,
                "particles": [{"position": start, "velocity": velocity, "size": 1.3,
                               "color": color}]}

    return {
        "render": {"size": [48, 32], "fps": 10, "frames": 6, **render},
        "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 4},
        "materials": {"glow": {"blend": "additive"}, "pane": {"texture": "builtin:square"}},
        "objects": [emitter("glow", [-1, 0, 1], [4, 0, 0], [1, 0.5, 0.2]),
                    emitter("pane", [0, -0.5, 0], [0, 2, 0], [0.1, 0.3, 0.8, 0.6])],
    }


def pixels(path):
    return np.asarray(Image.open(path).convert("RGBA")).astype(int)


def raw_frames(brazier, scene, *arguments, size=(48, 32), env=None):
    """Indexed [frame, row, column, RGBA]."""
    data = brazier("render", brazier.scene(scene), "--format", "raw", "-o", "-", *arguments,
                   text=False, env=env).stdout
    return np.frombuffer(data, np.uint8).reshape(-1, size[1], size[0], 4).astype(int)


def decoded(path, pixel_format, kind, *options):
    """Every sample of a file, by way of ffmpeg."""
    return np.frombuffer(subprocess.run(
        ["ffmpeg", "-v", "error", *options, "-i", path, "-fps_mode", "passthrough", "-f",
         "rawvideo", "-pix_fmt", pixel_format, "-"], capture_output=True, check=True).stdout, kind)


def names(folder):
    """Hidden files too."""
    return sorted(path.name for path in folder.iterdir())


def events(process):
    return [json.loads(line) for line in process.stderr.splitlines()]


def rendered(brazier, *arguments):
    """The frames that a call did render."""
    log = events(brazier("render", *arguments, "--progress", "json"))
    return sorted(event["frame"] for event in log if event["event"] == "frame")

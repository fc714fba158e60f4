"""`brazier compare` against ffmpeg's PSNR and ImageMagick's count of differing pixels."""

import json
import os
import re
import subprocess

import numpy as np
import pytest

PROGRAM = os.path.abspath(os.environ.get("BRAZIER", "build/brazier"))


@pytest.mark.parametrize("layout, channels, dtype", [
    ("rgb24", 3, "u1"), ("rgba", 4, "u1"), ("gray", 1, "u1"), ("rgb48le", 3, "<u2"),
    ("rgba64le", 4, "<u2")])
@pytest.mark.parametrize("spread", [1, 40])
def test_measurements_agree(tmp_path, layout, channels, dtype, spread):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    random = np.random.default_rng(spread)
    expected = random.integers(50, np.iinfo(dtype).max - 50, (90, 160, channels))
    changes = random.integers(-spread, spread + 1, expected.shape)
    actual = expected + changes * (random.random((90, 160, 1)) < 0.3)
    for name, image in (("a", expected), ("b", actual)):
        image.astype(dtype).tofile(tmp_path / name)
        run("ffmpeg", "-f", "rawvideo", "-pix_fmt", layout, "-s", "160x90", "-i", name,
            f"{name}.png").check_returncode()

    ours = json.loads(run(PROGRAM, "compare", "a.png", "b.png", "--json").stdout)
    # Left to itself, ffmpeg converts RGBA to planes in a way that alters alpha.
    planes = "extractplanes=r+g+b+a,hstack=4" if channels == 4 else "null"
    ffmpeg = run("ffmpeg", "-i", "a.png", "-i", "b.png", "-lavfi",
                 f"[0]{planes}[a];[1]{planes}[b];[a][b]psnr", "-f", "null", "-").stderr
    assert ours["psnr"] == pytest.approx(float(re.search(r"average:(\S+)", ffmpeg)[1]), abs=1e-4)
    if channels < 4:  # ImageMagick weights colour by alpha
        magick = run("compare", "-metric", "AE", "a.png", "b.png", "null:").stderr
        assert ours["differing"] == int(magick.split()[0])

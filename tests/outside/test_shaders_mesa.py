"""The same GLSL gives the same picture in brazier and in Mesa's llvmpipe."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

pytest.importorskip("moderngl")
ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts/bench"))
BENCH = runpy.run_path(str(ROOT / "scripts/bench/shaders.py"))
SIZE, FRAME = (320, 180), 20


@pytest.fixture(scope="module")
def llvmpipe():
    return BENCH["Llvmpipe"](SIZE)


def render(scene, isa):
    command = [os.environ.get("BRAZIER", ROOT / "build/brazier"), "render", scene, "--quiet",
               "--frames", str(FRAME), "--format", "raw", "-o", "-"]
    raw = subprocess.run(command, stdout=subprocess.PIPE, check=True,
                         env={**os.environ, "BRAZIER_ISA": isa}).stdout
    return np.frombuffer(raw, np.uint8).reshape(SIZE[1], SIZE[0], 4)[..., :3].astype(int)


@pytest.mark.parametrize("shader", sorted(BENCH["SHADERS"].glob("*.fsh")), ids=lambda p: p.stem)
def test_matches_llvmpipe(shader, llvmpipe, tmp_path):
    if shader.stem == "sorting" and "Mesa 22." in llvmpipe.gl.info["GL_VERSION"]:
        pytest.skip("this Mesa gets the insertion sort wrong; newer ones agree with numpy")
    llvmpipe.load(shader)
    llvmpipe.draw(FRAME)
    expected = llvmpipe.pixels[::-1, :, :3].astype(int)
    assert expected.std() > 10
    scene = BENCH["write_scene"](shader, SIZE, tmp_path)
    ours = render(scene, "best")
    # llvmpipe filters textures in 8 bits. It also rounds differently, which can tip a comparison
    # at the very edge of a shape.
    levels = 2 if shader.stem.startswith("texture") else 1
    astray = np.abs(ours - expected).max(axis=2) > levels
    assert astray.mean() < 0.001
    for isa in ("baseline", "avx2"):
        assert np.array_equal(render(scene, isa), ours)

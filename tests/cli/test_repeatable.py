"""The same pixels whatever the threads, the instruction set or the frames around."""

import pytest

SCENES = ["campfire", "shafts", "lights", "tomb", "six_way_smoke", "dissolve", "blends",
          "textures"]


def frames(brazier, scene, listed, *arguments, env=None):
    return brazier("render", brazier.root / f"scenes/{scene}.json", "--size", "250x141", "--frames",
                   listed, "--format", "raw", "-o", "-", *arguments, env=env, text=False).stdout


@pytest.mark.parametrize("scene", SCENES)
def test_threads_kernels_and_order_change_nothing(brazier, scene):
    expected = frames(brazier, scene, "18-20", "--threads", 1)
    assert len(set(expected)) > 100
    for threads in (2, 7):
        assert frames(brazier, scene, "18-20", "--threads", threads) == expected
    for isa in ("baseline", "avx2"):
        assert frames(brazier, scene, 20, env={"BRAZIER_ISA": isa}) == expected[-250 * 141 * 4:]

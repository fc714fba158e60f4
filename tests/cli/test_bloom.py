"""Bloom, against Photon's recipe and its own promises."""

import numpy as np
import pytest


def scene(height, brightness, side=0.1, background=(0, 0, 0), **bloom):
    """A white square in the middle of a square picture, whose own side is 1."""
    return {
        "render": {"size": [height, height], "bloom": bloom, "background": background},
        "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 1},
        "materials": {"m": {"texture": "builtin:square", "color": 3 * [brightness]}},
        "objects": [{"type": "emitter", "material": "m", "particles": [{}], "size": side}],
    }


def photon_profile(row, levels=5):
    """The glow of a picture whose rows are all the same, in which 2D taps fall into one line."""
    def taps(source, count, offsets, weights):
        at = (np.arange(count) + 0.5) / count
        known = (np.arange(len(source)) + 0.5) / len(source)
        return sum(w * np.interp(at + o, known, source) for o, w in zip(offsets, weights))
    pyramid = [taps(row, len(row) // 2, [0], [1])]
    for _ in range(levels):
        size = len(pyramid[-1])
        pyramid.append(taps(pyramid[-1], size // 2, np.arange(-2, 3) / size,
                            np.array([1, 2, 2, 2, 1]) / 8))
    glow = pyramid.pop()
    for level in pyramid[:0:-1]:
        glow = level + taps(glow, len(level), [-0.005, 0, 0.005], [0.25, 0.5, 0.25])
    return taps(glow, len(row), [0], [1])


def test_matches_photon_at_1080p(brazier):
    image = brazier.render(scene(1080, 1.4, [1 / 18, 2], intensity=0.6))[540, :, 0]
    stripe = np.abs(np.arange(1080) - 539.5) < 30
    expected = 255 * 0.6 * photon_profile((0.4 + 0.2) * stripe)  # the knee adds 0.2
    assert expected[~stripe].max() > 100
    assert np.abs(image - expected)[~stripe].max() <= 12


@pytest.mark.parametrize("height", [180, 333, 720])
def test_looks_the_same_at_any_size(brazier, height):
    def profile(size):
        row = brazier.render(scene(size, 2))[size // 2, :, 0]
        return np.interp([0.57, 0.6, 0.65, 0.7], (np.arange(size) + 0.5) / size, row)
    expected = profile(540)
    assert expected[0] > 60
    assert profile(height) == pytest.approx(expected, rel=0.15, abs=2)


def test_what_is_under_the_knee_is_untouched(brazier):
    dim = scene(90, 0.89, background=[0.2, 0.4, 0.6])
    assert np.array_equal(brazier.render(dim), brazier.render(dim, "--set", "render.bloom=false"))


def test_each_level_spreads_the_light_over_the_threshold_once(brazier):
    image = brazier.render(scene(500, 0.6, threshold=0.3, intensity=0.5, levels=3))[..., 0] / 255
    assert image.sum() == pytest.approx(50**2 * (0.6 + 0.5 * (3 - 1) * (0.3 + 0.06)), rel=0.01)


@pytest.mark.parametrize("size", ["1x1", "3x200", "129x2"])
def test_odd_sizes_agree_across_instruction_sets(brazier, size):
    arguments = scene(9, 1.3, 0.5, levels=10), "--size", size
    assert np.array_equal(brazier.render(*arguments),
                          brazier.render(*arguments, env={"BRAZIER_ISA": "baseline"}))

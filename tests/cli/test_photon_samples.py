"""Real effects. The expected values are worked out from the numbers in each file."""

import json

import numpy as np
import pytest
from photon_files import placed
from PIL import Image
from pytest import approx


@pytest.fixture
def particles(brazier, samples):
    def particles(effect, emitter, tick):
        path = next(samples.glob(f"fx/photon2/**/{effect}.fx"))
        seen = brazier.inspect(placed(path), "--frame", tick, "--particles")["emitters"]
        found, = [e["particles"] for e in seen if e["name"].split(".")[-1] == emitter]
        return {key: np.array([particle[key] for particle in found]) for key in found[0]}
    return particles


def test_a_firework(particles):
    """A burst of 100 of size 0.1 at speed 10, with gravity 0.5 and lives of 0 to 50 ticks."""
    start, later = (particles("firework_explosion", "main_particles", tick) for tick in (0, 20))
    assert len(start["id"]) == 100 and start["size"] == approx(0.2)
    assert len(later["id"]) == approx(100 * 30 / 50, abs=15)
    assert np.linalg.norm(later["velocity"] + [0, 8, 0], axis=1) == approx(10, abs=0.01)


def test_caps_and_rates(particles):
    """Rubble comes at 10 a tick up to 50; bubbles at 3 a tick for 10 ticks each, of size 0.08."""
    assert [len(particles("ground_pound", "rubble", tick)["id"]) for tick in (3, 15)] == [30, 50]
    bubbles = particles("springdeath", "particle_emitter", 40)
    assert len(bubbles["id"]) == approx(30, abs=1) and bubbles["size"] == approx(0.16)


def test_ranges(particles):
    """2 a tick for 30 ticks each, at speeds of 1.5 to 3."""
    wake = particles("ripple_seeker_projectile", "particle_emitter", 60)
    speeds = np.linalg.norm(wake["velocity"], axis=1)
    assert len(speeds) == approx(60, abs=1)
    assert 1.5 <= speeds.min() < 1.7 and 2.8 < speeds.max() <= 3


def test_a_models_size_is_not_doubled(particles):
    assert particles("ripple_seeker_projectile", "base", 10)["size"] == approx([0.7])


def test_every_effect_shows_and_imports_to_the_same_pixels(brazier, samples):
    def sheet(path, frames, *options):
        brazier("render", path, "--size", "96x54", "--frames", frames, "--sheet", "3x1", "-o",
                "sheet.png", *options)
        return np.asarray(Image.open(brazier.folder / "sheet.png").convert("RGB")).astype(int)

    effects = sorted(samples.glob("fx/photon2/**/*.fx*"))
    assert len(effects) == 25
    for path in effects:
        brazier("import", path, "-o", "scene.json", "--force", "--size", "96x54")
        scene = json.loads((brazier.folder / "scene.json").read_text())
        frames = ",".join(map(str, scene["golden"]["frames"]))
        picture = sheet("scene.json", frames, "--strict")
        assert (picture == sheet(path, frames)).all(), path
        empty = sheet(brazier.scene({**scene, "objects": []}, "empty.json"), frames)
        assert (np.abs(picture - empty).max(axis=2) > 16).sum() > 15, path


def test_photon_1_is_named(brazier, samples):
    messages = [brazier.refusal(path) for path in samples.glob("fx/photon1/**/*.fx")]
    assert len(messages) == 4 and all("Photon 1" in message for message in messages)

"""The six benchmark scenes and their textures, laid out from a seed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from harness import Json, write_json
from numpy.random import Generator
from PIL import Image

Vector = Sequence[float]
FIRE = ((1, 0.35, 0.05, 0.6), (1, 0.7, 0.25, 1))
FLAME = ((0.5, 0.15, 0.02, 0.2), (0.6, 0.3, 0.1, 0.4))
ANY_HUE = ((0.1, 0.1, 0.1, 1), (1, 1, 1, 1))
SMOKE = ((0.25, 0.25, 0.25, 0.2), (0.35, 0.35, 0.35, 0.5))


def rounded(values: Any) -> Any:
    return np.round(values, 3).tolist()


def write_textures(folder: Path, rng: Generator) -> None:
    for name, tint in (("stone", (150, 148, 145)), ("brick", (170, 120, 100))):
        texels = rng.uniform(0.75, 1.1, (16, 16, 1)) * tint
        texels[::8] *= 0.7
        Image.fromarray(texels.astype(np.uint8)).save(folder / f"{name}.png")
    axis = (np.arange(64) + 0.5) / 32 - 1
    glow = np.clip(1 - axis[:, None] ** 2 - axis[None] ** 2, 0, 1) ** 2
    coarse = Image.fromarray(rng.integers(90, 256, (8, 8), np.uint8))
    lumps = np.asarray(coarse.resize((64, 64), Image.Resampling.BICUBIC)) / 255
    for name, grey, alpha in (("glow", np.ones_like(glow), glow),
                              ("smoke", 0.7 + 0.3 * lumps, glow * lumps)):
        sprite = (np.dstack([grey, grey, grey, alpha]) * 255).round().astype(np.uint8)
        Image.fromarray(sprite).save(folder / f"{name}.png")


def box(low: Vector, high: Vector, block: str) -> Json:
    return {"min": low, "max": high, "block": block}


def courtyard(rng: Generator) -> Json:
    fills = [box([-24, -1, -24], [24, 0, 24], "stone"), box([-24, 0, -24], [24, 9, -23], "brick"),
             box([-24, 0, -24], [-23, 9, 24], "brick"), box([23, 0, -24], [24, 9, 24], "brick")]
    for x in range(-18, 19, 6):
        for z in range(-18, 7, 6):
            px, pz = (int(v) for v in rng.integers(-1, 2, 2) + (x, z))
            if abs(px) > 2 or pz < -3:
                fills.append(box([px, 0, pz], [px + 1, int(rng.integers(2, 7)), pz + 1], "brick"))
    palette = {name: {"texture": f"{name}.png", "filter": "nearest"} for name in ("stone", "brick")}
    return {"ambient": [0.08, 0.09, 0.13], "palette": palette, "fill": fills}


def emitter(rng: Generator, material: str, count: int, low: Vector, high: Vector,
            size: tuple[float, float], color: tuple[Vector, Vector], rise: float,
            **modules: object) -> Json:
    particles = [{"position": rounded(rng.uniform(low, high)),
                  "velocity": rounded(rng.normal(0, 0.25, 3) + (0, rise, 0)),
                  "size": rounded(rng.uniform(*size)), "color": rounded(rng.uniform(*color))}
                 for _ in range(count)]
    return {"type": "emitter", "material": material, "rate": 0, "lifetime": 100,
            "particles": particles, **modules}


def light(rng: Generator, low: Vector, high: Vector, kind: str = "point_light",
          **options: object) -> Json:
    return {"type": kind, "position": rounded(rng.uniform(low, high)),
            "color": rounded(rng.uniform(0.3, 1, 3)), **options}


def workloads(rng: Generator) -> Iterator[tuple[str, list[Json]]]:
    yield "campfire", [
        {"type": "point_light", "position": [0, 1.2, 0], "color": [1, 0.6, 0.3], "intensity": 30,
         "range": 16},
        emitter(rng, "glow", 32, (-3, 0.3, -3), (3, 2.5, 3), (0.1, 0.2), FIRE, 0.6,
                light_emission={}),
        emitter(rng, "glow", 300, (-0.6, 0.2, -0.6), (0.6, 1.6, 0.6), (0.3, 0.9), FLAME, 1),
        emitter(rng, "smoke", 150, (-1.5, 1.5, -1.5), (1.5, 7, 1.5), (1, 2.5), SMOKE, 0.7)]
    yield "many_lights", [
        emitter(rng, "glow", 1024, (-22, 0.4, -22), (22, 3, 10), (0.1, 0.2), ANY_HUE, 0.1,
                light_emission={"max_lights": 1024, "intensity": 1.5})]
    yield "thick_smoke", [
        *(light(rng, (-4, 2, -3), (4, 4, 3), intensity=12, range=12, source_radius=0)
          for _ in range(2)),
        emitter(rng, "glow", 128, (-7, 0.4, -5), (7, 6, 4), (0.1, 0.2), FIRE, 0.4,
                light_emission={"max_lights": 128, "intensity": 1.5, "range": 3}),
        emitter(rng, "smoke", 500, (-7, 1, -5), (7, 6, 4), (1.5, 3), SMOKE, 0.3)]
    yield "soft_shadows", [
        emitter(rng, "glow", 32, (-18, 1, -18), (18, 4, 8), (0.2, 0.3), ANY_HUE, 0.1,
                light_emission={"intensity": 10, "range": 12, "cast_shadows": True,
                                "source_radius": 0.2})]
    yield "light_shafts", [
        *(light(rng, (-12, 6.5, -16), (12, 8, -6), "spot_light",
                direction=rounded(rng.uniform((-0.5, -0.8, 0.6), (0.5, -0.5, 1))),
                intensity=90, range=24, source_radius=0, volumetric=1.5) for _ in range(4)),
        *(light(rng, (-14, 1, -12), (14, 3, 4), intensity=6, range=6, cast_shadows=False,
                volumetric=1) for _ in range(8))]
    yield "sparks", [
        light(rng, (-1, 3, -1), (1, 4, 1), intensity=20, range=16, cast_shadows=False),
        emitter(rng, "glow", 100_000, (-12, 0.2, -10), (12, 8, 4), (0.03, 0.12), FIRE, 0.5)]


def empty_stage(folder: Path, rng: Generator) -> Json:
    """All of a scene but its objects. Its textures go into `folder`."""
    write_textures(folder, rng)
    return {
        "version": 1,
        "render": {"size": [1920, 1080], "fps": 30, "duration": 2, "antialias": 1,
                   "background": [0.02, 0.03, 0.06]},
        "camera": {"position": {"keys": [[0, [-1.3, 5.2, 12.1]], [2, [2.1, 5.6, 11.3]]]},
                   "look_at": [0, 2, 0], "fov": 55},
        "world": courtyard(rng),
        "materials": {
            "glow": {"texture": "glow.png", "filter": "linear", "blend": "additive"},
            "smoke": {"texture": "smoke.png", "filter": "linear", "blend": "alpha", "lit": 2}}}


def write_scenes(folder: Path, seed: int) -> dict[str, Path]:
    rng = np.random.default_rng(seed)
    stage = empty_stage(folder, rng)
    return {name: write_json(folder / f"{name}.json", {**stage, "objects": objects})
            for name, objects in workloads(rng)}

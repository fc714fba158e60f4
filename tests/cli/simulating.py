"""Small scenes, and what `inspect` says of their particles."""

import numpy as np

FLOOR = {"palette": {"stone": {}},
         "fill": [{"min": [-50, -1, -50], "max": [50, 0, 50], "block": "stone"}]}


def scene_of(*objects, **sections):
    render = {"fps": 100, "duration": 20, "size": [96, 54], **sections.pop("render", {})}
    return {"render": render, "objects": list(objects), **sections}


def emitter(**keys):
    return {"type": "emitter", **keys}


def thrown(at=(0, 0, 0), going=(0, 0, 0), **keys):
    """An emitter of one placed particle."""
    return emitter(**{"particles": [{"position": at, "velocity": going}], **keys})


def burst(count, **keys):
    return emitter(bursts=[{"count": count}], **keys)


def report(brazier, seconds, *objects, **sections):
    scene = scene_of(*objects, **sections)
    return brazier.inspect(scene, "--frame", round(seconds * scene["render"]["fps"]), "--particles")


def columns(listed):
    """An emitter's particles, as an array for each key."""
    particles = listed.get("particles", [])
    return {"alive": listed["alive"],
            **{key: np.array([p[key] for p in particles]) for key in (particles or [{}])[0]}}


def particles(brazier, seconds, *objects, which=0, **sections):
    return columns(report(brazier, seconds, *objects, **sections)["emitters"][which])


def unevenness(samples):
    """Kolmogorov's statistic against an even spread from 0 to 1; under 1.95 999 times in 1000."""
    ranks = (np.arange(len(samples)) + 0.5) / len(samples)
    return np.abs(np.sort(samples) - ranks).max() * np.sqrt(len(samples))

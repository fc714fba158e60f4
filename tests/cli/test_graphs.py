"""Node graphs, against the same formulas in numpy."""

import colorsys
import json
import re

import numpy as np
import pytest

SIDE = 48
V, U = (np.indices((SIDE, SIDE)) + 0.5) / SIDE
RADIUS = np.hypot(U - 0.5, V - 0.5)


def node(type, **inputs):
    return {"type": type, **inputs}


def card(color, graph=None, **material):
    """One particle, half through its life at frame 30, that just fills the picture."""
    graph = {"output": {"color": color}, **(graph or {})}
    return {"render": {"size": [SIDE, SIDE], "antialias": 1},
            "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2},
            "materials": {"m": {"type": "graph", "graph": graph, **material}},
            "objects": [{"type": "emitter", "material": "m", "lifetime": 2,
                         "particles": [{"position": [0, 0, 0], "size": 2}]}]}


def check(brazier, scene, *channels):
    expected = np.dstack([np.clip(channel + 0 * U, 0, 1) for channel in channels])
    assert np.abs(brazier.render(scene, frame=30)[..., :3] - expected * 255).max() <= 1


def smooth(x):
    x = np.clip(x, 0, 1)
    return x * x * (3 - 2 * x)


def unit_color(vector):
    return node("remap", x=vector, from_min=-1)


BULGE = np.sqrt(np.maximum(1 - 4 * RADIUS ** 2, 0))
ROUND = np.hypot(2 * RADIUS, BULGE)
HUES = np.vectorize(colorsys.hsv_to_rgb)
CASES = {
    "arithmetic": ([node("subtract", a="uv.x", b="uv.y"), node("divide", a="uv.x", b=3),
                    node("modulo", a="uv.y", b=0.3)], U - V, U / 3, V % 0.3),
    "powers": ([node("power", a="uv.x", b=2.5), node("sqrt", x="uv.y"),
                node("exp", x=node("negate", x="uv.x"))], U ** 2.5, V ** 0.5, np.exp(-U)),
    "ranges": ([node("remap", x="uv.x", from_min=0.2, from_max=0.6, to_min=1, to_max=0.5),
                node("posterize", x="uv.y", steps=3), node("smoothstep", to=0.5, x="uv.x")],
               1 - (U - 0.2) / 0.8, np.floor(V * 3) / 3, smooth(U * 2)),
    "logic": ([node("and", a=node("less", a="uv.x", b=0.5), b=node("greater", a="uv.y", b=0.25)),
               node("not", x=node("or", a=0, b=node("equal", a="uv.x", b=0.5, within=0.25))),
               node("branch",
                    **{"if": node("step", edge=0.5, x="uv.y"), "then": 0.2, "else": "uv.x"})],
              (U < 0.5) & (V > 0.25), abs(U - 0.5) > 0.25, np.where(V >= 0.5, 0.2, U)),
    "turning": (node("rotate_about", x=["uv", 0.5], axis=[1, 1, 1], angle=120), 0.5, U, V),
    "matrix": (node("matrix", x=["uv", 0], x_axis=[0, 0, 1], offset=[0.3, 0, 0]), 0.3, V, U),
    "rotate": ([node("rotate", angle=90), 0], 1 - V, U, 0),
    "polar": ([node("polar"), 0], 2 * RADIUS, np.arctan2(0.5 - V, U - 0.5) / (2 * np.pi) % 1, 0),
    "scroll": ([node("scroll", uv=node("tile", scale=0.5), speed=[0.25, 0.1]), "life"],
               U / 2 + 0.25, V / 2 + 0.1, 0.5),
    "flipbook": ([node("flipbook", tiles=[4, 2], frame=14.5), 0], (U + 2) / 4, (V + 1) / 2, 0),
    "shapes": ([node("checker"), node("circle", softness=0.2),
                node("rectangle", size=[0.5, 1], softness=0)],
               (np.floor(U * 4) + np.floor(V * 4)) % 2, smooth((0.5 - RADIUS) / 0.2),
               abs(U - 0.5) < 0.25),
    "from_hsv": (node("from_hsv", hsv=["uv", 0.8]), *HUES(U, V, 0.8)),
    "hue": (node("hue", color=node("from_hsv", hsv=["uv", 0.8]), angle=90),
            *HUES((U + 0.25) % 1, V, 0.8)),
    "blends": ([node("screen", a="uv.x", b="uv.y"), node("overlay", a="uv.x", b="uv.y"),
                node("luma", color=["uv", 1])], 1 - (1 - U) * (1 - V),
               np.where(U < 0.5, 2 * U * V, 1 - 2 * (1 - U) * (1 - V)),
               0.2126 * U + 0.7152 * V + 0.0722),
    "gradient": (node("gradient", x="uv.x",
                      curve=[[0.2, "#ff0000"], [0.5, [0, 1, 0]], [0.9, [0, 0, 1]]]),
                 *(np.interp(U, [0.2, 0.5, 0.9], stops) for stops in np.eye(3))),
    "spaces": ([node("world_to_screen", position="position"),
                node("distance", a="position", b=node("screen_to_world", depth="depth"))], U, 1 - V,
               0),
    "sphere_normal": (unit_color(node("sphere_normal")), 0.5 + (U - 0.5) / ROUND,
                      0.5 + (0.5 - V) / ROUND, 0.5 + 0.5 * BULGE / ROUND),
    "height": (unit_color(node("normal_from_height",
                               height=node("multiply", a="position.y", b=0.75))),
               0.5, 0.2, 0.9),
}


@pytest.mark.parametrize("name", CASES)
def test_nodes(brazier, name):
    color, *channels = CASES[name]
    check(brazier, card(color), *channels)


def test_noise_is_smooth_even_and_seeded(brazier):
    scene = card([node("noise", scale=12), node("value_noise", scale=12),
                  node("noise", scale=12, seed=1, octaves=2)])
    picture = brazier.render(scene, "--size", "256x256")[..., :3] / 255
    assert np.abs(picture.mean((0, 1)) - 0.5).max() < 0.05
    assert picture.std((0, 1)).min() > 0.08
    assert max(np.abs(np.diff(picture, axis=axis)).max() for axis in (0, 1)) < 0.1
    assert abs(np.corrcoef(picture[..., 0].ravel(), picture[..., 2].ravel())[0, 1]) < 0.2


def test_voronoi_without_jitter_is_a_grid(brazier):
    x, y = abs(U * 4 % 1 - 0.5), abs(V * 4 % 1 - 0.5)
    scene = card(["cells.xy", 0], {"nodes": {"cells": node("voronoi", jitter=0)}})
    check(brazier, scene, np.hypot(x, y), np.minimum(np.hypot(1 - x, y), np.hypot(x, 1 - y)), 0)


def test_dynamic_light_follows_its_formula(brazier):
    scene = card([node("dot", a=light, b=[1, 0, 0]) for light in (
        node("dynamic_light"), node("dynamic_light", normal=[3, 0, 0], wrap=0.5),
        node("dynamic_light", normal=[0, 1, 0], wrap=7))])
    scene["objects"].append({"type": "point_light", "position": [0, 0, 1], "intensity": 2,
                             "range": 4})
    towards = np.array([1 - 2 * U, 2 * V - 1, 1 + 0 * U])
    squared = (towards ** 2).sum(0)
    arriving, unit = 2 * (1 - (squared / 16) ** 2) ** 2 / (1 + squared), towards / np.sqrt(squared)
    weights = [1, np.maximum((unit[0] + 0.5) / 1.5, 0), (unit[1] + 1) / 2]
    check(brazier, scene, *(1 - np.exp(-arriving * weight) for weight in weights))
    scene["render"]["dynamic_lights"] = False
    check(brazier, scene, 0, 0, 0)


def test_functions_files_and_uniforms(brazier):
    (brazier.folder / "parts").mkdir()
    (brazier.folder / "parts/scale.json").write_text(json.dumps(
        {"inputs": {"x": None, "by": 0.5, "comment": "A factor"}, "nodes": {"comment": "None"},
         "output": node("multiply", a="x", b="by")}))
    (brazier.folder / "parts/graph.json").write_text(json.dumps({
        "functions": {"scale": "scale.json",
                      "quarter": {"inputs": {"x": "uv"},
                                  "output": node("scale", x=node("scale", x="x"))}},
        "output": {"color": [node("quarter"), node("scale", x="uv.x", by="Gain")]}}))
    scene = card(0, uniforms={"Gain": {"keys": [[0, 0], [4, 3]]}})
    scene["materials"]["m"]["graph"] = "parts/graph.json"
    check(brazier, scene, U / 4, V / 4, U * 0.75)


def test_offset_alpha_and_discard(brazier):
    output = {"color": [1, "uv.x", 0], "alpha": 0.5, "offset": [1, 0, 0],
              "discard": node("greater", a="uv.y", b=0.75)}
    shown = 0.5 * (U > 0.5) * (V < 0.75)
    check(brazier, card(0, {"output": output}), shown, shown * (U - 0.5), 0)


def test_a_post_graph_finds_surfaces(brazier):
    scene = card(0)
    scene["objects"] = []
    scene["world"] = {"palette": {"a": {}},
                      "fill": [{"min": [-4, 0, -3], "max": [4, 4, -2], "block": "a"}]}
    above = node("scene_depth", uv=node("tile", uv="screen_uv", offset=[0, 0.25]))
    color = ["position.x", node("divide", a=["scene_depth", above], b=10)]
    scene["render"]["post"] = [{"graph": {"output": {"color": color}}}]
    check(brazier, scene, 2 * U - 1, np.where(V < 0.5, 0.7, 1), np.where(V < 0.75, 0.7, 1))


@pytest.mark.parametrize("graph, words", [
    ({"nodes": {"a": node("sin", x="b"), "b": node("cos", x="a")}},
     ["nodes.b.x", '"a" depends on itself']),
    ({"nodes": {"sum": node("add", a="uv", b="normal")}}, ["nodes.sum.b", "3 numbers", "2"]),
    ({"nodes": {"n": node("cross", a="uv", b=1)}}, ["nodes.n.a", "2 numbers", "3"]),
    ({"nodes": {"n": node("mutliply")}}, ["nodes.n.type", '"multiply"']),
    ({"nodes": {"n": node("add", a=1)}}, ["nodes.n", 'needs "b"']),
    ({"nodes": {"n": node("noise", octave=2)}}, ["nodes.n.octave", '"octaves"']),
    ({"nodes": {"n": node("noise", octaves=99)}}, ["nodes.n.octaves", "8"]),
    ({"nodes": {"glow": 1, "n": "glwo"}}, ["nodes.n", '"glow"']),
    ({"nodes": {"n": "uv.z"}}, ["nodes.n", 'no part "z"']),
    ({"nodes": {"n": ["color", 1]}}, ["nodes.n", "four"]),
    ({"nodes": {"n": node("texture", sampler="S")}}, ["nodes.n", '"samplers"']),
    ({"nodes": {"n": "scene_color"}}, ["nodes.n", "does not have"]),
    ({"output": {"color": 1, "offset": node("dynamic_light")}},
     ["output.offset", "fragment stage only"]),
    ({"functions": {"f": {"output": node("f")}}, "nodes": {"n": node("f")}},
     ["nodes.n", "calls itself"]),
    ({"functions": {"f": "lost.json"}, "nodes": {"n": node("f")}}, ["lost.json"]),
])
def test_mistakes_name_the_node(brazier, graph, words):
    message = brazier.refusal(card(1, graph))
    assert all(word in message for word in ["materials.m", *words]), message


@pytest.mark.parametrize("page, source, pattern", [
    ("graphs", "graph/*_nodes.c", r'\n    (?:\{|OWN\(|GLSL\()"(\w+)"'),
    ("graphs", "builtins.c", r'\n    \{"(\w+)"'),
    ("shaders", "builtins.c", r'\n    \{[^,]+, "(\w+)"'),
])
def test_the_manual_lists_every_name(brazier, page, source, pattern):
    text = (brazier.root / f"docs/{page}.md").read_text()
    names = [name for path in (brazier.root / "src/shader").glob(source)
             for name in re.findall(pattern, path.read_text())]
    assert len(names) > 30
    assert [name for name in names if not re.search(rf"[` ]{name}`", text)] == []

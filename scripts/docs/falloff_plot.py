"""An SVG plot of the falloffs and cones, as `brazier inspect --probe` measures them."""

import json
import math
import subprocess
import tempfile
from pathlib import Path

Curve = list[tuple[float, float]]
Light = dict[str, object]

COLORS = {"photon": "#d55e00", "urp": "#0072b2", "unity_builtin": "#009e73",
          "smooth": "#cc79a7", "linear": "#666666"}
WIDTH, HEIGHT, TOP = 340, 240, 36
STEPS = 200


def probe(brazier: str, lights: list[Light], term: str) -> list[float]:
    """One term of each light, at the origin."""
    with tempfile.TemporaryDirectory() as folder:
        scene = Path(folder, "lights.json")
        scene.write_text(json.dumps({"objects": lights}))
        report = subprocess.check_output([brazier, "inspect", str(scene), "--probe", "0,0,0"])
    return [light[term] for light in json.loads(report)["probe"]["lights"]]


def distance_curve(brazier: str, falloff: str) -> Curve:
    """Three decades, with heights outside 0 to 1 for whatever lies beyond them."""
    shares = [i / STEPS for i in range(STEPS + 1)]
    values = probe(brazier, [{"type": "point_light", "falloff": falloff, "range": 10,
                              "position": [0, 10 * share, 0]} for share in shares], "falloff")
    return [(share, 1 + math.log10(max(value, 1e-9)) / 3) for share, value in zip(shares, values)]


def cone_curve(brazier: str, falloff: str) -> Curve:
    shares = [i / STEPS for i in range(STEPS + 1)]
    values = probe(brazier, [{"type": "spot_light", "falloff": falloff, "position": [0, 1, 0],
                              "inner_angle": 20, "outer_angle": 35, "rotation": 40 * share}
                             for share in shares], "cone")
    return list(zip(shares, values))


def label(x: float, y: float, text: str, anchor: str = "middle", color: str = "#222") -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{color}">{text}</text>'


def panel(left: int, title: str, across: list[str], up: list[str],
          curves: dict[str, Curve]) -> list[str]:
    parts = [f'<g transform="translate({left} {TOP})">', label(WIDTH / 2, -16, title)]
    for i, text in enumerate(across):
        x = WIDTH * i / (len(across) - 1)
        parts += [f'<path d="M{x:g} 0v{HEIGHT}" stroke="#ddd"/>', label(x, HEIGHT + 18, text)]
    for i, text in enumerate(up):
        y = HEIGHT * (1 - i / (len(up) - 1))
        parts += [f'<path d="M0 {y:g}h{WIDTH}" stroke="#ddd"/>', label(-6, y + 4, text, "end")]
    for name, curve in curves.items():
        points = " ".join(f"{WIDTH * x:.1f},{HEIGHT * (1 - y):.1f}" for x, y in curve)
        parts.append(f'<polyline points="{points}" fill="none" stroke="{COLORS[name]}" '
                     'stroke-width="2" clip-path="url(#panel)"/>')
    return [*parts, "</g>"]


def falloff_plot(brazier: str) -> str:
    return "\n".join([
        '<svg xmlns="http://www.w3.org/2000/svg" width="820" height="330" '
        'font-family="sans-serif" font-size="13">',
        f'<clipPath id="panel"><rect y="-1" width="{WIDTH}" height="{HEIGHT + 2}"/></clipPath>',
        '<rect width="820" height="330" fill="#fff"/>',
        *panel(54, "Falloff by distance in blocks, for a range of 10",
               ["0", "2", "4", "6", "8", "10"], ["0.001", "0.01", "0.1", "1"],
               {name: distance_curve(brazier, name) for name in COLORS}),
        *panel(456, "Cone by angle from the axis, for 20° and 35°",
               ["0°", "10°", "20°", "30°", "40°"], ["0", "0.5", "1"],
               {name: cone_curve(brazier, name) for name in ("photon", "urp")}),
        *(label(170 + 120 * i, 319, f"━ {name}", color=color)
          for i, (name, color) in enumerate(COLORS.items())),
        "</svg>\n"])

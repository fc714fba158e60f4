#!/usr/bin/env python3
"""Times the shaders of tests/outside/shaders as full-screen passes, in brazier and in llvmpipe.

Both draw with one thread and hand back 8-bit pixels. The figures are CPU time for each frame, with
loading and compiling left out. With --lit, times a scene as it is and with its lit materials
rewritten in GLSL, by the clock and on every core.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import moderngl
import numpy as np
from PIL import Image

SHADERS = Path(__file__).resolve().parents[2] / "tests/outside/shaders"
FPS = 30
WHOLE_SCREEN = """#version 150
out vec2 texCoord;
void main() {
    texCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
}"""
LIT = """#version 150
#moj_import <photon:lit_particle.glsl>
uniform sampler2D Sampler0;
uniform float Lit;
in vec2 texCoord0;
in vec4 vertexColor;
in vec3 photonViewPos, photonBaseColor;
out vec4 fragColor;
void main() {
    vec4 texel = texture(Sampler0, texCoord0);
    if (texel.a <= 0.0) discard;
    fragColor = texel * vertexColor;
    fragColor.rgb += texel.rgb * photonBaseColor * Lit * photon_particle_light(photonViewPos);
}"""


def sample_image() -> Image.Image:
    return Image.fromarray(np.random.default_rng(1).integers(0, 256, (48, 64, 4), np.uint8))


def write_scene(shader: Path, size: tuple[int, int], folder: Path) -> Path:
    post: dict[str, object] = {"fragment": str(shader)}
    if "sampler2D Image" in shader.read_text():
        sample_image().save(folder / "image.png")
        post["samplers"] = {"Image": {"texture": "image.png", "filter": "linear"}}
    path = folder / "scene.json"
    path.write_text(json.dumps({"render": {"size": size, "fps": FPS, "antialias": 1,
                                           "post": [post]}}))
    return path


class Llvmpipe:
    def __init__(self, size: tuple[int, int]) -> None:
        os.environ.update(GALLIUM_DRIVER="llvmpipe", LP_NUM_THREADS="1", EGL_PLATFORM="surfaceless")
        self.gl = moderngl.create_context(standalone=True, backend="egl")
        self.target = self.gl.simple_framebuffer(size)
        self.pixels = np.empty((size[1], size[0], 4), np.uint8)
        image = sample_image()
        self.texture = self.gl.texture(image.size, 4, image.tobytes())

    def load(self, shader: Path) -> None:
        source = shader.read_text().replace('#include "noise.glsl"',
                                            (SHADERS / "noise.glsl").read_text())
        self.program = self.gl.program(vertex_shader=WHOLE_SCREEN, fragment_shader=source)
        self.triangle = self.gl.vertex_array(self.program, [])

    def draw(self, frame: int) -> None:
        """Leaves the picture in `pixels`, bottom row first."""
        if "SceneTime" in self.program:
            self.program["SceneTime"] = frame / FPS
        self.target.use()
        self.target.clear()
        self.texture.use()
        self.triangle.render(vertices=3)
        self.target.read_into(self.pixels, components=4)


def children_time() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def per_frame(command: list[str], frames: int, clock: Callable[[], float]) -> float:
    def run(last: int) -> float:
        start = clock()
        subprocess.run([*command, "--quiet", "--frames", f"10-{last}", "--format=raw", "-o", "-"],
                       stdout=subprocess.DEVNULL, check=True)
        return clock() - start

    return (run(10 + frames) - min(run(10), run(10))) / frames


def compare_shaders(brazier: str, names: list[str], folder: Path) -> None:
    size = (1920, 1080)
    peer = Llvmpipe(size)
    print(f"{'ms per frame':18}{'llvmpipe':>10}{'brazier':>10}{'ratio':>8}")
    ratios = []
    for shader in [SHADERS / f"{name}.fsh" for name in names] or sorted(SHADERS.glob("*.fsh")):
        peer.load(shader)
        times = []
        for frame in range(3):
            start = time.process_time()
            peer.draw(frame)
            times.append(time.process_time() - start)
        scene = write_scene(shader, size, folder)
        ours = per_frame([brazier, "render", str(scene), "--threads", "1"], 12, children_time)
        ratios.append(min(times) / ours)
        print(f"{shader.stem:18}{min(times) * 1e3:10.1f}{ours * 1e3:10.1f}{ratios[-1]:8.2f}")
    print(f"geometric mean {statistics.geometric_mean(ratios):.2f}x, worst {min(ratios):.2f}x;",
          peer.gl.info["GL_VERSION"], peer.gl.info["GL_RENDERER"])


def compare_lit(brazier: str, path: Path, folder: Path) -> None:
    scene = json.loads(path.read_text())
    (folder / "lit.fsh").write_text(LIT)
    changes: list[str] = []
    for name, material in scene["materials"].items():
        if lit := material.pop("lit", 0):
            material.update(type="shader", fragment=str(folder / "lit.fsh"), uniforms={"Lit": lit})
            changes += ["--set", f"materials.{name}={json.dumps(material)}"]
    command = [brazier, "render", str(path)]
    for label, variant in (("built in", command), ("GLSL", command + changes)):
        seconds = per_frame(variant, 20, time.perf_counter)
        print(f"{label:10}{seconds * 1e3:8.1f} ms per frame")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shaders", nargs="*", help="default: all")
    parser.add_argument("--brazier", default="build/brazier")
    parser.add_argument("--lit", type=Path, metavar="SCENE")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.lit:
            compare_lit(args.brazier, args.lit, Path(folder))
        else:
            compare_shaders(args.brazier, args.shaders, Path(folder))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times the shaders of tests/outside/shaders as full-screen passes, in brazier and in llvmpipe.

Both draw with one thread and hand back 8-bit pixels. The figures are CPU time for each frame, with
loading and compiling left out. With --lit, times a scene as it is and with its lit materials
rewritten in GLSL, by the clock and on every core.
"""

import json
import os
import statistics
import time
from pathlib import Path

import moderngl
import numpy as np
from harness import DISCARDED, Table, arguments, per_frame, seconds, workspace, write_json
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
    return write_json(folder / "scene.json",
                      {"render": {"size": size, "fps": FPS, "antialias": 1, "post": [post]}})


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


def compare_shaders(brazier: str, names: list[str], folder: Path) -> None:
    size = (1920, 1080)
    peer = Llvmpipe(size)
    table = Table("ms a frame", ("llvmpipe", "{:.1f}"), ("brazier", "{:.1f}"), ("ratio", "{:.2f}"),
                  width=18)
    ratios = []
    for shader in [SHADERS / f"{name}.fsh" for name in names] or sorted(SHADERS.glob("*.fsh")):
        peer.load(shader)
        theirs = min(seconds(lambda: peer.draw(frame), time.process_time) for frame in range(3))
        scene = write_scene(shader, size, folder)
        ours = per_frame(brazier, "render", scene, "--threads", 1, *DISCARDED, frames=12).cpu
        ratios.append(theirs / ours)
        table.row(shader.stem, theirs * 1e3, ours * 1e3, ratios[-1])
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
    table = Table("", ("ms a frame", "{:.1f}"), width=10)
    command = [brazier, "render", str(path), *DISCARDED]
    for label, variant in (("built in", command), ("GLSL", command + changes)):
        table.row(label, 1e3 * per_frame(*variant, frames=20).wall)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("shaders", nargs="*", help="default: all")
    parser.add_argument("--lit", type=Path, metavar="SCENE")
    args = parser.parse_args()
    with workspace(args.keep) as folder:
        if args.lit:
            compare_lit(args.brazier, args.lit, folder.resolve())
        else:
            compare_shaders(args.brazier, args.shaders, folder)


if __name__ == "__main__":
    main()

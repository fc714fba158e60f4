"""GLSL materials and post passes, as their authors use them."""

import json
import zipfile

import numpy as np
import pytest
from PIL import Image

HEAD = "#version 150\nin vec2 texCoord0;\nout vec4 fragColor;\n"
LIT = """#version 150
#moj_import <fog.glsl>
#moj_import <photon:lit_particle.glsl>
uniform sampler2D Sampler0;
uniform vec4 ColorModulator, FogColor;
uniform float FogStart, FogEnd;
in vec2 texCoord0; in vec4 vertexColor; in vec3 photonViewPos, photonBaseColor;
in float vertexDistance;
out vec4 fragColor;
void main() {
    vec4 texel = texture(Sampler0, texCoord0), color = texel * vertexColor * ColorModulator;
    color.rgb += texel.rgb * photonBaseColor * photon_particle_light(photonViewPos);
    fragColor = linear_fog(color, vertexDistance, FogStart, FogEnd, FogColor);
}"""
VERTEX = """#version 330 core
#moj_import <photon:particle.glsl>
uniform mat4 ModelViewMat, ProjMat;
uniform sampler2D Sampler2;
uniform vec3 Push;
out vec2 texCoord0; out vec4 vertexColor; out vec3 photonViewPos, photonBaseColor;
flat out int mark;
void main() {
    ParticleData data = getParticleData();
    vec4 view = ModelViewMat * vec4(data.Position + Push, 1.0);
    gl_Position = ProjMat * view;
    texCoord0 = data.UV;
    vertexColor = data.Color * texelFetch(Sampler2, data.LightUV / 16, 0);
    photonViewPos = view.xyz;
    photonBaseColor = data.Color.rgb;
    mark = -7;
}"""
LIT_GRAPH = {
    "nodes": {"painted": {"type": "multiply", "a": {"type": "texture"}, "b": "color"},
              "lamps": {"type": "dynamic_light"},
              "light": {"type": "add", "a": 1, "b": "lamps.light"}},
    "output": {"color": {"type": "multiply", "a": "painted", "b": ["light", 1]}}}


def write(brazier, files):
    for name, text in files.items():
        (brazier.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (brazier.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def smoke(material, shift=0, camera=None, **emitter):
    random = np.random.default_rng(3)
    puffs = [{"position": [x + shift, y, z], "size": size, "color": [0.3, 0.25, 0.2, 0.8]}
             for x, y, z, size in random.uniform([-2, -1, -2, 0.3], [2, 1, 1, 2.5], (14, 4))]
    return {"render": {"size": [128, 80]},
            "camera": {"position": [1, 1, 5], "look_at": [0, 0, 0], **(camera or {})},
            "materials": {"m": {"texture": "builtin:smoke", **material}},
            "objects": [{"type": "point_light", "position": [-1, 0.5, 0], "color": [1, 0.4, 0.1]},
                        {"type": "spot_light", "position": [1, 2, 0], "color": [0.2, 0.5, 1]},
                        {"type": "emitter", "material": "m", "particles": puffs, **emitter}]}


def card(brazier, source, emitter=None, **material):
    """One particle that just fills a 32 by 32 picture."""
    write(brazier, {"a.fsh": source})
    return {"render": {"size": [32, 32], "antialias": 1},
            "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2},
            "materials": {"m": {"type": "shader", "fragment": "a.fsh", **material}},
            "objects": [{"type": "emitter", "material": "m", "lifetime": 2,
                         "particles": [{"position": [0, 0, 0], "size": 2}], **(emitter or {})}]}


def paint(expression, declarations=""):
    return f"{HEAD}{declarations}\nvoid main() {{\nfragColor = vec4({expression}, 1.0);\n}}\n"


def assert_color(picture, color):
    assert np.abs(picture[..., :3] - np.array(color) * 255).max() <= 1


@pytest.mark.parametrize("filter", ["linear", "mipmap"])
def test_glsl_and_graph_match_the_lit_material(brazier, filter):
    write(brazier, {"lit.fsh": LIT})
    lit = brazier.render(smoke({"lit": 1, "filter": filter}))
    assert np.abs(lit - brazier.render(smoke({"filter": filter}))).max() > 20
    for keys in ({"type": "shader", "fragment": "lit.fsh"}, {"type": "graph", "graph": LIT_GRAPH}):
        assert np.abs(brazier.render(smoke({**keys, "filter": filter})) - lit).max() <= 1


def test_pixels_do_not_depend_on_threads_or_instructions(brazier):
    write(brazier, {"lit.fsh": LIT.replace("texCoord0)", "texCoord0 * texCoord0 * 9.0)")})
    scene = smoke({"type": "shader", "fragment": "lit.fsh"})
    expected = brazier.render(scene, "--threads", 1)
    for isa in ("baseline", "avx2"):
        assert np.array_equal(brazier.render(scene, "--threads", 3, env={"BRAZIER_ISA": isa}),
                              expected)


@pytest.mark.parametrize("camera", [{}, {"ortho_height": 5}])
def test_a_vertex_shader_moves_particles_and_passes_values_on(brazier, camera):
    checked = LIT.replace("void main() {",
                          "flat in int mark; void main() { if (mark != -7) discard;")
    write(brazier, {"lit.fsh": LIT, "checked.fsh": checked, "push.vsh": VERTEX})
    material = {"type": "shader", "fragment": "lit.fsh", "filter": "linear", "blend": "additive"}
    dim = {"fixed_light": {"sky": 3, "block": 7}}
    pushed = {**material, "fragment": "checked.fsh", "vertex": "push.vsh",
              "uniforms": {"Push": [0.7, 0, 0]}}
    expected = brazier.render(smoke(material, 0.7, camera, **dim))
    assert expected[..., :3].max() > 60
    assert np.abs(brazier.render(smoke(pushed, 0, camera, **dim)) - expected).max() <= 1


def test_a_vertex_shader_has_flat_members_and_texture_gradients(brazier):
    Image.fromarray(np.uint8(np.indices((64, 64)).sum(0) % 2 * 255)).save(brazier.folder / "c.png")
    block = "Data { flat float side; float grey; };"
    write(brazier, {"a.vsh": f"""
        uniform mat4 ModelViewMat, ProjMat; uniform sampler2D Sampler0; in vec3 Position;
        out {block}
        void main() {{
            gl_Position = ProjMat * ModelViewMat * vec4(Position, 1.0);
            side = Position.x;
            grey = textureGrad(Sampler0, vec2(0.5 / 64.0), vec2(0.1), vec2(0)).r;
        }}"""})
    scene = card(brazier, paint("abs(side), grey, 0", f"in {block}"), vertex="a.vsh",
                 texture="c.png")
    assert_color(brazier.render(scene), [1, 0.5, 0])


@pytest.mark.parametrize("samplers, lit", [(["Sampler0", "PhotonLightData"], 1), (["Sampler0"], 0)])
def test_a_shader_json_in_a_pack_decides_whether_there_is_light(brazier, samplers, lit):
    description = {"vertex": "photon:particle", "fragment": "mod:fx/smoke",
                   "samplers": [{"name": name} for name in samplers],
                   "uniforms": [{"name": "Gain", "type": "float", "count": 2, "values": [1]}]}
    source = LIT.replace("void main", "#moj_import <mod:gain.glsl>\nvoid main")
    with zipfile.ZipFile(brazier.folder / "pack.zip", "w") as pack:
        pack.writestr("assets/mod/shaders/core/smoke.json", json.dumps(description))
        pack.writestr("assets/mod/shaders/core/fx/smoke.fsh",
                      source.replace("* ColorModulator", "* Gain.y"))
        pack.writestr("assets/mod/shaders/include/gain.glsl", "#version 150\nuniform vec2 Gain;")
    ours = brazier.render(smoke({"type": "shader", "shader": "mod:smoke"}), "--assets", "pack.zip")
    assert np.abs(ours - brazier.render(smoke({"lit": lit}))).max() <= 1


def test_a_shader_json_supplies_samplers_and_defines(brazier):
    Image.new("RGB", (4, 4), (51, 102, 153)).save(brazier.folder / "flat.png")
    description = {"fragment": "mod:a", "defines": {"values": {"LEVEL": "1"}},
                   "samplers": [{"name": "A", "file": "flat.png"},
                                {"name": "B", "file": "mod:textures/flat.png"}]}
    flat = (brazier.folder / "flat.png").read_bytes()
    write(brazier, {"a.json": json.dumps(description), "pack/assets/mod/textures/flat.png": flat})
    scene = card(brazier, paint("texture(A, texCoord0).rg, texelFetch(B, ivec2(1), LEVEL).b",
                                "uniform sampler2D A, B;"))
    scene["materials"]["m"] = {"type": "shader", "shader": "a.json"}
    assert_color(brazier.render(scene, "--assets", "pack"), [0.2, 0.4, 0.6])
    write(brazier, {"a.json": json.dumps({**description, "defines": {"values": {"LEVEL": 1}}})})
    assert '"defines" must be in quotes' in brazier.refusal(scene)


def test_coordinates_follow_opengl(brazier):
    source = paint("gl_FragCoord.y / 32.0, texCoord0.y, -8.0 * dFdy(texCoord0.y)")
    picture = brazier.render(card(brazier, source))
    down = (np.arange(32)[:, None] + 0.5) / 32 + np.zeros(32)
    assert_color(picture, np.dstack([1 - down, down, np.full_like(down, 0.25)]))


@pytest.mark.parametrize("declarations, expression, uniforms, color", [
    ("uniform vec3 A = vec3(0.2, 0.4, 0.6); uniform float B;", "A + B", {}, [0.2, 0.4, 0.6]),
    ("uniform vec3 A = vec3(1);", "A", {"A": "#336699"}, [0.2, 0.4, 0.6]),
    ("uniform mat2 A; uniform bool B;", "A * vec2(1, 0), B",
     {"A": [[0.1, 0.2], [0.3, 0.4]], "B": True},
     [0.1, 0.2, 1]),
    ("uniform uint A;", "vec3(A & 3u) / 4.0", {"A": 4000000001}, [0.25] * 3),
    ("struct S { float a; vec2 b; }; uniform S A[2];", "A[1].a, A[0].b",
     {"A[1].a": 0.5, "A[0].b": [0.25, 1]}, [0.5, 0.25, 1]),
    ("layout(std140) uniform Block { vec3 A; };", "A", {"A": [1, 0, 0.5]}, [1, 0, 0.5]),
    ("uniform vec2 A; uniform float B;", "A, B",
     {"A": {"keys": [[0, [0, 1]], [2, [1, 0]]]}, "B": {"curve": [[0, 0], [1, 2]]}},
     [0.25, 0.75, 0.5]),
    ("uniform float A[6];", "vec3(A[int(texCoord0.x * 0.1) + 5], A[int(texCoord0.x) + 99], "
     "A[int(texCoord0.x) - 99])", {"A": [0.1, 0, 0, 0, 0, {"keys": [[0, 0], [1, 1]]}]},
     [0.5, 0.5, 0.1]),
    ("struct S { float pad, b[5]; }; uniform S A[2];",
     "A[int(texCoord0.x) + 1].b[int(texCoord0.y) + 3], A[int(texCoord0.x)].b[int(texCoord0.y)], 0",
     {"A[0].b": [0.1, 0, 0, 0, 0], "A[1].b": [0, 0, 0, 0.7, 0]}, [0.7, 0.1, 0]),
    ("vec3 brazier_light(const vec3 a, const vec3 b, const float c) { return a + b * c; }",
     "brazier_light(vec3(0.1), vec3(0.2), 2.0)", {}, [0.5] * 3),
    ("uniform float GameTime, ParticleLife, ParticleLifetime;",
     "GameTime * 1200.0, ParticleLife, ParticleLifetime / 2.0", {}, [0.5, 0.25, 1]),
    ("#moj_import <fog.glsl>\n#moj_import <light.glsl>\n#moj_import <matrix.glsl>\n"
     "#moj_import <projection.glsl>",
     "linear_fog(vec4(0), fog_distance(mat4(1), vec3(3, 9, 4), 1), 8.0, 10.0, vec4(1)).r,"
     "minecraft_mix_light(vec3(0, 2, 0), vec3(1, 0, 0), vec3(-0.8, 0.5, 0), vec4(1)).g,"
     "projection_from_position(vec4(mat2_rotate_z(1.5707963) * vec2(0.5, 0), 0, 1)).y", {},
     [0.5, 0.7, 0.25]),
    ("", "sqrt(-1.0 - texCoord0.x), 1.0 / floor(texCoord0.x), 7 / int(texCoord0.x)", {}, [0, 1, 0]),
])
def test_uniforms_indices_and_undefined_arithmetic(brazier, declarations, expression, uniforms,
                                                   color):
    scene = card(brazier, paint(expression, declarations), uniforms=uniforms)
    assert_color(brazier.render(scene, frame=15), color)


def test_a_loop_may_count_to_an_animated_uniform(brazier):
    source = paint("vec3(sum())", "uniform int N; float sum() { float s; "
                                  "for (int i = 0; i < N; i++) s += 0.1; return s; }")
    scene = card(brazier, source, uniforms={"N": {"keys": [[0, 0], [1, 9]]}})
    assert_color(brazier.render(scene, frame=15), 0.4)


@pytest.mark.parametrize("frame, keys", [
    (0, {}),
    (0, {"type": "beam", "position": [-2, 0, 0], "end": [4, 0, 0], "width": 4, "duration": 2}),
    (15, {"size_over_life": 0, "velocity": {"linear": [8, 0, 0]}, "position": [-2, 0, 0],
          "trails": {"width": 4, "size_affects_width": False}}),
], ids=["at birth", "beam", "trail"])
def test_a_shader_knows_the_lifetime(brazier, frame, keys):
    scene = card(brazier, paint("vec3(ParticleLifetime / 4.0)", "uniform float ParticleLifetime;"),
                 keys)
    if "type" in keys:
        scene["objects"] = [{"material": "m", **keys}]
    assert_color(brazier.render(scene, frame=frame), 0.5)


def test_curves_gradients_and_samplers(brazier):
    Image.fromarray(np.uint8([[[0, 0, 0], [0, 0, 204]]])).save(brazier.folder / "two.png")
    source = paint("getCurveValue(SamplerCurve, 1, 0.25),"
                   "getGradientValue(SamplerGradient, 0, 0.5).g,"
                   "texture(Two, vec2(1.25)).b + texture(Held, vec2(1.25)).b",
                   "#moj_import <photon:particle_utils.glsl>\n"
                   "uniform sampler2D SamplerCurve, SamplerGradient, Two, Held;")
    scene = card(brazier, source, curves=[1, {"curve": [[0, 1], [1, 0]]}],
                 gradients=[{"curve": [[0, "#000000"], [1, "#00cc00"]]}],
                 samplers={"Two": {"texture": "two.png", "filter": "nearest"},
                           "Held": {"texture": "two.png", "filter": "nearest", "edges": "clamp"}})
    assert_color(brazier.render(scene), [0.75, 0.4, 0.8])


def test_a_shrunken_texture_is_averaged(brazier):
    Image.fromarray(np.uint8(np.indices((64, 64)).sum(0) % 2 * 255)).save(brazier.folder / "c.png")
    source = paint("texture(Sampler0, texCoord0 * 2.3).r,"
                   "textureLod(Sampler0, vec2(0.5 / 64.0), 0.5).r,"
                   "textureGrad(Sampler0, texCoord0, vec2(0.1), vec2(0)).r",
                   "uniform sampler2D Sampler0;")
    assert_color(brazier.render(card(brazier, source, texture="c.png")), [0.5, 0.25, 0.5])


def test_scene_depth_and_soft_particles(brazier):
    source = paint("photon_soft_particle(vec4(1), vec4(4, 2, 0, 1)).r, behind() / 10.0, 0.0", """
        #moj_import <photon:soft_particle.glsl>
        uniform sampler2D SamplerSceneDepth; uniform vec2 ScreenSize;
        uniform mat4 U_InverseProjectionMatrix;
        float behind() {
            float depth = texture(SamplerSceneDepth, gl_FragCoord.xy / ScreenSize).r;
            vec4 view = U_InverseProjectionMatrix * vec4(0, 0, depth * 2.0 - 1.0, 1);
            return -view.z / view.w;
        }""")
    scene = card(brazier, source)
    scene["world"] = {"palette": {"a": {}},
                      "fill": [{"min": [-4, -4, -3], "max": [4, 4, -2], "block": "a"}]}
    assert_color(brazier.render(scene), [0.25, 0.7, 0])
    scene["camera"] = {"position": [0, 0, 5], "look_at": [0, 0, 0], "fov": 20}
    assert_color(brazier.render(scene), [0.25, 0.7, 0])


@pytest.mark.parametrize("source", [
    b"\xef\xbb\xbf" + paint("0.2, 0.4, 0.6", "// caf\u00e9\n/*\n#moj_import <no.glsl>\n*/")
    .replace("\n", "\r\n").encode(),
    "#version 120\nvarying vec2 texCoord0;\nvoid main() { gl_FragColor = vec4(0.2, 0.4, 0.6, 1); }",
    "#version 120\nuniform sampler2D texture, Sampler0; void main() {\n"
    "gl_FragColor = vec4(0.2, 0.4, 0.6, 1) + texture2D(Sampler0, vec2(0)) * 0.0; }",
    paint("A, B", "#define A 0.2, /\\\n* red\n and green */ 0.4\n#define B 0.\\\n6\n\f"
                  "#if 0\n\u706b\n#endif").replace("\n", "\r"),
    "#version 300 es\nprecision highp float; out vec3 c; void main() { c = vec3(0.2, 0.4, 0.6); }",
    "#version 460 core\n#extension GL_ARB_separate_shader_objects : require\n"
    "layout(location = 1) out vec4 b; layout(location = 0) out vec4 a; in vec3 unused;"
    "void main() { b = vec4(1); a = vec4(0.2, 0.4, 0.6, 1); }",
])
def test_files_as_people_save_them(brazier, source):
    assert_color(brazier.render(card(brazier, source)), [0.2, 0.4, 0.6])


@pytest.mark.parametrize("source, material, words", [
    (paint("nothing"), {}, ["materials.m", "a.fsh:6", "nothing"]),
    (paint("nothing", '#if 0\n#include "good.glsl"\n#endif'), {}, ["a.fsh:8"]),
    (paint("0, 0, 0", '#if 0\n#include "good.glsl"\n#elif 1\nfloat float;\n#endif'), {},
     ["a.fsh:7"]),
    (paint("nothing", "#define A /*\n*/ \\\n1"), {}, ["a.fsh:8"]),
    (paint("0,\u00a00, 0"), {}, ["a.fsh:6", "ASCII", "column 20"]),
    (paint("0, 0, 0", "/* never"), {}, ["a.fsh:4", "never closed"]),
    (paint("0, 0, 0", '#include "."'), {}, ["a.fsh:4", "cannot read"]),
    (paint("0, 0, 0", '#include "bad.glsl"'), {}, ["bad.glsl:2", "syntax"]),
    (paint("0, 0, 0", "#moj_import <photon:lit_particel.glsl>"), {},
     ["a.fsh:4", '"photon:lit_particle.glsl"']),
    (paint("texture(S, vec3(0)).rgb", "uniform samplerCube S;"), {}, ["a.fsh:6", "sampler2D"]),
    (paint("texture(S, texCoord0).rgb", "uniform sampler2D S;"), {}, ['"S"', '"samplers"']),
    (paint("texture(SamplerSceneColor, texCoord0).rgb", "uniform sampler2D SamplerSceneColor;"), {},
     ["post pass"]),
    (paint("texture(SamplerSceneDepth, texCoord0).rgb", "uniform sampler2D SamplerSceneDepth;"), {},
     ["own pixel"]),
    (paint("missing", "in vec3 missing;"), {},
     ["a.fsh:6", '"missing"', "TrailAlong", "vertex shader"]),
    (paint("vec3(bitCount(int(texCoord0.x)))").replace("150", "400"), {}, ["a.fsh:6", "bitCount"]),
    (paint("vec3(d)", "uniform double d;").replace("150", "400"), {}, ["double"]),
    (paint("v", "buffer B { vec3 v; };").replace("150", "430"), {}, ["storage buffers"]),
    (HEAD + "void main() { gl_FragDepth = 0.0; }", {}, ["gl_FragDepth"]),
    (paint("vec3(f())", "float f() { return f(); }"), {}, ["a.fsh", "ecursion"]),
    (HEAD, {}, ["a.fsh", "no main()"]),
    (paint("v", "in B { noperspective vec3 v; };"), {}, ["noperspective"]),
    ("#version 150\nvoid main() {}", {}, ["no output"]),
    (paint("Gain", "uniform vec3 Gain;"), {"uniforms": {"Gian": 1}}, ["uniforms.Gian", '"Gain"']),
    (paint("Gain", "uniform vec3 Gain;"), {"uniforms": {"Gain": [1, 2]}}, ["takes 3", "gives 2"]),
    (paint("vec3(N)", "uniform int N;"), {"uniforms": {"N": 1.5}}, ["whole"]),
    (paint("0, 0, 0").encode("utf-16"), {}, ["UTF-8"]),
    (paint("0, 0, 0"), {"vertex": "lit.vsh"}, ["lit.vsh:3", "fragment stage only"]),
], ids=lambda value: value[-1] if isinstance(value, list) else "")
def test_mistakes_are_named(brazier, source, material, words):
    write(brazier, {"good.glsl": "\n\n\n", "bad.glsl": "\nfloat float;",
                    "lit.vsh": "#moj_import <photon:lit_particle.glsl>\nvoid main() {\n"
                               "gl_Position.xyz = photon_particle_light(vec3(0)); }"})
    message = brazier.refusal(card(brazier, source, **material))
    assert all(word in message for word in words), message


def test_pixels_past_the_edge_do_not_keep_a_loop_going(brazier):
    write(brazier, {"a.fsh": paint("vec3(rest())", """float rest() {
        float sum;
        for (int x = int(gl_FragCoord.x); x != 20; x++) sum += 0.05;
        return sum; }""")})
    picture = brazier.render({"render": {"size": [20, 4], "post": [{"fragment": "a.fsh"}]}})
    assert_color(picture, 1 - np.arange(20)[:, None] / 20)


def test_an_endless_loop_stops_with_an_error(brazier):
    source = HEAD + ("void main() {\nfloat x = texCoord0.x;\nwhile (x >= 0.0)\nx = abs(x);\n"
                     "fragColor = vec4(x); }")
    scene = card(brazier, source)
    assert "a.fsh:6" in brazier("render", brazier.scene(scene), "-o", "out", status=2).stderr
    scene = {"render": {"size": [40, 40], "post": [{"fragment": "a.fsh"}]}}
    assert "a.fsh:6" in brazier("render", brazier.scene(scene), "-o", "out", status=2).stderr
    assert not list(brazier.folder.glob("out/*.png"))


@pytest.mark.parametrize("background", [[0.1, 0.2, 0.3], "transparent"])
def test_post_passes_run_in_order_and_see_neighbours(brazier, background):
    sampler = "uniform sampler2D DiffuseSampler; in vec2 texCoord, oneTexel; out vec4 c;\n"
    write(brazier, {
        "flip.fsh": sampler + "void main() { vec2 uv = vec2(texCoord.x, 1.0 - texCoord.y);"
                              "c = texture(DiffuseSampler, uv); }",
        "lift.fsh": sampler + "void main() { if (texCoord.x < 0.5) discard;"
                              "c = texture(DiffuseSampler, texCoord - vec2(0, 3) * oneTexel); }"})
    scene = smoke({"lit": 1})
    scene["render"].update(size=[70, 37], background=background, alpha="premultiplied")
    expected = brazier.render(scene)[::-1].copy()
    expected[:, 35:] = expected[np.minimum(np.arange(37) + 3, 36), 35:]
    scene["render"]["post"] = [{"fragment": "flip.fsh"}, {"fragment": "lift.fsh"}]
    assert np.abs(brazier.render(scene) - expected).max() <= 1


def test_a_pass_blends_by_its_weight_and_has_no_light(brazier):
    write(brazier, {"a.fsh": paint("photon_particle_light(vec3(0)) + vec3(1, 0, 0)",
                                   "#moj_import <photon:lit_particle.glsl>")})
    post = [{"fragment": "a.fsh", "weight": {"keys": [[0, 0], [2, 1]]}}]
    scene = {"render": {"size": [9, 9], "background": [0, 0, 1], "post": post},
             "objects": [{"type": "point_light"}]}
    assert_color(brazier.render(scene), [0, 0, 1])
    assert_color(brazier.render(scene, frame=15), [0.25, 0, 0.75])


@pytest.mark.parametrize("source", [
    {"type": "beam", "position": [-2, -1, 0], "end": [2, 1, -1], "width": 0.8},
    {"type": "emitter", "mesh": "builtin:cube", "facing": "world", "rotation": [20, 30, 0],
     "particles": [{"position": [0, 0, 0], "size": 2}]},
], ids=["beam", "mesh"])
def test_ribbons_and_meshes_take_both_stages(brazier, source):
    write(brazier, {"lit.fsh": LIT, "push.vsh": VERTEX})
    pictures = []
    for keys in ({"lit": 1}, {"type": "shader", "fragment": "lit.fsh"},
                 {"type": "shader", "fragment": "lit.fsh", "vertex": "push.vsh"}):
        scene = smoke({**keys, "filter": "linear", "blend": "additive"})
        scene["render"]["antialias"] = 1
        scene["objects"][-1] = {**source, "material": "m", "color": [0.3, 0.3, 0.3]}
        pictures.append(brazier.render(scene))
    assert pictures[0][..., :3].max() > 40
    assert max(np.abs(picture - pictures[0]).max() for picture in pictures) <= 1


def test_a_batch_compiles_several_scenes_at_once(brazier):
    for i in range(8):
        write(brazier, {f"{i}.fsh": paint(f"vec3({i} / 7.0)")})
        brazier.scene({"render": {"size": [8, 8], "frames": 1, "post": [{"fragment": f"{i}.fsh"}]}},
                      f"{i}.json")
    brazier("render", *(f"{i}.json" for i in range(8)), "--threads", 4)
    for i in range(8):
        assert_color(np.asarray(Image.open(next(brazier.folder.glob(f"out/{i}/*.png")))), i / 7)

"""Materials, models and GLSL of imported effects, where they are found, and what is listed."""

import json

import numpy as np
import pytest
from photon_files import (EFFECT, argb, const, content, curve, emitter, fx, line, material_file, on,
                          placed, png, reference, renderer, sub_emitter, texture, thing, track,
                          triple, typed, write, zipped)
from pytest import approx

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
ASSETS = "mod/assets/"


def square(material, **keys):
    """A particle that covers the middle 32 pixels of `placed`."""
    return emitter(**{"startSize": triple(1), "renderer": renderer(material), **keys})


def draw(brazier, particle, files={}, *options, frame=1):
    path = write(brazier.folder, {EFFECT: fx(particle), **files})
    return brazier.render(placed(path), *options, frame=frame)[..., :3]


def losses(brazier, *objects, files={}, tracks=()):
    path = write(brazier.folder, {EFFECT: fx(*objects, tracks=tracks), **files})
    return brazier("validate", path).stderr


def test_a_texture_is_upright_and_twice_the_size_wide(brazier):
    files = {ASSETS + "demo/t.png": png([RED, GREEN], [BLUE, WHITE])}
    picture = draw(brazier, square(texture("demo:t.png")), files, "--strict")
    expected = np.zeros((64, 64, 3))
    expected[16:48, 16:48] = np.array([[RED, GREEN], [BLUE, WHITE]]).repeat(16, 0).repeat(16, 1)
    assert (picture == expected).all()


def test_the_circle_fades_out_over_its_radius(brazier):
    picture = draw(brazier, emitter(startSize=triple(2)), {}, "--strict")
    u = (np.arange(64) + 0.5) / 64 - 0.5
    t = np.clip(1 - np.hypot(*np.meshgrid(u, u)) / 0.3, 0, 1)
    assert np.abs(picture[..., 0] - 255 * t * t * (3 - 2 * t)).max() < 4


@pytest.mark.parametrize("mode, expected", [("ADDITIVE", [0.6, 0.3, 0.2]),
                                            ("MULTIPLICATIVE", [0.08, 0.02, 0])])
def test_hdr_colour(brazier, mode, expected):
    material = texture("demo:t.png", hdr=[0.8, 0.2, 0.0, 0.5], hdrMode=mode)
    picture = draw(brazier, square(material), {ASSETS + "demo/t.png": png([(51, 51, 51)])})
    assert picture[32, 32] / 255 == approx(expected, abs=0.005)


@pytest.mark.parametrize("source, destination, expected", [
    ("SRC_ALPHA", "ONE_MINUS_SRC_ALPHA", 0.4 * 0.6 + 0.2 * 0.4),
    ("SRC_ALPHA", "DST_ALPHA", 0.4 * 0.6 + 0.2),
    ("SRC_COLOR", "CONSTANT_COLOR", 0.4 * 0.4),
    ("DST_COLOR", "ZERO", 0.4 * 0.2)])
def test_blend_factors(brazier, source, destination, expected):
    particle = square(None, startColor=argb(0x99666666),
                      renderer=renderer(texture("demo:t.png"), source, destination))
    picture = draw(brazier, particle, {ASSETS + "demo/t.png": png([WHITE])},
                   "--set", "render.background=[0.2,0.2,0.2]")
    assert picture[32, 32, 0] / 255 == approx(expected, abs=0.005)


@pytest.mark.parametrize("tiles", [(2, 2), {"a": 2.0, "b": 2}])
def test_uv_animation_counts_cells(brazier, tiles):
    animation = on(tiles=tiles, cycle=2.0, startFrame=const(1), animation="WholeSheet",
                   frameOverTime=curve(line(0, 0, 1, 1), upper=2))
    particle = square(texture("demo:t.png"), uvAnimation=animation)
    files = {ASSETS + "demo/t.png": png([RED, GREEN], [BLUE, WHITE])}
    seen = [tuple(draw(brazier, particle, files, frame=tick)[32, 32]) for tick in (5, 15, 35)]
    assert seen == [GREEN, BLUE, RED]


@pytest.mark.parametrize("path", [
    "file(./ldlib2/assets/demo/m.material.nbt)",
    "file(C:\\Users\\me\\assets\\My Mod (2)\\assets\\demo\\m.material.nbt)",
    {"path": "./ldlib2/assets/demo/m.material.nbt", "built-in": False}])
def test_references_hold_the_authors_own_path(brazier, path):
    files = {ASSETS + "demo/m.material.nbt": material_file(texture("demo:t.png")),
             ASSETS + "demo/t.png": png([GREEN])}
    assert tuple(draw(brazier, square(reference(path)), files, "--strict")[32, 32]) == GREEN


def test_a_moved_file_is_found_by_name_and_listed(brazier):
    files = {ASSETS + "demo/old/t.png": png([RED]), ASSETS + "demo/fire/t.png": png([GREEN])}
    particle = square(texture("gone:fire/t.png"))
    assert tuple(draw(brazier, particle, files)[32, 32]) == GREEN
    assert "gone/fire/t.png was not found; demo/fire/t.png stands in" in losses(brazier, particle)


@pytest.mark.parametrize("root, inside", [("pack", "assets/"), ("pack/assets", ""),
                                          ("game.jar", "assets/"), ("pack.zip", "Pack/assets/")])
def test_assets_option_supplies_the_games_sprites(brazier, root, inside):
    files = {inside + "minecraft/particles/crit.json": {"textures": ["minecraft:hit"]},
             inside + "minecraft/textures/particle/hit.png": png([BLUE])}
    write(brazier.folder, {root: zipped(files)} if "." in root else
          {f"{root}/{name}": data for name, data in files.items()})
    particle = square(typed("sprite", spriteLocation="minecraft:crit"))
    assert "minecraft:crit is not in --assets" in losses(brazier, particle)
    assert tuple(draw(brazier, particle, {}, "--assets", root, "--strict")[32, 32]) == BLUE


@pytest.mark.parametrize("name", ["demo:../../secret.png", "..:secret.png", "demo:link.png",
                                  "demo:linked/secret.png", ":{}/mod/secret.png"])
def test_paths_cannot_leave_the_roots(brazier, name):
    particle = square(texture(name.format(brazier.folder)))
    path = write(brazier.folder, {EFFECT: fx(particle), "mod/secret.png": png([RED])})
    (brazier.folder / ASSETS / "demo/link.png").symlink_to("../../secret.png")
    (brazier.folder / ASSETS / "demo/linked").symlink_to("../..")
    assert "was not found" in brazier("import", path, "-o", "out/scene.json").stderr
    assert not list((brazier.folder / "out").rglob("*.png"))


@pytest.mark.parametrize("start", ["", "\ufeff", "\ufeffmtllib /nowhere.mtl\r\n"])
@pytest.mark.parametrize("pivot, rows, columns", [(0.5, (16, 32), (32, 48)),
                                                  (0.0, (24, 40), (24, 40))])
def test_a_json_model_is_centred_on_its_block(brazier, start, pivot, rows, columns):
    files = {ASSETS + "demo/models/m.json": {"model": "demo:m.obj", "flip_v": True},
             ASSETS + "demo/m.obj": start + "v 0 0 0\r\nv 1 0 \\\n0\nv 1 1 0\nv 0 1 0\n"
             "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl x\nf 1/1 2/2 3/3 4/4",
             ASSETS + "demo/t.png": png([RED], [GREEN])}
    drawn = renderer(texture("demo:t.png"), renderMode="Model", modelPivot=[pivot] * 3,
                     model={"source": typed("json_model", modelLocation="demo:m")})
    expected = np.zeros((64, 64, 3))
    expected[slice(*rows), slice(*columns)] = np.array([[RED], [GREEN]]).repeat(8, 0)
    assert (draw(brazier, square(None, renderer=drawn), files, "--strict") == expected).all()


def test_a_pivot_far_away_is_held_and_named(brazier):
    drawn = renderer(renderMode="Model", modelPivot=[2.5e30, 0.0, 0.0])
    path = write(brazier.folder, {EFFECT: fx(square(None, renderer=drawn))})
    assert "modelPivot is out of range" in brazier("validate", path).stderr


def test_a_models_decimal_comma_is_named(brazier):
    drawn = renderer(renderMode="Model", model={"source": typed("obj_model", modelLocation="d:m")})
    path = write(brazier.folder, {EFFECT: fx(square(None, renderer=drawn)),
                                  ASSETS + "d/m": "v 0 0 0\nv 1,5 0 0\nv 0 1 0\nf 1 2 3"})
    assert 'd/m:2: "1,5" is not a number' in brazier.refusal(path)


@pytest.mark.parametrize("face", [{"uv": [0, 8, 16, 16]}, {}])
def test_a_block_model_takes_its_parents_boxes_and_its_own_texture(brazier, face):
    slab = {"from": [0, 0, 0], "to": [16, 8, 16], "faces": {"south": face}}
    files = {ASSETS + "demo/models/m.json": {"parent": "demo:slab", "textures": {"all": "demo:b"}},
             ASSETS + "demo/models/slab.json": {"elements": [slab]},
             ASSETS + "demo/textures/b.png": png([RED, RED], [GREEN, BLUE])}
    drawn = renderer(typed("block_atlas"), renderMode="Model", model={"modelLocation": "demo:m"})
    expected = np.zeros((64, 64, 3))
    expected[32:40, 24:40] = 0.8 * np.array([[GREEN, BLUE]]).repeat(8, 1)
    assert draw(brazier, square(None, renderer=drawn), files, "--strict") == approx(expected, abs=1)


@pytest.mark.parametrize("as_on_windows", [False, True])
def test_glsl_gets_its_imports_uniforms_and_samplers(brazier, as_on_windows):
    shaders = ASSETS + "demo/shaders/"
    files = {
        shaders + "core/s.json": {"vertex": "photon:particle", "fragment": "demo:s", "uniforms": [
            {"name": "Red", "values": [0.1]}, {"name": "Green", "values": [0.4]},
            {"name": "GameTime", "values": [7]}]},
        shaders + "core/s.fsh": """#version 150
            #moj_import <fog.glsl>
            #moj_import <demo:half.glsl>
            uniform float Red, Green; // uniform float Gone;
            uniform sampler2D Extra;
            out vec4 fragColor;
            void main() {
                fragColor = vec4(halved(Red), Green, texture(Extra, vec2(0.5)).b, 1);
            }""",
        shaders + "include/half.glsl": "#version 150\nfloat halved(float x) { return x / 2; }",
        ASSETS + "demo/t.png": png([BLUE])}
    for name in [name for name in files if as_on_windows and name.startswith(shaders)]:
        files[name] = b"\xef\xbb\xbf" + content(files[name]).replace(b"\n", b"\r\n")
    saved = {"uniforms": {"Red": [0.4], "Gone": [1.0]},
             "samplers": {"Extra": {"type": "texture", "resource": "demo:t.png"}}}
    material = typed("custom_shader", shaderLocation="demo:s", _additional={"shaderData": saved})
    assert tuple(draw(brazier, square(material), files, "--strict")[32, 32]) == (51, 102, 255)


def test_kila_numbers_follow_the_particle(brazier):
    material = typed("kila_material", main=on(texture={"texture": "demo:t.png", "nearest": True}),
                     color={"color": [1.0, 0.5, 0.0, 1.0], "intensity": 1.0},
                     alpha={"value": 1.0, "source": "LIFE", "scale": -1.0}, blend="ADDITIVE")
    picture = draw(brazier, square(material), {ASSETS + "demo/t.png": png([WHITE])}, "--strict",
                   frame=10)
    assert picture[32, 32] / 255 == approx([0.75, 0.375, 0], abs=0.005)


def test_a_beams_width_is_a_half_width(brazier):
    beam = thing("beam_emitter", "ray", position=(-1, 0, 0), end=[2.0, 0, 0], width=const(0.25),
                 color=argb(0xFF00FF00), renderer=renderer(texture("demo:t.png")))
    picture = draw(brazier, beam, {ASSETS + "demo/t.png": png([WHITE])}, "--strict")
    rows, columns = np.nonzero(picture[..., 1] == 255)
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (28, 35, 16, 47)


def test_a_trail_runs_from_its_tail_and_an_ara_trail_from_its_head(brazier):
    plain, ramp = renderer(texture("demo:t.png")), curve(line(0, 0, 1, 1))
    trail = thing("trail_emitter", "a", position=(0, 1, 0), time=20, renderer=plain,
                  widthOverTrail=curve(line(0, 0, 1, 1), upper=0.5))
    ara = thing("ara_trail_emitter", "b", position=(0, -1, 0), time=1.0, renderer=plain,
                thickness=0.5, thicknessOverLength=ramp)
    scene = placed(write(brazier.folder, {EFFECT: fx(trail, ara),
                                          ASSETS + "demo/t.png": png([WHITE])}))
    scene["objects"][0]["position"] = {"keys": [[0, [-6, 0, 0]], [2, [2, 0, 0]]]}
    lit = brazier.render(scene, "--strict", frame=40)[..., 0] > 0
    assert [lit[:32, 16].sum(), lit[:32, 48].sum()] == approx([4, 12], abs=2)
    assert [lit[32:, 16].sum(), lit[32:, 48].sum()] == approx([12, 4], abs=2)


def test_every_loss_is_listed_by_name_and_strict_refuses(brazier):
    odd = square(texture("photon:textures/particle/ring.png"), sparkle=on(amount=2.0),
                 quiet={"_enable": False, "amount": 2.0}, startSpeed=typed("wiggle"),
                 shape={"shape": typed("heart")}, subEmitters=sub_emitter("demo:absent"),
                 lightEmission=on(sourceRadius=99.0))
    tracks = [track("audio"), track("animation", "dots", properties=[
        {"type": "config", "path": "maxParticles"}])]
    objects = odd, thing("hologram", "ghost"), square(typed("shader_graph"), name="graph")
    listed = losses(brazier, *objects, tracks=tracks)
    for name in ["particle/ring.png", "dots: sparkle", "wiggle", "heart", "demo:absent", "audio",
                 "source_radius", "maxParticles", "ghost: an object of type hologram",
                 "shader_graph"]:
        assert name in listed
    assert "quiet" not in listed
    refused = brazier("validate", EFFECT, "--strict", status=2).stderr
    assert refused.count("effect.fx: ") == listed.count("effect.fx: ") == 10


def test_a_pack_shows_the_effects_that_no_other_starts(brazier):
    path = write(brazier.folder, {"set.fxpack": zipped({
        "assets/demo/fx/left.fx": fx(square(texture("demo:t.png"))),
        "assets/demo/fx/right.fx": fx(emitter(subEmitters=sub_emitter("demo:bang"))),
        "assets/demo/fx/bang.fx": fx(emitter()), "assets/demo/t.png": png([RED])})})
    brazier("import", path, "-o", "set.json", "--strict")
    scene = json.loads((brazier.folder / "set.json").read_text())
    assert [(group["name"], group.get("position")) for group in scene["objects"]] == [
        ("left", [-3, 0, 0]), ("right", [3, 0, 0]), ("bang", None)]
    assert (brazier.folder / "set_assets/demo/t.png").read_bytes() == png([RED])


@pytest.mark.parametrize("line", ['#moj_import "{}/secret.glsl"', "# include <{}/secret.glsl>",
                                  '#/**/include "../../../../secret.glsl"'])
def test_glsl_cannot_import_from_outside_the_roots(brazier, line):
    path = write(brazier.folder, {
        EFFECT: fx(square(typed("custom_shader", shaderLocation="demo:s"))),
        ASSETS + "demo/shaders/core/s.json": {"fragment": "demo:s"},
        ASSETS + "demo/shaders/core/s.fsh": line.format(brazier.folder),
        "secret.glsl": "out vec4 fragColor; void main() { fragColor = vec4(1); }"})
    assert "s.fsh: an import's path may not" in brazier.refusal(path)


def test_glsl_may_climb_within_the_roots(brazier):
    files = {
        ASSETS + "demo/shaders/core/s.json": {"fragment": "demo:s"},
        ASSETS + "demo/shaders/core/s.fsh": '#moj_import "../../../lib/shaders/main.glsl"',
        ASSETS + "lib/shaders/main.glsl": "out vec4 c; void main() { c = vec4(0, 1, 0, 1); }"}
    particle = square(typed("custom_shader", shaderLocation="demo:s"))
    assert tuple(draw(brazier, particle, files, "--strict")[32, 32]) == GREEN


@pytest.mark.parametrize("stem, name", [("火花 2", "火花_2"), ("火" * 30, "火" * 21)])
def test_a_material_keeps_a_name_in_any_script(brazier, stem, name):
    path = write(brazier.folder, {EFFECT: fx(square(texture(f"demo:{stem}.png"))),
                                  ASSETS + f"demo/{stem}.png": png([RED])})
    brazier("import", path, "-o", "out.json")
    assert list(json.loads((brazier.folder / "out.json").read_bytes())["materials"]) == [name]


def test_a_light_in_a_sub_effect_does_not_shine_at_the_origin(brazier):
    files = {ASSETS + "demo/fx/bang.fx": fx(emitter(), thing("light", "flash", lifetime=20))}
    rocket = emitter(subEmitters=sub_emitter("demo:bang"))
    assert "flash: a sub-emitter starts only" in losses(brazier, rocket, files=files)
    assert not brazier.inspect(EFFECT)["lights"]

"""`brazier import`, staging, and the refusal of bad effects."""

import gzip
import json
import zlib

import numpy as np
import pytest
import world_files
from photon_files import (EFFECT, burst, const, emission, emitter, fx, material_file, on, png,
                          raw_nbt, reference, renderer, root, shape, sub_emitter, texture, thing,
                          triple, write, zipped)

SMALL = "--size", "96x54"
FOUNTAIN = emitter("water", emission=emission(2), startSpeed=const(6), shape=shape("cone"),
                   duration=20, startLifetime=const(10), renderer=renderer(texture("demo:t.png")),
                   physics=on(gravity=const(1)))
FILES = {EFFECT: fx(FOUNTAIN), "mod/assets/demo/t.png": png([(0, 255, 0), (0, 200, 0)])}


def imported(brazier, path, *options):
    brazier("import", path, "-o", "out/scene.json", "--force", *options)
    return json.loads((brazier.folder / "out/scene.json").read_text())


def test_the_scene_stands_alone_and_gives_the_same_pixels(brazier):
    path = write(brazier.folder, FILES)
    original = brazier.render(path, *SMALL, frame=15)
    imported(brazier, path, *SMALL)
    (brazier.folder / "mod").rename(brazier.folder / "gone")
    (brazier.folder / "out").rename(brazier.folder / "moved")
    assert (brazier.render("moved/scene.json", "--strict", frame=15) == original).all()
    assert (original[..., 1] > 150).sum() > 20


def test_defaults_are_left_out(brazier):
    dots = emitter(renderer=renderer(texture("demo:t.png")), startSize=triple(0.1), looping=True)
    scene = imported(brazier, write(brazier.folder, {**FILES, EFFECT: fx(dots)}))
    assert scene["objects"] == [{
        "type": "emitter", "name": "dots", "duration": 5, "bursts": [{"count": 1}], "speed": 0,
        "max_particles": 2000, "shape": {"type": "point"}, "lifetime": 2, "material": "t",
        "space": "local"}]
    assert scene["materials"] == {
        "t": {"texture": "scene_assets/demo/t.png", "filter": "nearest", "alpha_clip": 0.1}}


@pytest.mark.parametrize("taken", ["out/scene.json", "out/scene_assets/demo/t.png"])
def test_nothing_is_overwritten_without_force(brazier, taken):
    path = write(brazier.folder, {**FILES, taken: "mine"})
    assert taken in brazier("import", path, "-o", "out/scene.json", status=2).stderr
    assert [file.read_text() for file in brazier.folder.glob("out/**/*.*")] == ["mine"]
    imported(brazier, path)
    assert (brazier.folder / taken).read_bytes() != b"mine"


def test_a_world_is_imported_with_its_textures(brazier):
    path = write(brazier.folder, {
        "hut.schem": world_files.schem((2, 1, 1), {(0, 0, 0): "minecraft:stone"}),
        "game.jar": zipped({"assets/minecraft/textures/block/stone.png": png([(255, 0, 0)])})})
    original = brazier.render(path, *SMALL, "--assets", "game.jar")
    imported(brazier, path, *SMALL, "--assets", "game.jar")
    path.unlink()
    assert (brazier.render("out/scene.json") == original).all()
    assert (original[..., 0] > 100 + original[..., 1]).sum() > 100


def test_a_project_reads_like_its_effect(brazier):
    write(brazier.folder, {**FILES, EFFECT + "proj": raw_nbt({"data": {"fx": root(FOUNTAIN)}})})
    assert imported(brazier, EFFECT + "proj") == imported(brazier, EFFECT)


@pytest.mark.parametrize("size", ["96x54", "40x96"])
@pytest.mark.parametrize("scale", [0.2, 30])
def test_staging_frames_the_effect_over_its_life(brazier, size, scale):
    spray = emitter(emission=emission(0, burst(150)), shape=shape("sphere", radius=0.0),
                    position=(3 * scale, scale, 0), startSpeed=const(scale),
                    startSize=triple(scale / 8), renderer=renderer(texture("demo:t.png")))
    path = write(brazier.folder, {**FILES, EFFECT: fx(spray)})
    assert imported(brazier, path)["render"]["duration"] == 2
    rows, columns = np.nonzero(brazier.render(path, "--size", size, frame=57)[..., 1] > 150)
    width, height = map(int, size.split("x"))
    assert max(np.ptp(rows) / height, np.ptp(columns) / width) > 0.7
    edge = (rows % (height - 1) == 0) | (columns % (width - 1) == 0)
    assert edge.mean() < 0.03


@pytest.mark.parametrize("mover", [
    thing("trail_emitter", "tail", renderer=renderer(texture("demo:t.png"))),
    emitter(emission=emission(distance=0.5), simulationSpace="World",
            renderer=renderer(texture("demo:t.png")))])
def test_what_shows_only_in_motion_is_moved(brazier, mover):
    path = write(brazier.folder, {**FILES, EFFECT: fx(mover)})
    assert (brazier.render(path, *SMALL, frame=45)[..., 1] > 150).sum() > 40


def test_a_transparent_background_has_no_floor(brazier):
    picture = brazier.render(write(brazier.folder, FILES), *SMALL, "--set",
                             "render.background=transparent", frame=15)
    assert picture[..., 3].max() == 255 and (picture[..., 3] == 0).mean() > 0.6


def test_reframing_cannot_hide_a_change(brazier):
    def effect(size):
        dot = emitter(startSize=triple(size), renderer=renderer(texture("demo:t.png")))
        return write(brazier.folder, {**FILES, EFFECT: fx(dot), "mod/assets/demo/x.json": {"a": 1}})
    effect(1)
    brazier("test", "mod/assets", "--golden", "golden", "--update")
    brazier("test", "mod/assets", "--golden", "golden")
    effect(2)
    brazier("test", "mod/assets", "--golden", "golden", status=1)


@pytest.mark.parametrize("name, top, extras", [
    ("炎 Ünï.FXPACK", "", {}),
    ("a.fxpack", "Feuer für alle/", {}),
    ("a.fxpack", "", {"__MACOSX/assets/demo/fx/._effect.fx": b"\0\5\x16\7"}),
    ("a.fxpack", "", {"for_1_20/assets/demo/t.png": png([(255, 0, 0)]),
                      "for_1_20/assets/demo/fx/old.fx": fx(emitter())})])
def test_a_pack_as_people_zip_it_reads_like_its_folder(brazier, name, top, extras):
    expected = brazier.render(write(brazier.folder, FILES), *SMALL, frame=15)
    own = {top + path.removeprefix("mod/"): data for path, data in FILES.items()}
    for files in {**own, **extras}, {**extras, **own}:
        path = write(brazier.folder, {name: zipped(files)})
        assert (brazier.render(path, *SMALL, "--strict", frame=15) == expected).all()


def test_names_are_made_fit_and_unique(brazier):
    names = ["camera", " a.b ", "a.b", "", "火球\x1b"]
    scene = imported(brazier, write(brazier.folder, {EFFECT: fx(*map(emitter, names))}))
    assert [o["name"] for o in scene["objects"]] == ["camera_2", "a_b", "a_b_2", "object", "火球_"]


def test_rings_of_parents_references_and_sub_emitters_end(brazier):
    again = reference("file(assets/demo/m.material.nbt)")
    path = write(brazier.folder, {
        EFFECT: fx(emitter("a", parent="b", renderer=renderer(again)),
                   emitter("b", parent="a", subEmitters=sub_emitter("demo:effect"))),
        "mod/assets/demo/m.material.nbt": material_file(again)})
    assert len(brazier.inspect(path)["emitters"]) >= 2


def bomb():
    packer = zlib.compressobj(1, wbits=31)
    piece = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    return piece + (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)) * 300


def many_tags():
    return gzip.compress(b"\x0a\0\0" + b"\x01\0\0\0" * (2 ** 24 + 1), 1)


def chain(depth):
    return fx(*[thing("empty", f"n{i}", parent=f"n{i - 1}") for i in range(depth)])


@pytest.mark.parametrize("name, make, cause", [
    ("a.fx", lambda: gzip.compress(raw_nbt({"emitters": [{"_version": 1}]})), "Photon 1"),
    ("a.fx", lambda: raw_nbt({"mainFX": {"fxObjects": []}}), "Photon 1"),
    ("a.fx", lambda: raw_nbt({"other": 1}), "not a Photon effect"),
    ("a.fx", lambda: b"", "empty"),
    ("a.fx", lambda: b"float4 main() {}", "not an NBT file"),
    ("a.fx", lambda: FILES[EFFECT][:-30], "ends too early"),
    ("a.fx", lambda: raw_nbt(root(FOUNTAIN))[:-30], "ends too early"),
    ("a.fx", lambda: b"\x0a\0\0" * 100000, "limit of 128"),
    ("a.fx", lambda: b"\x0a\0\0\x09\0\0\x0a\x7f\xff\xff\xff", "ends too early"),
    ("a.fx", bomb, "limit of 256 MB"),
    ("a.fx", many_tags, "limit of 16777216 NBT tags"),
    ("a.fx", lambda: chain(30), "limit of 24"),
    ("a.fx", lambda: fx(*[{"type": "empty"}] * 5000), "limit of 4096"),
    ("a.fxpack", lambda: zipped({"assets/demo/fx/a.fx": FILES[EFFECT]})[:-30], "not a zip"),
    ("a.fxpack", lambda: zipped({f"assets/demo/fx/{i}.fx": "" for i in range(257)}),
     "limit of 256 effects"),
    ("a.fxpack", lambda: zipped({"assets/demo/fx/a.fx": FILES[EFFECT], "assets/demo/t.png": "?",
                                 "assets/demo/t.png.mcmeta": bytes(129 << 20)}), "limit of 128 MB"),
    ("a.fxpack", lambda: zipped({"readme.txt": "hello"}), "holds no effect")])
def test_bad_files_are_refused_by_name_and_cause(brazier, name, make, cause):
    message = brazier.refusal(write(brazier.folder, {name: make()}))
    assert name in message and cause in message

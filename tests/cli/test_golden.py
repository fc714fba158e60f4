"""`brazier test`: what it finds, what fails, and what it writes or deletes."""

import json
import os
import re
import shlex
import shutil
from xml.etree import ElementTree

import numpy as np
import photon_files as photon
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from rendering import pixels


def sparks(color=(1, 0.6, 0.2), extra=(), **golden):
    particles = [{"position": [x, 0, 0], "velocity": [0, 1, 0]} for x in (-1, 0, 1)] + list(extra)
    return {"render": {"size": [96, 64], "frames": 10},
            "camera": {"position": [0, 0, 4]},
            "objects": [{"type": "emitter", "name": "sparks", "size": 0.6, "color": list(color),
                         "particles": particles}],
            "golden": {"size": [48, 32], "frames": [1, 5], **golden}}


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def state(folder):
    return {name: ((folder / name).read_bytes(), (folder / name).stat().st_ino)
            for name in files(folder)}


@pytest.fixture
def project(brazier):
    brazier.scene(sparks(), "scenes/a.json")
    brazier.scene(sparks(frames=3), "scenes/sub/b.json")
    brazier("test", "scenes", "--update")
    return brazier.folder


GOLDENS = ["scenes/a_0001.png", "scenes/a_0005.png", "scenes/sub/b_0003.png"]


def test_goldens_mirror_the_inputs_and_equal_rendered_frames(brazier, project):
    assert files(project / "golden") == GOLDENS
    assert brazier("test", "scenes").stdout.endswith("\n3 passed, 0 failed\n")
    clear = ["--set", "render.background=transparent"]
    brazier("test", "scenes", "--update", *clear)
    rendered = brazier.render("scenes/a.json", "--size", "48x32", *clear, frame=5)
    assert rendered[0, 0, 3] == 0
    assert np.array_equal(pixels(project / "golden/scenes/a_0005.png"), rendered)


def test_the_same_goldens_are_found_however_things_are_named(brazier, project, tmp_path_factory):
    moved = shutil.copytree(project / "golden", tmp_path_factory.mktemp("elsewhere") / "copy")
    for folder, arguments, count in [
            (".", ["./scenes/sub/../sub/b.json"], 1), (".", ["scenes/sub/"], 1), (".", ["."], 3),
            (".", [project / "scenes", "scenes/a.json"], 3),
            (".", ["scenes", "--golden", moved], 3),
            ("scenes", [".", "--golden", "../golden"], 3),
            ("scenes/sub", ["../a.json", "--golden", "../../golden/"], 2),
            (moved, [project / "scenes", "--golden", project / "golden"], 3)]:
        output = brazier("test", *arguments, cwd=project / folder).stdout
        assert output.endswith(f"{count} passed, 0 failed\n")


@pytest.mark.parametrize("scene, message", [
    (sparks(extra=[{"position": [0, -1, 0], "size": 0.15}]), r"\b\d of 1536 pixels differ"),
    (sparks(color=(0.98, 0.588, 0.196)), r"pixels differ; worst [1-6] level"),
    (sparks(size=[50, 32]), "the size is 50x32, not the expected 48x32")])
def test_a_changed_scene_fails_and_is_blamed(brazier, project, scene, message):
    brazier.scene(scene, "scenes/a.json")
    before = state(project / "golden")
    output = brazier("test", "scenes", status=1).stdout
    assert re.search("FAIL +scenes/a.json, frame 1: .*" + message, output)
    assert "The scene changed" in output and output.endswith("1 passed, 2 failed\n")
    assert state(project / "golden") == before


def tamper(path, channel, note=lambda text: text):
    text, image = PngInfo(), pixels(path).astype(np.uint8)
    text.add_text("brazier", note(Image.open(path).text["brazier"]))
    image[16, 24, channel] ^= 1
    Image.fromarray(image).save(path, pnginfo=text)


@pytest.mark.parametrize("pattern, replacement, cause", [
    (r"revision=\d+", "revision=0", "unchanged; the renderer changed, from pixel revision 0 to"),
    (r"build=\w+", "build=1", "the renderer changed, though its pixel revision did not"),
    (r"frame=\d+", "frame=8", "made from frame 8"), ("^$", "", "Neither"),
    (".*", "", "does not record")])
def test_the_stamp_says_what_changed(brazier, project, pattern, replacement, cause):
    tamper(project / "golden" / GOLDENS[0], 3, lambda text: re.sub(pattern, replacement, text))
    output = brazier("test", "scenes", status=1).stdout
    assert "1 of 1536 pixels differs in alpha only" in output and cause in output


def test_missing_and_unreadable_goldens_fail_until_updated(brazier, project):
    before = {name: (project / "golden" / name).read_bytes() for name in GOLDENS}
    (project / "golden" / GOLDENS[0]).unlink()
    assert "no golden image golden/" + GOLDENS[0] in brazier("test", "scenes", status=1).stdout
    (project / "golden" / GOLDENS[1]).write_bytes(before[GOLDENS[1]][:-30])
    assert "cut short" in brazier("test", "scenes", status=2).stdout
    assert "(1 added, 1 updated)" in brazier("test", "scenes", "--update").stdout
    assert {name: (project / "golden" / name).read_bytes() for name in GOLDENS} == before


def test_update_rewrites_only_changed_pixels_and_deletes_nothing(brazier, project):
    before = state(project / "golden")
    brazier.scene({**sparks(frames=[1]), "comment": "same pixels"}, "scenes/a.json")
    brazier.scene(sparks(color=(0, 1, 0), frames=3), "scenes/sub/b.json")
    assert "a_0005.png is stale" in brazier("test", "scenes", "--update").stdout
    after = state(project / "golden")
    assert [after[name] == before[name] for name in GOLDENS] == [True, True, False]


def test_prune_spares_the_goldens_of_scenes_outside_the_folder(brazier):
    inner = brazier.scene(sparks(frames=1), "inner/a.json").parent
    outside = brazier.scene(sparks(frames=1), "other/b.json")
    brazier("test", ".", "../other", "--update", cwd=inner)
    for folder in (".", ".."):
        brazier("test", folder, "--prune", cwd=inner)
        assert files(inner / "golden") == ["a_0001.png", "other/b_0001.png"]
    outside.unlink()
    brazier("test", ".", "--prune", cwd=inner)
    assert files(inner / "golden") == ["a_0001.png"]


def test_prune_removes_only_our_stale_goldens(brazier, project):
    golden = project / "golden"
    Image.new("RGB", (4, 4)).save(golden / "scenes/theirs_0001.png")
    shutil.copy(golden / GOLDENS[0], golden / "scenes/keep this.png")
    (golden / "scenes/notes.txt").write_text("ours")
    brazier("render", "scenes/a.json", "--frames", 7, "-o", golden / "scenes/a_0007.png")
    brazier.scene(sparks(frames=1), "scenes/a.json")
    (project / "scenes/sub/b.json").unlink()
    before = files(golden)
    output = brazier("test", "scenes", status=1).stdout
    assert "a_0005.png is stale: its scene no longer names that frame" in output
    assert "b_0003.png is stale: its scene is gone" in output
    assert "(2 pruned)" in brazier("test", "scenes", "--prune").stdout
    assert files(golden) == [name for name in before if name not in GOLDENS[1:]]
    assert not (golden / "scenes/sub").exists()
    brazier("test", "scenes")


@pytest.mark.parametrize("change, arguments", [
    ("", "scenes/sub"), ("", "scenes/a.json"), ("", "scenes --frames 1"), ("{", "scenes"),
    ("{}", "scenes"), (json.dumps(sparks(frames=99)), "scenes"), (None, "scenes/sub"),
    (json.dumps(sparks(color=(0, 0, 0, 0), frames=9)), "scenes")], ids=range(8))
def test_prune_spares_what_this_run_cannot_judge(brazier, project, change, arguments):
    if change is None:
        (project / "scenes/sub/b.json").unlink()
    elif change:
        (project / "scenes/sub/b.json").write_text(change)
    brazier("test", *arguments.split(), "--prune", status=None)
    assert files(project / "golden") == GOLDENS


@pytest.mark.parametrize("text, message", [
    ('{"objects": [,]}', "c.json:1:"), ("{", "c.json:1:"), ("", "empty"),
    ('{"version": 1, "objcts": [', "c.json:1:"), ('{"objects": 5}', "expected a list"),
    ('{"camera": {}, "objcts": []}', "did you mean"),
    (json.dumps(sparks(frames="5-10")), "golden.frames"),
    (json.dumps(sparks(frames=[])), "golden.frames")], ids=range(8))
def test_a_broken_scene_fails_and_the_rest_are_tested(brazier, project, text, message):
    (project / "scenes/c.json").write_text(text)
    output = brazier("test", "scenes", status=2).stdout
    assert message in output and output.endswith("3 passed, 1 failed\n")


def test_other_json_is_passed_over_and_counted(brazier, project):
    others = ['{"parent": "block/cube", "textures": {}}', "[1, 2]", "{}",
              '{"name": "x", "version": "1.0"}', '{"render": "Render", "item.x": "X"}',
              '{"compilerOptions": {} // comment\n}']
    for index, text in enumerate(others):
        (project / f"scenes/other{index}.json").write_text(text)
    brazier.scene({"objects": 5}, "scenes/.hidden/broken.json")
    (project / "scenes/loop").symlink_to(".")
    assert "Passed over 6 JSON files" in brazier("test", "scenes").stdout


def test_finding_nothing_to_test_fails(brazier, project):
    (project / "empty").mkdir()
    assert "nothing to test" in brazier("test", "scenes", "empty", status=2).stdout
    assert "No such file" in brazier("test", "gone.json", status=2).stdout
    brazier.scene(sparks(skip=True), "empty/part.json")
    assert "nothing to test" in brazier("test", "empty", status=2).stdout
    assert "3 passed, 0 failed (1 skipped)" in brazier("test", "scenes", "empty").stdout


def test_skipping_a_scene_that_has_goldens_is_not_silent(brazier, project):
    brazier.scene(sparks(skip=True), "scenes/a.json")
    assert "stale: its scene has golden.skip set" in brazier("test", "scenes", status=1).stdout


def test_inputs_may_not_share_goldens(brazier, project):
    brazier.scene(sparks(), "scenes/a.JSON")
    assert "would share its goldens" in brazier("test", "scenes", "--update", status=2).stdout


def test_a_blank_scene_fails_and_gets_no_goldens(brazier):
    brazier.scene(sparks(color=(0, 0, 0, 0)))
    assert "(1,5) is blank" in brazier("test", "scene.json", "--update", status=1).stdout
    assert not (brazier.folder / "golden").exists()
    brazier.scene(sparks(color=(0, 0, 0, 0), allow_blank=True))
    brazier("test", "scene.json", "--update")


def flash(**more):
    emitter = {"type": "emitter", "bursts": [{"time": 2.01, "count": 9}], "lifetime": 0.5}
    return {"render": {"size": [48, 32], "duration": 4}, "camera": {"position": [0, 1, 3]},
            "objects": [emitter], **more}


FLOOR = {"palette": {"s": {}}, "fill": [{"min": [-2, -1, -2], "max": [2, 0, 2], "block": "s"}]}


@pytest.mark.parametrize("scene", [flash(), flash(world=FLOOR)])
def test_default_frames_spread_over_the_time_when_something_shows(brazier, scene):
    brazier("test", brazier.scene(scene), "--update")
    assert files(brazier.folder / "golden") == [f"scene_{n:04}.png" for n in (62, 65, 68, 71, 74)]


def test_a_blank_first_frame_is_kept_when_a_later_one_shows(brazier):
    brazier("test", brazier.scene(flash(golden={"frames": [0, 70]})), "--update")
    first, later = (pixels(brazier.folder / f"golden/scene_{n:04}.png")[..., :3] for n in (0, 70))
    assert not first.any() and later.any()


def test_tolerance_is_printed_and_the_run_overrides_the_scene(brazier, project):
    brazier.scene(sparks(color=(0.98, 0.588, 0.196), tolerance={"levels": 6}), "scenes/a.json")
    assert "tolerance: 6 levels" in brazier("test", "scenes", "--quiet").stdout
    assert "tolerance" not in brazier("test", "scenes", "--tolerance", 0, status=1).stdout
    assert "tolerance: PSNR of 30 dB" in brazier("test", "scenes", "--psnr", 30).stdout
    assert "(2 updated)" in brazier("test", "scenes", "--update").stdout


def test_the_printed_command_accepts_the_change_whatever_the_names(brazier):
    name = "it's $(a) <b> \"c\" 100%#.json"
    arguments = ["test", name, "--golden", "g d", "--size", "20x10", "--frames", "2", "--set",
                 "sparks.color=#00ff00"]
    brazier.scene(sparks(), name)
    command = re.search("To accept: (.*)", brazier(*arguments, status=1).stdout)[1]
    brazier(*shlex.split(command)[1:])
    brazier(*arguments)
    assert pixels(next((brazier.folder / "g d").iterdir())).shape == (10, 20, 4)


def test_junit_counts_each_frame_and_keeps_names_as_text(brazier, project):
    name = "scenes/<a>&\"]]>é\x1b" + os.fsdecode(b"\xff") + ".json"
    brazier.scene(sparks(frames=1), name)
    (project / "scenes/c.json").write_text("{")
    assert "\x1b" not in brazier("test", "scenes", "--junit", "out/j.xml", status=2).stdout
    root = ElementTree.parse(project / "out/j.xml").getroot()
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["5", "1", "1"]
    failure = root.find(".//testcase[failure]")
    assert failure.get("classname") == "scenes/<a>&\"]]>é\ufffd\ufffd.json"
    assert failure.find("failure").get("type") == "missing"


def test_a_report_replaces_only_an_earlier_report(brazier, project):
    for _ in range(2):
        brazier("test", "scenes", "--report", "site", "--junit", "site/junit.xml")
    (project / "site/index.html").write_text("<title>My site</title>")
    assert "is not a report" in brazier("test", "scenes", "--report", "site", status=2).stderr
    assert (project / "site/index.html").read_text() == "<title>My site</title>"
    (project / "site/junit.xml").write_text('<testsuites><testsuite name="theirs"/></testsuites>')
    brazier("test", "scenes", "--junit", "site/junit.xml", status=2)
    assert "theirs" in (project / "site/junit.xml").read_text()


def test_unwritable_places_give_status_three(brazier, project):
    (project / "file").touch()
    assert brazier("test", "scenes", "--junit", "file/j.xml", status=3).stdout == ""
    assert "cannot write" in brazier("test", "scenes", "--golden", "file/golden", "--update",
                                     status=3).stdout


def test_a_mod_is_guarded_with_its_staging(brazier):
    folder, effect = brazier.folder, "assets/mod/fx/dot.fx"
    photon.write(folder, {effect: photon.fx(photon.emitter()),
                          "assets/mod/fx/other.fx": photon.fx(photon.emitter()),
                          "assets/mod/lang/en_us.json": {"item.mod.wand": "Wand"}})
    brazier.scene(sparks(frames=1), "assets/mod/fx/dot.json")
    brazier("test", "assets", "--update")
    staging = folder / "golden" / (effect + ".staging.json")
    stored = staging.read_text()
    brazier("test", ".")

    photon.write(folder, {effect: photon.fx(photon.emitter(startSize=photon.triple(0.5)))})
    assert "The scene changed" in brazier("test", "assets", status=1).stdout
    brazier("test", "assets", "--update")
    assert staging.read_text() == stored

    staging.write_text("{")
    assert "dot.fx.staging.json" in brazier("test", "assets", status=2).stdout
    staging.unlink()
    assert "no stored staging" in brazier("test", "assets", status=1).stdout
    brazier("test", "assets", "--update", "--prune")
    assert staging.read_text() != stored

    (folder / effect).unlink()
    brazier("test", "assets", "--prune")
    assert not list(staging.parent.glob("dot.fx*")) and list(staging.parent.glob("other.fx*"))


def test_the_manual_goes_from_nothing_to_a_failing_report(brazier):
    page = (brazier.root / "docs/testing.md").read_text()
    brazier.scene(json.loads(re.search("```json(.*?)```", page, re.S)[1]), "scenes/embers.json")
    commands = "".join(re.findall("```sh\n(.*?)```", page, re.S)).splitlines()
    statuses = [brazier(*shlex.split(line)[1:], status=None).returncode for line in commands]
    assert statuses == [0, 0, 1]
    assert files(brazier.folder / "golden") == ["scenes/embers_0015.png", "scenes/embers_0045.png"]
    assert "data:image/png" in (brazier.folder / "report/index.html").read_text()

"""The manual's links resolve, and its commands and scenes run.

Its commands for installing, for farms and for CI are run in tests/outside."""

import json
import os
import re
import shutil
import subprocess

import manual
import numpy as np
import photon_files
import pytest
import world_files
from manual import PAGES, ROOT

SECTIONS = {"version", "render", "camera", "world", "materials", "objects", "golden"}
MATERIAL_TYPES = {"sprite", "modular"}

# What the examples' names stand for.
CAST = {
    "materials": {"blocks": {"type": "block_atlas"}},
    "world": {"palette": {name: {} for name in "abcd"}},
    "objects": [{"type": "emitter", "name": "stars"}],
}
POST_PASS = ("uniform sampler2D InSampler; in vec2 texCoord; out vec4 color;"
             "void main() { color = texture(InSampler, texCoord); }")


@pytest.fixture
def files(brazier):
    """The files that the manual takes its reader to have."""
    fire = brazier("new", "-").stdout
    effect = photon_files.fx(photon_files.emitter("sparks", renderer=photon_files.renderer(
        photon_files.texture("mymod:dot.png"))))
    names = ["minecraft:stone_bricks", "minecraft:oak_leaves", "create:andesite_casing"]
    blocks = {(x, 0, 0): name for x, name in enumerate(names)}
    dot = photon_files.png([(255, 255, 255)])
    jar = photon_files.zipped({"assets/mymod/dot.png": dot})
    photon_files.write(brazier.folder, {
        "fire.json": fire, "shrine.json": (ROOT / "docs/tutorial.json").read_text(),
        "effects/hit.json": brazier("new", "-", "--template", "burst").stdout,
        "fireball.fx": effect, "assets/mymod/fx/fireball.fx": effect, "assets/mymod/dot.png": dot,
        "client.jar": jar, "photon.jar": jar, "casing.png": dot,
        "castle.litematic": world_files.litematic(world_files.region((0, 0, 0), (3, 1, 1), blocks)),
        "arena.schem": world_files.schem((3, 1, 1), blocks),
        "house.schem": world_files.schem((3, 1, 1), blocks),
        "statue.obj": "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3",
        "fx.png": photon_files.png(*[[(255, 0, 0)] * 48] * 16),
        "fx.json": {"frames": {"flame": {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}}},
        "smoke.fsh": manual.blocks(PAGES["docs/shaders.md"], "glsl")[0], "ripple.fsh": POST_PASS,
        **{name: dot for name in ["screenshot.png", "out/fire.png", "before/a.png", "after/a.png"]},
    })
    shutil.copytree(ROOT / "scenes/assets", brazier.folder, dirs_exist_ok=True)
    shutil.copytree(ROOT / "scenes/assets", brazier.folder / "scenes/assets")
    shutil.copy(ROOT / "scenes/fireworks.json", brazier.folder / "scenes")
    return brazier.folder


def run_small(brazier, command):
    command = manual.small(command)
    if made := re.match(r"brazier new (\S+)", command):
        (brazier.folder / made[1]).unlink(missing_ok=True)
    path = f"{brazier.program.parent}:{os.environ['PATH']}"
    process = subprocess.run(["bash", "-o", "pipefail", "-c", command], cwd=brazier.folder,
                             env=brazier.environment({"PATH": path, "HOME": str(brazier.folder)}),
                             stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
    assert process.returncode == 0, f"{command}\n{process.stdout}{process.stderr}"


def named(pattern):
    """What `pattern` finds in the code of every page, once each."""
    return sorted({match for text in PAGES.values() for code in manual.snippets(text, "")
                   for match in re.findall(pattern, code)})


def in_a_scene(example):
    if SECTIONS >= example.keys():
        return example
    if "functions" in example:
        return {"materials": {"example": {"type": "graph", "graph": example}}}
    if example.get("type") in MATERIAL_TYPES:
        return {"materials": {"example": example}}
    owner = {"type": "point_light" if "intensity" in example else "emitter"}
    return {**CAST, "objects": [{**owner, **example}, *CAST["objects"]]}


def test_links_and_pictures_resolve():
    broken = [(page, path.name, anchor) for page in PAGES for path, anchor in manual.links(page)
              if not path.exists() or anchor and anchor not in manual.anchors(path)]
    assert broken == []


def test_the_projects_files_are_where_the_manual_says():
    paths = {path for text in PAGES.values() for path in re.findall(
        r"(?<![\w/])((?:scenes|scripts|src|tests|docs)/[\w/.-]*\.[a-z]+)\b", text)}
    assert "scripts/demo.sh" in paths
    placeholders = {"tests/fuzz/NAME.c", "scenes/embers.json", "scenes/fire.json",
                    "scenes/fire_0012.png"}
    assert [path for path in paths - placeholders if not (ROOT / path).exists()] == []


def test_the_manuals_scripts_are_programs():
    scripts = named(r"^(?:scripts/\S*\.(?:sh|py)|\.ci/\w+)")
    assert {"scripts/farm/slurm.sh", ".ci/run"} < set(scripts)
    assert [script for script in scripts if not os.access(ROOT / script, os.X_OK)] == []


def test_the_manuals_make_targets_have_work_to_do(tmp_path):
    targets = named(r"(?:^|sudo |&& )make (?:-\S+ )*([a-z][\w-]*)")
    assert {"install", "deb", "fuzz-NAME"} < set(targets)
    for target in targets:
        plan = subprocess.run(["make", "--dry-run", "--silent", f"BUILD={tmp_path}/build",
                               f"DESTDIR={tmp_path}", target.replace("NAME", "scene")],
                              cwd=ROOT, env={"PATH": os.environ["PATH"]}, capture_output=True)
        assert plan.returncode == 0 and plan.stdout, (target, plan.stderr)


def test_the_manuals_package_groups_exist():
    table = re.findall(r"^\| `make .*?` \| `(\w+)` \|", PAGES["docs/testing.md"], re.M)
    groups = {*table, *named(r"install-packages\.sh ([a-z]+)")}
    assert {"outside", "package"} < groups
    subprocess.run([ROOT / "scripts/install-packages.sh", "--list", *groups], check=True)


def test_no_page_picture_or_example_is_left_out():
    def linked(*pages):
        return {path for page in pages for path, _ in manual.links(page)}

    assert set(ROOT.glob("docs/*.md")) - linked("README.md") == set()
    assert set(ROOT.glob("docs/images/**/*.*")) - linked(*PAGES) == set()
    assert {path.stem for path in linked("docs/gallery.md")} \
        == {path.stem for path in ROOT.glob("scenes/*.json")}


@pytest.mark.parametrize("page", [page for page in PAGES if manual.commands(PAGES[page])
                                  and page != "docs/install.md"])
def test_a_pages_commands_run(brazier, files, page):
    if page == "docs/testing.md":
        (files / "out/fire").mkdir()
        shutil.copy(files / "screenshot.png", files / "out/fire/fire_0030.png")
        shutil.copytree(files / "out/fire", files / "screenshots")
    for command in manual.commands(PAGES[page]):
        run_small(brazier, command)


def test_the_examples_in_help_run(brazier, files):
    names = re.findall(r"^  (\w+)  ", brazier("--help").stdout, re.M)
    assert "render" in names
    (files / ".local/share/bash-completion/completions").mkdir(parents=True)
    run_small(brazier, "brazier test assets --update")
    for name in names:
        for command in manual.commands(brazier(name, "--help").stdout):
            run_small(brazier, command.removesuffix(" | man -l -"))


@pytest.mark.parametrize("page", [page for page in PAGES if "```json" in PAGES[page]
                                  and page != "docs/tutorial.md"])
def test_a_pages_scenes_render(brazier, files, page):
    for example in manual.examples(PAGES[page]):
        if "outcome" not in example:  # what `compare` prints
            brazier.render(in_a_scene(example), "--size", "32x18", "--strict")


def test_each_step_of_the_tutorial_shows_and_they_add_up_to_its_scene(brazier):
    scene, *steps = manual.examples(PAGES["docs/tutorial.md"])
    before = brazier.render(scene, "--size", "64x36", frame=30)
    for step in steps:
        if "type" in step:
            scene["objects"].append(step)
        else:
            (scene if SECTIONS >= step.keys() else scene["objects"][-1]).update(step)
        after = brazier.render(scene, "--size", "64x36", frame=30)
        assert np.abs(after - before).max() > 10, step
        before = after
    assert scene == json.loads((ROOT / "docs/tutorial.json").read_text())


def test_the_lighting_page_turns_unitys_sun_the_right_way(brazier):
    sun = list(manual.examples(PAGES["docs/lighting.md"]))[-1]
    pitch, yaw = np.radians([50, -30])
    x, y, z = np.sin(yaw) * np.cos(pitch), -np.sin(pitch), np.cos(yaw) * np.cos(pitch)
    direction = brazier.inspect({"objects": [sun]})["lights"][0]["direction"]
    assert direction == pytest.approx([x, y, -z], abs=1e-5)


def test_the_vertex_shader_compiles(brazier, files):
    (files / "swell.vsh").write_text(manual.blocks(PAGES["docs/shaders.md"], "glsl")[1])
    material = {"type": "shader", "vertex": "swell.vsh", "fragment": "smoke.fsh"}
    brazier("validate", brazier.scene({"materials": {"swelling": material}}), "--strict")

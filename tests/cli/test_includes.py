"""A file shows the same whether it is rendered itself or included from another folder."""

import json

import pytest
from PIL import Image

VIEW = {"render": {"size": [16, 16]}, "camera": {"position": [0, 0, 2]}}
GREEN = [0, 255, 0, 255]


def effect(material, name="paint"):
    return {"materials": {name: material},
            "objects": [{"type": "emitter", "name": "dot", "material": name, "size": 1,
                         "particles": [{}]}]}


def include(file="fx/part.json", **keys):
    return {"type": "include", "file": file, **keys}


def middle(brazier, scene, *arguments):
    return brazier.render({**VIEW, **scene}, *arguments)[8, 8].tolist()


@pytest.fixture(autouse=True)
def files(brazier):
    brazier.scene({"output": [0, 1, 0]}, "fx/green.json")
    Image.new("RGB", (1, 1), "lime").save(brazier.folder / "fx/a.png")
    Image.new("RGB", (1, 1), "red").save(brazier.folder / "a.png")
    brazier.scene({"fragment": "pack:green"}, "root/assets/pack/shaders/core/green.json")
    (brazier.folder / "root/assets/pack/shaders/core/green.fsh").write_text(
        "out vec4 c; void main() { c = vec4(0, 1, 0, 1); }")


@pytest.mark.parametrize("part", [
    effect({"texture": "a.png"}),
    effect({"texture": "a.png"}, name="a.png"),
    effect({"type": "shader", "shader": "pack:green"}),
    effect({"type": "graph", "graph": {"functions": {"green": "green.json"},
                                       "output": {"color": {"type": "green"}}}}),
], ids=["texture", "material named like it", "shader in a pack", "function in a file"])
def test_an_included_file_finds_what_it_names(brazier, part):
    alone = brazier.scene({**VIEW, **part}, "fx/part.json")
    assert brazier.render(alone, "--assets", "root")[8, 8].tolist() == GREEN
    assert middle(brazier, {"objects": [include()]}, "--assets", "root") == GREEN
    brazier.scene({"objects": [include("../fx/part.json")]}, "sets/set.json")
    assert middle(brazier, {"objects": [include("sets/set.json")]}, "--assets", "root") == GREEN


@pytest.mark.parametrize("changed, expected", [("paint", [255, 0, 0, 255]), ("other", GREEN)])
def test_only_the_paths_in_set_start_from_the_including_file(brazier, changed, expected):
    part = effect({"texture": "a.png"})
    part["materials"]["other"] = {}
    brazier.scene(part, "fx/part.json")
    changes = {f"materials.{changed}.texture": "a.png"}
    assert middle(brazier, {"objects": [include(set=changes)]}) == expected


def test_copies_share_a_material_until_set_changes_it(brazier):
    brazier.scene(effect({"texture": "builtin:square"}, "glow.001"), "fx/part.json")
    dim = include(set={"materials.glow.001.color": [0.5, 0.5, 0.5]})
    scene = {"materials": {"part/glow.001/2": {}}, "objects": [include(), dim, dim, include()]}
    assert '"part/glow.001/2", "part/glow.001", "part/glow.001/3"\n' in brazier.refusal(
        scene, "--set", "materials.none.lit=1")
    green = "materials.part/glow.001.color=[0,1,0]"
    assert middle(brazier, {"objects": [include()]}, "--set", green) == GREEN
    assert middle(brazier, {"objects": [dim]}, "--set", "dot.size=0") == [0, 0, 0, 255]


def test_materials_that_nest_deeply_are_told_apart(brazier):
    brazier.scene(effect({"comment": json.loads('{"a":' * 60 + "0" + "}" * 60)}), "fx/part.json")
    brazier("validate", brazier.scene({"objects": [include()] * 2}), timeout=20)


def test_set_may_remove_what_the_files_own_camera_follows(brazier):
    part = {**effect({"texture": "a.png"}), "camera": {"follow": "dot"}}
    brazier.scene(part, "fx/part.json")
    assert middle(brazier, {"objects": [include()]}) == GREEN
    assert middle(brazier, {"objects": [include(set={"dot": None})]}) == [0, 0, 0, 255]


def test_many_small_copies_may_each_be_changed(brazier):
    brazier.scene({"objects": [{"type": "point_light", "name": "lamp"}]}, "fx/part.json")
    brazier("validate", brazier.scene({"objects": [include(set={"lamp.range": 2})] * 17_000}))

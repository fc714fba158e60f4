"""Reading scene files: their syntax, their mistakes, --set, and the pages made from the tables."""

import json
import os

import jsonschema
import pytest
from PIL import Image

SCENE = {
    "render": {"size": [32, 32], "duration": 1},
    "camera": {"position": [0, 0, 4], "look_at": [0, 0, 0]},
    "materials": {"glow": {"blend": "additive"}},
    "objects": [
        {"type": "emitter", "name": "embers", "material": "glow", "size": 1,
         "particles": [{"position": [0, 0, 0]}]},
        {"type": "group", "name": "rig", "children": [
            {"type": "point_light", "name": "lamp"}, {"type": "point_light", "range": 2}]},
    ],
}


def write(brazier, text, name="scene.json"):
    path = brazier.folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


@pytest.mark.parametrize("text, message", [
    ("", "1:1: the file is empty"),
    ('{"version": 1,\n}', "1:14: remove the trailing comma"),
    ('{"objects": [1, 2,\r\n]}', "1:18: remove the trailing comma"),
    ('{\r\n  // fire\r\n}', "2:3: JSON has no comments"),
    ('{\r  "a": 1 /* b */\r}', "2:10: JSON has no comments"),
    ('{"a": 1\n "b": 2}', "2:2: a comma is missing"),
    ("{'a': 1}", "1:2: use double quotes"),
    ('{"é": “b”}', "1:7: use straight double quotes"),
    ('{version: 1}', "1:2: expected a key in double quotes"),
    ('{"a" 1}', "1:6: expected a colon"),
    ('{"a": True}', "1:7: write true, false and null in lower case"),
    ('{"a": NaN}', "1:7: JSON has no NaN"),
    ('{"a": .5}', "1:7: a number starts with a digit"),
    ('{"a": 0,5}', "1:9: expected a key; write decimals with a point"),
    ('{"a": \u22121}', "1:7: a typographic minus"),
    ('{"a":\u00a01}', "1:6: a no-break space"),
    ('{"a": glow}', "1:7: text needs double quotes"),
    ('{"a": "C:\\Users"}', "1:10: not an escape that JSON has"),
    ('{"a": "b,\n "c": 1}', "1:7: this text has no closing quote"),
    ('{"a": [1}', "1:9: expected ], not }"),
    ('{"a": [1', "1:9: the file ends too early"),
    ('{} {}', "1:4: more follows the closing bracket"),
    ("{}".encode("utf-16"), "1:1: not UTF-8 text"),
    ("[" * 2000, "1:1001: nested more deeply than the limit"),
    ("```json\n{}\n```", "1:1: remove the Markdown fence"),
    ('{"version": "1"}', ' version: expected a whole number, not the text "1"; remove the quotes'),
    ('{"camera": null}', ' camera: expected an object, {"position": ..., "look_at": ...}, '
     "not null; leave the key out"),
    ('{"version": 2}', " version: this brazier reads only version 1"),
    ("[]", " expected a scene, {...}, not a list of 0"),
    ('{"version": 1, "version": 1}', " version: duplicate key"),
    ('{"materials": {"a": {}, "a": {}}}', " materials.a: duplicate key"),
    ('{"render": {"fps": 1e999}}', " render.fps: inf is too large"),
    ('{"render": {"FPS": 1}}', ' render.FPS: unknown key; did you mean "fps"?'),
    ('{"objects": [{"type": "emitter", "light_emission": {"intesity": 1}}]}',
     ' objects[0].light_emission.intesity: unknown key; did you mean "intensity"?'),
    ('{"materials": {"glow": {}}, "objects": [{"type": "emitter", "material": "glo"}]}',
     ' objects[0].material: no material is named "glo"; did you mean "glow"?'),
    ('{"materials": {"a": {"texture": "gone.png"}}}',
     " materials.a.texture: gone.png: cannot read"),
    ('{"materials": {"a": {"texture": "smoke"}}}', ' materials.a.texture: smoke: cannot read: '
     'No such file or directory; did you mean "builtin:smoke"?'),
    ('{"objects": [{"type": "emitter", "texture": "a.png"}]}',
     " objects[0].texture: this key belongs to a material"),
    ('{"objects": [{"type": "beam", "blend": "additive"}]}',
     " objects[0].blend: this key belongs to a material"),
    ('{"objects": [{"type": "emitter", "loop": true}]}',
     ' objects[0].loop: unknown key; did you mean "looping"?'),
    ('{"objects": [{"type": "emitter", "emission_rate": 1}]}',
     ' objects[0].emission_rate: unknown key; did you mean "rate"?'),
    ('{"camera": {"position": {"comment": "", "x": 1}}}',
     " camera.position.x: unknown key; give three numbers, [x, y, z], or a form"),
    ('{"objects": [{"type": "emitter", "speed": {"min": 1, "max": 2}}]}',
     ' objects[0].speed.min: unknown key; give a number, or a form: did you mean "random"?'),
    ('{"materials": {"gl\u00fch": {}}, "objects": [{"type": "beam", "material": "glu\u0308h"}]}',
     ' objects[0].material: no material is named "glu\u0308h"; did you mean "gl\u00fch"? One of'),
    ('{"render": {"size": [64, 1.5]}}', " render.size[1]: expected a whole number, not 1.5"),
    ('{"objects": [{"type": "emitter", "lifetime": [1, 2.5]}]}',
     ' objects[0].lifetime: expected one number; for a range, write {"random": [1, 2.5]}'),
    ('{"objects": [{"type": "emitter", "size": {"curve": [[0, 1], [3, 0]]}}]}',
     " objects[0].size.curve[1]: 3 is not from 0 to 1"),
], ids=lambda value: repr(value)[:40])
def test_mistakes_name_their_place_and_cause(brazier, text, message):
    assert "scene.json:" + message in brazier.refusal(write(brazier, text))


def test_another_kind_of_file_is_told_what_may_be_rendered(brazier):
    assert "or a world, .vox" in brazier.refusal(write(brazier, "# a mesh", "cube.obj"))


def test_a_comment_may_stand_in_any_object(brazier):
    def commented(value):
        if isinstance(value, dict):
            return {"comment": [1], **{key: commented(item) for key, item in value.items()}}
        return [commented(item) for item in value] if isinstance(value, list) else value
    scene = {**SCENE, "world": {"ambient": {"keys": [
        [0, [0, 0, 0], {"bezier": [[1, 1, 1], [1, 1, 1]]}], [1, [0, 0, 0]]]}}}
    assert (brazier.render(commented(scene)) == brazier.render(scene)).all()


@pytest.mark.parametrize("value", [
    {"pick": [[0, 1, 0]]}, {"wobble": ["#00ff00", "#00ff00"]}, {"add": [[1, 1, 0], [-1, 0, 0]]},
    {"ease": [0, 0, 1, 1], "keys": [[0, [0, 1, 0]]]}], ids=str)
def test_a_vector_uniform_takes_every_form(brazier, value):
    write(brazier, "uniform vec3 Tint; out vec4 c; void main() { c = vec4(Tint, 1); }", "a.fsh")
    glow = {"type": "shader", "fragment": "a.fsh", "uniforms": {"Tint": value}}
    picture = brazier.render({**SCENE, "materials": {"glow": glow}})
    assert picture[16, 16].tolist() == [0, 255, 0, 255]


@pytest.mark.parametrize("formula, expected", [
    ("floor(10^2)", 100), ("floor(pow(5, 3))", 125), ("(-2)^-3", -0.125), ("-2^2", -4),
    ("2^3^2", 512), ("9^.5", 3), ("(-8)^0.5", 0), ("0^0", 1), ("7 % -3", -2), ("1 + 2 * 3 < 8", 1)])
def test_formulas_follow_arithmetic(brazier, formula, expected):
    light = {"type": "point_light", "position": [{"expression": formula}, 0, 0]}
    [listed] = brazier.inspect({"objects": [light]})["lights"]
    assert listed["position"][0] == pytest.approx(expected)


def test_a_slow_wobble_moves_in_a_short_loop(brazier):
    scene = {"render": {"loop": True, "duration": 1},
             "objects": [{"type": "point_light", "position": [{"wobble": [-1, 1]}, 0, 0]}]}
    places = [brazier.inspect(scene, "--frame", frame)["lights"][0]["position"][0]
              for frame in (0, 7, 15)]
    assert max(places) - min(places) > 0.01


def test_sprites_are_found_in_their_own_atlases(brazier):
    image = Image.new("RGB", (3, 1))
    image.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255)])
    image.save(brazier.folder / "a.png")
    for atlas, columns in {"a.json": {"p": 0, "q": 1}, "b.json": {"p": 2}}.items():
        brazier.scene({"frames": {name: {"frame": {"x": x, "y": 0, "w": 1, "h": 1}}
                                  for name, x in columns.items()}}, atlas)
    materials = {name: {"type": "sprite", "texture": "a.png", "filter": "nearest",
                        "atlas": name[0] + ".json", "sprite": name[1]}
                 for name in ["ap", "bp", "aq"]}
    for name, color in {"ap": [255, 0, 0], "aq": [0, 255, 0], "bp": [0, 0, 255]}.items():
        picture = brazier.render({**SCENE, "materials": materials},
                                 "--set", f"embers.material={name}")
        assert picture[16, 16, :3].tolist() == color


def test_files_read_alike_however_they_were_saved(brazier):
    scene = {**SCENE, "materials": {"glow": {"texture": "искра é.PNG", "comment": ["火"]}}}
    text = json.dumps(scene, indent="\t", ensure_ascii=False)
    clean = write(brazier, text, "größe/a.json")
    Image.new("RGB", (1, 1), "red").save(brazier.folder / "größe/искра é.PNG")
    expected = brazier.render(clean)
    assert expected[16, 16].tolist() == [255, 0, 0, 255]
    for saved in ["\ufeff" + text.replace("\n", "\r\n") + "\r\n\r\n", json.dumps(scene)]:
        assert (brazier.render(write(brazier, saved, "größe/B.JSON")) == expected).all()


def test_a_bmp_must_keep_to_its_palette(brazier):
    image = Image.new("P", (3, 2), 1)
    image.putpalette([0, 0, 0, 255, 0, 0])
    image.save(brazier.folder / "a.bmp")
    scene = {**SCENE, "materials": {"glow": {"texture": "a.bmp"}}}
    assert brazier.render(scene)[16, 16].tolist() == [255, 0, 0, 255]
    write(brazier, (brazier.folder / "a.bmp").read_bytes()[:-2] + b"\2\0", "a.bmp")
    assert "outside its palette" in brazier.refusal(scene)


def test_every_valid_json_file_gets_past_the_parser(brazier, samples):
    paths = sorted((samples / "json").glob("*.json"))
    assert paths
    for path in paths:
        name = write(brazier, b'{"comment": ' + path.read_bytes() + b"}")
        brazier("validate", name)


@pytest.mark.parametrize("assignments, light, key, expected", [
    (["rig.lamp.range=3"], 0, "range", 3),
    (["lamp.range=3"], 0, "range", 3),
    (["rig.point_light_0.range=3"], 1, "range", 3),
    (["objects[1].children[1].range=3"], 1, "range", 3),
    (["objects.rig.children.lamp.range=3", "rig.lamp.range=4"], 0, "range", 4),
    (["rig.point_light_0.range=null"], 1, "range", 10),
    (["rig.position[1]=2", "rig.lamp.position.0=-1"], 0, "position", [-1, 2, 0]),
    (["rig.lamp.color=#ff0000"], 0, "color", [1, 0, 0]),
    (['rig.lamp.intensity={"keys": [[0, 2], [1, 9]]}', "rig.lamp.intensity.keys[0][1]=5"],
     0, "intensity", 5),
    (["embers.light_emission.range=6", "rig.active=false"], 0, "range", 6),
    (["rig.lamp.name=12", "rig.12.range=3"], 0, "range", 3),
    (["rig.lamp=null"], 0, "range", 2),
])
def test_set_reaches_any_key(brazier, assignments, light, key, expected):
    options = [word for assignment in assignments for word in ("--set", assignment)]
    assert brazier.inspect(SCENE, *options)["lights"][light][key] == expected


@pytest.mark.parametrize("world, lit", [({}, False), ({"sky": False}, False),
                                        ({"sky": True}, True)])
def test_removing_a_key_leaves_its_module_as_it_was(brazier, world, lit):
    scene = {"render": {"size": [4, 4]}, "world": world}
    assert brazier.render(scene, "--set", "world.sky.zenith=null")[..., :3].any() == lit


@pytest.mark.parametrize("scene, idle", [
    ({"camera": {"fov": 30, "ortho_height": 4}}, "camera.fov"),
    ({"render": {"background": "#ffffff"}, "world": {"sky": True}}, "render.background"),
    ({"render": {"background": "transparent"}, "world": {"sky": True}}, None),
    ({"camera": {"ortho_height": 4}, "world": {"sky": True}}, None)])
def test_a_key_that_another_overrules_is_named(brazier, scene, idle):
    warnings = brazier("validate", brazier.scene(scene)).stderr
    assert f"{idle} does nothing" in warnings if idle else not warnings


def test_a_missing_assets_folder_is_named_though_nothing_needs_it(brazier):
    assert "--assets: gone: cannot read" in brazier.refusal({}, "--assets", ".", "--assets", "gone")


def test_set_overrules_a_key_without_a_warning(brazier):
    scene = brazier.scene({"camera": {"fov": 30}, "render": {"background": "#ffffff"}})
    brazier("validate", scene, "--strict", "--set", "camera.ortho_height=4",
            "--set", "world.sky.zenith=#000000")


def test_set_replaces_the_key_that_it_stands_in_for(brazier):
    brazier("render", brazier.scene(SCENE), "--set", "render.frames=3", "-o", "out/")
    assert len(os.listdir(brazier.folder / "out")) == 3
    assert "30 frames" in brazier("validate", "scene.json", "--set", "render.frames=null").stdout
    assert not brazier.render(SCENE, "--set", "camera.rotation=[0,180,0]")[..., :3].any()


@pytest.mark.parametrize("assignment, message", [
    ("ember.rate=1", 'no object or key is named "ember"; did you mean "embers"?'),
    ("fps=12", 'did you mean "render.fps"?'),
    ("embers.rat=1", 'did you mean "rate"?'),
    ("rig.rate=1", 'it is only for "emitter"'),
    ("render.sed=1", 'unknown key; did you mean "seed"?'),
    ("render.sed=null", 'unknown key; did you mean "seed"?'),
    ("embers.shape.angel.x=1", 'did you mean "angle"?'),
    ("materials.glo.lit=1", 'has no entry "glo"; did you mean "glow"?'),
    ("objects[2].name=x", "there is no [2] in a list of 2"),
    ("embers.size.x=1", "is a single value"),
    ("embers.rate=fast", 'expected a number, not the text "fast"'),
    ("embers.material=nothing", 'no material is named "nothing"'),
    ("embers.position=[1,2", "ends too early"),
    ("render.seed", "give PATH=VALUE"),
    ("render..seed=1", "give a path"),
])
def test_set_is_blamed_for_its_mistakes(brazier, assignment, message):
    found = brazier.refusal(SCENE, "--set", assignment)
    assert f"--set {assignment}: " in found and message in found


def test_set_reaches_the_deepest_object(brazier):
    tree = {"type": "point_light"}
    for _ in range(63):
        tree = {"type": "group", "children": [tree]}
    path = "objects[0]" + ".children[0]" * 63
    [light] = brazier.inspect({"objects": [tree]}, "--set", path + ".range=3")["lights"]
    assert light["range"] == 3


def test_set_will_not_choose_between_namesakes(brazier):
    twins = [{"type": "group", "children": [{"type": "fog", "name": "mist"}]}] * 2
    message = brazier.refusal({"objects": twins}, "--set", "mist.density=2")
    assert '2 objects are named "mist"' in message
    brazier("validate", "scene.json", "--set", "group_1.mist.density=2")


def test_the_schema_takes_every_example_and_refuses_mistakes(brazier):
    schema = json.loads(brazier("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    examples = sorted((brazier.root / "scenes").glob("*.json"))
    assert examples
    for path in examples:
        errors = validator.iter_errors(json.loads(path.read_text(encoding="utf-8")))
        assert not [error.message for error in errors], path
    for wrong in [{"rendr": {}}, {"render": {"fps": 0}}, {"render": {"frames": 1, "duration": 1}},
                  {"objects": [{}]}, {"objects": [{"type": "fog", "rate": 1}]},
                  {"objects": [{"type": "emitter", "lifetime": {"curve": [[0, 1]]}}]},
                  {"objects": [{"type": "emitter", "color": {"random": ["#ff0000", "red"]}}]},
                  {"materials": {"a": {"fragment": "a.fsh"}}}]:
        assert not validator.is_valid(wrong)
        brazier.refusal(wrong)


def test_the_reference_page_is_up_to_date(brazier):
    page = (brazier.root / "docs/reference.md").read_text(encoding="utf-8")
    assert page == brazier("schema", "--markdown", encoding="utf-8").stdout, "run: make reference"

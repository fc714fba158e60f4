"""World files, seen through a parallel camera so that each block covers known pixels."""

import csv
import gzip
import json
import random
import re
import zipfile

import numpy as np
import pytest
import world_files as files
from PIL import Image

RED, GREEN, BLUE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0)
PIXELS = 16  # for each block

# No turn or mirror image of this is like it: red lies east, green up and blue south.
CORNER = {(2, 0, 0): "minecraft:red_wool", (0, 1, 0): "minecraft:lime_wool",
          (0, 0, 3): "minecraft:blue_wool"}
CORNER_SIZE = (3, 2, 4)
PURE = {"red_wool": {"color": [1, 0, 0]}, "minecraft:lime_wool": {"color": [0, 1, 0]},
        "blue_wool": {"color": [0, 0, 1]}}


def world(brazier, data, name="world.schem", **keys):
    (brazier.folder / name).write_bytes(data)
    return {"world": {"file": name, "ambient": [1, 1, 1], "face_shade": False, **keys}}


def look(brazier, scene, blocks, above, *arguments):
    """From above, X runs right and Z down. From the south, X runs right and Y up."""
    half = blocks / 2
    camera = ({"position": [half, 50, half], "look_at": [half, 0, half], "up": [0, 0, -1]}
              if above else {"position": [half, half, 50], "look_at": [half, half, 0]})
    return brazier.render({**scene, "camera": {**camera, "ortho_height": blocks},
                           "render": {"size": [blocks * PIXELS] * 2, "antialias": 1}},
                          *arguments)[..., :3]


def block_colors(picture):
    centres = picture[PIXELS // 2::PIXELS, PIXELS // 2::PIXELS]
    return {(int(x), int(row)): tuple(centres[row, x]) for row, x in np.argwhere(centres.any(2))}


def one_block(brazier, state, **keys):
    return world(brazier, files.schem((1, 1, 1), {(0, 0, 0): state}), **keys)


@pytest.mark.parametrize("name, data, palette", [
    ("v1.schem", files.schem(CORNER_SIZE, CORNER, 1), PURE),
    ("v2.schem", files.schem(CORNER_SIZE, CORNER), PURE),
    ("Château 城.SCHEM", files.schem(CORNER_SIZE, CORNER, 3), PURE),
    ("unpacked.schem", gzip.decompress(files.schem(CORNER_SIZE, CORNER)), PURE),
    ("a.litematic", files.litematic(files.region((5, -9, 2), CORNER_SIZE, CORNER)), PURE),
    ("back.litematic", files.litematic(files.region((0, 0, 0), CORNER_SIZE, CORNER, True)), PURE),
    ("two.litematic", files.litematic(
        files.region((-1, 0, 7), (1, 1, 1), {(0, 0, 0): "minecraft:blue_wool"}),
        files.region((-1, 0, 4), CORNER_SIZE, dict(list(CORNER.items())[:2]), True)), PURE),
    ("a.nbt", files.structure(CORNER_SIZE, CORNER), PURE),
    ("a.vox", files.vox(files.model((3, 4, 2), {(2, 3, 0): 1, (0, 3, 1): 2, (0, 0, 0): 3}),
                        files.colors(RED, GREEN, BLUE)), {}),
], ids=lambda value: value if isinstance(value, str) else "")
def test_no_format_is_turned_or_mirrored(brazier, name, data, palette):
    scene = world(brazier, data, name, palette=palette)
    assert brazier.inspect(scene)["world"] == {"size": [3, 2, 4], "blocks": 3, "file_blocks": 3}
    assert block_colors(look(brazier, scene, 4, True)) == {(2, 0): RED, (0, 0): GREEN, (0, 3): BLUE}
    assert block_colors(look(brazier, scene, 4, False)) == {(2, 3): RED, (0, 2): GREEN,
                                                            (0, 3): BLUE}


@pytest.mark.parametrize("write", [
    files.schem, files.structure, lambda *made: files.litematic(files.region((0, 0, 0), *made))])
def test_large_palettes_cross_bytes_and_longs(brazier, write):
    places = [(x, 0, z) for x in range(17) for z in range(17)]
    random.Random(1).shuffle(places)
    colors = {at: (i % 255 + 1, i // 255, 7) for i, at in enumerate(places)}
    names = {at: "mod:%02x%02x%02x" % color for at, color in colors.items()}
    palette = {name: {"color": "#" + name[4:]} for name in names.values()}
    scene = world(brazier, write((17, 1, 17), names), palette=palette)
    assert block_colors(look(brazier, scene, 17, True)) == {
        (x, z): color for (x, _, z), color in colors.items()}


def test_vox_scene_graph_turns_moves_and_hides(brazier):
    bar = files.model((3, 1, 1), {(0, 0, 0): 1, (1, 0, 0): 2, (2, 0, 0): 3})
    quarter_turn = str(1 | 0 << 2 | 1 << 4)  # takes +X to +Y, which is north
    scene = world(brazier, files.vox(
        bar, files.colors(RED, GREEN, BLUE), files.transform(0, 1), files.group(1, 2, 3, 4, 5),
        files.transform(2, 6), files.transform(3, 6, _t="4 2 0", _r=quarter_turn),
        files.transform(4, 6, hidden="1", _t="0 1 0"), files.transform(5, 6, layer=7, _t="0 2 0"),
        files.shape(6, 0), files.chunk("LAYR", files.ints(7) + files.pairs(_hidden="1"))), "a.vox")
    assert block_colors(look(brazier, scene, 5, True)) == {
        (0, 3): RED, (1, 3): GREEN, (2, 3): BLUE, (4, 2): RED, (4, 1): GREEN, (4, 0): BLUE}
    assert brazier.inspect(scene)["world"] == {"size": [5, 1, 4], "blocks": 6, "file_blocks": 12}


def test_vox_default_palette_and_emission(brazier):
    row = files.model((4, 1, 1), {(0, 0, 0): 36, (1, 0, 0): 2, (2, 0, 0): 226, (3, 0, 0): 255})
    scene = world(brazier, files.vox(row, files.material(36, _type="_emit", _emit="1")), "a.vox")
    assert block_colors(look(brazier, scene, 4, True)) == {
        (0, 0): RED, (1, 0): (255, 255, 204), (2, 0): (0, 238, 0), (3, 0): (17, 17, 17)}
    assert block_colors(look(brazier, scene, 4, True, "--set", "world.ambient=[0,0,0]")) == {
        (0, 0): RED}


@pytest.mark.parametrize("state, from_south", [
    ("oak_slab[type=bottom]", ".. ##"),
    ("oak_slab[type=top]", "## .."),
    ("oak_slab[type=double]", "## ##"),
    ("oak_stairs[facing=east,half=bottom,shape=straight]", ".# ##"),
    ("oak_stairs[facing=west,half=top,shape=straight]", "## #."),
    ("oak_stairs[facing=north,half=bottom,shape=outer_left]", "#. ##"),
    ("oak_stairs[facing=south,half=bottom,shape=outer_left]", ".# ##"),
    ("oak_stairs[facing=east,half=bottom,shape=inner_left]", "## ##"),
])
def test_slabs_and_stairs_are_half_blocks(brazier, state, from_south):
    solid = look(brazier, one_block(brazier, "minecraft:" + state), 1, False).any(2)
    cells = np.array([[mark == "#" for mark in row] for row in from_south.split()])
    assert (solid == cells.repeat(8, 0).repeat(8, 1)).all()


@pytest.mark.parametrize("state, columns, rows", [
    ("torch", (7, 8), (7, 8)),
    ("oak_fence[east=true,north=false]", (6, 15), (6, 9)),
    ("oak_door[facing=north,half=lower,hinge=left,open=false]", (0, 15), (13, 15)),
    ("oak_door[facing=north,half=lower,hinge=right,open=true]", (13, 15), (0, 15)),
    ("wall_torch[facing=east]", (0, 2), (7, 8)),
])
def test_small_things_cover_part_of_their_block(brazier, state, columns, rows):
    scene = one_block(brazier, "minecraft:" + state)
    down, across = np.nonzero(look(brazier, scene, 1, True).any(2))
    assert ((across.min(), across.max()), (down.min(), down.max())) == (columns, rows)


@pytest.mark.parametrize("state, palette, passes", [
    ("glass", {}, True), ("poppy", {}, True), ("barrier", {}, True), ("oak_leaves", {}, False),
    ("oak_door[facing=north]", {}, False), ("glass", {"glass": {"occludes": True}}, False),
    ("glass", {"glass": {"color": [1, 0, 0]}}, True)])
def test_what_lets_light_through(brazier, state, palette, passes):
    scene = one_block(brazier, "minecraft:" + state, palette=palette, ambient=[0, 0, 0],
                      fill=[{"min": [-1, -1, -2], "max": [2, 2, -1], "block": "wall"}])
    scene["world"]["palette"] = {**palette, "wall": {}}
    scene["objects"] = [{"type": "point_light", "position": [0.5, 0.5, 3], "source_radius": 0}]
    scene["camera"] = {"position": [0.5, 0.5, -0.5], "fov": 5}
    scene["render"] = {"size": [4, 4]}
    assert brazier.render(scene)[..., :3].any() == passes


def test_fills_and_position_combine_with_the_file(brazier):
    scene = world(brazier, files.schem(CORNER_SIZE, CORNER), file_position=[1, 0, 1],
                  palette={**PURE, "mark": {"color": [1, 1, 0]}},
                  fill=[{"min": [0, 0, 0], "max": [1, 1, 1], "block": "mark"},
                        {"min": [3, 0, 0], "max": [9, 1, 9], "block": "air"}])
    assert block_colors(look(brazier, scene, 5, True)) == {
        (0, 0): (255, 255, 0), (1, 1): GREEN, (1, 4): BLUE}


def test_unknown_blocks_and_idle_overrides_are_named(brazier):
    scene = brazier.scene(one_block(brazier, "mod:gadget"))
    assert "unknown blocks are grey: mod:gadget;" in brazier("validate", scene).stderr
    assert "mod:gadget" in brazier.refusal(scene, "--strict")
    brazier("validate", scene, "--strict", "--set", "world.palette.mod:gadget.color=#ff0000")
    assert 'did you mean "mod:gadget"?' in brazier.refusal(
        scene, "--set", "world.palette.mod:gadet.color=#ff0000")
    scene = brazier.scene(one_block(brazier, "minecraft:stone", palette={"stine": {}}))
    assert 'no block "stine"' in brazier("validate", scene).stderr


@pytest.mark.parametrize("zipped", [False, True])
def test_assets_give_real_textures(brazier, zipped):
    def texture(name, *frames):
        path = brazier.folder / "pack/assets" / name.replace(":", "/textures/block/")
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.uint8([[color] for color in frames])).save(f"{path}.png")

    texture("minecraft:oak_planks", RED)
    texture("minecraft:oak_log", GREEN)
    texture("minecraft:oak_log_top", BLUE)
    texture("minecraft:lava_still", (9, 9, 9), BLUE)
    texture("minecraft:oak_leaves", (128, 128, 128))
    texture("mod:casing", (255, 255, 0))
    model = brazier.folder / "pack/assets/mod/models/block/gadget.json"
    model.parent.mkdir(parents=True)
    model.write_text(json.dumps({"textures": {"all": "mod:block/casing"}}))
    with zipfile.ZipFile(brazier.folder / "pack.zip", "w") as pack:
        for path in (brazier.folder / "pack").rglob("*.*"):
            pack.write(path, path.relative_to(brazier.folder / "pack"))

    states = ["oak_slab[type=double]", "oak_log[axis=y]", "lava", "mod:gadget", "oak_leaves"]
    scene = world(brazier, files.schem((5, 1, 1), {(x, 0, 0): s for x, s in enumerate(states)}))
    options = ("--strict", "--assets", "pack.zip" if zipped else "pack")
    sides = list(block_colors(look(brazier, scene, 5, False, *options)).values())
    assert sides[:4] == [RED, GREEN, (18, 18, 18), (255, 255, 0)]  # lava glows
    assert sides[4][1] > 1.5 * sides[4][0] > 0
    assert block_colors(look(brazier, scene, 5, True, *options))[1, 0] == BLUE


def test_a_damaged_block_model_is_named(brazier):
    model = brazier.folder / "assets/minecraft/models/block/stone.json"
    model.parent.mkdir(parents=True)
    scene = brazier.scene(one_block(brazier, "minecraft:stone"))
    model.write_text('{\r\n"textures": {}}', encoding="utf-8-sig")
    brazier("validate", scene, "--strict")
    model.write_text('{"textures": ')
    assert "left out the model minecraft/models/block/stone.json" in brazier.refusal(
        scene, "--strict")


@pytest.mark.parametrize("megabytes", [65, 129])
def test_a_file_that_unpacks_to_a_great_deal_is_read_whole(brazier, megabytes):
    padding = {"Biomes": bytes(megabytes << 20), "Notes": ["seven.."] * 120_000}
    scene = world(brazier, files.schem(CORNER_SIZE, CORNER, **padding))
    assert brazier.inspect(scene)["world"]["blocks"] == 3


def test_a_fill_across_chunks_keeps_what_the_file_has_in_each(brazier):
    blocks = {(x, 1, 0): "minecraft:stone" for x in (0, 40, 41, 100, 101, 102)}
    scene = world(brazier, files.schem((192, 2, 1), blocks))
    scene["world"].update(palette={"a": {}},
                          fill=[{"min": [0, 0, 0], "max": [192, 1, 1], "block": "a"}])
    assert brazier.inspect(scene)["world"]["blocks"] == 192 + 6


ONE_VOXEL = files.model((1, 1, 1), {(0, 0, 0): 1})


@pytest.mark.parametrize("data, cause", [
    (files.schem(CORNER_SIZE, CORNER, BlockData=bytes(5)), "too few blocks"),
    (files.schem(CORNER_SIZE, CORNER, BlockData=bytes(25)), "too many blocks"),
    (files.schem(CORNER_SIZE, CORNER, BlockData=bytes([9] * 24)), "number 9 is not in its palette"),
    (files.schem(CORNER_SIZE, CORNER, Version=4), "version 4"),
    (files.schem((1, 1, 1), {}, Width=files.Short(65535), Length=files.Short(65535)),
     "65535x1x65535 blocks, past the limit"),
    (files.schem((1, 1, 1), {}, Palette={f"stone[n={i}]": i for i in range(60001)}),
     "limit of 60000 different block states"),
    (files.nbt({"Materials": "Alpha"}), "save it again as .schem"),
    (files.nbt({"Data": {}}), "not a schematic or a structure"),
    (files.structure((1, 1, 1), CORNER), "outside the structure's size"),
    (files.litematic({**files.region((0, 0, 0), CORNER_SIZE, CORNER),
                      "BlockStates": files.Longs()}), "too few blocks"),
    (files.vox(ONE_VOXEL)[:-3], "ends too early"),
    (files.vox(), "no voxels"),
    (files.vox(ONE_VOXEL, files.transform(0, 0)), "limit of 256 levels"),
    (files.vox(ONE_VOXEL, *[files.group(i, i + 1, i + 1) for i in range(60)], files.shape(60, 0)),
     "1048576 nodes"),
    (files.vox(ONE_VOXEL, files.transform(0, 1), files.shape(1, 5)), "no model number 5"),
    (files.vox(ONE_VOXEL, files.group(0, 1, 2), files.shape(1, 0),
               files.transform(2, 1, _t="2000000000 0 0")), "past the limit"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_damaged_and_oversized_files_are_refused(brazier, data, cause):
    message = brazier.refusal(world(brazier, data))
    assert cause in message and "world.schem" in message


def test_other_programs_worlds_match_their_stated_facts(brazier, samples):
    with open(samples / "SOURCES.tsv", encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t")
                if re.match("(vox|schem|litematic|nbt)/", row["file"])]
    assert rows
    for row in rows:
        facts = dict(fact.split("=", 1) for fact in row["facts"].split() if "=" in fact)
        size = [int(side) for side in facts.get("occupied_extent", facts.get("size")).split("x")]
        if row["file"].startswith("vox"):
            size = [size[0], size[2], size[1]]
        stored = int(facts.get("instanced_voxels") or facts.get("voxels") or facts["solid"])
        found = brazier.inspect(samples / row["file"], "--strict")["world"]
        assert (found["size"], found["file_blocks"]) == (size, stored), row["file"]
        if facts.get("hidden_instances", "0") == "0":
            assert found["blocks"] == int(facts.get("occupied_cells", stored)), row["file"]

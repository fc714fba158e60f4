"""Input that would take all the memory there is, and machines that have too little."""

import gzip
import struct

import pytest
import world_files
from PIL import Image

MAIN = "out vec4 c; void main() { float x = gl_FragCoord.x; %s; c = vec4(x); }\n"
PASS = {"render": {"size": [8, 8], "frames": 1, "post": [{"fragment": "a.fsh"}]}}


def chain(first, link, length=40):
    return "".join(f"#define {line}\n" for line in
                   [first, *(link.format(i + 1, i) for i in range(length))])


@pytest.mark.parametrize("macros, use", [
    (chain("A0 x++;", "A{0} A{1} A{1}"), "A40"),
    (chain("A0", "A{0} A{1} \\\n A{1}"), "A40"),
    (chain("A0(a) a a", "A{0}(a) A{1}(A{1}(a))", 6), "A6(x++;)"),
    (chain("A0 x++;", "A{0} A{1}", 5000), "A5000"),
    ("#define TWICE(a) a a\n#define T TWICE\n", "T(" * 40 + "x++;" + ")" * 40),
    ("#define JOIN(a, b) a ## b\n" + chain("A0 x++;", "A{0} A{1} A{1}"), "JOIN(A, 40)"),
], ids=["doubling", "empty", "arguments", "long", "renamed", "pasted"])
def test_macros_are_bounded(brazier, within, macros, use):
    (brazier.folder / "a.fsh").write_text(macros + MAIN % use)
    message = within(200, "validate", brazier.scene(PASS), status=2).stderr
    assert "a.fsh: its macros expand past the limit of 2 MB" in message


def test_macros_within_the_limit_expand(brazier):
    macros = chain("A0 x += 1.0 / 1024.0;", "A{0} A{1} A{1}") + "#define x x\n"
    (brazier.folder / "a.fsh").write_text(macros + MAIN % "x = 0.0; A10")
    assert (brazier.render(PASS) == 255).all()


@pytest.mark.parametrize("name, scene", [
    ("a.json", "a.json"), ("a.fsh", PASS),
    ("a.obj", {"objects": [{"type": "mesh", "mesh": "a.obj"}]})])
def test_long_text_is_refused_unread(brazier, within, name, scene):
    with open(brazier.folder / name, "wb") as sparse:
        sparse.truncate((128 << 20) + 1)
    message = within(100, "validate", brazier.scene(scene), status=2).stderr
    assert f"{name}: larger than the limit of 128 MB" in message


def objects(*listed):
    return {"objects": list(listed)}


def group(children, **keys):
    return {"type": "group", "children": children, **keys}


def nested(depth, children):
    return nested(depth - 1, [group(children)]) if depth else objects(*children)


def includes(count, file):
    return objects(*[{"type": "include", "file": file}] * count)


FOG = {"type": "fog"}
FILL = {"min": [0.5, 0.5, 0.5], "max": [2047.5, 255.5, 2047.5], "block": "a"}
EASED = {"keys": [[0, 1]] * 200_000, "ease": "sine_in_out"}
STARTER = {"type": "emitter", "sub_emitters": [{"emitter": "all"}]}
FORMULAS = {"type": "emitter", "size": {"add": [{"expression": "1+" * 499 + "1"}] * 100}}
CURVE = {"type": "emitter", "size": {"keys": [[0, 1, "sine_in_out"]] * 1000}}
WORLD = [2048, 256, 2048]
WALLS = [{"min": [at * (i == axis) for i in range(3)], "block": "abc"[axis],
          "max": [at + 1 if i == axis else WORLD[i] for i in range(3)]}
         for axis in range(3) for at in range(0, WORLD[axis], 7)]

# The last file is the scene, and the others are what it names.
TOO_MUCH = {
    "100000 objects": [objects(*[FOG] * 100_001)],
    "64 objects within objects": [nested(200, [FOG] * 50_000)],
    "2048 bytes": [objects(group([FOG] * 9000, name="a" * 100_000))],
    "2048 bytes\n": [objects(*[FOG] * 99_999, {**FOG, "name": "a" * 2049})],
    "1024 MB": [objects({"type": "emitter", "size": EASED})],
    "1024 MB in": [objects(*[FORMULAS] * 230)],
    "1024 MB in memory": [objects(*[CURVE] * 140, *[FOG] * 90_000)],
    "1024 MB in memory\n": [objects(FORMULAS), includes(230, "0.json")],
    "10000000 objects": [objects(*[STARTER] * 3200,
                                 group([{"type": "emitter"}] * 3200, name="all"))],
    "16000000 triangles": [objects(*[{"type": "mesh", "mesh": "builtin:sphere"}] * 17_000)],
    "4294967296": [{"world": {"palette": {"a": {}}, "fill": [FILL] * 5}}],
    "12000000 faces": [{"world": {"palette": {"a": {}, "b": {}, "c": {}}, "fill": WALLS}}],
    "86400 s": [{"render": {"frames": 1000, "fps": 0.01}}],
    "16 includes": [{}] + [includes(1, f"{i}.json") for i in range(17)],
    "100000 objects\n": [{}] + [includes(3, f"{i}.json") for i in range(16)],
    "20000000 values": [objects({"type": "emitter", "particles": [{}] * 100_000}),
                        includes(201, "0.json")],
    "20000000 values and 128 MB": [objects({**FOG, "comment": "a" * 10**6}),
                                   includes(135, "0.json")],
    "1000\n": [{}, objects({"type": "include", "file": "0.json",
                           "set": {str(i): 0 for i in range(1001)}})],
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_what_multiplies_is_refused_before_it_does(brazier, within, limit):
    paths = [brazier.scene(scene, f"{i}.json") for i, scene in enumerate(TOO_MUCH[limit])]
    assert f"the limit of {limit}" in within(200, "validate", paths[-1], status=2).stderr


def test_too_many_texels_are_refused_undecoded(brazier, within):
    Image.new("1", (8192, 8192)).save(brazier.folder / "a.png")
    scene = {"materials": {str(i): {"texture": "./" * i + "a.png"} for i in range(5)}}
    message = within(200, "validate", brazier.scene(scene), status=2).stderr
    assert "materials.4.texture: the scene's textures are past the limit of 268435456" in message


def test_too_many_tags_are_refused_while_packed(brazier, within):
    _, block = world_files.nbt_tag({"pos": [0, 0, 0], "state": 0})
    count = 5_600_000
    with gzip.open(brazier.folder / "a.nbt", "wb", compresslevel=1) as file:
        file.write(b"\x0a\0\0\x09\0\x06blocks\x0a" + struct.pack(">i", count))
        file.writelines([block * 1000] * (count // 1000) + [b"\0"])
    message = within(200, "validate", "a.nbt", status=2).stderr
    assert "a.nbt: more than the limit of 16777216 NBT tags" in message


def test_chunks_that_are_cut_alike_share_their_memory(brazier, within):
    floor = {"min": [0, 0, 0], "max": [4096, 1, 4096], "block": "a"}
    within(200, "validate", brazier.scene({"world": {"palette": {"a": {}}, "fill": [floor]}}),
           status=0)


def test_deep_objects_take_little_more_than_shallow_ones(brazier, within):
    within(200, "validate", brazier.scene(nested(63, [FOG] * 10_000)), status=0)


@pytest.mark.parametrize("scene", [
    {"render": {"frames": 1}, "objects": [{"type": "emitter", "bursts": [{"count": 5_000_000}]}]},
    {"render": {"frames": 1, "size": [16000, 16000]}},
    {"comment": [0] * 2_000_000},
    PASS,
], ids=["particles", "picture", "json", "shader"])
def test_running_out_of_memory_is_status_3(brazier, within, scene):
    (brazier.folder / "a.fsh").write_text(MAIN % ("if (x > 1.) x++;" * 24_000))
    process = within(80, "render", brazier.scene(scene), "--threads", 1, status=3)
    assert "out of memory" in process.stderr

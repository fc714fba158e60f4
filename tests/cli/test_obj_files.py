"""An OBJ file and what it names, from the disk to the picture."""

import numpy as np
import pytest
from PIL import Image

OBJ = """mtllib paint.mtl
v -1 -1 0
v 1 -1 0
v 1 1 0
v -1 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
usemtl poster
f 1/1 2/2 3/3 4/4
"""
MTL = "newmtl poster\nKd 1 1 0.2\nmap_Kd -s 1 1 1 maps\\four colours.png\n"


def test_a_texture_lies_the_right_way_up_under_its_materials_colour(brazier):
    texels = np.uint8([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]])
    (brazier.folder / "art/maps").mkdir(parents=True)
    Image.fromarray(texels).save(brazier.folder / "art/maps/four colours.png")
    (brazier.folder / "art/POSTER.OBJ").write_text(OBJ, newline="\r\n")
    (brazier.folder / "art/paint.mtl").write_text(MTL, encoding="utf-8-sig")
    picture = brazier.render({
        "render": {"size": [8, 8], "antialias": 1},
        "camera": {"position": [0, 0, 5], "ortho_height": 2},
        "world": {"ambient": [1, 1, 1], "face_shade": False},
        "objects": [{"type": "mesh", "mesh": "art/POSTER.OBJ", "filter": "nearest"}]}, "--strict")
    assert picture[2::4, 2::4, :3].tolist() == [[[255, 0, 0], [0, 255, 0]],
                                                [[0, 0, 51], [255, 255, 51]]]


def mesh_scene(brazier, obj):
    (brazier.folder / "a.obj").write_text(obj, encoding="utf-8")
    return brazier.scene({"objects": [{"type": "mesh", "mesh": "a.obj"}]})


@pytest.mark.parametrize("line, lost", [
    ("d 0.5", "transparency"), ("Tr 0.5", "transparency"), ("bump b.png", "bump"),
    ("map_Ks s.png", "map_Ks"), ("map_Kd -o 0.5 0 0 t.png", "the texture's scale and offset"),
    ("d 1\nTr 0\nTr 1\nmap_Ka a.png", None)])
def test_what_a_material_loses_is_named(brazier, line, lost):
    (brazier.folder / "paint.mtl").write_text("newmtl poster\n" + line)
    warnings = brazier("validate", mesh_scene(brazier, OBJ)).stderr
    assert f"paint.mtl:2: left out {lost}" in warnings if lost else not warnings


def test_naming_a_texture_twice_does_not_get_it_past_the_limit(brazier):
    Image.new("1", (8192, 8192)).save(brazier.folder / "0.png")
    header = (brazier.folder / "0.png").read_bytes()[:100]
    for i in range(4):
        (brazier.folder / f"{i}.png").write_bytes(header)
    Image.new("RGB", (1, 1)).save(brazier.folder / "4.png")
    (brazier.folder / "paint.mtl").write_text(
        "".join(f"newmtl m{i}\nmap_Kd {min(i, 4)}.png\n" for i in range(6)))
    obj = OBJ + "".join(f"usemtl m{i}\nf 1 2 3\n" for i in range(6))
    assert "paint.mtl:12: left out the texture" in brazier.refusal(mesh_scene(brazier, obj))


def test_each_undefined_material_is_named(brazier):
    (brazier.folder / "paint.mtl").write_text("")
    warnings = brazier("validate", mesh_scene(brazier, OBJ + "usemtl 木\nf 1 2 3")).stderr
    assert '"poster"' in warnings and '"木"' in warnings


def test_joined_files_may_name_their_libraries_again_and_again(brazier):
    (brazier.folder / "paint.mtl").write_text("")
    (brazier.folder / "Größe 2.MTL").write_text("newmtl poster")
    brazier("validate", mesh_scene(brazier, (OBJ + "mtllib Größe 2.MTL # more\n") * 40), "--strict")


@pytest.mark.parametrize("make, cause", [
    (lambda: "f 1 2 3 4 1 2 3 4 1 2\n" * 500000, "limit of 4000000 triangles"),
    (lambda: "f" + " 1" * 1025, "limit of 1024 corners"),
    (lambda: "".join(f"mtllib {i}.mtl\n" for i in range(64)), "limit of 64 MTL files"),
    (lambda: "", "paint.mtl: larger than the limit of 128 MB")])
def test_limits_are_named(brazier, make, cause):
    with open(brazier.folder / "paint.mtl", "wb") as library:
        library.truncate(129 << 20)
    assert cause in brazier.refusal(mesh_scene(brazier, OBJ + make()))

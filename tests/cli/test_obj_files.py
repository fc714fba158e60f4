"""An OBJ file and what it names, from the disk to the picture."""

import numpy as np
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

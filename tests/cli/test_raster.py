"""The rasteriser: coverage, antialiasing, textures, sprites, the world's look and debug views."""

import numpy as np
import pytest
import reference
from PIL import Image
from test_lighting import assert_close, box, from_above, pillars, stage

SAMPLES = [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)]


def bright(scene):
    scene["world"]["ambient"] = [1, 1, 1]
    return scene


def cards(particles, material=None, **keys):
    """One emitter, and materials for it."""
    return {"materials": {"m": {"texture": "builtin:square", **(material or {})}},
            "objects": [{"type": "emitter", "material": "m", "particles": particles, **keys}]}


def facing_front(size=(32, 32), **render):
    """One pixel to a block, looking along -Z."""
    return {"render": {"size": list(size), "antialias": 1, **render},
            "camera": {"position": [0, 0, 20], "look_at": [0, 0, 0], "ortho_height": size[1]}}


@pytest.mark.parametrize("camera", [
    {"position": [6.1, 3.3, 7.2], "look_at": [0, 0, 0]},
    {"position": [5.3, 0.3, 5.6], "look_at": [-3, 0.2, -1], "fov": 110},
    {"position": [12, 9, 10.3], "look_at": [0, 0, 0], "ortho_height": 9}])
@pytest.mark.parametrize("antialias", [1, 4])
def test_every_sample_sees_the_nearest_face(brazier, camera, antialias):
    scene = bright(stage([], pillars(np.random.default_rng(7), 40), (131, 77), camera,
                         antialias=antialias))
    offsets = SAMPLES if antialias == 4 else [(0.5, 0.5)]
    expected = np.mean([reference.render(scene, offset=offset) for offset in offsets], axis=0)
    assert_close(brazier.render(scene), expected, share=0.003 * antialias)


@pytest.mark.parametrize("around", ["block", "mesh"])
def test_a_camera_sees_out_of_what_it_is_in(brazier, around):
    scene = bright(stage([], pillars(np.random.default_rng(7), 10)))
    expected = reference.render(scene)
    if around == "block":
        scene["world"]["fill"].append(box([1, 4, 8], [2, 6, 10]))
    else:
        scene["objects"].append({"type": "mesh", "mesh": "builtin:sphere", "scale": 2,
                                 "position": scene["camera"]["position"]})
    assert_close(brazier.render(scene), expected)


def test_no_cracks_between_faces_of_different_sizes(brazier):
    rng = np.random.default_rng(1)
    scene = bright(stage([], size=(300, 200), antialias=16, background=[0, 0, 0],
                         camera={"position": [0.3, 3, 2.1], "look_at": [0, 0, 0], "fov": 50}))
    scene["world"]["palette"]["c"] = scene["world"]["palette"]["b"]
    scene["world"]["fill"] += [{**box([x, -1, z], [x + 0.5, 0, z + 1]), "block": "c"}
                               for x, z in (rng.integers(-8, 8, (60, 2)) / 2).tolist()]
    assert np.ptp(brazier.render(scene)[..., 2]) <= 1


def test_antialiased_edges_of_shadows_stay_dark(brazier):
    light = {"type": "point_light", "position": [0.5, 0.7, -3], "intensity": 500}
    camera = {"position": [0.9, 0.6, 3], "look_at": [0.5, 0, 1], "fov": 12}
    scene = stage([light], [box([-1, 0, 0], [2, 3, 1])], camera=camera, antialias=4)
    scene["world"]["ambient"] = [0, 0, 0]
    assert brazier.render(scene)[..., :3].max() == 0


@pytest.mark.parametrize("eye, up, key", [
    ([0, 0, 1], [0, 1, 0], "texture"), ([0, 0, -1], [0, 1, 0], "texture"),
    ([1, 0, 0], [0, 1, 0], "texture"), ([-1, 0, 0], [0, 1, 0], "texture"),
    ([0, 1, 0], [0, 0, -1], "top_texture"), ([0, -1, 0], [0, 0, 1], "bottom_texture")])
def test_each_face_shows_its_texture_upright(brazier, eye, up, key):
    texels = np.random.default_rng(2).integers(0, 256, (4, 4, 3), np.uint8)
    Image.fromarray(texels).save(brazier.folder / "face.png")
    camera = {"position": (0.5 + 5 * np.array(eye)).tolist(), "look_at": [0.5] * 3, "up": up,
              "ortho_height": 1}
    scene = bright(stage([], size=(4, 4), camera=camera, block={key: "face.png"}))
    scene["world"].update(fill=[box([0, 0, 0], [1, 1, 1])], face_shade=False)
    assert (brazier.render(scene)[..., :3] == texels).all()


def test_cut_out_blocks_show_what_is_behind(brazier):
    holes = np.indices((4, 4)).sum(0) % 2 == 0
    texels = np.where(holes[..., None], 0, [255, 0, 0, 255]).astype(np.uint8)
    Image.fromarray(texels).save(brazier.folder / "leaf.png")
    scene = bright(stage([], size=(8, 8), camera=from_above(2), block={"color": [0, 0, 1]}))
    scene["world"]["palette"]["leaf"] = {"texture": "leaf.png", "cutout": True}
    scene["world"]["fill"].append({**box([-1, 0, -1], [1, 1, 1]), "block": "leaf"})
    expected = np.where(np.tile(holes, (2, 2))[..., None], [0, 0, 255], [255, 0, 0])
    assert (brazier.render(scene)[..., :3] == expected).all()


def test_emission_sky_and_distance_fog(brazier):
    scene = stage([], block={"color": [0, 0, 0], "emission": [0.8, 0.2, 0]},
                  camera={"position": [0, 1, 7], "look_at": [0, 1.5, 0], "fov": 80})
    sky = {"zenith": [0, 0, 1], "horizon": [0, 1, 0], "ground": [0.5, 0.5, 0.5]}
    scene["world"].update(sky=sky, distance_fog={"start": 2, "end": 12})
    origin, direction = reference.rays(scene)
    height = direction[..., 1:2]
    pole = np.where(height > 0, sky["zenith"], sky["ground"])
    behind = pole + (sky["horizon"] - pole) * (1 - abs(height))**3
    distance = reference.first_hit(scene["world"]["fill"], origin, direction)[0][..., None]
    share = reference.sat((distance - 2) / 10)
    assert_close(brazier.render(scene), (1 - share) * [0.8, 0.2, 0] + share * behind)


def test_ambient_occlusion_fades_over_half_a_block(brazier):
    scene = bright(stage([], [box([-8, 0, -8], [0, 1, 8])], (16, 16), from_above(2),
                         block={"color": [1, 1, 1]}))
    scene["world"]["ambient_occlusion"] = True
    expected = 255 * np.minimum(0.5 + (np.arange(8) + 0.5) / 8, 1)
    assert abs(brazier.render(scene)[5, 8:, 0] - expected).max() <= 0.6


def test_a_hidden_world_hides_particles_and_catches_light(brazier):
    light = {"type": "point_light", "position": [0, 1, 0], "range": 3}
    scene = stage([light], camera=from_above(), background=[0, 0, 0.2])
    hidden_card = cards([{"position": [0, -0.5, 0], "size": 30}])
    lit = reference.render({**scene, "world": {**scene["world"], "ambient": [0, 0, 0]}})
    scene["world"]["visible"] = False
    scene.update(materials=hidden_card["materials"], objects=[light, *hidden_card["objects"]])
    assert_close(brazier.render(scene), [0, 0, 0.2] + lit * [1, 1, 0.8])


def test_sprites_blend_by_layer_then_depth_then_birth(brazier):
    rng = np.random.default_rng(3)
    particles = [{"position": [*rng.integers(-40, 40, 2).tolist(), int(rng.integers(4))],
                  "size": 2 * int(rng.integers(1, 20)), "color": rng.random(4).tolist()}
                 for _ in range(300)]
    scene = {**facing_front((100, 90)), **cards(particles[100:], layer=1)}
    scene["objects"] += cards(particles[:100])["objects"]
    x, y = np.meshgrid(np.arange(100) - 49.5, 44.5 - np.arange(90))
    color = np.zeros((90, 100, 3))
    for layer in (particles[:100], particles[100:]):
        for p in sorted(layer, key=lambda p: p["position"][2]):
            across, up, _ = p["position"]
            inside = np.maximum(abs(x - across), abs(y - up)) < p["size"] / 2
            color += (p["color"][:3] - color) * p["color"][3] * inside[..., None]
    assert_close(brazier.render(scene), color, share=0)


@pytest.mark.parametrize("size, angle", [(0.4, 0), (1.7, 0), (9.3, 0), (12, 30)])
def test_an_antialiased_sprite_covers_its_area(brazier, size, angle):
    scene = {**facing_front(antialias=4),
             **cards([{"position": [0.3, 0.15, 0], "size": size}], angle=angle)}
    assert brazier.render(scene)[..., 0].sum() / 255 == pytest.approx(size**2, rel=0.02)


def test_sprites_turn_counter_clockwise(brazier):
    texels = np.random.default_rng(4).integers(0, 256, (8, 8, 3), np.uint8)
    Image.fromarray(texels).save(brazier.folder / "card.png")
    scene = {**facing_front((8, 8)), **cards([{"size": 8}], {"texture": "card.png"}, angle=90)}
    assert abs(brazier.render(scene)[..., :3] - np.rot90(texels)).max() <= 1


def test_mipmaps_average_what_linear_filtering_aliases(brazier):
    stripes = np.tile(np.arange(256) // 2 % 2 * 255, (256, 1)).astype(np.uint8)
    Image.fromarray(stripes).save(brazier.folder / "stripes.png")
    spread = {}
    for name in ("linear", "mipmap"):
        material = {"texture": "stripes.png", "filter": name}
        picture = brazier.render({**facing_front((22, 22)), **cards([{"size": 23}], material)})
        spread[name] = abs(picture[..., 0] - 127.5).max()
    assert spread["mipmap"] <= 1 and spread["linear"] > 100


def half_wall(**keys):
    """Blue, and ending in the middle of column 16 of facing_front()."""
    return {"ambient": [1, 1, 1], "face_shade": False, "palette": {"b": {"color": [0, 0, 1]}},
            "fill": [box([-20, -20, 0], [0.5, 20, 1])], **keys}


def test_layers_behind_an_antialiased_edge_leave_it_smooth(brazier):
    smoke = [{"position": [0, 0, -1 - i / 10], "size": 40, "color": [1, 0, 0, 0.5]}
             for i in range(16)]
    scene = {**facing_front(antialias=4), **cards(smoke), "world": half_wall()}
    assert abs(brazier.render(scene)[9, 15:18, :3]
               - [[0, 0, 255], [127.5, 0, 127.5], [255, 0, 0]]).max() <= 0.5


@pytest.mark.parametrize("material, depth, layer, over_wall", [
    ({}, 2, 1, [0, 0.6, 0.4]),
    ({"blend": "additive"}, 2, 1, [0, 0.6, 1]),
    ({"type": "modular"}, 2, 1, [0, 0.6, 0.4]),
    ({"depth_test": False}, -2, 0, [0, 0.6, 0.4])])
def test_an_antialiased_edge_keeps_what_covers_it_when_more_is_drawn_behind(
        brazier, material, depth, layer, over_wall):
    first = cards([{"position": [0, 0, depth], "size": 40, "color": [0, 1, 0, 0.6]}], material)
    second = cards([{"position": [0, 0, -1], "size": 40, "color": [1, 0, 0]}], layer=layer)
    scene = {**facing_front(antialias=4), **first, "world": half_wall()}
    scene["materials"]["plain"] = second["materials"]["m"]
    scene["objects"].append({**second["objects"][0], "material": "plain"})
    expected = 255 * np.linspace(over_wall, [1, 0, 0], 3)
    assert abs(brazier.render(scene)[9, 15:18, :3] - expected).max() <= 0.51


@pytest.mark.parametrize("kind", ["texture", "modular"])
@pytest.mark.parametrize("opacity", [1, 0.6])
def test_the_antialiased_edge_of_a_holdout_leaves_no_dark_fringe(brazier, kind, opacity):
    card = cards([{"position": [0, 0, -1], "size": 40, "color": [1, 1, 1, opacity]}],
                 {"type": kind})
    scene = {**facing_front(antialias=4, background="transparent"), **card,
             "world": half_wall(visible=False)}
    row = brazier.render(scene)[9]
    assert row[15:18, 3] == pytest.approx(255 * opacity * np.array([0, 0.5, 1]), abs=0.5)
    assert row[16:, :3].min() == 255


@pytest.mark.parametrize("size", [[0.2, 0.2], [0.2, 20]])
def test_a_tiny_sprite_takes_nothing_from_other_flipbook_frames(brazier, size):
    texels = np.full((64, 64, 3), (255, 0, 0), np.uint8)
    texels[16:32, 32:48] = (0, 255, 0)
    Image.fromarray(texels).save(brazier.folder / "sheet.png")
    card = cards([{"position": [0.5, 0.5, 0]}], {"texture": "sheet.png"}, size=size,
                 flipbook={"tiles": [4, 4], "frame": 6})
    picture = brazier.render({**facing_front(), **card})
    assert picture[15, 16, :3].tolist() == [0, 255, 0]


def test_lit_sprites_saturate_and_keep_the_hue(brazier):
    light = {"type": "point_light", "position": [3, 2, 2], "color": [1, 0.5, 0.1],
             "intensity": 60, "range": 40}
    scene = {**facing_front((96, 96)), **cards([{"size": 200, "color": [0.4, 0.4, 0.4]}],
                                               {"lit": 2}, fixed_light={"color": [0.2] * 3})}
    scene["camera"]["ortho_height"] = 30
    scene["objects"].append(light)
    energy = reference.arriving([], light, reference.rays(scene)[0] * [1, 1, 0])[0]
    peak = energy.max(-1, keepdims=True)
    assert_close(brazier.render(scene), 0.4 * (0.2 + 2 * energy * (1 - np.exp(-peak)) / peak),
                 share=0)


def test_debug_views(brazier):
    light = {"type": "point_light", "position": [-2, 2, 0], "source_radius": 0, "range": 30}
    scene = stage([light], [box([0, 0, -1], [1, 1, 1])], (64, 64), from_above())
    both = cards([{"position": [0, 3, 0], "size": 2}, {"position": [0, 4, 0], "size": 1}])
    scene.update(materials=both["materials"], objects=[light, *both["objects"]])

    def view(name):
        return brazier.render(scene, "--view", name)[..., :3]

    assert view("normals")[5, 5].tolist() == [128, 255, 128]
    assert view("depth")[5, 5, 0] == 85 and view("depth")[32, 34, 0] == 88
    assert view("shadows")[32, 45, 0] == 0 and view("shadows")[32, 20, 0] == 255
    assert view("light")[32, 16, 0] == pytest.approx(255 * (1 - np.exp(-2)), abs=1)
    assert view("clusters")[5, 5].tolist() == [0, 0, 255]
    assert view("overdraw")[[5, 26, 32], [5, 26, 32]].tolist() \
        == [[0, 0, 0], [0, 0, 255], [0, 128, 255]]


@pytest.mark.parametrize("kind", ["texture", "modular"])
def test_an_alpha_over_one_fades_as_an_alpha_of_one_does(brazier, kind):
    scene = {**facing_front(), "world": {"distance_fog": {"start": 0, "end": 40}},
             **cards([{"size": 4}], {"type": kind, "color": [1, 1, 1, 3]})}
    assert abs(brazier.render(scene)[16, 16, 0] - 127.5) < 1


def test_ties_in_depth_go_by_object_order_among_very_many_objects(brazier):
    def card(material, color):
        return {"type": "emitter", "material": material, "particles": [{"size": 4, "color": color}]}

    square = {"texture": "builtin:square"}
    scene = {**facing_front(),
             "materials": {"plain": square, "rich": {**square, "type": "modular"}},
             "objects": [{"type": "group"}] * 66000 + [card("rich", [1, 0, 0]),
                                                       card("plain", [0, 1, 0])]}
    assert brazier.render(scene)[16, 16, :3].tolist() == [0, 255, 0]


@pytest.mark.parametrize("kinds", [("modular", "texture"), ("texture", "modular"),
                                   ("modular", "texture", "texture")])
def test_an_emitters_last_material_is_on_top(brazier, kinds):
    places = np.random.default_rng(3).uniform(-5, 5, (40, 3)).tolist()
    scene = {"render": {"size": [64, 64], "antialias": 1},
             "camera": {"position": [6.1, 9.3, 17.2], "look_at": [0, 0, 0], "fov": 40},
             **cards([{"position": place, "size": 1} for place in places])}
    scene["materials"] = {f"m{i}": {"type": kind, "texture": "builtin:square",
                                    "color": [1, 0, 0] if i < len(kinds) - 1 else [0, 1, 0]}
                          for i, kind in enumerate(kinds)}
    scene["objects"][0]["material"] = list(scene["materials"])
    picture = brazier.render(scene)
    assert (picture[..., 1] == 255).sum() > 400 and not picture[..., 0].any()

"""Materials and blends, against their formulas."""

import json

import numpy as np
import pytest
from PIL import Image

SIDE = 64
U, V = np.meshgrid(*2 * [(np.arange(SIDE) + 0.5) / SIDE])
POINTS = np.dstack([2 * U - 1, 1 - 2 * V, 0 * U])
SQUARE = {"texture": "builtin:square"}
MODULAR = {"type": "modular", "texture": "builtin:square", "filter": "nearest"}


def scene(material, *others, render=None, world=None, **emitter):
    """One billboard, 2 blocks wide, that just fills the picture."""
    return {
        "render": {"size": [SIDE, SIDE], "antialias": 1, "fps": 10, **(render or {})},
        "camera": {"position": [0, 0, 5], "look_at": [0, 0, 0], "ortho_height": 2},
        "world": world or {},
        "materials": {"m": material},
        "objects": [{"type": "emitter", "material": "m", "particles": [{}], "size": 2,
                     "lifetime": 2, **emitter}, *others],
    }


def check(image, expected, where=..., levels=1):
    expected = np.asarray(expected, float)
    expected = expected[..., None] if expected.ndim == 2 else expected
    assert np.abs(image[..., :3] - 255 * np.clip(expected, 0, 1))[where].max() <= levels


@pytest.fixture
def picture(tmp_path):
    """Writes random texels to a file, and returns them from 0 to 1."""
    def write(name, side=SIDE, opaque=False):
        texels = np.random.default_rng(list(name.encode())).integers(0, 256, (side, side, 4))
        texels[..., 3] = 255 if opaque else texels[..., 3]
        Image.fromarray(texels.astype(np.uint8)).save(tmp_path / name)
        return texels / 255
    return write


def enlarge(texels):
    return texels.repeat(SIDE // len(texels), 0).repeat(SIDE // len(texels[0]), 1)


def point_light(position, color=(1, 0.6, 0.3)):
    """The object, the direction to it from each pixel, and the light that arrives there."""
    to_light = np.array(position) - POINTS
    squared = (to_light**2).sum(axis=2, keepdims=True)
    return ({"type": "point_light", "position": position, "color": color, "intensity": 3},
            to_light / np.sqrt(squared), 3 * np.array(color) * (1 - squared**2 / 1e4)**2
            / (1 + squared))


def saturated(light):
    most = np.maximum(light.max(axis=2, keepdims=True), 1e-12)
    return light * -np.expm1(-most) / most


def sphere_normals():
    x, y = POINTS[..., 0], POINTS[..., 1]
    normals = np.dstack([x, y, np.sqrt(np.maximum(1 - x * x - y * y, 0))])
    return normals / np.linalg.norm(normals, axis=2, keepdims=True)


BEHIND = np.array([0.2, 0.5, 0.8])


@pytest.mark.parametrize("blend, formula", [
    ("alpha", lambda s, a, d: s * a + d * (1 - a)),
    ("additive", lambda s, a, d: s * a + d),
    ("premultiplied", lambda s, a, d: s + d * (1 - a)),
    ("soft_additive", lambda s, a, d: s * a + d * (1 - s * a)),
    ("multiply", lambda s, a, d: d * (1 - a + s * a)),
    ("opaque", lambda s, a, d: s),
    ({"source": "dst_color", "destination": "zero"}, lambda s, a, d: s * d),
    ({"source": "one_minus_dst_color", "destination": "one_minus_src_color"},
     lambda s, a, d: s * (1 - d) + d * (1 - s)),
    ({"source": "src_color", "destination": "dst_alpha"}, lambda s, a, d: s * s + d),
    ({"source": "src_alpha_saturate", "destination": "src_alpha"}, lambda s, a, d: d * a),
    ({"source": "one", "destination": "dst_color", "equation": "subtract"},
     lambda s, a, d: s - d * d),
    ({"destination": "one", "equation": "reverse_subtract"}, lambda s, a, d: d - s * a),
    ({"equation": "min"}, lambda s, a, d: np.minimum(s, d)),
    ({"equation": "max"}, lambda s, a, d: np.maximum(s, d)),
], ids=lambda value: "" if callable(value) else str(value))
def test_blends(brazier, picture, blend, formula):
    texels = picture("a.png")
    material = {"type": "sprite", "texture": "a.png", "filter": "nearest", "blend": blend}
    image = brazier.render(scene(material, render={"background": BEHIND.tolist()}))
    check(image, formula(texels[..., :3], texels[..., 3:], BEHIND))


@pytest.mark.parametrize("blend, alpha", [
    ("premultiplied", 0.6), ("opaque", 1), ("multiply", 0.6 * 0.75),
    ({"source": "one", "destination": "one_minus_src_alpha"}, 0.6),
    ({"source": "dst_color", "destination": "zero"}, 0.75),
])
def test_blends_cover_a_transparent_background_as_they_would_an_opaque_one(brazier, blend, alpha):
    material = {**SQUARE, "blend": blend, "color": [0.25, 0.25, 0.25, 0.6]}
    image = brazier.render(scene(material, render={"background": "transparent"}))
    assert np.abs(image[..., 3] - 255 * alpha).max() <= 1


def test_lit_texture_with_hdr_colour_emission_and_clip(brazier, picture):
    texels = picture("a.png")
    light, _, arriving = point_light([0.5, 0.3, 1])
    material = {"texture": "a.png", "filter": "nearest", "color": [1.5, 1, 0.5, 0.9], "lit": 0.7,
                "emission": [0, 0.1, 0.2], "alpha_clip": 0.3}
    image = brazier.render(scene(material, light, color=[0.5, 1, 1],
                                 fixed_light={"color": [0.1, 0.2, 0.3]}))
    alpha = 0.9 * texels[..., 3:]
    rgb = texels[..., :3] * [0.75, 1, 0.5] * ([0.1, 0.2, 0.3] + 0.7 * saturated(arriving))
    check(image, (rgb + [0, 0.1, 0.2]) * alpha * (alpha >= 0.3),
          np.abs(alpha[..., 0] - 0.3) > 1e-3)


def test_the_general_path_draws_a_turned_billboard_as_the_short_one_does(brazier):
    keys = {"angle": 25, "size": [1.5, -1.2]}
    short = brazier.render(scene({"texture": "builtin:flame"}, **keys))
    general = brazier.render(scene({"type": "modular", "texture": "builtin:flame"}, **keys))
    assert short[..., 0].max() > 200
    assert np.abs(short - general).max() <= 12 and np.abs(short - general).mean() < 0.5


def test_pixelate_paints_flat_cells(brazier, picture):
    texels = picture("a.png", 24, opaque=True)
    image = brazier.render(scene({"texture": "a.png", "pixelate": 8}))
    check(image, enlarge(texels[1::3, 1::3, :3]))


@pytest.mark.parametrize("frame, blend", [(0, False), (2.75, False), (2.75, True), (7.5, True)])
def test_flipbook_frames(brazier, picture, frame, blend):
    texels = picture("a.png", 16, opaque=True)[..., :3]
    cells = [texels[y:y + 8, x:x + 4] for y in (0, 8) for x in range(0, 16, 4)]
    share = frame % 1 if blend else 0
    image = brazier.render(scene({"type": "sprite", "texture": "a.png", "filter": "nearest"},
                                 flipbook={"tiles": [4, 2], "frame": frame, "blend": blend}))
    check(image, enlarge(cells[int(frame)] * (1 - share) + cells[(int(frame) + 1) % 8] * share))


@pytest.mark.parametrize("keys", [
    {"region": [8, 4, 4, 8]},
    {"atlas": "hash.json", "sprite": "b"},
    {"atlas": "list.json", "sprite": "b"},
    {"region": [4, 4, 12, 8], "grid": [3, 1], "frame": {"curve": [[0, 0], [1, 3]]}},
])
def test_sprites(brazier, picture, tmp_path, keys):
    texels = picture("a.png", 16, opaque=True)
    entry = {"frame": {"x": 8, "y": 4, "w": 4, "h": 8}, "rotated": False}
    (tmp_path / "hash.json").write_text(json.dumps({"frames": {"a": {}, "b": entry}}))
    (tmp_path / "list.json").write_text(json.dumps({"frames": [{"filename": "b", **entry}]}))
    material = {"type": "sprite", "texture": "a.png", "filter": "nearest", **keys}
    check(brazier.render(scene(material), frame=10), enlarge(texels[4:12, 8:12, :3]))


@pytest.mark.parametrize("size", [2, 0.4, 0.07])
def test_a_sprite_takes_nothing_from_its_neighbours(brazier, tmp_path, size):
    texels = np.full((64, 64, 3), (255, 0, 0), np.uint8)
    texels[16:32, 32:48] = (0, 255, 0)
    Image.fromarray(texels).save(tmp_path / "a.png")
    image = brazier.render(scene({"type": "sprite", "texture": "a.png", "grid": [4, 4], "frame": 6},
                                 size=size))
    assert image[..., 1].max() == 255 and image[..., 0].max() == 0


def test_block_atlas_shows_the_palette_and_is_never_lit(brazier, picture):
    texels = picture("a.png", 16, opaque=True)
    palette = {"one": {"color": [1, 0, 0]}, "two": {"texture": "a.png", "color": [1, 0.5, 1]},
               "three": {"color": [0, 0, 1]}}
    image = brazier.render(scene({"type": "block_atlas"}, point_light([0, 0, 1])[0],
                                 world={"palette": palette}))
    expected = np.zeros((32, 32, 3))
    expected[:16, :16, 0] = expected[16:, :16, 2] = 1
    expected[:16, 16:] = texels[..., :3] * [1, 0.5, 1]
    check(image, enlarge(expected))


@pytest.mark.parametrize("eye, shade", [([0, 0, 5], 0.8), ([5, 0, 0], 0.6), ([0, 5, 0.01], 1),
                                        ([0, -5, 0.01], 0.5)])
def test_face_shade(brazier, eye, shade):
    cube = scene({**SQUARE, "face_shade": True}, mesh="builtin:cube", size=3)
    check(brazier.render(cube, "--set", f"camera.position={eye}"), shade)


def test_sphere_shading_with_key_and_dynamic_light(brazier):
    light, direction, arriving = point_light([-1.5, 0.3, 0.5])
    shading = {"bulge": 0.7, "wrap": 0.2, "key_direction": [2, 1, 2], "key_color": [0.2, 0.3, 0.5],
               "ambient": 0.25}
    image = brazier.render(scene({**MODULAR, "shading": shading, "lit": 0.6}, light))
    normals = 0.7 * sphere_normals() + [0, 0, 0.3]
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)

    def weight(towards):
        return np.maximum(((normals * towards).sum(axis=2, keepdims=True) + 0.2) / 1.2, 0)
    shade = np.array([0.2, 0.3, 0.5]) * (0.25 + 0.75 * weight(np.array([2, 1, 2]) / 3))
    check(image, shade + 0.6 * saturated(arriving * weight(direction)))


@pytest.mark.parametrize("flip", [False, True])
def test_normal_map(brazier, picture, flip):
    normals = (2 * picture("n.png")[..., :3] - 1) * [0.5, -0.5 if flip else 0.5, 1]
    facing = normals[..., 2] > 0.01
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    shading = {"normals": "mesh", "normal_map": "n.png", "flip_green": flip, "bump": 0.5, "wrap": 0,
               "ambient": 0, "key_direction": [1, 2, 2]}
    check(brazier.render(scene({**MODULAR, "shading": shading})), normals @ [1, 2, 2] / 3, facing)


def test_height_map(brazier, tmp_path):
    Image.fromarray(np.round(255 * (0.7 * U + 0.3 * V)).astype(np.uint8)).save(tmp_path / "h.png")
    shading = {"normals": "mesh", "height_map": "h.png", "bump": 16, "wrap": 0, "ambient": 0,
               "key_direction": [2, -1, 2]}
    image = brazier.render(scene({**MODULAR, "filter": "linear", "shading": shading}))
    normal = np.array([-0.7 * 1.6 / 2, 0.3 * 1.6 / 2, 1])
    expected = 255 * normal @ [2, -1, 2] / 3 / np.linalg.norm(normal)
    assert image[4:-4, 4:-4, 0].mean() == pytest.approx(expected, abs=1.5)


@pytest.mark.parametrize("quarters", [0, 1])
def test_six_way_weighs_each_light_by_its_direction_before_saturating(brazier, picture, quarters):
    first, second = (np.rot90(picture(name), quarters) for name in ["a.png", "b.png"])
    axes = np.array([[0, 1, 0], [-1, 0, 0], [0, 0, -1]] if quarters else np.diag([1, 1, -1]))

    def weight(towards):
        along = towards @ axes.T
        return (first[..., :3] * np.maximum(along, 0)
                + second[..., :3] * np.maximum(-along, 0)).sum(axis=2, keepdims=True)
    lights = [point_light([1.5, -0.5, -0.7]), point_light([-1, 1, 0.8], (0.1, 0.4, 1))]
    shading = {"six_way": "b.png", "key_direction": [-1, 2, 2], "key_color": [0.2, 0.1, 0.3],
               "ambient": 0.1}
    image = brazier.render(scene({**MODULAR, "texture": "a.png", "shading": shading, "lit": 0.8},
                                 *(light[0] for light in lights), angle=90 * quarters))
    shade = (np.array([0.2, 0.1, 0.3]) * weight(np.array([-1, 2, 2]) / 3)
             + 0.1 * (first + second)[..., :3].sum(axis=2, keepdims=True) / 6)
    dynamic = saturated(sum(arriving * weight(direction) for _, direction, arriving in lights))
    check(image, (shade + 0.8 * dynamic) * first[..., 3:])


@pytest.mark.parametrize("mode, formula", [
    ("multiply", lambda a, b: a * b), ("add", lambda a, b: a + b), ("mix", lambda a, b: b),
    ("screen", lambda a, b: 1 - (1 - a) * (1 - b)),
])
def test_layers(brazier, picture, mode, formula):
    under, over = picture("a.png", opaque=True)[..., :3], picture("b.png", 32)
    layer = {"texture": "b.png", "mode": mode, "strength": 0.6, "tiling": [2, 2]}
    image = brazier.render(scene({**MODULAR, "texture": "a.png", "layers": [layer]}))
    over, alpha = np.split(np.tile(over, (2, 2, 1)), [3], axis=2)
    share, alpha = (0.6, 0.4 + 0.6 * alpha) if mode == "multiply" else (0.6 * alpha, 1)
    check(image, (under + (formula(under, over) - under) * share) * alpha)


@pytest.mark.parametrize("loop, texels_moved", [(False, 24), (True, 32)])
def test_scroll_fits_a_seamless_loop(brazier, picture, loop, texels_moved):
    texels = picture("a.png", opaque=True)[..., :3]
    material = {**MODULAR, "texture": "a.png", "scroll": [0.375, 0], "offset": [0, 0.25]}
    image = brazier.render(scene(material, render={"loop": loop, "duration": 2}), frame=10)
    check(image, np.roll(texels, (-16, -texels_moved), axis=(0, 1)))


def test_distortion_pushes_the_texture_and_not_the_mask(brazier, picture, tmp_path):
    texels, mask = picture("a.png", opaque=True)[..., :3], picture("b.png")[..., 1:2]
    Image.new("RGB", (1, 1), (255, 0, 0)).save(tmp_path / "push.png")
    material = {**MODULAR, "texture": "a.png", "repeat": True,
                "distortion": {"texture": "push.png", "strength": 0.125},
                "masks": [{"texture": "b.png", "channel": "green", "invert": True,
                           "strength": 0.5}]}
    check(brazier.render(scene(material)), np.roll(texels, (8, -8), (0, 1)) * (1 - 0.5 * mask))


def test_twirl_turns_more_towards_the_edge(brazier, tmp_path):
    Image.fromarray(np.round(255 * U).astype(np.uint8)).save(tmp_path / "u.png")
    image = brazier.render(scene({**MODULAR, "texture": "u.png", "filter": "linear", "twirl": 120}))
    point = POINTS[..., 0] + 1j * POINTS[..., 1]
    turned = point * np.exp(-1j * np.radians(120) * np.abs(point))
    check(image, 0.5 + 0.5 * turned.real, np.abs(point) < 0.95, levels=1.5)


@pytest.mark.parametrize("frame", [0, 7, 19])
def test_dissolve_runs_over_life_with_an_edge(brazier, picture, frame):
    pattern = picture("a.png")[..., :1]
    dissolve = {"texture": "a.png", "softness": 0.05, "edge_width": 0.2, "edge_color": [1, 0.5, 0]}
    image = brazier.render(scene({**MODULAR, "color": [0, 0, 1], "dissolve": dissolve}),
                           frame=frame)
    above = pattern - (1.2 * frame / 20 - 0.2)
    edge = np.clip(1 - above / 0.2, 0, 1)
    edge = edge * edge * (3 - 2 * edge)
    check(image, (edge * [1, 0.5, 0] + (1 - edge) * [0, 0, 1]) * np.clip(above / 0.05, 0, 1))


@pytest.mark.parametrize("by", ["luma", "alpha", "v"])
def test_ramp(brazier, picture, by):
    texels = picture("a.png")
    place = {"luma": texels[..., :3] @ [0.2126, 0.7152, 0.0722], "alpha": texels[..., 3], "v": V}
    stops = [[0, [0, 0, 1, 0.5]], [0.25, [1, 0, 0, 1]], [1, [1, 1, 0.5, 1]]]
    image = brazier.render(scene({**MODULAR, "texture": "a.png",
                                  "ramp": {"by": by, "colors": {"curve": stops}, "shift": 0.1}}))
    color = np.dstack([np.interp(place[by] + 0.1, [0, 0.25, 1], [stop[1][c] for stop in stops])
                       for c in range(4)])
    check(image, color[..., :3] * color[..., 3:] * texels[..., 3:])


def test_fresnel(brazier):
    material = {**MODULAR, "color": [0, 0, 1], "shading": {"ambient": 1},
                "fresnel": {"power": 2, "color": [1, 0.5, 0], "fade": 0.5}}
    rim = (1 - sphere_normals()[..., 2:])**2
    check(brazier.render(scene(material)), (rim * [1, 0.5, 0] + [0, 0, 1]) * (0.5 + 0.5 * rim))


def test_camera_fade_and_contact(brazier):
    world = {"ambient": [0, 0, 0], "palette": {"b": {}},
             "fill": [{"min": [-2, -2, -1], "max": [2, 2, -0.5], "block": "b"}]}
    material = {**MODULAR, "color": [0, 1, 0], "camera_fade": {"start": 4.8, "length": 0.5},
                "contact": {"distance": 2, "color": [1, 0, 0]}}
    fade = np.clip((np.linalg.norm(POINTS - [0, 0, 5], axis=2, keepdims=True) - 4.8) / 0.5, 0, 1)
    check(brazier.render(scene(material, world=world)), fade * [0.75**2, 1, 0])


@pytest.mark.parametrize("driver, level", [
    ({"by": "life"}, 0.25), ({"by": "age"}, 0.5), ({"by": "green"}, 0.6),
    ({"by": "custom", "index": 5}, 0.9), ({"by": "age", "scale": -4}, -0.1),
])
def test_drivers(brazier, driver, level):
    material = {**MODULAR, "texture": "black.png",
                "layers": [{"texture": "builtin:square", "mode": "add", "strength": 0.1}],
                "drivers": [{"key": "layers[0].strength", **driver}]}
    Image.new("RGB", (1, 1)).save(brazier.folder / "black.png")
    image = brazier.render(scene(material, color=[1, 0.6, 1], custom_data=[{}, {"y": 0.9}]),
                           frame=5)
    check(image, (0.1 + level) * np.array([1, 0.6, 1]))


def test_a_driver_varies_along_a_ribbon(brazier):
    material = {**MODULAR, "intensity": 0, "opacity": 0.5,
                "drivers": [{"key": "intensity", "by": "trail_position", "scale": 2}]}
    beam = {"type": "beam", "material": "m", "position": [-1, 0, 0], "end": [2, 0, 0], "width": 4,
            "facing": "local"}
    check(brazier.render(scene(material, beam, size=0)), U)


def test_each_particle_draws_its_own_random_number(brazier):
    particles = [{"position": [x / 4 - 0.875, 0, 0]} for x in range(8)]
    image = brazier.render(scene({**MODULAR, "intensity": {"random": [0.2, 0.8]}},
                                 particles=particles, size=0.25))
    levels = image[SIDE // 2, 4::8, 0]
    assert len(set(levels)) >= 7 and levels.min() >= 51 and levels.max() <= 204


@pytest.mark.parametrize("material, words", [
    ({"blend": "aditive"}, 'did you mean "additive"'),
    ({"blend": {"source": "src_alfa"}}, "blend.source"),
    ({"texture": "builtin:smok"}, "smoke"),
    ({"type": "block_atlas", "lit": 1}, "does not have this key"),
    ({"type": "block_atlas"}, "world.palette"),
    ({"type": "sprite", "region": [100, 0, 64, 64]}, "runs past"),
    ({"type": "sprite", "sprite": "a"}, "atlas"),
    ({"type": "sprite", "atlas": "atlas.json", "sprite": "flme"}, 'did you mean "flame"'),
    ({"type": "sprite", "atlas": "atlas.json", "sprite": "flame"}, "rotated"),
    ({**MODULAR, "drivers": [{"key": "dissolve.amount", "by": "life"}]}, "module that is on"),
    ({**MODULAR, "drivers": 2 * [{"key": "opacity", "by": "life"}]}, "two drivers"),
    ({**MODULAR, "shading": {"six_way": "builtin:six_way_b", "wrap": 1}}, "uses no normal"),
    ({"type": "modular", "shading": {"six_way": "builtin:six_way_b"}}, "six_way_a"),
])
def test_mistakes_are_named(brazier, tmp_path, material, words):
    (tmp_path / "atlas.json").write_text('{"frames": {"flame": {"rotated": true}}}')
    assert words in brazier.refusal(scene(material))


def builtin(brazier, name):
    return brazier.render(scene({"type": "sprite", "texture": f"builtin:{name}"}))[..., :3]


@pytest.mark.parametrize("name", ["glow", "soft_disc", "ring", "star", "spark", "flame", "smoke",
                                  "smoke_sheet", "six_way_a", "six_way_b"])
def test_built_in_particles_fade_out_before_their_edges(brazier, name):
    image = builtin(brazier, name)
    assert image.max() > 150
    assert max(image[[0, -1]].max(), image[:, [0, -1]].max()) <= 4


@pytest.mark.parametrize("name", ["noise", "clouds", "wisp"])
def test_built_in_patterns_tile(brazier, name):
    image = builtin(brazier, name)
    steps = np.abs(image - np.roll(image, 1, axis=1)).mean(axis=(0, 2))
    assert 0 < steps[0] <= steps[1:].max() * 1.2


def test_built_in_noise_is_evenly_spread(brazier):
    shares = np.histogram(builtin(brazier, "noise"), 5, (0, 256))[0] / (3 * SIDE * SIDE)
    assert shares == pytest.approx(0.2, abs=0.06)


def test_built_in_six_way_maps_are_bright_towards_their_lights(brazier):
    for name, sign in [("six_way_a", 1), ("six_way_b", -1)]:
        image = builtin(brazier, name)
        for axis in range(2):
            assert sign * np.average(POINTS[..., axis], weights=image[..., axis]) > 0.1

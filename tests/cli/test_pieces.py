"""Quads, mesh particles and ribbons, against rays cast in float64."""

import numpy as np
import pytest
from PIL import Image

WIDTH, HEIGHT = 160, 96  # more than one tile each way
FOCAL = HEIGHT / 2  # with a field of view of 90 degrees
WHITE = {"texture": "builtin:square"}
WALL = {"ambient": [0, 0, 0], "palette": {"b": {}},
        "fill": [{"min": [-9, -9, -4], "max": [9, 9, -3], "block": "b"}]}


def scene(objects, material=WHITE, antialias=1, camera=None, **more):
    return {
        "render": {"size": [WIDTH, HEIGHT], "antialias": antialias},
        "camera": {"position": [0, 0, 0], "look_at": [0, 0, -1], **(camera or {"fov": 90})},
        "materials": {"m": material},
        "objects": [{"material": "m", **item} for item in objects],
        **more,
    }


def particle(position, **keys):
    return {"type": "emitter", "particles": [{}], "position": list(position), "facing": "local",
            **keys}


def turn(x, y, z):
    """About Z, then X, then Y."""
    (cx, cy, cz), (sx, sy, sz) = np.cos(np.radians([x, y, z])), np.sin(np.radians([x, y, z]))
    return (np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
            @ np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
            @ np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]]))


def rays(samples=1, ortho_height=None):
    x, y = np.meshgrid((np.arange(WIDTH * samples) + 0.5) / samples - WIDTH / 2,
                       HEIGHT / 2 - (np.arange(HEIGHT * samples) + 0.5) / samples)
    if ortho_height:
        return np.dstack([x, y, 0 * x]) * ortho_height / HEIGHT, np.array([0.0, 0, -1])
    return np.zeros(3), np.dstack([x / FOCAL, y / FOCAL, -np.ones_like(x)])


def hit_quad(origin, direction, centre, size, angles):
    """Where each ray meets the quad's plane: u, v and depth."""
    axes = turn(*angles)
    depth = (np.array(centre) - origin) @ axes[:, 2] / (direction @ axes[:, 2])
    own = (origin + direction * depth[..., None] - centre) @ axes
    return 0.5 + own[..., 0] / size[0], 0.5 - own[..., 1] / size[1], depth


def shrink(image, samples):
    return image.reshape(HEIGHT, samples, WIDTH, samples).mean(axis=(1, 3))


@pytest.fixture
def coordinates(tmp_path):
    """A material whose red is u and whose green is v."""
    u, v = np.meshgrid(*2 * [(np.arange(128) + 0.5) / 128])
    rgb = np.dstack([u, v, np.ones_like(u)])
    Image.fromarray(np.round(255 * rgb).astype(np.uint8)).save(tmp_path / "uv.png")
    return {"texture": "uv.png", "filter": "linear"}


@pytest.mark.parametrize("ortho_height", [None, 6])
@pytest.mark.parametrize("seed", range(6))
def test_quads_match_cast_rays_even_through_the_near_plane(brazier, coordinates, seed,
                                                           ortho_height):
    random = np.random.default_rng(seed)
    centre = [*random.uniform(-0.7, 0.7, 2), -random.uniform(0.5, 2)]
    size, angles = random.uniform(2, 7, 2).tolist(), random.uniform(-70, 70, 3).tolist()
    camera = {"ortho_height": ortho_height} if ortho_height else {"fov": 90}
    image = brazier.render(scene([particle(centre, size=size, rotation=angles)], coordinates,
                                 camera={**camera, "near": 0.3, "far": 3}))
    u, v, depth = hit_quad(*rays(1, ortho_height), centre, size, angles)
    inside = np.minimum.reduce([u, 1 - u, v, 1 - v, depth - 0.3, 3 - depth])
    assert (inside > 0).sum() > 200
    assert not image[inside < -1e-4, :3].any()
    expected = 255 * np.dstack([u, v, np.ones_like(u)])
    assert np.abs(image[..., :3] - expected)[inside > 1e-4].max() < 2


def test_outer_edges_are_antialiased(brazier):
    centre, size, angles = [0.2, 0.1, -2], [2, 1.5], [30, 40, 17]
    image = brazier.render(scene([particle(centre, size=size, rotation=angles)], antialias=4))
    u, v, _ = hit_quad(*rays(8), centre, size, angles)
    expected = 255 * shrink(np.minimum.reduce([u, 1 - u, v, 1 - v]) > 0, 8)
    edge = (expected > 0) & (expected < 255)
    assert np.abs(image[..., 0] - expected)[edge].mean() < 8
    assert image[..., 0].sum() == pytest.approx(expected.sum(), rel=0.003)


@pytest.mark.parametrize("pixels", [0.2, 0.7, 2.5])
@pytest.mark.parametrize("kind", ["quad", "beam"])
def test_thin_streaks_are_unbroken_and_as_bright_as_their_area(brazier, kind, pixels):
    width = pixels / FOCAL
    item = particle([0, 0, -1], size=[3, width], rotation=11)
    if kind == "beam":
        end = turn(0, 0, 11) @ [1.5, 0, 0]
        item = {"type": "beam", "position": [-end[0], -end[1], -1], "end": (2 * end).tolist(),
                "width": width, "segments": 200, "facing": "local"}
    columns = brazier.render(scene([item], antialias=4))[:, 20:140, 0].sum(axis=0) / 255
    assert columns == pytest.approx(pixels / np.cos(np.radians(11)), rel=0.04, abs=0.03)


def test_a_thin_textured_spark_keeps_its_light_and_its_taper(brazier):
    image = brazier.render(scene([particle([0, 0, -1], size=[2, 1.5 / FOCAL], rotation=7)], {},
                                 antialias=4))[..., 0] / 255
    mean_of_glow = np.pi / 12
    assert image.sum() == pytest.approx(2 * FOCAL * 1.5 * mean_of_glow, rel=0.08)
    assert image[:, 75:85].sum() > 3 * image[:, 34:44].sum()


def test_a_wide_floor_is_sharp_in_front_however_small_its_texels_get_behind(brazier):
    size = 10_000
    stripes = np.tile(np.arange(1024) // 8 % 2 * 255, (1024, 1))
    Image.fromarray(np.uint8(stripes)).save(brazier.folder / "stripes.png")
    centre, angles = [size / 256, -1, 0], [-90, 0, 0]
    image = brazier.render(scene([particle(centre, size=size, rotation=angles)],
                                 {"texture": "stripes.png"}, camera={"fov": 90, "far": 20_000}))
    u, _, depth = hit_quad(*rays(), centre, [size, size], angles)
    mid_stripe = (depth > 0) & (depth < 5) & (np.abs(u * 128 % 1 - 0.5) < 0.2)
    assert np.abs(image[..., 0] - 255 * (u * 128 // 1 % 2))[mid_stripe].max() < 32


def interior(mask):
    inner = mask.copy()
    for shift in [(2, 0), (-2, 0), (0, 2), (0, -2), (1, 1), (-1, 1), (1, -1), (-1, -1)]:
        inner &= np.roll(mask, shift, axis=(0, 1))
    return inner


@pytest.mark.parametrize("antialias", [1, 4])
@pytest.mark.parametrize("cull, layers", [("none", 2), ("back", 1), ("front", 1)])
@pytest.mark.parametrize("item", [
    particle([0, 0, -3], mesh="builtin:sphere", size=3, rotation=[70, 20, 0]),
    particle([0, 0, -3], mesh="builtin:cube", size=2),  # its edges run through pixel centres
    particle([0.3, 0, -3], mesh="builtin:cube", size=[-2, 1, 2], rotation=[30, 40, 0]),
    {"type": "beam", "position": [-9, -2, -3], "end": [18, 4, 0], "width": 1.5, "sides": 9},
], ids=["sphere", "cube", "mirrored", "tube"])
def test_shared_edges_have_no_seams(brazier, item, cull, layers, antialias):
    material = {**WHITE, "blend": "additive", "color": [0.2, 0.2, 0.2], "cull": cull}
    red = brazier.render(scene([item], material, antialias))[..., 0]
    inner = interior(red > 0)
    assert inner.sum() > 500
    assert set(red[inner]) == {51 * layers}
    assert red.max() <= 51 * layers + 8 * (antialias > 1)


@pytest.mark.parametrize("item", [
    particle([0, 0, -3], mesh="builtin:cube", size=2, rotation=[20, 30, 0]),
    particle([0, 0, -3], mesh="builtin:cube", size=[-2, 2, 2], rotation=[20, 30, 0]),
    {"type": "beam", "position": [-9, 0, -3], "end": [18, 0, 0], "width": 2, "sides": 8},
], ids=["cube", "mirrored", "tube"])
def test_front_faces_are_the_near_ones(brazier, item):
    centre = (HEIGHT // 2, WIDTH // 2, 0)
    assert brazier.render(scene([item], {**WHITE, "cull": "back"}, world=WALL))[centre] == 255
    assert brazier.render(scene([item], {**WHITE, "cull": "front"}, world=WALL))[centre] == 0


@pytest.mark.parametrize("depth", [0, 0.9], ids=["around the eye", "cut by the near plane"])
def test_an_opaque_mesh_shows_its_inside_unless_it_is_culled(brazier, depth):
    def middle(**keys):
        ball = particle([0, 0, -depth], mesh="builtin:sphere", size=1.4)
        image = brazier.render(scene([ball], {**WHITE, "blend": "opaque", **keys},
                                     camera={"fov": 90, "near": 0.5}))
        return image[HEIGHT // 2, WIDTH // 2, 0]
    assert middle() == 255 and middle(cull="back") == 0


def test_a_bent_ribbon_covers_each_pixel_once(brazier):
    beam = {"type": "beam", "position": [-4, 0, -2], "end": [8, 0, 0], "width": 0.7,
            "segments": 60, "color": [1, 1, 1, 0.4],
            "offset": [0, {"along": [[0, -1], [0.5, 0.2], [1, -1.5]], "ease": "smooth"}, 0]}
    red = brazier.render(scene([beam], antialias=4))[..., 0]
    assert set(red[interior(red > 0)]) == {102}


def test_a_tapered_ribbon_has_no_crease_in_its_texture(brazier, coordinates):
    beam = {"type": "beam", "position": [-1.5, 0, -1], "end": [3, 0, 0], "segments": 1,
            "width": {"along": [[0, 1.8], [1, 0.2]]}, "facing": "local"}
    image = brazier.render(scene([beam], coordinates))
    x, y, _ = np.moveaxis(rays()[1], 2, 0)
    u = (x + 1.5) / 3
    across = np.abs(y) / (1.8 - 1.6 * u)
    inside = (u > 0.01) & (u < 0.99) & (across < 0.49)
    assert np.abs(image[..., 0] - 255 * u)[inside].max() < 2
    assert np.abs(np.abs(image[..., 1] - 127.5) - 255 * across)[inside].max() < 2


@pytest.mark.parametrize("blend, crosses", [("opaque", True), ("alpha", False)])
def test_opaque_quads_cut_through_each_other(brazier, blend, crosses):
    red = particle([0, 0, -3], size=3, rotation=[0, 40, 0], color=[1, 0, 0])
    green = particle([0, 0, -3], size=3, rotation=[0, -40, 0], color=[0, 1, 0])
    row = brazier.render(scene([red, green], {**WHITE, "blend": blend}))[HEIGHT // 2]
    assert row[WIDTH // 2 + 8, :2].tolist() == [0, 255]
    assert row[WIDTH // 2 - 8, :2].tolist() == ([255, 0] if crosses else [0, 255])


def test_walls_hide_and_soften_unless_the_depth_test_is_off(brazier):
    shape = [0, 0, -3], [4, 2], [0, 50, 0]
    quad = particle(shape[0], size=shape[1], rotation=shape[2])
    u, v, depth = hit_quad(*rays(), *shape)
    inside = (np.minimum.reduce([u, 1 - u, v, 1 - v]) > 1e-3) & (np.abs(depth - 3) > 1e-3)
    for keys, expected in [({}, depth < 3), ({"depth_test": False}, depth > 0),
                           ({"soft": 0.8}, np.clip((3 - depth) / 0.8, 0, 1)),
                           ({"soft": 0.8, "soft_power": 2}, np.clip((3 - depth) / 0.8, 0, 1)**2)]:
        image = brazier.render(scene([quad], {**WHITE, **keys}, world=WALL))
        assert np.abs(image[..., 0] - 255 * expected)[inside].max() <= 1


def test_distance_fog_fades_by_distance(brazier):
    world = {"distance_fog": {"color": [0, 0, 0], "start": 2.2, "end": 3.5}}
    quad = particle([0, 0, -2], size=20)
    expected = np.clip((3.5 - 2 * np.linalg.norm(rays()[1], axis=2)) / 1.3, 0, 1)
    assert np.abs(brazier.render(scene([quad], world=world))[..., 0] - 255 * expected).max() <= 1
    assert brazier.render(scene([quad], {**WHITE, "fog": False}, world=world)).min() == 255


def test_too_many_faces_are_refused(brazier):
    crowd = {"type": "emitter", "mesh": "builtin:sphere", "bursts": [{"count": 200000}]}
    process = brazier("render", brazier.scene(scene([crowd])), "--frames", 1, "-o", "x.png",
                      status=2)
    assert "16000000 faces" in process.stderr


@pytest.mark.parametrize("pixels, tolerance", [(12, 0.02), (3, 0.1), (1, 0.3)])
def test_small_meshes_cover_about_their_area(brazier, pixels, tolerance):
    random = np.random.default_rng(1)
    places = [{"position": [x + random.random(), y + random.random(), 0]}
              for x in range(-66, 67, 22) for y in range(-33, 34, 22)]
    cubes = particle([0, 0, -50], mesh="builtin:cube", size=pixels, angle=[25, 35, 10],
                     particles=places)
    image = brazier.render(scene([cubes], {**WHITE, "blend": "opaque"}, 4,
                                 {"ortho_height": HEIGHT}))
    shadow_of_a_cube = pixels**2 * np.abs(turn(25, 35, 10)[2]).sum()
    assert image[..., 0].sum() / 255 == pytest.approx(len(places) * shadow_of_a_cube, rel=tolerance)


def test_a_seam_that_is_open_by_a_rounding_error_does_not_show(brazier):
    """As a script writes a tube: the sine of a whole turn is not quite 0."""
    angles = np.linspace(0, 2 * np.pi, 13)
    lines = [f"v {np.sin(angle)} {y} {np.cos(angle)}" for angle in angles for y in (-1, 1)]
    lines += [f"f {i} {i + 2} {i + 3} {i + 1}" for i in range(1, 25, 2)]
    (brazier.folder / "tube.obj").write_text("\n".join(lines))
    tube = particle([0, 0, -3], mesh="tube.obj", size=1, rotation=[0, 0, 20])
    red = brazier.render(scene([tube], {**WHITE, "cull": "back"}, antialias=4))[..., 0]
    assert set(red[interior(red > 0)]) == {255}

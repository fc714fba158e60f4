"""Every format, read back by outside tools; transparency and motion blur."""

import json
import os
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageSequence
from rendering import TRANSPARENT, decoded, drifting, names, pixels, raw_frames


def pngcheck(path):
    subprocess.run(["pngcheck", "-q", path], check=True)


@pytest.mark.parametrize("output, first", [
    ((), "out/scene/scene_0000.png"), (("-o", "a/b"), "a/b/scene_0000.png"),
    (("-o", "v1.0/"), "v1.0/scene_0000.png"), (("-o", "a/x_##.PNG"), "a/x_00.PNG"),
    (("-o", "a/%03d.png"), "a/000.png"), (("-o", "a", "--format", "tga"), "a/scene_0000.tga")])
def test_output_names(brazier, output, first):
    brazier("render", brazier.scene(drifting()), *output)
    path = brazier.folder / first
    assert names(path.parent)[0] == path.name and len(names(path.parent)) == 6


@pytest.mark.parametrize("clear", [(), TRANSPARENT])
@pytest.mark.parametrize("name, options", [
    ("a.png", ()), ("a.png", ("--smallest",)), ("a.tga", ()), ("a.bmp", ())])
def test_lossless_stills(brazier, name, options, clear):
    expected = raw_frames(brazier, drifting(), "--size", "47x31", *clear, size=(47, 31))[2]
    brazier("render", "scene.json", "--size", "47x31", "--frames", 2, "-o", name, *options, *clear)
    assert np.array_equal(pixels(brazier.folder / name), expected)
    assert Image.open(brazier.folder / name).mode == ("RGBA" if clear else "RGB")
    if name == "a.png":
        pngcheck(brazier.folder / name)


def test_png_records_its_origin_and_no_time(brazier):
    def note(*arguments):
        brazier("render", brazier.scene(drifting()), "--frames", 2, "-o", "a.png", *arguments)
        text = Image.open(brazier.folder / "a.png").text["brazier"]
        return dict(pair.split("=") for pair in text.split())

    first, file = note(), (brazier.folder / "a.png").read_bytes()
    assert first["frame"] == "2" and int(first["pixel_revision"]) > 0
    assert note("--threads", 3) == first and (brazier.folder / "a.png").read_bytes() == file
    assert note("--set", "render.seed=1")["inputs"] != first["inputs"]


def test_smallest_is_smaller(brazier):
    for name, options in (("fast.png", ()), ("small.png", ("--smallest",))):
        brazier("render", brazier.scene(drifting(size=[200, 150])), "--frames", 0, "-o", name,
                *options)
    assert (brazier.folder / "small.png").stat().st_size < \
        0.9 * (brazier.folder / "fast.png").stat().st_size


def test_jpeg_is_the_picture_over_black(brazier):
    expected = raw_frames(brazier, drifting())[2]
    errors = []
    for quality in (92, 20):
        brazier("render", "scene.json", "--frames", 2, "-o", "a.jpg", "--jpeg-quality", quality,
                *TRANSPARENT)
        errors.append(abs(pixels(brazier.folder / "a.jpg") - expected).mean())
    assert errors[0] < 1 < errors[1]


def test_deep_formats_keep_fine_steps_and_bright_light(brazier):
    """Radiance files under eight pixels wide are plain mantissas and exponents."""
    color = [0.1234, 0.5, 3.0]
    scene = brazier.scene(drifting(background=color, size=[7, 35]))
    for output in ("a.exr", "a.hdr", "a.png --format png16"):
        brazier("render", scene, "--frames", 0, "-o", *output.split())
    pngcheck(brazier.folder / "a.png")
    deep = decoded(brazier.folder / "a.png", "rgb48le", "<u2").reshape(35, 7, 3)
    assert list(deep[0, 0]) == [8087, 32768, 65535]
    planes = decoded(brazier.folder / "a.exr", "gbrpf32le", "<f4").reshape(3, 35, 7)
    exr = np.dstack(planes[[2, 0, 1]])
    rgbe = (brazier.folder / "a.hdr").read_bytes().partition(b"-Y 35 +X 7\n")[2]
    rgbe = np.frombuffer(rgbe, "u1").reshape(35, 7, 4)
    for light, tolerance in ((exr, 0.002), (rgbe[..., :3] * 2 ** (rgbe[..., 3:] - 136.0), 0.02)):
        assert light[0, 0] == pytest.approx(color, abs=tolerance)
        assert abs(np.minimum(light, 1) - deep / 65535).max() < tolerance


@pytest.mark.parametrize("width, height, options", [(48, 32, ()), (48, 33, ("--smallest",)),
                                                    (1, 1, ())])
def test_exr_is_premultiplied(brazier, width, height, options):
    scene = drifting(size=[width, height], background="transparent")
    expected = brazier.render(scene, "--set", "render.alpha=premultiplied")
    brazier("render", "scene.json", "--frames", 0, "-o", "a.exr", *options)
    planes = decoded(brazier.folder / "a.exr", "gbrapf32le", "<f4").reshape(4, height, width)
    assert abs(np.dstack(planes[[2, 0, 1, 3]]).clip(0, 1) * 255 - expected).max() < 0.7


@pytest.mark.parametrize("options, milliseconds", [
    ((), 100), (("--frames", "1-5:2", *TRANSPARENT), 200),
    (("--set", "render.fps=29.97"), 1000 / 29.97)])
def test_animated_png(brazier, options, milliseconds):
    expected = raw_frames(brazier, drifting(), *options)
    brazier("render", "scene.json", "-o", "a.apng", *options)
    pngcheck(brazier.folder / "a.apng")
    clip = Image.open(brazier.folder / "a.apng")
    assert clip.n_frames == len(expected)
    for frame, wanted in zip(ImageSequence.Iterator(clip), expected):
        assert np.array_equal(frame.convert("RGBA"), wanted)
        assert frame.info["duration"] == pytest.approx(milliseconds)


@pytest.mark.parametrize("name, size", [
    ("a.gif", (47, 31)), ("-a: $(b).mp4", (48, 32)), ("a.webm", (47, 31))])
def test_video_of_an_odd_size(brazier, name, size):
    scene = drifting(size=[47, 31], background=[0.5, 0.2, 0.1])
    expected = raw_frames(brazier, scene, size=(47, 31))[..., :3]
    brazier("render", "scene.json", "-o", name)
    assert names(brazier.folder) == [name, "scene.json"]
    report = json.loads(subprocess.check_output(
        ["ffprobe", "-v", "warning", "-of", "json", "-show_streams", "-show_format",
         "-count_packets", brazier.folder / name], stderr=subprocess.STDOUT))
    assert report["streams"][0]["r_frame_rate"] == "10/1"
    assert float(report["format"]["duration"]) == pytest.approx(0.6, abs=0.011)
    frames = decoded(brazier.folder / name, "rgb24", "u1").reshape(6, size[1], size[0], 3)
    assert abs(frames[:, :31, :47] - expected).mean((1, 2, 3)).max() < 3.5


def test_webm_keeps_alpha(brazier):
    expected = raw_frames(brazier, drifting(background="transparent"))
    brazier("render", "scene.json", "-o", "a.webm")
    frames = decoded(brazier.folder / "a.webm", "rgba", "u1", "-c:v", "libvpx-vp9")
    assert abs(frames.reshape(expected.shape) - expected)[..., 3].mean() < 1.5


@pytest.mark.parametrize("script, message", [
    (None, "needs ffmpeg"), ("echo no encoder >&2; exit 1", "no encoder"),
    ("/bin/cat >/dev/null; echo No space left >&2", "No space left"),
    ("/bin/cat >/dev/null", "wrote nothing")])
def test_a_missing_or_failing_ffmpeg_leaves_nothing(brazier, script, message):
    tools = brazier.folder / "tools"
    tools.mkdir()
    if script:
        (tools / "ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
        (tools / "ffmpeg").chmod(0o755)
    result = brazier("render", brazier.scene(drifting()), "-o", "a.mp4", status=3,
                     env={"PATH": str(tools)})
    assert message in result.stderr and names(brazier.folder) == ["scene.json", "tools"]


def test_pipes_and_links_are_written_through(brazier):
    expected = raw_frames(brazier, drifting())
    os.mkfifo(brazier.folder / "pipe")
    process = brazier.start("render", "scene.json", "-q", "--format", "raw", "-o", "pipe")
    assert (brazier.folder / "pipe").read_bytes() == expected.astype("u1").tobytes()
    assert process.wait() == 0
    (brazier.folder / "real.png").touch()
    (brazier.folder / "link.png").symlink_to("real.png")
    brazier("render", "scene.json", "--frames", 1, "-o", "link.png")
    assert np.array_equal(pixels(brazier.folder / "real.png"), expected[1])


@pytest.mark.parametrize("extras", [{}, {"bloom": {"threshold": 0.2}}, {"color_space": "linear"},
                                    {"motion_blur": {"samples": 3}}])
def test_straight_alpha_over_black_is_the_render_on_black(brazier, extras):
    scene = drifting(**extras)
    scene["objects"].append({"type": "point_light", "position": [2, 1, 0], "volumetric": 2,
                             "range": 1.5})
    black, clear = raw_frames(brazier, scene), raw_frames(brazier, scene, *TRANSPARENT)
    assert np.array_equal(np.round(clear[..., :3] * clear[..., 3:] / 255), black[..., :3])
    assert clear[..., 3].min() < 5 and clear[0, 8, 40, 3] > 10


def test_faint_glow_has_no_dark_fringe(brazier):
    scene = drifting(background="transparent")
    del scene["objects"][1]
    image = brazier.render(scene, "--size", "192x128")
    fringe = image[(image[..., 3] > 0) & (image[..., 3] < 8)]
    assert len(fringe) > 20 and fringe[:, 0].min() > 250
    assert abs(np.median(fringe[:, :3], 0) - [255, 128, 51]).max() <= 1


def test_premultiplied_alpha_is_right_over_any_background(brazier):
    backdrop = np.array([0.3, 0.6, 0.2])
    layer = raw_frames(brazier, drifting(background="transparent", alpha="premultiplied"))
    direct = raw_frames(brazier, drifting(background=list(backdrop)))
    composed = np.minimum(layer[..., :3] + backdrop * (255 - layer[..., 3:]), 255)
    assert abs(composed - direct[..., :3]).max() < 1.4


def test_exposure_and_encoding_skip_debug_views(brazier):
    assert brazier.render(drifting(background=[0.25] * 3, color_space="linear",
                                   exposure=1))[0, 0, 0] == 188
    scene = drifting(color_space="linear", exposure=2)
    scene["world"] = {"palette": {"a": {}},
                      "fill": [{"min": [-9, -9, -2], "max": [9, 9, -1], "block": "a"}]}
    assert list(brazier.render(scene, "--view", "normals")[0, 0]) == [128, 128, 255, 255]


def test_motion_blur_is_the_mean_of_its_moments(brazier):
    """At 80 fps, the odd frames around frame 16 are the four moments of frame 2 at 10 fps."""
    moments = raw_frames(brazier, drifting(fps=80, frames=20), "--frames", "13-19:2")
    scene = drifting(motion_blur={"shutter": 1, "samples": 4})
    blurred = raw_frames(brazier, scene)[2]
    unclipped = (moments < 255).all(0)
    assert abs(blurred - moments.mean(0))[unclipped].max() <= 1
    assert abs(blurred - brazier.render(drifting(), frame=2)).max() > 20
    assert np.array_equal(brazier.render(scene, "--quality", "draft", frame=2),
                          brazier.render(drifting(antialias=1), frame=2))
    finest = drifting(antialias=16, motion_blur={"shutter": 1, "samples": 16})
    assert np.array_equal(brazier.render(scene, "--quality", "final", frame=2),
                          brazier.render(finest, frame=2))


def test_a_holdout_hides_particles_and_is_clear_where_unlit(brazier):
    scene = drifting(background="transparent")
    free = brazier.render(scene)
    scene["world"] = {"visible": False, "palette": {"a": {}},
                      "fill": [{"min": [-9, -9, 2], "max": [0, 9, 3], "block": "a"}]}
    held = brazier.render(scene)
    assert free[:, :23, 3].any() and not held[:, :23, 3].any()
    assert np.array_equal(held[:, 25:], free[:, 25:])
    scene["objects"].append({"type": "point_light", "position": [-2, 0, 4], "color": [0, 1, 0]})
    assert np.all(brazier.render(scene)[16, 8] >= [0, 250, 0, 100])

"""Sprite sheets, their atlases and contact sheets."""

import json

import numpy as np
import pytest
from rendering import drifting, names, pixels, raw_frames, rendered


def cut_out(sheet, entry):
    """A frame rebuilt from the atlas alone."""
    box, place, size = entry["frame"], entry["spriteSourceSize"], entry["sourceSize"]
    frame = np.zeros((size["h"], size["w"], 4), int)
    frame[place["y"]:place["y"] + box["h"], place["x"]:place["x"] + box["w"]] = \
        sheet[box["y"]:box["y"] + box["h"], box["x"]:box["x"] + box["w"]]
    return frame


def visible(frames):
    return frames * (frames[..., 3:] > 0)


@pytest.mark.parametrize("options, size", [
    ("", (192, 64)), ("--padding 3", (201, 67)), ("--padding 3 --power-of-two", (256, 128)),
    ("--trim --padding 2", None), ("--trim --power-of-two", None)])
def test_the_atlas_gives_every_frame_back(brazier, options, size):
    expected = raw_frames(brazier, drifting(background="transparent"))
    result = brazier("render", "scene.json", "--sheet", "4x2", "-o", "s.png", *options.split())
    assert "warning" not in result.stderr
    sheet, atlas = pixels(brazier.folder / "s.png"), json.load(open(brazier.folder / "s.json"))
    height, width = sheet.shape[:2]
    assert atlas["meta"]["size"] == {"w": width, "h": height} and atlas["meta"]["image"] == "s.png"
    assert (width, height) == size if size else width * height < 48 * 32 * 6 / 2
    if "--power-of-two" in options:
        assert width & (width - 1) == 0 and height & (height - 1) == 0
    entries = [atlas["frames"][name] for name in atlas["animations"]["scene"]]
    assert np.array_equal(visible(np.array([cut_out(sheet, entry) for entry in entries])),
                          visible(expected))
    assert all(entry["duration"] == 100 and entry["trimmed"] == (not size) for entry in entries)
    padding = int(options.partition("--padding ")[2][:1] or 0)
    claimed = np.zeros((height + padding, width + padding), int)
    for box in (entry["frame"] for entry in entries):
        claimed[box["y"]:box["y"] + box["h"] + padding, box["x"]:box["x"] + box["w"] + padding] += 1
    assert claimed.max() == 1


def test_trimming_keeps_premultiplied_glow_and_blank_frames(brazier):
    scene = drifting(background="transparent", alpha="premultiplied")
    scene["objects"] = [{**scene["objects"][0], "lifetime": 0.35}]
    expected = raw_frames(brazier, scene)
    assert expected[0].any() and not expected[..., 3].any() and not expected[5].any()
    brazier("render", "scene.json", "--sheet", "6x1", "--trim", "-o", "s.png")
    entries = json.load(open(brazier.folder / "s.json"))["frames"].values()
    assert np.array_equal([cut_out(pixels(brazier.folder / "s.png"), e) for e in entries], expected)


def test_touching_an_edge_is_a_warning(brazier):
    scene = brazier.scene(drifting(background="transparent", frames=12))
    warning = brazier("render", scene, "--sheet", "4x3", "-o", "s.png", "--quiet").stderr
    assert "touches the edge of its cell in frames 9-11" in warning


@pytest.mark.parametrize("background, scenery", [
    ([0.2, 0.3, 0.4], {}),
    ("transparent", {"world": {"palette": {"a": {}}, "fill": [
        {"min": [-9, -9, -2], "max": [9, -1, -1], "block": "a"}]}})])
def test_a_backdrop_at_the_edge_is_no_warning(brazier, background, scenery):
    scene = {**drifting(background=background, frames=12), **scenery}
    assert not brazier("render", brazier.scene(scene), "--sheet", "4x3", "-o", "s.png", "-q").stderr


def test_an_atlas_never_replaces_a_scene(brazier):
    for name in ("scene.json", "other.json"):
        before = brazier.scene(drifting(), name).read_text()
        sheet = name.replace("json", "png")
        result = brazier("render", "scene.json", "--sheet", "3x2", "-o", sheet, status=2)
        assert "--atlas" in result.stderr and (brazier.folder / name).read_text() == before
    assert names(brazier.folder) == ["other.json", "scene.json"]
    brazier("render", "scene.json", "--sheet", "3x2", "-o", "art/s.png", "--atlas", "data/s.json")
    assert json.load(open(brazier.folder / "data/s.json"))["meta"]["image"] == "../art/s.png"


def test_an_atlas_replaces_only_one_of_braziers(brazier):
    command = ("render", brazier.scene(drifting()), "--sheet", "3x2", "-o", "s.png")
    brazier(*command)
    brazier(*command)
    theirs = brazier.scene({"frames": {}, "meta": {"app": "a paint program"}}, "s.json")
    assert "--atlas" in brazier(*command, status=2).stderr and "paint" in theirs.read_text()


def test_resume_needs_the_same_layout_and_the_atlas(brazier):
    command = (brazier.scene(drifting()), "--sheet", "3x2", "-o", "s.png", "--resume")
    assert len(rendered(brazier, *command)) == 6 and rendered(brazier, *command) == []
    (brazier.folder / "s.json").unlink()
    assert len(rendered(brazier, *command)) == 6
    assert len(rendered(brazier, *command, "--padding", 1)) == 6
    assert len(rendered(brazier, *command, "--padding", 1, "--frames", "0-4")) == 5


def test_a_contact_sheet_spreads_numbered_frames(brazier):
    expected = raw_frames(brazier, drifting(frames=10))
    brazier("render", "scene.json", "--contact-sheet", "2x2", "-o", "c")
    assert names(brazier.folder / "c") == ["scene_contact.png"]
    sheet = pixels(brazier.folder / "c/scene_contact.png")
    labels = set()
    for cell, frame in enumerate((0, 3, 6, 9)):
        y, x = cell // 2 * 45, cell % 2 * 50
        assert np.array_equal(sheet[y:y + 32, x:x + 48], expected[frame])
        ink = sheet[y + 32:y + 43, x:x + 48, 0] > 200
        assert 10 < ink.sum() < 25
        labels.add(ink.tobytes())
    assert len(labels) == 4

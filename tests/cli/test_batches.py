"""Many jobs, shards, resuming, and what a failure may never leave behind."""

import json
import os
import random
import resource
import signal
import subprocess

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from rendering import drifting, names, pixels, raw_frames, rendered

ALL = [0, 1, 2, 3, 4, 5]


def frames_in(folder):
    return np.array([pixels(path) for path in sorted(folder.glob("[!.]*.png"))])


def textured(brazier, color, side=4):
    Image.new("RGBA", (side, side), color).save(brazier.folder / "tile_0.png")
    scene = drifting()
    scene["materials"]["pane"]["texture"] = "tile_0.png"
    return scene


def await_event(process, kind):
    return next(event for event in map(json.loads, process.stderr) if event["event"] == kind)


def test_one_bad_scene_does_not_stop_the_rest(brazier):
    for name, frames in (("a", 2), ("c#%d", 3)):
        brazier.scene(drifting(frames=frames), f"{name}.json")
    brazier.scene({"rendr": {}}, "b.json")
    log = brazier("render", "a.json", "b.json", "c#%d.json", status=2).stderr
    assert "5 frames of 2 jobs" in log and "b.json: failed" in log
    assert names(brazier.folder / "out/c#%d") == [f"c#%d_000{n}.png" for n in range(3)]


def test_sweeps_give_every_combination_under_its_own_name(brazier):
    brazier("render", brazier.scene(drifting()), "--frames", 0, "-o", "s/{name}.png", "--sweep",
            "render.background=[0.4,0,0],#000033", "--sweep", "render.exposure=-1..1:2,0")
    corners = {path.stem: list(pixels(path)[0, 0, :3]) for path in (brazier.folder / "s").iterdir()}
    assert corners == {
        f"scene_background-{name}_exposure-{stops}": [int(c * 2 ** stops + 0.5) for c in color]
        for name, color in (("0.4_0_0", (102, 0, 0)), ("000033", (0, 0, 51)))
        for stops in (-1, 0, 1)}


def test_a_range_of_fractions_may_go_in_whole_steps(brazier):
    brazier("render", brazier.scene(drifting()), "--frames", 0, "-o", "s/{name}.png", "--sweep",
            "render.exposure=0.1..2.1")
    assert names(brazier.folder / "s") == [f"scene_exposure-{n}.1.png" for n in range(3)]


@pytest.mark.parametrize("arguments", [
    "a.json b/a.json", "a.json a.json", "a.json a1.json -o x_#.png",
    "a.json a1.json -o {name}#.png",
    "a.json --sweep render.seed=1-2 -o x.apng", "a.json a1.json --format raw -o -",
    "a.json a1.json --sheet 3x2 --atlas x.json"])
def test_jobs_that_would_write_one_file_are_refused(brazier, arguments):
    for name in ("a.json", "a1.json", "b/a.json"):
        brazier.scene(drifting(), name)
    assert "would both write" in brazier("render", *arguments.split(), status=2).stderr
    assert names(brazier.folder) == ["a.json", "a1.json", "b"]


def test_inputs_are_never_overwritten_or_cleaned(brazier):
    brazier.scene(textured(brazier, "red"))
    before = (brazier.folder / "tile_0.png").read_bytes()
    (brazier.folder / "alias").symlink_to(".")
    for arguments in ("scene.json -o alias/tile_#.png", "scene.json --format raw -o scene.json"):
        assert "is an input" in brazier("render", *arguments.split(), status=2).stderr
    brazier.scene(drifting(), "tile.json")
    assert "is an input" in brazier("render", "tile.json", "scene.json", "-o", "{name}_#.png",
                                    status=2).stderr
    brazier("render", "scene.json", "--frames", 1, "-o", "tile_#.png", "--clean")
    assert (brazier.folder / "tile_0.png").read_bytes() == before


def test_the_default_folder_belongs_to_one_scene(brazier):
    brazier("render", brazier.scene(drifting(), "a/fire.json"))
    before = frames_in(brazier.folder / "out/fire")
    other = brazier.scene(drifting(exposure=1), "b/fire.json")
    assert "holds the frames of a/fire.json" in brazier("render", other, status=2).stderr
    assert np.array_equal(frames_in(brazier.folder / "out/fire"), before)
    brazier("render", "b/../a/fire.json", "--set", "render.seed=2")
    for path in (brazier.folder / "out/fire").iterdir():
        path.unlink()
    brazier("render", other)


@pytest.mark.parametrize("output", ["out/fire", "./out/{name}/"])
def test_naming_the_default_folder_takes_it_over(brazier, output):
    brazier("render", brazier.scene(drifting(), "a/fire.json"))
    brazier("render", brazier.scene(drifting(exposure=1), "b/fire.json"), "--frames", 0,
            "-o", "out/fire/look.png")
    brazier("render", "b/fire.json", status=2)
    brazier("render", "b/fire.json", "-o", output)
    assert "holds the frames of b/fire.json" in brazier("render", "a/fire.json", status=2).stderr
    brazier("render", "b/fire.json")


def test_the_default_folder_is_not_taken_from_another_program(brazier):
    theirs = brazier.folder / "out/scene/scene_0003.png"
    brazier("render", brazier.scene(drifting()), "-o", "out/scene/scene_####.png")
    Image.new("RGB", (1, 1)).save(theirs)
    assert "scene_0003.png: has no record" in brazier("render", "scene.json", status=2).stderr
    assert Image.open(theirs).size == (1, 1)
    theirs.unlink()
    brazier("render", "scene.json")


@pytest.mark.parametrize("kind", ["png", "bmp"])
def test_leftovers_are_named_and_only_clean_deletes_them(brazier, kind):
    folder = brazier.folder / "f"
    command = ("render", brazier.scene(drifting()), "-o", folder, "--format", kind, "--quiet")
    brazier(*command)
    assert brazier(*command, "--frames", 1).stderr == ""
    Image.new("RGB", (1, 1)).save(folder / f"scene_0099.{kind}")
    brazier.scene(drifting(frames=4))
    assert "frames 4-5 are left" in brazier(*command).stderr and len(names(folder)) == 7
    (folder / f".scene_0001.{kind}.0123abcd.part").touch()
    assert brazier(*command, "--clean").stderr == ""
    assert names(folder) == [f"scene_{n:04}.{kind}" for n in (0, 1, 2, 3, 99)]


def test_shuffled_shards_at_once_equal_one_run(brazier):
    brazier("new", "fire.json")
    options = ("--size", "48x32", "--frames", "3-40:3,80")
    expected = raw_frames(brazier, "fire.json", *options)
    shards = random.Random(1).sample(range(1, 6), 5)
    processes = [brazier.start("render", "fire.json", *options, "--shard", f"{shard}/5", "-q",
                               "--threads", shard) for shard in shards]
    assert [process.wait() for process in processes] == [0] * 5
    assert np.array_equal(frames_in(brazier.folder / "out/fire"), expected)
    scene = brazier.scene(drifting())
    shares = [rendered(brazier, scene, "--shard", f"{n}/7") for n in range(1, 8)]
    assert sorted(sum(shares, [])) == ALL


@pytest.mark.parametrize("kind", ["png", "png16", "jpeg", "tga", "bmp", "hdr", "exr"])
def test_resume_renders_what_is_missing_cut_damaged_or_misplaced(brazier, kind):
    command = (brazier.scene(drifting()), "-o", "f", "--format", kind)
    brazier("render", *command)
    files = sorted((brazier.folder / "f").iterdir())
    whole = [path.read_bytes() for path in files]
    files[0].unlink()
    files[1].write_bytes(whole[1][:-1])
    files[2].write_bytes(whole[2][:-30] + bytes([whole[2][-30] ^ 1]) + whole[2][-29:])
    files[3].write_bytes(whole[4])
    assert brazier("render", *command, "--check", status=1).stdout.endswith(": 0-3\n")
    assert rendered(brazier, *command, "--resume", "--threads", 3) == [0, 1, 2, 3]
    assert [path.read_bytes() for path in files] == whole
    assert brazier("render", *command, "--check").stdout == ""


def test_resume_notices_assets_options_and_builds(brazier):
    command = (brazier.scene(textured(brazier, "red")), "-o", "f", "--resume")
    assert rendered(brazier, *command, "--frames", "1-2") == [1, 2]
    assert rendered(brazier, *command) == [0, 3, 4, 5]
    before = (brazier.folder / "tile_0.png").stat()
    scene = textured(brazier, "blue")
    os.utime(brazier.folder / "tile_0.png", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert rendered(brazier, *command) == ALL
    assert np.array_equal(frames_in(brazier.folder / "f"), raw_frames(brazier, scene))
    path, note = brazier.folder / "f/scene_0002.png", PngInfo()
    note.add_text("brazier", Image.open(path).text["brazier"][:-16] + "0" * 16)
    Image.open(path).copy().save(path, pnginfo=note)
    assert rendered(brazier, *command) == [2]
    for change in ("--size 8x8", "--quality draft", "--format png16", "--smallest"):
        assert rendered(brazier, *command, *change.split()) == ALL
        assert rendered(brazier, *command) == ALL
    for _ in range(2):
        assert rendered(brazier, *command, "--format", "raw") == ALL


@pytest.mark.parametrize("name", ["a.apng", "a.gif", "a.mp4", "a.webm"])
def test_resume_keeps_a_clip_only_if_it_is_whole_and_of_the_same_frames(brazier, name):
    command = (brazier.scene(drifting()), "-o", name, "--resume")
    assert rendered(brazier, *command) == ALL and rendered(brazier, *command) == []
    brazier("render", *command, "--check", "--frames", "0-4", status=1)
    brazier("render", *command, "--check", "--set", "render.exposure=1", status=1)
    content = bytearray((brazier.folder / name).read_bytes())
    content[len(content) // 2] ^= 1
    (brazier.folder / name).write_bytes(content)
    brazier("render", *command, "--check", status=1)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_run_stopped_midway_leaves_only_whole_frames(brazier, number):
    scene, folder = brazier.scene(drifting(frames=100000)), brazier.folder / "f"
    process = brazier.start("render", scene, "-o", folder, "--progress", "json", text=True,
                            stderr=subprocess.PIPE,
                            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while await_event(process, "frame")["done"] < 5:
        pass
    process.send_signal(number)
    log = process.stderr.read()
    assert process.wait() == -number
    kept = frames_in(folder)
    if number != signal.SIGKILL:
        summary = json.loads(log.splitlines()[-1])
        assert summary["stopped"] and summary["rendered"] == len(kept) == len(names(folder))
    wanted = ("--frames", f"0-{int(max(names(folder))[6:-4]) + 2}")
    expected = raw_frames(brazier, scene, *wanted)
    assert len(rendered(brazier, scene, "-o", folder, "--resume", *wanted)) + len(kept) == \
        len(expected)
    assert np.array_equal(frames_in(folder), expected)


def test_stopping_a_clip_keeps_the_old_one(brazier):
    (brazier.folder / "a.apng").write_text("old")
    process = brazier.start("render", brazier.scene(drifting(frames=100000)), "-o", "a.apng",
                            "--progress", "json", text=True, stderr=subprocess.PIPE)
    await_event(process, "frame")
    process.terminate()
    process.communicate()
    assert names(brazier.folder) == ["a.apng", "scene.json"]
    assert (brazier.folder / "a.apng").read_text() == "old"


@pytest.mark.parametrize("output", ["f_#.png", "a.apng", "a.raw", "a.png --sheet 3x2"])
def test_a_write_cut_short_fails_and_leaves_nothing(brazier, output):
    brazier.scene(drifting(size=[240, 160]))
    # Keep the cap above 1024 bytes. Below that, clang's libomp leaves an empty lock in /dev/shm,
    # which crashes the next process to be given the same id.
    result = brazier("render", "scene.json", "-o", *output.split(), status=3,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1100, 1100)))
    assert "cannot write" in result.stderr and "Rendered" not in result.stderr
    assert names(brazier.folder) == ["scene.json"]


def test_a_closed_pipe_or_a_full_device_fails(brazier):
    reader, writer = os.pipe()
    os.close(reader)
    brazier.scene(drifting())
    with open("/dev/full", "w") as full, os.fdopen(writer, "w") as closed:
        for sink in (closed, full):
            for command in ("render scene.json --format raw -o -", "inspect scene.json"):
                assert "cannot write" in brazier(*command.split(), stdout=sink, status=3).stderr


def test_the_way_to_a_late_frame_is_shown_and_can_be_stopped(brazier):
    scene = drifting(frames=800000)
    scene["objects"].append({"type": "emitter", "rate": 20000, "lifetime": 1, "drag": 1})
    process = brazier.start("render", brazier.scene(scene), "--frames", 799999, "-o", "a.png",
                            "--progress", "json", text=True, stderr=subprocess.PIPE)
    event = await_event(process, "simulate")
    process.terminate()
    process.communicate()
    assert event["time"] < event["goal"] == 79999.9 and names(brazier.folder) == ["scene.json"]


def test_watch_follows_scene_and_assets_through_a_mistake(brazier):
    scene = textured(brazier, "red")
    process = brazier.start("render", brazier.scene(scene), "--frames", 0, "-o", "a.png", "--watch",
                            "--progress", "json", text=True, stderr=subprocess.PIPE)

    def picture_after_change():
        while not await_event(process, "summary")["rendered"]:
            pass
        return pixels(brazier.folder / "a.png")

    try:
        assert picture_after_change()[22, 27, 2] == 0
        textured(brazier, "blue", side=64)  # of another size, as file times may be coarse
        assert picture_after_change()[22, 27, 2] > 100
        (brazier.folder / "scene.json").write_text("{")
        assert "scene.json" in await_event(process, "error")["message"]
        scene["render"]["size"] = [8, 8]
        brazier.scene(scene, "saved.json").rename(brazier.folder / "scene.json")
        assert picture_after_change().shape == (8, 8, 4)
    finally:
        process.terminate()
        process.communicate()

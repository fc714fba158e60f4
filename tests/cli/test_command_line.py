"""Usage, messages, progress and the small commands."""

import json
import os
import pty
import re
import subprocess

import numpy as np
import pytest
from rendering import drifting, events, names, pixels, raw_frames
from world_files import schem


def commands(brazier):
    return re.findall(r"^  (\w+)  ", brazier("--help").stdout, re.M)


def test_version_names_kernels_and_pixel_revision(brazier):
    text = brazier("--version", env={"BRAZIER_ISA": "baseline"}).stdout
    assert "kernels: baseline" in text and re.search(r"pixel revision: \d+", text)


def test_help_manual_completions_and_docs_cover_every_option(brazier):
    manual = brazier("manual").stdout.replace("\\-", "-")
    scripts = [brazier("completions", shell).stdout for shell in ("bash", "zsh", "fish")]
    docs = "".join(page.read_text() for page in (brazier.root / "docs").glob("*.md"))
    assert {"render", "test", "compare", "import", "new"} < set(commands(brazier))
    for command in commands(brazier):
        text = brazier(command, "--help").stdout
        assert f"Examples:\n  brazier {command}" in text
        for option in re.findall(r"^  (?:-\w,|   ) --([\w-]+)", text, re.M):
            assert f"--{option}" in manual and f"--{option}" in docs
            assert all(option in script for script in scripts)


@pytest.mark.parametrize("words, offered", [
    ("re", ["render"]), ("render --format j", ["jpeg"]), ("render a --sha", ["--shard"])])
def test_bash_completes(brazier, words, offered):
    script = brazier("completions", "bash").stdout + f"""
        COMP_WORDS=(brazier {words}); COMP_CWORD={len(words.split())}
        _brazier brazier "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[@]}}" """
    assert subprocess.check_output(["bash", "-c", script], text=True).split() == offered


@pytest.mark.parametrize("arguments, status, message", [
    ("rendr a.json", 2, 'did you mean "render"'),
    ("render", 2, "needs INPUT"),
    ("render missing.json", 2, "missing.json: cannot read"),
    ("render broken.json", 2, "broken.json"),
    ("render a.json --set render.fsp=3", 2, "fps"),
    ("render a.json --frame-s 3", 2, 'did you mean "--frames"'),
    ("render a.json --frames", 2, "needs a value"),
    ("render a.json --quiet=1", 2, "takes no value"),
    ("render a.json --frames 6", 2, "0 to 5"),
    ("render a.json --size 64", 2, "WxH"),
    ("render a.json --size 20000x1", 2, "16384"),
    ("render a.json --threads 0", 2, "from 1"),
    ("render a.json --format tiff", 2, "tiff"),
    ("render a.json -o a.tiff", 2, "unknown extension"),
    ("render a.json -o a.png --format jpeg", 2, ".jpg"),
    ("render a.json -o a.png", 2, "--sheet"),
    ("render a.json -o take#2.mp4", 2, "take#2.mp4: # and %d stand for a frame number"),
    ("render a.json --fps 12", 2, "--set render.fps=12"),
    ("render a.json --sweep render.exposure=0.1..0.5", 2, "needs a step"),
    ("render a.json --sheet 3x2 -o s.png --atlas ./s.png", 2, "not a picture"),
    ("render a.json -o a.raw --check", 2, "record their origin"),
    ("import a.fx -o a.png", 2, "end its name in .json"),
    ("render a.json --shard 3/2", 2, "from 1 to N"),
    ("render a.json --shard 1/2 -o a.gif", 2, "--shard"),
    ("render a.json --shard 1/2 --sheet 3x2", 2, "--shard"),
    ("render a.json --trim", 2, "--sheet"),
    ("render a.json --sheet 2x2", 2, "do not fit"),
    ("render a.json --sheet 1000x2", 2, "16384"),
    ("render a.json --sheet 3x2 --trim", 2, "transparent"),
    ("render a.json --sweep render.seed", 2, "PATH=VALUES"),
    ("render a.json --sweep render.seed=1..1e9", 2, "limit"),
    ("render a.json --sweep render.seed=5..1", 2, "must rise"),
    ("render a.json -o a.json/frames/", 3, "cannot write"),
    ("inspect a.json --frame 6", 2, "0 to 5"),
    ("inspect a.json --probe 1,2", 2, "X,Y,Z"),
    ("schema a.json", 2, "unexpected"),
])
def test_mistakes_are_named_and_write_nothing(brazier, arguments, status, message):
    brazier.scene(drifting(), "a.json")
    (brazier.folder / "broken.json").write_text('{"render": ')
    assert message in brazier(*arguments.split(), status=status).stderr
    assert names(brazier.folder) == ["a.json", "broken.json"]


def test_import_blames_a_missing_pack_on_its_option(brazier):
    (brazier.folder / "w.schem").write_bytes(schem((1, 1, 1), {(0, 0, 0): "minecraft:stone"}))
    log = brazier("import", "w.schem", "-o", "w.json", "--assets", "gone.jar", status=2).stderr
    assert log.startswith("brazier: --assets: gone.jar: cannot read")
    brazier("import", "w.schem", "-o", "w.json")


def test_validate_goes_on_past_a_bad_scene(brazier):
    result = brazier("validate", brazier.scene({"rendr": {}}, "bad.json"),
                     brazier.scene(drifting(), "good.json"), status=2)
    assert "bad.json" in result.stderr and "good.json: ok, 6 frames of 48x32" in result.stdout


def test_inspect_gives_particles_and_hand_computed_light(brazier):
    far = 1000000
    scene = drifting()
    scene["camera"] = {"position": [far, 0, 5], "look_at": [far, 0, 0]}
    scene["objects"][0]["position"] = [far, 0, 0]
    scene["world"] = {"palette": {"a": {}},
                      "fill": [{"min": [far, -9, 0], "max": [far + 4, -8, 2], "block": "a"}]}
    scene["objects"].append({"type": "point_light", "position": [far, 2, 0], "intensity": 5,
                             "range": 4, "color": [1, 0.5, 0]})
    report = brazier.inspect(scene, "--frame", 5, "--particles", "--probe", f"{far},0,0")
    assert report["time"] == 0.5 and report["world"] == {"size": [4, 1, 2], "blocks": 8}
    particle, = report["emitters"][0]["particles"]
    assert particle["position"] == pytest.approx([far + 1, 0, 1], abs=1e-3)
    assert particle["size"] == 1.3 and particle["age"] == pytest.approx(0.5)
    assert report["lights"][0]["position"] == [far, 2, 0]
    falloff = (1 - 0.25 ** 2) ** 2 / 5
    assert report["probe"]["lights"][0]["falloff"] == pytest.approx(falloff)
    assert report["probe"]["sum"] == pytest.approx([5 * falloff, 2.5 * falloff, 0])


@pytest.mark.parametrize("template", ["fire", "burst", "lamp"])
def test_new_writes_a_scene_that_shows_something_and_never_overwrites(brazier, template):
    brazier("new", "start.json", "--template", template)
    assert brazier.render("start.json", "--size", "64x36", frame=4)[..., :3].max() > 120
    (brazier.folder / "start.json").write_text("mine")
    assert "exists" in brazier("new", "start", status=2).stderr
    assert (brazier.folder / "start.json").read_text() == "mine"
    assert names(brazier.folder) == ["rendered.png", "start.json"]


@pytest.mark.parametrize("given, written", [(".", "fire.json"), ("new/", "new/fire.json")])
def test_new_takes_a_folder(brazier, given, written):
    brazier("new", given)
    assert (brazier.folder / written).read_text() == brazier("new", "-").stdout != ""


def test_the_summary_of_one_frame_names_its_file(brazier):
    log = brazier("render", brazier.scene(drifting()), "--frames", 1, "-o", "try #2.png").stderr
    assert "to try 12.png" in log and (brazier.folder / "try 12.png").exists()


@pytest.mark.parametrize("style", ["lines", "json"])
def test_messages_are_utf8_and_cannot_steer_a_terminal(brazier, style):
    scene = brazier.scene({"\x1b[2J": 1}, os.fsdecode(b"caf\xe9.json"))
    log = brazier("render", scene, "--progress", style, status=2, text=False).stderr.decode()
    assert "caf\ufffd.json" in log and "\x1b" not in log


def test_summary_tells_what_budgets_and_caps_dropped(brazier):
    scene = drifting(max_lights=3, shadowed_lights=1)
    scene["objects"].append({
        "type": "emitter", "bursts": [{"count": 12}], "max_particles": 9,
        "light_emission": {"max_lights": 5, "cast_shadows": True}})
    text = brazier("render", brazier.scene(scene)).stderr
    assert re.search(r"2 lights.*render.max_lights", text)
    assert re.search(r"2 shadows.*render.shadowed_lights", text)
    assert re.search(r"4 lights.*light_emission.max_lights", text)
    assert re.search(r"3 particles.*max_particles", text)
    assert brazier("render", "scene.json", "--quiet").stderr == ""
    lines = brazier("render", brazier.scene(drifting())).stderr.splitlines()
    assert len([line for line in lines if not line.endswith(" left")]) == 1  # a slow run has those


def test_json_progress_is_all_json(brazier):
    log = events(brazier("render", brazier.scene(drifting()), "missing.json", "--progress", "json",
                         status=2))
    frames = [event for event in log if event["event"] == "frame"]
    assert [event["done"] for event in frames] == [1, 2, 3, 4, 5, 6]
    assert all((brazier.folder / event["output"]).exists() for event in frames)
    assert log[0]["event"] == "error" and log[0]["input"] == "missing.json"
    assert log[-1]["rendered"] == 6 and log[-1]["failed"] == ["missing.json"]


def test_a_terminal_gets_a_bar_with_time_left(brazier):
    screen, terminal = pty.openpty()
    process = brazier.start("render", brazier.scene(drifting(frames=1000000, fps=30)),
                            "--format", "raw", "-o", os.devnull, stderr=terminal)
    os.close(terminal)
    shown = ""
    while len(shown) < 100:  # a terminal may hand a line over in pieces
        shown += os.read(screen, 4096).decode()
    process.terminate()
    process.wait()
    os.close(screen)
    assert re.search(r"\r.*\[[#-]+\] \d+/1000000 frames, \d+:\d\d left", shown)


def test_default_threads_follow_affinity(brazier):
    one_cpu = {min(os.sched_getaffinity(0))}
    process = brazier("render", brazier.scene(drifting()), "--progress", "json",
                      preexec_fn=lambda: os.sched_setaffinity(0, one_cpu))
    assert events(process)[0]["threads"] == 1


def test_pixels_do_not_depend_on_threads_kernels_or_other_frames(brazier):
    brazier("new", "fire.json")
    scene = json.loads((brazier.folder / "fire.json").read_text())
    scene["render"].update(size=[97, 55], dither=True, motion_blur={"samples": 2})

    def frames(*arguments, **options):
        return raw_frames(brazier, scene, *arguments, size=(97, 55), **options)

    whole = frames("--frames", "0-5,80", "--threads", 1)
    assert len(whole) == 7 and np.any(whole[0] != whole[1])
    for threads in (2, 7):
        assert np.array_equal(whole, frames("--frames", "0-5,80", "--threads", threads))
    assert np.array_equal(whole[6:], frames("--frames", 80, env={"BRAZIER_ISA": "baseline"}))


def test_the_manuals_c_example_sees_the_same_pixels(brazier):
    example = brazier.program.parent / "docs/example"
    brazier("render", brazier.scene(drifting()), "-o", "f_#.png")

    def run(*arguments):
        return subprocess.run([example, *arguments], cwd=brazier.folder, capture_output=True,
                              text=True)

    assert run("scene.json", "3", "f_3.png").stdout == "48x32, 0 pixels differ\n"
    changed = np.any(pixels(brazier.folder / "f_2.png") != pixels(brazier.folder / "f_3.png"), -1)
    assert run("scene.json", "2", "f_3.png").stdout == f"48x32, {changed.sum()} pixels differ\n"
    assert "0 to 5" in run("scene.json", "6", "f_3.png").stderr

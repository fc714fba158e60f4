"""The submitters, under a real GNU parallel and a real Slurm, and a disk that really fills."""

import os
import shlex
import subprocess
from pathlib import Path

import manual
import pytest
from manual import PAGES, ROOT

BRAZIER = Path(os.environ.get("BRAZIER", ROOT / "build/brazier")).resolve()
SCENE = "it's {} $(a) scene.json"
RENDER = [SCENE, "--size", "64x36", "--frames", "0-9", "--set", "render.bloom={}"]


def run(folder, *command):
    return subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True,
                          env={**os.environ, "BRAZIER": str(BRAZIER)}, timeout=240)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def folder(tmp_path):
    assert run(tmp_path, BRAZIER, "new", SCENE).returncode == 0
    return tmp_path


@pytest.fixture(params=["parallel", "slurm"])
def submitter(request):
    return f"scripts/farm/{request.param}.sh"


@pytest.fixture
def submit(submitter, folder):
    script = [ROOT / submitter]
    if "slurm" in submitter:
        if os.geteuid() != 0:
            pytest.skip("a private Slurm cluster needs root")
        node = Path(__file__).with_name("slurm-node.sh")
        script = ["unshare", "-mn", node, folder / "slurm", *script]
    return lambda *arguments: run(folder, *script, *arguments)


def test_a_farm_equals_one_run_and_owns_up_to_a_gap(folder, submit):
    run(folder, BRAZIER, "render", *RENDER, "-o", "alone/f_##.png")
    (folder / "farm/f_04.png").mkdir(parents=True)
    result = submit(3, "--", *RENDER, "-o", "farm/f_##.png")
    assert result.returncode == 1 and f"{SCENE}: 4" in result.stdout, result.stderr
    (folder / "farm/f_04.png").rmdir()
    kept = (folder / "farm/f_03.png").stat().st_ino
    result = submit(3, "--", *RENDER, "-o", "farm/f_##.png")
    assert result.returncode == 0 and "10 current, 0 missing" in result.stderr, result.stderr
    assert contents(folder / "farm") == contents(folder / "alone")
    assert (folder / "farm/f_03.png").stat().st_ino == kept


def test_the_manuals_command_renders_every_frame(folder, submitter, submit):
    [command] = manual.snippets(PAGES["docs/batch.md"], submitter)
    (folder / SCENE).rename(folder / "fire.json")
    (folder / "hosts").write_text(":\n")  # to GNU parallel, this machine without ssh
    result = submit(*shlex.split(manual.small(command))[1:])
    assert result.returncode == 0, result.stderr
    run(folder, BRAZIER, "render", "fire.json", "--size", "32x18", "-o", "alone/")
    assert contents(folder / "frames") == contents(folder / "alone") != {}


def test_shards_clean_up_old_frames_and_spare_one_anothers(folder):
    run(folder, BRAZIER, "render", SCENE, "--size", "16x9", "-o", "farm/f_##.png")
    result = run(folder, ROOT / "scripts/farm/parallel.sh", 3, "--jobs", 3, "--", *RENDER,
                 "--clean", "-o", "farm/f_##.png")
    assert result.returncode == 0, result.stderr
    assert sorted(contents(folder / "farm")) == [f"f_{frame:02}.png" for frame in range(10)]


def test_a_mistake_is_found_before_anything_is_submitted(folder):
    result = run(folder, ROOT / "scripts/farm/parallel.sh", 3, "--", SCENE, "-o", "a.apng")
    assert result.returncode == 2 and result.stderr.count("--shard") == 1, result.stderr


@pytest.mark.parametrize("output", ["f_##.png", "a.apng", "a.mp4", "a.webm", "a.gif",
                                    "a.png --sheet 10x9"])
def test_a_full_disk_leaves_only_whole_files(folder, output):
    (folder / "disk").mkdir()
    render = [BRAZIER, "render", SCENE, "--size", "240x136", "--set", "render.dither=true", "-o"]
    size = "256k" if "#" in output else "16k"
    script = f'mount -t tmpfs -o size={size} tmpfs disk && "$@"; s=$?; cp -r disk kept; exit $s'
    result = run(folder, "unshare", "-rm", "sh", "-c", script, "sh", *render,
                 *f"disk/{output}".split())
    assert result.returncode == 3 and "No space left" in result.stderr, result.stderr
    kept = contents(folder / "kept")
    assert bool(kept) == ("#" in output)
    if kept:
        run(folder, *render, f"whole/{output}")
        assert kept.items() <= contents(folder / "whole").items()

"""Runs the program in $BRAZIER, with each test's own folder as the working directory."""

import json
import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("BRAZIER", ROOT / "build/brazier")).resolve()


class Brazier:
    program = PROGRAM
    root = ROOT

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, env=None, text=True, **options):
        """Checks the exit status, unless `status` is None, and returns the finished process."""
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, "timeout": 120, **options}
        process = subprocess.run([PROGRAM, *map(str, arguments)], env=self.environment(env),
                                 stderr=subprocess.PIPE, text=text, **options)
        assert status is None or process.returncode == status, process.stderr
        return process

    def start(self, *arguments, **options):
        return subprocess.Popen([PROGRAM, *map(str, arguments)], cwd=self.folder,
                                env=self.environment(None), **options)

    @staticmethod
    def environment(extra):
        return {"OMP_WAIT_POLICY": "passive", **os.environ, **(extra or {})}

    def memory_cap(self, megabytes):
        """A `preexec_fn` that caps address space; None under ASan, which reserves terabytes."""
        if b"__asan_init" in self.program.read_bytes():
            return None
        return lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2)

    def scene(self, scene, name="scene.json"):
        """The path of `scene`, which is written to a file first if it is a dict."""
        if not isinstance(scene, dict):
            return scene
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(scene))
        return path

    def render(self, scene, *arguments, frame=0, env=None):
        """One frame as an integer array indexed [row, column, RGBA]."""
        self("render", self.scene(scene), "--frames", frame, "-o", "rendered.png", *arguments,
             env=env)
        return np.asarray(Image.open(self.folder / "rendered.png").convert("RGBA")).astype(int)

    def inspect(self, scene, *arguments):
        return json.loads(self("inspect", self.scene(scene), *arguments).stdout)

    def refusal(self, scene, *arguments):
        """The message with which `validate` turns the scene down."""
        return self("validate", self.scene(scene), *arguments, status=2).stderr


@pytest.fixture
def brazier(tmp_path):
    return Brazier(tmp_path)


@pytest.fixture
def within(brazier):
    """Runs the program with this many megabytes of address space."""
    if brazier.memory_cap(1) is None:
        pytest.skip("ASan reserves terabytes")

    def run(megabytes, *arguments, status):
        return brazier(*arguments, status=status, preexec_fn=brazier.memory_cap(megabytes))
    return run


@pytest.fixture
def samples():
    """Other people's files, which are not part of the project."""
    folder = Path(os.environ.get("BRAZIER_SAMPLES", ROOT.parent / "shared/samples"))
    if not folder.is_dir():
        pytest.skip("no sample files")
    return folder

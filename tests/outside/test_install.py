"""`make install`, `uninstall` and `dist`, and programs built against what is installed."""

import json
import os
import re
import subprocess
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BRAZIER", ROOT / "build/brazier")).resolve().parent

PROGRAM = """
#include <brazier/brazier.h>

int brz_alloc; /* a name that the library uses inside */

int main(int count, char **arguments)
{
    brz_error error;
    brz_image golden;
    const char *size = "render.size=[64,36]";
    brz_load_desc desc = {.path = arguments[1], .overrides = &size, .override_count = 1};
    brz_scene *scene = brz_scene_load(&desc, &error);
    if (count != 3 || !scene || !brz_image_read(arguments[2], &golden, &error))
        return 2;
    const brz_image *image = brz_render(brz_renderer_create(scene), 20, BRZ_RGBA8, &error);
    return !image || !brz_compare(&golden, image, &(brz_tolerance){0}).passed;
}
"""


def run(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, text=True, stdout=subprocess.PIPE,
                          **options).stdout


def make(*arguments):
    run("make", "-s", "-C", ROOT, f"BUILD={os.path.relpath(BUILD, ROOT)}", *arguments)


def files(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed under DESTDIR and then moved into place, as a packager would."""
    top = tmp_path_factory.mktemp("install")
    prefix = top / "my tools"
    make("install", f"DESTDIR={top}/staged", f"PREFIX={prefix}")
    assert not prefix.exists()
    return Path(f"{top}/staged{prefix}").rename(prefix)


@pytest.mark.parametrize("linking, shared", [
    ("$(pkg-config --cflags --libs brazier)", True),
    ("-l:libbrazier.a -Wl,--as-needed $(pkg-config --static --cflags --libs brazier)", False)])
def test_a_program_gets_the_same_pixels_from_the_library(prefix, tmp_path, linking, shared):
    env = {**os.environ, "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
           "LD_LIBRARY_PATH": f"{prefix}/lib"}
    scene = prefix / "share/brazier/examples/campfire.json"
    (tmp_path / "main.c").write_text(PROGRAM)
    run("sh", "-c", f'eval "cc -std=c17 -Wall -Werror main.c {linking}"', cwd=tmp_path, env=env)
    run(prefix / "bin/brazier", "render", scene, "--size", "64x36", "--frames", 20, "-o", "f.png",
        cwd=tmp_path)
    run("./a.out", scene, "f.png", cwd=tmp_path, env=env)
    assert ("libbrazier.so" in run("readelf", "-d", tmp_path / "a.out")) == shared


@pytest.mark.parametrize("library, table", [("libbrazier.so", "-D"), ("libbrazier.a", "-g")])
def test_the_library_exports_exactly_its_headers(prefix, library, table):
    headers = "".join(path.read_text() for path in (prefix / "include/brazier").iterdir())
    declared = set(re.findall(r"^BRZ_API [^(;]*?(\w+)\(", headers, re.MULTILINE))
    listed = run("nm", table, "--defined-only", "--format=just-symbols", prefix / "lib" / library)
    assert {name for name in listed.split() if not name.startswith(".gomp")} == declared


def test_installed_examples_schema_and_manual_are_whole(prefix):
    examples = prefix / "share/brazier/examples"
    assert files(examples) == files(ROOT / "scenes")
    run(prefix / "bin/brazier", "validate", *examples.glob("*.json"))
    assert "$schema" in json.loads((prefix / "share/brazier/scene.schema.json").read_text())
    assert ".TH" in (prefix / "share/man/man1/brazier.1").read_text()
    run("bash", "-n", prefix / "share/bash-completion/completions/brazier")


def test_uninstall_leaves_only_what_the_user_added(tmp_path):
    make("install", f"DESTDIR={tmp_path}")
    (tmp_path / "usr/local/share/brazier/examples/mine.json").write_text("{}")
    make("uninstall", f"DESTDIR={tmp_path}")
    assert files(tmp_path) == {"usr/local/share/brazier/examples/mine.json"}
    assert not (tmp_path / "usr/local/include/brazier").exists()


def test_the_source_archive_holds_the_last_commit():
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    make("dist")
    version = run(BUILD / "brazier", "--version").split()[1]
    with tarfile.open(BUILD / f"brazier-{version}.tar.gz") as archive:
        names = {member.name for member in archive if not member.isdir()}
    tracked = run("git", "-C", ROOT, "ls-tree", "-rz", "--name-only", "HEAD").split("\0")[:-1]
    assert names == {f"brazier-{version}/{name}" for name in tracked}

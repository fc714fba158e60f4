"""The manual's commands for building and installing, and programs built against the result.

They run in a copy of the checkout. scripts/package/prove.sh installs for real, in a minimal root.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import tarfile
from pathlib import Path

import manual
import pytest
from manual import PAGES, ROOT

BUILD = Path(os.environ.get("BRAZIER", ROOT / "build/brazier")).resolve().parent

# They keep the commands off this machine: the user is not root, and `sudo` reaches only ~/system.
STAND_INS = {
    "id": "echo 1000",
    "sudo": 'DESTDIR=$HOME/system exec "$@"',
    "apt": 'exec /usr/bin/apt --simulate "$@"',
    "apt-get": "",
}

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


def files(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def command(pattern, page="docs/install.md"):
    """The page's first command that holds `pattern`."""
    return manual.snippets(PAGES[page], f".*{pattern}")[0]


class User:
    """Has a home, and in it a checkout whose objects are already compiled."""

    def __init__(self, home):
        self.home = home
        self.checkout = home / "brazier"
        shutil.copytree(ROOT, self.checkout, ignore=shutil.ignore_patterns(".git", "build", "out"))
        for folder in "generated", "src":
            shutil.copytree(BUILD / folder, self.checkout / "build" / folder)
        (home / "bin").mkdir()
        for name, script in STAND_INS.items():
            (home / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (home / "bin" / name).chmod(0o755)

    def __call__(self, line, **variables):
        path = f"{self.home}/bin:{self.home}/.local/bin:{os.environ['PATH']}"
        return run("bash", "-ec", line, cwd=self.checkout,
                   env={"HOME": str(self.home), "PATH": path, **variables})


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    user = User(tmp_path_factory.mktemp("home"))
    user(command("install-packages.sh && make"))
    return user


@pytest.fixture(scope="module")
def prefix(user):
    """Installed under DESTDIR and then moved into place, as a packager would."""
    prefix = user.home / "my tools"
    user(f"make install DESTDIR=~/staged PREFIX={shlex.quote(str(prefix))}")
    assert not prefix.exists()
    return Path(f"{user.home}/staged{prefix}").rename(prefix)


def test_the_demo_renders_the_campfire(user):
    user(command("demo.sh", "README.md"))
    assert "campfire_0030.png" in files(user.checkout / "out/campfire")


def test_sudo_installs_the_listed_files_and_uninstall_leaves_only_the_users(user):
    built = files(user.checkout)
    user(command("sudo make install"))
    assert files(user.checkout) == built, "root would own these, and `make clean` would fail"
    prefix = user.home / "system/usr/local"
    listed = manual.snippets(PAGES["docs/install.md"], "(bin|include|lib|share)/")
    assert [path for path in listed if not (prefix / path).exists()] == []
    assert [path for path in files(prefix) if not path.startswith(tuple(listed))] == []

    (prefix / "share/brazier/examples/mine.json").write_text("{}")
    user("sudo " + command("make uninstall"))
    assert files(prefix) == {"share/brazier/examples/mine.json"}
    assert not (prefix / "include/brazier").exists()


def test_without_root_the_program_and_the_c_example_work(user):
    user(command("make install PREFIX"))
    assert user("command -v brazier") == f"{user.home}/.local/bin/brazier\n"
    shutil.rmtree(user.checkout / "out", ignore_errors=True)
    user(manual.small(command("brazier render")))
    assert "campfire_0030.png" in files(user.checkout / "out/campfire")

    paths = {"PKG_CONFIG_PATH": f"{user.home}/.local/lib/pkgconfig",
             "LD_LIBRARY_PATH": f"{user.home}/.local/lib"}
    user(command("cc docs/example.c", "docs/api.md"), **paths)
    user("brazier render scenes/campfire.json --frames 30 -o out/still.png")
    assert ", 0 pixels differ" in user("./a.out scenes/campfire.json 30 out/still.png", **paths)


@pytest.mark.parametrize("pattern, shared", [("cc program.c", True), ("--static", False)])
def test_a_program_gets_the_same_pixels_from_the_library(prefix, tmp_path, pattern, shared):
    env = {**os.environ, "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig",
           "LD_LIBRARY_PATH": f"{prefix}/lib"}
    scene = prefix / "share/brazier/examples/campfire.json"
    (tmp_path / "program.c").write_text(PROGRAM)
    # Only `eval` reads the backslash that pkg-config puts before the prefix's space.
    run("sh", "-c", f'eval "{command(pattern)} -std=c17 -Wall -Werror"', cwd=tmp_path, env=env)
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


def test_apt_accepts_the_debian_package(user):
    user(command("&& make .*deb") + command("MAINTAINER=").removeprefix("make deb"))
    assert re.search(r"^Inst brazier ", user(command("sudo apt install")), re.M)
    assert user("dpkg-deb --field build/brazier_*.deb Maintainer") == "Name <address>\n"


def test_the_source_archive_holds_the_last_commit(user):
    user("git init -q && git add . && git -c user.name=test -c user.email= commit -qm test")
    (user.checkout / "uncommitted.txt").touch()
    user(command("make dist"))
    version = run(BUILD / "brazier", "--version").split()[1]
    with tarfile.open(user.checkout / f"build/brazier-{version}.tar.gz") as archive:
        names = {member.name for member in archive if not member.isdir()}
    assert names == {f"brazier-{version}/{name}" for name in user("git ls-files").splitlines()}

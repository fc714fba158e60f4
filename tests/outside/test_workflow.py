"""The manual's GitHub Actions workflow, in the project that its page sets up."""

import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import manual
import yaml
from manual import PAGES, ROOT

BRAZIER = Path(os.environ.get("BRAZIER", ROOT / "build/brazier")).resolve()
PAGE = PAGES["docs/testing.md"]


def test_the_workflow_passes_then_fails_with_a_report_to_upload(tmp_path):
    # BaseLoader keeps `on` as text, as GitHub does; YAML 1.1 would make it true.
    workflow = yaml.load(manual.blocks(PAGE, "yaml")[0], yaml.BaseLoader)
    assert workflow["on"] == ["push", "pull_request"]
    [job] = workflow["jobs"].values()
    checkout, test, upload = job["steps"]
    assert job["runs-on"].startswith("ubuntu") and checkout["uses"].startswith("actions/checkout@")
    assert upload["uses"].startswith("actions/upload-artifact@") and upload["if"] == "failure()"

    def step():
        return subprocess.run(["bash", "-ec", test["run"]], cwd=tmp_path).returncode

    for folder in "scenes", "tools":
        (tmp_path / folder).mkdir()
    shutil.copy(BRAZIER, tmp_path / "tools/brazier")
    scene = tmp_path / "scenes/embers.json"
    scene.write_text(manual.blocks(PAGE, "json")[0])
    subprocess.run([BRAZIER, "test", "scenes", "--update"], cwd=tmp_path, check=True)
    assert step() == 0

    scene.write_text(scene.read_text().replace('"rate": 40', '"rate": 41'))
    assert step() == 1
    uploaded = tmp_path / upload["with"]["path"]
    assert "data:image/png" in (uploaded / "index.html").read_text()
    assert len(ElementTree.parse(uploaded / "junit.xml").findall(".//testcase/failure")) == 2

"""The HTML report, driven in headless Chromium."""

import io
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service

PROGRAM = Path(os.environ.get("BRAZIER", "build/brazier")).resolve()
HOSTILE = "z<img src=x onerror=document.title='hacked'><!--<script>&\"é"
RED, GREEN = (255, 0, 0), (0, 255, 0)


def scene(color):
    particles = [{"position": [0, 0, 0]}]
    return {"render": {"size": [40, 30], "frames": 9}, "camera": {"position": [0, 0, 2]},
            "objects": [{"type": "emitter", "color": color, "size": 1, "particles": particles}],
            "golden": {"frames": [1, 2, 3]}}


def run(folder, *arguments):
    return subprocess.run([PROGRAM, *arguments], cwd=folder, capture_output=True).returncode


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless", "--disable-gpu", "--disable-background-networking", "--no-first-run",
                 "--disable-component-update", "--disable-sync", "--disable-quic",
                 "--disable-dev-shm-usage", "--window-size=1280,900"):
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


class Page:
    def __init__(self, driver, report):
        self.driver = driver
        driver.get(report.as_uri())

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def texts(self, selector):
        return [node.text for node in self.driver.find_elements("css selector", selector)]

    def press(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def stage(self):
        return np.asarray(Image.open(io.BytesIO(self["#stage"].screenshot_as_png)).convert("RGB"))

    def share_of(self, color):
        return (self.stage() == color).all(axis=2).mean()


@pytest.fixture
def scenes(browser, tmp_path):
    """A passing scene, a changed one with a hostile name, and a broken one."""
    for name in ("a", HOSTILE):
        (tmp_path / f"{name}.json").write_text(json.dumps(scene([1, 0, 0])))
    assert run(tmp_path, "test", ".", "--update") == 0
    (tmp_path / f"{HOSTILE}.json").write_text(json.dumps(scene([0, 1, 0])))
    (tmp_path / "zz.json").write_text('{"camera": {"</script><script>alert(1)</script>": 1}}')
    assert run(tmp_path, "test", ".", "--report", "report") == 2
    alone = shutil.move(tmp_path / "report/index.html", tmp_path / "alone.html")
    yield Page(browser, Path(alone))
    assert browser.get_log("browser") == []


@pytest.fixture
def pair(browser, tmp_path):
    """Red against green with one blue pixel."""
    expected, actual = Image.new("RGB", (40, 30), RED), Image.new("RGB", (40, 30), GREEN)
    actual.putpixel((20, 15), (0, 0, 255))
    expected.save(tmp_path / "a.png")
    actual.save(tmp_path / "b.png")
    assert run(tmp_path, "compare", "a.png", "b.png", "--report", ".") == 1
    yield Page(browser, tmp_path / "index.html")
    assert browser.get_log("browser") == []


def test_failures_come_first_and_names_stay_text(scenes):
    names = [text.split("\n")[0] for text in scenes.texts("#cases button")]
    assert names == [HOSTILE + ".json", "zz.json", "a.json"]
    assert scenes.driver.title == "brazier: 3 passed, 4 failed"
    assert "The scene changed" in scenes["#notes"].text
    scenes.press(Keys.DOWN)
    assert "</script><script>alert(1)</script>: unknown key" in scenes["#message"].text
    assert not scenes["#stage"].is_displayed()


def test_stepping_through_frames_and_filtering(scenes):
    scenes.press(Keys.RIGHT)
    scenes["#next"].click()
    assert scenes.texts("#frames [aria-pressed=true]") == ["frame 3"]
    assert not scenes["#next"].is_enabled()
    scenes["#filter"].send_keys("A.J")
    assert [text.split("\n")[0] for text in scenes.texts("#cases button") if text] == ["a.json"]


def test_the_shown_command_accepts_the_change(scenes, tmp_path):
    assert run(tmp_path, *shlex.split(scenes["#accept code"].text)[1:]) == 0
    assert run(tmp_path, "test", HOSTILE + ".json") == 0


def test_side_by_side_shows_all_three(pair):
    assert min(pair.share_of(color) for color in (RED, GREEN, (255, 240, 60))) > 0.1
    pair.press("4")
    assert pair.share_of(RED) == 0 and pair.share_of((255, 240, 60)) > 0.5


def test_the_wipe_follows_its_slider(pair):
    pair["[data-mode=wipe]"].click()
    row = pair.stage()[200]
    assert tuple(row[len(row) // 2 - 20]) == RED and tuple(row[len(row) // 2 + 20]) == GREEN
    pair["#wipe"].send_keys(Keys.HOME)
    assert pair.share_of(RED) == 0
    pair["#wipe"].send_keys(Keys.END)
    assert pair.share_of(RED) > 0.5


def test_blinking_shows_each_picture_in_turn(pair):
    pair.press("3")
    for moment, color in ((250, GREEN), (750, RED)):
        pair.driver.execute_script("const [blink] = document.getAnimations(); blink.pause();"
                                   "blink.currentTime = arguments[0]", moment)
        assert pair.share_of(color) > 0.5


def test_zoom_keeps_pixels_square_and_reads_them_out(pair):
    pair.press("2")
    pair["#wipe"].send_keys(Keys.HOME)
    pair["#zoom-in"].click()
    assert pair["#fit"].text == "3200%"
    stage = pair.stage()
    assert (stage == (0, 0, 255)).all(axis=2).sum() == 32 * 32
    ActionChains(pair.driver).move_to_element(pair["#stage"]).move_by_offset(9, 9).perform()
    assert pair["#readout"].text == "(20, 15)   expected 255 0 0 255   actual 0 0 255 255"

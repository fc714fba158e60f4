"""What brazier prints and writes, read by game engines, ImageMagick, shells and mandoc."""

import functools
import http.server
import os
import queue
import re
import subprocess
import tarfile
import threading
from pathlib import Path

import numpy as np
import pytest

BRAZIER = Path(os.environ.get("BRAZIER", "build/brazier")).resolve()
SIDE = 96

# Each plays the atlas's animation at its own frame rate, and posts the pixels of 16 ticks.
PAGE = """<script src="engine.js"></script><body><script>
const side = %d, frames = [], post = () => fetch("/", {method: "POST", body: new Blob(frames)});
%s</script>"""
PIXI = """
const renderer = new PIXI.Renderer({width: side, height: side, backgroundColor: 0});
PIXI.Assets.load("sheet.json").then(sheet => {
  const sprite = new PIXI.AnimatedSprite(sheet.animations.burst, false);
  sprite.animationSpeed = sheet.data.meta.frameRate / 60;
  sprite.play();
  for (sprite.update(0.01); frames.length < 16; sprite.update(60 / 24)) {
    renderer.render(sprite);
    frames.push(renderer.extract.pixels());
  }
}).finally(post);"""
PHASER = """
new Phaser.Game({type: Phaser.CANVAS, width: side, height: side, scene: {
  preload() { this.load.atlas("sheet", "sheet.png", "sheet.json"); },
  create() {
    const {animations, meta} = this.textures.get("sheet").customData;
    this.anims.create({key: "burst", frameRate: meta.frameRate,
                       frames: animations.burst.map(frame => ({key: "sheet", frame}))});
    const sprite = this.add.sprite(side / 2, side / 2).play("burst"), renderer = this.game.renderer;
    for (sprite.anims.update(0, 1); frames.length < 16; sprite.anims.update(0, 1000 / 24)) {
      renderer.preRender();
      this.sys.render(renderer);
      frames.push(this.game.context.getImageData(0, 0, side, side).data);
    }
    post();
  }}});"""
ENGINES = {"pixi.js@7.4.2": ("pixi", PIXI), "phaser@3.80.1": ("phaser", PHASER)}


def run(folder, *command, **options):
    return subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, check=True,
                          timeout=120, **options).stdout


def over_black(folder, *options):
    run(folder, BRAZIER, "new", "--template", "burst")
    raw = run(folder, BRAZIER, "render", "burst.json", "--size", f"{SIDE}x{SIDE}", "--format",
              "raw", "-o", "-", "--set", "render.background=#000000", *options)
    return np.frombuffer(raw, np.uint8).reshape(-1, SIDE, SIDE, 4)[..., :3].astype(int)


@pytest.fixture(scope="module", params=ENGINES)
def engine(request, tmp_path_factory):
    """Its code, and a page that uses it."""
    folder, (name, player) = tmp_path_factory.mktemp("engine"), ENGINES[request.param]
    archive = run(folder, "npm", "pack", "--silent", request.param, text=True).strip()
    with tarfile.open(folder / archive) as package:
        return package.extractfile(f"package/dist/{name}.min.js").read(), PAGE % (SIDE, player)


def posted_by_page(folder):
    """Opens the folder's index.html in Chromium, and waits for what it sends back."""
    posts = queue.Queue()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_POST(self):
            posts.put(self.rfile.read(int(self.headers["Content-Length"])))

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = subprocess.Popen([
            "chromium", "--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
            "--disable-background-networking", "--disable-component-update", "--no-first-run",
            f"--user-data-dir={folder}/user", *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"http://127.0.0.1:{server.server_port}/"], stderr=subprocess.DEVNULL)
        try:
            return posts.get(timeout=120)
        finally:
            browser.terminate()
            browser.wait()
            server.shutdown()


@pytest.mark.parametrize("layout", ["", "--trim --padding 2 --power-of-two"])
def test_a_game_engine_plays_a_sheet(tmp_path, engine, layout):
    expected = over_black(tmp_path)
    run(tmp_path, BRAZIER, "render", "burst.json", "--size", f"{SIDE}x{SIDE}", "--sheet", "4x4",
        "-o", "sheet.png", *layout.split())
    (tmp_path / "engine.js").write_bytes(engine[0])
    (tmp_path / "index.html").write_text(engine[1])
    posted = posted_by_page(tmp_path)
    assert len(posted) == 16 * SIDE * SIDE * 4
    drawn = np.frombuffer(posted, np.uint8)
    assert len({frame.tobytes() for frame in expected}) > 12
    assert abs(drawn.reshape(16, SIDE, SIDE, 4)[..., :3] - expected).max() <= 1


@pytest.mark.parametrize("kind, levels", [("png", 0), ("png16", 1), ("tga", 0), ("bmp", 0),
                                          ("hdr", 4), ("jpeg", 40)])
def test_imagemagick_reads_stills(tmp_path, kind, levels):
    expected = over_black(tmp_path, "--frames", "5")[0]
    run(tmp_path, BRAZIER, "render", "burst.json", "--size", f"{SIDE}x{SIDE}", "--frames", 5,
        "--format", kind, "-o", "still", "--set", "render.background=#000000")
    still, = (tmp_path / "still").iterdir()
    raw = run(tmp_path, "convert", "-regard-warnings", still, "-auto-orient", "-set", "colorspace",
              "sRGB", "-depth", 8, "rgb:-")
    assert abs(np.frombuffer(raw, np.uint8).reshape(expected.shape) - expected).max() <= levels


def test_fish_completes(tmp_path):
    script = run(tmp_path, BRAZIER, "completions", "fish", text=True)
    offered = run(tmp_path, "fish", "--no-config", "-c",
                  script + "complete -C 'brazier render --quality '", text=True)
    assert sorted(re.findall(r"^\w+", offered, re.M)) == ["draft", "final", "standard"]


@pytest.mark.parametrize("typed, completed", [("brazier rend", "brazier render"),
                                              ("brazier render --quality fi", "--quality final")])
def test_zsh_completes(tmp_path, typed, completed):
    (tmp_path / "_brazier").write_bytes(run(tmp_path, BRAZIER, "completions", "zsh"))
    script = f"""zmodload zsh/zpty; zpty shell zsh -fi
        zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -uD; alias brazier=:'
        zpty -w shell 'setopt completealiases; show() {{ print "<$BUFFER>$((6*7))" }}; zle -N show'
        zpty -w shell 'bindkey -e; bindkey ^B show; print ready$((6*7))'
        zpty -r shell line '*ready42*'
        zpty -wn shell $'{typed}\\t\\C-b'
        zpty -r shell line '*>42*'; print -r -- $line"""
    assert f"{completed} >42" in run(tmp_path, "zsh", "-fc", script, text=True)


def test_the_man_page_is_sound(tmp_path):
    page = run(tmp_path, BRAZIER, "manual")
    text = run(tmp_path, "mandoc", "-T", "html", "-W", "error", input=page).decode()
    assert "--shard I/N" in text and "EXIT" in text

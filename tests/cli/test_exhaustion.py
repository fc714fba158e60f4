"""Input that would take all the memory there is, and machines that have too little."""

import resource

import pytest

MAIN = "out vec4 c; void main() { float x = gl_FragCoord.x; %s; c = vec4(x); }\n"
PASS = {"render": {"size": [8, 8], "frames": 1, "post": [{"fragment": "a.fsh"}]}}


def chain(first, link, length=40):
    return "".join(f"#define {line}\n" for line in
                   [first, *(link.format(i + 1, i) for i in range(length))])


@pytest.fixture
def within(brazier):
    """Runs the program with this many megabytes of address space."""
    if b"__asan_init" in brazier.program.read_bytes():
        pytest.skip("ASan reserves terabytes")

    def run(megabytes, *arguments, status):
        return brazier(*arguments, status=status, preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_AS, (megabytes << 20,) * 2))
    return run


@pytest.mark.parametrize("macros, use", [
    (chain("A0 x++;", "A{0} A{1} A{1}"), "A40"),
    (chain("A0", "A{0} A{1} \\\n A{1}"), "A40"),
    (chain("A0(a) a a", "A{0}(a) A{1}(A{1}(a))", 6), "A6(x++;)"),
    (chain("A0 x++;", "A{0} A{1}", 5000), "A5000"),
    ("#define TWICE(a) a a\n#define T TWICE\n", "T(" * 40 + "x++;" + ")" * 40),
    ("#define JOIN(a, b) a ## b\n" + chain("A0 x++;", "A{0} A{1} A{1}"), "JOIN(A, 40)"),
], ids=["doubling", "empty", "arguments", "long", "renamed", "pasted"])
def test_macros_are_bounded(brazier, within, macros, use):
    (brazier.folder / "a.fsh").write_text(macros + MAIN % use)
    message = within(200, "validate", brazier.scene(PASS), status=2).stderr
    assert "a.fsh: its macros expand past the limit of 2 MB" in message


def test_macros_within_the_limit_expand(brazier):
    macros = chain("A0 x += 1.0 / 1024.0;", "A{0} A{1} A{1}") + "#define x x\n"
    (brazier.folder / "a.fsh").write_text(macros + MAIN % "x = 0.0; A10")
    assert (brazier.render(PASS) == 255).all()


@pytest.mark.parametrize("name, scene", [
    ("a.json", "a.json"), ("a.fsh", PASS),
    ("a.obj", {"objects": [{"type": "mesh", "mesh": "a.obj"}]})])
def test_long_text_is_refused_unread(brazier, within, name, scene):
    with open(brazier.folder / name, "wb") as sparse:
        sparse.truncate((128 << 20) + 1)
    message = within(100, "validate", brazier.scene(scene), status=2).stderr
    assert f"{name}: larger than the limit of 128 MB" in message


@pytest.mark.parametrize("scene", [
    {"render": {"frames": 1}, "objects": [{"type": "emitter", "bursts": [{"count": 5_000_000}]}]},
    {"render": {"frames": 1, "size": [16000, 16000]}},
    {"comment": [0] * 2_000_000},
    PASS,
], ids=["particles", "picture", "json", "shader"])
def test_running_out_of_memory_is_status_3(brazier, within, scene):
    (brazier.folder / "a.fsh").write_text(MAIN % ("x++;" * 200_000))
    process = within(80, "render", brazier.scene(scene), "--threads", 1, status=3)
    assert "out of memory" in process.stderr

"""The limits on shaders and graphs, from both sides."""

import json

import pytest


def glsl(body="", declarations="", **files):
    return {"a.fsh": f"out vec4 c;\n{declarations}\n"
                     f"void main() {{ float x = gl_FragCoord.x; {body}; c = vec4(x); }}\n", **files}


def imports(count, padding=0):
    return glsl("", "".join(f'#include "f{i}"\n' for i in range(count)),
                **{f"f{i}": f"// {i}" + " " * padding for i in range(count)})


def calls(depth, body):
    return glsl(f"x = f{depth}(x)", "float f0(float x) { return sin(x); }" + "".join(
        f"float f{i + 1}(float x) {{ return {body.format(f'f{i}')}; }}" for i in range(depth)))


def macros(body, link, more=""):
    return glsl(body, more + "#define A0 x++;\n" + "".join(
        f"#define A{i + 1} {link.format(i)}\n" for i in range(40)))


def table(count):
    return glsl("x = a[int(x)]",
                f"const float a[] = float[]({','.join(f'{i}.5' for i in range(count))});")


def structs(depth):
    """Each holds two of the one before."""
    return glsl(f"S{depth} s", "struct S0 { float a; };" + "".join(
        f"struct S{i + 1} {{ S{i} a, b; }};" for i in range(depth)))


def graph(color=1, files=None, **sections):
    return {"g.json": json.dumps({"output": {"color": color}, **sections}), **(files or {})}


def doubling(last):
    """Each function calls the next twice."""
    functions = {f"f{i}": {"output": {"type": f"f{i + 1}", "x": {"type": f"f{i + 1}", "x": "x"}}}
                 for i in range(30)} | {"f30": last}
    return graph({"type": "f0", "x": "uv.x"}, functions={
        name: {"inputs": {"x": None}, **function} for name, function in functions.items()})


def validate(brazier, files, status):
    """Within 200 MB, unless ASan, which reserves terabytes, is in the program."""
    for name, text in files.items():
        (brazier.folder / name).write_text(text)
    keys = ({"graph": "g.json"} if "g.json" in files else
            {"shader": "s.json"} if "s.json" in files else {"fragment": "a.fsh"})
    return brazier("validate", brazier.scene({"render": {"post": [keys]}}), status=status,
                   preexec_fn=brazier.memory_cap(200)).stderr


PAST = {
    "file": (glsl(" " * (1 << 20)), "1 MB"),
    "imports": (imports(257), "256 imports"),
    "imported": (imports(9, 1_000_000), "8 MB"),
    "split macro": (macros("A40", "A\\\n{0} A\\\n{0}"), "2 MB"),
    "pasted macro": (macros("J(A, 40)", "A{0} A{0}", "#define A 1\n#define J(a, b) a##b\n"),
                     "2 MB"),
    "directive": (glsl("", "#if " + "(" * 400_000 + "\n#endif"), "20000 tokens"),
    "tokens": (glsl("x = x * x + x;" * 70_000), "250000 tokens"),
    "numbers": (table(20_001), "20000 different numbers"),
    "pairs of functions": (calls(4000, "{0}(x)"), "4000 pairs"),
    "members": (structs(30), "65536 members"),
    "carried": (glsl("for (int i = 0; i < int(x); i++) a[i] = x; x = a[int(x)]", "float a[20000];"),
                "8192"),
    "operations": (calls(24, "{0}({0}(x))"), "200000 operations"),
    "calls": (calls(70, "{0}(x)"), "64 deep"),
    "array": (glsl("x = a[0]", "float a[99999999];"), "65536"),
    "variables": (glsl("x = a[0] + b[0]", "float a[40000], b[40000];"), "65536"),
    "at once": (glsl("a[int(x)] = x; a[int(x) + 1] += x; x = a[int(sin(x))] + a[int(cos(x))]",
                     "float a[9000];"), "8192"),
    "operators": (glsl("x = x" + " + 1.0" * 2000), "2000 operators"),
    "operators among calls": (glsl("x = x" + "+min(x,x)" * 100_000), "2000 operators"),
    "commas": (glsl("x" + ",x" * 400_000), "2000 operators"),
    "brackets": (glsl("x = " + "(" * 100_000), "nested brackets"),
    "conditions": (glsl("".join(f"if (x < {i}.) return; c += 1.;" for i in range(2100))),
                   "2000 conditions"),
    "else if": (glsl("if (x < 1.) x++; else " * 1900), '"else if"'),
    "nodes": (graph(nodes={f"n{i}": 1 for i in range(1025)}), "1024"),
    "chain": (graph(nodes={f"n{i}": f"n{i + 1}" for i in range(999)}), "256 wires"),
    "wires": (doubling({"output": "x", "functions": {f"g{i}": {} for i in range(1024)}}), "50000"),
    "swizzles": (doubling({"output": "x" + ".x" * 200_000}), "256 bytes"),
    "graph's operations": (doubling({"output": {"type": "noise", "position": "x.xxxx"}}),
                           "200000 operations"),
    "files": (graph(files={f"{i}.json": '{"output": 1}' for i in range(257)},
                    functions={f"f{i}": f"{i}.json" for i in range(257)},
                    nodes={f"n{i}": {"type": f"f{i}"} for i in range(257)}), "256 files"),
}

WITHIN = {
    "imports": imports(256),
    "one import many times": glsl("", '#include "big"\n' * 5000, big=" " * 1_000_000),
    "defines": glsl(**{"s.json": json.dumps(
        {"fragment": "a", "defines": {"flags": [f"F{i}" for i in range(20_000)]}})}),
    "directive": glsl("", "#if " + "(" * 9990 + "1" + ")" * 9990 + "\n#endif"),
    "operators": glsl("x = x" + " + -1.0" * 1999),
    "tables": glsl("x = a[int(x)].x + b[int(x)]",
                   "#version 420\nconst vec2 a[] = vec2[](" + "vec2(1. / 3., -1), " * 3000 +
                   "vec2(0));\nconst float b[] = {" + "1. / 3., " * 3000 + "0.};"),
    "else if": glsl("if (x < 1.) x++; else " * 1400),
    "tokens": glsl("x;" * 124_000),
    "numbers": table(4096),
    "nested structs": structs(15),
    "a library": glsl("x = f1(x);" * 5000, "const vec2 k = vec2(sin(1.), cos(1.));" + "".join(
        f"float f{i}(float x) {{ return vec2(sin(x), cos(x)).y; }}" for i in range(2000))),
    "large structs": glsl("S s = a[int(x)]; x = s.v[1]",
                          "struct S { float v[8000]; }; uniform S a[5];"),
}


@pytest.mark.parametrize("name", PAST)
def test_past_a_limit_the_message_names_it(brazier, name):
    files, limit = PAST[name]
    assert limit in validate(brazier, files, status=2)


@pytest.mark.parametrize("name", WITHIN)
def test_within_the_limits_a_shader_compiles(brazier, name):
    assert validate(brazier, WITHIN[name], status=0) == ""

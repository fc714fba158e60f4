"""`brazier compare`, held to numpy's arithmetic and Pillow's decoders."""

import csv
import io
import json
import re
import struct
import zlib
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image


def noise(seed=1, shape=(23, 37, 4)):
    return np.random.default_rng(seed).integers(8, 248, shape, dtype=np.uint8)


def save(path, pixels, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path, **options)
    return path


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width, height, depth, rows):
    header = struct.pack(">IIBBBBB", width, height, depth, 6, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows))
            + chunk(b"IEND", b""))


def save_deep(path, pixels):
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in pixels)
    path.write_bytes(png(pixels.shape[1], pixels.shape[0], 16, rows))
    return path


def measure(brazier, expected, actual, *options, status=1):
    paths = [save(brazier.folder / name, image) if isinstance(image, np.ndarray) else image
             for name, image in (("a.png", expected), ("b.png", actual))]
    return json.loads(brazier("compare", *paths, "--json", *options, status=status).stdout)


@pytest.mark.parametrize("seed", range(6))
def test_measurements_match_numpy(brazier, seed):
    random = np.random.default_rng(seed)
    expected = noise(seed, (23, 37, 3 + seed % 2))
    actual = np.where(random.random(expected.shape) < 0.002 * (seed + 1),
                      noise(seed + 50, expected.shape), expected)
    gaps = np.abs(expected.astype(int) - actual)
    worst = gaps.max(axis=2)
    ys, xs = np.nonzero(worst)
    y, x = np.unravel_index(worst.argmax(), worst.shape)
    found = measure(brazier, expected, actual, "--tolerance", 20)
    assert found["differing"] == len(xs) and found["beyond_tolerance"] == (worst > 20).sum()
    assert found["worst"] == {"x": x, "y": y, "levels": worst.max()}
    assert found["box"] == {"x": xs.min(), "y": ys.min(), "width": np.ptp(xs) + 1,
                            "height": np.ptp(ys) + 1}
    assert found["psnr"] == pytest.approx(10 * np.log10(255**2 / np.mean(gaps**2)), abs=1e-4)


def test_one_level_of_one_pixel_fails_and_is_described(brazier):
    actual = noise()
    actual[5, 9, 1] += 1
    measure(brazier, noise(), actual)
    assert ("1 of 851 pixels differs; worst 1 level at (9, 5); box 1x1 at (9, 5); PSNR 83.45 dB"
            in brazier("compare", "a.png", "b.png", status=1).stdout)
    assert measure(brazier, noise(), noise(), status=0)["psnr"] is None


def test_alpha_and_colour_under_no_alpha_both_count(brazier):
    clear, other = noise(), noise()
    clear[0, 0, 3] = 0
    assert "in alpha only" in measure(brazier, clear, other)["message"]
    other[0, 0] = (1, 2, 3, 0)
    assert not measure(brazier, clear, other)["alpha_only"]


def test_another_size_fails_whatever_the_tolerance(brazier):
    found = measure(brazier, noise(), noise(shape=(37, 23, 4)), "--tolerance", 255, "--share", 1)
    assert found["message"] == "the size is 23x37, not the expected 37x23"


@pytest.mark.parametrize("options, status", [
    ("--tolerance 7", 0), ("--tolerance 6.9", 1), ("--share 0.29", 0), ("--share 0.289", 1),
    ("--tolerance 2 --share 0.01", 0), ("--tolerance 1 --share 0.01", 1),
    ("--psnr 50.8", 0), ("--psnr 50.9", 1), ("--psnr 50.9 --tolerance 7", 1),
    ("--psnr 50.8 --tolerance 6", 1)])
def test_tolerance_holds_up_to_its_edge(brazier, options, status):
    expected, actual = noise(shape=(10, 10, 3)), noise(shape=(10, 10, 3))
    actual.reshape(-1, 3)[:28, 0] += 2
    actual[9, 9, 2] -= 7
    measure(brazier, expected, actual, *options.split(), status=status)
    assert "tolerance: " in brazier("compare", "a.png", "b.png", "-q", *options.split(),
                                    status=status).stdout


@pytest.mark.parametrize("zero", ["--tolerance", "--share"])
def test_a_psnr_does_not_overrule_a_limit_of_zero(brazier, zero):
    measure(brazier, noise(), noise() + 1, "--psnr", 20, zero, 0)


def test_sixteen_bits_are_compared_at_full_depth(brazier, tmp_path):
    deep = noise().astype(np.uint16) * 257
    first = save_deep(tmp_path / "first.png", deep)
    measure(brazier, first, noise(), status=0)
    deep[3, 4, 0] += 1
    second = save_deep(tmp_path / "second.png", deep)
    assert measure(brazier, first, second)["worst"] == {"x": 4, "y": 3,
                                                        "levels": pytest.approx(1 / 257)}
    measure(brazier, first, second, "--tolerance", 1 / 257, status=0)


@pytest.mark.parametrize("name, mode, options", [
    ("x.png", "P", {}), ("x.png", "P", {"transparency": 3}), ("x.png", "L", {}),
    ("x.png", "LA", {}), ("x.png", "1", {}), ("x.TGA", "RGBA", {}),
    ("x.tga", "RGB", {"compression": "tga_rle"}), ("x.tga", "L", {}),
    ("x.bmp", "RGB", {}), ("x.bmp", "P", {}), ("x.bmp", "1", {}),
    ("x.jpg", "RGB", {"subsampling": 0}), ("x.jpg", "RGB", {"subsampling": 2}),
    ("x.jpg", "L", {"progressive": True}), ("x.jpg", "CMYK", {})])
def test_formats_decode_as_pillow_does_and_fail_when_cut(brazier, tmp_path, name, mode, options):
    path = tmp_path / name
    Image.fromarray(noise(shape=(23, 32, 4))).convert("RGB" if mode == "P" else "RGBA").convert(
        mode).save(path, **options)
    decoded = np.asarray(Image.open(path).convert("RGBA"))
    measure(brazier, path, decoded, status=0)
    path.write_bytes(path.read_bytes()[:-40])
    assert measure(brazier, path, decoded, status=2)["outcome"] == "unreadable"


def jpeg(pixels=noise(shape=(64, 64, 3)), **options):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", **options)
    return file.getvalue()


def read_by_pillow(content):
    return np.asarray(Image.open(io.BytesIO(content)).convert("RGBA"))


@pytest.mark.parametrize("limit", ["JSIMD_FORCENONE", "JSIMD_FORCESSE2", "NONE"])
def test_a_jpeg_gives_the_same_pixels_with_any_instruction_set(brazier, tmp_path, limit):
    for folder in "ab":
        (tmp_path / folder).mkdir()
    for seed in range(36):
        shape = (*np.random.default_rng(seed).integers(1, 70, 2), 3)
        stark = (noise(seed, shape) > 128) * np.uint8(255)
        content = jpeg(stark if seed % 2 else noise(seed, shape), quality=(1, 75, 100)[seed % 3],
                       subsampling=seed // 3 % 3, progressive=seed >= 18)
        (tmp_path / f"a/{seed}.jpg").write_bytes(content)
        save(tmp_path / f"b/{seed}.jpg", read_by_pillow(content), format="PNG")
    assert "36 passed" in brazier("compare", "a", "b", env={limit: "1"}).stdout


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("damage", [
    lambda head, tail: head, lambda head, tail: head + tail[-2:],
    lambda head, tail: head + tail[512:], lambda head, tail: head + b"\xff\xd3" + tail,
    lambda head, tail: head + bytes(len(tail) - 2) + tail[-2:]],
    ids=["cut", "cut and closed", "bytes lost", "stray marker", "zeroed"])
def test_a_damaged_jpeg_is_an_error_not_a_picture(brazier, tmp_path, damage, progressive):
    content = jpeg(progressive=progressive)
    (tmp_path / "x.jpg").write_bytes(damage(content[:-1000], content[-1000:]))
    assert "x.jpg: not a readable JPEG" in brazier("compare", "x.jpg", "x.jpg", status=2).stdout


@pytest.mark.parametrize("old, new", [
    (b"\xff\xdb", b"junk\xff\xdb"), (b"\xff\xd9", bytes(20) + b"\xff\xd9"),
    (b"\xff\xd9", b"\xff\xd9 and a trailer"), (b"\x11\x00\x3f\x00", b"\x11\x00\x00\x00"),
    (b"JFIF\0\1", b"JFIF\0\2")], ids=["headers", "padding", "trailer", "scan range", "version"])
def test_a_cameras_harmless_quirks_change_no_pixel(brazier, tmp_path, old, new):
    assert old in jpeg()
    (tmp_path / "x.jpg").write_bytes(jpeg().replace(old, new, 1))
    measure(brazier, "x.jpg", read_by_pillow(jpeg()), status=0)


def jpeg_of_many_scans(count):
    """Repeats a scan of all the finer detail of a flat picture, which is one code long."""
    head = jpeg(np.zeros((8, 8), np.uint8), progressive=True)[:-2]
    return head + b"\xff\xda\0\x08\1\1\0\1\x3f\0\x7f" * count + b"\xff\xd9"


def os2_bmp(bits, palette, width, rows):
    start = 26 + len(palette)
    return (struct.pack("<2sI4xIIHHHH", b"BM", start + len(b"".join(rows)), start, 12, width,
                        len(rows), 1, bits) + palette + b"".join(rows))


@pytest.mark.parametrize("bits", [1, 4, 8, 24])
def test_an_os2_bmp_may_use_its_whole_palette(brazier, tmp_path, bits):
    palette = noise(shape=(2 ** bits, 3)).tobytes() if bits < 24 else b""
    content = os2_bmp(bits, palette, 96 // bits, [bytes(range(n, n + 12)) for n in (0, 99, 244)])
    (tmp_path / "x.bmp").write_bytes(content)
    measure(brazier, "x.bmp", read_by_pillow(content), status=0)


@pytest.mark.parametrize("content, cause", [
    (b"", "empty"), (b"just some words, nothing more", "not a readable PNG, JPEG, TGA or BMP"),
    (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"), (b"GIF89a", "a GIF"),
    (png(1, 1, 8, bytes(5)).replace(b"\r\n", b"\n"), "line endings"),
    (png(1, 1, 8, bytes(5)).replace(b"IDATx", b"IDATy"), "not a readable PNG"),
    (png(16385, 1, 8, bytes(5)), "limit of 16384"), (png(16384, 16384, 8, bytes(5)), "cut short"),
    (struct.pack("<3B9xHHBB", 0, 0, 10, 16000, 16000, 32, 0) + bytes(99), "cut short"),
    (b"\xff\xd8\xff\xc4\x10\x03\x00" + b"\xff" * 16 + bytes(4080), "Huffman table"),
    (jpeg().replace(b"\xff\xc0", b"\xff\xc9"), "arithmetic coding"),
    (jpeg_of_many_scans(100), "limit of 100 scans"),
    (os2_bmp(8, bytes(6), 4, [b"\0\1\2\0"]), "outside its palette"),
    (struct.pack("<2s8xIIiiHHI28x", b"BM", 58, 40, 1, 1, 1, 8, 1), "compressed")],
    ids=range(14))
def test_an_unreadable_image_is_named_even_against_itself(brazier, tmp_path, content, cause):
    (tmp_path / "bad.png").write_bytes(content)
    output = brazier("compare", "bad.png", "bad.png", status=2).stdout
    assert re.search(f"bad.png: .*{cause}", output)


def test_an_animation_is_not_judged_by_its_first_frame(brazier, tmp_path):
    path = save(tmp_path / "clip.png", noise(), save_all=True,
                append_images=[Image.fromarray(noise(2))])
    assert "animation" in measure(brazier, path, noise(), status=2)["message"]
    path.write_bytes(b"".join(save(path, noise(seed)).read_bytes() for seed in (1, 2)))
    assert "animation" in measure(brazier, path, noise(), status=2)["message"]


def test_sample_pngs_read_and_match_their_checksums(brazier, samples, tmp_path):
    with open(samples / "SOURCES.tsv") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["file"][:4] == "png/"]
    everything = measure(brazier, samples / "png", samples / "png", status=0)["images"]
    assert len(everything) == len(rows) > 0
    for row in rows:
        if checksum := re.search(r"rgba8_crc32=(\w+)", row["facts"]):
            pixels = np.asarray(Image.open(samples / row["file"]).convert("RGBA"))
            assert zlib.crc32(pixels.tobytes()) == int(checksum[1], 16)
            save(tmp_path / "plain" / row["file"], pixels)
    outcomes = {image["name"]: image["outcome"]
                for image in measure(brazier, samples / "png", tmp_path / "plain/png")["images"]}
    assert outcomes == {row["file"][4:]: "same" if "rgba8_crc32" in row["facts"] else "missing"
                        for row in rows}


def test_the_heat_map_colours_exactly_the_differing_pixels(brazier, tmp_path):
    expected, actual = noise(), noise()
    actual[2, 3, 3] += 1
    actual[20, 30, 0] ^= 128
    measure(brazier, expected, actual, "--diff", "maps/heat.png")
    heat = np.asarray(Image.open(tmp_path / "maps/heat.png").convert("RGB")).astype(int)
    assert np.argwhere(np.ptp(heat, axis=2)).tolist() == [[2, 3], [20, 30]]
    assert heat[2, 3].argmax() == 2 and heat[20, 30].tolist() == [255, 240, 60]


def test_folders_pair_by_path(brazier, tmp_path):
    for name, seed in {"a/same.png": 1, "b/same.png": 1, "a/deep/off.png": 1, "b/deep/off.png": 2,
                       "a/lost.png": 1, "b/new.PNG": 1, "b/.hidden.png": 1}.items():
        save(tmp_path / name, noise(seed))
    (tmp_path / "a/README").write_text("not an image")
    found = measure(brazier, "a", "b/", "--diff", "heat", "--junit", "junit.xml")
    assert {image["name"]: image["outcome"] for image in found["images"]} == {
        "same.png": "same", "deep/off.png": "differs", "lost.png": "missing",
        "new.PNG": "unexpected"}
    assert list((tmp_path / "heat").rglob("*.png")) == [tmp_path / "heat/deep/off.png"]
    assert ElementTree.parse(tmp_path / "junit.xml").getroot().get("failures") == "3"
    output = brazier("compare", "a", "b", status=1).stdout
    assert "lost.png: only in a" in output and output.endswith("1 passed, 3 failed\n")


def test_an_image_of_another_format_is_not_passed_over(brazier, tmp_path):
    for folder, seed in ("a", 1), ("b", 2):
        save(tmp_path / folder / "same.png", noise())
        save(tmp_path / folder / "shot.ppm", noise(seed, (4, 4, 3)))
    assert brazier("compare", "a", "b", status=2).stdout.endswith("1 passed, 1 failed\n")


def test_heat_maps_in_a_folder_replace_only_heat_maps(brazier, tmp_path):
    for seed, folder in enumerate(["a", "b", "originals"]):
        save(tmp_path / folder / "x.png", noise(seed))
    for _ in range(2):
        brazier("compare", "a", "b", "--diff", "maps", status=1)
    assert "not a heat map" in brazier("compare", "a", "b", "--diff", "originals", status=3).stdout
    assert np.array_equal(Image.open(tmp_path / "originals/x.png"), noise(2))


@pytest.mark.parametrize("arguments, status, message", [
    ("empty empty", 2, "holds no images"), ("a empty", 2, "holds no images"),
    ("a a/x.png", 2, "two images or two folders"), ("a/x.png gone.png", 2, "No such file"),
    ("a/x.png b/x.png --diff ./b/x.png", 2, "would write into"),
    ("a b --diff a", 2, "would write into"), ("a b --diff b/maps", 2, "would write into"),
    ("a/x.png b/x.png --diff heat.jpg", 2, ".png"), ("a b --share 5", 2, "from 0 to 1"),
    ("a/x.png b/x.png --diff file/heat.png", 3, "cannot write"),
    ("a b --junit a/x.png", 2, "is not a report"), ("a b --report file", 3, "cannot write")])
def test_mistakes_are_refused_and_change_nothing(brazier, tmp_path, arguments, status, message):
    images = [save(tmp_path / "a/x.png", noise(1)), save(tmp_path / "b/x.png", noise(2))]
    before = [image.read_bytes() for image in images]
    (tmp_path / "empty").mkdir()
    (tmp_path / "file").touch()
    process = brazier("compare", *arguments.split(), status=status)
    assert message in process.stdout + process.stderr
    assert [image.read_bytes() for image in images] == before

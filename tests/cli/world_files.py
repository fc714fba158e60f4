"""Writes small world files from the formats' descriptions, sharing nothing with the readers."""

import gzip
import struct

BYTE_ARRAY, STRING, LIST, COMPOUND, LONG_ARRAY, SHORT, INT = 7, 8, 9, 10, 12, 2, 3


class Short(int):
    pass


class Longs(list):
    pass


def nbt_text(text):
    return struct.pack(">H", len(text.encode())) + text.encode()


def nbt_tag(value):
    if isinstance(value, Short):
        return SHORT, struct.pack(">H", value)
    if isinstance(value, int):
        return INT, struct.pack(">i", value)
    if isinstance(value, str):
        return STRING, nbt_text(value)
    if isinstance(value, bytes):
        return BYTE_ARRAY, struct.pack(">i", len(value)) + value
    if isinstance(value, Longs):
        return LONG_ARRAY, struct.pack(f">i{len(value)}Q", len(value), *value)
    if isinstance(value, list):
        tags = [nbt_tag(item) for item in value]
        header = struct.pack(">bi", tags[0][0] if tags else 0, len(tags))
        return LIST, header + b"".join(payload for _, payload in tags)
    tags = {name: nbt_tag(item) for name, item in value.items()}
    return COMPOUND, b"".join(bytes([kind]) + nbt_text(name) + payload
                              for name, (kind, payload) in tags.items()) + b"\0"


def nbt(root):
    return gzip.compress(bytes([COMPOUND]) + nbt_text("") + nbt_tag(root)[1], mtime=0)


def in_order(size, blocks):
    """The palette, and each block's number: X fastest, then Z, then Y."""
    palette = ["minecraft:air", *sorted(set(blocks.values()))]
    numbers = {state: number for number, state in enumerate(palette)}
    return palette, [numbers[blocks.get((x, y, z), "minecraft:air")]
                     for y in range(size[1]) for z in range(size[2]) for x in range(size[0])]


def state_compound(state):
    name, _, properties = state.rstrip("]").partition("[")
    pairs = dict(pair.split("=") for pair in properties.split(",") if pair)
    return {"Name": name, **({"Properties": pairs} if pairs else {})}


def schem(size, blocks, version=2, **changes):
    palette, numbers = in_order(size, blocks)
    data = b"".join(bytes([n] if n < 128 else [n & 127 | 128, n >> 7]) for n in numbers)
    palette = {state: number for number, state in enumerate(palette)}
    root = {"Version": version, **dict(zip(["Width", "Height", "Length"], map(Short, size)))}
    if version == 3:
        return nbt({"Schematic": {**root, "Blocks": {"Palette": palette, "Data": data}}})
    return nbt({**root, "Palette": palette, "BlockData": data, **changes})


def region(low, size, blocks, backwards=False):
    palette, numbers = in_order(size, blocks)
    bits = max(2, (len(palette) - 1).bit_length())
    packed = sum(number << bits * i for i, number in enumerate(numbers))
    if backwards:
        low, size = [a + n - 1 for a, n in zip(low, size)], [-n for n in size]
    return {"Position": dict(zip("xyz", low)), "Size": dict(zip("xyz", size)),
            "BlockStatePalette": [state_compound(state) for state in palette],
            "BlockStates": Longs(packed >> at & 2**64 - 1
                                 for at in range(0, bits * len(numbers), 64))}


def litematic(*regions):
    return nbt({"Version": 6, "Regions": {f"part {i}": part for i, part in enumerate(regions)}})


def structure(size, blocks):
    palette = sorted(set(blocks.values()))
    return nbt({"size": list(size), "palette": [state_compound(state) for state in palette],
                "blocks": [{"pos": list(at), "state": palette.index(state)}
                           for at, state in blocks.items()]})


def ints(*numbers):
    return struct.pack(f"<{len(numbers)}i", *numbers)


def chunk(name, content, children=b""):
    return name.encode() + ints(len(content), len(children)) + content + children


def pairs(**keys):
    return ints(len(keys)) + b"".join(ints(len(text)) + text.encode()
                                      for pair in keys.items() for text in pair)


def model(size, voxels):
    """`voxels` maps (x, y, z), with Z up, to a colour's number."""
    data = b"".join(bytes([*at, color]) for at, color in voxels.items())
    return chunk("SIZE", ints(*size)) + chunk("XYZI", ints(len(voxels)) + data)


def transform(node, child, layer=0, hidden="0", **frame):
    return chunk("nTRN", ints(node) + pairs(_hidden=hidden) + ints(child, -1, layer, 1) +
                 pairs(**frame))


def group(node, *children):
    return chunk("nGRP", ints(node) + pairs() + ints(len(children), *children))


def shape(node, number):
    return chunk("nSHP", ints(node) + pairs() + ints(1, number) + pairs())


def colors(*rgbs):
    return chunk("RGBA", b"".join(bytes([*rgb, 255]) for rgb in rgbs).ljust(1024, b"\0"))


def material(number, **keys):
    return chunk("MATL", ints(number) + pairs(**keys))


def vox(*chunks):
    return b"VOX " + ints(150) + chunk("MAIN", b"", b"".join(chunks))

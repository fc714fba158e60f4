"""Writes small Photon 2 effects from the format's description, in Photon's own units."""

import gzip
import io
import json
import struct
import uuid
import zipfile

from PIL import Image


def encode(value):
    """An NBT tag's type and payload. A tuple is an int array."""
    if isinstance(value, dict):
        members = [(encode(name)[1], *encode(item)) for name, item in value.items()]
        return 10, b"".join(bytes([kind]) + name + data for name, kind, data in members) + b"\0"
    if isinstance(value, (list, tuple)):
        mixed = any(isinstance(item, float) for item in value)
        items = [encode(float(item) if mixed else item) for item in value]
        data = struct.pack(">i", len(items)) + b"".join(data for _, data in items)
        item_type = bytes([items[0][0] if items else 0])
        return (11, data) if isinstance(value, tuple) else (9, item_type + data)
    if isinstance(value, str):
        return 8, struct.pack(">H", len(value.encode())) + value.encode()
    kind, code = {bool: (1, ">b"), int: (3, ">i"), float: (5, ">f")}[type(value)]
    return kind, struct.pack(code, value)


def raw_nbt(root):
    return b"\x0a\0\0" + encode(root)[1]


def typed(type_name, /, **data):
    return {"type": type_name, "data": data}


def const(number):
    return typed("constant", number=float(number))


def between(a, b):
    return typed("random_constant", a=float(a), b=float(b))


def triple(x, y=None, z=None):
    parts = [x, x if y is None else y, x if z is None else z]
    return [part if isinstance(part, dict) else const(part) for part in parts]


def line(x0, y0, x1, y1):
    """A Bézier segment with its handles at thirds."""
    return [float(a + (b - a) * i / 3) for i in range(4) for a, b in ((x0, x1), (y0, y1))]


def curve(*segments, lower=0, upper=1):
    return typed("curve", curves=[[float(n) for n in segment] for segment in segments],
                 lower=float(lower), upper=float(upper), xAxis="lifetime", min=0.0, max=9.0)


def argb(number):
    return typed("color", number=number - (number >> 31 << 32))


def on(**keys):
    return {"_enable": True, **keys}


def listed(*items):
    return {"uid": len(items), "payload": list(items)}


def burst(count, time=0, cycles=1, interval=1):
    return {"count": const(count), "time": time, "cycles": cycles, "interval": interval,
            "probability": 1.0}


def emission(rate=0, *bursts, distance=0):
    return {"emissionRate": const(rate), "distanceRate": const(distance),
            "emissionMode": "Exacting", "bursts": listed(*bursts)}


def shape(kind, position=(0, 0, 0), rotation=(0, 0, 0), scale=(1, 1, 1), **data):
    return {"shape": typed(kind, **data), "position": triple(*position),
            "rotation": triple(*rotation), "scale": triple(*scale)}


CIRCLE = typed("custom_shader", shaderLocation="photon:circle")


def texture(name, **keys):
    return typed("texture", texture=name, **{"discardThreshold": 0.1, **keys})


def reference(path):
    return typed("ui_resource_material", resourcePath=path)


def renderer(material=CIRCLE, source="SRC_ALPHA", destination="ONE_MINUS_SRC_ALPHA", **keys):
    blend = {"enableBlend": True, "blendFunc": "ADD", "srcColorFactor": source,
             "dstColorFactor": destination, "srcAlphaFactor": "ONE", "dstAlphaFactor": "ZERO"}
    slot = {"material": material, "cull": True, "depthTest": True, "depthMask": False,
            "blendMode": blend}
    return {"layer": "Translucent", "orderInLayer": 0, "materials": listed(slot), **keys}


def id_of(name):
    return uuid.uuid5(uuid.NAMESPACE_OID, name) if name else uuid.UUID(int=0)


def target(name):
    return struct.unpack(">4i", id_of(name).bytes)


def thing(kind, name, parent=None, position=(0, 0, 0), rotation=(0, 0, 0, 1), scale=(1, 1, 1),
          **config):
    transform = {"id": str(id_of(name)), "_parentId": str(id_of(parent)),
                 "localPosition": [*map(float, position)], "localScale": [*map(float, scale)],
                 "localRotation": [*map(float, rotation)]}
    return typed(kind, name=name, transform=transform, **({"config": config} if config else {}))


def emitter(name="dots", **keys):
    """One still particle at time 0, unless told otherwise."""
    usual = {"duration": 100, "looping": False, "startLifetime": const(40), "maxParticles": 2000,
             "startSpeed": const(0), "startSize": triple(0.25), "simulationSpace": "Local",
             "emission": emission(0, burst(1)), "shape": shape("dot"), "renderer": renderer(),
             "lights": on(skyLight=const(15), blockLight=const(15)), "physics": {"_enable": False}}
    return thing("particle_emitter", name, **{**usual, **keys})


def sub_emitter(location, event="Death", **keys):
    return on(emitters=listed({"fxLocation": location, "event": event,
                               "emitProbability": const(1), "tickInterval": 1, **keys}))


def animated(kind, *channels, **keys):
    return {"type": kind, "base": [0.0] * len(channels), "channels": list(channels),
            "rangeMin": -1.0, "rangeMax": 1.0, **keys}


def clip(start, duration, **keys):
    return {"start": float(start), "duration": float(duration), "speed": 1.0, **keys}


def track(kind, name=None, clips=(), **keys):
    return typed(kind, clips=list(clips), name="", **({"target": target(name)} if name else {}),
                 **keys)


def root(*objects, tracks=()):
    timeline = {"timeline": {"tracks": list(tracks), "markers": []}} if tracks else {}
    return {"fxData": {"fxObjects": list(objects), **timeline}}


def fx(*objects, tracks=()):
    return gzip.compress(raw_nbt(root(*objects, tracks=tracks)), mtime=0)


def material_file(material):
    return raw_nbt({"type": "material", "data": material})


def png(*rows):
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([(*color, 255)[:4] for row in rows for color in row])
    stream = io.BytesIO()
    image.save(stream, "PNG")
    return stream.getvalue()


def content(data):
    data = json.dumps(data) if isinstance(data, dict) else data
    return data.encode() if isinstance(data, str) else data


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), content(data), zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def write(folder, files):
    """Returns the path of the first."""
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content(data))
    return folder / next(iter(files))


EFFECT = "mod/assets/demo/fx/effect.fx"


def placed(path, **sections):
    """A scene that shows the effect at the origin, with 4 blocks in 64 pixels and 20 fps."""
    return {"render": {"size": [64, 64], "fps": 20, "duration": 10, "antialias": 1},
            "camera": {"position": [0, 0, 10], "look_at": [0, 0, 0], "ortho_height": 4},
            "objects": [{"type": "include", "name": "fx", "file": str(path)}], **sections}

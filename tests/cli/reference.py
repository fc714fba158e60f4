"""docs/lighting.md by brute force in float64: every light and every box, for every pixel."""

import numpy as np


def unit(v):
    v = np.asarray(v, float)
    return v / np.maximum(np.linalg.norm(v, axis=-1, keepdims=True), 1e-300)


def dot(a, b):
    return (a * b).sum(-1)


def sat(x):
    return np.clip(x, 0, 1)


def smoothstep(a, b, x):
    t = sat((x - a) / (b - a))
    return t * t * (3 - 2 * t)


def soft_add(base, x):
    return base + np.maximum(1 - base, 0) * (1 - np.exp(-x))


def stored(color):
    return np.floor(255 * sat(color) + 0.5).astype(int)


def rays(scene, offset=(0.5, 0.5)):
    """Origins and unit directions, indexed [row, column]."""
    camera, (width, height) = scene["camera"], scene["render"]["size"]
    forward = unit(np.subtract(camera["look_at"], camera["position"]))
    right = unit(np.cross(forward, camera.get("up", [0, 1, 0])))
    x, y = np.meshgrid(np.arange(width) + offset[0], np.arange(height) + offset[1])
    aside = ((x - width / 2)[..., None] * right
             - (y - height / 2)[..., None] * np.cross(right, forward)) / height
    eye = np.broadcast_to(np.array(camera["position"], float), aside.shape)
    if "ortho_height" in camera:
        return eye + aside * camera["ortho_height"], np.broadcast_to(forward, aside.shape)
    return eye, unit(forward + aside * 2 * np.tan(np.radians(camera.get("fov", 60)) / 2))


def slabs(box, origin, direction):
    """Where rays enter and leave a box along each axis."""
    inverse = 1 / np.where(direction == 0, 1e-300, direction)
    a, b = (box["min"] - origin) * inverse, (box["max"] - origin) * inverse
    return np.minimum(a, b), np.maximum(a, b)


def first_hit(boxes, origin, direction):
    """The distance, infinite for none, and the normal."""
    nearest, normal = np.full(origin.shape[:-1], np.inf), np.zeros(origin.shape)
    for box in boxes:
        enter, leave = slabs(box, origin, direction)
        t = enter.max(-1)
        hit = (0 < t) & (t <= leave.min(-1)) & (t < nearest)
        nearest = np.where(hit, t, nearest)
        face = -np.sign(direction) * np.eye(3)[enter.argmax(-1)]
        normal = np.where(hit[..., None], face, normal)
    return nearest, normal


def clear(boxes, points, direction, length):
    seen = np.ones(points.shape[:-1], bool)
    for box in boxes:
        enter, leave = slabs(box, points, direction)
        seen &= np.maximum(enter.max(-1), 0) > np.minimum(leave.min(-1), length)
    return seen


def visibility(boxes, light, points, soft=True, samples=96):
    if not light.get("cast_shadows", True):
        return 1.0
    sun = light["type"] == "directional_light"
    centre = np.broadcast_to(-unit(light["direction"]), points.shape) if sun \
        else light["position"] - points
    radius = light.get("source_radius", 0.01 if sun else 0.15) if soft else 0
    u = unit(np.cross(centre, [0.1, 0.9, 0.3]))
    v = np.cross(unit(centre), u)
    total, count = 0.0, samples if radius else 1
    for i in range(count):
        turn, out = i * 2.399963, radius * np.sqrt((i + 0.5) / count)
        to = centre + out * (np.cos(turn) * u + np.sin(turn) * v)
        length = np.inf if sun else np.linalg.norm(to, axis=-1) - light.get("shadow_near", 0.3)
        total = total + clear(boxes, points, unit(to), length)
    return total / count


def falloff(light, d):
    kind, reach = light.get("falloff", "photon"), light.get("range", 10)
    q = d * d / reach**2
    if isinstance(kind, dict):
        return np.interp(d / reach, *zip(*kind["curve"])) * (d <= reach)
    return {"photon": sat(1 - q * q)**2 / (1 + d * d),
            "urp": sat(1 - q * q)**2 / np.maximum(d * d, 1e-4),
            "unity_builtin": sat((1 - q) / 0.36) / (1 + 25 * q),
            "smooth": sat(1 - q)**2 / (1 + d * d),
            "linear": sat(1 - d / reach)}[kind]


def cone(light, towards):
    if light["type"] == "point_light":
        return 1.0
    c = -dot(towards, unit(light.get("direction", [0, -1, 0])))
    if light["type"] == "area_light":
        return np.maximum(c, 0)
    inner, outer = np.cos(np.radians([light.get("inner_angle", 20), light.get("outer_angle", 35)]))
    if light.get("falloff", "photon") in ("photon", "unity_builtin"):
        return smoothstep(outer, inner, c)
    return sat((c - outer) / max(inner - outer, 0.001))**2


def power(light):
    default = 1 if light["type"] == "directional_light" else 10
    return np.multiply(light.get("color", [1, 1, 1]), light.get("intensity", default))


def arriving(boxes, light, points, soft=True):
    """E, and the unit vector to the light."""
    amount = visibility(boxes, light, points, soft) * np.ones(points.shape[:-1])
    if light["type"] == "directional_light":
        return power(light) * amount[..., None], -unit(light["direction"])
    to = light["position"] - points
    amount = amount * falloff(light, np.linalg.norm(to, axis=-1)) * cone(light, unit(to))
    return power(light) * amount[..., None], unit(to)


def shade(scene, points, normal, direction, lights=None):
    """For a world whose one block has no texture."""
    world = scene["world"]
    block = next(iter(world["palette"].values()))
    albedo = np.array(block.get("color", [1, 1, 1]))
    face = np.where(normal[..., 1] < 0, 0.5, 1) * normal[..., 1]**2 \
        + 0.6 * normal[..., 0]**2 + 0.8 * normal[..., 2]**2
    base = albedo * world.get("ambient", [0.1] * 3) * face[..., None]
    added = 0.0
    for light in scene["objects"] if lights is None else lights:
        energy, towards = arriving(world["fill"], light, points + 0.001 * normal)
        cosine = dot(normal, towards)[..., None]
        gloss = np.maximum(dot(normal, unit(towards - direction)), 0)**block.get("shininess", 32)
        added = added + energy * (cosine > 0) * (
            albedo * cosine + np.multiply(block.get("specular", [0] * 3), gloss[..., None]))
    return base + added if scene["render"].get("response") == "additive" else soft_add(base, added)


def render(scene, lights=None, offset=(0.5, 0.5)):
    origin, direction = rays(scene, offset)
    distance, normal = first_hit(scene["world"]["fill"], origin, direction)
    hit = np.isfinite(distance)
    color = np.zeros(origin.shape)
    points = origin[hit] + direction[hit] * distance[hit][:, None]
    color[hit] = shade(scene, points, normal[hit], direction[hit], lights)
    return color


def phase(towards, direction, g=0.3):
    return (1 - g * g) / (1 + g * g - 2 * g * dot(towards, direction))**1.5


def march(scene, farthest, steps):
    """Yields the points along every ray, its direction, and the step's length."""
    origin, direction = rays(scene)
    step = np.minimum(first_hit(scene["world"]["fill"], origin, direction)[0], farthest) / steps
    for i in range(steps):
        yield origin + direction * (step * (i + 0.5))[..., None], direction, step

uint hash(uvec2 cell) {
    uint h = cell.x * 0x9e3779b1u + cell.y * 0x85ebca77u;
    h = (h ^ h >> 15) * 0x2c1b3c6du;
    return (h ^ h >> 12) * 0x297a2d39u;
}

float random(ivec2 cell) {
    return float(hash(uvec2(cell)) >> 8) / 16777216.0;
}

float noise(vec2 p) {
    ivec2 cell = ivec2(floor(p));
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(random(cell), random(cell + ivec2(1, 0)), t.x),
               mix(random(cell + ivec2(0, 1)), random(cell + 1), t.x), t.y);
}

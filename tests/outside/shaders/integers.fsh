#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    ivec2 p = ivec2(gl_FragCoord.xy) - ivec2(150, 80);
    int mixed = abs(p.x * p.y) % 251 + sign(p.x) * (p.y / 7) + clamp(p.x >> 2, -9, 9);
    uint bits = (uint(p.x) << 3 | ~uint(p.y) & 7u) / 5u;
    fragColor = vec4(vec3(mixed & 255, min(bits % 300u, 255u), max(p.x ^ -p.y, 0) & 255) / 255.0, 1.0);
}

#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    uint n = uint(gl_FragCoord.x) / 8u + uint(gl_FragCoord.y) / 8u + 1u, peak = n, rounds = 0u;
    for (; n != 1u; rounds++) {
        if ((n & 1u) == 0u) {
            n >>= 1;
            continue;
        }
        n = 3u * n + 1u;
        peak = max(peak, n);
    }
    fragColor = vec4(float(rounds) / 128.0, log2(float(peak)) / 16.0, float(peak & 63u) / 63.0, 1.0);
}

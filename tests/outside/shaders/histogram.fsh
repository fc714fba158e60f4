#version 150

in vec2 texCoord;
out vec4 fragColor;

#include "noise.glsl"

void main() {
    int counts[4] = int[](0, 0, 0, 0);
    for (int i = 0; i < 12; i++) counts[hash(uvec2(gl_FragCoord.xy) / 4u + uint(i)) >> 30]++;
    vec3 color = vec3(counts[0], counts[1], counts[2]) / 8.0;
    color[counts[3] % 3] += 0.25;
    fragColor = vec4(color, 1.0);
}

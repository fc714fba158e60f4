#version 150

in vec2 texCoord;
out vec4 fragColor;

#include "noise.glsl"

void main() {
    uint h = hash(uvec2(gl_FragCoord.xy));
    fragColor = vec4(vec3(uvec3(h >> 24, h >> 16, h >> 8) & 255u) / 255.0, 1.0);
}

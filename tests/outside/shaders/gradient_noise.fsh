#version 150

in vec2 texCoord;
out vec4 fragColor;

#include "noise.glsl"

float corner(ivec2 cell, vec2 offset) {
    float angle = random(cell) * 6.2831853;
    return dot(vec2(cos(angle), sin(angle)), offset);
}

void main() {
    vec2 p = texCoord * 9.0, f = fract(p), t = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    ivec2 cell = ivec2(p);
    float low = mix(corner(cell, f), corner(cell + ivec2(1, 0), f - vec2(1, 0)), t.x);
    float high = mix(corner(cell + ivec2(0, 1), f - vec2(0, 1)), corner(cell + 1, f - 1.0), t.x);
    fragColor = vec4(vec3(0.5 + 0.7 * mix(low, high, t.y)), 1.0);
}

#version 150

in vec2 texCoord;
out vec4 fragColor;

#include "noise.glsl"

uniform float SceneTime;

float layers(vec2 p) {
    const mat2 turn = mat2(1.6, 1.2, -1.2, 1.6);
    return 0.55 * noise(p) + 0.3 * noise(turn * p) + 0.15 * noise(turn * turn * p);
}

void main() {
    vec2 p = texCoord * 4.0 + SceneTime;
    vec2 push = vec2(layers(p), layers(p + 7.3));
    fragColor = vec4(layers(p + 3.0 * push), push, 1.0);
}

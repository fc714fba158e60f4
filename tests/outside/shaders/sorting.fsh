#version 150

in vec2 texCoord;
out vec4 fragColor;

#include "noise.glsl"

void main() {
    float values[6];
    for (int i = 0; i < 6; i++) values[i] = random(ivec2(gl_FragCoord.xy) / 8 + i * 50);
    for (int i = 1; i < 6; i++) {
        float held = values[i];
        int j = i;
        for (; j > 0 && values[max(j - 1, 0)] > held; j--) values[j] = values[j - 1];
        values[j] = held;
    }
    fragColor = vec4(values[0], values[2], values[5], 1.0);
}

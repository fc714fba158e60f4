#version 150

in vec2 texCoord;
out vec4 fragColor;

#include "noise.glsl"

void main() {
    vec2 p = texCoord * 5.0 - 2.0;
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 6; octave++, weight *= 0.5, p = p * 2.0 + 3.1)
        sum += weight * noise(p);
    fragColor = vec4(sum, sum * sum, 1.0 - sum, 1.0);
}

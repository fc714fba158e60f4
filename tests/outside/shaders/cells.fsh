#version 150

in vec2 texCoord;
out vec4 fragColor;

#include "noise.glsl"

void main() {
    vec2 p = texCoord * vec2(12.0, 7.0);
    float nearest = 9.0, second = 9.0, shade = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            ivec2 cell = ivec2(p) + ivec2(x, y);
            float d = distance(p, vec2(cell) + vec2(random(cell), random(cell + 99)));
            if (d < nearest) {
                second = nearest;
                nearest = d;
                shade = random(cell - 7);
            } else if (d < second) {
                second = d;
            }
        }
    }
    fragColor = vec4(nearest, second - nearest, shade, 1.0);
}

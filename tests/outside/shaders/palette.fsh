#version 150

in vec2 texCoord;
out vec4 fragColor;

const vec3 colors[8] = vec3[](vec3(0.1), vec3(0.5, 0.1, 0.3), vec3(0.9, 0.2, 0.2), vec3(1.0, 0.6, 0.1),
                              vec3(1.0, 0.9, 0.3), vec3(0.3, 0.8, 0.4), vec3(0.2, 0.5, 0.9), vec3(0.9));

void main() {
    float place = 3.5 + 3.49 * sin(texCoord.x * 7.0 + texCoord.y * 3.0);
    int below = int(place);
    fragColor = vec4(mix(colors[below], colors[below + 1], fract(place)), 1.0);
}

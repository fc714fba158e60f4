#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec2 floorPoint = vec2(texCoord.x - 0.5, 1.0) * 4.0 / (1.6 - texCoord.y);
    vec2 pixels = abs(fract(floorPoint - 0.5) - 0.5) / fwidth(floorPoint);
    fragColor = vec4(vec3(1.0 - min(min(pixels.x, pixels.y) / 3.0, 1.0)), 1.0);
}

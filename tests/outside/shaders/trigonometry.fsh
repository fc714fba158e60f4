#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec2 p = texCoord * 1.9 - 0.95;
    fragColor = vec4(atan(p.y, p.x) / 6.3 + 0.5, (asin(p.x) + acos(p.y) + 1.6) / 6.4,
                     0.5 + 0.2 * tan(radians(p.x * 50.0)) + degrees(atan(p.y)) / 400.0, 1.0);
}

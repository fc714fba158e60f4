#version 150

in vec2 texCoord;
out vec4 fragColor;

uniform float SceneTime;

void main() {
    vec2 p = texCoord * 8.0 - 4.0;
    float wave = sin(p.x + SceneTime) + sin(p.y * 1.3 - SceneTime) + sin(length(p) * 2.0);
    fragColor = vec4(0.5 + 0.5 * cos(wave * 2.0 + vec3(0.0, 2.1, 4.2)), 1.0);
}

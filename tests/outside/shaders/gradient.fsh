#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = vec4(texCoord, 1.0 - texCoord.x * texCoord.y, 1.0);
}

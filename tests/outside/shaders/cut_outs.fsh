#version 150

in vec2 texCoord;
out vec4 fragColor;

void cut(vec2 p) {
    if (length(fract(p) - 0.5) < 0.3) discard;
}

void main() {
    for (int level = 1; level <= 3; level++) cut(texCoord * float(level * level) * 2.0);
    fragColor = vec4(texCoord, 0.8, 1.0);
}

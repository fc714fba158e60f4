#version 150

in vec2 texCoord;
out vec4 fragColor;

uniform sampler2D Image;

void main() {
    vec2 p = texCoord - 0.5;
    float angle = 5.0 * length(p);
    fragColor = vec4(texture(Image, mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * p * 2.0).rgb, 1.0);
}

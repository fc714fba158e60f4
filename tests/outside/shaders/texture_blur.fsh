#version 150

in vec2 texCoord;
out vec4 fragColor;

uniform sampler2D Image;

const float weights[5] = float[](1.0, 4.0, 6.0, 4.0, 1.0);

vec3 blur(sampler2D image, vec2 place) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 25; i++) {
        vec2 offset = vec2(i % 5 - 2, i / 5 - 2) / vec2(textureSize(image, 0));
        sum += weights[i % 5] * weights[i / 5] * texture(image, place + offset).rgb;
    }
    return sum / 256.0;
}

void main() {
    fragColor = vec4(blur(Image, texCoord), 1.0);
}

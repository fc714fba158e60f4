#version 150

in vec2 texCoord;
out vec4 fragColor;

vec2 times(vec2 a, vec2 b) {
    return mat2(a, -a.y, a.x) * b;
}

void main() {
    vec2 z = texCoord * 3.0 - 1.5, error;
    float rounds = 0.0;
    do {
        vec2 square = times(z, z);
        error = times(square, z) - vec2(1.0, 0.0);
        z -= times(error, square * vec2(1.0, -1.0)) / (3.0 * dot(square, square));
    } while (++rounds < 12.0 && length(error) > 0.01);
    fragColor = vec4(clamp(z * 0.4 + 0.5, 0.0, 1.0), rounds / 12.0, 1.0);
}

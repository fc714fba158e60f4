#version 150

in vec2 texCoord;
out vec4 fragColor;

float density(vec3 p) {
    return max(1.0 - length(p) + 0.3 * sin(p.x * 6.0) * sin(p.y * 5.0 + p.z * 4.0), 0.0);
}

void main() {
    vec3 p = vec3(texCoord * 3.0 - 1.5, -1.2), glow = vec3(0.0);
    float clear = 1.0;
    for (int i = 0; i < 24; i++, p.z += 0.1) {
        float d = density(p);
        glow += clear * d * vec3(0.3, 0.15 + 0.1 * p.y, 0.08);
        clear *= exp(-0.3 * d);
    }
    fragColor = vec4(glow + 0.1 * clear, 1.0);
}

#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec2 c = (texCoord - vec2(0.65, 0.5)) * vec2(3.4, 2.2), z = vec2(0.0);
    int count = 0;
    while (count < 40 && dot(z, z) < 4.0) {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        count++;
    }
    fragColor = vec4(vec3(count) / vec3(40.0, 20.0, 10.0), 1.0);
}

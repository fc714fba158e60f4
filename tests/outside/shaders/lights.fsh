#version 150

in vec2 texCoord;
out vec4 fragColor;

struct Lamp { vec3 place; vec3 color; };
uniform int Count = 6;
uniform float Shine = 24.0;
uniform float SceneTime;

Lamp lamp(int i) {
    float angle = float(i) * 1.047 + SceneTime;
    return Lamp(vec3(cos(angle), sin(angle), 0.5), 0.5 + 0.5 * cos(float(i) + vec3(0.0, 2.0, 4.0)));
}

void main() {
    vec3 p = vec3(texCoord * 3.0 - 1.5, 0.0), sum = vec3(0.0);
    vec3 normal = normalize(vec3(0.3 * sin(p.xy * 9.0), 1.0));
    for (int i = 0; i < Count; i++) {
        vec3 to = lamp(i).place - p, middle = normalize(normalize(to) + vec3(0.0, 0.0, 1.0));
        float light = max(dot(normal, normalize(to)), 0.0) + pow(max(dot(normal, middle), 0.0), Shine);
        sum += lamp(i).color * light / (1.0 + 4.0 * dot(to, to));
    }
    fragColor = vec4(sum / (1.0 + sum), 1.0);
}

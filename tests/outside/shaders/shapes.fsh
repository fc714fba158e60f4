#version 150

in vec2 texCoord;
out vec4 fragColor;

float box(vec2 p, vec2 size) {
    vec2 outside = abs(p) - size;
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0);
}

float segment(vec2 p, vec2 a, vec2 b) {
    return distance(p, mix(a, b, clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
}

void main() {
    vec2 p = texCoord * 2.0 - 1.0;
    float d = min(box(p + 0.3, vec2(0.3, 0.2)) - 0.1, segment(p, vec2(0.1, 0.6), vec2(0.7, -0.4)) - 0.05);
    vec3 color = d < 0.0 ? vec3(0.9, 0.6, 0.2) : vec3(0.2, 0.4, 0.7) * (0.8 + 0.2 * cos(d * 80.0));
    fragColor = vec4(mix(vec3(1.0), color, smoothstep(0.0, 0.02, abs(d))), 1.0);
}

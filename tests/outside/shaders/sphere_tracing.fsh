#version 150

in vec2 texCoord;
out vec4 fragColor;

float scene(vec3 p) {
    float ball = length(p - vec3(-0.7, 0.0, 4.0)) - 0.9;
    float ring = length(vec2(length(p.xz - vec2(1.0, 4.0)) - 0.8, p.y + 0.4)) - 0.25;
    return min(min(ball, ring), p.y + 1.0);
}

bool trace(vec3 ray, out vec3 hit) {
    float reach = 0.0;
    for (int i = 0; i < 64; i++) {
        hit = ray * reach;
        float gap = scene(hit);
        if (gap < 0.002) return true;
        reach += gap;
        if (reach > 12.0) break;
    }
    return false;
}

void main() {
    vec3 ray = normalize(vec3((texCoord - 0.5) * vec2(1.6, 0.9), 1.0)), hit;
    fragColor = vec4(0.3, 0.5, 0.8 - ray.y, 1.0);
    if (trace(ray, hit)) {
        vec2 e = vec2(0.02, 0.0);
        vec3 normal = normalize(vec3(scene(hit + e.xyy), scene(hit + e.yxy), scene(hit + e.yyx)) - scene(hit));
        fragColor.rgb = vec3(1.0, 0.8, 0.6) * (0.2 + 0.8 * max(dot(normal, vec3(0.48, 0.8, -0.36)), 0.0));
    }
}

#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec2 p = texCoord * 2.0 - 1.0;
    vec3 ray = normalize(vec3(p * 0.4, -1.0));
    vec3 normal = normalize(cross(vec3(1.0, 0.0, sin(p.x * 5.0) * 0.4), vec3(0.0, 1.0, p.y * 0.6)));
    normal = faceforward(normal, ray, normal);
    float fresnel = 0.04 + 0.96 * pow(1.0 + dot(ray, normal), 5.0);
    fragColor = vec4(mix(refract(ray, normal, 0.66), reflect(ray, normal), fresnel + 0.2) * 0.5 + 0.5, 1.0);
}

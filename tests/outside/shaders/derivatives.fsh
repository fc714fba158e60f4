#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec2 p = gl_FragCoord.xy / 40.0;
    float height = sin(p.x) + cos(p.y * 0.7);
    vec3 normal = normalize(vec3(dFdx(height), dFdy(height), 0.03));
    fragColor = vec4(normal * 0.5 + 0.5, 1.0);
}

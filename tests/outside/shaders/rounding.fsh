#version 150

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec2 p = (gl_FragCoord.xy - vec2(160.0, 90.0)) / 16.0, whole;
    vec2 part = modf(p, whole);
    float steps = ceil(p.x) + trunc(p.y) + roundEven(p.x * 2.0) + round(p.y + 0.01) + whole.x;
    fragColor = vec4(mod(steps, 8.0) / 8.0, part * 0.4 + 0.5 + 0.05 * sign(p) * step(2.0, abs(p)), 1.0);
}
